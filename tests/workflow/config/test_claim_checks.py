"""The format of claims, and the shipped ones against their publications and the recorded runs."""

import re
from dataclasses import replace

import pytest
from shipped import STUDIES

from kernel_ladder import ROOT
from kernel_ladder.analysis.claims.entries import gpu_runs_of, papers_of
from kernel_ladder.analysis.derived.table import timed_results
from kernel_ladder.analysis.model.page_spec import (
    Claim,
    Departure,
    Figure,
    Inference,
    MainConclusion,
    Publication,
    PublishedValues,
)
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


def trial(config, publication=None, **fields):
    mine = {"mine": Publication(claims={"gain": replace(SOUND, **fields)}, **publication or {})}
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
        ({"less": {"szie": "16"}}, 'Did you mean "size"?'),
        ({"less": {"size": ["16", "32"]}}, "one value for each"),
        ({"less": {"variant": "05_t_tables"}}, "parameters of a case"),
        ({"less": {"mode": "ctr"}}, "a row that the claim compares"),
        ({"less": {"size": "16"}, "column": "l2_mb"}, "needs a time or a rate"),
        ({"concludes": [Inference({"gian": "so"}, "Then.")]}, 'Did you mean "gain"?'),
        ({"concludes": [Inference({"gain": "oposite"}, "Then.")]}, 'Did you mean "opposite"?'),
        ({"concludes": [Inference({}, "Then.")]}, "each needs `when`"),
        ({"figures": [Figure(y=["rat"])]}, 'Did you mean "rate"?'),
    ],
)
def test_a_mistake_names_the_file_the_claim_and_the_remedy(config, fields, words):
    with pytest.raises(UserError) as error:
        trial(config, **fields)
    assert 'claim "gain" of configs/published/mine.yaml' in str(error.value)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("publication", "words"),
    [
        ({"conclusion": MainConclusion("So.")}, "`rests_on`"),
        ({"conclusion": MainConclusion("So.", "", ["gian"])}, 'Did you mean "gain"?'),
        ({"departures": [Departure("", "Ours differs.")]}, "short `title`"),
        ({"departures": [Departure("x", "Ours differs.", {"variant": "04"})]}, "matches no claim"),
    ],
)
def test_a_mistake_in_a_conclusion_or_a_departure_names_the_file(config, publication, words):
    with pytest.raises(UserError, match=f"(?s)configs/published/mine.yaml.*{re.escape(words)}"):
        trial(config, publication)


def test_what_is_taken_off_follows_each_row(config):
    less = trial(config, against={"key_bits": "256"}, less={"size": "1KiB"}).less
    assert less == [("04_block_copy", f"key_bits={n} mode=ctr size=1024") for n in (128, 256)]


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


def test_the_recorded_runs_decide_every_main_conclusion_and_each_claim_whose_rows_they_hold(config):
    views = displayed_runs(Project(ROOT), None)
    outlines = {study: outline(config, study) for study in STUDIES}
    for each in views:
        each.outline = outlines[each.run.study]
    needed = {
        name for o in outlines.values() for t in o.trials.values() for name in t.sweeps or [""]
    }
    assert needed == {"default", "claims"}
    trials = {name: trial for each in outlines.values() for name, trial in each.trials.items()}
    recorded = {each.run.study: set(timed_results(each.run)) for each in views}
    sources = sources_of(views)
    gpus = gpu_runs_of(sources)
    papers = papers_of(sources, gpus)
    assert all(paper.standing(gpus[0]) not in ("", "not measured") for paper in papers)
    owners = {id(entry): paper.name for paper in papers for entry in paper.by_name.values()}
    entries = [e for paper in papers for lead in paper.entries for e in [lead, *lead.follow_ups]]
    assert len(entries) == sum(len(each.claims) for each in config.published.values())
    for entry in entries:
        is_measured = any(not outcome.reason for outcome in entry.outcomes.values())
        trial = trials.get(f"{owners[id(entry)]}.{entry.name}")
        can_be = trial and {trial.of, *trial.against, *trial.less} <= recorded[entry.claim.study]
        assert is_measured == bool(can_be), entry.name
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
