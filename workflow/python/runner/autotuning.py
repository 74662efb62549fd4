"""Makes every process use the same result of Triton's autotuning, and tunes each case afresh."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from .settings import CaseFile

# Triton keeps a choice for each value of `key`, so a small check would choose for a large case.
_used: list[Any] = []


def forget_choices() -> None:
    while _used:
        _used.pop().cache.clear()


@contextmanager
def remembering_trials(kept: CaseFile, has_gpu: bool) -> Iterator[None]:
    """A trial that an earlier process made is not run again. Without a GPU the first config wins.

    Triton's own cache of results goes by `key` alone, and leaves out configs that have a hook.
    """
    if "triton" not in sys.modules:
        yield
        return
    autotuner = import_module("triton.runtime.autotuner").Autotuner
    bench, known = autotuner._bench, kept.read() or {}
    trials = dict(known)

    def remembered(self: Any, *arguments: Any, config: Any, **named: Any) -> Any:
        _used.append(self)
        if not has_gpu:
            return [0.0]
        given = [_described(each) for each in [*arguments, *named.values()]]
        trial = f"{self.base_fn.__qualname__}({', '.join(given)}) {config}"
        if trial not in trials:
            trials[trial] = bench(self, *arguments, config=config, **named)
        return trials[trial]

    autotuner._bench = remembered
    try:
        yield
    finally:
        autotuner._bench = bench
    if trials != known:
        kept.write(trials)


def _described(argument: Any) -> str:
    """The same in every process, so with no address."""
    if isinstance(argument, int | float | str):
        return repr(argument)
    return f"{getattr(argument, 'dtype', '')}{list(getattr(argument, 'shape', ()))}"
