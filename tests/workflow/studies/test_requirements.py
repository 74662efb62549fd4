import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.studies.requirements import read_requirements, unmet_requirement
from kernel_ladder.workflow.studies.sources import find_variants
from kernel_ladder.workflow.system.errors import UserError

STEP = "variants/toy/00_plain.cu"


@pytest.mark.parametrize(
    ("line", "nvcc", "arch", "reason"),
    [
        ("CUDA 13.3", "13.0.88", "sm_90", "needs CUDA 13.3 or later, and nvcc is 13.0.88"),
        ("cuda>=12.10", "12.9.1", "sm_90", "needs CUDA 12.10 or later, and nvcc is 12.9.1"),
        ("CUDA 13.3 or later and sm_80+.", "13.3.73", "sm_120", ""),
        ("CUDA 13", None, "sm_90", ""),
        ("sm_100", "13.3.73", "sm_90", "needs a GPU of sm_100 or later, and this run is for sm_90"),
        ("sm_90a", "13.3.73", "sm_90", ""),
        ("sm_90a", "13.3.73", "sm_100", "needs a GPU of sm_90a, and this run is for sm_100"),
    ],
)
def test_what_is_lacking_is_named(line, nvcc, arch, reason):
    assert unmet_requirement(read_requirements(line), nvcc, arch) == reason


def test_a_variant_that_requires_more_skips_every_case(tmp_path):
    place = Workplace(tmp_path).with_toy()
    place.edit(STEP, "byte.\n", "byte.\n// Requires: CUDA 12.4, sm_100\n")
    study = make_plan(Project(tmp_path), []).studies["toy"]
    step, baseline = study.variants
    assert step.source.title == "Plain: a thread for each byte."
    reason = "needs a GPU of sm_100 or later, and this run is for sm_90"
    assert step.capped == dict.fromkeys([*study.cases, *study.checks], reason)
    assert baseline.capped == {}


def test_a_mistake_is_refused_and_prose_is_left_alone(tmp_path):
    place = Workplace(tmp_path).with_toy()
    place.edit(STEP, "byte.\n", "byte.\n//\n// Requires: n is even.\n")
    assert find_variants(Project(tmp_path), "toy")[0].description == "Requires: n is even."
    place.edit(STEP, "n is even.", "CUDA 13.3, Hopper")
    with pytest.raises(UserError, match=f'{STEP}: Requires: "Hopper" names no toolkit and no GPU'):
        find_variants(Project(tmp_path), "toy")
