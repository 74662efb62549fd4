"""The figures that a sweep gets without declaring any."""

from dataclasses import replace

from .outline import Figure
from .run import Sweep
from .table import parse_case


def sweep_figures(sweep: Sweep, parameters: dict[str, str]) -> list[Figure]:
    """Its own figures, then for each product a plot and a table over the axes that it varies."""
    figures = list(sweep.figures)
    for cases in sweep.products:
        settings = [parse_case(case) for case in cases]
        values = {name: {each[name] for each in settings} for name in settings[0]}
        varied = [name for name in values if len(values[name]) > 1]
        numeric = [name for name in varied if parameters.get(name, "choice") != "choice"]
        along = max(numeric, key=lambda name: len(values[name]), default=None)
        title = f"Throughput over {' and '.join(varied)}" if varied else "Throughput"
        base = Figure(title=title, filter={"case": cases})
        if along and len(values[along]) > 2:
            figures.append(replace(base, kind="lines", x=[along], series=["variant"], log=True))
        else:
            figures.append(replace(base, kind="bars", panels=varied))
        figures.append(replace(base, x=varied or ["case"], series=["variant"]))
    return figures
