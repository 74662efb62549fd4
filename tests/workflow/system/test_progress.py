import sys

import pytest

from kernel_ladder.workflow.system import progress
from kernel_ladder.workflow.system.progress import Progress, say


@pytest.fixture
def count(monkeypatch, capsys):
    """What forty cases of a second each print."""

    def printed():
        now = 0
        monkeypatch.setattr(progress.time, "monotonic", lambda: now)
        with Progress("time toy", 40) as outer, Progress("inner", 40) as inner:
            for now in range(1, 41):  # noqa: B007
                outer.advance()
                inner.advance()
        say("Done")
        return capsys.readouterr().err

    return printed


def test_a_log_gets_a_plain_line_now_and_then(count):
    assert count().splitlines() == [
        "time toy: 15 of 40 cases, 00:25 left",
        "time toy: 30 of 40 cases, 00:10 left",
        "Done",
    ]


def test_a_terminal_gets_one_bar_that_changes_and_goes(count, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("tqdm.std.time", lambda: progress.time.monotonic())
    states, last = count().split("\r\033[K")
    assert states.count("time toy") == states.count("of 40 cases") == 40
    assert "\n" not in states
    assert last == "Done\n"
