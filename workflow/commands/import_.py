"""ladder import: a report from files that Nsight Compute wrote elsewhere."""

import argparse
from contextlib import suppress
from pathlib import Path

from ...analysis.derived import formatting
from ...analysis.derived.displayed_run import DisplayedRun
from ...analysis.model.run import StudyRun, encode
from ..config.composition import compose
from ..config.project import Project
from ..ncu.csv.numbers import MARKS
from ..runs.imported_run import STUDY, caveats, imported_runs
from ..runs.imported_steps import Step, printable, read_file, step_names, with_gpu_name
from ..runs.rendering import write_report
from ..system.errors import UserError
from ..system.files import digest, write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="FILE", help="an .ncu-rep file or a CSV export, for each step"
    )
    parser.add_argument(
        "--kernel", default="", metavar="TEXT", help="only launches with this in the kernel's name"
    )
    parser.add_argument(
        "--card", default="", metavar="NAME", help="the GPU of files that do not name theirs"
    )
    parser.add_argument(
        "--decimal", choices=MARKS, help="the decimal mark of files whose numbers do not tell"
    )


def main(project: Project, words: list[str], kernel: str, card: str, decimal: str | None) -> None:
    steps = _read_steps([Path(word) for word in words], kernel, card, decimal)
    runs = imported_runs(steps, compose(project, [])[0].config)
    _store(project.results / "imported", runs)
    project.rendered.unlink(missing_ok=True)
    write_report(project, [DisplayedRun(each, "recorded") for each in runs], [])
    by_name = {step.name: step for step in steps}
    for each in runs:
        assert each.machine.card
        print(each.machine.card.name)
        for variant in each.variants:
            print(*_lines(by_name[variant.name]), sep="\n")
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
            content = digest([each.launch.counters for each in captures])
            steps.append(Step(name, printable(path.name), content, captures))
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
    count = len(step.captures)
    facts = [f"{count} launch{'es' * (count > 1)}"]
    if step.duration_ns:
        milliseconds = formatting.number(step.duration_ns / 1e6)
        facts.append(f"{'the longest ' * (count > 1)}{milliseconds} ms under ncu")
    notes = [f"    {printable(each)}" for each in caveats(step)]
    return [f"  {step.name}: {', '.join(facts)}", *notes]
