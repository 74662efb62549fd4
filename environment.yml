# What `make report` needs. environment-test.yml adds what the tests need.
name: kernel-ladder
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip=26.2
  # Host compiler and profiler; nvcc comes from NVIDIA's wheels, below
  - gxx=13.4
  - cuda-version=13.0
  - nsight-compute=2025.3
  # The studies' references
  - openssl=3.6
  - libsodium=1.0.22
  - cryptopp=8.9.0
  # Configs and reports
  - hydra-core=1.3.7
  - jinja2=3.1.6
  - matplotlib-base=3.11.2
  - pandas=3.0.6
  - scipy=1.18.1
  - pip:
      - cattrs==26.2.1
      - charset-normalizer==3.5.3
      - cuda-toolkit[nvcc,cccl,cuobjdump,nvdisasm,nvtx,profiler]==13.3.1
      - filelock==4.2.0
      - nvidia-ml-py==13.620.70
      - snakemake==9.27.2
      - tqdm==4.70.2
      - --editable .
