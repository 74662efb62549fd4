"""One project in which each test writes a variant, and runs its program without the pipeline."""

from itertools import count
from textwrap import dedent

import pytest
from workplace import Workplace

from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import HOST
from kernel_ladder.workflow.studies.sources import find_variants

STUDY = """
parameters:
  n: {default: 300}
  scale: {default: 0.5, type: real}
  dtype: {choices: [float32, float16, bfloat16, float8_e4m3fn], default: float32}
build_parameters:
  block: {choices: [64, 128], default: 64}
"""
# NumPy imports ten times as fast as PyTorch.
PROBLEM = """
import numpy as np

def inputs(n):
    return {"x": np.random.randn(2, n).astype("float32")}

def reference(x, scale):
    return {"y": x * scale}

def work(n):
    return 16 * n, "B"
"""
CASE = "dtype=float32 n=300 scale=0.5"


class PythonStudies:
    def __init__(self, place):
        self.place, self.project, self._numbers = place, Project(place.folder), count()
        place.write("configs/study/scaled.yaml", STUDY)
        self._config = compose(self.project, ["build.strict=true"])[0].config
        self._toolchain = find_toolchain()

    def build(self, source, name=None, problem=PROBLEM, study="scaled", target=HOST, **values):
        """The outcome and the program. By default the variant is a CPU baseline in Python."""
        name = name or f"cpu_{next(self._numbers)}.py"
        if study == "scaled":
            self.place.write("kernels/scaled/problem.py", dedent(problem))
        content = source if isinstance(source, bytes) else dedent(source).lstrip().encode()
        self.place.write(f"variants/{study}/{name}", "")
        (self.place / f"variants/{study}/{name}").write_bytes(content)
        where = (self.project, self._toolchain, self._config, "sm_90", self.project.build)
        builder = Builder.for_config(*where, target, study)
        (variant,) = [v for v in find_variants(self.project, study) if v.path.name == name]
        variant = variant.built_with(values)
        return builder.build(variant), builder.program(variant)

    def answers(self, program, cases, mode="verify", options=None):
        environment, notes = self._toolchain.environment(), dict.fromkeys(cases, "timed=1")
        answered = run_cases(program, mode, cases, environment, 300, options, notes)
        return [answer for _, answer in answered]

    def verify(self, source, name=None, case=CASE, **more):
        outcome, program = self.build(source, name, **more)
        assert outcome.ok, outcome.log
        return self.answers(program, [case])[0]


@pytest.fixture(scope="session")
def python_studies(tmp_path_factory, objects):
    place = Workplace(tmp_path_factory.mktemp("it's $python"))
    return PythonStudies(place.with_toy().with_objects(objects))
