"""Large sweeps are planned quickly, and endless ones refused. The times are CPU seconds."""

import subprocess
import sys
import time

import pytest
from workplace import LADDER, Workplace

from kernel_ladder.workflow.config import large_values
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

LONG = "{from: 1, to: 99999, step: 1}"
# A process starts with its parent's peak memory, so a small Python stands between it and pytest.
WITH_USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


@pytest.mark.slow
def test_ten_thousand_cases_written_out_are_listed_in_ten_seconds_and_500_mb(tmp_path):
    place = Workplace(tmp_path)
    products = [f"  - {{mode: ctr, size: {16 * i}}}" for i in range(1, 10_001)]
    place.write("configs/sweep/big.yaml", "\n".join(["studies: aes", "cases:", *products]))
    command = [sys.executable, "-c", WITH_USAGE, *LADDER, "run", "--dry-run", "sweep=big"]
    listed = subprocess.check_output(command, cwd=tmp_path, env=place.environment(), text=True)
    assert listed.count(" mode=ctr ") == 10_000
    seconds, kibibytes = map(float, listed.splitlines()[-1].split())
    assert seconds < 10
    assert kibibytes < 500_000
    assert {path.name for path in tmp_path.iterdir()} == {"configs"}


def doubling(first, later):
    return "\n".join([first, *(later.format(i=i, before=i - 1) for i in range(1, 18))])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"cases: [{', '.join([f'{{size: {LONG}}}'] * 5000)}]", "cases are more than 100,000"),
        (f"cases: {{size: [{', '.join([LONG] * 5000)}]}}", "more than 100,000 values"),
        (f"cases: {{}}\nexclude: [{', '.join([f'{{size: {LONG}}}'] * 5000)}]", "in `exclude`"),
        ("cases: {size: {from: 1, to: 2^60, times: 1.00000000000000000001}}", "larger steps"),
        (doubling("a0: &a0 [x, x]", "a{i}: &a{i} [*a{before}, *a{before}, *a{before}]"), "1 MB"),
        ("cases: " + "{a: " * 100_000, "nests deeper"),
    ],
    ids=["products", "ranges", "exclusions", "tiny factor", "aliases", "depth"],
)
@pytest.mark.slow
def test_an_endless_sweep_is_refused_in_seconds(tmp_path, text, words):
    Workplace(tmp_path).with_toy().write("configs/sweep/mine.yaml", text)
    began = time.process_time()
    with pytest.raises(UserError, match=rf"^configs/sweep/mine\.yaml.*{words}"):
        make_plan(Project(tmp_path), ["sweep=mine"])
    assert time.process_time() - began < 5


@pytest.mark.slow
def test_interpolations_that_multiply_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(large_values, "_MOST_CPU_SECONDS", 0.5)
    text = doubling("cases:\n- a0: x", '  a{i}: "' + "${{.a{before}}}" * 4 + '"')
    Workplace(tmp_path).with_toy().write("configs/sweep/mine.yaml", text)
    with pytest.raises(UserError, match=r"^configs/sweep/mine\.yaml.*Write the values out"):
        make_plan(Project(tmp_path), ["sweep=mine"])


@pytest.mark.slow
def test_what_bypasses_hydra_is_what_hydra_would_give(tmp_path):
    place = Workplace(tmp_path).with_toy()
    place.write("configs/sweep/base.yaml", f"cases: {[{'size': i} for i in range(400)]}")
    place.write("configs/sweep/mine.yaml", "defaults: [base, _self_]\ndescription: More")
    project = Project(tmp_path)
    (quick,) = compose(project, ["sweep=mine"])
    (slow,) = compose(
        project, ["sweep=mine", "sweep.cases.7.size='7'", "timeout=${oc.decode:'120'}"]
    )
    assert len(quick.config.sweep.cases) == 400
    assert quick.config == slow.config
