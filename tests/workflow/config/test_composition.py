"""What users of Hydra type."""

import pytest
import yaml
from workplace import Workplace

from kernel_ladder.workflow.commands import run
from kernel_ladder.workflow.config.composition import compose, compose_for
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.config.tuned import apply_tuning
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError

GLOBAL = "# @package _global_\n"


@pytest.fixture
def place(tmp_path):
    place = Workplace(tmp_path).with_toy()
    place.edit("configs/study/toy.yaml", "parameters:", "parameters:\n  n: {default: 7}")
    return place


def cases(place, *words):
    return make_plan(Project(place.folder), words).studies["toy"].cases


def config(place, *words):
    return compose(Project(place.folder), words)[0].config


@pytest.mark.parametrize(
    "word",
    [
        "n=1024,2048",
        "n=[1024, 2048]",
        "n=2^10,2Ki",
        "n=range(1024,2049,1024)",
        "n=choice(1024,2048)",
        "n={from:1024,to:2048,times:2}",
    ],
)
@pytest.mark.slow
def test_a_parameter_on_the_command_line_replaces_the_cases(place, word):
    assert cases(place, word) == [f"amount=1 n={n} size=1024" for n in (1024, 2048)]


def test_parameters_multiply_unless_they_are_tied(place):
    assert len(cases(place, "n=1,2", "size=1,2,3")) == 6
    tied = cases(place, "n={same_as:size}", "size=1KiB,2KiB")
    assert tied == [f"amount=1 n={n} size={n}" for n in (1024, 2048)]


def test_studies_that_nobody_chose_are_left_out_if_they_lack_the_parameter(tmp_path):
    (composition,) = compose(Project(tmp_path), ["mode=ctr"])
    assert "aes" in composition.studies
    assert "salsa20" not in composition.studies


def test_a_word_that_is_also_a_setting_is_the_setting(place):
    place.edit("configs/study/toy.yaml", "parameters:", "parameters:\n  timeout: {default: 7}")
    assert config(place, "timeout=5").timeout == 5
    assert config(place, "timeout=5").sweep.cases == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sze=1"], 'sze=1: .*Did you mean "size"'),
        (["timout=1"], 'Did you mean "timeout"'),
        (["size=big"], '^size=big: size: "big" is not a number'),
        (["n=1,024"], "^n=1,024: the comma in 1,024"),
        (["n=1", "n=2"], "given twice"),
        (["n="], "has no value"),
        (["n=range(1,999999999999)"], "more than 100,000"),
        (["n=interval(1,2)"], "list the values"),
        (["studies=toy,aes", "n=1"], 'study aes has no parameter "n"'),
        (["n={same_as:sze}"], 'Did you mean "size"'),
        (["n={same_as:size}", "size={same_as:n}"], "circle"),
        (["n=1,{same_as:size}"], "stands alone"),
        (["+timng.budget=1"], 'Did you mean "timing"'),
        (["++timing.budgt=1"], 'Did you mean "budget"'),
        (["+study.tyo.title=x"], 'Did you mean "toy"'),
        (["+study.toy.caps.x.varaints=[a]"], 'Did you mean "variants"'),
        (["+experiment=missing"], "there is no configs/experiment/missing.yaml"),
        (["timing.cache=cold,warm"], "one value of a setting"),
    ],
)
@pytest.mark.slow
def test_a_slip_is_refused_with_its_remedy(place, words, message):
    with pytest.raises(UserError, match=message):
        cases(place, *words)


@pytest.mark.slow
def test_an_added_key_may_be_quoted(place):
    assert config(place, "+long=9", "timeout=${long}").timeout == 9


@pytest.mark.slow
def test_an_experiment_chooses_groups_and_sets_values_and_overrides_win(place):
    text = "defaults: [{override /sweep: quick}]\ntimeout: 7\ntiming: {budget: 2, processes: 1}\n"
    place.write("configs/experiment/mine.yaml", GLOBAL + text + "study: {toy: {title: Mine}}")
    (made,) = compose(Project(place.folder), ["+experiment=mine", "timing.processes=5"])
    assert (made.sweep, made.config.sweep.preset, made.config.timeout) == ("quick", "quick", 7)
    assert (made.config.timing.budget, made.config.timing.processes) == (2, 5)
    assert made.config.study["toy"].title == "Mine"
    assert "size" in made.config.study["toy"].parameters
    assert config(place, "+experiment=mine", "sweep=full").sweep.preset == "full"


