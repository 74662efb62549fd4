"""C++ source as tokens, so that neither comments nor layout call for measuring again."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

_LITERAL = r"""R"(?P<fence>[^\s()\\]*)\(.*?\)(?P=fence)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_WORD = r"\.?\d(?:[eEpP][+-]|[\w.]|'\w)*|(?:u8|[uUL])(?=R\")|\w+"
_OPERATOR = r"<<=?|>>=?|\+\+|--|&&|\|\||->|::|[-+*/%&|^<>=!]="
_COMMENT = re.compile(rf"{_LITERAL}|{_WORD}|(?P<comment>//[^\n]*|/\*.*?\*/)", re.DOTALL)
_SPACE = re.compile(rf"{_LITERAL}|{_WORD}|(?P<space>\s+)", re.DOTALL)
_TOKEN = re.compile(
    rf"(?P<directive>^[ \t]*#[^\n]*)|{_LITERAL}|{_WORD}|{_OPERATOR}|\S",
    re.DOTALL | re.MULTILINE,
)
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)(.*)", re.MULTILINE)
_STRINGIFIES = re.compile(r"^\(.*[^#]#\s*\w")


def spliced(source: str) -> str:
    """With continued lines joined, and one kind of line end."""
    return re.sub(r"\\[ \t]*\n", "", re.sub(r"\r\n?", "\n", source))


@cache
def _without_comments(source: str) -> str:
    return _COMMENT.sub(lambda match: " " if match["comment"] else match[0], spliced(source))


@cache
def tokens(source: str) -> list[str]:
    """A directive is one token, since a space in it may matter."""
    return [
        _single_spaced(match[0]) if match["directive"] else match[0]
        for match in _TOKEN.finditer(_without_comments(source))
    ]


def _single_spaced(code: str) -> str:
    return _SPACE.sub(lambda match: " " if match["space"] else match[0], code).strip()


def stringified(sources: Sequence[str]) -> list[str]:
    """The arguments that `#x` may turn into strings, in which the spaces between tokens stay."""
    codes = [_without_comments(source) for source in sources]
    macros = [macro for code in codes if "define" in code for macro in _MACRO.findall(code)]
    names = [name for name, body in macros if _STRINGIFIES.search(body)]
    for inner in names:
        users = [name for name, body in macros if re.search(rf"\b{inner}\b", body)]
        names += [name for name in dict.fromkeys(users) if name not in names]
    return sorted(each for name in names for code in codes for each in _arguments(name, code))


def _arguments(macro: str, code: str) -> Iterator[str]:
    for call in re.finditer(rf"\b{macro}\s*(?=\()", code):
        depth = 0
        for token in _TOKEN.finditer(code, call.end()):
            if not (depth := depth + {"(": 1, ")": -1}.get(token[0], 0)):
                yield _single_spaced(code[call.end() + 1 : token.start()])
                break
