"""Puts a student's work into a fresh copy of the release, whatever was done to their own."""

import copy
import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from nbformat import NotebookNode, from_dict, v4

from . import sets, showing

MOST_CELLS, MOST_CHARACTERS = 1_000, 1_000_000


class Unusable(Exception):
    """The file cannot be marked. The message is its status."""


@dataclass
class Work:
    notebook: NotebookNode
    notes: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)  # empty where nothing was written


@dataclass
class Cell:
    name: str
    is_code: bool
    text: str
    pictures: dict[str, Any]


def assemble(content: bytes, release: NotebookNode) -> Work:
    cells, title = _read(content)
    blank = {sets.name(cell): cell.source.strip() for cell in release.cells}
    if title not in (None, release.metadata.lsq.set) or not any(c.name in blank for c in cells):
        raise Unusable("not this set's notebook")
    copies, added, last = defaultdict(list), defaultdict(list), next(iter(blank))
    for cell in cells:
        if cell.name in blank:
            last = cell.name
            copies[last].append(cell)
        elif cell.text:
            added[last].append(cell)

    work = Work(from_dict({**release, "cells": []}))
    nearby: list[Cell] = []
    for cell in copy.deepcopy(release.cells):
        name, kind = sets.name(cell), sets.kind(cell)
        found, extra = copies[name], added[name]
        changed = list({c.text: c for c in found if c.text != blank[name]}.values())
        if len(found) != 1:
            work.notes.append("duplicated cell" if found else "deleted cell")
        if kind == "written":
            # An answer in a new cell above or below is an answer too.
            work.written[name] = "\n\n".join(c.text for c in [*nearby, *changed, *extra]).strip()
            if changed:
                _fill(cell, changed)
        elif kind == "answer" and (changed or not found):
            cell.source = changed[0].text if changed else ""
            extra = changed[1:] + extra
        elif changed:
            work.notes.append("read-only cell changed")
            extra = changed + extra if len(found) > 1 else extra
        work.notebook.cells += [cell, *map(_new, extra)]
        nearby = extra
    return work


def _new(added: Cell) -> NotebookNode:
    return _fill(v4.new_code_cell() if added.is_code else v4.new_markdown_cell(), [added])


def _fill(cell: NotebookNode, parts: list[Cell]) -> NotebookNode:
    cell.source = "\n\n".join(part.text for part in parts)
    if cell.cell_type == "markdown":
        cell.source = showing.markdown(cell.source)
        cell.attachments = {name: data for p in parts for name, data in p.pictures.items()}
    return cell


def _read(content: bytes) -> tuple[list[Cell], str | None]:
    """The cells, and the set that the notebook says it is. nbformat would refuse too much."""
    try:
        notebook = json.loads(content)
        cells = [_cell(cell) for cell in notebook["cells"]]
        title = notebook.get("metadata", {}).get("lsq", {}).get("set")
    except ValueError, TypeError, LookupError, AttributeError, RecursionError:
        raise Unusable("not a notebook") from None
    if len(cells) > MOST_CELLS or sum(len(cell.text) for cell in cells) > MOST_CHARACTERS:
        raise Unusable("too large")
    return cells, title


def _cell(cell: dict[str, Any]) -> Cell:
    name = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id") or cell.get("id")
    pictures = {
        file: {kind: showing.picture(data)}
        for file, bundle in cell.get("attachments", {}).items()
        for kind, data in bundle.items()
        if kind in ("image/png", "image/jpeg") and file.isprintable()
    }
    text = "".join(cell["source"]).encode(errors="replace").decode().strip()
    return Cell(str(name), cell["cell_type"] == "code", text, pictures)
