"""The one variant that `try` or `tune` works on, with the values on its command line."""

from dataclasses import dataclass, replace

from ..config.case_words import SETTINGS
from ..config.cases import CaseSpace
from ..config.composition import Composition, compose_for
from ..config.project import Project
from ..config.schema import Product, Sweep
from ..config.tuned import apply_tuning
from ..config.variant import Variant
from ..hardware.machine import detect
from ..planning.plan import Plan
from ..planning.planner import plan_composed
from ..studies.sources import find_variants
from ..system.errors import UserError, nearest


@dataclass(frozen=True)
class VariantRequest:
    project: Project
    composition: Composition
    space: CaseSpace
    variant: Variant
    values: dict[str, str]  # of parameters, as typed

    @staticmethod
    def find(project: Project, study: str, variant: str, words: list[str]) -> "VariantRequest":
        composition = compose_for(project, study, [word for word in words if _is_setting(word)])
        studies = composition.config.study
        found = {each.name: each for each in find_variants(project, study)}
        if variant not in found:
            raise UserError(f'study {study} has no variant "{variant}". {nearest(variant, found)}')
        values: dict[str, str] = {}
        for name, equals, value in (word.partition("=") for word in words if not _is_setting(word)):
            if not equals or name in values:
                raise UserError(f'"{name}": give each parameter once, as name=value.')
            values[name] = value
        apply_tuning(project, composition, detect()[0].name)
        return VariantRequest(
            project, composition, CaseSpace(study, studies[study]), found[variant], values
        )

    def plan(self, products: list[Product], profiled: bool) -> Plan:
        """For these cases and the study's small checks, with no cap, ceiling or energy."""
        config, name = self.composition.config, self.space.name
        config.studies, config.energy_seconds, config.sustained_seconds = [name], 0, 0
        config.sweep = Sweep(cases=products, profile=products if profiled else [])
        self.space.study.caps.clear()
        plan = plan_composed(
            self.project, self.composition.overrides, [self.composition], ceilings=False
        )
        study = plan.studies[name]
        small = [check for check in study.checks if check in study.small]
        quick = replace(study, checks=small, outline=replace(study.outline, figures=[]))
        return replace(plan, studies={name: quick})


def _is_setting(word: str) -> bool:
    key = word.lstrip("+~").partition("=")[0]
    if key.partition(".")[0] in ("sweep", "studies"):
        raise UserError(f"{word}: this command takes one case. Give its values as name=value.")
    return "." in key or key in SETTINGS
