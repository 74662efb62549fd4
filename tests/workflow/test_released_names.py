import pkgutil
import sys

import pytest
from workplace import Workplace

from kernel_ladder.workflow import released_names


def test_every_old_name_gives_todays_object():
    for old, new in released_names._MOVED.items():
        found, today = (pkgutil.resolve_name(f"kernel_ladder.{name}") for name in (old, new))
        assert found is today or hasattr(today, "__path__"), old


def test_a_moved_package_offers_its_functions_and_its_modules(tmp_path):
    code = (
        "from kernel_ladder.workflow.ncu_csv import read_csv, units;"
        "from kernel_ladder.workflow.checks import bench;"
        "from kernel_ladder.workflow import planning;"
        "print(read_csv.__name__, units.suits.__name__, bench.OK, planning.make_plan.__name__)"
    )
    printed = Workplace(tmp_path).call([sys.executable, "-c", code])
    assert printed.split() == ["read_csv", "suits", "ok", "make_plan"]


def test_a_moved_module_still_runs_as_a_program(tmp_path):
    command = [sys.executable, "-m", "kernel_ladder.workflow.jobs", "collect"]
    assert "plan.json" in Workplace(tmp_path).call(command, status=2)


def test_an_unknown_name_is_still_an_error():
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        pkgutil.resolve_name("kernel_ladder.workflow.program:nothing")
