"""Imported files as steps: their names, their launches, and which of them share a GPU."""

import re
import shutil
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ...analysis.derived.counters import longest_launch
from ...analysis.explain.kernels import kernel_names
from ..hardware.toolchain import locate
from ..ncu.capture import DURATION, Capture, Device
from ..ncu.exports import read_export
from ..ncu.isolation import ReportModule, isolated
from ..ncu.report import ModuleNotFound, read_captures
from ..system.errors import UserError
from ..system.files import digest

_REPORT_MAGIC = b"NVR\0"
# Either is read whole, and takes several times its size in memory.
_MOST_TEXT_MIB, _MOST_REPORT_MIB = 256, 2048
_LONGEST_NAME = 100
_IDENTITY = ("name", "arch", "multiprocessors")


@dataclass(frozen=True)
class Step:
    name: str
    file: str
    digest: str
    captures: list[Capture]

    @property
    def shown(self) -> Capture:
        """The launch whose figures stand for the step."""
        longest = longest_launch([each.launch for each in self.captures])
        return next(each for each in self.captures if each.launch is longest)

    @property
    def duration_ns(self) -> float | None:
        return self.shown.launch.counters.get(DURATION)


def kernel_steps(files: list[Step]) -> list[Step]:
    """A step for each kernel of each file, in order of first launch."""
    kernels = [
        (file, full, name)
        for file in files
        for full, name in kernel_names([each.launch for each in file.captures]).items()
    ]
    uses = Counter(name for _, _, name in kernels)
    steps: list[Step] = []
    for file, full, name in kernels:
        own = [each for each in file.captures if each.launch.name == full]
        name = _safe_name(name) if uses[name] == 1 else f"{_safe_name(name)} ({file.name})"
        while any(step.name == name for step in steps):
            name += "'"
        steps.append(Step(name, file.file, counters_digest(own), own))
    return steps


def _safe_name(name: str) -> str:
    """A step's name may become a file's, and an @ in it would mean a build parameter."""
    name = re.sub(r"[/\\@]|^\.+$", "_", printable(name))
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore") or "unnamed kernel"


def counters_digest(captures: list[Capture]) -> str:
    return digest([each.launch.counters for each in captures])


def with_gpu_name(capture: Capture, name: str) -> Capture:
    return replace(capture, device=replace(capture.device, name=capture.device.name or name))


def read_file(path: Path, decimal: str | None, kernel: str) -> list[Capture]:
    if path.is_dir():
        raise UserError("this is a folder. Name the files in it, in the order of the steps.")
    if not path.exists():
        raise UserError("there is no such file. Name an .ncu-rep file, or ncu's CSV or text.")
    with path.open("rb") as file:
        start = file.read(len(_REPORT_MAGIC))
        is_report = start == _REPORT_MAGIC or path.suffix == ".ncu-repz"
        most_mib = _MOST_REPORT_MIB if is_report else _MOST_TEXT_MIB
        _check_size(path.stat().st_size, most_mib)
        if is_report:
            captures = _read_report(path)
        else:
            content = start + file.read(most_mib << 20)
            _check_size(len(content), most_mib)  # a pipe tells no size beforehand
            captures = read_export(content, decimal)
    if chosen := [each for each in captures if kernel in each.launch.name]:
        return chosen
    names = list(dict.fromkeys(each.launch.name[:80] for each in captures))
    raise UserError(f'no kernel has "{kernel}" in its name. Choose from: {"; ".join(names[:12])}')


def _check_size(size: int, most_mib: int) -> None:
    if size > most_mib << 20:
        raise UserError(
            f"this file is over the limit of {most_mib} MiB. Export only the launches that count: "
            "`ncu --import REPORT --kernel-name NAME --launch-count 10 --csv --page raw`."
        )


def _read_report(path: Path) -> list[Capture]:
    ncu = locate("ncu")
    try:
        if path.suffix.startswith(".ncu-rep") and str(path).isprintable():
            return isolated(ncu, read_captures, ReportModule(ncu), path, ncu)
        # The module takes only names in UTF-8, and goes by their ending.
        with tempfile.TemporaryDirectory() as scratch:
            name = "copy.ncu-repz" if path.suffix == ".ncu-repz" else "copy.ncu-rep"
            copy = Path(shutil.copyfile(path, Path(scratch) / name))
            return isolated(ncu, read_captures, ReportModule(ncu), copy, ncu)
    except ModuleNotFound:
        raise UserError(
            "an .ncu-rep file is read through Nsight Compute's Python module, which was not found. "
            "Put ncu on the PATH, or export the report where there is one: "
            "`ncu --import REPORT --csv --page raw > step.csv`."
        ) from None


def printable(text: str) -> str:
    """A file's name can hold bytes that no page or picture can."""
    return "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text)


def step_names(paths: list[Path]) -> list[str]:
    """The stems. Those that repeat also get what tells their paths apart, or else a number."""
    stems = [_safe_name(path.stem) for path in paths]
    names = list(stems)
    for stem in [stem for stem, count in Counter(stems).items() if count > 1]:
        places = [index for index, each in enumerate(stems) if each == stem]
        for index, mark in zip(places, _marks([paths[index] for index in places]), strict=True):
            name = f"{stem} ({printable(mark)})"
            while name in names:
                name += "'"
            names[index] = name
    return names


def _marks(paths: list[Path]) -> list[str]:
    parts = [[path.suffix[1:], *reversed(path.absolute().parent.parts[1:])] for path in paths]
    differing = (marks for marks in zip(*parts, strict=False) if len(set(marks)) == len(paths))
    return list(next(differing, [str(number + 1) for number in range(len(paths))]))


def by_gpu(steps: list[Step]) -> list[tuple[Device, list[Step]]]:
    """Each GPU with all that its files tell of it, in the order of their first steps."""
    gpus: list[Device] = []
    places = {}
    # Files that tell most go first, so that one which fits two GPUs joins neither.
    for step in sorted(
        steps, key=lambda each: [k not in _told(each.shown.device) for k in _IDENTITY]
    ):
        device = step.shown.device
        fitting = [i for i, gpu in enumerate(gpus) if _told(gpu) == _told(device)]
        fitting = fitting or [i for i, gpu in enumerate(gpus) if _agree(gpu, device)]
        if len(fitting) != 1:
            fitting = [len(gpus)]
            gpus.append(device)
        known = {key: value for key, value in asdict(gpus[fitting[0]]).items() if value}
        gpus[fitting[0]], places[step.name] = Device(**asdict(device) | known), fitting[0]
    return [
        (gpus[place], [step for step in steps if places[step.name] == place])
        for place in dict.fromkeys(places[step.name] for step in steps)
    ]


def _told(device: Device) -> dict[str, object]:
    facts = {key: getattr(device, key) for key in _IDENTITY}
    # Drivers differ in whether they put the maker before a GPU's name.
    facts["name"] = re.sub(r"^NVIDIA ", "", device.name)
    return {key: value for key, value in facts.items() if value}


def _agree(one: Device, other: Device) -> bool:
    first, second = _told(one), _told(other)
    shared = first.keys() & second.keys()
    # Different GPUs can have the same architecture and number of SMs, so no name is inferred.
    same_name = first.get("name") == second.get("name")
    return same_name and bool(shared) and all(first[key] == second[key] for key in shared)
