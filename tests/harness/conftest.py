import pytest
from gate_cases import PROJECT

from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases


@pytest.fixture(scope="session")
def answer(build):
    """`answer(case)` is that of a program in gate/, by default to verifying a timed case."""
    environment = find_toolchain().environment()

    def answered(case, mode="verify", notes="timed=1", variant="cpu_on_host", **options):
        program, _ = build("gate", variant, root=PROJECT)
        line = f"kind={case}" + ("" if " n=" in case else " n=1000")
        ((_, found),) = run_cases(program, mode, [line], environment, 120, options, {line: notes})
        return found

    return answered
