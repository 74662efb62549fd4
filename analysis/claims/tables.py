"""A publication's claims on one GPU, as a table to sort and download."""

import math

from ..figures import RenderedFigure
from ..figures.grid import Cell, Grid
from ..figures.readings import Reading
from . import wording
from .entries import Entry, GpuRuns, Paper

_WORDS = ["Claim", "Verdict", "Direction", "Size", "Expected"]
_OURS = ["Ratio here", "Value here", "Against"]
_MORE = ["Unit", "Published", "Machine", "Where", "Says"]


def claims_table(paper: Paper, card: GpuRuns, is_first: bool) -> RenderedFigure:
    entries = [each for entry in paper.entries for each in [entry, *entry.follow_ups]]
    header = [Cell(title, "" if title in _OURS else "label") for title in [*_WORDS, *_OURS, *_MORE]]
    labels = dict.fromkeys(source.view.label for source in paper.sources(card))
    return RenderedFigure(
        title=f"{paper.title}: every claim",
        caption="",
        notes=[
            f"Published: {paper.publication.citation or paper.name}",
            "; ".join(labels) or card.name,
        ],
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
    ]


def _words(text: str) -> Cell:
    return Cell(text, "label") if text else Cell("–", "label absent")


def _value(reading: Reading | None) -> Cell:
    if reading is None or not math.isfinite(reading.value):
        return Cell("–", "absent")
    text = wording.amount(reading.value)
    return Cell(text, value=reading.value, interval=reading.interval, flags=reading.flags)
