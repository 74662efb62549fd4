"""Prints the version of each module that an interpreter can import, as JSON. A script."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path
from pkgutil import iter_modules


def _versions() -> dict[str, str]:
    folders = [each for each in sys.path if Path(each).resolve() != Path(__file__).resolve().parent]
    found = dict.fromkeys((module.name for module in iter_modules(folders)), "installed")
    # The first on the path is the one that is imported.
    for distribution in reversed(list(metadata.distributions(path=folders))):
        about = distribution.metadata
        name = re.sub(r"\W", "_", about["Name"] or "").lower()
        # As in cupy_cuda13x and pytorch_triton.
        bare = re.sub(r"^pytorch_(?=triton)|_(cuda|rocm)\w*$", "", name)
        for module in [bare, *(distribution.read_text("top_level.txt") or "").split()]:
            found[module] = about["Version"]
    return found | {"python": f"{sys.version_info.major}.{sys.version_info.minor}"}


if __name__ == "__main__":
    print(json.dumps(_versions()))
