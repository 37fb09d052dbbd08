"""Arithmetic with about 32 digits, in plain float64. A number is a pair: high part + low part."""

from typing import Any

import numpy as np

from lsq_helpers.inputs import Array

Pair = tuple[Any, Any]


def two_sum(a: Any, b: Any) -> Pair:
    """a + b as rounded, and exactly what the rounding lost (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def two_product(a: Any, b: Any) -> Pair:
    """a · b as rounded, and exactly what the rounding lost (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _halves(a: Any) -> Pair:
    fraction, exponent = np.frexp(a)
    high = np.ldexp(np.rint(fraction * 2.0**26), exponent - 26)
    return high, a - high


def add(a: Pair, b: Pair) -> Pair:
    high, low = two_sum(a[0], b[0])
    return two_sum(high, low + (a[1] + b[1]))


def multiply(a: Pair, b: Pair) -> Pair:
    high, low = two_product(a[0], b[0])
    return high, low + (a[0] * b[1] + a[1] * b[0])


def power_of_two_above(size: Any) -> Any:
    """A scale that costs no digits to divide by."""
    return np.ldexp(1.0, np.minimum(np.frexp(size)[1], 1023))


def slices(A: Array, bound: Any, bits: int, count: int) -> tuple[list[Array], list[Array]]:
    """Cut A, whose entries are within `bound`, into `count` slices of `bits` binary digits each.

    Returns the slices, and what is left of A after taking none, one, ... all of them.
    """
    taken, left = [], [A]
    for level in range(1, count + 1):
        rounder = bound * (1.5 * 2.0 ** (52 - level * bits))
        piece = left[-1] + rounder
        piece -= rounder
        taken.append(piece)
        left.append(left[-1] - piece)
    return taken, left


class SlicedMatrix:
    """A matrix with entries in [−1, 1], cut so that BLAS multiplies by it without rounding.

    Products of two short slices, and their sums, fit in a float64 exactly (Ozaki's scheme).
    Each slice adds about 20 bits to the precision of a product, up to the 106 of a pair.
    """

    def __init__(self, A: Array, low: Array | None, count: int) -> None:
        self.bits = (53 - max(A.shape).bit_length()) // 2
        self.slices, left = slices(A, 1.0, self.bits, count)
        self.rest = left[-1] if low is None else left[-1] + low

    def times(self, v: Pair, transposed: bool = False) -> Pair:
        """A v, or Aᵀv."""
        count = len(self.slices)
        pieces, left = slices(v[0], power_of_two_above(np.abs(v[0]).max(axis=0)), self.bits, count)
        exact, small = [], (self.rest.T if transposed else self.rest) @ v[0]
        for level, part in enumerate(self.slices):
            part = part.T if transposed else part
            exact += [part @ piece for piece in pieces[: count - level]]
            small += part @ (left[count - level] + v[1])
        high = exact[0]
        for term in exact[1:]:
            high, lost = two_sum(high, term)
            small += lost
        return two_sum(high, small)
