import re
from dataclasses import replace

import pytest
from synthetic import measured, profile, result, view

from kernel_ladder import ROOT
from kernel_ladder.analysis.claims import wording
from kernel_ladder.analysis.claims.entries import gpu_runs_of, papers_of
from kernel_ladder.analysis.model.page_spec import (
    Claim,
    ClaimRows,
    Departure,
    Inference,
    MainConclusion,
    Publication,
    PublishedValues,
)
from kernel_ladder.analysis.pages.claims import claims_page
from kernel_ladder.analysis.pages.report import sources_of
from kernel_ladder.analysis.pages.site import Site

CASE = "size=1000000"
LG = "smsp__average_warps_issue_stalled_lg_throttle_per_issue_active.ratio"
CYCLES = "smsp__average_warp_latency_per_inst_issued.ratio"
TOO_SMALL = "direction not counted (this run asks for a difference beyond 2%)"
ANSWER = {"so": "It gains.", "opposite": "It loses.", "noise": "It is level."}


def timed(*times_ms):
    return [measured(f"0{i}_v", 10**6, ms) for i, ms in enumerate(times_ms)]


def claiming(results, rivals=("01_v",), more=None, settings=None, **fields):
    """A run with a claim about 00_v."""
    shown = view(results, **settings or {})
    claims = {"c": Claim(**{"says": "It is so.", "study": "made_up"} | fields), **(more or {})}
    trial = ClaimRows(("00_v", CASE), [(name, CASE) for name in rivals], ["default", "claims"], [])
    shown.outline = replace(
        shown.outline,
        publications={"paper": Publication("A report", claims=claims)},
        trials={f"paper.{name}": trial for name in claims},
    )
    return shown


def entry_of(*views):
    sources = sources_of(list(views))
    return papers_of(sources, gpu_runs_of(sources))[0].entries[0]


def judged(*arguments, **fields):
    entry = entry_of(claiming(*arguments, **fields))
    [outcome] = entry.outcomes.values()
    return outcome.verdict, outcome.reason or wording.aspects(entry.claim, outcome)


def page(*views):
    site = Site([ROOT / "reports/templates"], in_report=True)
    assert claims_page(site, sources_of(list(views)))
    return site.files


@pytest.mark.parametrize(
    ("rival_ms", "fields", "verdict", "aspects"),
    [
        (2, {}, "holds", "direction as claimed"),
        (0.5, {}, "does not hold", "direction reversed"),
        (1.001, {}, "does not hold", "direction inside the noise"),
        (1.015, {}, "does not hold", TOO_SMALL),
        (0.985, {}, "does not hold", TOO_SMALL),
        (1.05, {}, "holds", "direction as claimed"),
        (2, {"column": "median_ms"}, "does not hold", "direction reversed"),
        (2, {"column": "median_ms", "expect": "lower"}, "holds", "direction as claimed"),
        (2, {"times": [2.4]}, "holds", "direction as claimed, size within tolerance"),
        (2, {"times": [2.6]}, "does not hold", "direction as claimed, size below the claim"),
        (2, {"times": [1.5]}, "does not hold", "direction as claimed, size above the claim"),
        (2, {"times": [1.1, 9]}, "holds", "direction as claimed, size within tolerance"),
        (2, {"times": [3], "tolerance": 2}, "holds", "direction as claimed, size within tolerance"),
        (0.95, {"times": [1.1]}, "does not hold", "direction reversed, size within tolerance"),
        (0.9, {"expect": "similar"}, "holds", "size within tolerance"),
        (0.7, {"expect": "similar"}, "does not hold", "size below the claim"),
    ],
)
def test_a_verdict_needs_direction_and_size(rival_ms, fields, verdict, aspects):
    assert judged(timed(1, rival_ms), **{"expect": "higher"} | fields) == (verdict, aspects)


@pytest.mark.parametrize(
    ("last_ms", "expect", "verdict"),
    [
        (2, "higher", ("holds", "direction as claimed")),
        (1, "higher", ("does not hold", "direction inside the noise")),
        (2, "highest", ("holds", "ahead of all")),
        (1, "highest", ("holds", "level with the best")),
        (0.985, "highest", ("holds", "level with the best")),
        (0.9, "highest", ("does not hold", "beaten")),
        (0.9, "lowest", ("does not hold", "beaten")),
    ],
)
def test_the_least_favourable_rival_decides(last_ms, expect, verdict):
    assert judged(timed(1, 3, last_ms), ["01_v", "02_v"], expect=expect) == verdict


