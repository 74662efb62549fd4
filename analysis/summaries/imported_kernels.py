"""Every file and kernel of an import, in one table."""

from ..derived import formatting
from ..derived.displayed_run import DisplayedRun
from ..explain.kernels import kernel_summaries
from ..figures.grid import Cell, Grid


def imported_kernels(view: DisplayedRun) -> Grid:
    variants, body = {each.name: each for each in view.run.variants}, []
    for result in view.run.results:
        for kernel in kernel_summaries(result, []):
            name = f"{kernel.name} (helper)" if kernel.helper else kernel.name
            body.append(
                [
                    Cell(result.variant, "label"),
                    Cell(
                        variants[result.variant].file,
                        "label wraps",
                        words=variants[result.variant].file,
                    ),
                    Cell(name, "label wraps", hint=kernel.full_name[:300]),
                    Cell(f"{kernel.launches:,}", value=kernel.launches),
                    Cell(formatting.number(kernel.duration_ms), value=kernel.duration_ms),
                    Cell("".join(each.title for each in kernel.findings[:1]), "label wraps"),
                ]
            )
    words = [Cell(title, "label") for title in ("Step", "File", "Kernel")]
    numbers = [Cell("Launches"), Cell("Longest under ncu (ms)")]
    return Grid([[*words, *numbers, Cell("Bottleneck", "label")]], body)
