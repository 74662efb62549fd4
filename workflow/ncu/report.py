"""Reads an .ncu-rep file through the Python module that ships with Nsight Compute."""

import importlib
import math
import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from ...analysis.model.run import Launch, RuleResult, SourceLine
from ..config.project import Project
from ..hardware.prebuilt import source_here
from ..system.errors import UserError
from .capture import ATTRIBUTE, SM_COUNT, Capture, Device
from .capture import is_counter as is_counter
from .printed_advice import with_printed_advice

_STALL = re.compile(r"smsp__pcsamp_warps_issue_stalled_(\w+?)(?<!_not_issued)")
_KEPT_LINES = 12
_ADVICE_METHOD = "rule_results_as_dicts"  # since ncu 2025.2


class ModuleNotFound(UserError):
    pass


def read_launches(ncu: Path, report: Path, project: Project) -> dict[int, list[Launch]]:
    """The launches by the number in the name of their NVTX range; outside any, under 0."""
    module = report_module(ncu)
    if not report.is_file():
        raise UserError("ncu wrote no report: it saw no kernel launch.")
    if not (actions := actions_of(module, report)):
        raise UserError("ncu's report holds no kernel launch, or is damaged.")
    found = [_launch(action, project) for action in actions]
    if not hasattr(actions[0], _ADVICE_METHOD):
        found = with_printed_advice(found, ncu, report)
    launches = defaultdict(list)
    for action, launch in zip(actions, found, strict=True):
        launches[_range_number(action)].append(launch)
    return launches


def read_captures(module: Any, report: Path, ncu: Path | None = None) -> list[Capture]:
    """Of a report from elsewhere, whose source lines need not be those of any file here.

    `ncu` adds what only it prints: the warning of a debug build, and before 2025.2 all advice.
    """
    try:
        actions = actions_of(module, report)
        launches = [_launch(action, None) for action in actions]
        devices = [_device(action) for action in actions]
    except Exception:  # each version of the module has errors of its own
        launches = []
    if not launches:
        raise UserError(
            "the report holds no kernel launch, is damaged, or comes from a newer ncu than the one "
            "here. Copy it again, or export it as CSV where it was made: "
            "`ncu --import REPORT --csv --page raw`."
        )
    if ncu:
        launches = with_printed_advice(launches, ncu, report)
    return [Capture(*pair) for pair in zip(launches, devices, strict=True)]


def actions_of(module: Any, report: Path) -> list[Any]:
    """The module's word for launches."""
    return [action for stream in module.load_report(str(report)) or [] for action in stream]


def _device(action: Any) -> Device:
    names = [name for name in action.metric_names() if name.startswith(ATTRIBUTE)]
    values = {name: action[name].value() for name in names}
    return Device.from_attributes(values.get(f"{ATTRIBUTE}display_name", ""), values)


def report_module(ncu: Path | None) -> Any:
    homes = []
    if ncu:
        home = ncu.resolve().parent
        # In a toolkit, bin/ncu is a script that starts the newest of these installations.
        homes = [home, *sorted(home.parent.glob("nsight-compute*"), reverse=True)]
    homes += sorted(Path("/opt/nvidia/nsight-compute").glob("*"), reverse=True)
    folders = [str(folder) for each in homes if (folder := each / "extras" / "python").is_dir()]
    sys.path += [folder for folder in folders if folder not in sys.path]
    try:
        return importlib.import_module("ncu_report")
    except ImportError:
        raise ModuleNotFound(
            "ncu's Python module was not found. Put its extras/python folder on the PYTHONPATH."
        ) from None


def _range_number(action: Any) -> int:
    names = [action.name()]
    if state := action.nvtx_state():
        for domain in state.domains():
            names += state.domain_by_id(domain).start_end_ranges()
    match = re.search(r"ladder-(\d+)", " ".join(names))
    return int(match[1]) if match else 0


def _launch(action: Any, project: Project | None) -> Launch:
    counters = {}
    for name in sorted(action.metric_names()):
        value = action[name].value() if is_counter(name) else None
        # A metric that the GPU lacks is left out, never stored as 0.
        if isinstance(value, int | float) and math.isfinite(value):
            counters[name] = value if isinstance(value, int) else float(f"{value:.7g}")
    if count := action.metric_by_name(f"{ATTRIBUTE}multiprocessor_count"):
        counters.setdefault(SM_COUNT, count.value())  # which ncu 2023 lacks
    launch = Launch(
        action.name(action.NameBase_MANGLED),
        action.name(action.NameBase_DEMANGLED),
        counters,
        opcodes={},
        rules=[],
        lines=[],
    )
    # The module differs from version to version, and a part that it fails on costs no other.
    with suppress(Exception):
        launch.opcodes.update(_instances(action, "sass__inst_executed_per_opcode"))
    with suppress(Exception):
        results = getattr(action, _ADVICE_METHOD)()
        launch.rules.extend(_rule(result) for result in results if "rule_message" in result)
    with suppress(Exception):
        launch.lines.extend(_stalled_lines(action, project))
    return launch


def _instances(action: Any, name: str) -> list[tuple[Any, int]]:
    metric = action.metric_by_name(name)
    if metric is None or not metric.has_correlation_ids():
        return []
    keys = metric.correlation_ids()
    return [(keys.value(i), int(metric.value(i) or 0)) for i in range(metric.num_instances())]


def _rule(result: dict[str, Any]) -> RuleResult:
    message = result["rule_message"]
    return RuleResult(
        rule=result["rule_identifier"],
        title=message.get("title") or result["name"],
        message=re.sub(r"@(?:section|url):([^@:]*):([^@]*)@", _link_text, message["message"]),
        speedup_pct=result.get("speedup_estimation", {}).get("speedup"),
    )


def _link_text(link: re.Match[str]) -> str:
    return link[2] if link[0].startswith("@section") else link[1]


def _stalled_lines(action: Any, project: Project | None) -> list[SourceLine]:
    stalls: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for name in action.metric_names():
        if reason := _STALL.fullmatch(name):
            for address, samples in _instances(action, name):
                if samples and (source := action.source_info(address)):
                    stalls[source.file_name(), source.line()][reason[1]] += samples
    worst = sorted(stalls, key=lambda place: (-stalls[place].total(), place))[:_KEPT_LINES]
    embedded = dict(action.source_files()) if worst else {}
    lines = []
    for file, line in worst:
        path = source_here(Path(file))
        source_text = embedded.get(file) or _own_source(path, project)
        text = "".join(source_text.splitlines()[line - 1 : line]).strip()
        lines.append(
            SourceLine(
                file=project.relative(path) if project else PureWindowsPath(file).name,
                line=line,
                text=text.encode(errors="replace").decode(),
                samples=dict(stalls[file, line].most_common()),
            )
        )
    return lines


def _own_source(path: Path, project: Project | None) -> str:
    """Of the files on this machine, only the project's are quoted."""
    if not project or not project.find(project.relative(path)) or not path.is_file():
        return ""
    return path.read_text(errors="replace")
