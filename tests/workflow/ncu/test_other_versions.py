"""Other versions of ncu, installed from conda-forge. LADDER_TEST_NCU_VERSIONS names a folder for
them, which needs 5 GB. Each runs in a process of its own, since their modules share one name."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import read_run

FOLDER = os.environ.get("LADDER_TEST_NCU_VERSIONS")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not FOLDER, reason="set LADDER_TEST_NCU_VERSIONS to a folder to install in"),
]

# Only a GPU could write a report, so this ncu hands over one that came with it.
STAND_IN = """#!/bin/sh
case " $* " in *" --export "*) ;; *) exec '{real}' "$@";; esac
'{real}' "$@" 2>&1 | grep -i -e 'option' -e 'section' && exit 1
while [ "$1" != --export ]; do shift; done
cp '{report}' "$2"
"""
PROFILE = """
from pathlib import Path
import pandas
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages import profile
from kernel_ladder.workflow.ncu.isolation import isolated
from kernel_ladder.workflow.planning.planner import make_plan

plan = make_plan(Project(Path.cwd()), ["sweep.metrics=[dram__sectors_read.sum,launch__grid_size]"])
(variant,) = plan.studies["own"].variants
(answer,) = profile._run_ncu(plan, variant, ["size=1"], plan.ncu, Path("report.ncu-rep").absolute())
assert answer["status"] == "ok", answer
(launch,) = answer["launches"]
assert launch["counters"]["launch__sm_count"] == 56
assert launch["rules"] and launch["opcodes"] and launch["lines"]
assert "dram__sectors_read.sum" in answer["columns"]
print(isolated(plan.toolchain.ncu.path, eval, "sys.modules['ncu_report'].__file__"))
"""


@pytest.fixture(scope="module", params=["2023.1.1.4", "2024.1.1.4", "2026.1"])
def installed(request):
    prefix = Path(FOLDER).absolute() / request.param
    if not (prefix / "bin/ncu").exists():
        conda = shutil.which("micromamba") or shutil.which("conda")
        options = ["--yes", "--no-deps", "--override-channels", "--channel", "conda-forge"]
        package = f"nsight-compute={request.param}"
        subprocess.run([conda, "create", *options, "--prefix", prefix, package], check=True)
    return prefix


def sample(prefix):
    (path,) = prefix.glob("nsight-compute*/extras/samples/*/transposeCoalesced.ncu-rep*")
    return path


def test_its_report_and_its_exports_are_imported(installed, tmp_path):
    place, report = Workplace(tmp_path), sample(installed)
    for name, options in {"text": [], "details": ["--csv"], "raw": ["--csv", "--page=raw"]}.items():
        command = [installed / "bin/ncu", "--import", report, *options]
        place.write(name, subprocess.check_output(command, env={"HOME": tmp_path}, text=True))
    path = f"{installed / 'bin'}{os.pathsep}{os.environ['PATH']}"
    printed = place.ladder("import", str(report), "text", "details", "raw", PATH=path)
    assert printed.count("Bank conflicts") == 4
    results = [each for run in read_run(place / "results/imported") for each in run.results]
    (launch,) = next(each for each in results if each.variant == report.stem).launches
    assert launch.rules and launch.lines


def test_it_takes_our_options_and_its_report_becomes_a_profile(installed, tmp_path):
    place = Workplace(tmp_path)
    place.write("configs/study/own.yaml", "parameters: {size: {type: bytes, default: 1}}")
    place.write("variants/own/00_a.yaml", "command: /bin/true\nnvtx: timed\nkernels: k\n")
    place.write("bin/ncu", STAND_IN.format(real=installed / "bin/ncu", report=sample(installed)))
    (place / "bin/ncu").chmod(0o755)
    (place / "nsight-compute").symlink_to(sample(installed).parents[3])
    path = f"{place / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", PROFILE]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert Path(printed.splitlines()[-1]).resolve().is_relative_to(installed)
