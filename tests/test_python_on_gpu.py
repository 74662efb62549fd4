"""What only a GPU can show of Python variants. It needs PyTorch, Triton and CuPy for that GPU.

LADDER_TEST_GPU=0 pytest tests/test_python_on_gpu.py

LADDER_TEST_PYTHON names the interpreter that has them, if this one does not.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

import pytest

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.building.shared_objects import compile_all
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import GPU
from kernel_ladder.workflow.studies.sources import find_variants

CHOSEN = os.environ.get("LADDER_TEST_GPU")
PYTHON = os.environ.get("LADDER_TEST_PYTHON", sys.executable)
pytestmark = [
    pytest.mark.skipif(not CHOSEN, reason="needs a GPU, and LADDER_TEST_GPU=its number"),
    pytest.mark.xdist_group("gpu"),
]

SAMPLING = {"budget": 1, "precision": 0, "min_samples": 10, "max_samples": 20, "cache": "cold"}
RIGHT = ["writes", "returns", "returns_from_cupy", "launches_slowly", "autotunes", "joins"]
WRONG = {
    "on_side_stream": "stream",
    "half_on_side_stream": "stream",
    "waits_for_side_stream": "stream",
    "caches": "call",
    "idles_later": "later call",
    "returns_input": 'returned the input "x"',
    "returns_from_host": "on the GPU",
}


def try_each_kind(folder):
    """Each kind's last answer: that of timing, if it passed verification."""
    shutil.copytree(Path(__file__).parent / "python_on_gpu", folder, dirs_exist_ok=True)
    project, toolchain = Project(folder), find_toolchain()
    config = compose(project, [f"python={PYTHON}"])[0].config
    query = ["nvidia-smi", f"--id={CHOSEN}", "--query-gpu=compute_cap", "--format=csv,noheader"]
    arch = "sm_" + subprocess.check_output(query, text=True).strip().replace(".", "")
    builder = Builder.for_config(project, toolchain, config, arch, project.build, GPU, "wave")
    compile_all(builder, builder.harness_sources(), len(os.sched_getaffinity(0)))
    (variant,) = find_variants(project, "wave")
    built = builder.build(variant)
    assert built.ok, built.log

    program = builder.program(variant)
    environment = toolchain.environment() | {"CUDA_VISIBLE_DEVICES": CHOSEN}
    kinds = [*RIGHT, *WRONG, "works_in_prepare", "waits_for_its_stream"]
    cases = {f"kind={kind} n={2**22}": kind for kind in kinds}
    timed = dict.fromkeys(cases, "timed=1")
    answers = dict(run_cases(program, "verify", list(cases), environment, 120, None, timed))
    records = {case: each["record"] for case, each in answers.items() if each["status"] == "ok"}
    answers.update(run_cases(program, "time", list(records), environment, 120, SAMPLING, records))
    return {cases[case]: answer for case, answer in answers.items()}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    return try_each_kind(tmp_path_factory.mktemp("python"))


@pytest.mark.parametrize("kind", RIGHT)
def test_a_right_kind_passes(answers, kind):
    assert answers[kind]["status"] == "ok", answers[kind]


@pytest.mark.parametrize("kind", WRONG)
def test_a_wrong_kind_fails_and_is_told_why(answers, kind):
    assert answers[kind]["status"] == "wrong", answers[kind]
    assert WRONG[kind] in answers[kind]["reason"]


def test_work_in_prepare_is_unverified(answers):
    assert answers["works_in_prepare"]["status"] == "unverified", answers["works_in_prepare"]


@pytest.mark.parametrize("kind", ["returns", "launches_slowly"])
def test_neither_python_nor_the_copy_of_a_returned_tensor_is_timed(answers, kind):
    plain = median(answers["writes"]["samples_ms"])
    assert median(answers[kind]["samples_ms"]) == pytest.approx(plain, rel=0.05)
    assert not answers[kind]["host_time"]


def test_the_hosts_time_is_reported(answers):
    assert answers["launches_slowly"]["launch_ms"] >= 5
    assert answers["waits_for_its_stream"]["host_time"]
