"""Fixtures that build each program once, however many workers and tests need it."""

import fcntl
import gc
import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pytest

from kernel_ladder import ROOT
from kernel_ladder.workflow.building.build import Builder
from kernel_ladder.workflow.config.cases import CaseSpace, case_text
from kernel_ladder.workflow.config.composition import compose
from kernel_ladder.workflow.config.project import Project
from kernel_ladder.workflow.hardware.toolchain import find_toolchain
from kernel_ladder.workflow.measuring.program import run_cases
from kernel_ladder.workflow.planning.plan import HOST, KERNELS
from kernel_ladder.workflow.studies.sources import find_variants

pytest.register_assert_rewrite("workplace")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that compiles is slow."""
    for item in items:
        if "objects" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Hydra and matplotlib allocate much, and each collection would walk all that is imported."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _no_gpu():
    """The suite gives the same results on a machine with a GPU."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUDA_VISIBLE_DEVICES", "")
        yield


@pytest.fixture(scope="session", autouse=True)
def _keep_bytecode():
    """Each of the suite's many Pythons would otherwise compile the package anew."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One temporary folder for all workers."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session", autouse=True)
def _own_user_cache(shared_folder):
    """All tests share the built harness, and none writes to the real home."""
    folder = Path(os.environ.get("LADDER_TEST_OBJECTS") or shared_folder).absolute() / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield


@pytest.fixture(scope="session")
def objects(shared_folder):
    """Compiled objects, named by content. LADDER_TEST_OBJECTS keeps them between sessions."""
    folder = Path(os.environ.get("LADDER_TEST_OBJECTS") or shared_folder / "objects").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def locked(shared_folder):
    """`with locked(name):` admits one worker at a time."""

    @contextmanager
    def hold(name):
        with (shared_folder / f"{name}.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    return hold


@cache
def _config(project):
    return compose(project, ["build.strict=true"])[0].config


@pytest.fixture(scope="session")
def build(shared_folder, objects, locked):
    """`build(study, variant, target)` gives the program and its compiled kernels."""
    folder, toolchain = shared_folder / "build", find_toolchain()
    with locked("build"):
        if not folder.exists():
            folder.mkdir()
            (folder / "objects").symlink_to(objects)

    @cache
    def built(study, variant, target=HOST, root=ROOT):
        project = Project(root)
        config = _config(project)
        where = (project, toolchain, config, config.build.arch, folder)
        builder = Builder.for_config(*where, target, study)
        (source,) = [each for each in find_variants(project, study) if each.name == variant]
        with locked(f"{target}-{study}-{variant}"):
            outcome = builder.build(source)
        assert outcome.ok, outcome.log
        return builder.program(source), outcome.kernels

    return built


@pytest.fixture(scope="session")
def kernels(build):
    """`kernels(study, variant)` is what nvcc made of it: registers, spills and opcodes."""
    return lambda study, variant: build(study, variant, KERNELS)[1]


@pytest.fixture(scope="session")
def emulate(build):
    """`emulate(study, variant, cases)` verifies each case, and gives the program's answers.

    A case is a dict or a line. Parameters that a dict leaves out take the study's defaults.
    """

    def answers(study, variant, cases, target=HOST, root=ROOT):
        defaults = CaseSpace(study, _config(Project(root)).study[study]).defaults()
        lines = [each if isinstance(each, str) else case_text(defaults | each) for each in cases]
        program, _ = build(study, variant, target, root)
        environment = find_toolchain().environment()
        return [answer for _, answer in run_cases(program, "verify", lines, environment, 120)]

    return answers


@pytest.fixture
def transform(emulate, tmp_path):
    """`transform(study, variant, [(case, bytes), ...])` gives each output, or None if skipped.

    The buffers and the size parameter are those of the study's `apply` setting.
    """

    def outputs(study, variant, jobs):
        mapping = _config(Project(ROOT)).study[study].apply
        cases, results = [], []
        for index, (case, content) in enumerate(jobs):
            given, result = tmp_path / f"{index}.in", tmp_path / f"{index}.out"
            given.write_bytes(content)
            result.unlink(missing_ok=True)
            files = {f"file.{mapping.input}": given, f"file.{mapping.output}": result}
            paths = {name: quote(str(path)) for name, path in files.items()}
            cases.append({mapping.size: len(content), "random": "no", **case, **paths})
            results.append(result)
        for case, answer in zip(cases, emulate(study, variant, cases), strict=True):
            assert answer["status"] in ("ok", "skipped"), (case, answer)
        return [path.read_bytes() if path.exists() else None for path in results]

    return outputs


@pytest.fixture(scope="session")
def vectors():
    """`vectors("aes-ctr")` gives that file's known answers, with the texts as bytes."""

    def load(name):
        path = ROOT.parent / "shared" / "vectors" / f"{name}.jsonl"
        if not path.is_file():
            pytest.skip(f"../shared/vectors/{path.name} is not beside this checkout")
        return [
            line | {text: bytes.fromhex(line[text]) for text in ("plaintext", "ciphertext")}
            for line in map(json.loads, path.read_text().splitlines())
        ]

    return load
