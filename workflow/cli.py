"""The `ladder` command."""

import argparse
import importlib
from pathlib import Path

from .errors import plain_exit
from .project import Project


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ladder", description="Verify, time, profile and report each step of a CUDA kernel."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    run = command("run", "build, verify, time and profile, then write reports/html/")
    run.add_argument("words", nargs="*", metavar="OVERRIDE", help="as in sweep=quick studies=[a,b]")
    run.add_argument("--dry-run", action="store_true", help="list the cases and do nothing")
    run.add_argument("--cores", type=int, help="jobs side by side (default: every core)")
    run.add_argument("--retry", action="store_true", help="try again what failed or was skipped")

    render = command("render", "write reports/html/ from stored runs, with Python alone")
    render.add_argument("run", nargs="?", type=Path, help="a run (default: the recorded ones)")

    apply = command("apply", "run one variant on a file: on the GPU, else under emulation")
    apply.add_argument("study")
    apply.add_argument("variant", help="a file's stem, or `best`: the last step that can")
    apply.add_argument("words", nargs="*", metavar="name=value", help="key= and iv= are hex")
    apply.add_argument("--in", dest="input", type=Path, required=True, metavar="FILE")
    apply.add_argument("--out", dest="output", type=Path, required=True, metavar="FILE")

    record = command("record", "copy a run's studies to reports/recorded/")
    record.add_argument(
        "run",
        nargs="?",
        type=Path,
        help="a folder, or the file from a bundle (default: results/run)",
    )

    bundle = command("bundle", "pack the project and all that an offline GPU node lacks")
    bundle.add_argument(
        "--out", dest="output", type=Path, default=Path("kernel-ladder-bundle.tar.gz")
    )
    return parser


def main() -> None:
    parser = _parser()
    # argparse takes positional words in one stretch only; users put flags among them.
    arguments, rest = parser.parse_known_args()
    if rest and ("words" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.words += rest
    options = vars(arguments)
    # Imported on demand: `render` must work where Linux's modules do not exist.
    command = importlib.import_module(f".commands.{options.pop('command')}", __package__)
    with plain_exit():
        command.main(Project(Path.cwd()), **options)
