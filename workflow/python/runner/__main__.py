"""Starts the runner by its path: `python __main__.py SETTINGS_FILE MODE ...`."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    # The runner's modules go under one name, so that none hides a module of the user's.
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != folder]
    sys.modules["ladder_runner"] = package = ModuleType("ladder_runner")
    package.__path__ = [str(folder)]
    sys.exit(import_module("ladder_runner.program").main(Path(sys.argv[1]), sys.argv[2:]))
