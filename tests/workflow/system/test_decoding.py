import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.system.decoding import decoded

SOURCE = (ROOT / "tests/toy/variants/toy/00_plain.cu").read_text()
WESTERN = ["café", "5 µs ± 2×", "“quoted” – €", "Größe für Übung", "½ ² °"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_source_reads_the_same_however_it_was_saved(encoding):
    comments = WESTERN if encoding == "cp1252" else [*WESTERN, "漢字のテスト", "Привет"]
    for text in (f"// {comment}{end}\n{SOURCE}" for comment in comments for end in ("", ".")):
        assert decoded(text.encode(encoding)) == text


def test_code_survives_a_comment_in_an_unknown_encoding():
    assert decoded(f"// 「テスト」、\n{SOURCE}".encode("shift_jis")).endswith(SOURCE)


def test_an_empty_file_is_empty():
    assert decoded(b"") == ""
