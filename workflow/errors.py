"""Mistakes that the user can mend."""

import difflib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..analysis.run import UnreadableRun


class UserError(Exception):
    """Says where, what, and what to do. Shown without a traceback."""


def nearest(name: object, valid: Iterable[object]) -> str:
    """The remedy for a name that is not among the valid ones."""
    names = [str(each) for each in valid]
    if close := difflib.get_close_matches(str(name).lower(), names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}." if names else "There is none to choose from."


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place before the message of any UserError from inside."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{where}: {error}") from None


@contextmanager
def plain_exit() -> Iterator[None]:
    """End the process with one message if the cause is not a bug."""
    try:
        yield
    except (UserError, UnreadableRun) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Flushing at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        print(f"{error.filename or 'ladder'}: {error.strerror or error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
