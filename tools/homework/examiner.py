"""Runs a set's tests beside a student's process, which is given their arguments and no more."""

import ast
import builtins
import contextlib
import io
import re
import signal
import symtable
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from lsq_helpers.classroom.checker import Unmet
from lsq_helpers.language import translator

from . import sets, showing
from .connection import DIED, OUT_OF_MEMORY, TIMED_OUT, Connection, Limits, Stopped

_ = translator(__file__)

QUOTES_A_VALUE = re.compile(r"""[\[{<]|(?<!\w)b?['"]|\d\.\d|\de[-+]\d""")


@dataclass(frozen=True)
class Failure:
    clue: str  # for the student
    detail: str  # for the marker


class Names(dict[str, Any]):
    """The tests' own names. Any other is the student's."""

    def __init__(self, student: Connection) -> None:
        super().__init__(__name__="__main__")
        self.student = student

    def __missing__(self, name: str) -> Any:
        if name in vars(builtins):
            return vars(builtins)[name]
        try:
            return self.student.ask("name", name)
        except NameError:
            raise KeyError(name) from None  # which Python turns into a NameError of its own


def examine(
    source: NotebookNode, work: NotebookNode, student: Connection, limits: Limits
) -> dict[str, Failure]:
    """Run the student's cells, fill in their outputs, and return the tests that failed."""
    originals = {sets.name(cell): cell for cell in source.cells}
    code = [cell for cell in source.cells if cell.cell_type == "code"]
    literals = {text for cell in code for text in _literals(cell.source)}
    names, failures, shortcuts = Names(student), {}, {}
    for cell in work.cells:
        if cell.cell_type != "code":
            continue
        cell.outputs = _shown(cell.source, student)
        if not (original := originals.get(sets.name(cell))):
            continue
        if sets.is_theirs(original):
            for name in _bound(original.source):
                names.pop(name, None)
            if used := sets.forbidden(original) & _library_names(cell.source, limits):
                shortcuts[sets.question(cell)] = min(used)
                student.troubles.append(f"{sets.question(cell)} uses {min(used)}")
            continue
        with sets.in_the_language_of(source):
            failure = _run(original.source, names, literals, limits)
            if shortcut := shortcuts.get(sets.question(cell)):
                clue = _(t"This question is to be done without `{shortcut}`.")
                failure = Failure(clue, clue)
        if failure and sets.kind(original) == "test":
            failures[sets.name(cell)] = failure
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    return failures


def _shown(code: str, student: Connection) -> list[NotebookNode]:
    try:
        text, pictures, error = student.run(code)
        if error and error[0] == "MemoryError":
            student.troubles.append(OUT_OF_MEMORY)
        return showing.outputs("\n".join(filter(None, [text, ": ".join(error or ())])), pictures)
    except Stopped as stop:
        student.troubles.append(str(stop))
        return showing.outputs(f"Stopped: {stop}")
    except Exception:
        return showing.outputs("The output cannot be shown.")


def _run(code: str, names: Names, literals: set[str], limits: Limits) -> Failure | None:
    names.student.raised.clear()
    try:
        with quietly(), _for_at_most(limits.cell_seconds):
            exec(compile(_parsed(code), "<test>", "exec"), names)
    except Stopped as stop:
        names.student.troubles.append(str(stop))
        clues = {
            TIMED_OUT: _("Your code ran out of time. Look for a loop that never ends."),
            DIED: _("Your code ended Python, so this test could not finish."),
        }
        return Failure(clues[str(stop)], str(stop))
    except Exception as error:
        detail = str(error) if isinstance(error, AssertionError) else ""
        detail = showing.printable(detail or f"{type(error).__name__}: {error}")
        return Failure(_clue(error, names.student.raised, literals), detail)
    return None


def _clue(error: Exception, errors: set[str], literals: set[str]) -> str:
    """The author's or the checker's words, without values.

    Even a public test's values are left out: a function could keep a hidden test's arguments, and
    give them back there.
    """
    clue = str(error)
    if isinstance(error, Unmet):
        clue = clue.splitlines()[:2][-1].strip()
    if isinstance(error, AssertionError) and clue and clue in literals:
        return clue
    if isinstance(error, NameError) and error.name:
        return _(t"`{error.name}` is not defined. Does your cell run without an error?")
    raised = max((name for name in errors if name in f"{error!r:.30}{clue}"), key=len, default="")
    if raised == "NotImplementedError":
        return _("Not tried: the line that starts `raise` is still there.")
    if raised:
        return _(t"Your code raised {raised}.")
    if isinstance(error, Unmet) and "\n" in str(error) and not QUOTES_A_VALUE.search(clue):
        return clue
    return _("Your answer differs from the right one.")


@cache
def _parsed(code: str) -> ast.Module:
    return ast.parse(TransformerManager().transform_cell(code))


def _literals(code: str) -> Iterator[str]:
    for node in ast.walk(_parsed(code)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _bound(code: str) -> list[str]:
    """The names that the set's own answer defines."""
    symbols = symtable.symtable(ast.unparse(_parsed(code)), "<answer>", "exec").get_symbols()
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned()]


def _library_names(code: str, limits: Limits) -> set[str]:
    """Those after a dot or an import, but not in a line that only prints or checks the answer."""
    try:
        with quietly(), _for_at_most(limits.cell_seconds):
            statements = _parsed(code).body
    except Exception, Stopped:  # then the cell has not run either
        return set()
    working = [s for s in statements if not isinstance(s, ast.Expr | ast.Assert)]
    nodes = list(ast.walk(ast.Module(working, [])))
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    return imported | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        yield


@contextlib.contextmanager
def _for_at_most(seconds: float) -> Iterator[None]:
    """A student's value can make a test itself run for ever, as in `range(steps)`."""

    def stop(*details: Any) -> None:
        raise Stopped(TIMED_OUT)

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
