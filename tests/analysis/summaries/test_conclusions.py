from dataclasses import replace

import pytest
from synthetic import ceiling, measured, processes, result, view

from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures.crossovers import crossovers
from kernel_ladder.analysis.summaries.conclusions import headlines, host_data_caveat, opening


@pytest.mark.parametrize(
    ("gpu_ms", "verdict"),
    [
        ([1, 1, 1, 1], "always, from 1 KiB"),
        ([3, 3, 1, 1], "from 3 KiB"),
        ([1, 3, 3, 1], "from 4 KiB"),
        ([3, 1, 1, 3], "not for good, up to 4 KiB"),
        ([3, 3, 3, 3], "never, up to 4 KiB"),
        ([3, 3, 3, 1.999], "never measurably, up to 4 KiB"),
        ([3, 1.999, 1.999, 1], "from 4 KiB (level from 2 KiB)"),
    ],
)
def test_the_crossover_is_where_the_gpu_wins_for_good(gpu_ms, verdict):
    results = [measured("00_a", 1024 * i, ms) for i, ms in enumerate(gpu_ms, 1)]
    shown = view(results + [measured("cpu_x", 1024 * i, 2) for i in range(1, 5)])
    assert crossovers(shown, tidy(shown)).body[0][1].text == verdict


def test_each_contender_has_a_crossover_of_its_own_fastest_variant():
    times = {"00_a": [3, 3, 1], "01_b": [3, 1, 3], "kernel_alone": [1, 1, 1], "cpu_x": [2, 2, 2]}
    shown = view(
        [measured(name, 1024 * i, ms) for name in times for i, ms in enumerate(times[name], 1)]
    )

    def lines():
        return [[cell.text for cell in line] for line in crossovers(shown, tidy(shown)).body]

    assert lines() == [["all cases: the fastest step", "from 2 KiB"]]
    contenders = {
        "a": ["00_a"],
        "both": ["00_a", "01_b"],
        "device": ["kernel_alone"],
        "not run": ["02_c"],
    }
    shown.outline = replace(shown.outline, contenders=contenders)
    assert lines() == [
        ["all cases: a", "from 3 KiB"],
        ["all cases: both", "from 2 KiB"],
        ["all cases: device", "always, from 1 KiB"],
    ]


def test_the_headline_is_the_fastest_step_and_not_the_last():
    times = {"00_a": 8, "01_b": 2, "02_c": 4, "cpu_x": 20}
    results = [measured(name, 10**9, ms, demands={"copy": 1e9}) for name, ms in times.items()]
    shown = view(results, ceilings=[ceiling("copy", 1000)])
    (line,) = headlines(shown, tidy(shown))
    assert (line.variant, line.rate) == ("01_b", "500 GB/s (497 to 503)")
    assert line.share == "50% of the copy limit"
    assert line.over_first == "4× 00_a (3.98 to 4.02)"
    assert line.over_baseline == "10× cpu_x (9.95 to 10.1)"


def ladder(times, make=measured):
    results = [make(name, 2**30, ms, demands={"copy": 2**30}) for name, ms in times.items()]
    shown = view(results, ceilings=[ceiling("copy", 1000)])
    return shown, tidy(shown)


def test_a_page_opens_with_the_fastest_step_its_gains_and_the_largest_gain():
    assert opening(*ladder({"00_a": 16, "01_b": 4, "02_c": 2, "cpu_x": 1})) == [
        "For 1 GiB, the fastest step is 02_c, at 537 GB/s (534 to 540): "
        "54% of the limit set by device memory.",
        "It runs at 8× (7.96 to 8.04) the speed of the first step, 00_a, "
        "and 0.500× (0.497 to 0.503, above its limit) that of the best baseline, cpu_x.",
        "The step that gained most is 01_b: 4× (3.98 to 4.02) over the best before it, 00_a.",
    ]


def test_a_recovery_from_a_step_that_lost_is_not_the_largest_gain():
    sentences = opening(*ladder({"00_a": 8, "01_b": 80, "02_c": 7, "03_d": 3.5}))
    assert sentences[-1].startswith("The step that gained most is 03_d: 2× ")


def test_a_headline_keeps_its_flags_and_a_ratio_those_of_the_other_row():
    hot = measured("01_b", 10**9, 1, timings=processes(1, throttle_reasons=[0x40]))
    shared = measured("00_a", 10**9, 2, timings=processes(2, other_processes=1))
    shown = view([shared, hot])
    (line,) = headlines(shown, tidy(shown))
    assert line.rate.endswith("), throttled")
    assert line.over_first.endswith(", disturbed by another process)")
    assert "That time is flagged: throttled." in opening(shown, tidy(shown))


@pytest.mark.parametrize(
    ("make", "ms", "verdict"),
    [(measured, 1.999, "no measurable change"), (result, 1, "spread unknown")],
)
def test_no_ratio_is_claimed_inside_the_noise(make, ms, verdict):
    shown = ladder({"00_a": 2, "01_b": 2, "02_c": ms, "cpu_x": 2}, make)
    (line,) = headlines(*shown)
    assert line.over_first == f"{verdict} against 00_a"
    assert "×" not in " ".join([line.over_baseline, *opening(*shown)])


def test_an_experiment_is_neither_the_fastest_step_nor_a_baseline():
    shown, _ = ladder({"00_a": 4, "cpu_what_if": 1, "cpu_x": 8})
    shown.run.variants[1] = replace(shown.run.variants[1], role="experiment")
    (line,) = headlines(shown, tidy(shown))
    assert (line.variant, line.over_first) == ("00_a", "–")
    assert "cpu_x" in line.over_baseline


def test_a_ratio_of_rows_timed_hours_apart_says_so():
    later = measured("cpu_x", 8, 4, timings=processes(4, at="2020-01-02"))
    shown = view([measured("00_a", 8, 2), later])
    assert "measured hours apart" in headlines(shown, tidy(shown))[0].over_baseline


def test_without_a_spread_there_is_no_crossover():
    shown = view(
        [result(v, size, ms) for v, ms in [("00_a", 1), ("cpu_x", 9)] for size in (1, 2, 3)]
    )
    assert crossovers(shown, tidy(shown)).body[0][1].text == "spread unknown"


@pytest.mark.parametrize(
    ("link", "ending"),
    [(10, "the CPU wins."), (200, "about 2× the CPU."), (100.8, "cannot tell which wins.")],
)
def test_the_link_is_held_against_the_cpu_within_both_intervals(link, ending):
    results = [measured("00_a", 10**9, 1), measured("cpu_x", 10**9, 10)]
    shown = view(results, ceilings=[replace(ceiling("pcie-both", link), timings=processes(1))])
    assert host_data_caveat(shown, tidy(shown)).endswith(ending)


def test_a_link_faster_than_the_kernel_promises_no_lead():
    results = [measured("00_a", 10**9, 100), measured("cpu_x", 10**9, 100)]
    shown = view(results, ceilings=[replace(ceiling("pcie-both", 50), timings=processes(1))])
    assert host_data_caveat(shown, tidy(shown)) == ""


def test_a_headline_with_data_on_the_host_is_not_said_to_be_on_the_card():
    on_host = result("01_b", 10**9, 0, timings=processes(25, clock="wall"))
    results = [measured("00_a", 10**9, 1), measured("cpu_x", 10**9, 10)]
    link = [replace(ceiling("pcie-both", 50), timings=processes(1))]
    for more, said in [([], True), ([on_host], False)]:
        shown = view(results + more, ceilings=link)
        assert bool(host_data_caveat(shown, tidy(shown))) == said
