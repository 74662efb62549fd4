import pytest

from kernel_ladder.workflow.config.schema import Parameter
from kernel_ladder.workflow.config.values import parse_hex, parse_value
from kernel_ladder.workflow.system.errors import UserError

SIZE = Parameter(type="bytes")


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        *[(text, 2**26) for text in ("64MiB", "64 mib", "64M", "2^26", "2**26", "0x4000000")],
        *[(text, 10**6) for text in ("1MB", "1e6", "1_000_000", "1000000.0", "1000 kB")],
        ("1.5KiB", 1536),
        ("0010", 10),
        ("18446744073709551615", 2**64 - 1),
    ],
)
def test_sizes_as_people_type_them(typed, size):
    assert parse_value(typed, SIZE) == size


def test_a_bare_prefix_is_binary_only_in_a_size():
    assert parse_value("4k", Parameter()) == 4000


@pytest.mark.parametrize("typed", ["-1", "1.5", "2^64", "1,024", "nan", "big", "1e999", ""])
def test_a_bad_size_is_quoted(typed):
    with pytest.raises(UserError) as error:
        parse_value(typed, SIZE)
    assert f'"{typed}" is not a' in str(error.value)


def test_a_choice_forgives_case_and_separators():
    choices = Parameter(choices=["ecb-encrypt", "128"])
    assert parse_value("ECB_Encrypt", choices) == "ecb-encrypt"
    assert parse_value("128", choices) == 128


def test_hex_keeps_its_leading_zeros():
    assert parse_hex("0x00FF") == parse_hex("00:ff") == parse_hex("00 FF") == "00ff"


@pytest.mark.parametrize("typed", ["abc", "zz"])
def test_bad_hex_is_refused(typed):
    with pytest.raises(UserError, match="not hex"):
        parse_hex(typed)
