"""A problem.py, with variants in Python and in CUDA."""

import pytest

from kernel_ladder.workflow.planning.plan import KERNELS, SANITIZED

CASE = "dtype=float32 n=300 scale=0.5"
AXPY = """
import ml_dtypes, numpy as np

CONSTANT = ["new"]

def inputs(n, dtype):
    kind = getattr(ml_dtypes, dtype, dtype)
    x, y, new = np.random.uniform(1, 2, (3, n)).astype(kind)
    return {"input": x, "y": y, "new": new}

def reference(input, y, new, scale):
    wide = y.astype("float64") + scale * input.astype("float64") * new.astype("float64")
    return {"y": wide.astype(y.dtype), "large": (input.astype("float32") > 1.5).sum()}

def work(input):
    return input.size, "element"

def demands(y):
    return {"copy": y.nbytes}
"""
CUDA_STEP = """
#include "scaled/problem.hpp"

__global__ void axpy(const float* x, const float* w, float* y, long* large, int n, float a) {
  *large = 0;
  for (int i = 0; i < n; ++i) y[i] += a * x[i] * w[i], *large += x[i] > 1.5f;
}

struct Step : ladder::Variant<Scaled> {
  static_assert(std::is_same_v<decltype(n), const std::int64_t>);
  std::string skip() const override { return n > 1000000 && dtype == "float32" ? "slow" : ""; }
  void run(cudaStream_t stream) override {
    axpy<<<1, 1, 0, stream>>>(input.data(), new_.data(), y.data(), large.data(), n, scale);
  }
};
LADDER_VARIANT(Step)
"""


def test_a_buffer_is_updated_in_place_and_a_constant_is_prepared_in_every_type(python_studies):
    source = """
        kept = {}
        def prepare(new, scale):
            kept["w"] = new.astype("float32") * scale
        def run(input, y, dtype):
            assert str(y.dtype) == dtype
            y[...] = y.astype("float32") + input.astype("float32") * kept["w"]
            return (input.astype("float32") > 1.5).sum()
    """
    _, program = python_studies.build(source, problem=AXPY)
    types = ["float32", "float16", "bfloat16", "float8_e4m3fn"]
    answers = python_studies.answers(program, [CASE.replace("float32", each) for each in types])
    assert [(each["status"], each.get("reason")) for each in answers] == [("ok", None)] * 4


def test_a_cuda_step_needs_only_its_own_file(python_studies):
    outcome, program = python_studies.build(CUDA_STEP, "00_cuda.cu", AXPY)
    assert outcome.ok, outcome.log
    right, other = python_studies.answers(program, [CASE, CASE.replace("32", "16")])
    assert (right["status"], right["demands"]) == ("ok", {"copy": 1200})
    assert other["status"] == "invalid"
    assert "input is float32, not float16" in other["reason"]
    # Far too large for the reference to be run.
    huge = [f"dtype={dtype} n={10**13} scale=1" for dtype in ("float32", "float16")]
    described = python_studies.answers(program, huge, "describe")
    assert [each["status"] for each in described] == ["skipped", "unverified"]

    compiled, _ = python_studies.build(CUDA_STEP, "00_cuda.cu", AXPY, target=KERNELS)
    assert [kernel.name for kernel in compiled.kernels] == ["axpy"]


def test_a_cuda_step_is_unverified_if_the_problem_lacks_a_library(python_studies):
    answer = python_studies.verify(CUDA_STEP, "00_cuda.cu", problem="import flash_nothing")
    assert answer["status"] == "unverified"
    assert "flash_nothing" in answer["reason"]


def test_a_cuda_step_does_not_build_if_the_problem_raises(python_studies):
    outcome, _ = python_studies.build(CUDA_STEP, "00_cuda.cu", "\nraise KeyError(7)")
    assert not outcome.ok
    assert "kernels/scaled/problem.py:2: KeyError: 7" in outcome.log


