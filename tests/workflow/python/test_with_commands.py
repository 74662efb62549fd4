"""Python variants and problems, with the commands and settings that C++ ones have."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from synthetic import CARD
from workplace import Workplace

from kernel_ladder.workflow.commands import apply, tune
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.machine import HOST_VARIABLE
from kernel_ladder.workflow.measuring.stages.sanitize import unsanitized_warnings
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.python.interpreter import find_interpreter
from kernel_ladder.workflow.system.errors import UserError

APPLY = "apply: {input: x, output: y, size: size}"
STUDY = f"""
parameters: {{size: {{type: bytes, default: 64}}}}
build_parameters: {{chunk: {{default: 4, tune: [4, 8]}}}}
files: {{key: key.npy}}
{APPLY}
"""
PROBLEM = """
import numpy as np

def inputs(size):
    return {name: np.random.randint(0, 256, n, "uint8") for name, n in [("x", size), ("key", 4)]}

def reference(x, key):
    return {"y": x ^ np.resize(key, len(x))}

def work(size):
    return size, "B"
"""
VARIANT = """
import numpy as np

def run(x, key, y, chunk):
    for at in range(0, len(x), chunk):
        part = x[at : at + chunk]
        y[at : at + chunk] = part ^ np.resize(key, len(part))
"""


@pytest.fixture
def place(tmp_path):
    place = Workplace(tmp_path)
    place.write("configs/study/xor.yaml", STUDY)
    place.write("kernels/xor/problem.py", PROBLEM)
    for name in ("00_step", "cpu_chunks"):
        place.write(f"variants/xor/{name}.py", VARIANT)
    np.save(place / "key.npy", np.array([32, 0, 32, 0], "uint8"))
    place.write("in", "hello")
    return place


def applied(place, *words):
    apply.main(Project(place.folder), "xor", "cpu_chunks", [*words], place / "in", place / "out")
    return place.read("out")


@pytest.mark.slow
def test_apply_takes_a_file_an_npy_input_and_an_interpreter(place):
    assert applied(place, f"python={sys.executable}") == "HeLlO"


def test_apply_says_what_it_lacks(place):
    with pytest.raises(UserError, match='there is no program "nowhere"'):
        applied(place, "python=nowhere")
    place.edit("configs/study/xor.yaml", APPLY, "")
    with pytest.raises(UserError, match=r"xor\.yaml: this study takes no file") as raised:
        applied(place)
    assert APPLY in str(raised.value)


def test_tuning_a_step_asks_only_for_a_gpu(place):
    with pytest.raises(UserError, match=r"00_step gets no time here: tuning it takes a GPU\."):
        tune.main(Project(place.folder), "xor", "00_step", [], "1s")


def test_a_host_asks_for_an_interpreter_of_its_own(place, monkeypatch):
    monkeypatch.setenv(HOST_VARIABLE, "gpu1")
    with pytest.raises(UserError, match="on this host"):
        find_interpreter(".venv", place.folder)


def test_a_run_names_what_the_sanitizers_leave_out(place):
    def warned(plan):
        return [each.partition(": ")[2] for each in unsanitized_warnings(plan, plan.studies["xor"])]

    plan = make_plan(Project(place.folder), ["sanitize=true", "chunk=4,8"])
    assert warned(plan) == ["00_step, cpu_chunks."]
    assert warned(replace(plan, machine=replace(plan.machine, card=CARD))) == ["cpu_chunks."]
    assert warned(replace(plan, sanitize=False)) == []
