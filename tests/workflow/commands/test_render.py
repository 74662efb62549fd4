import sys
from dataclasses import replace

import pytest
from synthetic import result, save, study_run
from workplace import Workplace

from kernel_ladder.analysis.run import FORMAT

# As on a system that has neither Linux's modules nor any tool.
PYTHON_ALONE = """
import sys
sys.modules.update(fcntl=None, pynvml=None, snakemake=None)
from kernel_ladder.workflow.cli import main
main()
"""


@pytest.fixture
def place(tmp_path):
    results = [result(name, size, 2) for name in ("00_a", "01_b") for size in (1, 2, 4)]
    save(tmp_path / "run", study_run(results))
    return Workplace(tmp_path)


def test_it_needs_python_alone_and_gives_the_same_bytes_twice(place):
    place.ladder("render", "run", PYTHONHASHSEED="1")
    first = place.report()
    place.call([sys.executable, "-c", PYTHON_ALONE, "render", "run"], PATH="", PYTHONHASHSEED="2")
    assert place.report() == first
    assert any(name.endswith(".svg") for name in first)
    assert place.bad_links() == []


def test_every_figure_names_its_card_date_and_commit(place):
    place.ladder("render", "run")
    figures = place.read("reports/html/made_up.html").split("<figure>")[1:]
    label = "Test Card, recorded 2020-01-01, commit abc"
    assert {label in figure.partition("</figure>")[0] for figure in figures} == {True}


def test_hostile_text_in_a_run_stays_text(place):
    hostile = "<script>alert(1)</script> $\\oops{$"
    run = study_run()
    card = replace(run.machine.card, name=hostile)
    variants = [replace(each, title=hostile, source=hostile) for each in run.variants]
    save(place / "run", replace(run, machine=replace(run.machine, card=card), variants=variants))
    place.ladder("render", "run")
    assert "&lt;script&gt;" in place.read("reports/html/made_up.html")
    assert [name for name, content in place.report().items() if b"<script" in content] == []


def test_a_damaged_newer_or_missing_run_is_refused_by_name(place):
    save(place / "newer", replace(study_run(), format=FORMAT + 1))
    place.write("run/made_up.json", place.read("run/made_up.json")[:100])
    assert "run/made_up.json: damaged" in place.ladder("render", "run", status=2)
    message = place.ladder("render", "newer", status=2)
    assert f"newer/made_up.json: this run has format {FORMAT + 1}" in message
    assert "nowhere: there is no such run" in place.ladder("render", "nowhere", status=2)
    assert not (place / "reports").exists()
