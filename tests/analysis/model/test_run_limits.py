import gzip
import json
import tarfile
import time

import pytest
from synthetic import measured, study_run

from kernel_ladder.analysis.model import run_limits
from kernel_ladder.analysis.model.case import typed
from kernel_ladder.analysis.model.run import UnreadableRun, decode, encode, read_run

TEXT = encode(study_run([measured("00_a", 8, 4)]))


@pytest.mark.parametrize("name", ["../../../outside", "/tmp/x", "a\\b", "", ".hidden", "c:x"])
def test_a_study_or_machine_named_like_a_path_is_refused(name):
    for holder, key in [(lambda run: run, "study"), (lambda run: run["machine"], "name")]:
        plain = json.loads(TEXT)
        holder(plain)[key] = name
        with pytest.raises(UnreadableRun, match=r"^a\.json: its \w+ is called .*no plain name"):
            decode(json.dumps(plain).encode(), "a.json")


def test_a_variant_that_climbs_out_is_refused():
    with pytest.raises(UnreadableRun, match="its variant is called"):
        decode(TEXT.replace("00_a", "../../x").encode(), "a.json")


@pytest.mark.parametrize("depth", [60, 200_000])
def test_a_deep_run_is_refused(depth):
    plain = json.loads(TEXT)
    plain["provenance"]["config"]["deep"] = "HERE"
    text = json.dumps(plain).replace('"HERE"', "[" * depth + "]" * depth)
    with pytest.raises(UnreadableRun, match="nests deeper than 50 levels"):
        decode(text.encode(), "a.json")


@pytest.mark.slow
def test_a_run_that_unpacks_to_4_gib_is_refused_at_once():
    content, began = gzip.compress(b" " * 2**24) * 256, time.process_time()
    with pytest.raises(UnreadableRun, match="over 256 MiB"):
        decode(content, "a.json.gz")
    assert time.process_time() - began < 3


@pytest.mark.parametrize(
    ("name", "size", "limit"), [("run/a.json", 2**30, "256 MiB"), ("a.ncu-rep", 2**33, "2 GiB")]
)
def test_an_archive_is_refused_by_what_it_declares(tmp_path, name, size, limit):
    entry = tarfile.TarInfo(name)
    entry.size = size
    (tmp_path / "a.tar.gz").write_bytes(gzip.compress(entry.tobuf() + bytes(10_000)))
    with pytest.raises(UnreadableRun, match=f"over {limit}"):
        read_run(tmp_path / "a.tar.gz")


def test_a_large_file_is_not_read(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(run_limits.MAX_STUDY_BYTES + 1)
    with pytest.raises(UnreadableRun, match="over 256 MiB"):
        read_run(tmp_path)


def test_a_choice_that_python_takes_for_a_number_stays_a_word():
    assert [typed(each) for each in ("inf", "nan", "-1", "0.5")] == ["inf", "nan", -1, 0.5]
