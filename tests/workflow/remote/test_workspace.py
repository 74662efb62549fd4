from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.remote.workspace import workspace_files


def sent(folder, *overrides):
    return workspace_files(Project(folder), compose(Project(folder), overrides))


def test_a_host_gets_a_studys_data_modules_and_headers_and_nothing_else(tmp_path):
    home = Workplace(tmp_path).with_toy()
    settings = "files: {terms: data/x.npy}\nflags: [-Iinclude, -include first.h]\nchecks:"
    home.edit("configs/study/toy.yaml", "checks:", settings)
    home.write("variants/toy/01_torch.py", "import _helper, ops\n\ndef run(terms, sums): ...\n")
    needed = ["data/x.npy", "include/a/b.cuh", "first.h", "variants/toy/_helper.py", "src/ops.py"]
    private = ["data/other.npy", "notes.txt", ".env", "variants/toy/.token", "results/plan.json"]
    for name in needed + private:
        home.write(name, "")
    files = sent(tmp_path)
    assert [name for name in needed + private if f"project/{name}" in files] == needed
    assert "package/configs/config.yaml" in files and "project/kernel_ladder.py" not in files


def test_a_checkout_stays_one_on_the_host():
    names = {
        "project/kernel_ladder.py",
        "project/configs/config.yaml",
        "package/configs/config.yaml",
    }
    assert names <= sent(ROOT, "studies=[ceilings]").keys()
