import re
import sys
from pathlib import Path

import pytest
from reader import PYTHON_ALONE, hostile_run
from synthetic import save
from workplace import Workplace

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
def test_a_figure_is_as_wide_as_asked_with_its_fonts_embedded_as_truetype(place, inches):
    call(place, "made_up-map", width=inches)
    (pdf,) = files(place / "paper").values()
    assert float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) == pytest.approx(72 * inches)
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf and b"/CreationDate" not in pdf


def test_names_suffixes_and_wildcards_choose(place):
    call(place, "made_up-every-row", "*-methods.tex")
    tables = [f"made_up-every-row.{suffix}" for suffix in ("csv", "md", "tex")]
    assert sorted(files(place / "paper")) == [*tables, "made_up-methods.tex"]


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
def test_a_mistake_gets_its_remedy_before_anything_is_written(place, only, settings, message):
    with pytest.raises(UserError, match=re.escape(message)):
        call(place, *only, **settings)
    assert not (place / "paper").exists()
