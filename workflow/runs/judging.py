"""A run's last lines: where the report is, what went unverified, and what failed."""

from collections import defaultdict

from ...analysis.model.run import StudyRun
from ...analysis.summaries.problems import problems_of
from ...analysis.summaries.unverified import unverified_variants
from ..system.errors import UserError
from ..system.progress import say

RETRY = "Mend the variant, or try it again unchanged with `ladder run --retry`."


def judge(runs: list[StudyRun], require_verified: bool) -> None:
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for run in runs:
        for variant, reason in unverified_variants(run).items():
            by_reason[reason].append(f"{run.study}/{variant}")
    if count := sum(map(len, by_reason.values())):
        say(f"{count} {'variant is' if count == 1 else 'variants are'} unverified:")
        for reason, names in by_reason.items():
            say(f"  {', '.join(names)}: {reason}")
    failures = [
        f"{run.study}/{problem.variant}: {problem.summary}"
        for run in runs
        for problem in problems_of(run)
        if problem.is_failure
    ]
    if failures:
        raise UserError("\n".join([*failures, f"The report has the details. {RETRY}"]))
    if count and require_verified:
        raise UserError("require_verified=true, so an unverified variant fails the run.")
