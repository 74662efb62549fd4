"""Runs Snakemake in this process."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from io import StringIO

from kernel_ladder import ROOT

from ..building.artifacts import CACHE_VARIABLE, cache_home
from ..config.project import Project
from ..hardware.cores import usable_cores
from ..system import interrupts
from .console import Console


def run_snakemake(project: Project, arguments: Sequence[str], verbose: bool = False) -> bool:
    """Whether every job ended well."""
    os.environ[CACHE_VARIABLE] = str(cache_home())
    # Snakemake and matplotlib would otherwise keep caches in the home folder.
    os.environ["XDG_CACHE_HOME"] = str(project.cache)
    os.environ["MPLCONFIGDIR"] = str(project.cache / "matplotlib")
    from snakemake.cli import args_to_api, parse_args  # type: ignore[import-untyped]
    from snakemake.exceptions import print_exception  # type: ignore[import-untyped]

    console = Console() if verbose else Console.install()
    try:
        with redirect_stderr(said := StringIO()):  # it names the profiles
            parser, options = parse_args([*arguments, *(["--printshellcmds"] if verbose else [])])
    except BaseException:
        print(said.getvalue(), file=sys.stderr)
        raise
    try:
        return bool(args_to_api(options, parser))
    except OSError:
        raise
    except Exception as error:
        if not interrupts.pressed.is_set():
            print_exception(error)
        return False
    finally:
        console.close()


def local_arguments(target: str, cores: int | None) -> list[str]:
    """A profile that the user's environment names must not send these jobs elsewhere."""
    return [
        *(target, "--snakefile", str(ROOT / "Snakefile"), "--profile", "none"),
        *("--workflow-profile", str(ROOT / "profiles" / "default")),
        *("--cores", str(cores or usable_cores())),
    ]