@pytest.mark.parametrize(
    ("shares", "verdict"),
    [
        ((50, 40), "holds"),
        ((50, 0), "holds"),
        ((50, 48), "does not hold"),
        ((0.5, 0), "does not hold"),
    ],
)
def test_a_counter_must_differ_by_a_margin(shares, verdict):
    results = [
        replace(each, profile=profile({LG: share, CYCLES: 100}))
        for each, share in zip(timed(1, 1), shares, strict=True)
    ]
    assert judged(results, expect="higher", column="stall_pct_lg_throttle")[0] == verdict


def test_speed_ups_are_compared_with_their_intervals():
    def verdict(*times_ms):
        shown = claiming(timed(*times_ms), expect="higher", column="speedup")
        shown.outline.trials["paper.c"] = ClaimRows(("02_v", CASE), [("01_v", CASE)], [], [])
        return next(iter(entry_of(shown).outcomes.values())).verdict

    assert [verdict(8, 4, 1), verdict(8, 4, 1.999)] == ["holds", "does not hold"]


@pytest.mark.parametrize(
    ("results", "fields", "words"),
    [
        (timed(1), {}, "`ladder run sweep=default,claims studies=made_up`"),
        (timed(1, 2), {"column": "l2_mb"}, "no profile of 00_v"),
        ([*timed(1), result("01_v", 10**6, 2)], {}, "spread of a time is unknown"),
        (
            [*timed(1), replace(timed(1, 2)[1], status="failed", reason="byte 3", timings=[])],
            {},
            "01_v failed: byte 3",
        ),
        (
            [replace(timed(1)[0], status="unverified", reason="zeros pass"), timed(1, 2)[1]],
            {},
            "00_v is unverified, so it decides nothing: zeros pass",
        ),
        (timed(1), {"settings": {"card": None}}, "no GPU"),
        (timed(1, 2), {"unmeasured": "Nobody built it."}, "Nobody built it."),
        (timed(1, 2), {"study": "absent"}, "no run of absent"),
    ],
)
def test_what_is_not_measured_says_why(results, fields, words):
    verdict, reason = judged(results, expect="higher", **fields)
    assert verdict == "not measured"
    assert words in reason


def test_an_absolute_value_stands_beside_ours_with_no_verdict():
    shown = claiming(timed(2), [], published=[PublishedValues("31.50", "", "Gbps", "Old Card")])
    html = page(shown)["claims.html"]
    assert "None of its claims could be tested" in html
    assert [
        each for each in ["no verdict", "31.50 Gbps", "0.500 GB/s (0.4"] if each not in html
    ] == []


def test_each_card_has_its_own_verdict_and_its_own_answer():
    follow_up = Claim("Ours.", study="made_up", expect="lower", follows="c", answer=ANSWER)
    views = [
        claiming(timed(1, ms), more={"f": follow_up}, settings={"machine": name}, expect="higher")
        for name, ms in [("a", 2), ("b", 0.5), ("c", 1)]
    ]
    entry = entry_of(*views)
    assert [each.verdict for each in entry.outcomes.values()] == ["holds", *["does not hold"] * 2]
    assert [entry.answer(gpu) for gpu in entry.outcomes] == [
        ["It loses."],
        ["It gains."],
        ["It is level."],
    ]
    assert len({gpu.name for gpu in entry.outcomes}) == 3
    html = page(*views)["claims.html"]
    assert html.count("Of its 1 tested claim, 1 holds here.") == 1
    assert html.count("0 hold here and 1 is different on this GPU.") == 2


def paper_of(shown, **fields):
    """With the GPU that it was tried on."""
    publication = replace(shown.outline.publications["paper"], **fields)
    shown.outline = replace(shown.outline, publications={"paper": publication})
    sources = sources_of([shown])
    gpus = gpu_runs_of(sources)
    return papers_of(sources, gpus)[0], gpus[0]


def about(expect, **fields):
    return Claim("Another.", study="made_up", expect=expect, **fields)


@pytest.mark.parametrize(
    ("fields", "standing"),
    [
        ({"times": [2], "published": [PublishedValues("20", "10")]}, "holds"),
        ({"times": [9], "published": [PublishedValues("90", "10")]}, "different here"),
        ({"times": [9]}, "different here"),
        ({"times": [9], "published": [PublishedValues("11", "10")]}, "wrong"),
        (
            {"times": [9], "published": [PublishedValues(n, "10") for n in ("11", "90")]},
            "different here",
        ),
        ({"times": [9], "derived": True}, "does not hold"),
    ],
)
def test_only_its_own_figures_make_a_publication_wrong(fields, standing):
    paper, gpu = paper_of(claiming(timed(1, 2), expect="higher", **fields))
    assert paper.entries[0].standing(gpu) == standing


