"""Tuning a CPU variant, which gets real times without a GPU."""

import pytest
from workplace import Workplace

from kernel_ladder.analysis.summaries.tuning import space_figures
from kernel_ladder.workflow.commands import tune
from kernel_ladder.workflow.config.cases import CaseSpace
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.config.tuned import apply_tuning, write_tuning
from kernel_ladder.workflow.hardware.machine import detect
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.rendering import bring_up_to_date, displayed_runs
from kernel_ladder.workflow.runs.tuning import _distance
from kernel_ladder.workflow.system.errors import UserError

# Less waste is faster, and none is fastest but wrong.
WASTE = """
    for (volatile int i = 0; i < LADDER_WASTE; i = i + 1) {}
    if (LADDER_WASTE == 0 && size > 0) sums.data()[0] = ~sums.data()[0];
"""
PARAMETER = "build_parameters: {waste: {default: 200000, tune: [0, 1000]}}\nchecks:"


def wasteful(folder):
    place = Workplace(folder).with_toy()
    place.edit("variants/toy/cpu_loop.cpp", "// Tests plant faults here.", WASTE)
    place.edit("configs/study/toy.yaml", "checks:", PARAMETER)
    return place


def waste_of(place, *overrides):
    study = make_plan(Project(place.folder), overrides).studies["toy"]
    return study.variant("cpu_loop").build["waste"]


def test_the_fastest_right_candidate_is_confirmed_kept_used_and_plotted(tmp_path, objects):
    place = wasteful(tmp_path).with_objects(objects)
    printed = place.ladder("tune", "toy", "cpu_loop", "size=2k", "--budget", "10min")
    assert "The winner is waste=1000: measured afresh" in printed
    assert "cpu_loop@waste=0: sums[0] is" in printed

    assert waste_of(place) == "1000"
    assert waste_of(place, "tuned=false") == "200000"
    assert waste_of(place, "study.toy.build_parameters.waste.default=5") == "5"

    place.ladder("try", "toy", "cpu_loop")
    place.ladder("render", "results/attempts/toy/cpu_loop/001")
    page = place.read("reports/html/toy.tuning.html")
    assert "The winner is waste=1000" in page and "toy-tuning-" in page
    assert {row["stale"] for row in place.summary()} == {"false"}
    assert "Stale, " not in page

    def said():
        (view,) = views = displayed_runs(project, str(place / "results/attempts/toy/cpu_loop/001"))
        bring_up_to_date(project, views, [])
        (search,) = view.tunings
        return [search.sweeps[0].description, *(each.caption for each in space_figures(search))]

    project = Project(place.folder)
    place.edit("variants/toy/cpu_loop.cpp", "i = i + 1", "i = i + 2")
    assert [text.startswith("Stale, ") for text in said()] == [True] * 3
    (place / "variants/toy/cpu_loop.cpp").unlink()
    assert said()[0].startswith("Stale, ")


def test_a_spent_budget_ends_the_search_after_one_batch(tmp_path, objects, monkeypatch, capsys):
    place = wasteful(tmp_path).with_objects(objects)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0})
    tune.main(Project(place.folder), "toy", "cpu_loop", ["size=1k,2k"], "0.01s")
    assert "Builds tried: 1 of 3. Candidates verified and timed: 2." in capsys.readouterr().out
    assert waste_of(place) == "200000"
    assert "size: {default: 2048}" in place.read(f"configs/tuned/{detect()[0].name}/toy.yaml")


def test_neighbours_of_the_best_come_first():
    axes = {"a": [1, 2, 64], "b": [8, 16], "streams": [1, 2]}
    best = {"a": "2", "b": "8", "streams": "1"}
    assert _distance(axes, {"a": "64", "b": "8"}, best) < _distance(
        axes, {"a": "1", "b": "16"}, best
    )


@pytest.mark.parametrize(
    ("variant", "words", "budget", "remedy"),
    [
        ("cpu_loop", [], "soon", "90s"),
        ("cpu_loop", ["wast=1,2"], "1", 'Did you mean "waste"?'),
        ("cpu_loop", ["waste=5"], "1", "nothing to search"),
        ("00_plain", ["size=1,2"], "1", "takes a GPU"),
    ],
)
def test_a_mistake_is_explained(tmp_path, variant, words, budget, remedy):
    with pytest.raises(UserError) as error:
        tune.main(Project(wasteful(tmp_path).folder), "toy", variant, words, budget)
    assert remedy in str(error.value)


def test_a_tuned_file_that_no_longer_fits_is_named(tmp_path):
    place, name = wasteful(tmp_path), f"configs/tuned/{detect()[0].name}/toy.yaml"
    place.write(name, "build_parameters: {wast: {default: 1}}")
    with pytest.raises(UserError, match=f'^{name}.*"waste"'):
        waste_of(place)


def test_a_study_under_a_shipped_ones_name_takes_none_of_its_tuning(tmp_path):
    Workplace(tmp_path).write("configs/study/aes.yaml", "build_parameters: {mine: {default: 1}}")
    project = Project(tmp_path)
    assert project.find("configs/tuned/h100/aes.yaml")
    (composition,) = compose(project, [])
    space = CaseSpace("aes", composition.config.study["aes"])
    apply_tuning(project, composition, "h100")
    write_tuning(project, "h100", space, {"mine": 2})
    apply_tuning(project, composition, "h100")
    assert space.build_defaults() == {"mine": 2}
