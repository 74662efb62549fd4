"""A build's outcome, kept beside its program with the checksums that show both to be whole."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import cattrs

from ...analysis.model.run import Kernel
from ..system.files import write_whole
from .artifacts import checksum

OUTCOME = "outcome.json"


@dataclass(frozen=True)
class BuildResult:
    digest: str
    ok: bool
    log: str
    kernels: list[Kernel]
    recorded_with: str = ""  # nvcc's version, if the kernels are those of a recorded run


def write_outcome(folder: Path, built: BuildResult, files: Sequence[Path]) -> None:
    sums = {path.name if path.parent == folder else str(path): checksum(path) for path in files}
    write_whole(folder / OUTCOME, json.dumps({**asdict(built), "checksums": sums}, indent=1))


def read_outcome(folder: Path) -> BuildResult | None:
    try:
        return cattrs.structure(json.loads((folder / OUTCOME).read_bytes()), BuildResult)
    except (FileNotFoundError, ValueError, cattrs.BaseValidationError):
        return None


def is_whole(folder: Path) -> bool:
    """Whether a variant's build folder still holds its program, or the reason that it has none."""
    if not (built := read_outcome(folder)):
        return False
    sums = json.loads((folder / OUTCOME).read_bytes()).get("checksums", {})
    is_there = not built.ok or (folder / "program").exists()
    return is_there and all(checksum(folder / name) == known for name, known in sums.items())
