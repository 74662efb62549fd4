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


TRAILING = ["05_trailing_writers", "06_bank_a_stream"]


@pytest.mark.parametrize("variant", TRAILING)
def test_a_stream_may_end_in_any_chunk_of_either_pass(variant, emulate):
    """The updater and its writers must agree on every barrier, or the emulation deadlocks."""
    chunks = [("hc128", each) for each in range(10)] + [("hc256", each) for each in range(18)]
    cases = [{"cipher": cipher, "size": 512 * each, "streams": 2} for cipher, each in chunks]
    assert {each["status"] for each in emulate("hc_streams", variant, cases)} == {"ok"}


@pytest.mark.parametrize("variant", TRAILING)
def test_full_and_partial_blocks_of_streams_get_their_own_keystream(variant, emulate):
    cases = [
        {"cipher": "hc128", "size": 4112, "streams": 112},
        {"cipher": "hc256", "size": 8208, "streams": 56},
        {"cipher": "hc256", "size": 531, "streams": 37},
    ]
    assert {each["status"] for each in emulate("hc_streams", variant, cases)} == {"ok"}


def test_step_06_moves_four_rows_at_once_and_spills_nothing(kernels):
    """Its pace is the updating warp's, which every further instruction slows."""
    for kernel in kernels("hc_streams", "06_bank_a_stream"):
        stores = {name for name in kernel.opcodes if name.startswith(("STS", "STL"))}
        assert stores == {"STS.128", "STSM.16.M88.4"}
        assert "LDSM.16.M88.4" in kernel.opcodes


@pytest.mark.parametrize(("variant", "fit"), [("04_writer_warps", 28), ("06_bank_a_stream", 32)])
def test_streams_that_do_not_fit_the_sms_at_once_lengthen_the_chain(variant, fit, emulate):
    cases = [{"cipher": "hc256", "size": 16, "streams": n} for n in (1, 2 * fit, 2 * fit + 1)]
    one, full, more = (each["demands"] for each in emulate("hc_streams", variant, cases))
    for name in ("alu", "alu-chain"):
        assert one[name] == full[name] == pytest.approx(more[name] / 2)
