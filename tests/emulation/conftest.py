import subprocess
from pathlib import Path

import pytest
from standalone import EMULATION, compiled

from kernel_ladder.workflow.building.cuda_syntax import rewritten

HERE = Path(__file__).parent


@pytest.fixture
def output_of(tmp_path):
    """`output_of("x.cu")` emulates a program of this folder, and gives its lines by first word."""

    def run(name, *flags):
        source = HERE / name
        if source.suffix == ".cu":
            first = ["-xc++", "-D__shared__=__shared__", "-include", "cuda_runtime.h"]
            text = compiled(tmp_path, [], "-E", *first, source).read_text("latin-1")
            source = tmp_path / "rewritten.cpp"
            source.write_text('#include "shared_storage.hpp"\n' + rewritten(text), "latin-1")
        program = compiled(tmp_path, [source, *EMULATION], "-O0", *flags)
        done = subprocess.run([program], capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stdout + done.stderr
        return dict(line.split(" ", 1) for line in done.stdout.splitlines())

    return run
