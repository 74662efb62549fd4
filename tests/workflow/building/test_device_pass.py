import pytest

from kernel_ladder.workflow.building.device_pass import has_device_code, has_fallbacks, merged


def program(body):
    return f"namespace n {{ struct S {{\nint f(int x) const {{\n{body}\n}}\nint g() {{ }} }}; }}"


def test_both_bodies_stay_and_no_line_moves():
    device = program("return 8;")
    both = merged(device, program('\n# 7 "a.cu"\nif (x) { return "}"[0]; }\nreturn 7;'))
    assert both.splitlines()[2] == "return 8;" and both.endswith("\nint g() { } }; }")
    assert both.count("\n") == device.count("\n") and both.count("on_device") == 1
    assert '"}"[0]; } return 7;' in both


def test_pragmas_alone_are_no_device_code():
    assert not has_device_code("#ifdef __CUDA_ARCH__\n#pragma unroll\n#endif\n")
    assert has_device_code("#ifdef __CUDA_ARCH__\n#pragma unroll\nf();\n#endif\n")
    device = program("#pragma unroll\nfor (;;);")
    assert merged(device, program("for (;;);")) == device


@pytest.mark.parametrize(
    ("host", "has"), [("a();\nc();", True), ("a();", False), ("__trap();", False)]
)
def test_a_fallback_is_other_code_that_does_not_give_up(host, has):
    assert has_fallbacks(program("a();\nb();"), program(host)) == has
