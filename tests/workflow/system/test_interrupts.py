import sys

import pytest
from workplace import Workplace

PROGRAM = """
import signal, time
from kernel_ladder.workflow.system.interrupts import ending_on_ctrl_c
def press(*_):
    signal.raise_signal(signal.SIGINT)
with ending_on_ctrl_c("Interrupted."):
    {}
"""


@pytest.mark.parametrize(
    "code",
    [
        "press()",
        "try: press()\n    except KeyboardInterrupt: raise ImportError",
        "try: press()\n    except KeyboardInterrupt: pass",
        "try: press()\n    finally: press()",
        "type('Finalised', (), {'__del__': press})()\n    for _ in range(600): time.sleep(0.1)",
    ],
    ids=["plain", "turned into an error", "eaten", "twice", "in a finaliser"],
)
def test_ctrl_c_gives_one_line_and_status_130(tmp_path, code):
    command = [sys.executable, "-c", PROGRAM.format(code)]
    assert Workplace(tmp_path).call(command, status=130) == "Interrupted.\n"
