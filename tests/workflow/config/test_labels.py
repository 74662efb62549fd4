import pytest
from synthetic import variant

from kernel_ladder.analysis.figures.labels import Labels
from kernel_ladder.analysis.model.page_spec import LabelSpec, PageSpec
from kernel_ladder.workflow.config.cases import CaseSpace
from kernel_ladder.workflow.config.labels import checked_labels
from kernel_ladder.workflow.config.schema import Parameter, Study
from kernel_ladder.workflow.system.errors import UserError


def checked(**labels):
    parameters = {
        "size": Parameter(type="bytes", default="1KiB"),
        "mode": Parameter(choices=["ctr", "ecb"], default="ctr"),
        "streams": Parameter(default="4"),
    }
    study = Study(parameters=parameters, labels=LabelSpec(**labels))
    return checked_labels(CaseSpace("mine", study), [variant("00_a")])


def test_a_case_reads_as_its_study_declares_and_names_what_departs_from_the_defaults():
    spec = checked(
        case="{mode} on {size}",
        choices={"mode": {"ctr": "CTR"}, "size": {"4KiB": "a page"}, "streams": {1: "one stream"}},
        phrases={"streams": "{} streams"},
        variants={"00_a": "Plain"},
    )
    kinds = {"size": "bytes", "mode": "choice", "streams": "integer"}
    page = PageSpec("", "", kinds, [], None, [], {}, [], labels=spec, defaults={"streams": "4"})
    labels = Labels(page, [variant("00_a")])
    assert labels.case("mode=ctr size=1024 streams=4") == "CTR on 1 KiB"
    assert labels.case("mode=ecb size=4096 streams=1") == "ecb on a page, one stream"
    assert labels.case("mode=ctr size=1024 streams=2000") == "CTR on 1 KiB, 2,000 streams"
    assert labels.variant("00_a@streams=2") == "00 Plain (2 streams)"


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"case": "{sizes}"}, 'labels.case: there is no parameter "sizes". Did you mean "size"'),
        ({"variants": {"00_b": "B"}}, 'labels.variants: there is no variant "00_b"'),
        ({"phrases": {"streams": "streams"}}, "has no place for the value of streams"),
        ({"choices": {"mode": {"cbc": "CBC"}}}, "labels.choices.mode.*cbc"),
        ({"choices": {"mode": {"ctr": "A", "ecb": "A"}}}, "two values have the same label"),
    ],
)
def test_a_mistake_is_refused_by_name(labels, message):
    with pytest.raises(UserError, match=message):
        checked(**labels)
