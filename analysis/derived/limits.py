"""A row's limit: its demands, less what caches can spare it, at the rates of the run's ceilings."""

from dataclasses import replace

from ..model.case import parse_case
from ..model.run import Result, StudyRun
from .rates import MEMORY_TRAFFIC, best_ceilings, ceiling_rates, limit

_HOST_MEMORY = ("host-copy", "host-xor")
# No SM issues more than 128 lanes' instructions a cycle, and a fused multiply-add counts twice.
_MOST_OPERATIONS_A_CYCLE = 256


class Limits:
    """docs/method/ceilings.md argues for each rule."""

    def __init__(self, run: StudyRun) -> None:
        self._gpu = run.machine.card
        self._rates = ceiling_rates(run)
        self._probed_bytes = {
            name: float(parse_case(probe.case).get("size", 0))
            for name, probe in best_ceilings(run).items()
        }

    def of(self, result: Result) -> tuple[float, str] | None:
        """The highest rate that a timed result could have, and the ceiling that sets it."""
        is_warm = any(timing.cache == "warm" for timing in result.timings)
        stated = {name: amount for name, amount in result.demands.items() if amount > 0}
        if not stated:
            return self._from_buffers(result, is_warm)
        if not stated.keys() <= self._rates.keys():
            return None
        left = {name: self._past_caches(name, amount, is_warm) for name, amount in stated.items()}
        return limit(replace(result, demands=left), self._rates) if any(left.values()) else None

    def _from_buffers(self, result: Result, is_warm: bool) -> tuple[float, str] | None:
        """A run does not say which buffers are outputs, so they count as those of a copy."""
        moved = 2 * self._past_caches("copy", (result.buffer_bytes or 0) / 2, is_warm)
        found = limit(replace(result, buffer_bytes=round(moved)), self._rates)
        if not found or not (gpu := self._gpu):
            return found
        # With more work for each byte than the SMs could do, memory is not what binds.
        most = _MOST_OPERATIONS_A_CYCLE * gpu.multiprocessors * gpu.sm_mhz / 1000
        return found if found[0] <= most else None

    def _past_caches(self, ceiling: str, amount: float, is_warm: bool) -> float:
        """A probe's rate includes what caches spared it, so only a smaller demand gains more."""
        probed = self._probed_bytes.get(ceiling, 0)
        if not 0 < amount < probed:
            return amount
        if ceiling in _HOST_MEMORY:
            return 0  # the CPU's caches are not flushed, and may hold hundreds of MB
        if ceiling not in MEMORY_TRAFFIC:
            return amount
        own, probes = (self._past_l2(ceiling, each, is_warm) for each in (amount, probed))
        return own and probed * own / probes

    def _past_l2(self, ceiling: str, amount: float, is_warm: bool) -> float:
        """The bytes that must cross to or from device memory before the call ends."""
        traffic, l2 = MEMORY_TRAFFIC[ceiling] * amount, self._gpu.l2_bytes if self._gpu else 0
        # After a flush only output can stay behind, and that of a copy shares L2 with its input.
        kept = l2 if is_warm else {"read": 0, "copy": min(amount, l2 / 2), "store": l2}[ceiling]
        return max(traffic - kept, 0)
