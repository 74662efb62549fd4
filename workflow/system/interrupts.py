"""Ctrl-C ends a command with status 130 and no traceback. Imports nothing slow, to start early."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STATUS = 130

pressed = threading.Event()


def _on_ctrl_c(*_: object) -> None:
    # A second one would cut the clean-up short.
    if not pressed.is_set():
        pressed.set()
        raise KeyboardInterrupt


def _on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception inside a finaliser, so that Ctrl-C is sent again."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        pressed.clear()
        threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


@contextmanager
def ending_on_ctrl_c(message: str = "") -> Iterator[None]:
    """For a whole process. Libraries turn KeyboardInterrupt into errors of their own, or eat it."""
    signal.signal(signal.SIGINT, _on_ctrl_c)
    sys.unraisablehook = _on_unraisable
    try:
        yield
    except BaseException:
        if not pressed.is_set():
            raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if pressed.is_set():
        if message:
            print(f"\n{message}" if sys.stderr.isatty() else message, file=sys.stderr)
        sys.exit(STATUS)


def relay_to_children() -> None:
    """A job ignores Ctrl-C while Python starts, so it is repeated until the job has ended."""

    def relay() -> None:
        pressed.wait()
        import psutil

        while True:
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    child.send_signal(signal.SIGINT)
            time.sleep(0.2)

    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, _on_ctrl_c)
        threading.Thread(target=relay, daemon=True).start()
