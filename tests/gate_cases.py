"""The verdict on each kind of kernel in gate/, which is the same with a GPU and without one."""

from pathlib import Path

PROJECT = Path(__file__).parent / "gate"

_JOIN = "Fork that stream from run()'s and join it again"
_POISONED = "with zeroed<T>, and one that is updated in place with inout<T>"

# By kind: the status, and a part of the reason.
KERNELS = {
    "right": ("ok", ""),
    "default_stream": ("ok", ""),
    "waits": ("ok", ""),
    "side_joined": ("ok", ""),
    "side_alone": ("wrong", _JOIN),
    "side_forked_only": ("wrong", _JOIN),
    "side_joined_only": ("wrong", _JOIN),
    "side_waited_for": ("wrong", _JOIN),
    "idle_later": ("wrong", "wrong on a later call (call 9)"),
    "cached": ("wrong", "the output does not follow the input"),
    "one_call_behind": ("wrong", "state that one call leaves to the next"),
    "copies_expected": ("wrong", "the expected output is out of reach"),
    "in_prepare": ("unverified", "declare it with constant<T>"),
    "constant": ("ok", ""),
    "repacks": ("wrong", "changed its input in in prepare()"),
    "in_place": ("wrong", "changed its input in: declare"),
    "far_overrun": ("wrong", "wrote past the end of out, at index 17384 of 1000"),
    "far_underrun": ("wrong", "wrote before the start of out, at index -16384"),
    "saxpy": ("ok", ""),
    "saxpy_undeclared": ("wrong", _POISONED),
    "histogram": ("ok", ""),
    "histogram_undeclared": ("wrong", _POISONED),
    "sum": ("ok", ""),
    "completed_once": ("ok", ""),
    "completed_twice": ("ok", ""),
}
