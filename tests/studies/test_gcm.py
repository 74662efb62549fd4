import ctypes
import random
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from shipped import variants_of
from standalone import EMULATION, compiled
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.artifacts import cache_home
from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.studies.requirements import unmet_requirement
from kernel_ladder.workflow.system.files import digest

pytestmark = pytest.mark.slow

KEY, TAG = bytes(range(32)), 16


def product(a, b):
    """In GHASH's field, by algorithm 1 of NIST SP 800-38D."""
    total = 0
    for bit in reversed(range(128)):
        total ^= b if a >> bit & 1 else 0
        b = b >> 1 ^ (0xE1 << 120 if b & 1 else 0)
    return total


def inverse(a):
    """a^(2^128 - 2)."""
    total = 1 << 127
    for _ in range(127):
        a = product(a, a)
        total = product(total, a)
    return total


def encrypted(key, block):
    prefix = find_toolchain().libraries
    crypto = ctypes.CDLL(str(Path(prefix) / "lib/libcrypto.so") if prefix else "libcrypto.so")
    schedule, out = ctypes.create_string_buffer(256), ctypes.create_string_buffer(16)
    crypto.AES_set_encrypt_key(key, 8 * len(key), schedule)
    crypto.AES_encrypt(block.to_bytes(16), out, schedule)
    return out.raw


NONCE = 0x0123456789ABCDEF76543210 << 32


def iv_that_wraps(key, blocks):
    """Of 16 bytes. The counter of the block after the first `blocks` ends in 32 zero bits."""
    over_h = inverse(int.from_bytes(encrypted(key, 0)))
    j0 = NONCE | 2**32 - 1 - blocks
    return product(product(j0, over_h) ^ 128, over_h).to_bytes(16)


@pytest.mark.parametrize("variant", ["04_fused", "06_dispatch", "cpu_openssl"])
def test_known_answers(variant, vectors, transform):
    """Some tags are cut short there. Those boxes are opened with the whole tag."""
    known = vectors("aes-gcm")[:: 12 if variant == "04_fused" else 1]
    cases = [
        {name: each[name] for name in ("key", "iv", "aad")} | {"key_bits": 4 * len(each["key"])}
        for each in known
    ]
    messages = [each["plaintext"] for each in known]
    boxes = transform("gcm", variant, zip(cases, messages, strict=True))
    for each, box in zip(known, boxes, strict=True):
        assert box[:-TAG] == each["ciphertext"] and box[-TAG:].hex().startswith(each["tag"])
    opening = [case | {"direction": "open"} for case in cases]
    assert transform("gcm", variant, [*zip(opening, boxes, strict=True)][::3]) == messages[::3]


@pytest.mark.parametrize("variant", ["04_fused", "05_batched"])
def test_the_counter_wraps_within_32_bits(variant, transform):
    """At once, within a warp's row, and before, between and after the hybrid's whole bands."""
    wraps = [(0, 40), (3, 40), (33, 300), (100, 4300), (2100, 4300), (4200, 4300)]
    jobs = [
        ({"key_bits": 256, "key": KEY.hex(), "iv": iv_that_wraps(KEY, at).hex()}, bytes(16 * n + 5))
        for at, n in wraps
    ]
    for (at, _), box in zip(wraps, transform("gcm", variant, jobs), strict=True):
        assert box[16 * at : 16 * at + 16] == encrypted(KEY, NONCE)


@pytest.mark.parametrize("variant", variants_of("gcm"))
def test_random_batches_agree_with_openssl(variant, emulate):
    rng = random.Random(variant)
    cases = [
        {
            "key_bits": rng.choice([128, 192, 256]),
            "direction": direction,
            "messages": messages,
            "size": size,
            "ragged": "yes" if messages > 1 else "no",
            "aad_size": rng.choice([0, 1, 16, 100, 600]),
            "iv_size": rng.choice([1, 12, 12, 16, 200]),
        }
        for direction, messages, size in [
            ("seal", 1, 0),
            ("open", 1, 15),
            ("seal", 3, 2000),
            ("open", 1, rng.randrange(66_000, 70_000)),
        ]
    ]
    for case, answer in zip(cases, emulate("gcm", variant, cases), strict=True):
        assert answer["status"] == "ok", (case, answer)


def test_a_forged_box_is_wiped_and_its_neighbours_are_unharmed(emulate):
    """The reference, which says so, insists that exactly this box is forged."""
    second_box = 8 * 1536
    bits = [second_box, second_box + 8 * 1500 - 1, second_box + 8 * 1516 - 1]
    case = {"direction": "open", "messages": 3, "size": 1500}
    answers = emulate("gcm", "06_dispatch", [case | {"flip": f"{bit:010x}"} for bit in bits])
    assert [each["status"] for each in answers] == ["ok"] * len(bits)


