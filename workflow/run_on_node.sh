#!/usr/bin/env bash
# Runs the bundled studies with the node's own Python and CUDA toolkit. Arguments go to
# `ladder run`. Leaves kernel-ladder-run.tar.gz in the current folder, also if a variant failed.
set -euo pipefail
result=$PWD/kernel-ladder-run.tar.gz
cd "$(dirname "$0")"

# Those that the bundle was made with, unless they are given anew.
overrides=()
while IFS= read -r -d '' override; do
  for given; do [ "${given%%=*}" != "${override%%=*}" ] || continue 2; done
  overrides+=("$override")
done < OVERRIDES
set -- ${overrides[@]+"${overrides[@]}"} "$@"

rm -rf results/run
status=0
bin/ladder run "$@" || status=$?
if [ -d results/run ]; then
  tar -czf "$result" --owner=0 --group=0 --numeric-owner -C results run
  echo "Bring back $result"
fi
exit $status
