"""On public exports, and on what ncu exports from one of its own sample reports."""

import csv
import io
import random
import subprocess

import pytest
from ncu_exports import public_sample, sample_report, written

from kernel_ladder.analysis.derived.counters import counter_columns
from kernel_ladder.analysis.model.run import Profile
from kernel_ladder.workflow.hardware.toolchain import locate
from kernel_ladder.workflow.ncu.capture import DURATION
from kernel_ladder.workflow.ncu.csv import read_csv
from kernel_ladder.workflow.ncu.report import read_captures, report_module
from kernel_ladder.workflow.system.errors import UserError

FULL_SET = "details-full-set-with-rules.csv"
SAMPLES = {
    "raw-wide-old.csv": (3, 2720, "sm_61"),
    "raw-wide-old-prof-preamble.txt": (3, 2720, "sm_61"),
    FULL_SET: (1, 21058944, "sm_75"),
    "details-prof-preamble-program-output.log": (1, 406240, "sm_100"),
    "details-autoscaled-na.csv": (1, 13310, "sm_120"),
    "details-body-item-label-no-duration.csv": (1, None, "sm_120"),
    "metrics-15-columns-nine-launches-no-duration.csv": (9, None, "sm_90"),
    "gui-key-value.csv": (1, 741860, "sm_90"),
}


def read(name):
    return read_csv(public_sample(name).read_bytes())


def columns(capture):
    return counter_columns(Profile("ok", launches=[capture.launch]), [], [])


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_has_its_launches_duration_and_architecture(name):
    captures = read(name)
    first = captures[0]
    assert (len(captures), first.launch.counters.get(DURATION), first.device.arch) == SAMPLES[name]


def test_a_preamble_changes_nothing():
    assert read("raw-wide-old-prof-preamble.txt") == read("raw-wide-old.csv")


def test_a_label_that_occurs_twice_is_two_metrics_and_rules_are_kept():
    (capture,) = read(FULL_SET)
    counters = capture.launch.counters
    assert counters["dram__bytes.sum.per_second"] == 196_456_177_859.63
    assert counters["gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed"] == 61.84
    last = capture.launch.rules[-1]
    assert (last.rule, last.speedup_pct) == ("UncoalescedGlobalAccess", 74.14)
    assert len(capture.launch.rules) == 11


def test_absent_values_are_named_and_scaled_units_are_undone():
    (capture,) = read("details-autoscaled-na.csv")
    assert len(capture.missing) == 3
    assert not set(capture.missing) & set(capture.launch.counters)
    assert columns(capture)["dram_mb"] == pytest.approx(2.64)


def test_old_metric_names_fill_todays_columns():
    shown = columns(read("raw-wide-old.csv")[0])
    assert (shown["occupancy_pct"], shown["no_eligible_pct"]) == (28.3, 84.03)
    shares = [value for name, value in shown.items() if name.startswith("stall_pct_")]
    assert sum(shares) == pytest.approx(100, abs=1)


@pytest.mark.parametrize("name", [FULL_SET, "raw-wide-old.csv", "gui-key-value.csv"])
def test_a_file_reads_the_same_however_it_was_saved_again(name):
    text = public_sample(name).read_text(encoding="utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    padded = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    saved = [
        text.replace("\n", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be")
    ]
    saved += [written(padded, each, csv.QUOTE_MINIMAL).encode() for each in ";\t"]
    assert [read_csv(each) for each in saved] == [read(name)] * len(saved)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_cut_anywhere_is_refused_or_gives_no_wrong_number(name):
    content, whole = public_sample(name).read_bytes(), read(name)
    refusals = 0
    for length in random.Random(name).sample(range(len(content)), 25):
        try:
            captures = read_csv(content[:length])
        except UserError:
            refusals += 1
            continue
        for cut, intact in zip(captures, whole, strict=False):
            assert cut.launch.counters.items() <= intact.launch.counters.items()
    assert refusals > 15


@pytest.mark.parametrize(
    ("options", "at_least"),
    [
        ("--page raw --print-metric-instances details", 500),
        ("--page details", 45),
        ("--page details --print-details all", 450),
        ("--page details --print-details all --print-metric-name label-name", 500),
    ],
)
@pytest.mark.slow
def test_each_page_of_todays_ncu_agrees_with_the_report_it_came_from(options, at_least, tmp_path):
    report, ncu = sample_report("transposeCoalesced"), locate("ncu")
    command = [ncu, "--import", report, "--csv", *options.split()]
    exported = subprocess.run(command, capture_output=True, check=True, env={"HOME": tmp_path})
    ((found,), (truth,)) = read_csv(exported.stdout), read_captures(report_module(ncu), report)
    counters = found.launch.counters
    assert len(counters) >= at_least
    # Exports have two decimals, in a scaled unit.
    expected = {name: truth.launch.counters[name] for name in counters}
    assert counters == pytest.approx(expected, rel=0.005, abs=0.006)
    if "raw" in options:
        assert (found.device, found.launch.opcodes) == (truth.device, truth.launch.opcodes)
    if "all" in options:
        assert columns(found).keys() == columns(truth).keys()
