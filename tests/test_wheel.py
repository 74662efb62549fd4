import sys
import zipfile

from synthetic import save, study_run
from workplace import Workplace

from kernel_ladder import ROOT


def test_the_wheel_installs_one_name_and_works_outside_the_checkout(tmp_path):
    source, user = Workplace(tmp_path / "source").with_checkout(), Workplace(tmp_path / "user")
    source.call([sys.executable, "-m", "hatchling", "build", "--target", "wheel"])
    (wheel,) = source.folder.glob("dist/*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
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
