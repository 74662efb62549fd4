"""The CPU cores that this process may use, which in a container are fewer than it sees."""

import os
from contextlib import suppress
from pathlib import Path, PurePosixPath


def visible_cores() -> int:
    """Reports are also drawn on systems that have no affinity."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_cores(root: Path = Path("/")) -> int:
    """The visible cores, within the cgroups' CPU quotas. Rounded down, so that none throttles."""
    return max(1, min([visible_cores(), *map(_quota, _cgroups(root))]))


def core_variables() -> dict[str, str]:
    """Tells the limit to the harness, and to the OpenMP behind NumPy and PyTorch."""
    if (cores := usable_cores()) == visible_cores():
        return {}
    threads = os.environ.get("OMP_NUM_THREADS", str(cores))
    return {"LADDER_CORES": str(cores), "OMP_NUM_THREADS": threads}


def limit_note() -> str:
    usable, visible = usable_cores(), visible_cores()
    return f"A CPU quota allows {usable} of the {visible} cores." if usable < visible else ""


def _cgroups(root: Path) -> list[Path]:
    """This process's groups and those above. A container may have its own mounted as the top."""
    folders = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(errors="replace").splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = PurePosixPath(name.lstrip("/"))
                top = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
                folders += [top / each for each in (group, *group.parents)]
    return folders


def _quota(group: Path) -> int:
    """In cores. Version 2 of cgroups writes "max" for no limit, and version 1 writes -1."""
    for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        with suppress(OSError):
            quota, period = " ".join((group / name).read_text() for name in names).split()
            if quota.isdecimal():
                return int(quota) // int(period)
    return visible_cores()
