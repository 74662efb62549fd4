"""Mistakes that the user can mend."""

import difflib
import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ...analysis.model.run import UnreadableRun
from .progress import say

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
MAKE_ROOM = "Make room on the disk, and give the same command again."

_MOST_CHOICES = 200


class UserError(Exception):
    """Says where, what, and what to do. Shown without a traceback."""


def nearest(name: object, valid: Iterable[object]) -> str:
    """The remedy for a name that is not among the valid ones."""
    names = [str(each) for each in valid]
    by_letters = {each.lower(): each for each in names}
    if close := difflib.get_close_matches(str(name).lower()[:200], by_letters, n=1):
        return f'Did you mean "{by_letters[close[0]]}"?'
    if len(names) > _MOST_CHOICES:
        return "No name is close to it."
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
        say(str(error))
        sys.exit(2)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Flushing at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        remedy = f". {MAKE_ROOM}" if error.errno in NO_ROOM else ""
        say(f"{error.filename or 'ladder'}: {error.strerror or error}{remedy}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
