import pytest

from kernel_ladder.workflow.config.reading import read_config
from kernel_ladder.workflow.config.schema import Sweep
from kernel_ladder.workflow.system.errors import UserError

TEXT = "description: café\ncases:\n  - {size: 1KiB}\n"


@pytest.fixture
def read(tmp_path):
    def parsed(content):
        (tmp_path / "a.yaml").write_bytes(content)
        return read_config(tmp_path / "a.yaml", Sweep)

    return parsed


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("change", [("\n", "\n"), ("\n", "\r\n"), (" ", "\N{NO-BREAK SPACE}")])
def test_a_file_reads_the_same_however_it_was_saved(read, encoding, change):
    content = TEXT.replace(*change).encode(encoding)
    assert read(content) == {"description": "café", "cases": [{"size": "1KiB"}]}


def test_yaml_guesses_no_types(read):
    assert read(b"cases: {iv: 0010, mode: no}") == {"cases": [{"iv": "0010", "mode": "no"}]}


def test_a_merge_key_gives_defaults(read):
    cases = read(b"cases: [&a {x: 1, y: 2}, {<<: *a, y: 3}]")["cases"]
    assert cases[1] == {"x": "1", "y": "3"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"cases: []\ncases: []", 'line 2: "cases" is given twice'),
        (b"cases:\n\t- {}", "line 2: .*indent with spaces"),
        (b"```yaml\ncases: []\n```", "Markdown"),
        (b"- a", '"name: value" pairs'),
        (b"\x00\x01\x02", "not a text file"),
        (b"cases: &a [*a]", "nests deeper"),
        (b"[" * 5000, "nests deeper"),
        (b"#" * 1_000_001, "larger than 1 MB"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_config_is_refused(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)
