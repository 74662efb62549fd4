"""Profiles from public repositories: their launches, the kernel under study, and its finding."""

import pytest
from ncu_exports import public_sample

from kernel_ladder.analysis.derived.counters import counter_columns
from kernel_ladder.analysis.explain.kernels import bare_name, summaries_of
from kernel_ladder.analysis.model.run import Profile
from kernel_ladder.workflow.ncu.capture import DURATION
from kernel_ladder.workflow.runs.imported_kernels import with_helpers_marked
from kernel_ladder.workflow.runs.imported_steps import read_file

SQUARE = "square_kernel_0d1d234"
HISTOGRAM = "text-full-set-mixed-units-histogram.txt"
# Launches, the first one's nanoseconds, the kernel under study, and its bottleneck.
READINGS = {
    "text-two-kernels-shell-prompt.txt": (2, 5920, SQUARE, "dram"),
    "text-17-launches-random-fill-longest.txt": (17, 14460, SQUARE, "latency"),
    "text-old-two-runs-program-output.txt": (2, 13_260_000, "sg2bmm_bs1", "l2"),
    "text-old-metrics-only-no-duration.txt": (2, None, "ampere_sgemm", "unknown"),
    HISTOGRAM: (5, 1_780_000, "count_kmers_kernel", "hot_slice"),
    "text-no-preamble-tensor-pipe.txt": (1, 2_950_000, "gemm_mma_opt_kernel", "tensor"),
    "metrics-strided-stores-rtx50.csv": (1, 163_072, "transpose_naive", "uncoalesced_stores"),
    "details-grid-too-small.csv": (1, 10340, "flash_fwd_splitkv_kernel", "few_blocks"),
    "details-full-set-with-rules.csv": (1, 21_058_944, "copy_blocked", "uncoalesced"),
    "own-four-kernels-raw.csv": (7, 247_919_808, "sum0_atomic", "atomics"),
    "own-debug-build.txt": (1, 772_350, "sum1_shared", "debug_build"),
}


def launches(name):
    return [each.launch for each in with_helpers_marked(read_file(public_sample(name), None, ""))]


@pytest.mark.parametrize("name", READINGS)
def test_each_has_its_launches_its_kernel_and_its_bottleneck(name):
    count, nanoseconds, kernel, bottleneck = READINGS[name]
    found = launches(name)
    assert (len(found), found[0].counters.get(DURATION)) == (count, nanoseconds)
    (shown,) = [each for each in summaries_of(found, []) if each.shown]
    assert shown.name.startswith(kernel)
    assert shown.findings[0].rule.name == bottleneck


def test_each_kernel_of_a_file_gets_a_finding_of_its_own():
    kernels = summaries_of(launches("own-four-kernels-raw.csv"), [])
    assert [(k.name, k.launches, k.helper, k.findings[0].rule.name) for k in kernels] == [
        ("fill_random", 1, True, "few_blocks"),
        ("sum0_atomic", 2, False, "atomics"),
        ("sum1_shared", 2, False, "atomics"),
        ("sum2_shuffle", 2, False, "long_scoreboard"),
    ]


def test_each_launch_keeps_its_own_unit():
    durations = [each.counters[DURATION] for each in launches(HISTOGRAM)]
    assert durations == [1_780_000, 1_540_000, 1_150_000, 770_210, 388_960]
    first, second = launches("text-old-metrics-only-no-duration.txt")
    assert [each.counters["dram__bytes_read.sum"] for each in (first, second)] == [9.55e6, 908_670]


def test_rtx_50s_names_for_device_memory_fill_the_columns():
    profile = Profile("ok", launches=launches("metrics-strided-stores-rtx50.csv"))
    columns = counter_columns(profile, [], [])
    assert (columns["dram_mb"], columns["dram_rate"]) == pytest.approx((23.4, 143.5), abs=0.05)


@pytest.mark.parametrize(
    "name",
    [
        "scale",
        "scale(float *, int)",
        "void a::<unnamed>::scale<b::c<(int)4>, d()::[lambda() (instance 1)]>(T1)",
        "unnamed>::scale(const __half *)",
        "(anonymous namespace)::scale(int)",
        "__main__::scale[abi:v1](Array<int>)",
    ],
)
def test_a_kernels_bare_name(name):
    assert bare_name(name) == "scale"
