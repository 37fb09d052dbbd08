"""Checks a learner's function on an exercise's cases, and says what is off."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Case = tuple[tuple[Any, ...], Any]  # the arguments, and the right answer


def check(function: Callable[..., Any], cases: Sequence[Case], *, tolerance: float = 1e-6) -> None:
    """Call `function` on each `(arguments, answer)` case, and print a verdict.

    An answer is a number, an array, or a tuple of them. Entries may be off by `tolerance` times
    the largest one. A function that returns `...` has not been tried yet.
    """
    name = function.__name__
    for number, (arguments, expected) in enumerate(cases, start=1):
        try:
            found = function(*copy.deepcopy(arguments))
            if found is ...:
                print(f"○ {name}: not tried yet.")
                return
            fault = _fault(found, expected, tolerance)
        except Exception as error:
            fault = f"It raised {type(error).__name__}: {error}"
        if fault:
            call = f"{name}({', '.join(map(_brief, arguments))})"
            print(f"✗ Case {number} of {len(cases)}: {call}\n  {fault}")
            return
    print(f"✓ {name}: right on all {len(cases)} cases.")


def _fault(found: Any, expected: Any, tolerance: float) -> str | None:
    if found is None:
        return "It returned nothing. Is a `return` missing?"
    if isinstance(expected, tuple):
        if not np.iterable(found) or len(list(found)) != len(expected):
            return f"It should return {len(expected)} values, separated by commas."
        faults = [_fault(*pair, tolerance) for pair in zip(found, expected, strict=True)]
        swapped = zip(found, reversed(expected), strict=True)
        if any(faults) and not any(_fault(*pair, tolerance) for pair in swapped):
            return "The values are right, but in reversed order."
        return next((f"In returned value {k}: {f}" for k, f in enumerate(faults, 1) if f), None)
    try:
        yours = _numbers(found)
    except TypeError, ValueError:
        return f"It returned {found!r:.60}, where {_shape(_numbers(expected))} is needed."
    right = _numbers(expected)
    if yours.shape != right.shape:
        return f"It returned {_shape(yours)}, where {_shape(right)} is needed."
    if _close(yours, right, tolerance):
        return None
    diagnosis = _diagnose(yours, right, tolerance)
    return f"{diagnosis}\n  yours:    {_brief(yours)}\n  expected: {_brief(right)}"


def _diagnose(yours: NDArray[np.float64], right: NDArray[np.float64], tolerance: float) -> str:
    if not np.isfinite(yours).all():
        return "It holds NaN or infinity. Look for a division by zero, or an overflow."
    if _close(-yours, right, tolerance):
        return "The sign is reversed."
    if right.ndim and any(_close(np.flip(yours, axis), right, tolerance) for axis in (0, -1)):
        return "The entries are right, but in reversed order."
    if yours.T.shape == right.shape and _close(yours.T, right, tolerance):
        return "It is the transpose of the answer."
    if yours.any() and right.any():
        factor = np.vdot(yours, right) / np.vdot(right, right)
        # Any one number is some multiple of another, so there only a whole factor is a clue.
        whole = factor > 0 and any(
            abs(k - round(k)) < tolerance < k - 1 for k in (factor, 1 / factor)
        )
        if _close(yours, factor * right, tolerance) and (whole or right.size > 1):
            return f"It is {factor:.7g} times the answer."
    if right.size > 1 and _close(yours - np.mean(yours - right), right, tolerance):
        return f"Every entry is off by the same amount, {np.mean(yours - right):.6g}."
    if right.size > 1:
        worst = np.unravel_index(np.abs(yours - right).argmax(), right.shape)
        place = ", ".join(map(str, worst))
        return f"Entry [{place}] is furthest off: {yours[worst]:.7g} for {right[worst]:.7g}."
    return "The value differs."


def _close(yours: NDArray[np.float64], right: NDArray[np.float64], tolerance: float) -> bool:
    scale = np.abs(right).max(initial=0)
    # An answer that is zero, up to rounding, has no size of its own to compare with.
    return bool(np.allclose(yours, right, rtol=0, atol=tolerance * (scale if scale > 1e-12 else 1)))


def _numbers(value: Any) -> NDArray[np.float64]:
    # `tolist` also reads a tensor that carries a gradient or lives on another device.
    return np.array(value.tolist() if hasattr(value, "tolist") else value, float)


def _shape(array: NDArray[np.float64]) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single number"


def _brief(value: Any) -> str:
    if isinstance(value, list | tuple) and _holds_arrays(value):
        return f"<a {type(value).__name__} of {len(value)}>"
    if not hasattr(value, "shape"):
        return getattr(value, "__name__", None) or f"{value!r:.60}"
    array = _numbers(value)
    if array.size > 12:
        return f"<{_shape(array)}>"
    text = np.array2string(array, separator=", ", formatter={"all": "{:z.6g}".format})
    return " ".join(text.split())


def _holds_arrays(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_arrays, value))
    return hasattr(value, "shape")
