"""Checks the settings for what their types alone do not rule out."""

import re

from ..system.errors import UserError, nearest
from .schema import Config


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
    if not 0 <= config.energy_seconds < 1e6:
        raise UserError(f"energy_seconds={config.energy_seconds}: give 0 or more, below a million.")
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
