"""The boundaries that let a new study leave the Python and the templates alone."""

import re

from shipped import STUDIES

from kernel_ladder import ROOT


def files_matching(pattern, *globs):
    paths = [path for glob in globs for path in ROOT.glob(glob)]
    assert paths
    return [path.name for path in paths if re.search(pattern, path.read_text(), re.I | re.M)]


def test_the_framework_names_no_cipher():
    ciphers = "|".join(sorted(set(STUDIES) - {"ceilings", "transfer"}))
    globs = ["workflow/**/*.py", "workflow/rules/*", "analysis/**/*.py", "reports/templates/*"]
    assert files_matching(rf"\b({ciphers})\b", *globs, "kernels/harness/*") == []


def test_the_analysis_starts_no_process_and_imports_no_workflow():
    assert (
        files_matching(r"^\s*(from|import) .*\b(workflow|subprocess)\b", "analysis/**/*.py") == []
    )
