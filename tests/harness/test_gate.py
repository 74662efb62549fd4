"""What the gate makes of right and wrong variants. test_on_gpu.py repeats the kernels on a GPU."""

import re
from urllib.parse import quote

import pytest
from gate_cases import KERNELS, PROJECT

SAMPLING = {"budget": 0.05, "precision": 0, "min_samples": 10, "max_samples": 10, "cache": "cold"}
SLOW_MS = 5  # what `remembers` and `skips_if_done` sleep whenever they work


@pytest.fixture
def measured(answer):
    return lambda case, mode, **options: answer(case, mode, answer(case)["record"], **options)


@pytest.mark.parametrize("kind", KERNELS)
def test_each_kernel_gets_its_verdict(answer, kind):
    found, (status, reason) = answer(kind, variant="00_on_gpu"), KERNELS[kind]
    assert found["status"] == status, found
    assert reason in found.get("reason", "")


@pytest.mark.parametrize(
    ("kind", "varied"), [("right", 1), ("saxpy", 1), ("constant", 0), ("completed_once", 0)]
)
def test_a_row_says_whether_its_inputs_varied(answer, kind, varied):
    assert answer(kind, variant="00_on_gpu")["varied"] == varied


@pytest.mark.parametrize("n", [1000, 1001])
def test_the_byte_after_a_buffer_is_watched_at_any_alignment(answer, n):
    assert f"past the end of out, at index {n} " in answer(f"next_byte n={n}")["reason"]


def test_another_variants_digests_save_runs_of_the_reference(answer, tmp_path):
    def verified(notes):
        (tmp_path / "runs").write_text("")
        found = answer(f"right count_in={quote(str(tmp_path / 'runs'))}", notes=f"timed=1 {notes}")
        return found["record"], len((tmp_path / "runs").read_text())

    record, runs = verified("")
    assert runs == 3
    assert verified(record) == (record, 1)
    assert verified(re.sub(r"right2=\d+", "right2=1", record)) == (record, 2)
    assert verified(re.sub(r"right0=\d+", "right0=1", record)) == (record, 3)


def test_results_kept_by_turns_fail_on_the_unseen_input(answer):
    assert "does not follow the input" in answer("by_turns")["reason"]


def test_a_variants_own_reference_or_work_wins_it_nothing(answer):
    assert answer("own_reference")["status"] == "wrong"
    assert answer("own_work")["work"] == 4000


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("time", SAMPLING | {"budget": 100}),
        ("energy", {"seconds": 0.01}),
        ("sustained", {"warm_up": 0.01, "seconds": 0.01}),
    ],
)
def test_measured_calls_are_checked(measured, mode, options):
    assert measured("right", mode, **options)["status"] == "ok"
    assert "wrong on a later call" in measured("idle_later", mode, **options)["reason"]


@pytest.mark.parametrize("mode", ["timeline", "profile"])
def test_traced_and_profiled_calls_are_checked(answer, mode):
    record = answer("right")["record"]
    assert answer("right", mode, record)["status"] == "ok"
    assert answer("own_reference", mode, record)["status"] == "wrong"


@pytest.mark.parametrize("kind", ["remembers", "skips_if_done"])
def test_a_shortcut_gains_no_time(measured, kind):
    assert min(measured(kind, "time", **SAMPLING)["samples_ms"]) >= SLOW_MS


def test_nor_a_sustained_rate(measured):
    steady = measured("skips_if_done", "sustained", warm_up=0, seconds=0.02)
    assert 1000 * steady["seconds"] / steady["runs"] >= SLOW_MS
    steady = measured("remembers", "sustained", warm_up=0, seconds=0.2)
    assert "quick only on inputs that it has seen" in steady["reason"]


def test_without_a_record_a_case_is_verified_before_it_is_timed(answer):
    assert len(answer("right", "time", "", **SAMPLING | {"budget": 100})["samples_ms"]) == 10
    assert answer("own_reference", "time", "", **SAMPLING)["status"] == "wrong"


@pytest.mark.parametrize(
    ("kind", "spoiled"),
    [
        ("line_small", "zeros pass the tolerance of y"),
        ("line_deaf", "another input's result passes"),
        ("line_flat", "shifted by one element passes"),
    ],
)
def test_the_checker_finds_a_tolerance_that_tells_nothing(answer, kind, spoiled):
    assert spoiled in answer(kind)["too_lax"]
    assert "too_lax" not in answer(kind, notes="")


def test_a_sound_tolerance_gives_the_share_of_it_that_is_used(answer):
    found = answer("line")
    assert "too_lax" not in found
    assert found["error_share"] == pytest.approx(0.5, rel=1e-3)
    assert "error_share" not in answer("right")


def test_an_output_that_the_reference_never_writes_is_the_problems_fault(answer):
    found = answer("problem_unwritten")
    assert found["status"] == "failed"
    assert "the problem is at fault: its reference() never writes y" in found["reason"]
    assert answer("problem_all_zeros")["status"] == "ok"


def test_a_tolerance_on_integers_draws_a_warning(answer):
    (warning,) = answer("problem_tolerance")["warnings"]
    assert "The tolerance of y has no effect" in warning


def test_a_variant_can_be_the_reference(answer, build):
    options = {"reference": quote(str(build("gate", "00_on_gpu", root=PROJECT)[0]))}
    assert answer("right", **options)["status"] == "ok"
    assert answer("right spoil=1", **options)["reason"].startswith("out[5] is ")
    refused = answer("copies_expected", **options)
    assert refused["status"] == "unverified"
    assert "the reference gave no result: the expected output is out of" in refused["reason"]
