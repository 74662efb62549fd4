"""A run on a SLURM cluster, as the login node sees it. It measures nothing, and needs no GPU."""

import ast
import json
import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

import cattrs
import yaml

from kernel_ladder import ROOT

from ...analysis.model.run import Gpu, Machine
from ..config.overrides import overrides_from
from ..config.project import Project
from ..config.reading import read_text
from ..planning.planner import make_plan
from ..system.errors import UserError, plain_exit
from ..system.files import digest
from ..system.locks import hold_folder
from .forcing import forced_jobs
from .pipeline import PYTHON, Pipeline, prepare_folder

NODE_JOB = f"{PYTHON} kernel_ladder.workflow.scheduling.node_jobs"
# Jobs inherit it. The executor would pass --config through a shell, with Python's quotes.
REQUEST = "LADDER_REQUEST"
_SUBMISSION = "LADDER_SUBMISSION"
PROFILE = "profiles/slurm/config.yaml"

# Stands in for the GPU node while the config is checked. No result is ever filed under it.
UNKNOWN_NODE = Machine("a GPU node", "", 8, Gpu("", "sm_90", 100, 0, 0, 0, 0, "", None))
_SIZES = ("cpus_per_task", "mem_mb", "mem_mb_per_cpu", "mem", "runtime", "gpu", "tasks")


def surveyed(project: Project) -> Machine | None:
    """The GPU node that a job saw last."""
    with suppress(OSError, ValueError, cattrs.BaseValidationError):
        return cattrs.structure(json.loads((project.cluster / "node.json").read_bytes()), Machine)
    return None


def run_mark(project: Project) -> str:
    """Changes if a run on this machine takes the place of the cluster's."""
    files = [project.results / "plan.json", *sorted(project.run.glob("*.json"))]
    return digest([path.read_bytes() for path in files if path.exists()])


def _value(written: Any) -> Any:
    """As Snakemake reads a resource: a Python literal, or else the text."""
    try:
        return ast.literal_eval(written)
    except (ValueError, SyntaxError):
        return written


@dataclass
class Submission:
    """What workflow/rules/cluster.smk needs. The executor loads that file again inside each job,
    which must neither plan nor lock the folder, and so inherits this from the login node."""

    prepared: ClassVar["Submission | None"] = None

    plan_digest: str
    report_digest: str
    placement: dict[str, Any] = field(default_factory=dict)  # what decides the kind of GPU node

    @staticmethod
    def start(config: Mapping[str, Any], workflow: Any) -> "Submission":
        if workflow.remote_exec:
            return Submission(**json.loads(os.environ[_SUBMISSION]))
        with plain_exit():
            own = Submission.prepared or Submission.prepare(
                Project(Path.cwd()), overrides_from(config), dry_run=workflow.output_settings.dryrun
            )
        given = workflow.resource_settings.overwrite_resources.get("measure", {})
        placement = {name: _value(each.raw) for name, each in given.items() if name not in _SIZES}
        # A few seconds need no node to themselves.
        if extra := re.sub(r"--exclusive\S*", "", placement.pop("slurm_extra", "")).strip():
            placement["slurm_extra"] = extra
        own = replace(own, placement=placement)
        os.environ[_SUBMISSION] = json.dumps(asdict(own))
        return own

    @staticmethod
    def prepare(
        project: Project, overrides: list[str], remeasure: bool = False, dry_run: bool = False
    ) -> "Submission":
        pipeline = Pipeline(make_plan(project, overrides, UNKNOWN_NODE))
        if dry_run:
            return Submission(pipeline.run_digest(), pipeline.report_digest())
        hold_folder(project.results)
        prepare_folder(project)
        os.environ[REQUEST] = json.dumps({"overrides": overrides, "remeasure": remeasure})
        mark = project.cluster / "run.mark"
        if remeasure or not mark.exists() or mark.read_text() != run_mark(project):
            (project.cluster / ".done" / "measured").unlink(missing_ok=True)
        if not surveyed(project):
            (project.cluster / "surveyed").unlink(missing_ok=True)
        Submission.prepared = Submission(pipeline.run_digest(), pipeline.report_digest())
        return Submission.prepared

    @property
    def placement_digest(self) -> str:
        return digest(self.placement)

    def begin(self, workflow: Any) -> None:
        """Before the first job."""
        self.choose_status_command(workflow)
        if any(job.rule.name == "measure" for job in forced_jobs(workflow)):
            os.environ[REQUEST] = json.dumps(json.loads(os.environ[REQUEST]) | {"remeasure": True})

    def choose_status_command(self, workflow: Any) -> None:
        """Where the cluster keeps no accounts, the executor would wait on sacct for ever."""
        if not hasattr(workflow.executor_settings, "status_command") or not shutil.which("sacct"):
            return
        if subprocess.run(["sacct", "-X", "--noheader"], capture_output=True).returncode:
            workflow.executor_settings.status_command = "squeue"


def slurm_arguments(project: Project, resources: dict[str, dict[str, str | int]]) -> list[str]:
    """For Snakemake. Its --set-resources replaces the profile's whole, so both are given."""
    if not find_spec("snakemake_executor_plugin_slurm"):
        raise UserError("--slurm needs its executor: pip install snakemake-executor-plugin-slurm.")
    if not shutil.which("sbatch"):
        raise UserError("--slurm: sbatch was not found. Start this on the cluster's login node.")
    profile = project.find(PROFILE) or ROOT / PROFILE
    try:
        standing = yaml.safe_load(read_text(profile)).get("set-resources", {})
        merged = {rule: dict(own) for rule, own in standing.items()}
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise UserError(f"{PROFILE}: this is no profile. Start from the shipped file.") from None
    for rule, own in resources.items():
        merged.setdefault(rule, {}).update({name: repr(value) for name, value in own.items()})
    given = [f"{rule}:{name}={value}" for rule in merged for name, value in merged[rule].items()]
    return [
        *("report", "--snakefile", str(ROOT / "workflow" / "rules" / "cluster.smk")),
        *("--profile", "none", "--workflow-profile", str(profile.parent)),
        *(["--set-resources", *given] if given else []),
    ]
