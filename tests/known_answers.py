"""Known answers of stream ciphers, merged so that each key and IV is run once."""

import random
from dataclasses import dataclass


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


@dataclass(frozen=True)
class Stream:
    key: str
    iv: str
    lines: list[dict]

    @property
    def size(self):
        return max(line["offset"] + len(line["plaintext"]) for line in self.lines)

    @property
    def message(self):
        """Lines may overlap with different plaintexts, so it is their keystream that counts."""
        return random.Random(self.key).randbytes(self.size)

    def check(self, output):
        assert output is not None, "the variant skipped the case"
        keystream = xor(output, self.message)
        for line in self.lines:
            part = keystream[line["offset"] :][: len(line["plaintext"])]
            assert xor(part, line["plaintext"]) == line["ciphertext"], line


def streams_of(lines):
    merged = {}
    for line in lines:
        merged.setdefault((line["key"], line["iv"]), []).append(line)
    assert merged
    return [Stream(key, iv, own) for (key, iv), own in merged.items()]
