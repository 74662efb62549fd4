"""Gathers each publication's claims, with their outcomes on each GPU."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..derived import claim_rules as rules
from ..derived.displayed_run import DisplayedRun
from ..derived.formatting import slug
from ..figures import RenderedFigure
from ..figures.labels import Labels, labels_of
from ..figures.run_table import RunTable
from ..model.page_spec import Claim, ClaimRows, Departure, Publication
from . import wording
from .outcomes import ClaimEvaluator, Outcome, remedy


@dataclass(eq=False)
class GpuRuns:
    """One machine's runs. No comparison spans two."""

    name: str
    sources: dict[str, RunTable] = field(default_factory=dict)  # by study
    benches: dict[str, ClaimEvaluator] = field(default_factory=dict)


@dataclass
class Entry:
    name: str
    anchor: str
    claim: Claim
    outcomes: dict[GpuRuns, Outcome]
    compared: str = ""
    parameters: dict[str, str] = field(default_factory=dict)
    figures: list[RenderedFigure] = field(default_factory=list)
    follow_ups: list["Entry"] = field(default_factory=list)
    departures: list[Departure] = field(default_factory=list)
    labels: Labels | None = None
    source: RunTable | None = None  # the first run that tries it

    def standing(self, gpu: GpuRuns) -> str:
        return rules.standing(self.claim, self.outcomes[gpu].verdict)

    def answer(self, card: GpuRuns) -> list[str]:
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
    entries: list[Entry]  # our follow-ups hang on these

    @property
    def title(self) -> str:
        return self.publication.title or self.name

    def sources(self, card: GpuRuns) -> list[RunTable]:
        studies = dict.fromkeys(claim.study for claim in self.publication.claims.values())
        return [card.sources[name] for name in studies if name in card.sources]

    def verdicts(self, card: GpuRuns) -> list[str]:
        return [entry.outcomes[card].verdict for entry in self.entries]

    @property
    def by_name(self) -> dict[str, Entry]:
        return {each.name: each for entry in self.entries for each in [entry, *entry.follow_ups]}

    @property
    def own(self) -> list[Entry]:
        """What the authors state."""
        return [entry for entry in self.entries if not entry.claim.derived]

    @property
    def derived(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.claim.derived]

    @property
    def grounds(self) -> list[Entry]:
        """The claims on which the main conclusion rests."""
        entries = self.by_name
        return [entries[name] for name in self.publication.conclusion.rests_on if name in entries]

    @property
    def departures_of_conclusion(self) -> list[Departure]:
        touching = [each for entry in self.grounds for each in entry.departures]
        return [each for each in self.publication.departures if each in touching]

    def derived_verdicts(self, gpu: GpuRuns) -> list[str]:
        return [entry.outcomes[gpu].verdict for entry in self.derived]

    def standing(self, gpu: GpuRuns) -> str:
        """Of the main conclusion. Empty if the publication's file states none."""
        standings = [entry.standing(gpu) for entry in self.grounds]
        return rules.standing_of_conclusion(standings) if standings else ""

    def inference(self, entry: Entry, gpu: GpuRuns) -> str:
        """The first of a claim's conclusions whose conditions the run meets."""
        if not entry.claim.concludes or entry.outcomes[gpu].verdict == rules.UNMEASURED:
            return ""
        answers = {
            name: each.outcomes[gpu].answer(each.claim) for name, each in self.by_name.items()
        }
        for each in entry.claim.concludes:
            if all(answers.get(name) == answer for name, answer in each.when.items()):
                return each.says
        if all(answers.get(name) for each in entry.claim.concludes for name in each.when):
            return "This run supports none of the explanations that we foresaw."
        return "This run lacks some of the measurements that would decide it."


def gpu_runs_of(sources: Sequence[RunTable]) -> list[GpuRuns]:
    """A machine without a GPU stands in only if there is no other."""
    claimed = [source for source in sources if source.view.outline.publications]
    gpus: dict[tuple[str, str], GpuRuns] = {}
    for source in [each for each in claimed if each.view.has_gpu] or claimed:
        view, machine = source.view, source.view.run.machine
        name = f"{machine.card.name if machine.card else machine.cpu}, {view.origin}"
        if any(gpu.name == name and key[0] != machine.name for key, gpu in gpus.items()):
            name += f" as {machine.name}"
        gpu = gpus.setdefault((machine.name, view.origin), GpuRuns(name))
        if view.run.study not in gpu.sources:
            gpu.sources[view.run.study] = source
            gpu.benches[view.run.study] = ClaimEvaluator(view, source.rows)
    return list(gpus.values())


def papers_of(
    sources: Sequence[RunTable], cards: list[GpuRuns], with_figures: bool = True
) -> list[Paper]:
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
            entry.departures = [e for e in publication.departures if rules.touches(e, claim)]
            _try(entry, f"{source}.{name}", views.get(claim.study), cards, with_figures)
        for entry in entries.values():
            lead = entries.get(entry.claim.follows)
            (lead.follow_ups if lead else paper.entries).append(entry)
        papers.append(paper)
    return papers


def _unused(name: str, anchors: set[str]) -> str:
    anchor = f"of-{slug(name)}"
    anchors.add(anchor := f"{anchor}--{len(anchors)}" if anchor in anchors else anchor)
    return anchor


def _try(
    entry: Entry, key: str, view: DisplayedRun | None, gpus: list[GpuRuns], with_figures: bool
) -> None:
    claim = entry.claim
    trial = view.outline.trials.get(key) if view else None
    if not view or not trial or claim.unmeasured:
        reason = claim.unmeasured or (
            f"This report has no run of {claim.study} that tests it. "
            f"Add {claim.study} to `studies`."
        )
        entry.outcomes = dict.fromkeys(gpus, Outcome(rules.UNMEASURED, reason))
        return
    entry.parameters, entry.labels = view.outline.parameters, labels_of(view)
    entry.compared = wording.compared(claim, trial, entry.parameters, entry.labels)
    for gpu in gpus:
        if source := gpu.sources.get(claim.study):
            entry.outcomes[gpu] = gpu.benches[claim.study].outcome(claim, trial)
            entry.source = entry.source or source
            if with_figures:
                entry.figures += _evidence(trial, source, "" if gpu is gpus[0] else gpu.name)
        else:
            reason = f"This GPU has no run of {claim.study}. {remedy(claim.study, trial)}"
            entry.outcomes[gpu] = Outcome(rules.UNMEASURED, reason)


def _evidence(trial: ClaimRows, source: RunTable, suffix: str) -> list[RenderedFigure]:
    found = []
    for figure in trial.figures:
        if drawn := source.draw(figure):
            drawn.name = f"{figure.title or figure.kind} {suffix}"
            found.append(drawn)
    return found
