"""Every kernel builds for every GPU that meets its `Requires:`.

Only with LADDER_TEST_ARCHITECTURES=1.
"""

import os

import pytest
from shipped import STUDIES

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.planning.plan import KERNELS
from kernel_ladder.workflow.studies.requirements import unmet_requirement
from kernel_ladder.workflow.studies.sources import find_variants

pytestmark = pytest.mark.skipif(
    not os.environ.get("LADDER_TEST_ARCHITECTURES"), reason="slow: set LADDER_TEST_ARCHITECTURES=1"
)


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("arch", ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_120"])
def test_every_variant_builds(arch, study, tmp_path, objects):
    project = Project(ROOT)
    config = compose(project, ["build.strict=true"])[0].config
    (tmp_path / "objects").symlink_to(objects)
    builder = Builder.for_config(project, find_toolchain(), config, arch, tmp_path, KERNELS, study)
    variants = find_variants(project, study)
    wanted = [each for each in variants if not unmet_requirement(each.requires, None, arch)]
    assert [each for each in variants if each.name[0].isdigit()][-1] in wanted  # so `best` runs
    outcomes = {each.name: builder.build(each) for each in wanted}
    assert {name: built.log for name, built in outcomes.items() if not built.ok} == {}
