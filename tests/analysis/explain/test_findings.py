"""The rules: on recorded profiles, on made-up counters for the rest, and in the docs."""

import re
from dataclasses import replace

import pytest
import synthetic

from kernel_ladder import ROOT
from kernel_ladder.analysis.explain.changes import moves
from kernel_ladder.analysis.explain.findings import counter_findings, timing_findings
from kernel_ladder.analysis.explain.readings import profile_readings
from kernel_ladder.analysis.explain.rules import COUNTER_RULES, LAST_RESORTS
from kernel_ladder.analysis.explain.signals import signal
from kernel_ladder.analysis.explain.timing_rules import TIMING_RULES
from kernel_ladder.analysis.model.run import Profile, Span, read_run

ELAPSED = ".avg.pct_of_peak_sustained_elapsed"
ECB = "key_bits=256 mode=ecb-encrypt size=67108864"
CTR = "key_bits=256 mode=ctr size=67108864"


@pytest.fixture(scope="module")
def recorded():
    """The readings of every profile, by study, variant and case."""
    return {
        (run.study, each.variant, each.case): profile_readings(each, [])
        for project in (ROOT, ROOT / "examples/sgemm")
        for run in read_run(project / "reports/recorded/h100")
        for each in run.results
        if each.launches
    }


def names(findings):
    return [finding.rule.name for finding in findings]


@pytest.mark.parametrize(
    ("variant", "case", "limit"),
    [
        ("00_unoptimised", ECB, "lg_throttle"),
        ("00_unoptimised", CTR, "alu"),
        ("01_constant_tables", ECB, "constant"),
        ("02_shared_tables", ECB, "lg_throttle"),
        ("02_shared_tables", CTR, "bank_conflicts"),
        ("05_t_tables", ECB, "bank_conflicts"),
        ("06_multi_copy", ECB, "issue"),
        ("07_persistent", ECB, "shared"),
    ],
)
def test_the_known_limits_of_recorded_steps_are_found(recorded, variant, case, limit):
    assert names(counter_findings(recorded["aes", variant, case]))[0] == limit


@pytest.mark.parametrize(
    ("study", "variant", "setting", "limit"),
    [
        ("salsa20", "01_registers", "rounds=20", "uncoalesced"),
        ("salsa20", "03_warp_transpose", "rounds=8", "dram"),
        ("hc_streams", "01_block_a_stream", "hc128", "barrier"),
        ("hc_streams", "02_shared_tables", "hc128", "few_warps"),
        ("rabbit", "01_registers", "keystream", "partial_stores"),
        ("rabbit", "03_long_rows", "keystream", "dram"),
        ("sgemm", "00_naive", "m=2048", "uncoalesced_in_l1"),
        ("sgemm", "02_shared_tiles", "m=2048", "shared"),
        ("hc", "00_one_thread", "hc128", "few_blocks"),
    ],
)
def test_the_other_studies_have_other_limits(recorded, study, variant, setting, limit):
    own = [each for at, each in recorded.items() if at[:2] == (study, variant) and setting in at[2]]
    assert {names(counter_findings(each))[0] for each in own} == {limit}


def test_a_serial_problem_is_not_blamed_for_its_one_block(recorded):
    readings = next(each for at, each in recorded.items() if at[:2] == ("hc", "00_one_thread"))
    assert names(counter_findings(readings, (10, "alu-chain")))[:2] == ["lone_warp", "few_blocks"]


def test_every_recorded_profile_gets_a_finding_with_numbers(recorded):
    for place, readings in recorded.items():
        found = counter_findings(readings)
        assert found[0].rule.name != "unknown", place
        assert all(re.search(r"\d", each.evidence) for each in found), place


def test_what_a_recorded_step_mended_is_what_moved_most(recorded):
    before, after = (recorded["aes", name, ECB] for name in ("05_t_tables", "06_multi_copy"))
    first = moves(before, after)[0]
    assert first.name == "wavefronts"
    assert first.before > 2.5 > 1.1 > first.after
    assert moves(before, before) == []


def busy(**units):
    return {name + ELAPSED: value for name, value in units.items()}


def stalls(**shares):
    return {"smsp__average_warp_latency_per_inst_issued.ratio": 100} | {
        f"smsp__average_warps_issue_stalled_{reason}_per_issue_active.ratio": share
        for reason, share in shares.items()
    }


def readings_of(counters, opcodes=None, ms=None):
    (launch,) = synthetic.profile(counters).launches
    profile = Profile("ok", launches=[replace(launch, opcodes=opcodes or {})])
    timings = [synthetic.timing(ms)] if ms else []
    return profile_readings(synthetic.result("00_a", 1, 0, timings=timings, profile=profile), [])


