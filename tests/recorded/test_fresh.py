"""`make check-recorded`: the committed runs were measured on today's code."""

import pytest

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.table import tidy
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.named_runs import recorded_files
from kernel_ladder.workflow.runs.rendering import bring_up_to_date, displayed_runs

pytestmark = pytest.mark.recorded

FOLDERS = [ROOT, *sorted(path.parents[1] for path in ROOT.glob("examples/*/reports/recorded"))]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_each_study_has_a_gpu_on_which_no_row_is_stale(folder):
    project = Project(folder)
    assert recorded_files(project)
    runs = displayed_runs(project, None)
    bring_up_to_date(project, runs, [])
    stale = {}
    for each in runs:
        rows = tidy(each)
        variants = sorted(set(rows["variant"][rows["stale"]]))
        stale.setdefault(each.run.study, {})[each.run.machine.name] = variants
    assert {study: gpus for study, gpus in stale.items() if all(gpus.values())} == {}
