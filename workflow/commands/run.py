"""ladder run: the main job, from any folder."""

import json
import os
import sys

from kernel_ladder import ROOT

from ..errors import UserError
from ..plan import Plan
from ..planning import make_plan
from ..project import Project
from ..store import forget_setbacks


def main(project: Project, words: list[str], dry_run: bool, cores: int | None, retry: bool) -> None:
    if dry_run:
        print(_listing(make_plan(project, words)))
        return
    if cores is not None and cores < 1:
        raise UserError(f"--cores {cores}: give 1 or more.")
    if retry:
        forget_setbacks(project)
    command = [sys.executable, "-P", "-m", "snakemake", "report"]
    command += ["--snakefile", str(ROOT / "Snakefile")]
    command += ["--workflow-profile", str(ROOT / "profiles" / "default")]
    command += ["--cores", str(cores or len(os.sched_getaffinity(0)))]
    command += ["--config", f"overrides={json.dumps(words)}"]
    # Snakemake and matplotlib would otherwise keep caches in the home folder.
    cache = project.folder / ".snakemake" / "cache"
    caches = {"XDG_CACHE_HOME": str(cache), "MPLCONFIGDIR": str(cache / "matplotlib")}
    os.execve(sys.executable, command, os.environ | caches)


def _listing(plan: Plan) -> str:
    lines = []
    for name in plan.reported:
        study = plan.studies[name]
        lines.append(
            f"{name} on {plan.machine.name}: {len(study.variants)} variants, "
            f"{len(study.cases)} cases, {len(study.checks)} checks"
        )
        lines.append(f"  variants: {', '.join(variant.name for variant in study.variants)}")
        lines += [f"  {case}" for case in study.cases]
    return "\n".join(lines)
