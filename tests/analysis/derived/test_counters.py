import csv

from synthetic import profile, result, view

from kernel_ladder.analysis.derived.counters import counter_columns
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures import draw
from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.analysis.summaries.csv_files import summary_csv

DURATION = "gpu__time_duration.sum"
STALL = "smsp__average_warps_issue_stalled_lg_throttle_per_issue_active.ratio"
LATENCY = "smsp__average_warp_latency_per_inst_issued.ratio"


def test_a_row_shows_its_longest_launch_and_names_it():
    columns = counter_columns(profile({DURATION: 1e6}, {DURATION: 3e6}), [], [])
    assert (columns["kernel"], columns["ncu_ms"], columns["replay"]) == ("k1", 3, "serialised")


def test_a_stall_is_a_share_of_the_cycles_between_instructions():
    columns = counter_columns(profile({STALL: 30, LATENCY: 40}), [], [])
    assert (columns["stall_cycles_lg_throttle"], columns["stall_pct_lg_throttle"]) == (30, 75)
    assert "stall_pct_lg_throttle" not in counter_columns(profile({STALL: 30}), [], [])


def test_a_missing_metric_is_never_shown_as_zero():
    half = {DURATION: 1e6, "dram__bytes_read.sum": 2e6}
    whole = half | {"dram__bytes_write.sum": 0}
    shown = view(
        [result("00_a", 8, 1, profile=profile(half)), result("01_b", 8, 1, profile=profile(whole))]
    )
    rows = tidy(shown)
    summary = csv.DictReader(summary_csv([rows]).splitlines())
    assert [(row["ncu_ms"], row["dram_mb"]) for row in summary] == [("1", ""), ("1", "2")]
    grid = draw(Figure(y=["dram_mb"]), shown, rows).grid
    assert [line[-1].text for line in grid.body] == ["–", "2"]


def test_a_units_column_is_its_busiest_metric_over_the_whole_card():
    share = "sm__{}.avg.pct_of_peak_sustained_{}".format
    active = {share("inst_executed_pipe_fma", "active"): 60}
    elapsed = {
        share("inst_executed_pipe_fma", "elapsed"): 20,
        share("pipe_fmaheavy_cycles_active", "elapsed"): 40,
    }
    assert counter_columns(profile(active | elapsed), [], [])["fma_pct"] == 40
    columns = counter_columns(profile(active), [], [])
    assert columns["fma_pct"] == 60 and "alu_pct" not in columns
