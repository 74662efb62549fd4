"""Finds a variant that derives a problem of its own from the study's, to change its reference.

The harness passes over a reference() or work() in the variant's class. It cannot pass over one in
a class between that and the study's problem, since it takes that class for the problem.
"""

import re

from ..config.reading import read_text
from ..planning.plan import VariantPlan

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
_DERIVED = re.compile(r"\b(?:struct|class)\s+(\w+)\s*(?:final\s*)?:(?!:)([^{;]*)\{")
_ROOT = re.compile(r"\s*(?:public\s+)?(?:::)?ladder::Problem\s*")
_JUDGING = re.compile(r"\b(?:void|Work)\s+(reference|work|generate)\s*\(")


def replaces_problem(variant: VariantPlan) -> str:
    """Why the variant is unverified, or ""."""
    path = variant.source.path
    if path.suffix not in (".cu", ".cpp"):
        return ""
    code = _COMMENT.sub("", read_text(path))
    classes = list(_DERIVED.finditer(code))
    own = {each[1] for each in classes}
    for each in classes:
        name, bases = each.groups()
        is_problem = re.search(rf"Variant\s*<\s*{name}\s*>", code)
        extends_study = not _ROOT.fullmatch(bases) and own.isdisjoint(re.findall(r"\w+", bases))
        if is_problem and extends_study and (found := _JUDGING.search(_body(code, each.end()))):
            return (
                f"its own class {name} replaces the problem's {found[1]}(), so it is not judged "
                "as the other variants are. Use the study's problem as it is"
            )
    return ""


def _body(code: str, start: int) -> str:
    depth = 1
    for brace in re.finditer("[{}]", code[start:]):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return code[start : start + brace.start()]
    return code[start:]
