"""The bitsliced S-box circuits, and the search that finds them."""

import re
import subprocess

import pytest
from standalone import compiled

from kernel_ladder import ROOT


def times(a, b):
    return 0 if not b else (a if b & 1 else 0) ^ times((a << 1) ^ (a >> 7) * 0x11B, b >> 1)


def sbox(x):
    inverse = next((y for y in range(256) if times(x, y) == 1), 0)
    spread = times_without_reducing(inverse, 0x1F)
    return (spread ^ spread >> 8 ^ 0x63) & 0xFF


def times_without_reducing(a, b):
    return 0 if not b else (a if b & 1 else 0) ^ times_without_reducing(a << 1, b >> 1)


SBOX = [sbox(x) for x in range(256)]
BOXES = {"forward": SBOX, "inverse": [SBOX.index(x) for x in range(256)]}


def outputs_of(header):
    gates = re.findall(r"(g\d+) = lop3<(\w+)>\((\S+), (\S+), (\S+)\);", header)
    assert len(gates) == int(re.search(r"Gates = (\d+)", header)[1])
    outputs = []
    for x in range(256):
        bits = {f"x[{i}]": x >> i & 1 for i in range(8)}
        for name, table, a, b, c in gates:
            bits[name] = int(table, 16) >> (4 * bits[a] + 2 * bits[b] + bits[c]) & 1
        outputs.append(sum(bits[g] << int(i) for i, g in re.findall(r"x\[(\d)\] = (g\d+)", header)))
    return outputs


@pytest.mark.parametrize("direction", BOXES)
def test_the_kept_circuit_is_right_on_all_256_inputs(direction):
    assert (SBOX[0x00], SBOX[0x53]) == (0x63, 0xED)  # from FIPS 197
    assert outputs_of((ROOT / f"kernels/aes/{direction}_sbox.cuh").read_text()) == BOXES[direction]


@pytest.mark.parametrize(("direction", "gates"), [("forward", 63), ("inverse", 68)])
def test_no_larger_circuit_takes_the_place_of_the_kept_one(direction, gates):
    assert (ROOT / f"kernels/aes/{direction}_sbox.cuh").read_text().count("lop3<") <= gates


@pytest.mark.slow
def test_the_search_prints_right_circuits(tmp_path):
    program = compiled(tmp_path, ["aes/search/sbox_search.cpp"])
    for direction, box in BOXES.items():
        printed = subprocess.check_output([program, direction, "7", "4000"], text=True)
        assert outputs_of(printed) == box
