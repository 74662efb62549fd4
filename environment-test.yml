# What `make test` adds to environment.yml.
name: kernel-ladder
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-format=22.1.6
  - pytest=9.1.1
  - pytest-xdist=3.8.0
  # Python variants
  - pytorch-cpu=2.13.0
  - ml_dtypes=0.5.4
  # A browser, and the libraries that it loads
  - firefox=157.0
  - geckodriver=0.37.1
  - selenium=4.51.0
  - alsa-lib=1.2
  - dbus=1.16
  - gtk3=3.24
  - pip:
      - cuda-toolkit[cublas]==13.3.1
      - hatchling==1.33.0
      - ipykernel==7.4.0
      - mypy==2.5.0
      - nbclient==0.11.0
      - pandas-stubs==3.1.2.261202
      - ruff==0.17.8
      - scipy-stubs==1.18.1.1
      - snakefmt==2.1.0
      - snakemake-executor-plugin-slurm==2.8.0
      - triton==3.9.0
      - types-psutil==7.2.2.20261217
      - types-PyYAML==6.0.12.20261223
      - types-tqdm==4.70.0.20261217
