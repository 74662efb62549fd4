import html
import os
import shutil
from pathlib import Path

import pytest
from ncu_exports import console, details, duration, gui_summary, sample_report
from workplace import Workplace

from kernel_ladder.analysis.model.run import Launch, read_run
from kernel_ladder.workflow.commands import import_, record, render
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.ncu.capture import Capture, Device
from kernel_ladder.workflow.runs.imported_steps import Step, by_gpu, read_file, step_names
from kernel_ladder.workflow.system.errors import UserError

HOSTILE = '<img src=x> é $a$ "b", c'


@pytest.fixture
def place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workplace(tmp_path)


def run_import(place, *files, kernel="", card="", each_kernel=False):
    import_.main(Project(place.folder), list(files), kernel, card, None, each_kernel)


@pytest.mark.slow
def test_each_file_is_a_step_in_the_order_given_with_no_tool_on_the_path(place):
    place.write("z slow.csv", gui_summary("100.00", "400.00"))
    place.write(f"{HOSTILE}.csv", gui_summary("100.00"))
    place.write("none.csv", gui_summary("n/a"))
    place.write("results/run/mine.json", "untouched")
    files = ["z slow.csv", f"{HOSTILE}.csv", "--decimal", "point", "none.csv"]
    assert "has no duration" in place.ladder("import", *files, PATH="")
    rows = place.summary(status="unverified", median_ms="", rate="", machine="t4")
    assert [(row["variant"], row["ncu_ms"]) for row in rows] == [
        ("z slow", "0.4"),
        (HOSTILE, "0.1"),
        ("none", ""),
    ]
    page = place.read("reports/html/ncu-import.html")
    assert "<img src=x>" not in page
    assert HOSTILE in html.unescape(page)
    assert ">0.250<" in page
    assert place.bad_links() == []
    assert place.read("results/run/mine.json") == "untouched"

    imported = place.report()
    render.main(Project(place.folder), Path("results/imported"))
    assert place.report() == imported


@pytest.mark.slow
def test_reports_get_the_findings_of_a_measured_study(place):
    odd = os.fsdecode(b"padded\xff")
    shutil.copy(sample_report("transposeNoBankConflicts"), odd)
    run_import(place, str(sample_report("transposeCoalesced")), odd)
    slow, fast = place.summary(machine="rtx-a4500")
    assert float(slow["ncu_ms"]) == pytest.approx(1.420832, rel=1e-5)
    assert float(slow["stall_pct_mio_throttle"]) > 10 * float(fast["stall_pct_mio_throttle"])
    page = place.read("reports/html/ncu-import.html")
    assert "Bank conflicts" in page
    assert "tile[threadIdx.x][threadIdx.y + i]" in page


def test_cards_get_runs_of_their_own_and_an_import_replaces_the_last(place, monkeypatch):
    monkeypatch.setattr(import_, "write_report", lambda *_: None)
    place.write("a.csv", gui_summary("100.00"))
    place.write("b.csv", gui_summary("50.00", card="NVIDIA L4"))
    place.write("c.csv", details([duration("25000")]))
    run_import(place, "a.csv", "b.csv", "c.csv", card="NVIDIA T4")
    parents = {
        run.machine.name: [(each.name, each.parent) for each in run.variants]
        for run in read_run(place / "results/imported")
    }
    assert parents == {"t4": [("a", None), ("c", "a")], "l4": [("b", None)]}
    run_import(place, "c.csv")
    assert [run.machine.name for run in read_run(place / "results/imported")] == ["unnamed-card"]


def test_an_import_can_be_frozen_but_stands_in_for_no_gpu(place, monkeypatch):
    monkeypatch.setattr(import_, "write_report", lambda *_: None)
    place.write("a.csv", gui_summary("100.00"))
    run_import(place, "a.csv")
    project, run = Project(place.folder), Path("results/imported")
    with pytest.raises(UserError, match=r"^results/imported: this run was imported.*--name"):
        record.main(project, run, None)
    assert not (place / "reports").exists()
    record.main(project, run, "old")
    assert read_run(place / "reports/frozen/old") == read_run(run)
    assert not (place / "reports/frozen/old/sources").exists()


