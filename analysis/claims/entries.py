"""Gathers each publication's claims, with their outcomes on each card."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..derived import claim_rules as rules
from ..derived.displayed_run import View
from ..derived.formatting import slug
from ..figures import Drawn
from ..figures.run_table import Source
from ..model.page_spec import Claim, Publication, Trial
from . import wording
from .outcomes import Bench, Outcome, remedy


@dataclass(eq=False)
class Card:
    """One machine's runs. No comparison spans two."""

    name: str
    sources: dict[str, Source] = field(default_factory=dict)  # by study
    benches: dict[str, Bench] = field(default_factory=dict)


@dataclass
class Entry:
    name: str
    anchor: str
    claim: Claim
    outcomes: dict[Card, Outcome]
    compared: str = ""
    parameters: dict[str, str] = field(default_factory=dict)
    figures: list[Drawn] = field(default_factory=list)
    follow_ups: list["Entry"] = field(default_factory=list)

    def answer(self, card: Card) -> list[str]:
        """Follow-ups answer nothing if the claim itself is not measured."""
        if self.outcomes[card].verdict == rules.UNMEASURED:
            return []
        entries = [self, *self.follow_ups]
        return [text for e in entries if (text := wording.answer(e.claim, e.outcomes[card]))]


@dataclass
class Paper:
    name: str
    anchor: str
    publication: Publication
    entries: list[Entry]  # its own claims; ours hang on them as follow-ups

    @property
    def title(self) -> str:
        return self.publication.title or self.name

    def sources(self, card: Card) -> list[Source]:
        studies = dict.fromkeys(claim.study for claim in self.publication.claims.values())
        return [card.sources[name] for name in studies if name in card.sources]

    def verdicts(self, card: Card) -> list[str]:
        return [entry.outcomes[card].verdict for entry in self.entries]


def cards_of(sources: Sequence[Source]) -> list[Card]:
    """A machine without a GPU stands in only if there is no other."""
    claimed = [source for source in sources if source.view.outline.publications]
    cards: dict[tuple[str, str], Card] = {}
    for source in [each for each in claimed if each.view.has_gpu] or claimed:
        view, machine = source.view, source.view.run.machine
        name = f"{machine.card.name if machine.card else machine.cpu}, {view.origin}"
        if any(card.name == name and key[0] != machine.name for key, card in cards.items()):
            name += f" as {machine.name}"
        card = cards.setdefault((machine.name, view.origin), Card(name))
        if view.run.study not in card.sources:
            card.sources[view.run.study] = source
            card.benches[view.run.study] = Bench(view, source.rows)
    return list(cards.values())


def papers_of(sources: Sequence[Source], cards: list[Card]) -> list[Paper]:
    views = {source.view.run.study: source.view for source in reversed(sources)}
    publications: dict[str, Publication] = {}
    for _, view in sorted(views.items()):
        publications = view.outline.publications | publications
    papers: list[Paper] = []
    anchors: set[str] = set()
    for source, publication in sorted(publications.items(), key=lambda p: (p[1].title, p[0])):
        paper = Paper(source, _unused(source, anchors), publication, [])
        entries = {}
        for name, claim in publication.claims.items():
            entry = entries[name] = Entry(name, _unused(f"{source} {name}", anchors), claim, {})
            _try(entry, f"{source}.{name}", views.get(claim.study), cards)
        for entry in entries.values():
            lead = entries.get(entry.claim.follows)
            (lead.follow_ups if lead else paper.entries).append(entry)
        papers.append(paper)
    return papers


def _unused(name: str, anchors: set[str]) -> str:
    anchor = f"of-{slug(name)}"
    anchors.add(anchor := f"{anchor}--{len(anchors)}" if anchor in anchors else anchor)
    return anchor


def _try(entry: Entry, key: str, view: View | None, cards: list[Card]) -> None:
    claim = entry.claim
    trial = view.outline.trials.get(key) if view else None
    if not view or not trial or claim.unmeasured:
        reason = claim.unmeasured or (
            f"This report has no run of {claim.study} that tests it. "
            f"Add {claim.study} to `studies`."
        )
        entry.outcomes = dict.fromkeys(cards, Outcome(rules.UNMEASURED, reason))
        return
    entry.parameters = view.outline.parameters
    entry.compared = wording.compared(claim, trial, entry.parameters)
    for card in cards:
        if source := card.sources.get(claim.study):
            entry.outcomes[card] = card.benches[claim.study].outcome(claim, trial)
            entry.figures += _evidence(trial, source, card.name * (card is not cards[0]))
        else:
            reason = f"This card has no run of {claim.study}. {remedy(claim.study, trial)}"
            entry.outcomes[card] = Outcome(rules.UNMEASURED, reason)


def _evidence(trial: Trial, source: Source, suffix: str) -> list[Drawn]:
    found = []
    for figure in trial.figures:
        if drawn := source.draw(figure):
            drawn.name = f"{figure.title or figure.kind} {suffix}"
            found.append(drawn)
    return found
