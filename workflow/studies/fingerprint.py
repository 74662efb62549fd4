"""Names the code that a result was measured on."""

import hashlib
import re
from functools import cache
from pathlib import Path

from ..config.cases import CaseSpace
from ..config.commands import read_command
from ..config.project import Project
from ..config.reading import read_text
from ..config.schema import Build, Study
from ..system.errors import located
from ..system.files import digest
from .sources import is_command, mentioned, study_files

# The harness counts only through this number. Raise it when measuring changes.
METHOD = 1

_LITERAL = r"""R"(?P<fence>\w*)\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_WORD = r"\.?\d(?:[eEpP][+-]|[\w.]|'\w)*|\w+"
_OPERATOR = r"<<=?|>>=?|\+\+|--|&&|\|\||->|::|[-+*/%&|^<>=!]="
_COMMENT = re.compile(rf"{_LITERAL}|{_WORD}|(?P<comment>//[^\n]*|/\*.*?\*/)", re.DOTALL)
_TOKEN = re.compile(
    rf"(?P<directive>^[ \t]*#[^\n]*)|{_LITERAL}|{_WORD}|{_OPERATOR}|\S",
    re.DOTALL | re.MULTILINE,
)


@cache
def tokens(source: str) -> list[str]:
    """The source without comments and layout, so that neither calls for measuring again."""
    joined = source.replace("\r\n", "\n").replace("\\\n", "")
    bare = _COMMENT.sub(lambda match: " " if match["comment"] else match[0], joined)
    return [
        " ".join(match[0].split()) if match["directive"] else match[0]
        for match in _TOKEN.finditer(bare)
    ]


def fingerprint(project: Project, variant: Path, build: Build, study: Study) -> str:
    if is_command(variant):
        return _of_command(project, variant)
    files = study_files(project, variant, study.flags)
    texts = sorted(tokens(read_text(path)) for path in files)
    defaults = CaseSpace("", study).build_defaults()
    read = {name: defaults[name] for name in mentioned(defaults, files)}
    return digest(METHOD, build.nvcc_flags, build.host_flags, study.flags, read, texts)


def _of_command(project: Project, variant: Path) -> str:
    contents = []
    with located(project.relative(variant)):
        command = read_command(variant)
        for path in command.inputs(project.folder):
            with path.open("rb") as file:
                contents.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digest(METHOD, command, contents)
