"""What a variant says that it needs, as in `Requires: CUDA 13.3, sm_80`."""

import re
from collections.abc import Sequence

from ..hardware.architectures import capability
from ..system.errors import UserError

_FORM = re.compile(r"cuda ?(\d{1,2}(?:\.\d{1,2})?)|(sm_\d{2,3}a?)", re.IGNORECASE)


def read_requirements(line: str) -> list[str]:
    requirements = []
    for item in re.split(r"\s*(?:,|;|\band\b)\s*", line.strip().rstrip(".")):
        plain = re.sub(r"\s*(\+|or (later|newer))$|>= ?", "", " ".join(item.split()))
        if not (match := _FORM.fullmatch(plain)):
            raise UserError(
                f'Requires: "{item[:80]}" names no toolkit and no GPU. Write it as in '
                '"Requires: CUDA 13.3, sm_80".'
            )
        requirements.append(f"CUDA {match[1]}" if match[1] else match[2].lower())
    return requirements


def unmet_requirement(requirements: Sequence[str], nvcc_version: str | None, arch: str) -> str:
    """The reason to skip the variant, or "". Emulation alone needs no toolkit."""
    for each in requirements:
        if each.startswith("CUDA"):
            if nvcc_version and _numbers(nvcc_version) and _numbers(nvcc_version) < _numbers(each):
                return f"needs {each} or later, and nvcc is {nvcc_version}"
        elif each.endswith("a"):
            if capability(arch) != capability(each):
                return f"needs a GPU of {each}, and this run is for {arch}"
        elif capability(arch) < capability(each):
            return f"needs a GPU of {each} or later, and this run is for {arch}"
    return ""


def _numbers(version: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", version)]
