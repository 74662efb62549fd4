"""Which kernels of an imported file are under study, and which only help."""

import re
from dataclasses import replace

from ...analysis.explain.kernels import bare_name
from ..ncu.capture import Capture

_HELPER_WORDS = {
    *("fill", "init", "initialize", "initialise", "memset", "warmup", "verify", "validate"),
    *("rand", "random", "curand"),
}
_LIBRARY_FILLS = re.compile(r"distribution_elementwise|FillFunctor|gen_sequenced|generate_seed")
_PYTORCH = re.compile(r"\b(?:at|native)::")


def with_helpers_marked(captures: list[Capture]) -> list[Capture]:
    """Going by their names, and never all of them."""
    names = {each.launch.name for each in captures}
    helpers = {name for name in names if _sets_up_or_checks(name)}
    # Beside a kernel from elsewhere, PyTorch's own are its reference and the comparison with it.
    of_pytorch = {name for name in names if _PYTORCH.search(name.partition("(")[0])}
    if names - helpers - of_pytorch:
        helpers |= of_pytorch
    if helpers == names:
        return captures
    return [
        replace(each, launch=replace(each.launch, helper=each.launch.name in helpers))
        for each in captures
    ]


def _sets_up_or_checks(name: str) -> bool:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", bare_name(name))}
    return bool(words & _HELPER_WORDS or _LIBRARY_FILLS.search(name))
