"""GPU architectures, as nvcc names them: sm_90, and sm_90a with that generation's own features."""

import re

_FIRST_WITH_OWN_FEATURES = 90


def capability(arch: str) -> int:
    """90 for sm_90 and sm_90a."""
    return int(re.sub(r"\D", "", arch))


def with_own_features(arch: str) -> str:
    """A program runs only on the GPU that it is built for, so it may use all of it, as wgmma."""
    is_plain = arch[-1].isdigit()
    return f"{arch}a" if is_plain and capability(arch) >= _FIRST_WITH_OWN_FEATURES else arch


def architecture_flag(arch: str) -> str:
    """-arch=sm_90a would also make PTX for plain compute_90, in which wgmma is an error."""
    if specific := re.fullmatch(r"sm_(\d+[af])", arch):
        return f"-gencode=arch=compute_{specific[1]},code={arch}"
    return f"-arch={arch}"
