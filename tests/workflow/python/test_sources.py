"""What is read from .py files without running them: variants, fingerprints, and versions."""

import venv

import pytest
from workplace import Workplace

from kernel_ladder.workflow.building.python_glue import class_name, problem_class
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.python.interpreter import find_interpreter, library_versions
from kernel_ladder.workflow.python.syntax import tokens as python_tokens
from kernel_ladder.workflow.studies.sources import find_variants, study_files
from kernel_ladder.workflow.studies.tokens import tokens
from kernel_ladder.workflow.system.errors import UserError

STEP = '''"""A title.

Its description.
"""
import _helper, torch
from ops.norm import rms
SOURCE = "_raw.cuh"
def run(x, block):
    """Does nothing."""
    return 0  # a comment
'''


@pytest.fixture
def place(tmp_path):
    place = Workplace(tmp_path)
    place.write("configs/study/s.yaml", "build_parameters: {block: {default: 1}, b: {default: 2}}")
    place.write("kernels/s/problem.py", "import shapes\nraise SystemExit('imported')")
    place.write("variants/s/00_step.py", STEP)
    place.write("variants/s/01_cuda.cu", '#include "s/problem.hpp"')
    place.write("variants/s/_helper.py", "from . import _deeper")
    for name in ("variants/s/_deeper.py", "variants/s/_raw.cuh", "variants/s/_unused.py"):
        place.write(name, "")
    for name in ("kernels/s/shapes.py", "ops/__init__.py", "ops/norm.py", "ops/unused.py"):
        place.write(name, "")
    return place


def test_helpers_and_scripts_are_no_variants(place, capsys):
    place.write("variants/s/02_bench.yaml", "command: python variants/s/02_bench.py")
    place.write("variants/s/02_bench.py", "def run(): pass")
    place.write("variants/s/plot.py", "print(1)")
    place.write("variants/s/03_broken.py", "def (")
    place.write("variants/s/torch.py", '"""Parent: 00_step"""\nfrom _helper import run')
    found = find_variants(Project(place.folder), "s")
    assert [(each.path.name, each.parent) for each in found] == [
        ("00_step.py", None),
        ("01_cuda.cu", "00_step"),
        ("02_bench.yaml", "01_cuda"),
        ("03_broken.py", "02_bench"),
        ("torch.py", "00_step"),
    ]
    assert (found[0].title, found[0].description) == ("A title.", "Its description.")
    assert "variants/s/plot.py has no run()" in capsys.readouterr().err


def test_a_variant_is_made_of_its_imports_and_its_problem(place):
    def names(variant):
        files = study_files(Project(place.folder), place / f"variants/s/{variant}")
        return {path.name for path in files} - {variant}

    assert names("01_cuda.cu") == {"problem.py", "shapes.py"}
    own = {"_helper.py", "_deeper.py", "_raw.cuh", "__init__.py", "norm.py"}
    assert names("00_step.py") == own | names("01_cuda.cu")


def test_comments_and_layout_are_no_code():
    plain = python_tokens(STEP)
    for old, new in [
        ("A title", "B"),
        ("nothing", "all"),
        ("# a", "#"),
        ('"_raw.cuh"', "'_raw.cuh'"),
    ]:
        assert python_tokens(STEP.replace(old, new)) == plain
    for old, new in [("0  #", "0.0  #"), ("0  #", "False  #"), ("x, block", "block, x")]:
        assert python_tokens(STEP.replace(old, new)) != plain
    assert python_tokens("if a:\n  b\n  c") != python_tokens("if a:\n  b\nc")
    assert python_tokens("x[a:]") != python_tokens("x[:a]")


@pytest.mark.slow
def test_planning_imports_nothing_and_a_librarys_version_is_no_part_of_the_fingerprint(place):
    def planned(*words):
        return make_plan(Project(place.folder), words).studies["s"].variants[0]

    venv.create(place / "env", symlinks=True)
    (site,) = place.folder.glob("env/lib/*/site-packages")
    place.write(site / "triton-9.1.dist-info/METADATA", "Name: pytorch-triton\nVersion: 9.1")
    ours, theirs = planned(), planned("python=env")
    assert ours.build == {"block": "1"}
    assert theirs.libraries == {"python": ours.libraries["python"], "triton": "9.1"}
    assert theirs.fingerprint == ours.fingerprint
    assert theirs.store_key != ours.store_key

    place.write("ops/norm.py", "# only a comment")
    assert planned().store_key == ours.store_key
    place.write("ops/norm.py", "rms = 1")
    assert planned().fingerprint != ours.fingerprint


def test_a_bad_interpreter_is_refused(place):
    with pytest.raises(UserError, match='python: there is no program "envv/bin/python"'):
        find_interpreter("envv/bin/python", place.folder)
    place.write("fake", "#!/bin/sh\necho hello")
    (place / "fake").chmod(0o755)
    with pytest.raises(UserError, match="does not run as Python 3"):
        library_versions(Project(place.folder), "fake", "s", [place / "variants/s/00_step.py"])


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("struct Job { int n; }; struct Mix final : ladder::Problem { struct In {}; };", "Mix"),
        (
            "namespace a::b { namespace { } class Problem : public streams::Problem {};\n"
            "struct Cpu : ladder::CpuVariant<Problem> {}; }",
            "a::b::Problem",
        ),
        ("template <class T> struct Sum : ladder::Problem {}; struct F : Sum<float> {};", "F"),
        ("// struct A : ladder::Problem {};\nstruct Error : std::runtime_error {};", None),
    ],
)
def test_the_class_of_a_cpp_problem_is_found(header, name):
    assert problem_class(tokens(header)) == name


def test_a_python_problem_is_named_in_camel_case():
    assert [class_name(each) for each in ("softmax", "layer_norm-2d")] == ["Softmax", "LayerNorm2d"]
