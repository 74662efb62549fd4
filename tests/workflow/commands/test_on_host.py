"""`--on HOST` against a real sshd, from a side that has nothing but Python and ssh."""

import signal
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest
from ssh_host import NAME, serving
from workplace import LADDER, Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import read_run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("ssh")]

QUICK = ["build.host_flags=[-O0]", "timing.processes=1", "timing.budget=0.01", "timeout=600"]
LOOP, PLANT = "variants/toy/cpu_loop.cpp", "// Tests plant faults here."
TRY = ["try", "toy", "cpu_loop", *QUICK]

# While the host's user has a file named hold, the large case says so and waits.
HOLD = """const std::string home = getenv("HOME");
while (size > 4096 && !access((home + "/hold").c_str(), F_OK))
  close(creat((home + "/held").c_str(), 0644)), usleep(20000);"""
HEADERS = "#include <fcntl.h>\n#include <unistd.h>\n#include <string>\n#include <extra.h>\n"

LAPTOP = """
import os, sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios"]))
del os.sched_getaffinity, os.killpg

def refuse(event, arguments):
    name = str(arguments[0]) if event in ("open", "subprocess.Popen", "ctypes.dlopen") else ""
    if name.endswith(("/proc/cpuinfo", "/proc/self/cgroup", "g++", "nvcc", "libcuda.so.1")):
        raise FileNotFoundError(2, "a laptop has none", name)

sys.addaudithook(refuse)
"""


class Laptop(Workplace):
    def environment(self, **changes):
        site = self.folder.parent / "site"
        local = {"PYTHONPATH": f"{ROOT}:{site}", "PATH": str(self.folder.parent / "host/bin")}
        # Windows has a lock of its own, where this Linux without fcntl has none.
        return super().environment(**local, PYTHONWARNINGS="ignore:only soft file lock") | changes

    def on(self, *words, host=NAME, **options):
        return self.ladder(*words, f"--on={host}", **options)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("ssh") / "host").mkdir()
    with serving(folder) as server:
        yield server


@pytest.fixture(scope="module")
def laptop(host):
    """Its folder's name would do harm in a shell."""
    place = Laptop(host.folder.parent / "-my $(touch pwned) 'földer'").with_toy()
    place.write("../site/sitecustomize.py", LAPTOP)
    place.write("COMMIT", "abc123\n")
    place.edit("configs/study/toy.yaml", "checks:", "flags: [-Iinclude]\nchecks:")
    place.write("include/extra.h", "// Comes by -I.\n")
    place.write(LOOP, place.read(LOOP).replace("#include", f"{HEADERS}#include", 1))
    place.edit(LOOP, PLANT, f"{HOLD}\n{PLANT}")
    return place


@pytest.fixture(scope="module")
def first_run(laptop):
    """With a variant that fails, which it then takes away."""
    laptop.write("variants/toy/cpu_broken.cpp", "no C++")
    printed = laptop.on("run", *QUICK, status=1)
    (laptop / "variants/toy/cpu_broken.cpp").unlink()
    return printed


def copy_on(host):
    (folder,) = host.home.glob(".cache/kernel-ladder/projects/*/project")
    return Workplace(folder)


def test_the_hosts_user_sees_neither_the_project_nor_its_environment(host, laptop):
    assert host.call("echo here").stdout == "here\n"
    for path in [ROOT / "workflow", LADDER[0], laptop.folder.parent / "site"]:
        assert host.call(f"test -e {path}").returncode == 1


def test_the_first_run_sets_the_host_up_and_is_reported_here(first_run, laptop, host):
    assert f"Setting {NAME} up" in first_run
    assert first_run.count("The report is reports/html/index.html") == 1
    (run,) = read_run(laptop / "results/run")
    assert run.provenance.commit == "abc123"
    assert {each.variant for each in run.results if each.timings} == {"cpu_loop"}
    assert {(row["variant"], row["status"]) for row in laptop.summary(stale="false")} >= {
        ("00_plain", "ok"),
        ("cpu_loop", "ok"),
    }
    filed = laptop / "results/machines" / run.machine.name
    assert read_run(filed) == [run]
    assert list(filed.glob("logs/**/*cpu_loop*"))
    assert not (laptop / "build").exists() and not (copy_on(host) / "reports/html").exists()
    assert {path.name for path in host.home.iterdir()} == {".cache", ".ssh", "session.sh"}


