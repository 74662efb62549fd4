import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from synthetic import CARD, measured, save, study_run
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.commands import compare, record
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.system.errors import UserError


def run_of(ms, **settings):
    return study_run([measured("00_a", 2**26, 4), measured("01_<b>", 2**26, ms)], **settings)


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "a", run_of(1))
    save(tmp_path / "b", run_of(1.1))

    def call(before="a", after="b", fail_above=None, out="page.html"):
        status = 0
        try:
            compare.main(Project(tmp_path), before, after, fail_above, Path(out))
        except SystemExit as stop:
            status = stop.code
        return status, capsys.readouterr().out

    return call


@pytest.mark.slow
def test_a_regression_is_printed_and_fails_and_its_page_stands_alone(tmp_path, call):
    place = Workplace(tmp_path)
    place.write("reports/html/index.html", "the report")
    said = place.ladder("compare", "a", "b", "--fail-above", "5%", status=1, PATH="")
    assert re.search(r"01_<b> +64 MiB +slower +1 +1.10 +\+10.0%", said) and "00_a" not in said
    assert re.search(r"GPU, 64 MiB and above +2 +1 +\+10.0%", said)
    page = place.read("reports/compare/index.html")
    assert "Regression" in page and "01_&lt;b&gt;" in page and "01_<b>" not in page
    for link in re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', page):
        assert (place / "reports/compare" / link).is_file()
    assert place.report() == {"index.html": b"the report"}


@pytest.mark.slow
def test_a_terminal_without_a_letter_gets_a_question_mark(tmp_path):
    for name, ms in [("a", 1), ("b", 2)]:
        save(tmp_path / name, study_run([measured("00_é", 2**26, ms)]))
    assert "00_?" in Workplace(tmp_path).ladder("compare", "a", "b", PYTHONIOENCODING="ascii")


def test_a_page_under_any_name_has_no_dead_link(tmp_path, call):
    call(out="elsewhere/two.html")
    page = (tmp_path / "elsewhere/two.html").read_text()
    links = re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', page)
    assert [link for link in links if not (tmp_path / "elsewhere" / link).is_file()] == []


@pytest.mark.parametrize(("threshold", "status"), [(None, 0), ("5", 1), ("5 %", 1), ("12.5%", 0)])
def test_only_a_slowdown_beyond_the_threshold_fails(call, threshold, status):
    assert call(fail_above=threshold)[0] == status


def test_a_speed_up_passes(call):
    status, said = call("b", "a", "0")
    assert status == 0 and "faster" in said


def test_a_gate_with_nothing_to_judge_does_not_pass(tmp_path, call):
    save(tmp_path / "other", study_run([measured("00_a", 8, 1)]))
    status, said = call("a", "other", "5")
    assert status == 2 and "nothing to judge" in said and "vanished" in said


def test_cards_and_frozen_runs_go_by_name_and_two_cards_are_labelled(tmp_path, call):
    save(tmp_path / "c", run_of(1, machine="next", card=replace(CARD, name="Next Card")))
    record.main(Project(tmp_path), Path("c"), None)
    record.main(Project(tmp_path), Path("a"), "paper")
    assert "Different machines" in call("paper", "next")[1]
    assert "Different machines" in (tmp_path / "page.html").read_text()
    assert "Different machines" not in call("paper", "b")[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        *(({"fail_above": text}, "no percentage") for text in ["", "-5", "nan", "5%%", "five"]),
        ({"out": "reports/html/x.html"}, "each report replaces"),
        ({"out": "a/made_up.json"}, "no page's name"),
        ({"after": "nowhere"}, "nowhere: there is no such"),
        ({"after": "."}, "runs of the study made_up"),
        ({"after": "c"}, "no study in common"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, call, words, message):
    save(tmp_path / "c", run_of(1, study="another"))
    with pytest.raises(UserError, match=message):
        call(**words)
    assert list(tmp_path.rglob("*.html")) == []


@pytest.mark.slow
def test_the_same_code_on_another_host_is_no_regression(call, tmp_path):
    other = ROOT.parent / "shared/runs"
    if not other.exists():
        pytest.skip("that run is not part of the repository")
    command = ["git", "show", "24d021f:reports/recorded/h100/aes.json.gz"]
    released = subprocess.run(command, cwd=ROOT, capture_output=True)
    if released.returncode:
        pytest.skip("this checkout lacks the commit that the other run is of")
    (tmp_path / "aes.json.gz").write_bytes(released.stdout)
    status, said = call("aes.json.gz", str(other), "5%")
    assert status == 0 and "the host's drift" in said
