import sys

import pytest
from stand_in_gpu import StandInGpu
from synthetic import CARD
from workplace import Workplace

from kernel_ladder.analysis.model.run import Machine
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages.timing import time_stores
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.estimate import estimate
from kernel_ladder.workflow.scheduling import jobs
from kernel_ladder.workflow.system import progress
from kernel_ladder.workflow.system.progress import Progress, say


@pytest.fixture
def count(monkeypatch, capsys):
    """What forty cases of a second each print."""

    def printed():
        now = 0
        monkeypatch.setattr(progress.time, "monotonic", lambda: now)
        with Progress("time toy", 40) as outer, Progress("inner", 40) as inner:
            for now in range(1, 41):  # noqa: B007
                outer.advance()
                inner.advance()
        say("Done")
        return capsys.readouterr().err

    return printed


def test_a_log_gets_a_plain_line_now_and_then(count):
    assert count().splitlines() == [
        "time toy: 15 of 40 cases, 00:25 left",
        "time toy: 30 of 40 cases, 00:10 left",
        "Done",
    ]


def test_a_terminal_gets_one_bar_that_changes_and_goes(count, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("tqdm.std.time", lambda: progress.time.monotonic())
    states, last = count().split("\r\033[K")
    assert states.count("time toy") == states.count("of 40 cases") == 40
    assert "\n" not in states
    assert last == "Done\n"


@pytest.mark.slow
def test_the_estimate_is_of_what_the_store_lacks_at_the_times_that_it_holds(tmp_path, monkeypatch):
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

    (store,) = time_stores(plan, variant)
    store.put(plan.studies["toy"].cases[0], {"status": "ok", "samples_ms": [600_000]})
    assert estimate(plan, 1, remeasure=True).startswith("Estimate: about 20 min (timing 20 min")
