"""ladder doctor: whether this machine can build, time and profile, and what to do if not."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..config.composition import compose
from ..config.project import Project
from ..config.schema import Config
from ..hardware.architectures import capability
from ..hardware.cores import limit_note
from ..hardware.machine import detect
from ..hardware.prebuilt import Manifest, read_manifest
from ..hardware.toolchain import VERSION_PATTERNS, Toolchain, find_toolchain, locate
from ..system.errors import UserError
from .checks import compilers, gpu, profiler
from .checks.probe_build import FAILED, OK, SKIPPED, WARNING, Finding, ProbeBuild

_ON_PATH = "put the CUDA toolkit's bin/ on the PATH, or set CUDA_HOME."
_INSTALL = {
    "nvcc": f"Install this package with its extra, as in `pip install '.[cuda]'`, or {_ON_PATH}",
    "ncu": f"Install Nsight Compute (conda-forge has nsight-compute), or {_ON_PATH}",
    "compute-sanitizer": f"Only the sanitizers on a GPU need it. For them, {_ON_PATH}",
}
_ANY_ARCH = "sm_90"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if a check fails, as on a machine without a GPU."


def main(project: Project) -> None:
    verdicts: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for finding in _findings(project, Path(scratch), verdicts):
            verdicts[finding.check] = finding.verdict
            print(f"{finding.verdict:<8} {finding.check:<18} {finding.text}", flush=True)
            if finding.remedy:
                print(f"{'':<27} {finding.remedy}", flush=True)
    print(f"\n{_what_works(verdicts)}", flush=True)
    if FAILED in verdicts.values():
        sys.exit(1)


def _findings(project: Project, scratch: Path, verdicts: dict[str, str]) -> Iterator[Finding]:
    """`verdicts` grows as the findings are taken, and decides which checks can be made."""

    def lacking(check: str, *needs: str) -> Finding | None:
        unmet = [need for need in needs if verdicts.get(need) != OK]
        return Finding(check, SKIPPED, f"needs: {', '.join(unmet)}") if unmet else None

    bench = ProbeBuild(scratch, {**os.environ, "LC_ALL": "C"})
    nvcc, nvcc_version = _tool(bench, "nvcc")
    ncu, _ = _tool(bench, "ncu")
    if (manifest := read_manifest()) and not (locate("nvcc") and locate("g++")):
        yield from _findings_without_compiler(bench, manifest, ncu)
        return
    config = _config(project)
    tools = _toolchain(
        [nvcc, ncu], config.build.host_compiler if isinstance(config, Config) else ""
    )
    if isinstance(tools, Toolchain):
        bench = ProbeBuild(scratch, tools.environment())
        yield compilers.check_gxx(bench, tools)
    else:
        yield tools
    yield nvcc
    if isinstance(config, Finding):
        yield config

    if note := limit_note():
        yield Finding("cores", OK, f"{note} Builds and CPU baselines keep to that.")
    yield gpu.check_driver(nvcc_version)
    machine, gpu_id = detect()
    yield from gpu.check_gpu(bench, machine.card, gpu_id)
    if isinstance(tools, Toolchain) and tools.nvcc and not lacking("build", "g++", "nvcc"):
        arch = config.build.arch if isinstance(config, Config) else _ANY_ARCH
        yield compilers.check_kernel_builds(
            bench, tools.nvcc.path, tools.gxx.path, machine.card, arch
        )
    else:
        yield Finding("build", SKIPPED, "needs: g++, nvcc")
    yield lacking("kernel", "driver", "card", "build") or compilers.check_kernel_runs(bench)

    yield ncu
    ncu_path = locate("ncu") or Path("ncu")
    yield lacking("ncu module", "ncu") or profiler.check_module(ncu_path)
    yield lacking("counters", "ncu", "kernel") or profiler.check_counters(
        bench, ncu_path, compilers.probe_program(bench)
    )
    sanitizer, _ = _tool(bench, "compute-sanitizer")
    yield replace(sanitizer, verdict=WARNING) if sanitizer.verdict == FAILED else sanitizer
    if isinstance(tools, Toolchain) and isinstance(config, Config) and verdicts["g++"] == OK:
        yield from compilers.check_libraries(bench, tools, config)
    else:
        yield Finding("libraries", SKIPPED, "needs: g++, configs")


def _findings_without_compiler(
    bench: ProbeBuild, manifest: Manifest, ncu: Finding
) -> Iterator[Finding]:
    """On the node of a bundle whose programs are prebuilt."""
    yield gpu.check_driver(manifest.nvcc)
    machine, gpu_id = detect()
    yield from gpu.check_gpu(bench, machine.card, gpu_id)
    text = f"prebuilt for {manifest.arch}, by nvcc {manifest.nvcc} and g++ {manifest.gxx}"
    if machine.card and capability(machine.card.arch) != capability(manifest.arch):
        remedy = f"Make the bundle with --prebuilt {machine.card.arch}."
        yield Finding("programs", FAILED, text, remedy)
    else:
        yield Finding("programs", OK, text)
    yield ncu
    if path := locate("ncu"):
        yield profiler.check_module(path)
    yield Finding("counters", SKIPPED, "needs: nvcc. A run tries them before it profiles")


def _tool(bench: ProbeBuild, name: str) -> tuple[Finding, str]:
    """And its version."""
    path = locate(name)
    if path is None:
        return Finding(name, FAILED, "not found", _INSTALL[name]), ""
    answer = bench.call(path, "--version", seconds=10)
    if not answer.ok:
        return Finding(name, FAILED, f"{path} does not run: {answer.complaint}", _INSTALL[name]), ""
    version = answer.find(VERSION_PATTERNS[name])
    return Finding(name, OK, f"{version or 'of unknown version'} at {path}"), version


def _toolchain(cuda_tools: list[Finding], host_compiler: str) -> Toolchain | Finding:
    # Finding the toolchain asks each tool for its version, and would wait for ever.
    if hanging := [each.check for each in cuda_tools if "no answer within" in each.text]:
        return Finding("g++", SKIPPED, f"needs: {', '.join(hanging)}")
    try:
        return find_toolchain(host_compiler)
    except UserError as error:
        return Finding("g++", FAILED, "not found", str(error).removeprefix("g++ was not found. "))
    except (OSError, UnicodeError) as error:
        remedy = "Take the broken tool off the PATH, or install it again."
        return Finding(
            "g++", FAILED, f"g++, nvcc or ncu does not tell its version: {error}", remedy
        )


def _config(project: Project) -> Config | Finding:
    try:
        return compose(project, [])[0].config
    except (UserError, OSError) as error:
        return Finding("configs", FAILED, "this folder's configs cannot be read", str(error))


def _what_works(verdicts: dict[str, str]) -> str:
    def passed(*checks: str) -> bool:
        return all(verdicts.get(check) == OK for check in checks)

    reading = "`ladder render`, `compare`, `export` and `import` of CSV files need Python alone."
    if passed("programs", "driver", "card"):
        return "This machine can verify and time the bundle's programs."
    if FAILED not in verdicts.values():
        return "This machine can build, verify, time and profile."
    if "configs" in verdicts:
        return "Mend the configs first: the other commands read them too."
    if passed("kernel"):
        return "Building, verifying and timing work. Reports will have no counters."
    if passed("g++") and not passed("card"):
        return (
            "Without a GPU, `ladder run` still verifies kernels under emulation, times the CPU "
            f"baselines, and reports the recorded GPU runs.\n{reading}"
        )
    return f"`ladder run` cannot measure here yet.\n{reading}"
