"""The `ladder` command. Each subcommand is a module with `add_arguments` and `main`."""

import argparse
import importlib
import io
import keyword
import sys
from pathlib import Path
from types import ModuleType

from ..config.project import Project
from ..system.errors import plain_exit

COMMANDS = {
    "new": "make a working two-step study in this folder",
    "try": "build, verify and time one variant, and compare it with earlier attempts",
    "tune": "search a variant's parameters for this GPU's best, which later runs use",
    "run": "build, verify, time and profile, then write reports/html/",
    "render": "write reports/html/ from stored runs, with Python alone",
    "compare": "show the changes between two runs that exceed the noise",
    "export": "write tables, PDF figures and a methods paragraph for a paper",
    "import": "make a report from .ncu-rep files and ncu's CSV exports",
    "apply": "run one variant on a file: on the GPU, else under emulation",
    "record": "keep a GPU's run with the project",
    "bundle": "pack the project and all that an offline GPU node lacks",
    "doctor": "check the compiler, driver, GPU, ncu and the permission to read counters",
}


def _module(command: str) -> ModuleType:
    """Imported on demand: `render` must work where Linux's modules do not exist."""
    return importlib.import_module(f".{command}{'_' * keyword.iskeyword(command)}", __package__)


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ladder", description="Verify, time, profile and report each step of a CUDA kernel."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:
            _module(name).add_arguments(command)
    return parser


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has ×, or a file's name
    parser = _parser(next((word for word in sys.argv[1:] if not word.startswith("-")), None))
    # argparse takes positional words in one stretch only; users put flags among them.
    arguments, rest = parser.parse_known_args()
    if rest and ("words" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.words += rest
    options = vars(arguments)
    command = _module(options.pop("command"))
    with plain_exit():
        command.main(Project(Path.cwd()), **options)
