"""A machine that measures for this one: sets it up, keeps its copy current, and runs `ladder`."""

import hashlib
import os
import re
import shutil
import socket
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import cattrs

from ..hardware.machine import HOST_VARIABLE
from ..system.errors import UserError
from ..system.files import digest, replacing
from ..system.progress import say
from .channel import Disconnected
from .project_files import Files
from .ssh import Connection
from .wheels import Interpreter, make_wheels, packages_for

# Above this, a file's size and time stand for its content: data is not read on every call.
_HASHED_BYTES = 1 << 20
# One part of a path on any system: not hidden, no way upwards, no drive, and no device of Windows.
_PLAIN_NAME = re.compile(r'(?!\.|(?i:con|prn|aux|nul|(com|lpt)\d)(\.|$))[^\x00-\x1f/\\:*?"<>|]+')

Listing = dict[str, tuple[int, int]]  # size and time in nanoseconds, by name in results/
_Answer = TypeVar("_Answer")


def is_plain_name(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name))


class Host:
    def __init__(self, connection: Connection) -> None:
        self.name, self._channel = connection.host, connection.channel
        self._connection = connection
        connection.start_agent()
        facts = self._ask(dict[str, str], "describe")
        if (system := facts.get("system")) != "Linux":
            raise UserError(f"{self.name}: it runs {system}. Measure on a machine with Linux.")
        self.python = _understood(facts, Interpreter)

    def set_up(self, folder: Path, requirements: Sequence[str]) -> None:
        """Each folder of each machine has a workspace of its own there. Packages are shared."""
        label = re.sub(r"[^A-Za-z0-9]+", "-", folder.name)[:40].strip("-") or "project"
        packages = packages_for(requirements, self.python)
        versions = [each.requirement for each in packages]
        if self._ask(
            bool,
            "open",
            workspace=f"{label}-{digest(socket.gethostname(), str(folder))[:8]}",
            packages=f"{self.python.abi}-{digest(self.python, versions)}",
        ):
            return
        say(f"Setting {self.name} up, for Python {self.python.release}.")
        with tempfile.TemporaryDirectory() as scratch:
            wheels = make_wheels(packages, self.python, Path(scratch))
            self._request("install", wheels=len(wheels))
            for wheel in wheels:
                self._channel.send_file(wheel)
        self._channel.receive_message()

    def update(self, files: Files) -> None:
        changed = self._ask(
            list[str],
            "update",
            versions={name: _version(path) for name, path in files.items()},
            executable=[name for name, path in files.items() if os.access(path, os.X_OK)],
        )
        if unknown := set(changed) - files.keys():
            raise UserError(f"{self.name}: it asks for {min(unknown)!r}, which was not offered.")
        if (size := sum(files[name].stat().st_size for name in changed)) > 20 << 20:
            say(f"Sending {size >> 20} MiB to {self.name}.")
        for name in changed:
            self._channel.send_file(files[name])
        self._channel.receive_message()

    def start(self, words: Sequence[str], outputs: str) -> None:
        """`outputs` is the folder in results/ that the command makes anew."""
        variables, columns = {HOST_VARIABLE: self.name}, 0
        if sys.stderr.isatty():
            variables["TERM"] = os.environ.get("TERM", "xterm")
            columns = shutil.get_terminal_size().columns
        self._request("run", words=words, variables=variables, columns=columns, outputs=outputs)

    def wait(self) -> int:
        """Shows what the command prints, and gives its exit status."""
        return _understood(self._channel.receive_message(), int)

    def list_results(self, folders: Sequence[str]) -> Listing:
        """Every name is a plain path inside one of these folders of results/."""
        listed = self._ask(Listing, "list_results", folders=folders)
        for name in listed:
            top, *below = name.split("/")
            if top not in folders or not below or not all(map(is_plain_name, below)):
                raise UserError(
                    f"{self.name}: it offers the file {name!r}, which is no plain path inside "
                    "results/. Nothing was taken. Delete the file there."
                )
        return listed

    def fetch(self, targets: Mapping[str, Path], listing: Listing) -> None:
        """Only content comes back, never a link or a mode. Each file keeps the host's time."""
        self._request("send_results", names=list(targets))
        for name, target in targets.items():
            with replacing(target) as partial:
                self._channel.receive_file(partial)
                os.utime(partial, ns=(listing[name][1],) * 2)
        self._channel.receive_message()

    def leave(self) -> None:
        """Frees the workspace for other calls."""
        self._connection.close()

    def _request(self, name: str, **arguments: object) -> None:
        self._channel.send_message([name, arguments])

    def _ask(self, form: type[_Answer], name: str, **arguments: object) -> _Answer:
        self._request(name, **arguments)
        return _understood(self._channel.receive_message(), form)


def _understood(answer: object, form: type[_Answer]) -> _Answer:
    try:
        return cattrs.structure(answer, form)
    except (cattrs.BaseValidationError, AttributeError, TypeError, ValueError):
        raise Disconnected from None


def _version(path: Path) -> str:
    facts = path.stat()
    if facts.st_size > _HASHED_BYTES:
        return f"{facts.st_mode} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
    return f"{facts.st_mode} {hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