def test_the_tally_counts_the_authors_claims_apart_from_ours():
    more = {
        "size": about("higher", times=[9]),
        "order": about("lower"),
        "slip": about("higher", times=[9], published=[PublishedValues("11", "10")]),
        "drawn": about("lower", derived=True),
        "guess": about("lower", follows="c"),
        "never": about("", unmeasured="Nobody built it."),
    }
    html = page(claiming(timed(1, 2), more=more, expect="higher"))["claims.html"]
    assert (
        "Of its 4 tested claims, 1 holds here, 2 are different on this GPU (1 only in size) and "
        "1 is wrong by its own figures. Another 1 is not measured."
    ) in html
    assert "0 of 1 came out as expected" in html


@pytest.mark.parametrize(
    ("rests_on", "standing"),
    [
        (["c"], "holds"),
        (["c", "order"], "holds in part"),
        (["order"], "different here"),
        (["c", "never"], "not measured"),
    ],
)
def test_a_main_conclusion_stands_as_the_claims_under_it_do(rests_on, standing):
    more = {"order": about("lower"), "never": about("higher", unmeasured="Nobody built it.")}
    shown = claiming(timed(1, 2), more=more, expect="higher")
    paper, gpu = paper_of(shown, conclusion=MainConclusion("All is well.", "", rests_on))
    assert paper.standing(gpu) == standing
    html = page(shown)["claims.html"]
    assert html.index(f">{standing}</span> All is well.") < html.index("It is so.")


def test_a_departure_stands_beside_the_verdicts_that_it_touches():
    more = {"rival": about("higher", of={"variant": "02_v"}, against={"variant": ["00_v", "03_v"]})}
    more["apart"] = about("higher", of={"variant": "02_v"}, against={"variant": "03_v"})
    shown = claiming(timed(1, 2), more=more, expect="higher", of={"variant": "00_v"})
    barrier = Departure("barrier", "Ours has a barrier.", {"study": "made_up", "variant": ["00_v"]})
    paper, _ = paper_of(shown, departures=[barrier])
    assert [entry.name for entry in paper.entries if entry.departures] == ["c", "rival"]
    summaries = re.findall("<summary>.*?</summary>", page(shown)["claims.html"], re.S)
    assert sum(">barrier<" in each for each in summaries) == 2


@pytest.mark.parametrize(
    ("rival_ms", "words"),
    [(2, "So it is the cache."), (0.5, "So it is the link."), (1, "none of the explanations")],
)
def test_an_answer_ends_with_the_conclusion_that_the_run_supports(rival_ms, words):
    concludes = [
        Inference({"c": "so", "f": "opposite"}, "So it is the cache."),
        Inference({"f": "so"}, "So it is the link."),
    ]
    more = {"f": about("lower", follows="c", answer=ANSWER)}
    html = page(claiming(timed(1, rival_ms), more=more, expect="higher", concludes=concludes))
    [answer] = re.findall('<div class="answer">(.*?)</div>', html["claims.html"], re.S)
    assert words in answer.split("Conclusion.")[1] and answer.count("So it is") <= 1


def less_set_up(*set_up_ms):
    """00_v takes 4 ms and 01_v 3, with these times of set-up in them."""
    set_up = [measured(f"0{i}_v", 8, ms) for i, ms in enumerate(set_up_ms)]
    shown = claiming([*timed(4, 3), *set_up], expect="higher", less={"size": 8})
    less = [("00_v", "size=8"), ("01_v", "size=8")]
    shown.outline.trials["paper.c"] = replace(shown.outline.trials["paper.c"], less=less)
    [outcome] = entry_of(shown).outcomes.values()
    return outcome


def test_a_claim_can_leave_set_up_out_as_its_publication_did():
    outcome = less_set_up(3, 1)
    assert outcome.verdict == "holds"
    assert (outcome.reading.value, outcome.decisive.ratio.value) == pytest.approx((1, 2), rel=0.01)
    low, high = outcome.reading.interval
    assert low < outcome.reading.value < high


@pytest.mark.parametrize(("set_up_ms", "words"), [((3,), "no time of"), ((5, 1), "as long as")])
def test_without_its_set_up_a_claim_is_not_judged_on_the_whole_time(set_up_ms, words):
    outcome = less_set_up(*set_up_ms)
    assert outcome.verdict == "not measured" and words in outcome.reason


def test_a_claims_words_stay_text_on_the_page_and_in_its_table():
    text = "=1+1 <script>alert(1)</script> 50% & _x_"
    unmeasured = Claim(text, text, text, text, unmeasured=f"`{text}`")
    files = page(claiming(timed(1, 2), more={text: unmeasured}, says=text, expect="higher"))
    assert "<script>alert" not in files["claims.html"]
    assert "&lt;script&gt;alert" in files["claims.html"]
    assert f"'{text}" in files["tables/claims-paper.csv"]


def test_a_report_without_claims_has_no_such_page():
    site = Site([ROOT / "reports/templates"], in_report=True)
    assert not claims_page(site, sources_of([view()]))
    assert (site.files, site.header_links) == ({}, {})
