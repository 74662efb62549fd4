"""Keeps this machine's name and folders out of a run, which may be published."""

import re
import socket
from typing import Any

from ..planning.plan import Plan

_ABSOLUTE_PATH = re.compile(r"(?:(?<![\w.>*/)-])|(?<=-[IL]))/(?:[\w.+@~-]+/)+")


def anonymous(plan: Plan, value: Any) -> Any:
    """Text, or nested text, without this machine's folders."""
    if isinstance(value, dict):
        return {key: anonymous(plan, item) for key, item in value.items()}
    if isinstance(value, list):
        return [anonymous(plan, item) for item in value]
    if not isinstance(value, str):
        return value
    for root in plan.project.roots:
        value = value.replace(f"{root}/", "") if len(root.parts) > 1 else value
    return _ABSOLUTE_PATH.sub("", value)


def anonymous_log(plan: Plan, log: str) -> str:
    return re.sub(rf"\b{re.escape(socket.gethostname())}\b", "host", anonymous(plan, log))