def test_every_bad_file_is_named_and_nothing_is_written(place):
    place.write("good.csv", gui_summary("1.00"))
    place.write("crashed.csv", "==ERROR== LaunchFailed\n" + details([duration("5")]))
    (place / "cut.ncu-rep").write_bytes(sample_report("addConstDouble").read_bytes()[:-500])
    with pytest.raises(UserError) as refusal:
        run_import(place, "good.csv", "crashed.csv", "cut.ncu-rep", "absent.csv", ".")
    named = [line.partition(":")[0] for line in str(refusal.value).splitlines()]
    assert named == ["crashed.csv", "cut.ncu-rep", "absent.csv", "."]
    assert not (place / "results").exists()
    assert not (place / "reports").exists()


def test_a_report_without_ncu_gets_the_way_to_csv(monkeypatch, tmp_path):
    (tmp_path / "ncu_report.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UserError, match="--csv --page raw"):
        read_file(sample_report("addConstDouble"), None, "")


def test_a_kernel_is_chosen_by_its_name(place):
    place.write("two.csv", details([duration("5")], [duration("9")]))
    (chosen,) = read_file(Path("two.csv"), None, "scale0")
    assert chosen.launch.name == "scale0(float *, int)"
    with pytest.raises(UserError, match=r"Choose from: scale0.*scale1"):
        read_file(Path("two.csv"), None, "copy")


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("v1/out/p.csv v2/out/p.csv q.csv", ["p (v1)", "p (v2)", "q"]),
        ("p.csv p.ncu-rep", ["p (csv)", "p (ncu-rep)"]),
        ("p.csv p.csv", ["p (1)", "p (2)"]),
    ],
)
def test_equal_stems_are_told_apart(paths, names):
    assert step_names([Path(each) for each in paths.split()]) == names


def test_files_share_a_card_only_if_nothing_speaks_against_it():
    devices = {
        "a": Device(arch="sm_90"),
        "b": Device("NVIDIA H800", "sm_90", 132),
        "c": Device(arch="sm_90", multiprocessors=132),
        "d": Device("H800"),
        "e": Device(arch="sm_80"),
        "f": Device(),
        "g": Device(),
    }
    launch = Launch("k", "k", {}, {}, [], [])
    steps = [Step(name, "", "", [Capture(launch, each)]) for name, each in devices.items()]
    groups = ["".join(step.name for step in own) for _, own in by_gpu(steps)]
    assert groups == ["ac", "bd", "e", "fg"]


@pytest.mark.slow
def test_several_kernels_are_listed_and_a_helper_does_not_stand_for_the_file(place, capsys):
    place.write("app.txt", console(fill_random=900, naive=500, tiled=100))
    run_import(place, "app.txt")
    printed = capsys.readouterr().out
    assert "fill_random (a helper): 1 launch, 0.900 ms under ncu. Device memory." in printed
    assert "tiled: 1 launch, 0.100 ms under ncu. Device memory." in printed
    assert [(row["variant"], row["ncu_ms"]) for row in place.summary()] == [("app", "0.5")]


def test_each_kernel_becomes_a_step_with_a_name_that_is_safe_as_a_path(place, monkeypatch):
    monkeypatch.setattr(import_, "write_report", lambda *_: None)
    kernels = {"void ns::tile<8>": 50, "sum": 40, "void ns::tile<16>": 30, "../../x@y": 20}
    place.write("a.txt", console(**kernels) + console(sum=45))
    place.write("b.txt", console(sum=10))
    run_import(place, "a.txt", "b.txt", each_kernel=True)
    (run,) = read_run(place / "results/imported")
    assert [(each.variant, len(each.launches)) for each in run.results] == [
        *(("tile", 1), ("sum (a)", 2), ("tile (2)", 1), (".._.._x_y", 1), ("sum (b)", 1))
    ]


@pytest.mark.parametrize("start", [b"", b"NVR\0"])
def test_a_huge_file_is_refused_unread(place, start):
    with Path("huge").open("wb") as file:
        file.write(start)
        file.truncate(8 << 30)
    with pytest.raises(UserError, match=r"^huge: .*over the limit of \d+ MiB"):
        run_import(place, "huge")


def test_what_a_whole_file_lacks_is_said_once(place, monkeypatch, capsys):
    monkeypatch.setattr(import_, "write_report", lambda *_: None)
    place.write("a.txt", console(first=50, second=40).replace("90.50", "  n/a"))
    run_import(place, "a.txt", each_kernel=True)
    assert capsys.readouterr().out.count("Without a usable value") == 1
