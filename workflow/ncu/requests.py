"""Checks the sections and metrics that a user adds, and finds the columns that they give."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from kernel_ladder import ROOT

from ..config.reading import read_config
from ..config.schema import Ncu
from ..system.errors import UserError, located, nearest
from .capture import ATTRIBUTE
from .catalogue import Catalogue
from .report import actions_of

_FORMS = re.compile(r"^(?:breakdown|pmsampling):")
# Where RTX 50 has "_op_", as in dram__bytes_op_read.
_DRAM_DIRECTION = r"(?:(?<=^dram__bytes)|(?<=^dram__sectors))_(?=read|write)"


@cache
def _shipped() -> Ncu:
    return Ncu(**read_config(ROOT / "configs/ncu/default.yaml", Ncu))


def added(settings: Ncu) -> tuple[list[str], list[str]]:
    """The sections and the metrics beyond the shipped ones, which need no checking."""
    return (
        [each for each in settings.sections if each not in _shipped().sections],
        [each for each in settings.metrics if each not in _shipped().metrics],
    )


def check_names(
    catalogue: Catalogue, settings: Ncu, arch: str, where: Callable[[str], str]
) -> None:
    """A metric passes if any GPU has it. Without ncu there are no counters, and all passes."""
    sections, metrics = added(settings)
    if sections and (known := catalogue.sections()):
        for name in sections:
            with located(where(name)):
                if not any(map(_matcher(name), known)):
                    raise UserError(f'ncu has no section "{name}". {nearest(name, known)}')
    if metrics and (chips := catalogue.chips(arch)) and catalogue.counters(chips[0]):
        for name in metrics:
            with located(where(name)):
                _check_metric(catalogue, chips, name)


def _matcher(name: str) -> Callable[[str], object]:
    """A name without a suffix stands for those with one."""
    if not name.startswith("regex:"):
        return lambda each: each == name or each.startswith(f"{name}.")
    try:
        return re.compile(name.removeprefix("regex:")).search
    except re.error as error:
        raise UserError(f'"{name}" is no regular expression: {error}.') from None


def _check_metric(catalogue: Catalogue, chips: list[str], given: str) -> None:
    if re.search(r"[,\s]", given):
        raise UserError(f'"{given}" is not one name. List metrics as in [a, b].')
    name = _FORMS.sub("", given)
    matches = _matcher(name)
    # ncu has a metric for each CUDA device attribute, and lists only a few.
    if name.startswith(ATTRIBUTE) or _is_counter(catalogue, chips[0], name):
        return
    if any(map(matches, others := catalogue.other_metrics(chips[0]))):
        return
    with ThreadPoolExecutor() as pool:
        counters = dict(zip(chips, pool.map(catalogue.counters, chips), strict=True))
    if any(_is_counter(catalogue, chip, name) for chip in chips[1:]):
        return
    if name.startswith("regex:"):
        raise UserError(f'"{given}" matches none of ncu\'s metrics. See `ncu --query-metrics`.')
    # The nearest counter first, and then its nearest suffix.
    homes = {counter: chip for chip in reversed(chips) for counter in counters[chip]}
    stem = name if name.startswith("group:") else name.partition(".")[0]
    stems = {*homes, *(each.partition(".")[0] for each in others if "pmsampling:" not in each)}
    remedy = nearest(stem, sorted(stems))
    close = remedy.partition('"')[2].partition('"')[0]
    if close in homes and "." in name:
        full = catalogue.with_suffixes(homes[close], [close])
        remedy = nearest(close + name.removeprefix(stem), full)
    raise UserError(f'ncu has no metric "{given}". {remedy}')


def _is_counter(catalogue: Catalogue, chip: str, name: str) -> bool:
    counters = catalogue.counters(chip)
    if name.startswith("regex:"):
        # Listing every suffix takes minutes, so only what stands before one is checked.
        before = re.split(r"\\\.|\.(?=sum|avg|min|max|pct|ratio)", name)[0]
        try:
            return any(map(_matcher(before), counters))
        except UserError:
            return True
    if name in counters:
        return True
    own = [each for each in counters if name.startswith(f"{each}.")]
    return bool(own) and any(map(_matcher(name), catalogue.with_suffixes(chip, own)))


def named_for(arch: str, metrics: list[str]) -> list[str]:
    """The metrics under the names that this architecture has for them."""
    if not arch.startswith("sm_12"):
        return metrics
    return list(dict.fromkeys(re.sub(_DRAM_DIRECTION, "_op_", name) for name in metrics))


def lacking(catalogue: Catalogue, arch: str, metrics: list[str], errors: str) -> list[str]:
    """The metrics that ncu's errors name, and with them the others that such a GPU lacks."""
    words = set(re.findall(r"\w+", errors))
    stems = {name: re.split(r"\\?\.", name.rpartition(":")[2])[0].strip("^$") for name in metrics}
    named = [name for name in metrics if stems[name] in words or name in errors.split()]
    if not re.search("metric", errors, re.IGNORECASE) or not (chips := catalogue.chips(arch)):
        return named
    here = {*catalogue.counters(chips[0])}
    elsewhere = {each for chip in chips[1:] for each in catalogue.counters(chip)} - here
    return [name for name in metrics if name in named or (here and stems[name] in elsewhere)]


def added_values(catalogue: Catalogue, settings: Ncu, module: Any, report: Path) -> dict[str, Any]:
    """The first launch's numbers for all that the user added. A report lists a group's members."""
    sections, metrics = added(settings)
    names = [*metrics, *(catalogue.metrics_of(sections) if sections else [])]
    if not names:
        return {}
    action = actions_of(module, report)[0]
    present = action.metric_names()
    groups = [name for name in names if ":" in name and name in present]
    names += [member for name in groups for member in str(action[name].value()).split(",")]
    matchers = [_matcher(name) for name in names]
    # Only those are read: ncu 2023 crashes on the value of nvlink__destination_ports.
    values = {name: action[name].value() for name in present if any(m(name) for m in matchers)}
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, int | float) and value == value
    }


def without_value(asked: list[str], collected: set[str]) -> list[str]:
    """Of the metrics that were asked for by name or by pattern."""
    single = [name for name in asked if not name.startswith(("group:", "breakdown:"))]
    return [name for name in single if not any(map(_matcher(name), collected))]
