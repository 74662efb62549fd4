"""Finds the compilers and the profiler."""

import os
import re
import shutil
import site
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from ..system.errors import UserError
from .cores import core_variables
from .prebuilt import read_manifest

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
    prebuilt: Path | None = None  # a folder of programs that the compilers made on another machine

    @property
    def nvcc_version(self) -> str | None:
        return self.nvcc.version if self.nvcc else None

    @property
    def cuda_libraries(self) -> list[Path]:
        """The toolkit's folder of libraries: lib64/ from NVIDIA's installer, lib/ from wheels."""
        home = [self.nvcc.path.resolve().parent.parent] if self.nvcc else []
        folders = [each / name for each in home for name in ("lib64", "lib")]
        return [folder for folder in folders if (folder / "libcudart_static.a").exists()][:1]

    @property
    def cuda_headers(self) -> Path | None:
        home = [self.nvcc.path.resolve().parent.parent] if self.nvcc else []
        folders = [path for each in home for path in (each, *each.glob("targets/*"))]
        found = (folder / "include" for folder in folders)
        return next((folder for folder in found if (folder / "cuda_runtime.h").exists()), None)

    def library_flag(self, name: str) -> str:
        """-lNAME, or the file's own name, since a wheel has libcublas.so.13 and no libcublas.so."""
        for folder in self.cuda_libraries:
            versions = sorted(folder.glob(f"lib{name}.so*"))
            if versions and versions[0].suffix != ".so":
                return f"-l:{versions[0].name}"
        return f"-l{name}"

    def environment(self) -> dict[str, str]:
        """For compilers, programs and ncu. In the C locale they print the same everywhere."""
        environment = {**os.environ, **core_variables(), "LC_ALL": "C"}
        if self.nvcc:
            environment["PATH"] = f"{self.nvcc.path.parent}:{environment.get('PATH', '')}"
        # An active conda environment sets these, which would slip flags past the fingerprint.
        for name in ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"):
            environment.pop(name, None)
        if self.prebuilt:
            given = environment.get("LD_LIBRARY_PATH")
            folders = [*map(str, self._moved_libraries(self.prebuilt)), *filter(None, [given])]
            environment["LD_LIBRARY_PATH"] = os.pathsep.join(folders)
        return environment

    def _moved_libraries(self, prebuilt: Path) -> list[Path]:
        """A prebuilt program looks for its libraries where the other machine has them."""
        manifest, toolkit = read_manifest(prebuilt), locate("ncu") or locate("nvcc")
        folders = [prebuilt.parent / each for each in manifest.library_folders] if manifest else []
        if self.libraries:
            folders.append(self.libraries / "lib")
        homes = [toolkit.parent.parent] if toolkit else []
        homes += [Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))]
        folders += [home / "lib64" for home in homes]
        return [*folders, *(folder.with_name("lib") for folder in _wheel_folders())]


def locate(name: str) -> Path | None:
    """On the PATH, else in this Python's environment, else in the CUDA toolkit.

    NVIDIA's wheels count as part of the environment's bin/, wherever the PATH has that.
    """
    own = f"{sys.prefix}/bin"
    toolkit = os.environ.get("CUDA_HOME", "/usr/local/cuda")
    folders = [*os.environ.get("PATH", "").split(os.pathsep), own, f"{toolkit}/bin"]
    after_own = folders.index(own) + 1
    folders[after_own:after_own] = map(str, _wheel_folders())
    found = shutil.which(name, path=os.pathsep.join(filter(None, folders)))
    return Path(found).absolute() if found else None


def _wheel_folders() -> list[Path]:
    """The programs of `pip install 'kernel-ladder[cuda]'`, which pip puts on no PATH."""
    sites = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    sites += site.getsitepackages([sys.prefix])
    return [
        folder
        for each in sites
        for folder in sorted(Path(each).glob("nvidia/cu[0-9]*/bin"), reverse=True)
    ]


def find_toolchain(host_compiler: str = "") -> Toolchain:
    """`host_compiler` is the name or path of the C++ compiler to use in place of g++."""
    nvcc = _tool("nvcc")
    gxx = _tool("g++", _chosen_compiler(host_compiler) if host_compiler else _gxx_for(nvcc))
    if gxx is None:
        raise UserError("g++ was not found. Install it, or name another in build.host_compiler.")
    return Toolchain(gxx, nvcc, profiler(), library_prefix())


def profiler() -> Tool | None:
    return _tool("ncu")


def _gxx_for(nvcc: Tool | None) -> Path | None:
    """conda's nvcc and libraries belong with conda's g++, active environment or not."""
    if nvcc is None:
        return None
    folder = Path(sys.prefix, "bin") if nvcc.path.parent in _wheel_folders() else nvcc.path.parent
    return folder / "g++" if (folder / "g++").exists() else None


def _chosen_compiler(name: str) -> Path:
    if found := locate(str(Path(name).expanduser()) if name.startswith("~/") else name):
        return found
    raise UserError(
        f'build.host_compiler: there is no program "{name}". Give the name or the path of a C++ '
        "compiler, such as g++-13."
    )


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
