from collections import Counter

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan


@pytest.fixture(scope="module")
def study():
    return make_plan(Project(ROOT), ["studies=ceilings"]).studies["ceilings"]


def test_every_ceiling_is_checked_and_timed(study):
    choices = study.config["study"]["parameters"]["ceiling"]["choices"]
    for cases in (study.checks, study.cases):
        assert {case.split()[0] for case in cases} == {f"ceiling={name}" for name in choices}


def test_every_probe_computes_its_reference(study, emulate):
    answers = emulate("ceilings", "00_probes", study.checks)
    for case, answer in zip(study.checks, answers, strict=True):
        if "tensor-" in case:
            assert answer["reason"] == "the emulation has no tensor cores"
        else:
            assert answer["status"] == "ok" and answer["work"] > 0, (case, answer)


def test_the_compiler_keeps_every_step_of_the_tensor_probes(kernels):
    counts = Counter(
        count
        for kernel in kernels("ceilings", "00_probes")
        for opcode, count in kernel.opcodes.items()
        if opcode.partition(".")[0].endswith("MMA")
    )
    # By warps, FP8 has no instruction on this GPU. By warpgroups, FP64 has none.
    assert counts[64] == 5 and counts.keys() <= {64, 16}
