"""Makes a run of each GPU's imported steps. It holds nothing that the files do not say."""

import re
from dataclasses import asdict, replace
from typing import Any

from ...analysis.model import run
from ...analysis.model.page_spec import Figure, PageSpec
from ..config.cases import CaseSpace
from ..config.page_specs import page_spec_of
from ..config.schema import Config, Study
from ..ncu.capture import DURATION, Device
from .imported_steps import Step, by_gpu, printable

STUDY = "ncu-import"
_MOST_NAMED = 8


def imported_runs(steps: list[Step], config: Config) -> list[run.StudyRun]:
    gpus = by_gpu(steps)
    runs: list[run.StudyRun] = []
    for device, own in gpus:
        name = _slug(device)
        while name in [each.machine.name for each in runs]:
            name += "-other"
        runs.append(_run(name, device, own, _page_spec(device, own, config, len(gpus))))
    return runs


def gpu_name(device: Device) -> str:
    count = device.multiprocessors
    facts = ", ".join(filter(None, [device.arch, f"{count} SMs" if count else ""]))
    return printable(device.name) or ("Unnamed GPU" + (f" ({facts})" if facts else ""))


def _slug(device: Device) -> str:
    """The machine's name, which is also its folder's."""
    name = gpu_name(device) if device.name else gpu_name(device).replace("GPU", "card")
    words = re.findall(r"[a-z0-9]+", name.lower().replace("sm_", "sm"))
    return "-".join(word for word in words if word not in ("nvidia", "geforce"))[:80] or "card"


def _run(machine: str, device: Device, steps: list[Step], page_spec: PageSpec) -> run.StudyRun:
    facts: dict[str, Any] = asdict(device) | {"name": gpu_name(device)}
    dates = [step.shown.date for step in steps]
    return run.StudyRun(
        format=run.FORMAT,
        study=STUDY,
        machine=run.Machine(machine, "", 0, run.Gpu(**facts, driver="", power_limit_w=None)),
        provenance=run.Provenance(
            date=max(dates) if all(dates) else "",
            commit="",
            method=0,
            nvcc=None,
            gxx="",
            ncu=None,
            arch=device.arch,
            flags=[],
            overrides=[],
            config={"import": [step.file for step in steps]},
        ),
        outline=page_spec,
        sweeps=[],
        variants=[
            _variant(step, parent) for step, parent in zip(steps, [None, *steps], strict=False)
        ],
        ceilings=[],
        results=[
            run.Result(
                variant=step.name,
                case="",
                timed=True,
                status="unverified",
                reason="imported from a profile, which does not hold the kernel's output",
                profile=run.Profile("ok", launches=[each.launch for each in step.captures]),
            )
            for step in steps
        ],
        notes=[],
    )


def _variant(step: Step, parent: Step | None) -> run.Variant:
    return run.Variant(
        name=step.name,
        role="step",
        runs_on="gpu",
        title="",
        description="\n\n".join([_contents(step), *caveats(step)]),
        parent=parent.name if parent else None,
        file=step.file,
        source="",
        fingerprint=step.digest,
        kernels=[],
        sanitizers={},
    )


def _contents(step: Step) -> str:
    kernel, count = step.shown.launch.name, len(step.captures)
    if count == 1:
        return f"One launch of {kernel}, from {step.file}."
    which = "longest" if step.duration_ns else "first"
    if any(each.launch.helper for each in step.captures):
        which += " that is no helper"
    return f"Of {count} launches from {step.file}, the figures show the {which}: {kernel}."


def caveats(step: Step) -> list[str]:
    found = []
    if not step.duration_ns:
        found.append(
            "The file has no duration. To get one, add gpu__time_duration.sum to ncu's --metrics."
        )
    elif untimed := sum(DURATION not in each.launch.counters for each in step.captures):
        found.append(f"Launches without a duration, of which one may be longer: {untimed}.")
    if any(each.launch.helper for each in step.captures):
        found.append(
            "Going by their names, some kernels only set up or check the others, and are passed "
            "over as helpers. To choose yourself, give --kernel or --each-kernel."
        )
    if missing := step.shown.missing:
        more = f", and {len(missing) - _MOST_NAMED} more" if missing[_MOST_NAMED:] else ""
        found.append(f"Without a usable value: {', '.join(missing[:_MOST_NAMED])}{more}.")
    return found


def _page_spec(device: Device, steps: list[Step], config: Config, gpus: int) -> PageSpec:
    sentences = [
        "These steps were read from Nsight Compute's output. Nothing was built, verified or timed "
        "here. Durations are ncu's, from one launch each, so their spread is unknown."
    ]
    if not device.name and len({step.file for step in steps}) > 1:
        sentences.append("The files do not name their GPU, and are taken to share one.")
    if gpus > 1:
        sentences.append(
            f"The files come from {gpus} GPUs. Each has a page, and no ratio spans two."
        )
    study = Study(title="Imported profiles", description=" ".join(sentences))
    standard = page_spec_of(CaseSpace(STUDY, study), config, [])
    figures = [*_own_figures(steps), *(_adapted(each, steps) for each in standard.figures)]
    return replace(standard, headline=[], figures=figures)


def _own_figures(steps: list[Step]) -> list[Figure]:
    timed = [step.name for step in steps if step.duration_ns]
    figures = [
        Figure("bars", "Duration of each step", y=["ncu_ms"]),
        Figure("table", "What each step holds", y=["ncu_ms", "dram_rate", "launches"]),
    ]
    if len(timed) > 1:
        caption = "Below 1 is faster. The ratio holds only if the launches did the same work."
        title, base = "Against the first step", {"variant": timed[:1]}
        figures.insert(1, Figure("table", title, caption, y=["ncu_ms"], relative_to=base))
    return figures


def _adapted(figure: Figure, steps: list[Step]) -> Figure:
    """Imported steps have no cases, and no timing that would mark the first and the last."""
    wanted = dict(figure.filter)
    if rungs := wanted.pop("rung", None):
        ends = {"first": steps[:1], "between": steps[1:-1], "last": steps[-1:]}
        wanted["variant"] = [step.name for rung in rungs for step in ends.get(rung, [])]
    x, panels = ([name for name in axis if name != "case"] for axis in (figure.x, figure.panels))
    return replace(figure, filter=wanted, x=x or ["variant"], panels=panels)
