"""The C++ that is generated between a problem and a variant of which one is in Python."""

import re
from collections.abc import Mapping

from ..python.runner.harness import Role
from ..python.runner.problem import Declaration

CPP_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class compl concept const consteval constexpr constinit const_cast continue co_await
    co_return co_yield decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires return
    short signed sizeof static static_assert static_cast struct switch template this thread_local
    throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t while
    xor xor_eq
""".split()  # noqa: SIM905
# A member by one of these names would hide a function that the harness calls.
_HARNESS_NAMES = ("demands", "generate", "prepare", "problem", "reference", "run", "skip", "work")
_FLOATS = {
    "float64": ("double", ""),
    "float32": ("float", ""),
    "float16": ("__half", "cuda_fp16.h"),
    "bfloat16": ("__nv_bfloat16", "cuda_bf16.h"),
    "float8_e4m3fn": ("__nv_fp8_e4m3", "cuda_fp8.h"),
    "float8_e5m2": ("__nv_fp8_e5m2", "cuda_fp8.h"),
}
_HANDLES = {Role.INPUT: "Input", Role.CONSTANT: "Input", Role.OUTPUT: "Output", Role.INOUT: "InOut"}
_PARAMETERS = {
    "int": ("std::int64_t", "integer"),
    "float": ("double", "real"),
    "str": ("std::string", "text"),
}
_DECLARATION = re.compile(
    r"namespace(?P<namespace>(?: \w+| ::)*) \{"
    r"|(?P<template>> )?(?:struct|class) (?P<name>\w+) (?:final )?: (?P<bases>[^{;]*)\{"
    r"|[{}]"
)


def problem_header(study: str, declaration: Declaration, parameters: Mapping[str, str]) -> str:
    """`parameters` gives each one's type in Python."""
    members = [
        f'  const {kind} {_member(name)} = Problem::parameters.{read}("{name}");'
        for name, (kind, read) in ((name, _PARAMETERS[each]) for name, each in parameters.items())
    ]
    headers = set()
    for name in dict.fromkeys([*declaration.inputs, *declaration.outputs]):
        dtype, handle = declaration.buffers[name].dtype, _HANDLES[declaration.role(name)]
        kind, header = _FLOATS.get(dtype) or ("bool" if dtype == "bool" else f"std::{dtype}_t", "")
        headers.add(header)
        element = f"const {kind}" if handle == "Input" else kind
        members.append(
            f"  const ladder::{handle}<{kind}> {_member(name)} = "
            f'PythonProblem::declared<{element}>("{name}");'
        )
    lines = [
        f"// Generated from kernels/{study}/problem.py, with the types of the default case.",
        "#pragma once",
        *(f"#include <{header}>" for header in sorted(headers) if header),
        '#include "python/python_problem.hpp"',
        "",
        f"struct {class_name(study)} : ladder::PythonProblem {{",
        *members,
        "};",
    ]
    return "\n".join(lines) + "\n"


def class_name(study: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]", study))


def _member(name: str) -> str:
    plain = name.replace("-", "_")
    return f"{plain}_" if plain in CPP_KEYWORDS or plain in _HARNESS_NAMES else plain


def variant_source(header: str, problem: str) -> str:
    return (
        "// Generated: every Python variant of this study.\n"
        f'#include "{header}"\n'
        '#include "python/python_variant.hpp"\n\n'
        f"LADDER_VARIANT(ladder::PythonVariant<::{problem}>)\n"
    )


def problem_class(tokens: list[str]) -> str | None:
    """The last class of a header that derives from a Problem, with its namespaces."""
    scopes: list[str | None] = []  # None for what is no namespace
    lineage: set[str] = set()
    found = None
    for match in _DECLARATION.finditer(" ".join(tokens)):
        if match[0] == "}":
            scopes = scopes[:-1]
            continue
        bases = re.findall(r"\w+", re.sub(r"<.*>", "", match["bases"] or ""))
        is_problem = any("Problem" in base or base in lineage for base in bases)
        if is_problem and None not in scopes:
            lineage.add(match["name"])
            if not match["template"]:
                found = "::".join([*filter(None, scopes), match["name"]])
        namespace = match["namespace"]
        scopes.append(None if namespace is None else namespace.replace(" ", ""))
    return found
