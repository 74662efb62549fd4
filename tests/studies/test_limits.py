from dataclasses import replace

import pytest
from synthetic import CARD, ceiling, result, timing, view

from kernel_ladder.analysis.derived.table import tidy

MEMORY = [ceiling("copy", 1500), ceiling("read", 3200), ceiling("store", 3100)]


def row_of(ceilings=MEMORY, **fields):
    measured = result("00_a", 10**9, 2, **{"buffer_bytes": 4 * 10**9} | fields)
    return tidy(view([measured], ceilings=ceilings)).iloc[0]


@pytest.mark.parametrize(("ceilings", "limit"), [(MEMORY, 800), (MEMORY[:1], 750)])
def test_with_no_demands_each_buffer_moves_once_at_the_best_rate(ceilings, limit):
    row = row_of(ceilings)
    assert (row["limit"], row["limited_by"]) == (pytest.approx(limit), "buffers")


def test_a_demand_takes_the_place_of_the_buffers():
    row = row_of(demands={"read": 1e9, "store": 0})
    assert (row["limit"], row["limited_by"]) == (pytest.approx(3200), "read")


@pytest.mark.parametrize(
    "fields",
    [
        {"timings": [replace(timing(2), clock="wall")]},
        {"buffer_bytes": None},
        {"demands": {"tensor-fp61": 1e9}},
        {"ceilings": []},
        {"buffer_bytes": 10**7},
    ],
    ids=["host buffers", "an older run", "an unknown ceiling", "no ceilings", "compute-bound"],
)
def test_the_buffers_set_no_limit_where_they_would_mislead(fields):
    assert row_of(**fields)[["limit", "limit_pct"]].isna().all()


L2, PROBED = CARD.l2_bytes, 32 * CARD.l2_bytes
RATES = {"copy": 1500, "read": 3200, "store": 3100, "host-copy": 60, "pcie-down": 100, "alu": 9000}
SIZED = [replace(ceiling(n, rate), case=f"ceiling={n} size={PROBED}") for n, rate in RATES.items()]


def limit_of(size, *names, cache="cold"):
    demands, timings = dict.fromkeys(names, size), [replace(timing(2), cache=cache)]
    row = row_of(SIZED, work=size, demands=demands, timings=timings, buffer_bytes=2 * size)
    return row.fillna({"limit": 0})["limit"]


@pytest.mark.parametrize(
    ("name", "size", "cache", "limit"),
    [
        ("copy", PROBED, "cold", 1500),
        ("copy", 4 * PROBED, "cold", 1500),
        ("copy", 2 * L2, "cold", 1500 * (63.5 / 64) / (3.5 / 4)),
        ("copy", L2 // 8, "cold", 1500 * (63.5 / 64) / (1 / 2)),
        ("copy", 2 * L2, "warm", 1500 * (63 / 64) / (3 / 4)),
        ("store", 2 * L2, "cold", 3100 * (31 / 32) / (1 / 2)),
        ("read", L2 // 8, "cold", 3200),
        ("read", 2 * L2, "warm", 3200 * (31 / 32) / (1 / 2)),
        ("host-copy", PROBED, "cold", 60),
    ],
)
def test_a_limit_counts_only_the_bytes_that_must_get_past_l2(name, size, cache, limit):
    assert limit_of(size, name, cache=cache) == pytest.approx(limit)


@pytest.mark.parametrize(
    ("name", "cache", "other"),
    [("store", "cold", "alu"), ("read", "warm", "alu"), ("host-copy", "cold", "pcie-down")],
)
def test_a_demand_that_fits_a_cache_leaves_the_limit_to_the_others(name, cache, other):
    assert limit_of(L2, name, cache=cache) == 0
    assert limit_of(L2, name, other, cache=cache) == pytest.approx(RATES[other])


def test_buffers_are_spared_as_a_copy_is():
    assert limit_of(2 * L2) == pytest.approx(1600 * (63.5 / 64) / (3.5 / 4))


def test_a_row_within_the_noise_of_its_probe_is_not_above_it():
    noisy = replace(ceiling("pcie-both", 40), timings=[timing(1, 1.1, 1), timing(0.8, 1, 1)])
    row = row_of([noisy], work=42e6, demands={"pcie-both": 42e6}, timings=[timing(1)])
    assert (row["limit"], row["limit_pct"]) == pytest.approx((50, 84))


def test_a_share_is_not_clamped():
    row = row_of(SIZED, work=PROBED, demands={"copy": PROBED}, timings=[timing(PROBED / 3e9)])
    assert row["limit_pct"] == pytest.approx(200) and "above its limit" in row["flags"]
