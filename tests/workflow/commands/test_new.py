"""tests/test_wheel.py runs the new study, by following the tutorial."""

import pytest
from workplace import Workplace

from kernel_ladder.analysis.model.run import read_run
from kernel_ladder.workflow.commands import new
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError


def files(folder):
    return {path: path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["My-kernel_2", "no"])
def test_it_makes_two_steps_in_under_60_lines_that_run_alone(tmp_path, name):
    new.main(Project(tmp_path), name)
    assert sum(len(text.splitlines()) for text in files(tmp_path).values()) < 60
    plan = make_plan(Project(tmp_path), [])
    assert plan.reported == [name]
    assert [each.source.parent for each in plan.studies[name].variants] == [None, "00_naive"]


@pytest.mark.parametrize(
    "name",
    ["", "2d", "../up", "a/b", "a b", "é", "x" * 65, "new", "AES", "harness", "streams", "index"],
)
def test_a_bad_name_is_refused(tmp_path, name):
    with pytest.raises(UserError, match=r"my_"):
        new.main(Project(tmp_path), name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "mine", ["configs/study/a.yaml", "configs/study/a.yml", "kernels/a/x.hpp", "variants/a/0.cu"]
)
def test_nothing_is_overwritten_or_added_to(tmp_path, mine):
    Workplace(tmp_path).write(mine, "mine")
    with pytest.raises(UserError, match="exists"):
        new.main(Project(tmp_path), "a")
    assert files(tmp_path) == {tmp_path / mine: "mine"}


def test_a_failed_write_leaves_no_half_study(tmp_path):
    Workplace(tmp_path).write("configs", "in the way")
    with pytest.raises(NotADirectoryError):
        new.main(Project(tmp_path), "a")
    assert list(files(tmp_path)) == [tmp_path / "configs"]


def test_a_python_study_has_two_steps_in_under_50_lines(tmp_path):
    new.main(Project(tmp_path), "My-kernel_2", python=True)
    assert sum(len(text.splitlines()) for text in files(tmp_path).values()) < 50
    variants = make_plan(Project(tmp_path), []).studies["My-kernel_2"].variants
    assert [each.source.parent for each in variants] == [None, "00_eager"]


@pytest.mark.slow
def test_the_python_studys_steps_are_right(tmp_path, objects):
    place = Workplace(tmp_path).with_objects(objects)
    new.main(Project(tmp_path), "mine", python=True)
    place.ladder("try", "mine", "01_triton.py", "rows=8")
    (run,) = read_run(place / "results/attempts/mine/01_triton/001")
    assert {(each.variant, each.status) for each in run.results} == {
        ("00_eager", "ok"),
        ("01_triton", "ok"),
    }
    assert run.libraries["triton"]


def test_it_names_the_packages_that_a_python_study_lacks(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(new, "find_spec", lambda name: name == "torch")
    new.main(Project(tmp_path), "mine", python=True)
    assert "`pip install triton`" in capsys.readouterr().out
