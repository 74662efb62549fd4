"""The variants that a run could not verify, and why."""

from ..model.run import StudyRun

# Emulation verifies small cases only, which leaves a variant verified.
_TOO_LARGE = "too large to emulate"


def unverified_variants(run: StudyRun) -> dict[str, str]:
    """The first reason of each."""
    decided = {each.variant for each in run.results if each.status in ("ok", "failed")}
    reasons: dict[str, str] = {}
    for result in sorted(run.results, key=lambda each: each.reason == _TOO_LARGE):
        is_excused = result.reason == _TOO_LARGE and result.variant in decided
        if result.status == "unverified" and not is_excused:
            reasons.setdefault(result.variant, result.reason)
    return reasons
