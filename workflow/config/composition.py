"""Composes the config with Hydra."""

import copy
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from ..system.errors import UserError, located, nearest
from ..system.progress import say
from .case_words import is_case_word, replace_cases
from .config_files import ConfigFiles, explain
from .large_values import Contents, LargeValues, bounded_effort
from .project import Project
from .reading import MAX_DEPTH
from .schema import EXPERIMENT, Config
from .settings import check_key, check_settings

CEILINGS = "ceilings"

_CHOICES = ("sweep", "studies", "ncu", "report", EXPERIMENT)
_PATH = re.compile(r"[\w~.-]*/[^,]*")
_warned: set[str] = set()


@dataclass(frozen=True)
class Composition:
    sweep: str
    config: Config
    files: dict[str, dict[str, str]]  # by group and name, for messages
    overrides: list[str]
    studies: list[str] = field(default_factory=list)  # those to run
    experiments: dict[str, dict[str, Any]] = field(default_factory=dict)  # by file
    case_words: list[str] = field(default_factory=list)

    def source(self, group: str, name: str) -> str:
        """Where the settings of a sweep or a study came from."""
        key = "sweep" if group == "sweep" else f"{group}.{name}"
        if group == "sweep" and self.case_words:
            return " ".join(word[:200] for word in self.case_words)
        return " with ".join([self.files[group].get(name, key), *self.changes(key)])

    def changes(self, key: str) -> list[str]:
        """The experiments and overrides that set this key, or one below it."""
        given = [each for each in self.overrides if re.match(rf"[+~]*{re.escape(key)}[.=]", each)]
        files = [file for file, content in self.experiments.items() if _has(content, key)]
        return files + given


def _has(content: Any, key: str) -> bool:
    name, _, rest = key.partition(".")
    return isinstance(content, dict) and name in content and (not rest or _has(content[name], rest))


def compose(project: Project, overrides: Sequence[str]) -> list[Composition]:
    """One composition for each sweep that `sweep=` names."""
    files = ConfigFiles(project)
    chosen, rest = _choices(overrides, files)
    contents = files.contents(chosen)
    words = [each for each in rest if is_case_word(each)]
    settings = [_with_path_quoted(each) for each in rest if each not in words]
    for each in settings:
        check_key(
            each, list(files.names["study"]), repr([contents, rest]) if each[0] == "+" else ""
        )
    experiments = {
        files.names[group][name]: content
        for (group, name), content in contents.items()
        if group == EXPERIMENT
    }
    compositions = []
    for choice in [[f"sweep='{name}'"] for name in dict.fromkeys(chosen.get("sweep", []))] or [[]]:
        sweep, config = _compose_apart(project, files, contents, [*choice, *settings])
        studies = _chosen_studies(project, files, config, sweep)
        if words:
            studies = replace_cases(config, words, studies)
        compositions.append(
            Composition(sweep, config, files.names, settings, studies, experiments, words)
        )
    return compositions


def compose_for(project: Project, study: str, overrides: Sequence[str] = ()) -> Composition:
    """For a command that works on one study."""
    if study not in (studies := ConfigFiles(project).names["study"]):
        raise UserError(f'there is no study "{study}". {nearest(study, studies)}')
    return compose(project, [f"studies={study}", *overrides])[0]


def _choices(
    overrides: Sequence[str], files: ConfigFiles
) -> tuple[dict[str, list[str]], list[str]]:
    """The files that the words choose, and the overrides for Hydra, less the choice of sweeps."""
    chosen: dict[str, list[str]] = {}
    rest = []
    for override in overrides:
        key, equals, value = override.partition("=")
        if (key := key.lstrip("+")) in _CHOICES and equals:
            # A shell completes a name to its file.
            spare = rf"^(?:\./)?configs/(?:{key}|study)/|\.ya?ml$"
            chosen[key] = [re.sub(spare, "", name) for name in re.findall(r"[^\s,\[\]'\"]+", value)]
        elif key == "study":
            raise UserError(f"{override}: choose studies with studies={value or 'NAME'}.")
        elif not equals and not override.startswith("~"):
            raise UserError(f"{override}: an override is key=value, as in sweep=quick or n=1024.")
        else:
            rest.append(override)
    for key, names in chosen.items():
        group = "study" if key == "studies" else key
        for name in names:
            if name not in files.names[group]:
                raise UserError(
                    f"{key}={name}: there is no configs/{group}/{name}.yaml. "
                    + nearest(name, files.names[group])
                )
        if key != "sweep":
            rest.insert(0, f"{'+' if key == EXPERIMENT else ''}{key}=[{','.join(names)}]")
    return chosen, rest


