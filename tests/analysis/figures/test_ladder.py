import io
from dataclasses import replace

import pandas as pd
import pytest
from synthetic import ceiling, measured, result, view

from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.analysis.figures.ladder import ladder_figure
from kernel_ladder.analysis.summaries.csv_files import summary_csv


def table_of(*views):
    return pd.read_csv(io.StringIO(summary_csv([tidy(each) for each in views])))


def test_a_bar_for_each_variant_of_the_first_machine_that_timed_a_step():
    results = [
        measured(n, 10**9, ms, demands={"copy": 1e9}) for n, ms in [("00_a", 4), ("01_b", 2)]
    ]
    results[1] = replace(results[1], status="unverified")
    local = view([result("00_a", 10**9, 1, timings=[]), measured("cpu_x", 10**9, 9)], machine="pc")
    table = table_of(local, view(results, ceilings=[ceiling("copy", 1000)]))
    figure = ladder_figure(table, "made_up")
    (axes,) = figure.axes
    assert [bar.get_width() for bar in axes.patches] == [250, 500]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["00_a", "01_b"]
    assert [text.get_text().strip() for text in axes.texts] == ["250", "500 (unverified)"]
    assert list(axes.lines[0].get_xdata()) == [1000, 1000]
    figure.savefig(io.BytesIO(), format="png")


def test_it_says_why_there_is_nothing_to_draw():
    table = table_of(view([result("00_a", 8, 1, timings=[])]))
    for given, study, reason in [
        (table, "other", 'no study "other". It has: made_up'),
        (table, "made_up", "takes a GPU"),
        (table.drop(columns="rate"), "made_up", "columns rate"),
    ]:
        with pytest.raises(ValueError, match=reason):
            ladder_figure(given, study)
