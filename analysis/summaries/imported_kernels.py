"""Every file and kernel of an import, in one table."""

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..explain.kernels import kernel_summaries
from ..figures.grid import Cell, Grid


def imported_kernels(view: DisplayedRun) -> Grid:
    variants, body = {each.name: each for each in view.run.variants}, []
    for result in view.run.results:
        file = variants[result.variant].file
        for index, kernel in enumerate(kernel_summaries(result, [])):
            name = f"{kernel.name}, a helper" if kernel.helper else kernel.name
            kind = "label repeated" if index else "label"
            body.append(
                [
                    Cell(result.variant, kind),
                    Cell(file, kind),
                    Cell(name, "label wraps", hint=kernel.full_name[:300]),
                    Cell(f"{kernel.launches:,}", value=kernel.launches),
                    Cell(formatting.number(kernel.duration_ms), value=kernel.duration_ms),
                    Cell("".join(each.title for each in kernel.findings[:1]), "label wraps"),
                ]
            )
    words = [Cell(title, "label") for title in ("Step", "File", "Kernel")]
    numbers = [Cell("Launches"), Cell("Longest under ncu (ms)")]
    return Grid([[*words, *numbers, Cell("Bottleneck", "label")]], body)
