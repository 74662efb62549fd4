from dataclasses import replace

import pytest
from synthetic import CARD, ceiling, result
from workplace import Workplace

from kernel_ladder.analysis.model.run import Machine
from kernel_ladder.workflow.config.cases import case_values
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.needed_ceilings import demand_warnings, with_needed_ceilings
from kernel_ladder.workflow.measuring.store import VariantStore
from kernel_ladder.workflow.planning.planner import make_plan


@pytest.fixture
def planned(tmp_path):
    project = Project(Workplace(tmp_path).with_toy().folder)
    return lambda *words: make_plan(project, list(words), Machine("m", "", 1, CARD))


def measured(plan, **answer):
    """The ceilings that are left once the toy's step has answered so."""
    study = plan.studies["toy"]
    step = study.variant("00_plain")
    for case in study.timed_for(step):
        VariantStore(plan, step, "verify").put(case, {"status": "ok", "work": 1} | answer)
    ceilings = with_needed_ceilings(plan).studies["ceilings"]
    timed, checked = (
        {case_values(case)["ceiling"] for case in cases}
        for cases in (ceilings.cases, ceilings.checks)
    )
    assert timed == checked
    return timed


def test_a_run_measures_copy_and_what_is_demanded(planned):
    plan = planned()
    assert measured(plan, demands={"tensor-fp16": 5, "pin": 0}) == {"copy", "tensor-fp16", "pin"}
    assert measured(plan, unit="B") == {"copy", "read", "store"}
    assert measured(plan, unit="FLOP") == {"copy", "read", "store", "fp32"}


def test_the_study_itself_measures_them_all(planned):
    assert len(measured(planned("studies=[toy,ceilings]"))) > 20


def test_a_demand_that_gives_no_limit_draws_a_warning(planned):
    rows = [result("00_a", 1, 1, demands={"copy": 1, "tensor_fp16": 1, "tensor-fp8": 1})] * 2
    lacking = replace(ceiling("tensor-fp8", 1), status="skipped", reason="this GPU has no FP8")
    unknown, absent = demand_warnings(planned(), rows, [ceiling("copy", 1), lacking])
    assert '"tensor_fp16", which does not exist' in unknown
    assert unknown.endswith('Did you mean "tensor-fp16"?')
    assert absent == 'Rows that demand "tensor-fp8" have no limit: this GPU has no FP8.'
