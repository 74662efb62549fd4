"""A real sshd on loopback, for a user who sees neither the project nor its environment.

The user, /run and the hidden folders exist only in the server's mount namespace, so the machine
stays as it was. The user's commands have Debian's Python and g++, and no network.
"""

import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from kernel_ladder import ROOT

NAME = "gpu-box"
UID = 61234
_SSHD, _PYTHON, _HOME = "/usr/sbin/sshd", "/usr/bin/python3", "/run/guest"
_OFFLINE = "unshare --map-current-user --net"

_SERVER = """
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host_key"
PidFile none
UsePAM no
PasswordAuthentication no
AllowUsers guest
ForceCommand . ./session.sh; exec {offline} sh -c "$SSH_ORIGINAL_COMMAND"
"""
_CLIENT = """
Host {name}
  User guest
Host stranger
  User nobody
Host closed
  Port {closed}
Host *
  HostName 127.0.0.1
  Port {port}
  IdentityFile "{folder}/key"
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile "{folder}/known_hosts"
  StrictHostKeyChecking yes
  BatchMode yes
"""
_SESSION = "export CUDA_VISIBLE_DEVICES= CUDA_HOME=/nowhere PATH=/usr/bin:/bin\n"
_START = f"""
mount -t tmpfs -o mode=755 none /run
mkdir /run/sshd {_HOME}
mount --bind home {_HOME}
mount --bind passwd /etc/passwd
for hidden; do [ ! -d "$hidden" ] || mount -t tmpfs -o mode=700 none "$hidden"; done
exec {_SSHD} -D -e -f "$PWD/sshd_config"
"""


@dataclass(frozen=True)
class SshHost:
    folder: Path

    @property
    def home(self):
        return self.folder / "home"

    def call(self, command):
        ssh = [self.folder / "bin/ssh", NAME, command]
        return subprocess.run(ssh, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    @contextmanager
    def session(self, script):
        """Meanwhile each command on the host starts with this."""
        (self.home / "session.sh").write_text(_SESSION + script)
        try:
            yield
        finally:
            (self.home / "session.sh").write_text(_SESSION)

    def processes(self):
        """The user's on this server, known by their view of the files."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                home = Path(f"/proc/{process.pid}/root{_HOME}")
                if process.uids().real == UID and home.samefile(self.home):
                    found.append(process)
        return found


def _works(*command, **options):
    found = shutil.which(command[0])
    return found and not subprocess.run(command, capture_output=True, **options).returncode


def _skip_unless_possible():
    if not all(map(shutil.which, [_SSHD, "ssh", "ssh-keygen"])):
        pytest.skip("openssh-server and openssh-client are not installed")
    if os.geteuid() != 0 or not _works("unshare", "--mount", "true"):
        pytest.skip("a user of the test's own takes root, and a mount namespace")
    is_recent = _works(_PYTHON, "-c", "import sys; assert sys.version_info >= (3, 11)")
    if not is_recent or not shutil.which("/usr/bin/g++") or sys.base_prefix == "/usr":
        pytest.skip("the host needs g++ and a Python 3.11 in /usr/bin, apart from the tests' own")


@contextmanager
def serving(folder):
    _skip_unless_possible()
    host = SshHost(folder)
    for name in ("key", "host_key"):
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / name], check=True)
    (host.home / ".ssh").mkdir(parents=True)
    shutil.copy(folder / "key.pub", host.home / ".ssh/authorized_keys")
    (host.home / "session.sh").write_text(_SESSION)
    for path in [host.home, *host.home.rglob("*")]:
        os.chown(path, UID, UID)
    users = f"{Path('/etc/passwd').read_text()}guest:*:{UID}:{UID}::{_HOME}:/bin/sh\n"
    (folder / "passwd").write_text(users)
    # The system's ssh, with a config of the test's own.
    (folder / "bin").mkdir()
    ssh = shlex.join([shutil.which("ssh"), "-F", str(folder / "ssh_config")])
    (folder / "bin/ssh").write_text(f'#!/bin/sh\nexec {ssh} "$@"\n')
    (folder / "bin/ssh").chmod(0o755)

    # A port that is bound and does not listen refuses connections, and nobody else can take it.
    with socket.socket() as closed, (folder / "log").open("w") as log:
        closed.bind(("127.0.0.1", 0))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        offline = _OFFLINE if _works(*_OFFLINE.split(), "true", user=UID, cwd="/") else ""
        words = {"folder": folder, "port": port, "closed": closed.getsockname()[1], "name": NAME}
        (folder / "sshd_config").write_text(_SERVER.format(offline=offline, **words))
        (folder / "ssh_config").write_text(_CLIENT.format(**words))
        key = (folder / "host_key.pub").read_text()
        (folder / "known_hosts").write_text(f"[127.0.0.1]:{port} {key}")
        command = ["unshare", "--mount", "sh", "-ec", _START, "sh", ROOT, sys.prefix]
        with subprocess.Popen(command, cwd=folder, stderr=log) as server:
            try:
                while "Server listening" not in (folder / "log").read_text():
                    assert server.poll() is None, (folder / "log").read_text()
                    time.sleep(0.02)
                yield host
            finally:
                server.terminate()
                for process in host.processes():
                    with suppress(psutil.Error):
                        process.kill()
