"""Reads one YAML file as people save it, and checks its shape against a structured config."""

import dataclasses
import itertools
import re
import types
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import yaml

from ..system.decoding import decoded
from ..system.errors import UserError, located, nearest

MAX_BYTES = 1_000_000
MAX_DEPTH = 20

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"it nests deeper than {MAX_DEPTH} levels."
_NULL = "tag:yaml.org,2002:null"


def read_text(path: Path) -> str:
    return decoded(path.read_bytes())


def read_config(path: Path, schema: type) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError("the file is larger than 1 MB. Use ranges instead of long lists.")
    # Text pasted from a web page brings no-break spaces, which YAML takes for letters.
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    if text.lstrip().startswith("```"):
        raise UserError("it starts with ```, which is Markdown. Delete that line and its twin.")
    content = parse_yaml(text)
    defaults = content.pop("defaults", None) if isinstance(content, dict) else None
    shaped: dict[str, Any] = _shape(content, schema) or {}
    return shaped if defaults is None else {"defaults": defaults, **shaped}


def parse_yaml(text: str) -> Any:
    """Lists and mappings of text, within the limits on size and depth."""
    try:
        _refuse_depth(text)
        node = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line = min(line, len(text.splitlines()))
        raise UserError(
            f"line {line}: {error.problem}. Check its brackets and quotes, and indent with spaces."
        ) from None
    except yaml.YAMLError:
        raise UserError("this is not a text file. Save it as UTF-8.") from None
    return {} if node is None else _Expander().expand(node, 0)


def _refuse_depth(text: str) -> None:
    """Before composing, which recurses in C and would overflow the stack."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH + 1:
            raise UserError(_TOO_DEEP)


class _Expander:
    """Keeps every scalar as text: YAML would read the hex `0010` as 8, and `no` as false."""

    def __init__(self) -> None:
        self.budget = MAX_BYTES

    def expand(self, node: yaml.Node, depth: int) -> Any:
        self.budget -= 2 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if self.budget < 0:
            raise UserError("with its aliases expanded, it is larger than 1 MB. Use ranges.")
        if depth > MAX_DEPTH:
            raise UserError(_TOO_DEEP)
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == _NULL else node.value
        if isinstance(node, yaml.SequenceNode):
            _refuse_thousands(node.value)
            return [self.expand(item, depth + 1) for item in node.value]
        _refuse_thousands([each for pair in node.value for each in pair])
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            name = str(self.expand(key, depth + 1))
            if name in mapping:
                raise UserError(f'line {key.start_mark.line + 1}: "{name}" is given twice.')
            mapping[name] = self.expand(value, depth + 1)
        merged = mapping.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            mapping = {**(base if isinstance(base, dict) else {"<<": base}), **mapping}
        return mapping


def _refuse_thousands(nodes: list[Any]) -> None:
    """YAML reads 1,024 as two values. In a list written without spaces, 64,128 is two."""
    pairs = list(itertools.pairwise(nodes))
    is_spaced = any(b.start_mark.index - a.end_mark.index > 1 for a, b in pairs)
    for a, b in pairs:
        if b.start_mark.index - a.end_mark.index != 1 or a.id != "scalar" or b.id != "scalar":
            continue
        is_number = re.fullmatch(
            r"\d{1,3},\d{3}( ?[a-zA-Z]{1,5})?", typed := f"{a.value},{b.value}"
        )
        if is_number and not a.style and a.value[0] != "0" and (b.value[0] == "0" or is_spaced):
            raise UserError(
                f"line {a.start_mark.line + 1}: the comma in {typed} parts two values. "
                f"Write {a.value}{b.value}, or put a space after the comma."
            )


def _shape(value: Any, expected: Any) -> Any:
    """`value` as `expected` wants it. A single item may stand for a list of one."""
    if isinstance(expected, types.UnionType):
        expected = get_args(expected)[0]
    if value is None or expected is Any:
        return value
    if get_origin(expected) is list:
        items = value if isinstance(value, list) else [value]
        return [_shape(item, get_args(expected)[0]) for item in items if item is not None]
    if get_origin(expected) is dict or dataclasses.is_dataclass(expected):
        return _shape_mapping(value, expected)
    if not isinstance(value, str):
        raise UserError(f"expected a single value, found {value}.")
    if expected in (int, float, bool) and "${" not in value:
        return _converted(value, expected)
    return value


def _converted(text: str, expected: type) -> Any:
    """As Hydra would convert it."""
    # Every job imports this module, and few of them read a config.
    from omegaconf import BooleanNode, FloatNode, IntegerNode, ValidationError

    node, wanted = {
        int: (IntegerNode, "a whole number"),
        float: (FloatNode, "a number"),
        bool: (BooleanNode, "true or false"),
    }[expected]
    try:
        return node(text)._value()
    except ValidationError:
        raise UserError(f'"{text}" is not {wanted}.') from None


def _shape_mapping(value: Any, expected: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UserError(f'expected "name: value" pairs, found "{value}".')
    is_record = dataclasses.is_dataclass(expected)
    hints = get_type_hints(expected) if is_record else dict.fromkeys(value, get_args(expected)[1])
    shaped = {}
    for key, item in value.items():
        if key not in hints:
            raise UserError(f'there is no setting "{key}". {nearest(key, hints)}')
        if item is not None or hints[key] is Any:
            with located(key):
                shaped[key] = _shape(item, hints[key])
    return shaped
