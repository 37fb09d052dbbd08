"""The front page, and the page that says how to run the notebooks, in the current language."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers import language
from lsq_helpers.language import translator

from .. import chapters
from . import addresses, chapter, manual

_ = translator(__file__)

FIGURE = """\
from lsq_helpers import language
from lsq_helpers.figures import start_here

language.use({!r})
start_here.beat_the_computer([1, 3, 5, 7, 9], [2, 1.5, 4.5, 3.5, 6])"""


def title() -> str:
    return _("Least squares, hands on")


def page() -> NotebookNode:
    opening = [
        f"# {title()}",
        _(
            "A course on least squares, from the geometry of projection to ridge, the lasso and "
            "gradient descent. You predict, move a slider, and then see why. It is for anyone who "
            "knows vectors, matrices, derivatives and a little Python."
        ),
        _(
            "**Try it.** Each square measures how far the line misses a point. Move the sliders "
            "until the total area is as small as you can make it. That is least squares."
        ),
    ]
    start, *primers = [_link(script) for script in chapters.scripts(prefixes=["00", "00a", "00b"])]
    routes = [
        f"## {_('Choose a route')}",
        _(t"Begin with {start}. If you need them, take {primers[0]} and {primers[1]} next."),
        '<div class="lsq-routes">',
        _route(_("The core"), "1 2 3 5 6 7 8", _("A complete course. Take it first.")),
        _route(_("Statistics and data analysis"), "10 11 12 13 14"),
        _route(_("Machine learning"), "9 10 13 14"),
        _route(_("Numerical methods"), "4 9 15"),
        "</div>",
        _(
            "The sliders, the questions and most checked exercises work right here. To drag points "
            "or change the code, [run the notebooks](run.md)."
        ),
        _contents(_("Chapters"), "notebooks/*"),
        _contents(_("Manual"), "run", f"{_('Overview')} <README>", *manual.pages()),
    ]
    figure = FIGURE.format(language.current)
    return nbformat.v4.new_notebook(
        cells=[
            nbformat.v4.new_markdown_cell("\n\n".join(opening)),
            nbformat.v4.new_code_cell(figure, metadata={"tags": ["remove-input"]}),
            nbformat.v4.new_markdown_cell("\n\n".join(routes)),
        ]
    )


def _link(script: Path) -> str:
    """Sphinx fills in the chapter's title."""
    return f"[]({addresses.page(script)}.ipynb)"


def _route(name: str, numbers: str, note: str = "") -> str:
    stops = "\n".join(f"- {_link(script)}" for script in chapters.scripts(prefixes=numbers.split()))
    return f"<div>\n\n**{name}**\n\n{note}\n\n{stops}\n\n</div>"


def _contents(caption: str, *pages: str) -> str:
    return "\n".join(
        ["```{toctree}", f":caption: {caption}", ":glob:", ":hidden:", "", *pages, "```"]
    )


def how_to_run(wheel: Path) -> str:
    address, size = f"{addresses.top()}downloads/{wheel.name}", wheel.stat().st_size / 1e6
    whole = f'<a href="{address}" download>{wheel.name}</a>'
    manual = f"{addresses.top()}docs/running.html"
    edition = f" --lang {language.current}" if addresses.top() else ""
    rows = [f"| {_link(s)} | {chapter.notebook_links(s, '')} |" for s in chapters.scripts()]
    parts = [
        f"# {_('Run the notebooks')}",
        _(
            "Each chapter is a Jupyter notebook. There you can drag the points in a figure, change "
            "any code, check every exercise, present the slides and fit a file of your own."
        ),
        f"## {_('On your own computer')}",
        _("1. Install Python 3.14 or later."),
        _(t"2. Download the whole course: {whole} ({size:.0f} MB)."),
        _("3. Open a terminal in the folder that holds that file, and type these lines."),
        f"""\
```sh
python -m venv course-env
source course-env/bin/activate    # Windows: course-env\\Scripts\\activate
pip install torch --index-url https://download.pytorch.org/whl/cpu    # {_("Linux only")}
pip install {wheel.name}
lsq-course{edition}
```""",
        _(
            t"The last line copies the chapters to a folder of your own and opens JupyterLab. Next "
            t'time, type only the second line and the last. <a href="{manual}">The manual</a> has '
            t"the details."
        ),
        f"## {_('One chapter')}",
        _("A downloaded notebook needs the course's package, so install the course first."),
        "\n".join([_("| Chapter | Notebook |"), "|---|---|", *rows]),
    ]
    return "\n\n".join(parts)