@pytest.mark.parametrize("size", [20, 21])
def test_every_byte_of_a_tag_is_compared(size, emulate):
    """Four lanes share a tag, which they read by words or, at an odd place, by bytes."""
    case = {"direction": "open", "messages": 5, "size": size}
    bits = [8 * (64 * (byte % 5) + size + byte) + byte % 8 for byte in range(16)]
    answers = emulate("gcm", "06_dispatch", [case | {"flip": f"{bit:010x}"} for bit in bits])
    assert [each["status"] for each in answers] == ["ok"] * len(bits)


def test_the_last_step_has_the_limit_of_the_kernel_that_it_picks(emulate):
    batched, hybrid = emulate("gcm", "06_dispatch", [{"size": 1000}, {"size": 8 << 20}])
    assert batched["status"] == hybrid["status"] == "ok"
    assert batched["demands"].keys() == {"copy", "lookups"}
    assert hybrid["demands"].keys() == {"copy", "issue"}


def test_a_length_past_the_limit_is_refused(emulate):
    (answer,) = emulate("gcm", "06_dispatch", [{"size": 2**36 - 31}])
    assert answer["status"] == "invalid" and "past GCM's limit" in answer["reason"]


def test_apply_seals_opens_and_writes_nothing_for_a_bad_box(tmp_path, objects):
    """Test case 4 of McGrew and Viega's specification of GCM."""
    place = Workplace(tmp_path)
    builds = cache_home() / digest([ROOT])
    builds.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (builds / "objects").symlink_to(objects)

    def apply(direction, source, target, aad="feedfacedeadbeef" * 2 + "abaddad2", status=0):
        words = ["key=feffe9928665731c6d6a8f9467308308", "iv=cafebabefacedbaddecaf888"]
        words += [f"direction={direction}", f"aad={aad}", "--in", source, "--out", target]
        return place.ladder("apply", "gcm", "best", *words, status=status)

    message = bytes.fromhex(
        "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
        "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39"
    )
    (place / "message").write_bytes(message)
    assert "06_dispatch on emulation" in apply("seal", "message", "box")
    assert (place / "box").read_bytes()[60:].hex() == "5bc94fbc3221a5db94fae95ae7121a47"
    apply("open", "box", "opened")
    assert (place / "opened").read_bytes() == message
    assert "tag does not match" in apply("open", "box", "refused", aad="00", status=2)
    assert not (place / "refused").exists()


@pytest.fixture(scope="module")
def library(build, shared_folder):
    """The emulated objects that a program with a main of its own needs."""
    build("gcm", "06_dispatch")
    config = compose(Project(ROOT), ["build.strict=true"])[0].config
    where = (Project(ROOT), find_toolchain(), config, config.build.arch, shared_folder / "build")
    builder = Builder.for_config(*where, HOST, "gcm")
    patterns = ["gcm/*.cu", "gcm/openssl.cpp", "harness/cuda.cpp", "harness/threads.cpp"]
    sources = [s for each in [*patterns, *EMULATION] for s in ROOT.glob(f"kernels/{each}")]
    return [builder.compile(each) for each in sources]


def test_every_launcher_agrees_with_openssl_in_place_and_with_two_tables(library, tmp_path):
    program = compiled(
        tmp_path, [Path(__file__).with_name("gcm_library.cpp"), *library], "-lcrypto"
    )
    assert subprocess.check_output([program], text=True).endswith(" 0 failures\n")


def test_the_manuals_program_prints_what_the_manual_says(library, tmp_path):
    page = (ROOT / "docs/how-to/gcm.md").read_text()
    source, _, printed = re.findall(r"```\w*\n(.*?)```", page, re.DOTALL)
    (tmp_path / "seal.cpp").write_text(source)
    program = compiled(tmp_path, [tmp_path / "seal.cpp", *library], "-lcrypto")
    assert subprocess.check_output([program], text=True) == printed


def test_the_fused_kernels_use_clmad_and_spill_next_to_nothing(kernels):
    if unmet := unmet_requirement(["CUDA 13.3"], find_toolchain().nvcc_version, "sm_90"):
        pytest.skip(unmet)
    fused = [k for k in kernels("gcm", "04_fused") if any("CLMAD" in name for name in k.opcodes)]
    assert sum("hybrid<" in each.name for each in fused) == 2
    assert max(each.spill_bytes for each in fused) <= 32
