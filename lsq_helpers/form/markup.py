"""The form's HTML. Everything from the learner's file is escaped here."""

from collections.abc import Iterable
from html import escape
from typing import Any

import pandas as pd

from lsq_helpers.language import translator

from .trial import Result, Trial

_ = translator(__file__)

FIRST_ROWS = 4
WIDEST = 100  # columns shown


def type_names() -> dict[str, str]:
    return {"number": _("number"), "text": _("text"), "date": _("date")}


def model_names() -> dict[str, str]:
    return {
        "linear": _("linear"),
        "polynomial": _("polynomial"),
        "ridge": _("ridge"),
        "lasso": _("lasso"),
    }


def working() -> str:
    return f'<p aria-busy="true">{_("Working…")}</p>'


def paragraph(sentences: Iterable[str], role: str = "status") -> str:
    text = " ".join(sentences).strip().replace("。 ", "。")  # Chinese sets no space after a stop.
    return f'<p role="{role}">{escape(text)}</p>' if text else ""


def first_rows(frame: pd.DataFrame, added: int = 0) -> str:
    """The top of a table, with each column's type. Its `added` last columns are shown first."""
    order = [*frame][-added:] + [*frame][:-added] if added else [*frame]
    shown = frame.head(2 * FIRST_ROWS if added else FIRST_ROWS)[order[:WIDEST]]
    kinds = [{"i": "number", "f": "number", "M": "date"}.get(t.kind, "text") for t in shown.dtypes]
    rows = [_row("th", shown), _row("td", map(type_names().get, kinds), "lsq-types")]
    rows += [_row("td", map(_cell, row)) for row in shown.itertuples(index=False)]
    caption = _(t"The first {len(shown)} of {len(frame):,} rows, in {frame.shape[1]:,} columns")
    return _table(caption, rows)


def comparison(trial: Trial, results: dict[str, tuple[float, Result]]) -> str:
    """The errors of each model, side by side."""
    names = [
        model_names()[model]
        + {"linear": "", "polynomial": f", d = {setting}"}.get(model, f", λ = {setting:g}")
        for model, (setting, __) in results.items()
    ]
    training = [rounded(result.training_error) for __, result in results.values()]
    held_out = [rounded(result.held_out_error) for __, result in results.values()]
    rows = [
        _row("th", ["", *names, _("guessing the mean")]),
        _row("td", [_("training"), *training, ""]),
        _row("td", [_("held out"), *held_out, rounded(trial.baseline_error)], "lsq-held-out"),
    ]
    return _table(_("RMS errors. Cross-validation on the training rows chose each λ."), rows)


def report(result: Result) -> str:
    advice = _(
        "This code prints the numbers above. Click it, copy it, and paste it into a new cell."
    )
    return (
        f'<pre class="lsq-printed">{escape(result.printed)}</pre><p>{advice}</p>'
        f'<pre class="lsq-code">{escape(result.code)}</pre>'
    )


def rounded(error: float, round_off: float = 0) -> str:
    """Three digits, without an exponent at the size of a price."""
    return f"{error:,.0f}" if 999 < error < 1e9 else f"{error * (error > round_off):.3g}"


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"
    return str(value).removesuffix(" 00:00:00")[:80]


def _row(tag: str, cells: Iterable[Any], kind: str = "") -> str:
    return f'<tr class="{kind}">{"".join(f"<{tag}>{escape(str(c))}</{tag}>" for c in cells)}</tr>'


def _table(caption: str, rows: list[str]) -> str:
    return (
        f'<p class="lsq-caption">{escape(caption)}</p><div class="lsq-table" tabindex="0">'
        f'<table aria-label="{escape(caption)}">{"".join(rows)}</table></div>'
    )
