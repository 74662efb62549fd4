"""A made-up run with every kind of figure, whose author's words would break a careless format."""

from dataclasses import replace

from synthetic import ceiling, measured, processes, study_run

from kernel_ladder.analysis.model.page_spec import Figure
from kernel_ladder.analysis.model.run import Span

# As on a system that has neither Linux's modules nor any tool.
PYTHON_ALONE = """
import sys
sys.modules.update(fcntl=None, pynvml=None, snakemake=None)
from kernel_ladder.workflow.cli import main
main()
"""

SCRIPT, FORMULA, MARKUP = "<script>window.ran=1</script>", "=1+1", "50% & _x_"
HOSTILE = [SCRIPT, FORMULA, MARKUP, "_$\\oops{$|[a](b)"]
SIZES = [512, 4096, 65536, 2**20, 2**26, 2**30]


def hostile_run():
    """The hostile texts name baselines and describe the steps; together they name the GPU."""
    spans = [Span("upload", (0, 1)), Span(MARKUP, (1, 2), thread=0)]
    rates = {"00_a": 9, "01_b": 1200} | dict(zip(HOSTILE, (0.5, 30, 100, 2), strict=True))
    results = [
        measured(name, size, size / rate / 1e6 + 0.02, demands={"copy": size}, timeline=spans)
        for name, rate in rates.items()
        for size in SIZES
    ]
    results[0] = replace(results[0], timings=processes(0.02, spread=0.1))
    results[-1] = replace(results[-1], status="skipped", reason=FORMULA, timings=[], timeline=[])
    run = study_run(results, ceilings=[ceiling("copy", 1300)])
    words = " ".join(HOSTILE)
    figures = [
        Figure(title="Every row", caption=f"MIO throttle. {words}", x=["variant", "size"]),
        Figure("bars", words, words, filter={"size": [2**26]}),
        Figure("heatmap", "Map", x=["size"], series=["variant"]),
        Figure("timeline", "Spans", filter={"size": [512], "variant": ["00_a", SCRIPT]}),
    ]
    return replace(
        run,
        machine=replace(run.machine, card=replace(run.machine.card, name=words)),
        outline=replace(
            run.outline,
            headline=[f"size={2**30}", "size=512"],
            title=words,
            description=words,
            figures=figures,
        ),
        variants=[
            replace(
                v, title=v.name if v.name in HOSTILE else words, description=words, source=words
            )
            for v in run.variants
        ],
    )
