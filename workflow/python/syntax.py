"""What a .py file's text says, without running it."""

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

_HAS_DOCSTRING = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_VARIANT_FUNCTIONS = ("run", "prepare", "skip")


@cache
def _tree(source: str) -> ast.Module | None:
    """None for a syntax error, which is for the user's interpreter to report: it may be newer."""
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        warnings.simplefilter("ignore")
        return ast.parse(source)
    return None


def _nodes(source: str) -> Iterator[ast.AST]:
    return ast.walk(tree) if (tree := _tree(source)) else iter(())


def docstring(source: str) -> str:
    return ((tree := _tree(source)) and ast.get_docstring(tree)) or ""


@cache
def tokens(source: str) -> list[str]:
    """The code without comments, docstrings and layout, the same under every version of Python."""
    if (tree := _tree(source)) is None:
        return [source]
    words: list[str] = []
    pending: list[object] = [tree]
    for each in pending:
        if isinstance(each, list):
            words.append(f"[{len(each)}]")
            pending += each
        elif isinstance(each, ast.Constant):
            words.append(hex(each.value) if type(each.value) is int else ascii(each.value))
        elif isinstance(each, ast.AST):
            fields = {name: value for name, value in ast.iter_fields(each) if value}
            if isinstance(each, _HAS_DOCSTRING) and ast.get_docstring(each) is not None:
                fields["body"] = each.body[1:]
            words.append(" ".join([type(each).__name__, *sorted(fields)]))
            pending += [fields[name] for name in sorted(fields)]
        else:
            words.append(str(each))
    return words


def may_define_run(source: str) -> bool:
    if (tree := _tree(source)) is None:
        return True
    return any(
        (isinstance(node, ast.FunctionDef) and node.name == "run")
        or (isinstance(node, ast.Name) and node.id == "run" and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.alias) and (node.asname or node.name) in ("run", "*"))
        for node in ast.walk(tree)
    )


def argument_names(source: str) -> set[str]:
    """Those of `run`, `prepare` and `skip`, or of every function where `run` is made from one."""
    functions = [node for node in _nodes(source) if isinstance(node, ast.FunctionDef)]
    if any(each.name == "run" for each in functions):
        functions = [each for each in functions if each.name in _VARIANT_FUNCTIONS]
    return {node.arg for f in functions for node in ast.walk(f.args) if isinstance(node, ast.arg)}


def imports(source: str) -> Iterator[tuple[int, str]]:
    """Each name that may be a module, with its count of leading dots."""
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield node.level, ".".join(filter(None, [node.module, each.name]))


def strings(source: str) -> Iterator[str]:
    for node in _nodes(source):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
