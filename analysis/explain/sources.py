"""A variant's source against its parent's."""

import difflib
import re
from dataclasses import dataclass

from ..model.run import StudyRun, Variant

# The step's summary already shows it, as the description.
_OPENING_COMMENT = re.compile(
    r"\A\s*(?:/\*.*?\*/|(?:[ \t]*//[^\n]*\n?)+|r?(?P<quotes>[\"']{3}).*?(?P=quotes))\s*", re.DOTALL
)
_KINDS = {"+": "added", "-": "removed", "@": "hunk"}
_MOST_DIFF_LINES, _MOST_LINE_CHARACTERS = 300, 300
# Escaping can make text several times as long, and a page should stay under 3 MB.
_MOST_FILE_CHARACTERS, _MOST_PAGE_CHARACTERS = 40_000, 400_000


@dataclass(frozen=True)
class Diff:
    lines: list[tuple[str, str]]  # each with its kind: added, removed, hunk or none
    added: int
    removed: int
    new_files: list[str]
    dropped_files: list[str]


@dataclass(frozen=True)
class Listing:
    anchor: str
    text: str
    omitted_lines: int


def without_opening_comment(source: str) -> str:
    return _OPENING_COMMENT.sub("", source)


def diff(parent: Variant, variant: Variant) -> Diff | None:
    """None if either has no source, or if both are builds of one file."""
    if not parent.source or not variant.source or parent.file == variant.file:
        return None
    old, new = (without_opening_comment(each.source).splitlines() for each in (parent, variant))
    lines = [
        (_KINDS.get(line[0], ""), "⋯" if line[0] == "@" else line[:_MOST_LINE_CHARACTERS])
        for line in list(difflib.unified_diff(old, new, lineterm=""))[3:]
    ]
    kinds = [kind for kind, _ in lines]
    if (more := len(lines) - _MOST_DIFF_LINES) > 0:
        lines = [*lines[:_MOST_DIFF_LINES], ("hunk", f"⋯ {more:,} more lines")]
    return Diff(
        lines,
        kinds.count("added"),
        kinds.count("removed"),
        [file for file in variant.uses if file not in parent.uses],
        [file for file in parent.uses if file not in variant.uses],
    )


def listings(run: StudyRun) -> dict[str, Listing]:
    """Every file once, by path: the variants' own, then those that they use."""
    texts = {variant.file: variant.source for variant in run.variants if variant.source}
    texts |= dict(sorted(run.sources.items()))
    found, room = {}, _MOST_PAGE_CHARACTERS
    for index, (file, text) in enumerate(texts.items()):
        most = min(room, _MOST_FILE_CHARACTERS)
        kept = text if len(text) <= most else text[: text.rfind("\n", 0, most) + 1]
        room -= len(kept)
        found[file] = Listing(f"file-{index}", kept, len(text[len(kept) :].splitlines()))
    return found
