"""Timelines: when each copy engine, kernel and host thread was at work."""

from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb

from ..derived import formatting
from ..model.run import Span
from . import axes as chart
from .colours import COLOURS
from .selection import Selection
from .style import FRAME_INCHES, canvas, shortened

Interval = tuple[float, float]

_LANE_INCHES = 0.22
_WIDEST_SHARED = 4  # the longest run over the shortest, up to which they share a scale


def lanes(spans: list[Span]) -> dict[str, dict[int | None, list[Interval]]]:
    """By activity and host thread; the thread is None for work on the GPU.

    A stream's first event marks when its copy could start, not when the engine got to it. So on
    the GPU, a span starts no earlier than the previous one of its activity has ended.
    """
    found: dict[str, dict[int | None, list[Interval]]] = {span.activity: {} for span in spans}
    for span in sorted(spans, key=lambda each: each.ms[1]):
        lane = found[span.activity].setdefault(span.thread, [])
        began, ended = span.ms
        lane.append((max(began, lane[-1][1]) if lane else began, ended))
    return found


def timeline(selection: Selection, source: str) -> str:
    """A panel for each row. A host activity has a stripe for each thread."""
    groups = chart.panels_of(selection, [*selection.x, *selection.series, *selection.panels])
    rows = {title: own[0] for title, own in groups.items()}
    panels = [lanes(row["timeline"]) for row in rows.values()]
    activities = list(dict.fromkeys(activity for own in panels for activity in own))
    ends = [max(span.ms[1] for span in row["timeline"]) or 1 for row in rows.values()]
    is_shared = max(ends) <= _WIDEST_SHARED * min(ends)
    with canvas(len(panels), [_LANE_INCHES * len(own) + FRAME_INCHES for own in panels], 1) as page:
        names = {name: shortened(name, page.letters // 3) for name in activities}
        letters = chart.room_beside(page, list(names.values()))
        scales = "" if is_shared else ", on its own scale"
        for index, (axes, title, own, end) in enumerate(
            zip(page.panels, rows, panels, ends, strict=True)
        ):
            for place, (activity, threads) in enumerate(own.items()):
                _lane(axes, place, threads, COLOURS[activities.index(activity) % len(COLOURS)])
            right = 1.01 * (max(ends) if is_shared else end)
            chart.set_ticks(
                axes.xaxis, chart.ticks_that_fit(0, right, letters, log=False), grid=True
            )
            chart.set_ticks(axes.yaxis, range(len(own)), [names[name] for name in own])
            axes.set(xlim=(0, right), ylim=(len(own) - 0.5, -0.5))
            # The marks take time themselves, and many small pieces need many.
            timed = rows[title]["median_ms"]
            untraced = f", {formatting.number(timed)} timed" if timed else ""
            chart.set_title(axes, f"{title}: {formatting.number(end)} ms traced{untraced}", letters)
            if page.is_lowest(index):
                axes.set_xlabel(f"Time since the call (ms){scales}")
        return page.svg(source)


def _lane(axes: Axes, place: int, threads: dict[int | None, list[Interval]], colour: str) -> None:
    """Pieces on the GPU alternate in shade, so that those which touch can be told apart."""
    height, on_gpu = 0.8 / len(threads), None in threads
    red, green, blue = to_rgb(colour)
    paler = to_hex((0.6 * red + 0.4, 0.6 * green + 0.4, 0.6 * blue + 0.4))
    shades = [colour, paler] if on_gpu else [colour]
    for stripe, intervals in enumerate(threads.values()):
        axes.broken_barh(
            [(began, ended - began) for began, ended in _joined(intervals, on_gpu)],
            (place - 0.4 + stripe * height, height),
            facecolors=shades,
            edgecolors=shades,
            linewidth=0.4 if on_gpu else 0,
        )


def _joined(intervals: list[Interval], on_gpu: bool) -> list[Interval]:
    """A thread's pieces that follow within 5 µs are one bar, which keeps the file small."""
    joined = intervals[:1]
    for began, ended in intervals[1:]:
        if not on_gpu and began - joined[-1][1] < 0.005:
            joined[-1] = (joined[-1][0], ended)
        else:
            joined.append((began, ended))
    return joined
