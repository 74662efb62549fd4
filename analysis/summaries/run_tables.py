"""The tables about a run itself: what was verified, the ceilings, and its provenance."""

import shlex
from collections import Counter
from dataclasses import replace

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..derived.rates import peak_rate, rate, rate_unit
from ..figures.grid import Cell, Grid
from ..figures.labels import labels_of
from ..model.case import parse_case
from ..model.run import Gpu, StudyRun, Variant
from .conclusions import Headline

_STATUSES = ("ok", "failed", "skipped", "unverified")


def headline_grid(headlines: list[Headline]) -> Grid | None:
    """Without the columns that no case fills."""
    columns = {
        "case": [each.case for each in headlines],
        "Fastest step": [each.variant for each in headlines],
        "Throughput (95% interval)": [each.rate for each in headlines],
        "Sustained": [each.sustained for each in headlines],
        "Share of limit": [each.share for each in headlines],
        "Against the first step": [each.over_first for each in headlines],
        "Against the best baseline": [each.over_baseline for each in headlines],
    }
    filled = [[title, *texts] for title, texts in columns.items() if set(texts) - {"–"}]
    lines = [list(line) for line in zip(*filled, strict=True)]
    if not lines:
        return None
    grid = Grid.plain(lines[0], lines[1:], labels=(0, 1))
    for line, each in zip(grid.body, headlines, strict=True):
        line[:] = [
            replace(c, words=each.share_in_words) if c.text == each.share else c for c in line
        ]
    return grid


def verification(view: DisplayedRun) -> Grid:
    counts = Counter((result.variant, result.status) for result in view.run.results)
    labels, lines = labels_of(view), []
    for variant in view.run.variants:
        sanitizers = ", ".join(
            f"{tool} {'clean' if found.status == 'ok' else 'FAILED'}"
            for tool, found in variant.sanitizers.items()
        )
        lines.append(
            [
                variant.name,
                formatting.PLACES[variant.runs_on],
                *(f"{counts[variant.name, status]:,}" for status in _STATUSES),
                sanitizers or "–",
            ]
        )
    header = ["variant", "Ran", "Cases right", "Failed", "Skipped", "Unverified", "Sanitizers"]
    grid = Grid.plain(header, lines)
    # A download stands alone. The page says once which variants are stale.
    for line, variant in zip(grid.body, view.run.variants, strict=True):
        if view.is_stale(variant):
            line[0] = Cell(f"{variant.name} (stale)", "label", words=labels.variant(variant.name))
    return grid


def verified_and_compiled(view: DisplayedRun) -> Grid:
    """What is known without a GPU. Of several kernels, the most that one takes."""
    counts = Counter((result.variant, result.status) for result in view.run.results)
    failed = {result.variant for result in view.run.results if result.failed_itself}
    lines = []
    for variant in view.run.variants:
        right = counts[variant.name, "ok"]
        outcome = f"right {formatting.PLACES[variant.runs_on]}" if right else "unverified"
        if not right and not counts[variant.name, "unverified"]:
            outcome = "not run"
        sizes = [
            (each.registers, each.spill_bytes, each.shared_bytes, sum(each.opcodes.values()))
            for each in variant.kernels
        ]
        compiled = [f"{max(each):,}" for each in zip(*sizes, strict=True)] or ["–"] * 4
        lines.append(
            [variant.name, "failed" if variant.name in failed else outcome, f"{right:,}", *compiled]
        )
    header = ["variant", "Result", "Cases right"]
    if any(variant.kernels for variant in view.run.variants):
        header += ["Registers", "Spills (B)", "Static shared (B)", "Instructions"]
    return Grid.plain(header, [line[: len(header)] for line in lines], labels=(0, 1))


def skip_reasons(run: StudyRun, variant: Variant) -> list[str]:
    skipped = [
        each for each in run.results if each.variant == variant.name and each.status == "skipped"
    ]
    return list(dict.fromkeys(each.reason for each in skipped if each.timed))[:5]


def kernels(variant: Variant) -> Grid | None:
    header = ["kernel", "Registers", "Spills (B)", "Stack (B)", "Static shared (B)", "Instructions"]
    lines = [
        [
            kernel.name,
            *map(formatting.number, (kernel.registers, kernel.spill_bytes, kernel.stack_bytes)),
            *map(formatting.number, (kernel.shared_bytes, sum(kernel.opcodes.values()))),
        ]
        for kernel in variant.kernels
    ]
    return Grid.plain(header, lines) if lines else None


def ceilings(run: StudyRun) -> list[tuple[str, float, str]]:
    return [
        (parse_case(result.case)["ceiling"], measured, rate_unit(result) or "")
        for result in run.ceilings
        if (measured := rate(result))
    ]


def ceilings_grid(run: StudyRun) -> Grid | None:
    peaks = [peak_rate(result) or 0 for result in run.ceilings if rate(result)]
    lines = [
        [name, formatting.number(value), formatting.number(peak), unit]
        for (name, value, unit), peak in zip(ceilings(run), peaks, strict=True)
    ]
    return Grid.plain(["ceiling", "Rate", "Fastest sample", "Unit"], lines) if lines else None


def provenance(view: DisplayedRun) -> dict[str, str]:
    """Only what the run knows."""
    run, machine, made = view.run, view.run.machine, view.run.provenance
    facts = _gpu_facts(run, machine.card) if machine.card else {}
    if view.imported_files:
        facts["Command"] = shlex.join(["ladder", "import", *view.imported_files])
    else:
        tools = {"nvcc": made.nvcc, "g++": made.gxx, "ncu": made.ncu, **run.libraries}
        facts |= {
            "CPU": f"{machine.cpu}, {machine.cores} cores",
            "Tools": _known(*(version and f"{name} {version}" for name, version in tools.items())),
            "Flags": " ".join([f"-arch={made.arch}", *made.flags]),
            "Source": f"commit {made.commit}, method {made.method}, run format {run.format}",
            "Reused rows": _reused(run),
            "Command": shlex.join(["ladder", "run", *made.overrides]),
        }
    return {name: fact for name, fact in facts.items() if fact}


def _reused(run: StudyRun) -> str:
    commits = Counter(each.commit for each in run.results if each.timed and each.commit)
    commits.pop(run.provenance.commit, None)
    return ", ".join(f"{count:,} measured at commit {name}" for name, count in commits.items())


def _gpu_facts(run: StudyRun, gpu: Gpu) -> dict[str, str]:
    seen = [mhz for result in run.results for each in result.timings for mhz in each.sm_mhz]
    return {
        "GPU": _known(
            gpu.name, *gpu_size(gpu), gpu.l2_bytes and f"{formatting.size(gpu.l2_bytes)} of L2"
        ),
        "Driver": gpu.driver,
        "Clocks": _known(
            gpu.sm_mhz and f"SM up to {gpu.sm_mhz:,} MHz",
            seen and f"{formatting.span(seen)} MHz while timing",
            gpu.memory_mhz and f"memory {gpu.memory_mhz:,} MHz",
            gpu.power_limit_w and f"power limit {formatting.number(gpu.power_limit_w)} W",
        ),
    }


def gpu_size(card: Gpu) -> list[str]:
    """What is known of it, and not in its name already."""
    facts = [card.arch, card.multiprocessors and f"{card.multiprocessors} SMs"]
    facts.append(card.memory_bytes and f"{card.memory_bytes / 2**30:.0f} GiB")
    return [str(fact) for fact in facts if fact and str(fact) not in card.name]


def _known(*facts: object) -> str:
    return ", ".join(str(fact) for fact in facts if fact)
