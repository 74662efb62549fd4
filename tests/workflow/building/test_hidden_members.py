import pytest

from kernel_ladder.workflow.building.hidden_members import names_to_free

FREE = "namespace a::b { template <class T> T constant(T); void generate(std::uint64_t seed); }"


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("// generate a constant", []),
        (FREE, ["generate", "constant"]),
        ('extern "C" { __global__ void zeroed(int* inout); }', ["zeroed"]),
        ("using namespace std; struct P { void f() { generate(a, b, g); } };", ["generate"]),
        ("struct P { void generate(std::uint64_t seed) override; };", []),
        ("struct P { void generate(uint64_t); }; void P::generate(uint64_t) {}", []),
        ("struct P { In<float> w = constant<float>(name, n); };", []),
        (f'{FREE} struct P {{ In<int> w = constant<int>("w", n); }};', ["generate"]),
        (f"{FREE} struct P {{ void generate(std::uint64_t) final {{}} }};", ["constant"]),
    ],
)
def test_a_member_gives_way_only_to_a_name_of_the_sources_own(source, names):
    assert names_to_free([source]) == names
