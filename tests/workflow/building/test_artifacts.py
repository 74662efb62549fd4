import os
import time
from concurrent.futures import ThreadPoolExecutor

from kernel_ladder.workflow.building.artifacts import drop_unused, made_once, user_cache


def test_a_file_that_many_want_at_once_is_made_once(tmp_path):
    made = []

    def make(partial):
        made.append(partial.write_text("whole"))
        time.sleep(0.05)
        return "the log"

    with ThreadPoolExecutor(4) as pool:
        logs = list(pool.map(lambda _: made_once(tmp_path / "a.o", make), range(4)))
    assert (logs, len(made)) == (["the log"] * 4, 1)
    (tmp_path / "a.o").write_text("\0" * len("whole"))
    made_once(tmp_path / "a.o", make)
    assert (tmp_path / "a.o").read_text() == "whole"


def test_the_users_cache_drops_what_went_unused_and_may_be_impossible(tmp_path, monkeypatch):
    monkeypatch.setenv("LADDER_CACHE", str(tmp_path))
    folder = user_cache()
    for name in ("old.o", "used.o"):
        made_once(folder / name, lambda partial: str(partial.write_text("x")))
        os.utime(folder / f".{name}.made", (0, 0))
    assert made_once(folder / "used.o", make=None) == "1"
    drop_unused()
    assert [path.name for path in folder.glob("*.o")] == ["used.o"]
    monkeypatch.setenv("LADDER_CACHE", str(folder / "used.o"))
    assert user_cache() is None
