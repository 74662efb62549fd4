"""Makes `--forceall` and `--forcerun` measure again. A job alone does only what the store lacks."""

from typing import Any

from ..measuring.store import VariantStore
from ..planning.plan import Plan

# By rule, the stages whose results it stores.
_STAGES = {
    "verify": ["verify", "describe"],
    "time": ["time[0-9]*", "timeline", "sustained"],
    "profile": ["profile", "energy"],
    "sanitize_study": ["sanitize"],
}


def forced_jobs(workflow: Any) -> list[Any]:
    return [job for job in workflow.dag.needrun_jobs() if workflow.dag.reason(job).forced]


def forget_forced(plan: Plan, workflow: Any) -> None:
    for job in (job for job in forced_jobs(workflow) if job.rule.name in _STAGES):
        study, name = plan.studies[job.wildcards.study], job.wildcards.get("variant")
        for variant in [study.variant(name)] if name else study.variants:
            for stage in _STAGES[job.rule.name]:
                for path in VariantStore(plan, variant, stage).folder.glob(f"{stage}-*.json"):
                    path.unlink()
