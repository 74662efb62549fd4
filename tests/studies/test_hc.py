import random
from urllib.parse import quote

import pytest
from known_answers import streams_of
from shipped import variants_of

KEY_BYTES = {"hc128": 16, "hc256": 32}
VARIANTS = [(study, name) for study in ("hc", "hc_streams") for name in variants_of(study)]
HC128_ONLY = {"03_both_tables"}
# Their threads wait for each other every few words, which is slow to emulate.
SLOW = {
    "01_three_threads",
    "02_multi_copy",
    "03_both_tables",
    "05_three_lanes",
    "01_block_a_stream",
    "03_warp_keystream",
}


def case_of(cipher, stream):
    """HC-256 repeats a key or an IV of 16 bytes."""
    digits = 2 * KEY_BYTES[cipher]
    return {"cipher": cipher, "key": (2 * stream.key)[:digits], "iv": (2 * stream.iv)[:digits]}


@pytest.mark.parametrize("cipher", KEY_BYTES)
@pytest.mark.parametrize(("study", "variant"), VARIANTS)
def test_known_answers(study, variant, cipher, vectors, transform):
    streams = streams_of(vectors(cipher))
    if variant in SLOW:
        rng = random.Random(f"{variant} {cipher}")
        short = [each for each in streams if each.size <= 1024]
        long = [each for each in streams if each.size > 1024]
        streams = [*rng.sample(short, 16), rng.choice(long)]
    alone = {"streams": 1} if study == "hc_streams" else {}
    jobs = [(case_of(cipher, each) | alone, each.message) for each in streams]
    outputs = transform(study, variant, jobs)
    if cipher == "hc256" and variant in HC128_ONLY:
        assert outputs == [None] * len(jobs)
        return
    for stream, output in zip(streams, outputs, strict=True):
        stream.check(output)


@pytest.fixture
def keystreams(emulate, tmp_path):
    """`keystreams(variant, case)` gives the keystream of each of the case's streams."""

    def run(variant, case):
        result = tmp_path / "keystreams"
        files = {"work": "keystream", "file.result": quote(str(result))}
        (answer,) = emulate("hc_streams", variant, [case | files])
        assert answer["status"] == "ok", answer
        whole, size = result.read_bytes(), case["size"]
        assert len(whole) == case["streams"] * size
        return [whole[at : at + size] for at in range(0, len(whole), size)]

    return run


@pytest.mark.parametrize("cipher", KEY_BYTES)
def test_the_seeded_streams_of_a_case_differ(cipher, keystreams):
    streams = keystreams("cpu_cryptopp", {"cipher": cipher, "size": 16, "streams": 1000})
    assert len(set(streams)) == 1000


@pytest.mark.parametrize("cipher", KEY_BYTES)
@pytest.mark.parametrize("variant", variants_of("hc_streams"))
def test_a_stream_among_many_equals_that_stream_alone(variant, cipher, keystreams):
    rng, case = random.Random(128), {"cipher": cipher, "size": 203}
    a, b, c, d = (rng.randbytes(KEY_BYTES[cipher]).hex() for _ in range(4))
    keys, ivs = [a, a, b, b], [c, d, c, d]  # the key alone, or the IV alone, tells streams apart
    together = keystreams(variant, case | {"streams": 4, "key": "".join(keys), "iv": "".join(ivs)})
    assert len(set(together)) == 4
    for key, iv, stream in zip(keys, ivs, together, strict=True):
        assert keystreams(variant, case | {"streams": 1, "key": key, "iv": iv}) == [stream]
