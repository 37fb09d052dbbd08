"""The form in which a learner picks a file, its columns and a model, and predicts new rows.

Names from the learner's file go only into lists, buttons and escaped HTML, where they stay text:
the `description` of a field would read "$...$" as mathematics.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display

from ..language import translator
from ..live import widget
from ..live.scene import Scene
from ..tables import listed
from . import markup, parts
from .new_rows import NO_FILE, NewRows
from .source import (
    EXAMPLES,
    Options,
    Table,
    labelled,
    merged,
    parse_options,
    sources,
    write_options,
)
from .trial import HoldOut, Sweep, Trial

_ = translator(__file__)

STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")

type Step = Callable[[], None]


def show(draw: Callable[[Sweep], Scene]) -> None:
    """Display the form, open on the first example. `draw` makes the picture of a model."""
    form = Form(draw)
    if box := widget.present(draw(form.sweep)):
        form.move_into(box)
    else:  # the web edition shows the picture its own way, and a note in place of any widget
        display(form.rows[1])


def _choices(names: dict[str, str]) -> list[tuple[str, str]]:
    return [(label, value) for value, label in names.items()]


class Form:
    def __init__(self, draw: Callable[[Sweep], Scene]) -> None:
        self.draw, self.busy = draw, False
        self.table: Table | None = None
        self.trial: Trial | None = None
        self.sources = sources()
        self.file = ipywidgets.Dropdown(description=_("File"), options=labelled(self.sources))
        self.refresh = ipywidgets.Button(description=_("Refresh"), tooltip=_("Look for new files"))
        self.sheet = ipywidgets.Dropdown(description=_("Sheet"))
        self.options = ipywidgets.Text(description=_("Options"), continuous_update=False)
        self.column = ipywidgets.Dropdown(description=_("Column"))
        self.kind = ipywidgets.Dropdown(
            description=_("Type"), options=_choices(markup.type_names())
        )
        self.code = ipywidgets.Text(
            description=_("Missing"), placeholder=_("a code, such as -99"), continuous_update=False
        )
        self.y = ipywidgets.Dropdown(description="y")
        self.xs = ipywidgets.SelectMultiple(description="x", rows=9)
        self.model = ipywidgets.Dropdown(
            description=_("Model"), options=_choices(markup.model_names()), value="polynomial"
        )
        self.hold_out = ipywidgets.Dropdown(description=_("Hold out"))
        self.new_rows = NewRows()
        self.preview, self.status = parts.html("preview"), parts.html("status")
        self.comparison, self.report = parts.html("comparison"), parts.html("report")
        self.remedies, self.picture = parts.group("remedies"), ipywidgets.VBox()
        self.editing = parts.group("editing", self.column, self.kind, self.code, self.options)
        self.rows = [
            ipywidgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"}),
            parts.group("file", self.file, self.refresh, self.sheet),
            self.preview,
            self.editing,
            parts.group(
                "choices", parts.group("stack", self.y, self.model, self.hold_out), self.xs
            ),
            *(self.status, self.remedies, self.picture, self.comparison),
            *(self.new_rows.box, self.report),
        ]
        self._read()
        self._fit()

        steps: dict[Any, Step] = {
            self.file: self._open,
            self.options: self._read,
            self.sheet: lambda: self._amend({"sheet": self.sheet.value}),
            self.kind: self._retype,
            self.code: self._mark_missing,
            **dict.fromkeys([self.y, self.xs, self.model, self.hold_out], lambda: None),
        }
        for control in steps:
            control.observe(lambda change: self.respond(steps[change.owner]), "value")
        self.column.observe(lambda __: self._show_kind(), "value")
        self.refresh.on_click(lambda __: self.respond(self._look_again))

    def move_into(self, box: ipywidgets.VBox) -> None:
        """Surround the opening picture. The form then shares its output, and closes with it."""
        self.picture.children, box.children = box.children, self.rows
        box.add_class("lsq-form")
        self._describe()

    def respond(self, step: Step) -> None:
        """Take the step and fit again. No cell is running, so errors go into the form."""
        if self.busy:  # a step has changed a control
            return
        self.busy, self.status.value = True, markup.working()
        try:
            step()
            self._fit()
            parts.replace(self.picture, [widget.View(self.draw(self.sweep))])
            self._describe()
        except Exception as error:
            parts.replace(self.picture)
            self.trial, self.comparison.value, self.report.value = None, "", ""
            remedies = parts.remedies(error)
            advice = (
                _("Press a button below, or mend the file and press Refresh.") if remedies else ""
            )
            self.status.value = markup.paragraph([parts.cause(error), advice], "alert")
            self._offer(remedies)
            self.new_rows.follow(None)
        finally:
            self.busy = False

    def _look_again(self) -> None:
        """List the files anew. A new one is opened, unless it has the columns of new rows."""
        current, listing = self.file.value, sources()
        known = {*self.sources, *self.new_rows.written}
        new = [source for source in listing if source not in known]
        self.sources, self.file.options = listing, labelled(listing)
        self.file.value = current if current in listing else listing[0]
        if new and not self.new_rows.suits(new[0]):
            self.file.value, new = new[0], []
        self.new_rows.list_files(*new[:1])
        self._read() if self.file.value == current else self._open()

    def _open(self) -> None:
        self.options.value = ""  # what settles one file could misread another
        self.model.value = "linear"
        for control in self.sheet, self.column, self.y, self.xs, self.hold_out:
            control.options = ()
        self.kind.value, self.kind.disabled = None, True  # until there are columns
        self.new_rows.list_files(NO_FILE)
        self._read()

    def _amend(self, more: Options) -> None:
        options = merged(parse_options(self.options.value), more, list(self.column.options))
        self.options.value = write_options(options)
        self._read()

    def _retype(self) -> None:
        name = self.column.value
        if self.kind.value == "date":  # The reader finds dates by itself, unless told otherwise.
            options = parse_options(self.options.value)
            options = merged(options, {"text": [name]}, [])
            options["text"].remove(name)
            self.options.value = write_options(merged(options, {}, []))
            self._read()
            if self.kind.value != "date":
                raise ValueError(_(t"{name!r} does not hold dates. Write them like 2024-03-25."))
        else:
            self._amend({"text" if self.kind.value == "text" else "numbers": [name]})

    def _mark_missing(self) -> None:
        code, self.code.value = self.code.value.strip().replace("−", "-"), ""
        self._amend({"missing": {self.column.value: [code]}} if code else {})

    def _read(self) -> None:
        """Read the file, and list its columns. Choices survive as long as their columns do."""
        self.table = self.trial = self.new_rows.model = None  # never hold two large tables
        self.preview.value = ""
        self.editing.layout.display = "none" if self.file.value in EXAMPLES else None
        self.sheet.layout.display = None if len(self.sheet.options) > 1 else "none"
        table = self.table = Table(self.file.value, parse_options(self.options.value))
        self.preview.value = markup.first_rows(table.frame) + markup.paragraph(table.notes, "note")
        self.sheet.options = table.sheets
        self.sheet.value = table.options.get("sheet")
        self.sheet.layout.display = None if len(table.sheets) > 1 else "none"

        names, column = list(table.frame), self.column.value
        self.column.options = names
        self.column.value = column if column in names else names[0]
        self.kind.disabled = False
        self._show_kind()
        y, xs, hold_out = self.y.value, self.xs.value, self.hold_out.value
        ways = [(_("random rows"), HoldOut())]
        ways += [(_(t"latest by {n}"), HoldOut("latest", n)) for n in table.dates + table.numbers]
        whole = [n for n in names if table.frame[n].dtype.kind != "f" or table.is_label(n)]
        ways += [(_(t"whole groups of {n}"), HoldOut("groups", n)) for n in whole]
        self.y.options, self.xs.options, self.hold_out.options = names, names, ways
        if not {y, *xs} <= set(names):
            y, xs, time = table.suggest()
            hold_out = HoldOut("latest", time) if time else HoldOut()
        self.y.value, self.xs.value = y, xs
        self.hold_out.value = hold_out if hold_out in dict(ways).values() else HoldOut()

    def _show_kind(self) -> None:
        if table := self.table:
            name, busy, self.busy = self.column.value, self.busy, True
            self.kind.value = (
                "text" if name in table.texts else "date" if name in table.dates else "number"
            )
            self.busy = busy

    def _fit(self) -> None:
        if self.table is None:
            self._read()
        assert self.table is not None
        xs = [name for name in self.xs.options if name in self.xs.value]  # in the table's order
        choice, trial = (self.y.value, xs, self.hold_out.value), self.trial
        if trial is None or (trial.y, trial.xs, trial.hold_out) != choice:
            self.trial = trial = None
            self.trial = trial = Trial(self.table, *choice)
            self.comparison.value = markup.comparison(trial, trial.comparison())
        self.sweep = Sweep.of(trial, self.model.value)

    @property
    def setting(self) -> float:
        """The degree or λ at which the slider was let go."""
        return list(self.sweep.results)[next(iter(self.picture.children[0].indices), 0)]

    def _describe(self) -> None:
        """Show the notes, and keep the coefficients and the code in step with the slider."""

        def follow(__: Any = None) -> None:
            self.report.value = markup.report(self.sweep.results[self.setting])
            self.new_rows.follow((self.sweep.trial, self.sweep.model, self.setting))

        self.picture.children[0].observe(follow, "indices")
        follow()
        trial = self.sweep.trial
        table, warnings = trial.table, [*trial.warnings]
        remedies: dict[str, Options] = {}
        for code in dict.fromkeys(table.codes.values()):
            names = [name for name in table.codes if table.codes[name] == code]
            number = int(code) if code.is_integer() else code
            remedies[_(t"Treat {code:g} as missing")] = {"missing": {n: [number] for n in names}}
            if used := [name for name in names if name in trial.used]:
                warnings.append(_(t"{code:g} may mean “missing” in {listed(used)}, but is fitted."))
        for name in trial.xs:
            if (
                name in table.numbers
                and table.is_label(name)
                and table.frame[name].duplicated().any()
            ):
                warnings.append(_(t"{name!r} is fitted as a number, but looks like a label."))
                remedies[_(t"Treat {name} as categories")] = {"text": [name]}
        self.status.value = markup.paragraph(warnings, "note") + markup.paragraph(trial.notes)
        self._offer(remedies)

    def _offer(self, remedies: dict[str, Options]) -> None:
        parts.replace(
            self.remedies,
            parts.buttons(remedies, lambda more: self.respond(lambda: self._amend(more))),
        )
