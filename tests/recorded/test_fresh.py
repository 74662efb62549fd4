"""`make check-recorded`: the committed runs were measured on today's code, within limits."""

import pytest

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.named_runs import recorded_files
from kernel_ladder.workflow.runs.rendering import bring_up_to_date, displayed_runs

pytestmark = pytest.mark.recorded

FOLDERS = [ROOT, *sorted(path.parents[1] for path in ROOT.glob("examples/*/reports/recorded"))]


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def tables(request):
    project = Project(request.param)
    assert recorded_files(project)
    runs = displayed_runs(project, None)
    bring_up_to_date(project, runs, [])
    return [(each, tidy(each)) for each in runs]


def test_no_fresh_row_is_above_its_limit(tables):
    columns = ["machine", "study", "variant", "case", "limit_pct", "limited_by"]
    above = [rows[~rows["stale"] & (rows["limit_pct"] > 100)][columns] for _, rows in tables]
    assert [row for rows in above for row in rows.to_numpy().tolist()] == []


def test_each_study_has_a_gpu_on_which_no_row_is_stale(tables):
    stale = {}
    for each, rows in tables:
        variants = sorted(set(rows["variant"][rows["stale"]]))
        stale.setdefault(each.run.study, {})[each.run.machine.name] = variants
    assert {study: gpus for study, gpus in stale.items() if all(gpus.values())} == {}
