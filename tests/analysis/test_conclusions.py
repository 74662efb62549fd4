from dataclasses import replace

import pytest
from synthetic import ceiling, result, view

from kernel_ladder.analysis.conclusions import crossovers, headlines
from kernel_ladder.analysis.table import tidy


@pytest.mark.parametrize(
    ("gpu_ms", "verdict"),
    [
        ([1, 1, 1, 1], "always, from 1 KiB"),
        ([3, 3, 1, 1], "from 3 KiB"),
        ([1, 3, 3, 1], "from 4 KiB"),
        ([3, 1, 1, 3], "not for good, up to 4 KiB"),
        ([3, 3, 3, 2], "never, up to 4 KiB"),
    ],
)
def test_the_crossover_is_where_the_gpu_wins_for_good(gpu_ms, verdict):
    results = [result("00_a", 1024 * i, ms) for i, ms in enumerate(gpu_ms, 1)]
    shown = view(results + [result("cpu_x", 1024 * i, 2) for i in range(1, 5)])
    assert crossovers(shown, tidy(shown)).body[0][1].text == verdict


def test_each_contender_has_a_crossover_of_its_own_fastest_variant():
    times = {"00_a": [3, 3, 1], "01_b": [3, 1, 3], "kernel_alone": [1, 1, 1], "cpu_x": [2, 2, 2]}
    shown = view(
        [result(name, 1024 * i, ms) for name in times for i, ms in enumerate(times[name], 1)]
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
    results = [result(name, 10**9, ms, demands={"copy": 1e9}) for name, ms in times.items()]
    shown = view(results, ceilings=[ceiling("copy", 1000)])
    (line,) = headlines(shown, tidy(shown))
    assert (line.variant, line.rate, line.share) == ("01_b", "500 GB/s", "50% of the copy limit")
    assert (line.over_first, line.over_baseline) == ("4× 00_a", "10× cpu_x")
