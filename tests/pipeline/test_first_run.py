from toy_run import LARGE, SMALL

from kernel_ladder import ROOT


def test_a_study_in_the_current_folder_is_run_and_reported(first_run):
    rows = {(row["variant"], row["case"]): row for row in first_run.summary()}
    assert {key: (row["status"], bool(row["median_ms"])) for key, row in rows.items()} == {
        ("00_plain", SMALL): ("ok", False),
        ("00_plain", LARGE): ("unverified", False),
        ("cpu_loop", SMALL): ("ok", True),
        ("cpu_loop", LARGE): ("ok", True),
    }
    assert first_run.bad_links() == []


def test_a_run_writes_under_the_current_folder_only(first_run, shared_folder):
    assert list((shared_folder / "home").iterdir()) == []
    made = {path.name for path in first_run.folder.iterdir()} - {"configs", "kernels", "variants"}
    assert made == {".snakemake", "build", "reports", "results"}
    assert [*ROOT.glob("build/*/toy"), *ROOT.glob("results/*/toy*")] == []


def test_a_run_names_no_folder_of_this_machine(first_run, shared_folder):
    stored = first_run.read("results/run/toy.json")
    assert str(shared_folder) not in stored
    assert str(ROOT) not in stored
