import subprocess

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.hardware import cores
from kernel_ladder.workflow.hardware.machine import detect
from kernel_ladder.workflow.hardware.toolchain import find_toolchain

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "usable"),
    [
        ("0::/", {"cpu.max": "400000 100000\n"}, 4),
        ("0::/", {"cpu.max": "max 100000\n"}, 64),
        ("0::/", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/", {"cpu.max": "12800000 100000\n"}, 64),
        ("0::/pod/a:b", {"pod/cpu.max": "384000 100000\n", "pod/a:b/cpu.max": "max 100000\n"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/1", {**V1, "cpu/cpu.cfs_quota_us": "400000\n"}, 4),
        ("1:cpu:/\n0::/", {**V1, "cpu/cpu.cfs_quota_us": "-1\n"}, 64),
        ("", {}, 64),
    ],
)
def test_a_quota_on_any_group_above_limits_the_cores(tmp_path, monkeypatch, groups, files, usable):
    monkeypatch.setattr(cores, "visible_cores", lambda: 64)
    texts = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{n}": t for n, t in files.items()}
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cores.usable_cores(tmp_path) == usable


def test_the_limit_is_recorded_and_told_to_programs(monkeypatch):

    monkeypatch.setattr(cores, "visible_cores", lambda: 64)
    monkeypatch.setattr(cores, "_cgroups", lambda root: [root])
    monkeypatch.setattr(cores, "_quota", lambda _: 4)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    assert detect()[0].cores == 4
    environment = find_toolchain().environment()
    assert environment["LADDER_CORES"] == environment["OMP_NUM_THREADS"] == "4"
    assert "4 of the 64 cores" in cores.limit_note()


@pytest.mark.slow
def test_the_harness_keeps_to_the_limit(tmp_path):
    main = '#include "harness/threads.cpp"\nint main() { return ladder::core_count(); }'
    command = [find_toolchain().gxx.path, "-std=c++17", "-pthread", f"-I{ROOT / 'kernels'}"]
    subprocess.run([*command, "-xc++", "-"], input=main, text=True, cwd=tmp_path, check=True)
    for limit, counted in [("1", 1), ("100000", cores.visible_cores())]:
        ran = subprocess.run([tmp_path / "a.out"], env={"LADDER_CORES": limit})
        assert ran.returncode == counted % 256
