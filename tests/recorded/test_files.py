"""The runs that stand in for a GPU."""

import gzip
import re
import socket

import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import read_study
from kernel_ladder.analysis.summaries.problems import problems_of

FILES = sorted(path for path in ROOT.glob("reports/recorded/**/*") if path.is_file())
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: "/".join(path.parts[-2:]))

pytestmark = pytest.mark.skipif(not FILES, reason="reports/recorded/ is empty")


def test_they_are_compressed_and_small():
    assert all(path.name.endswith(".json.gz") for path in FILES)
    assert sum(path.stat().st_size for path in FILES) < 10 * 2**20


@each_file
def test_it_is_a_gpus_run_without_a_failure(path):
    run = read_study(path)
    assert (path.parent.name, path.name) == (run.machine.name, f"{run.study}.json.gz")
    assert run.machine.card
    assert problems_of(run) == []
    assert all(each.timings for each in run.results if each.timed and each.status == "ok")
    assert any(each.timings for each in run.results)


@each_file
def test_it_holds_no_trace_of_its_host(path):
    text = gzip.decompress(path.read_bytes()).decode()
    assert re.findall(r"(?<![\w.>*/)-])/(?:[A-Za-z_][\w.-]*/)+[\w.-]*", text) == []
    assert re.findall(r"GPU-[0-9a-f]{8}", text) == []
    assert f'"{socket.gethostname()}"' not in text


@pytest.mark.slow
def test_they_render_whether_fresh_or_stale(tmp_path):
    place = Workplace(tmp_path)
    place.ladder("render")
    assert place.bad_links() == []
    recorded = {path.name.removesuffix(".json.gz") for path in FILES}
    assert {row["study"] for row in place.summary()} == recorded
