import pytest
from workplace import Workplace

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.planning.planner import make_plan


@pytest.fixture
def place(tmp_path):
    return Workplace(tmp_path / "project").with_toy()


@pytest.fixture
def planned(place):
    """`planned(target, *overrides)` gives a builder of the toy study, and its first variant."""

    def plan_now(target=HOST, *overrides):
        plan = make_plan(Project(place.folder), overrides)
        return Builder.for_plan(plan, target, "toy"), plan.studies["toy"].variants[0].source

    return plan_now
