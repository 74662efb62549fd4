"""Keeps one small file for each result, outside what Snakemake deletes when a job fails."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from ..building.edits import refuse_edited_while_running
from ..config.project import Project
from ..planning.plan import Plan, VariantPlan
from ..system.disk import stop_if_full
from ..system.files import digest, write_whole
from .program import Answer
from .stamps import forget_stamps, measuring_stamps


def store_folder(plan: Plan) -> Path:
    return plan.project.results / "store" / plan.conditions


def read_answer(path: Path) -> Answer | None:
    """A file that a power cut left short counts as absent."""
    try:
        answer = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return answer if isinstance(answer, dict) and "status" in answer else None


@dataclass(frozen=True)
class VariantStore:
    """One variant's results of one stage, under one set of settings."""

    plan: Plan
    variant: VariantPlan
    stage: str
    settings: object = None

    @cached_property
    def folder(self) -> Path:
        variant = self.variant
        return store_folder(self.plan) / variant.study / variant.name / variant.store_key

    def name(self, case: str) -> str:
        return f"{self.stage}-{digest(case, self.settings)}.json"

    def path(self, case: str) -> Path:
        return self.folder / self.name(case)

    def get(self, case: str) -> Answer | None:
        return read_answer(self.path(case))

    def put(self, case: str, answer: Answer) -> None:
        if answer["status"] == "failed":
            stop_if_full(self.plan.project.folder)
        refuse_edited_while_running(self.plan, self.variant)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        stamped = {"case": case, "at": now, "commit": self.plan.commit, **answer}
        write_whole(self.path(case), json.dumps(stamped))

    def missing(self, cases: list[str]) -> list[str]:
        if not self.folder.exists():
            return list(cases)
        return [case for case in cases if self.get(case) is None]


def forget_failures(project: Project) -> None:
    """Drop every result that failed or was skipped, so that the next run tries it again."""
    forget_stamps(project)
    for path in project.results.glob("store/*/*/*/*/*.json"):
        if not re.search(rb'"status": "(ok|unverified)"', path.read_bytes()):
            path.unlink()


def forget_times(plan: Plan) -> None:
    """Drop the times of the plan's studies and ceilings. Verdicts and counters stay."""
    stamps = plan.project.folder / measuring_stamps(plan)
    for study in plan.studies.values():
        (stamps / study.name / "timed").unlink(missing_ok=True)
        for variant in study.variants:
            folder = VariantStore(plan, variant, "time").folder
            for path in [*folder.glob("time[0-9]*.json"), *folder.glob("sustained-*.json")]:
                path.unlink()
