"""Turns a chapter's notebook into its page, in the current language."""

import html
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers import language
from lsq_helpers.language import translator
from lsq_helpers.live.widget import WIDGET_VIEW

from .. import chapters, links, translation
from . import addresses, exercises, manual

_ = translator(__file__)

# In any language, the preface's instruction is the line that names a menu.
RUN_ALL = re.compile(r"(?m)^.*?\*\*[^*\n]+ ▸ [^*\n]+\*\*.*?(?=<span|$)")


def read(script: Path) -> NotebookNode:
    return chapters.read(script) if language.current == "en" else translation.translated(script)


def title_alone(script: Path) -> NotebookNode:
    """Stands for a chapter that a draft leaves out, so that links to it lead somewhere."""
    title = chapters.read(script).cells[0].source.partition("\n")[0]
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(title)])


def finish(notebook: NotebookNode, script: Path, site: Path) -> None:
    """Fit a notebook that has run to a page with no kernel."""
    preface = notebook.cells[1]
    preface.source = RUN_ALL.sub("", links.without_links(preface.source), count=1)
    preface.source += f"\n\n{_ways_in(script)}"
    exercises.finish(notebook, script, site)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = markdown(cell.source, script)
        if "alt" in cell.metadata:
            cell.metadata.mystnb = {"image": {"alt": cell.metadata.alt}}
        for output in cell.get("outputs", []):
            if WIDGET_VIEW in output.get("data", {}):
                note = _("This page shows the form's first example. The form itself needs Python.")
                output.data = {"text/html": f"<p>{note} {_kernel_link(script)}</p>"}


def markdown(text: str, script: Path) -> str:
    """JupyterLab's Markdown as Sphinx needs it."""
    text = re.sub(r"<summary>.*?</summary>", lambda summary: _with_formulas(summary[0]), text)
    text = re.sub(
        r'(?s)(<span class="needs-kernel">.*?)</span>',
        lambda span: f"{span[1]} {_kernel_link(script)}</span>",
        text,
    )
    return manual.relinked(text, "notebooks")


def _with_formulas(summary: str) -> str:
    """Sphinx looks for no formulas in a line of HTML."""
    return re.sub(
        r"<code>.*?</code>|\$(.+?)\$",
        lambda found: rf'<span class="math">\({found[1]}\)</span>' if found[1] else found[0],
        summary,
    )


def _kernel_link(script: Path) -> str:
    words = _("Do this in the notebook")
    return f'<a class="lsq-kernel" href="{html.escape(addresses.kernel(script))}">{words}</a>'


def _ways_in(script: Path) -> str:
    note = _("The sliders work on this page. To drag points or change the code, use the notebook.")
    buttons = f"""{notebook_links(script, "../")} <a href="../run.html">{_("How to run it")}</a>"""
    return f'<div class="lsq-ways-in"><p>{note}</p><p class="lsq-buttons">{buttons}</p></div>'


def notebook_links(script: Path, up: str) -> str:
    """Links to the notebook, for a page from which `up` leads to the top of the edition."""
    words = _("Download the notebook")
    download = f'<a href="{up}{addresses.download(script)}" download>{words}</a>'
    if binder := addresses.binder(script):
        return f"""<a href="{html.escape(binder)}">{_("Open it on Binder")}</a> {download}"""
    return download
