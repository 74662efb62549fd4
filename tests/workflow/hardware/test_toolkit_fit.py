"""A toolkit that does not fit the GPU or its driver is refused once, before any build."""

import os
from dataclasses import replace

import pytest
from synthetic import CARD

from kernel_ladder.workflow.hardware import toolkit_fit
from kernel_ladder.workflow.system.errors import UserError

KNOWN = {"13.3.73": "sm_75 sm_80 sm_90 sm_120", "12.4.131": "sm_50 sm_70 sm_80 sm_90"}


@pytest.fixture
def fit(tmp_path, monkeypatch):
    def toolchain(version, arch, driver=13000):
        (tmp_path / "nvcc").write_text(f"#!/bin/sh\necho V{version} {KNOWN[version]}\n")
        (tmp_path / "nvcc").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setattr(toolkit_fit, "_cuda_version_of_driver", lambda: driver)
        return toolkit_fit.toolchain_for(replace(CARD, name="This GPU", arch=arch), "sm_90", "")

    return toolchain


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (("13.3.73", "sm_70"), "This GPU is sm_70, which nvcc 13.3.73 .* CUDA 12.4 to 12.9 do"),
        (("12.4.131", "sm_120"), "CUDA 12.8 does"),
        (("12.4.131", "sm_130"), "the newest CUDA toolkit"),
        (("12.4.131", "sm_37"), "Use a newer GPU"),
        (("13.3.73", "sm_90", 12080), "a CUDA 12 toolkit, or install driver 580 or later"),
    ],
)
def test_the_message_names_a_toolkit_that_fits(fit, given, message):
    with pytest.raises(UserError, match=message):
        fit(*given)


@pytest.mark.parametrize("given", [("12.4.131", "sm_70"), ("13.3.73", "sm_90")])
def test_one_that_fits_is_taken(fit, given):
    assert fit(*given).nvcc_version == given[0]
