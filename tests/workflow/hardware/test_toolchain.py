"""Which nvcc and g++ are taken, among the PATH's, the wheels' and the toolkit's."""

import os
import site
import sys
from pathlib import Path

import pytest

from kernel_ladder.workflow.hardware.toolchain import find_toolchain, locate
from kernel_ladder.workflow.studies.flags import for_nvcc_linking
from kernel_ladder.workflow.system.errors import UserError


def program(path, prints=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{prints}'\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """An environment with NVIDIA's wheels, on a machine with a toolkit in system/."""
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "env"))
    monkeypatch.setattr(site, "ENABLE_USER_SITE", False)
    monkeypatch.setenv("CUDA_HOME", str(tmp_path / "system"))
    monkeypatch.setenv("PATH", "")
    folder = Path(site.getsitepackages([sys.prefix])[0], "nvidia/cu13")
    program(folder / "bin/nvcc", "V13.3.73")
    program(tmp_path / "env/bin/g++", "g++ (conda) 13.4.0")
    program(tmp_path / "system/bin/nvcc", "V12.4.131")
    program(tmp_path / "system/bin/g++", "g++ (GCC) 11.4.0")
    return folder


@pytest.mark.parametrize(
    ("path", "versions"),
    [
        ([], ("13.3.73", "13.4.0")),
        (["env", "system"], ("13.3.73", "13.4.0")),
        (["system", "env"], ("12.4.131", "11.4.0")),
    ],
)
def test_the_wheels_rank_with_the_environments_bin(wheels, tmp_path, monkeypatch, path, versions):
    monkeypatch.setenv("PATH", os.pathsep.join(str(tmp_path / each / "bin") for each in path))
    found = find_toolchain()
    assert (found.nvcc.version, found.gxx.version) == versions


def test_a_library_without_a_plain_name_is_linked_by_its_file(wheels):
    for name in ("libcudart_static.a", "libcublas.so.13", "libcufft.so", "libcufft.so.12"):
        program(wheels / "lib" / name)
    found = find_toolchain()
    assert found.cuda_libraries == [wheels / "lib"]
    flags = ["-lcublas", "-l cublas", "--library=cublas", "-lcufft", "-lm", "-lineinfo"]
    expected = [*["-l:libcublas.so.13"] * 3, "-lcufft", "-lm", "-lineinfo"]
    assert for_nvcc_linking(flags, found.library_flag) == expected


def test_the_host_compiler_can_be_chosen_by_name_or_path(wheels, tmp_path):
    chosen = program(tmp_path / "system/bin/g++-12", "g++-12 (Debian 12.2.0-14) 12.2.0")
    assert locate("g++-12") == chosen
    assert {find_toolchain(name).gxx.version for name in ("g++-12", str(chosen))} == {"12.2.0"}
    with pytest.raises(UserError, match=r'build.host_compiler: there is no program "g\+\+-99"'):
        find_toolchain("g++-99")
