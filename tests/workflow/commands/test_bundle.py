"""A rehearsal for an offline node: a Python without packages, a compiler, and nothing else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from workplace import Workplace

from kernel_ladder.analysis.model.run import read_run

QUICK = ["studies=toy", "timing.processes=1", "timing.budget=0.01"]
OFFLINE = ["unshare", "--map-root-user", "--net"]


def offline_where_allowed():
    """Elsewhere the node still has no pip and no proxy settings."""
    works = shutil.which("unshare") and not subprocess.run([*OFFLINE, "true"]).returncode
    return OFFLINE if works else []


@pytest.mark.slow
def test_one_command_on_a_bare_node_gives_one_file_back(tmp_path):
    home, node = Workplace(tmp_path / "home").with_toy(), Workplace(tmp_path / "the node")
    home.write("COMMIT", "abc123\n")
    home.edit(
        "configs/study/toy.yaml", "checks:", "libraries: {crypto: {headers: openssl}}\nchecks:"
    )
    loop = "variants/toy/cpu_loop.cpp"
    home.edit(loop, "#include", "#include <openssl/crypto.h>\n#include")
    home.edit(loop, "// Tests plant faults here.", "OPENSSL_version_major();")
    home.ladder("bundle")

    node.folder.mkdir()
    node.call([sys.executable, "-m", "venv", "--without-pip", "python"])
    node.call(["tar", "xf", home / "kernel-ladder-bundle.tar.gz"])
    compilers = str(Path(shutil.which("g++")).parent)
    path = os.pathsep.join([str(node / "python/bin"), compilers, "/usr/bin", "/bin"])
    bare = ["env", "-i", f"PATH={path}", f"HOME={node.folder}", "CUDA_VISIBLE_DEVICES="]
    bare.append(f"XDG_CACHE_HOME={os.environ['XDG_CACHE_HOME']}")  # has the built harness
    command = [*offline_where_allowed(), *bare, "kernel-ladder-bundle/run", *QUICK]
    assert "ladder render" in node.call(command)

    (run,) = read_run(node / "kernel-ladder-run.tar.gz")
    assert run.provenance.commit == "abc123"
    assert {result.variant for result in run.results if result.timings} == {"cpu_loop"}
    program = node / "kernel-ladder-bundle/build/host/toy/cpu_loop/program"
    assert "kernel-ladder-bundle/libraries/lib/libcrypto" in node.call(["ldd", program])
    home.ladder("render", node / "kernel-ladder-run.tar.gz")
    assert len(home.summary(study="toy", stale="false")) == 4

    (node / "kernel-ladder-run.tar.gz").unlink()
    node.call(command)
    assert read_run(node / "kernel-ladder-run.tar.gz") == [run]

    elsewhere = [*bare, node / "kernel-ladder-bundle/bin/ladder"]
    assert "Wrote variants/flip/00_naive.cu" in node.call([*elsewhere, "new", "flip"])
    assert "This Python lacks" in node.call([*elsewhere, "render"], status=2)
