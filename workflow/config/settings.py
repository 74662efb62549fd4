"""Checks the settings for what their types alone do not rule out."""

import dataclasses
import re
import types
from typing import Any, get_args, get_origin, get_type_hints

from ..system.errors import UserError, nearest
from .schema import EXPERIMENT, Config


def check_settings(config: Config) -> None:
    timing, ncu = config.timing, config.ncu
    positive = {f"timing.{name}": value for name, value in vars(timing).items() if name != "cache"}
    for key, value in {"timeout": config.timeout, **positive}.items():
        if not 0 < value < 1e6:
            raise UserError(f"{key}={value}: give a number above 0 and below a million.")
    if timing.min_samples > timing.max_samples:
        raise UserError(
            f"timing.min_samples={timing.min_samples}: give at most timing.max_samples, "
            f"which is {timing.max_samples}."
        )
    for key in ("energy_seconds", "sustained_seconds"):
        if not 0 <= getattr(config, key) < 1e6:
            raise UserError(f"{key}={getattr(config, key)}: give 0 or more, below a million.")
    if timing.smallest_effect >= 1:
        raise UserError(
            f"timing.smallest_effect={timing.smallest_effect}: give a share, as 0.02 for 2%."
        )
    if not re.fullmatch(r"sm_\d+[a-z]?", config.build.arch):
        raise UserError(f"build.arch={config.build.arch}: name an architecture, as in sm_90.")
    if ncu.max_cases < 0:
        raise UserError(f"ncu.max_cases={ncu.max_cases}: give 0 or more.")
    for key, word, choices in [
        ("timing.cache", timing.cache, ["cold", "warm"]),
        ("ncu.replay", ncu.replay, ["kernel", "range", "app-range"]),
        ("ncu.clock_control", ncu.clock_control, ["none", "base"]),
    ]:
        if word not in choices:
            raise UserError(f"{key}={word}: not a valid value. {nearest(word, choices)}")


def check_key(override: str, studies: list[str], everything: str) -> None:
    """Hydra adds any key after a +. One that is no setting must be quoted in some ${...}."""
    key = override.lstrip("+").partition("=")[0]
    if not override.startswith("+") or key == EXPERIMENT or f"${{{key}" in everything:
        return
    parts = key.split(".")
    if parts[0] == "study" and len(parts) > 1 and parts[1] not in studies:
        raise UserError(
            f'{override[:200]}: there is no study "{parts[1]}". {nearest(parts[1], studies)}'
        )
    holder: Any = Config
    for part in parts:
        if isinstance(holder, types.UnionType):
            holder = get_args(holder)[0]
        if dataclasses.is_dataclass(holder):
            if part not in (hints := get_type_hints(holder)):
                known = [*hints, EXPERIMENT] if holder is Config else hints
                raise UserError(
                    f'{override[:200]}: there is no setting "{part}". {nearest(part, known)}'
                )
            holder = hints[part]
        elif get_origin(holder) in (dict, list):
            holder = get_args(holder)[-1]
