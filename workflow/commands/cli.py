"""The `ladder` command. Each subcommand is a module with `add_arguments` and `main`."""

import argparse
import importlib
import io
import keyword
import sys
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType

from ..config.project import Project
from ..hardware.machine import name_as_host
from ..system.errors import located, plain_exit
from ..system.overhead import start_no_blas_threads
from .missing_modules import explaining_missing_modules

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
_ON_HOSTS = ("run", "try", "doctor")
_ON_STORED_RUNS = ("render", "compare", "export", "import", "record")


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
        if name in _ON_HOSTS:
            _with_host(command)
    return parser


def _with_host(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument(
        "--on", metavar="HOST", default=argparse.SUPPRESS, help="measure on HOST, over ssh"
    )
    return parser


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has ×, or a file's name
    with plain_exit(), explaining_missing_modules():
        if not _run_on_host(*sys.argv[1:]):
            with located(name_as_host()) if name_as_host() else nullcontext():
                _run_here()


def _run_on_host(command: str = "", *words: str) -> bool:
    """Before the command's own module is imported, which needs Linux."""
    if command not in _ON_HOSTS or {"-h", "--help"} & set(words):
        return False
    parser = _with_host(argparse.ArgumentParser(prog=f"ladder {command}", add_help=False))
    arguments, rest = parser.parse_known_args(words)
    if "on" in arguments:
        _module("on_host").main(Project(Path.cwd()), arguments.on, command, rest)
    return "on" in arguments


def _run_here() -> None:
    chosen = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    if chosen in _ON_STORED_RUNS:
        start_no_blas_threads()
    parser = _parser(chosen)
    if not sys.argv[1:]:
        parser.exit(2, parser.format_help())
    # argparse takes positional words in one stretch only; users put flags among them.
    arguments, rest = parser.parse_known_args()
    if rest and ("words" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.words += rest
    options = vars(arguments)
    command = _module(options.pop("command"))
    command.main(Project(Path.cwd()), **options)
