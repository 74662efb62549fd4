# Every key can be overridden: ladder run timing.budget=0.5
# Each file of study/ and published/ is added under its own name, as in study.NAME.caps.
defaults:
  - sweep: default
  - ncu: default
  - report: default
  - _self_

studies: []        # empty: those that the sweep names, else all
sanitize: false    # true: the report includes the sanitizers' verdicts
tuned: true        # false: ignore what `ladder tune` found for this GPU
timeout: 120       # seconds for one case
energy_seconds: 1  # of steady work for each profiled case; 0 measures no energy
sustained_seconds: 3     # of steady work before a sustained rate is taken; 0 takes none
require_verified: false  # true: an unverified variant fails the run
python: ""               # the interpreter of .py files; by default this one

build:
  arch: sm_90      # without a GPU; with one, that GPU's
  nvcc_flags: [-O3, -std=c++17, -lineinfo]
  host_flags: [-O3, -fno-strict-aliasing]
  strict: false    # true: warnings are errors
  host_compiler: ""  # by default g++

timing:
  processes: 3
  attempts: 3      # for a case that throttling or another process disturbs
  budget: 0.1      # seconds for one case in one process
  precision: 0.01  # sampling stops early once the median is known this well
  min_samples: 10
  max_samples: 200
  cache: cold      # or warm: L2 is not flushed between samples
  smallest_effect: 0.02  # a difference below this share is no change
