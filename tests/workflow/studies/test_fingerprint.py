import shutil

import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.config.schema import Build, Library, Parameter, Study
from kernel_ladder.workflow.studies.fingerprint import (
    fingerprint,
    fingerprint_today,
    tokens,
    variant_files,
)
from kernel_ladder.workflow.studies.sources import find_variants
from kernel_ladder.workflow.system.errors import UserError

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
        ('#define S "a b"', '#define S "a  b"'),
        ("#define C ' '", "#define C '\t'"),
        ("// why\ra = 1;", "// why\ra = 2;"),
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


@pytest.fixture
def place(tmp_path):
    return Workplace(tmp_path / "my project").with_toy()


def of(place, build=None, **study):
    find_variants(Project(place.folder), "toy")
    return fingerprint(Project(place.folder), place / STEP, build or Build(), Study(**study))


PASTED = "#define S(x) #x\n#define H(x) S(x)\n"
# The variant's first lines, build.nvcc_flags, build.host_flags, and the study's flags.
WAYS_IN = {
    "-include": ("", [], [], ["-include", "inc/k.h"]),
    "--pre-include": ("", ["--pre-include=k.h", "-Iinc"], [], []),
    "host -include": ("", [], ["-include", "inc/k.h"], []),
    "-I in the settings": ('#include "k.h"', ["-Inone,inc"], [], []),
    "-I for the host": ("#include <k.h>", [], ["-Iinc"], []),
    "-iquote": ('#include "k.h"', [], ["-iquote", "inc"], []),
    "macro": ('#define H "../../inc/k.h"\n#include H', [], [], []),
    "macro of a flag": ("#include H", [], [], ['-DH="k.h"', "-Iinc"]),
    "pasted macro": (f"{PASTED}#include H(k.h)", [], [], ["-Iinc"]),
    "on a GPU only": (f"{PASTED}#ifdef __CUDA_ARCH__\n#include H(k.h)\n#endif", [], [], ["-Iinc"]),
    "newer toolkit": ('#if V > 13\n#define H "k.h"\n#include H\n#endif', [], [], ["-Iinc"]),
    "comment": ('#include /* mine */ "k.h"', [], [], ["-Iinc"]),
    "continued line": ('#include \\\n "k.h"', [], [], ["-Iinc"]),
    "after a missing header": (
        f"#include <cublas_v2.h>\n{PASTED}#include H(k.h)",
        ["-Iinc"],
        [],
        [],
    ),
}


@pytest.mark.parametrize("way", WAYS_IN.values(), ids=WAYS_IN)
def test_a_header_counts_however_it_comes_in_and_python_alone_can_tell(place, way, monkeypatch):
    lines, nvcc_flags, host_flags, flags = way
    place.write(STEP, f"{lines}\n{place.read(STEP)}")
    place.write("inc/k.h", '#include "deeper.h"')
    place.write("inc/deeper.h", "int k = 1;")
    project, build = Project(place.folder), Build("sm_90", nvcc_flags, host_flags)
    config = (project, place / STEP, build, Study(flags=flags))
    then = fingerprint(*config)
    stored = {"00_plain": [project.relative(path) for path in variant_files(*config)[1:]]}
    assert "inc/deeper.h" in stored["00_plain"]

    with monkeypatch.context() as patch:
        patch.delattr("subprocess.run")
        assert fingerprint_today(*config, then, stored) == then
        place.write("inc/deeper.h", "int k = 2;")
        now = fingerprint_today(*config, then, stored)
    assert then != now == fingerprint(*config)


def test_a_header_that_only_another_build_takes_counts(place):
    place.write(STEP, f"{PASTED}#include H(LADDER_TILE.h)\n{place.read(STEP)}")
    for name in ("small", "wide"):
        place.write(f"variants/toy/{name}.h", "int k = 1;")
    tile = {"tile": Parameter(default="small", choices=["small", "wide"])}
    before = of(place, build_parameters=tile)
    place.write("variants/toy/wide.h", "int k = 2;")
    assert of(place, build_parameters=tile) != before


@pytest.mark.parametrize("header", ["device/launch.cuh", "harness/launch.cuh", "harness/ptx.cuh"])
def test_code_that_ends_up_in_kernels_counts(place, header):
    place.write(STEP, f'#include "harness/ptx.cuh"\n{place.read(STEP)}')
    before = of(place)
    place.write(f"kernels/{header}", (ROOT / "kernels" / header).read_text() + "int more;")
    assert of(place) != before


def test_spaces_count_where_a_macro_makes_a_string_of_them(place):
    def with_text(text):
        place.write(STEP, f"{PASTED}{text}")
        return of(place)

    assert with_text("f(H(a + b), c + d);") != with_text("f(H(a+b), c + d);")
    assert with_text("f(H(a + b), c + d);") == with_text("f(H(a  +  b), c+d);")


def test_two_headers_cannot_trade_their_text_unnoticed(place):
    place.write(STEP, '#include "a.h"\n#include "b.h"')
    prints = set()
    for a, b in ["xy", "yx"]:
        place.write("variants/toy/a.h", a)
        place.write("variants/toy/b.h", b)
        prints.add(of(place))
    assert len(prints) == 2


def test_libraries_data_and_the_reference_count(place):
    place.write("x.npy", "one")
    settings = [{}, {"libraries": {"z": Library()}}, {"files": {"terms": "x.npy"}}]
    settings.append({"reference": "cpu_loop"})
    before = [of(place, **each) for each in settings]
    assert len(set(before)) == 4
    place.write("x.npy", "two")
    place.edit("variants/toy/cpu_loop.cpp", "+ amount", "- amount")
    same = [of(place, **each) == old for each, old in zip(settings, before, strict=True)]
    assert same == [True, True, False, False]


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"files": {"terms": "x.npy"}}, 'files.terms: there is no file "x.npy"'),
        ({"reference": "cpu_lop"}, 'reference: .*Did you mean "cpu_loop"'),
    ],
)
def test_missing_data_or_a_missing_reference_is_named(place, study, message):
    with pytest.raises(UserError, match=f"configs/study/toy.yaml: {message}"):
        of(place, **study)


def test_headers_outside_the_project_count_wherever_they_can_be_seen(place, tmp_path):
    library = Workplace(tmp_path / "library")
    library.write("k.h", "int k = 1;")
    place.write(STEP, f"#include <k.h>\n{place.read(STEP)}")
    config = (Project(place.folder), place / STEP, Build(), Study(flags=[f"-I{library.folder}"]))
    then = fingerprint(*config)
    assert library / "k.h" not in variant_files(*config)
    assert fingerprint_today(*config, then, {}) == then
    library.write("k.h", "int k = 2;")
    assert fingerprint(*config) == fingerprint_today(*config, then, {}) != then
    shutil.rmtree(library.folder)
    place.write(STEP, f"// On a laptop.\n{place.read(STEP)}")
    assert fingerprint_today(*config, then, {}) == then
    place.edit(STEP, "+ amount", "- amount")
    assert fingerprint_today(*config, then, {}) != then
