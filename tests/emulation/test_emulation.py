import subprocess
from pathlib import Path

import pytest
from standalone import EMULATION, compiled, skip_if_tsan_cannot_start

from kernel_ladder.workflow.planning.plan import HOST, SANITIZED

FEATURES = Path(__file__).parents[1] / "features"
RIGHT = [
    *("barrier", "early-exit", "shared", "dynamic", "atomic", "ballot", "any", "all", "byte-perm"),
    *("shuffle", "shuffle-width", "shuffle-xor", "shuffle-up", "shuffle-down", "shuffle-halves"),
    *("atomic-max", "atomic-inc", "atomic-dec", "atomic-cas", "integers", "floats"),
    *("count", "active", "match", "reduce", "named-barrier"),
]


@pytest.fixture
def answer_to(emulate):
    def answer(feature, target=HOST):
        return emulate("features", "00_features", [{"feature": feature}], target, FEATURES)[0]

    return answer


@pytest.mark.parametrize("target", [HOST, SANITIZED])
@pytest.mark.parametrize("feature", RIGHT)
def test_a_thread_gets_what_cuda_promises(feature, target, answer_to):
    answer = answer_to(feature, target)
    assert answer["status"] == "ok", answer


def test_a_missing_barrier_shows(answer_to):
    answer = answer_to("no-barrier")
    assert answer["status"] == "wrong"
    first, _, rest = answer["reason"].partition("; ")
    assert first == "values[0] is 0, expected 64 (absolute error 64, relative 1)"
    assert rest.startswith("96 of 192 elements are wrong")


@pytest.mark.parametrize("feature", ["inherited", "dynamic-inherited"])
def test_the_second_block_inherits_no_shared_memory(feature, answer_to):
    answer = answer_to(feature)
    assert answer["status"] == "wrong"
    assert answer["reason"].startswith("values[64] ")


@pytest.mark.parametrize("target", [HOST, SANITIZED])
@pytest.mark.parametrize("feature", ["deadlock", "named-deadlock"])
def test_a_deadlock_is_reported(feature, target, answer_to):
    answer = answer_to(feature, target)
    assert answer["status"] == "failed"
    assert "deadlock" in answer["reason"]


@pytest.mark.parametrize(
    "flags",
    ["-fsanitize=thread", "-fsanitize=address", "-fsanitize=address -DLADDER_PORTABLE_SWITCH"],
)
@pytest.mark.slow
def test_fibres_serve_many_blocks_and_recover_from_a_deadlock(flags, tmp_path):
    sources = [FEATURES / "fibres_alone.cpp", *EMULATION]
    program = compiled(tmp_path, sources, *flags.split())
    done = subprocess.run([program], capture_output=True, text=True, timeout=120)
    skip_if_tsan_cannot_start(done.stderr)
    assert done.returncode == 0, done.stderr
    stuck = "0 deadlock: threads wait at different barriers"
    assert done.stdout.splitlines() == ["3072 no error", stuck, "3072 no error"]


@pytest.mark.parametrize(
    ("feature", "finding"),
    [
        ("dynamic-overflow", "heap-buffer-overflow"),
        ("static-overflow", "insufficient space"),
        ("local-overflow", "stack-buffer-overflow"),
        ("misaligned", "misaligned address"),
    ],
)
def test_the_sanitizers_catch_a_planted_fault(feature, finding, answer_to):
    answer = answer_to(feature, SANITIZED)
    assert answer["status"] == "failed"
    assert finding in answer["log"]
