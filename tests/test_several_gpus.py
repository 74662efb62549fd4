"""The pipeline on a made-up host with two GPUs."""

import itertools
import json
import subprocess
import time
from dataclasses import replace

import pytest
from stand_in_gpu import LACKING, StandInGpu
from synthetic import CARD
from workplace import LADDER, Workplace

from kernel_ladder.analysis.model.run import Machine
from kernel_ladder.analysis.summaries.problems import problems_of
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.collect import study_runs
from kernel_ladder.workflow.scheduling import jobs
from kernel_ladder.workflow.system.locks import measuring_on

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("cards")]

SWEEP = f"""
cases: {{size: 1KiB}}
sections: WorkloadDistribution
metrics: [{LACKING}, group:memory__dram_table, device__attribute_l2_cache_size]
"""
WAITING = "Waiting for another run's measurement"


@pytest.fixture(scope="module")
def gpu(tmp_path_factory):
    return StandInGpu(tmp_path_factory.mktemp("gpu"))


@pytest.fixture
def dry_run(gpu, tmp_path, monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    place = Workplace(tmp_path).with_toy()

    def printed(visible, *words, status=0):
        chosen = {} if visible is None else {"CUDA_VISIBLE_DEVICES": visible}
        return place.ladder(
            "run", "--dry-run", *words, status=status, **gpu.environment(), **chosen
        )

    return printed


def test_the_card_is_the_one_that_the_user_picks(dry_run, gpu):
    assert "first of 2 GPUs, Card A" in dry_run(None)
    assert "toy on card-b" in dry_run(gpu.card_id(1))
    assert "toy on card-b" in dry_run("0,1", "--gpu", "1")


def test_no_run_loses_its_card_in_silence(dry_run):
    assert '"2" names no GPU' in dry_run("2", status=2)
    assert "hides every GPU" in dry_run("")
    assert "no such GPU" in dry_run(None, "--gpu", "2", status=2)
    assert "does not list it" in dry_run("0", "--gpu", "1", status=2)


@pytest.fixture(scope="module")
def measured(gpu, tmp_path_factory):
    """A run on the second GPU. Another has that GPU at first, and the first GPU throughout."""
    place = Workplace(tmp_path_factory.mktemp("cards")).with_toy()
    place.write("configs/sweep/mine.yaml", SWEEP)
    environment = place.environment(**gpu.environment())
    del environment["CUDA_VISIBLE_DEVICES"]
    command = [*LADDER, "run", "sweep=mine", "timing.processes=2", "--gpu=1", "--cores=16"]
    with (place / "printed").open("w") as printed, measuring_on(gpu.card_id(0)):
        with measuring_on(gpu.card_id(1)):
            process = subprocess.Popen(
                command, cwd=place.folder, env=environment, stdout=printed, stderr=printed
            )
            deadline = time.monotonic() + 600
            while WAITING not in place.read("printed") and time.monotonic() < deadline:
                if process.poll() is not None:
                    break
                time.sleep(0.1)
            place.write("meanwhile", " ".join(each.what for each in gpu.events()))
        try:
            assert process.wait(600) == 0, place.read("printed")
        finally:
            process.kill()
    return place


def most_at_once(gpu, what):
    steps = [1 if each.what == f"{what}+" else -1 for each in gpu.events() if what in each.what]
    return max(itertools.accumulate(steps))


def test_a_run_waits_for_its_own_card_only_and_builds_meanwhile(measured):
    assert WAITING in measured.read("printed")
    assert set(measured.read("meanwhile").split()) == {"compile+", "compile-"}


def test_builds_overlap_and_measurements_never_do(measured, gpu):
    assert most_at_once(gpu, "compile") > 1
    assert most_at_once(gpu, "run") == 1


def test_every_program_and_every_row_has_the_picked_card(measured, gpu):
    assert {each.card for each in gpu.events()} == {"1"}
    assert {(row["machine"], row["status"]) for row in measured.summary()} == {("card-b", "ok")}
    assert gpu.card_id(1) not in measured.read("results/run/toy.json")


def test_a_metric_that_the_card_lacks_is_named_and_costs_nothing_else(measured):
    (row,) = measured.summary(variant="00_plain")
    assert float(row["ncu_ms"]) > 0 and float(row["dram__bytes_read.sum"]) > 0
    assert not row.get(LACKING)
    assert LACKING in measured.read("reports/html/toy.html").partition("ncu gives no number")[2]


def test_an_added_section_group_or_attribute_gives_columns(measured):
    run = json.loads(measured.read("results/run/toy.json"))
    (launches,) = [each["profile"]["launches"] for each in run["results"] if "profile" in each]
    added = {"sm__cycles_active.avg", "dram__sectors_read.sum", "device__attribute_l2_cache_size"}
    assert added <= set(run["outline"]["metrics"]) & launches[0]["counters"].keys()
    assert "launch__grid_size" not in run["outline"]["metrics"]


def test_a_run_prints_no_job_chatter(measured):
    lines = measured.read("printed").splitlines()
    rest = [line for line in lines if "jobs done" not in line and "Now:" not in line]
    assert rest == [f"{WAITING} to end.", "The report is reports/html/index.html"]


@pytest.mark.parametrize("says", ["==ERROR== ERR_NVGPUCTRPERM", None], ids=["forbidden", "missing"])
def test_without_counters_timing_and_the_run_finish(tmp_path, monkeypatch, says):
    place, gpu = Workplace(tmp_path).with_toy(), StandInGpu(tmp_path / "gpu", compile_seconds=0)
    for name, value in {**gpu.environment(), "STAND_IN_NCU_SAYS": says or ""}.items():
        monkeypatch.setenv(name, value)
    plan = make_plan(Project(place.folder), ["timing.processes=1"], Machine("m", "", 1, CARD))
    if not says:
        plan = replace(plan, toolchain=replace(plan.toolchain, ncu=None))
    for study in plan.studies.values():
        for variant in study.variants:
            jobs.build(plan, "gpu", study.name, variant.name)
            jobs.verify_variant(plan, study.name, variant.name)
    jobs.probe_counters(plan)
    jobs.time_study(plan, "toy")
    jobs.profile_variant(plan, "toy", "00_plain")
    (run,) = study_runs(plan)
    assert all(each.timings and not each.profile for each in run.results if each.timed)
    (note,) = run.notes
    assert ("NVreg_RestrictProfilingToAdminUsers=0" if says else "ncu was not found") in note
    assert not any(each.is_failure for each in problems_of(run))
