"""Random inputs of the narrow floats, and inputs from .npy files."""

import pickle
from urllib.parse import quote

import numpy as np
import pytest

VALUES = np.array([[1.5, -2, 0.25], [4, 0, 1.001]], np.float32)


@pytest.fixture
def copied(answer, tmp_path):
    """The answer of a variant that copies x to floats, and those."""

    def run(case, **options):
        found = answer(f"{case} file.y={quote(str(tmp_path / 'y'))}", **options)
        return found, np.fromfile(tmp_path / "y", np.float32) if found["status"] == "ok" else None

    return run


@pytest.fixture
def loaded(copied, tmp_path):
    def run(content, element="float", name="x"):
        path = tmp_path / "my data.npy"
        path.write_bytes(content) if isinstance(content, bytes) else np.save(path, content)
        return copied(f"copy n=3 type={element}", **{f"npy.{name}": quote(str(path))})

    return run


@pytest.mark.parametrize("case", ["copy type=half", "copy type=bf16", "copy_e4m3", "copy_e5m2"])
def test_random_narrow_floats_are_finite_and_spread(copied, case):
    _, values = copied(f"{case} n=20000")
    assert np.abs(values).max() <= 1
    assert values.std() == pytest.approx(3**-0.5, rel=0.05)


@pytest.mark.parametrize("saved", [VALUES, np.asfortranarray(VALUES), VALUES.astype(">f4")])
def test_a_file_is_the_input_in_any_layout(loaded, saved):
    found, values = loaded(saved)
    assert (values == VALUES.ravel()).all()
    assert not found["varied"]


def test_floats_are_rounded_to_bf16(loaded):
    assert loaded(VALUES, "bf16")[1].tolist() == [1.5, -2, 0.25, 4, 0, 1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (VALUES.astype(np.float64), "holds float64, but x is float32"),
        (VALUES.T.copy(), "has the shape (3, 2), but in this case x has (2, 3)"),
        (VALUES.astype(object), "holds pickled objects"),
        (pickle.dumps([1.0]), "is a pickle"),
        (b"", "is no .npy file"),
        (b"\x93NUMPY\x01\x00\x76\x00{'descr'", "is cut short"),
    ],
    ids=["type", "shape", "objects", "pickle", "empty", "cut"],
)
def test_a_file_that_does_not_fit_is_refused_by_name(loaded, content, words):
    found, _ = loaded(content)
    assert found["status"] == "failed"
    assert f"my data.npy {words}" in found["reason"]


def test_a_file_for_no_input_is_refused(loaded):
    assert "no input of the problem. Its inputs are: x" in loaded(VALUES, name="z")[0]["reason"]
