"""What only a GPU can show. With one: LADDER_TEST_GPU=0 pytest tests/test_on_gpu.py

The value is the GPU's number or UUID.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import pytest
from gate_cases import KERNELS, PROJECT
from workplace import Workplace

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import GPU
from kernel_ladder.workflow.studies.sources import find_variants
from kernel_ladder.workflow.system.locks import measuring_on

CHOSEN = os.environ.get("LADDER_TEST_GPU")
pytestmark = [
    pytest.mark.skipif(not CHOSEN, reason="needs a GPU, and LADDER_TEST_GPU=its number"),
    pytest.mark.xdist_group("gpu"),
]

ON_GPU = Path(__file__).parent / "on_gpu"
PROGRAMS = [
    *((ON_GPU, "walk", name) for name in ("00_walk", "01_faulty", "02_persisting")),
    (ON_GPU, "aes", "08_counter_caching"),
    (PROJECT, "gate", "00_on_gpu"),
]
SAMPLING = {"budget": 1, "precision": 0.01, "min_samples": 10, "max_samples": 30}
# This process has been told that there is no GPU.
DETECT = """
from kernel_ladder.workflow.hardware.machine import detect
machine, gpu_id = detect()
print(machine.card.arch, gpu_id)
"""


def build_all(folder, arch):
    toolchain, wanted = find_toolchain(), {}
    for root, study, name in PROGRAMS:
        project = Project(root)
        config = compose(project, [])[0].config
        (variant,) = [each for each in find_variants(project, study) if each.name == name]
        wanted[name] = (
            Builder.for_config(project, toolchain, config, arch, folder, GPU, study),
            variant,
        )
    units = {path: builder for builder, each in wanted.values() for path in builder.sources(each)}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(lambda path: units[path].compile(path), units))
        for built in pool.map(lambda pair: pair[0].build(pair[1]), wanted.values()):
            assert built.ok, built.log
    return {name: builder.program(variant) for name, (builder, variant) in wanted.items()}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    place, visible = Workplace(tmp_path_factory.mktemp("gpu")), {"CUDA_VISIBLE_DEVICES": CHOSEN}
    arch, gpu_id = place.call([sys.executable, "-c", DETECT], **visible).split()
    programs, environment = build_all(place.folder, arch), find_toolchain().environment() | visible

    def answered(name, mode, cases, notes="", **options):
        noted = dict.fromkeys(cases, notes)
        found = run_cases(programs[name], mode, cases, environment, 60, options, noted)
        return [each for _, each in found]

    with measuring_on(gpu_id):
        yield answered


@pytest.fixture(scope="module")
def walks(answers):
    return {
        cache: answers("00_walk", "time", ["size=1048576"], cache=cache, **SAMPLING)[0]
        for cache in ("cold", "warm")
    }


def test_data_that_fits_in_l2_is_flushed_and_the_mode_is_stated(walks):
    assert {mode: each["cache"] for mode, each in walks.items()} == {"cold": "cold", "warm": "warm"}
    assert median(walks["cold"]["samples_ms"]) > 1.2 * median(walks["warm"]["samples_ms"])


def test_nothing_warms_l2_between_the_flush_and_any_sample(walks):
    assert min(walks["cold"]["samples_ms"]) > 1.1 * median(walks["warm"]["samples_ms"])


def test_every_byte_of_4_gib_and_17_is_right(answers):
    case = f"key_bits=128 mode=ctr size={2**32 + 17}"
    (answer,) = answers("08_counter_caching", "verify", [case])
    if answer["status"] == "skipped" and "MiB free" in answer["reason"]:
        pytest.skip(answer["reason"])
    assert (answer["status"], answer.get("work")) == ("ok", 2**32 + 17), answer


def test_a_launch_without_registers_or_a_body_fails_and_the_next_case_runs(answers):
    cases = ["size=1024", "size=2048", "size=4096"]
    hoarding, idle, sound = answers("01_faulty", "verify", cases)
    assert hoarding["status"] == "failed" and "too many resources" in hoarding["reason"]
    assert (idle["status"], sound["status"]) == ("wrong", "ok")


def test_a_persisting_window_keeps_nothing_in_l2_for_a_cold_sample(answers, walks):
    (pinned,) = answers("02_persisting", "time", ["size=1048576"], cache="cold", **SAMPLING)
    assert min(pinned["samples_ms"]) > 1.1 * median(walks["warm"]["samples_ms"])


@pytest.mark.parametrize("kind", KERNELS)
def test_each_kernel_gets_its_verdict(answers, kind):
    cases, (status, reason) = [f"kind={kind} n=1000"], KERNELS[kind]
    (found,) = answers("00_on_gpu", "verify", cases, "timed=1")
    if found["status"] == "ok":
        (found,) = answers("00_on_gpu", "time", cases, found["record"], cache="cold", **SAMPLING)
    assert found["status"] == status, found
    assert reason in found.get("reason", "")
    assert found.get("host_time", False) == (kind == "waits")
