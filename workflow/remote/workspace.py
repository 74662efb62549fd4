"""A project's copy on a host: package/ is `ladder`, project/ the folder, libraries/ a prefix."""

import platform
import sys
from contextlib import suppress

from kernel_ladder import ROOT

from ..config.composition import Composition
from ..config.project import Project
from ..runs.named_runs import RECORDED
from ..system.errors import UserError
from .project_files import (
    SOURCES,
    Files,
    files_under,
    library_files,
    program_files,
    referenced_files,
)
from .wheels import Interpreter


def workspace_files(project: Project, compositions: list[Composition]) -> Files:
    """Without a composition, only the folders that every project has."""
    folders = [*SOURCES, RECORDED]  # recorded runs give `--dry-run` its estimate
    package, own = program_files(), files_under(project.folder, folders)
    if ROOT in project.roots[1:]:
        package |= files_under(ROOT, folders)
    else:
        package |= files_under(ROOT, SOURCES)
        own["kernel_ladder.py"] = package["kernel_ladder.py"]  # marks a checkout
    for composition in compositions:
        config, paths = composition.config, composition.files["study"]
        for name, study in config.study.items():
            # Also for studies that do not run now, or their data would be deleted and sent again.
            is_own = name in paths and (project.folder / paths[name]).exists()
            if is_own or name in composition.studies:
                with suppress(UserError):  # the host tells of it, if it matters
                    own |= referenced_files(project, name, study, config.build)
    return _under("package", package) | _under("project", own)


def workspace_libraries(compositions: list[Composition], python: Interpreter) -> Files:
    """Those of this environment, if they can run there. Otherwise the host needs its own."""
    files: Files = {}
    if sys.platform == "linux" and platform.machine() == python.machine and python.glibc:
        for composition in compositions:
            for name in composition.studies:
                with suppress(UserError):
                    files |= library_files(composition.config.study[name])
    return _under("libraries", files)


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": path for name, path in files.items()}
