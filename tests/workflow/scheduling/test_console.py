import logging

from kernel_ladder.workflow.scheduling.console import Console


def test_warnings_and_errors_are_shown_and_chatter_is_not(capsys):
    console = Console()
    for level, message in [("INFO", "Select jobs"), ("WARNING", "Clock skew"), ("ERROR", "Broke")]:
        record = {"levelno": getattr(logging, level), "msg": message}
        assert not console.filter(logging.makeLogRecord(record))
    assert capsys.readouterr().err == "Snakemake warns: Clock skew\nBroke\n"