def problem_with(lines):
    return (
        "import numpy as np\n"
        "def inputs(n): return {'x': np.random.rand(n).astype('float32')}\n"
        "def reference(x): return {'y': x / 2}\n"
        f"def work(n): return n, 'B'\n{lines}"
    )


@pytest.mark.parametrize(
    ("tolerance", "status", "is_lax"),
    [(None, "wrong", False), ((0, 0.02), "ok", False), ((1, 1), "ok", True)],
)
def test_a_tolerance_counts_unless_zeros_pass_it(python_studies, tolerance, status, is_lax):
    problem = problem_with(f"def tolerances(): return {{'y': {tolerance}}}" if tolerance else "")
    answer = python_studies.verify("def run(x): return x / 1.99", problem=problem)
    assert (answer["status"], "too_lax" in answer) == (status, is_lax)


@pytest.mark.parametrize(
    ("body", "status"), [("np.log(x - 0.5) / (x > 0.9)", "ok"), ("np.log(x - 0.5)", "wrong")]
)
def test_only_nan_and_infinity_match_their_like(python_studies, body, status):
    problem = problem_with("def reference(x): return {'y': np.log(x - 0.5) / (x > 0.9)}")
    source = f"import numpy as np\ndef run(x): return {body}"
    assert python_studies.verify(source, problem=problem)["status"] == status


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("def inputs(m): pass", ':5: inputs() asks for "m", which is no parameter'),
        ("def inputs(n): return np.ones(n)", ":5: inputs() returned a ndarray"),
        ("def inputs(n): return {'x': 1.5}", 'returned a float as "x"'),
        ("def inputs(n): return {'n': np.ones(n)}", "no keyword or parameter"),
        ("def inputs(n): return {'x': np.ones(n, complex)}", "as complex128"),
        ("def inputs(): return {'x': np.ones(np.random.randint(999))}", "parameters alone"),
        ("def reference(x): return {'x': x[:1]}", "in place"),
        ("del reference", ": reference() is missing"),
        ("def work(n): return n", "an amount and its unit"),
        ("def demands(): return {'copy': -1}", "numbers from 0 on"),
        ("def tolerances(): return {'y': 0.1}", "(1e-5, 1e-3)"),
        ("def tolerances(): return {'Y': (0, 0)}", 'Did you mean "y"?'),
        ("CONSTANT = 'X'", 'CONSTANT lists "X"'),
    ],
)
def test_a_mistake_names_the_file_and_the_remedy(python_studies, lines, words):
    answer = python_studies.verify("def run(x): return x / 2", problem=problem_with(lines))
    assert answer["status"] == "wrong"
    assert answer["reason"].startswith("kernels/scaled/problem.py")
    assert words in answer["reason"]


def test_a_case_beyond_memory_is_skipped(python_studies):
    case = f"dtype=float32 n={2**58} scale=1"
    answer = python_studies.verify("def run(x): return x / 2", case=case, problem=problem_with(""))
    assert answer["status"] == "invalid"


def test_a_cuda_step_runs_under_the_sanitizers(python_studies):
    _, program = python_studies.build(CUDA_STEP, "00_cuda.cu", AXPY, target=SANITIZED)
    (right,) = python_studies.answers(program, [CASE], options={"sanitized": 1})
    assert right["status"] == "ok"


def test_a_variants_settings_do_not_reach_a_pytorch_problem(python_studies):
    problem = """
        import torch
        def inputs(n):
            return {"x": torch.randn(n)}
        def reference(x):
            assert torch.get_float32_matmul_precision() == "highest"
            (slope,) = torch.autograd.grad(x.requires_grad_().square().sum(), x)
            return {"slope": slope}
        def work(n):
            return n, "element"
    """
    source = """
        import torch
        torch.set_default_dtype(torch.float64)
        torch.set_grad_enabled(False)
        torch.set_float32_matmul_precision("high")
        def run(x: torch.Tensor):
            assert torch.get_float32_matmul_precision() == "high"
            return 2 * x
    """
    answer = python_studies.verify(source, problem=problem)
    assert (answer["status"], answer.get("reason")) == ("ok", None)
