"""The catalogue of an ncu's sections and metrics, which it lists without a GPU. Cached on disk."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..config.project import Project
from ..hardware.toolchain import Toolchain
from ..system.files import digest, write_whole
from ..system.processes import run_to_end

# A chip of each architecture: the others of its kind have the same metrics.
_CHIPS = {
    **{"sm_70": "gv100", "sm_75": "tu102", "sm_80": "ga100", "sm_86": "ga102", "sm_89": "ad102"},
    **{"sm_90": "gh100", "sm_100": "gb100", "sm_120": "gb202"},
}
_COLLECTIONS = ("launch", "source", "warpsampling", "groups", "stats", "numa", "nvlink")


@dataclass(frozen=True)
class Catalogue:
    """An answer is empty if this ncu does not give it."""

    project: Project
    toolchain: Toolchain

    def chips(self, arch: str) -> list[str]:
        """Those to ask about, that of this architecture first."""
        supported = re.findall(r"\w+", " ".join(self._lines("--list-chips")))
        return [
            c
            for c in dict.fromkeys([_CHIPS.get(arch.rstrip("af")), *_CHIPS.values()])
            if c and c in supported
        ]

    def sections(self) -> list[str]:
        return self._names("--list-sections")

    def metrics_of(self, sections: Iterable[str]) -> list[str]:
        lines = self._lines("--list-metrics", *(f"--section={each}" for each in sections))
        return [line for line in lines if re.fullmatch(r"\S+", line)]

    def counters(self, chip: str) -> list[str]:
        """Without their suffixes."""
        return self._names("--query-metrics", f"--chips={chip}")

    def with_suffixes(self, chip: str, counters: list[str]) -> list[str]:
        asked = f"--metrics={','.join(counters)}"
        return self._names("--query-metrics-mode=suffix", f"--chips={chip}", asked)

    def other_metrics(self, chip: str) -> list[str]:
        """What is no hardware counter, such as launch__grid_size, and all that a section names."""
        with ThreadPoolExecutor() as pool:
            lists = pool.map(
                lambda each: self._names(f"--query-metrics-collection={each}", f"--chips={chip}"),
                _COLLECTIONS,
            )
            return [*self.metrics_of(["regex:.*"]), *(name for each in lists for name in each)]

    def _names(self, *options: str) -> list[str]:
        rows = [line for line in self._lines(*options, "--csv") if line.startswith('"')]
        return [row[0] for row in csv.reader(rows[1:])]

    def _lines(self, *options: str) -> list[str]:
        if not (ncu := self.toolchain.ncu):
            return []
        own = Path.home() / "Documents" / "NVIDIA Nsight Compute"
        sections = [(path, path.stat().st_mtime) for path in sorted(own.glob("*/*/*.section"))]
        kept = self.project.cache / "ncu" / f"{digest(ncu, options, sections)}.json"
        with suppress(OSError, ValueError):
            return list(json.loads(kept.read_bytes()))
        with tempfile.TemporaryDirectory() as scratch:
            # ncu copies its sections into a home that lacks them.
            environment = self.toolchain.environment() | ({} if sections else {"HOME": scratch})
            ok, printed = run_to_end(
                [ncu.path, "--config-file=off", *options], environment, "", 120
            )
        if not ok:
            return []
        # Descriptions make up most of the text.
        lines = [re.sub(r'^("[^"]*"),.*', r"\1", line) for line in printed.splitlines()]
        with suppress(OSError):
            write_whole(kept, json.dumps(lines))
        return lines
