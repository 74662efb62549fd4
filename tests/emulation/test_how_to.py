"""docs/how-to/existing-code.md works as it is written."""

import re

from workplace import Workplace

from kernel_ladder import ROOT


def test_an_unchanged_file_with_a_main_gets_a_report(tmp_path, objects):
    place = Workplace(tmp_path).with_objects(objects)
    page = (ROOT / "docs/how-to/existing-code.md").read_text()
    files = re.findall(r"```\w+\n((?://|#) (\S+)\n.*?)```", page, re.DOTALL)
    assert len(files) == 4
    for text, name in files:
        place.write(name, text)
    place.ladder("run", "n=1000", "require_verified=true")
    assert {row["status"] for row in place.summary(variant="00_original")} == {"ok"}
