import json
from dataclasses import replace

import pytest
from synthetic import result, save, study_run
from workplace import Workplace

from kernel_ladder.analysis.model.run import read_run
from kernel_ladder.workflow.commands import record
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.system.errors import UserError


def test_it_replaces_only_the_studies_that_the_run_holds(tmp_path):
    place = Workplace(tmp_path)
    kept, new = study_run(study="kept"), study_run([result("00_a", 8, 9)], study="redone")
    save(place / "results/run", kept, study_run(study="redone"))
    place.ladder("record")
    save(place / "later", new)
    assert "Replaced reports/recorded/test-card/redone.json.gz" in place.ladder("record", "later")
    assert read_run(place / "reports/recorded") == [kept, new]


def test_a_run_without_a_gpu_is_refused_whole(tmp_path):
    place = Workplace(tmp_path)
    save(place / "results/run", study_run(study="a"), study_run(study="b", card=None))
    assert "results/run: this run had no GPU" in place.ladder("record", status=2)
    assert not (place / "reports").exists()


def test_a_name_in_the_run_cannot_lead_out_of_the_folder(tmp_path):
    place = Workplace(tmp_path)
    save(place / "results/run", study_run(machine="../.."))
    assert 'its machine is called "../.."' in place.ladder("record", status=2)
    assert list(tmp_path.rglob("*.gz")) == []


def with_sources(sources):
    run = study_run()
    variants = [replace(each, source=f"// {each.name}\n") for each in run.variants]
    provenance = replace(run.provenance, config={"timing": {"budget": 2}})
    return replace(run, variants=variants, sources=sources, provenance=provenance)


@pytest.mark.slow
def test_a_frozen_run_has_its_sources_and_config_renders_and_is_never_replaced(tmp_path):
    place, run = Workplace(tmp_path), with_sources({"kernels/x/a.cuh": "// µ\n"})
    save(place / "results/run", run)
    place.ladder("record", "--name", "paper-1.0")
    frozen = "reports/frozen/paper-1.0"
    assert place.read(f"{frozen}/sources/made_up/01_b.cu") == "// 01_b\n"
    assert place.read(f"{frozen}/sources/made_up/kernels/x/a.cuh") == "// µ\n"
    assert json.loads(place.read(f"{frozen}/configs/made_up.json")) == run.provenance.config
    assert [each.name for each in (place / "reports").iterdir()] == ["frozen"]
    with pytest.raises(UserError, match="never replaced"):
        record.main(Project(tmp_path), save(place / "later", study_run()), "paper-1.0")
    assert read_run(place / frozen) == [run]
    place.ladder("render", frozen)
    assert [row["variant"] for row in place.summary()] == ["00_a", "01_b"]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        *((name, "a.h") for name in ["", "..", "a/b", ".hidden", "two words", "x" * 300]),
        *(("paper", path) for path in ["../a.h", "/a.h", "a\\b.h", "", "00_a.cu/a.h"]),
    ],
)
def test_an_unsafe_name_or_path_freezes_nothing(tmp_path, name, path):
    source = save(tmp_path / "run", with_sources({path: ""}))
    with pytest.raises(UserError, match=r"no name for a folder|no plain path"):
        record.main(Project(tmp_path), source, name)
    assert list(tmp_path.iterdir()) == [source]
