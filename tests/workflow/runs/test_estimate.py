from dataclasses import replace
from datetime import datetime

import pytest
from stand_in_gpu import StandInGpu
from synthetic import CARD
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import Machine, read_study
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages import sanitize
from kernel_ladder.workflow.measuring.times import time_stores
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs import estimate as estimating
from kernel_ladder.workflow.runs.estimate import estimate, stage_seconds
from kernel_ladder.workflow.scheduling import jobs

# It has rows on the GPU and from host to host, and some that needed further processes.
SECRETBOX = ROOT / "reports/recorded/h100/secretbox.json.gz"


@pytest.fixture(scope="module")
def record():
    return read_study(SECRETBOX)


def plan_for(record, folder, *words):
    words = ["sweep=default,claims", "studies=secretbox", *words]
    plan = make_plan(Project(folder), words, record.machine)
    del plan.studies["ceilings"]
    return plan


def seconds_of(stage, plan):
    return stage_seconds(plan, 1, remeasure=False)[0][stage]


def test_it_is_near_the_time_that_a_recorded_run_took(record, tmp_path):
    moments = [datetime.fromisoformat(t.at) for row in record.results for t in row.timings]
    took = (max(moments) - min(moments)).total_seconds()
    assert 2 / 3 < seconds_of("timing", plan_for(record, tmp_path)) / took < 3 / 2


@pytest.mark.parametrize(
    "change",
    [
        lambda timings: [replace(each, clock="wall") for each in timings],
        lambda timings: timings * 3,
    ],
    ids=["buffers on the host", "further processes"],
)
def test_it_counts_what_makes_a_row_slow_to_time(record, tmp_path, monkeypatch, change):
    plan = plan_for(record, tmp_path)
    before = seconds_of("timing", plan)
    rows = [replace(row, timings=change(row.timings)) for row in record.results]
    monkeypatch.setattr(estimating, "read_study", lambda _: replace(record, results=rows))
    assert seconds_of("timing", plan) > 1.1 * before


def test_it_grows_with_the_samples_that_are_asked_for(record, tmp_path):
    usual, many = (
        seconds_of("timing", plan_for(record, tmp_path, f"timing.min_samples={least}"))
        for least in (10, 200)
    )
    assert many > usual


def test_it_counts_sustained_rates_and_names_the_sanitizers(record, tmp_path):
    plain = estimate(plan_for(record, tmp_path, "sustained_seconds=0"), 1, remeasure=False)
    assert "sustained" not in plain
    assert "sanitizers" not in plain
    full = estimate(plan_for(record, tmp_path, "sanitize=true"), 1, remeasure=False)
    assert "sustained rates" in full
    assert "The sanitizers come on top" in full


@pytest.mark.slow
def test_it_is_of_what_the_store_lacks_at_the_times_that_it_holds(tmp_path, monkeypatch):
    Workplace(tmp_path).with_toy()
    for name, value in StandInGpu(tmp_path / "gpu", compile_seconds=0).environment().items():
        monkeypatch.setenv(name, value)
    overrides = ["studies=toy", "timing.processes=1", "ncu.max_cases=0"]
    plan = make_plan(Project(tmp_path), overrides, Machine("m", "", 1, CARD))
    del plan.studies["ceilings"]
    assert "4 of them have no earlier time" in estimate(plan, 1, remeasure=False)

    for variant in plan.studies["toy"].variants:
        jobs.build(plan, "gpu", "toy", variant.name)
        jobs.verify_variant(plan, "toy", variant.name)
    jobs.time_study(plan, "toy")
    assert estimate(plan, 1, remeasure=False) == "Nothing is left to build or measure."

    sanitizing = replace(plan, sanitize=True)
    assert estimate(sanitizing, 1, remeasure=False).startswith("Only the sanitizers are left")
    monkeypatch.setattr(sanitize, "_wrapper", lambda tool: [])
    jobs.sanitize_study(sanitizing, "toy", "1")
    assert estimate(sanitizing, 1, remeasure=False) == "Nothing is left to build or measure."

    (store,) = time_stores(plan, variant)
    store.put(plan.studies["toy"].cases[0], {"status": "ok", "samples_ms": [600_000]})
    # On the CPU, so long a first call is the only sample.
    assert estimate(plan, 1, remeasure=True).startswith("Estimate: about 10 min (timing 10 min")
