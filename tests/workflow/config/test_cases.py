import pytest

from kernel_ladder.workflow.config.cases import CaseSpace, case_text
from kernel_ladder.workflow.config.schema import Parameter, Study
from kernel_ladder.workflow.system.errors import UserError

PARAMETERS = {"streams": Parameter(default=1), "size": Parameter(default="1KiB", type="bytes")}
SPACE = CaseSpace("any", Study(parameters=PARAMETERS), multiprocessors=10)


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ({"from": "1KiB", "to": "16KiB", "times": 4}, [1024, 4096, 16384]),
        ({"from": 1, "to": 1000, "times": 10}, [1, 10, 100, 1000]),
        ({"from": 1, "to": 7, "times": 2}, [1, 2, 4]),
        ({"from": 0, "to": 10, "step": 5}, [0, 5, 10]),
        ({"from": 3, "to": 3, "times": 2}, [3]),
        ({"around": 32, "by": 1}, [31, 32, 33]),
        ({"around": 32, "by": 1, "per_sm": "true"}, [319, 320, 321]),
        ([4, "4", {"around": 4, "by": 1}], [4, 3, 5]),
    ],
)
def test_ranges(given, values):
    assert SPACE.axis("size", given) == values


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"from": 0, "to": 8, "times": 2}, "never gets"),
        ({"from": 1, "to": 8, "times": 1}, "never gets"),
        ({"from": 8, "to": 1, "step": 1}, "never gets"),
        ({"from": 1, "to": "1GiB", "step": 1}, "larger steps"),
        ({"from": 1, "to": 8}, "not a range"),
        ([], "no value"),
    ],
)
def test_an_endless_or_empty_range_is_refused(given, message):
    with pytest.raises(UserError, match=message):
        SPACE.axis("size", given)


def test_a_case_lists_every_parameter_alphabetically():
    cases = SPACE.flat([{"streams": [2, 3]}])
    assert list(map(case_text, cases)) == ["size=1024 streams=2", "size=1024 streams=3"]


def test_too_many_cases_are_refused_before_they_are_made():
    axis = {"from": 1, "to": 10_000, "step": 1}
    with pytest.raises(UserError, match="100,000,000 cases"):
        SPACE.expand([{"size": axis, "streams": axis}])


def test_a_bound_may_be_on_a_product():
    limits = SPACE.bounds({"size*streams": "1KiB"})
    assert limits.exceeded({"size": 512, "streams": 2}) == ""
    assert limits.exceeded({"size": 512, "streams": 3}) == "size*streams above 1KiB"


@pytest.mark.parametrize(
    ("parameter", "message"),
    [
        (Parameter(default=None), "layout has an empty value"),
        (Parameter("a", choices=["a", "row major"]), 'layout: "row major" cannot go into a case'),
        (Parameter("a", choices=["a", "n=1"]), 'layout: "n=1" cannot go into a case'),
    ],
)
def test_a_parameter_that_no_case_could_hold_is_refused(parameter, message):
    with pytest.raises(UserError, match=message):
        CaseSpace("any", Study(parameters={"layout": parameter})).defaults()
