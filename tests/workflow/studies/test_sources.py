import pytest
from workplace import Workplace

from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.studies.sources import find_variants
from kernel_ladder.workflow.system.errors import UserError


def variants(folder, files):
    for name, text in files.items():
        Workplace(folder).write(f"variants/any/{name}", text)
    return find_variants(Project(folder), "any")


def test_a_parent_is_the_previous_step_unless_the_comment_names_another(tmp_path):
    files = dict.fromkeys(["cpu_x.cpp", "10_c.cu", "2_b.cu", "0_a.cu", ".0_a.cu", "notes.md"], "")
    found = variants(tmp_path, files | {"11_d.cu": "// Title.\n//\n// Why.\n// Parent: 2_b.cu\n"})
    assert [(each.name, each.parent) for each in found] == [
        *[("0_a", None), ("2_b", "0_a"), ("10_c", "2_b"), ("11_d", "2_b"), ("cpu_x", None)]
    ]
    assert (found[3].title, found[3].description) == ("Title.", "Why.")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"0_a.cu": "", "1_b.cu": "// Parent: 0_aa"}, r'1_b.cu: .*Did you mean "0_a"'),
        ({"0_a.cu": "", "1_b.cu": "// Parent: 1_b"}, "1_b.cu: it names itself"),
        ({"0_a copy.cu": ""}, "0_a copy.cu: give it a name"),
        ({"0_a.cu": "", "0_a.cpp": ""}, "a name of its own"),
        ({}, "holds no variant"),
    ],
)
def test_a_ladder_that_makes_no_sense_is_refused(tmp_path, files, message):
    with pytest.raises(UserError, match=message):
        variants(tmp_path, files)
