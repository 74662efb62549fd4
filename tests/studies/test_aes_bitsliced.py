"""Constant time, and the steps that fit themselves to a GPU."""

import pytest
from secret_flow import kernels_of, leaks

from kernel_ladder.workflow.planning.plan import KERNELS

# On sm_90 a kernel's parameters start here. A job has 40 public bytes (buffers, length and counter)
# and then, aligned, its 15 round keys. The number of rounds follows, and then any sliced keys.
PARAMETERS, KEYS, AFTER_KEYS, AFTER_JOB = 0x210, 48, 48 + 15 * 16, 320
SLICED_KEYS = 13 * 128


@pytest.fixture
def leaks_of(build, objects):
    def is_secret(offset):
        at = offset - PARAMETERS
        return KEYS <= at < AFTER_KEYS or AFTER_JOB <= at < AFTER_JOB + SLICED_KEYS

    def found(step, name):
        cubins = build("aes", step, KERNELS)[0].read_text().split()
        listing = "".join((objects / each).with_suffix(".sass").read_text() for each in cubins)
        return [
            leaks(code, is_secret) for symbol, code in kernels_of(listing).items() if name in symbol
        ]

    return found


def test_no_address_or_branch_of_the_bitsliced_step_depends_on_key_or_data(leaks_of):
    assert leaks_of("09_bitsliced", "bitsliced") == [[], [], []]


def test_the_same_check_finds_the_lookups_of_a_table_step(leaks_of):
    # CTR loads no data before its lookups, so there the key alone gives them away.
    each_kernel = leaks_of("05_t_tables", "transform")
    assert each_kernel
    for found in each_kernel:
        assert sum(each.startswith("LDS") for each in found) >= 16 * 9


def test_the_bitsliced_step_has_no_table(kernels):
    for kernel in kernels("aes", "09_bitsliced"):
        assert kernel.shared_bytes == 0
        assert [name for name in kernel.opcodes if name.startswith(("LDS", "LDC.U8"))] == []


@pytest.mark.parametrize("step", ["10_dot_addresses", "11_hybrid"])
def test_table_addresses_are_dot_products(step, kernels):
    for kernel in kernels("aes", step):
        products = sum(count for name, count in kernel.opcodes.items() if name.startswith("IDP"))
        assert products >= 0.9 * kernel.opcodes["LDS"] > 160


@pytest.mark.parametrize("kib", [64, 99], ids=["Turing", "consumer Ampere and Ada"])
@pytest.mark.parametrize("step", ["10_dot_addresses", "11_hybrid"])
def test_the_top_steps_work_with_less_shared_memory(step, kib, emulate, monkeypatch):
    monkeypatch.setenv("LADDER_EMULATED_SHARED_KIB", str(kib))
    cases = [{"mode": mode, "size": 70_000} for mode in ("ecb-encrypt", "ecb-decrypt", "ctr")]
    assert [answer["status"] for answer in emulate("aes", step, cases)] == ["ok"] * 3
    (answer,) = emulate("aes", "08_counter_caching", cases[-1:])
    assert answer["status"] == "skipped" and "128 KiB" in answer["reason"]


@pytest.mark.parametrize("step", ["09_bitsliced", "10_dot_addresses", "11_hybrid"])
def test_counters_that_cross_spans_and_launches(step, emulate):
    # A span of 2^16 counters ends in each, and in the last two so does a launch.
    ends = ["0cfefe85", "0cfffe85", "7ffffe85", "fffffe85"]
    cases = [{"mode": "ctr", "size": 40_001, "iv": f"{'5a' * 12}{end}"} for end in ends]
    cases.append({"mode": "ctr", "size": 2**20 + 7})
    assert [answer["status"] for answer in emulate("aes", step, cases)] == ["ok"] * len(cases)
