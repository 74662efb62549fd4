import tarfile

import pytest
from workplace import Workplace

from kernel_ladder.workflow.commands import bundle
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """The bundle of a folder with a study of its own, as the node gets it."""
    monkeypatch.setattr(bundle, "_wheels", lambda _: [])
    home = Workplace(tmp_path / "home").with_toy()
    home.edit("configs/study/toy.yaml", "checks:", "flags: [-Iinclude]\nchecks:")
    home.edit("variants/toy/00_plain.cu", '#include "toy', '#include <mine.cuh>\n#include "toy')
    home.write("include/mine.cuh", "int mine;")
    home.write("variants/toy/script.yaml", "command: tools/bench {size}")
    home.write("tools/bench", "#!/bin/sh")
    (home / "tools/bench").chmod(0o755)
    bundle.main(Project(home.folder), tmp_path / "bundle.tar.gz", shipped=False)
    with tarfile.open(tmp_path / "bundle.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return home.folder, tmp_path / bundle.TOP


def test_the_node_runs_the_folders_own_studies_from_the_same_files(unpacked):
    home, node = (make_plan(Project(folder), []) for folder in unpacked)
    assert node.reported == ["toy"]
    assert [each.fingerprint for each in node.studies["toy"].variants] == [
        each.fingerprint for each in home.studies["toy"].variants
    ]
    assert (node.project.folder / "tools/bench").stat().st_mode & 0o100
    assert (node.project.folder / "configs/study/ceilings.yaml").exists()
