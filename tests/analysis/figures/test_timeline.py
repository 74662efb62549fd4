from synthetic import result, study_run, view

from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures import draw
from kernel_ladder.analysis.figures.timeline import lanes
from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.analysis.model.run import Span, decode, encode

SPANS = [Span("upload", (0, 1)), Span("kernel", (1, 2)), Span("host XOR", (2, 3), thread=1)]


def test_copies_that_queue_for_one_engine_follow_each_other():
    spans = [Span("upload", (0, 5)), Span("upload", (0, 2)), Span("upload", (6, 7))]
    assert lanes(spans) == {"upload": {None: [(0, 2), (2, 5), (6, 7)]}}


def test_activities_and_host_threads_overlap():
    spans = [Span("upload", (0, 4)), Span("kernel", (1, 2))]
    spans += [Span("host XOR", (0, 3), thread=0), Span("host XOR", (1, 4), thread=1)]
    assert list(lanes(spans).items()) == [
        ("upload", {None: [(0, 4)]}),
        ("kernel", {None: [(1, 2)]}),
        ("host XOR", {0: [(0, 3)], 1: [(1, 4)]}),
    ]


def test_only_rows_with_spans_get_a_panel():
    shown = view([result("00_untraced", 8, 3), result("01_traced", 8, 3, timeline=SPANS)])
    svg = draw(Figure(kind="timeline"), shown, tidy(shown)).picture()
    assert [each for each in ("01_traced", "upload", "kernel", "host XOR") if each not in svg] == []
    assert "00_untraced" not in svg


def test_a_run_without_spans_has_no_timeline():
    assert draw(Figure(kind="timeline"), view(), tidy(view())) is None


def test_spans_come_back_as_they_were_stored():
    run = study_run([result("00_a", 8, 3, timeline=SPANS)])
    assert decode(encode(run).encode(), "a.json").results[0].timeline == SPANS


def test_a_panel_shows_how_much_longer_the_traced_run_took():
    shown = view([result("00_a", 8, 1.5, timeline=SPANS)])
    svg = draw(Figure(kind="timeline"), shown, tidy(shown)).picture()
    assert "00_a: 3 ms traced, 1.50 timed" in svg
