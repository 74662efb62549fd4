"""The index: a tile for each study and GPU."""

from dataclasses import dataclass

from ..explain.step_summaries import ladder_cases
from ..figures.run_table import RunTable
from ..summaries.caveats import stale_variants
from ..summaries.conclusions import Highlight, highlight
from ..summaries.ladders import Ladder, bare_ladder
from .site import Site


@dataclass(frozen=True)
class Tile:
    source: RunTable
    where: str  # its GPU, if the report has several
    ladder: Ladder | None  # None if no step was measured
    highlight: Highlight | None  # None if no verified step was timed


def index_page(site: Site, sources: list[RunTable], local: list[RunTable]) -> None:
    """`local` are the runs of a machine without a GPU, for which recorded ones stand in."""
    runs: dict[str, list[RunTable]] = {}
    for source in [*sources, *local]:
        runs.setdefault(source.view.label, []).append(source)
    gpus = dict.fromkeys(gpu.name for each in sources if (gpu := each.view.run.machine.card))
    is_mixed = len({(each.view.run.machine.name, each.view.origin) for each in sources}) > 1
    site.page(
        "index.html",
        "index.html",
        tiles=[_tile(each, _where(each) if is_mixed else "") for each in sources],
        local=local,
        runs=runs,
        gpus=list(gpus),
        stale=[each.view.outline.title for each in sources if stale_variants(each.view)],
    )


def _where(source: RunTable) -> str:
    view, gpu = source.view, source.view.run.machine.card
    return f"{gpu.name}, {view.origin}" if gpu else "no GPU"


def _tile(source: RunTable, where: str) -> Tile:
    view, rows = source.view, source.rows
    if not (cases := ladder_cases(view, rows)):
        return Tile(source, where, None, None)
    return Tile(source, where, bare_ladder(view, rows, cases[0]), highlight(view, rows, cases[0]))
