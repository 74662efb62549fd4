"""Cases from the command line, as in `ladder run n=1024,4096`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from ..system.errors import UserError, located, nearest
from .cases import VARIANTS, CaseSpace
from .ranges import MAX_CASES
from .reading import parse_yaml
from .schema import GROUPS, Config, Product

SETTINGS = [*Config.__dataclass_fields__, *GROUPS, "hydra"]


def is_case_word(word: str) -> bool:
    key, equals, _ = word.partition("=")
    return bool(equals and re.fullmatch(r"\w[\w-]*", key)) and key not in SETTINGS


def replace_cases(config: Config, words: Sequence[str], studies: list[str]) -> list[str]:
    """Makes the words the sweep's one product. Returns the studies that it applies to.

    Studies that nobody chose by name are left out if they lack one of its parameters.
    """
    product: Product = {}
    fitting = list(studies)
    for word in words:
        name, _, text = word.partition("=")
        with located(word[:200]):
            if name in product:
                raise UserError(f"{name} is given twice. Write its values as {name}=A,B.")
            fitting = _with_parameter(config, name, fitting)
            product[name] = _values(name, text)
    for study in fitting:
        with located(" ".join(word[:200] for word in words)):
            CaseSpace(study, config.study[study]).refuse_too_many([product])
    config.sweep.cases, config.sweep.description = [product], f"The cases {' '.join(words)}."
    return fitting


def _with_parameter(config: Config, name: str, studies: list[str]) -> list[str]:
    names = {
        key: [*study.parameters, *study.build_parameters, *study.inputs, VARIANTS]
        for key, study in config.study.items()
    }
    having = [study for study in studies if name in names[study]]
    if not having:
        known = dict.fromkeys([*(each for study in studies for each in names[study]), *SETTINGS])
        raise UserError(
            f'there is no setting "{name}", nor such a parameter in {", ".join(studies)}. '
            + nearest(name, known)
        )
    if having != studies and (config.studies or config.sweep.studies):
        lacking = next(study for study in studies if study not in having)
        raise UserError(
            f'study {lacking} has no parameter "{name}". Choose studies={",".join(having)}.'
        )
    return having


def _values(name: str, text: str) -> Any:
    """A list as in a sweep's file, with or without its brackets, or one of Hydra's sweeps."""
    if re.match(r"\w+\(", text):
        return _hydra_sweep(name, text)
    if "{" in text:  # Hydra needs no space after a colon, and YAML does
        text = re.sub(r":(?! )", ": ", text)
    try:
        items = parse_yaml(text if text.startswith("[") else f"[{text}]")
    except UserError as error:
        raise UserError(str(error).removeprefix("line 1: ")) from None
    return items[0] if isinstance(items, list) and len(items) == 1 else items


def _hydra_sweep(name: str, text: str) -> list[str]:
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.errors import HydraException

    try:
        override = OverridesParser.create().parse_override(f"{name}={text}")
        return list(islice(override.sweep_string_iterator(), MAX_CASES + 1))
    except HydraException:
        raise UserError("list the values with commas, or write range(START,END,STEP).") from None
