"""A publication's claims on one GPU, as tables: in full to sort and download, and for a paper."""

import math
from collections.abc import Sequence

from ..derived import claim_rules as rules
from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid
from ..figures.readings import Reading
from ..figures.run_table import RunTable
from . import wording
from .entries import Entry, GpuRuns, Paper, gpu_runs_of, papers_of

_WORDS = ["Claim", "Verdict", "Direction", "Size", "Expected"]
_OURS = ["Ratio here", "Value here", "Against"]
_MORE = ["Unit", "Published", "Machine", "Where", "Says", "Whose", "Standing", "Departures"]


def claims_table(paper: Paper, card: GpuRuns, is_first: bool) -> RenderedFigure:
    entries = paper.by_name.values()
    header = [Cell(title, "" if title in _OURS else "label") for title in [*_WORDS, *_OURS, *_MORE]]
    return RenderedFigure(
        title=f"{paper.title}: every claim",
        caption="",
        notes=_notes(paper, card),
        grid=Grid([header], [_line(paper, entry, card) for entry in entries]),
        name=paper.name if is_first else f"{paper.name} {card.name}",
    )


def _line(paper: Paper, entry: Entry, gpu: GpuRuns) -> list[Cell]:
    claim, outcome = entry.claim, entry.outcomes[gpu]
    decisive = outcome.decisive
    return [
        _words(entry.name),
        Cell(outcome.verdict, "label", hint=outcome.reason),
        *map(
            _words,
            [wording.direction(claim, outcome), wording.size(outcome), wording.claimed(claim)],
        ),
        _value(decisive.ratio if decisive else None),
        _value(outcome.reading),
        _value(decisive.reading if decisive else None),
        _words(wording.unit(claim, outcome) if outcome.reading else ""),
        _words("; ".join(map(wording.printed, claim.published))),
        _words("" if claim.follows else "; ".join(wording.machines(claim, paper.publication))),
        _words(f"our follow-up to {claim.follows}" if claim.follows else claim.where),
        _words(claim.says),
        _words("ours" if rules.is_ours(claim) else "the authors'"),
        _words(entry.standing(gpu)),
        _words("; ".join(each.title for each in entry.departures)),
    ]


def verdict_tables(sources: Sequence[RunTable]) -> list[RenderedFigure]:
    """For a paper's column: each publication's own claims that were tested, on the first GPU."""
    gpus = gpu_runs_of(sources)[:1]
    papers = papers_of(sources, gpus, with_figures=False) if gpus else []
    return [drawn for paper in papers if (drawn := _verdicts(paper, gpus[0]))]


def _verdicts(paper: Paper, gpu: GpuRuns) -> RenderedFigure | None:
    if not (tested := [entry for entry in paper.own if entry.outcomes[gpu].decisive]):
        return None
    lines = [[entry.claim.says, entry.standing(gpu)] for entry in tested]
    departures = dict.fromkeys(each.title for entry in tested for each in entry.departures)
    notes = [f"Our code departs from theirs: {'; '.join(departures)}"] if departures else []
    return RenderedFigure(
        title=f"{paper.title}: its claims",
        caption="",
        notes=[*notes, *_notes(paper, gpu)],
        grid=Grid.plain(["Claim", "Verdict"], lines, labels=(0, 1)),
        name=f"claims.{paper.anchor.removeprefix('of-')}",
    )


def _notes(paper: Paper, gpu: GpuRuns) -> list[str]:
    labels = dict.fromkeys(source.view.label for source in paper.sources(gpu))
    return [f"Published: {paper.publication.citation or paper.name}", "; ".join(labels) or gpu.name]


def _words(text: str) -> Cell:
    return Cell(text, "label") if text else Cell("–", "label absent")


def _value(reading: Reading | None) -> Cell:
    if reading is None or not math.isfinite(reading.value):
        return Cell("–", "absent")
    text = wording.amount(reading.value)
    return Cell(text, value=reading.value, interval=reading.interval, flags=reading.flags)
