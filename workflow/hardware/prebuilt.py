"""The manifest of the programs that `ladder bundle --prebuilt` built on another machine."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from kernel_ladder import ROOT

from ..system.errors import UserError
from ..system.files import write_whole

# A bundle is laid out as a checkout, so on the node this is at its top.
FOLDER = ROOT / "prebuilt"
_NAME = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    arch: str
    nvcc: str
    gxx: str
    roots: list[str]  # where the sources were, as the programs' line tables name them
    library_folders: list[str]  # those of -L, from the project's folder

    def save(self, folder: Path) -> None:
        write_whole(folder / _NAME, json.dumps(asdict(self), indent=1))


def read_manifest(folder: Path | None = None) -> Manifest | None:
    file = (folder or FOLDER) / _NAME
    try:
        return Manifest(**json.loads(file.read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        raise UserError(f"{file} is damaged. Unpack the bundle again.") from None


def source_here(path: Path) -> Path:
    """Where this machine has a source that a program's line table names."""
    roots = manifest.roots if (manifest := read_manifest()) else []
    above = [root for root in roots if path.is_relative_to(root)]
    return FOLDER.parent / path.relative_to(max(above, key=len)) if above else path
