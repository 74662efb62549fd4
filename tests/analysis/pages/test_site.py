import cProfile
import csv
import html
import re
from dataclasses import replace

import pytest
from synthetic import measured, profile, result, study_run, view

from kernel_ladder import ROOT
from kernel_ladder.analysis.figures.grid import Grid
from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.analysis.model.run import UnreadableRun
from kernel_ladder.analysis.pages.report import render_report
from kernel_ladder.analysis.pages.site import Site

TEMPLATES = ROOT / "reports/templates"
PAGE = """{% extends "base.html" %}{% import "parts.html" as parts %}{% block content %}
<p>{{ words }}</p>{% for title in titles %}{{ parts.labelled(table, view, title) }}{% endfor %}
{% endblock %}"""


def rendered(folder, words="", titles=(), table=None, **settings):
    (folder / "page.html").write_text(PAGE)
    site = Site([folder, TEMPLATES], **settings)
    table = table or Grid.plain(["a", "b"], [["c", "1"]])
    site.page("page.html", "page.html", words=words, titles=titles, table=table, view=view())
    return site.files


def sweep_of(cases):
    shown = view([measured("00_a", size, size + 1) for size in range(1, cases + 1)])
    table = Figure(title="All", x=["case"], y=["median_ms", "rate"])
    shown.outline = replace(shown.outline, figures=[table])
    return shown


def test_a_page_outside_a_report_is_one_file_that_links_to_no_other(tmp_path):
    files = rendered(tmp_path, titles=["Changes"])
    links = re.findall(r'(?:href|src)="([^"]*)"', files["page.html"])
    assert list(files) == ["page.html"]
    assert len(links) == 4 and all(link.startswith("data:") for link in links)


def test_names_come_from_titles_and_never_collide(tmp_path):
    titles = ["Größe 2", "Größe", "Größe", "../../x", "中", ""]
    files = rendered(tmp_path, titles=titles, in_report=True)
    names = [name.removeprefix("tables/page-") for name in files if name.endswith(".md")]
    assert names == ["grosse-2.md", "grosse.md", "grosse-3.md", "x.md", "figure.md", "figure-2.md"]


def test_a_page_lists_the_terms_that_it_uses_and_a_user_can_add_some(tmp_path):
    (tmp_path / "glossary.yaml").write_text(
        "terms:\n  tile | tiling: A <b>block</b>.\n  warp: Mine."
    )
    page = rendered(tmp_path, "Warps, TILING, LG throttle, my_sass and throttled rows")["page.html"]
    found = dict(re.findall(r"<dt [^>]*>(.*?)</dt><dd>(.*?)</dd>", page))
    assert list(found) == ["LG throttle", "throttled", "tile", "warp"]
    assert (found["tile"], found["warp"]) == ("A &lt;b&gt;block&lt;/b&gt;.", "Mine.")


def test_the_end_of_a_name_in_a_heading_is_no_term(tmp_path):
    table = Grid.plain(["a", "02_multi_copy"], [["c", "1"]])
    page = rendered(tmp_path, titles=["T"], table=table)["page.html"]
    assert "02_multi_copy" in page and "<dt" not in page


@pytest.mark.parametrize("text", ["- a", "tile: A block.", "terms: {a: [b]}", "terms: ["])
def test_a_malformed_glossary_is_refused_by_name(tmp_path, text):
    (tmp_path / "glossary.yaml").write_text(text)
    with pytest.raises(UnreadableRun, match=r"glossary\.yaml: this is no glossary"):
        rendered(tmp_path)


def test_an_imported_run_shows_no_fact_that_it_lacks():
    counters = profile({"gpu__time_duration.sum": 1e6})
    shown = view([replace(result("00_a", 8, 1, timings=[], profile=counters), status="unverified")])
    made = replace(shown.run.provenance, date="", commit="", config={"import": ["a b.csv"]})
    shown.run = replace(shown.run, provenance=made, sweeps=[])
    shown.outline = replace(shown.outline, figures=[Figure(title="T", y=["ncu_ms", "alu_pct"])])
    files = render_report([shown], [TEMPLATES])
    assert files["tables/made_up-t.csv"].splitlines()[1] == '00_a,1,,"Test Card, imported"'
    page = html.unescape(files["made_up.html"] + files["made_up.run.html"])
    assert "ladder import 'a b.csv'" in page
    assert [each for each in ("commit", "Verification", "ladder run") if each in page] == []


def test_a_tuning_candidate_that_fails_every_check_has_one_line():
    failed = replace(result("01_b", 8, 1), status="failed", timings=[])
    checks = [replace(failed, case=f"size={size}", timed=False) for size in range(3)]
    shown = view([result("00_a", 8, 1, timings=[])])
    shown.tunings = [study_run([measured("00_a", 8, 1), failed, *checks])]
    files = render_report([shown], [TEMPLATES])
    table = files["tables/made_up-tuning-test-card-the-space-of-00_a-table.csv"]
    assert [line.partition(",")[0] for line in table.splitlines()] == ["variant", "00_a", "01_b"]


@pytest.mark.slow
def test_many_long_tables_share_one_page_of_bounded_size(tmp_path):
    table = Grid.plain(["a", "b"], [["c" * 1000, "1"]] * 300)
    page = rendered(tmp_path, titles=["Long"] * 20, table=table, in_report=True)["page.html"]
    assert len(page) < 1.5e6


@pytest.mark.slow
def test_a_sweep_of_ten_thousand_cases_is_cut_short_and_its_download_is_whole():
    shown = sweep_of(10_000)
    shown.run.sweeps[0].products[:] = [[case] for case in shown.run.sweeps[0].products[0]]
    files = render_report([shown], [TEMPLATES])
    assert (
        sum(len(text.encode()) for name, text in files.items() if name.endswith(("html", "svg")))
        < 3e6
    )
    assert re.search(r"first \d+ of 10,000 lines", files["made_up.results.html"])
    assert len(list(csv.DictReader(files["tables/made_up-all.csv"].splitlines()))) == 10_000


@pytest.mark.slow
def test_ten_times_the_rows_is_at_most_ten_times_the_work():
    """Counted in calls, which a busy machine does not change."""

    def calls(cases):
        shown, counter = sweep_of(cases), cProfile.Profile()
        counter.runcall(render_report, [shown], [TEMPLATES])
        return sum(entry.callcount for entry in counter.getstats())

    calls(3)  # loads what is loaded once
    assert calls(2000) <= 10 * calls(200)
