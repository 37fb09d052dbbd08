"""The form in which a learner picks a file, its columns and a model."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display

from ..live import lifetime, widget
from ..live.scene import Scene
from .analysis import EXAMPLES, MODELS, Analysis, Table

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
WAY_FORWARD = "Type any keyword that this names into Options, or mend the file and press Refresh."


def show(draw: Callable[[Analysis], Scene]) -> None:
    """Display the form, open on the first example. `draw` makes the picture of an analysis."""
    form = Form(draw)
    analysis = form.analyse()
    if view := widget.present(draw(analysis)):
        form.move_into(view, analysis)
    else:  # the web edition shows the picture its own way, and a note in place of any widget
        display(form.controls)


class Form:
    """Names from the learner's file go only into lists and escaped HTML, where they stay text:
    a widget's `description` or a Label would read "$...$" as mathematics."""

    def __init__(self, draw: Callable[[Analysis], Scene]) -> None:
        self.draw, self.busy = draw, False
        self.table: Table | None = None
        self.file = ipywidgets.Dropdown(description="File", options=_sources())
        self.refresh = ipywidgets.Button(description="Refresh", tooltip="Look for new files")
        self.options = ipywidgets.Text(
            description="Options", placeholder="only if a message asks", continuous_update=False
        )
        self.y = ipywidgets.Dropdown(description="y")
        self.xs = ipywidgets.SelectMultiple(description="x", rows=5)
        self.model = ipywidgets.Dropdown(description="Model", options=MODELS, value="polynomial")
        self.time = ipywidgets.Dropdown(description="Hold out")
        columns = (
            [self.file, self.options, self.refresh],
            [self.y, self.model, self.time],
            [self.xs],
        )
        self.controls = ipywidgets.HBox(
            [ipywidgets.VBox(column) for column in columns], _dom_classes=["lsq-choices"]
        )
        self.status = ipywidgets.HTML(_dom_classes=["lsq-status"])
        self.picture = ipywidgets.VBox()
        self.report = ipywidgets.HTML(_dom_classes=["lsq-report"])
        self._read()

        self.file.observe(lambda _: self._respond(self._open), "value")
        self.options.observe(lambda _: self._respond(self._read), "value")
        self.refresh.on_click(lambda _: self._respond(self._look_again))
        for control in (self.y, self.xs, self.model, self.time):
            control.observe(lambda _: self._respond(), "value")

    def move_into(self, view: widget.View, analysis: Analysis) -> None:
        """Surround the opening picture. The form then shares its output, and closes with it."""
        self.picture.children = view.children
        style = ipywidgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"})
        view.children = [style, self.controls, self.status, self.picture, self.report]
        view.add_class("lsq-form")
        self._describe(analysis, view)

    def analyse(self) -> Analysis:
        if self.table is None:
            self._read()
        assert self.table is not None
        xs = [name for name in self.xs.options if name in self.xs.value]  # in the table's order
        return Analysis(self.table, self.y.value, xs, self.model.value, self.time.value or None)

    def _respond(self, step: Callable[[], None] = lambda: None) -> None:
        """Take the step and fit again. No cell is running, so errors go into the form."""
        if self.busy:  # a step has changed a control
            return
        self.busy, self.status.value = True, '<p aria-busy="true">Working…</p>'
        try:
            step()
            analysis = self.analyse()
            view = widget.View(self.draw(analysis))
            self._replace_picture(view)
            self._describe(analysis, view)
        except Exception as error:
            self._replace_picture()
            self.report.value = ""
            cause = str(error) if isinstance(error, ValueError | OSError) else repr(error)
            advice = f"\n{WAY_FORWARD}" if self.table is None else ""
            self.status.value = f'<p role="alert">{html.escape(cause + advice)}</p>'
        finally:
            self.busy = False

    def _replace_picture(self, *views: widget.View) -> None:
        stale, self.picture.children = self.picture.children, views
        for part in stale:
            lifetime.close_all(part)

    def _look_again(self) -> None:
        """List the files anew, and open a new one if there is one."""
        current, sources = self.file.value, _sources()
        new = [source for source in sources if source not in self.file.options]
        self.file.options = sources
        self.file.value = new[0] if new else current if current in sources else sources[0]
        self._read() if self.file.value == current else self._open()

    def _open(self) -> None:
        self.options.value = ""  # what settles one file could misread another
        self.model.value = "linear"
        self.y.options = self.xs.options = self.time.options = ()
        self._read()

    def _read(self) -> None:
        self.table = None  # so that two large tables are never held at once
        self.table = Table(self.file.value, self.options.value)
        self._offer(self.table)

    def _offer(self, table: Table) -> None:
        """List a table's columns. Choices survive if the lists are as they were."""
        names, numbers, dates = list(table.frame), table.numbers, table.dates
        times = [(f"latest by {name}", name) for name in dates + numbers]
        times.insert(len(dates), ("random rows", ""))  # None as a value would blank the list
        if [*self.xs.options] == names and [*self.time.options] == times:
            return
        self.y.options, self.xs.options, self.time.options = numbers, names, times
        self.y.value, self.xs.value, time = table.suggest()
        self.time.value = time or ""

    def _describe(self, analysis: Analysis, view: widget.View) -> None:
        """Show the notes, and keep the coefficients and the code in step with the slider."""
        results, sliders = list(analysis.results.values()), view.canvas.controls

        def follow(_: Any = None) -> None:
            result = results[sliders[0].index if sliders else 0]
            self.report.value = (
                f'<pre class="lsq-printed">{html.escape(result.printed)}</pre>'
                "<p>This code prints the numbers above, and follows every control. "
                "Click it, copy it, and paste it into a new cell.</p>"
                f'<pre class="lsq-code">{html.escape(result.code)}</pre>'
            )

        for slider in sliders:
            slider.observe(follow, "index")
        follow()
        self.status.value = f'<p role="status">{html.escape(" ".join(analysis.notes))}</p>'


def _sources() -> list[str]:
    files = [
        path for path in Path().iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()
    ]
    return [*EXAMPLES, *sorted(path.name for path in files)]
