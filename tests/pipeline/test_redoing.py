"""After a change, a run does what the change calls for and no more."""

import json
import shutil

import pytest
from toy_run import HEADERS, LOOP, PLANT, RUN, SMALL, change_the_loop, variants_in


def test_editing_a_variant_redoes_that_variant_only(place):
    before, other = place.stored(), place / "build/host/toy/00_plain/program"
    built = other.stat().st_mtime_ns
    change_the_loop(place)
    place.ladder(*RUN)
    assert variants_in(place.measured_since(before)) == {"cpu_loop"}
    assert other.stat().st_mtime_ns == built
    assert "Nothing to be done" in place.ladder(*RUN)


def test_an_edit_is_seen_after_snakemake_lost_its_notes(place):
    before = place.stored()
    shutil.rmtree(place / ".snakemake")
    change_the_loop(place)
    place.ladder(*RUN)
    assert variants_in(place.measured_since(before)) == {"cpu_loop"}


def test_editing_a_comment_measures_nothing(place):
    before = place.stored()
    place.edit(LOOP, "A loop on one core.", "A plainer <b>loop</b>.")
    place.ladder(*RUN)
    assert place.measured_since(before) == []
    assert "A plainer &lt;b&gt;loop&lt;/b&gt;." in place.read("reports/html/toy.html")


def test_a_new_sweep_measures_its_new_cases_for_the_variants_it_names_and_gets_a_page(place):
    before = place.stored()
    products = "[{size: [1KiB, 2KiB]}, {size: 8KiB, variants: cpu_loop}]"
    place.write("configs/sweep/mine.yaml", f"studies: toy\ncases: {products}")
    place.ladder(*RUN, "sweep=mine")
    for variant, sizes in {"00_plain": [1024, 2048], "cpu_loop": [1024, 2048, 8192]}.items():
        cases = {row["case"] for row in place.summary(variant=variant)}
        assert cases == {f"amount=1 size={size}" for size in sizes}
    new = [place.read(path) for path in place.measured_since(before)]
    assert new
    assert all('"case": "amount=1 size=2048"' in text for text in new)
    assert 'href="toy.sweep-mine.html"' in place.read("reports/html/toy.html")
    page = place.read("reports/html/toy.sweep-mine.html")
    assert "<table>" in page and "<svg" in page


def test_a_timeline_is_taken_of_the_cases_that_a_figure_shows_and_no_time_is_redone(place):
    place.edit(LOOP, "#include", HEADERS + '#include "harness/timeline.hpp"\n#include')
    place.edit(LOOP, PLANT, 'const ladder::timeline::Span span("dozing");\nusleep(2000);')
    place.ladder(*RUN)
    before = place.stored()
    figure = "figures: [{kind: timeline, title: When, filter: {size: 1KiB}}]"
    place.edit("configs/study/toy.yaml", "crossover:", f"{figure}\ncrossover:")
    place.ladder(*RUN)
    assert [path.name.partition("-")[0] for path in place.measured_since(before)] == ["timeline"]

    results = json.loads(place.read("results/run/toy.json"))["results"]
    (traced,) = [each for each in results if each.get("timeline")]
    assert (traced["variant"], traced["case"]) == ("cpu_loop", SMALL)
    (span,) = traced["timeline"]
    began, ended = span["ms"]
    assert (span["activity"], span["thread"]) == ("dozing", 0)
    assert 0 <= began <= ended - 2
    assert any(b"dozing" in file for name, file in place.report().items() if name.endswith(".svg"))
    assert "timeline" not in place.summary()[0]


@pytest.mark.xdist_group("up to date")
class TestAFolderThatIsUpToDate:
    @pytest.fixture(scope="class")
    @staticmethod
    def place(copy_of_first_run):
        """A copy renders again for having moved. Each test leaves it up to date for the next."""
        place = copy_of_first_run()
        place.ladder(*RUN)
        return place

    def test_editing_a_template_only_renders(self, place):
        before = place.stored()
        place.write("reports/templates/style.css", "body { color: rebeccapurple }")
        printed = place.ladder(*RUN, "--verbose")
        assert "rebeccapurple" in place.read("reports/html/index.html")
        assert place.measured_since(before) == []
        assert "rule render" in printed and "rule collect" not in printed

    def test_deleted_outputs_come_back_without_measuring(self, place):
        before, summary = place.stored(), place.summary()
        for name in ("build/host/toy/cpu_loop", "results/run", "reports/html"):
            shutil.rmtree(place / name)
        place.ladder(*RUN)
        assert (place / "build/host/toy/cpu_loop/program").exists()
        assert (place / "results/run/toy.json").exists()
        assert place.summary() == summary
        assert place.measured_since(before) == []

    def test_rendering_an_old_run_marks_stale_rows_until_the_next_run(self, place):
        original = place.read(LOOP)
        change_the_loop(place)
        place.ladder("render", "results/run")
        stale = {(row["variant"], row["stale"]) for row in place.summary()}
        assert stale == {("00_plain", "false"), ("cpu_loop", "true")}
        assert "Stale" in place.read("reports/html/toy.html")

        place.write(LOOP, original)
        place.ladder(*RUN)
        assert place.summary(stale="true") == []
