"""A few known answers for each cipher, which need no file from outside the repository.

They are from NIST SP 800-38A, the eSTREAM project's vectors, Hongjun Wu's paper on HC-256,
RFC 4503 and NaCl's tests. Each runs on the study's last step and on its CPU baseline, which is
the library that judges every other step.
"""

import pytest

NIST_PLAINTEXT = bytes.fromhex("6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51")
NIST_COUNTER = "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
# SP 800-38A, F.1 and F.5: the key, and the first two blocks in ECB and in CTR.
NIST = [
    (
        "2b7e151628aed2a6abf7158809cf4f3c",
        "3ad77bb40d7a3660a89ecaf32466ef97f5d3d58503b9699de785895a96fdbaaf",
        "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff",
    ),
    (
        "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b",
        "bd334f1d6e45f25ff712a214571fa5cc974104846d0ad3ad7734ecb3ecee4eef",
        "1abc932417521ca24f2b0459fe7e6e0b090339ec0aa6faefd5ccc2c6f4ce8e94",
    ),
    (
        "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
        "f3eed1bdb5d2a03c064b5a7e3db181f8591ccb10d410ed26dc5ba74a31362870",
        "601ec313775789a5b7a7f504bbf3d228f443e3ca4d62b59aca84e990cacaf5c5",
    ),
]


def padded(start, size):
    return start.ljust(2 * size, "0")


