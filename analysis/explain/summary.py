"""The ladder in one table: each step's speed-up, and what holds it back."""

from ..derived.formatting import number
from ..derived.statistics import FASTER, SLOWER
from ..derived.trust import SEPARATOR
from ..figures.grid import Cell, Grid
from .speed import Speed
from .step_summaries import Case, StepSummary

_WORDS = {"Held back by": "Bottleneck"}


def summary(cards: list[StepSummary]) -> Grid | None:
    """Without the columns that no step fills."""
    steps = [card for card in cards if card.variant.role == "step" and card.cases]
    parents = [card.cases[0].speed.row.get("parent", "") for card in steps]
    # Only a ladder that branches needs its parents named.
    if parents[1:] == [card.variant.name for card in steps[:-1]]:
        parents = [""] * len(steps)
    lines = [
        _line(card.variant.name, parent, card.cases[0])
        for card, parent in zip(steps, parents, strict=True)
    ]
    filled = {name: cell for line in lines for name, cell in line.items() if cell.text}
    names = [name for name in dict.fromkeys(n for line in lines for n in line) if name in filled]
    kinds = {name: "label" if filled[name].is_label else "" for name in names}
    body = [
        [
            line[name] if name in line and line[name].text else Cell("–", f"{kinds[name]} absent")
            for name in names
        ]
        for line in lines
    ]
    return (
        Grid([[Cell(name, kinds[name], words=_WORDS.get(name, "")) for name in names]], body)
        if lines
        else None
    )


def _line(step: str, parent: str, case: Case) -> dict[str, Cell]:
    row = case.speed.row
    line = {"Step": Cell(step, "label"), "Case": Cell(case.label, "label wraps")}
    for column, heading in [
        ("rate", f"Throughput ({row.get('unit')})"),
        ("median_ms", "Time (ms)"),
        ("ncu_ms", "Duration under ncu (ms)"),
    ]:
        if column in row:
            flags = tuple(filter(None, case.speed.flags.split(SEPARATOR)))
            line[heading] = Cell(number(row[column]), value=row[column], flags=flags)
            break
    titles = [finding.title for finding in case.findings]
    return line | {
        "Parent": Cell(parent, "label"),
        "Against its parent": _gain(case.speed),
        "Held back by": Cell("".join(titles[:1]), "label wraps"),
        "Also shows": Cell("; ".join(titles[1:3]), "label wraps"),
    }


def _gain(speed: Speed) -> Cell:
    row = speed.row
    return Cell(
        speed.verdict,
        "" if speed.kind in (FASTER, SLOWER) else "verdict",
        value=row.get("speedup"),
        interval=(row["speedup_low"], row["speedup_high"]) if "speedup" in row else None,
    )
