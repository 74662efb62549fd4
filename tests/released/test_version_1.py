"""What commit 24d021f stored, in v1/, opens whole and gives the figures that it gave then."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from kernel_ladder.analysis.derived.rates import median_ms, rate
from kernel_ladder.analysis.model.run import encode, read_run, read_study
from kernel_ladder.workflow.config.commands import Command
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.config.tuned import apply_tuning
from kernel_ladder.workflow.system.files import digest

STORED = Path(__file__).parent / "v1"
FILES = [path for path in sorted(STORED.rglob("*.json*")) if path.parent.name != "configs"]


def fastest(run):
    return max((each for each in run.results if each.timings), key=rate)


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(STORED).parts[0])
def test_no_value_is_lost(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    assert holds(json.loads(encode(read_study(path))), json.loads(content))


def test_a_gpu_run():
    (run,) = read_run(STORED / "gpu_run")
    assert (run.machine.name, len(run.variants), len(run.results)) == ("h100", 6, 130)
    assert fastest(run).variant == "03_long_rows"
    assert rate(fastest(run)) == pytest.approx(3058.963)


def test_a_run_without_a_gpu():
    (run,) = read_run(STORED / "run_without_gpu")
    assert run.machine.card is None
    assert {each.variant for each in run.results if each.timings} == {"cpu_loop"}
    assert median_ms(fastest(run)) == pytest.approx(0.002054)


def test_an_attempt():
    (run,) = read_run(STORED / "attempt/001")
    assert [each.status for each in run.results] == ["ok"] * 3
    assert run.variants[0].kernels[0].registers == 10


def test_an_import():
    (run,) = read_run(STORED / "import")
    durations = [each.counters["gpu__time_duration.sum"] for each in run.results[0].launches]
    assert (len(durations), max(durations)) == (7, 247_919_808)


def test_a_tuning_search_and_its_config(tmp_path):
    (run,) = read_run(STORED / "tuning/reports/tuning/h100/rabbit")
    assert fastest(run).variant == "03_long_rows@row_bytes=256"
    assert rate(fastest(run)) == pytest.approx(3080.188)

    shutil.copytree(STORED / "tuning", tmp_path, dirs_exist_ok=True)
    (composition,) = compose(Project(tmp_path), ["studies=[rabbit]"])
    apply_tuning(Project(tmp_path), composition, "h100")
    assert composition.config.study["rabbit"].build_parameters["row_bytes"].default == "256"


def test_a_commands_digest_is_unchanged():
    """It hashes a repr, so a renamed class would discard the stored results."""
    assert digest(1, Command(["a", "{n}"]), []) == "88dcb69a9d50f7b0"