def salsa20(key_bits, rounds):
    key = padded("80", key_bits // 8)
    return {"key": key, "key_bits": key_bits, "iv": "00" * 8, "rounds": rounds, "start_block": 0}


def hc(cipher, key, iv):
    size = {"hc128": 16, "hc256": 32}[cipher]
    return {"cipher": cipher, "key": padded(key, size), "iv": padded(iv, size)}


# Cases, each with the start of its keystream.
SALSA20 = [  # eSTREAM, set 1, vector 0
    (salsa20(128, 20), "4dfa5e481da23ea09a31022050859936da52fcee218005164f267cb65f5cfd7f"),
    (salsa20(256, 20), "e3be8fdd8beca2e3ea8ef9475b29a6e7003951e1097a5c38d23b7a5fad9f6844"),
    (salsa20(128, 12), "fc207dbfc76c5e1774961e7a5aad09069b2225ac1ce0fe7a0ce77003e7e5bdf8"),
    (salsa20(128, 8), "a9c9f888ab552a2d1bbff9f36bebeb337a8b4b107c75b63bae26cb9a235bba9d"),
]
HC = [  # HC-128 from eSTREAM, HC-256 from its paper
    (hc("hc128", "80", ""), "378602b98f32a74847515654ae0de7ed8f72bc34776a065103e51595521ffe47"),
    (hc("hc128", "", ""), "82001573a003fd3b7fd72ffb0eaf63aac62f12deb629dca72785a66268ec758b"),
    (
        hc("hc128", "0053a6f94c9ff24598eb3e91e4378add", "0d74db42a91077de45ac137ae148af16"),
        "2e1ed12a8551c05af41ff39d8f9df933122b5235d48fc2a6f20037e69bdbbce8",
    ),
    (hc("hc256", "", ""), "5b078985d8f6f30d42c5c02fa6b6795153f06534801f89f24e74248b720b4818"),
    (hc("hc256", "", "01"), "afe2a2bf4f17cee9fec2058bd1b18bb15fc042ee712b3101dd501fc60b082a50"),
    (hc("hc256", "55", ""), "1c404afe4fe25fed958f9ad1ae36c06f88a65a3cc0abe223aeb3902f420ed3a8"),
]
RABBIT = [  # RFC 4503, A.1 and A.2, whose numbers are big-endian and so reversed here
    (
        {"key": "00" * 16, "iv": ""},
        "02f74a1c26456bf5ecd6a536f05457b1a78ac689476c697b390c9cc515d8e888",
    ),
    (
        {"key": "acc351dcf162fc3bfe363d2e29132891", "iv": ""},
        "9c51e28784c37fe9a127f63ec8f32d3d19fc5485aa53bf96885b40f461cd76f5",
    ),
    (
        {"key": "00" * 16, "iv": "597e26c175f573c3"},
        "6d7d012292ccdce0e2120058b94ecd1f2e6f93edff99247b012521d1104e5fa7",
    ),
]
SOSEMANUK = [  # eSTREAM: set 1, vector 0; set 2, vector 63; set 6, vector 3
    (
        {"key": padded("80", 32), "iv": "00" * 16},
        "1782fabff497a0e89e16e1bcf22f0fe8aa8c566d293aa35b2425e4f26e31c3e7",
    ),
    (
        {"key": "3f" * 16, "iv": "00" * 16},
        "7d755f30a2b747a50d7d28147edf0b3e3fab6856a7373c7306c00d1d40769693",
    ),
    (
        {
            "key": "0f62b5085bae0154a7fa4da0f34699ec3f92e5388bde3184d72a7dd02376c91c",
            "iv": "288ff65dc42b92f960c72e95fc63ca31",
        },
        "1fc4f2e266b21c24fddb3492d40a3fa6de32cdf13908511e84420abdfa1d3b0f",
    ),
]
ONE_STREAM = {"streams": 1}


@pytest.mark.parametrize("variant", ["11_hybrid", "cpu_openssl"])
def test_aes(variant, transform):
    jobs, expected = [], []
    for key, ecb, ctr in NIST:
        case = {"key": key, "key_bits": 4 * len(key)}
        jobs += [
            (case | {"mode": "ecb-encrypt"}, NIST_PLAINTEXT),
            (case | {"mode": "ecb-decrypt"}, bytes.fromhex(ecb)),
            (case | {"mode": "ctr", "iv": NIST_COUNTER}, NIST_PLAINTEXT),
        ]
        expected += [bytes.fromhex(ecb), NIST_PLAINTEXT, bytes.fromhex(ctr)]
    assert transform("aes", variant, jobs) == expected


@pytest.mark.parametrize(
    ("study", "variant", "known", "more"),
    [
        ("salsa20", "04_uniform_counter", SALSA20, {}),
        ("salsa20", "cpu_library", SALSA20, {}),
        ("hc", "05_three_lanes", HC, {}),
        ("hc", "cpu_cryptopp", HC, {}),
        ("hc_streams", "06_bank_a_stream", HC, ONE_STREAM),
        ("rabbit", "03_long_rows", RABBIT, ONE_STREAM),
        ("rabbit", "cpu_cryptopp", RABBIT, ONE_STREAM),
        ("sosemanuk", "03_bank_tables", SOSEMANUK, ONE_STREAM),
        ("sosemanuk", "cpu_cryptopp", SOSEMANUK, ONE_STREAM),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_keystreams(study, variant, known, more, transform):
    jobs = [(case | more, bytes(32)) for case, _ in known]
    assert transform(study, variant, jobs) == [bytes.fromhex(each) for _, each in known]


@pytest.mark.parametrize(
    ("variant", "data"), [("04_dot_product", "device"), ("cpu_libsodium", "host")]
)
def test_secretbox(variant, data, transform):
    case = {
        "key": "1b27556473e985d462cd51197a9a46c76009549eac6474f206c4ee0844f68389",
        "iv": "69696ee955b62b73cd62bda875fc73d68219e0036b7a0b37",
        "data": data,
    }
    message = bytes.fromhex(
        "be075fc53c81f2d5cf141316ebeb0c7b5228c52a4c62cbd44b66849b64244ffce5ecbaaf33bd751a1ac728d4"
        "5e6c61296cdc3c01233561f41db66cce314adb310e3be8250c46f06dceea3a7fa1348057e2f6556ad6b1318a"
        "024a838f21af1fde048977eb48f59ffd4924ca1c60902e52f0a089bc76897040e082f937763848645e0705"
    )
    box = bytes.fromhex(
        "f3ffc7703f9400e52a7dfb4b3d3305d9"
        "8e993b9f48681273c29650ba32fc76ce48332ea7164d96a4476fb8c531a1186ac0dfc17c98dce87b4da7f011"
        "ec48c97271d2c20f9b928fe2270d6fb863d51738b48eeee314a7cc8ab932164548e526ae90224368517acfea"
        "bd6bb3732bc0e9da99832b61ca01b6de56244a9e88d5f9b37973f622a43d14a6599b1f654cb45a74e355a5"
    )
    jobs = [(case, message), (case | {"direction": "open"}, box)]
    assert transform("secretbox", variant, jobs) == [box, message]
