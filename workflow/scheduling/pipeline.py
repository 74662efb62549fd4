"""The plan as the rules see it: which files a job needs, and what should make it run again."""

import os
import shlex
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from kernel_ladder import ROOT

from ..building.build import Builder
from ..building.shared_objects import compile_job_digest, compile_jobs
from ..config.composition import CEILINGS
from ..config.overrides import overrides_from
from ..config.project import Project
from ..hardware.machine import name_as_host
from ..hardware.toolchain import missing_for_report
from ..measuring.stages.sanitize import sanitizer_target
from ..measuring.stages.timeline import timeline_filters
from ..measuring.stamps import build_stamp, drop_false_stamps, measuring_stamps
from ..planning.plan import Plan, VariantPlan
from ..planning.planner import make_plan
from ..runs.named_runs import TUNING, recorded_files
from ..runs.preview import write_preview
from ..system.errors import UserError, plain_exit
from ..system.files import digest
from ..system.interrupts import relay_to_children
from ..system.locks import hold_folder
from ..system.overhead import collect_garbage_seldom
from .console import Console
from .forcing import forget_forced

PYTHON = f"{shlex.quote(sys.executable)} -P -m"
# Ctrl-C would end a Python that is starting with a traceback. The job takes it up once it can.
JOB = f"trap '' INT; exec {PYTHON} kernel_ladder.workflow.scheduling.jobs"


def hold_for_local_run(project: Project) -> None:
    """Also against a cluster's job whose command was killed."""
    hold_folder(project.results)
    if project.cluster.exists():
        hold_folder(project.cluster)


