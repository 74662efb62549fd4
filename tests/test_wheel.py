import re
import shlex
import sys
import zipfile

import pytest
from synthetic import save, study_run
from workplace import LADDER, Workplace

from kernel_ladder import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("wheel")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Where the wheel is installed."""
    folder = tmp_path_factory.mktemp("wheel")
    source = Workplace(folder / "source").with_checkout()
    source.call([sys.executable, "-m", "hatchling", "build", "--target", "wheel"])
    (wheel,) = source.folder.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_installs_one_name_and_works_outside_the_checkout(site, tmp_path):
    user = Workplace(tmp_path / "user")
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == [
        "kernel_ladder"
    ]

    save(user / "run", study_run())
    installed = {"PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "import kernel_ladder; print(kernel_ladder.ROOT)"]
    assert user.call(where, **installed).strip() == str(site / "kernel_ladder")
    listing = user.ladder("run", "--dry-run", "sweep=quick", "studies=[aes]", **installed)
    assert "key_bits=128 mode=ctr size=4096" in listing
    assert [path.name for path in user.folder.iterdir()] == ["run"]
    user.ladder("render", "run", **installed)
    assert len(user.summary(study="made_up")) == 2

    recorded = [path.relative_to(ROOT) for path in ROOT.glob("reports/recorded/*/*")]
    needed = [*recorded, "Snakefile", "profiles/default/config.yaml", "workflow/rules/build.smk"]
    assert [name for name in needed if not (site / "kernel_ladder" / name).exists()] == []


def test_the_tutorial_works_as_written(site, tmp_path, objects):
    user = Workplace(tmp_path / "mön dossier").with_objects(objects)
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    steps = re.findall(r"```sh\n(.*?)```(?:\s*```text\n(.*?)```)?", tutorial, re.DOTALL)
    assert len(steps) == tutorial.count("```sh") > 0
    for commands, shown in steps:
        script = f'ladder() {{ {shlex.join(LADDER)} "$@"; }}\n{commands}'
        printed = user.call(["bash", "-ec", script], int("FAILED" in shown), PYTHONPATH=str(site))
        for line in shown.splitlines():
            assert re.search(".*".join(map(re.escape, line.split("…"))), printed), printed

    assert {row["study"] for row in user.summary()} == {"flip"}
    assert [row["variant"] for row in user.summary(status="ok")] == [
        *("00_naive", "01_tiled", "02_padded")
    ]
    assert "tile[32][33]" in user.read("variants/flip/02_padded.cu")
    assert "Padded: a column" in user.read("reports/html/flip.html")
