"""Turns Snakemake's --config into Hydra overrides."""

import re
from collections.abc import Mapping
from typing import Any

from ..system.errors import UserError, nearest

_KEYS = ("sweep", "studies", "overrides")
_OVERRIDE = re.compile(r"""(?:'[^']*'|"[^"]*"|[^\s\[\]{}'"]|(?P<bracket>[\[\]{}]))|\s+|.""")


def overrides_from(config: Mapping[str, Any]) -> list[str]:
    """Hydra overrides for Snakemake's --config, whose values arrive with guessed types."""
    for key in config:
        if key not in _KEYS:
            raise UserError(
                f"--config {key}: there is no such key. {nearest(key, _KEYS)} Any other setting "
                f'goes in overrides="{key}=...".'
            )
    chosen = [
        f"{key}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for key in ("sweep", "studies")
        if (value := config.get(key)) is not None
    ]
    given = config.get("overrides") or []
    if isinstance(given, dict):  # text with ": " in it, which Snakemake took for YAML
        given = " ".join(f"{key}: {value}" for key, value in given.items())
    return chosen + (
        [str(each) for each in given] if isinstance(given, list) else _split(str(given))
    )


def _split(text: str) -> list[str]:
    """At spaces outside brackets and quotes."""
    words, depth = [""], 0
    for piece in _OVERRIDE.finditer(text):
        if piece["bracket"]:
            depth += 1 if piece[0] in "[{" else -1
        if piece[0].isspace() and depth == 0:
            words.append("")
        else:
            words[-1] += piece[0]
    return [
        word[1:-1] if word[0] == word[-1] and word[0] in "'\"" else word for word in words if word
    ]
