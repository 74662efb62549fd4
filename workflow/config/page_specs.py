"""Checks what a study declares for its page, and hands it to the analysis in plain values."""

from dataclasses import replace
from typing import Any

from ...analysis.derived.columns import is_column, known_columns
from ...analysis.model.page_spec import (
    KINDS,
    ClaimRows,
    Figure,
    PageSpec,
    Publication,
    PublishedTable,
)
from ..system.errors import UserError, located, nearest
from .cases import CaseSpace, case_text
from .claim_rows import Coverage, rows_of, rows_taken_off
from .claims import check_claim, check_publication
from .labels import checked_labels
from .schema import Config
from .variant import Variant


def page_spec_of(space: CaseSpace, config: Config, variants: list[Variant]) -> PageSpec:
    study = space.study
    space.defaults()
    if study.crossover:
        space.parameter(study.crossover)
    for names in study.contenders.values():
        _selection({"variant": names}, space, [each.name for each in variants])
    figures = checked_figures([*study.figures, *config.report.figures], space, config, variants)
    publications, trials = _claims(space, config, variants)
    shown = [*figures, *(figure for trial in trials.values() for figure in trial.figures)]
    return PageSpec(
        title=study.title or space.name,
        description=study.description,
        parameters={
            name: "choice" if parameter.choices else parameter.type
            for name, parameter in study.parameters.items()
        },
        headline=list(dict.fromkeys(map(case_text, space.flat(study.headline)))),
        crossover=study.crossover,
        figures=figures,
        published={
            name: _published(name, space, config) for figure in shown for name in figure.published
        },
        metrics=config.ncu.metrics,
        contenders=study.contenders,
        publications=publications,
        trials=trials,
        labels=checked_labels(space, variants),
        defaults={name: str(value) for name, value in space.defaults().items()},
        assumes=study.assumes,
    )


def _claims(
    space: CaseSpace, config: Config, variants: list[Variant]
) -> tuple[dict[str, Publication], dict[str, ClaimRows]]:
    publications, trials = {}, {}
    claimed = {claim.study for each in config.published.values() for claim in each.claims.values()}
    coverage = Coverage(space, variants) if space.name in claimed else None
    for source, publication in config.published.items():
        for name, claim in publication.claims.items():
            with located(f'claim "{name}" of configs/published/{source}.yaml'):
                check_claim(claim, publication, list(config.study))
                if claim.study != space.name or not coverage:
                    continue
                publications[source] = replace(publication, tables={})
                if not claim.unmeasured:
                    of, against = rows_of(claim, space, variants)
                    less = rows_taken_off(claim, space, variants)
                    sweeps = coverage.sweeps([of, *against, *less], claim.column)
                    figures = checked_figures(claim.figures, space, config, variants)
                    trials[f"{source}.{name}"] = ClaimRows(of, against, sweeps, figures, less)
        with located(f"configs/published/{source}.yaml"):
            check_publication(publication)
    return publications, trials


def checked_figures(
    figures: list[Figure], space: CaseSpace, config: Config, variants: list[Variant]
) -> list[Figure]:
    parameters = {
        name
        for study in config.study.values()
        for name in [*study.parameters, *study.build_parameters]
    }
    checked = []
    for figure in figures:
        with located(f'figure "{figure.title}"'):
            if figure.kind not in KINDS:
                raise UserError(f'there is no kind "{figure.kind}". {nearest(figure.kind, KINDS)}')
            if not figure.x or not figure.y:
                raise UserError("x and y each need a column.")
            named = [*figure.x, *figure.y, *figure.series, *figure.panels, *figure.filter]
            for name in [*named, *figure.relative_to]:
                if name not in parameters and not is_column(name):
                    known = [*space.study.parameters, *known_columns()]
                    raise UserError(f'there is no column "{name}". {nearest(name, known)}')
            own_variants = None if "study" in figure.filter else [each.name for each in variants]
            checked.append(
                replace(
                    figure,
                    filter=_selection(figure.filter, space, own_variants),
                    relative_to=_selection(figure.relative_to, space, own_variants),
                )
            )
    return checked


def _selection(
    given: dict[str, Any], space: CaseSpace, variants: list[str] | None
) -> dict[str, Any]:
    """Each column's values as a list, with parameters parsed as in a sweep."""
    selection: dict[str, Any] = {}
    for column, values in given.items():
        if column in space.study.parameters | space.study.build_parameters:
            selection[column] = space.axis(column, values)
        else:
            selection[column] = values if isinstance(values, list) else [values]
    for name in [*selection.get("variant", []), *selection.get("stem", [])]:
        if variants is not None and str(name).partition("@")[0] not in variants:
            raise UserError(f'there is no variant "{name}". {nearest(name, variants)}')
    return selection


def _published(name: str, space: CaseSpace, config: Config) -> PublishedTable:
    tables = {
        f"{source}.{label}": replace(table, citation=publication.citation)
        for source, publication in config.published.items()
        for label, table in publication.tables.items()
    }
    if name not in tables:
        raise UserError(f'configs/published/ has no table "{name}". {nearest(name, tables)}')
    rows = [
        {
            column: space.value(column, value) if column in space.study.parameters else value
            for column, value in row.items()
        }
        for row in tables[name].rows
    ]
    return replace(tables[name], rows=rows)
