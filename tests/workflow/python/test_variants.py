"""A .py variant goes through the harness's gate, and its mistakes are told in its own terms."""

import pytest

CASE = "dtype=float32 n=300 scale=0.5"
RIGHT = "def run(x, scale):\n    return x * scale\n"
SAMPLING = {"budget": 5, "precision": 0, "min_samples": 8, "max_samples": 8, "cache": "cold"}


@pytest.mark.parametrize(
    "source",
    [
        RIGHT,
        "def run(y, scale, x, /, unused=3):\n    y[...] = x * scale",
        "def run(x, scale):\n    return {'y': x * scale}",
        "import numpy\ndef run(x, y):\n    return numpy.multiply(x, 0.5, out=y)",
        ("\ufeff" + RIGHT).replace("\n", "\r\n").encode(),
    ],
)
def test_it_writes_its_output_or_returns_it(python_studies, source):
    answer = python_studies.verify(source)
    assert (answer["status"], answer["work"], answer["unit"]) == ("ok", 4800, "B")


def test_arguments_have_their_types_and_prepare_comes_first(python_studies):
    source = """
        from _halving import halved
        seen = {}
        def prepare(n, scale, dtype, block, y):
            seen.update(values=repr((n, scale, dtype, block)), y=y)
        def run(x, y):
            assert seen["values"] == "(300, 0.5, 'float32', 128)"
            assert (x.shape, x.dtype, x.flags.owndata) == ((2, 300), "float32", False)
            seen["y"][...] = halved(x)
    """
    python_studies.place.write("variants/scaled/_halving.py", "def halved(x): return x / 2")
    assert python_studies.verify(source, block="128")["status"] == "ok"


def test_skip_sees_parameters_and_shapes(python_studies):
    _, program = python_studies.build(
        RIGHT + "def skip(x, n):\n    return 'odd' if x.shape[1] % 2 else None"
    )
    odd, even = python_studies.answers(program, [CASE.replace("300", "3"), CASE])
    assert (odd["status"], odd["reason"], even["status"]) == ("skipped", "odd", "ok")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return x", 'returned the input "x"'),
        ("return x[::-1]", 'returned the input "x"'),
        ("return x.astype('float64') / 2", "as float64. It must be float32"),
        ("return x.ravel() / 2", "the shape (600,). It must have (2, 300)"),
        ("return np.asfortranarray(x / 2)", "row-major"),
        ("return (x / 2).tolist()", "returned a list"),
        ("return np.ma.array(x / 2)", "returned a MaskedArray"),
        ("return {'Y': x / 2}", 'Did you mean "y"?'),
        ("x / 2", 'leaves out "y"'),
        ("return x / 3", "expected"),
        ("x /= 2; return x.copy()", "changed its input x"),
    ],
)
def test_a_wrong_result_fails(python_studies, body, complaint):
    answer = python_studies.verify(f"import numpy as np\ndef run(x):\n    {body}")
    assert answer["status"] == "wrong"
    assert complaint in answer["reason"]


def standing(python_studies, source):
    """As in a run: it is verified, and then timed with every call checked."""
    _, program = python_studies.build("import numpy as np\nkept = {}\n" + source)
    (answer,) = python_studies.answers(program, [CASE])
    if answer["status"] == "ok":
        (answer,) = python_studies.answers(program, [CASE], "time", SAMPLING)
    return answer


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("def run(x, y):\n    y[...] = kept.setdefault(0, x / 2)", "wrong"),
        ("def run(x):\n    return kept.setdefault(0, x / 2)", "wrong"),
        ("def run(x):\n    return np.empty_like(x)", "wrong"),
        ("def run(x, y):\n    y += x / 2", "wrong"),
        (
            "def run(x, y):\n    kept[len(kept)] = 0\n    if len(kept) < 9: y[...] = x / 2",
            "wrong",
        ),
        (
            "def prepare(x):\n    kept[0] = x / 2\ndef run(y):\n    y[...] = kept[0]",
            "unverified",
        ),
        (
            "import problem\nproblem.reference = lambda x: {'y': x + 1}\n"
            "def run(x):\n    return x + 1",
            "wrong",
        ),
    ],
    ids=["cached", "cached array", "empty", "adds", "idle later", "in prepare", "own reference"],
)
def test_the_gate_holds(python_studies, source, status):
    assert standing(python_studies, source)["status"] == status


def test_no_call_finds_its_answer_in_an_array_that_was_returned_before(python_studies):
    source = (
        "def run(x):\n"
        "    y = kept.setdefault(x[0, 0], np.zeros_like(x))\n"
        "    assert len(kept) == 1 or y[0, 0] != x[0, 0] / 2 or x[0, 0] == next(iter(kept))\n"
        "    return np.multiply(x, 0.5, out=y)"
    )
    assert standing(python_studies, source)["status"] == "ok"


