"""The language in which figures, verdicts and the form speak to the learner.

A module's words are in a gettext catalogue beside it: those of `a/b.py` in `a/zh/b.po`.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from string.templatelib import Template, convert

LANGUAGES = ("en", "zh")
current = "en"


def use(language: str) -> None:
    """Speak `language` from now on, and give matplotlib a font for it."""
    from . import fonts

    global current
    if language not in LANGUAGES:
        raise ValueError(f"The course has no edition in {language!r}, only in {LANGUAGES}.")
    current = language
    fonts.choose(language)


def translator(file: str) -> Callable[[str | Template], str]:
    """A module's `_`, which takes a plain string, or a t-string in place of an f-string."""

    def translate(text: str | Template) -> str:
        words = {} if current == "en" else catalogue(file, current)
        if isinstance(text, str):
            return words.get(text, text)
        values = [
            format(convert(part.value, part.conversion), part.format_spec)
            for part in text.interpolations
        ]
        message = pattern(text.strings)
        return words.get(message, message).format(*values)

    return translate


@cache
def pattern(strings: tuple[str, ...]) -> str:
    """A t-string as its catalogue has it, with {0}, {1} … for the values."""
    first, *others = (string.replace("{", "{{").replace("}", "}}") for string in strings)
    return first + "".join(f"{{{number}}}{string}" for number, string in enumerate(others))


def catalogue_of(source: str | Path, language: str) -> Path:
    return Path(source).parent / language / f"{Path(source).stem}.po"


@cache
def catalogue(source: str | Path, language: str) -> dict[str, str]:
    """The translations that are up to date."""
    from babel.messages.pofile import read_po

    with catalogue_of(source, language).open("rb") as file:
        return {
            str(m.id): str(m.string) for m in read_po(file) if m.id and m.string and not m.fuzzy
        }
