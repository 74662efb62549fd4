"""When a claim holds. docs/reference/claims.md states these rules for a reader."""

from dataclasses import dataclass

from ..model.page_spec import Claim, Departure, PublishedValues
from .columns import COLUMNS, is_column
from .statistics import FASTER, SLOWER, Interval, change

HOLDS, FAILS = "holds", "does not hold"
NO_VERDICT, UNMEASURED = "no verdict", "not measured"
# A publication's claim that does not hold is one of these. A main conclusion may hold in part.
DIFFERENT, WRONG, IN_PART = "different here", "wrong", "holds in part"
# How a comparison came out. These are also the keys of a claim's `answer`.
SO, OPPOSITE, NOISE = ANSWERS = ("so", "opposite", "noise")
WITHIN, ABOVE, BELOW = "within", "above", "below"

# A counter comes from one profile and has no interval, so it must differ by this factor instead,
# and a share by a percentage point too: 0.002% is no more than 0%.
COUNTER_MARGIN, SHARE_MARGIN = 1.1, 1.0

_TIMED = ("median_ms", "rate", "gbit_rate", "cycles_per_byte", "speedup")


def is_comparable(column: str, counters_only: bool = False) -> bool:
    if column in _TIMED:
        return not counters_only
    return bool(COLUMNS[column].metrics) if column in COLUMNS else is_column(column)


def can_take_off(column: str) -> bool:
    """Whether the column follows from one row's time alone, as `less` needs."""
    return column in _TIMED and column != "speedup"


def is_ours(claim: Claim) -> bool:
    return claim.derived or bool(claim.follows)


def touches(departure: Departure, claim: Claim) -> bool:
    """Whether one of the claim's rows, as it names them, passes the departure's filter."""

    def texts(values: object) -> set[str]:
        return set(map(str, values if isinstance(values, list) else [values]))

    own = {"study": claim.study} | claim.filter | claim.of | claim.less
    return not claim.unmeasured and any(
        all(texts(values) & texts(row.get(name, [])) for name, values in departure.filter.items())
        for row in (own, own | claim.against)
    )


def printed_ratio(printed: PublishedValues) -> float | None:
    if not printed.against or not float(printed.against):
        return None
    return float(printed.of) / float(printed.against)


def sign_of_interval(low: float, high: float, margin: float = 0) -> int:
    """1 if a ratio is measurably above one, -1 if below, and else 0: the rule for "faster"."""
    return {FASTER: 1, SLOWER: -1}.get(change(Interval(low, low, high, margin)), 0)


def sign_of_counters(ours: float, theirs: float, is_share: bool) -> int:
    low, high = sorted([ours, theirs])
    if high <= low * COUNTER_MARGIN or (is_share and high - low < SHARE_MARGIN):
        return 0
    return 1 if ours > theirs else -1


@dataclass(frozen=True)
class Judgement:
    direction: str  # SO, OPPOSITE or NOISE; empty where a claim has none
    size: str  # WITHIN, ABOVE or BELOW; empty likewise
    holds: bool

    @property
    def answer(self) -> str:
        return self.direction or (SO if self.holds else OPPOSITE)


def judge(claim: Claim, sign: int, ratio: float) -> Judgement:
    """Of one comparison, given the sign of its difference."""
    size = ""
    if wanted := claimed_ratios(claim):
        low, high = min(wanted) / claim.tolerance, max(wanted) * claim.tolerance
        size = BELOW if ratio < low else ABOVE if ratio > high else WITHIN
    if claim.expect == "similar":
        return Judgement("", size, size == WITHIN)
    direction = {1: SO, 0: NOISE, -1: OPPOSITE}[sign * upwards(claim)]
    if claim.expect in ("highest", "lowest"):
        return Judgement(direction, "", direction != OPPOSITE)
    return Judgement(direction, size, direction == SO and size in ("", WITHIN))


def standing(claim: Claim, verdict: str) -> str:
    """The verdict as a reader gets it.

    Another GPU cannot refute what the authors saw on theirs. Only their own values can.
    """
    if is_ours(claim) or verdict not in (HOLDS, FAILS):
        return verdict
    if is_contradicted(claim):
        return WRONG
    return HOLDS if verdict == HOLDS else DIFFERENT


def is_contradicted(claim: Claim) -> bool:
    """Whether every pair of values that the publication prints misses the size that it claims."""
    ratios = list(filter(None, map(printed_ratio, claim.published)))
    return bool(ratios) and all(judge(claim, 0, each).size in (ABOVE, BELOW) for each in ratios)


def standing_of_conclusion(standings: list[str]) -> str:
    """From those of the claims that it rests on."""
    if UNMEASURED in standings:
        return UNMEASURED
    if HOLDS in standings:
        return HOLDS if set(standings) == {HOLDS} else IN_PART
    return WRONG if set(standings) == {WRONG} else DIFFERENT


def claimed_ratios(claim: Claim) -> list[float]:
    return [1] if claim.expect == "similar" else sorted(claim.times)


def upwards(claim: Claim) -> int:
    return -1 if claim.expect in ("lower", "lowest") else 1
