import sys

from workplace import Workplace


def test_building_and_verifying_import_nothing_that_only_other_jobs_need(tmp_path):
    code = "import sys, kernel_ladder.workflow.scheduling.jobs; print(*sys.modules)"
    loaded = set(Workplace(tmp_path).call([sys.executable, "-c", code]).split())
    assert "kernel_ladder.workflow.measuring.stages.verify" in loaded
    assert loaded & {"hydra", "omegaconf", "pynvml", "pandas", "matplotlib"} == set()
