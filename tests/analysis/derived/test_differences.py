from dataclasses import replace

import numpy as np
import pytest
from synthetic import ceiling, measured, processes, result, study_run, timing

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.compare import changed_ceilings, differences, tally
from kernel_ladder.analysis.derived.statistics import median_time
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
        (by_wall(1), by_wall(1.07), "slower", False),
        (row(), row(1.08), "slower", True),
        (row(), replace(row(0.1), status="unverified"), "unverified", False),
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


def drifting_run(random, drift, spread, ms=1, count=3):
    """Each row has an offset that its processes share, and so cannot reveal."""
    results = []
    for size in range(1, 501):
        medians = ms * np.exp(random.normal(0, drift) + random.normal(0, spread, count))
        samples = [each * np.exp(random.normal(0, 0.005, 10)) for each in medians]
        results.append(result("00_a", size, 0, timings=[timing(*s.tolist()) for s in samples]))
    return study_run(results)


@pytest.mark.parametrize(("drift", "spread"), [(0.007, 0.0005), (0.01, 0.005), (0.01, 0.05)])
def test_the_same_code_twice_has_well_under_one_change_in_twenty(drift, spread):
    random = np.random.default_rng(2)
    found = tally(differences(*(drifting_run(random, drift, spread) for _ in "AA")))
    assert found.compared == 500 and found.changed <= 20


@pytest.mark.parametrize("counts", [(1, 3), (1, 11), (11, 1)])
def test_one_process_against_several_is_seldom_a_change_by_luck(counts):
    random = np.random.default_rng(4)
    found = tally(differences(*(drifting_run(random, 0, 0.1, count=each) for each in counts)))
    assert found.compared == 500 and found.changed <= 25


@pytest.mark.parametrize("counts", [(1, 5), (5, 1)])
def test_one_process_against_several_still_shows_a_true_slowdown(counts):
    random = np.random.default_rng(5)
    runs = (drifting_run(random, 0, 0.005, *each) for each in zip((1, 1.06), counts, strict=True))
    assert sum(each.verdict == "slower" for each in differences(*runs)) > 475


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


def host_runs(control_ms, edited_ms, edited_clock="wall", **provenance):
    """`cpu_same` keeps its code, and `01_edited` does not."""

    def run(control, edited):
        return study_run(
            [
                measured("cpu_same", 8, 0, timings=processes(control, clock="wall")),
                measured("01_edited", 8, 0, timings=processes(edited, clock=edited_clock)),
            ]
        )

    before, after = run(1, 1), run(control_ms, edited_ms)
    after.variants[1] = replace(after.variants[1], fingerprint="new", source="new")
    return before, replace(after, provenance=replace(after.provenance, **provenance))


def regressions(before, after):
    return [each.variant for each in differences(before, after) if each.is_regression(0.05)]


@pytest.mark.parametrize(
    ("control", "edited", "clock", "expected"),
    [
        (1, 1.08, "wall", ["01_edited"]),
        (1.04, 1.08, "wall", []),
        (1.3, 1.34, "wall", []),
        (0.7, 1.34, "wall", []),
        (1.3, 1.36, "wall", ["01_edited"]),
        (1.3, 1.08, "events", ["01_edited"]),
    ],
)
def test_the_drift_of_unchanged_wall_clock_rows_raises_the_threshold_of_changed_ones(
    control, edited, clock, expected
):
    assert regressions(*host_runs(control, edited, clock)) == expected


@pytest.mark.parametrize("other", [{"gxx": "14"}, {"flags": ["-O0"]}])
def test_a_wall_clock_row_built_in_another_way_can_regress(other):
    assert regressions(*host_runs(1.3, 1, **other)) == ["cpu_same"]


def test_across_methods_the_stored_text_tells_which_code_is_the_same():
    before, after = host_runs(1.3, 1.5, method=2)
    after.variants[0] = replace(after.variants[0], fingerprint="of method 2")
    assert [each.same_code for each in differences(before, after)] == [True, False]
    assert regressions(before, after) == ["01_edited"]


def slowed(run, factor_of):
    def scaled(result):
        timings = [
            replace(each, samples_ms=[ms * factor_of(each) for ms in each.samples_ms])
            for each in result.timings
        ]
        return replace(result, timings=timings)

    return replace(run, results=[scaled(each) for each in run.results])


def test_on_a_slower_host_only_the_gpu_rows_that_were_slowed_fail():
    before = read_study(ROOT / "reports/recorded/h100/aes.json.gz")
    for gpu in (1, 1.08):
        after = slowed(before, lambda each, gpu=gpu: 1.5 if each.clock == "wall" else gpu)
        rows = [each for each in differences(before, after) if each.is_judged]
        failing = [each for each in rows if each.is_regression(0.05)]
        # On the shortest kernels, 8% is within what events resolve.
        long = [each for each in rows if each.on_gpu and median_time(each.before.timings) > 0.05]
        assert all(each.on_gpu for each in failing) and len(long) > 100
        assert all(each in failing for each in long) if gpu > 1 else not failing
