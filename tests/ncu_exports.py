"""Writes small files in the forms of ncu's exports, and finds real ones."""

import csv
import io

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.hardware.toolchain import locate

LIGHT = "GPU Speed Of Light Throughput"
OLD_COLUMNS = ["ID", "Process ID", "Process Name", "Host Name", "Kernel Name", "Kernel Time"]
OLD_COLUMNS += ["Context", "Stream", "Section Name", "Metric Name", "Metric Unit", "Metric Value"]


def written(rows, delimiter=",", quoting=csv.QUOTE_ALL):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()


def details(*launches, **dialect):
    """The old 12-column form. A launch is a list of (section, name, unit, value)."""
    rows = [
        [
            index,
            41,
            "app",
            "node",
            f"scale{index}(float *, int)",
            "2020-Apr-07 17:01:05",
            1,
            7,
            *row,
        ]
        for index, launch in enumerate(launches)
        for row in launch
    ]
    return written([OLD_COLUMNS, *rows], **dialect)


def duration(value, unit="nsecond"):
    return (LIGHT, "Duration", unit, value)


def gui_summary(*microseconds, card="NVIDIA T4"):
    header = ["ID", "Estimated Speedup [%]", "Function Name", "Demangled Name", "Device Name"]
    header += ["Duration [us]", "Compute Throughput [%]", "Memory Throughput [%]"]
    header += ["# Registers [register/thread]", "Grid Size", "Block Size [block]"]
    rows = [
        [
            i,
            "12.50",
            "add",
            "add(int *)",
            card,
            time,
            "5.89",
            "93.92",
            16,
            " 64,  2,  1",
            "32, 8, 1",
        ]
        for i, time in enumerate(microseconds)
    ]
    return "\ufeff" + written([header, *rows], quoting=csv.QUOTE_MINIMAL)


def console_table(rows, headings=True):
    """Rows of (name, unit, value), laid out as ncu does. Old versions print no headings."""
    head = [("Metric Name", "Metric Unit", "Metric Value")] if headings else []
    widths = [max(len(row[i]) for row in [*head, *rows, ["-" * 5] * 3]) for i in range(3)]
    ruler = tuple("-" * width for width in widths)
    lines = [ruler, *head, *([ruler] if headings else []), *rows, ruler]
    return "".join(
        f"    {name:<{widths[0]}} {unit:>{widths[1]}} {value:>{widths[2]}}\n"
        for name, unit, value in lines
    )


def console(**microseconds):
    """Console text with a launch of each kernel, which device memory holds back."""
    text = "[41] app@127.0.0.1\n"
    for kernel, time in microseconds.items():
        text += (
            f"  {kernel}(float *) (64, 2, 1)x(32, 8, 1), Context 1, Stream 7, Device 0, CC 8.9\n"
        )
        rows = [("Duration", "us", f"{time:.2f}"), ("DRAM Throughput", "%", "90.50")]
        text += f"    Section: {LIGHT}\n{console_table(rows)}\n"
    return text


def public_sample(name):
    path = ROOT.parent / "shared" / "ncu-samples" / name
    if not path.exists():
        pytest.skip("the public exports in ../shared/ncu-samples are absent")
    return path


def sample_report(name):
    """One of those that come with Nsight Compute."""
    home = locate("ncu").resolve().parents[1]
    (path,) = home.glob(f"nsight-compute*/extras/samples/*/{name}.ncu-rep")
    return path
