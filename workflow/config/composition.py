"""Composes the config with Hydra."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from ..system.errors import UserError, located, nearest
from .large_values import PRIMARY, Contents, LargeValues, bounded_effort
from .project import Project
from .reading import MAX_DEPTH, read_config
from .schema import COLLECTIONS, GROUPS, Config
from .settings import check_settings

CEILINGS = "ceilings"


@dataclass(frozen=True)
class Composition:
    sweep: str
    config: Config
    files: dict[str, dict[str, str]]  # by group and name, for messages
    overrides: list[str]

    def source(self, group: str, name: str) -> str:
        """Where the settings of a sweep or a study came from."""
        prefix = "sweep." if group == "sweep" else f"{group}.{name}."
        given = [each for each in self.overrides if each.lstrip("+~").startswith(prefix)]
        return " with ".join([self.files[group][name], *given])


def compose(project: Project, overrides: Sequence[str]) -> list[Composition]:
    """One composition for each sweep that `sweep=` names."""
    paths = {
        group: {path.stem: path for path in project.glob(f"configs/{group}/*.y*ml")}
        for group in GROUPS
    }
    files = {
        group: {name: project.relative(path) for name, path in found.items()}
        for group, found in paths.items()
    }
    chosen: dict[str, list[str]] = {}
    rest = []
    for override in overrides:
        key, equals, value = override.partition("=")
        if key in ("sweep", "studies", "ncu", "report") and equals:
            # A shell completes a name to its file.
            spare = rf"^(?:\./)?configs/(?:{key}|study)/|\.ya?ml$"
            chosen[key] = [re.sub(spare, "", name) for name in re.findall(r"[^\s,\[\]'\"]+", value)]
        else:
            _refuse_slips(override)
            rest.append(override)
    for key, names in chosen.items():
        group = "study" if key == "studies" else key
        for name in names:
            if name not in files[group]:
                raise UserError(
                    f"{key}={name}: there is no configs/{group}/{name}.yaml. "
                    + nearest(name, files[group])
                )
        if key != "sweep":
            rest.insert(0, f"{key}=[{','.join(names)}]")

    sweeps, bulk = list(dict.fromkeys(chosen.get("sweep") or ["default"])), LargeValues(overrides)
    _register(_contents(project, paths, sweeps), files, bulk)
    compositions = []
    for sweep in sweeps:
        config = _compose_one([f"sweep='{sweep}'", *rest], files["sweep"][sweep])
        bulk.put_back(config)
        compositions.append(Composition(sweep, config, files, rest))
    return compositions


def _refuse_slips(override: str) -> None:
    """What newcomers type, and Hydra's own message would not mend."""
    key, equals, value = override.partition("=")
    if key == "study":
        raise UserError(f"{override}: choose studies with studies={value or 'NAME'}.")
    if not equals and not override.startswith("~"):
        raise UserError(f"{override}: an override is key=value, as in sweep=quick or studies=NAME.")
    if equals and key.isidentifier() and key not in (settings := Config.__dataclass_fields__):
        raise UserError(
            f'{override}: there is no setting "{key}". {nearest(key, settings)} '
            f"A study's parameter goes in a sweep, as in 'sweep.cases=[{{{key}: {value}}}]'."
        )


def _contents(project: Project, paths: dict[str, dict[str, Path]], sweeps: list[str]) -> Contents:
    """Of the sweeps, only the chosen ones and those that their `defaults` name."""

    def read(path: Path, schema: type) -> dict[str, Any]:
        with located(project.relative(path)):
            return read_config(path, schema)

    contents = {
        (group, name): read(path, GROUPS[group])
        for group in GROUPS
        for name, path in paths[group].items()
        if group != "sweep"
    }
    contents[PRIMARY] = read(cast(Path, project.find("configs/config.yaml")), Config)
    wanted = list(sweeps)
    for name in wanted:
        contents["sweep", name] = read(paths["sweep"][name], GROUPS["sweep"])
        named = re.findall(r"[\w-]+", str(contents["sweep", name].get("defaults")))
        wanted += [each for each in named if each in paths["sweep"] and each not in wanted]
    return contents


def _register(contents: Contents, files: dict[str, dict[str, str]], bulk: LargeValues) -> None:
    """Hand the files to Hydra, which by itself reads only UTF-8 and names no file in its errors."""
    # Every job imports this module, and few of them compose.
    from hydra.core.config_store import ConfigStore

    store = ConfigStore.instance()
    store.store("schema", Config)
    for group in GROUPS:
        store.repo.pop(group, None)
    left = bulk.taken_from(contents)
    collected = [{f"{g}@{g}.{name}": name} for g, name in left if g in COLLECTIONS]
    left[PRIMARY]["defaults"] = ["schema", *collected, *left[PRIMARY].get("defaults", ["_self_"])]
    for (group, name), content in left.items():
        with located(files[group][name] if group else "configs/config.yaml"):
            try:
                store.store(name, OmegaConf.create(content), group=group or None)
            except OmegaConfBaseException as error:
                raise UserError(_explain(error)) from None


def _compose_one(overrides: list[str], sweep_file: str) -> Config:
    import hydra
    from hydra.errors import HydraException

    with located(" ".join([sweep_file, *(each[:200] for each in overrides[1:])])):
        try:
            with hydra.initialize(version_base=None, config_path=None):
                composed = hydra.compose("config", overrides)
            with bounded_effort():
                config = cast(Config, OmegaConf.to_object(composed))
        except (HydraException, OmegaConfBaseException, ValueError) as error:
            raise UserError(_explain(error)) from None
        except RecursionError:
            raise UserError(f"it nests deeper than {MAX_DEPTH} levels.") from None
    check_settings(config)
    return config


def _explain(error: BaseException) -> str:
    cause = error.__cause__ or error
    summary = str(cause).splitlines()[0].rstrip(".")
    key, holder = getattr(cause, "key", None), getattr(cause, "object_type", None)
    if "not in" in summary and hasattr(holder, "__dataclass_fields__"):
        return f'there is no setting "{key}". {nearest(key, vars(holder)["__annotations__"])}'
    if "not in struct" in summary:
        return f'there is no setting "{key}". Check its spelling, or add it with a leading +.'
    full_key = getattr(cause, "full_key", None)
    return f"{full_key}: {summary}." if full_key else f"{summary}. An override is key=value."
