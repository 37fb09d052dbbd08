"""What the steps of one reading share: what was asked for, what was decided, and refusals."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from babel.lists import format_list

from .. import language
from ..language import translator

_ = translator(__file__)


@dataclass
class Reading:
    header: int | None
    decimal: str | None
    dayfirst: bool | None
    missing: dict[str | None, set[str]]  # by column, or under None for all of them
    text: set[str]
    numbers: set[str]
    unlikely: set[str] = field(default_factory=set)  # decimal marks, and orders of day and month
    notes: dict[str, list[str]] = field(default_factory=dict)  # each with the columns for its {}
    sheets: list[str] = field(default_factory=list)

    def note(self, note: str, columns: Iterable[str] = (), when: Any = True) -> None:
        if when:
            self.notes.setdefault(note, []).extend(columns)


class Doubt(ValueError):
    """A file can be read in several ways. Each remedy is a keyword and a value that settle it."""

    def __init__(self, problem: str, *remedies: tuple[str, Any]) -> None:
        ways = format_list([f"{key}={value!r}" for key, value in remedies], "or", language.current)
        super().__init__(_(t"{problem} Mend the file, or pass {ways}."))
        self.remedies = [{keyword: value} for keyword, value in remedies]


def require(condition: Any, refusal: str) -> None:
    if not condition:
        raise ValueError(refusal)


def listed(items: Collection[Any]) -> str:
    first = ", ".join(map(repr, list(items)[:3]))
    return _(t"{first} and {len(items) - 3} more") if len(items) > 3 else first
