"""Variants that are commands, on a made-up GPU whose ncu hands over a real report."""

import shlex
import sys
from dataclasses import replace

import pytest
from synthetic import CARD
from workplace import Workplace

from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import Tool, locate
from kernel_ladder.workflow.measuring.stages import profile, verify
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.collect import study_runs
from kernel_ladder.workflow.system.errors import UserError

STEP = "variants/own/00_script.yaml"


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    place = Workplace(tmp_path)
    place.write("configs/study/own.yaml", "parameters: {size: {type: bytes, default: 1KiB}}")
    place.write("bench.py", "import sys\nsys.exit('too large' if sys.argv[2] == '4096' else 0)")
    command = f"{shlex.quote(sys.executable)} bench.py 'a b;$x' {{size}} {{{{size}}}}"
    place.write(STEP, f"# An old script.\ncommand: {command}\nkernels: Sobel|gemm\nskip: 2\n")
    place.write(STEP, place.read(STEP) + "nvtx: torch@layer[0]/fwd\n")
    return place


def planned(place):
    return make_plan(Project(place.folder), ["sweep.cases=[{size:[1KiB,4KiB]}]"])


def rows(plan):
    (variant,) = plan.studies["own"].variants
    verify.verify(plan, variant)
    profile.profile(plan, variant)
    (run,) = study_runs(plan)
    assert run.variants[0].title == "An old script."
    return tidy(DisplayedRun(run, "measured")).set_index("size")


def test_it_is_profiled_through_its_filter_and_a_failing_case_fails_alone(place, monkeypatch):
    (report,) = locate("ncu").resolve().parents[1].glob("nsight*/extras/*/*/sobelFloat.ncu-rep")
    monkeypatch.syspath_prepend(report.parents[2] / "python")
    export = f'while [ "$1" != --export ]; do shift; done; cp {shlex.quote(str(report))} "$2"'
    place.write("ncu", f'#!/bin/sh\nprintf "%s\\n" "$@" >> calls\n{export}')
    (place / "ncu").chmod(0o755)
    plan = planned(place)
    tools = replace(plan.toolchain, ncu=Tool(place / "ncu", "1"))
    table = rows(replace(plan, machine=replace(plan.machine, card=CARD), toolchain=tools))

    assert table["status"].to_dict() == {1024: "unverified", 4096: "failed"}
    assert "too large" in table["reason"][4096]
    assert table["ncu_ms"][1024] > 0 and table["median_ms"].isna().all()
    words = place.read("calls").splitlines()
    assert {"--kernel-name=regex:Sobel|gemm", "--launch-skip=2"} <= set(words)
    escaped = r"--nvtx-include=torch@layer\[0\]\/fwd"
    assert {"--nvtx", escaped, f"{escaped}/"} <= set(words)
    assert words[-4:] == ["bench.py", "a b;$x", "1024", "{size}"]


@pytest.mark.slow
def test_without_a_gpu_it_is_reported_as_unverified(place):
    place.ladder("run")
    assert [(row["variant"], row["status"]) for row in place.summary()] == [
        ("00_script", "unverified")
    ]


def test_editing_its_script_changes_its_fingerprint(place):
    before = planned(place).studies["own"].variants[0].fingerprint
    place.write("bench.py", "pass")
    assert planned(place).studies["own"].variants[0].fingerprint != before


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("command: x {sise}", 'Did you mean "size"?'),
        ("comand: x", 'Did you mean "command"?'),
        ("kernels: gemm", "no command"),
        ("command: x 'y", "quotes"),
        ("command: x\nkernels: '('", "no regular expression"),
        ("command: x\nnvtx: timed/", "no slash at the end"),
        ("command: x\nfiles: gone.py", '"gone.py"'),
    ],
)
@pytest.mark.slow
def test_a_mistake_names_the_file(place, text, remedy):
    place.write(STEP, text)
    with pytest.raises(UserError, match=f"^{STEP}") as error:
        planned(place)
    assert remedy in str(error.value)
