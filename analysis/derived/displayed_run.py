"""A stored run as a report shows it."""

from dataclasses import dataclass, field

from ..model.page_spec import PageSpec
from ..model.run import StudyRun, Variant


@dataclass
class DisplayedRun:
    run: StudyRun
    origin: str  # measured or recorded
    # Where the study's sources are at hand, the caller puts in today's of both.
    outline: PageSpec = field(init=False)
    fingerprints: dict[str, str] | None = None
    tunings: list[StudyRun] = field(default_factory=list)  # searches of its variants, on its GPU

    def __post_init__(self) -> None:
        self.outline = self.run.outline

    @property
    def has_gpu(self) -> bool:
        return self.run.machine.card is not None

    @property
    def label(self) -> str:
        """Stands on every table and figure."""
        machine, provenance = self.run.machine, self.run.provenance
        hardware = machine.card.name if machine.card else f"{machine.cpu}, no GPU"
        when = f"{'imported' if self.imported_files else self.origin} {provenance.date}".strip()
        return ", ".join(
            [hardware, when, *[f"commit {provenance.commit}"] * bool(provenance.commit)]
        )

    @property
    def imported_files(self) -> list[str]:
        """If the run is made of ncu's files: it then has counters, and little else."""
        return list(self.run.provenance.config.get("import", []))

    @property
    def build_parameters(self) -> list[str]:
        return list(dict.fromkeys(name for variant in self.run.variants for name in variant.build))

    def is_stale(self, variant: Variant) -> bool:
        """All builds of a file have its fingerprint."""
        today = self.fingerprints
        return today is not None and today.get(variant.stem) != variant.fingerprint
