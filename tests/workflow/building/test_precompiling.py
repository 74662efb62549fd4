"""The precompiled header saves time, and changes nothing else."""

import pytest
from workplace import TOY, Workplace

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.planning.planner import make_plan

LOOP = "variants/toy/cpu_loop.cpp"
pytestmark = [pytest.mark.xdist_group("precompiling"), pytest.mark.slow]


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    return Workplace(tmp_path_factory.mktemp("precompiling")).with_toy()


@pytest.fixture(scope="module")
def compiled(place):
    """`compiled(text)` gives the object's bytes, and whether g++ read the precompiled header."""
    plan = make_plan(Project(place.folder), ["build.host_flags=[-O3, -H]"])
    builder = Builder.for_plan(plan, HOST, "toy")

    def compile_text(text):
        place.write(LOOP, text)
        path = builder.compile(place / LOOP)
        return path.read_bytes(), builder.log(path).startswith("! ")

    return compile_text


def test_a_cut_precompiled_header_is_made_again(compiled, place, monkeypatch):
    monkeypatch.setenv("LADDER_CACHE", str(place / "cache"))
    text = (TOY / LOOP).read_text()
    first, was_used = compiled(text)
    assert was_used
    (precompiled,) = place.folder.glob("cache/**/*.gch")
    precompiled.write_bytes(precompiled.read_bytes()[: 1 << 20])
    assert compiled(text + "\n") == (first, True)


@pytest.mark.parametrize(
    "text",
    [
        "int sched_yield = 1;",  # <memory> declares a function of this name
        '#pragma GCC optimize("O2")\n#include "toy/problem.hpp"',
        '#define _GLIBCXX_ASSERTIONS\n#include "toy/problem.hpp"',
    ],
    ids=["no harness", "pragma", "macro"],
)
def test_a_source_that_it_could_change_does_not_get_it(compiled, text):
    assert not compiled(text)[1]
