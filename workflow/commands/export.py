"""ladder export: tables, column-width figures, methods and a small document, for a paper."""

import argparse
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from ...analysis.figures.style import Print, on_paper
from ...analysis.pages.export import Item, items
from ..config.project import Project
from ..runs.rendering import RUN_HELP, bring_up_to_date, displayed_runs
from ..system.errors import UserError, nearest
from ..system.files import write_whole
from ..system.progress import Progress, erase_status

_FOLDER = Path("reports/export")
_COLUMN_INCHES = 3.3
_PAGE_INCHES = 9  # the height of the text on a page
_MOST_NAMED = 10  # files; more are only counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help=RUN_HELP)
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="names from --list, with or without a suffix; * is a wildcard (default: all)",
    )
    parser.add_argument(
        "--list", dest="only_list", action="store_true", help="show the names, and write nothing"
    )
    parser.add_argument(
        "--out", type=Path, default=_FOLDER, metavar="FOLDER", help=f"default: {_FOLDER}"
    )
    parser.add_argument(
        "--width",
        type=float,
        default=_COLUMN_INCHES,
        metavar="INCHES",
        help=f"of the figures (default: {_COLUMN_INCHES}, one of two columns)",
    )


def main(
    project: Project, run: str | None, only: list[str], only_list: bool, out: Path, width: float
) -> None:
    if not 3 <= width <= 20:
        raise UserError(f"--width {width:g}: give inches, from 3 to 20.")
    if (project.folder / out).is_file():
        raise UserError(f"--out: {out} is a file. Name a folder.")
    views = displayed_runs(project, run)
    bring_up_to_date(project, views, [])
    with on_paper(width) as paper:
        chosen = _chosen(list(items(views, project.templates, paper)), only)
        if only_list:
            _list(chosen)
            return
        names = _write(project, out, chosen)
    if len(names) <= _MOST_NAMED:
        print(*(f"Wrote {out / name}" for name in sorted(names)), sep="\n")
    else:
        start = " Start from document.tex." if "document.tex" in names else ""
        print(f"Wrote {len(names):,} files to {out}/.{start}")


def _chosen(offered: list[Item], patterns: list[str]) -> list[Item]:
    """Each with only the chosen ones of its files."""

    def suffixes(item: Item, pattern: str) -> set[str]:
        if fnmatchcase(item.name, pattern):
            return set(item.files)
        return {each for each in item.files if fnmatchcase(f"{item.name}.{each}", pattern)}

    for pattern in patterns:
        if not any(suffixes(item, pattern) for item in offered):
            raise UserError(
                f'--only: this run has no table or figure "{pattern}". {_remedy(pattern, offered)}'
            )
    chosen = []
    for item in offered:
        wanted = {each for pattern in patterns or ["*"] for each in suffixes(item, pattern)}
        if files := {suffix: make for suffix, make in item.files.items() if suffix in wanted}:
            chosen.append(replace(item, files=files))
    return chosen


def _remedy(pattern: str, offered: list[Item]) -> str:
    names = [item.name for item in offered]
    if "." in pattern:
        names = [f"{item.name}.{suffix}" for item in offered for suffix in item.files]
    # A name that lacks only its study, or has the wrong suffix, is nearer than any misspelling.
    ending = [name for name in names if name.endswith(f"-{pattern}")]
    ending += [
        name for name in names if name.rpartition(".")[0] == pattern.rpartition(".")[0] != ""
    ]
    guess = f'Did you mean "{ending[0]}"?' if ending else nearest(pattern, names)
    return f"{guess if guess.endswith('?') else ''} `ladder export --list` shows the names.".strip()


def _list(chosen: list[Item]) -> None:
    width = max((len(item.name) for item in chosen), default=0)
    for item in chosen:
        print(f"{item.name:{width}}  {' '.join(item.files):10}  {item.title}".rstrip())


def _write(project: Project, out: Path, chosen: list[Item]) -> set[str]:
    """Each file once, though the document brings along what it includes."""
    names = set()
    with Progress("export", len(chosen), "tables and charts") as progress:
        for item in chosen:
            for name, content in item.contents():
                if name not in names:
                    names.add(name)
                    _write_file(project, out / name, content)
            progress.advance()
    return names


def _write_file(project: Project, path: Path, content: str | Print) -> None:
    write_whole(project.folder / path, content.pdf if isinstance(content, Print) else content)
    if isinstance(content, Print) and content.height_inches > _PAGE_INCHES:
        erase_status()
        print(
            f"{path}: at {content.height_inches:.1f} in it is taller than a page. "
            "Use --width 7, or declare a figure with fewer panels."
        )
