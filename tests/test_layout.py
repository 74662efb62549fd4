"""The boundaries between folders, and between the framework and its studies."""

import ast
import re
from importlib.util import resolve_name

import pytest
from shipped import STUDIES

from kernel_ladder import ROOT
from kernel_ladder.workflow import released_names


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


# From the top down. A folder may import from those after it.
LAYERS = {
    "workflow": "notebook commands remote scheduling runs measuring building planning ncu studies "
    "python config hardware system",
    "analysis": "pages summaries claims explain downloads figures derived model",
}


def imported_modules(path):
    package = ".".join(("kernel_ladder", *path.relative_to(ROOT).parent.parts))
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{each.name}" for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


@pytest.mark.parametrize("top", LAYERS)
@pytest.mark.slow
def test_imports_point_down(top):
    layers, upward = LAYERS[top].split(), []
    for path in ROOT.glob(f"{top}/*/**/*.py"):
        folder = path.relative_to(ROOT).parts[1]
        above = tuple(f"kernel_ladder.{top}.{each}." for each in layers[: layers.index(folder)])
        upward += [(path.name, name) for name in imported_modules(path) if name.startswith(above)]
    assert upward == []


@pytest.mark.slow
def test_the_project_uses_no_old_name():
    old = tuple(f"kernel_ladder.{name.replace(':', '.')}." for name in released_names._MOVED)
    paths = [path for top in [*LAYERS, "tests"] for path in ROOT.glob(f"{top}/**/*.py")]
    names = [(path.name, name) for path in paths for name in imported_modules(path)]
    assert [each for each in names if f"{each[1]}.".startswith(old)] == []
