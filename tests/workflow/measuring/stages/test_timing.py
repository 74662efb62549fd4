"""What the stage does about a disturbed GPU."""

from types import SimpleNamespace

import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages import timing
from kernel_ladder.workflow.planning.planner import make_plan

POWER_CAP, IDLE = 0x4, 0x1


@pytest.fixture
def timed(tmp_path, monkeypatch):
    """Times two cases on a GPU whose throttle reasons and other processes follow a script."""
    Workplace(tmp_path).with_toy()
    plan = make_plan(Project(tmp_path), ["timing.processes=1"])
    study = plan.studies["toy"]
    step = study.variants[0]

    def answers(program, mode, cases, *_):
        sampled = {"samples_ms": [1.0], "converged": True, "clock": "events", "cache": "cold"}
        return [(case, {"status": "ok", "began": 0, "ended": 1, **sampled}) for case in cases]

    def run(reasons, others):
        reasons, others = iter(reasons), iter(others)
        monitor = SimpleNamespace(between=lambda *_: [(0, (1500, next(reasons)))])
        monkeypatch.setattr(timing.Monitor, "__enter__", lambda _: monitor)
        monkeypatch.setattr(timing.Monitor, "__exit__", lambda *_: None)
        monkeypatch.setattr(timing, "other_processes", lambda _: next(others, 0))
        monkeypatch.setattr(timing, "run_cases", answers)
        monkeypatch.setattr(timing, "measurable", lambda _, each: study.cases * (each is step))
        timing.time_study(plan, study)
        stored = [timing.time_stores(plan, step)[0].get(case) for case in study.cases]
        return [(a["attempts"], a["throttle_reasons"][0], a["other_processes"]) for a in stored]

    return run


def test_only_the_throttled_case_is_repeated(timed):
    assert timed([IDLE, POWER_CAP, 0], []) == [(1, IDLE, 0), (2, 0, 0)]


def test_the_repeats_are_bounded_and_the_last_is_kept(timed):
    assert timed([POWER_CAP] * 6, []) == [(3, POWER_CAP, 0)] * 2


def test_a_process_that_arrives_meanwhile_counts(timed):
    assert timed([0] * 4, [0, 1]) == [(2, 0, 0)] * 2
