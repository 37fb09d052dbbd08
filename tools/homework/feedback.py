"""A student's feedback page. It is built from marks and clues, and so holds no test or rubric."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from nbformat import NotebookNode

from lsq_helpers.language import translator

from . import sets

_ = translator(__file__)

STYLE = """
:root { color-scheme: light dark; }
body { font: 17px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
h2 { font-size: 1.1em; margin: 1.6em 0 0.3em; border-top: 1px solid #8886; padding-top: 0.8em; }
p { margin: 0.3em 0; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.85em; margin: 0.3em 0 0.8em;
  padding: 0.4em 0.8em; border-left: 3px solid #d97706; background: #8881; }
"""


def page(
    source: NotebookNode,
    student: str,
    marks: Mapping[str, float],
    worth: Mapping[str, float],
    record: Mapping[str, Any],
    comments: Mapping[str, str | None],
) -> str:
    with sets.in_the_language_of(source):
        title = escape(_heading(source.cells[0].source, "#") or source.metadata.lsq.set)
        total = _(t"{student}: {sum(marks.values()):g} out of {sum(worth.values()):g}")
        lines = [f"<h1>{title}</h1>", f"<p><strong>{escape(total)}</strong></p>"]
        lines += [f"<p>{escape(said)}</p>" for said in _explained(record.get("notes", []))]
        heading, number = "", 0
        for cell in source.cells:
            name = sets.name(cell)
            if (cell.cell_type, sets.kind(cell)) == ("markdown", "read-only"):
                heading = _heading(cell.source, "#+") or heading
            if heading and (name in worth or sets.is_theirs(cell)):
                lines.append(f"<h2>{escape(heading)}</h2>")
                heading, number = "", 0
            if name in worth:
                number += sets.kind(cell) == "test"
                lines.append(f"<p>{_result(cell, number, marks.get(name), worth[name])}</p>")
            said = [record.get("clues", {}).get(name), comments.get(name)]
            lines += [f"<pre>{escape(text)}</pre>" for text in said if text]
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    start = f'<!doctype html><html lang="{sets.language_of(source)}">{head}<title>{title}</title>'
    return "\n".join([start, f"<style>{STYLE}</style>", *lines, "</html>\n"])


def _heading(markdown: str, level: str) -> str:
    headings = re.findall(rf"^{level} (.*)", markdown, re.MULTILINE)
    return re.sub(r"[`$]", "", headings[-1]) if headings else ""


def _result(cell: NotebookNode, number: int, mark: float | None, worth: float) -> str:
    if mark is None:
        return _("Written answer: not marked yet.")
    if sets.kind(cell) != "test":
        return _(t"Written answer: {mark:g} out of {worth:g}")
    sign = "✓" if mark >= worth else "✗"
    if f"BEGIN {sets.HIDDEN}" in cell.source:
        return _(t"{sign} Test {number} (hidden): {mark:g} out of {worth:g}")
    return _(t"{sign} Test {number}: {mark:g} out of {worth:g}")


def _explained(notes: list[str]) -> Iterator[str]:
    sentences = {
        "not a notebook": _("Your file could not be read as a notebook, so nothing was marked."),
        "not this set's notebook": _(
            "Your file is not this set's notebook, so nothing was marked."
        ),
        "too large": _("Your file is too large, so nothing was marked."),
        "timed out": _("Some of your code ran out of time, and was stopped."),
        "out of memory": _("Some of your code asked for more memory than is allowed."),
        "kernel died": _("Some of your code ended Python, which was started again without it."),
    }
    return (sentences[note] for note in notes if note in sentences)
