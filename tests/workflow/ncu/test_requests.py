"""Against the real ncu's lists, which need no GPU."""

import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.ncu import catalogue
from kernel_ladder.workflow.ncu.requests import lacking
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("ncu-lists")]

ONLY_ON_HOPPER = "sm__inst_executed_pipe_tensor_op_gmma.sum"


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """One folder, since it keeps the lists."""
    return Workplace(tmp_path_factory.mktemp("metrics")).with_toy()


def planned(place, text, *overrides):
    place.write("configs/sweep/mine.yaml", f"cases: {{size: 1}}\n{text}")
    return make_plan(Project(place.folder), ["sweep=mine", *overrides])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("metrics: dram__bytes_raed.sum", 'Did you mean "dram__bytes_read.sum"?'),
        ("metrics: dram__bytes_read.sum.per_sec", '"dram__bytes_read.sum.per_second"?'),
        ("metrics: launch__grid_sise", '"launch__grid_size"?'),
        ("metrics: group:memory__dram_tabel", '"group:memory__dram_table"?'),
        ("metrics: regex:dram__byts", "matches none"),
        ("metrics: regex:dram__(", "no regular expression"),
        ("metrics: a, b", "not one name"),
        ("sections: workloaddistribution", 'Did you mean "WorkloadDistribution"?'),
    ],
)
def test_a_misspelt_name_gets_its_file_and_the_nearest(place, text, words):
    with pytest.raises(UserError, match=r"^configs/sweep/mine\.yaml: ") as error:
        planned(place, text)
    assert words in str(error.value)


def test_an_override_or_a_set_of_metrics_is_named_as_the_source(place):
    with pytest.raises(UserError, match=r"^ncu\.sections=\[Ocupancy\]: "):
        planned(place, "", "ncu.sections=[Ocupancy]")
    place.write("configs/ncu/own.yaml", "sections: [Ocupancy]")
    with pytest.raises(UserError, match=r'^configs/ncu/own\.yaml: .*"Occupancy"'):
        planned(place, "", "ncu=own")


def test_every_form_of_a_real_name_is_added_to_the_shipped_ones(place):
    names = [
        *("dram__bytes_read", "launch__grid_size", "device__attribute_warp_size", "inst_executed"),
        *("regex:^dram__bytes_.*\\.sum$", "group:memory__dram_table"),
        "breakdown:sm__throughput.avg.pct_of_peak_sustained_elapsed",
    ]
    plan = planned(place, f"metrics: [{', '.join(names)}]\nsections: regex:^Nvl")
    assert plan.ncu.metrics[-len(names) :] == names
    assert {"Occupancy", "regex:^Nvl"} <= set(plan.ncu.sections)


def test_a_metric_of_another_card_passes_and_is_dropped_if_ncu_complains(place):
    plan = planned(place, f"metrics: {ONLY_ON_HOPPER}", "build.arch=sm_80")
    known = catalogue.Catalogue(plan.project, plan.toolchain)
    vague, crash = "==ERROR== Failed to add a metric.", "==ERROR== LaunchFailed"
    assert lacking(known, "sm_80", plan.ncu.metrics, vague) == [ONLY_ON_HOPPER]
    assert lacking(known, "sm_90", plan.ncu.metrics, vague) == []
    assert lacking(known, "sm_80", plan.ncu.metrics, crash) == []


def test_ncu_is_asked_once_and_never_about_the_shipped_set(place, tmp_path, monkeypatch):
    planned(place, "metrics: dram__bytes_read")
    monkeypatch.setattr(catalogue, "run_to_end", lambda *_: pytest.fail("ncu was asked"))
    planned(place, "metrics: dram__bytes_read")
    planned(Workplace(tmp_path).with_toy(), "")
