import re

import pytest
from shipped import STUDIES
from workplace import Workplace

from kernel_ladder import ROOT
from kernel_ladder.analysis.model.run import Gpu, Machine
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.planning import planner
from kernel_ladder.workflow.planning.planner import make_plan
from kernel_ladder.workflow.system.errors import UserError


def refusal(folder, *overrides):
    with pytest.raises(UserError) as error:
        make_plan(Project(folder), overrides)
    return str(error.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("studies: aes\ncases: {keybits: 128}", ['"keybits"', 'Did you mean "key_bits"?']),
        ("studies: aes\ncases: {mode: ctrr}", ['mode: "ctrr"', 'Did you mean "ctr"?']),
        ("studies: aes\ncases: {size: -1}", ['size: "-1"', "whole number"]),
        ("studies: ase\ncases: {size: 1}", ['"ase"', 'Did you mean "aes"?']),
        ("studies: aes\ncase: {size: 1}", ['"case"', 'Did you mean "cases"?']),
        ("studies: aes\ncases: [{size: 1}", ["line 2", "brackets"]),
        ("studies: aes", ["no cases", "Add a list"]),
        ("studies: aes\ncases: {size: 1}\nfigures: {y: rat}", ['"rat"', 'Did you mean "rate"?']),
        ("studies: aes\ncases: {size: 1}\ncaps: {a: {variants: cpu_opensl}}", ['"cpu_openssl"?']),
        ("studies: aes\ncases: {variants: cpu_opensl}", ['"cpu_opensl"', '"cpu_openssl"?']),
        ("studies: aes\ncases: {variant: cpu_openssl}", ['Did you mean "variants"?']),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_a_sweep_names_the_file_the_value_and_the_remedy(tmp_path, text, words):
    Workplace(tmp_path).write("configs/sweep/mine.yaml", text)
    message = refusal(tmp_path, "sweep=mine")
    assert message.startswith("configs/sweep/mine.yaml")
    assert [each for each in words if each not in message] == []


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("sweep=quik", 'Did you mean "quick"?'),
        ("studies=[aes,ase]", 'Did you mean "aes"?'),
        ("timing.budgt=1", 'Did you mean "budget"?'),
        ("timing.budget=soon", "soon"),
        ("timing.processes=0", "above 0"),
        ("timing.cache=hot", "cold, warm"),
        ("timing.min_samples=500", "at most timing.max_samples"),
        ("energy_seconds=nan", "0 or more"),
        ("build.arch=90", "sm_90"),
        ("quick", "key=value"),
        ("study=aes", "studies=aes"),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_an_override_is_explained(tmp_path, override, words):
    assert words in refusal(tmp_path, override)


@pytest.mark.slow
def test_the_commands_show_a_mistake_without_a_traceback_or_a_job(tmp_path):
    place = Workplace(tmp_path).with_checkout()
    place.write("configs/sweep/mine.yaml", "studies: aes\ncases: {keybits: 128}")
    message = 'configs/sweep/mine.yaml: study aes has no parameter "keybits"'
    assert message in place.ladder("run", "sweep=mine", status=2)
    assert message in place.snakemake("report", "--config", "sweep=mine", status=2)
    assert not (place / "build").exists()


def test_a_broken_sweep_matters_only_if_it_is_chosen(tmp_path):
    Workplace(tmp_path).write("configs/sweep/broken.yaml", "[")
    assert make_plan(Project(tmp_path), ["studies=aes"]).reported == ["aes"]


@pytest.mark.parametrize("name", ["mine", "mine.yaml", "configs/sweep/mine.yaml"])
def test_a_sweep_is_chosen_by_its_name_or_its_file(tmp_path, name):
    Workplace(tmp_path).write("configs/sweep/mine.yaml", "studies: aes\ncases: {size: 16}")
    plan = make_plan(Project(tmp_path), [f"sweep={name}"])
    assert plan.studies["aes"].cases == ["key_bits=128 mode=ctr size=16"]


@pytest.mark.parametrize("sweep", ["quick", "default", "full"])
@pytest.mark.slow
def test_every_shipped_sweep_has_cases_and_checks_for_every_study(sweep):
    plan = make_plan(Project(ROOT), [f"sweep={sweep}"])
    assert {*plan.reported, "ceilings"} == set(STUDIES)
    for study in plan.studies.values():
        assert study.cases
        assert study.small & set(study.checks)


def test_a_cap_spares_slow_variants_only():
    study = make_plan(Project(ROOT), ["studies=aes", "sweep=full"]).studies["aes"]
    case = f"key_bits=128 mode=ctr size={2**30}"
    assert "size above 64MiB" in study.variant("cpu_reference").capped[case]
    assert case in study.cases_for(study.variant("cpu_openssl"), study.cases)


@pytest.mark.parametrize("has_gpu", [False, True])
def test_a_cap_can_apply_only_without_a_gpu(monkeypatch, has_gpu):
    gpu = Gpu("A GPU", "sm_90", 4, 2**33, 2**20, 1000, 1000, "1", None) if has_gpu else None
    monkeypatch.setattr(planner, "detect", lambda: (Machine("m", "A CPU", 2, gpu), None))
    study = make_plan(Project(ROOT), ["studies=hc_streams"]).studies["hc_streams"]
    case = "cipher=hc128 size=131072 streams=32768 work=keystream"
    assert (case in study.cases_for(study.variant("cpu_cryptopp_all_cores"), [case])) == has_gpu


def test_settings_add_to_a_preset_sweep():
    overrides = ["studies=aes", "sweep=quick", "sweep.profile=[]", "sweep.checks=[{size:33}]"]
    study = make_plan(Project(ROOT), overrides).studies["aes"]
    assert study.cases
    assert not any(variant.profile for variant in study.variants)
    assert "key_bits=128 mode=ctr size=33" in study.checks


def test_composing_twice_gives_the_same_plan(tmp_path):
    first = make_plan(Project(tmp_path), ["studies=aes"])
    make_plan(Project(Workplace(tmp_path / "other").with_toy().folder), ["sweep=quick"])
    assert make_plan(Project(tmp_path), ["studies=aes"]) == first


def sizes_by_variant(folder, products):
    place = Workplace(folder).with_toy()
    place.write("variants/toy/01_other.cu", place.read("variants/toy/00_plain.cu"))
    place.write("configs/sweep/mine.yaml", f"studies: toy\n{products}")
    study = make_plan(Project(folder), ["sweep=mine"]).studies["toy"]
    cases = list(dict.fromkeys([*study.cases, *study.checks]))
    return {
        variant.name: sorted(
            int(case.split("size=")[1]) for case in study.cases_for(variant, cases)
        )
        for variant in study.variants
    }


def test_a_product_is_run_by_the_variants_that_it_names(tmp_path):
    products = "cases: [{size: 1}, {size: 2, variants: [00_plain, cpu_loop]}]\n"
    products += "checks: [{size: 3, variants: 01_other}]"
    assert sizes_by_variant(tmp_path, products) == {
        "00_plain": [0, 1, 2, 33],
        "01_other": [0, 1, 3, 33],
        "cpu_loop": [0, 1, 2, 33],
    }


def test_a_case_in_two_products_gets_the_variants_of_both(tmp_path):
    products = (
        "cases: [{size: [1, 2], variants: 00_plain}, {size: 1, variants: 01_other}, {size: 2}]"
    )
    assert sizes_by_variant(tmp_path, products) == {
        "00_plain": [0, 1, 2, 33],
        "01_other": [0, 1, 2, 33],
        "cpu_loop": [0, 2, 33],
    }


def test_naming_variants_spares_no_other_the_studys_checks(tmp_path):
    sizes = sizes_by_variant(tmp_path, "cases: [{size: 33, variants: 00_plain}]")
    assert sizes["cpu_loop"] == [0, 33]


@pytest.mark.parametrize("group", ["parameters", "build_parameters"])
@pytest.mark.parametrize("name", ["rate", "parent", "variant", "variants", "a b"])
@pytest.mark.slow
def test_a_parameter_named_like_a_column_is_refused(tmp_path, group, name):
    place = Workplace(tmp_path).with_toy()
    place.write("configs/study/toy.yaml", f"{group}: {{{name}: {{default: 1}}}}")
    assert re.match(rf'configs/study/toy\.yaml: .*"{name}".*(Rename|Use)', refusal(tmp_path))


def test_a_size_beyond_32_bits_stays_exact(tmp_path):
    sizes = sizes_by_variant(tmp_path, "cases: {size: {around: 4GiB, by: 17}}")
    assert sizes["00_plain"][-3:] == [2**32 - 17, 2**32, 2**32 + 17]


def test_a_misspelt_contender_is_refused(tmp_path):
    place = Workplace(tmp_path).with_toy()
    place.edit("configs/study/toy.yaml", "crossover:", "contenders: {mine: 00_plane}\ncrossover:")
    message = refusal(tmp_path, "studies=toy")
    assert message.startswith("configs/study/toy.yaml")
    assert 'no variant "00_plane". Did you mean "00_plain"?' in message


def test_a_case_that_two_headline_products_give_stands_once_where_it_came_first(tmp_path):
    headline = make_plan(Project(tmp_path), ["studies=aes"]).studies["aes"].outline.headline
    assert headline[0] == "key_bits=128 mode=ctr size=1073741824"
    assert len(headline) == len(set(headline)) == 7
