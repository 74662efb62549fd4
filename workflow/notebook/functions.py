"""`run`, `load`, `compare` and `chart`. Each works in the current folder, as `ladder` does."""

import argparse
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NoReturn

import pandas as pd
from matplotlib.figure import Figure

from ...analysis.derived.compare import Difference
from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.derived.statistics import median_time
from ...analysis.derived.table import tidy
from ...analysis.figures.ladder import ladder_figure
from ...analysis.model.run import Result, UnreadableRun
from ...analysis.summaries.compare_report import Comparison
from ..config.project import Project
from ..runs.judging import RETRY
from ..runs.named_runs import origin_of, read_named
from ..runs.rendering import bring_up_to_date, displayed_runs
from ..system.errors import UserError
from .child_run import run_in_child

_COMPARED = {
    "study": "str",
    "variant": "str",
    "case": "str",
    "verdict": "str",
    "before_ms": "float",
    "after_ms": "float",
    "speedup": "float",
    "speedup_low": "float",
    "speedup_high": "float",
    "same_code": "bool",
}


def run(*words: str) -> pd.DataFrame:
    """Build, verify, time and profile, write reports/html/, and return the run's table.

    `words` are those of `ladder run`, as in `run("studies=[softmax]", "rows=1024,4096")`. What
    was measured before is reused. The table has summary.csv's columns. A variant that fails
    raises nothing: its rows have the `status` "failed", and a `reason`.
    """
    project, overrides = Project(Path.cwd()), _overrides(words)
    status, lines = run_in_child(project.folder, words)
    if status != 0 and not any(RETRY in line for line in lines):
        raise UserError("\n".join(lines[-20:]) or f"`ladder run` ended with status {status}.")
    return _table(project, str(project.run), overrides)


def load(run: str | os.PathLike[str] | None = None) -> pd.DataFrame:
    """A stored run's table, with summary.csv's columns: a row for each variant and case.

    `run` is what `ladder render` takes: a run's folder, file or archive, a recorded GPU such as
    "h100", or a frozen run. By default it is this folder's latest run, else the recorded ones.
    """
    project = Project(Path.cwd())
    if run is None:
        return _table(project, str(project.run) if project.run.is_dir() else None, [])
    return _table(project, _word(run), [])


def compare(before: str | os.PathLike[str], after: str | os.PathLike[str]) -> pd.DataFrame:
    """`ladder compare` as a table: a row for each variant and case with a time or a failure.

    `verdict` is "faster", "slower", "no change" or why there is none. `speedup` is `before_ms`
    over `after_ms`, with its 95% interval in `speedup_low` and `speedup_high`.
    """
    project, words = Project(Path.cwd()), [_word(before), _word(after)]
    with _as_user_error():
        old, new = [
            [DisplayedRun(each, origin_of(project, word)) for each in read_named(project, word)]
            for word in words
        ]
    comparison = Comparison(old, new, (words[0], words[1]))
    if not comparison.studies:
        raise UserError(
            f"{' and '.join(words)} have no study in common. Name two runs of the same study."
        )
    rows = [_compared(row) for row in comparison.rows]
    return pd.DataFrame(rows, columns=list(_COMPARED)).astype(_COMPARED)


def chart(table: pd.DataFrame, study: str) -> Figure:
    """A study's ladder: a bar for each variant's rate, and a panel for each headline case.

    `table` comes from `run` or `load`. To chart other cases, pass only their rows.
    """
    if not isinstance(table, pd.DataFrame):
        raise UserError(f"chart: give a table from run() or load(), not a {type(table).__name__}.")
    try:
        figure = ladder_figure(table, study)
    except ValueError as error:
        raise UserError(f"chart: {error}") from None
    # Jupyter learns to show a Figure only once pyplot has drawn one.
    vars(figure)["_repr_png_"] = partial(_png, figure)
    return figure


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"run: {message}. It takes the words of `ladder run`.")


def _overrides(words: tuple[str, ...]) -> list[str]:
    from ..commands.run import add_arguments  # it needs Linux, and the others do not

    for word in words:
        if not isinstance(word, str):
            raise UserError(f'run: {word!r} is no string. Write as in run("n=64", "--retry").')
    add_arguments(parser := _Parser(add_help=False))
    given = parser.parse_intermixed_args(words)
    if given.dry_run or given.cfg:
        raise UserError("run: --dry-run and --cfg give no table. Use them with `ladder run`.")
    return list(given.words)


def _word(run: object) -> str:
    if not isinstance(run, str | os.PathLike):
        raise UserError(f'A {type(run).__name__} names no run. Give a path such as "results/run".')
    return os.fsdecode(run)


@contextmanager
def _as_user_error() -> Iterator[None]:
    try:
        yield
    except (UnreadableRun, OSError) as error:
        raise UserError(str(error)) from None


def _table(project: Project, run: str | None, overrides: list[str]) -> pd.DataFrame:
    with _as_user_error():
        views = displayed_runs(project, run)
        bring_up_to_date(project, views, overrides)
    tables = [tidy(view).drop(columns="timeline", errors="ignore").astype(object) for view in views]
    return pd.concat(tables, ignore_index=True).fillna(float("nan")).infer_objects()


def _compared(row: Difference) -> tuple[object, ...]:
    ratio = row.speedup
    speedups = (ratio.value, ratio.low, ratio.high) if ratio else (None, None, None)
    times = map(_milliseconds, (row.before, row.after))
    return (row.study, row.variant, row.case, row.verdict, *times, *speedups, row.same_code)


def _milliseconds(result: Result | None) -> float | None:
    return median_time(result.timings) if result and result.timings else None


def _png(figure: Figure) -> bytes:
    figure.savefig(content := io.BytesIO(), format="png")
    return content.getvalue()
