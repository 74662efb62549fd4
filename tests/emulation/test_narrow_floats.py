import subprocess
from pathlib import Path

import pytest

from kernel_ladder.workflow.hardware.toolchain import find_toolchain


@pytest.mark.slow
def test_half_and_fp8_types_agree_with_the_toolkits(output_of, tmp_path):
    toolchain = find_toolchain()
    if toolchain.nvcc is None:
        pytest.skip("nvcc is not installed")
    source, on_host = Path(__file__).with_name("narrow_floats.cpp"), tmp_path / "narrow_floats.o"
    nvcc = [toolchain.nvcc.path, "-ccbin", toolchain.gxx.path, "-std=c++17", "-O1"]
    subprocess.run([*nvcc, "-c", source, "-o", on_host], check=True, env=toolchain.environment())
    subprocess.run([toolchain.gxx.path, on_host, "-o", tmp_path / "toolkit"], check=True)
    expected = subprocess.check_output([tmp_path / "toolkit"], text=True).splitlines()
    emulated = [" ".join(line) for line in output_of(source.name).items()]
    assert emulated == expected and len(expected) > 20
