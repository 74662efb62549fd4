"""What becomes of a program's whole process group, with shell scripts as programs."""

import os
import subprocess
import sys
import time

import psutil
import pytest
from workplace import Workplace

from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.system.processes import run_to_end

WITH_GRANDCHILD = "sh -c 'sleep 600 & echo $! > pid.new; mv pid.new pid; wait' &"


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text):
        (tmp_path / "program").write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / "program").chmod(0o755)
        return tmp_path / "program"

    return written


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def grandchild_ends(folder):
    def has_ended():
        try:
            return psutil.Process(int((folder / "pid").read_text())).status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    return soon(has_ended)


@pytest.mark.slow
def test_a_time_out_ends_the_grandchildren_too(script, tmp_path):
    program = script(f"{WITH_GRANDCHILD}\necho started >&2; wait")
    ((_, answer),) = run_cases(program, "verify", ["a=1"], os.environ, 1)
    assert (answer["timed_out"], answer["log"]) == (True, "started\n")
    assert grandchild_ends(tmp_path)
    assert not run_to_end([program], os.environ, "", 1)[0]
    assert grandchild_ends(tmp_path)


def test_so_does_killing_the_job_outright(script, tmp_path):
    script(f"{WITH_GRANDCHILD}\nwait")
    code = "import os\nfrom kernel_ladder.workflow.system.processes import run_to_end\n"
    code += "run_to_end(['./program'], os.environ, '', 600)"
    with subprocess.Popen(
        [sys.executable, "-c", code], env=Workplace(tmp_path).environment()
    ) as job:
        assert soon((tmp_path / "pid").exists)
        job.kill()
    assert grandchild_ends(tmp_path)


def test_a_program_that_the_kernel_kills_for_memory_fails_one_case(script):
    answering = """[ "$case" = a=1 ] && kill -9 $$; echo '{"status": "ok"}'"""
    program = script(f"sleep 600 &\nwhile read case; do {answering}; done")
    (_, killed), (_, after) = run_cases(program, "verify", ["a=1", "a=2"], os.environ, 600)
    assert "ran out of memory" in killed["reason"]
    assert after == {"status": "ok"}


def test_a_program_that_closes_its_output_and_hangs_times_out(script):
    ((_, answer),) = run_cases(script("exec sleep 600 >&-"), "verify", ["a=1"], os.environ, 0.3)
    assert answer["timed_out"]
