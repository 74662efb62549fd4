from types import SimpleNamespace

import pytest

from kernel_ladder.workflow.measuring.own_problem import replaces_problem

STEP = "struct Step : ladder::Variant<Mine> { void run(cudaStream_t) override {} };"


@pytest.mark.parametrize(
    ("code", "replaced"),
    [
        ("struct Mine : Mix { void reference() override {} };", "reference"),
        ("class Mine final : public a::Mix { int x{}; ladder::Work work() const; };", "work"),
        ("struct Mine : ladder::Problem { void reference() override {} };", None),
        ("struct Base : ladder::Problem {}; struct Mine : Base { void reference(); };", None),
        ("struct Mine : Mix { /* void reference() */ int tile = 4; }; void work(int);", None),
    ],
)
def test_a_problem_derived_in_a_variants_file_may_not_judge(tmp_path, code, replaced):
    (path := tmp_path / "01_step.cu").write_text(f"{code}\n{STEP}\n")
    reason = replaces_problem(SimpleNamespace(source=SimpleNamespace(path=path)))
    assert f"replaces the problem's {replaced}()" in reason if replaced else reason == ""
