"""Runs pdflatex, for tests of what goes into a paper."""

import re
import shutil
import subprocess

import pytest

needs_pdflatex = pytest.mark.skipif(
    not shutil.which("pdflatex"), reason="needs pdflatex, from texlive-latex-recommended"
)


def compiled(path):
    """The log of a document that compiles."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, timeout=120, check=False)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-2000:]
    return log


def sizes(folder, sources):
    """Of each piece of LaTeX, set with booktabs alone: its width and its height, in points."""
    lines = [r"\documentclass[twocolumn]{article}\usepackage{booktabs}\begin{document}"]
    for source in sources:
        lines += [
            rf"\setbox0\hbox{{{source}\unskip}}",
            r"\typeout{BOX \the\wd0:\the\dimexpr\ht0+\dp0}",
        ]
    (path := folder / "sizes.tex").write_text("\n".join([*lines, r"x\end{document}"]))
    found = re.findall(r"BOX ([\d.]+)pt:([\d.]+)pt", compiled(path))
    assert len(found) == len(sources)
    return [(float(width), float(height)) for width, height in found]
