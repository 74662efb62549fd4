"""The rules: on recorded profiles, on made-up counters for the rest, and in the docs."""

import re
from dataclasses import replace

import pytest
import synthetic

from kernel_ladder import ROOT
from kernel_ladder.analysis.explain.changes import moves
from kernel_ladder.analysis.explain.findings import counter_findings, timing_findings
from kernel_ladder.analysis.explain.readings import launch_readings, profile_readings
from kernel_ladder.analysis.explain.rules import COUNTER_RULES, LAST_RESORTS
from kernel_ladder.analysis.explain.signals import signal
from kernel_ladder.analysis.explain.timing_rules import TIMING_RULES
from kernel_ladder.analysis.model.run import Launch, Profile, Span, read_run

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
    ("variant", "case", "bottleneck"),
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
@pytest.mark.slow
def test_the_known_bottlenecks_of_recorded_steps_are_found(recorded, variant, case, bottleneck):
    assert names(counter_findings(recorded["aes", variant, case]))[0] == bottleneck


@pytest.mark.parametrize(
    ("study", "variant", "setting", "bottleneck"),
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
        # Its bank conflicts show too, but warps spend most of their time at the barrier.
        ("hc_streams", "04_writer_warps", "size=16384", "barrier"),
        # Its loads hit L1, and the next step gains sevenfold by changing only the stores.
        ("sosemanuk", "01_registers", "keystream", "partial_stores"),
        # Its excess sectors never reach L2.
        ("sosemanuk", "02_long_rows", "keystream", "uncoalesced_in_l1"),
        # The next step gains with fewer warps.
        ("sgemm", "03_register_tiles", "m=2048", "latency"),
    ],
)
def test_the_other_studies_have_other_bottlenecks(recorded, study, variant, setting, bottleneck):
    own = [each for at, each in recorded.items() if at[:2] == (study, variant) and setting in at[2]]
    assert {names(counter_findings(each))[0] for each in own} == {bottleneck}


def test_no_recorded_profile_leads_with_a_unit_that_another_is_far_above(recorded):
    units = {"dram", "l2", "l1", "constant", "alu", "fma", "issue", "tensor", "fp64"}
    for at, readings in recorded.items():
        leading = names(counter_findings(readings))[0]
        assert leading != "unknown", at
        unit = "l1" if leading in ("shared", "bank_conflicts") else leading
        if unit in units:
            assert readings[unit].value >= readings["busiest"].value - 10, at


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
ATOMICS = "lts__d_atomic_input_cycles_active.{}.pct_of_peak_sustained_elapsed"
SHARED = "l1tex__data_pipe_lsu_wavefronts_mem_shared"
WARPS = "smsp__warps_active.avg.per_cycle_active"
HOT_SLICE = IDLE | stalls(long_scoreboard=70)
HOT_SLICE |= {"lts__cycles_active.avg": 20, "lts__cycles_active.max": 100}
HOT_SLICE |= {"sm__warps_active.avg.pct_of_peak_sustained_active": 90}


def a_request(op, sectors):
    return {
        f"l1tex__t_sectors_pipe_lsu_mem_global_op_{op}.sum": 100 * sectors,
        f"l1tex__t_requests_pipe_lsu_mem_global_op_{op}.sum": 100,
    }


