"""Default tolerances, special values, and the words for a mismatch."""

import re

import pytest

TYPES = ["float", "half", "bf16"]


@pytest.mark.parametrize("element", TYPES)
@pytest.mark.parametrize("case", ["gemm n=64", "gemm n=65536", "softmax n=4096", "softmax n=65536"])
def test_accumulating_in_float_passes(answer, case, element):
    found = answer(f"{case} type={element}")
    assert found["status"] == "ok", found
    assert "too_lax" not in found


@pytest.mark.parametrize("element", TYPES)
@pytest.mark.parametrize("case", ["gemm n=64 fault=one_term", "softmax n=4096 fault=short"])
def test_lost_terms_fail(answer, case, element):
    assert answer(f"{case} type={element}")["status"] == "wrong"


def test_a_float_that_is_a_fifth_of_a_percent_off_fails(answer):
    found = answer("gemm n=64 type=float fault=off")
    assert found["status"] == "wrong"
    assert "TF32" not in found["reason"]


@pytest.mark.parametrize("terms", [64, 4096])
def test_an_error_of_tf32s_size_is_named(answer, terms):
    assert "of TF32's size" in answer(f"gemm n={terms} type=float fault=tf32")["reason"]


def test_a_float_without_a_tolerance_is_exact(answer):
    assert "default_tolerance()" in answer("gemm n=64 type=float fault=no_tolerance")["reason"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("last_columns", r"c\[0, 17\] is nan, .*18 of 120 elements .*: only the last 3 columns"),
        ("last_row", r"c\[5, 0\] is nan, expected -?\d.*20 of 120 elements .*: only the last row"),
    ],
)
def test_a_mismatch_has_coordinates_a_count_and_a_pattern(answer, fault, words):
    assert re.match(words, answer(f"gemm n=8 type=bf16 fault={fault}")["reason"])


@pytest.mark.parametrize(
    ("expected", "got", "status"),
    [
        ("-inf", "-inf", "ok"),
        ("-inf", "42", "wrong"),
        ("-inf", "inf", "wrong"),
        ("nan", "-nan", "ok"),
        ("nan", "1", "wrong"),
        ("1", "nan", "wrong"),
    ],
)
def test_infinity_and_nan_match_only_themselves(answer, expected, got, status):
    assert answer(f"special expected={expected} got={got}")["status"] == status
