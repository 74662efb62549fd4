"""Which of a host's GPUs a run measures on."""

import os
import re

from ..system.errors import UserError
from ..system.progress import say
from .machine import driver_status, visible_gpus

VISIBLE = "CUDA_VISIBLE_DEVICES"
# What people and schedulers write to hide every GPU on purpose.
_NONE = ("", "-1", "none", "nodevfiles")
_NO_DEVICE = 100  # from CUresult in cuda.h
_LIST = "`nvidia-smi -L` lists the GPUs."


def pick_gpu(choice: str) -> None:
    """For this process, which must not have used CUDA yet, and for all that it starts."""
    if not re.fullmatch(r"\d+|(GPU|MIG)-[\w/-]+", choice, re.ASCII):
        raise UserError(f"--gpu {choice}: give one GPU's number or UUID. {_LIST}")
    allowed = os.environ.get(VISIBLE)
    if allowed is None:
        os.environ["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"  # as nvidia-smi counts
    elif choice not in [each.strip() for each in allowed.split(",")]:
        raise UserError(
            f'--gpu {choice}: {VISIBLE}="{allowed}" does not list it. Give one that it lists, '
            "or unset it."
        )
    os.environ[VISIBLE] = choice
    if not visible_gpus():
        raise UserError(f"--gpu {choice}: CUDA has no such GPU here. {_LIST}")


def announce_gpu(name: str | None) -> None:
    """No run takes one GPU of several, or goes without a GPU that is there, in silence."""
    status, chosen = driver_status(), os.environ.get(VISIBLE)
    if name and (count := visible_gpus()) > 1:
        say(f"Measuring on the first of {count} GPUs, {name}. --gpu or {VISIBLE} picks another.")
    if name or (status is None and (chosen or "").strip().lower() in _NONE):
        return
    if status is None:
        say(f"{VISIBLE} is set, but there is no NVIDIA driver. This run measures no GPU.")
    elif status not in (0, _NO_DEVICE, _NO_DEVICE + 1):
        say(
            f"The driver does not start (CUDA error {status}), so this run measures no GPU. "
            "`ladder doctor` has the remedy."
        )
    elif chosen is not None and chosen.strip().lower() in _NONE:
        say(f'{VISIBLE}="{chosen}" hides every GPU, so this run measures no GPU.')
    elif chosen is not None:
        raise UserError(
            f'{VISIBLE}="{chosen}" names no GPU that CUDA can use. {_LIST} To run without a GPU, '
            "set it to -1."
        )
