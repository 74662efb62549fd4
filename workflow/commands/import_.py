"""ladder import: a report from files that Nsight Compute wrote elsewhere."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...analysis.derived import formatting
from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.explain.kernels import KernelSummary, summaries_of
from ...analysis.model.run import StudyRun, encode
from ..config.composition import compose
from ..config.project import Project
from ..ncu.csv.numbers import MARKS
from ..runs.imported_kernels import with_helpers_marked
from ..runs.imported_run import STUDY, caveats, imported_runs
from ..runs.imported_steps import (
    Step,
    counters_digest,
    kernel_steps,
    printable,
    read_file,
    step_names,
    with_gpu_name,
)
from ..runs.rendering import write_report
from ..system.errors import UserError
from ..system.files import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="FILE", help="an .ncu-rep, CSV or console text, for each step"
    )
    parser.add_argument(
        "--kernel", default="", metavar="TEXT", help="only launches with this in the kernel's name"
    )
    parser.add_argument(
        "--each-kernel", action="store_true", help="a step for each kernel, not for each file"
    )
    parser.add_argument(
        "--card", default="", metavar="NAME", help="the GPU of files that do not name theirs"
    )
    parser.add_argument(
        "--decimal", choices=MARKS, help="the decimal mark of files whose numbers do not tell"
    )


def main(
    project: Project,
    words: list[str],
    kernel: str,
    card: str,
    decimal: str | None,
    each_kernel: bool = False,
) -> None:
    steps = _read_steps([Path(word) for word in words], kernel, card, decimal)
    if each_kernel:
        steps = kernel_steps(steps)
    else:
        steps = [replace(step, captures=with_helpers_marked(step.captures)) for step in steps]
    runs = imported_runs(steps, compose(project, [])[0].config)
    _store(project.results / "imported", runs)
    project.rendered.unlink(missing_ok=True)
    write_report(project, [DisplayedRun(each, "recorded") for each in runs], [])
    by_name = {step.name: step for step in steps}
    for each in runs:
        assert each.machine.card
        print(each.machine.card.name)
        said = set()
        for step in (by_name[variant.name] for variant in each.variants):
            print(*_lines(step), sep="\n")
            for caveat in caveats(step):
                if (step.file, caveat) not in said:
                    print(f"    {printable(caveat)}")
                said.add((step.file, caveat))
    if len(runs) > 1:
        print("Each GPU has a page of its own, and no ratio spans two.")
        if not all(step.shown.device.name for step in steps):
            print("If an unnamed GPU is one of the others, give its name with --card.")
    print("The report is reports/html/index.html, and the run is results/imported")


def _read_steps(paths: list[Path], kernel: str, gpu: str, decimal: str | None) -> list[Step]:
    """All of them or none, with every file's mistake told at once."""
    steps, mistakes = [], []
    for path, name in zip(paths, step_names(paths), strict=True):
        try:
            captures = [with_gpu_name(each, gpu) for each in read_file(path, decimal, kernel)]
        except (UserError, OSError) as error:
            mistakes.append(printable(f"{path}: {getattr(error, 'strerror', None) or error}"))
        else:
            steps.append(Step(name, printable(path.name), counters_digest(captures), captures))
    if mistakes:
        raise UserError("\n".join(mistakes))
    return steps


def _store(folder: Path, runs: list[StudyRun]) -> None:
    """In place of the last import."""
    files = {folder / each.machine.name / f"{STUDY}.json": each for each in runs}
    for path, each in files.items():
        write_whole(path, encode(each))
    for old in set(folder.glob(f"*/{STUDY}.json")) - files.keys():
        old.unlink()
        with suppress(OSError):
            old.parent.rmdir()


def _lines(step: Step) -> list[str]:
    kernels = summaries_of([each.launch for each in step.captures], [])
    shown = next(each for each in kernels if each.shown)
    if len(kernels) == 1:
        lines = [f"  {step.name}: {_described(shown)}"]
    else:
        count = f"{len(step.captures)} launches of {len(kernels)} kernels"
        lines = [f"  {step.name}: {count}; its figures are those of {shown.name}"]
        for each in kernels:
            lines.append(
                f"    {each.name}{' (a helper)' if each.helper else ''}: {_described(each)}"
            )
    return [printable(line) for line in lines]


def _described(kernel: KernelSummary) -> str:
    facts = ["1 launch" if kernel.launches == 1 else f"{kernel.launches} launches"]
    if kernel.duration_ms:
        which = "" if kernel.launches == 1 else "the longest "
        facts.append(f"{which}{formatting.number(kernel.duration_ms)} ms under ncu")
    return f"{', '.join(facts)}. {kernel.findings[0].title}."
