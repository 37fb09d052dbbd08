"""Runs a reader's answer on a recorded exercise, and gives it to the notebooks' checker.

This file runs in the reader's browser, where there is only NumPy and the standard library.
"""

import contextlib
import functools
import io
import json
import linecache
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from lsq_helpers import language
from lsq_helpers.classroom.checker import RIGHT, UNTRIED, WRONG, verdict
from lsq_helpers.language import translator

_ = translator(__file__)

FILE = "answer.py"
MOST_SHOWN, MOST_PRINTED = 5_000, 1_000_000  # characters
OUTCOMES = {RIGHT: "right", WRONG: "wrong", UNTRIED: "untried"}


def encode(value: Any) -> Any:
    """A value as JSON can hold it, with its type. Raises TypeError if NumPy cannot rebuild it."""
    if type(value) is np.ndarray or isinstance(value, np.generic):
        # A browser's own integers have 32 bits, and NumPy there will not count with wider ones.
        kind = "long" if value.dtype == int else value.dtype.str
        if value.dtype.kind in "biufU":
            form = "array" if isinstance(value, np.ndarray) else "scalar"
            return {form: [value.ravel().tolist(), kind, value.shape]}
    elif type(value) in (list, tuple):
        return {type(value).__name__: [encode(part) for part in value]}
    elif value is None or type(value) in (bool, int, float, str):
        return value
    raise TypeError(f"{type(value).__name__} cannot be recorded")


def decode(value: Any) -> Any:
    match value:
        case {"array": [entries, kind, shape]}:
            return np.array(entries, kind).reshape(shape)
        case {"scalar": [entries, kind, []]}:
            return np.array(entries, kind)[0]
        case {"list": parts}:
            return [decode(part) for part in parts]
        case {"tuple": parts}:
            return tuple(map(decode, parts))
    return value


def judge(function: Callable[..., Any], recording: dict[str, Any]) -> str:
    """The checker's verdict, with each mistake's function replaced by what it was seen to give."""
    calls = [json.dumps(arguments) for arguments, answer in recording["cases"]]

    def replay(results: list[Any], right: Any, *arguments: Any) -> Any:
        return decode(results[calls.index(json.dumps(encode(arguments)))])

    return verdict(
        function,
        [(decode(arguments), decode(answer)) for arguments, answer in recording["cases"]],
        mistakes={clue: functools.partial(replay, gives) for clue, gives in recording["mistakes"]},
        **recording["options"],
    )


class Flood(BaseException):
    """Not an Exception, so that it passes through the checker."""


class Printed(io.StringIO):
    """Keeps the start of what an answer prints, and stops an answer that prints without end."""

    count = 0

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_SHOWN - self.count)])
        self.count += len(text)
        if self.count > MOST_PRINTED:
            raise Flood
        return len(text)

    def shown(self) -> str:
        if self.count <= MOST_SHOWN:
            return self.getvalue()
        return f"{self.getvalue()}\n" + _("… The rest is not shown.")


def attempt(code: str, recording: dict[str, Any]) -> dict[str, Any]:
    """The verdict and its outcome, what the code printed, and the line that raised any error."""
    lines = code.split("\n")
    linecache.cache[FILE] = (len(code), None, lines, FILE)  # a warning quotes its line from here
    printed, errors = Printed(), list[BaseException]()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            said = _run(code, recording, errors)
        except Flood:
            errors.clear()
            said = _(t"{WRONG} Stopped: it printed too much. Look for a loop that never ends.")
        except BaseException as error:
            errors.append(error)
            reason = error.msg if isinstance(error, SyntaxError) else error
            said = f"{WRONG} {type(error).__name__}: {reason!s:.300}"
    line = _line_of(errors[-1]) if errors else None
    quoted = lines[line - 1].strip() if line and line <= len(lines) else ""
    return {
        "verdict": said,
        "outcome": OUTCOMES[said[0]],
        "printed": printed.shown(),
        "line": line,
        "place": _(t"Line {line}: {quoted:.200}") if line else "",
    }


def _run(code: str, recording: dict[str, Any], errors: list[BaseException]) -> str:
    """The verdict. If an error ended the last call of the function, it is left in `errors`."""
    name, names = recording["name"], {"__name__": "__main__", "np": np}
    exec(compile(code, FILE, "exec"), names)
    function = names.get(name)
    if not callable(function):
        return _(t"{WRONG} There is no function called `{name}`. Keep that name on the `def` line.")

    @functools.wraps(function)
    def watched(*arguments: Any) -> Any:
        errors.clear()
        try:
            return function(*arguments)
        except Exception as error:
            errors.append(error)
            raise

    return judge(watched, recording)


def _line_of(error: BaseException) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return error.lineno
    steps = traceback.walk_tb(error.__traceback__)
    own = [line for frame, line in steps if frame.f_code.co_filename == FILE]
    return own[-1] if own else None


def answer_request(code: str, recording: str) -> str:
    """What the worker calls, with JSON in and out."""
    exercise = json.loads(recording)
    language.current = exercise["language"]
    language.catalogue = functools.cache(lambda file, language: exercise["words"])
    return json.dumps(attempt(code, exercise))
