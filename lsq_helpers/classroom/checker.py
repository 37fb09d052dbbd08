"""Runs a learner's function on an exercise's cases, and gives the verdict."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ..language import translator
from .clues import as_numbers, brief, difference

_ = translator(__file__)

type Case = tuple[tuple[Any, ...], Any]  # the arguments, and the right answer
type Mistakes = Mapping[str, Callable[..., Any]]  # a clue, and what that mistake would return

RIGHT, WRONG, UNTRIED = "✓", "✗", "○"
MOST_YIELDED = 100_000  # more than any answer has, and an end to an endless generator


def check(
    function: Callable[..., Any],
    cases: Sequence[Case],
    *,
    tolerance: float = 1e-6,
    mistakes: Mistakes | None = None,
    rule: str | None = None,
) -> None:
    """Call `function` on each `(arguments, answer)` case, and print a verdict.

    An answer is a number, an array, or a tuple of them. Entries may be off by `tolerance` times
    the largest one. A function that returns `...` has not been tried yet. `mistakes` maps a clue to
    a function of the right answer and the arguments, which gives what that mistake would return.
    `rule` is a part of the task that the values cannot show.
    """
    print(verdict(function, cases, tolerance=tolerance, mistakes=mistakes, rule=rule))


class Unmet(AssertionError):
    """A verdict other than RIGHT."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of the checker's own frames


def require(function: Callable[..., Any], cases: Sequence[Case], **options: Any) -> None:
    """As `check`, but raise AssertionError unless the function is right. For homework."""
    said = verdict(function, cases, **options)
    if not said.startswith(RIGHT):
        raise Unmet(said)
    print(said)


def verdict(
    function: Callable[..., Any],
    cases: Sequence[Case],
    *,
    tolerance: float = 1e-6,
    mistakes: Mistakes | None = None,
    rule: str | None = None,
) -> str:
    """What `check` prints. It starts with RIGHT, WRONG or UNTRIED."""
    name = getattr(getattr(function, "func", function), "__name__", "function")
    for number, (arguments, answer) in enumerate(cases, start=1):
        try:
            found, spoiled = _attempt(function, arguments)
        except SystemExit:
            fault = _("It asked Python to exit. Use `return` to give back the answer.")
        except Exception as error:
            fault = _(t"It raised {type(error).__name__}: {error!s:.300}")
        else:
            if found is ...:
                return _(t"{UNTRIED} {name}: not tried yet.")
            if isinstance(found, tuple) and any(part is ... for part in found):
                return _(t"{UNTRIED} {name}: not finished yet. It still returns a `...`.")
            fault = _fault(found, arguments, answer, tolerance, mistakes or {}) or spoiled
        if fault:
            call = f"{name}({', '.join(map(brief, arguments))})"
            return _(t"{WRONG} Case {number} of {len(cases)}: {call}") + f"\n  {fault}"
    passed = _(t"{RIGHT} {name}: right on all {len(cases)} cases.")
    if rule:
        return f"{passed}\n  " + _(t"Only the values were checked, and not this rule: {rule}")
    return passed


def _attempt(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, str]:
    """What the function returns, and a complaint if it changes an argument."""
    try:
        return _call(function, arguments)
    except TypeError as error:
        # `x -= mean` fails on whole numbers, and it was the case that chose those, not the learner.
        if "Cannot cast ufunc" not in str(error):
            raise
        floats = [a.astype(float) if isinstance(a, np.ndarray) else a for a in arguments]
        return _call(function, tuple(floats))


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, str]:
    given = copy.deepcopy(arguments)
    found = function(*given)
    if isinstance(found, Iterator):
        found = list(islice(found, MOST_YIELDED))
    for place, (before, after) in enumerate(zip(arguments, given, strict=True), start=1):
        if not _same(before, after):
            return found, _(
                t"The answer is right, but the function changes its argument number {place}, and "
                t"so would spoil the caller's data. Work on a copy: `a = a - b` makes one, and "
                t"`a -= b` does not."
            )
    return found, ""


def _same(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_same, before, after, strict=True))
    if hasattr(before, "to_numpy"):
        return bool(before.equals(after))
    if hasattr(before, "tolist"):
        return repr(before.tolist()) == repr(after.tolist())  # as text, NaN equals NaN
    return not isinstance(before, int | float | str) or repr(before) == repr(after)


def _fault(
    found: Any, arguments: tuple[Any, ...], answer: Any, tolerance: float, mistakes: Mistakes
) -> str:
    if not (fault := difference(found, answer, tolerance)):
        return ""
    for clue, mistake in mistakes.items():
        if not difference(found, mistaken(mistake, arguments, answer), tolerance):
            return "\n".join([clue, *fault.splitlines()[1:]])
    return fault


def mistaken(mistake: Callable[..., Any], arguments: tuple[Any, ...], answer: Any) -> Any:
    """What a learner who made this mistake would return on one case."""
    right = tuple(map(_as_given, answer)) if isinstance(answer, tuple) else _as_given(answer)
    with np.errstate(all="ignore"):
        return mistake(*copy.deepcopy((right, *arguments)))


def _as_given(answer: Any) -> Any:
    """An answer as a mistake's function takes it: a list becomes an array."""
    return as_numbers(answer) if isinstance(answer, list) else answer
