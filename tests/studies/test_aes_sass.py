"""Each step does what its name says, and the compiler has not done the next one's job for it."""

from collections import Counter

import pytest
from shipped import steps_of

BYTE_STEPS = ["00_unoptimised", "01_constant_tables", "02_shared_tables"]
TABLE_STEPS = ["05_t_tables", "06_multi_copy", "07_persistent"]
ROUND_LOOKUPS = (48, 80)  # to encrypt and to decrypt


@pytest.fixture
def ecb(kernels):
    """The opcodes of a step's encryption and decryption. CTR adds a byte-wise tail to them."""

    def opcodes(step, rounds=None):
        end = f", {rounds}>" if rounds else ">"
        by_arguments = {
            kernel.name.partition("<")[2]: Counter(kernel.opcodes)
            for kernel in kernels("aes", step)
        }
        return [by_arguments[f"(aes::Mode){mode}{end}"] for mode in (0, 1)]

    return opcodes


def family(opcodes, prefix):
    return {name: count for name, count in opcodes.items() if name.startswith(prefix)}


@pytest.mark.parametrize("step", BYTE_STEPS)
def test_the_first_steps_keep_the_state_in_global_memory_as_bytes(step, ecb):
    for opcodes in ecb(step):
        assert set(family(opcodes, "STG")) == {"STG.E.U8"}
        assert opcodes["STG.E.U8"] > 3 * 16
        assert opcodes["LDG.E.U8"] > 3 * 16


def test_00_looks_up_in_global_memory(ecb):
    for opcodes in ecb("00_unoptimised"):
        assert family(opcodes, ("LDS", "LDC.U8")) == {}


def test_01_looks_up_in_constant_memory(ecb):
    for opcodes, lookups in zip(ecb("01_constant_tables"), ROUND_LOOKUPS, strict=True):
        assert family(opcodes, ("LDS", "LDC.U8")) == {"LDC.U8": lookups}


@pytest.mark.parametrize("step", ["02_shared_tables", "03_word_operations", "04_block_copy"])
def test_02_to_04_look_up_bytes_in_shared_memory(step, ecb):
    for opcodes, lookups in zip(ecb(step), ROUND_LOOKUPS, strict=True):
        assert family(opcodes, ("LDS", "LDC.U8")) == {"LDS.U8": lookups}


def test_03_keeps_the_state_in_global_memory_as_words(ecb):
    for opcodes in ecb("03_word_operations"):
        assert set(family(opcodes, "STG")) == {"STG.E"}
        assert min(opcodes["LDG.E"], opcodes["STG.E"]) > 3 * 4
        assert opcodes["LDG.E.U8"] == opcodes["LDG.E.128"] == 0


def test_04_loads_and_stores_a_block_once(ecb):
    for opcodes in ecb("04_block_copy"):
        accesses = family(opcodes, ("LDG", "STG"))
        of_state = {name: count for name, count in accesses.items() if "CONSTANT" not in name}
        assert of_state == {"LDG.E.128": 1, "STG.E.128": 1}


@pytest.mark.parametrize("rounds", [10, 12, 14])
@pytest.mark.parametrize("step", TABLE_STEPS)
def test_t_tables_take_sixteen_lookups_a_round(step, rounds, ecb):
    for opcodes in ecb(step, rounds):
        assert family(opcodes, "LDS") == {"LDS": 16 * rounds}
        assert family(opcodes, "STG") == {"STG.E.128": 1}


def test_only_07_makes_an_address_with_one_permutation(ecb):
    for before, after in zip(ecb("06_multi_copy", 10), ecb("07_persistent", 10), strict=True):
        assert before["PRMT"] < 0.25 * before["LDS"]
        assert 1 <= after["PRMT"] / after["LDS"] < 1.25


@pytest.mark.parametrize("step", steps_of("aes"))
def test_no_step_uses_local_memory(step, kernels):
    assert {(each.spill_bytes, each.stack_bytes) for each in kernels("aes", step)} == {(0, 0)}
