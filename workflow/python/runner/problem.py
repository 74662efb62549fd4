"""A study's problem.py, which declares the buffers, makes the inputs and gives the reference."""

import math
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from . import arrays, libraries
from .arrays import CUPY, NUMPY, TORCH, Layout
from .failures import CaseEnded, nearest, relative
from .harness import Harness, Role
from .settings import CaseFile, Settings, Value, argument_name
from .user_code import Function, import_file

_DEFAULT_TOLERANCE, _EXACT = (-1.0, 0.0), (0.0, 0.0)


@dataclass(frozen=True)
class Declaration:
    """A case's buffers and work. Learning them takes a call of the reference, so they are kept."""

    inputs: dict[str, Layout]
    outputs: dict[str, Layout]
    constant: list[str]
    tolerances: dict[str, tuple[float, float]]
    work: tuple[float, str]
    demands: dict[str, float]

    @staticmethod
    def from_json(plain: dict[str, Any]) -> "Declaration":
        layouts: dict[str, Any] = {
            side: {n: Layout(**a | {"shape": tuple(a["shape"])}) for n, a in plain[side].items()}
            for side in ("inputs", "outputs")
        }
        return Declaration(**plain | layouts)

    @property
    def buffers(self) -> dict[str, Layout]:
        return self.outputs | self.inputs

    def role(self, name: str) -> Role:
        if name in self.outputs:
            return Role.INOUT if name in self.inputs else Role.OUTPUT
        return Role.CONSTANT if name in self.constant else Role.INPUT


class Problem:
    """At one case."""

    def __init__(self, settings: Settings, values: dict[str, Value]) -> None:
        self._settings = settings
        self._module, self._torch_settings = _imported(str(settings.problem))
        # Every build of a study solves the same problem.
        self._values = {n: v for n, v in values.items() if n not in settings.build_values}
        kept = CaseFile(settings.declarations, self._values)
        if (plain := kept.read()) is None:
            kept.write(plain := asdict(self._examine()))
        self.declaration = Declaration.from_json(plain)

    def declare(self, harness: Harness) -> None:
        own = self.declaration
        for name in dict.fromkeys([*own.inputs, *own.outputs]):
            layout, tolerance = own.buffers[name], own.tolerances.get(name, _EXACT)
            harness.declare(name, own.role(name), layout.dtype, layout.shape, tolerance)
        harness.call("state_work", *own.work)
        for ceiling, amount in own.demands.items():
            harness.call("state_demand", ceiling, amount)

    def generate(self, harness: Harness, seed: int) -> None:
        made, buffers = self._inputs(seed), harness.buffers()
        self._require_same("inputs", made, self.declaration.inputs)
        for name, array in made.items():
            arrays.copy_to_host(array, buffers[name], harness.call("writable", buffers[name].index))

    def reference(self, harness: Harness) -> None:
        buffers, wanted = harness.buffers(), self._function("reference").arguments
        hosts = {name: harness.call("host", buffer.index) for name, buffer in buffers.items()}
        # Copies, since it may work in place.
        given = {
            name: arrays.copy_from_host(layout, buffers[name], hosts[name])
            for name, layout in self.declaration.inputs.items()
            if name in wanted
        }
        expected = self._arrays_from("reference", given)
        self._require_same("reference", expected, self.declaration.outputs)
        for name, array in expected.items():
            arrays.copy_to_host(array, buffers[name], hosts[name])

    def _function(self, name: str) -> Function:
        return Function(self._module, name, self._settings.roots)

    def _call(self, name: str, given: Mapping[str, Any]) -> Any:
        function, known = self._function(name), {**given, **self._values}
        function.check_arguments(known, "parameter" if name == "inputs" else "input or parameter")
        with (
            _skipping_if_memory_is_short(name),
            libraries.using_torch_settings(self._torch_settings),
        ):
            return function.bound(known)()

    def _inputs(self, seed: int) -> dict[str, Any]:
        seeded = _seed_generators(seed)
        made = self._arrays_from("inputs", {"seed": seed % 2**32})
        # The function itself may have imported a library.
        return made if seeded == _seed_generators(seed) else self._inputs(seed)

    def _arrays_from(self, name: str, given: Mapping[str, Any]) -> dict[str, Any]:
        returned, mistake = self._call(name, given), self._function(name).mistake
        if not isinstance(returned, Mapping) or not (returned or name == "inputs"):
            raise mistake(f'returned {_kind(returned)}. Return arrays by name, as in {{"y": y}}.')
        found = {key: arrays.as_array(value) for key, value in returned.items()}
        for key, array in found.items():
            if key != argument_name(str(key)) or not key.isidentifier() or key in self._values:
                raise mistake(f"returned {key!r}. Use a name that is no keyword or parameter.")
            if not arrays.library_of(array):
                raise mistake(
                    f'returned {_kind(array)} as "{key}". Return an array of PyTorch or NumPy, '
                    "or make a number a parameter of the study."
                )
            if (dtype := arrays.layout_of(array).dtype) not in arrays.DTYPES:
                raise mistake(f'returned "{key}" as {dtype}. Use {", ".join(arrays.DTYPES)}.')
        return found

    def _require_same(self, name: str, found: dict[str, Any], first: dict[str, Layout]) -> None:
        now, before = _shapes({n: arrays.layout_of(a) for n, a in found.items()}), _shapes(first)
        if now != before:
            raise self._function(name).mistake(
                f"returned {now}, and before that {before}. Let types and shapes follow from the "
                "parameters alone."
            )

    def _examine(self) -> Declaration:
        made = self._inputs(0)
        inputs = {name: arrays.layout_of(array) for name, array in made.items()}
        work, demands = self._work(made), self._numbers("demands", made, 1)
        stated = self._numbers("tolerances", made, 2)
        expected = self._arrays_from("reference", made)
        outputs = {name: arrays.layout_of(array) for name, array in expected.items()}
        updated = {name: inputs[name] for name in outputs if name in inputs}
        if (after := _shapes({name: outputs[name] for name in updated})) != _shapes(updated):
            raise self._function("reference").mistake(
                f"returned {after}, to update {_shapes(updated)} in place. Keep the type and "
                "shape, or give the output another name."
            )
        floats = [name for name, layout in outputs.items() if layout.dtype in arrays.FLOATS]
        for name in stated.keys() - floats:
            raise self._function("tolerances").mistake(
                f'names "{name}", which is no floating-point output. {nearest(name, floats)}'
            )
        tolerances = dict.fromkeys(floats, _DEFAULT_TOLERANCE) | stated
        constant = self._constant([name for name in inputs if name not in outputs])
        return Declaration(inputs, outputs, constant, tolerances, work, demands)

    def _work(self, inputs: dict[str, Any]) -> tuple[float, str]:
        match returned := self._call("work", inputs):
            case (amount, str(unit)) if unit and _are_amounts([amount]):
                return float(amount), unit
        raise self._function("work").mistake(
            f'returned {returned!r:.60}. Return an amount and its unit, as in 4 * n, "B".'
        )

    def _numbers(self, name: str, inputs: dict[str, Any], count: int) -> dict[str, Any]:
        """From an optional function that gives one number for each name, or a pair."""
        if not self._function(name).exists:
            return {}
        returned = self._call(name, inputs)
        if isinstance(returned, Mapping) and all(isinstance(key, str) for key in returned):
            if count == 1 and _are_amounts(returned.values()):
                return {key: float(amount) for key, amount in returned.items()}
            if all(_are_amounts(each) and len(each) == count == 2 for each in returned.values()):
                return {key: tuple(map(float, pair)) for key, pair in returned.items()}
        example = '{"copy": 4 * n}' if count == 1 else '{"y": (1e-5, 1e-3)}'
        raise self._function(name).mistake(
            f"returned {returned!r:.60}. Return numbers from 0 on by name, as in {example}."
        )

    def _constant(self, inputs: list[str]) -> list[str]:
        listed = getattr(self._module, "CONSTANT", [])
        names = list(listed) if isinstance(listed, list | tuple | set | frozenset) else [listed]
        for name in names:
            if name not in inputs:
                file = relative(str(self._settings.problem), self._settings.roots)
                raise CaseEnded(
                    "wrong",
                    f'{file}: CONSTANT lists "{name}", which is no input that stays as it is. '
                    f"{nearest(str(name), inputs)}",
                )
        return names


