from dataclasses import replace

import numpy as np
import pytest
from synthetic import ceiling, measured, processes, result, study_run, timing

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.compare import changed_ceilings, differences, tally
from kernel_ladder.analysis.model.run import read_study

RECORDED = sorted(ROOT.glob("reports/recorded/*/*.json.gz"))


def difference(before, after):
    kept = measured("00_kept", 1, 1)
    runs = (study_run([kept, each] if each else [kept]) for each in (before, after))
    return next((row for row in differences(*runs) if row.variant != "00_kept"), None)


def row(ms=1, status="ok", **fields):
    made = measured("01_a", 8, ms, **fields)
    return made if status == "ok" else replace(made, status=status, timings=[])


def by_wall(ms):
    return row(timings=processes(ms, clock="wall"))


@pytest.mark.parametrize(
    ("before", "after", "verdict", "fails_gate"),
    [
        (row(), row(1.1), "slower", True),
        (row(), row(1.05), "slower", False),
        (row(), row(0.9), "faster", False),
        (row(), row(1.015), "no measurable change", False),
        (row(spread=0.1), row(1.1, spread=0.1), "no measurable change", False),
        (row(0.005), row(0.0054), "no measurable change", False),
        (by_wall(1), by_wall(1.04), "no measurable change", False),
        (by_wall(1), by_wall(1.07), "slower", True),
        (row(), result("01_a", 8, 9), "spread unknown", False),
        (row(), by_wall(9), "timed differently", False),
        (row(), row(status="failed"), "newly fails", True),
        (None, replace(row(status="failed"), timed=False), "newly fails", True),
        (row(status="failed"), row(status="failed"), "still fails", False),
        (row(status="failed"), row(), "appeared", False),
        (None, row(), "appeared", False),
        (row(), None, "vanished", False),
        (row(), row(status="skipped"), "vanished", False),
    ],
)
def test_the_verdict_on_a_row(before, after, verdict, fails_gate):
    found = difference(before, after)
    assert (found.verdict, found.is_regression(0.05)) == (verdict, fails_gate)


def test_a_row_that_neither_run_timed_is_left_out():
    assert difference(row(status="skipped"), row(status="skipped")) is None


def test_a_ceiling_that_moved_is_named():
    runs = [
        study_run(
            ceilings=[
                replace(ceiling(name, 1), timings=processes(ms))
                for name, ms in [("copy", 1), ("pcie-up", link)]
            ]
        )
        for link in (1, 2)
    ]
    assert changed_ceilings(*runs) == ["pcie-up"]


def drifting_run(random, drift, spread, ms=1):
    """Each row has an offset that its three processes share, and so cannot reveal."""
    results = []
    for size in range(1, 501):
        medians = ms * np.exp(random.normal(0, drift) + random.normal(0, spread, 3))
        samples = [each * np.exp(random.normal(0, 0.005, 10)) for each in medians]
        results.append(result("00_a", size, 0, timings=[timing(*s.tolist()) for s in samples]))
    return study_run(results)


@pytest.mark.parametrize(("drift", "spread"), [(0.007, 0.0005), (0.01, 0.005), (0.01, 0.05)])
def test_the_same_code_twice_has_well_under_one_change_in_twenty(drift, spread):
    random = np.random.default_rng(2)
    found = tally(differences(*(drifting_run(random, drift, spread) for _ in "AA")))
    assert found.compared == 500 and found.changed <= 20


def test_a_true_slowdown_of_six_percent_is_found():
    random = np.random.default_rng(3)
    rows = differences(*(drifting_run(random, 0.005, 0.005, ms) for ms in (1, 1.06)))
    assert sum(each.verdict == "slower" for each in rows) > 475


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: "/".join(path.parts[-2:]))
def test_a_recorded_runs_first_process_is_no_change_from_its_others(path):
    run = read_study(path)
    halves = [
        replace(run, results=[replace(each, timings=each.timings[part]) for each in run.results])
        for part in (slice(1), slice(1, None))
    ]
    found = tally(differences(*halves))
    assert found.changed <= found.compared / 20


@pytest.mark.parametrize(
    ("ms", "pace", "verdict"),
    [
        (1.3, 1.3, "no measurable change"),
        (1.5, 1.3, "slower"),
        (0.9, 1.3, "faster"),
        (1.3, 0.7, "slower"),
    ],
)
def test_a_cpu_row_may_drift_as_far_as_its_host_did(ms, pace, verdict):
    before = row(timings=processes(1, clock="wall", host_pace_ms=1))
    after = row(timings=processes(ms, clock="wall", host_pace_ms=pace))
    assert difference(before, after).verdict == verdict
