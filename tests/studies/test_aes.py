import random

import pytest
from shipped import variants_of

VARIANTS = variants_of("aes")
CTR_ONLY = {"08_counter_caching"}
SLOW_TO_EMULATE = {"10_dot_addresses"}


def case_of(vector, mode):
    return {"mode": mode, "key_bits": 4 * len(vector["key"]), "key": vector["key"]} | (
        {"iv": vector["iv"]} if vector["iv"] else {}
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_ecb_known_answers_in_both_directions(variant, vectors, transform):
    # One message for each key, since a launch of a whole SM's threads is slow to emulate.
    by_key = {}
    for each in vectors("aes-ecb"):
        joined = by_key.setdefault(each["key"], each | {"plaintext": b"", "ciphertext": b""})
        for text in ("plaintext", "ciphertext"):
            joined[text] += each[text]
    known = list(by_key.values())[:: 8 if variant in SLOW_TO_EMULATE else 1]
    for mode, given, wanted in [
        ("ecb-encrypt", "plaintext", "ciphertext"),
        ("ecb-decrypt", "ciphertext", "plaintext"),
    ]:
        outputs = transform("aes", variant, [(case_of(each, mode), each[given]) for each in known])
        assert outputs == [None if variant in CTR_ONLY else each[wanted] for each in known]


@pytest.mark.parametrize("variant", VARIANTS)
def test_ctr_known_answers(variant, vectors, transform):
    known = vectors("aes-ctr")
    jobs = [(case_of(each, "ctr"), bytes(each["offset"]) + each["plaintext"]) for each in known]
    outputs = transform("aes", variant, jobs)
    tails = [output[each["offset"] :] for each, output in zip(known, outputs, strict=True)]
    assert tails == [each["ciphertext"] for each in known]


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_sizes_and_carries_equal_openssl(variant, emulate):
    rng = random.Random(197)
    cases = []
    for key_bits in (128, 192, 256):
        size = rng.randrange(1, 40_000)
        ones = (1 << rng.choice([8, 16, 32, 64, 96, 128])) - 1
        counter = ((rng.getrandbits(128) | ones) - rng.randrange(size // 16 + 1)) % 2**128
        cases.append({"key_bits": key_bits, "mode": "ctr", "size": size, "iv": f"{counter:032x}"})
        for mode in () if variant in CTR_ONLY else ("ecb-encrypt", "ecb-decrypt"):
            cases.append({"key_bits": key_bits, "mode": mode, "size": 16 * rng.randrange(1, 1500)})
    for case, answer in zip(cases, emulate("aes", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)


def test_ecb_refuses_a_partial_block(emulate):
    (answer,) = emulate("aes", "cpu_openssl", [{"mode": "ecb-encrypt", "size": 17}])
    assert answer["status"] == "invalid"
    assert "17 bytes" in answer["reason"]
