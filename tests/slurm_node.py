"""A real one-node Slurm, in a network namespace that has only a loopback interface."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

TOOLS = ["munged", "slurmctld", "slurmd", "sbatch", "srun", "unshare", "nsenter", "ip"]

_CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=16 RealMemory=128000 Gres=gpu:a:1,gpu:b:1
PartitionName=cpu Nodes=localhost Default=YES
PartitionName=gpu Nodes=localhost
"""
# Slurm wants a device file for each GPU, and numbers the GPUs by their names.
_CARDS = "Name=gpu Type=a File={folder}/card0\nName=gpu Type=b File={folder}/card1\n"
# Without an address besides 127.0.0.1, getaddrinfo finds no IPv4.
_NETWORK = "hostname localhost; ip link set lo up; ip address add 127.0.0.2/8 dev lo"


@contextmanager
def _running(command, log, **options):
    with subprocess.Popen(command, stdout=log, stderr=log, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def _wait_for(condition, log):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.2)


@contextmanager
def slurm_node(folder):
    """Gives the words that put a command on the login node. `folder`/bin goes on its PATH."""
    for name in ("state", "spool", "bin"):
        (folder / name).mkdir(parents=True)
    (folder / "slurm.conf").write_text(_CONFIG.format(folder=folder))
    (folder / "gres.conf").write_text(_CARDS.format(folder=folder))
    for index, device in enumerate(["/dev/null", "/dev/zero"]):
        (folder / f"card{index}").symlink_to(device)
    (folder / "key").touch(0o600)
    (folder / "key").write_bytes(os.urandom(64))
    config = f"SLURM_CONF={folder}/slurm.conf"
    scripts = {
        # The executor drops SLURM_CONF inside a job, and checks an account in the database.
        "srun": f'{config} exec {shutil.which("srun")} "$@"',
        "sacctmgr": "echo physics",
    }
    for name, script in scripts.items():
        (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / "bin" / name).chmod(0o755)

    with ExitStack() as stack:
        log_file = folder / "daemons.log"
        log = stack.enter_context(log_file.open("w"))
        keep = f"{_NETWORK}; touch {folder}/up; exec sleep infinity"
        holder = stack.enter_context(
            _running(["unshare", "--net", "--uts", "sh", "-ec", keep], log)
        )
        _wait_for((folder / "up").exists, log_file)
        inside = ["nsenter", f"--target={holder.pid}", "--net", "--uts", "env", config]
        files = {
            "socket": "munge.socket",
            "key-file": "key",
            "pid-file": "pid",
            "seed-file": "seed",
        }
        munged = ["munged", "-F", "--force", *(f"--{key}={folder}/{files[key]}" for key in files)]
        stack.enter_context(_running([*inside, *munged], log))
        _wait_for((folder / "munge.socket").exists, log_file)
        for daemon in ("slurmctld", "slurmd"):
            stack.enter_context(_running([*inside, daemon, "-D"], log, cwd=folder))
        states = [*inside, "sinfo", "--noheader", "--format=%T"]
        _wait_for(lambda: subprocess.run(states, capture_output=True).stdout == b"idle\n", log_file)
        stack.callback(subprocess.run, [*inside, "scancel", "--user=root"])
        yield inside
