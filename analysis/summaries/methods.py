"""A paragraph that says how a run was measured, for a paper. It says only what the run shows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import ceiling_rates
from ..model.run import StudyRun
from .run_tables import gpu_size


def methods(view: DisplayedRun) -> str:
    run = view.run
    parts = (_machine, _build, _verification, _timing, _disturbances, _counters)
    sentences = [sentence for part in parts for sentence in part(run)]
    if ceiling_rates(run):
        sentences.append(
            "Limits derive from hardware ceilings that micro-benchmarks measured in the same run."
        )
    made = run.provenance
    if not view.imported_files:
        commit = f", from commit {made.commit}" * (made.commit != "unknown")
        sentences.append(f"The run was made with Kernel Ladder on {made.date}{commit}.")
    return " ".join(sentences)


def _machine(run: StudyRun) -> Iterator[str]:
    machine = run.machine
    host = f"{machine.cores} cores of {machine.cpu}" if machine.cores else ""
    if gpu := machine.card:
        known = ", ".join([*gpu_size(gpu), *[f"driver {gpu.driver}"] * bool(gpu.driver)])
        yield (
            f"Measurements were taken on one {gpu.name}{f' ({known})' * bool(known)}"
            f"{f', in a host with {host}' * bool(host)}."
        )
    elif host:
        yield f"Measurements were taken on {host}, with no GPU."


def _build(run: StudyRun) -> Iterator[str]:
    made = run.provenance
    compilers = [f"nvcc {made.nvcc} for {made.arch}"] * bool(made.nvcc)
    compilers += [f"g++ {made.gxx}"] * bool(made.gxx)
    if compilers:
        flags = f" (flags: {' '.join(dict.fromkeys(made.flags))})" if made.flags else ""
        yield f"The code was compiled with {' and '.join(compilers)}{flags}."
    if run.libraries:
        versions = ", ".join(f"{name} {version}" for name, version in run.libraries.items())
        yield f"Python code ran with {versions}, and its first call was discarded."


def _verification(run: StudyRun) -> Iterator[str]:
    counts = Counter(result.status for result in run.results)
    if run.provenance.gxx and counts["ok"] + counts["failed"]:
        emulated = any(variant.runs_on == "emulation" for variant in run.variants)
        yield (
            "Whole outputs on seeded random input were compared with a reference"
            f"{', GPU kernels under emulation' * emulated}: "
            f"{counts['ok']:,} of {counts['ok'] + counts['failed']:,} were right"
            f"{', and a variant that failed was not timed' * bool(counts['failed'])}."
        )
        if counts["unverified"]:
            yield f"Another {counts['unverified']:,} could not be verified."


def _timing(run: StudyRun) -> Iterator[str]:
    timed = [result for result in run.results if result.timings]
    if not timed:
        return
    places = {variant.name: variant.runs_on.upper() for variant in run.variants}
    ways = dict.fromkeys((places[r.variant], t.clock, t.cache) for r in timed for t in r.timings)
    for place, clock, cache in ways:
        timer = "CUDA events" if clock == "events" else "the wall clock"
        state = "L2 flushed before each sample" if cache == "cold" else "warm caches"
        yield f"{place} variants were timed by {timer}, with {state}."
    counts = [len(result.timings) for result in timed]
    samples = formatting.span(
        len(timing.samples_ms) for result in timed for timing in result.timings
    )
    if max(counts) > 1:
        yield (
            f"Each time is the median of the medians of {formatting.span(counts)} processes, "
            f"each with {samples} samples. Intervals are at 95% confidence, by Student's t over "
            "the logarithms of the processes' medians, and by Welch's t for ratios."
        )
    else:
        yield (
            f"Each time is the median of {samples} samples from one process, so its "
            "95% interval leaves out the spread between processes."
        )
    if precision := _setting(run, "timing", "precision"):
        short = sum(not all(timing.converged for timing in result.timings) for result in timed)
        yield f"Sampling aimed to know each process's median to {100 * precision:g}%" + (
            f"; {short:,} of {len(timed):,} times ran out of their budget first." if short else "."
        )


def _disturbances(run: StudyRun) -> Iterator[str]:
    on_gpu = {variant.name for variant in run.variants if variant.runs_on == "gpu"}
    results = [result for result in run.results if result.variant in on_gpu]
    if clocks := [mhz for result in results for each in result.timings for mhz in each.sm_mhz]:
        mhz = formatting.span(clocks)
        yield f"The harness set no clocks; the SMs ran at {mhz} MHz while timed."
    if disturbed := sum(any(each.disturbed for each in result.timings) for result in results):
        yield f"Throttling or another process disturbed {disturbed:,} of the times."


def _counters(run: StudyRun) -> Iterator[str]:
    profiles = [each.profile for each in run.results if each.profile and each.launches]
    if profiles:
        tool = " ".join(filter(None, ["Nsight Compute", run.provenance.ncu]))
        replay = " and ".join(dict.fromkeys(profile.replay for profile in profiles))
        locked = ", at base clocks" if _setting(run, "ncu", "clock_control") == "base" else ""
        apart = ", in runs apart from the timed ones" * any(each.timings for each in run.results)
        yield f"Hardware counters come from {tool} with {replay} replay{locked}{apart}."
    if seconds := [result.energy.seconds for result in run.results if result.energy]:
        yield (
            "Energy is the whole GPU's, idle power included, from NVML's counter over at least "
            f"{formatting.number(min(seconds))} s of repeated runs."
        )


def _setting(run: StudyRun, group: str, name: str) -> Any:
    return (run.provenance.config.get(group) or {}).get(name)
