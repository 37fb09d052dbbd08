"""Collects the passages that docs/web/_static/search.js looks through."""

import copy
import json
import re
from pathlib import Path

from bs4 import Tag

type Page = list[tuple[str, str, str]]  # each passage's id, kind and text; the title comes first

BLOCKS = "h1, h2, h3, h4, tbody > tr, p, .cell_input"
# An excerpt must not give an answer away, and the ways into a notebook are on every page.
LEFT_OUT = "details *, td *, th *, .lsq-ways-in *, .cell_output *, .lsq-exercise *"


def passages(body: Tag) -> Page:
    """Give each passage of a page an id, so that a search can land on it."""
    found = []
    for number, block in enumerate(body.select(f":is({BLOCKS}):not({LEFT_OUT})")):
        block["id"] = anchor = str(block.get("id", f"p{number}"))
        found.append((anchor, _kind(block), _text(block)))
    return found


def write(pages: dict[str, Page], folder: Path) -> None:
    """`pages` are keyed by their addresses from the top of the site."""
    script = f"Object.assign(window.passages ??= {{}}, {json.dumps(pages, ensure_ascii=False)});"
    (folder / "passages.js").write_text(script, "utf-8")


def _kind(block: Tag) -> str:
    return {"p": "text", "tr": "row", "div": "code"}.get(block.name, "heading")


def _text(block: Tag) -> str:
    block = copy.copy(block)
    for extra in block.select(".headerlink, .lsq-kernel"):
        extra.decompose()
    cells = block.select("td") or [block]
    return re.sub(r"\s+", " ", " · ".join(cell.get_text().strip() for cell in cells))
