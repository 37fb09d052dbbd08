"""Tries a set in this process, unconfined, for its author: `python -m tools.homework.trial hw1`."""

import contextlib
import io
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from . import sets


@dataclass
class Result:
    earned: float = 0
    out_of: float = 0
    clues: list[str] = field(default_factory=list)


def attempt(
    script: Path, answers: Mapping[str, str] = {}, *, blank: bool = False, language: str = "en"
) -> dict[str, Result]:
    """Each question's automatic marks for the set's own answers, or if `blank` for none.

    `answers` maps a question to code, which runs after that question's answer cells.
    """
    results: dict[str, Result] = {}
    names: dict[str, object] = {}
    for cell in sets.source(script, language).cells:
        if cell.cell_type != "code":
            continue
        kind, question, code = sets.kind(cell), sets.question(cell), cell.source
        if kind == "answer":
            code = f"{sets.released(cell) if blank else code}\n{answers.get(question, '')}"
        result = results.setdefault(question, Result()) if kind == "test" else Result()
        result.out_of += sets.points(cell)
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(code, names)
            result.earned += sets.points(cell)
        except Exception as error:
            result.clues.append(str(error))
    return results


if __name__ == "__main__":
    for question, result in attempt(sets.SETS / f"{sys.argv[1]}.py").items():
        print(question, result)
