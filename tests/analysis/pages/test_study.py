"""What a study's pages and the index say."""

import html
import re
from dataclasses import replace

import pytest
from synthetic import ceiling, measured, processes, profile, result, study_run, view
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.model.page_spec import LabelSpec
from kernel_ladder.analysis.model.run import Kernel, Result, Sustained
from kernel_ladder.analysis.pages import report
from kernel_ladder.analysis.pages.comparison import render_comparison
from kernel_ladder.analysis.summaries.compare_report import Comparison
from kernel_ladder.workflow.runs import forked_jobs

TEMPLATES = [ROOT / "reports/templates"]
GB = 10**9
DRAM = "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed"


@pytest.fixture(autouse=True)
def no_charts(monkeypatch):
    """They have tests of their own, and take most of the time."""
    monkeypatch.setattr("kernel_ladder.analysis.figures.RenderedFigure.picture", lambda _: "")


def rendered(*views):
    return report.render_report(list(views), TEMPLATES)


def words(page):
    """As read with every fold open and the first case chosen."""
    page = (
        page.partition("<main>")[2].partition('<details id="glossary"')[0].partition("</main>")[0]
    )
    page = re.sub(r'<(div|p|span)[^>]* data-case="\d+" hidden>.*?</\1>', "", page, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub("</td>|</p>", " ", page))).split())


def said(*views, page="made_up.html"):
    return words(rendered(*views)[page])


def test_pages_use_labels_and_link_each_step_while_downloads_keep_identifiers():
    shown = view([measured("00_a", 2**30, 4), measured("01_b", 2**30, 1)])
    labels = LabelSpec(case="Sums of {size}", variants={"00_a": "Plain", "01_b": "Tiled"})
    shown.outline = replace(shown.outline, labels=labels, description="Step 01 beats 00_a.")
    files = rendered(shown)
    assert "For Sums of 1 GiB, the fastest step is 01 Tiled" in words(files["made_up.html"])
    assert (
        '<a href="#variant-01_b">Step 01</a> beats <a href="#variant-00_a">00 Plain</a>.'
        in files["made_up.html"]
    )
    for name in ("index.html", "made_up.results.html", "made_up.sweep-default.html"):
        assert '<a href="made_up.html#variant-01_b">01 Tiled</a>' in files[name]
        assert "01_b" not in words(files[name])
    assert "01_b" in files["tables/made_up-fastest-steps.csv"]


def test_a_step_speaks_of_the_headline_and_says_where_its_counters_are_from():
    results = [measured(name, GB, ms) for name, ms in [("00_a", 4), ("01_b", 1)]]
    results += [
        measured(name, 1024, ms, profile=profile({DRAM: share}))
        for name, ms, share in [("00_a", 2, 20), ("01_b", 1, 90)]
    ]
    shown = view(results)
    shown.outline = replace(shown.outline, headline=[f"size={GB}"])
    step = said(shown).rpartition("4.00× faster than 00_a")[2].partition("The profile")[0]
    assert "1,000 GB/s" in step and "20 → 90%. Counted on 1 KiB" in step
    assert "Bottleneck Device memory" in step


@pytest.mark.slow
def test_an_unverified_step_says_why_and_is_never_best():
    doubtful = replace(measured("01_b", GB, 1), status="unverified", reason="zeros would pass")
    files = rendered(view([measured("00_a", GB, 4), doubtful]))
    page = words(files["made_up.html"])
    assert "00_a reaches 250 GB/s" in page and "zeros would pass" in page and "×" not in page
    assert "250 GB/s" in words(files["index.html"]) and "zeros would pass" in files["index.html"]
    assert "none is called the fastest" in said(view([doubtful]))


def test_the_sustained_rate_stands_wherever_the_headline_rate_does():
    steady = measured("00_a", GB, 1, sustained=Sustained(800, 1))
    files = rendered(view([steady]))
    for name in ("index", "made_up", "made_up.results", "made_up.sweep-default"):
        assert "800 GB/s" in words(files[f"{name}.html"]), name


def test_a_page_says_what_its_rows_rest_on():
    timings = processes(0.02, launch_ms=0.05)
    row = measured("00_a", 10**6, 0, timings=timings, varied=False, error_share=0.25, commit="old")
    shown = view([replace(row, buffer_bytes=2 * 10**6)], ceilings=[ceiling("copy", 100)])
    shown.run.notes.append("The reference is the variant 00_a.")
    shown.outline = replace(shown.outline, assumes="Buffers are pinned.")
    files = rendered(shown)
    page = words(files["made_up.html"])
    expected = [
        "50% of the limit set by its buffers' sizes",
        "Buffers are pinned.",
        "The reference is the variant 00_a.",
        "a stored result would go unnoticed",
        "worst error is 25% of the tolerance",
        "A call takes the host 0.0500 ms",
        "Measured at commit old",
    ]
    assert [each for each in expected if each not in page] == []
    assert "Warnings" not in page
    assert "1 measured at commit old" in files["made_up.run.html"]
    assert "going by buffer sizes" in files["index.html"]


def test_staleness_is_said_once_on_each_page():
    shown = view([measured(f"0{i}_v", size, 1 + i) for i in range(5) for size in (1, 2, 3)])
    shown.fingerprints = {}
    pages = [words(text) for name, text in rendered(shown).items() if name.endswith(".html")]
    assert {page.lower().count("stale") for page in pages} == {1}


