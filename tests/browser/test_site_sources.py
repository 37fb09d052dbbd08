"""Every chapter's text as its page will have it, with nothing run; and what the build remembers."""

import functools
import re
import shutil

import pytest
from bs4 import BeautifulSoup
from markdown_it.renderer import RendererHTML
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from lsq_helpers import language
from tests.browser import web
from tests.harness import every_chapter
from tools import chapters, links
from tools.site import addresses, chapter, manual, running

MYST = MdParserConfig(enable_extensions={"dollarmath"}, dmath_double_inline=True)
ASKS_FOR_A_KERNEL = re.compile(
    r"(^|[,:;*] |\b(and|then|now|or|also|can) )drag\b(?! (a|the) slider| that file)"
    r"|\b(move|pull|put|take|raise|lower) the ringed\b"
    r"|\b(use|try|in|into|with) the form\b(?! (of|that|\$))|\*\*Hold out\*\*",
    re.IGNORECASE,
)


@pytest.fixture(params=web.LANGUAGES)
def edition(request, monkeypatch):
    monkeypatch.setattr(language, "current", request.param)


@functools.cache
def rendered(script, edition):
    """The chapter's prose, with each formula as `<span class="math">`."""
    cells = [cell for cell in chapter.read(script).cells if cell.cell_type == "markdown"]
    parser = create_md_parser(MYST, RendererHTML)
    text = "".join(parser.render(chapter.markdown(cell.source, script)) for cell in cells)
    return BeautifulSoup(text, "html.parser")


@pytest.mark.parametrize(
    "sentence", ["**Explore.** Drag it.", "Now drag it.", "Set **Hold out**.", "Use the form."]
)
def test_a_request_for_a_kernel_is_recognised(sentence):
    assert ASKS_FOR_A_KERNEL.search(sentence)


@every_chapter
def test_only_marked_sentences_and_exercises_ask_for_a_kernel(script):
    text = "\n\n".join(c.source for c in chapters.read(script).cells if c.cell_type == "markdown")
    text = chapter.RUN_ALL.sub("", text, count=1).partition("\n## Exercises")[0]
    text = re.sub(r'(?s)<span class="needs-kernel">.*?</span>', "", text)
    sentences = [" ".join(part.split()) for part in re.split(r"(?<=[.?!])\s|\n\n|\n- ", text)]
    assert [sentence for sentence in sentences if ASKS_FOR_A_KERNEL.search(sentence)] == []


@every_chapter
def test_no_markup_is_left_in_the_prose(script, edition):
    prose = rendered(script, language.current)
    left = [text for text in prose.strings if re.search(r"\$|\*\*|\]\(", text)]
    assert [text for text in left if not text.find_parent(["code", "pre"])] == []
    assert len(prose.select(".needs-kernel")) == len(prose.select(".needs-kernel > .lsq-kernel"))


@every_chapter
def test_the_preface_loses_its_first_instruction_and_nothing_else(script, edition):
    rendered(script, language.current)
    preface = chapter.read(script).cells[1].source
    assert re.match(r"First choose \*\*Run|请先选择 \*\*运行", chapter.RUN_ALL.search(preface)[0])
    assert chapter.RUN_ALL.sub("", preface, count=1).count("<span") == preface.count("</span>")


def test_mathjax_knows_every_formula(browser):
    formulas = {
        re.sub(r"^\\\(|\\\)$", "", formula.get_text())
        for script in chapters.scripts()
        for formula in rendered(script, "en").select(".math")
    }
    with web.reader(browser) as page:
        web.visit(page, web.site().file("search.html"))
        refused = page.evaluate(
            """async (formulas) => {
              const refused = [];
              for (const formula of formulas) {
                const mathml = await MathJax.tex2mmlPromise(formula);
                if (/merror|mathcolor="red"/.test(mathml)) refused.push(formula);
              }
              return refused;
            }""",
            [*formulas, r"\nonsense"],
        )
    assert refused == [r"\nonsense"]


def test_binder_is_offered_once_its_address_is_recorded(tmp_path, monkeypatch):
    project = tmp_path / "pyproject.toml"
    project.write_text('[project]\nname = "course"\n')
    monkeypatch.setattr(chapters, "ROOT", tmp_path)
    sentence = '<span class="needs-kernel">Drag it.</span>'
    assert "Binder" not in chapter.notebook_links(web.SCRIPT, "")
    assert 'href="../run.html"' in chapter.markdown(sentence, web.SCRIPT)

    links.record(project, "owner/name")
    binder = "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath=lab/tree/notebooks"
    for text in (chapter.notebook_links(web.SCRIPT, ""), chapter.markdown(sentence, web.SCRIPT)):
        assert f'href="{binder}/07_ridge_vs_lasso.ipynb"' in text
    monkeypatch.setattr(language, "current", "zh")
    assert addresses.kernel(web.SCRIPT) == f"{binder}/zh/07_ridge_vs_lasso_zh.ipynb"


@pytest.mark.parametrize(
    ("edition", "folder", "target", "expected"),
    [
        ("en", "notebooks", "../docs/glossary.md#terms", "[a](../docs/glossary.md#terms)"),
        ("en", "", "README.zh.md", '<a href="zh/README.html">a</a>'),
        ("zh", "notebooks", "../docs/tables.md", '<a href="../../docs/tables.html">a</a>'),
        ("zh", "notebooks", "01_one.ipynb", "[a](../notebooks/01_one.ipynb)"),
        ("zh", "", "notebooks/zh/01_one_zh.ipynb", "[a](notebooks/01_one.ipynb)"),
        ("zh", "", "https://example.org/a.md", "[a](https://example.org/a.md)"),
    ],
)
def test_a_link_leads_to_the_edition_that_has_the_page(
    monkeypatch, edition, folder, target, expected
):
    monkeypatch.setattr(language, "current", edition)
    assert manual.relinked(f"[a]({target})", folder) == expected


def test_a_page_is_run_again_only_if_something_that_it_uses_has_changed(tmp_path, monkeypatch):
    package = tmp_path / "lsq_helpers"
    shutil.copytree(chapters.ROOT / package.name, package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(chapters, "ROOT", tmp_path)
    code = ["from lsq_helpers.figures import ridge_vs_lasso"]

    def changes(name, edition="en"):
        before = running.fingerprint(code, edition)
        (package / name).write_text("changed")
        return running.fingerprint(code, edition) != before

    assert changes("figures/ridge_vs_lasso.py") and changes("figures/drawing.py")
    assert changes("live/course.mplstyle") and changes("classroom/zh/course.po", "zh")
    assert not changes("figures/pseudoinverse.py") and not changes("classroom/zh/delivery.po")
    assert running.fingerprint([*code, "1"], "en") != running.fingerprint(code, "en")
