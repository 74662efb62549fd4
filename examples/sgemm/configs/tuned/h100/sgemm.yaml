# @package study.sgemm
# From `ladder tune`. Runs on h100 use it, unless tuned=false.
build_parameters:
  columns: {default: 8}
  depth: {default: 8}
