import random

import pytest
from shipped import variants_of

VARIANTS = variants_of("salsa20")
BLOCK = 64


def job_of(vector):
    start_block, padding = divmod(vector["offset"], BLOCK)
    case = {name: vector[name] for name in ("key", "iv", "rounds")}
    case |= {"key_bits": 4 * len(vector["key"]), "start_block": start_block}
    return case, bytes(padding) + vector["plaintext"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_known_answers(variant, vectors, transform):
    known = vectors("salsa20")
    assert any(each["offset"] + len(each["plaintext"]) > BLOCK << 32 for each in known)
    outputs = transform("salsa20", variant, [job_of(each) for each in known])
    tails = [output[each["offset"] % BLOCK :] for each, output in zip(known, outputs, strict=True)]
    assert tails == [each["ciphertext"] for each in known]


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_sizes_and_carries_equal_cryptopp(variant, emulate):
    rng = random.Random(20)
    cases = []
    for rounds in (8, 12, 20):
        for key_bits in (128, 256):
            size = rng.randrange(1, 40_000)
            ones = (1 << rng.choice([32, 64])) - 1
            start = (rng.getrandbits(64) | ones) - rng.randrange(size // BLOCK + 1)
            cases.append(
                {"rounds": rounds, "key_bits": key_bits, "size": size, "start_block": start}
            )
    for case, answer in zip(cases, emulate("salsa20", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)
