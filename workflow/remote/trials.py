"""How a host hands the outcome of `ladder try` to the machine that keeps the attempts."""

import json
from pathlib import Path

from ...analysis.model.run import StudyRun, encode, read_study
from ..system.files import write_whole

TRIAL = "trial"  # a folder in results/
TRIAL_FILES = _RUN, _NOTES = f"{TRIAL}/run.json", f"{TRIAL}/notes.json"


def leave_trial(results: Path, run: StudyRun, notes: list[str]) -> None:
    write_whole(results / _NOTES, json.dumps(notes))
    write_whole(results / _RUN, encode(run))


def read_trial(results: Path) -> tuple[StudyRun, list[str]]:
    return read_study(results / _RUN), json.loads((results / _NOTES).read_bytes())
