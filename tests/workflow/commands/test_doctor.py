"""With stand-ins for the tools and the driver, but for one look at the real machine."""

import sys
import tempfile
from functools import cache

import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import Gpu, Machine
from kernel_ladder.workflow.commands import doctor
from kernel_ladder.workflow.commands.checks import gpu, profiler
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.prebuilt import Manifest
from kernel_ladder.workflow.system.errors import UserError

CARD = Gpu("Test GPU", "sm_90", 4, 2**33, 2**20, 1000, 1000, "580.1", None)
TABLE = "echo '  sm__cycles_elapsed.max  cycle  2,113'"
FORBIDS = "echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission'"
composed = cache(lambda: compose(Project(ROOT), []))


class Host:
    """A machine on which all is well, until a test changes a tool."""

    def __init__(self, folder, monkeypatch, capsys):
        self.bin, self.patch, self.capsys = folder / "bin", monkeypatch, capsys
        self.bin.mkdir()
        self.tool("g++", "exit 0", "g++ (GCC) 13.4.0")
        self.nvcc()
        self.ncu(TABLE)
        self.smi()
        self.tool("cuobjdump", "exit 0")
        self.tool("compute-sanitizer", "exit 0", "Version 2025.3")
        for study in composed()[0].config.study.values():
            for header in (
                each for library in study.libraries.values() for each in library.headers
            ):
                (folder / "include" / header).mkdir(parents=True, exist_ok=True)
        for name in ("PATH", "CUDA_HOME"):
            monkeypatch.setenv(name, str(self.bin))
        monkeypatch.setenv("LADDER_LIBRARIES", str(folder))
        monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
        monkeypatch.setattr(sys, "prefix", str(folder))
        monkeypatch.setattr(doctor, "compose", lambda *_: composed())
        monkeypatch.setattr(profiler, "report_module", lambda _: profiler)
        monkeypatch.setattr(gpu, "why_no_clocks", lambda _: "")
        self.driver(((13, 0), 0))

    def tool(self, name, script, version=""):
        answer = f"[ \"$1\" = --version ] && echo '{version}' && exit 0"
        (self.bin / name).write_text(f"#!/bin/sh\n{answer}\n{script}\n")
        (self.bin / name).chmod(0o755)

    def nvcc(self, knows="sm_80 sm_90", program="exit 0", before=""):
        self.tool("built", program)
        script = f'[ "$1" = --list-gpu-code ] && echo {knows} && exit 0\n{before}\n'
        script += f'for last; do :; done; /bin/cp "{self.bin}/built" "$last"'
        self.tool("nvcc", script, "release 13.0, V13.0.88")

    def ncu(self, script):
        self.tool("ncu", script, "Version 2025.3.1.0")

    def smi(self, cards="0, GPU-a, Test GPU", running=""):
        cases = f"--query-gpu*) printf '{cards}';; *) printf '{running}';;"
        self.tool("nvidia-smi", f'case "$1" in {cases} esac')

    def driver(self, answer, card=CARD):
        self.patch.setattr(gpu, "ask_driver", lambda: answer)
        self.patch.setattr(doctor, "detect", lambda: (Machine("m", "cpu", 1, card), "GPU-a"))

    def examine(self, *failing):
        """What the doctor printed, once exactly these checks have failed."""
        status = 0
        try:
            doctor.main(Project(self.bin))
        except SystemExit as stop:
            status = stop.code
        printed = self.capsys.readouterr().out
        lines = printed.splitlines()
        failed = [i for i, line in enumerate(lines) if line.startswith("FAILED")]
        assert [lines[i][9:27].strip() for i in failed] == list(failing), printed
        assert all(lines[i + 1].startswith(" " * 27) for i in failed), "each needs a remedy"
        assert status == bool(failing)
        return printed


@pytest.fixture
def host(tmp_path, monkeypatch, capsys):
    return Host(tmp_path, monkeypatch, capsys)


def test_a_sound_machine_passes_every_check_and_keeps_no_file(host, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "home"))
    host.ncu(f'echo > "$HOME/sections"; {TABLE}')
    *checks, _, conclusion = host.examine().splitlines()
    assert {line.split()[0] for line in checks} == {"ok"}
    assert "can build, verify, time and profile" in conclusion
    assert list((tmp_path / "home").iterdir()) == []


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        (f"{FORBIDS}; exit 1", "NVreg_RestrictProfilingToAdminUsers=0"),
        (f"{FORBIDS}; {TABLE}; exit 0", "NVreg_RestrictProfilingToAdminUsers=0"),
        ("echo '==ERROR== Profiling is not supported on device 0.'", "--list-chips"),
        ("echo '==ERROR== Profiling failed because a driver resource was unavailable.'", "dcgmi"),
        ("echo '==WARNING== No kernels were profiled.'", "printed no counter"),
    ],
)
def test_counters_are_really_tried_whatever_ncus_exit_status(host, script, remedy):
    host.ncu(script)
    printed = host.examine("counters")
    assert remedy in printed
    assert "timing work" in printed


