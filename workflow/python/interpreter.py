"""The interpreter that runs .py files, and the versions of its libraries."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from ..config.project import Project
from ..hardware.machine import name_as_host
from ..system.errors import UserError
from .sources import is_python, third_party_imports

RUNNER = Path(__file__).with_name("runner")
# The runner uses these for a variant, whether or not the variant imports them.
_ALWAYS = ("cupy", "ml_dtypes", "numpy", "torch", "triton")
_OLDEST = (3, 10)
_TIMEOUT_SECONDS = 60


def find_interpreter(setting: str, project_folder: Path) -> Path:
    """From the setting `python`: a program's name or path, or an environment's folder."""
    if not setting:
        return Path(sys.executable)
    given = project_folder / Path(setting).expanduser()
    # A link must stay as it is: a virtual environment is known by where its link lies.
    found = shutil.which(given / "bin" / "python") or shutil.which(given) or shutil.which(setting)
    if found is None:
        # An environment in the project's folder does not travel to a host.
        example = "as in python=.venv/bin/python"
        if name_as_host():
            example = "on this host and in quotes, as in 'python=~/envs/torch'"
        raise UserError(
            f'python: there is no program "{setting}". Give the path of the interpreter that has '
            f"your PyTorch, {example}."
        )
    return Path(found).absolute()


def module_path_for(interpreter: Path) -> str | None:
    """For another interpreter, PYTHONPATH without the packages that a bundle brings for ours."""
    if interpreter == Path(sys.executable):
        return None
    folders = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return os.pathsep.join(each for each in folders if not Path(each, "snakemake").is_dir())


def library_versions(
    project: Project, setting: str, study: str, files: list[Path]
) -> dict[str, str]:
    """Of Python, and of the libraries that a variant's files may use. None is imported."""
    if not any(map(is_python, files)):
        return {}
    installed = _installed(find_interpreter(setting, project.folder))
    names = ["python", *sorted({*_ALWAYS, *third_party_imports(project, study, files)})]
    return {name: installed[name] for name in names if name in installed}


@cache
def _installed(interpreter: Path) -> dict[str, str]:
    path = module_path_for(interpreter)
    try:
        done = subprocess.run(
            [interpreter, Path(__file__).with_name("list_modules.py")],
            env=os.environ | ({} if path is None else {"PYTHONPATH": path}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
        versions: dict[str, str] = json.loads(done.stdout.splitlines()[-1])
        is_recent = tuple(map(int, versions["python"].split("."))) >= _OLDEST
    except (OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
        is_recent = False
    if not is_recent:
        raise UserError(
            f"python: {interpreter} does not run as Python {'.'.join(map(str, _OLDEST))} or later. "
            "Name an interpreter that does, as in python=.venv/bin/python."
        )
    return versions
