"""Tries a set in this process, unconfined, for its author: `python -m tools.homework.trial hw1`."""

import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cloudpickle
import matplotlib

from . import examiner, sets, student
from .connection import Connection, Limits


@dataclass
class Result:
    earned: float = 0
    out_of: float = 0
    clues: list[str] = field(default_factory=list)  # whole, as the marker sees them


class InProcess(Connection):
    """Values travel as they do to and from the sandbox."""

    def __init__(self) -> None:
        super().__init__()
        self.names: dict[str, Any] = {"__name__": "__main__"}

    def exchange(self, request: tuple[Any, ...]) -> bytes:
        with examiner.quietly():
            return student.reply(pickle.loads(cloudpickle.dumps(request)), self.names, self._run)

    def _run(self, code: str) -> Any:
        exec(code, self.names)
        return "", [], None


def attempt(
    script: Path, answers: Mapping[str, str] = {}, *, blank: bool = False, language: str = "en"
) -> dict[str, Result]:
    """Each question's automatic marks for the set's own answers, or if `blank` for none.

    `answers` maps a question to code, which runs last in its answer cell.
    """
    source = sets.source(script, language)
    work = sets.release(source)
    for original, cell in zip(source.cells, work.cells, strict=True):
        if sets.kind(cell) == "answer":
            code = answers.get(sets.question(cell), "")
            cell.source = (code or cell.source) if blank else f"{original.source}\n{code}"
    with sets.in_the_language_of(source), matplotlib.rc_context():
        failures = examiner.examine(source, work, InProcess(), Limits())
    results: dict[str, Result] = {}
    for cell in source.cells:
        if sets.kind(cell) == "test":
            result = results.setdefault(sets.question(cell), Result())
            result.out_of += sets.points(cell)
            if failure := failures.get(sets.name(cell)):
                result.clues.append(failure.detail)
            else:
                result.earned += sets.points(cell)
    return results


if __name__ == "__main__":
    matplotlib.use("agg")
    script = sets.SETS / f"{sys.argv[1]}.py"
    untouched = attempt(script, blank=True)
    for question, result in attempt(script).items():
        print(
            f"{question}: out of {result.out_of:g}, the answers earn {result.earned:g} "
            f"and the untouched release {untouched[question].earned:g}",
            *result.clues,
            sep="\n",
        )
