# @package study.hc
# From `ladder tune`. Runs on h100 use it, unless tuned=false.
build_parameters:
  writers: {default: 512}
