"""The Sphinx extension behind docs/web/theme: it supplies the words, and touches up each page."""

import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx
from sphinx.config import Config

from lsq_helpers import language
from lsq_helpers.language import translator

from .. import chapters, translation
from . import addresses, exercises, front, search

_ = translator(__file__)

TAGS = {"en": "en-GB", "zh": "zh-Hans"}
LOCALES = {"en": "en", "zh": "zh_CN"}
NAMES = {"en": "English", "zh": "中文"}


def words() -> dict[str, Any]:
    return {
        "skip": _("Skip to the text"),
        "contents": _("Contents"),
        "neighbours": _("Previous and next pages"),
        "previous": _("Previous"),
        "next": _("Next"),
        "dark": _("Dark colours"),
        "search": _("Search"),
        "found": _("Pages found: {count}"),
        "more": _("More on this page: {count}"),
        "nothing": _("Nothing was found. Try fewer words, or the glossary."),
        "glossary": _("Glossary and notation"),
        "manual": _("The manual (in English)"),
        "loading": _("Loading this part of the figure…"),
        "failed": _("This part of the figure did not load. Check your connection."),
        "exercises": exercises.words(),
        "notice": translation.NOTICE.strip("*") if language.current == "zh" else "",
    }


def setup(app: Sphinx) -> None:
    app.add_config_value("edition", "en", "env")
    app.add_config_value("editions", ["en"], "env")
    passages: dict[str, search.Page] = {}

    def page(app: Sphinx, name: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
        context |= {"words": words(), "tag": TAGS[language.current], "top": addresses.top()}
        context["twins"] = _twins(name, app.config.editions)
        if "body" in context:
            body = BeautifulSoup(context["body"], "html.parser")
            _mark_options(body)
            _link_chapter_numbers(body, context["content_root"])
            _let_tables_scroll(body)
            passages[name] = search.passages(body)
            context["body"] = str(body)

    def finish(app: Sphinx, _error: Exception | None) -> None:
        folder = addresses.FOLDERS[language.current]
        pages = {f"{folder}{name}.html": passages[name] for name in sorted(passages)}
        search.write(pages, Path(app.outdir))

    app.connect("config-inited", _speak)
    app.connect("builder-inited", lambda app: setattr(app.builder, "search", False))
    app.connect("html-page-context", page)
    app.connect("build-finished", finish)


def _speak(_app: Sphinx, config: Config) -> None:
    language.use(config.edition)
    config.language = LOCALES[config.edition]
    config.project = config.html_title = front.title()


def _twins(name: str, editions: list[str]) -> list[dict[str, str]]:
    """This page in the other languages. The manual has no twin, and leads to the front page."""
    twin = name if name in ("README", "run", "search") or name.startswith("notebooks/") else "index"
    return [
        {"tag": TAGS[e], "name": NAMES[e], "address": f"{addresses.FOLDERS[e]}{twin}.html"}
        for e in editions
        if e != language.current
    ]


def _mark_options(body: Tag) -> None:
    for feedback in body.select("details.option > summary + *"):
        verdict = "lsq-right" if feedback.get_text().lstrip().startswith("✓") else "lsq-wrong"
        assert feedback.parent
        feedback.parent["class"] = f"option {verdict}"


def _link_chapter_numbers(body: Tag, up: str) -> None:
    """Make links of the numbers and primers in a table's last column, if it is "Chapter"."""
    pages = {}
    for script in chapters.scripts():
        number, word, *_rest = script.stem.split("_")
        pages[str(int(number)) if number.isdigit() else word] = addresses.page(script)

    def link(name: re.Match[str]) -> str:
        page = pages.get(name[0].lower())
        return f'<a href="{up}{page}.html">{name[0]}</a>' if page else name[0]

    for table in body.select("table"):
        if [heading.get_text() for heading in table.select("th")][-1:] == ["Chapter"]:
            for cell in table.select("td:last-child > p:not(:has(*))"):
                linked = re.sub(r"\w+", link, cell.decode_contents())
                cell.clear()
                cell.append(BeautifulSoup(linked, "html.parser"))


def _let_tables_scroll(body: BeautifulSoup) -> None:
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "lsq-table"}))
