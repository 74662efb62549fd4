from dataclasses import replace

import pandas as pd
import pytest
from synthetic import ceiling, measured, result, study_run, timing, view

from kernel_ladder.analysis.derived.columns import unit_of
from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.derived.rates import median_ms
from kernel_ladder.analysis.derived.table import ranked, tidy
from kernel_ladder.analysis.model.case import parse_case
from kernel_ladder.analysis.model.run import Energy, Sustained

CEILINGS = [ceiling("copy", 2000), ceiling("lookups", 8000)]


def row_with(demands):
    return tidy(view([result("00_a", 10**9, 2, demands=demands)], ceilings=CEILINGS)).iloc[0]


def test_the_limit_is_the_tightest_ceiling():
    row = row_with({"copy": 1e9, "lookups": 1e10})
    assert (row["rate"], row["unit"]) == (500, "GB/s")
    assert (row["limit"], row["limited_by"], row["limit_pct"]) == (800, "lookups", 62.5)
    assert row_with({"copy": 1e9, "lookups": 1e9})["limited_by"] == "copy"


@pytest.mark.parametrize("demands", [{}, {"copy": 1e9, "unmeasured": 1}])
def test_without_every_ceiling_there_is_no_limit(demands):
    assert row_with(demands)[["limit", "limit_pct"]].isna().all()


def test_bits_and_cycles_use_the_clock_of_what_ran():
    run = study_run([result("00_a", 10**9, 2), result("cpu_x", 10**9, 500)])
    clocked = replace(run, provenance=replace(run.provenance, cpu_mhz=3000))
    rows = tidy(DisplayedRun(clocked, "recorded"))
    assert rows["gbit_rate"].tolist() == [4000, 16]
    assert rows["cycles_per_byte"].tolist() == pytest.approx([1.5e9 / 500e9, 3e9 / 2e9])
    assert tidy(DisplayedRun(run, "recorded"))["cycles_per_byte"].isna().tolist() == [False, True]


def test_work_that_is_not_bytes_has_no_bits_or_cycles_a_byte():
    row = tidy(view([result("00_a", 10**9, 2, unit="FLOP")])).iloc[0]
    assert row["rate"] == 500
    assert row[["gbit_rate", "cycles_per_byte"]].isna().all()


def test_a_process_with_more_samples_counts_no_more():
    timings = [timing(*[1] * 100), timing(2), timing(3, 3)]
    assert median_ms(result("00_a", 1, 0, timings=timings)) == 2


def test_a_speed_up_is_over_the_parent_on_the_same_case():
    rows = tidy(view([measured("00_a", 8, 6), measured("01_b", 8, 2), measured("01_b", 16, 1)]))
    assert rows["speedup"].isna().tolist() == [True, False, True]
    assert rows["speedup"][1] == pytest.approx(3)


@pytest.mark.parametrize(("reason", "throttled"), [(0x1, False), (0x4, True), (0x40, True)])
def test_a_throttled_result_is_flagged_and_keeps_its_time(reason, throttled):
    row = tidy(view([result("00_a", 8, 0, timings=[timing(5, reasons=[0, reason])])])).iloc[0]
    assert (row["throttled"], row["median_ms"]) == (throttled, 5)


def test_a_check_has_a_row_only_if_it_failed():
    check = replace(result("00_a", 1, 0), timed=False, timings=[])
    failed = replace(check, case="size=2", status="failed")
    rows = tidy(view([check, failed]))
    assert rows["case"].tolist() == ["size=2"]
    assert pd.isna(rows["rate"][0])


def test_rows_are_stale_where_the_fingerprint_is_not_todays():
    shown = view()
    assert not tidy(shown)["stale"].any()
    shown.fingerprints = {"00_a": "print", "01_b": "another"}
    assert tidy(shown)["stale"].tolist() == [False, True]


def test_hex_in_a_case_stays_text():
    assert parse_case("a=1.5 iv=0010 key=1e10 n=7") == {
        "a": 1.5,
        "iv": "0010",
        "key": "1e10",
        "n": 7,
    }


def test_a_row_carries_its_intervals_and_the_verdict_against_its_parent():
    times = {"00_a": 4, "01_b": 2, "02_c": 1.999, "03_d": 3, "cpu_x": 9}
    rows = tidy(view([measured(name, 10**9, ms) for name, ms in times.items()]))
    assert rows["change"].fillna("").tolist() == [
        "",
        "faster",
        "no measurable change",
        "slower",
        "",
    ]
    row = rows.iloc[1]
    assert row["median_low_ms"] < 2 < row["median_high_ms"]
    assert row["rate_low"] == pytest.approx(1000 / row["median_high_ms"])
    assert row["speedup_low"] < row["speedup"] == 2 < row["speedup_high"]


def test_an_unknown_spread_claims_no_speed_up():
    row = tidy(view([measured("00_a", 8, 6), result("01_b", 8, 2)])).iloc[1]
    assert (row["median_ms"], row["change"]) == (2, "spread unknown")
    assert row[["median_low_ms", "rate_high", "speedup", "speedup_low"]].isna().all()


def test_another_build_is_an_experiment_with_a_column_for_its_parameter():
    run = study_run([measured("00_a", 8, 6), measured("00_a@tile=-2", 8, 2)])
    step, other = run.variants
    variants = [
        replace(step, build={"tile": "16", "order": "rows"}),
        replace(other, role="experiment", build={"tile": "-2", "order": "rows"}),
    ]
    rows = tidy(DisplayedRun(replace(run, variants=variants), "recorded"))
    assert rows[["stem", "rung", "tile", "order"]].to_numpy().tolist() == [
        ["00_a", "last", 16, "rows"],
        ["00_a", "experiment", -2, "rows"],
    ]
    assert rows["speedup"][1] == 3


def test_energy_is_for_a_giga_unit_of_work():
    energy = Energy(watts=300, seconds=2, runs=100)
    assert tidy(view([result("00_a", 4 * 10**9, 1, energy=energy)]))["joules_per_gb"][0] == 1.5
    assert [unit_of("joules_per_gb", [each]) for each in ("GB/s", "GFLOP/s")] == ["J/GB", "J/GFLOP"]


def test_a_run_is_judged_by_the_smallest_effect_that_it_stored():
    run = study_run([measured("00_a", 8, 1.1), measured("01_b", 8, 1)])
    assert tidy(DisplayedRun(run, "recorded"))["change"][1] == "faster"
    run.provenance.config["timing"] = {"smallest_effect": 0.15}
    assert tidy(DisplayedRun(run, "recorded"))["change"][1] == "no measurable change"


def test_an_unverified_row_keeps_its_time_and_wins_nothing():
    times = {"00_a": 4, "01_b": 2, "02_c": 3, "03_d": 1}
    results = [measured(name, 8, ms) for name, ms in times.items()]
    results[1::2] = [replace(each, status="unverified") for each in results[1::2]]
    rows = tidy(view(results))
    assert rows["median_ms"].tolist() == [4, 2, 3, 1] and rows["speedup"].isna().all()
    assert rows["rung"].tolist() == ["first", "between", "last", "between"]
    assert ranked(rows)["variant"].tolist() == ["00_a", "02_c"]


def test_the_sustained_rate_and_the_error_share():
    steady = result("00_a", 10**9, 1, sustained=Sustained(runs=400, seconds=0.5), error_share=0.25)
    rows = tidy(view([steady, result("01_b", 10**9, 1)]))[["sustained_rate", "error_share"]]
    assert rows.iloc[0].tolist() == [800, 0.25] and rows.iloc[1].isna().all()
