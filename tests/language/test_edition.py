"""The Chinese notebooks are derived from the catalogues, compute the same and can be read."""

import logging
import re

import matplotlib
import pytest
from matplotlib import font_manager
from matplotlib.text import Text

from lsq_helpers import language
from lsq_helpers.language import fonts
from tests.harness import Chapter, every_chapter, scratch_folder, states
from tests.language.faithful import NUMBER
from tools import catalogues, chapters, translation


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    language.use("en")


def printed_numbers(cell):
    outputs = cell.get("outputs", [])
    text = "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    return set(re.findall(NUMBER, text))


@every_chapter
def test_the_stored_notebook_is_the_derived_one_and_prints_the_english_numbers(script):
    stored = translation.current(script)
    english = chapters.read(script.with_suffix(".ipynb"))
    for ours, theirs in zip(stored.cells, english.cells, strict=True):
        assert printed_numbers(ours) == printed_numbers(theirs), ours.source
        # A missing glyph in a picture is a warning, and so would be stored here.
        assert not [o for o in ours.get("outputs", []) if o.get("name") == "stderr"], ours.source
        for target in re.findall(r"\]\(([\w./]+\.(?:ipynb|md))", ours.source):
            assert (translation.stored(script).parent / target).parent.exists()


@every_chapter
def test_every_figure_speaks_chinese_and_has_its_glyphs(script, caplog):
    chapter = Chapter(translation.chapter(script).cells)
    matplotlib.use("agg")
    with scratch_folder(), caplog.at_level(logging.WARNING):
        for index, cell in enumerate(chapter.cells):
            if cell.cell_type == "code":
                chapter.run(index)
        for scene in chapter.scenes:
            words = {scene.description}
            for control in scene.selections.values():
                words |= {control.label, *control.names}
            for state in states(scene, random=4):
                words.add(scene.frame(*state)["readout"])
                words |= {text.get_text() for text in scene.figure.findobj(Text)}
            plain = [re.sub(r"\$.*?\$|（.*?）", "", text) for text in words]
            assert not [text for text in plain if re.search("[a-z]{3,} [a-z]{3,}", text)]
            assert not missing_glyphs("".join(t.get_text() for t in scene.figure.findobj(Text)))
    assert not [record.message for record in caplog.records if "glyph" in record.message.lower()]


def missing_glyphs(text):
    families = matplotlib.rcParams["font.family"]
    paths = [
        font_manager.findfont(font_manager.FontProperties(family=[family])) for family in families
    ]
    known = set().union(*(font_manager.get_font(path).get_charmap() for path in paths))
    return {character for character in text if ord(character) not in known} - {"\n"}


def test_without_a_font_the_reader_is_told_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(fonts, "CHINESE", ["No Such Font"])
    language.use("zh")
    assert "fonts-noto-cjk" in capsys.readouterr().err
    assert missing_glyphs("残差 r") == {"残", "差"}


def test_an_edit_makes_only_its_own_entry_stale(tmp_path):
    module = tmp_path / "figure.py"
    module.write_text('_("the residual")\n_(t"{count:.1f} of {total} rows are {{left}} out")')
    assert catalogues.update(module) == 2
    catalog = catalogues.read(module)
    catalog["the residual"].string = "残差"
    catalog["{0} of {1} rows are {{left}} out"].string = "{1} 行中略去 {0} 行"
    catalogues.write(catalog, module)
    _, count, total = language.translator(str(module)), 2, "{5}"
    assert _(t"{count:.1f} of {total} rows are {{left}} out") == "2.0 of {5} rows are {left} out"
    language.use("zh")
    assert _(t"{count:.1f} of {total} rows are {{left}} out") == "{5} 行中略去 2.0 行"

    module.write_text(module.read_text().replace("the residual", "the residuals"))
    assert catalogues.update(module) == 1
    assert list(language.catalogue(module, "zh").values()) == ["{1} 行中略去 {0} 行"]
