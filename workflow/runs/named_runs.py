"""Where runs are kept, and which of them a word on the command line means."""

from collections import Counter
from pathlib import Path

from ...analysis.model.run import StudyRun, read_run, read_study
from ..config.project import Project
from ..system.errors import UserError, nearest

RECORDED, FROZEN, TUNING = "reports/recorded", "reports/frozen", "reports/tuning"


def recorded_files(project: Project) -> list[Path]:
    return project.glob(f"{RECORDED}/*/*.json.gz")


def origin_of(project: Project, word: str) -> str:
    return "measured" if Path(word).resolve() in (project.run, project.results) else "recorded"


def read_named(project: Project, word: str) -> list[StudyRun]:
    """A path, else a recorded GPU or a frozen run. It holds each study once."""
    runs = read_run(Path(word)) if word and Path(word).exists() else _kept(project, word)
    for study, count in Counter(run.study for run in runs).items():
        if count > 1:
            machines = ", ".join(run.machine.name for run in runs if run.study == study)
            raise UserError(
                f"{word}: this holds {count} runs of the study {study} ({machines}). "
                "Name the folder of one."
            )
    return runs


def _kept(project: Project, name: str) -> list[StudyRun]:
    recorded, frozen = recorded_files(project), project.glob(f"{FROZEN}/*/*.json.gz")
    of_card, of_paper = ([p for p in each if p.parent.name == name] for each in (recorded, frozen))
    if of_card and of_paper:
        raise UserError(
            f"{name}: this names both a recorded GPU and a frozen run. "
            f"Write {of_card[0].parent} or {FROZEN}/{name}."
        )
    if not (of_card or of_paper):
        names = sorted({path.parent.name for path in recorded + frozen})
        raise UserError(
            f"{name}: there is no such file, folder, recorded GPU or frozen run. "
            f"Name a folder such as results/run, or a run that is kept. {nearest(name, names)}"
        )
    return [read_study(path) for path in of_card or of_paper]
