"""Programs that are built here, by a stand-in for nvcc, and taken up where no compiler is."""

import os
import shutil
import sys
from dataclasses import replace

import pytest
from synthetic import CARD

from kernel_ladder.analysis.model.run import Machine
from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.building.faults import BuildFault
from kernel_ladder.workflow.building.prebuilding import prebuild
from kernel_ladder.workflow.building.shared_objects import compile_jobs
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware import prebuilt
from kernel_ladder.workflow.planning.plan import GPU
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

STEP = "variants/toy/00_plain.cu"
# A program holds the words that made it and its objects.
NVCC = """#!/bin/sh
[ "$1" = --version ] && echo V13.3.73 && exit
[ "$1" = --list-gpu-code ] && echo sm_80 sm_90 && exit
for last; do :; done
case " $* " in
  *" -c "*) echo "$*" > "$last"
    echo "Compiling entry function '_Z3addv' for 'sm_90a'"; echo "Used 7 registers";;
  *) for word; do case $word in *.o) cat "$word";; esac; done > "$last"
    echo "$*" >> "$last"; chmod +x "$last";;
esac
"""
CUOBJDUMP = "#!/bin/sh\necho 'Function : _Z3addv'; echo '/*0000*/ EXIT ;'\n"

pytestmark = pytest.mark.slow


def plan_on_node(node, name="any", arch="sm_90"):
    machine = Machine(name, "", 1, replace(CARD, name="A GPU", arch=arch))
    return make_plan(Project(node), ["studies=[toy]"], machine)


def built_on(node, **gpu):
    plan = plan_on_node(node, **gpu)
    builder, step = Builder.for_plan(plan, GPU, "toy"), plan.studies["toy"].variants[0].source
    return builder.build(step), builder.program(step)


def test_a_node_with_no_compiler_takes_the_programs(place, tmp_path, monkeypatch):
    for name, text in {"nvcc": NVCC, "cuobjdump": CUOBJDUMP}.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    place.edit(STEP, "size, 32", "size, LADDER_THREADS")
    place.edit(
        "configs/study/toy.yaml", "checks:", "build_parameters: {threads: {default: 32}}\nchecks:"
    )
    place.write("configs/tuned/fast/toy.yaml", "build_parameters: {threads: {default: 64}}\n")
    prebuild(Project(place.folder), ["studies=[toy]"], "sm_90", tmp_path / "programs")

    node = tmp_path / "node"
    shutil.copytree(place.folder, node, ignore=shutil.ignore_patterns("build"))
    monkeypatch.setattr(prebuilt, "FOLDER", shutil.move(tmp_path / "programs", node / "prebuilt"))
    monkeypatch.setattr(sys, "prefix", str(node))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("CUDA_HOME", str(node))

    plan = plan_on_node(node)
    assert plan.toolchain.nvcc_version == "13.3.73"
    for study in plan.studies.values():
        for each in study.variants:
            assert compile_jobs(plan, GPU, each) == []
            assert Builder.for_plan(plan, GPU, study.name).build(each.source).ok
    for name, threads in [("any", 32), ("fast", 64)]:
        built, program = built_on(node, name=name)
        assert [(each.registers, each.opcodes) for each in built.kernels] == [(7, {"EXIT": 1})]
        assert f"-DLADDER_THREADS={threads} " in program.read_text()
        assert "--strip-debug" in program.read_text()
        assert "code=sm_90a" in program.read_text() and os.access(program, os.X_OK)
    assert prebuilt.source_here(place / STEP) == node / STEP

    with pytest.raises(UserError, match=r"for sm_90. This machine has A GPU.*--prebuilt sm_80"):
        plan_on_node(node, arch="sm_80")
    for program in node.glob("prebuilt/*/program"):
        program.write_text("")
    with pytest.raises(BuildFault, match=r"damaged. Unpack the bundle again"):
        built_on(node)
    (node / STEP).write_text(place.read(STEP).replace("+ amount", "- amount"))
    assert "none is of this code" in built_on(node)[0].log


def test_a_word_that_is_no_architecture_is_refused(place, tmp_path):
    with pytest.raises(UserError, match=r'--prebuilt: "../90" is no architecture'):
        prebuild(Project(place.folder), [], "../90", tmp_path)
