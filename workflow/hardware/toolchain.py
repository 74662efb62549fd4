"""Finds the compilers and the profiler."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ..system.errors import UserError

# In what each tool prints for --version.
VERSION_PATTERNS = {
    "g++": r"\) (\d[\d.]+)",
    "nvcc": r"V(\d[\d.]+)",
    "ncu": r"Version (\d[\d.]+)",
    "compute-sanitizer": r"Version (\d[\d.]+)",
}


@dataclass(frozen=True)
class Tool:
    path: Path
    version: str


@dataclass(frozen=True)
class Toolchain:
    gxx: Tool
    nvcc: Tool | None
    ncu: Tool | None
    libraries: Path | None  # a prefix with the studies' include/ and lib/

    def environment(self) -> dict[str, str]:
        """For compilers, programs and ncu. In the C locale they print the same everywhere."""
        environment = {**os.environ, "LC_ALL": "C"}
        if self.nvcc:
            environment["PATH"] = f"{self.nvcc.path.parent}:{environment.get('PATH', '')}"
        # An active conda environment sets these, which would slip flags past the fingerprint.
        for name in ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"):
            environment.pop(name, None)
        return environment


def locate(name: str) -> Path | None:
    """On the PATH, else in this Python's environment, else in the CUDA toolkit."""
    toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda")
    folders = [os.environ.get("PATH", ""), f"{sys.prefix}/bin", f"{toolkit}/bin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return Path(found).absolute() if found else None


def find_toolchain() -> Toolchain:
    nvcc = _tool("nvcc")
    # conda's nvcc and libraries belong with conda's g++, whether or not the environment is active.
    beside = nvcc.path.with_name("g++") if nvcc else None
    gxx = _tool("g++", beside if beside and beside.exists() else None)
    if gxx is None:
        raise UserError("g++ was not found. Run `make env`, or install a C++17 compiler.")
    return Toolchain(gxx, nvcc, _tool("ncu"), library_prefix())


def library_prefix() -> Path | None:
    if named := os.environ.get("LADDER_LIBRARIES"):
        return Path(named).absolute()
    prefixes = [Path(sys.prefix), Path(os.environ.get("CONDA_PREFIX", sys.prefix))]
    return next((prefix for prefix in prefixes if (prefix / "conda-meta").is_dir()), None)


def missing_for_report() -> list[str]:
    return [name for name in ("pandas", "matplotlib", "jinja2", "scipy") if find_spec(name) is None]


def _tool(name: str, path: Path | None = None) -> Tool | None:
    if not (path := path or locate(name)):
        return None
    printed = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
    match = re.search(VERSION_PATTERNS[name], printed)
    return Tool(path, match[1] if match else "unknown")
