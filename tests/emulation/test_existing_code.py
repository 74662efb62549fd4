"""What existing files bring along must never keep a wrong kernel from failing, nor a right one
from passing. There is no nvcc here, so only g++ is paid for."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from workplace import Workplace

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.measuring.stages import verify
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.runs.rows import left_out_warnings

FEATURES = Path(__file__).parents[1] / "features"
RIGHT, WRONG = "y[i] = 2 * x[i] + 3;", "y[i] = x[i];"
PTX = 'asm("fma.rn.f32 %0, %1, 2., 3.;" : "=f"(y[i]) : "f"(x[i]));'
LEFT_OUT = "code under __CUDA_ARCH__ was left out, and needs a GPU: the emulation lacks inline PTX"

STEP = """// A step.
{head}
#include "ordinary/problem.hpp"

__global__ void kernel(const float* x, float* y) {{
  const int i = threadIdx.x;
{body}
}}

struct Step : ladder::Variant<Ordinary> {{
  void run(cudaStream_t stream) override {{
    {call}
    kernel<<<1, size, 0, stream>>>(x.data(), y.data());
  }}
}};
LADDER_VARIANT(Step)
"""

STREAMS = """#include <iostream>
#include <fstream>
#include <bits/stdc++.h>
#include <unistd.h>
using namespace std;
void report(int n) {
  ofstream out("/dev/null");
  out << "n=" << n << ' ' << "<<<" << setw(3) << (n << 1) << R"(>>>)" << 1'000 << 'a' << endl;
  vector<vector<vector<int>>>(1).swap(*make_unique<vector<vector<vector<int>>>>());
}"""

LIBRARIES = """#include <cublas_v2.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <cuda_profiler_api.h>
#include <thrust/device_vector.h>
#include <cub/device/device_reduce.cuh>
cublasHandle_t handle;
int main() { return cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS; }"""

BOTH_SIDES = """__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return __shfl_sync(1u << threadIdx.x % 32, 2, threadIdx.x);
#else
  return 1;
#endif
}"""


def by_arch(new, old=None):
    return f"#if __CUDA_ARCH__ >= 800\n{new}\n" + (f"#else\n{old}\n" if old else "") + "#endif"


@pytest.fixture
def judge(tmp_path, objects):
    """`judge(body)` gives the verdict on a kernel with that body, and the run's warnings."""
    shutil.copytree(FEATURES, tmp_path, dirs_exist_ok=True)
    place = Workplace(tmp_path).with_objects(objects)

    def verdict(body, head="", call=""):
        place.write(
            "variants/ordinary/00_launches.cu", STEP.format(body=body, head=head, call=call)
        )
        plan = make_plan(Project(place.folder), ["studies=ordinary"])
        plan = replace(plan, toolchain=replace(plan.toolchain, nvcc=None))
        (variant,) = (study := plan.studies["ordinary"]).variants
        Builder.for_plan(plan, HOST, "ordinary").build(variant.source)
        verify.verify(plan, variant)
        answer = verify.verdicts(plan, variant)["size=100"]
        return answer["status"], answer.get("reason", ""), left_out_warnings(plan, study)

    return verdict


@pytest.mark.parametrize(
    "parts",
    [
        {"body": WRONG, "head": STREAMS, "call": "report(size);"},
        {"body": WRONG, "head": LIBRARIES},
        {"body": by_arch(WRONG, RIGHT)},
    ],
    ids=["the standard library's streams", "unused libraries", "only the code for a GPU"],
)
def test_a_wrong_kernel_fails_by_its_result(judge, parts):
    status, reason, warnings = judge(**parts)
    assert (status, warnings) == ("failed", []) and reason.startswith("y[0] is "), reason


def test_a_function_keeps_its_host_code_on_the_host(judge):
    body = by_arch("y[i] = side() * x[i] + 3;")
    assert judge(body, BOTH_SIDES, "if (side() != 1) return;") == ("ok", "", [])


@pytest.mark.parametrize(
    ("fallback", "expected"), [(RIGHT, "ok"), (WRONG, "failed"), (None, "unverified")]
)
def test_code_that_was_left_out_is_said_to_be(judge, fallback, expected):
    status, reason, (warning,) = judge(by_arch(PTX, fallback))
    assert status == expected and LEFT_OUT in reason and LEFT_OUT in warning


def test_a_library_that_is_called_needs_a_gpu(judge):
    status, reason, _ = judge(RIGHT, LIBRARIES, "cublasDestroy(handle);")
    assert (status, reason) == ("unverified", "needs a GPU: the emulation lacks cublasDestroy")
