"""A file that is edited during a run is never stored under its old fingerprint."""

import pytest

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.building.edits import EditedDuringRun, measured_sources
from kernel_ladder.workflow.measuring.store import VariantStore

STEP, PROBLEM = "variants/toy/00_plain.cu", "kernels/toy/problem.hpp"


@pytest.mark.slow
def test_an_edit_before_the_build_stops_the_run(place, planned):
    builder, variant = planned()
    place.edit(PROBLEM, "+ amount", "- amount")
    with pytest.raises(EditedDuringRun, match=f"{STEP}, or a file that it uses, was edited"):
        builder.build(variant)
    assert not builder.is_built(variant)


@pytest.mark.slow
def test_an_edit_that_is_undone_while_compiling_leaves_no_object(place, planned, monkeypatch):
    builder, variant = planned()

    def compile_another_text(_builder, compiled, _source):
        place.edit(STEP, "+ amount", "- amount")
        compiled.write_text("of the edited text")
        place.edit(STEP, "- amount", "+ amount")
        return ""

    monkeypatch.setattr(Builder, "_compile_to", compile_another_text)
    with pytest.raises(EditedDuringRun):
        builder.compile(variant.path)
    assert not list(place.folder.glob("build/objects/*.o"))


@pytest.mark.slow
def test_after_the_build_the_run_goes_on_and_keeps_the_text_that_it_measured(place, planned):
    builder, variant = planned()
    plan, text = builder.plan, place.read(STEP)
    step = plan.studies["toy"].variants[0]
    assert builder.build(variant).ok
    place.edit(STEP, "+ amount", "- amount")
    VariantStore(plan, step, "verify").put("size=1", {"status": "ok"})
    assert measured_sources(plan, step)[STEP] == text


@pytest.mark.slow
def test_data_is_read_by_the_program_and_so_must_stay_until_the_result_is_stored(place, planned):
    place.write("x.npy", "one")
    plan = planned("host", "++study.toy.files={terms: x.npy}")[0].plan
    store = VariantStore(plan, plan.studies["toy"].variants[0], "verify")
    place.write("x.npy", "two")
    with pytest.raises(EditedDuringRun):
        store.put("size=1", {"status": "ok"})
    assert store.get("size=1") is None
