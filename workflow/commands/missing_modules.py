"""Explains a module that is missing by design: on a bundle's node, or on a system but Linux."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..hardware.machine import NEEDS_LINUX
from ..system.errors import UserError

_OF_UNIX = ("fcntl", "pwd", "resource", "termios")
_FOR_REPORTS = ("jinja2", "matplotlib", "numpy", "pandas", "scipy")


@contextmanager
def explaining_missing_modules() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name in _OF_UNIX:
            raise UserError(NEEDS_LINUX) from None
        if error.name in _FOR_REPORTS:
            raise UserError(
                f"This Python lacks {error.name}, which a bundle does not carry. Install it, or "
                "measure here with `ladder run` and take results/run elsewhere."
            ) from None
        raise
