"""The empty files that tell Snakemake which jobs are done. Deleting one loses no result."""

import json
import shutil
from pathlib import Path

from ..building.build import is_whole
from ..config.project import Project
from ..planning.plan import Plan, VariantPlan
from ..system.files import write_whole


def build_stamp(target: str, variant: VariantPlan) -> str:
    """Like all paths that the rules see, it starts at the project's folder."""
    return f"build/.done/{target}/{variant.study}/{variant.name}.built"


def measuring_stamps(plan: Plan) -> str:
    return f"results/store/{plan.conditions}/.done"


def forget_stamps(project: Project) -> None:
    """Every job then runs again, and does what the store and the objects lack."""
    folders = [*project.results.glob("store/*"), project.build, project.cluster]
    for stamps in (folder / ".done" for folder in folders):
        shutil.rmtree(stamps, ignore_errors=True)


def drop_false_stamps(project: Project) -> None:
    """Those of deleted programs; and all, once Snakemake has lost the digests that it noted."""
    if not (noted := project.folder / ".snakemake" / "has-digests").exists():
        forget_stamps(project)
        write_whole(noted, "")
    _drop_cut_results(project)
    for stamp in project.build.glob(".done/*/*/*.built"):
        if not is_whole(project.build.joinpath(*stamp.parts[-3:-1], stamp.stem)):
            stamp.unlink()


def _drop_cut_results(project: Project) -> None:
    """Deletes each stored result that is empty or cut, and its study's stamps, so it is made again.

    Only files that have changed since the last look are read.
    """
    looked = project.folder / ".snakemake" / "store-read"
    since = looked.stat().st_mtime_ns if looked.exists() else 0
    write_whole(begun := looked.with_suffix(".new"), "")
    for path in list(project.results.glob("store/*/[!.]*/*/*/*")):
        if path.is_file() and path.stat().st_ctime_ns >= since and _is_cut(path):
            shutil.rmtree(path.parents[3] / ".done" / path.parents[2].name, ignore_errors=True)
            # Counters name ncu's report, so they go with it.
            stage = path.parent.glob("profile-*.json") if path.suffix == ".ncu-rep" else []
            for each in [path, *stage]:
                each.unlink()
    begun.replace(looked)


def _is_cut(path: Path) -> bool:
    if path.suffix != ".json":
        return path.suffix == ".ncu-rep" and path.stat().st_size == 0
    try:
        return "status" not in json.loads(path.read_bytes())
    except (ValueError, TypeError):
        return True
