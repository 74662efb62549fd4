"""Exclusions, experiments and build parameters."""

import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError


@pytest.fixture
def toy(tmp_path):
    place = Workplace(tmp_path).with_toy()
    source = place.read("variants/toy/00_plain.cu")
    place.write("variants/toy/01_sized.cu", source.replace("32", "LADDER_THREADS"))
    place.write("variants/toy/what_if_wide.cu", source.replace("32", "64"))
    place.edit(
        "configs/study/toy.yaml", "checks:", "build_parameters: {threads: {default: 32}}\nchecks:"
    )
    return place


def planned(toy, sweep):
    toy.write("configs/sweep/mine.yaml", sweep)
    return make_plan(Project(toy.folder), ["sweep=mine"]).studies["toy"]


def sizes_by_build(toy, sweep):
    study = planned(toy, sweep)
    return {
        each.name: [int(case.rpartition("=")[2]) for case in study.cases_for(each, study.cases)]
        for each in study.variants
    }


def test_an_experiment_runs_only_the_cases_that_name_it(toy):
    assert "what_if_wide" not in sizes_by_build(toy, "cases: {size: 1}")
    sizes = sizes_by_build(toy, "cases: [{size: 1}, {size: 2, variants: what_if_wide}]")
    assert sizes == {"00_plain": [1], "01_sized": [1], "cpu_loop": [1], "what_if_wide": [2]}


def test_each_value_is_a_build_of_the_variants_that_read_it(toy):
    study = planned(toy, "cases: {size: 1, threads: [16, 32, 2^6]}")
    builds = {
        each.name: (each.source.role, each.source.parent, each.build) for each in study.variants
    }
    assert builds == {
        "00_plain": ("step", None, {}),
        "01_sized": ("step", "00_plain", {"threads": "32"}),
        "01_sized@threads=16": ("experiment", "01_sized", {"threads": "16"}),
        "01_sized@threads=64": ("experiment", "01_sized", {"threads": "64"}),
        "cpu_loop": ("baseline", None, {}),
    }
    assert all(study.cases_for(each, study.checks) == study.checks for each in study.variants)


def test_another_default_changes_only_the_fingerprints_of_its_readers(toy):
    before = planned(toy, "cases: {size: 1}").variants
    toy.edit("configs/study/toy.yaml", "default: 32", "default: 64")
    after = planned(toy, "cases: {size: 1}").variants
    changed = [a.name for a, b in zip(before, after, strict=True) if a.fingerprint != b.fingerprint]
    assert changed == ["01_sized"]


def test_exclusions_match_cases_variants_and_builds(toy):
    sweep = """
cases: {size: {from: 1KiB, to: 4KiB, times: 2}, threads: [16, 32, 64]}
exclude:
  - {size: 2k}
  - {size: 4KiB, variants: cpu_loop}
  - {threads: 16}
  - {threads: 64, size: 1024}
"""
    assert sizes_by_build(toy, sweep) == {
        "00_plain": [1024, 4096],
        "01_sized": [1024, 4096],
        "01_sized@threads=64": [4096],
        "cpu_loop": [1024],
    }


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ("cases: {thread: 16}", 'Did you mean "threads"?'),
        ("cases: {threads: 16, variants: 00_plain}", "LADDER_THREADS"),
        ("cases: {threads: {from: 1, to: 5000, step: 1}}", "5,000 builds"),
        ("cases: {size: 1}\nexclude: {siz: 1}", 'Did you mean "size"?'),
        ("cases: {size: 1}\nexclude: {size: 1}", "leaves no case"),
        ("cases: {size: 1}\nexclude: [{}]", "exclude everything"),
    ],
)
@pytest.mark.slow
def test_a_mistake_names_the_file_and_the_remedy(toy, sweep, words):
    with pytest.raises(UserError, match=r"^configs/sweep/mine\.yaml") as error:
        planned(toy, sweep)
    assert words in str(error.value)
