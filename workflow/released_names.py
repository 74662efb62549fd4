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
    "analysis.case": "analysis.model.case",
    "analysis.claim_rules": "analysis.derived.claim_rules",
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
    "analysis.export": "analysis.pages.export",
    "analysis.flag_summary": "analysis.summaries.flag_summary",
    "analysis.formatting": "analysis.derived.formatting",
    "analysis.glossary": "analysis.pages.glossary",
    "analysis.methods": "analysis.summaries.methods",
    "analysis.outline": "analysis.model.page_spec",
    "analysis.problems": "analysis.summaries.problems",
    "analysis.rates": "analysis.derived.rates",
    "analysis.report": "analysis.pages.report",
    "analysis.run": "analysis.model.run",
    "analysis.run_tables": "analysis.summaries.run_tables",
    "analysis.side_by_side": "analysis.pages.side_by_side",
    "analysis.site": "analysis.pages.site",
    "analysis.site:slug": "analysis.derived.formatting:slug",
    "analysis.source": "analysis.figures.run_table",
    "analysis.statistics": "analysis.derived.statistics",
    "analysis.summary": "analysis.summaries.csv_files",
    "analysis.sweep_figures": "analysis.pages.sweep_figures",
    "analysis.table": "analysis.derived.table",
    "analysis.trust": "analysis.derived.trust",
    "analysis.tuning": "analysis.summaries.tuning",
    "analysis.units": "analysis.derived.units",
    "analysis.view": "analysis.derived.displayed_run",
    "workflow.anonymity": "workflow.runs.anonymity",
    "workflow.build": "workflow.building.build",
    "workflow.build_jobs": "workflow.building.shared_objects",
    "workflow.capture": "workflow.ncu.capture",
    "workflow.cards": "workflow.hardware.gpu_choice",
    "workflow.checks": "workflow.commands.checks",
    "workflow.checks.bench": "workflow.commands.checks.probe_build",
    "workflow.checks.compilers": "workflow.commands.checks.compilers",
    "workflow.checks.gpu": "workflow.commands.checks.gpu",
    "workflow.checks.profiler": "workflow.commands.checks.profiler",
    "workflow.cli": "workflow.commands.cli",
    "workflow.cluster": "workflow.scheduling.cluster",
    "workflow.collect": "workflow.runs.collect",
    "workflow.compiler": "workflow.building.compiler",
    "workflow.config.bulk": "workflow.config.large_values",
    "workflow.config.outlines": "workflow.config.page_specs",
    "workflow.counter_outcome": "workflow.measuring.counter_outcome",
    "workflow.cuda_syntax": "workflow.building.cuda_syntax",
    "workflow.decoding": "workflow.system.decoding",
    "workflow.disk": "workflow.system.disk",
    "workflow.emulability": "workflow.building.emulation_gaps",
    "workflow.engine": "workflow.scheduling.engine",
    "workflow.errors": "workflow.system.errors",
    "workflow.estimate": "workflow.runs.estimate",
    "workflow.files": "workflow.system.files",
    "workflow.fingerprint": "workflow.studies.fingerprint",
    "workflow.flags": "workflow.studies.flags",
    "workflow.freezing": "workflow.runs.freezing",
    "workflow.imported_run": "workflow.runs.imported_run",
    "workflow.imported_steps": "workflow.runs.imported_steps",
    "workflow.jobs": "workflow.scheduling.jobs",
    "workflow.locks": "workflow.system.locks",
    "workflow.machine": "workflow.hardware.machine",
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
    "workflow.sass": "workflow.building.sass",
    "workflow.sources": "workflow.studies.sources",
    "workflow.sources:Variant": "workflow.config.variant:Variant",
    "workflow.stages": "workflow.measuring.stages",
    "workflow.stages.command": "workflow.measuring.stages.command",
    "workflow.stages.energy": "workflow.measuring.stages.energy",
    "workflow.stages.profile": "workflow.measuring.stages.profile",
    "workflow.stages.sanitize": "workflow.measuring.stages.sanitize",
    "workflow.stages.timeline": "workflow.measuring.stages.timeline",
    "workflow.stages.timing": "workflow.measuring.stages.timing",
    "workflow.stages.verify": "workflow.measuring.stages.verify",
    "workflow.stamps": "workflow.measuring.stamps",
    "workflow.store": "workflow.measuring.store",
    "workflow.study_planning": "workflow.planning.study_planning",
    "workflow.subject": "workflow.runs.variant_request",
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
