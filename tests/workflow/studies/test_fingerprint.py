import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.config.schema import Build, Study
from kernel_ladder.workflow.studies.fingerprint import fingerprint, tokens

STEP = "variants/toy/00_plain.cu"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a = b;", "a=b; // why"),
        ("a = b;", "/* one\ntwo */ a\r\n  = b;"),
        ("#define A 1\n", "#define A \\\n  1  // why\n"),
        ("n = 1'000; m = 2'000;", "n = 1'000; /* it's */ m = 2'000;"),
    ],
)
def test_comments_and_layout_do_not_count(one, other):
    assert tokens(one) == tokens(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('s = "a // b";', 's = "a // c";'),
        ('s = "a b";', 's = "a  b";'),
        ('s = R"(" // b)";', 's = R"(" // c)";'),
        ("a++ + b", "a + ++b"),
        ("#define A(x) x", "#define A (x) x"),
        ("#define A\nb", "#define A b"),
    ],
)
def test_whatever_changes_the_program_counts(one, other):
    assert tokens(one) != tokens(other)


def test_study_headers_and_flags_count_but_not_the_harness_or_the_folder(tmp_path):
    def of(place, flags=()):
        build = Build(nvcc_flags=list(flags))
        return fingerprint(Project(place.folder), place / STEP, build, Study())

    first = of(Workplace(tmp_path / "first").with_toy())
    place = Workplace(tmp_path / "second").with_toy()
    header = "kernels/harness/problem.hpp"
    place.write(header, (ROOT / header).read_text() + "int more;")
    place.edit("variants/toy/cpu_loop.cpp", "+ amount", "- amount")
    assert of(place) == first
    assert of(place, ["-O2"]) != first
    place.edit("kernels/toy/problem.hpp", "+ amount", "- amount")
    assert of(place) != first
