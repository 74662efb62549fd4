"""Step summaries, as a page shows them."""

import html
import re
from dataclasses import replace

import pytest
import synthetic

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.displayed_run import DisplayedRun
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.explain import explain
from kernel_ladder.analysis.explain.speed import speed
from kernel_ladder.analysis.explain.step_summaries import MOST_BUILDS, MOST_DETAILED
from kernel_ladder.analysis.model.run import Kernel, Launch, Profile, Result, RuleResult, SourceLine
from kernel_ladder.analysis.pages.report import render_report
from kernel_ladder.analysis.summaries.attempts import Attempt, describe_attempt

DRAM = "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed"
HOSTILE = "<script>alert(1)</script>"


def timed(name, ms, size=10**6, **fields):
    timings = [synthetic.timing(*(ms * f * g for g in (0.99, 1, 1.01))) for f in (0.99, 1, 1.01)]
    return synthetic.result(name, size, ms, timings=timings, **fields)


def profiled(dram, opcodes):
    rules = [RuleResult("a", "Small", "x", 2), RuleResult("b", "Note", HOSTILE, None)]
    rules += [RuleResult("c", "Large", "x", 50), RuleResult("c", "Empty", "", None)]
    lines = [
        SourceLine("a.cu", 1, "ready", {"not_selected": 60, "wait": 5}),
        SourceLine("a.cu", 2, HOSTILE, {"lg_throttle": 30, "wait": 5}),
    ]
    counters = {DRAM: dram, "smsp__pcsamp_sample_count": 100}
    launch = Launch("k", HOSTILE, counters, opcodes, rules, lines)
    return Profile("ok", launches=[launch], command="ncu ./again", report="store/a.ncu-rep")


def explained(run, origin="recorded"):
    view = DisplayedRun(run, origin)
    return explain(view, tidy(view))


def page_of(run, origin="recorded"):
    return render_report([DisplayedRun(run, origin)], [ROOT / "reports/templates"])["made_up.html"]


def texts(grid):
    return [[cell.text for cell in line] for line in grid.body]


@pytest.fixture(scope="module")
def run():
    made = synthetic.study_run(
        [
            timed("00_a", 4, profile=profiled(20, {"LDG": 30, "FFMA": 10})),
            timed("01_b", 1, profile=profiled(90, {"LDG": 5, "FFMA": 15})),
        ]
    )
    first, second = made.variants
    variants = [
        replace(first, source="// First.\nkept\nold\n", uses=["both.h", "old.h"]),
        replace(second, source=f"// Second.\nkept\n{HOSTILE}\n", uses=["both.h", "new.h"]),
    ]
    sources = {name: f"text of {name}" for name in ("both.h", "old.h", "new.h")}
    return replace(made, variants=variants, sources=sources)


def test_a_change_is_claimed_only_outside_the_noise():
    results = [timed("00_a", 4), timed("01_b", 1), timed("02_c", 1.001), timed("03_d", 2.002)]
    explanation = explained(synthetic.study_run([*results, synthetic.result("04_e", 10**6, 1)]))
    assert [line[-1] for line in texts(explanation.summary)] == [
        *("–", "4.00× faster", "no measurable change", "2.00× slower", "spread unknown")
    ]
    low, high = re.findall(r"([\d.]+)×", explanation.cards[3].cases[0].speed.comparison)
    assert 1.9 < float(low) < 2 < float(high) < 2.1


def test_a_cards_interval_is_rounded_outwards():
    row = {"parent": "a", "change": "faster", "speedup": 5.32}
    row |= {"speedup_low": 5.299, "speedup_high": 5.341}
    assert speed(row, {}).comparison == "than a (95% interval 5.29× to 5.35×)"


def test_a_profiled_step_is_compared_with_its_parent(run):
    card = explained(run).cards[1]
    details = card.cases[0].details
    assert texts(details.counters) == [["Device memory busy (%)", "20", "90", "up 70 points"]]
    assert texts(details.mix)[0] == ["FFMA", "FP32 arithmetic", "15", "75.0", "10", "25.0"]
    assert texts(details.lines)[0] == ["a.cu:2", "35", "LG throttle", HOSTILE]
    assert [rule.title for rule in details.ncu_advice] == ["Large", "Small", "Note"]
    assert card.diff.lines == [("", " kept"), ("removed", "-old"), ("added", f"+{HOSTILE}")]
    assert (card.diff.new_files, card.diff.dropped_files) == (["new.h"], ["old.h"])


