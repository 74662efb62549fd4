"""run, load, compare and chart, as a notebook uses them."""

import csv
import io
import subprocess
import sys

import nbformat
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from workplace import Workplace

import kernel_ladder
from kernel_ladder import ROOT, UserError
from kernel_ladder.analysis.model.run import read_run

RELEASED = ROOT / "tests/released/v1/gpu_run"


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workplace(tmp_path)


def test_importing_the_package_imports_no_library():
    code = "import sys, kernel_ladder; print({'pandas', 'hydra', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
    assert {"run", "load", "compare", "chart", "UserError"} <= {*dir(kernel_ladder)}


def test_a_stored_run_is_loaded_charted_and_compared(place):
    table = kernel_ladder.load(RELEASED)
    assert set(table["study"]) == {"rabbit"}
    assert table["median_ms"].dtype == float
    assert isinstance(kernel_ladder.chart(table, "rabbit"), Figure)

    verdicts = kernel_ladder.compare(RELEASED, str(RELEASED))
    assert len(verdicts) == table["median_ms"].count()
    assert set(verdicts["speedup"].dropna()) == {1}
    assert not verdicts["verdict"].isin(["faster", "slower"]).any()
    assert sorted(verdicts["after_ms"]) == pytest.approx(sorted(table["median_ms"].dropna()))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kernel_ladder.load("h10"), 'Did you mean "h100"'),
        (lambda: kernel_ladder.load(ROOT / "README.md"), "not a run"),
        (lambda: kernel_ladder.load(3), "names no run"),
        (lambda: kernel_ladder.compare(RELEASED, RELEASED.with_name("import")), "in common"),
        (lambda: kernel_ladder.chart(kernel_ladder.load(RELEASED), "rabit"), "It has: rabbit"),
        (lambda: kernel_ladder.chart("rabbit", "rabbit"), "give a table"),
        (lambda: kernel_ladder.run(["n=1"]), "is no string"),
        (lambda: kernel_ladder.run("--dry-run"), "give no table"),
        (lambda: kernel_ladder.run("--corse", "1"), "--corse"),
        (lambda: kernel_ladder.run("studies=[rabit]"), 'Did you mean "rabbit"'),
    ],
)
def test_a_mistake_raises_a_user_error(place, call, words):
    with pytest.raises(UserError, match=words):
        call()


@pytest.mark.slow
def test_the_example_notebook_reaches_a_chart_and_a_second_run_follows(place, objects, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    place.with_objects(objects)
    notebook = nbformat.read(ROOT / "examples/notebook/pytorch_to_chart.ipynb", 4)
    again = """
        Path("variants/swiglu/cpu_numpy.py").write_text("def run(gate): return gate")
        second = kernel_ladder.run("studies=[swiglu]", "timing.processes=2")
        assert second.equals(kernel_ladder.load())
        print(",".join(second.columns))
        for each in (table, second):
            print(each.to_csv(columns=["variant", "status"], header=False, index=False), end="")
    """
    notebook.cells.append(nbformat.v4.new_code_cell(again))
    NotebookClient(notebook, timeout=900).execute()

    *_, running, charting, second = (cell.get("outputs") for cell in notebook.cells)
    assert "100%" in "".join(each.get("text", "") for each in running)
    assert "image/png" in charting[0]["data"]
    printed = "".join(each["text"] for each in second if each["name"] == "stdout")
    columns, *rows = csv.reader(io.StringIO(printed))
    assert columns == list(place.summary()[0])
    assert [status for variant, status in rows if variant == "cpu_numpy"][:2] == ["ok", "failed"]

    run = read_run(place / "results/run")[0]
    checked = {each.variant: each for each in run.results if each.case == "n=3001"}
    assert [checked[name].status for name in ("00_eager", "01_triton")] == ["ok", "ok"]
    assert not any(each.timings for each in run.results)
