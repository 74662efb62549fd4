"""What the stage does about a disturbed GPU, a wide interval and a wrong result."""

from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from workplace import Workplace

from kernel_ladder.analysis.derived.statistics import is_too_wide
from kernel_ladder.analysis.model.run import Gpu
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring import calling
from kernel_ladder.workflow.measuring.stages import sustained, timing, verify
from kernel_ladder.workflow.measuring.stamps import drop_false_stamps, measuring_stamps
from kernel_ladder.workflow.measuring.store import VariantStore
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.rows import study_rows
from kernel_ladder.workflow.system.files import write_whole

POWER_CAP, IDLE = 0x4, 0x1


@pytest.fixture
def timed(tmp_path, monkeypatch):
    """Times two cases on a GPU whose throttle reasons and other processes follow a script."""
    Workplace(tmp_path).with_toy()
    plan = make_plan(Project(tmp_path), ["timing.processes=1"])
    study = plan.studies["toy"]
    step = study.variants[0]

    def answers(plan, variant, mode, cases, *_):
        sampled = {"samples_ms": [1.0], "converged": True, "clock": "events", "cache": "cold"}
        return [(case, {"status": "ok", "began": 0, "ended": 1, **sampled}) for case in cases]

    def run(reasons, others):
        reasons, others = iter(reasons), iter(others)
        monitor = SimpleNamespace(between=lambda *_: [(0, (1500, next(reasons)))])
        monkeypatch.setattr(timing.Monitor, "__enter__", lambda _: monitor)
        monkeypatch.setattr(timing.Monitor, "__exit__", lambda *_: None)
        monkeypatch.setattr(timing, "other_processes", lambda _: next(others, 0))
        monkeypatch.setattr(timing, "run_verified_cases", answers)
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


class Scripted:
    """The toy study, verified, on a made-up GPU whose programs answer as `reply` says."""

    def __init__(self, folder, monkeypatch):
        Workplace(folder).with_toy()
        plan = make_plan(Project(folder), [])
        gpu = Gpu("made up", "sm_90", 1, 1, 1, 1, 1, "", None)
        self.plan = replace(plan, machine=replace(plan.machine, card=gpu), commit="first")
        self.study = plan.studies["toy"]
        self.step = self.study.variant("00_plain")
        self.locks, self.modes = 0, []
        self.reply = lambda variant, mode, case: self.sampled(1)
        for variant in self.study.variants:
            for case in [*self.study.checks, *self.study.cases]:
                verdict = {"status": "ok", "record": f"of {case}", "work": 8, "unit": "B"}
                VariantStore(self.plan, variant, "verify").put(case, verdict)
        monkeypatch.setattr(verify, "_outcomes", lambda *_: {})
        monkeypatch.setattr(calling, "run_cases", self._run_cases)
        for stage in (timing, sustained):
            monkeypatch.setattr(stage, "measuring_on", self._lock)

    @staticmethod
    def sampled(ms):
        samples = [ms * each for each in (0.999, 1, 1.001)]
        return {"samples_ms": samples, "converged": True, "clock": "events", "cache": "cold"}

    def _lock(self, _):
        self.locks += 1
        return nullcontext()

    def _run_cases(self, program, mode, cases, environment, timeout, options, notes):
        for case in cases:
            assert notes[case] == f"of {case}"
            self.modes.append(mode)
            reply = self.reply(program.parent.name, mode, case)
            if mode == "sustained":
                reply = {"runs": 10, "seconds": options["seconds"]}
            yield case, {"status": "ok", "began": 0, "ended": 1, **reply}

    def rows(self):
        timing.time_study(self.plan, self.study)
        rows = study_rows(self.plan, self.study)
        return [row for row in rows if row.timed and row.variant == self.step.name]


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    return Scripted(tmp_path, monkeypatch)


def test_a_wide_interval_gets_processes_until_it_is_narrow(scripted):
    turns, first = count(), scripted.study.cases[0]

    def reply(variant, mode, case):
        is_noisy = (variant, mode, case) == ("00_plain", "time", first)
        return scripted.sampled(1 + 0.025 * (next(turns) % 2) if is_noisy else 1)

    scripted.reply = reply
    noisy, quiet = scripted.rows()
    assert (len(noisy.timings), len(quiet.timings)) == (5, 3)
    assert is_too_wide(noisy.timings[:4]) and not is_too_wide(noisy.timings)


def test_further_processes_are_bounded_and_not_taken_twice(scripted):
    turns = count()
    scripted.reply = lambda *_: scripted.sampled(2 + next(turns) % 5)
    assert {len(row.timings) for row in scripted.rows()} == {12}
    scripted.locks, scripted.modes = 0, []
    scripted.rows()
    assert (scripted.locks, scripted.modes) == (0, [])


@pytest.mark.parametrize("when", ["time", "sustained"])
def test_a_wrong_result_while_measuring_fails_every_case(scripted, monkeypatch, when):
    answering = calling.run_cases

    def failing(program, mode, *rest):
        for case, answer in answering(program, mode, *rest):
            is_wrong = mode == when and case == scripted.study.cases[-1]
            yield case, {"status": "wrong", "reason": "later"} if is_wrong else answer

    monkeypatch.setattr(calling, "run_cases", failing)
    rows = scripted.rows()
    assert [(row.status, row.timings) for row in rows] == [("failed", [])] * 2
    assert rows[-1].reason == "later"


def test_the_fastest_step_gets_a_sustained_rate_on_its_headline_case(scripted):
    outline = replace(scripted.study.outline, headline=scripted.study.cases[-1:])
    scripted.study = replace(scripted.study, outline=outline)
    other, headline = scripted.rows()
    assert other.sustained is None
    assert (headline.sustained.runs, headline.sustained.seconds) == (10, 0.5)
    assert scripted.modes.count("sustained") == 1


def test_a_doubted_case_keeps_its_time_and_gets_no_sustained_rate(scripted):
    store = VariantStore(scripted.plan, scripted.step, "verify")
    for case in scripted.study.cases:
        store.put(case, store.get(case) | {"too_lax": "zeros pass"})
    rows = {(row.status, row.reason, len(row.timings), row.sustained) for row in scripted.rows()}
    assert rows == {("unverified", "zeros pass", 3, None)}


def test_a_reused_row_keeps_its_commit(scripted):
    assert {row.commit for row in scripted.rows()} == {""}
    scripted.plan = replace(scripted.plan, commit="second")
    assert {row.commit for row in scripted.rows()} == {"first"}


@pytest.mark.parametrize("left", ["", '{"case": "a", "demands": {}', "null"])
def test_a_cut_file_in_the_store_is_made_again(scripted, left):
    scripted.rows()
    project = scripted.plan.project
    drop_false_stamps(project)
    write_whole(stamp := project.folder / measuring_stamps(scripted.plan) / "toy" / "timed", "")
    drop_false_stamps(project)
    assert stamp.exists()
    cut = timing.time_stores(scripted.plan, scripted.step)[1].path(scripted.study.cases[0])
    cut.write_text(left)
    drop_false_stamps(project)
    assert not stamp.exists()
    scripted.modes = []
    assert {len(row.timings) for row in scripted.rows()} == {3}
    assert scripted.modes == ["time"]
