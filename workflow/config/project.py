"""Where a project's files are read from, and where its outputs go."""

import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kernel_ladder import ROOT


@dataclass(frozen=True)
class Project:
    """The user's folder, laid over the files that the package carries."""

    folder: Path

    @cached_property
    def roots(self) -> list[Path]:
        is_checkout = (self.folder / "kernel_ladder.py").is_file()
        return [self.folder] if is_checkout or self.folder == ROOT else [self.folder, ROOT]

    @property
    def build(self) -> Path:
        return self.folder / "build"

    @property
    def results(self) -> Path:
        return self.folder / "results"

    @property
    def run(self) -> Path:
        return self.results / "run"

    @property
    def cache(self) -> Path:
        return self.folder / ".snakemake" / "cache"

    @property
    def cluster(self) -> Path:
        """What the login node and a cluster's jobs tell each other."""
        return self.results / "cluster"

    @property
    def html(self) -> Path:
        return self.folder / "reports" / "html"

    @property
    def templates(self) -> list[Path]:
        return [root / "reports" / "templates" for root in self.roots]

    @property
    def rendered(self) -> Path:
        """Exists while the report is the pipeline's, and not one from `ladder render`."""
        return self.results / ".rendered"

    def find(self, relative: str) -> Path | None:
        return next((root / relative for root in self.roots if (root / relative).is_file()), None)

    def glob(self, pattern: str) -> list[Path]:
        """Matches in every root, the user's file hiding a packaged one of the same name."""
        found = {
            path.relative_to(root): path
            for root in reversed(self.roots)
            for path in root.glob(pattern)
            if path.is_file() and not path.name.startswith(".")
        }
        return [found[name] for name in sorted(found)]

    def relative(self, path: Path) -> str:
        """A name for messages and stored runs, with no trace of this machine."""
        inside = [root for root in self.roots if path.is_relative_to(root)]
        if not inside:
            return path.name
        return path.relative_to(max(inside, key=lambda root: len(root.parts))).as_posix()

    def commit(self) -> str:
        """The commit id, marked if tracked files differ from it. A bundle carries its own."""
        if (noted := self.folder / "COMMIT").is_file():
            return noted.read_text().strip()
        command = ["git", "describe", "--always", "--abbrev=12", "--dirty", "--exclude=*"]
        try:
            answer = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        except FileNotFoundError:
            return "unknown"
        return answer.stdout.strip() or "unknown"
