"""CUDA as people write it: emulated where that can be done, and no failure where it cannot."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.build import Builder, BuildResult
from kernel_ladder.workflow.building.cuda_syntax import rewritten
from kernel_ladder.workflow.building.emulation_gaps import emulation_gap
from kernel_ladder.workflow.commands import apply
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages import sanitize, verify
from kernel_ladder.workflow.planning.plan import HOST, SANITIZED
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

FEATURES = Path(__file__).parents[1] / "features"
STEP = "variants/ordinary/00_launches.cu"


@pytest.fixture
def place(tmp_path, objects):
    shutil.copytree(FEATURES, tmp_path, dirs_exist_ok=True)
    return Workplace(tmp_path).with_objects(objects)


def planned(place):
    plan = make_plan(Project(place.folder), ["studies=ordinary", "build.strict=true"])
    return plan, plan.studies["ordinary"].variants[0]


def build_for(target, plan, variant):
    return Builder.for_plan(plan, target, "ordinary").build(variant.source)


def verdict(plan, variant):
    for target in plan.targets(variant):
        build_for(target, plan, variant)
    verify.verify(plan, variant)
    return verify.verdicts(plan, variant)["size=100"]


@pytest.mark.parametrize("target", [HOST, SANITIZED])
def test_launches_and_shared_memory_are_emulated(emulate, target):
    (answer,) = emulate("ordinary", "00_launches", [{}], target, FEATURES)
    assert (answer["status"], answer.get("unit")) == ("ok", "FLOP"), answer


def test_the_last_step_of_the_example_is_right_on_ragged_shapes(emulate):
    shapes = [(129, 127, 19), (130, 132, 44), (1, 1, 1)]
    cases = [{"m": m, "n": n, "k": k} for m, n, k in shapes]
    answers = emulate("sgemm", "04_double_buffered", cases, HOST, ROOT / "examples/sgemm")
    assert [answer["status"] for answer in answers] == ["ok"] * 3, answers


@pytest.mark.parametrize(
    ("before", "callee"),
    [
        ("; ", "a::b<c<int>, (1 > 0)>"),
        ("if (x) ", "::k"),
        ("if (x) ", "(*f)"),
        ("else ", "p->table[i].f"),
        ("case 1: ", "pick<T>(x)"),
        ("{ ", "T::template k<2>"),
    ],
)
def test_a_launch_starts_where_its_kernel_does(before, callee):
    text = rewritten(f"{before}{callee} << <g,\nb>> > (x);")
    assert text.startswith(f"{before} ::ladder::emulation::configured(")
    assert text.endswith(f"{{ {callee} (ladder_arguments...); }}), g,\nb) (x);")


@pytest.mark.parametrize(
    "text",
    [
        "friend O& operator<<<T>(O&, A<B<C<T>>>(x));",
        'auto s = "k<<<1, 1>>>()";',
        'auto s = R"+(\n#" k<<<1, 1>>>() )+";',
        'out << "n=" << n;',
        "out << ' ' << '\\n' << '\"' << n;",
        'out <<\n# 3 "a.cu" 3 4\n"n="\n# 3 "a.cu"\n<< n;',
    ],
)
def test_what_only_looks_like_a_launch_stays(text):
    launch = "k<<<1, 1>>>();"
    assert rewritten(f"{text} {launch}") == text + rewritten(f" {launch}")


def test_a_header_in_an_include_folder_counts_as_source(place):
    plan, before = planned(place)
    builder = Builder.for_plan(plan, HOST, "ordinary")
    built = builder.digest(before.source)
    place.edit("include/scale.cuh", "kFactor * ", "kFactor + ")
    assert planned(place)[1].fingerprint != before.fingerprint
    assert builder.digest(before.source) != built


def test_a_real_error_is_a_failure_and_keeps_its_file_and_line(place):
    place.edit(STEP, "greet<<<1, 1>>>(", "greet<<<1, 1>>>(typo + ")
    line = place.read(STEP).partition("typo")[0].count("\n") + 1
    plan, variant = planned(place)
    assert verdict(plan, variant)["reason"] == "does not compile"
    assert f"{STEP}:{line}:" in Builder.for_plan(plan, HOST, "ordinary").outcome(variant.source).log


def test_what_only_nvcc_builds_is_unverified_and_no_failure(place, monkeypatch):
    place.edit(STEP, "nothing() {}", 'nothing() { asm volatile("membar.gl;"); }')
    plan, variant = planned(place)
    reason = "needs a GPU: the emulation lacks inline PTX"
    assert verdict(plan, variant) == {"status": "unverified", "reason": reason}
    assert verify.measurable(plan, variant) == []

    build_for(SANITIZED, plan, variant)
    sanitize.sanitize(plan, variant)
    assert sanitize.findings(plan, variant) == {}

    monkeypatch.setattr(apply, "_builder", lambda *_: Builder.for_plan(plan, HOST, "ordinary"))
    with pytest.raises(UserError, match=f"{STEP} {reason}"):
        apply.main(plan.project, "ordinary", "best", [], place / STEP, place / "out")
    assert not (place / "out").exists()


@pytest.mark.parametrize(
    ("error", "lacking", "needs_nvcc"),
    [
        ("fatal error: cublas_v2.h: No such file or directory", "cublas_v2.h", False),
        ("error: 'thrust' has not been declared", "thrust", False),
        ("undefined reference to `cudaGraphLaunch(...)'", "cudaGraphLaunch", False),
        ("error: 'cudaMaloc' was not declared; did you mean 'cublasX'?", "cudaMaloc", True),
        ("error: 'clock64' was not declared in this scope", "clock64", True),
        ("error: inconsistent operand constraints in an 'asm'", "inline PTX", True),
    ],
)
def test_the_reason_names_what_the_emulation_lacks(error, lacking, needs_nvcc):
    host = BuildResult("", False, f"a.cu:1:2: {error}", [])
    reason = f"needs a GPU: the emulation lacks {lacking}"
    assert emulation_gap(host, replace(host, ok=True)) == reason
    assert emulation_gap(host, None) == (None if needs_nvcc else reason)
    assert emulation_gap(host, host) is None
