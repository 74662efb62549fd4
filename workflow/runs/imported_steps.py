"""Imported files as steps: their names, their launches, and which of them share a GPU."""

import re
import shutil
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ..hardware.toolchain import locate
from ..ncu.capture import DURATION, Capture, Device
from ..ncu.csv import read_csv
from ..ncu.report import read_captures, report_module
from ..system.errors import UserError

_REPORT_MAGIC = b"NVR\0"
_IDENTITY = ("name", "arch", "multiprocessors")


@dataclass(frozen=True)
class Step:
    name: str
    file: str
    digest: str
    captures: list[Capture]

    @property
    def shown(self) -> Capture:
        """The longest launch, or the first if none has a duration."""
        return max(self.captures, key=lambda each: each.launch.counters.get(DURATION, 0))

    @property
    def duration_ns(self) -> float | None:
        return self.shown.launch.counters.get(DURATION)


def with_gpu_name(capture: Capture, name: str) -> Capture:
    return replace(capture, device=replace(capture.device, name=capture.device.name or name))


def read_file(path: Path, decimal: str | None, kernel: str) -> list[Capture]:
    if path.is_dir():
        raise UserError("this is a folder. Name the files in it, in the order of the steps.")
    if not path.exists():
        raise UserError("there is no such file. Name an .ncu-rep file, or a CSV export of ncu.")
    with path.open("rb") as file:
        start = file.read(len(_REPORT_MAGIC))
        is_report = start == _REPORT_MAGIC or path.suffix == ".ncu-repz"
        captures = _read_report(path) if is_report else read_csv(start + file.read(), decimal)
    if chosen := [each for each in captures if kernel in each.launch.name]:
        return chosen
    names = list(dict.fromkeys(each.launch.name[:80] for each in captures))
    raise UserError(f'no kernel has "{kernel}" in its name. Choose from: {"; ".join(names[:12])}')


def _read_report(path: Path) -> list[Capture]:
    try:
        module = report_module(locate("ncu"))
    except UserError:
        raise UserError(
            "an .ncu-rep file is read through Nsight Compute's Python module, which was not found. "
            "Put ncu on the PATH, or export the report where ncu is, and import that: "
            "`ncu --import REPORT --csv --page raw > step.csv`."
        ) from None
    if path.suffix.startswith(".ncu-rep") and str(path).isprintable():
        return read_captures(module, path)
    # The module takes only names in UTF-8, and goes by their ending.
    with tempfile.TemporaryDirectory() as scratch:
        return read_captures(module, Path(shutil.copyfile(path, Path(scratch) / "copy.ncu-rep")))


def printable(text: str) -> str:
    """A file's name can hold bytes that no page or picture can."""
    return "".join(each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in text)


def step_names(paths: list[Path]) -> list[str]:
    """The stems. Those that repeat also get what tells their paths apart, or else a number."""
    stems = [printable(path.stem) for path in paths]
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
