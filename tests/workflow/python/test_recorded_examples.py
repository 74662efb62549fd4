"""What the Python examples' recorded runs show of a real GPU."""

import pytest

import kernel_ladder
from kernel_ladder import ROOT


def recorded(example):
    return kernel_ladder.load(ROOT / "examples" / example / "reports/recorded/h100")


def test_rmsnorms_steps_are_all_timed_and_profiled_and_the_best_nears_the_ceiling():
    large = recorded("rmsnorm").query("rows == 32768")
    assert list(large["variant"]) == ["00_eager", "01_compiled", "02_triton", "03_cuda"]
    assert large["limit_pct"].max() >= 85
    # Trials of autotuning, or a copy of the returned tensor, would be in one and not the other.
    assert list(large["ncu_total_ms"]) == pytest.approx(list(large["median_ms"]), rel=0.03)


def test_one_kernel_is_timed_alike_from_cpp_and_from_cupy():
    times = recorded("cupy").pivot(index="steps", columns="variant", values="median_ms")
    short, long = times.loc[250], times.loc[60000]
    assert short["01_cupy"] == pytest.approx(short["00_cpp"], abs=0.001)
    assert long["01_cupy"] == pytest.approx(long["00_cpp"], rel=0.02)
