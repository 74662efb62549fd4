"""Rules for a case that has a time and no profile, in the order of trial."""

from .conditions import AtLeast, Below, Rule

TIMING_RULES = [
    Rule(
        "ceiling",
        "At the ceiling of {subject}",
        "It runs about as fast as a micro-benchmark of that resource.",
        "Tuning has little left to gain. Ask less of that resource, or use another beside it.",
        ("limit", "activity", "traced"),
        decisive=(AtLeast("limit", 85), Below("limit", 115)),
    ),
    Rule(
        "serial",
        "No overlap",
        "Its activities take turns, so their times add up.",
        "Cut the work into chunks on several streams, so that copies and kernels run at once. "
        "Copies overlap only from pinned memory.",
        ("overlap", "activity", "limit", "traced"),
        decisive=(Below("overlap", 1.1), Below("activity", 85)),
    ),
    Rule(
        "activity",
        "Busiest activity: {subject}",
        "Of all that the timeline marks, this is at work the longest.",
        "Shorten that activity, start it sooner, or give part of its work to one that is idle.",
        ("activity", "overlap", "limit", "traced"),
        decisive=(AtLeast("activity", 0),),
    ),
    Rule(
        "beyond",
        "Beyond the ceiling of {subject}",
        "It beats the micro-benchmark, so the problem's demands do not describe this variant.",
        "Check whether the data stays in a cache, or give the variant demands of its own.",
        ("limit",),
        decisive=(AtLeast("limit", 115),),
    ),
    Rule(
        "below",
        "Short of its limit, cause unknown",
        "A time alone does not say what holds it back.",
        "Profile this case, or mark its copies and kernels for a timeline.",
        ("limit",),
        decisive=(Below("limit", 85),),
    ),
]
