"""The examples' last steps that emulation can run, on ragged cases."""

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.planning.plan import HOST, KERNELS

LAST_STEPS = {
    "softmax": ("03_row_in_registers", [{"rows": 9, "columns": each} for each in (7, 4099)]),
    "histogram": ("03_bank_per_lane", [{"size": 300007, "data": "skewed"}, {"size": 17}]),
    "hgemm": ("03_pipelined_wmma", [{"m": 129, "n": 136, "k": 200}]),
}


@pytest.mark.parametrize("study", LAST_STEPS)
def test_the_step_is_right(emulate, study):
    step, cases = LAST_STEPS[study]
    answers = emulate(study, step, cases, HOST, ROOT / "examples" / study)
    assert [answer["status"] for answer in answers] == ["ok"] * len(cases), answers


def test_a_step_with_wgmma_and_tma_builds_for_hopper(build):
    _, (kernel,) = build("hgemm", "05_persistent", KERNELS, ROOT / "examples/hgemm")
    assert {"HGMMA", "UTMALDG", "UTMASTG"} <= {name.partition(".")[0] for name in kernel.opcodes}
