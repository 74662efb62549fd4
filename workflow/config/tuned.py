"""The defaults that `ladder tune` found for one GPU: configs/tuned/GPU/STUDY.yaml."""

from contextlib import suppress
from glob import escape
from pathlib import Path

import yaml

from ..system.errors import UserError, located, nearest
from ..system.files import write_whole
from .cases import Case, CaseSpace
from .composition import Composition
from .project import Project
from .reading import read_config
from .schema import Study

_FILE = "configs/tuned/{}/{}.yaml"
_KINDS = ("build_parameters", "parameters")


def apply_tuning(project: Project, composition: Composition, machine: str) -> None:
    """An override or an experiment that sets the same default wins."""
    config = composition.config
    for study_name, study in config.study.items() if config.tuned else []:
        if not (path := _file_in_use(project, machine, study_name)):
            continue
        is_needed = study_name in (composition.studies or config.study)
        with suppress(*() if is_needed else [UserError]), located(project.relative(path)):
            for kind, name, value in _defaults(path):
                declared = getattr(study, kind)
                if name not in declared:
                    raise UserError(
                        f'the study has no "{name}" among its {kind}. {nearest(name, declared)} '
                        "Or delete this file, and tune again."
                    )
                CaseSpace(study_name, study).value(name, value)
                if not composition.changes(f"study.{study_name}.{kind}.{name}.default"):
                    declared[name].default = value


def write_tuning(project: Project, machine: str, space: CaseSpace, values: Case) -> Path:
    """Keeps what was found for the study's other parameters."""
    path = project.folder / _FILE.format(machine, space.name)
    known = _file_in_use(project, machine, space.name)
    found = {name: value for _, name, value in _defaults(known)} if known else {}
    content: dict[str, dict[str, object]] = {}
    for name, value in sorted((found | values).items()):
        kind = _KINDS[name not in space.study.build_parameters]
        content.setdefault(kind, {})[name] = {"default": space.value(name, value)}
    head = f"# @package study.{space.name}\n"
    head += f"# From `ladder tune`. Runs on {machine} use it, unless tuned=false.\n"
    write_whole(path, head + yaml.safe_dump(content, default_flow_style=None))
    return path


def _file_in_use(project: Project, machine: str, study: str) -> Path | None:
    """The user's own study, under a shipped one's name, takes none of that one's tuning."""
    path = project.find(relative := _FILE.format(machine, study))
    is_own_study = any(project.folder.glob(f"configs/study/{escape(study)}.y*ml"))
    return None if is_own_study and path != project.folder / relative else path


def _defaults(path: Path) -> list[tuple[str, str, object]]:
    given = read_config(path, Study)
    entries = [(kind, name, each) for kind in _KINDS for name, each in given.pop(kind, {}).items()]
    if given or any(each.keys() != {"default"} for _, _, each in entries):
        raise UserError(
            "it may only give parameters a `default`. Put the rest in the study's file."
        )
    return [(kind, name, each["default"]) for kind, name, each in entries]
