from pathlib import Path

import pytest

FEATURES = Path(__file__).parents[1] / "features"


@pytest.mark.parametrize("feature", ["first-warp-writes", "last-warp-writes"])
def test_a_missing_barrier_shows_whichever_warp_writes(feature, emulate):
    (answer,) = emulate("features", "00_features", [{"feature": feature}], root=FEATURES)
    assert answer["status"] == "wrong"
    assert "look for a race" in answer["reason"]
