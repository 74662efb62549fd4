"""ladder tune: find this GPU's best values for a variant's parameters, and keep them."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from ...analysis.model.run import Sweep
from ...analysis.summaries.tuning import verdict
from ..config.cases import VARIANTS, Case
from ..config.project import Project
from ..config.tuned import write_tuning
from ..runs.freezing import compressed
from ..runs.named_runs import TUNING
from ..runs.trial import with_variants
from ..runs.tuning import Axes, label, tune
from ..runs.variant_request import VariantRequest
from ..studies.sources import mentioned, study_files
from ..system.errors import UserError, located
from ..system.files import write_whole

_SECONDS = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study")
    parser.add_argument("variant", help="a file's stem")
    parser.add_argument(
        "words",
        nargs="*",
        metavar="name=value",
        help="one value fixes a parameter, and several are searched, as in streams=1,4,16",
    )
    parser.add_argument(
        "--budget", default="5min", metavar="TIME", help="as in 90s (default: 5min)"
    )


def main(project: Project, study: str, variant: str, words: list[str], budget: str) -> None:
    seconds = _seconds(budget)
    request = VariantRequest.find(project, Path(study).name, Path(variant).stem, words)
    space, name = request.space, request.variant.name
    start = space.defaults() | space.build_defaults()
    axes, fixed = _axes(request, start)
    plan = request.plan([{**fixed, **axes, VARIANTS: name}], profiled=False)
    if request.variant.command:
        raise UserError(f"{name} is a command, which gets no time. Tune a CUDA or Python variant.")
    if not (plan.has_gpu or request.variant.on_cpu):
        raise UserError(f"{name} gets no time here: tuning it takes a GPU. Run this where one is.")
    wanted = {key: str(value) for key, value in fixed.items()}
    builds = [
        each
        for each in plan.studies[space.name].variants
        if each.source.stem == name and all(wanted.get(k, v) == v for k, v in each.build.items())
    ]
    outcome = tune(
        with_variants(plan, builds), axes, start, seconds, lambda line: print(line, file=sys.stderr)
    )

    said = verdict(
        outcome.run,
        len(builds),
        label(outcome.default, axes),
        label(outcome.best, axes),
        outcome.gain,
    )
    run = replace(outcome.run, sweeps=[Sweep(name, said, outcome.run.sweeps[0].products, [])])
    kept = project.folder / TUNING / plan.machine.name / space.name / f"{name}.json.gz"
    write_whole(kept, compressed(run))
    chosen: Case = {
        key: outcome.winner.values[key] for key in [*axes, *fixed.keys() & space.build_defaults()]
    }
    config = write_tuning(project, plan.machine.name, space, chosen)
    print(said)
    for result in run.results:
        if result.status == "failed" and not result.passed_itself and result.timed:
            print(f"  {result.variant}: {result.reason}")
    print(f"Wrote {project.relative(config)}, and {project.relative(kept)} for the report.")


def _seconds(budget: str) -> float:
    match = re.fullmatch(r"\s*(\d{1,9}\.?\d*)\s*([a-z]*)\s*", budget.lower())
    if not match or match[2] not in _SECONDS or not float(match[1]):
        raise UserError(f'--budget: "{budget}" is no time. Write it as in 90s, 5min or 1h.')
    return float(match[1]) * _SECONDS[match[2]]


def _axes(request: VariantRequest, start: Case) -> tuple[Axes, Case]:
    """What is searched, always with its default, and what is fixed."""
    space = request.space
    declared = space.study.build_parameters
    read = mentioned(
        declared, study_files(request.project, request.variant.path, space.study.flags)
    )
    with located(request.composition.source("study", space.name)):
        given = {name: space.axis(name, values) for name in read if (values := declared[name].tune)}
    for name, text in request.values.items():
        given[name] = space.axis(name, re.split(r"\s*,\s*", text.strip("[] ")))
    fixed = {
        name: values[0]
        for name, values in given.items()
        if len(values) == 1 and name in request.values
    }
    axes = {
        name: sorted({*values, start[name]}, key=lambda value: (isinstance(value, str), value))
        for name, values in given.items()
        if name not in fixed and name in start
    }
    if not axes:
        raise UserError(
            f"{request.variant.name} has nothing to search. Give a parameter several values, as in "
            "name=1,2,4, or give a build parameter that it uses a `tune:` list in the study."
        )
    return axes, fixed
