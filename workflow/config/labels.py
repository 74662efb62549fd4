"""Checks the labels that a study declares for its pages."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...analysis.model.page_spec import LABEL_FIELD, LabelSpec
from ..system.errors import UserError, located, nearest
from .cases import CaseSpace
from .variant import Variant


def checked_labels(space: CaseSpace, variants: list[Variant]) -> LabelSpec:
    """With each choice under its value as a case spells it."""
    study = space.study
    labels, parameters = study.labels, [*study.parameters, *study.build_parameters]
    _refuse_unknown("case", "parameter", LABEL_FIELD.findall(labels.case), study.parameters)
    _refuse_unknown("parameters", "parameter", labels.parameters, parameters)
    _refuse_unknown("phrases", "parameter", labels.phrases, parameters)
    _refuse_unknown("choices", "parameter", labels.choices, parameters)
    _refuse_unknown("variants", "variant", labels.variants, [each.name for each in variants])
    for name, phrase in labels.phrases.items():
        if "{}" not in phrase:
            raise UserError(
                f'labels.phrases: "{phrase}" has no place for the value of {name}. '
                'Write it as in "{} streams".'
            )
    choices = {}
    for name, words in labels.choices.items():
        with located(f"labels.choices.{name}"):
            if len(set(words.values())) < len(words):
                raise UserError("two values have the same label. Give each its own.")
            choices[name] = {str(space.axis(name, key)[0]): text for key, text in words.items()}
    return replace(labels, choices=choices)


def _refuse_unknown(key: str, kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise UserError(f'labels.{key}: there is no {kind} "{name}". {nearest(name, known)}')
