"""Keeps long lists away from Hydra, and stops interpolations that multiply."""

import re
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import cattrs

from ..system.errors import UserError
from .schema import COLLECTIONS, GROUPS, Config, Product

_LISTS = ("cases", "exclude", "profile", "checks")
_MISSING = "???"
_PLACEHOLDER = "set aside"
_LONG_CHARACTERS = 5000
_MOST_CPU_SECONDS = 5
_CONVERTER = cattrs.Converter()

Contents = dict[tuple[str, str], dict[str, Any]]  # by group and name
PRIMARY = ("", "config")


class LargeValues:
    """What needs no composing is kept from Hydra, which takes a millisecond for each value."""

    def __init__(self, overrides: Sequence[str]) -> None:
        self._overrides = list(overrides)
        self._keys = [each.lstrip("+~").partition("=")[0] for each in overrides]
        self._lists: list[list[Product]] = []
        self._files: dict[tuple[str, str], object] = {}
        self._order: list[tuple[str, str]] = []

    def taken_from(self, contents: Contents) -> Contents:
        """Without the files that nothing refers to, and with a placeholder for each long list."""
        self._order = [key for key in contents if key[0] in COLLECTIONS]
        interpolates = "${" in repr([contents, self._overrides])
        for group, name in self._order:
            if not interpolates and self._stands_alone(group, name, contents):
                # Hydra explains a file that is incomplete.
                with suppress(cattrs.BaseValidationError):
                    whole: object = _CONVERTER.structure(contents[group, name], GROUPS[group])
                    if _MISSING not in repr(whole):
                        self._files[group, name] = whole
        left = {key: content for key, content in contents.items() if key not in self._files}
        # An override such as sweep.cases.0.size=1 needs the list itself.
        entered = {part for key in self._keys for part in key.split(".")[:-1]}
        for content in left.values():
            for holder in [content, content.get("sweep", {}), *content.get("sweeps", {}).values()]:
                for key in holder.keys() & set(_LISTS) - entered:
                    if len(text := repr(holder[key])) > _LONG_CHARACTERS and "${" not in text:
                        self._lists.append(holder[key])
                        holder[key] = [{_PLACEHOLDER: len(self._lists) - 1}]
        return left

    def _stands_alone(self, group: str, name: str, contents: Contents) -> bool:
        others = [f"{group}.{other}." for own, other in contents if own == group and other != name]
        keys = [key for key in self._keys if re.match(rf"{group}\b", key)]
        return (
            all(key.startswith(tuple(others)) for key in keys)
            and not any(group in contents[key] for key in contents if key[0] not in COLLECTIONS)
            and not any("defaults" in contents[key] for key in contents if key[0] == group)
        )

    def put_back(self, config: Config) -> None:
        sweeps = [sweep for study in config.study.values() for sweep in study.sweeps.values()]
        for holder in [config.sweep, *config.study.values(), *sweeps]:
            for key in _LISTS:
                products = getattr(holder, key, None)
                if products and isinstance(index := products[0].get(_PLACEHOLDER), int):
                    setattr(holder, key, self._lists[index])
        for group, name in self._order:
            members = getattr(config, group)
            if (member := members.pop(name, None) or self._files.get((group, name))) is not None:
                members[name] = member


class _TimeIsUp(BaseException):
    """OmegaConf would wrap an Exception."""


@contextmanager
def bounded_effort() -> Iterator[None]:
    """Interpolations that quote each other grow as aliases do, and nothing counts them."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def give_up(*_: object) -> None:
        raise _TimeIsUp

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_CPU_SECONDS)
    try:
        yield
    except _TimeIsUp:
        raise UserError(
            f"resolving its ${{...}} takes more than {_MOST_CPU_SECONDS} s. Write the values out."
        ) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
