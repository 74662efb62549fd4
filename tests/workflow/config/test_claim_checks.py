"""The format of claims, and the shipped ones against their publications and the recorded runs."""

import re
from dataclasses import replace

import pytest
from shipped import STUDIES

from kernel_ladder import ROOT
from kernel_ladder.analysis.claims.entries import gpu_runs_of, papers_of
from kernel_ladder.analysis.model.page_spec import Claim, Figure, Publication, PublishedValues
from kernel_ladder.analysis.pages.report import sources_of
from kernel_ladder.workflow.config.cases import CaseSpace
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.page_specs import page_spec_of
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.rendering import displayed_runs
from kernel_ladder.workflow.studies.sources import find_variants
from kernel_ladder.workflow.system.errors import UserError

PAPERS = {"marcao": "aes-marcao", "ghosh": "salsa20-moinakg", "khalid": "hc-khalid-et-al"}
SOUND = Claim(
    "It gains.",
    study="aes",
    of={"variant": "04_block_copy"},
    against={"variant": "00_unoptimised"},
    expect="higher",
)


@pytest.fixture(scope="module")
def config():
    return compose(Project(ROOT), [])[0].config


def outline(config, study):
    variants = find_variants(Project(ROOT), study)
    return page_spec_of(CaseSpace(study, config.study[study]), config, variants)


def trial(config, **fields):
    mine = {"mine": Publication(claims={"gain": replace(SOUND, **fields)})}
    return outline(replace(config, published=config.published | mine), "aes").trials["mine.gain"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"study": "ase"}, 'Did you mean "aes"?'),
        ({"study": ""}, "`unmeasured`"),
        ({"says": " "}, "`says` is missing"),
        ({"of": {"variant": "04_blockcopy"}}, 'Did you mean "04_block_copy"?'),
        ({"of": {}}, "name a `variant`"),
        ({"filter": {"keybits": "128"}}, 'Did you mean "key_bits"?'),
        ({"filter": {"mode": "ctrr"}}, 'Did you mean "ctr"?'),
        ({"filter": {"size": ["1KiB", "4KiB"]}}, "select 2 rows"),
        ({"against": {"mode": "ctr"}}, "the same row"),
        ({"against": {}}, "both `against` and `expect`"),
        ({"column": "median"}, 'Did you mean "median_ms"?'),
        ({"column": "l2_mb", "against_column": "alu_pct"}, "one unit"),
        ({"expect": "hihger"}, 'Did you mean "higher"?'),
        ({"times": [0.5]}, "go the way of the column"),
        ({"times": [0]}, "no ratio"),
        ({"times": [2], "expect": "highest"}, "`times` needs"),
        ({"tolerance": 0.25}, "write 1.25"),
        ({"published": [PublishedValues("2.29", "42.23", "ms")]}, "go the way of the column"),
        ({"published": [PublishedValues("1,5", "1")]}, '"1,5" is not a plain number'),
        ({"follows": "gian"}, '"gian" is no claim'),
        ({"answer": {"so": "Yes."}}, "for opposite and for noise"),
        ({"figures": [Figure(y=["rat"])]}, 'Did you mean "rate"?'),
    ],
)
def test_a_mistake_names_the_file_the_claim_and_the_remedy(config, fields, words):
    with pytest.raises(UserError) as error:
        trial(config, **fields)
    assert 'claim "gain" of configs/published/mine.yaml' in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("fields", "sweeps"),
    [
        ({}, ["default"]),
        (
            {"filter": {"key_bits": "256"}, "of": {"variant": "what_if_no_shared_memory"}},
            ["default", "claims"],
        ),
        ({"filter": {"size": "2KiB"}}, ["full"]),
        ({"column": "l2_mb"}, []),  # timed, but never profiled
    ],
)
def test_a_claim_knows_the_sweeps_that_measure_it(config, fields, sweeps):
    assert trial(config, **fields).sweeps == sweeps


def test_the_recorded_runs_measure_every_shipped_claim_that_can_be(config):
    views = displayed_runs(Project(ROOT), None)
    outlines = {study: outline(config, study) for study in STUDIES}
    for each in views:
        each.outline = outlines[each.run.study]
    needed = {
        name for o in outlines.values() for t in o.trials.values() for name in t.sweeps or [""]
    }
    assert needed == {"default", "claims"}
    sources, recorded = sources_of(views), {each.run.study for each in views}
    papers = papers_of(sources, gpu_runs_of(sources))
    entries = [e for paper in papers for lead in paper.entries for e in [lead, *lead.follow_ups]]
    assert len(entries) == sum(len(each.claims) for each in config.published.values())
    for entry in entries:
        is_measured = any(not outcome.reason for outcome in entry.outcomes.values())
        can_be = not entry.claim.unmeasured and entry.claim.study in recorded
        assert is_measured == can_be, entry.name
        assert len(entry.figures) >= len(entry.claim.figures), entry.name
        assert entry.claim.where or entry.claim.follows, entry.name


@pytest.mark.parametrize("name", PAPERS)
def test_every_published_value_is_printed_in_its_publication(config, name):
    path = ROOT.parent / "shared" / "papers" / f"{PAPERS[name]}.txt"
    if not path.exists():
        pytest.skip("the publications are not part of the repository")
    printed = {float(each) for each in re.findall(r"\d+(?:\.\d+)?", path.read_text())}
    known = {round(each, 3) for each in printed} | {each / 1000 for each in printed}  # µs as ms
    claims = config.published[name].claims.values()
    values = {v for claim in claims for p in claim.published for v in (p.of, p.against) if v}
    assert values
    assert [each for each in values if float(each) not in known] == []
