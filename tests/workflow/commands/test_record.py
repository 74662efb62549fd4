from synthetic import result, save, study_run
from workplace import Workplace

from kernel_ladder.analysis.run import read_run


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
    assert "damaged" in place.ladder("record", status=2)
    assert list(tmp_path.rglob("*.gz")) == []