def test_a_failed_variant_is_told_and_reported(first_run, laptop):
    assert "toy/cpu_broken" in first_run
    assert laptop.summary(variant="cpu_broken", status="failed")


def test_a_try_sends_only_the_edit_and_keeps_its_attempts_here(first_run, laptop, host):
    def sent():
        tops = [copy_on(host).folder.parent / "package", copy_on(host) / "variants"]
        files = [path for top in tops for path in top.rglob("*") if path.is_file()]
        return {path: path.stat().st_mtime_ns for path in files if path.suffix != ".pyc"}

    laptop.write("variants/toy/cpu_gone.cpp", laptop.read(LOOP))
    assert "attempt 1" in laptop.on(*TRY)
    before, right = sent(), laptop.read(LOOP)
    (laptop / "variants/toy/cpu_gone.cpp").unlink()
    laptop.edit(LOOP, PLANT, "no C++")
    try:
        printed = laptop.on(*TRY, status=1)
    finally:
        laptop.write(LOOP, right)
    assert "attempt 2" in printed and "error" in printed and "Setting" not in printed
    after = sent()
    changed = {path.name for path in before | after if before.get(path) != after.get(path)}
    assert changed == {"cpu_loop.cpp", "cpu_gone.cpp"}
    assert "no C++" in laptop.read(f"results/attempts/toy/cpu_loop/002/sources/toy/{LOOP}")


@contextmanager
def held_run(laptop, host, *words):
    """A run that has come as far as the loop's large case."""
    (host.home / "hold").touch()
    command = [*LADDER, "run", *words, *QUICK, "--on", NAME]
    options = {"cwd": laptop.folder, "env": laptop.environment(), "start_new_session": True}
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            while not (host.home / "held").exists():
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.05)
            yield process
            deadline = time.monotonic() + 50  # before the host would give up on a silent laptop
            while left := [each for each in host.processes() if each.is_running()]:
                assert time.monotonic() < deadline, left
                time.sleep(0.05)
        finally:
            if process.poll() is None:
                process.kill()
            for name in ("hold", "held"):
                (host.home / name).unlink(missing_ok=True)


def test_ctrl_c_ends_the_work_there_and_a_dropped_connection_resumes(first_run, laptop, host):
    with held_run(laptop, host, "amount=2", "size=1024,8192") as process:
        for each in [process, *process.children()]:  # as a terminal does
            each.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()
    with held_run(laptop, host, "amount=2", "size=1024,8192") as process:
        (ssh,) = process.children()
        ssh.kill()
        assert process.wait() == 2
        assert "The same command resumes" in process.stderr.read().splitlines()[-1]
    before = copy_on(host).stored()
    laptop.on("run", "amount=2", "size=1024,8192", *QUICK)
    assert before.items() < copy_on(host).stored().items()
    assert len(laptop.summary(variant="cpu_loop", status="ok", amount="2")) == 2


def test_the_doctor_examines_the_host(laptop):
    printed = laptop.on("doctor", status=1)
    assert "at /usr/bin/g++" in printed
    assert "still verifies kernels under emulation" in printed


def test_a_host_that_lacks_a_tool_or_room_gets_one_line(first_run, laptop, host):
    def told(script, **environment):
        with host.session(script):
            (line,) = laptop.on(*TRY, status=2, **environment).splitlines()
        assert line.startswith(f"{NAME}: ")
        return line

    assert host.call("python3 -m venv --without-pip .cache/env").returncode == 0
    bare = "echo Welcome; ln -sf /bin/sh /usr/bin/unshare .cache/env/bin; PATH=~/.cache/env/bin"
    assert "g++ was not found" in told(bare)
    assert "is no Python 3.11 or later" in told("", LADDER_HOST_PYTHON="$(touch pwned)")
    assert "XDG_CACHE_HOME" in told("export XDG_CACHE_HOME=/run")
    assert not (host.home / "pwned").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("closed", "Connection refused"), ("stranger", "Permission denied")]
)
def test_a_host_that_cannot_be_reached_gets_one_line(laptop, name, cause):
    (line,) = laptop.on("doctor", host=name, status=2).splitlines()
    assert cause in line and f"`ssh {name} true`" in line
