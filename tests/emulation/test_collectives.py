"""The stand-ins for cooperative groups, cp.async, CUB and wmma, against their definitions."""

import os
import subprocess
from pathlib import Path

import pytest

from kernel_ladder.workflow.hardware.toolchain import find_toolchain

CHOSEN = os.environ.get("LADDER_TEST_GPU")
V = [t * t * 7 % 101 for t in range(128)]


def tile(t, size):
    return range(t - t % size, t - t % size + size)


def product(m, k):
    def element(at):
        column, row = divmod(at, m)
        return 1 + sum(V[(5 * row + i) % 128] * V[(i + 3 * column) % 128] for i in range(k))

    return lambda t: element(t) + element(t + 128)


OF_THREAD = {
    "ranks": lambda t: 16000 + 10 * (t // 8) + t % 8,
    "grid_rank": lambda t: t,
    "nested_tile": lambda t: V[tile(t, 4)[1]],
    "wide_shuffle": lambda t: V[t + 3 if t % 16 < 13 else t],
    "ballot": lambda t: sum(V[i] % 2 << i % 8 for i in tile(t, 8)),
    "tile_max": lambda t: max(V[i] for i in tile(t, 32)),
    "two_warps": lambda t: sum(V[i] for i in tile(t, 64)),
    "tile_scan": lambda t: sum(V[t - t % 16 : t]),
    "coalesced": lambda t: -1 if t % 3 else sum(V[i] for i in tile(t, 32) if i <= t and i % 3 == 0),
    "labeled": lambda t: sum(V[i] % 3 == V[t] % 3 for i in tile(t, 32)),
    "group_copy": lambda t: V[127 - t],
    "pipeline": lambda t: V[127 - t],
    "warp_sum": lambda t: -1 if t % 16 else sum(V[t : t + 16]),
    "block_max": lambda t: -1 if t else max(V[:5]),
    "block_items": lambda t: -1 if t else sum(V) + 128,
    "block_scan": lambda t: sum(V[: t + 1]) + t - sum(V) - 128,
    "scan_in_order": lambda t: V[t - 1] if t else -7,
    "running_scan": lambda t: 1000 + sum(V[: t + 1]),
    "lockstep_sum": lambda t: -1 if t else sum(V[:64]),
    "lockstep_scan": lambda t: sum(V[t - t % 32 : t + 1]),
    "fp16_16_16_16": product(16, 16),
    "bf16_32_8_16": product(32, 16),
    "int8_8_32_16": product(8, 16),
    "tf32_16_16_8": product(16, 8),
}
EXPECTED = {name: " ".join(str(of(t)) for t in range(128)) for name, of in OF_THREAD.items()}


@pytest.mark.slow
def test_each_thread_gets_what_cuda_defines(output_of):
    assert output_of("collectives.cu") == EXPECTED


@pytest.mark.skipif(not CHOSEN, reason="needs a GPU, and LADDER_TEST_GPU=its number")
@pytest.mark.xdist_group("gpu")
def test_a_gpu_gives_the_same(tmp_path):
    toolchain, program = find_toolchain(), tmp_path / "collectives"
    environment = toolchain.environment() | {"CUDA_VISIBLE_DEVICES": CHOSEN}
    flags = ["-std=c++17", "-arch=native", *(f"-L{each}" for each in toolchain.cuda_libraries)]
    source = Path(__file__).with_name("collectives.cu")
    command = [toolchain.nvcc.path, "-ccbin", toolchain.gxx.path, *flags, source, "-o", program]
    subprocess.run(command, env=environment, check=True)
    done = subprocess.run([program], env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, f"CUDA error {done.returncode}\n{done.stdout}"
    assert dict(line.split(" ", 1) for line in done.stdout.splitlines()) == EXPECTED
