from dataclasses import replace

import pytest
from synthetic import CARD, ceiling, measured, processes, profile, timing, view

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures.run_table import RunTable
from kernel_ladder.analysis.pages.site import Site


def flags(ms=1, size=10**9, name="00_a", state=None, **fields):
    """`state` holds for the last of three processes."""
    *timings, last = processes(ms, **fields.pop("throughout", {}))
    fields = {"timings": [*timings, replace(last, **state or {})]} | fields
    row = tidy(view([measured(name, size, ms, **fields)], ceilings=[ceiling("copy", 900)])).iloc[0]
    assert row["median_ms"] == ms
    return row["flags"]


def launches(*ms):
    return profile(*({"gpu__time_duration.sum": each * 1e6} for each in ms))


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({}, ""),
        ({"attempts": 2}, ""),
        ({"converged": False}, ""),
        ({"samples_ms": [1.029, 1.03, 1.031]}, "did not converge"),
        ({"host_time": True}, "includes host time"),
        ({"throttle_reasons": [0, 0x20], "sm_mhz": [600], "attempts": 3}, "throttled"),
        ({"other_processes": 1, "attempts": 3}, "disturbed by another process"),
        ({"sm_mhz": [600, 600, 1500]}, "low clock"),
        ({"sm_mhz": [600, 1500, 1500]}, ""),
        ({"sm_mhz": [], "throttle_reasons": [], "other_processes": None}, ""),
        ({"samples_ms": [1.1], "throttle_reasons": [0x4]}, "throttled; did not converge"),
    ],
)
def test_one_doubtful_process_flags_the_row_which_keeps_its_time(state, expected):
    assert flags(state=state) == expected


def test_few_samples_and_few_processes_are_flagged():
    assert flags(timings=[timing(1)]) == "spread unknown"
    assert flags(timings=[timing(0.999, 1, 1.001)]) == "one process"


def test_events_are_held_against_the_sum_of_the_launches():
    assert flags(profile=launches(0.5, 0.55)) == ""
    assert (
        flags(profile=launches(1, 0.2)) == flags(profile=launches(0.8)) == "ncu and events differ"
    )
    assert flags(profile=launches(0.2), throughout={"clock": "wall"}) == ""
    assert flags(profile=profile({"gpu__time_duration.sum": 2e5}, {})) == ""


def test_only_a_kernel_has_a_launch_floor():
    assert flags(ms=0.006) == "near the launch floor"
    assert flags(ms=0.006, name="cpu_x", throughout={"clock": "wall"}) == ""


def test_a_launch_that_outlasts_its_kernel_is_flagged():
    assert flags(ms=0.02, throughout={"launch_ms": 0.05}) == "slower to launch than to run"
    assert flags(ms=0.06, throughout={"launch_ms": 0.05}) == ""


def test_a_rate_above_its_limit_and_data_in_a_warm_cache():
    assert flags(demands={"copy": 1e9}) == "above its limit"
    assert flags(ms=1.1, demands={"copy": 1e9}) == ""
    small, warm = CARD.l2_bytes // 2, {"cache": "warm"}
    assert flags(size=small, demands={"copy": small}, throughout=warm) == "fits in a warm L2"
    assert flags(size=small, demands={"copy": small}) == flags(throughout=warm) == ""


@pytest.mark.parametrize(("hour", "expected"), [("01", ""), ("05", "measured hours apart")])
def test_a_step_timed_long_after_its_parent_is_flagged(hour, expected):
    later = processes(1, at=f"2020-01-01T{hour}:00:00+00:00")
    rows = tidy(view([measured("00_a", 8, 2), measured("01_b", 8, 1, timings=later)]))
    assert rows["flags"].tolist() == ["", expected]


def section(tmp_path, template, argument):
    (tmp_path / "page.html").write_text(f'{{% import "{template}" as t %}}{{{{ t.section(of) }}}}')
    site = Site([tmp_path, ROOT / "reports/templates"])
    site.page("page.html", "page.html", of=argument)
    return site.files["page.html"]


def source(results, **settings):
    shown = view(results, **settings)
    return RunTable(shown, tidy(shown))


def test_the_page_says_which_rows_carry_which_flag_and_only_notes_a_display(tmp_path):
    hot = processes(1, throttle_reasons=[0x40], attempts=3)
    shown = source([measured("00_a", 8, 2), measured("01_<b>", 8, 1, timings=hot)])
    run = shown.view.run
    shown.view.run = replace(run, provenance=replace(run.provenance, drives_display=True))
    page = section(tmp_path, "trust.html", shown)
    assert "of which 1 carries a flag" in page and "drives a display" in page
    assert "throttled: 1 row" in page and "01_&lt;b&gt; (1)" in page
    assert "<code>ladder run --remeasure</code>" in page and "did not converge" not in page
    assert tidy(shown.view)["flags"].tolist() == ["", "throttled"]


def test_cards_stand_side_by_side_without_a_ratio(tmp_path):
    old = source([measured("00_a", 10**9, 4)], machine="old")
    new = source([measured("00_a", 10**9, 2), measured("01_b", 10**9, 1)], machine="new")
    page = section(tmp_path, "side_by_side.html", [old, new])
    assert page.index(">250<") < page.index(">500<") < page.index(">1,000<")
    assert "old, recorded (GB/s)" in page and "±" in page and "×" not in page
    assert section(tmp_path, "side_by_side.html", [old]).strip() == ""
