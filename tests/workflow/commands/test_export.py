import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pdflatex import compiled, needs_pdflatex, sizes
from reader import PYTHON_ALONE, hostile_run
from synthetic import measured, save, study_run
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.downloads.latex import COLUMN_WIDTH, PAGE_HEIGHT, PAGE_WIDTH
from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.workflow.commands import export
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.system.errors import UserError


@pytest.fixture
def place(tmp_path):
    save(tmp_path / "run", hostile_run())
    return Workplace(tmp_path)


def call(place, *only, only_list=False, out="paper", width=3.3):
    export.main(Project(place.folder), str(place / "run"), [*only], only_list, Path(out), width)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.slow
def test_it_needs_python_alone_and_gives_the_same_bytes_twice(place):
    place.call([sys.executable, "-c", PYTHON_ALONE, "export", "run"], PATH="", PYTHONHASHSEED="1")
    call(place)
    written = files(place / "reports/export")
    assert written == files(place / "paper")
    assert {"made_up-methods.tex", "made_up-methods.md", "made_up-map.pdf"} <= written.keys()
    for name, content in written.items():
        assert name.endswith((".csv", ".pdf")) or b"<script" not in content
        assert not name.endswith(".tex") or (content.isascii() and b"50% &" not in content)


@pytest.mark.parametrize("inches", [3.3, 7])
@pytest.mark.slow
def test_a_figure_is_as_wide_as_asked_with_its_fonts_embedded_as_truetype(place, inches):
    call(place, "made_up-map", width=inches)
    (pdf,) = files(place / "paper").values()
    assert float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) == pytest.approx(72 * inches)
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf and b"/CreationDate" not in pdf


def test_names_suffixes_and_wildcards_choose(place):
    call(place, "made_up-every-row", "*-methods.tex")
    tables = [f"made_up-every-row.{suffix}" for suffix in ("csv", "md", "tex")]
    assert sorted(files(place / "paper")) == [*tables, "made_up-methods.tex"]


def test_a_few_files_are_named_and_many_are_counted(place, capsys):
    call(place, "made_up-every-row.csv")
    assert capsys.readouterr().out == "Wrote paper/made_up-every-row.csv\n"
    call(place, "*.tex", "*.csv")
    count = len(files(place / "paper"))
    assert capsys.readouterr().out == f"Wrote {count} files to paper/. Start from document.tex.\n"


def test_the_list_gives_names_formats_and_titles_and_writes_nothing(place, capsys):
    call(place, only_list=True)
    assert re.search(r"^made_up-every-row +csv md tex +Every row$", capsys.readouterr().out, re.M)
    assert not (place / "paper").exists()


@pytest.mark.parametrize(
    ("only", "settings", "message"),
    [
        (["made_up-map", "made_up-spnas"], {}, 'Did you mean "made_up-spans"?'),
        (["map"], {}, 'Did you mean "made_up-map"?'),
        (["made_up-map.tex"], {}, 'Did you mean "made_up-map.pdf"?'),
        ([], {"width": float("nan")}, "--width nan: give inches"),
        ([], {"out": "run/made_up.json"}, "is a file"),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_its_remedy_before_anything_is_written(place, only, settings, message):
    with pytest.raises(UserError, match=re.escape(message)):
        call(place, *only, **settings)
    assert not (place / "paper").exists()


def test_a_long_tables_later_parts_come_with_it(tmp_path):
    results = [measured("00_a", size, 1) for size in range(1, 121)]
    shown = study_run(results)
    outline = replace(shown.outline, figures=[Figure(title="Long", x=["size"])])
    save(tmp_path / "run", replace(shown, outline=outline))
    call(Workplace(tmp_path), "made_up-long.tex")
    names = ["made_up-long.part2.tex", "made_up-long.part3.tex", "made_up-long.tex"]
    assert sorted(files(tmp_path / "paper")) == names


@needs_pdflatex
@pytest.mark.slow
def test_a_document_of_hostile_words_compiles(place):
    call(place, "document")
    assert "Output written" in compiled(place / "paper/document.tex")


@needs_pdflatex
@pytest.mark.slow
def test_the_recorded_runs_document_compiles_and_every_table_fits(tmp_path):
    export.main(Project(ROOT), "h100", ["*.tex"], False, tmp_path, 3.3)
    log = compiled(tmp_path / "document.tex")
    assert "Overfull" not in log and "too large" not in log
    included = re.findall(r"\\input\{(.*)\}", (tmp_path / "document.tex").read_text())
    assert {"aes.steps.tex", "aes-the-publications-table.tex", "claims.khalid.tex"} <= {*included}
    tables = {p.name: text for p in tmp_path.glob("*.tex") if "toprule" in (text := p.read_text())}
    assert not any(re.search("resizebox|scalebox", text) for text in tables.values())
    for name, (width, height) in zip(tables, sizes(tmp_path, [*tables.values()]), strict=True):
        assert width <= (COLUMN_WIDTH if name in included else PAGE_WIDTH), name
        assert height <= PAGE_HEIGHT, name
