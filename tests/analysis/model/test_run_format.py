import gzip
import json
import tarfile

import pytest
from synthetic import profile, result, save, study_run

from kernel_ladder.analysis.model.run import UnreadableRun, decode, encode, read_run

RUN = study_run([result("00_a", 8, 1.5, profile=profile({"a__b": 2.5}))])
TEXT = encode(RUN).encode()


def test_a_run_comes_back_as_it_was_stored():
    assert decode(TEXT, "a.json") == decode(gzip.compress(TEXT), "a.json.gz") == RUN


def test_a_folder_a_file_and_an_archive_read_alike(tmp_path):
    folder = save(tmp_path / "run", RUN)
    with tarfile.open(tmp_path / "run.tar.gz", "w:gz") as archive:
        archive.add(folder, "run")
    for path in (tmp_path, folder, folder / "made_up.json", tmp_path / "run.tar.gz"):
        assert read_run(path) == [RUN]


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1}', TEXT[:-20], b"\xff\xfe\x00"])
@pytest.mark.parametrize("name", ["a.json", "a.json.gz"])
def test_a_damaged_run_is_refused_by_name(content, name):
    with pytest.raises(UnreadableRun, match=f"{name}: damaged"):
        decode(content, name)


def test_a_repeated_row_is_refused():
    plain = json.loads(TEXT)
    plain["results"] *= 2
    with pytest.raises(UnreadableRun, match="repeated"):
        decode(json.dumps(plain).encode(), "a.json")