def _with_path_quoted(override: str) -> str:
    """Hydra's grammar has no ~, which a path on another host must keep, and no brackets."""
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.errors import OverrideParseException

    key, _, value = override.partition("=")
    if _PATH.fullmatch(value):
        try:
            OverridesParser.create().parse_overrides([override])
        except OverrideParseException:
            return "{}='{}'".format(key, value.replace("'", r"\'"))
    return override


def _chosen_studies(project: Project, files: ConfigFiles, config: Config, sweep: str) -> list[str]:
    """Those that are named, else the folder's own, else all."""
    names = config.studies or config.sweep.studies
    for name in names:
        if name not in config.study:
            where = "studies" if config.studies else files.names["sweep"][sweep]
            raise UserError(f'{where}: there is no study "{name}". {nearest(name, config.study)}')
    paths = files.names["study"]
    every = [name for name in config.study if name != CEILINGS]
    own = [name for name in every if name in paths and (project.folder / paths[name]).exists()]
    studies = list(dict.fromkeys(names or own or every))
    for name in (name for name in [*studies, CEILINGS] if name in files.broken):
        others = "" if names or len(studies) == 1 else " Until then, choose others with studies=."
        raise UserError(f"{files.broken[name]}{others}")
    return studies


def _compose_apart(
    project: Project, files: ConfigFiles, contents: Contents, overrides: list[str]
) -> tuple[str, Config]:
    """A mistake in a study that the run does not need leaves that study empty."""

    def with_only(studies: list[str]) -> tuple[str, Config]:
        unused = [key for key in contents if key[0] == "study" and key[1] not in studies]
        return _compose_one(files, contents | {key: {} for key in unused}, overrides)

    try:
        return _compose_one(files, contents, overrides)
    except UserError as error:
        try:
            sweep, config = with_only([])
        except UserError:
            raise error from None
    studies = _chosen_studies(project, files, config, sweep)
    try:
        return with_only([*studies, CEILINGS])
    except UserError as error:
        named = [name for name in studies if f"study.{name}." in str(error)]
        where = files.names["study"][(named or studies)[0]]
        raise UserError(f"{where}: {str(error).partition(': ')[2]}") from None


def _compose_one(
    files: ConfigFiles, contents: Contents, overrides: list[str]
) -> tuple[str, Config]:
    """The name of the sweep, which an experiment may choose, and the config."""
    import hydra
    from hydra.errors import HydraException
    from omegaconf import OmegaConf, open_dict
    from omegaconf.errors import OmegaConfBaseException

    large = LargeValues(overrides)
    files.register(large.taken_from(copy.deepcopy(contents)))
    read = [files.names[group][name] for group, name in contents if group in ("sweep", EXPERIMENT)]
    shown = [each[:200] for each in overrides if not each.startswith(("sweep=", f"+{EXPERIMENT}="))]
    read = [each for each in read if each != "configs/sweep/default.yaml"] or read
    with located(" ".join(read + shown)), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            with hydra.initialize(version_base=None, config_path=None):
                composed = hydra.compose("config", overrides, return_hydra_config=True)
            sweep = composed.hydra.runtime.choices.get("sweep") or "default"
            with open_dict(composed):
                del composed["hydra"]
            with bounded_effort():
                config = cast(Config, OmegaConf.to_object(composed))
        except (HydraException, OmegaConfBaseException, ValueError) as error:
            raise UserError(explain(error)) from None
        except RecursionError:
            raise UserError(f"it nests deeper than {MAX_DEPTH} levels.") from None
    for text in {str(each.message).strip() for each in caught} - _warned:
        _warned.add(text)
        say(f"Hydra warns: {text}")
    check_settings(config)
    large.put_back(config)
    return sweep, config
