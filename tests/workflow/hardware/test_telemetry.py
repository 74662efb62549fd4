import pytest

from kernel_ladder.workflow.hardware.telemetry import Monitor, read_clocks, watts


def test_power_comes_from_the_moments_at_which_the_counter_moved():
    # Polled every 10 ms, the counter moves every 100 ms: once at idle, then by 30 J.
    readings = [(i / 100, (0 if i < 10 else 5_000 + 30_000 * (i // 10 - 1),)) for i in range(57)]
    assert watts(readings) == pytest.approx(300)
    assert watts(readings[:25]) is None
    assert watts([]) is None


def test_a_window_between_two_readings_gets_the_earlier():
    monitor = Monitor(None, read_clocks)
    monitor.readings = [(1, (10,)), (2, (20,)), (3, (30,))]
    assert monitor.between(1.5, 3.5) == [(2, (20,)), (3, (30,))]
    assert monitor.between(2.2, 2.4) == [(2, (20,))]
    assert monitor.between(0, 0.5) == []
