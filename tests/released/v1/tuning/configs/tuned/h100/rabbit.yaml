# @package study.rabbit
# From `ladder tune`. Runs on h100 use it, unless tuned=false.
build_parameters:
  row_bytes: {default: 256}
  warps: {default: 16}
