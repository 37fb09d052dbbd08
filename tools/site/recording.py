"""Records a call of `lsq.check` as data, and finds out whether a browser can run the exercise."""

import ast
import json
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

from IPython.display import display
from nbformat import NotebookNode

from lsq_helpers.classroom.checker import Case, Mistakes, mistaken
from lsq_helpers.classroom.clues import as_numbers

from .. import chapters
from .attempt import attempt, encode

type Recording = dict[str, Any]

RECORDED = "application/vnd.lsq-helpers.exercise+json"
IN_A_BROWSER = {"numpy", *sys.stdlib_module_names}


def check(function: Callable[..., Any], cases: Sequence[Case], **options: Any) -> None:
    """Stands in for `lsq.check` in the page's kernel."""
    name = function.__name__
    display({RECORDED: {"name": name, "recording": record(name, cases, **options)}}, raw=True)


def record(
    name: str, cases: Sequence[Case], mistakes: Mistakes | None = None, **options: Any
) -> str | None:
    """The exercise as JSON, or None if a case's arguments need more than NumPy."""
    try:
        given = [[encode(arguments), encode(_numbers(answer))] for arguments, answer in cases]
    except TypeError:
        return None
    results = [
        [clue, [encode(_numbers(mistaken(mistake, *case))) for case in cases]]
        for clue, mistake in (mistakes or {}).items()
    ]
    recording = {"name": name, "cases": given, "mistakes": results, "options": options}
    return json.dumps(recording, separators=(",", ":"))


def _numbers(answer: Any) -> Any:
    """All that the checker reads of an answer, which may be a tensor or a pandas column."""
    return tuple(map(_numbers, answer)) if isinstance(answer, tuple) else as_numbers(answer)


def stub(cell: NotebookNode, name: str) -> str:
    """The function that the reader is to finish, without the check below it."""
    (function,) = (
        node
        for node in ast.parse(cell.source).body
        if isinstance(node, ast.FunctionDef) and node.name == name
    )
    return "\n".join(cell.source.split("\n")[function.lineno - 1 : function.end_lineno])


def solution(cells: Sequence[NotebookNode], index: int) -> str:
    """The code in the first solution below a cell."""
    cell = next(cell for cell in cells[index:] if "solution" in chapters.tags(cell))
    return "".join(re.findall(r"(?s)```python\n(.*?)```", cell.source))


def needs_only_numpy(recording: Recording, stub: str, solution: str) -> bool:
    """Whether the stub runs, and the solution passes, with no name from the chapter but `np`."""
    return (
        _imported(solution) <= IN_A_BROWSER
        and attempt(stub, recording)["outcome"] == "untried"
        and attempt(solution, recording)["outcome"] == "right"
    )


def _imported(code: str) -> set[str]:
    modules = set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names=names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(module=str(module)):
                modules.add(module)
    return {module.partition(".")[0] for module in modules}
