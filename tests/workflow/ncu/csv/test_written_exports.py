"""The forms, locales and faults that the public exports lack."""

import csv
import gzip
import io

import pytest
from ncu_exports import LIGHT, details, duration, gui_summary, written

from kernel_ladder.workflow.ncu.capture import DURATION
from kernel_ladder.workflow.ncu.csv import read_csv
from kernel_ladder.workflow.system.errors import UserError

READ = "dram__bytes_read.sum"
GOOD = details([duration("117344"), (LIGHT, "SOL FB", "%", "65.77")])


def counters(text, decimal=None):
    return [each.launch.counters for each in read_csv(text.encode(), decimal)]


@pytest.mark.parametrize(
    "values",
    [
        ("117.344", "27.595.520", "65,77"),
        ("117,344", "27,595,520", "65.77"),
        ("117344", "27595520", "65,77"),
        ("117\u202f344", "27\u202f595\u202f520", "65,77"),
        ("117'344", "27'595'520", "65.77"),
        ("1,17,344", "2,75,95,520", "65.77"),
        ("1.17344E+05", "27595520.000000", "65.77"),
    ],
)
@pytest.mark.parametrize("dialect", [{}, {"delimiter": ";", "quoting": csv.QUOTE_MINIMAL}])
def test_the_number_format_is_decided_for_the_whole_file(values, dialect):
    time, read, share = values
    text = details(
        [duration(time)], [("", READ, "byte", read), (LIGHT, "SOL FB", "%", share)], **dialect
    )
    assert [list(each.values()) for each in counters(text)] == [[117344], [27595520, 65.77]]


@pytest.mark.parametrize(("value", "mark"), [("117.344", "comma"), ("117,344", "point")])
def test_a_value_that_fits_both_formats_needs_the_users_word(value, mark):
    text = details([duration(value), ("Launch Statistics", "Block Size", "", "256")])
    with pytest.raises(UserError, match=rf'ambiguous: "{value}" \(Duration, line 2\).*--decimal'):
        counters(text)
    assert counters(text, mark)[0][DURATION] == 117344


def test_the_users_word_does_not_override_what_a_file_proves():
    assert counters(GOOD, "comma") == counters(GOOD)


@pytest.mark.parametrize(
    ("value", "unit"),
    [("1500000", "ns"), ("1,500.00", "usecond"), ("1.50", "msecond"), ("0.0015", "second")],
)
def test_each_spelling_of_time_gives_nanoseconds(value, unit):
    assert counters(details([duration(value, unit)])) == [{DURATION: 1_500_000}]


def test_a_rate_for_each_microsecond_becomes_one_a_second():
    rows = [(LIGHT, "SM Frequency", "cycle/usecond", "763.55")]
    rows += [("Memory Workload Analysis", "Memory Throughput", "Gbyte/second", "554.92")]
    assert list(counters(details(rows))[0].values()) == [554.92e9, 763.55e6]


def test_the_guis_summary_has_a_launch_in_each_row():
    first, second = read_csv(gui_summary("2.21", "1,272.16").encode())
    assert (first.device.name, first.launch.name) == ("NVIDIA T4", "add(int *)")
    assert second.launch.counters == {
        DURATION: 1_272_160,
        "sm__throughput.avg.pct_of_peak_sustained_elapsed": 5.89,
        "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed": 93.92,
        "launch__registers_per_thread": 16,
        "launch__grid_size": 128,
        "launch__block_size": 256,
    }


def test_the_guis_raw_page_has_a_launch_in_each_column():
    text = f"ID,0,1\nFunction Name,a,b\n{DURATION} [ms],1.25,2.50\ninst_executed [inst],7 {{2}},9\n"
    assert [list(each.values()) for each in counters(text)] == [[1.25e6, 7], [2.5e6, 9]]


