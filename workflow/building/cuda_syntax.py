"""Rewrites the CUDA syntax that no macro can reach, so that g++ compiles it for emulation.

It works on preprocessed text and moves nothing to another line, so it also reaches headers and
macros, and errors still name the user's files and lines.
"""

import re
from collections.abc import Iterator

_Edit = tuple[int, int, str]  # the start and end of what the text replaces

_SIGNS = re.compile(
    r"<<\s*<|\b(extern|static)\b[^;{}]*\b__shared__|\b__shared__[^;]*\b(extern|static|alignas)\b"
    r"|\b__launch_bounds__\b"
)
_DIRECTIVE_OR_LITERAL = re.compile(
    r"""^(?P<directive>#.*)|R"([^\s()\\]*)\((?s:.*?)\)\2"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""",
    re.MULTILINE,
)
_OPENING = re.compile(r"\boperator\s*<<|(<<\s*<)")
_CLOSING = re.compile(r">>\s*>(?=\s*\()")
_PARENTHESES = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_UNSIZED_ARRAY = re.compile(r"(\w+)(\s*\[\s*\](?:\s*\[[^\]]*\])*)")
_NULL = re.compile(r"\b__null\b")
_BOUNDS = re.compile(rf"\b__launch_bounds__\s*({_PARENTHESES})(?:{_PARENTHESES}|[^(;{{])*+\{{")
_FUNCTION_HEAD = re.compile(r"\)[\s&]*(?:(?:const|noexcept|override|final)\s*)*(->[^()]*)?\Z")
_STATIC_SHARED = re.compile(r"(?<=[;{}])(?=[^;{}]*\b__shared__\b)(?![^;{}]*\bextern\b)[^;{}]*;")
_VOLATILE_ARRAY = re.compile(
    r"\bvolatile\b[\w\s:]*(?:\*\s*(?:const\b|__restrict__)?\s*(\w+)|\b(\w+)\s*\[)"
)
_EMULATION = "::ladder::emulation::"
_ARGUMENTS = "ladder_arguments"
_MATES = {")": "(", "]": "[", ">": "<"}


def needs_rewriting(source: str) -> bool:
    return bool(_SIGNS.search(source))


def rewritten(text: str) -> str:
    code = code_only(text)
    # Edits at one place keep this order.
    edits = [*_launch_bounds(code), *_static_shared_sizes(code), *_shared_declarations(code)]
    edits += [*_volatile_stores(code), *_launches(code, text)]
    pieces, done = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], replacement, "\n" * code.count("\n", start, end)]
        done = end
    return "".join([*pieces, text[done:]])


def code_only(text: str) -> str:
    """The text with its directives and literals masked, and all else in place."""
    return _DIRECTIVE_OR_LITERAL.sub(_masked, text)


def _masked(match: re.Match[str]) -> str:
    """A literal must not become white space, or `<< "n=" <<` would look like a launch."""
    return (" " if match["directive"] else '"') * len(match[0])


def on_one_line(text: str) -> str:
    return re.sub(r"\n(#.*)?", " ", text)


def function_bodies(code: str) -> Iterator[tuple[str, slice]]:
    """The head of each function that is not inside another, and what is between its braces."""
    head, start, depth = "", 0, 0
    for sign in re.finditer(r"[;{}]", code):
        if depth == 0:
            head, start = " ".join(code[start : sign.start()].split()), sign.end()
            if sign[0] == "{" and _FUNCTION_HEAD.search(head):
                depth = 1
        elif (depth := depth + {";": 0, "{": 1, "}": -1}[sign[0]]) == 0:
            yield head, slice(start, sign.start())
            start = sign.end()


def _launches(code: str, text: str) -> Iterator[_Edit]:
    """`f<<<g, b>>>(x)` calls f from a generic lambda, which deduces and overloads as nvcc does.

    A second lambda gives f's address where it has just one, to look up the kernel's attributes.
    """
    for opening in _OPENING.finditer(code):
        if not opening[1] or not (closing := _CLOSING.search(code, opening.end())):
            continue
        start = _start_of_callee(code, opening.start())
        address = f"ladder_locate({on_one_line(text[start : opening.start()])}, {_ARGUMENTS}...)"
        locate = f"[&](auto ladder_locate, auto&... {_ARGUMENTS}) -> decltype({address})"
        call = f"[&](auto&... {_ARGUMENTS}) {{ "
        named = f"{_EMULATION}named({locate} {{ return {address}; }}, {call}"
        yield start, start, f" {_EMULATION}configured({named}"
        yield *opening.span(), f"({_ARGUMENTS}...); }}), "
        yield *closing.span(), ")"
        # Once it has been passed on, NULL is only a number.
        for null in _NULL.finditer(code, closing.end(), code.find(";", closing.end())):
            yield *null.span(), "nullptr"


