"""The host's end of `--on`. It arrives as text with channel.py, and needs only Python.

It answers the requests of `host.Host` in turn, and ends the work when the connection does.
"""

import fcntl
import json
import os
import platform
import queue
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import termios
import threading
import time
import tty
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from .channel import GREETING, Channel, Disconnected, Frame, Kind, read_frame

# A laptop that sleeps or changes network closes nothing: its heartbeats just stop.
SILENCE_SECONDS = 60
_GRACE_SECONDS = 3  # between Ctrl-C and `kill -9`


class Agent:
    def __init__(self) -> None:
        self._frames: queue.Queue[Frame] = queue.Queue(maxsize=64)
        self._channel = Channel(sys.stdout.buffer, self._frames.get)
        self._heard = time.monotonic()
        self._work: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        self._cache = self._workspace = Path(cache).absolute() / "kernel-ladder"
        self._packages = self._cache
        self._lock = -1

    def serve(self) -> NoReturn:
        # Where it was ignored, the work would inherit that.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGHUP, lambda *_: threading.Thread(target=self._leave).start())
        sys.stdout.buffer.write(b"\n" + GREETING)
        sys.stdout.buffer.flush()
        for watch in (self._listen, self._watch_silence):
            threading.Thread(target=watch, daemon=True).start()
        try:
            try:
                while True:
                    name, arguments = self._channel.receive_message()
                    self._channel.send_message(getattr(self, name)(**arguments))
            except OSError as error:
                cause = f"{error.filename or self._cache}: {error.strerror or error}"
                self._channel.send(Kind.ERROR, cause.encode(errors="replace"))
            # The other end reads the error only once it has sent all.
            while True:
                self._frames.get()
        except Disconnected:
            self._leave()

    def describe(self) -> dict[str, str]:
        return {
            "version": "{}.{}.{}".format(*sys.version_info),
            "abi_flags": sys.abiflags,
            "machine": platform.machine(),
            "glibc": platform.libc_ver()[1],
            "system": platform.system(),
        }

    def open(self, workspace: str, packages: str) -> bool:
        """Takes the project's workspace for itself. Returns whether the packages are here."""
        self._workspace = self._cache / "projects" / workspace
        self._packages = self._cache / "packages" / packages
        self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._workspace.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self._workspace / "lock", os.O_CREAT | os.O_RDWR)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._channel.send(Kind.STDERR, b"Waiting for another run of this folder to end.\n")
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        return self._packages.is_dir()

    def install(self, wheels: int) -> None:
        self._packages.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._workspace) as scratch:
            wheel, site = Path(scratch, "wheel"), Path(scratch, "site")
            for _ in range(wheels):
                self._channel.receive_file(wheel)
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(site)
            try:
                site.rename(self._packages)
            except OSError:
                if not self._packages.is_dir():  # else another project's run was quicker
                    raise

    def update(self, versions: dict[str, str], executable: list[str]) -> None:
        """Asks for the files that differ, and deletes those that the project no longer has."""
        known = self._read_index()
        # Libraries come with the studies that are chosen, and stay for the next time.
        for name in [each for each in known.keys() - versions if not each.startswith("libraries/")]:
            self._delete(self._workspace / name)
            del known[name]
        changed = [name for name in versions if known.get(name) != self._state(name, versions)]
        self._channel.send_message(changed)
        # Noted first, so that a file is deleted in its time even if the connection drops now.
        self._write_index(known | dict.fromkeys(changed))
        partial, programs = self._workspace / "partial", set(executable)
        for name in changed:
            self._channel.receive_file(partial)
            partial.chmod(0o755 if name in programs else 0o644)
            (self._workspace / name).parent.mkdir(parents=True, exist_ok=True)
            partial.replace(self._workspace / name)
            known[name] = self._state(name, versions)
        self._write_index(known)

    def run(self, words: list[str], variables: dict[str, str], columns: int, outputs: str) -> int:
        """`ladder`'s exit status. Afterwards results/`outputs` exists only if it was made now."""
        folder = self._workspace / "project"
        shutil.rmtree(folder / "results" / outputs, ignore_errors=True)
        stdout, stderr = os.pipe(), _terminal(columns) if columns else os.pipe()
        with self._starting:
            self._work = subprocess.Popen(
                [sys.executable, "-P", "-m", "kernel_ladder.workflow", *words],
                cwd=folder,
                env=self._environment() | variables,
                stdin=subprocess.DEVNULL,
                stdout=stdout[1],
                stderr=stderr[1],
                pass_fds=[self._lock],
                start_new_session=True,
            )
        for _, written in (stdout, stderr):
            os.close(written)
        self._relay(self._work, {stdout[0]: Kind.STDOUT, stderr[0]: Kind.STDERR})
        status = self._work.wait()
        self._work = None
        return status if status >= 0 else 128 - status

    def list_results(self, folders: list[str]) -> dict[str, tuple[int, int]]:
        """Each file's size and its time in nanoseconds, by its name in results/."""
        results, listed = self._workspace / "project" / "results", {}
        for top in folders:
            for folder, below, names in os.walk(results / top):
                below[:] = [name for name in below if not name.startswith(".")]
                prefix = Path(folder).relative_to(results)
                for name in names:
                    if not name.startswith("."):
                        facts = Path(folder, name).stat()
                        listed[f"{prefix}/{name}"] = (facts.st_size, facts.st_mtime_ns)
        return listed

    def send_results(self, names: list[str]) -> None:
        for name in names:
            self._channel.send_file(self._workspace / "project" / "results" / name)

    def _environment(self) -> dict[str, str]:
        paths = [self._workspace / "package", self._packages, os.environ.get("PYTHONPATH")]
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(str(path) for path in paths if path),
            "PYTHONIOENCODING": "utf-8:replace",
        }
        if (libraries := self._workspace / "libraries").is_dir():
            environment.setdefault("LADDER_LIBRARIES", str(libraries))
        return environment

    def _relay(self, work: subprocess.Popen[bytes], streams: dict[int, Kind]) -> None:
        while streams:
            # Something that the work left behind may keep the streams open.
            has_ended = work.poll() is not None
            ready = select.select(list(streams), [], [], 0 if has_ended else 0.5)[0]
            if has_ended and not ready:
                return
            for stream in ready:
                try:
                    text = os.read(stream, 1 << 16)
                except OSError:  # how a terminal ends
                    text = b""
                if text:
                    self._channel.send(streams[stream], text)
                else:
                    del streams[stream]

    def _state(self, name: str, versions: dict[str, str]) -> list[object]:
        """With the file's own size and time, so that one edited or lost here is sent again."""
        try:
            facts = (self._workspace / name).stat()
        except OSError:
            return []
        return [versions[name], facts.st_size, facts.st_mtime_ns]

    def _delete(self, path: Path) -> None:
        with suppress(FileNotFoundError, NotADirectoryError):
            path.unlink()
        with suppress(OSError):
            os.removedirs(path.parent)

    def _read_index(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self._workspace / "files.json").read_bytes()))
        except (FileNotFoundError, ValueError):
            return {}

    def _write_index(self, known: dict[str, Any]) -> None:
        partial = self._workspace / "partial"
        partial.write_text(json.dumps(known))
        partial.replace(self._workspace / "files.json")

    def _listen(self) -> None:
        with suppress(Disconnected):
            while True:
                frame = read_frame(sys.stdin.buffer)
                self._heard = time.monotonic()
                if frame[0] != Kind.HEARTBEAT:
                    self._frames.put(frame)
        self._leave()

    def _watch_silence(self) -> None:
        while (left := self._heard + SILENCE_SECONDS - time.monotonic()) > 0:
            time.sleep(left)
        self._leave()

    def _leave(self) -> NoReturn:
        """Ends the work as Ctrl-C does. What was measured is in the store, for the next call."""
        with self._starting:
            if work := self._work:
                with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                    os.killpg(work.pid, signal.SIGINT)
                    work.wait(_GRACE_SECONDS)
                with suppress(ProcessLookupError):
                    os.killpg(work.pid, signal.SIGKILL)
            os._exit(0)


def _terminal(columns: int) -> tuple[int, int]:
    """So that progress is drawn as for the user's own terminal."""
    outer, inner = os.openpty()
    tty.setraw(inner)
    termios.tcsetwinsize(inner, (24, columns))
    return outer, inner