@pytest.mark.parametrize(
    ("fault", "check", "told"),
    [
        ({"knows": "sm_70 sm_80"}, "build", "a newer CUDA toolkit"),
        ({"knows": "sm_100"}, "build", "an older CUDA toolkit"),
        ({"before": "echo 'error: unsupported GNU version'; exit 1"}, "build", "unsupported GNU"),
        ({"program": "echo 'error: out of memory'; exit 1"}, "kernel", "out of memory"),
    ],
)
def test_a_kernel_must_build_for_the_card_and_run(host, fault, check, told):
    host.nvcc(**fault)
    assert told in host.examine(check)


def test_a_driver_must_be_new_enough_and_start(host):
    host.driver(((12, 4), 0))
    assert "up to 12.4, which is too old for nvcc 13.0.88" in host.examine("driver")
    host.driver(((13, 0), 803), card=None)
    assert "Reboot" in host.examine("driver", "card")


def test_a_hidden_card_is_explained(host, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    host.driver(((13, 0), 100), card=None)
    printed = host.examine("card")
    assert 'CUDA_VISIBLE_DEVICES="" hides every GPU (nvidia-smi lists 0: Test GPU)' in printed
    assert "under emulation" in printed


def test_other_cards_and_processes_are_listed_but_no_failure(host):
    host.smi(r"0, GPU-b, Other\n1, GPU-a, Test GPU", r"GPU-a, 77, train\nGPU-b, 78, elsewhere")
    printed = host.examine()
    assert "0: Other; 1: Test GPU (used)" in printed
    assert "train (77)" in printed
    assert "elsewhere" not in printed


def test_unseen_throttling_and_a_mig_instance_are_warnings(host, monkeypatch):
    monkeypatch.setattr(gpu, "why_no_clocks", lambda _: "Not Supported")
    monkeypatch.setattr(doctor, "detect", lambda: (Machine("m", "cpu", 1, CARD), "MIG-a"))
    warnings = [line for line in host.examine().splitlines() if line.startswith("warning")]
    assert [line.split()[1] for line in warnings] == ["clocks", "MIG"]


def test_a_node_with_prebuilt_programs_needs_no_compiler(host, monkeypatch):
    for name in ("nvcc", "g++"):
        (host.bin / name).unlink()
    monkeypatch.setattr(doctor, "read_manifest", lambda: Manifest("sm_90", "13.3", "13", [], []))
    assert "can verify and time the bundle's programs" in host.examine()
    monkeypatch.setattr(doctor, "read_manifest", lambda: Manifest("sm_80", "13.3", "13", [], []))
    assert "--prebuilt sm_90" in host.examine("programs")


def test_a_missing_library_or_sanitizer_is_a_warning(host):
    host.tool("g++", 'case "$*" in *-lsodium*) exit 1;; esac', "g++ (GCC) 13.4.0")
    (host.bin / "compute-sanitizer").unlink()
    warnings = [line for line in host.examine().splitlines() if line.startswith("warning")]
    assert [line.split()[1] for line in warnings] == ["compute-sanitizer", "libraries"]
    assert "libsodium does not link, and is needed by salsa20" in warnings[1]


def test_missing_and_broken_tools_are_failures_and_no_crash(host, monkeypatch):
    def absent(_):
        raise UserError("Put it on the PYTHONPATH.")

    monkeypatch.setattr(profiler, "report_module", absent)
    host.examine("ncu module")
    (host.bin / "ncu").write_bytes(b"\x00no program")
    host.examine("g++", "ncu")
    for tool in host.bin.iterdir():
        tool.unlink()
    host.driver(None, card=None)
    assert "Python alone" in host.examine("g++", "nvcc", "driver", "card", "ncu")


@pytest.mark.slow
def test_the_real_tools_are_found_with_an_empty_path(tmp_path):
    printed = Workplace(tmp_path).ladder("doctor", status=1, PATH="")
    verdicts = {line[9:27].strip(): line[:8].strip() for line in printed.splitlines()}
    assert [verdicts[each] for each in ("g++", "build", "ncu module", "libraries")] == ["ok"] * 4
    assert (verdicts["card"], verdicts["counters"]) == ("FAILED", "skipped")
    assert list(tmp_path.iterdir()) == []
