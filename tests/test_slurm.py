"""The SLURM profile against a real Slurm with made-up GPUs. As root: LADDER_TEST_SLURM=1 pytest"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from slurm_node import TOOLS, slurm_node
from stand_in_gpu import StandInGpu
from workplace import LADDER, Workplace

pytestmark = [
    pytest.mark.skipif(
        not os.environ.get("LADDER_TEST_SLURM"),
        reason="needs LADDER_TEST_SLURM=1, root, and Debian's slurm-wlm, munge and iproute2",
    ),
    pytest.mark.xdist_group("slurm"),
]

PLACE = ["--slurm", "--account=physics", "--partition=gpu", "--build-partition=cpu"]
SWEEP = ["sweep.cases=[{size: [1KiB, 2KiB]}]", "sweep.description='costs \"$5\"'"]
PROFILE = "profiles/slurm/config.yaml"


class Cluster:
    def __init__(self, login, folder, gpu):
        self.login, self.gpu, self.seen = login, gpu, 0
        self.environment = gpu.environment() | {"STAND_IN_ONLY_WITH": "SLURM_STEP_GPUS"}
        self.environment["PATH"] = f"{folder}/bin:{self.environment['PATH']}"

    def call(self, place, *command, status=0):
        return place.call([*self.login, *command], status, **self.environment)

    def new_jobs(self, place):
        lines = self.call(place, "scontrol", "--oneliner", "show", "jobs").splitlines()
        jobs = [dict(word.partition("=")[::2] for word in line.split()) for line in lines]
        new = [job for job in jobs if int(job.get("JobId", 0)) > self.seen]
        self.seen = max([self.seen, *(int(job["JobId"]) for job in new)])
        return {job["Comment"].removeprefix("rule_"): job for job in new}


@pytest.fixture(scope="module")
def cluster():
    assert os.geteuid() == 0 and all(map(shutil.which, TOOLS)), f"needs root and {TOOLS}"
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as scratch, slurm_node(Path(scratch)) as login:
        yield Cluster(login, scratch, StandInGpu(Path(scratch) / "gpu"))


@pytest.fixture(autouse=True)
def _earlier_jobs_are_seen(cluster, tmp_path):
    cluster.new_jobs(Workplace(tmp_path))


def machines(place):
    return {row["machine"] for row in place.summary()}


def test_builds_get_no_gpu_and_a_run_is_one_cards(cluster, tmp_path):
    place = Workplace(tmp_path / "my runs é $x").with_toy()
    cluster.call(place, *LADDER, "run", *PLACE, *SWEEP)
    jobs = cluster.new_jobs(place)
    assert {name: (job["Partition"], job["Account"]) for name, job in jobs.items()} == {
        "survey": ("gpu", "physics"),
        "build": ("cpu", "physics"),
        "measure": ("gpu", "physics"),
    }
    assert "gpu" not in jobs["build"].get("TresPerJob", "")
    measure = jobs["measure"]
    assert (measure["NumTasks"], measure["TresPerJob"], measure["OverSubscribe"]) == (
        ("1", "gres:gpu:1", "NO")
    )
    assert {(each.what[:-1], each.job) for each in cluster.gpu.events()} == {
        ("compile", jobs["build"]["JobId"]),
        ("run", measure["JobId"]),
    }
    assert machines(place) == {"card-a"}
    assert [bool(row["median_ms"]) for row in place.summary()] == [True] * 4
    assert [path.name[:-9] for path in (place / "results/store").iterdir()] == ["card-a"]
    assert 'costs \\"$5\\"' in place.read("results/run/toy.json")

    cluster.call(place, *LADDER, "run", *PLACE, *SWEEP)
    assert cluster.new_jobs(place) == {}

    # The same command lands on another kind of GPU, of which the survey knew nothing.
    before = place.stored()
    elsewhere = ["env", "STAND_IN_SWAPPED=1", *LADDER]
    cluster.call(place, *elsewhere, "run", *PLACE, *SWEEP, "--remeasure")
    assert list(cluster.new_jobs(place)) == ["measure"]
    assert "built again here" in place.read("results/logs/cluster/measure.log")
    assert machines(place) == {"card-b"}
    assert [bool(row["median_ms"]) for row in place.summary()] == [True] * 4
    assert before.items() <= place.stored().items()


def test_a_job_without_a_card_fails_and_measures_nothing(cluster, tmp_path):
    place = Workplace(tmp_path).with_toy()
    blind = ["env", "STAND_IN_ONLY_WITH=NOTHING", *LADDER]
    assert "CUDA sees none" in cluster.call(place, *blind, "run", *PLACE, status=1)
    assert list(cluster.new_jobs(place)) == ["survey"]
    assert not (place / "results/store").exists()


def test_an_unknown_partition_is_named(cluster, tmp_path):
    place = Workplace(tmp_path).with_toy()
    printed = cluster.call(place, *LADDER, "run", "--slurm", "--partition=gpus", status=1)
    assert "invalid partition specified: gpus" in printed


def test_snakemake_takes_the_profile_and_refuses_the_executor_without_it(cluster, tmp_path):
    place = Workplace(tmp_path).with_checkout().with_toy()
    snakemake = [sys.executable, "-m", "snakemake", "report"]
    toy = ["--config", "studies=toy"]
    for cores in ([], ["--cores=2"]):
        bare = [*snakemake, "--executor=slurm", "--jobs=1", *cores, *toy]
        assert "profiles/slurm" in cluster.call(place, *bare, status=2)
    assert cluster.new_jobs(place) == {}

    place.edit(
        PROFILE, """slurm_extra: "'--exclusive'\"""", "slurm_partition: gpu\n    gpu_model: b"
    )
    cluster.call(place, *snakemake, "--profile", "profiles/slurm", *toy)
    assert list(cluster.new_jobs(place)) == ["survey", "build", "measure"]
    assert "built again" not in place.read("results/logs/cluster/measure.log")
    assert machines(place) == {"card-b"}