def wide(unit, *values):
    rows = [[i, "k", "9.0", value, "no data"] for i, value in enumerate(values)]
    return written([["ID", "Kernel Name", "CC", DURATION, READ], ["", "", "", unit, "byte"], *rows])


def test_appended_tables_keep_their_own_units():
    text = wide("us", "1.50", "2.50") + "==PROF== Connected to process 7\n" + wide("ms", "1.50")
    assert counters(text) == [{DURATION: 1500}, {DURATION: 2500}, {DURATION: 1_500_000}]


def test_columns_are_read_by_name():
    reordered = written(row[::-1] for row in csv.reader(io.StringIO(GOOD)))
    assert counters(reordered) == counters(GOOD)


def test_other_output_around_the_table_changes_nothing():
    noise = '==WARNING== a, b\n1,2,3\nid,7\n"unclosed, quote\n\nID,size,"x"\n==PROF== Done\n'
    assert counters(noise + GOOD + noise) == counters(GOOD)


@pytest.mark.parametrize("value", ["n/a", "", "(!) nan", "0.00"])
def test_an_absent_duration_is_never_zero(value):
    assert counters(details([duration(value, "ms")])) == [{}]


def test_an_odd_metric_that_no_table_shows_is_named_and_left_out():
    (capture,) = read_csv(details([duration("5"), ("", "gpu__heat.sum", "degC", "70")]).encode())
    assert capture.launch.counters == {DURATION: 5}
    assert capture.missing == ["gpu__heat.sum (70 degC)"]


def test_a_label_in_a_users_own_section_is_not_ncus():
    text = details([("My Section", "Duration", "ns", "7"), duration("5")])
    assert counters(text) == [{DURATION: 5}]


REFUSALS = {
    "empty": ("", "is empty"),
    "no header": (GOOD.partition("\n")[2], "no line is a header"),
    "no launch": (details(), "no kernel launch"),
    "only units": (wide("ns"), "no kernel launch"),
    "none profiled": ("==WARNING== No kernels were profiled.\n", "no kernel launch"),
    "crash": ("==ERROR== LaunchFailed\n" + GOOD, "line 1: ncu reported an error.*LaunchFailed"),
    "crash at the end": (GOOD + "==ERROR== The application returned 11\n", "line 4: ncu reported"),
    "cut in a value": (GOOD[:-4], "line 3 is cut short"),
    "cut after a cell": (GOOD[: GOOD.rindex(',"%"')], "line 3 is cut short"),
    "cut, unquoted": (f"ID,0\nFunction Name,k\n{DURATION} [us],741.8", "line 3 is cut short"),
    "unquoted commas": (GOOD.replace('"117344"', "117,344"), "line 2 is cut short or damaged"),
    "unknown unit": (details([duration("5", "jiffy")]), 'line 2: Duration.*unit "jiffy"'),
    "unfitting unit": (details([duration("5", "cycle")]), 'unit "cycle"'),
    "no unit": (details([duration("5", "")]), "has no unit"),
    "no row of units": (wide("ns", "5").replace('"","","","ns","byte"\n', ""), "row of units"),
    "no value column": (GOOD.replace("Metric Value", "Other"), '"Metric Value"'),
    "no number": (details([duration("1,2.3")]), '"1,2.3", no valid number'),
    "negative": (details([duration("-5")]), "no valid number"),
    "mixed": (details([duration("1.5")], [duration("1,5")]), "mixes.*line 2.*line 3"),
    "two durations": (details([duration("5"), duration("9")]), "second, different duration"),
    "summary": ('"Kernel Name","Invocations","Metric Name","Minimum"\n', "--print-summary"),
}


@pytest.mark.parametrize("fault", REFUSALS)
def test_a_fault_is_refused_with_its_cause(fault):
    text, cause = REFUSALS[fault]
    with pytest.raises(UserError, match=cause):
        counters(text)


def test_a_binary_file_is_refused():
    with pytest.raises(UserError, match="binary"):
        read_csv(gzip.compress(GOOD.encode(), mtime=0))