IDLE = busy(sm__throughput=20, gpu__compute_memory_throughput=20)
STRIDED = {
    "memory_l2_theoretical_sectors_global": 800,
    "memory_l2_theoretical_sectors_global_ideal": 100,
}
LANES = "smsp__thread_inst_executed_per_inst_executed.ratio"
MADE_UP = {
    "too_short": IDLE | {"gpu__time_duration.sum": 3000},
    "few_blocks": IDLE | {"launch__grid_size": 8, "launch__sm_count": 100},
    "dram": busy(gpu__dram_throughput=88, lts__throughput=90) | stalls(lg_throttle=70),
    "lanes": busy(sm__issue_active=85, sm__throughput=85) | {LANES: 6},
    "tensor": busy(sm__pipe_tensor_cycles_active=90),
    "fp64": busy(sm__pipe_fp64_cycles_active=90),
    "xu": busy(sm__inst_executed_pipe_xu=90),
    "fma": busy(sm__pipe_fma_cycles_active=78, sm__issue_active=82),
    "uncoalesced": busy(lts__throughput=90, gpu__dram_throughput=55) | STRIDED,
    "l2": busy(lts__throughput=90, gpu__dram_throughput=20),
    "l1": busy(l1tex__data_pipe_lsu_wavefronts=90),
    "lsu": busy(sm__inst_executed_pipe_lsu=90, l1tex__data_pipe_lsu_wavefronts=50),
    "few_warps": IDLE | {"smsp__warps_active.avg.per_cycle_active": 1} | stalls(wait=60),
    "barrier": IDLE | stalls(barrier=60, long_scoreboard=30),
    "long_scoreboard": IDLE | stalls(barrier=30, long_scoreboard=60),
    "dependent": IDLE | stalls(wait=20, short_scoreboard=20, barrier=30),
    "mio_throttle": IDLE | stalls(mio_throttle=50),
    "no_instruction": IDLE | stalls(no_instruction=40, not_selected=50),
    "sm": busy(sm__throughput=90, gpu__compute_memory_throughput=30),
    "memory": busy(sm__throughput=30, gpu__compute_memory_throughput=90),
    "memory_side": busy(sm__throughput=2, gpu__compute_memory_throughput=62),
    "latency": IDLE,
    "balanced": busy(sm__throughput=65, gpu__compute_memory_throughput=62),
    "unknown": {},
}


@pytest.mark.parametrize("limit", MADE_UP)
def test_each_symptom_leads_to_its_rule(limit):
    assert names(counter_findings(readings_of(MADE_UP[limit])))[0] == limit


def test_spills_are_the_limit_only_if_they_are_most_of_the_accesses():
    counters = IDLE | stalls(long_scoreboard=70)
    many, few = ({"LDL": 10, "LDG": loads, "FFMA": 50} for loads in (2, 40))
    assert names(counter_findings(readings_of(counters, many))) == ["spills", "long_scoreboard"]
    assert names(counter_findings(readings_of(counters, few))) == ["long_scoreboard", "spills"]


def test_warps_that_wait_for_a_serial_one_are_not_blamed_for_their_barrier():
    readings = readings_of(MADE_UP["few_blocks"] | stalls(barrier=90))
    assert names(counter_findings(readings, (30, "alu-chain"))) == ["serial_warp"]
    assert names(counter_findings(readings, (30, "alu"))) == ["few_blocks", "barrier"]


def test_a_busy_kernel_in_a_long_run_is_not_blamed():
    counters = MADE_UP["dram"] | {"gpu__time_duration.sum": 1e6}
    found = counter_findings(readings_of(counters, ms=40))
    assert names(found) == ["outside", "dram"]
    assert found[0].evidence == "The kernels take 1 ms under ncu, and the run 40 ms."


def test_a_missing_metric_is_not_an_idle_unit():
    (found,) = counter_findings(readings_of(busy(sm__throughput=10) | stalls(barrier=90)))
    assert found.rule is LAST_RESORTS[-1]
    assert "memory" not in found.evidence


def test_noise_and_one_sided_counters_have_not_moved():
    before = busy(sm__pipe_fp64_cycles_active=0.001, lts__throughput=1) | {"lts__t_bytes.sum": 1e3}
    after = busy(sm__pipe_fp64_cycles_active=0.003, lts__throughput=2, gpu__dram_throughput=90)
    assert moves(readings_of(before), readings_of(after | {"lts__t_bytes.sum": 9e3})) == []


IN_TURN = [Span("up", (0, 4)), Span("kernel", (4, 5)), Span("down", (5, 10))]
AT_ONCE = [
    Span("up", (0, 9)),
    Span("down", (2, 10)),
    Span("xor", (0, 10), 0),
    Span("xor", (0, 2), 1),
]


@pytest.mark.parametrize(
    ("limit", "timeline", "titles"),
    [
        ((96, "pcie-both"), AT_ONCE, ["At the ceiling of PCIe in both directions"]),
        ((50, "pcie-both"), IN_TURN, ["No overlap"]),
        (None, AT_ONCE, ["Busiest activity: “up”"]),
        ((300, "copy"), [], ["Beyond the ceiling of device memory"]),
        ((30, "own"), [], ["Short of its limit, cause unknown"]),
        (None, [], []),
    ],
)
def test_without_a_profile_the_limit_and_the_timeline_speak(limit, timeline, titles):
    assert [each.title for each in timing_findings(limit, timeline)] == titles


@pytest.mark.parametrize(("timed_ms", "warns"), [(9, False), (11, False), (3, True), (15, True)])
def test_a_trace_far_from_the_median_time_says_so(timed_ms, warns):
    (found,) = timing_findings(None, AT_ONCE, timed_ms)
    assert ("timeline may mislead" in found.evidence) == warns


def test_the_docs_list_every_rule_in_order_with_thresholds_evidence_and_advice():
    text = (ROOT / "docs/findings.md").read_text()
    entries = [" ".join(entry.split()) for entry in text.split("\n- **")[1:]]
    for rule, entry in zip([*COUNTER_RULES, *TIMING_RULES], entries, strict=True):
        assert entry.startswith(rule.title.format(subject="…"))
        for conditions in filter(None, (rule.symptom, rule.decisive)):
            assert f": {', '.join(map(str, conditions))}." in entry
        assert ", ".join(signal(name).label for name in rule.evidence) in entry
        assert rule.advice in entry


def test_no_rule_has_a_number_in_its_words():
    for rule in [*COUNTER_RULES, *TIMING_RULES]:
        assert not re.search(r"\b\d", rule.title + rule.meaning + rule.advice), rule.name
