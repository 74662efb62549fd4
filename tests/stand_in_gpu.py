"""A made-up host with two cards: a driver library, an nvcc, an ncu, and programs that only answer.

It tries what the pipeline does around a card. None of its times means anything.
"""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from kernel_ladder.workflow.hardware.toolchain import locate

LACKING = "sm__inst_executed_pipe_tensor_op_gmma.sum"

_DRIVER = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

static std::vector<int> cards;

extern "C" {
int cuInit(unsigned) {
  cards = {0, 1};
  if (const char* visible = getenv("CUDA_VISIBLE_DEVICES")) {
    cards.clear();
    for (char* word = strtok(strdup(visible), ","); word; word = strtok(nullptr, ",")) {
      if (!strcmp(word, "0") || !strncmp(word, "GPU-aa", 6)) cards.push_back(0);
      else if (!strcmp(word, "1") || !strncmp(word, "GPU-bb", 6)) cards.push_back(1);
      else break;
    }
  }
  if (getenv("STAND_IN_SWAPPED")) for (int& card : cards) card = 1 - card;
  if (const char* needed = getenv("STAND_IN_ONLY_WITH"); needed && !getenv(needed)) cards.clear();
  return cards.empty() ? 100 : 0;
}
int cuDeviceGetCount(int* count) { return *count = cards.size(), 0; }
int cuDeviceGet(int* device, int index) { return *device = cards[index], 0; }
int cuDeviceGetName(char* name, int, int card) { return sprintf(name, "Card %c", 'A' + card), 0; }
int cuDeviceGetUuid(char* id, int device) {
  memset(id, device ? 0xbb : 0xaa, 16);
  return memcpy(id + 8, SALT, 8), 0;
}
int cuDeviceTotalMem_v2(size_t* bytes, int) { return *bytes = 1ull << 33, 0; }
int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int major = 75, minor = 76;
  return *value = attribute == major ? 8 + device : attribute == minor ? 0 : 4000, 0;
}
}
"""

_NOTE = 'echo "$(date +%s.%N) {} ${{CUDA_VISIBLE_DEVICES:--}} ${{SLURM_JOB_ID:--}}" >> {}'

_NVCC = """
[ "$1" = --version ] && echo V13.0.0 && exit
for last; do :; done
case " $* " in
  *" -c "*) {begin}; sleep {seconds}; : > "$last"; {end};;
  *) cp {program} "$last";;
esac
"""

_PROGRAM = """
{begin}
sleep 0.05
{end}
while read -r case; do
  echo '{answer}'
done
"""

_NCU = """
case " $* " in *" --export "*) ;; *) exec {real} "$@";; esac
[ -n "$STAND_IN_NCU_SAYS" ] && echo "$STAND_IN_NCU_SAYS" && exit 1
case "$*" in *{lacking}*) echo '==ERROR== Failed to find metric {lacking}'; exit 9;; esac
while [ "$1" != --export ]; do shift; done
cp {report} "$2"
"""

_ANSWER = {
    **{"status": "ok", "work": 1024, "unit": "B", "began": 0, "ended": 1, "runs": 1, "seconds": 1},
    **{"samples_ms": [1.099, 1.1, 1.101], "converged": True, "clock": "events", "cache": "cold"},
}


@dataclass(frozen=True)
class Event:
    what: str  # compile or run, then + at its start or - at its end
    card: str
    job: str


class StandInGpu:
    def __init__(self, folder: Path, compile_seconds=0.3):
        self.folder = folder = folder / "bin"
        self.salt, real = os.urandom(8), locate("ncu")
        folder.mkdir(parents=True, exist_ok=True)
        # The cards' locks are the whole machine's, so each stand-in has UUIDs of its own.
        salt = "".join(f"\\x{byte:02x}" for byte in self.salt)
        build = ["g++", "-shared", "-fPIC", "-xc++", "-", f'-DSALT="{salt}"', "-o", "libcuda.so.1"]
        subprocess.run(build, input=_DRIVER, text=True, cwd=folder, check=True)
        (report,) = real.resolve().parents[1].glob("nsight*/extras/*/*/sobelFloat.ncu-rep")
        (folder.parent / "nsight-compute").symlink_to(report.parents[3])
        quoted = {"real": real, "report": report, "program": folder / "program"}
        words = {name: shlex.quote(str(path)) for name, path in quoted.items()}
        words |= {"seconds": compile_seconds, "lacking": LACKING, "answer": json.dumps(_ANSWER)}
        for name, what, text in [
            ("nvcc", "compile", _NVCC),
            ("program", "run", _PROGRAM),
            ("ncu", "", _NCU),
        ]:
            log = shlex.quote(str(folder / "events"))
            notes = {"begin": _NOTE.format(f"{what}+", log), "end": _NOTE.format(f"{what}-", log)}
            (folder / name).write_text("#!/bin/sh" + text.format(**words, **notes))
            (folder / name).chmod(0o755)

    def card_id(self, index):
        digits = "ab"[index] * 16 + self.salt.hex()
        return "-".join(
            ["GPU", digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]]
        )

    def environment(self):
        path = os.pathsep.join(
            [str(self.folder), str(Path(sys.executable).parent), os.environ["PATH"]]
        )
        return {"PATH": path, "LD_LIBRARY_PATH": str(self.folder)}

    def events(self):
        log = self.folder / "events"
        lines = sorted(log.read_text().splitlines()) if log.exists() else []
        return [Event(*line.split()[1:]) for line in lines]
