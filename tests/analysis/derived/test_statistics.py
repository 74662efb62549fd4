import numpy as np
import pytest
from scipy import stats
from synthetic import processes, timing

from kernel_ladder.analysis.derived.formatting import ends, number
from kernel_ladder.analysis.derived.statistics import (
    Interval,
    change,
    is_too_wide,
    speedup_interval,
    time_interval,
)


def simulated(random, ms, between, within, count=3):
    centres = ms * np.exp(random.normal(0, between, count))
    return [timing(*(each * np.exp(random.normal(0, within, 10))).tolist()) for each in centres]


def test_the_intervals_are_students_and_welchs_on_the_logarithms():
    old, new = [10, 11, 13], [4, 4.2, 4.3, 4.1]
    time = time_interval([timing(each) for each in old])
    expected = stats.ttest_1samp(np.log(old), 0).confidence_interval()
    assert (time.value, time.low, time.high) == pytest.approx((11, *np.exp(expected)))
    gain = speedup_interval(*([timing(each) for each in side] for side in (old, new)))
    expected = stats.ttest_ind(np.log(old), np.log(new), equal_var=False).confidence_interval()
    assert (gain.value, gain.low, gain.high) == pytest.approx((11 / 4.15, *np.exp(expected)))


@pytest.mark.parametrize(("between", "within"), [(0.03, 0.001), (0.01, 0.03), (0, 0.02)])
def test_nineteen_in_twenty_hold_the_truth(between, within):
    random = np.random.default_rng(1)
    pairs = [[simulated(random, ms, between, within) for ms in (6, 2)] for _ in range(600)]
    times = [time_interval(before) for before, _ in pairs]
    gains = [speedup_interval(*pair) for pair in pairs]
    assert np.mean([each.low <= 6 <= each.high for each in times]) > 0.93
    assert np.mean([each.low <= 3 <= each.high for each in gains]) > 0.93


def test_the_median_lies_inside_its_interval_however_skewed_the_processes():
    time = time_interval([timing(1)] * 30 + [timing(9)] * 20)
    assert time.low <= time.value == 1 < time.high


def test_medians_on_one_tick_of_the_timer_leave_a_tick_of_doubt():
    time = time_interval([timing(*[0.008] * 20, 0.009)] * 3)
    assert time.low < 0.0075 and time.high > 0.0085


@pytest.mark.parametrize(
    "samples", [[[2]], [[1, 3]], [[1], [3]], [[2, 2, 2]] * 3, [[0, 2, 3]] * 3], ids=str
)
def test_too_few_or_equal_samples_leave_the_spread_unknown(samples):
    timings = [timing(*each) for each in samples]
    assert time_interval(timings) == Interval(2)
    assert change(speedup_interval(processes(100), timings)) == "spread unknown"
    assert change(speedup_interval(timings, processes(100))) == "spread unknown"


@pytest.mark.parametrize(
    ("ms", "verdict"), [(9, "faster"), (11, "slower"), (9.9, "no measurable change")]
)
def test_a_change_must_exceed_the_noise(ms, verdict):
    assert change(speedup_interval(processes(10, 0.02), processes(ms, 0.02))) == verdict


def test_an_interval_is_rounded_outwards():
    assert ends(765.1, 765.4) == "765 to 766"
    assert ends(0.9996, 1.1) == "0.999 to 1.10"
    assert ends(None, None) == "–"


def test_a_number_that_rounds_up_to_a_new_digit_keeps_three():
    assert [number(each) for each in (99.96, 9.996, 99.94)] == ["100", "10.0", "99.9"]


@pytest.mark.parametrize(
    ("ms", "ratio", "clock", "effect", "verdict"),
    [
        (1, 1.015, "events", 0.02, "no measurable change"),
        (1, 1.015, "events", 0.01, "faster"),
        (1, 1.03, "events", 0.02, "faster"),
        (0.005, 1.08, "events", 0.02, "no measurable change"),
        (0.005, 1.12, "events", 0.02, "faster"),
        (1, 1.04, "wall", 0.02, "no measurable change"),
        (1, 1.06, "wall", 0.02, "faster"),
    ],
)
def test_a_change_must_exceed_the_smallest_effect_in_either_direction(
    ms, ratio, clock, effect, verdict
):
    slow, fast = (processes(each, 0.0005, clock=clock) for each in (ms * ratio, ms))
    assert change(speedup_interval(slow, fast, effect)) == verdict
    assert change(speedup_interval(fast, slow, effect)) == verdict.replace("faster", "slower")


@pytest.mark.parametrize("count", range(1, 10))
def test_too_wide_agrees_with_the_interval_that_scipy_gives(count):
    random = np.random.default_rng(count)
    timings = [timing(*random.normal(random.normal(1, 0.02), 0.002, 30)) for _ in range(count)]
    time = time_interval(timings)
    reach = (time.high / time.low) ** 0.5 - 1
    assert is_too_wide(timings, reach * 0.999) and not is_too_wide(timings, reach * 1.001)
