"""The entry point of `ladder`."""

from .system.interrupts import ending_on_ctrl_c
from .system.overhead import collect_garbage_seldom


def main() -> None:
    with ending_on_ctrl_c("Interrupted. What was measured is kept; the same command goes on."):
        collect_garbage_seldom()
        from .commands import cli

        cli.main()


if __name__ == "__main__":
    main()
