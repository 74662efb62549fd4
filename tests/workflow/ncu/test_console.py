"""Console text: as ncu prints it, and as it looks after people have pasted it."""

import random
import re
import subprocess

import pytest
from ncu_exports import LIGHT, console, console_table, details, duration, sample_report

from kernel_ladder.workflow.hardware.toolchain import locate
from kernel_ladder.workflow.ncu.capture import DEBUG_BUILD, DEBUG_WARNING, DURATION
from kernel_ladder.workflow.ncu.exports import read_export
from kernel_ladder.workflow.system.errors import UserError


def read(text):
    return read_export(text.encode())


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """What today's ncu prints for one of its sample reports."""
    environment = {"HOME": tmp_path_factory.mktemp("home")}

    def run(options=""):
        command = [locate("ncu"), "-i", sample_report("transposeCoalesced"), *options.split()]
        return subprocess.check_output(command, env=environment, text=True)

    return run


@pytest.fixture(scope="module")
def text(printed):
    return printed()


@pytest.mark.parametrize(
    "options",
    [
        "--print-rule-details",
        "--print-details all",
        "--print-metric-name name",
        "--page raw --print-metric-instances details",
    ],
)
@pytest.mark.slow
def test_each_page_reads_as_its_csv_does(printed, options):
    (found,), (expected,) = read(printed(options)), read(printed(f"{options} --csv"))
    # The raw page has more decimals as CSV.
    assert found.launch.counters == pytest.approx(expected.launch.counters, rel=0.006, abs=0.006)
    assert (found.launch.name, found.device) == (expected.launch.name, expected.device)
    assert found.launch.opcodes == expected.launch.opcodes
    # A long address is broken across lines.
    advice = [["".join(r.message.split()) for r in e.launch.rules] for e in (found, expected)]
    assert advice[0] == advice[1]


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


PASTED = {
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "without indentation": each_line(str.strip),
    "from a web page": each_line(lambda line: " ".join(line.split())),
    "with no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "with a remark after the launch": lambda text: re.sub(r"(CC \d\.\d)", r"\1  <-- slow", text),
    "with tabs": lambda text: re.sub("  +", "\t", text),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "in a comment": each_line(lambda line: f"// {line}"),
    "in a CI log": each_line(lambda line: f"2025-01-02T03:04:05.678Z {line}"),
    "in colour": each_line(lambda line: f"\x1b[32m{line}\x1b[0m"),
    "in Markdown": lambda text: f"# Notes\n-----\n$ ncu ./app\n```\n{text}```\nOK so far.",
    "with decimal commas": lambda text: re.sub(r"(?m)(?<=\d)\.(?=\d\d$)", ",", text),
}


@pytest.mark.parametrize("way", PASTED)
def test_pasting_changes_nothing(text, way):
    (found,), (clean,) = read(PASTED[way](text)), read(text)
    assert (found.launch.name, found.launch.counters) == (clean.launch.name, clean.launch.counters)
    advice = [[" ".join(r.message.split()) for r in e.launch.rules] for e in (found, clean)]
    assert advice[0] == advice[1]


def test_a_paste_may_start_below_the_kernels_name(text):
    (found,) = read(text[text.index("Section:") :])
    assert found.launch.name == "unnamed kernel"
    assert found.launch.counters == read(text)[0].launch.counters


def test_text_cut_anywhere_is_refused_or_gives_no_wrong_number(text):
    whole, readable = read(text)[0].launch.counters, 0
    for length in random.Random(1).sample(range(len(text)), 150):
        try:
            (cut,) = read(text[:length])
        except UserError:
            continue
        readable += 1
        assert cut.launch.counters.items() <= whole.items()
    assert 0 < readable < 150


def test_the_old_layout_has_a_date_no_headings_and_wrapped_names():
    name = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum"
    rows = [("Duration", "msecond", "1.25"), (name[:30], "", "4,096"), (name[30:], "", "")]
    title = "  void k<2>(int *), 2021-Mar-04 05:06:07, Context 1, Stream 7\n"
    (found,) = read(f"{title}    Section: GPU Speed Of Light\n{console_table(rows, False)}")
    assert (found.launch.name, found.date) == ("void k<2>(int *)", "2021-03-04")
    assert found.launch.counters == {DURATION: 1_250_000, name: 4096}


def test_the_warning_of_a_debug_build_belongs_to_the_next_launch():
    text = console(a=20) + f"  Warning: {DEBUG_WARNING} More.\n" + console(b=20, c=20)
    assert [each.launch.rules for each in read(text)] == [[], [DEBUG_BUILD], []]


def test_text_and_csv_in_one_log_are_both_read():
    found = read(details([duration("7000")]) + console(a=20))
    assert [each.launch.counters[DURATION] for each in found] == [7000, 20000]


@pytest.mark.parametrize(
    ("options", "cause"), [("--print-summary per-kernel", "summary"), ("--page source", "source")]
)
@pytest.mark.slow
def test_a_page_without_launches_is_refused_by_name(printed, options, cause):
    with pytest.raises(UserError, match=cause):
        read(printed(options))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("==ERROR== LaunchFailed\n" + console(a=20), "ncu reported an error"),
        (console(a=20).replace("20.00", "2x.00"), "line 7: Duration.*no valid number"),
        (f"Section: {LIGHT}\nDuration us 2.50\n", "no table of metrics"),
    ],
)
def test_a_fault_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)
