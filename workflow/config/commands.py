"""A variant that is any command: a YAML file that says what to start, and which kernels count."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from ..system.errors import UserError, nearest
from .cases import case_values
from .reading import read_config

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{([A-Za-z_]\w*)\}")


@dataclass(frozen=True)
class Command:
    command: list[str] = field(default_factory=list)  # its words, or one line of them
    kernels: str = ""  # a regular expression for their names; by default all
    skip: int = 0  # matching launches to pass over, such as a warm-up
    launches: int = 16  # the most to profile after those
    checks_itself: bool = False  # its exit status says whether its result is right
    files: list[str] = field(default_factory=list)  # what it depends on, besides those it names
    nvtx: str = ""  # only launches within the NVTX range of this name count; DOMAIN@NAME

    def __repr__(self) -> str:
        """Fingerprints hash it, so without a range it stays as stored results know it."""
        shown = {name: value for name, value in vars(self).items() if name != "nvtx" or value}
        return f"Command({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    def words(self, case: str) -> list[str]:
        """Values go in after the line is split, and no shell sees them."""
        values = case_values(case)
        return [
            _PLACEHOLDER.sub(lambda m: f"{{{m[1]}}}" if m[1] else values[m[2]], word)
            for word in self.command
        ]

    def launch_filter(self) -> list[str]:
        """ncu's options for the launches that count."""
        options = [f"--launch-skip={self.skip}", f"--launch-count={self.launches}"]
        if self.kernels:
            options += ["--kernel-name-base=demangled", f"--kernel-name=regex:{self.kernels}"]
        if self.nvtx:
            name = re.sub(r"[,\[\]/*+]", r"\\\g<0>", self.nvtx)
            # Users need not know whether their range is of the start/end or the push/pop kind.
            options += ["--nvtx", f"--nvtx-include={name}", f"--nvtx-include={name}/"]
        return options

    def check_placeholders(self, parameters: list[str]) -> None:
        for match in _PLACEHOLDER.finditer(" ".join(self.command)):
            if match[2] and match[2] not in parameters:
                raise UserError(
                    f"command: {match[0]} is no parameter of the study. "
                    f"{nearest(match[2], parameters)} For plain braces, write {{{match[0]}}}."
                )

    def inputs(self, folder: Path) -> list[Path]:
        """The script or binary that it starts, as far as its words name files."""
        for name in self.files:
            if not (folder / name).is_file():
                raise UserError(
                    f'files: there is no file "{name}". Give it from the project\'s folder.'
                )
        paths = [folder / word for word in [*self.command, *self.files] if len(word) < 250]
        return [path for path in paths if path.is_file()]


def read_command(path: Path) -> Command:
    given = read_config(path, Command)
    given.pop("defaults", None)
    words = given.pop("command", [])
    try:
        command = Command(shlex.split(words[0]) if len(words) == 1 else words, **given)
        re.compile(command.kernels)
    except ValueError as error:
        raise UserError(f"command: {str(error).lower()}. Mend its quotes.") from None
    except re.error as error:
        raise UserError(
            f'kernels: "{given["kernels"]}" is no regular expression: {error}.'
        ) from None
    if not command.command:
        raise UserError("it has no command. Add a line such as `command: python bench.py {size}`.")
    if command.skip < 0 or command.launches < 1:
        raise UserError("give `skip` 0 or more, and `launches` 1 or more.")
    if not re.fullmatch(r"([^@\\]+@)?[^@\\]*[^@\\/]|", command.nvtx):
        raise UserError(
            f'nvtx: "{command.nvtx}" is no name of a range. Give NAME or DOMAIN@NAME, as the '
            "program spells it, with no backslash and no slash at the end."
        )
    return command
