"""Turns an exception from the user's code into the case's status, its reason and its log."""

import difflib
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

_PACKAGES = {"cupy": "cupy-cuda13x (or cupy-cuda12x)", "cupyx": "cupy-cuda13x (or cupy-cuda12x)"}
_GPU_CODE = re.compile(r"/(torch/cuda/|cupy\w*/|triton/runtime/driver)")
_GPU_COMPLAINT = re.compile(
    r"in interpreter mode|not compiled with CUDA|requires CUDA support|No CUDA GPUs"
    r"|no NVIDIA driver|dummy base class|cudaErrorNoDevice|cudaErrorInsufficientDriver"
)
_MOST_CHARACTERS = 300


class CaseEnded(Exception):
    """The status is the harness's: invalid (skipped), unverified, wrong or failed."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason


def nearest(name: str, valid: Iterable[str]) -> str:
    names = {each.lower(): each for each in valid}
    if close := difflib.get_close_matches(name.lower(), names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    return f"Choose from: {', '.join(names.values())}." if names else "There is none."


def relative(file: str, roots: list[str]) -> str | None:
    """The file's name within the project, or None for a library's."""
    path = Path(file)
    if path.parent == Path(__file__).parent:
        return None
    for root in filter(path.is_relative_to, roots):
        inside = path.relative_to(root)
        if not any(re.fullmatch(r"python3\.\d+t?|site-packages|build", p) for p in inside.parts):
            return inside.as_posix()
    return None


def ending_of(error: BaseException, roots: list[str], has_gpu: bool) -> CaseEnded:
    """For a failure, it also prints the user's frames, which become the case's log."""
    if isinstance(error, CaseEnded):
        return error
    chain = list(_causes(error))
    frames = [frame for each in chain for frame in traceback.extract_tb(each.__traceback__)]
    own = [(name, frame) for frame in frames if (name := relative(frame.filename, roots))]
    where = f"{own[-1][0]}:{own[-1][1].lineno}: " if own else ""
    if isinstance(error, SyntaxError) and (file := relative(error.filename or "", roots)):
        return CaseEnded("wrong", f"{file}:{error.lineno or 1}: {_name(error)}: {error.msg}")
    if package := _missing_package(error):
        return CaseEnded(
            "unverified",
            f"needs the Python package {package}: install it with pip, or name an interpreter "
            "that has it with python=PATH",
        )
    if not has_gpu and (
        any(_GPU_CODE.search(frame.filename) for frame in frames)
        or any(_GPU_COMPLAINT.search(str(each)) for each in chain)
    ):
        return CaseEnded("unverified", f"needs a GPU: {where}{_summary(chain[-1])}")
    for name, frame in own:
        print(f'  File "{name}", line {frame.lineno}, in {frame.name}', file=sys.stderr)
        print(f"    {frame.line}", file=sys.stderr)
    for each in chain:
        print(*traceback.format_exception_only(each), sep="", end="", file=sys.stderr)
    return CaseEnded("failed", where + _summary(chain[-1]))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """Triton and torch.compile wrap the error that the user needs to see."""
    seen = []
    while error is not None and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__


def _missing_package(error: BaseException) -> str | None:
    """A helper that is missing, or a part of a package that is there, is the user's mistake."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    if not name or "." in name or name.startswith("_"):
        return None
    return _PACKAGES.get(name, name)


def _name(error: BaseException) -> str:
    return type(error).__name__


def _summary(error: BaseException) -> str:
    lines = [line.strip() for line in str(error).splitlines() if line.strip()] or [""]
    # Triton's compiler shows the source first, and its complaint last.
    line = lines[-1] if re.fullmatch(r"at \d+:\d+:", lines[0]) else lines[0]
    return f"{_name(error)}: {line[:_MOST_CHARACTERS]}" if line else _name(error)
