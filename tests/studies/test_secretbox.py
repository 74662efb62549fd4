import ctypes
import random
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from shipped import steps_of, variants_of
from standalone import compiled
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.artifacts import user_cache
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.system.files import digest

VARIANTS = variants_of("secretbox")
P = 2**130 - 5
CLAMP = 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
KEY, NONCE = bytes(range(32)), bytes(range(100, 124))
SECRETS = {"key": KEY.hex(), "iv": NONCE.hex()}
TAG, TILE, GROUP, SLICE, CHUNK = 16, 2048, 3 * 2048, 32 << 10, 1 << 20


def place_of(variant):
    return {"data": "host" if variant == "05_overlapped" else "device"}


def number(content):
    return int.from_bytes(content, "little")


def polynomial(r, ciphertext):
    total = 0
    for at in range(0, len(ciphertext), 16):
        total = (total + number(ciphertext[at : at + 16] + b"\1")) * r % P
    return total


def tag_of(total, s):
    return ((total + s) % 2**128).to_bytes(16, "little")


def around(*sizes):
    return [size + step for size in sizes for step in (-1, 0, 1)]


@pytest.fixture(scope="module")
def keystream():
    prefix = find_toolchain().libraries
    sodium = ctypes.CDLL(str(Path(prefix) / "lib/libsodium.so") if prefix else "libsodium.so")
    stream = ctypes.create_string_buffer(1 << 17)
    sodium.crypto_stream_xsalsa20(stream, ctypes.c_ulonglong(len(stream)), NONCE, KEY)
    return stream.raw


@pytest.fixture
def check_ciphertexts(keystream, transform):
    """Seals the messages that have these ciphertexts, and opens their boxes."""
    r, s = number(keystream[:16]) & CLAMP, number(keystream[16:32])

    def check(variant, ciphertexts):
        messages = [bytes(map(int.__xor__, each, keystream[32:])) for each in ciphertexts]
        boxes = [tag_of(polynomial(r, each), s) + each for each in ciphertexts]
        case = SECRETS | place_of(variant)
        jobs = [(case, each) for each in messages]
        jobs += [(case | {"direction": "open"}, each) for each in boxes]
        assert transform("secretbox", variant, jobs) == boxes + messages

    return check


@pytest.mark.parametrize("variant", VARIANTS)
def test_known_answers(variant, vectors, transform):
    known = vectors("xsalsa20-poly1305")
    known = (
        known if variant.startswith("cpu_") else known[:: 4 if variant == "04_dot_product" else 38]
    )
    cases = [{"key": each["key"], "iv": each["iv"]} | place_of(variant) for each in known]
    messages = [each["plaintext"] for each in known]
    boxes = [bytes.fromhex(each["tag"]) + each["ciphertext"] for each in known]
    assert transform("secretbox", variant, zip(cases, messages, strict=True)) == boxes
    opening = [case | {"direction": "open"} for case in cases]
    assert transform("secretbox", variant, zip(opening, boxes, strict=True)) == messages


@pytest.mark.parametrize("variant", ["01_serial_mac", "04_dot_product", "cpu_libsodium_all_cores"])
def test_sums_at_the_edges_of_the_final_reduction(variant, keystream, check_ciphertexts):
    """The key fixes r, so the last piece is solved for. A sum below 5 is held as p or more."""
    r, s = number(keystream[:16]) & CLAMP, number(keystream[16:32])
    rng = random.Random(1305)

    def with_sum(total, size):
        while True:
            start = rng.randbytes(size - 16)
            last = (total * pow(r, -1, P) - polynomial(r, start)) % P - 2**128
            if 0 <= last < 2**128:
                return start + last.to_bytes(16, "little")

    totals = [0, 1, 4, 5, P - 1, P - 5, 2**128 - 1, 2**128, 2**128 - s - 1, 2**128 - s]
    check_ciphertexts(variant, [with_sum(each, size) for each in totals for size in (32, 8208)])


@pytest.mark.parametrize("variant", ["03_fused", "04_dot_product"])
def test_the_largest_and_smallest_words_overflow_nothing(variant, check_ciphertexts):
    check_ciphertexts(variant, [b"\xff" * 100_001, bytes(20_000)])