def test_an_experiment_gives_cases_and_builds_on_another(place):
    place.write("configs/experiment/base.yaml", GLOBAL + "sweep: {cases: [{n: 3}]}")
    place.write("configs/experiment/mine.yaml", GLOBAL + "defaults: [base, _self_]\ntimeout: 7")
    assert cases(place, "+experiment=mine") == ["amount=1 n=3 size=1024"]


@pytest.mark.slow
def test_an_experiment_wins_over_tuning(place):
    place.write("configs/tuned/m/toy.yaml", "parameters: {n: {default: 1}}")
    text = "study: {toy: {parameters: {n: {default: 2}}}}"
    place.write("configs/experiment/mine.yaml", GLOBAL + text)
    for words, expected in [([], "1"), (["+experiment=mine"], "2")]:
        made = compose_for(Project(place.folder), "toy", words)
        apply_tuning(Project(place.folder), made, "m")
        assert made.config.study["toy"].parameters["n"].default == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timeout: 7", "@package _global_"),
        (GLOBAL + "timng: {budget: 1}", 'Did you mean "timing"'),
        (GLOBAL + "defaults: [{override /sweep: nowhere}]", "nowhere"),
        (GLOBAL + "defaults: 3", ""),
        (GLOBAL + "sweep: {cases: [{sze: 1}]}", 'Did you mean "size"'),
    ],
)
def test_a_mistake_in_an_experiment_names_its_file(place, text, message):
    place.write("configs/experiment/mine.yaml", text)
    with pytest.raises(UserError, match=rf"configs/experiment/mine\.yaml.*{message}"):
        cases(place, "+experiment=mine")


@pytest.mark.parametrize(
    "text",
    ["titel: x", "title: [", "title: ${nowhere}", "parameters: {n: {}}", "defaults: [nowhere]"],
)
@pytest.mark.slow
def test_a_mistake_in_a_study_stops_only_runs_of_that_study(place, text):
    place.write("configs/study/other.yaml", text)
    assert len(cases(place, "studies=toy")) == 2
    for words in [[], ["studies=other"]]:
        with pytest.raises(UserError, match=r"configs/study/other\.yaml"):
            config(place, *words)


def test_the_composed_config_is_printed(place, capsys):
    flags = dict.fromkeys(["dry_run", "cores", "gpu", "retry", "remeasure", "verbose", "slurm"])
    run.main(Project(place.folder), ["timeout=5", "n=1,2"], **flags, multirun=True, cfg="job")
    printed = yaml.safe_load(capsys.readouterr().out)
    assert (printed["timeout"], list(printed["study"])) == (5, ["toy"])
    assert printed["sweep"]["cases"] == [{"n": ["1", "2"]}]
    assert not (place / "results").exists()


@pytest.mark.slow
def test_a_warning_of_hydras_is_shown(place, capsys):
    place.write("configs/sweep/mine.yaml", "cases: [{n: '${oc.deprecated:timeout}'}]")
    config(place, "sweep=mine")
    assert "Hydra warns: 'sweep.cases[0].n' is deprecated" in capsys.readouterr().err


def test_choices_may_be_negative_or_infinite(place):
    place.edit(
        "configs/study/toy.yaml", "n: {default: 7}", "n: {choices: [-1, 1, inf], default: 1}"
    )
    assert [case.split()[1] for case in cases(place, "n=-1,1,inf")] == ["n=-1", "n=1", "n=inf"]


@pytest.mark.parametrize("typed", ["[1,024]", "[1,000,000]", "[8, 16,384]", "4,096", "[1,024 KiB]"])
def test_a_comma_within_a_number_is_refused(place, typed):
    place.write("configs/sweep/mine.yaml", f"cases: [{{size: {typed}}}]")
    with pytest.raises(UserError, match=r"mine\.yaml: line 1: the comma in"):
        cases(place, "sweep=mine")


def test_a_list_may_have_no_spaces(place):
    place.write("configs/sweep/mine.yaml", "cases: [{size: [64,128,256]}]")
    assert len(cases(place, "sweep=mine")) == 3


def test_an_experiment_may_open_with_a_document_marker(place):
    place.write("configs/experiment/mine.yaml", f"---\n{GLOBAL}timeout: 7")
    assert compose(Project(place.folder), ["+experiment=mine"])[0].config.timeout == 7


@pytest.mark.parametrize("path", ["~/envs/torch", "/my envs (1)/it's/pythön", ".venv"])
def test_a_path_arrives_as_it_is_typed(place, path):
    (first,) = compose(Project(place.folder), [f"python={path}", f"build.host_compiler={path}"])
    (again,) = compose(Project(place.folder), first.overrides)
    for config in (first.config, again.config):
        assert config.python == config.build.host_compiler == path
