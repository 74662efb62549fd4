"""One run of the toy study, from which each test goes on."""

import shutil

import pytest
from toy_run import RUN
from workplace import Workplace


@pytest.fixture(scope="session")
def first_run(shared_folder, objects, locked):
    """In a folder with an awkward name, and with an empty home."""
    place = Workplace(shared_folder / "first run é 漢 $x, (1)")
    with locked("first-run"):
        if not place.folder.exists():
            place.with_toy().with_objects(objects)
            (shared_folder / "home").mkdir()
            place.ladder(*RUN, HOME=str(shared_folder / "home"))
    return place


@pytest.fixture(scope="session")
def copy_of_first_run(first_run, tmp_path_factory):
    def copy():
        folder = tmp_path_factory.mktemp("copy") / "toy"
        return Workplace(shutil.copytree(first_run.folder, folder, symlinks=True))

    return copy


@pytest.fixture
def place(copy_of_first_run):
    return copy_of_first_run()