@pytest.mark.parametrize("variant", ["04_dot_product", "cpu_libsodium_all_cores"])
def test_lengths_around_every_boundary(variant, emulate):
    """Pieces, blocks, tiles, groups, a thread block's spans, an exponent's digit, and slices."""
    cases = []
    for direction, first_tile in (("seal", TILE - TAG), ("open", 0)):
        tiles = [first_tile + each for each in (TILE, GROUP, 4 * TILE, 4 * GROUP, 5 * GROUP)]
        sizes = around(1, 16, 32, 96, TILE - TAG, 256 * 16 - 16, SLICE - 32, *tiles)
        cases += [{"direction": direction, "size": each} | place_of(variant) for each in sizes]
    for case, answer in zip(cases, emulate("secretbox", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)


@pytest.mark.parametrize(
    ("variant", "sizes"),
    [
        # The emulated GPU holds 48 warps: a group for each, and then longer spans or two waves.
        ("03_fused", [49 * TILE, 100 * TILE + 1]),
        ("04_dot_product", [49 * GROUP + TILE, 16 * 48 * TILE + GROUP + 1]),
        ("05_overlapped", [CHUNK - TAG - 1, CHUNK + 9001]),
        ("cpu_libsodium_all_cores", [*around(256 * 1024 - 32), 20_000_001]),
    ],
)
def test_long_spans_and_several_chunks(variant, sizes, emulate):
    cases = [{"size": size} | place_of(variant) for size in sizes]
    cases.append(cases[-1] | {"direction": "open"})
    for case, answer in zip(cases, emulate("secretbox", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_refuses_a_forged_box_and_leaves_zeros(variant, emulate, tmp_path):
    """With `flip` the variant runs on the forged box, and these files are its own outputs."""
    forgeries = [(0, 0), (10_001, 127), (10_001, 128), (10_001, 40_000), (10_001, 8 * 10_017 - 1)]
    cases = []
    for data, chosen in ((place_of(variant)["data"], forgeries), ("host", forgeries[-1:])):
        for size, bit in chosen:
            files = {f"file.{n}": tmp_path / f"{len(cases)}.{n}" for n in ("result", "accepted")}
            cases.append({"data": data, "direction": "open", "size": size, "flip": f"{bit:010x}"})
            cases[-1] |= files
    for case, answer in zip(cases, emulate("secretbox", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)
        assert case["file.result"].read_bytes() == bytes(case["size"])
        assert case["file.accepted"].read_bytes() == bytes(4)


def test_flip_needs_a_bit_of_a_box_to_open(emulate):
    cases = [{"flip": f"{0:010x}"}, {"direction": "open", "size": 1, "flip": f"{8 * 17:010x}"}]
    answers = emulate("secretbox", "cpu_libsodium", cases)
    assert [each["status"] for each in answers] == ["invalid", "invalid"]


@pytest.mark.slow
def test_the_arithmetic_for_values_of_r_that_no_key_is_known_for(tmp_path):
    """The program multiplies the sum by r once more, so that its top two bits count."""
    main = Path(__file__).with_name("polynomial.cpp")
    sources = [main, "secretbox/libsodium.cpp", "harness/threads.cpp"]
    program = compiled(tmp_path, sources, "-lsodium")
    jobs = [
        (r, s, ciphertext)
        for r in (0, 1, 2, 3, 2**123, CLAMP)
        for s in (0, 2**128 - 1)
        for ciphertext in (bytes(52), b"\xff" * 52, random.Random(r).randbytes(52))
    ]
    given = b"".join(tag_of(r, 0) + tag_of(s, 0) + ciphertext for r, s, ciphertext in jobs)
    done = subprocess.run([program], input=given, capture_output=True, check=True)
    assert done.stdout == b"".join(tag_of(polynomial(r, c) * r % P, s) for r, s, c in jobs)


def test_apply_seals_opens_and_writes_nothing_for_a_bad_box(tmp_path, objects, keystream):
    place = Workplace(tmp_path / "data")
    strict = (ROOT / "configs/config.yaml").read_text().replace("strict: false", "strict: true")
    place.write("configs/config.yaml", strict)
    cache = tmp_path / "cache" / "kernel-ladder" / digest([ROOT])
    cache.mkdir(parents=True)
    (cache / "objects").symlink_to(objects)
    (cache.parent / "objects").symlink_to(user_cache())  # the built harness

    def apply(direction, source, target, status=0):
        words = [f"direction={direction}", f"key={KEY.hex()}", f"iv={NONCE.hex()}"]
        command = ["apply", "secretbox", "best", *words, "--in", source, "--out", target]
        return place.ladder(*command, status=status, XDG_CACHE_HOME=str(tmp_path / "cache"))

    (place / "message").write_bytes(bytes(9000))
    assert "04_dot_product on emulation" in apply("seal", "message", "box")
    box = (place / "box").read_bytes()
    assert box[TAG:] == keystream[32:][:9000]
    apply("open", "box", "opened")
    assert (place / "opened").read_bytes() == bytes(9000)
    for bad, message in ((box[:-1] + bytes([box[-1] ^ 1]), "forged"), (box[:15], "has only 15")):
        (place / "box").write_bytes(bad)
        assert message in apply("open", "box", "refused", status=2)
        assert {each.name for each in place.folder.iterdir()} == {
            "configs",
            "message",
            "box",
            "opened",
        }


@pytest.mark.parametrize("step", steps_of("secretbox"))
def test_no_step_uses_local_memory(step, kernels):
    assert {(each.spill_bytes, each.stack_bytes) for each in kernels("secretbox", step)} == {(0, 0)}


def test_the_dot_product_spares_the_alu_pipe(kernels):
    def alu_instructions(step):
        passes = [each for each in kernels("secretbox", step) if "pass<" in each.name]
        counts = [Counter(each.opcodes) for each in passes]
        assert len(counts) == 2
        alu = ("LOP3", "SHF", "IADD3", "LEA", "PRMT")
        return [sum(n for name, n in each.items() if name.startswith(alu)) for each in counts]

    assert max(alu_instructions("04_dot_product")) < min(alu_instructions("03_fused")) - 50
