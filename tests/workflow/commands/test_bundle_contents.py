import shutil
import subprocess
import tarfile

import pytest
from workplace import Workplace

from kernel_ladder.workflow.building import prebuilding
from kernel_ladder.workflow.commands import bundle
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

STUDY = "configs/study/toy.yaml"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "_wheels", lambda *_: [])
    return Workplace(tmp_path / "home").with_toy()


def unpacked(home, shipped=False, **options):
    """The folder's bundle, as the node gets it."""
    bundle.main(Project(home.folder), home / "bundle.tar.gz", shipped, **options)
    with tarfile.open(home / "bundle.tar.gz") as archive:
        archive.extractall(home.folder.parent, filter="data")
    return Workplace(home.folder.parent / bundle.TOP)


@pytest.mark.slow
def test_the_node_runs_the_folders_own_studies_from_the_same_files(home):
    home.edit(STUDY, "checks:", "flags: [-Iinclude]\nchecks:")
    home.edit("variants/toy/00_plain.cu", '#include "toy', '#include <mine.cuh>\n#include "toy')
    home.write("include/mine.cuh", "int mine;")
    home.write("variants/toy/script.yaml", "command: tools/bench {size}")
    home.write("tools/bench", "#!/bin/sh")
    (home / "tools/bench").chmod(0o755)
    node = unpacked(home)
    here, there = (make_plan(Project(each.folder), []) for each in (home, node))
    assert there.reported == ["toy"]
    assert [each.fingerprint for each in there.studies["toy"].variants] == [
        each.fingerprint for each in here.studies["toy"].variants
    ]
    assert (node / "tools/bench").stat().st_mode & 0o100
    assert (node / "configs/study/ceilings.yaml").exists()


@pytest.mark.slow
def test_data_python_steps_and_headers_that_only_a_compiler_finds_are_packed(home):
    settings = "files: {x: ./data/x.npy}\nflags: [-I., -include first/one.h]\nchecks:"
    home.edit(STUDY, "checks:", settings)
    packed = ["data/x.npy", "first/one.h", "deep/by_macro.cuh", "kernels/toy/_shapes.py"]
    packed += ["variants/toy/01_torch.py", "variants/toy/_helper.py"]
    left = ["data/unused.npy", "build/made.h", "variants/toy/__pycache__/_helper.pyc", "env/a.h"]
    for name in [*packed, *left, "env/pyvenv.cfg"]:
        home.write(name, "")
    (home / "deep/circle").symlink_to(".")
    node = unpacked(home)
    assert [name for name in packed + left if (node / name).exists()] == packed


@pytest.mark.slow
def test_what_a_macro_or_an_import_names_is_packed_from_anywhere_in_the_folder(home):
    home.edit(STUDY, "checks:", """flags: ['-DFROM_FLAG="../../src/flag.h"']\nchecks:""")
    includes = '#define TILE "../../src/tile.cuh"\n#include TILE\n#include FROM_FLAG\n'
    home.edit("variants/toy/00_plain.cu", '#include "toy', f'{includes}#include "toy')
    home.write("src/tile.cuh", '#include "deep/inner.cuh"\n')
    home.write("variants/toy/01_torch.py", "import mine.ops\n\ndef run(terms, sums): ...\n")
    packed = ["src/flag.h", "src/deep/inner.cuh", "mine/__init__.py", "mine/ops.py"]
    for name in [*packed, "src/unused.h", "mine/unused.py"]:
        home.write(name, "")
    node = unpacked(home)
    assert [name for name in packed if not (node / name).exists()] == []
    assert not list(node.folder.rglob("unused.*"))


@pytest.mark.slow
def test_prebuilt_programs_are_packed_and_the_node_runs_what_they_were_built_for(home, monkeypatch):
    def prebuild(_, overrides, arch, folder):
        Workplace(folder).write("a/program", " ".join([arch, *overrides]))
        (folder / "a/program").chmod(0o755)

    monkeypatch.setattr(prebuilding, "prebuild", prebuild)
    words = ["size=64", "build.nvcc_flags=['-DA=$B c']"]
    node = unpacked(home, shipped=True, prebuilt="sm_90", words=words)
    assert node.read("prebuilt/a/program").startswith("sm_90 size=64")
    assert (node / "prebuilt/a/program").stat().st_mode & 0o100
    node.write("bin/ladder", '#!/bin/sh\nprintf "%s\\n" "$@"')
    assert node.call(["./run", "size=32", "--retry"]).splitlines() == [
        *("run", "build.nvcc_flags=['-DA=$B c']", "studies=[toy]", "size=32", "--retry")
    ]


@pytest.mark.parametrize("release", ["3.10", "3", "--help"])
def test_a_python_that_cannot_run_the_bundle_is_refused(home, release):
    with pytest.raises(UserError, match="give the node's version"):
        unpacked(home, python=release)


@pytest.mark.slow
def test_a_file_in_the_way_of_the_bundles_own_is_refused(home):
    home.write("variants/toy/script.yaml", "command: run/bench")
    home.write("run/bench", "#!/bin/sh")
    with pytest.raises(UserError, match="needs the name run for itself"):
        unpacked(home)


@pytest.mark.parametrize("path", ["../outside.npy", "data/missing.npy"])
@pytest.mark.slow
def test_data_that_cannot_travel_is_refused_here(home, path):
    home.write("../outside.npy", "")
    home.edit(STUDY, "checks:", f"files: {{x: {path}}}\nchecks:")
    with pytest.raises(UserError, match=path):
        unpacked(home)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.slow
def test_a_users_folder_keeps_its_commit(home):
    def git(*words):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *words]
        return subprocess.check_output(command, cwd=home.folder, text=True)

    git("init", "--quiet")
    git("add", ".")
    git("commit", "--quiet", "--message=Start")
    assert Project(unpacked(home).folder).commit() == git("rev-parse", "HEAD")[:12]


@pytest.mark.slow
def test_a_checkout_bundled_by_a_ladder_from_elsewhere_has_the_program(home):
    """The tests' own `ladder` is not that of the copy."""
    node = unpacked(Workplace(home / "checkout").with_checkout())
    assert "bundle" in node.ladder("--help")
    assert (node / "workflow/rules/build.smk").exists()
    assert not (node / "cli.py").exists()