@cache
def _imported(file: str) -> tuple[ModuleType, dict[str, Any]]:
    """A copy of the module, and PyTorch's settings, from before a variant could change either."""
    vars(copy := ModuleType("problem")).update(vars(import_file("problem", Path(file))))
    return copy, libraries.torch_settings()


def _seed_generators(seed: int) -> list[str]:
    """Returns the libraries that were there to be seeded."""
    random.seed(seed)
    present = [name for name in (TORCH, NUMPY, CUPY) if name in sys.modules]
    if TORCH in present:
        sys.modules[TORCH].manual_seed(seed)
    if NUMPY in present:
        sys.modules[NUMPY].random.seed(seed % 2**32)
    if CUPY in present and sys.modules[CUPY].cuda.is_available():
        sys.modules[CUPY].random.seed(seed % 2**32)
    return present


@contextmanager
def _skipping_if_memory_is_short(function: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        said = f"{type(error).__name__} {error}"
        if not (isinstance(error, MemoryError) or "OutOfMemory" in said or "t allocate" in said):
            raise
        raise CaseEnded("invalid", f"the problem's {function}() ran out of memory") from None


def _are_amounts(values: Any) -> bool:
    try:
        return all(math.isfinite(value) and value >= 0 for value in values)
    except (TypeError, ValueError):
        return False


def _shapes(layouts: dict[str, Layout]) -> str:
    return ", ".join(f"{n}: {each.dtype}{list(each.shape)}" for n, each in sorted(layouts.items()))


def _kind(value: object) -> str:
    is_empty = value is None or (isinstance(value, Mapping) and not value)
    return "nothing" if is_empty else f"a {type(value).__name__}"
