import re
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from kernel_ladder import ROOT
from kernel_ladder.analysis.figures.colours import COLOURS, GREYS, variant_colours

# On linear RGB, at full severity: Machado, Oliveira and Fernandes, IEEE TVCG 15(6), 2009.
VISION = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array(
    [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]
)  # white is 1


def linear(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def lab(colour, vision):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(vision @ linear(colour), 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_neighbours_stay_apart_under_each_kind_of_colour_blindness(vision):
    for a, b in [*pairwise([*COLOURS, COLOURS[0]]), *pairwise(GREYS)]:
        assert np.linalg.norm(lab(a, VISION[vision]) - lab(b, VISION[vision])) > 20, (a, b)


def test_a_step_keeps_its_colour_in_a_run_that_lacks_the_steps_before_it():
    steps = [(f"0{i}_v", "step") for i in range(6)]
    assert variant_colours(steps[3:]).items() <= variant_colours(steps).items()


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks(scheme):
    block = (ROOT / "reports/templates/style.css").read_text().split(":root")[1 + scheme]
    light = {n: TO_XYZ[1] @ linear(c) + 0.05 for n, c in re.findall(r"--([\w-]+): (#\w+)", block)}
    tones = ["accent", "good", "bad", "doubt"]
    pairs = [(text, ground) for text in ["ink", "faint", *tones] for ground in ("paper", "wash")]
    for text, ground in [*pairs, *((tone, f"{tone}-wash") for tone in tones)]:
        assert max(light[text] / light[ground], light[ground] / light[text]) > 4.5, (text, ground)
