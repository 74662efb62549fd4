import sys
from dataclasses import replace

import pytest
from reader import PYTHON_ALONE
from synthetic import result, save, study_run
from workplace import Workplace

from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.model.run import FORMAT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.rendering import bring_up_to_date


@pytest.fixture
def place(tmp_path):
    results = [result(name, size, 2) for name in ("00_a", "01_b") for size in (1, 2, 4)]
    save(tmp_path / "run", study_run(results))
    return Workplace(tmp_path)


@pytest.mark.slow
def test_it_needs_python_alone_and_gives_the_same_bytes_twice(place):
    place.ladder("render", "run", PYTHONHASHSEED="1")
    first = place.report()
    place.write("matplotlibrc", "axes.facecolor: pink\n")
    place.call([sys.executable, "-c", PYTHON_ALONE, "render", "run"], PATH="", PYTHONHASHSEED="2")
    assert place.report() == first
    assert any(name.endswith(".svg") for name in first)
    assert place.bad_links() == []


@pytest.mark.slow
def test_a_page_names_its_gpu_date_and_commit_once_and_every_download_does(place):
    place.ladder("render", "run")
    label, files = b"Test Card, recorded 2020-01-01, commit abc", place.report()
    assert {text.count(label) for name, text in files.items() if name.endswith(".html")} == {1}
    assert {label in text for name, text in files.items() if "/" in name} == {True}


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_damaged_newer_or_missing_run_is_refused_by_name(place):
    save(place / "newer", replace(study_run(), format=FORMAT + 1))
    place.write("run/made_up.json", place.read("run/made_up.json")[:100])
    assert "run/made_up.json: damaged" in place.ladder("render", "run", status=2)
    message = place.ladder("render", "newer", status=2)
    assert f"newer/made_up.json: this run has format {FORMAT + 1}" in message
    assert "nowhere: there is no such file" in place.ladder("render", "nowhere", status=2)
    assert not (place / "reports").exists()


def test_a_recorded_step_has_todays_comment_while_its_code_is_the_same(tmp_path):
    place, run = Workplace(tmp_path), study_run()
    run.variants[:] = [replace(each, source="// Then.\nint a;\n") for each in run.variants]
    place.write("configs/study/made_up.yaml", "parameters: {size: {type: bytes, default: 1}}")
    place.write("variants/made_up/00_a.cu", "// Now.\nint a;\n")
    place.write("variants/made_up/01_b.cu", "// Now.\nint b;\n")
    (shown,) = views = [DisplayedRun(run, "recorded")]
    bring_up_to_date(Project(tmp_path), views, [])
    assert [each.title for each in shown.run.variants] == ["Now.", "01_b"]
