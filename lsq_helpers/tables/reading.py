"""What the steps of one reading share: what was asked for, what was decided, and refusals."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from lsq_helpers.language import translator

_ = translator(__file__)

MISSING = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# These mean "no value" among numbers and dates, but can be a category among text.
GAPS = {"na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "none", "missing", "缺失", "无"}
GAPS |= {"-", "--", "–", "—", ".", "..", "...", "?", "\\n"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
GAPS |= MISSING | {gap.upper() for gap in GAPS} | {"None"}


@dataclass
class Reading:
    header: int | None
    decimal: str | None
    dayfirst: bool | None
    missing: dict[str | None, set[str]]  # by column, or under None for all of them
    text: set[str]
    numbers: set[str]
    likely_decimal: str | None = None  # as the first rows suggest
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)

    def missing_in(self, name: str) -> set[str]:
        return self.missing.get(name, self.missing.get(None, set()))


class Doubt(ValueError):
    """A file can be read in several ways. Each of `remedies` holds keywords that settle it."""

    def __init__(self, message: str, *remedies: dict[str, Any]) -> None:
        super().__init__(message)
        self.remedies = remedies


def check_limit(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise ValueError(_(t"The file has {amount:,} {what}, over the limit of {limit:,}."))


def listed(items: Collection[Any]) -> str:
    first = ", ".join(map(repr, list(items)[:3]))
    return _(t"{first} and {len(items) - 3} more") if len(items) > 3 else first
