"""The page of `ladder compare`."""

from pathlib import Path

from ..summaries.change_bars import change_bars
from ..summaries.compare_report import Comparison
from .site import Site


def render_comparison(
    comparison: Comparison, page: str, gate: str, template_folders: list[Path]
) -> dict[str, str]:
    """The page and the files that it links to, by their names beside it."""
    site = Site(template_folders)
    site.page(page, "compare.html", comparison=comparison, gate=gate, bars=change_bars(comparison))
    return site.files
