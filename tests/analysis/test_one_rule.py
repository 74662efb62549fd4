"""Steps, headlines, `try`, claims and `compare` agree on whether one row beats another."""

from dataclasses import replace

import pytest
from synthetic import measured, study_run

from kernel_ladder import ROOT
from kernel_ladder.analysis.claims.outcomes import ClaimEvaluator
from kernel_ladder.analysis.derived.compare import differences
from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.model.page_spec import Claim, ClaimRows
from kernel_ladder.analysis.model.run import Sweep, read_study
from kernel_ladder.analysis.summaries.attempts import Attempt, describe_attempt
from kernel_ladder.analysis.summaries.conclusions import headlines

CASE = "size=1000000"


def run_of(results, smallest_effect):
    run = study_run(results)
    config = {"timing": {"smallest_effect": smallest_effect}}
    sweeps = [Sweep("try", "", [[CASE]], [])]
    return replace(run, provenance=replace(run.provenance, config=config), sweeps=sweeps)


@pytest.mark.parametrize(
    ("ms", "status", "smallest_effect", "wins"),
    [
        (0.995, "ok", 0.02, False),
        (0.985, "ok", 0.02, False),
        (0.985, "ok", 0.005, True),
        (0.92, "ok", 0.02, True),
        (0.92, "ok", 0.1, False),
        (0.01, "unverified", 0.02, False),
    ],
)
def test_every_verdict_is_the_same(ms, status, smallest_effect, wins):
    old = measured("00_a", 10**6, 1, spread=0.0005)
    new = replace(measured("01_b", 10**6, ms, spread=0.0005), status=status)
    view = DisplayedRun(run := run_of([old, new], smallest_effect), "measured")
    rows = tidy(view)
    [headline] = headlines(view, rows)
    tried = replace(run, variants=run.variants[::-1])
    claim = ClaimEvaluator(view, rows).outcome(
        Claim(expect="higher"), ClaimRows(("01_b", CASE), [("00_a", CASE)], [], [])
    )
    before, after = (run_of([e], smallest_effect) for e in (old, replace(new, variant="00_a")))
    assert {
        "step": rows.set_index("variant")["change"]["01_b"] == "faster",
        "headline": headline.variant == "01_b" and "×" in headline.over_first,
        "try": "faster"
        in dict(describe_attempt(Attempt("", tried, tried.variants[0]), []))["parent"],
        "claim": claim.verdict == "holds",
        "compare": differences(before, after)[0].verdict == "faster",
    } == dict.fromkeys(["step", "headline", "try", "claim", "compare"], wins)
    assert status == "ok" or headline.variant == "00_a"


def test_copies_of_one_step_on_an_h100_are_not_told_apart():
    run = read_study(ROOT / "reports/frozen/same-step/salsa20.json.gz")
    copies = [each for each in run.variants if each.name.endswith("_copy")]
    sources = {each.name: each.source for each in run.variants}
    assert all(each.source == sources[each.parent] for each in copies)
    rows = tidy(DisplayedRun(run, "recorded"))
    verdicts = rows[rows["variant"].isin([each.name for each in copies])]["change"]
    assert list(verdicts) == ["no measurable change"] * 30
