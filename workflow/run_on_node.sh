#!/usr/bin/env bash
# Runs the bundled studies with the node's own Python and CUDA toolkit. Arguments go to
# `ladder run`. Leaves kernel-ladder-run.tar.gz in the current folder, also if a variant failed.
set -euo pipefail
result=$PWD/kernel-ladder-run.tar.gz
cd "$(dirname "$0")"
python=${PYTHON:-python3}

wanted=$(cat wheels/PYTHON)
found=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
if [ "$found" != "$wanted" ]; then
  echo "The wheels are for Python $wanted, and $python is $found. Set PYTHON to a $wanted." >&2
  exit 2
fi

# Unpacking is all that installing a wheel takes here, and it needs no pip.
if [ ! -d .site ]; then
  rm -rf .site.partial
  "$python" -c 'import sys, zipfile
for wheel in sys.argv[1:]: zipfile.ZipFile(wheel).extractall(".site.partial")' wheels/*.whl
  mv .site.partial .site
fi

export PYTHONPATH=$PWD:$PWD/.site LADDER_LIBRARIES=$PWD/libraries
rm -rf results/run
status=0
"$python" -P -m kernel_ladder.workflow run "$@" || status=$?
if [ -d results/run ]; then
  tar -czf "$result" --owner=0 --group=0 --numeric-owner -C results run
  echo "Bring back $result"
fi
exit $status
