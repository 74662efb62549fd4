import subprocess

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.studies.includes import included_files


def test_the_scan_finds_all_that_the_compiler_lists():
    sources = sorted(ROOT.glob("variants/*/0[01]_*.cu"))
    command = [find_toolchain().gxx.path, "-MM", "-MG", "-nostdinc", "-xc++", "-Ikernels"]
    for source in sources:
        rule = subprocess.run([*command, source.relative_to(ROOT)], cwd=ROOT, capture_output=True)
        listed = {ROOT / word for word in rule.stdout.decode().split() if (ROOT / word).is_file()}
        assert len(listed) > 3 and listed <= set(included_files(Project(ROOT), source))
    assert sources