MADE_UP = {
    "atomics": IDLE | {ATOMICS.format("max"): 33, ATOMICS.format("avg"): 0.4},
    "hot_slice": HOT_SLICE,
    "small_grid": IDLE | {"launch__waves_per_multiprocessor": 0.2, WARPS: 2} | stalls(wait=60),
    "shared_atomics": busy(l1tex__data_pipe_lsu_wavefronts=90)
    | {SHARED + ".sum": 900, SHARED + "_op_atom.sum": 800, "l1tex__cycles_elapsed.sum": 1000}
    | {"smsp__inst_executed_op_shared_atom.sum": 50},
    "uncoalesced_stores": a_request("st", 32) | a_request("ld", 4),
    "uncoalesced_loads": a_request("st", 4) | a_request("ld", 32),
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


@pytest.mark.parametrize("bottleneck", MADE_UP)
def test_each_symptom_leads_to_its_rule(bottleneck):
    assert names(counter_findings(readings_of(MADE_UP[bottleneck])))[0] == bottleneck


def test_spills_are_the_bottleneck_only_if_they_are_most_of_the_accesses():
    counters = IDLE | stalls(long_scoreboard=70)
    many, few = ({"LDL": 10, "LDG": loads, "FFMA": 50} for loads in (2, 40))
    assert names(counter_findings(readings_of(counters, many))) == ["spills", "long_scoreboard"]
    assert names(counter_findings(readings_of(counters, few))) == ["long_scoreboard", "spills"]


def leading(counters):
    return names(counter_findings(readings_of(counters)))[0]


def test_atomics_are_not_suspected_where_their_counter_shows_none():
    assert leading(HOT_SLICE | {ATOMICS.format("avg"): 0}) == "long_scoreboard"


def test_sixteen_sectors_a_request_may_be_wide_accesses():
    assert leading(a_request("st", 16)) == "unknown"
    needed = dict.fromkeys(STRIDED, 3200)  # as with 32 bytes a lane on Blackwell
    assert leading(a_request("st", 32) | needed) == "unknown"


def test_a_small_grid_comes_before_low_occupancy():
    found = counter_findings(readings_of(MADE_UP["few_warps"] | MADE_UP["few_blocks"]))
    assert names(found)[0] == "few_blocks"
    assert "few_warps" not in names(found)


@pytest.mark.parametrize(
    ("units", "bottleneck"),
    [
        ({"sm__pipe_tensor_cycles_active": 45, "sm__pipe_tensor_cycles_active_v2": 90}, "tensor"),
        ({"sm__pipe_tc_cycles_active": 90}, "tensor"),
        ({"sm__pipe_alu_cycles_active": 45, "sm__pipe_aluheavy_cycles_active": 90}, "alu"),
    ],
)
def test_the_pipes_of_ada_and_blackwell_are_known(units, bottleneck):
    assert leading(busy(**units)) == bottleneck


def test_a_stall_is_called_a_stall_once():
    assert signal("stall_pct_dispatch_stall").label == "Dispatch stall"
    assert "(dispatch)" in counter_findings(readings_of(stalls(dispatch_stall=20)))[0].evidence


def test_no_rule_for_a_profile_calls_its_bottleneck_a_limit():
    assert not [r.name for r in COUNTER_RULES if "limit" in r.title + r.meaning + r.advice]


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


def test_the_docs_list_every_rule_in_order_with_its_thresholds():
    text = (ROOT / "docs/reference/findings.md").read_text()
    tables = re.findall(r"\| Finding \|.*\n.*\n((?:\|.*\n)+)", text)
    rows = [[c.strip() for c in row.split("|")[1:-1]] for row in "".join(tables).splitlines()]
    assert rows == [
        [
            rule.title.format(subject="…"),
            *(", ".join(map(str, conditions)) for conditions in (rule.symptom, rule.decisive)),
        ]
        for rule in [*COUNTER_RULES, *TIMING_RULES]
    ]


def test_no_rule_has_a_number_in_its_words():
    for rule in [*COUNTER_RULES, *TIMING_RULES]:
        assert not re.search(r"\b\d", rule.title + rule.meaning + rule.advice), rule.name


@pytest.mark.parametrize(
    ("by_registers", "named"), [(3, "shared memory"), (2, "registers and shared memory")]
)
def test_every_limit_on_resident_blocks_that_binds_is_named(by_registers, named):
    limits = {"warps": 10, "blocks": 32, "registers": by_registers, "shared_mem": 2}
    counters = {f"launch__occupancy_limit_{name}": blocks for name, blocks in limits.items()}
    resident = launch_readings(Launch("k", "k", counters, {}, [], []), [])["resident"]
    assert (resident.value, resident.subject) == (2, named)
