from contextlib import nullcontext
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text
from reader import HOSTILE, hostile_run
from synthetic import measured, result, view

from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures import draw, style
from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.analysis.pages.sweep_figures import sweep_figures

VIEW = DisplayedRun(hostile_run(), "recorded")
CHARTS = [
    *(figure for figure in VIEW.outline.figures if figure.kind != "table"),
    Figure("lines", x=["size"], series=["variant"], log=True),
]


def picture(figure, shown):
    return draw(figure, shown, tidy(shown)).picture()


def texts_of(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture
def crowding(monkeypatch):
    """The labels that overlap another or leave the chart, in all that is drawn from here on."""
    found, save = [], style.Canvas.svg

    def checked(page, source):
        svg, figure = save(page, source), page.figure
        drawn = []
        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", lambda text, _: drawn.append(text))
            figure.draw_without_rendering()
        texts = [text for text in drawn if text.get_visible() and text.get_text().strip()]
        boxes = [(t.get_text(), Text.get_window_extent(t).padded(-1)) for t in texts]
        found.extend((a, b) for (a, x), (b, y) in combinations(boxes, 2) if x.overlaps(y))
        found.extend(a for a, x in boxes if not all(figure.bbox.contains(*p) for p in x.corners()))
        assert len(boxes) > 5
        return svg

    monkeypatch.setattr(style.Canvas, "svg", checked)
    return found


@pytest.mark.parametrize(
    "medium", [nullcontext, lambda: style.on_paper(3.3)], ids=["screen", "paper"]
)
@pytest.mark.parametrize("figure", CHARTS, ids=lambda figure: figure.kind)
@pytest.mark.slow
def test_labels_leave_each_other_room_and_an_axis_has_the_unit(figure, medium, crowding):
    with medium():
        texts = texts_of(picture(figure, VIEW))
    assert crowding == []
    assert any(text.endswith(("(GB/s)", "(ms)")) for text in texts)


@pytest.mark.parametrize("figure", CHARTS, ids=lambda figure: figure.kind)
def test_hostile_words_stay_text(figure):
    words = " ".join(texts_of(picture(figure, VIEW)))
    assert [each for each in HOSTILE if each not in words] == []


def test_a_bar_has_a_whisker_if_its_spread_is_known_and_a_mark_if_it_is_flagged():
    shown = view([measured("00_a", 10**6, 4, spread=0.05), result("01_b", 10**6, 2)])
    svg = picture(Figure("bars"), shown)
    whiskers = ElementTree.fromstring(svg).find(".//*[@id='whiskers']")
    assert whiskers.find("{*}path").get("d").count("M") == 3  # a line and its two caps
    texts = [text.strip() for text in texts_of(svg)]
    assert {"0.250†", "0.500†", "1,000,000 B · † spread unknown, did not converge"} <= set(texts)


@pytest.mark.parametrize("kind", ["bars", "lines", "heatmap"])
@pytest.mark.parametrize("y", ["status", "samples"])
def test_a_column_of_words_or_of_one_value_breaks_no_chart(kind, y):
    shown = view([measured("00_a", 8, 4)])
    assert shown.label in texts_of(picture(Figure(kind, y=[y], log=True), shown))


def test_builds_get_a_plot_over_their_parameter_and_stay_out_of_the_others():
    names = {"00_a": "128", "00_a@threads=32": "32", "00_a@threads=512": "512"}
    shown = view([measured(name, 8, int(n)) for name, n in names.items()])
    shown.run.variants[:] = [
        replace(v, build={"threads": names[v.name]}, role="experiment" if "@" in v.name else "step")
        for v in shown.run.variants
    ]
    figures = sweep_figures(shown.run.sweeps[0], shown)
    ladder, _, builds, table = (draw(figure, shown, tidy(shown)) for figure in figures)
    assert "threads" not in ladder.picture()
    assert builds.title == "Throughput of 00_a over threads"
    assert {"32", "128", "512", "Threads"} <= set(texts_of(builds.picture()))
    assert [line[1].text for line in table.grid.body] == ["32", "128", "512"]
    shown.fingerprints = {"00_a": shown.run.variants[0].fingerprint}
    assert not tidy(shown)["stale"].any()


def test_a_product_shows_the_variants_that_ran_it_and_every_row_is_in_some_product():
    ran = {"00_a": [1, 2, 3], "01_b": [1, 2], "cpu_partial": [3]}
    shown = view([measured(name, size, 1) for name in ran for size in ran[name]])
    shown.run.sweeps[0].products[:] = [["size=1", "size=2"], ["size=2", "size=3"]]
    tables = [each for each in sweep_figures(shown.run.sweeps[0], shown) if each.kind == "table"]
    assert [each.filter["variant"] for each in tables] == [
        ["00_a", "01_b"],
        ["00_a", "cpu_partial"],
    ]


def test_a_far_faster_baseline_runs_off_the_axis_instead_of_flattening_the_steps():
    shown = view([measured("00_a", 10**7, 1), measured("library", 10**7, 0.01)])
    texts = texts_of(picture(Figure("bars"), shown))
    assert max(float(text) for text in texts if text.isdigit()) < 20
    assert any("1,000" in text and text.endswith("→") for text in texts)


def test_products_that_vary_the_same_parameters_have_titles_of_their_own():
    products = [[f"mode={mode} n=1 size={size}" for size in (1, 2)] for mode in "ab"]
    shown = view([replace(result("00_a", 1, 1), case=case) for each in products for case in each])
    shown.run.sweeps[0].products[:] = [*products, products[0][:1]]
    titles = [figure.title for figure in sweep_figures(shown.run.sweeps[0], shown)]
    assert titles[::2] == ["Throughput over size: a", "Throughput over size: b", "Throughput"]


@pytest.mark.parametrize(
    ("figure", "steps"),
    [(Figure("bars"), 9), (Figure("lines", panels=["size"]), 2)],
    ids=["bars", "lines"],
)
@pytest.mark.slow
def test_seven_panels_close_up_to_fit_a_page(figure, steps, crowding):
    shown = view([measured(f"0{i}_v", size, 1 + i) for i in range(steps) for size in range(1, 8)])
    shown.run.results[:] = [replace(each, work=10**8) for each in shown.run.results]
    with style.on_paper(3.3) as paper:
        assert paper.prints[picture(figure, shown)].height_inches < 9
    assert crowding == []


def test_bars_with_long_names_keep_them_whole_on_two_lines():
    name = "00_a_step_with_a_name_of_over_forty_letters"
    shown = view([measured(name, size, 1) for size in (1024, 2048)])
    svg = picture(Figure("bars", x=["variant"], panels=["size"]), shown)
    assert "".join(texts_of(svg)).count(name) == 2