def _start_of_callee(code: str, end: int) -> int:
    """Walks back over an expression such as `a::b<T, (N > 1)>`, `table[i].f` or `(*f)`."""
    start, wants_name = end, True
    while True:
        before = re.search(r"(\w+|::|->|\S)\s*\Z", code[max(0, start - 400) : start])
        if before is None or before[1] in ("else", "do", "return"):
            return start
        token, position = before[1], start - len(before[0])
        if token in ("::", "->", ".", "template"):
            start, wants_name = position, True
        elif wants_name and token in _MATES:
            opening = _opening_mate(code, position)
            if re.search(r"\b(if|constexpr|for|while)\s*\Z", code[max(0, opening - 40) : opening]):
                return start
            start = opening
        elif wants_name and token.isidentifier():
            start, wants_name = position, False
        else:
            return start


def _opening_mate(code: str, closing: int) -> int:
    position = closing - 1
    while position > 0 and code[position] != _MATES[code[closing]]:
        if code[position] in ")]" or code[position] == code[closing]:
            position = _opening_mate(code, position)
        position -= 1
    return max(position, 0)


def _shared_declarations(code: str) -> Iterator[_Edit]:
    for shared in re.finditer(rf"\b__shared__\b(\s*alignas\s*{_PARENTHESES})?", code):
        start = max(code.rfind(sign, 0, shared.start()) for sign in ";{}") + 1
        end = code.find(";", shared.end())
        # __shared__ stands for a storage class, and C++ takes only one, after any alignas.
        classes = list(re.compile(r"\b(?:extern|static)\b").finditer(code, start, end))
        yield from ((*each.span(), "") for each in classes)
        is_dynamic = any(each[0] == "extern" for each in classes)
        # Each block has a host thread of its own, and so binds the reference anew.
        storage = "static thread_local" if is_dynamic else "__shared__"
        yield *shared.span(), " ".join([*(shared[1] or "").split(), storage])
        for array in _UNSIZED_ARRAY.finditer(code, shared.end(), end) if is_dynamic else []:
            bound = f"(&{array[1]}){array[2]} = {_EMULATION}DynamicShared()"
            yield *array.span(), bound.replace("\n", " ")


def _static_shared_sizes(code: str) -> Iterator[_Edit]:
    """Each block counts a declaration once, by the size of a struct with the same members."""
    bodies = [inside for _, inside in function_bodies(code) if "__shared__" in code[inside]]
    for inside in bodies:
        for declaration in _STATIC_SHARED.finditer(code, inside.start, inside.stop):
            members = " ".join(re.sub(r"\b(static|__shared__)\b", "", declaration[0]).split())
            # After a label or a type's own braces, or with an initialiser, it makes no members.
            if re.search(r"(?<!:):(?!:)|=|^\w+ ?[\[;]", members):
                continue
            counted = f"{_EMULATION}count_static_shared(sizeof(ladder_shared))"
            once = f"[[maybe_unused]] static thread_local bool ladder_counted = {counted};"
            yield (
                declaration.end(),
                declaration.end(),
                f" {{ struct ladder_shared {{ {members} }}; {once} }}",
            )


def _volatile_stores(code: str) -> Iterator[_Edit]:
    """Warp-synchronous code, as in `v[t] += v[t + 16]`, counts on lanes that go in lockstep.

    So the other threads get a turn before and after each store to a volatile array.
    """
    for head, inside in function_bodies(code):
        if "volatile" not in (function := head + code[inside]):
            continue
        for name in {pointer or array for pointer, array in _VOLATILE_ARRAY.findall(function)}:
            target = rf"(?:[;{{}})]|\belse)\s*{name}(?:\s*\[[^\]\[]*\])+\s*[-+*|&^]?=(?!=)"
            store = re.compile(rf"{target}((?:{_PARENTHESES}|[^;(){{}}])++)(?=;)")
            for each in store.finditer(code, inside.start - 1, inside.stop):
                yield each.start(1), each.start(1), f" {_EMULATION}after_others(("
                yield each.end(), each.end(), f")), {_EMULATION}let_others_run()"


def _launch_bounds(code: str) -> Iterator[_Edit]:
    """A kernel with `__launch_bounds__` checks them first."""
    for bounds in _BOUNDS.finditer(code):
        check = f" if ({_EMULATION}beyond_launch_bounds{on_one_line(bounds[1])}) return;"
        yield bounds.end(), bounds.end(), check
