import pytest
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.artifacts import user_cache
from kernel_ladder.workflow.system.files import digest

# From SP 800-38A.
KEY = "key=2b7e151628aed2a6abf7158809cf4f3c"
LONG_KEY = "key=603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"
IV = "iv=f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
PLAIN = bytes.fromhex("6bc1bee22e409f96e93d7e117393172a")
IN, OUT = "plain 100% é.bin", "out=1 é.bin"
CTR_ONLY = """
#include "aes/problem.hpp"
struct Step : ladder::Variant<aes::Problem> {
  std::string skip() const override { return mode == aes::Mode::Ctr ? "" : "only CTR"; }
  void run(cudaStream_t) override { aes::reference(mode, key, iv, job().in, job().out, size); }
};
LADDER_VARIANT(Step)
"""


@pytest.fixture
def place(tmp_path):
    place = Workplace(tmp_path / "data")
    strict = (ROOT / "configs/config.yaml").read_text().replace("strict: false", "strict: true")
    place.write("configs/config.yaml", strict)
    (place / IN).write_bytes(PLAIN)
    return place


@pytest.fixture
def apply(place, tmp_path, objects):
    for roots in ([ROOT], [place.folder, ROOT]):
        cache = tmp_path / "cache" / "kernel-ladder" / digest(roots)
        cache.mkdir(parents=True)
        (cache / "objects").symlink_to(objects)
    (tmp_path / "cache/kernel-ladder/objects").symlink_to(user_cache())  # the built harness

    def printed(*words, status=0, out=OUT):
        command = ["apply", "aes", *words, "--in", IN, "--out", out]
        return place.ladder(*command, status=status, XDG_CACHE_HOME=str(tmp_path / "cache"))

    return printed


def test_best_is_the_last_step_that_supports_the_case(apply, place):
    place.write("variants/aes/99_ctr_only.cpp", CTR_ONLY)
    assert "99_ctr_only on emulation" in apply("best", "mode=ctr", KEY, IV)
    assert (place / OUT).read_bytes().hex() == "874d6191b620e3261bef6864990db6ce"
    assert "11_hybrid" in apply("best", "mode=ecb-encrypt", KEY)
    assert (place / OUT).read_bytes().hex() == "3ad77bb40d7a3660a89ecaf32466ef97"
    assert (place / IN).read_bytes() == PLAIN
    assert {path.name for path in place.folder.iterdir()} == {"configs", "variants", IN, OUT}


def test_the_keys_length_sets_the_key_size(apply, place):
    apply("04_block_copy", "mode=ecb-encrypt", LONG_KEY)
    assert (place / OUT).read_bytes().hex() == "f3eed1bdb5d2a03c064b5a7e3db181f8"


def test_an_empty_file_gives_an_empty_file(apply, place):
    (place / IN).write_bytes(b"")
    apply("best", KEY, IV)
    assert (place / OUT).read_bytes() == b""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["best", "key=0011", IV], "Give 16 or 24 or 32 bytes"),
        (["best", KEY, IV, "key_bits=256"], "here it is 128"),
        (["best", KEY, "mode=ecb-encrypt"], "17 bytes end in a partial"),
        (["best", KEY], "iv= is missing"),
        (["best", IV], "key= is missing"),
        (["best", KEY, "iv=00"], "give 16 bytes"),
        (["07_persistant", KEY, IV], 'Did you mean "07_persistent"?'),
    ],
)
def test_a_refusal_leaves_the_output_as_it_was(apply, place, words, message):
    (place / IN).write_bytes(PLAIN + b"!")
    place.write(OUT, "earlier")
    assert message in apply(*words, status=2)
    assert place.read(OUT) == "earlier"
    assert {path.name for path in place.folder.iterdir()} == {"configs", IN, OUT}


def test_the_input_is_never_the_output(apply, place):
    (place / "link").symlink_to(IN)
    assert "this is the input" in apply("best", KEY, IV, status=2, out="link")
    assert (place / IN).read_bytes() == PLAIN
