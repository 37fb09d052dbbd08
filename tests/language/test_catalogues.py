"""The Chinese is whole and up to date, and says what the English says."""

import re
from collections import defaultdict

import pytest
from markdown_it import MarkdownIt

from lsq_helpers import language
from tests.language import faithful
from tools import catalogues, chapters

HAN = "[\u4e00-\u9fff]"
every_source = pytest.mark.parametrize(
    "source",
    catalogues.sources(),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)


def entries(source):
    """Yields each message's kind, its English and its Chinese."""
    kinds = {}
    if source.is_relative_to(chapters.NOTEBOOKS):
        kinds = {cell.source: cell.cell_type for cell in chapters.read(source).cells}
    for english, chinese in language.catalogue(source, "zh").items():
        yield kinds.get(english, "markdown" if kinds else "message"), english, chinese


@every_source
def test_no_entry_is_missing_or_stale(source):
    needed = set(catalogues.messages(source))
    assert {message.id for message in catalogues.read(source) if message.id} == needed
    assert set(language.catalogue(source, "zh")) == needed


@every_source
def test_formulas_numbers_links_and_code_are_those_of_the_english(source):
    read = {"code": faithful.of_code, "markdown": faithful.of_prose, "message": faithful.of_message}
    faults = {
        english[:60]: found
        for kind, english, chinese in entries(source)
        if (found := faithful.differences(read[kind](english), read[kind](chinese)))
    }
    assert not faults, "\n".join(f"{start!r}: {found}" for start, found in faults.items())


@every_source
def test_the_prose_is_chinese_and_is_typeset_as_meant(source):
    for kind, english, chinese in entries(source):
        if kind == "markdown":
            prose = re.sub(f"{faithful.FENCE}|`[^`]+`|{faithful.FORMULA}", "x", chinese)
            assert re.search(HAN, prose) or not re.search("[a-z]{3} [a-z]{3}", english), chinese
            # Markdown reads **…。** as bold only if a space follows, and a line end as a space.
            page = MarkdownIt().render(prose)
            assert "**" not in page, chinese
            assert not re.search(f"(?:{HAN}|[，。；])\n{HAN}", page), chinese


def glossary():
    """The Chinese forms of each term, in all its senses."""
    text = (chapters.ROOT / "docs/glossary.md").read_text("utf-8").partition("## Terms")[2]
    forms = defaultdict(list)
    for terms, chinese in re.findall(r"(?m)^\| (.+?) \| (.+?) \|", text):
        for term in re.sub(r" \(.*?\)", "", terms).lower().split(", "):
            forms[term] += re.split("的?[，；]|的$", re.sub("（.*?）", "", chinese))
    return {term: list(filter(None, found)) for term, found in forms.items()}


@every_source
def test_a_term_is_introduced_as_the_glossary_has_it_with_the_english_beside_it(source):
    terms, faults, met = glossary(), [], set()
    for kind, english, chinese in entries(source):
        teaching = re.sub(r"(?s)\*\*Explore.*?(\n\n|$)", "", english)  # there, bold is for controls
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(teaching.lower().split())):
            if kind == "markdown" and bold in terms and bold not in met:
                met.add(bold)
                if bold not in chinese.lower() or not any(form in chinese for form in terms[bold]):
                    faults.append((bold, terms[bold], english[:40]))
    assert not faults


def test_a_difference_is_noticed():
    english = "By [chapter 2](02.ipynb), $w = 1$ gives 0.5."
    for chinese, part in [
        ("由[第 2 章](02.ipynb)，$w = 2$ 给出 0.5。", "formulas"),
        ("由[第 2 章](02.ipynb)，$w=1$ 给出 0.6。", "numbers"),
        ("由[第 2 章](03.ipynb)，$w=1$ 给出 0.5。", "links"),
    ]:
        found = faithful.differences(faithful.of_prose(english), faithful.of_prose(chinese))
        assert list(found) == [part]
    printing = faithful.of_code('print(f"{a} of {b}", 1)  # why')
    assert printing == faithful.of_code('print(f"{b} 中的 {a}", 1)  # 原因')
    assert printing != faithful.of_code('print(f"{b} 中的 {a}", 2)')
