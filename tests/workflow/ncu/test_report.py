"""On the sample reports that come with Nsight Compute."""

import pytest
from ncu_exports import sample_report

from kernel_ladder import ROOT
from kernel_ladder.analysis.derived.counters import counter_columns
from kernel_ladder.analysis.model.run import Profile
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import locate
from kernel_ladder.workflow.ncu import report
from kernel_ladder.workflow.ncu.report import read_launches
from kernel_ladder.workflow.system.errors import UserError

CONFLICTS = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum"


def sample(name):
    (launch,) = read_launches(locate("ncu"), sample_report(name), Project(ROOT))[0]
    return launch


def test_counters_and_rules_tell_the_two_transposes_apart():
    slow, fast = sample("transposeCoalesced"), sample("transposeNoBankConflicts")
    assert slow.name.startswith("transposeCoalesced")
    assert slow.counters[CONFLICTS] > 10 * fast.counters[CONFLICTS]
    assert any("bank conflict" in rule.message for rule in slow.rules)
    assert not any("@section" in rule.message or "@url" in rule.message for rule in slow.rules)
    assert slow.opcodes["LDS"] > 0


def test_stall_shares_add_up_to_the_whole():
    columns = counter_columns(Profile("ok", launches=[sample("transposeCoalesced")]), [], [])
    shares = [value for name, value in columns.items() if name.startswith("stall_pct_")]
    assert sum(shares) == pytest.approx(100, abs=5)


def test_stalled_lines_come_worst_first_and_name_no_folder():
    lines = sample("transposeCoalesced").lines
    totals = [sum(line.samples.values()) for line in lines]
    assert totals == sorted(totals, reverse=True) != []
    assert not any("/" in line.file for line in lines)


@pytest.mark.parametrize("content", [None, b"", b"not a report"])
def test_a_missing_or_damaged_report_is_an_error(tmp_path, content):
    if content is not None:
        (tmp_path / "a.ncu-rep").write_bytes(content)
    with pytest.raises(UserError, match="report"):
        read_launches(locate("ncu"), tmp_path / "a.ncu-rep", Project(ROOT))


def test_a_part_that_the_module_fails_on_costs_no_other(monkeypatch):
    monkeypatch.setattr(report, "_stalled_lines", lambda *_: 1 / 0)
    launch = sample("transposeCoalesced")
    assert launch.counters[CONFLICTS] and launch.rules and launch.opcodes
    assert launch.lines == []


def test_a_module_without_advice_gets_it_from_what_ncu_prints(monkeypatch):
    monkeypatch.setattr(report, "_ADVICE_METHOD", "absent")
    assert any("excessive wavefronts" in r.message for r in sample("transposeCoalesced").rules)
