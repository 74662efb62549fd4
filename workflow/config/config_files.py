"""Finds and reads the files under configs/, and hands them to Hydra."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from ..system.errors import UserError, located, nearest
from .large_values import PRIMARY, Contents
from .project import Project
from .reading import MAX_BYTES, read_config, read_text
from .schema import COLLECTIONS, EXPERIMENT, GROUPS, Config

_GLOBAL = re.compile(r"\A(?:\s*(?:#|---).*\n)*?\s*#\s*@package\s+_global_\b")


class ConfigFiles:
    """Hydra by itself reads only UTF-8, has no limit on size, and names no file in its errors."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._paths = {
            group: {path.stem: path for path in project.glob(f"configs/{group}/*.y*ml")}
            for group in GROUPS
        }
        self.names = {
            group: {name: project.relative(path) for name, path in found.items()}
            for group, found in self._paths.items()
        }
        self.broken: dict[str, UserError] = {}  # studies that cannot be read
        self._global: set[tuple[str, str]] = set()

    def contents(self, chosen: dict[str, list[str]]) -> Contents:
        """Of the sweeps and experiments, only the chosen ones and those that a `defaults` names."""
        contents = {PRIMARY: self._read(*PRIMARY)}
        lazy = ("sweep", EXPERIMENT)
        wanted = [
            (group, name) for group in GROUPS if group not in lazy for name in self.names[group]
        ]
        wanted += [(group, name) for group in lazy for name in chosen.get(group, [])]
        for key in (keys := [PRIMARY, *wanted]):
            contents[key] = contents.get(key) or self._read(*key)
            named = re.findall(r"[\w-]+", str(contents[key].get("defaults")))
            found = [(group, name) for group in lazy for name in named if name in self.names[group]]
            keys += [each for each in dict.fromkeys(found) if each not in keys]
        return contents

    def _read(self, group: str, name: str) -> dict[str, Any]:
        path = self._paths[group][name] if group else self._project.find("configs/config.yaml")
        try:
            with located(self._project.relative(cast(Path, path))):
                return self._shaped(group, name, cast(Path, path))
        except UserError as error:
            if group != "study":
                raise
            self.broken[name] = error
            return {}

    def _shaped(self, group: str, name: str, path: Path) -> dict[str, Any]:
        if group and group not in COLLECTIONS and _is_global(path):
            self._global.add((group, name))
            return read_config(path, Config)
        if group == EXPERIMENT:
            raise UserError("an experiment starts with the line `# @package _global_`. Add it.")
        return read_config(path, GROUPS.get(group, Config))

    def register(self, contents: Contents) -> None:
        # Every job imports this module, and few of them compose.
        from hydra.core.config_store import ConfigStore
        from omegaconf import OmegaConf
        from omegaconf.errors import OmegaConfBaseException

        store = ConfigStore.instance()
        store.store("schema", Config)
        for group in GROUPS:
            store.repo.pop(group, None)
        for (group, name), content in contents.items():
            try:
                node = OmegaConf.create(
                    content if group else _with_defaults(content, list(contents))
                )
            except OmegaConfBaseException as error:
                where = self.names[group][name] if group else "configs/config.yaml"
                raise UserError(f"{where}: {explain(error)}") from None
            package = "_global_" if (group, name) in self._global else None
            store.store(name, node, group=group or None, package=package)


def _is_global(path: Path) -> bool:
    return path.stat().st_size <= MAX_BYTES and bool(_GLOBAL.match(read_text(path)))


def _with_defaults(primary: dict[str, Any], keys: Sequence[tuple[str, str]]) -> dict[str, Any]:
    collected = [{f"{group}@{group}.{name}": name} for group, name in keys if group in COLLECTIONS]
    return primary | {"defaults": ["schema", *collected, *primary.get("defaults", ["_self_"])]}


def explain(error: BaseException) -> str:
    """Hydra's or OmegaConf's error in one line, with a remedy."""
    cause = error.__cause__ or error
    summary = str(cause).splitlines()[0].rstrip(".")
    key, holder = getattr(cause, "key", None), getattr(cause, "object_type", None)
    if "not in" in summary and hasattr(holder, "__dataclass_fields__"):
        return f'there is no setting "{key}". {nearest(key, vars(holder)["__annotations__"])}'
    if "not in struct" in summary:
        return f'there is no setting "{key}". Check its spelling, or add it with a leading +.'
    if summary.startswith("Ambiguous value"):
        return "a run has one value of a setting. Give one, or write a list in [brackets]."
    full_key = getattr(cause, "full_key", None)
    return f"{full_key}: {summary}." if full_key else f"{summary}. An override is key=value."
