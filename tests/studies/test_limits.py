from dataclasses import replace

import pytest
from synthetic import ceiling, result, timing, view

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
    ],
    ids=["host buffers", "an older run", "an unknown ceiling", "no ceilings"],
)
def test_the_buffers_set_no_limit_where_they_would_mislead(fields):
    assert row_of(**fields)[["limit", "limit_pct"]].isna().all()
