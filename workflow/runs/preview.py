"""A first report from the recorded runs, to read while a run without a GPU verifies."""

from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.model.run import read_study
from ..hardware.machine import name_as_host
from ..hardware.toolchain import missing_for_report
from ..planning.plan import Plan
from ..system.progress import say
from .named_runs import recorded_files


def write_preview(plan: Plan) -> None:
    """A GPU would soon replace the recorded figures, so it gets none."""
    project = plan.project
    paths = [p for p in recorded_files(project) if p.name.removesuffix(".json.gz") in plan.reported]
    if plan.has_gpu or not paths or name_as_host() or missing_for_report():
        return
    from .rendering import write_report

    say("There is no GPU here. Writing the report from the recorded runs first.")
    write_report(project, [DisplayedRun(read_study(p), "recorded") for p in paths], plan.overrides)
    say("It is ready to read: reports/html/index.html. Verification goes on, and adds to it.")
