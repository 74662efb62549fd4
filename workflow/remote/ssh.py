"""One connection through the system's ssh, with the agent running at its far end.

The command line that the host's shell sees is a constant. All else goes through its input.
"""

import codecs
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from ..system.errors import UserError
from ..system.progress import say
from .channel import GREETING, Channel, Disconnected, Frame, Kind, read_frame

PYTHON_VARIABLE = "LADDER_HOST_PYTHON"

# ssh hands the name to a shell if the user has a ProxyCommand, so no shell syntax may be in it.
_HOST = re.compile(r"(?!(.*[@/\[])?-)[\w.@:%/+\[\]-]+")
_OPTIONS = (
    *("-T", "-C"),
    *("-o", "RemoteCommand=none"),  # as scp does: the user's is for logging in
    *("-o", "ClearAllForwardings=yes"),
    *("-o", "ServerAliveInterval=15"),  # or a dead connection is never noticed
)
# A command from ssh gets no login's PATH, and conda is where rented machines keep their Python.
_PYTHONS = " ".join(
    [
        "python3",
        *(f"python3.{minor}" for minor in range(11, 20)),
        *(f"{top}/bin/python3" for top in ("/opt/conda", "miniforge3", "miniconda3", "anaconda3")),
    ]
)
_NO_PYTHON = 86
# No single quote, backslash, exclamation mark or line break: csh and fish read it as sh does.
_START = (
    f'read -r named; if [ -n "$named" ]; then set -- "$named"; else set -- {_PYTHONS}; fi; '
    'for python; do "$python" -I -c "import sys; sys.exit(sys.version_info < (3, 11))" '
    '</dev/null >/dev/null 2>&1 && exec "$python" -I -c '
    '"import sys; exec(sys.stdin.buffer.read(int(sys.stdin.buffer.readline())))"; '
    f"done; exit {_NO_PYTHON}"
)
_LOADER = """
import sys, types
for name, source in {sources!r}.items():
    module = sys.modules["ladder." + name] = types.ModuleType("ladder." + name)
    module.__package__ = "ladder"
    exec(compile(source, name + ".py", "exec"), vars(module))
module.Agent().serve()
"""
_HEARTBEAT_SECONDS = 5


@contextmanager
def connect(host: str) -> Iterator["Connection"]:
    """Leaving the block, in any way, ends the work on the host."""
    if not _HOST.fullmatch(host):
        raise UserError(
            f"--on {host!r}: this is no host's name. Give what ssh takes, such as gpu1, "
            "me@gpu1 or ssh://me@gpu1:2222. Options for ssh go in ~/.ssh/config."
        )
    if not (ssh := shutil.which("ssh")):
        raise UserError("--on: ssh was not found. Install OpenSSH's client.")
    process = subprocess.Popen(
        [ssh, *_OPTIONS, "--", host, f"sh -c '{_START}'"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    connection = Connection(host, process)
    try:
        yield connection
    except Disconnected:
        raise UserError(connection.why_lost()) from None
    finally:
        connection.close()


class Connection:
    """What the work on the host prints is shown while a message or a file is awaited."""

    def __init__(self, host: str, ssh: subprocess.Popen[bytes]) -> None:
        self.host, self._ssh = host, ssh
        self._input, self._output = cast(IO[bytes], ssh.stdin), cast(IO[bytes], ssh.stdout)
        self.channel = Channel(self._input, self._receive)
        self._is_greeted, self._closed = False, threading.Event()
        self._ssh_said: list[str] = []
        decoder = codecs.getincrementaldecoder("utf-8")
        self._shown = {
            Kind.STDOUT: (sys.stdout, decoder("replace")),
            Kind.STDERR: (sys.stderr, decoder("replace")),
        }
        self._listener = threading.Thread(target=self._listen_to_ssh, daemon=True)
        self._listener.start()

    def start_agent(self) -> None:
        sources = {
            name: Path(__file__).with_name(f"{name}.py").read_text("utf-8")
            for name in ("channel", "agent")
        }
        loader = _LOADER.format(sources=sources).encode()
        python = " ".join(os.environ.get(PYTHON_VARIABLE, "").splitlines())
        threading.Thread(target=self._show_what_ssh_waits_for, daemon=True).start()
        try:
            self._input.write(f"{python}\n{len(loader)}\n".encode() + loader)
            self._input.flush()
        except OSError:
            raise Disconnected from None
        if GREETING not in self._output:
            raise Disconnected
        self._is_greeted = True
        threading.Thread(target=self._beat, daemon=True).start()

    def why_lost(self) -> str:
        self.close()
        self._listener.join(1)
        cause = self._ssh_said[-1].removeprefix("ssh: ").rstrip(".") if self._ssh_said else ""
        if self._is_greeted:
            detail = f" ({cause})" if cause else ""
            return f"{self.host}: the connection was lost{detail}. The same command resumes."
        if self._ssh.returncode == _NO_PYTHON:
            named = os.environ.get(PYTHON_VARIABLE)
            lack = f"{named!r} is no Python" if named else "there is no Python"
            return (
                f"{self.host}: {lack} 3.11 or later. Install one there, or set {PYTHON_VARIABLE} "
                "here to the path of one there."
            )
        return (
            f"{self.host}: ssh could not run a command there: {cause or 'it gave no reason'}. "
            f"Mend the name, the key or ~/.ssh/config until `ssh {self.host} true` works."
        )

    def close(self) -> None:
        self._closed.set()
        # The end of its input tells the agent to leave. A heartbeat that is stuck in a dead
        # connection holds up closing, so that has a thread of its own.
        threading.Thread(target=self._close_input, daemon=True).start()
        try:
            self._ssh.wait(5 if self._is_greeted else 0.5)
        except subprocess.TimeoutExpired:
            self._ssh.terminate()
            self._ssh.wait()
        self._output.close()

    def _close_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def _receive(self) -> Frame:
        while True:
            kind, payload = read_frame(self._output)
            if kind == Kind.ERROR:
                raise UserError(
                    f"{self.host}: {payload.decode(errors='replace')}. Make room or allow writing "
                    "there, or set XDG_CACHE_HOME there to another folder."
                )
            if kind not in self._shown:
                return kind, payload
            stream, decoder = self._shown[kind]
            print(decoder.decode(payload), end="", file=stream, flush=True)

    def _beat(self) -> None:
        with suppress(Disconnected):
            while not self._closed.wait(_HEARTBEAT_SECONDS):
                self.channel.send(Kind.HEARTBEAT)

    def _listen_to_ssh(self) -> None:
        with cast(IO[bytes], self._ssh.stderr) as lines:
            for line in lines:
                if text := line.decode(errors="replace").strip():
                    self._ssh_said.append(text)

    def _show_what_ssh_waits_for(self) -> None:
        """Passwords are asked for on the terminal, but a link to log in with is only printed."""
        shown = 0
        while not self._closed.wait(_HEARTBEAT_SECONDS) and not self._is_greeted:
            for line in self._ssh_said[shown:]:
                say(line)
                shown += 1
