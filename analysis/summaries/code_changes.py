"""The code that a step changed in the files that it includes.

A step's own file often only calls into a header. So this follows the names that each of the two
steps uses, and compares the definitions that they lead to.
"""

import difflib
from dataclasses import dataclass

from ..explain.sources import Diff
from ..model.run import StudyRun, Variant
from .definitions import Definition, definitions, identifiers

_KINDS = {"+": "added", "-": "removed", "@": "hunk"}
_LEAST_ALIKE = 0.4  # the share of its lines that a definition must have in common with an older one
_MOST_LINES, _MOST_LINES_EACH, _MOST_LINE_CHARACTERS = 300, 120, 300
_MOST_COMPARED = 40
# With fewer changed lines than this, the change is in the arguments, and what takes them is shown.
_FEW_LINES = 12


@dataclass(frozen=True)
class Change:
    file: str
    name: str
    what: str  # follows the name
    lines: list[tuple[str, str]]  # each with its kind, as in a Diff


@dataclass(frozen=True)
class CodeChanges:
    shown: list[Change]  # the nearest to the step's own file first
    left_out: list[str]  # names
    added: int  # lines, with those of the step's own file
    removed: int


def code_changes(run: StudyRun, variant: Variant, own: Diff) -> CodeChanges:
    parent = next(each for each in run.variants if each.name == variant.parent)
    old, new = _used(run, parent), _used(run, variant)
    kept = set(old) & set(new)
    lost, gained = ([each for each in side if each not in kept] for side in (old, new))
    # Code that moves from the parent's own file into a header is compared with what it was.
    earlier = [*lost, *definitions(parent.file, parent.source)][:_MOST_COMPARED]
    changes = [_gained(e, earlier if i < _MOST_COMPARED else []) for i, e in enumerate(gained)]
    if not changes:
        changes = [_whole(each, "no longer used", "removed", "-") for each in lost]
    kinds = [kind for change in changes for kind, _ in change.lines]
    added, removed = own.added + kinds.count("added"), own.removed + kinds.count("removed")
    if added < _FEW_LINES:
        named = identifiers("\n".join(text for kind, text in own.lines if kind == "added"))
        called = [each for each in new if each.name in named and each in kept]
        changes += [
            _whole(each, "unchanged, and used by the new lines", "", " ") for each in called
        ]

    shown, room = [], _MOST_LINES
    for change in changes:
        if room > 0:
            shown.append(change)
            room -= len(change.lines)
    return CodeChanges(shown, [each.name for each in changes[len(shown) :]], added, removed)


def _used(run: StudyRun, variant: Variant) -> list[Definition]:
    """The definitions in other files that the variant names, directly or through others."""
    by_name: dict[str, list[Definition]] = {}
    for file in variant.uses:
        for each in definitions(file, run.sources.get(file, "")):
            by_name.setdefault(each.name, []).append(each)
    found = list(definitions(variant.file, variant.source))
    own = len(found)
    for definition in found:  # which grows meanwhile
        for word in definition.words:
            found += by_name.pop(word, [])
    return found[own:]


def _gained(new: Definition, earlier: list[Definition]) -> Change:
    def likeness(old: Definition) -> float:
        return difflib.SequenceMatcher(None, _telling(old), _telling(new)).ratio()

    old = max(earlier, key=likeness, default=None)
    if old is None or likeness(old) < _LEAST_ALIKE:
        return _whole(new, "new to this step", "added", "+")
    lines = [
        (_KINDS.get(line[0], ""), "⋯" if line[0] == "@" else line)
        for line in list(difflib.unified_diff(old.lines, new.lines, lineterm=""))[3:]
    ]
    if not lines:
        return _whole(new, "moved here unchanged", "", " ")
    return Change(new.file, new.name, f"against {old.name}", _cut(lines))


def _telling(definition: Definition) -> list[str]:
    """Its lines but for lone braces, which any two definitions share."""
    return [line.strip() for line in definition.lines[:_MOST_LINES] if len(line.strip()) > 2]


def _whole(definition: Definition, what: str, kind: str, sign: str) -> Change:
    lines = [(kind, sign + line) for line in definition.lines]
    return Change(definition.file, definition.name, what, _cut(lines))


def _cut(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    kept = [(kind, text[:_MOST_LINE_CHARACTERS]) for kind, text in lines[:_MOST_LINES_EACH]]
    more = len(lines) - len(kept)
    return [*kept, ("hunk", f"⋯ {more:,} more lines")] if more else kept
