"""Checks before any build that the CUDA toolkit fits the GPU and its driver."""

import ctypes
import re
import subprocess
from contextlib import suppress

from ...analysis.model.run import Gpu
from ..system.errors import UserError
from . import prebuilt
from .architectures import capability
from .toolchain import Tool, Toolchain, find_toolchain, library_prefix, locate, profiler

# From NVIDIA's release notes: the first toolkit for each capability that CUDA 12.4 lacks,
_FIRST_TOOLKIT = {100: "12.8", 101: "12.8", 103: "12.9", 110: "13.0", 120: "12.8", 121: "12.9"}
# the oldest capability that CUDA 12 builds for, and the first driver of each major version.
_OLDEST_CAPABILITY = 50
_FIRST_DRIVER = {12: 525, 13: 580}


def toolchain_for(
    gpu: Gpu | None, arch: str, host_compiler: str, is_here: bool = True
) -> Toolchain:
    """The tools that build for this GPU, or else for `arch`. Prebuilt programs come first."""
    manifest = prebuilt.read_manifest()
    if manifest and gpu and capability(gpu.arch) == capability(manifest.arch):
        toolchain = _of_prebuilt(manifest)
    elif manifest and not (locate("nvcc") if gpu else locate(host_compiler or "g++")):
        has = f"has {gpu.name}, which is {gpu.arch}" if gpu else "shows no GPU"
        raise UserError(
            f"This bundle's programs are for {manifest.arch}. This machine {has}, and has no "
            f"compiler to build others. Run it on a node with a GPU of {manifest.arch}"
            + (f", or make it with --prebuilt {gpu.arch}." if gpu else ".")
        )
    else:
        toolchain = find_toolchain(host_compiler)
        if toolchain.nvcc:
            _refuse_architecture(toolchain.nvcc, gpu, gpu.arch if gpu else arch)
    if gpu and is_here and toolchain.nvcc:
        _refuse_driver(toolchain, toolchain.nvcc, gpu)
    return toolchain


def _of_prebuilt(manifest: prebuilt.Manifest) -> Toolchain:
    """The compilers are those that really built, and are never started."""
    folder = prebuilt.FOLDER
    gxx, nvcc = Tool(folder / "g++", manifest.gxx), Tool(folder / "nvcc", manifest.nvcc)
    return Toolchain(gxx, nvcc, profiler(), library_prefix(), folder)


def _refuse_architecture(nvcc: Tool, gpu: Gpu | None, arch: str) -> None:
    listed = subprocess.run([nvcc.path, "--list-gpu-code"], capture_output=True, text=True).stdout
    known, wanted = [*map(capability, re.findall(r"sm_\d+", listed))], capability(arch)
    if not known or wanted in known:
        return
    what = f"{gpu.name} is {arch}" if gpu else f"build.arch is {arch}"
    if wanted < _OLDEST_CAPABILITY:
        remedy = "No toolkit from CUDA 12.4 on does. Use a newer GPU"
    elif wanted < min(known):
        remedy = "CUDA 12.4 to 12.9 do: put the bin/ of one first on the PATH"
    elif first := _FIRST_TOOLKIT.get(wanted):
        remedy = f"CUDA {first} does: put its bin/ first on the PATH"
    elif wanted > max(known):
        remedy = "Put the bin/ of the newest CUDA toolkit first on the PATH"
    else:
        remedy = f"Choose from {', '.join(f'sm_{each}' for each in sorted(set(known)))}"
    raise UserError(f"{what}, which nvcc {nvcc.version} does not build for. {remedy}.")


def _refuse_driver(toolchain: Toolchain, nvcc: Tool, gpu: Gpu) -> None:
    """A program runs on any driver of its own major version."""
    major, offered = nvcc.version.partition(".")[0], _cuda_version_of_driver() // 1000
    if not (major.isdigit() and 0 < offered < int(major)):
        return
    newer = f"driver {_FIRST_DRIVER[int(major)]} or later" if int(major) in _FIRST_DRIVER else ""
    older = "Make the bundle with" if toolchain.prebuilt else "Put first on the PATH the bin/ of"
    raise UserError(
        f"The driver ({gpu.driver}) runs programs of CUDA {offered}, and nvcc is {nvcc.version}. "
        f"{older} a CUDA {offered} toolkit, or install {newer or 'a newer driver'}."
    )


def _cuda_version_of_driver() -> int:
    """13000 for 13.0. With a compatibility package, it is more than the driver's number says."""
    version = ctypes.c_int()
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libcuda.so.1").cuDriverGetVersion(ctypes.byref(version))
    return version.value
