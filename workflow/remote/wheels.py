"""Wheels of the packages that measuring needs, for a machine that can install nothing itself.

They are repacked from this environment, so both sides run the same versions. Only a compiled
package that does not fit the other machine's Python is fetched, with pip.
"""

import platform
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import cpython_tags
from packaging.utils import canonicalize_name

from ..system.errors import UserError

# For `try` and `doctor`. All of them work as pure Python.
MEASURING = (
    "cattrs",
    "charset-normalizer",
    "hydra-core",
    "nvidia-ml-py",
    "omegaconf",
    "pyyaml",
    "tqdm",
)
PIPELINE = (*MEASURING, "snakemake")

# Snakemake's solver (36 MB), notebooks, schemas and async database, which no rule uses.
_UNUSED = {"pulp", "nbformat", "jsonschema", "referencing", "greenlet"}
# These fall back on Python where their compiled modules are missing.
_COMPILED_FOR_SPEED = {
    "charset-normalizer",
    "immutables",
    "markupsafe",
    "pyyaml",
    "sqlalchemy",
    "wrapt",
}
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_OLD_MANYLINUX = {5: "manylinux1", 12: "manylinux2010", 17: "manylinux2014"}  # by glibc 2.x


@dataclass(frozen=True)
class Interpreter:
    """A CPython on Linux."""

    version: str  # such as 3.11.2
    abi_flags: str
    machine: str
    glibc: str

    @staticmethod
    def like_this_one() -> "Interpreter":
        """This Python, or the same version on a common Linux server."""
        version = "{}.{}.{}".format(*sys.version_info)
        if sys.platform == "linux":
            return Interpreter(version, sys.abiflags, platform.machine(), platform.libc_ver()[1])
        return Interpreter(version, "", "x86_64", "2.28")

    @property
    def release(self) -> str:
        return self.version.rpartition(".")[0]

    @property
    def abi(self) -> str:
        return f"cp{self.release.replace('.', '')}{self.abi_flags}"

    @property
    def platforms(self) -> list[str]:
        if not self.glibc:
            return [f"musllinux_1_{minor}_{self.machine}" for minor in (2, 1)]
        minors = range(int(self.glibc.split(".")[1]), 4, -1)
        names = [f"manylinux_2_{minor}" for minor in minors]
        names += [name for minor, name in _OLD_MANYLINUX.items() if minor in minors]
        return [f"{name}_{self.machine}" for name in names]

    def needs(self, requirement: Requirement) -> bool:
        markers = {
            "extra": "",
            "os_name": "posix",
            "sys_platform": "linux",
            "platform_system": "Linux",
            "platform_machine": self.machine,
            "python_version": self.release,
            "python_full_version": self.version,
        }
        return not requirement.marker or requirement.marker.evaluate(markers)

    def runs(self, wheel_tags: Iterable[str]) -> bool:
        release = tuple(map(int, self.release.split(".")))
        own = {str(tag) for tag in cpython_tags(release, [self.abi], self.platforms)}
        return any(tag.endswith("-none-any") or tag in own for tag in wheel_tags)


@dataclass(frozen=True)
class Package:
    name: str
    requirement: str  # as pip takes it
    installed: Distribution | None = None  # if the copy here works there
    with_compiled: bool = False


def packages_for(names: Iterable[str], python: Interpreter) -> list[Package]:
    """These packages, and all that they require there."""
    wanted = [Requirement(name) for name in names]
    found: dict[str, Package] = {}
    for requirement in wanted:
        name = canonicalize_name(requirement.name)
        if name in found or name in _UNUSED or not python.needs(requirement):
            continue
        found[name] = Package(name, f"{name}{requirement.specifier}")
        try:
            installed = distribution(name)
        except PackageNotFoundError:  # only another system or Python needs it
            continue
        metadata = installed.metadata
        wanted += map(Requirement, metadata.get_all("Requires-Dist") or [])
        if python.version in SpecifierSet(",".join(metadata.get_all("Requires-Python") or [])):
            fits = python.runs(_tags(installed))
            usable = installed if fits or name in _COMPILED_FOR_SPEED else None
            found[name] = Package(name, f"{name}=={metadata['Version']}", usable, fits)
    return sorted(found.values(), key=lambda package: package.name)


def make_wheels(packages: list[Package], python: Interpreter, folder: Path) -> list[Path]:
    """Unpacking them is all that installing takes."""
    if absent := [each.requirement for each in packages if not _repack(each, folder)]:
        _fetch(absent, python, folder)
    return sorted(folder.glob("*.whl"))


def _tags(installed: Distribution) -> list[str]:
    lines = (installed.read_text("WHEEL") or "Tag: py3-none-any").splitlines()
    return [line.removeprefix("Tag:").strip() for line in lines if line.startswith("Tag:")]


def _repack(package: Package, folder: Path) -> bool:
    # A system's package manager may keep no list of a package's files.
    if not (package.installed and (files := package.installed.files)):
        return False
    left_out = (".pyc",) if package.with_compiled else (".pyc", *_COMPILED)
    with zipfile.ZipFile(folder / f"{package.name}.whl", "w") as wheel:
        for file in files:
            path = Path(file.locate())
            # Scripts lie outside site-packages, and direct_url.json names a folder of this machine.
            is_wanted = ".." not in file.parts and file.name != "direct_url.json"
            if is_wanted and file.suffix not in left_out and path.is_file():
                wheel.writestr(zipfile.ZipInfo(file.as_posix()), path.read_bytes())
    return True


def _fetch(requirements: list[str], python: Interpreter, folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--retries=1"]
    command += ["--no-deps", "--only-binary=:all:", "--dest", str(folder), "--implementation=cp"]
    command += [f"--python-version={python.version}", f"--abi={python.abi}"]
    command += [f"--platform={name}" for name in python.platforms]
    done = subprocess.run(
        [*command, *requirements],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        cause = (done.stderr.strip().splitlines() or ["it failed"])[-1].removeprefix("ERROR: ")
        raise UserError(
            f"pip could not fetch {', '.join(requirements)} for Python {python.release} on "
            f"{python.machine} Linux: {cause}. This once, it needs network on this machine."
        )
