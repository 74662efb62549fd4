"""What the stage makes of an ncu that misbehaves."""

import shlex
from dataclasses import replace

import pytest

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import Tool, locate
from kernel_ladder.workflow.measuring.stages import profile
from kernel_ladder.workflow.planning.planner import make_plan

FORBIDDEN = "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission"
CRASHED = "==ERROR== The application returned an error code (11)."


@pytest.fixture
def plan_with(tmp_path, monkeypatch):
    """A plan whose ncu prints a line, may export a real report, and ends with a status."""
    monkeypatch.setattr(profile, "build_log", lambda *_: None)
    monkeypatch.setattr(profile, "measurable", lambda plan, _: plan.studies["aes"].cases)
    real = locate("ncu").resolve()
    (report,) = real.parents[1].glob("nsight-compute*/extras/samples/*/sobelFloat.ncu-rep")
    monkeypatch.syspath_prepend(report.parents[2] / "python")

    def planned(printed, status, exports):
        ncu = tmp_path / "ncu"
        export = f'while [ "$1" != --export ]; do shift; done; cp {shlex.quote(str(report))} "$2"'
        lines = [f'echo "$@" >> {tmp_path}/calls', f"echo '{printed}'", export * exports]
        ncu.write_text("\n".join(["#!/bin/sh", *lines, f"exit {status}"]))
        ncu.chmod(0o755)
        overrides = ["studies=[aes,ceilings]", "sweep=quick", "energy_seconds=0"]
        plan = make_plan(Project(tmp_path), overrides)
        return replace(plan, toolchain=replace(plan.toolchain, ncu=Tool(ncu, "1")))

    return planned


def profiled(plan):
    variant = plan.studies["aes"].variants[0]
    profile.profile(plan, variant)
    return profile.profile_store(plan, variant).get(variant.profile[0])


@pytest.mark.parametrize("status", [0, 1])
@pytest.mark.slow
def test_forbidden_counters_are_found_once_with_the_remedy(plan_with, status, tmp_path):
    plan = plan_with(FORBIDDEN, status, exports=False)
    profile.probe_counters(plan)
    assert "NVreg_RestrictProfilingToAdminUsers=0" in profile.why_no_counters(plan)
    assert profiled(plan) is None
    assert len((tmp_path / "calls").read_text().splitlines()) == 1


def test_an_error_before_a_normal_report_fails_the_profile(plan_with, tmp_path):
    answer = profiled(plan_with(CRASHED, 0, exports=True))
    assert (answer["status"], answer["reason"]) == ("failed", CRASHED)
    assert list(tmp_path.rglob("*.ncu-rep")) == []


def test_no_report_is_no_success(plan_with):
    answer = profiled(plan_with("==WARNING== No kernels were profiled.", 0, exports=False))
    assert answer["status"] == "failed"
    assert "no kernel launch" in answer["reason"]


@pytest.mark.slow
def test_chatter_is_no_error_and_clocks_stay_untouched(plan_with, tmp_path):
    plan = plan_with("==PROF== Connected, 1, 2", 0, exports=True)
    profile.probe_counters(plan)
    assert profiled(plan)["launches"][0]["counters"]["gpu__time_duration.sum"] > 0
    calls = (tmp_path / "calls").read_text().splitlines()
    assert ["--clock-control=none" in call for call in calls] == [True, True]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("{}['surprise']", "KeyError: 'surprise'"), ("import os; os.abort()", "module crashed")],
)
def test_an_unforeseen_error_in_reading_costs_only_that_profile(
    plan_with, statement, cause, monkeypatch, tmp_path
):
    (tmp_path / "ncu_report.py").write_text(f"def load_report(path): {statement}")
    plan = plan_with("", 0, exports=True)
    monkeypatch.syspath_prepend(tmp_path)
    answer = profiled(plan)
    assert answer["status"] == "failed"
    assert cause in answer["reason"]


def test_a_debug_build_is_noted_and_rtx_50_is_asked_in_its_own_names(plan_with, tmp_path):
    plan = plan_with("", 0, exports=True)
    plan = replace(plan, build=replace(plan.build, arch="sm_120", nvcc_flags=["-G"]))
    assert profiled(plan)["launches"][0]["rules"][-1]["rule"] == "DebugBuild"
    asked = (tmp_path / "calls").read_text()
    assert "dram__bytes_op_read.sum,dram__bytes_op_write.sum" in asked
    assert "dram__bytes_read" not in asked
