import sys
from dataclasses import replace

import pytest
from reader import PYTHON_ALONE
from synthetic import result, save, study_run
from workplace import Workplace

from kernel_ladder.analysis.model.run import FORMAT


@pytest.fixture
def place(tmp_path):
    results = [result(name, size, 2) for name in ("00_a", "01_b") for size in (1, 2, 4)]
    save(tmp_path / "run", study_run(results))
    return Workplace(tmp_path)


def test_it_needs_python_alone_and_gives_the_same_bytes_twice(place):
    place.ladder("render", "run", PYTHONHASHSEED="1")
    first = place.report()
    place.write("matplotlibrc", "axes.facecolor: pink\n")
    place.call([sys.executable, "-c", PYTHON_ALONE, "render", "run"], PATH="", PYTHONHASHSEED="2")
    assert place.report() == first
    assert any(name.endswith(".svg") for name in first)
    assert place.bad_links() == []


def test_every_figure_names_its_card_date_and_commit(place):
    place.ladder("render", "run")
    figures = place.read("reports/html/made_up.html").split("<figure>")[1:]
    label = "Test Card, recorded 2020-01-01, commit abc"
    assert {label in figure.partition("</figure>")[0] for figure in figures} == {True}


def test_files_are_named_by_title_and_those_of_an_earlier_render_go(place):
    place.write("reports/html/tables/gone.csv", "")
    place.write("reports/html/figures/gone.svg", "")
    place.write("reports/html/gone.html", "")
    place.write("reports/html/notes.txt", "the user's")
    place.ladder("render", "run")
    names = place.report()
    assert [name for name in names if "gone" in name] == []
    assert names.keys() >= {
        "notes.txt",
        "figures/made_up-sweep-default-throughput-over-size.svg",
        *(f"tables/made_up-verification.{suffix}" for suffix in ("csv", "md", "tex")),
    }


def test_a_damaged_newer_or_missing_run_is_refused_by_name(place):
    save(place / "newer", replace(study_run(), format=FORMAT + 1))
    place.write("run/made_up.json", place.read("run/made_up.json")[:100])
    assert "run/made_up.json: damaged" in place.ladder("render", "run", status=2)
    message = place.ladder("render", "newer", status=2)
    assert f"newer/made_up.json: this run has format {FORMAT + 1}" in message
    assert "nowhere: there is no such file" in place.ladder("render", "nowhere", status=2)
    assert not (place / "reports").exists()
