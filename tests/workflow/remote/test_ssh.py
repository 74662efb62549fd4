import pytest

from kernel_ladder.workflow.remote.ssh import connect
from kernel_ladder.workflow.system.errors import UserError


@pytest.fixture
def ssh(tmp_path, monkeypatch):
    """A stand-in that notes its arguments, a line each, and connects to nothing."""
    (tmp_path / "ssh").write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.words"\nexit 255\n')
    (tmp_path / "ssh").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "ssh.words"


def start(name):
    with connect(name) as connection:
        connection.start_agent()


@pytest.mark.parametrize(
    "name", ["", "-oProxyCommand=x", "me@-x", "ssh://-x", "a b", "a;b", "$(a)", "`a`", "a\nb", "a'"]
)
def test_a_name_never_becomes_an_option_or_shell_syntax(ssh, name):
    with pytest.raises(UserError, match="no host's name"):
        start(name)
    assert not ssh.exists()


@pytest.mark.parametrize("name", ["gpu-1", "a.b@gpu_1.test", "ssh://me@[::1]:2222", "fe80::1%eth0"])
def test_ssh_gets_the_name_as_it_is_and_keeps_its_own_checks(ssh, name):
    with pytest.raises(UserError, match="could not run a command"):
        start(name)
    words = ssh.read_text().splitlines()
    assert words[-3:-1] == ["--", name]
    assert not [word for word in words if "HostKey" in word or "KnownHosts" in word or word == "-F"]


def test_a_missing_ssh_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match="ssh was not found"):
        start("gpu-1")
