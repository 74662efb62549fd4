import re
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from known_answers import streams_of
from shipped import variants_of
from standalone import skip_if_tsan_cannot_start
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.studies.sources import find_variants

MIB = 1 << 20
THREADED = ["03_host_xor", "05_pinned_ring", "06_cpu_and_gpu"]
THREAD_SANITIZER = ["-fsanitize=thread", "-O1", "-g1"]


@pytest.mark.parametrize(("cipher", "key_bytes"), [("salsa20", 32), ("aes-ctr", 16)])
@pytest.mark.parametrize("variant", variants_of("transfer"))
def test_known_answers(variant, cipher, key_bytes, vectors, transform):
    streams = streams_of(
        line
        for line in vectors(cipher)
        if len(line["key"]) == 2 * key_bytes and line.get("rounds", 20) == 20
        if line["offset"] < MIB
    )
    jobs = [
        ({"cipher": cipher, "key": each.key, "iv": each.iv, "streams": 1 + i % 5}, each.message)
        for i, each in enumerate(streams)
    ]
    for stream, output in zip(streams, transform("transfer", variant, jobs), strict=True):
        stream.check(output)


@pytest.mark.parametrize("step", [name for name in variants_of("transfer") if name[0].isdigit()])
def test_a_card_too_small_for_the_aes_tables_skips_only_that_cipher(step, emulate, monkeypatch):
    monkeypatch.setenv("LADDER_EMULATED_SHARED_KIB", "99")
    # Step 06 leaves less than 4 MiB to the CPU.
    cases = [{"cipher": "aes-ctr", "size": 5 * MIB}, {"cipher": "salsa20", "size": 999}]
    aes, salsa = emulate("transfer", step, cases)
    assert (aes["status"], salsa["status"]) == ("invalid", "ok")
    assert "needs 128 KiB of shared memory" in aes["reason"] and "99" in aes["reason"]


class WithStandIns(Builder):
    """Builds a step with four cores, and a cipher that needs no emulated kernel."""

    def sources(self, variant):
        kept = [
            path
            for path in super().sources(variant)
            if path.parent.name not in ("aes", "salsa20") and path.name != "cipher.cu"
        ]
        return [*kept, Path(__file__).with_name("stand_ins.cpp")]

    def _link_flags(self):
        wrapped = ("sched_getaffinity", "sched_setaffinity", "posix_memalign")
        wraps = [f"-Wl,--wrap={name}" for name in wrapped]
        return [*self.settings.host_flags, *wraps, *super()._link_flags()]


@pytest.fixture
def with_stand_ins(tmp_path, objects, locked):
    """`with_stand_ins(variant, size, flags)` verifies one case, and gives all that it printed.

    Files in tmp_path replace those of the checkout.
    """
    Workplace(tmp_path).with_objects(objects)

    def run(variant, size, flags=()):
        project, toolchain = Project(tmp_path), find_toolchain()
        build = compose(project, ["build.strict=true"])[0].config.build
        build = replace(build, host_flags=[*build.host_flags, *flags])
        builder = WithStandIns(
            project, toolchain, build, build.arch, project.build, HOST, "transfer"
        )
        (source,) = [each for each in find_variants(project, "transfer") if each.name == variant]
        with locked("stand-ins"):
            outcome = builder.build(source)
        assert outcome.ok, outcome.log
        done = subprocess.run(
            [builder.program(source), "verify", "-"],
            input=f"cipher=stand-in size={size} streams=7\n",
            env=toolchain.environment() | {"TSAN_OPTIONS": "halt_on_error=1 atexit_sleep_ms=0"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        skip_if_tsan_cannot_start(done.stderr)
        return done.stdout + done.stderr

    return run


def counters(printed):
    assert re.search(r'"status": ?"ok"', printed), printed
    return {name: int(value) for name, value in re.findall(r"(\w+_bytes)=(\d+)", printed)}


def plant(folder, relative, old, new):
    Workplace(folder).write(relative, (ROOT / relative).read_text())
    Workplace(folder).edit(relative, old, new)


@pytest.mark.parametrize("variant", THREADED)
def test_the_host_threads_hand_over_without_a_race(variant, with_stand_ins):
    printed = with_stand_ins(variant, 12 * MIB + 1, THREAD_SANITIZER)
    assert "ThreadSanitizer" not in printed
    counted = counters(printed)
    assert counted["gpu_bytes"] > 0
    assert (counted["cpu_bytes"] > 0) == (variant == "06_cpu_and_gpu")


@pytest.mark.parametrize("variant", THREADED)
def test_a_cursor_that_is_not_atomic_is_caught(variant, with_stand_ins, tmp_path):
    plain = """struct {
        std::size_t at = 0;
        std::size_t fetch_add(std::size_t bytes) { return (at += bytes) - bytes; }
        std::size_t load() const { return at; }
    } next_;"""
    plant(tmp_path, "kernels/transfer/cursor.hpp", "std::atomic<std::size_t> next_{0};", plain)
    printed = with_stand_ins(variant, 12 * MIB + 1, THREAD_SANITIZER)
    # The first report is of the cursor itself, or of a piece that it handed to two threads.
    assert "ThreadSanitizer: data race" in printed


def test_a_pool_that_does_not_publish_its_results_is_caught(with_stand_ins, tmp_path):
    relaxed = "busy_.store(false, std::memory_order_relaxed);"
    plant(tmp_path, "kernels/harness/threads.cpp", "busy_ = false;", relaxed)
    assert "ThreadSanitizer: data race" in with_stand_ins("03_host_xor", MIB, THREAD_SANITIZER)


def test_the_rings_memory_does_not_grow_with_the_message(with_stand_ins):
    def pinned_and_on_card(variant, size):
        return counters(with_stand_ins(variant, size))["cuda_bytes"]

    # Four threads have two slots each, on the host and on the GPU, and share a slot of zeros.
    assert pinned_and_on_card("05_pinned_ring", 20 * MIB) == 17 * MIB
    assert pinned_and_on_card("05_pinned_ring", 80 * MIB + 1) == 17 * MIB
    assert pinned_and_on_card("00_pageable", 20 * MIB) == 20 * MIB


@pytest.mark.parametrize(
    ("variant", "size", "reason"),
    [
        ("01_pinned", 256 * MIB, r"cannot pin \d+ bytes of host memory: .*smaller size.*ulimit -l"),
        ("00_pageable", 256 * MIB, r"cannot allocate \d+ bytes on the host: use a smaller size"),
        # The message, the result and the reference fit with their guards, but not a fourth copy.
        ("00_pageable", 96 * MIB, r"cannot allocate 100663296 bytes on the GPU: use a smaller"),
    ],
    ids=["pinned", "host", "gpu"],
)
def test_a_lack_of_memory_fails_one_case_clearly(variant, size, reason, build, tmp_path):
    program, limited = build("transfer", variant)[0], tmp_path / "limited"
    limits = f"ulimit -s 1024 && ulimit -v {500 * 1024}"
    limited.write_text(f'#!/bin/sh\n{limits} && exec {shlex.quote(str(program))} "$@"\n')
    limited.chmod(0o755)
    cases = [f"cipher=salsa20 size={each} streams=1" for each in (size, 4097)]
    environment = find_toolchain().environment() | {"MALLOC_ARENA_MAX": "1"}
    (_, large), (_, small) = run_cases(limited, "verify", cases, environment, 120)
    assert large["status"] == "failed"
    assert re.match(reason, large["reason"]), large
    assert small["status"] == "ok", small
