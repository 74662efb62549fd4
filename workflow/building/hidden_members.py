"""Lets a source keep its own `generate`, `constant`, `zeroed` or `inout`.

Inside a problem or a variant, Problem's members of those names hide a free function or a kernel.
A source that has one, and does not use the member, reads the harness with the member renamed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..studies.tokens import tokens

HEADERS = ("harness/problem.hpp", "harness/variant.hpp")

_DECLARES_BUFFER = r' {} < [^;{{}}]*? > \( "'
_USES = {
    "generate": r" generate \( [^()]* \) (noexcept )?(override|final) ",
    **{name: _DECLARES_BUFFER.format(name) for name in ("constant", "zeroed", "inout")},
}
_OVERRIDES_UNMARKED = re.compile(r" void generate \( [\w: ]*(64_t|size_t|long)( \w+)? \) [{;]")
_INCLUDE = re.compile(r'^#include [<"](.*)[>"]', re.MULTILINE)


def names_to_free(sources: Sequence[str]) -> list[str]:
    if not (texts := [text for text in sources if any(name in text for name in _USES)]):
        return []
    words = [word for text in texts for word in tokens(text)]
    code, free = " ".join(["", *words, ""]), set(_at_namespace_scope(words))
    # It may also be std::generate, or a member of the source's own.
    if "generate" in words and not _OVERRIDES_UNMARKED.search(code):
        free.add("generate")
    return [name for name, use in _USES.items() if name in free and not re.search(use, code)]


def _at_namespace_scope(words: Sequence[str]) -> Iterator[str]:
    nested: list[bool] = []  # for each open bracket, whether it is other than a namespace's
    opens_namespace, previous = False, ""
    for word in words:
        if word in ("{", "("):
            nested.append(word == "(" or not (opens_namespace or previous == '"C"'))
        elif word in ("}", ")") and nested:
            nested.pop()
        elif previous != "::" and not any(nested):
            yield word
        opens_namespace = word == "namespace" or (opens_namespace and word not in ("{", ";"))
        previous = word


def renaming_header(names: Sequence[str], headers: Mapping[str, str]) -> str:
    """To be included first. `headers` has the text of those of HEADERS that the source includes."""
    lines = []
    for header, text in headers.items():
        # The standard library has a `generate` too.
        lines += [f"#include <{name}>" for name in _INCLUDE.findall(text)]
        lines += [f"#define {name} ladder_{name}" for name in names]
        lines += [f"#include <{header}>", *(f"#undef {name}" for name in names)]
    return "\n".join([*lines, ""])
