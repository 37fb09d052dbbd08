"""Compares a learner's answer with the right one, and says how it is off."""

import reprlib
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..language import translator

_ = translator(__file__)

type Numbers = NDArray[np.float64]


def difference(found: Any, answer: Any, tolerance: float) -> str:
    """A clue on the first line and any values below it, or nothing if `found` is right."""
    if found is None:
        return _("It returned nothing. Is a `return` missing?")
    if isinstance(answer, tuple):
        return _difference_of_parts(found, answer, tolerance)
    right = as_numbers(answer)
    try:
        # Shapes come first, so that a huge result is never copied.
        if (shape := _shape(found)) != right.shape:
            return _(t"It returned {_name(shape)}, where {_name(right.shape)} is needed.")
        yours = as_numbers(found)
    except TypeError, ValueError, OverflowError:
        return _(t"It returned {reprlib.repr(found)}, where {_name(right.shape)} is needed.")
    if _close(yours, right, tolerance):
        return ""
    diagnosis = _diagnose(yours, right, tolerance)
    values = [_(t"yours:    {brief(yours)}"), _(t"expected: {brief(right)}")]
    return "\n  ".join([diagnosis, *values])


def _difference_of_parts(found: Any, answer: tuple[Any, ...], tolerance: float) -> str:
    several = isinstance(found, Sized) and getattr(found, "ndim", 1) > 0
    if not several or len(found) != len(answer):
        return _(t"It should return {len(answer)} values, separated by commas.")
    faults = [difference(*pair, tolerance) for pair in zip(found, answer, strict=True)]
    swapped = zip(found, reversed(answer), strict=True)
    if any(faults) and not any(difference(*pair, tolerance) for pair in swapped):
        return _("The values are right, but in reversed order.")
    return next((_(t"In returned value {k}: {f}") for k, f in enumerate(faults, 1) if f), "")


def _diagnose(yours: Numbers, right: Numbers, tolerance: float) -> str:
    if not np.isfinite(yours).all():
        return _("It holds NaN or infinity. Look for a division by zero, or an overflow.")
    if _close(-yours, right, tolerance):
        return _("The sign is reversed.")
    if right.ndim and any(_close(np.flip(yours, axis), right, tolerance) for axis in (0, -1)):
        return _("The entries are right, but in reversed order.")
    if yours.T.shape == right.shape and _close(yours.T, right, tolerance):
        return _("It is the transpose of the answer.")
    if yours.any() and right.any():
        factor = np.vdot(yours, right) / np.vdot(right, right)
        # Any one number is some multiple of another, so there only a whole factor is a clue.
        whole = 1e-9 < factor < 1e9 and any(
            abs(k - round(k)) < tolerance < k - 1 for k in (factor, 1 / factor)
        )
        if _close(yours, factor * right, tolerance) and (whole or right.size > 1):
            return _(t"It is {factor:.7g} times the answer.")
    if right.size == 1:
        return _("The value differs.")
    if _close(yours - np.mean(yours - right), right, tolerance):
        return _(t"Every entry is off by the same amount, {np.mean(yours - right):.6g}.")
    worst = np.unravel_index(np.abs(yours - right).argmax(), right.shape)
    place = ", ".join(map(str, worst))
    return _(t"Entry [{place}] is furthest off: {yours[worst]:.7g} for {right[worst]:.7g}.")


def _close(yours: Numbers, right: Numbers, tolerance: float) -> bool:
    scale = np.abs(right[np.isfinite(right)]).max(initial=0)
    # An answer that is zero, up to rounding, has no size of its own to compare with.
    margin = tolerance * (scale if scale > 1e-12 else 1)
    return bool(np.allclose(yours, right, rtol=0, atol=margin, equal_nan=True))


def as_numbers(value: Any) -> Numbers:
    if isinstance(value, list | tuple):
        return np.array([as_numbers(part) for part in value], float)
    if value is None or isinstance(value, str):  # NumPy would take these for NaN and for numbers
        raise TypeError(value)
    # `tolist` also reads a tensor that carries a gradient or lives on another device.
    return np.array(value.tolist() if hasattr(value, "tolist") else value, float)


def _shape(value: Any) -> tuple[int, ...]:
    if hasattr(value, "shape"):
        return tuple(value.shape)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return (len(value), *(_shape(value[0]) if value else ()))
    return as_numbers(value).shape


def _name(shape: tuple[int, ...]) -> str:
    return _(t"an array of shape {shape}") if shape else _("a single number")


def brief(value: Any) -> str:
    """A value in a few words or numbers."""
    if isinstance(value, list | tuple) and _holds_arrays(value):
        return _(t"<a {type(value).__name__} of {len(value)}>")
    if not hasattr(value, "shape"):
        return getattr(value, "__name__", None) or f"{value!r:.60}"
    if np.prod(value.shape) > 12 or not hasattr(value, "tolist"):
        return f"<{_name(tuple(value.shape))}>"
    number = "{:z.6g}".format
    text = np.array2string(
        np.array(value.tolist()), separator=", ", formatter={"float": number, "int": str}
    )
    return " ".join(text.split())


def _holds_arrays(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_arrays, value))
    return hasattr(value, "shape")
