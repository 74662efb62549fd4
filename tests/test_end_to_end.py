"""The main job over every shipped study, in a copy of the checkout."""

import re

import pytest
from shipped import STUDIES, regulars_of
from workplace import Workplace

from kernel_ladder.analysis.model.run import read_run

REPORTED = [name for name in STUDIES if name != "ceilings"]
COMMAND = ["report", "--config", "sweep=quick", "overrides=build.strict=true timing.processes=1"]
CONTRACT = "machine,study,variant,case,origin,status,stale,median_ms,ncu_ms,rate,limit,unit"

pytestmark = pytest.mark.xdist_group("end to end")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, objects):
    place = Workplace(tmp_path_factory.mktemp("checkout")).with_checkout().with_objects(objects)
    return place, place.snakemake(*COMMAND)


@pytest.fixture(scope="module")
def checkout(first_run):
    return first_run[0]


def test_the_recorded_report_comes_first_and_the_rest_is_progress(first_run):
    said = first_run[1]
    assert said.index("ready to read: reports/html/index.html") < said.index("The report is")
    assert "Snakemake warns" not in said
    assert len([line for line in said.splitlines() if not re.search(r"\d of \d", line)]) < 50


def test_the_index_leads_to_a_page_for_every_study(checkout):
    index = checkout.read("reports/html/index.html")
    for study in REPORTED:
        assert f'href="{study}.html"' in index
        page = checkout.read(f"reports/html/{study}.html")
        assert [name for name in regulars_of(study) if name not in page] == []


def test_the_report_has_no_dead_link_and_needs_no_network(checkout):
    assert checkout.bad_links() == []
    remote = rb"""(?:url\(|@import|href=|src=)\s*["']?(?:https?:)?//"""
    assert [name for name, content in checkout.report().items() if re.search(remote, content)] == []


def test_the_summary_keeps_the_contract(checkout):
    assert checkout.read("reports/html/summary.csv").startswith(CONTRACT)
    rows = checkout.summary()
    keys = [tuple(row[name] for name in CONTRACT.split(",")[:5]) for row in rows]
    assert len(set(keys)) == len(keys) > 0
    for row in rows:
        names = [setting.partition("=")[0] for setting in row["case"].split()]
        assert names == sorted(names)
        assert row["origin"] in ("measured", "recorded")
        assert row["status"] in ("ok", "skipped", "unverified")
        assert row["stale"] in ("true", "false")


def test_only_cpu_baselines_get_a_time_without_a_gpu(checkout):
    rows = checkout.summary(origin="measured")
    assert {row["study"] for row in rows} == set(REPORTED)
    for row in rows:
        if row["variant"].startswith("cpu_") and row["status"] == "ok":
            assert float(row["median_ms"]) > 0
        else:
            assert row["median_ms"] == row["rate"] == ""
        assert row["ncu_ms"] == row["limit"] == ""


def test_a_rate_is_payload_over_time(checkout):
    case = "key_bits=128 mode=ctr size=1048576"
    (row,) = checkout.summary(study="aes", variant="cpu_openssl", case=case, origin="measured")
    assert row["unit"] == "GB/s"
    assert float(row["rate"]) == pytest.approx(2**20 / float(row["median_ms"]) / 1e6, rel=1e-4)


def test_every_variant_is_verified_and_every_step_compiled_by_nvcc(checkout):
    for run in read_run(checkout / "results/run"):
        verified = {result.variant for result in run.results if result.status == "ok"}
        assert verified == set(regulars_of(run.study))
        assert [
            each.name for each in run.variants if each.role == "step" and not each.kernels
        ] == []


def test_a_second_run_does_nothing(checkout):
    assert "Nothing to be done" in checkout.snakemake(*COMMAND)
