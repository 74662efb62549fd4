import random

import pytest
from known_answers import streams_of
from shipped import steps_of

STEP_OF = {
    "hc128": "00_serial_ciphers",
    "rabbit": "00_serial_ciphers",
    "sosemanuk": "00_serial_ciphers",
    "salsa20-12": "01_counter_ciphers",
    "aes128-ctr": "01_counter_ciphers",
}
FILES = {"salsa20-12": "salsa20", "aes128-ctr": "aes-ctr"}
LONGEST = 1024
each_variant = pytest.mark.parametrize(
    ("cipher", "variant"),
    [
        (cipher, variant)
        for cipher, step in STEP_OF.items()
        for variant in (step, "cpu_library", "cpu_library_all_cores")
    ],
)


@pytest.fixture
def known(cipher, vectors):
    """Short known streams of the form that the study covers: a 128-bit key and an IV."""
    return streams_of(
        line
        for line in vectors(FILES.get(cipher, cipher))
        if len(line["key"]) == 32 and line["iv"] and line.get("rounds", 12) == 12
        if line["offset"] + len(line["plaintext"]) <= LONGEST
    )


@each_variant
def test_known_answers_one_stream_at_a_time(cipher, variant, known, transform):
    streams = random.Random(cipher).sample(known, min(len(known), 6))
    case = {"cipher": cipher, "streams": 1}
    jobs = [(case | {"key": each.key, "iv": each.iv}, each.message) for each in streams]
    for stream, output in zip(streams, transform("portfolio", variant, jobs), strict=True):
        stream.check(output)


@each_variant
def test_known_answers_as_streams_of_one_batch(cipher, variant, known, transform):
    streams = random.Random(cipher).choices(known, k=37)  # a full warp and a short one
    assert len({(each.key, each.iv) for each in streams}) > 1
    case = {
        "cipher": cipher,
        "size": LONGEST,
        "streams": len(streams),
        "key": "".join(each.key for each in streams),
        "iv": "".join(each.iv for each in streams),
    }
    message = b"".join(each.message.ljust(LONGEST) for each in streams)
    (output,) = transform("portfolio", variant, [(case, message)])
    for index, stream in enumerate(streams):
        stream.check(output[index * LONGEST :][: stream.size])


@pytest.mark.parametrize("cipher", ["salsa20-12", "aes128-ctr"])
def test_all_cores_share_one_long_stream_of_a_counter_cipher(cipher, emulate):
    case = {"cipher": cipher, "size": 2**20 + 7, "streams": 1}
    (answer,) = emulate("portfolio", "cpu_library_all_cores", [case])
    assert answer["status"] == "ok"


def test_one_aes_stream_has_the_limit_of_its_kernel(emulate):
    # With two SMs, the hybrid starts at 512 KiB.
    cases = [{"cipher": "aes128-ctr", "size": size, "streams": 1} for size in (524_287, 524_289)]
    by_tables, by_hybrid = emulate("portfolio", "01_counter_ciphers", cases)
    assert by_tables["status"] == by_hybrid["status"] == "ok"
    assert by_tables["demands"].keys() == {"copy", "lookups"}
    assert by_hybrid["demands"].keys() == {"copy", "issue"}


@pytest.mark.parametrize("step", steps_of("portfolio"))
def test_no_kernel_spills(step, kernels):
    assert {each.spill_bytes + each.stack_bytes for each in kernels("portfolio", step)} == {0}
