"""ladder render: the report from stored runs."""

import argparse

from ..config.project import Project
from ..runs.rendering import RUN_HELP, displayed_runs, write_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", metavar="RUN", help=RUN_HELP)


def main(project: Project, run: str | None) -> None:
    views = displayed_runs(project, run)
    project.rendered.unlink(missing_ok=True)
    write_report(project, views, [])
    print("The report is reports/html/index.html")
