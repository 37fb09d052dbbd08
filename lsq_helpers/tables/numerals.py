"""Numbers as people write them. Cells that differ only in their digits are judged once."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from babel.numbers import parse_decimal

TO_ASCII = str.maketrans("０１２３４５６７８９．＋－−–％\xa0\u202f\u2009’", "0123456789.+---%   '")
TO_SHAPE = str.maketrans("0123456789\1", "11111111110")
NUMBER = re.compile(
    r"(\()?([+-]?)([$€£¥￥₹]?) ?(-?)([.,]?[01](?:[.,' ]?[01])*\.?)([eE][+-]?[01]+)?"
    r"( ?(?:[%‰$€£¥￥₹℃㎡°]|[^\W\d_])(?:[/°]?[^\W\d_])*)?(?(1)\))"
)
UNIT = r"%|(?:[kcmµμn]?(?:g|s|Hz|Pa|mol|Wh)|[kcmµμn][mlLVAWJN]|h|min|ppm|lbs?|ft|mph)(?:/\w+)?"
MULTIPLIER = re.compile(r"([kKMB]|bn|mn|[Mm]io|thousand|[mb]illion|lakh|crore)\b|[百千万萬亿億]")


class Numeral(NamedTuple):
    sign: int
    digits: slice
    unit: str
    marks: set[str]  # the decimal marks under which it is well formed
    sure: bool  # unlike 02134, 1A, 12k, or more digits than a float holds


def shapes(cells: Any) -> list[str]:
    """The cells with every digit turned into 1, but for a leading 0."""
    text = re.sub(r"0(?<![\d.,'].)(?<!\d .)", "\1", "\0".join(cells).translate(TO_ASCII))
    return text.translate(TO_SHAPE).split("\0") if len(cells) else []


@lru_cache(maxsize=4096)
def numeral(shape: str) -> Numeral | None:
    if len(shape) > 60 or not (match := NUMBER.fullmatch(shape)):
        return None
    bracket, sign, currency, minus, digits, exponent, suffix = match.groups("")
    marks, unit = set(), suffix.strip()
    for mark, group, locale in [(".", ",", "en"), (",", ".", "de")]:
        with suppress(ValueError, ArithmeticError):
            parse_decimal(re.sub("[' ]", group, digits), locale, strict=True)
            marks.add(mark)
    if not marks or len(bracket + sign + minus) > 1:
        return None
    is_unit = suffix != unit or not unit.isascii() or re.fullmatch(UNIT, unit)
    doubtful = unit and (currency or MULTIPLIER.match(unit) or not is_unit)
    sure = not doubtful and not re.fullmatch("01{2,}|1{16,}", shape)
    place = slice(match.start(5), match.end(5) + len(exponent))
    return Numeral(-1 if bracket or "-" in sign + minus else 1, place, currency + unit, marks, sure)


class Numerals:
    """A column of text, as numbers in the unit that most of it has."""

    def __init__(self, cells: pd.Series) -> None:
        self.cells = cells
        self.codes, self.shapes = pd.factorize(np.array(shapes(cells.to_numpy()), dtype=object))
        self.forms = list(map(numeral, self.shapes))
        units = Counter(form.unit for code in self.codes[:500] if (form := self.forms[code]))
        self.unit = max(units, key=units.__getitem__, default="")

    def where(self, test: Callable[[Numeral | None, str], Any]) -> Any:
        """Which cells pass a test of their numeral and their shape."""
        return np.fromiter(map(bool, map(test, self.forms, self.shapes, strict=True)), bool)[
            self.codes
        ]

    def best_marks(self) -> set[str]:
        """The decimal marks under which the most cells are numbers."""
        point = self.where(lambda n, _: n and "." in n.marks).sum()
        comma = self.where(lambda n, _: n and "," in n.marks).sum()
        return {".", ","} if point == comma else {"." if point > comma else ","}

    def values(self, mark: str) -> pd.Series:
        plain = str.maketrans({".": "", ",": "", "'": "", " ": "", mark: "."})
        forms = [n if n and n.unit == self.unit and mark in n.marks else None for n in self.forms]
        text = "\0".join(self.cells.to_numpy()).translate(TO_ASCII).split("\0")
        pairs = zip(text, map(forms.__getitem__, self.codes), strict=False)
        values = [n and n.sign * float(cell[n.digits].translate(plain)) for cell, n in pairs]
        return pd.Series(values, self.cells.index, float) / (100 if self.unit == "%" else 1)
