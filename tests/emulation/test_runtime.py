"""The emulated CUDA runtime: the order of streams, and the launches that a GPU refuses."""

import pytest

pytestmark = pytest.mark.slow


def test_a_stream_counts_as_forked_and_joined_by_cudas_rules(output_of):
    expected = {
        "1 1": "own forked-and-joined through-a-third legacy blocking-between-legacy "
        "host-waits-for-device",
        "1 0": "only-forked joined-too-soon stale-event",
        "0 1": "only-joined host-waits-for-stream host-waits-for-event",
        "0 0": "side side-copy side-memset per-thread blocking side-between-legacy "
        "host-waits-for-another destroyed",
    }
    assert output_of("stream_order.cpp") == {
        name: answer for answer, names in expected.items() for name in names.split()
    }


def test_a_launch_is_refused_where_a_gpu_would_and_says_why(output_of):
    outcomes = output_of("launches.cu")
    refusals = {
        "more": "49153 bytes of dynamic shared memory, and its kernel may have 49152: opt in",
        "deduced": "may have 49152",
        "past-opt-in": "may have 65536",
        "another-opted-in": "may have 49152",
        "another-instance": "may have 49152",
        "opts-in-to-too-much": "a block can have 232448",
        "past-bounds": "65 threads, and the kernel's __launch_bounds__ allow 64",
        "past-template-bounds": "__launch_bounds__ allow 32",
        "large-block": "a block of 64 x 32 x 1 threads",
        "empty-grid": "a grid of 0 x 1 x 1 blocks",
    }
    for name, cause in refusals.items():
        outcome = outcomes.pop(name)
        assert outcome.startswith("ran=0 ") and cause in outcome, name
    # Static shared memory is known only once a block has run.
    assert "32768 bytes of static and 17408 of dynamic" in outcomes.pop("more-together")
    assert "declares 50176 bytes of static" in outcomes.pop("more-static")
    assert list(outcomes.values()) == ["ran=1 no error"] * 8, outcomes