def launching(**microseconds):
    launches = [
        Launch("k", name, {"gpu__time_duration.sum": 1000 * each, DRAM: 50}, {}, [], [])
        for name, times in microseconds.items()
        for each in times
    ]
    return Profile("ok", launches=launches)


def test_a_step_that_changes_a_shorter_launch_says_which():
    before = launching(cipher=[900], by_tables=[400], fold=[50, 50], tiny=[1])
    after = launching(cipher=[930], by_products=[300], fold=[20, 20], tiny=[9])
    run = synthetic.study_run([timed("00_a", 4, profile=before), timed("01_b", 1, profile=after)])
    assert explained(run).cards[1].cases[0].kernel_changes == [
        "`by_tables` is gone, 0.400 ms",
        "`by_products` is new, 0.300 ms",
        "`fold` 0.100 → 0.0400 ms",
    ]
    assert "<code>by_products</code> is new" in page_of(run)

    tried = replace(run, variants=run.variants[::-1])
    lines = describe_attempt(Attempt("attempt 1", tried, tried.variants[0]), [])
    assert ("kernel", "`by_products` is new, 0.300 ms") in lines


def test_counters_of_two_different_kernels_say_which_two():
    def ladder(**after):
        parent = timed("00_a", 4, profile=launching(cipher=[90], mac=[400]))
        return synthetic.study_run([parent, timed("01_b", 1, profile=launching(**after))])

    run = ladder(cipher=[90], mac=[30])
    assert "<code>cipher</code> with the parent&#39;s <code>mac</code>" in page_of(run)
    tried = replace(run, variants=run.variants[::-1])
    lines = describe_attempt(Attempt("attempt 1", tried, tried.variants[0]), [])
    assert any("`cipher` with the parent's `mac`" in text for _, text in lines)
    assert "Counters compare" not in page_of(ladder(cipher=[90], mac=[300]))


def test_a_kernels_name_stays_text_where_it_changed():
    before, after = launching(a=[90], b=[10]), launching(**{"a": [90], 'x&y">': [40]})
    run = synthetic.study_run([timed("00_a", 4, profile=before), timed("01_b", 1, profile=after)])
    assert '<code>x&y">' not in page_of(run) and "<code>x&amp;y" in page_of(run)


def test_one_kernel_on_each_side_is_left_to_the_steps_time():
    results = [
        timed("00_a", 4, profile=launching(a=[90])),
        timed("01_b", 1, profile=launching(b=[9])),
    ]
    assert explained(synthetic.study_run(results)).cards[1].cases[0].kernel_changes == []


def test_the_page_holds_each_file_once_and_users_text_as_text(run):
    files = render_report([DisplayedRun(run, "measured")], [ROOT / "reports/templates"])
    page, source = files["made_up.html"], files["made_up.source.html"]
    assert source.count("text of both.h") == source.count("text of new.h") == 1
    assert HOSTILE not in page + source
    assert html.escape(HOSTILE) in page
    assert "ncu ./again" in page
    assert "store/a.ncu-rep" in page
    anchors = set(re.findall(r'href="made_up.source.html#(file-\d+)"', page))
    assert anchors and anchors <= set(re.findall(r'id="(file-\d+)"', source))


def test_backticks_in_a_description_mark_code_only_in_pairs(run):
    variants = [replace(each, description="Uses `a<b`.\n\nOne ` alone.") for each in run.variants]
    page = page_of(replace(run, variants=variants))
    assert "<p>Uses <code>a&lt;b</code>.</p><p>One ` alone.</p>" in page


def test_a_card_shows_the_usual_units_side_by_side_and_a_rare_one_if_it_works():
    shares = {"sm__pipe_alu_cycles_active": 71, "l1tex__data_pipe_lsu_wavefronts": 93}
    shares |= {"sm__issue_active": 80, "sm__pipe_fma_cycles_active": 0, "sm__throughput": 93}
    shares |= {"sm__pipe_fp64_cycles_active": 1, "sm__pipe_tensor_cycles_active": 30}
    counters = {f"{name}.avg.pct_of_peak_sustained_elapsed": n for name, n in shares.items()}
    page = page_of(synthetic.study_run([timed("00_a", 1, profile=synthetic.profile(counters))]))
    assert re.findall(r"--share: [^>]*>(.*?) <b>(.*?)%", page) == [
        *(("Issue slots", "80"), ("ALU pipe", "71"), ("FMA pipe", "0")),
        *(("L1 and shared pipe", "93"), ("Tensor cores", "30")),
    ]


