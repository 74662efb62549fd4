"""Compiles CUDA source that g++ cannot take as it is: preprocess, rewrite, compile."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from . import cuda_syntax
from .device_pass import has_device_code, has_fallbacks, merged

# Lines in a build's log. g++'s errors for the code that was left out follow the first.
LEFT_OUT = "The code under __CUDA_ARCH__ was left out, for these errors:"
NO_FALLBACK = "No other code takes its place."

TOOLKIT_HEADER = (
    r"(?:cu(?:blas|fft|rand|solver|sparse|dnn|tensor|file|pti)\w*|cuComplex|nccl|npp\w*|nvrtc|nvml"
    r"|nvToolsExt\w*|cuda_(?:awbarrier\w*|fp[46]|gl_interop|occupancy)|cudaTypedefs)\.h"
    r"|(?:cub|cuda|thrust|cooperative_groups|nvtx3)/[\w/]+(?:\.\w+)?"
)
_INCLUDE = re.compile(rf'^[ \t]*#[ \t]*include[ \t]*[<"]({TOOLKIT_HEADER})[>"]', re.MULTILINE)
_PRECOMPILED = re.compile(r"^#pragma GCC pch_preprocess .*", re.MULTILINE)
_STAND_INS = Path(__file__).parents[2] / "kernels" / "emulation"

_Words = Sequence[str | Path]


class _PreludeUnused(Exception):
    """g++ read the header itself, since the precompiled one is missing or does not fit."""


def needs_rewriting(text: str) -> bool:
    """For the text of a source, or of one of its own headers."""
    return cuda_syntax.needs_rewriting(text) or has_device_code(text) or any(_absent_headers(text))


def _absent_headers(text: str) -> Iterator[str]:
    return (name for name in _INCLUDE.findall(text) if not (_STAND_INS / name).exists())


@dataclass(frozen=True)
class EmulatedSource:
    source: Path
    texts: Sequence[str]  # its own, and those of its own headers
    arch: str
    command: _Words  # g++ and its flags
    first_includes: _Words
    call: Callable[[_Words], str]  # gives the output, or raises `failure`
    failure: type[Exception]
    prelude: _Words = ()  # flags that include a precompiled header, if the source may have one

    def compile(self, compiled: Path) -> str:
        """Returns the log."""
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            # Empty in place of the toolkit's, so that only their use is an error.
            for name in {name for text in self.texts for name in _absent_headers(text)}:
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).touch()
            if (log := self._compile_after_prelude(scratch, compiled)) is not None:
                return log
            if self._has_two_passes:
                return self._compile_both_passes(scratch, compiled)
            host, log = self._preprocessed(scratch)
            return log + self._compile_text(host, scratch, compiled)

    @property
    def _has_two_passes(self) -> bool:
        return self.source.suffix == ".cu" and any(map(has_device_code, self.texts))

    @property
    def _cuda_arch(self) -> str:
        return re.sub(r"\D", "", self.arch) + "0"

    def _compile_after_prelude(self, scratch: Path, compiled: Path) -> str | None:
        """Twice as fast, since only what follows the prelude is rewritten and parsed."""
        if not self.prelude:
            return None
        words = [*self.command, f"-I{scratch}", *self.prelude]
        # An error is told by the plain way, in which the prelude's macros cannot be its cause.
        with suppress(self.failure, _PreludeUnused):
            text, log = self._after_prelude(words, scratch)
            if self._has_two_passes:
                on_device = f"#define __CUDA_ARCH__ {self._cuda_arch}\n"
                text = merged(self._after_prelude(words, scratch, on_device)[0], text)
            source = scratch / "rewritten.cpp"
            source.write_text(cuda_syntax.rewritten(text), "latin-1")
            return log + self.call([*words, "-c", source, "-o", compiled])
        return None

    def _after_prelude(self, words: _Words, scratch: Path, macros: str = "") -> tuple[str, str]:
        """The preprocessed text, and the log."""
        text, first = scratch / "preprocessed.cpp", scratch / "macros.hpp"
        first.write_text(f"#undef __shared__\n#undef __launch_bounds__\n{macros}")
        includes = ["-include", first, *self.first_includes]
        log = self.call([*words, *includes, "-E", "-fpch-preprocess", self.source, "-o", text])
        rest, was_used = _PRECOMPILED.subn("", text.read_text("latin-1"))
        if not was_used:
            raise _PreludeUnused
        return rest, log

    def _compile_both_passes(self, scratch: Path, compiled: Path) -> str:
        host, log = self._preprocessed(scratch)
        device = host
        try:
            device, _ = self._preprocessed(scratch, f"-D__CUDA_ARCH__={self._cuda_arch}")
            return log + self._compile_text(merged(device, host), scratch, compiled)
        except self.failure as errors:
            try:
                log += self._compile_text(host, scratch, compiled)
            except self.failure:
                raise errors from None  # those of the code that a GPU would run
            remark = "" if has_fallbacks(device, host) else NO_FALLBACK
            return f"{log}{LEFT_OUT}\n{errors}{remark}\n"

    def _preprocessed(self, scratch: Path, *flags: str) -> tuple[str, str]:
        text = scratch / "preprocessed.cpp"
        words = [*self.command, f"-I{scratch}", *flags, "-D__shared__=__shared__"]
        words += ["-include", "cuda_runtime.h", *self.first_includes]
        log = self.call([*words, "-E", self.source, "-o", text])
        return text.read_text("latin-1"), log  # Latin-1 leaves every byte as it is

    def _compile_text(self, text: str, scratch: Path, compiled: Path) -> str:
        source = scratch / "rewritten.cpp"
        source.write_text(cuda_syntax.rewritten(text), "latin-1")
        # The text has the user's macros and headers in it already.
        words = [word for word in self.command if not str(word).startswith(("-D", "-include"))]
        return self.call([*words, "-include", "shared_storage.hpp", "-c", source, "-o", compiled])
