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


APACHE = """Copyright 2024 The Authors. All rights reserved.

Licensed under the Apache License, Version 2.0;
see the License for its terms.

    http://www.apache.org/licenses/LICENSE-2.0

It comes WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND.
"""
AS_LINES = "".join(f"// {line}\n" for line in APACHE.splitlines())
LICENCES = {
    "block": f"/*\n{APACHE}*/\n",
    "boxed block": "/*" + "*" * 40 + "\n * Copyright (c) 2020, A Company\n * Author: A\n */\n\n",
    "lines": f"{AS_LINES}\n",
    "lines that run on": f"{AS_LINES}//\n",
    "one line": "// SPDX-License-Identifier: MIT\n",
    "two comments": "// SPDX-FileCopyrightText: 2024 A\n\n/* MIT License\n\nDo as you like. */\n",
    "after the project's name": "// This file is part of Toys.\n//\n// Copyright 2020 A\n\n",
    "ruled": "//" + "=" * 40 + "\n// © 2020 A\n//" + "=" * 40 + "\n",
}


@pytest.mark.parametrize("licence", LICENCES.values(), ids=LICENCES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_licence_header_is_passed_over(tmp_path, licence, line_end):
    text = f"{licence}// Title.\n//\n// Why.\n// Parent: 0_a\n\n// A helper.\nint x;\n"
    files = {"0_a.cu": f"{licence}int x;", "1_b.cu": "", "2_c.cu": text.replace("\n", line_end)}
    bare, _, found = variants(tmp_path, files)
    assert (found.title, found.description, found.parent) == ("Title.", "Why.", "0_a")
    assert "Copyright" not in bare.title and "SPDX" not in bare.title


@pytest.mark.parametrize("title", ["Licence plates, by tiles.", "Copyright-free S-boxes."])
def test_a_title_is_not_taken_for_a_licence(tmp_path, title):
    (found,) = variants(tmp_path, {"0_a.cu": f"// {title}\n\n// A helper.\nint x;"})
    assert found.title == title
