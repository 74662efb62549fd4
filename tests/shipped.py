"""The names of the studies and variants in the checkout, for parametrising tests."""

from kernel_ladder import ROOT
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.studies.sources import find_variants

STUDIES = sorted(path.stem for path in ROOT.glob("configs/study/*.yaml"))


def variants_of(study):
    return [variant.name for variant in find_variants(Project(ROOT), study)]


def steps_of(study):
    return [name for name in variants_of(study) if name[0].isdigit()]


def regulars_of(study):
    """Those that run whether or not a sweep names them."""
    return [each.name for each in find_variants(Project(ROOT), study) if each.role != "experiment"]
