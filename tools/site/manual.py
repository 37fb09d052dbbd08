"""The manual's pages. The English edition holds them, and any other has its README alone."""

import posixpath
import re
import shutil
from pathlib import Path

from lsq_helpers import language

from .. import chapters, translation
from . import addresses

DOCS = chapters.ROOT / "docs"
LINK = re.compile(r"(?<!!)\[([^\]]*)\]\(([^):#\s]+)(#[^)]*)?\)")


def pages() -> list[str]:
    """The manual's entries in the contents, after the README."""
    return ["docs/*", "CHANGELOG"] if language.current == "en" else []


def add(source: Path) -> None:
    """Copy the manual's pages and pictures to the folder that Sphinx reads."""
    english = language.current == "en"
    shutil.copytree(DOCS, source / "docs", ignore=shutil.ignore_patterns("web", "*.md"))
    originals = {"README.md": chapters.ROOT / _readme(language.current)}
    if english:
        for path in [chapters.ROOT / "CHANGELOG.md", *DOCS.glob("*.md")]:
            originals[path.relative_to(chapters.ROOT).as_posix()] = path
    for name, path in originals.items():
        # The Binder badge is a picture on another host.
        text = re.sub(r"!\[(.*?)\]\(https:.*?\)", r"\1", path.read_text("utf-8"))
        (source / name).write_text(relinked(text, posixpath.dirname(name)), "utf-8")


def _readme(edition: str) -> str:
    return "README.md" if edition == "en" else f"README.{edition}.md"


def relinked(text: str, folder: str) -> str:
    """Turn the links in a file of the repository's `folder` into links between pages.

    Sphinx follows and checks those within an edition. The others are given as addresses.
    """
    up = "../" if folder else ""

    def link(found: re.Match[str]) -> str:
        words, target, anchor = found.groups("")
        edition, page = _page_of(posixpath.normpath(posixpath.join(folder, target)))
        if edition == language.current:
            return f"[{words}]({up}{page}{anchor})"
        address = f"{addresses.FOLDERS[edition]}{posixpath.splitext(page)[0]}.html"
        return f'<a href="{up}{addresses.top()}{address}{anchor}">{words}</a>'

    return LINK.sub(link, text)


def _page_of(path: str) -> tuple[str, str]:
    """The edition that shows a file of the repository, and the file's name there."""
    other = translation.LANGUAGE
    if chapter := re.fullmatch(rf"notebooks/{other}/(\w+)_{other}\.ipynb", path):
        return other, f"notebooks/{chapter[1]}.ipynb"
    if path == _readme(other):
        return other, "README.md"
    return language.current if path.startswith("notebooks/") else "en", path
