from dataclasses import replace

import pytest
from synthetic import measured, study_run

from kernel_ladder.workflow.runs.judging import judge
from kernel_ladder.workflow.system.errors import UserError


def unverified(variant, size, reason):
    return replace(measured(variant, size, 1), status="unverified", reason=reason, timings=[])


LARGE = [measured("00_a", 8, 1), unverified("00_a", 9, "too large to emulate")]


def test_the_last_lines_count_the_unverified_variants_and_say_why(capsys):
    others = [unverified(name, 8, "needs a GPU") for name in ("01_b", "02_c")]
    run = study_run([*LARGE, *others, unverified("03_d", 9, "too large to emulate")])
    judge([run], require_verified=False)
    assert capsys.readouterr().err.splitlines() == [
        "3 variants are unverified:",
        "  made_up/01_b, made_up/02_c: needs a GPU",
        "  made_up/03_d: too large to emulate",
    ]
    with pytest.raises(UserError, match="require_verified=true"):
        judge([run], require_verified=True)


def test_a_variant_that_emulation_verified_on_small_cases_passes(capsys):
    judge([study_run(LARGE)], require_verified=True)
    assert capsys.readouterr().err == ""
