"""The colours of charts. Each shows on a light page and on a dark one."""

import re
from collections.abc import Iterable

# In the order that keeps neighbours furthest apart under each kind of colour blindness.
COLOURS = ["#3577b8", "#e3a033", "#7fcdb0", "#b5a0e6", "#1f9a83", "#cf5b34"]
COLOURS += ["#7058bd", "#d77fab", "#b3b14a", "#a8436c", "#74b9e6", "#94693a"]
GREYS = ["#a3a8ae", "#63686e", "#c6cace", "#83888e"]

# A page puts its own scheme's colours in place of these.
INK, FAINT, RULE = "#222222", "#6f6f6f", "#e4e4e4"
# On a coloured mark, whatever the scheme.
DARK_TEXT, LIGHT_TEXT = "#111111", "#fefefe"


def variant_colours(roles: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From each variant's name and role. Baselines are grey.

    A step's colour follows from its number, so it is the same in a run that lacks other steps.
    """
    stems = dict(each for each in roles if "@" not in each[0])
    places: dict[str, int] = {}
    for name in (name for name in stems if stems[name] == "step"):
        number = re.match(r"\d+(?=_)", name)
        place = int(number[0]) if number else len(places)
        last = max(places.values(), default=-1)
        # Numbers that repeat, or leap as in 10, 20, 30, could give neighbours one colour.
        places[name] = place if last < place and (not places or place <= last + 2) else last + 1
    for name in (name for name in stems if stems[name] == "experiment"):
        places[name] = max(places.values(), default=-1) + 1
    baselines = [name for name in stems if name not in places]
    colours = {name: COLOURS[place % len(COLOURS)] for name, place in places.items()}
    return colours | {name: GREYS[i % len(GREYS)] for i, name in enumerate(baselines)}


def text_on(colour: str) -> str:
    red, green, blue = (int(colour[i : i + 2], 16) for i in (1, 3, 5))
    return DARK_TEXT if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else LIGHT_TEXT
