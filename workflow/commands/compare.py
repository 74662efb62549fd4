"""ladder compare: the changes between two runs that exceed the noise."""

import argparse
import re
import sys
from pathlib import Path

from ...analysis.derived.compare import FAILS
from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.derived.statistics import SLOWER
from ...analysis.figures import RenderedFigure
from ...analysis.pages.comparison import render_comparison
from ...analysis.summaries.compare_report import Comparison
from ..config.project import Project
from ..runs.named_runs import origin_of, read_named
from ..runs.rendering import with_todays_labels
from ..system.errors import UserError
from ..system.files import write_whole

_PAGE = Path("reports/compare/index.html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "a run's folder, file or archive, a recorded GPU, or a frozen run"
    parser.add_argument("before", metavar="A", help=f"the run to compare against: {kinds}")
    parser.add_argument("after", metavar="B", help="the run to judge, likewise")
    parser.add_argument(
        "--fail-above",
        metavar="PERCENT",
        help="exit with 1 if a time grew by more than this, as in 5%%, or a row newly fails",
    )
    parser.add_argument(
        "--out", type=Path, default=_PAGE, metavar="FILE", help=f"the page (default: {_PAGE})"
    )


def main(project: Project, before: str, after: str, fail_above: str | None, out: Path) -> None:
    percent = None if fail_above is None else _percent(fail_above)
    _check_page(project, out)
    old, new = _views(project, before), with_todays_labels(project, _views(project, after))
    comparison = Comparison(old, new, (before, after))
    if not comparison.studies:
        raise UserError(
            f"{before} and {after} have no study in common. {' '.join(comparison.unmatched)} "
            "Name two runs of the same study."
        )
    gate, status = ("", 0) if percent is None else _gate(comparison, percent)
    for name, content in render_comparison(comparison, out.name, gate, project.templates).items():
        write_whole(project.folder / out.parent / name, content)
    _print(comparison)
    print(f"The page is {out}")
    if gate:
        print(gate, flush=True)
    if status:
        sys.exit(status)


def _percent(text: str) -> float:
    if not (match := re.fullmatch(r"\s*(\d{1,9}\.?\d*|\.\d+)\s*%?\s*", text)):
        raise UserError(f'--fail-above: "{text}" is no percentage. Write it as in 5% or 2.5%.')
    return float(match[1])


def _check_page(project: Project, out: Path) -> None:
    path = project.folder / out
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out: {out} is no page's name. Name a file such as compare.html.")
    if path.resolve().is_relative_to(project.html.resolve()):
        raise UserError(
            f"--out: {out} is in reports/html/, which each report replaces. Name another folder."
        )


def _views(project: Project, word: str) -> list[DisplayedRun]:
    return [DisplayedRun(run, origin_of(project, word)) for run in read_named(project, word)]


def _gate(comparison: Comparison, percent: float) -> tuple[str, int]:
    """The verdict and the exit status."""
    rows = comparison.rows
    if regressions := [row for row in rows if row.is_regression(percent / 100)]:
        failing = sum(row.verdict == FAILS for row in regressions)
        slower = f"Rows slower by more than {percent:g}%: {len(regressions) - failing}."
        return f"Regression. {slower} Rows that newly fail: {failing}.", 1
    if not any(row.is_judged for row in rows):
        return (
            "--fail-above has nothing to judge: no row has a time with a known spread in both "
            "runs. Time the same cases in both, in the same way."
        ), 2
    unjudged = sum(not row.is_judged for row in rows)
    caveat = f" Rows that could not be judged: {unjudged}." if unjudged else ""
    drift = ""
    if any(row.verdict == SLOWER and row.growth > percent / 100 + 1e-9 for row in rows):
        drift = ", apart from the host's drift"
    return (
        f"No regression: no row is measurably slower by more than {percent:g}%{drift}.{caveat}",
        0,
    )


def _print(comparison: Comparison) -> None:
    for study in comparison.studies:
        print(study.after.run.study, *study.labels, *study.caveats, sep="\n  ")
        if changes := study.changes():
            print("", *_lines(changes), sep="\n  ", end="\n\n")
        elif any(row.is_judged for row in study.rows):
            print("  No change exceeds the noise.\n")
        else:
            print("  No row can be judged: that takes event or wall-clock times in both runs.\n")
    print(*comparison.unmatched, comparison.conclusion, "", sep="\n")
    if lines := _lines(comparison.tallies()):
        print(*lines, "", sep="\n")


def _lines(drawn: RenderedFigure) -> list[str]:
    if not (drawn.grid and drawn.grid.body):
        return []
    lines = [*drawn.grid.header, *drawn.grid.body]
    widths = [max(len(cell.text) for cell in column) for column in zip(*lines, strict=True)]
    return [
        "  ".join(
            cell.text.ljust(width) if cell.kind == "label" else cell.text.rjust(width)
            for cell, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    ]
