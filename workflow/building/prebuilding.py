"""Builds a bundle's programs here, for a node that has no compiler, or an older one."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from ...analysis.model.run import Gpu, Machine
from ..config.project import Project
from ..config.variant import Variant
from ..hardware.machine import EMULATED_MULTIPROCESSORS, detect
from ..hardware.prebuilt import Manifest
from ..planning.plan import GPU, Plan
from ..planning.planner import make_plan
from ..studies.flags import folders, links_toolkit_library
from ..studies.requirements import unmet_requirement
from ..system.errors import UserError
from ..system.progress import Progress, say
from .build import Builder
from .shared_objects import compile_all


def prebuild(project: Project, overrides: Sequence[str], arch: str, folder: Path) -> None:
    """Fills `folder`, which goes into the bundle as prebuilt/, for `ladder run OVERRIDES`."""
    if not re.fullmatch(r"sm_\d{2,3}[af]?", arch):
        raise UserError(f'--prebuilt: "{arch}" is no architecture. Name one as in sm_90.')
    cores = detect()[0].cores
    # The node's GPU is known only by its architecture, and may be any that has tuned values.
    tuned = sorted({path.parent.name for path in project.glob("configs/tuned/*/*")})
    plans = [make_plan(project, overrides, _node(name, arch)) for name in ["untuned", *tuned]]
    first = plans[0]
    if first.toolchain.prebuilt:
        raise UserError("This folder's programs are prebuilt. Make the bundle where it came from.")
    builds = _builds(plans, project.build / "prebuilt" / arch, folder)

    def build(job: tuple[Builder, Variant]) -> None:
        builder, variant = job
        if not (built := builder.build(variant)).ok:
            where = project.relative(variant.path)
            raise UserError(f"{built.log.strip()}\n{where} does not compile, so no bundle is made.")
        progress.advance()

    for builder, _ in builds[:1]:
        compile_all(builder, builder.harness_sources(), cores)
    with Progress(f"build for {arch}", len(builds)) as progress, ThreadPoolExecutor(cores) as pool:
        list(pool.map(build, builds))
    _manifest(first).save(folder)
    for study in first.studies.values():
        if links_toolkit_library([*study.flags, *(f"-l{name}" for name in study.libraries)]):
            major = (first.toolchain.nvcc_version or "").partition(".")[0]
            say(f"{study.name} links a library that the node must have from CUDA {major}.")


def _node(name: str, arch: str) -> Machine:
    """Of a GPU's other facts, no program depends on any."""
    gpu = Gpu(
        "the GPU of --prebuilt", arch.rstrip("af"), EMULATED_MULTIPROCESSORS, 0, 0, 0, 0, "", None
    )
    return Machine(name, "", 1, gpu)


def _builds(plans: list[Plan], scratch: Path, export: Path) -> list[tuple[Builder, Variant]]:
    """Each build once, however many of the plans have it."""
    builds = {}
    for plan in plans:
        for study in plan.studies.values():
            builder = replace(
                Builder.for_plan(plan, GPU, study.name), folder=scratch, export=export
            )
            for each in study.variants:
                needs = (each.source.requires, plan.toolchain.nvcc_version, plan.arch)
                if plan.targets(each) and not unmet_requirement(*needs):
                    builds[study.name, each.name, *each.build.items()] = builder, each.source
    return list(builds.values())


def _manifest(plan: Plan) -> Manifest:
    here = plan.project.folder
    named = [each for study in plan.studies.values() for each in folders("-L", study.flags, here)]
    return Manifest(
        arch=plan.arch,
        nvcc=plan.toolchain.nvcc_version or "",
        gxx=plan.toolchain.gxx.version,
        roots=[str(root) for root in plan.project.roots],
        library_folders=[
            os.path.relpath(each, here) for each in named if each.is_relative_to(here)
        ],
    )
