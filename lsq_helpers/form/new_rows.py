"""The half of the form that predicts a second file, and saves the result."""

import ipywidgets
import pandas as pd

from lsq_helpers.language import translator

from . import markup, parts, predictions
from .source import EXAMPLES, Options, Table, merged, sources
from .trial import Trial

_ = translator(__file__)

NO_FILE = ""


class NewRows:
    def __init__(self) -> None:
        self.listing = False
        self.model: tuple[Trial, str, float] | None = None  # with its name, and its degree or λ
        self.options: Options = {}
        self.written: list[str] = []
        self.predicted: pd.DataFrame | None = None
        self.file = ipywidgets.Dropdown(description=_("New rows"))
        self.save = ipywidgets.Button(description=_("Save predictions"), disabled=True)
        self.shown, self.saved, self.remedies = (
            parts.html("shown"),
            parts.html("saved"),
            parts.group("remedies"),
        )
        controls = parts.group("file", self.file, self.save)
        self.box = ipywidgets.VBox([controls, self.saved, self.shown, self.remedies])
        self.box.add_class("lsq-report").add_class("lsq-new-rows")
        self.list_files()
        self.file.observe(lambda __: None if self.listing else self._settle({}), "value")
        self.save.on_click(lambda __: self._save())

    def list_files(self, chosen: str | None = None) -> None:
        files, self.listing = [NO_FILE, *sources()[len(EXAMPLES) :]], True
        if chosen is not None:
            self.options = {}
        chosen = self.file.value if chosen is None else chosen
        self.file.options = [(name or _("(none)"), name) for name in files]
        self.file.value = chosen if chosen in files else NO_FILE
        self.listing = False

    def suits(self, source: str) -> bool:
        """Whether a file is much like the learner's own table, with its x columns but no y."""
        if self.model is None or (trial := self.model[0]).table.source in EXAMPLES:
            return False
        try:
            frame = Table(source, {"text": trial.xs}).frame
        except ValueError, OSError:
            return False
        shared = [n for n in frame if n in trial.table.frame and not n.startswith("column ")]
        lacks_y = trial.y not in frame or not frame[trial.y].count()
        return lacks_y and 2 * len(shared) >= frame.shape[1]

    def _settle(self, options: Options) -> None:
        self.options = options
        self.follow(self.model)

    def follow(self, model: tuple[Trial, str, float] | None) -> None:
        self.model = model
        self.predicted, self.saved.value = None, ""
        remedies: dict[str, Options] = {}
        if self.model is None or self.file.value == NO_FILE:
            hint = _(
                "To predict, upload a file that has the x columns, Refresh, and choose it here."
            )
            self.shown.value = markup.paragraph([hint])
        else:
            try:
                self._predict(*self.model)
            except Exception as error:
                self.shown.value = markup.paragraph([parts.cause(error)], "alert")
                remedies = parts.remedies(error)
        self.save.disabled = self.predicted is None
        parts.replace(
            self.remedies,
            parts.buttons(remedies, lambda more: self._settle(merged(self.options, more, []))),
        )

    def _predict(self, trial: Trial, model: str, setting: float) -> None:
        new = Table(self.file.value, merged(predictions.inherited(trial), self.options, trial.xs))
        table, added = predictions.predict(trial, model, setting, new)
        notes = [*new.notes, _("These come from the model fitted again to every row.")]
        if added > 2:  # the two ends of an interval are among them
            notes.append(
                _(
                    "A new value falls between low and high 95% of the time, if the model is right "
                    "and the noise is independent, normal and of one size."
                )
            )
        if lacking := table.iloc[:, -added].isna().sum():
            notes.append(_(t"{lacking:,} row(s) have no prediction: their remarks say why."))
        self.predicted = table
        self.shown.value = markup.first_rows(table, added) + markup.paragraph(notes)

    def _save(self) -> None:
        try:
            path = predictions.save(self.predicted, self.file.value)
        except OSError as error:
            self.saved.value = markup.paragraph([str(error)], "alert")
        else:
            self.saved.value = markup.paragraph([_(t"Saved {path.name!r} beside this notebook.")])
            self.written.append(path.name)
