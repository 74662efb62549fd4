"""One run with a variant for each way to fail."""

import re

import pytest
from toy_run import HEADERS, LARGE, LOOP, RUN, SMALL, plant

pytestmark = pytest.mark.xdist_group("faults")

PREPARE = "  void prepare() override { usleep(50000); }\n"

FAULTS = {
    "cpu_wrong": "if (size == 8192) sums.data()[700] ^= 1;",
    "cpu_no_compile": 'static_assert(sizeof(int) == 0, "<script>alert(1)</script>");',
    "cpu_crash": 'if (size == 1024) std::puts("last words"), std::fflush(stdout), std::abort();',
    "cpu_hungry": "if (size == 1024) sums.data()[0] = *static_cast<volatile char*>(operator new("
    "size << 50));",
    "cpu_hang": "if (size > 0) pause();",
    "cpu_overrun": "sums.data()[size] = 0;",
    "cpu_meddler": "if (size > 0) const_cast<toy::Byte*>(terms.data())[0] += size % 2;\n    "
    "if (size > 0) sums.data()[0] = terms.data()[0] - size % 2 + amount;",
    "cpu_formula": 'if (size == 1024) throw std::runtime_error("=1+1 <script>");',
}


@pytest.fixture(scope="module")
def faulty(copy_of_first_run):
    place = copy_of_first_run()
    for name, fault in FAULTS.items():
        plant(place, name, fault)
    wrong = place.read("variants/toy/00_plain.cu").replace("i < size", "i + 1 < size")
    place.write("variants/toy/01_short.cu", wrong)
    idle = place.read("variants/toy/00_plain.cu").replace("i < size", "false && i < size")
    too_many = idle.replace("cover(size, 32)", "cover(size, size == 1024 ? 2048 : 32)")
    place.write("variants/toy/02_idle.cu", too_many)
    place.edit(LOOP, "  void run", PREPARE + "  void run")
    place.edit(LOOP, "#include", HEADERS + "#include")
    place.write("printed", place.ladder(*RUN, status=1))
    return place


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        ("cpu_wrong", "sums[700] is 0x"),
        ("01_short", "sums[1023] is 0x"),
        ("cpu_no_compile", "does not compile"),
        ("cpu_hang", "no answer within 5 s"),
        ("cpu_overrun", "wrote past the end of sums"),
        ("cpu_meddler", "changed its input terms"),
    ],
)
def test_it_gets_no_time_and_the_cause_is_named(faulty, variant, reason):
    rows = faulty.summary(variant=variant)
    assert {SMALL, LARGE} <= {row["case"] for row in rows}
    assert {(row["status"], row["median_ms"], row["rate"]) for row in rows} == {("failed", "", "")}
    assert reason in faulty.read("reports/html/toy.html")
    assert reason in faulty.read("printed")
    assert list(faulty.folder.glob(f"results/store/*/toy/{variant}/*/time*")) == []


@pytest.mark.parametrize(
    ("variant", "reason"), [("cpu_crash", "crashed"), ("cpu_hungry", "bad_alloc")]
)
def test_a_crash_or_a_lack_of_memory_fails_its_case_alone(faulty, variant, reason):
    crashed, after = faulty.summary(variant=variant)
    assert (crashed["status"], crashed["median_ms"]) == ("failed", "")
    assert reason in crashed["reason"]
    assert float(after["median_ms"]) > 0


def test_a_failed_launch_or_an_empty_kernel_gets_no_throughput(faulty):
    rows = {row["case"]: row for row in faulty.summary(variant="02_idle")}
    assert {(row["status"], row["rate"]) for row in rows.values()} == {("failed", "")}
    assert "kernel launch" in rows[SMALL]["reason"]
    assert "sums[0] is 0x" in rows["amount=1 size=33"]["reason"]


def test_the_report_shows_the_logs(faulty):
    logs = "".join(re.findall("<pre>(.*?)</pre>", faulty.read("reports/html/toy.html"), re.S))
    assert "last words" in logs
    assert "static assertion failed" in logs


def test_preparing_is_outside_the_time(faulty):
    small, large = (float(row["median_ms"]) for row in faulty.summary(variant="cpu_loop"))
    assert max(small, large) < 50


def test_a_hang_on_a_check_is_waited_for_once(faulty):
    answers = [faulty.read(path) for path in faulty.stored() if path.parts[4] == "cpu_hang"]
    assert sum("no answer" in text for text in answers) == 1


def test_the_sound_variant_keeps_its_times(faulty):
    assert [bool(row["median_ms"]) for row in faulty.summary(variant="cpu_loop")] == [True] * 2


def test_hostile_text_stays_text(faulty, first_run):
    assert "&lt;script&gt;alert(1)" in faulty.read("reports/html/toy.html")
    clean = first_run.report()
    for name, content in faulty.report().items():
        if name.endswith((".html", ".svg")):
            assert content.count(b"<script") == clean.get(name, b"").count(b"<script"), name
    (row,) = faulty.summary(variant="cpu_formula", case=SMALL)
    assert row["reason"] == "'=1+1 <script>"


def test_a_second_run_fails_too_and_measures_nothing(faulty):
    before = faulty.stored()
    assert "sums[700]" in faulty.ladder(*RUN, status=1)
    assert faulty.measured_since(before) == []
    assert (faulty / "reports/html/index.html").exists()
