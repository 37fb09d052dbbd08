"""Update the Chinese catalogues, and derive the notebooks from them. Arguments pick chapters."""

import re
import sys
from pathlib import Path

from nbformat import NotebookNode

from lsq_helpers import language

from . import catalogues, chapters, links, notebooks
from .catalogues import LANGUAGE

SWITCH = f'from lsq_helpers import language\n\nlanguage.use("{LANGUAGE}")'
NOTICE = "*本中文版由 AI 模型从英文版译出（model-translated），未经专业译者校订。*"


def stored(script: Path) -> Path:
    """Where the derived notebook is kept with its outputs, for `lsq-course` and for Binder."""
    return script.parent / LANGUAGE / f"{script.stem}_{LANGUAGE}.ipynb"


def translated(script: Path) -> NotebookNode:
    """A notebook in Chinese, without outputs, and with its links as the English has them."""
    words = language.catalogue(script, LANGUAGE)
    notebook = chapters.read(script)
    for cell in notebook.cells:
        english = links.without_links(cell.source)
        cell.source = words.get(english, english)
        if "alt" in cell.metadata:
            cell.metadata.alt = words.get(cell.metadata.alt, cell.metadata.alt)
    imports = next(cell for cell in notebook.cells if cell.cell_type == "code")
    imports.source += f"\n\n{SWITCH}"
    preface = [cell for cell in notebook.cells[:2] if cell.cell_type == "markdown"][-1]
    preface.source += f"\n\n{NOTICE}"
    return notebook


def chapter(script: Path) -> NotebookNode:
    """A chapter in Chinese, with its links as they are in `stored(script)`."""
    notebook = translated(script)
    for cell in notebook.cells:
        cell.source = re.sub(r"(\]\(\w+)\.ipynb", rf"\1_{LANGUAGE}.ipynb", cell.source)
        cell.source = cell.source.replace("](../docs/", "](../../docs/")
    return notebook


def current(script: Path) -> NotebookNode:
    """The stored notebook, if it is what the English and its catalogue now give."""
    notebook = chapters.read(stored(script))
    cells = [
        (kind, links.without_links(text), more) for kind, text, more in chapters.content(notebook)
    ]
    if cells != chapters.content(chapter(script)):
        raise SystemExit(f"{stored(script).name} is out of date. Run `make translation`.")
    return notebook


def refresh(prefixes: list[str]) -> None:
    scripts = chapters.scripts(prefixes=prefixes)
    sources = scripts if prefixes else catalogues.sources()
    if waiting := {source: count for source in sources if (count := catalogues.update(source))}:
        paths = {language.catalogue_of(source, LANGUAGE): n for source, n in waiting.items()}
        lines = [f"{path.relative_to(chapters.ROOT)}: {n}" for path, n in paths.items()]
        raise SystemExit(
            "\n".join(["Translate the empty and fuzzy entries, and run this again:", *lines])
        )
    for script in scripts:
        print(stored(script).stem, flush=True)
        notebook = chapter(script)
        notebooks.run(notebook)
        chapters.write(notebook, stored(script))


if __name__ == "__main__":
    refresh(sys.argv[1:])