def test_the_first_call_is_neither_checked_nor_timed(python_studies):
    source = (
        "import time\n"
        "def run(x):\n"
        "    if kept: return x / 2\n"
        "    kept[0] = time.sleep(0.05)\n"
        "    return x * 9"
    )
    _, program = python_studies.build("kept = {}\n" + source)
    (answer,) = python_studies.answers(program, [CASE], "time", SAMPLING | {"budget": 0.01})
    assert answer["status"] == "ok"
    assert min(answer["samples_ms"]) < 50


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"\ndef run(x)\n    pass", "cpu_a.py:2: SyntaxError: expected ':'"),
        (
            b"\n\ndef run(x, scael): pass",
            'cpu_a.py:3: run() asks for "scael", which is no buffer or parameter. '
            'Did you mean "scale"?',
        ),
        (RIGHT + "def prepare(z): pass", 'cpu_a.py:3: prepare() asks for "z"'),
        ("def rum(x): pass", "cpu_a.py: run() is missing. Is rum() meant to be it?"),
        ("def run(x: 'cupy.ndarray'): pass", 'cpu_a.py:1: run() asks for "x" as a CuPy array'),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(python_studies, source, reason):
    answer = python_studies.verify(source, "cpu_a.py")
    assert answer["status"] == "wrong"
    assert answer["reason"].startswith(f"variants/scaled/{reason}")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "latin-1"])
def test_an_encoding_that_python_refuses_fails_the_build(python_studies, encoding):
    outcome, _ = python_studies.build(f"{RIGHT}# Größe".encode(encoding), "cpu_c.py")
    assert not outcome.ok
    assert outcome.log.startswith(
        "variants/scaled/cpu_c.py: error: Python cannot read its encoding"
    )


def test_an_exception_fails_its_case_with_the_users_frames_alone(python_studies):
    python_studies.place.write(
        "variants/scaled/_decode.py", "import json\nf = lambda: json.loads('')"
    )
    source = "from . import _decode\ndef run(x, n):\n    return _decode.f() if n == 3 else x / 2"
    _, program = python_studies.build(source, "cpu_b.py")
    failed, fine = python_studies.answers(program, [CASE.replace("300", "3"), CASE])
    assert failed["reason"].startswith("variants/scaled/_decode.py:2: JSONDecodeError: Expecting")
    frames = [line.split('"')[1] for line in failed["log"].splitlines() if "File" in line]
    assert frames == ["variants/scaled/cpu_b.py", "variants/scaled/_decode.py"]
    assert (failed["status"], fine["status"]) == ("failed", "ok")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("import flash_nothing.ops", "unverified", "package flash_nothing: install it"),
        ("import _mistyped", "failed", "No module named '_mistyped'"),
        ("import numpy.mistyped", "failed", "numpy.mistyped"),
        ("raise SystemExit(0)", "failed", "SystemExit"),
    ],
)
def test_only_a_missing_library_is_excused(python_studies, line, status, words):
    answer = python_studies.verify(f"{line}\n{RIGHT}")
    assert answer["status"] == status
    assert words in answer["reason"]


def test_a_baseline_may_have_a_librarys_name(python_studies):
    python_studies.place.write("variants/scaled/numpy.py", "run = None\nraise ImportError")
    assert python_studies.verify("import numpy\n" + RIGHT)["status"] == "ok"


def test_it_solves_a_problem_in_cpp(python_studies):
    source = "def run(terms, amount):\n    return terms + amount"
    _, program = python_studies.build(source, "cpu_numpy.py", study="toy")
    answers = python_studies.answers(program, ["amount=2 size=0", "amount=2 size=33"])
    assert [(each["status"], each["work"]) for each in answers] == [("ok", 0), ("ok", 33)]


def test_without_a_gpu_triton_is_interpreted_and_cuda_calls_are_excused(python_studies):
    """One process, since PyTorch is slow to import. `n` picks what the variant does."""
    source = """
        import torch, triton, triton.language as tl

        @triton.autotune([triton.Config({"BLOCK": size}) for size in (128, 256)], key=["n"])
        @triton.jit
        def halve(x, y, n, BLOCK: tl.constexpr):
            at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
            tl.store(y + at, tl.load(x + at, at < n) / 2, at < n + (n == 40))

        def run(x, y: torch.Tensor, n):
            if n == 30:
                return x.cuda() / 2
            if n == 50:
                return x.view(2, n)
            halve[lambda chosen: (triton.cdiv(2 * n, chosen["BLOCK"]),)](x, y, 2 * n)
    """
    _, program = python_studies.build(source, "01_triton.py")
    cases = [CASE.replace("300", n) for n in ("300", "30", "20", "50")]
    right, on_gpu, overrun, alias = python_studies.answers(program, cases)
    assert right["status"] == "ok"
    assert on_gpu["status"] == "unverified"
    assert on_gpu["reason"].startswith("needs a GPU: variants/scaled/01_triton.py:11")
    assert overrun["reason"].startswith("wrote past the end of y")
    assert 'returned the input "x"' in alias["reason"]
