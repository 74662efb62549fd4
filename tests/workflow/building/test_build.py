"""What builds, and what is made of a build/ or a harness that is not as it should be."""

import shutil
from dataclasses import replace

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.build import Builder, is_whole
from kernel_ladder.workflow.building.faults import BuildFault
from kernel_ladder.workflow.hardware.toolchain import Tool
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import KERNELS

STEP = "variants/toy/00_plain.cu"
pytestmark = pytest.mark.slow


def status(builder, variant):
    assert (built := builder.build(variant)).ok, built.log
    program, environment = builder.program(variant), builder.toolchain.environment()
    ((_, answer),) = run_cases(program, "verify", ["amount=1 size=33"], environment, 120)
    return answer["status"]


def test_a_variant_may_include_a_file_with_a_main_and_names_of_problems_members(place, planned):
    place.write(
        "old.cu",
        """
        #include <algorithm>
        #include <cerrno>
        template <int kStep> int constant() { return kStep; }
        namespace { int zeroed(int) { return 0; } }
        const int inout = 0;
        template <class T> __global__ void generate(const T* in, T* out, size_t size, T amount) {
          const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < size) out[i] = in[i] + amount;
        }
        int defined_in_another_file();
        int main() { std::generate(&errno, &errno + 1, defined_in_another_file); }
        """,
    )
    place.edit(STEP, "__global__", '#include "../../old.cu"\n__global__')
    place.edit(STEP, "launch(add,", "launch(generate<toy::Byte>,")
    place.edit(STEP, "size, 32)", "size, constant<32>() + zeroed(1) + inout)")
    assert status(*planned()) == "ok"
    builder, variant = planned(KERNELS)
    assert "generate<unsigned char>" in [each.name for each in builder.build(variant).kernels]


@pytest.mark.parametrize(
    "flags", ["[]", "['-arch=sm_90a']", "['-gencode arch=compute_80,code=sm_80']"]
)
def test_wgmma_builds_for_a_gpu_that_has_it(place, planned, flags):
    place.write(STEP, '__global__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }')
    builder, variant = planned(KERNELS, f"++study.toy.flags={flags}")
    assert (built := builder.build(variant)).ok, built.log
    assert "WARPGROUP.ARRIVE" in built.kernels[0].opcodes


def test_an_empty_or_cut_file_is_made_again(place, planned):
    builder, variant = planned()
    assert status(builder, variant) == "ok"
    program = builder.program(variant)
    for kept_share in (0, 0.5):
        for path in [path for path in (place / "build").rglob("*") if path.is_file()]:
            path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept_share)])
        assert not is_whole(program.parent)
        assert status(builder, variant) == "ok"
    program.write_bytes(program.read_bytes()[:-1])
    builder.compile(variant.path).write_bytes(b"")
    assert not is_whole(program.parent)
    assert status(builder, variant) == "ok" and is_whole(program.parent)


def test_a_second_folder_compiles_only_its_own_source(place, planned, tmp_path, monkeypatch):
    builder, variant = planned()
    assert builder.build(variant).ok
    second = tmp_path / "second"
    shutil.copytree(place.folder, second, ignore=shutil.ignore_patterns("build"))
    calls, call = [], Builder._call
    monkeypatch.setattr(Builder, "_call", lambda *words: calls.append(words[1]) or call(*words))
    project = replace(builder.project, folder=second)
    other = replace(builder, project=project, folder=project.build, plan=None)
    assert status(other, replace(variant, path=second / STEP)) == "ok"
    assert [words[words.index("-c") + 1] for words in calls if "-c" in words] == [second / STEP]


@pytest.mark.parametrize("name", ["harness/json.cpp", "emulation/cuda_fp8.h"])
def test_a_fault_of_the_harness_is_an_error_and_no_outcome(place, planned, name):
    place.write(STEP, f"#include <cuda_fp8.h>\n{place.read(STEP)}")
    place.write(f"kernels/{name}", (ROOT / "kernels" / name).read_text() + "\n#error broken\n")
    builder, variant = planned()
    # Another header in the emulation would compile the whole harness again.
    build = builder.compile if name.startswith("emulation") else lambda _: builder.build(variant)
    with pytest.raises(BuildFault, match=r"(?s)#error broken.* is part of the harness"):
        build(variant.path)
    assert not builder.is_built(variant)


def test_a_compiler_that_is_killed_is_not_the_variants_fault(place, planned):
    place.write("g++", "#!/bin/sh\nkill -9 $$\n")
    (place / "g++").chmod(0o755)
    builder, variant = planned()
    toolchain = replace(builder.toolchain, gxx=Tool(place / "g++", "13"))
    with pytest.raises(BuildFault, match="the variant is not the cause: it was ended by signal 9"):
        replace(builder, toolchain=toolchain).compile(variant.path)


def test_a_warning_fails_only_a_strict_build_and_utf16_is_named(place, planned):
    place.write(STEP, f"{place.read(STEP)}\nstatic int unused;\n")
    builder, variant = planned()
    assert builder.build(variant).ok
    strict = replace(builder, settings=replace(builder.settings, strict=True)).build(variant)
    assert not strict.ok and "unused" in strict.log
    (place / STEP).write_text(place.read(STEP), "utf-16")
    builder, variant = planned()
    assert f"{STEP}: error: no compiler reads UTF-16" in builder.build(variant).log
