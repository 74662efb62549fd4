"""Keeps the modules, functions and classes of earlier releases reachable under their old names.

The project's own code uses only the new names.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

_PACKAGE = "kernel_ladder."

# From the released name to today's. A row is for a module, or for `module:name`.
_MOVED = {
    "analysis.attempts": "analysis.summaries.attempts",
    "analysis.attempts:tell": "analysis.summaries.attempts:describe_attempt",
    "analysis.case": "analysis.model.case",
    "analysis.claim_rules": "analysis.derived.claim_rules",
    "analysis.claims.entries:Card": "analysis.claims.entries:GpuRuns",
    "analysis.claims.entries:cards_of": "analysis.claims.entries:gpu_runs_of",
    "analysis.claims.outcomes:Bench": "analysis.claims.outcomes:ClaimEvaluator",
    "analysis.claims:PAGE": "analysis.pages.claims:PAGE",
    "analysis.claims:claims_page": "analysis.pages.claims:claims_page",
    "analysis.columns": "analysis.derived.columns",
    "analysis.compare": "analysis.derived.compare",
    "analysis.compare_report": "analysis.summaries.compare_report",
    "analysis.compare_report:render_comparison": "analysis.pages.comparison:render_comparison",
    "analysis.conclusions": "analysis.summaries.conclusions",
    "analysis.counters": "analysis.derived.counters",
    "analysis.crossovers": "analysis.figures.crossovers",
    "analysis.explain.cards": "analysis.explain.step_summaries",
    "analysis.explain.cards:Card": "analysis.explain.step_summaries:StepSummary",
    "analysis.explain.cards:Cards": "analysis.explain.step_summaries:StepSummaries",
    "analysis.explain.changes:Move": "analysis.explain.changes:CounterChange",
    "analysis.export": "analysis.pages.export",
    "analysis.figures:Drawn": "analysis.figures:RenderedFigure",
    "analysis.flag_summary": "analysis.summaries.flag_summary",
    "analysis.formatting": "analysis.derived.formatting",
    "analysis.glossary": "analysis.pages.glossary",
    "analysis.methods": "analysis.summaries.methods",
    "analysis.outline": "analysis.model.page_spec",
    "analysis.outline:Outline": "analysis.model.page_spec:PageSpec",
    "analysis.outline:Printed": "analysis.model.page_spec:PublishedValues",
    "analysis.outline:Trial": "analysis.model.page_spec:ClaimRows",
    "analysis.problems": "analysis.summaries.problems",
    "analysis.rates": "analysis.derived.rates",
    "analysis.report": "analysis.pages.report",
    "analysis.run": "analysis.model.run",
    "analysis.run:Card": "analysis.model.run:Gpu",
    "analysis.run_tables": "analysis.summaries.run_tables",
    "analysis.run_tables:card_size": "analysis.summaries.run_tables:gpu_size",
    "analysis.side_by_side": "analysis.pages.side_by_side",
    "analysis.site": "analysis.pages.site",
    "analysis.site:Exhibit": "analysis.pages.site:PageFigure",
    "analysis.site:slug": "analysis.derived.formatting:slug",
    "analysis.source": "analysis.figures.run_table",
    "analysis.source:Source": "analysis.figures.run_table:RunTable",
    "analysis.statistics": "analysis.derived.statistics",
    "analysis.summary": "analysis.summaries.csv_files",
    "analysis.sweep_figures": "analysis.pages.sweep_figures",
    "analysis.table": "analysis.derived.table",
    "analysis.trust": "analysis.derived.trust",
    "analysis.tuning": "analysis.summaries.tuning",
    "analysis.units": "analysis.derived.units",
    "analysis.view": "analysis.derived.displayed_run",
    "analysis.view:View": "analysis.derived.displayed_run:DisplayedRun",
    "workflow.anonymity": "workflow.runs.anonymity",
    "workflow.build": "workflow.building.build",
    "workflow.build:Built": "workflow.building.build:BuildResult",
    "workflow.build_jobs": "workflow.building.shared_objects",
    "workflow.capture": "workflow.ncu.capture",
    "workflow.cards": "workflow.hardware.gpu_choice",
    "workflow.cards:account_for_card": "workflow.hardware.gpu_choice:announce_gpu",
    "workflow.cards:pick_card": "workflow.hardware.gpu_choice:pick_gpu",
    "workflow.checks": "workflow.commands.checks",
    "workflow.checks.bench": "workflow.commands.checks.probe_build",
    "workflow.checks.bench:Bench": "workflow.commands.checks.probe_build:ProbeBuild",
    "workflow.checks.compilers": "workflow.commands.checks.compilers",
    "workflow.checks.gpu": "workflow.commands.checks.gpu",
    "workflow.checks.gpu:check_card": "workflow.commands.checks.gpu:check_gpu",
    "workflow.checks.profiler": "workflow.commands.checks.profiler",
    "workflow.cli": "workflow.commands.cli",
    "workflow.cluster": "workflow.scheduling.cluster",
    "workflow.collect": "workflow.runs.collect",
    "workflow.compiler": "workflow.building.compiler",
    "workflow.config.bulk": "workflow.config.large_values",
    "workflow.config.bulk:Bulk": "workflow.config.large_values:LargeValues",
    "workflow.config.outlines": "workflow.config.page_specs",
    "workflow.config.outlines:outline_of": "workflow.config.page_specs:page_spec_of",
    "workflow.counter_outcome": "workflow.measuring.counter_outcome",
    "workflow.cuda_syntax": "workflow.building.cuda_syntax",
    "workflow.decoding": "workflow.system.decoding",
    "workflow.disk": "workflow.system.disk",
    "workflow.emulability": "workflow.building.emulation_gaps",
    "workflow.emulability:find_obstacle": "workflow.building.emulation_gaps:find_emulation_gap",
    "workflow.emulability:obstacle": "workflow.building.emulation_gaps:emulation_gap",
    "workflow.engine": "workflow.scheduling.engine",
    "workflow.errors": "workflow.system.errors",
    "workflow.estimate": "workflow.runs.estimate",
    "workflow.files": "workflow.system.files",
    "workflow.fingerprint": "workflow.studies.fingerprint",
    "workflow.flags": "workflow.studies.flags",
    "workflow.freezing": "workflow.runs.freezing",
    "workflow.imported_run": "workflow.runs.imported_run",
    "workflow.imported_run:card_name": "workflow.runs.imported_run:gpu_name",
    "workflow.imported_steps": "workflow.runs.imported_steps",
    "workflow.imported_steps:by_card": "workflow.runs.imported_steps:by_gpu",
    "workflow.imported_steps:on_card": "workflow.runs.imported_steps:with_gpu_name",
    "workflow.jobs": "workflow.scheduling.jobs",
    "workflow.locks": "workflow.system.locks",
    "workflow.machine": "workflow.hardware.machine",
    "workflow.machine:visible_cards": "workflow.hardware.machine:visible_gpus",
    "workflow.named_runs": "workflow.runs.named_runs",
    "workflow.ncu_catalogue": "workflow.ncu.catalogue",
    "workflow.ncu_csv": "workflow.ncu.csv",
    "workflow.ncu_csv.forms": "workflow.ncu.csv.forms",
    "workflow.ncu_csv.names": "workflow.ncu.csv.names",
    "workflow.ncu_csv.numbers": "workflow.ncu.csv.numbers",
    "workflow.ncu_csv.tables": "workflow.ncu.csv.tables",
    "workflow.ncu_csv.units": "workflow.ncu.csv.units",
    "workflow.ncu_csv.values": "workflow.ncu.csv.values",
    "workflow.ncu_report": "workflow.ncu.report",
    "workflow.ncu_requests": "workflow.ncu.requests",
    "workflow.node_jobs": "workflow.scheduling.node_jobs",
    "workflow.pipeline": "workflow.scheduling.pipeline",
    "workflow.plan": "workflow.planning.plan",
    "workflow.planning:make_plan": "workflow.planning.planner:make_plan",
    "workflow.planning:plan_composed": "workflow.planning.planner:plan_composed",
    "workflow.program": "workflow.measuring.program",
    "workflow.program:run_to_end": "workflow.system.processes:run_to_end",
    "workflow.program:supervised": "workflow.system.processes:supervised",
    "workflow.progress": "workflow.system.progress",
    "workflow.project": "workflow.config.project",
    "workflow.rendering": "workflow.runs.rendering",
    "workflow.rendering:views_of": "workflow.runs.rendering:displayed_runs",
    "workflow.sass": "workflow.building.sass",
    "workflow.sources": "workflow.studies.sources",
    "workflow.sources:Variant": "workflow.config.variant:Variant",
    "workflow.stages": "workflow.measuring.stages",
    "workflow.stages.command": "workflow.measuring.stages.command",
    "workflow.stages.energy": "workflow.measuring.stages.energy",
    "workflow.stages.energy:energy_shelf": "workflow.measuring.stages.energy:energy_store",
    "workflow.stages.profile": "workflow.measuring.stages.profile",
    "workflow.stages.profile:counters_obstacle": (
        "workflow.measuring.stages.profile:why_no_counters"
    ),
    "workflow.stages.profile:profile_shelf": "workflow.measuring.stages.profile:profile_store",
    "workflow.stages.sanitize": "workflow.measuring.stages.sanitize",
    "workflow.stages.timeline": "workflow.measuring.stages.timeline",
    "workflow.stages.timeline:timeline_shelf": "workflow.measuring.stages.timeline:timeline_store",
    "workflow.stages.timing": "workflow.measuring.stages.timing",
    "workflow.stages.timing:time_shelves": "workflow.measuring.stages.timing:time_stores",
    "workflow.stages.verify": "workflow.measuring.stages.verify",
    "workflow.stamps": "workflow.measuring.stamps",
    "workflow.store": "workflow.measuring.store",
    "workflow.store:Shelf": "workflow.measuring.store:VariantStore",
    "workflow.store:forget_setbacks": "workflow.measuring.store:forget_failures",
    "workflow.study_planning": "workflow.planning.study_planning",
    "workflow.subject": "workflow.runs.variant_request",
    "workflow.subject:Subject": "workflow.runs.variant_request:VariantRequest",
    "workflow.telemetry": "workflow.hardware.telemetry",
    "workflow.toolchain": "workflow.hardware.toolchain",
    "workflow.trial": "workflow.runs.trial",
    "workflow.tuning": "workflow.runs.tuning",
}
_WITH_OLD_NAMES = {_MOVED.get(old.split(":")[0], old.split(":")[0]) for old in _MOVED if ":" in old}


def _look_up(module: str, name: str) -> Any:
    """A module's `__getattr__`: what it had under this name, here or at its old place."""
    for old in [module, *(old for old, new in _MOVED.items() if new == module)]:
        if new := _MOVED.get(f"{old}:{name}"):
            owner, new_name = new.split(":")
            return getattr(import_module(_PACKAGE + owner), new_name)
    raise AttributeError(f"module {_PACKAGE + module!r} has no attribute {name!r}")


class _OldNamesLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, self.name.removeprefix(_PACKAGE))


class _AliasLoader(SourceFileLoader):
    """Loads a moved module under its old name. `path` is today's name."""

    def exec_module(self, module: ModuleType) -> None:
        moved = import_module(self.path)
        if hasattr(moved, "__path__"):
            # A package stays an object of its own, so that its modules keep their old names too.
            vars(module).update(__path__=[], __getattr__=partial(getattr, moved))
        else:
            sys.modules[self.name] = moved

    def get_code(self, fullname: str) -> CodeType:
        """For `python -m`."""
        code = f"import runpy; runpy.run_module({self.path!r}, run_name='__main__')"
        return compile(code, fullname, "exec")


class _Finder:
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        name = fullname.removeprefix(_PACKAGE) if fullname.startswith(_PACKAGE) else ""
        if name in _MOVED:
            return ModuleSpec(fullname, _AliasLoader(fullname, _PACKAGE + _MOVED[name]))
        spec = PathFinder.find_spec(fullname, path) if name in _WITH_OLD_NAMES else None
        if spec and spec.origin:
            spec.loader = _OldNamesLoader(fullname, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
