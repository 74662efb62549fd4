"""Splits a C++ or Python file into its top-level definitions, well enough to show them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

_COMMENT_OR_STRING = re.compile(
    r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'", re.S
)
_WORD = re.compile(r"[A-Za-z_]\w*")
_OPENS_SCOPE = re.compile(r"\s*(?:inline\s+)?(?:namespace\b[^;={]*|extern\s*)\{\s*$")
_DECORATION = re.compile(r"\b(?:__\w+__|alignas|decltype)\s*\((?:[^()]|\([^()]*\))*\)|\[\[.*?\]\]")
_TEMPLATE_ARGUMENTS = re.compile(r"<[^<>;{}]*>")
_TYPE = re.compile(r"\b(?:enum\s+class|struct|class|union|enum|using|concept)\s+(\w+)")
_DECLARED = re.compile(r"(\w+)(?:::(~?\w+))?\s*[(=\[{;]")
_MACRO = re.compile(r"\s*#\s*define\s+(\w+)")


@dataclass(frozen=True)
class Definition:
    file: str
    name: str
    text: str  # with the comment above it
    words: tuple[str, ...] = field(compare=False)  # the identifiers that it uses, in order

    @property
    def lines(self) -> list[str]:
        return self.text.splitlines()


@lru_cache(maxsize=512)
def definitions(file: str, text: str) -> list[Definition]:
    return list(_python(file, text) if file.endswith(".py") else _cpp(file, text))


def identifiers(code: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_WORD.findall(code)))


def _python(file: str, text: str) -> Iterator[Definition]:
    try:
        nodes = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError):
        return
    lines = text.split("\n")
    for node in nodes:
        name, start = "", node.lineno
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            name, start = node.name, min(each.lineno for each in [node, *node.decorator_list])
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            name = node.targets[0].id
        elif ast.get_docstring(ast.Module([node], [])):
            continue
        code = "\n".join(lines[start - 1 : node.end_lineno])
        yield Definition(file, name, code, identifiers(code))


def _cpp(file: str, text: str) -> Iterator[Definition]:
    lines = text.split("\n")
    code = _COMMENT_OR_STRING.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n")
    start, depth, has_begun = 0, 0, False
    for index, line in enumerate(code):
        stripped = line.strip()
        if not has_begun:
            is_directive = stripped.startswith("#") and not _MACRO.match(line)
            if (
                is_directive
                or stripped == "}"
                or _OPENS_SCOPE.match(line)
                or not lines[index].strip()
            ):
                start = index + 1
                continue
            has_begun = bool(stripped)
        depth += sum(map(line.count, "({")) - sum(map(line.count, ")}"))
        if not has_begun or depth > 0 or stripped.endswith("\\"):
            continue
        own = "\n".join(code[start : index + 1])
        if stripped.endswith((";", "}")) or _MACRO.match(own) or index == len(code) - 1:
            yield Definition(
                file, _name(own), "\n".join(lines[start : index + 1]), identifiers(own)
            )
            start, depth, has_begun = index + 1, 0, False


def _name(code: str) -> str:
    """A member that is defined outside its class goes by the class."""
    if macro := _MACRO.match(code):
        return macro[1]
    head, count = _DECORATION.sub("", code[:2000]), 1
    while count:
        head, count = _TEMPLATE_ARGUMENTS.subn("", head)
    declared, kind = _DECLARED.search(head), _TYPE.search(head)
    if kind and not (declared and declared.start() < kind.start()):
        return "" if kind[1] == "namespace" else kind[1]
    return declared[1] if declared else ""
