import gzip
from dataclasses import replace

import pytest
from synthetic import study_run

from kernel_ladder.analysis.model.run import Kernel, encode
from kernel_ladder.workflow.building.recorded_kernels import recorded_kernels
from kernel_ladder.workflow.planning.plan import KERNELS

STEP, RECORD = "variants/toy/00_plain.cu", "reports/recorded/gpu/toy.json.gz"
KERNEL = Kernel("_Z3add", "add", 123, 0, 0, 0, {"EXIT": 1})


@pytest.fixture
def recorded(place, planned):
    run, step = study_run(study="toy"), planned()[0].plan.studies["toy"].variants[0]
    own = replace(run.variants[0], name=step.name, fingerprint=step.fingerprint, kernels=[KERNEL])
    made = replace(run.provenance, arch="sm_90", nvcc="12.4.131")
    place.write(RECORD, "")
    text = encode(replace(run, variants=[own], provenance=made))
    (place / RECORD).write_bytes(gzip.compress(text.encode()))


def test_a_fresh_record_stands_in_for_nvcc(recorded, place, planned):
    builder, variant = planned(KERNELS)
    built = builder.build(variant)
    assert (built.ok, built.kernels, built.recorded_with) == (True, [KERNEL], "12.4.131")
    assert not (place / "build/objects").exists()


@pytest.mark.parametrize("change", ["code", "arch", "damage"])
@pytest.mark.slow
def test_no_other_record_does(recorded, place, planned, change):
    if change == "code":
        place.edit(STEP, "+ amount", "- amount")
    if change == "damage":
        (place / RECORD).write_bytes((place / RECORD).read_bytes()[:99])
    plan = planned(KERNELS, f"build.arch=sm_{80 if change == 'arch' else 90}")[0].plan
    assert recorded_kernels(plan, plan.studies["toy"].variants[0]) is None
