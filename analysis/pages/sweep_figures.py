"""The figures that a sweep gets without declaring any."""

from dataclasses import replace
from typing import Any

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..figures.labels import Labels
from ..model.case import parse_case
from ..model.page_spec import Figure
from ..model.run import Sweep, Variant

# The rest share one table, or a sweep that lists its cases one by one would never finish drawing.
_MOST_PRODUCTS = 8


def sweep_figures(sweep: Sweep, view: DisplayedRun, labels: Labels | None = None) -> list[Figure]:
    """Its own figures, then for each product a plot and a table over the axes that it varies.

    Without `labels` their titles hold identifiers, as the names of their files do.
    """
    ran, strays = _cases_run(sweep, view)
    figures = list(sweep.figures)
    products = [list(cases) for cases in dict.fromkeys(map(tuple, sweep.products)) if cases]
    drawn = products[:_MOST_PRODUCTS]
    for cases in drawn:
        # A variant that ran only some of the cases mostly came with another product.
        variants = [
            each
            for each in view.run.variants
            if ran[each.name].issuperset(cases) or not strays[each.name].isdisjoint(cases)
        ]
        own = _over_cases(cases, variants, view, labels) + _over_builds(cases, variants, labels)
        apart = _what_sets_apart(cases, drawn, view, labels)
        figures += [replace(each, title=f"{each.title}: {apart}") for each in own] if apart else own
    if rest := [case for cases in products[_MOST_PRODUCTS:] for case in cases]:
        wanted = {"case": rest, "role": ["step", "baseline", "experiment"]}
        figures.append(Figure(title="The other cases", filter=wanted, x=["case", "variant"]))
    return figures


def _cases_run(sweep: Sweep, view: DisplayedRun) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """By variant: its cases, and those of them that are in no product that it ran whole."""
    ran: dict[str, set[str]] = {variant.name: set() for variant in view.run.variants}
    for result in view.run.results:
        if result.timed:
            ran[result.variant].add(result.case)
    sweeps = view.run.sweeps if sweep in view.run.sweeps else [sweep]
    products = [cases for each in sweeps for cases in each.products]
    strays = {}
    for variant in view.run.variants:
        own = ran[variant.name]
        whole = [cases for cases in products if own.issuperset(cases)]
        # An experiment's checks may be timed cases of the ladder, and still it stays out.
        is_placed = whole and variant.role == "experiment"
        strays[variant.name] = set() if is_placed else own.difference(*whole)
    return ran, strays


def _values(cases: list[str]) -> dict[str, set[Any]]:
    settings = [parse_case(case) for case in cases]
    return {name: {each[name] for each in settings} for name in settings[0]}


def _varied(values: dict[str, set[Any]]) -> list[str]:
    return [name for name in values if len(values[name]) > 1]


def _what_sets_apart(
    cases: list[str], products: list[list[str]], view: DisplayedRun, labels: Labels | None
) -> str:
    """From the products that vary the same parameters, and so would have the same title."""
    own = _values(cases)
    alike = [each for each in map(_values, products) if _varied(each) == _varied(own)]
    fixed = [name for name in own if name not in _varied(own)]
    differing = [name for name in fixed if any(each.get(name) != own[name] for each in alike)]
    pairs = [(name, min(own[name])) for name in differing]
    return labels.settings(pairs) if labels else formatting.settings(pairs, view.outline.parameters)


def _over_cases(
    cases: list[str], variants: list[Variant], view: DisplayedRun, labels: Labels | None
) -> list[Figure]:
    values = _values(cases)
    varied = _varied(values)
    numeric = [name for name in varied if view.outline.parameters.get(name, "choice") != "choice"]
    along = max(numeric, key=lambda name: len(values[name]), default=None)
    names = [variant.name for variant in variants if variant.name == variant.stem]
    title = f"Throughput over {_listed(varied, labels)}" if varied else "Throughput"
    base = Figure(title=title, filter={"case": cases, "variant": names})
    if along and len(values[along]) > 2:
        chart = replace(base, kind="lines", x=[along], series=["variant"], log=True)
    else:
        chart = replace(base, kind="bars", panels=varied)
    # The longer side runs down the page.
    if len(cases) <= 4 and len(cases) < len(names):
        return [chart, replace(base, series=varied)]
    return [chart, replace(base, x=varied or ["case"], series=["variant"])]


def _over_builds(cases: list[str], variants: list[Variant], labels: Labels | None) -> list[Figure]:
    """For each file that was built with several values: a plot over the parameter with the most."""
    figures = []
    for stem in dict.fromkeys(each.stem for each in variants if each.name != each.stem):
        builds = [variant for variant in variants if variant.stem == stem]
        values = {name: {each.build.get(name) for each in builds} for name in builds[-1].build}
        varied = _varied(values) or list(values)
        if not varied:
            continue
        along = max(varied, key=lambda name: len(values[name]))
        step = labels.variant(stem) if labels else stem
        base = Figure(
            title=f"Throughput of {step} over {_listed(varied, labels)}",
            filter={"case": cases, "variant": [each.name for each in builds]},
        )
        others = [name for name in varied if name != along]
        chart = replace(base, kind="lines", x=[along], series=others)
        if len(values[along]) <= 2:
            chart = replace(chart, kind="bars")
        figures += [chart, replace(base, x=["case", *varied], y=["median_ms", "rate"])]
    return figures


def _listed(parameters: list[str], labels: Labels | None) -> str:
    names = [labels.parameter(name) for name in parameters] if labels else parameters
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
