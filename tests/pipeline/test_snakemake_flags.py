"""What users of Snakemake type."""

import pytest
from toy_run import RUN, variants_in
from workplace import Workplace

from kernel_ladder import ROOT

WORKFLOW = ["-s", str(ROOT / "Snakefile"), "--workflow-profile", str(ROOT / "profiles/default")]
CONFIG = ["--config", f"overrides={' '.join(RUN[1:])}"]


@pytest.mark.slow
def test_a_dry_run_lists_the_jobs_and_writes_nothing(tmp_path):
    place = Workplace(tmp_path).with_toy()
    assert "rule verify" in place.snakemake(*WORKFLOW, "-n")
    assert {each.name for each in tmp_path.iterdir()} & {"results", "reports", "build"} == set()


def test_forcing_measures_again_what_the_rule_measures(place):
    before = place.stored()
    printed = place.snakemake(*WORKFLOW, "-R", "time", *CONFIG)
    again = place.measured_since(before)
    assert variants_in(again) == {"cpu_loop"}
    assert {path.name[:4] for path in again} == {"time"}
    assert "localrule" not in printed

    before = place.stored()
    place.snakemake(*WORKFLOW, "--forceall", *CONFIG)
    # A row gets further processes, such as time2+1, only while its interval is wide.
    planned = {path for path in before if "+" not in path.name}
    assert {path for path in place.measured_since(before) if "+" not in path.name} == planned
