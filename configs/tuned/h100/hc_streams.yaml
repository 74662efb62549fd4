# @package study.hc_streams
# From `ladder tune`. Runs on h100 use it, unless tuned=false.
build_parameters:
  resident: {default: 3}
  warps: {default: 5}
