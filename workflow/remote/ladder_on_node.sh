#!/usr/bin/env bash
# A bundle's bin/ladder: the `ladder` command, in any folder, with the node's own Python.
set -euo pipefail
top=$(dirname "$(dirname "$(readlink -f "$0")")")
python=${PYTHON:-python3}

wanted=$(cat "$top/wheels/PYTHON")
if ! found=$("$python" -I -S -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null); then
  echo "The bundle needs Python $wanted, and $python does not run. Set PYTHON to a $wanted." >&2
  exit 2
elif [ "$found" != "$wanted" ]; then
  echo "The wheels are for Python $wanted, and $python is $found. Set PYTHON to a $wanted," \
    "or make the bundle with --python $found." >&2
  exit 2
fi

# Unpacking is all that installing a wheel takes here, and it needs no pip.
if [ ! -d "$top/.site" ]; then
  partial=$(mktemp -d "$top/.site.XXXXXX")
  "$python" -I -c 'import sys, zipfile
for wheel in sys.argv[2:]: zipfile.ZipFile(wheel).extractall(sys.argv[1])' "$partial" "$top"/wheels/*.whl
  chmod 755 "$partial"
  mv -T "$partial" "$top/.site" 2>/dev/null || rm -rf "$partial"  # another call was quicker
fi

export PYTHONPATH=$top:$top/.site${PYTHONPATH:+:$PYTHONPATH}
export LADDER_LIBRARIES=${LADDER_LIBRARIES:-$top/libraries}
exec "$python" -P -m kernel_ladder.workflow "$@"
