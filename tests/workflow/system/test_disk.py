"""A full disk, short of running the pipeline on one."""

import errno
import shutil
from types import SimpleNamespace

import pytest
from stand_in_gpu import StandInGpu
from synthetic import CARD
from workplace import Workplace

from kernel_ladder.analysis.model.run import Machine
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages.profile import profile_store
from kernel_ladder.workflow.measuring.store import VariantStore
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs import collect
from kernel_ladder.workflow.scheduling import jobs
from kernel_ladder.workflow.system.errors import UserError


@pytest.fixture
def plan(tmp_path, monkeypatch):
    place = Workplace(tmp_path).with_toy()
    (place / "variants/toy/cpu_loop.cpp").unlink()
    for name, value in StandInGpu(place / "gpu", compile_seconds=0).environment().items():
        monkeypatch.setenv(name, value)
    plan = make_plan(Project(tmp_path), [], Machine("m", "", 1, CARD))
    del plan.studies["ceilings"]
    jobs.build(plan, "gpu", "toy", "00_plain")
    jobs.verify_variant(plan, "toy", "00_plain")
    return plan


@pytest.mark.slow
def test_no_failure_is_stored_while_room_is_short(plan, monkeypatch):
    (variant,) = plan.studies["toy"].variants
    with monkeypatch.context() as patch:
        patch.setenv("STAND_IN_NCU_SAYS", "==ERROR== Writing failed: No space left on device")
        with pytest.raises(UserError, match="Make room"):
            jobs.profile_variant(plan, "toy", "00_plain")
    assert profile_store(plan, variant).missing(variant.profile) == variant.profile

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    store = VariantStore(plan, variant, "verify")
    with pytest.raises(UserError, match="Make room"):
        store.put("size=7", {"status": "failed", "reason": "the program crashed: Bus error"})
    assert store.get("size=7") is None


def test_nothing_half_written_is_read(plan, monkeypatch):
    collect.collect(plan)
    whole = (plan.project.run / "toy.json").read_bytes()

    def write_half(path, content):
        path.write_text(content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(collect, "write_whole", write_half)
    with pytest.raises(OSError, match="No space"):
        collect.collect(plan)
    assert [path.read_bytes() for path in plan.project.results.rglob("toy.json")] == [whole]

    store, case = VariantStore(plan, plan.studies["toy"].variants[0], "verify"), "amount=1 size=33"
    store.path(case).write_text('{"status": "o')
    jobs.verify_variant(plan, "toy", "00_plain")
    assert store.get(case)["status"] == "ok"
