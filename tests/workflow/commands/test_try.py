"""The inner loop, on a CPU variant where it needs times."""

import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.runs.trial import plan_trial
from kernel_ladder.workflow.system.errors import UserError

LOOP, MARK = "variants/toy/cpu_loop.cpp", "// Tests plant faults here."
SLOW = "for (volatile int i = 0; i < 100000; i = i + 1) {}"


@pytest.fixture
def toy(tmp_path, objects):
    return Workplace(tmp_path).with_toy().with_objects(objects)


def topics(printed):
    return {line[2:11].strip(): line[11:] for line in printed.splitlines()[1:]}


def test_attempts_are_kept_and_compared_with_the_previous_and_the_best(toy):
    original = toy.read(LOOP)
    assert "previous" not in topics(toy.ladder("try", "toy", "cpu_loop", "size=2k"))

    toy.edit(LOOP, MARK, "sums.data()[0] = ~sums.data()[0];")
    assert "sums[0] is" in toy.ladder("try", "toy", LOOP, "size=2k", status=1)

    toy.write(LOOP, original.replace(MARK, SLOW))
    told = topics(toy.ladder("try", "toy", "cpu_loop", "size=2KiB"))
    assert told["previous"] == "attempt 2: it failed"
    assert told["best"].startswith("attempt 1: ") and "slower" in told["best"]

    kept = "results/attempts/toy/cpu_loop"
    assert toy.read(f"{kept}/001/sources/toy/{LOOP}") == original
    assert SLOW in toy.read(f"{kept}/003/sources/toy/{LOOP}")
    assert "best" not in topics(toy.ladder("try", "toy", "cpu_loop", "size=4k"))


def test_a_build_parameter_reaches_the_compiler_and_no_time_is_invented(toy):
    source = toy.read("variants/toy/00_plain.cu").replace("+ amount", "+ amount * LADDER_TIMES")
    toy.write("variants/toy/01_scaled.cu", source)
    toy.edit(
        "configs/study/toy.yaml", "checks:", "build_parameters: {times: {default: 1}}\nchecks:"
    )
    told = topics(toy.ladder("try", "toy", "01_scaled"))
    assert told["verified"] == "3 cases under emulation"
    assert told["parent"].startswith("00_plain: ") and "registers" in told["parent"]
    assert "time" not in told
    assert "01_scaled@times=2" in toy.ladder("try", "toy", "01_scaled", "times=2", status=1)


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (["tyo", "00_plain"], 'Did you mean "toy"?'),
        (["toy", "00_plian"], 'Did you mean "00_plain"?'),
        (["toy", "00_plain", "sise=1"], 'Did you mean "size"?'),
        (["toy", "00_plain", "size=big"], "64MiB"),
        (["toy", "00_plain", "size"], "name=value"),
        (["toy", "00_plain", "sweep=full"], "one case"),
    ],
)
def test_a_mistake_is_explained_before_anything_is_built(toy, words, remedy):
    with pytest.raises(UserError) as error:
        plan_trial(Project(toy.folder), *words[:2], words[2:], False)
    assert remedy in str(error.value)