@pytest.mark.slow
def test_two_studies_that_name_different_winners_on_host_data_point_to_each_others_link():
    def run(study, link, clock):
        results = [measured("00_a", GB, 0, timings=processes(1 if link < 30 else 22, clock=clock))]
        probe = replace(ceiling("pcie-both", link), timings=processes(1))
        return view([*results, measured("cpu_x", GB, 25)], study=study, ceilings=[probe])

    files = rendered(run("kernel", 28, "events"), run("whole", 47, "wall"))
    kernel, whole = words(files["kernel.html"]), words(files["whole.html"])
    assert "With that link and 4 cores, the CPU wins" in kernel
    assert "in the run of whole it carried 47 GB/s" in kernel
    assert "PCIe carried 47 GB/s" in whole and "in the run of kernel it carried 28 GB/s" in whole


def test_without_a_gpu_a_study_shows_what_was_verified_and_compiled_and_no_time():
    run = study_run([result(name, 8, 1, timings=[]) for name in ("00_a", "01_b")], card=None)
    kernels = [Kernel("k", "k", 37, 0, 0, 4096, {"LDG": 21})]
    run.variants[:] = [replace(v, runs_on="emulation", kernels=kernels) for v in run.variants]
    files = rendered(DisplayedRun(run, "measured"))
    page = words(files["made_up.html"])
    assert page.startswith("made_up 2 of 2 variants gave the right result")
    assert "01_b right under emulation 1 37 0 4,096 21" in page
    for name in (name for name in files if name.endswith(".html")):
        assert not re.search(r"Throughput|\(ms\)|Speed-up", words(files[name])), name


def test_a_sweep_opens_with_its_question_and_its_answer():
    times = {"00_a": [1, 4, 4], "01_b": [2, 2, 1], "cpu_x": [0.5, 8, 8]}
    shown = view([measured(v, i * 2**20, ms) for v in times for i, ms in enumerate(times[v], 1)])
    shown.run.sweeps[0] = replace(shown.run.sweeps[0], description="Does size matter?")
    page = said(shown, page="made_up.sweep-default.html")
    assert "Does size matter? The highest rate of a step is 3.15 GB/s" in page
    assert "ahead in 3 of 3 cases: 01_b in 2, 00_a in 1." in page
    assert "beats the best baseline in 2 of 3 cases, and loses to it in 1." in page


def test_the_index_of_an_import_lists_every_gpus_files_and_kernels():
    def imported(machine):
        launches = profile({"gpu__time_duration.sum": 1e6}, {"gpu__time_duration.sum": 2e6})
        row = Result(f"on_{machine}", "", True, "unverified", profile=launches)
        run = study_run([row], machine=machine)
        run.variants[0] = replace(run.variants[0], role="step", file=f"{machine}.csv")
        run.provenance.config["import"] = [f"{machine}.csv"]
        return DisplayedRun(replace(run, sweeps=[]), "imported")

    files = rendered(imported("one"), imported("two"))
    for machine in ("one", "two"):
        assert f"{machine}.csv k0 1 1 " in words(files["index.html"])
        assert f"{machine}.csv k1 1 2 " in words(files["index.html"])
    assert "Under the profiler, on_one takes 2 ms" in words(files["made_up.html"])


def test_a_comparison_names_its_runs_and_opens_with_what_changed():
    before = view([measured("00_a", GB, 4), measured("01_b", GB, 2), measured("02_c", GB, 1)])
    after = view([measured("00_a", GB, 4), measured("01_b", GB, 1), measured("02_c", GB, 1.5)])
    comparison = Comparison([before], [after], ("monday", "<today>"))
    page = render_comparison(comparison, "a.html", "", TEMPLATES)["a.html"]
    assert words(page).startswith("<today> against monday Of 3 times, 1 got measurably slower")
    chart = page.partition("<table>")[0]
    assert re.findall(r'class="value">([^<]*)', chart) == ["+50.0%", "-50.0%"]


@pytest.mark.slow
def test_studies_made_side_by_side_give_the_same_files(monkeypatch):
    monkeypatch.setattr(forked_jobs, "usable_cores", lambda: 2)
    views = [view(study=name) for name in ("a", "a-fastest", "b")]
    assert report.render_report(views, TEMPLATES, forked_jobs.side_by_side) == rendered(*views)


@pytest.mark.slow
def test_a_machine_without_a_gpu_stands_apart_from_the_recording_and_every_link_arrives(tmp_path):
    rows = [result(name, 8, 1, timings=[]) for name in ("00_a", "02_new")]
    here = study_run([*rows, measured("cpu_x", 8, 1)], card=None, machine="laptop")
    here.variants[:2] = [replace(v, runs_on="emulation", source="new") for v in here.variants[:2]]
    recorded = view([measured("00_a", 8, 2), measured("01_b", 8, 1)])
    files, place = rendered(DisplayedRun(here, "measured"), recorded), Workplace(tmp_path)
    for name, text in files.items():
        place.write(f"reports/html/{name}", text)
    assert place.bad_links() == []
    page = words(files["made_up.html"])
    assert "the fastest step is 01_b" in page and "02_new" in page.partition("Not in the rec")[2]
    assert "00_a" in words(files["made_up.run.html"]).partition("Changed since")[2]
    local = words(files["made_up.local-default.html"])
    assert "by cpu_x" in local and "Test CPU, no GPU" in local and "01_b" not in local