def prepare_folder(project: Project) -> None:
    drop_false_stamps(project)
    # Jobs must import this copy of the package, also where another is installed.
    if (ROOT / "kernel_ladder.py").exists():
        paths = [str(ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


class Pipeline:
    """Jobs leave empty stamps as outputs. A digest in their params tells when to run again."""

    prepared: ClassVar["Pipeline | None"] = None  # by a command that runs Snakemake in its process

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._holds_folder = False
        self.done = measuring_stamps(plan)
        self._digests: dict[tuple[str, str], str] = {}

    @staticmethod
    def start(config: Mapping[str, Any], dry_run: bool = False) -> "Pipeline":
        """When the Snakefile loads, which may be only to list its jobs."""
        if Pipeline.prepared:
            return Pipeline.prepared
        collect_garbage_seldom()
        with plain_exit():
            Pipeline.prepared = own = Pipeline(
                make_plan(Project(Path.cwd()), overrides_from(config))
            )
            if not dry_run:
                # Another run may be changing the stamps from which the jobs follow.
                if own.plan.project.results.exists():
                    own._hold_folder()
                prepare_folder(own.plan.project)
            return own

    @staticmethod
    def prepare(plan: Plan) -> "Pipeline":
        """The caller holds the folder."""
        plan.save()
        prepare_folder(plan.project)
        Pipeline.prepared = Pipeline(plan)
        Pipeline.prepared._holds_folder = True
        return Pipeline.prepared

    def _hold_folder(self) -> None:
        if not self._holds_folder:
            hold_for_local_run(self.plan.project)
            self._holds_folder = True

    def begin(self, workflow: Any) -> None:
        """Before the first job."""
        self.refuse_elsewhere(workflow.non_local_exec)
        # With a rate limit, each finished job leaves a timer that wakes the scheduler every second
        # until the end, beside the measurements. No option turns the limit off.
        workflow.scheduler.job_rate_limiter = None
        # As --force-use-threads, without which each build would start a Snakemake of its own.
        workflow.scheduler._executor.use_threads = True
        if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
            Console.install()
        with plain_exit():
            self._hold_folder()
            self.plan.save()
            forget_forced(self.plan, workflow)
            rules = {job.rule.name for job in workflow.dag.needrun_jobs()}
            if {"verify", "render"} <= rules and not (
                self.plan.project.html / "index.html"
            ).exists():
                write_preview(self.plan)
        relay_to_children()

    @staticmethod
    def refuse_elsewhere(is_elsewhere: bool) -> None:
        """The plan is for this machine. Another's results must not be filed under it."""
        with plain_exit():
            if is_elsewhere:
                raise UserError(
                    "This Snakefile measures the machine that starts it, and takes --cores. On a "
                    "cluster, use `ladder run --slurm`, or `--profile profiles/slurm`."
                )

    def pages(self, files: list[str]) -> list[str]:
        """A bundle's node may lack what draws the report, and measures all the same."""
        return [] if name_as_host() or missing_for_report() else files

    def variant(self, wildcards: Any) -> VariantPlan:
        return self.plan.studies[wildcards.study].variant(wildcards.variant)

    def shared_objects(self, wildcards: Any) -> list[str]:
        units = compile_jobs(self.plan, wildcards.target, self.variant(wildcards))
        return [f"build/.done/{wildcards.target}/{unit}.compiled" for unit in units]

    def compile_digest(self, wildcards: Any) -> str:
        return compile_job_digest(self.plan, wildcards.target, wildcards.unit)

    def build_digest(self, wildcards: Any) -> str:
        builder = Builder.for_plan(self.plan, wildcards.target, wildcards.study)
        return builder.digest(self.variant(wildcards).source)

    def builds(self, wildcards: Any) -> list[str]:
        variant = self.variant(wildcards)
        return [build_stamp(target, variant) for target in self.plan.targets(variant)]

    def sanitizer_builds(self, wildcards: Any) -> list[str]:
        variants = self.plan.studies[wildcards.study].variants
        return [
            build_stamp(sanitizer_target(self.plan), variant)
            for variant in variants
            if not variant.source.command
        ]

    def sanitized(self) -> list[str]:
        return [f"{self.done}/{study}/sanitized" for study in self.plan.reported]

    def probe_build(self, _: Any) -> str:
        return build_stamp(self.plan.run_target, self.plan.studies[CEILINGS].variants[0])

    def _demanding(self, study: str) -> list[str]:
        """The studies whose demands decide which of this one's cases are measured."""
        return [] if study in self.plan.reported else self.plan.reported

    def demands_known(self, wildcards: Any) -> list[str]:
        return self.stamps("verified", self._demanding(wildcards.study))

    def probed(self) -> list[str]:
        studies = [self.plan.studies[name] for name in self.plan.reported]
        profiles = any(variant.profile for study in studies for variant in study.variants)
        wanted = self.plan.has_gpu and profiles and self.plan.ncu.max_cases > 0
        return [f"{self.done}/probed"] if wanted else []

    def stamps(self, stage: str, studies: list[str]) -> list[str]:
        return [
            f"{self.done}/{study}/{variant.name}.{stage}"
            for study in studies
            for variant in self.plan.studies[study].variants
            if stage != "profiled"
            or (self.probed() and variant.profile and not variant.source.on_cpu)
        ]

    def programs(self) -> list[str]:
        variants = [variant for study in self.plan.studies.values() for variant in study.variants]
        return [build_stamp(target, v) for v in variants for target in self.plan.targets(v)]

    def every_stamp(self) -> list[str]:
        plan = self.plan
        return [
            *self.programs(),
            *(f"{self.done}/{study}/timed" for study in plan.studies),
            *self.stamps("profiled", plan.reported),
            *(self.sanitized() if plan.sanitize else []),
        ]

    def variant_digest(self, wildcards: Any) -> str:
        return self._digest(self.variant(wildcards))

    def study_digest(self, wildcards: Any) -> str:
        return digest([self._digest(each) for each in self.plan.studies[wildcards.study].variants])

    def time_digest(self, wildcards: Any) -> str:
        timelines = timeline_filters(self.plan.studies[wildcards.study])
        steady = (self.plan.sustained_seconds, self.plan.studies[wildcards.study].outline.headline)
        return digest(self.study_digest(wildcards), self.plan.timing, timelines, steady)

    def profile_digest(self, wildcards: Any) -> str:
        plan = self.plan
        settings = (plan.ncu, plan.toolchain.ncu, plan.timing.cache, plan.energy_seconds)
        return digest(self.variant_digest(wildcards), self.variant(wildcards).profile, settings)

    def _digest(self, variant: VariantPlan) -> str:
        if (key := (variant.study, variant.name)) not in self._digests:
            study = self.plan.studies[variant.study]
            cases = (study.cases, study.checks, study.small, variant.capped, variant.untimed)
            others = (self.plan.studies[name] for name in self._demanding(variant.study))
            demanding = [self._digest(each) for other in others for each in other.variants]
            self._digests[key] = digest(variant.fingerprint, cases, *demanding)
        return self._digests[key]

    @cached_property
    def _plan_digest(self) -> str:
        return self.plan.digest()

    def run_digest(self) -> str:
        sanitized = sorted(map(str, Path(self.done).glob("*/sanitized")))
        return digest(self._plan_digest, self.plan.sanitize or sanitized)

    def report_digest(self) -> str:
        project = self.plan.project
        files = [*project.glob("reports/templates/**/*"), *recorded_files(project)]
        files += project.glob(f"{TUNING}/**/*")
        files += sorted(ROOT.glob("analysis/**/*.py"))
        return digest(self.run_digest(), [(path.name, path.read_bytes()) for path in files])
