from pathlib import Path
from types import SimpleNamespace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.anonymity import anonymous, anonymous_log

PLAN = SimpleNamespace(project=Project(Path("/home/me/study")))


def test_settings_keep_all_but_their_folders():
    settings = {"flags": ["-I/opt/lib/include", "-Ikernels/mine", "-DHALF=1/2"], "budget": 0.1}
    assert anonymous(PLAN, settings) == settings | {
        "flags": ["-Iinclude", "-Ikernels/mine", "-DHALF=1/2"]
    }


def test_a_log_keeps_the_projects_own_paths_and_loses_the_hosts_name(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "node7")
    log = "node7: /home/me/study/variants/a/0.cu:3: see /usr/include/stdio.h"
    assert anonymous_log(PLAN, log) == "host: variants/a/0.cu:3: see stdio.h"
