"""What a host sends cannot write outside results/. The host here is a table of files."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from synthetic import study_run

from kernel_ladder.analysis.model.run import UnreadableRun, encode, read_run
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.remote.channel import Disconnected
from kernel_ladder.workflow.remote.host import Host
from kernel_ladder.workflow.remote.results import fetch_run
from kernel_ladder.workflow.system.errors import UserError

FACTS = {"version": "3.11.2", "abi_flags": "", "machine": "x86_64", "glibc": "2.36"}
RUN = study_run()


class Offers:
    def __init__(self, files, listing=None):
        self.files, self.sent = files, []
        self.listing = listing or {name: [len(text), 10**18] for name, text in files.items()}

    def send_message(self, message):
        self.request, arguments = message
        self.wanted = iter(arguments.get("names", []))

    def receive_message(self):
        answers = {"describe": {**FACTS, "system": "Linux"}, "list_results": self.listing}
        return answers.get(self.request)

    def receive_file(self, path):
        self.sent.append(next(self.wanted))
        path.write_text(self.files[self.sent[-1]])

    def fetch(self, folder):
        connection = SimpleNamespace(host="box", channel=self, start_agent=lambda: None)
        return fetch_run(Host(connection), Project(folder / "project"))


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "name",
    [
        *("../x", "logs/../../x", "logs/..\\..\\x", "logs/c:x", "logs//x", "logs", "logs/NUL.txt"),
        *("attempts/x", "logs/.git/config", "{folder}/x"),
    ],
)
def test_a_file_that_is_no_plain_path_in_results_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="no plain path"):
        Offers({"run/made_up.json": encode(RUN), name.format(folder=tmp_path): "x"}).fetch(tmp_path)
    assert files_in(tmp_path) == []


@pytest.mark.parametrize(
    "run", [replace(RUN, study="../../x"), replace(RUN, machine=replace(RUN.machine, name=".."))]
)
def test_a_run_whose_names_lead_elsewhere_leaves_the_last_one(tmp_path, run):
    Offers({"run/made_up.json": encode(RUN)}).fetch(tmp_path)
    before = files_in(tmp_path)
    with pytest.raises((UserError, UnreadableRun)):
        Offers({"run/other.json": encode(run)}).fetch(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("listing", [["logs/a"], {"logs/a": "soon"}, {"logs/a": [1]}])
def test_an_answer_of_another_form_ends_the_connection(tmp_path, listing):
    with pytest.raises(Disconnected):
        Offers({}, listing).fetch(tmp_path)


def test_each_machine_keeps_its_last_run_and_no_file_travels_twice(tmp_path):
    other = replace(RUN, machine=replace(RUN.machine, name="other"))
    report = {"run/made_up/a.ncu-rep": "large", "logs/a.log": "fine"}
    Offers({"run/made_up.json": encode(RUN), **report}).fetch(tmp_path)
    (second := Offers({"run/made_up.json": encode(other), **report})).fetch(tmp_path)
    assert second.sent == ["run/made_up.json"]
    results = tmp_path / "project/results"
    assert read_run(results / "machines" / RUN.machine.name) == [RUN]
    assert read_run(results / "machines/other") == read_run(results / "run") == [other]
    assert (results / "run/made_up/a.ncu-rep").read_text() == "large"
