"""The claims page: what each publication claims, and whether it holds on each GPU."""

from collections.abc import Sequence

from ..claims import wording
from ..claims.entries import gpu_runs_of, papers_of
from ..claims.overview import PAGE as PAGE
from ..claims.overview import verdict_on
from ..claims.tables import claims_table
from ..derived import claim_rules as rules
from ..figures.run_table import RunTable
from .site import Site


def claims_page(site: Site, sources: Sequence[RunTable]) -> bool:
    """False if no study has a claim. The pages that are written after it link to it."""
    if not (gpus := gpu_runs_of(sources)):
        return False
    papers = papers_of(sources, gpus)
    site.header_links = {PAGE: "Claims", **site.header_links}
    overviews = {gpu: [verdict_on(paper, gpu) for paper in papers] for gpu in gpus}
    site.publications = overviews[gpus[0]]
    used = [source for gpu in gpus for source in gpu.sources.values()]
    site.page(
        PAGE,
        "claims.html",
        papers=papers,
        gpus=gpus,
        overviews=overviews,
        labels=list(dict.fromkeys(source.view.label for source in used)),
        is_stale=any(source.rows["stale"].any() for source in used),
        claims_table=claims_table,
        rules=rules,
        wording=wording,
    )
    return True
