"""A run that failed or was stopped goes on with what it has."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import pytest
from toy_run import RUN, plant, variants_in
from workplace import LADDER


def test_a_failure_is_kept_until_retry(place):
    plant(place, "cpu_flaky", 'if (std::getenv("FLAKY")) std::abort();')
    assert "--retry" in place.ladder(*RUN, status=1, FLAKY="1")
    place.ladder(*RUN, status=1)
    before = place.stored()
    place.ladder(*RUN, "--retry")
    assert variants_in(place.measured_since(before)) == {"cpu_flaky"}
    assert all(row["median_ms"] for row in place.summary(variant="cpu_flaky"))


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_an_interrupted_run_resumes(place, ending):
    stall = 'if (size == 8192 && std::getenv("STALL")) { close(creat("stalled", 0600)); pause(); }'
    plant(place, "cpu_stalls", stall)
    with (place / "printed").open("w") as printed:
        process = subprocess.Popen(
            [*LADDER, *RUN, "timeout=600"],
            cwd=place.folder,
            env=place.environment(STALL="1"),
            stdout=printed,
            stderr=printed,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        deadline = time.monotonic() + 300
        while not (place / "stalled").exists():
            assert process.poll() is None and time.monotonic() < deadline, place.read("printed")
            time.sleep(0.1)
        os.killpg(process.pid, ending)
        assert process.wait(60) == (130 if ending == signal.SIGINT else -ending)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    lines = [each for each in place.read("printed").splitlines() if " left" not in each]
    assert [each.partition(".")[0] for each in lines] == ["Interrupted"] * (ending == signal.SIGINT)

    before = place.stored()
    assert "cpu_stalls" in variants_in(before)
    place.ladder(*RUN)
    assert before.items() <= place.stored().items()
    assert [bool(row["median_ms"]) for row in place.summary(variant="cpu_stalls")] == [True, True]


def test_a_full_disk_is_not_the_variants_failure_and_the_same_command_resumes(place):
    """A limit on the size of files stands in for it: the compiler's output is too large."""
    before = place.stored()
    plant(
        place,
        "cpu_large",
        f"static volatile char table[1 << 22] = {{{time.time_ns() % 99 + 1}}};"
        f" table[{time.time_ns() % 2**22}] = table[size];",
    )
    limited = ["prlimit", f"--fsize={2**20}", *LADDER, *RUN]
    assert "Make room on the disk" in place.call(limited, status=1)
    place.ladder(*RUN)
    assert before.items() <= place.stored().items()
    assert [bool(row["median_ms"]) for row in place.summary(variant="cpu_large")] == [True, True]