def test_a_step_whose_parent_skips_the_case_is_held_against_the_one_before_and_says_so():
    skipped = Result("01_b", "size=1000000", True, "skipped")
    explanation = explained(synthetic.study_run([timed("00_a", 4), skipped, timed("02_c", 1)]))
    assert explanation.cards[2].cases[0].speed.comparison.startswith("than 00_a")
    assert texts(explanation.summary)[1][-1] == "4.00× faster"


def test_the_summary_names_the_parents_only_of_a_ladder_that_branches():
    run = synthetic.study_run([timed("00_a", 4), timed("01_b", 1), timed("02_c", 2)])
    assert "Parent" not in explained(run).summary.titles
    run.variants[2] = replace(run.variants[2], parent="00_a")
    assert texts(explained(run).summary)[2][-2:] == ["00_a", "2.00× faster"]


def test_a_recorded_run_names_no_report_file(run):
    case = explained(run).cards[0].cases[0]
    assert (case.command, case.report) == ("ncu ./again", "")


def test_imported_profiles_with_one_counter_get_findings():
    results = [
        Result(name, "", True, "ok", profile=synthetic.profile({DRAM: share}))
        for name, share in [("00_a", 30), ("01_b", 90)]
    ]
    run = synthetic.study_run(results)
    explanation = explained(run)
    assert texts(explanation.summary) == [
        ["00_a", "Too few counters to tell"],
        ["01_b", "Device memory"],
    ]
    assert explanation.roofline is None
    assert "30 → 90%" in page_of(run)


def test_durations_under_ncu_stand_side_by_side_and_a_failure_is_named():
    results = [
        Result(name, "", True, "ok", profile=synthetic.profile({"gpu__time_duration.sum": ns}))
        for name, ns in [("00_a", 4e6), ("01_b", 1e6)]
    ]
    results.append(Result("02_c", "", True, "failed", "wrong byte"))
    _, second, failed = explained(synthetic.study_run(results)).cards
    assert "1 ms under ncu, and that of 00_a 4 ms" in second.cases[0].speed.standing
    assert not second.cases[0].speed.verdict
    assert (second.failure, failed.failure, failed.cases) == (None, "wrong byte", [])


def test_without_a_profile_a_card_has_the_compiled_mix_and_the_ceiling():
    demands = {"copy": 10**6}
    results = [timed("00_a", 1, demands=demands), timed("cpu_b", 9, demands=demands)]
    run = synthetic.study_run(results, ceilings=[synthetic.ceiling("copy", 1.05)])
    kernels = [Kernel(name, name, 8, 0, 0, 0, {"LDG": 2}) for name in "ab"]
    run.variants[0] = replace(run.variants[0], kernels=kernels)
    step, cpu = explained(run).cards
    assert step.cases[0].findings[0].title == "At the ceiling of device memory"
    assert texts(step.static_mix)[0][2] == "4"
    assert cpu.cases[0].findings == []


def test_of_many_builds_the_fastest_get_cards():
    builds = [timed(f"00_a@tile={i}", 1 + i) for i in range(MOST_BUILDS + 3)]
    run = synthetic.study_run([timed("00_a", 9), *builds])
    run.variants[1:] = [replace(v, role="experiment", parent="00_a") for v in run.variants[1:]]
    explanation = explained(run)
    assert [card.variant for card in explanation.cards] == run.variants[:-3]
    assert explanation.builds_left_out == 3


def test_many_profiles_and_long_sources_leave_the_page_small():
    sizes = range(1, MOST_DETAILED + 5)
    run = synthetic.study_run([timed("00_a", 1, s, profile=profiled(90, {"A": 1})) for s in sizes])
    explanation = explained(replace(run, sources={f"{i}.h": "line\n" * 10**5 for i in range(20)}))
    cases = explanation.cards[0].cases
    assert all(case.findings and case.command for case in cases)
    assert sum(case.details is not None for case in cases) == MOST_DETAILED
    assert sum(len(each.text) for each in explanation.files.values()) <= 400_000
    assert all(e.text.count("\n") + e.omitted_lines == 10**5 for e in explanation.files.values())
