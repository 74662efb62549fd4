"""Serves the harness's events from the user's problem and variant."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from . import libraries
from .failures import CaseEnded, ending_of
from .harness import Event, Harness
from .problem import Problem
from .settings import Settings
from .variant import Variant

# A mode of the runner's own, which needs no library: `declare CASE`.
DECLARE = "declare"


def main(settings_file: Path, words: list[str]) -> int:
    settings = Settings(**json.loads(settings_file.read_bytes()))
    libraries.cache_bytecode(Path(settings.compiled))
    sys.path += settings.import_folders
    if words[:1] == [DECLARE]:
        return _print_declaration(settings, words[1])
    harness = Harness(settings.library)
    libraries.configure(Path(settings.compiled), not harness.is_emulated)
    server = _Server(settings, harness, only_describes=words[:1] == ["describe"])
    return harness.serve(words, server.handle, settings.on_cpu)


def _print_declaration(settings: Settings, case: str) -> int:
    with os.fdopen(os.dup(1), "w") as answer:
        os.dup2(2, 1)  # for what the problem prints
        try:
            json.dump(asdict(Problem(settings, settings.values(case)).declaration), answer)
        except (Exception, SystemExit) as error:
            ending = ending_of(error, settings.roots, has_gpu=False)
            json.dump({"status": ending.status, "reason": ending.reason}, answer)
    return 0


class _Server:
    _problem: Problem
    _variant: Variant

    def __init__(self, settings: Settings, harness: Harness, only_describes: bool) -> None:
        self._settings, self._harness = settings, harness
        # Declaring a case runs its reference, and these cases are too large for that.
        self._declares = not (only_describes and settings.problem)
        self._case: str | None = None

    def handle(self, event: int, argument: int) -> None:
        try:
            if event == Event.RUN:
                self._variant.run(argument)
            else:
                self._handle_untimed(event, argument)
        except BaseException as error:  # ctypes would print it, and carry on
            ending = ending_of(error, self._settings.roots, not self._harness.is_emulated)
            self._harness.call("end_case", ending.status, ending.reason)

    def _handle_untimed(self, event: int, argument: int) -> None:
        settings, harness = self._settings, self._harness
        if settings.unverifiable:
            raise CaseEnded("unverified", settings.unverifiable)
        if (case := harness.case()) != self._case:
            self._case = case
            libraries.begin_case()
        match event:
            case Event.DECLARE if self._declares:
                self._problem = Problem(settings, settings.values(case))
                self._problem.declare(harness)
            case Event.GENERATE:
                self._problem.generate(harness, argument)
            case Event.REFERENCE:
                self._problem.reference(harness)
            case Event.SKIP:
                variant = Variant(settings, settings.values(case), harness)
                harness.call("skip", variant.skip(self._declares))
            case Event.PREPARE:
                self._variant = Variant(settings, settings.values(case), harness)
                self._variant.prepare()
            case Event.COLLECT:
                self._variant.collect(argument)
