"""ladder apply: one variant on a file. The output is checked against the reference first."""

import argparse
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from urllib.parse import quote

from ...analysis.model.run import Gpu
from ..building.artifacts import cache_home
from ..building.build import Builder
from ..building.emulation_gaps import find_emulation_gap
from ..config.cases import Case, CaseSpace, case_text
from ..config.composition import compose_for
from ..config.project import Project
from ..config.schema import Apply, Config, Study
from ..config.tuned import apply_tuning
from ..config.variant import Variant
from ..hardware.gpu_choice import announce_gpu
from ..hardware.machine import detect
from ..hardware.toolkit_fit import toolchain_for
from ..measuring.calling import harness_options
from ..measuring.program import Answer, run_cases
from ..planning.plan import GPU, HOST
from ..studies.sources import find_variants
from ..system.errors import UserError, nearest
from ..system.files import digest, replacing
from ..system.locks import measuring_on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study")
    parser.add_argument("variant", help="a file's stem, or `best`: the last step that can")
    parser.add_argument(
        "words", nargs="*", metavar="name=value", help="key= and iv= are hex; also python=PATH"
    )
    parser.add_argument("--in", dest="input", type=Path, required=True, metavar="FILE")
    parser.add_argument("--out", dest="output", type=Path, required=True, metavar="FILE")


def main(
    project: Project, study: str, variant: str, words: list[str], input: Path, output: Path
) -> None:
    settings = [word for word in words if word.startswith("python=")]
    words = [word for word in words if word not in settings]
    composition = compose_for(project, study, settings)
    config = composition.config
    if not (mapping := config.study[study].apply):
        raise UserError(
            f"{composition.source('study', study)}: this study takes no file. Name its buffers "
            "and the parameter for the file's length, as in "
            "`apply: {input: x, output: y, size: size}`."
        )
    candidates = _candidates(project, study, variant)
    _check_files(input, output)
    case = _case(CaseSpace(study, config.study[study]), mapping, words, input.stat().st_size)
    machine, gpu_id = detect()
    announce_gpu(machine.card.name if machine.card else None)
    apply_tuning(project, composition, machine.name)
    builder = _builder(project, config, study, machine.card)
    options = _options(builder, config.study[study])

    with replacing(output.resolve()) as partial:
        files = {f"file.{mapping.input}": input, f"file.{mapping.output}": partial}
        paths = {name: quote(os.fsencode(path)) for name, path in files.items()}
        line = case_text({**case, **paths, "random": "no"})
        for candidate in candidates:
            answer = _run(builder, candidate, line, gpu_id, options)
            if answer["status"] not in ("skipped", "unverified"):
                break
        if answer["status"] == "unverified":
            raise UserError(f"{answer['reason']}. Run it on a GPU, or name another variant.")
        if answer["status"] == "invalid":
            raise UserError(f"{input}: {answer['reason']}.")
        if answer["status"] == "skipped":
            raise UserError(f"{candidate.name} skips this case: {answer['reason']}. Try `best`.")
        if answer["status"] != "ok":
            raise UserError(f"{candidate.name} failed: {answer['reason']}\n{answer.get('log', '')}")
    where = "the CPU" if candidate.on_cpu else "the GPU" if builder.target == GPU else "emulation"
    print(f"{output}: written by {candidate.name} on {where}", file=sys.stderr)


def _candidates(project: Project, study: str, wanted: str) -> list[Variant]:
    variants = {each.name: each for each in find_variants(project, study) if not each.command}
    if wanted == "best" and (steps := [each for each in variants.values() if each.is_step]):
        return steps[::-1]
    if wanted not in variants:
        known = [*variants, "best"]
        raise UserError(f'study {study} has no variant "{wanted}". {nearest(wanted, known)}')
    return [variants[wanted]]


def _check_files(source: Path, target: Path) -> None:
    if not source.is_file():
        raise UserError(f"--in {source}: there is no such file. Name a regular file.")
    if not target.resolve().parent.is_dir():
        raise UserError(f"--out {target}: the folder {target.parent} does not exist. Create it.")
    if target.exists() and not target.is_file():
        raise UserError(f"--out {target}: this is not a regular file. Name one.")
    if target.exists() and target.samefile(source):
        raise UserError(f"--out {target}: this is the input. Name another file.")


def _case(space: CaseSpace, mapping: Apply, words: list[str], size: int) -> Case:
    given: Case = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or name in given:
            raise UserError(f'"{name}": give each setting once, as name=value.')
        if name in space.study.build_parameters:
            raise UserError(f"{name} is fixed when compiling. Change its default in the study.")
        given[name] = space.value(name, value)

    implied: Case = {name: space.value(name, value) for name, value in mapping.fixed.items()}
    implied[mapping.size] = size
    for parameter, name in mapping.bits.items():
        if name in given:
            bits, choices = 4 * len(str(given[name])), space.parameter(parameter).choices
            if str(bits) not in choices:
                lengths = " or ".join(str(int(choice) // 8) for choice in choices)
                raise UserError(f"{name}= has {bits // 8} bytes. Give {lengths} bytes, in hex.")
            implied[parameter] = bits
    for name in implied.keys() & given.keys():
        if given[name] != implied[name]:
            raise UserError(f"{name}={given[name]}: here it is {implied[name]}. Leave it out.")
    return space.defaults() | given | implied


def _builder(project: Project, config: Config, study: str, gpu: Gpu | None) -> Builder:
    """Builds go to the user's cache, so that a folder of data gets no build/ beside it."""
    toolchain = toolchain_for(gpu, config.build.arch, config.build.host_compiler)
    cache = cache_home()
    sources = [root for root in project.roots if (root / "variants").is_dir()]
    target, arch = (GPU, gpu.arch) if gpu and toolchain.nvcc else (HOST, config.build.arch)
    return Builder.for_config(
        project, toolchain, config, arch, cache / digest(sources), target, study
    )


def _options(builder: Builder, study: Study) -> dict[str, object]:
    program = None
    for each in find_variants(builder.project, builder.study):
        if each.name == study.reference:
            if not (built := builder.build(each)).ok:
                raise UserError(f"the reference, {each.name}, does not compile:\n{built.log}")
            program = builder.program(each)
    return harness_options(builder.project.folder, study.files, program)


def _run(
    builder: Builder, variant: Variant, case: str, gpu_id: str | None, options: dict[str, object]
) -> Answer:
    if not (built := builder.build(variant)).ok:
        where = builder.project.relative(variant.path)
        if builder.target == HOST and (reason := find_emulation_gap(builder, variant)):
            return {"status": "unverified", "reason": f"{where} {reason}"}
        raise UserError(f"{where} does not compile:\n{built.log}")
    environment = builder.toolchain.environment()
    # It would disturb a measurement on the same GPU.
    with measuring_on(gpu_id) if gpu_id else nullcontext():
        ((_, answer),) = run_cases(
            builder.program(variant), "verify", [case], environment, None, options
        )
    return answer
