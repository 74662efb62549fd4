"""Constant time, and the steps that fit themselves to a GPU."""

import pytest
from secret_flow import kernels_of, leaks
from synthetic import CARD

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.plan import KERNELS
from kernel_ladder.workflow.planning.study_planning import plan_study

# On sm_90 a kernel's parameters start here. A job has 40 public bytes (buffers, length and counter)
# and then, aligned, its 15 round keys. The number of rounds follows, and then any sliced keys.
PARAMETERS, KEYS, AFTER_KEYS, AFTER_JOB = 0x210, 48, 48 + 15 * 16, 320
SLICED_KEYS = 13 * 128

MODES = ("ecb-encrypt", "ecb-decrypt", "ctr")
ONE_COPY_UP_TO, HYBRID_FROM = 2 * 4 << 10, 2 * 256 << 10  # for the two emulated SMs


def takes_the_hybrid(answer):
    (pipe,) = answer["demands"].keys() - {"copy"}
    return {"issue": True, "lookups": False}[pipe]


@pytest.fixture
def leaks_of(build, objects):
    def is_secret(offset):
        at = offset - PARAMETERS
        return KEYS <= at < AFTER_KEYS or AFTER_JOB <= at < AFTER_JOB + SLICED_KEYS

    def found(step, name):
        cubins = build("aes", step, KERNELS)[0].read_text().split()
        listings = [(objects / each).with_suffix(".sass") for each in cubins]
        # A file without kernels has none.
        listing = "".join(each.read_text() for each in listings if each.exists())
        return [
            leaks(code, is_secret) for symbol, code in kernels_of(listing).items() if name in symbol
        ]

    return found


def test_no_address_or_branch_of_the_bitsliced_step_depends_on_key_or_data(leaks_of):
    assert leaks_of("09_bitsliced", "bitsliced") == [[], [], []]


def test_the_same_check_finds_the_lookups_of_a_table_step(leaks_of):
    # CTR loads no data before its lookups, so there the key alone gives them away.
    each_kernel = leaks_of("05_t_tables", "one_copy")
    assert each_kernel
    for found in each_kernel:
        assert sum(each.startswith("LDS") for each in found) >= 16 * 9


def test_the_bitsliced_step_has_no_table(kernels):
    for kernel in kernels("aes", "09_bitsliced"):
        assert kernel.shared_bytes == 0
        assert [name for name in kernel.opcodes if name.startswith(("LDS", "LDC.U8"))] == []


def test_the_bitsliced_step_shifts_rows_on_the_fma_pipe(kernels):
    for kernel in kernels("aes", "09_bitsliced"):
        assert kernel.opcodes["IDP.2A.HI.U16.U8"] == kernel.opcodes["IDP.4A.U8.U8"] >= 16
        assert kernel.opcodes.get("SHF.L.W.U32.HI", 0) < 8


@pytest.mark.parametrize(
    ("step", "name"), [("10_dot_addresses", "transform"), ("11_hybrid", "hybrid")]
)
def test_table_addresses_are_dot_products(step, name, kernels):
    queued = [kernel for kernel in kernels("aes", step) if name in kernel.name]
    assert len(queued) == 9  # three modes, and three numbers of tables
    for kernel in queued:
        products = sum(count for name, count in kernel.opcodes.items() if name.startswith("IDP"))
        assert products >= 0.9 * kernel.opcodes["LDS"] > 160


@pytest.mark.parametrize(("mode", "key_bits"), list(zip(MODES, (128, 192, 256), strict=True)))
def test_the_last_step_changes_its_limit_with_its_kernel(mode, key_bits, emulate):
    sizes = [ONE_COPY_UP_TO, ONE_COPY_UP_TO + 16, HYBRID_FROM - 16, HYBRID_FROM]
    cases = [{"mode": mode, "key_bits": key_bits, "size": size} for size in sizes]
    answers = emulate("aes", "11_hybrid", cases)
    assert [answer["status"] for answer in answers] == ["ok"] * 4
    assert list(map(takes_the_hybrid, answers)) == [False, False, False, True]


def test_racecheck_reaches_the_hybrid_on_a_gpu_with_many_sms():
    project = Project(ROOT)
    study = plan_study(project, "aes", compose(project, ["studies=aes"]), CARD)
    always_hybrid = study.variant("11_hybrid@hybrid_from_kib=0")
    raced = study.small.intersection(study.cases_for(always_hybrid, study.sanitizer_cases))
    assert all(any(f"mode={mode} size=32784" in case for case in raced) for mode in MODES)


@pytest.mark.parametrize("kib", [64, 99], ids=["Turing", "consumer Ampere and Ada"])
@pytest.mark.parametrize("step", ["10_dot_addresses", "11_hybrid"])
def test_the_top_steps_work_with_less_shared_memory(step, kib, emulate, monkeypatch):
    monkeypatch.setenv("LADDER_EMULATED_SHARED_KIB", str(kib))
    cases = [{"mode": mode, "size": size} for mode in MODES for size in (65_520, 65_536, 70_000)]
    answers = emulate("aes", step, cases)
    assert [answer["status"] for answer in answers] == ["ok"] * 9
    if step == "11_hybrid":
        assert list(map(takes_the_hybrid, answers)) == [False, True, True] * 3
    (answer,) = emulate("aes", "08_counter_caching", cases[-1:])
    assert answer["status"] == "skipped" and "128 KiB" in answer["reason"]


@pytest.mark.parametrize("step", ["09_bitsliced", "10_dot_addresses", "11_hybrid"])
def test_counters_that_cross_spans_and_launches(step, emulate):
    # A span of 2^16 counters ends in each, and in the last two so does a launch.
    ends = ["0cfefe85", "0cfffe85", "7ffffe85", "fffffe85"]
    size = HYBRID_FROM + 1 if step == "11_hybrid" else 40_001
    cases = [{"mode": "ctr", "size": size, "iv": f"{'5a' * 12}{end}"} for end in ends]
    cases.append({"mode": "ctr", "size": 2**20 + 7})
    assert [answer["status"] for answer in emulate("aes", step, cases)] == ["ok"] * len(cases)
