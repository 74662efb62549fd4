"""Each publication's verdict in brief, for the top of the claims page and for other pages."""

from dataclasses import dataclass

from ..derived import claim_rules as rules
from . import wording
from .entries import GpuRuns, Paper

PAGE = "claims.html"


@dataclass(frozen=True)
class PublicationVerdict:
    title: str
    link: str
    conclusion: str  # the authors' main one; empty, like the verdict, if its file states none
    verdict: str
    tally: str  # of the authors' own claims, as a sentence
    gpu: str
    studies: list[str]


def verdict_on(paper: Paper, gpu: GpuRuns) -> PublicationVerdict:
    different = [entry for entry in paper.own if entry.standing(gpu) == rules.DIFFERENT]
    in_size = sum(wording.differs_in_size_alone(entry.outcomes[gpu]) for entry in different)
    studies = [claim.study for claim in paper.publication.claims.values() if claim.study]
    return PublicationVerdict(
        title=paper.title,
        link=f"{PAGE}#{paper.anchor}",
        conclusion=paper.publication.conclusion.says,
        verdict=paper.standing(gpu),
        tally=wording.own_tally([entry.standing(gpu) for entry in paper.own], in_size),
        gpu=gpu.name,
        studies=list(dict.fromkeys(studies)),
    )
