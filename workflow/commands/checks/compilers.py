"""The compilers, a kernel built with them, and the studies' libraries."""

import re
from collections.abc import Iterator
from pathlib import Path

from ....analysis.model.run import Gpu
from ...config.schema import Config
from ...hardware.toolchain import Toolchain, locate
from .probe_build import FAILED, OK, SKIPPED, WARNING, Finding, ProbeBuild

_HOST_PROGRAM = "#include <optional>\nint main() { return std::optional<int>(0).value(); }\n"
_KERNEL_PROGRAM = r"""
#include <cstdio>
#include <nvtx3/nvToolsExt.h>

__device__ int answer;
__global__ void probe() { answer = 42; }

int main() {
  probe<<<1, 1>>>();
  int seen = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&seen, answer, sizeof seen);
  if (status != cudaSuccess) std::printf("error: %s\n", cudaGetErrorString(status));
  return seen != 42;
}
"""


def check_gxx(bench: ProbeBuild, tools: Toolchain) -> Finding:
    source = bench.write("host.cpp", _HOST_PROGRAM)
    built = bench.call(tools.gxx.path, "-std=c++17", source, "-o", bench.scratch / "host")
    text = f"{tools.gxx.version} at {tools.gxx.path}"
    if built.ok:
        return Finding("g++", OK, text)
    remedy = "Install a C++17 compiler with its standard library."
    return Finding("g++", FAILED, f"{text} builds no C++17 program: {built.complaint}", remedy)


def check_kernel_builds(
    bench: ProbeBuild, nvcc: Path, gxx: Path, card: Gpu | None, arch: str
) -> Finding:
    """Leaves the program at `probe_program`."""
    arch = card.arch if card else arch
    known = re.findall(r"sm_\d+", bench.call(nvcc, "--list-gpu-code").log)
    if known and arch.rstrip("af") not in known:
        age = "an older" if _number(arch) < min(map(_number, known)) else "a newer"
        remedy = f"Put {age} CUDA toolkit first on the PATH" + (
            "." if card else ", or set build.arch."
        )
        return Finding("build", FAILED, f"nvcc knows no {arch}, only {' '.join(known)}", remedy)
    source = bench.write("probe.cu", _KERNEL_PROGRAM)
    command: list[str | Path] = [nvcc, "-ccbin", gxx, "-std=c++17", f"-arch={arch}", source]
    built = bench.call(*command, "-o", probe_program(bench), seconds=90)
    if not built.ok:
        remedy = "Use a whole CUDA toolkit, and set build.host_compiler to a g++ that it supports."
        return Finding("build", FAILED, f"nvcc and g++ build no kernel: {built.complaint}", remedy)
    if not (nvcc.with_name("cuobjdump").exists() or locate("cuobjdump")):
        remedy = "Install the toolkit's cuobjdump and nvdisasm."
        return Finding("build", FAILED, "cuobjdump, which reads the SASS, was not found", remedy)
    return Finding("build", OK, f"nvcc and g++ build a kernel for {arch}")


def _number(arch: str) -> int:
    return int(re.sub(r"\D", "", arch))


def probe_program(bench: ProbeBuild) -> Path:
    return bench.scratch / "probe"


def check_kernel_runs(bench: ProbeBuild) -> Finding:
    ran = bench.call(probe_program(bench), seconds=30)
    if ran.ok:
        return Finding("kernel", OK, "a kernel runs, and gives the right answer")
    remedy = (
        "See in nvidia-smi that the GPU has free memory and is not held in exclusive mode. "
        "TMPDIR must allow programs to run."
    )
    return Finding("kernel", FAILED, f"a kernel does not run: {ran.complaint}", remedy)


def check_libraries(bench: ProbeBuild, tools: Toolchain, config: Config) -> Iterator[Finding]:
    """Only a warning: a study that links none of them does not mind."""
    libraries = {n: each for study in config.study.values() for n, each in study.libraries.items()}
    prefix, source = tools.libraries, bench.write("empty.cpp", "int main() {}\n")
    compiled = source.with_suffix(".o")
    searched = bench.call(tools.gxx.path, "-v", "-c", source, "-o", compiled).log
    listed = searched.partition("#include <...>")[2].partition("End of search list")[0]
    folders = [Path(line.strip()) for line in listed.splitlines()[1:]]
    folders += [prefix / "include"] if prefix else []
    found = []
    for name, library in sorted(libraries.items()):
        # One without headers of its own comes with the toolkit, whose folder only nvcc knows.
        if not library.headers and not tools.nvcc:
            yield Finding("libraries", SKIPPED, f"{name} comes with the CUDA toolkit")
            continue
        linker: list[str | Path] = []
        if tools.nvcc and not library.headers:
            linker = [tools.nvcc.path, "-ccbin"]
        flags = [*([f"-L{prefix / 'lib'}"] if prefix else []), tools.library_flag(name)]
        linked = bench.call(
            *linker, tools.gxx.path, compiled, *flags, "-o", bench.scratch / "empty"
        )
        absent = [h for h in library.headers if not any((f / h).exists() for f in folders)]
        if linked.ok and not absent:
            found.append(name)
            continue
        cause = f"lacks the header {absent[0]}" if linked.ok else "does not link"
        users = ", ".join(each for each, study in config.study.items() if name in study.libraries)
        remedy = "For those, install it with its headers, or set LADDER_LIBRARIES to its prefix."
        yield Finding("libraries", WARNING, f"lib{name} {cause}, and is needed by {users}", remedy)
    if found:
        yield Finding("libraries", OK, ", ".join(found))
