"""What the models print: a table of coefficients, and the progress of long work."""

import math
import time
from collections.abc import Iterable, Iterator

import wcwidth

from lsq_helpers.inputs import Array
from lsq_helpers.language import translator

_ = translator(__file__)

LONGEST_TABLE, ROWS_OF_A_CUT_TABLE = 70, 20
PATIENCE = 5.0  # seconds before progress shows


def coefficient_table(
    terms: list[str], values: Array, stderr: Array | None, intervals: Array | None
) -> list[str]:
    """Lines of text, no wider than they need be. The terms come last, being of any length."""
    columns = [[_("coef"), *(_rounded(value, 6) for value in values)]]
    if stderr is not None:
        columns.append([_("std err"), *(_rounded(error, 3) for error in stderr)])
        if intervals is not None:
            columns.append(["t", *(_t(t) for t in values / stderr)])
            columns.append([_("95% interval"), *(_ends(*ends) for ends in intervals)])
    widths = [max(map(wcwidth.width, column)) for column in columns]
    lines = [
        "  ".join([*map(wcwidth.rjust, cells, widths, strict=True), term])
        for *cells, term in zip(*columns, [_("term"), *terms], strict=True)
    ]
    if len(terms) > LONGEST_TABLE:
        rest = len(terms) - ROWS_OF_A_CUT_TABLE
        lines[1 + ROWS_OF_A_CUT_TABLE :] = [_(t"... and {rest} more in .coef")]
    return lines


def _rounded(value: float, digits: int) -> str:
    """So many digits, or a large number in full."""
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e11 else f"{value:.{digits}g}"


def _t(t: float) -> str:
    return f"{t:z.2f}" if abs(t) < 10 else _rounded(t, 3)


def _ends(low: float, high: float) -> str:
    """Both ends, to the decimal place that gives half the width two digits."""
    size = max(abs(low), abs(high))
    places = 1 - math.floor(math.log10((high - low) / 2 or size))
    if 1e-4 <= size < 1e11:
        style = f".{max(places, 0)}f"
    else:
        style = f".{places + math.floor(math.log10(size))}e"
    return _(t"{low:{style}} to {high:{style}}")


def with_progress[T](items: Iterable[T], total: int, message: str) -> Iterator[T]:
    """The items. If they take long, one line counts them, by `message`'s {done} and {total}."""
    due, line = time.monotonic() + PATIENCE, ""
    for done, item in enumerate(items):
        if (now := time.monotonic()) > due:
            due, line = now + 0.5, message.format(done=done, total=total)
            print(line, end="\r", flush=True)
        yield item
    if line:
        print(message.format(done=total, total=total))
