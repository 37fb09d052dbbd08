"""Figures for chapter 14. The libraries run in the notebook, and these draw what they found."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY
from .drawing import line, number, segments, trace, vector

_ = translator(__file__)


def folds(
    firm: ArrayLike,
    year: ArrayLike,
    y: ArrayLike,
    splits: Mapping[str, Sequence[tuple[ArrayLike, ArrayLike]]],
    predictions: Mapping[str, ArrayLike],
) -> None:
    """The rows that each fold holds out, and their predictions, for each way of making folds."""
    names, places = np.unique(np.asarray(firm, str), return_inverse=True)
    cells, targets = np.c_[year, places], np.array(y, float)
    pairs = {kind: np.c_[targets, found] for kind, found in predictions.items()}
    figure, (left, right) = live.subplots(1, 2, width_ratios=[5, 4])
    left.plot(*cells.T, "s", color=PALE, markersize=7)
    left.set(
        xlabel=_("year"),
        ylabel=_("firm"),
        title=_("The rows held out"),
        ylim=(len(names) - 0.4, -0.6),
    )
    left.set_yticks(range(len(names)), names)
    left.locator_params(axis="x", integer=True, nbins=5)
    _against_truth(right, targets, _("Their predictions"))
    held = line(left, "held out", "s", color=ORANGE, markersize=9)
    others = line(right, "all folds", "o", color=SKY, markersize=3)
    dots = line(right, "this fold", "o", color=ORANGE, markersize=6)

    def update(fold: int, kind: str) -> str:
        rows, squares = np.asarray(splits[kind][fold - 1][1]), np.diff(pairs[kind]) ** 2
        trace(held, cells[rows])
        trace(others, pairs[kind])
        trace(dots, pairs[kind][rows])
        here, overall = squares[rows].mean(), squares.mean()
        return _(t"MSE of this fold = {here:.2f}     all folds = {overall:.2f}")

    live.show(
        figure,
        update,
        moving=[held, others, dots],
        description=_(
            "Left: a square for each firm and year, with one fold's rows marked. Right: held-out "
            "predictions against the truth. They lie near the diagonal for shuffled folds, and "
            "further from it when whole firms are held out."
        ),
        fold=live.Slider(_("fold"), range(1, min(map(len, splits.values())) + 1), 1),
        kind=live.Choice(_("folds"), splits),
    )


def one_firm_out(firm: ArrayLike, year: ArrayLike, X: ArrayLike, y: ArrayLike) -> None:
    """Each firm's residuals, and the first column's weight when that firm is left out."""
    names, places = np.unique(np.asarray(firm, str), return_inverse=True)
    X, y = np.array(X, float), np.array(y, float)
    fit = lsq.fit_linear(X, y)
    numbers = np.arange(1, len(names) + 1)
    runs = [np.c_[year, fit.residuals][places == k - 1] for k in numbers]
    weights = [lsq.fit_linear(X[places != k - 1], y[places != k - 1]).coef[0] for k in numbers]
    figure, (left, right) = live.subplots(1, 2)
    for run in runs:
        left.plot(*run.T, color=PALE, linewidth=1.2)
    left.axhline(0, color=INK, linewidth=1.2)
    left.set(xlabel=_("year"), ylabel=_("residual"), title=_("A line for each firm"))
    left.locator_params(axis="x", integer=True, nbins=5)
    low, high = np.asarray(fit.coef_interval)[0]
    right.axhspan(low, high, color=SKY, alpha=0.3, linewidth=0, label=_("the summary's interval"))
    right.axhline(fit.coef[0], color=BLUE, linewidth=1.5)
    right.plot(numbers, weights, "o", color=GREY)
    right.set(xlabel=_("firm left out"), ylabel=_("weight"), title=_("The weight of log_value"))
    right.set(xticks=numbers, ylim=(low - 0.4 * (high - low), high + 0.4 * (high - low)))
    right.legend(loc="lower left", fontsize=14, borderaxespad=0)
    chosen = line(left, "residuals", "o-", color=ORANGE, markersize=5)
    dot = line(right, "weight", "o", color=ORANGE, markersize=13)

    def update(k: int) -> str:
        run = runs[k - 1]
        trace(chosen, run)
        trace(dot, (k, weights[k - 1]))
        return _(
            t"{names[k - 1]}     residuals above zero: {np.sum(run[:, 1] > 0)} of {len(run)}"
            t"     weight without it = {number(weights[k - 1])}"
        )

    live.show(
        figure,
        update,
        moving=[chosen, dot],
        description=_(
            "Left: each firm's residuals over the years, which stay on one side of zero for long "
            "runs. Right: the weight when each firm in turn is left out, scattered across the "
            "whole of the summary's interval and beyond it."
        ),
        k=live.Slider(_("firm"), numbers, 1),
    )


def training(X: ArrayLike, y: ArrayLike, lam: float, runs: Mapping[str, ArrayLike]) -> None:
    """Runs of descent beside ridge's answer. A run has a row (w₀, w₁, w₂) for each step."""
    X, y = np.array(X, float), np.array(y, float)
    ridge = lsq.fit_ridge(X, y, lam)
    answer = np.r_[ridge.intercept, ridge.coef]
    histories = {name: np.array(run, float) for name, run in runs.items()}
    last = min(map(len, histories.values()))
    steps = np.unique(np.geomspace(1, last, 60).round().astype(int))
    figure, (left, right) = live.subplots(1, 2, width_ratios=[5, 4])
    left.set(xscale="log", xlim=(0.85, 1.2 * last))
    left.set(ylim=(min(0, answer.min()) - 0.3, answer.max() + 1.4))
    left.set(xlabel=_("step"), ylabel=_("parameter"), title=_("Dotted: ridge regression's answer"))
    left.xaxis.set_major_formatter("{x:g}")
    levels = segments(np.c_[np.ones(3), answer], np.c_[np.full(3, last), answer])
    left.plot(*levels.T, ":", color=INK, linewidth=1.5)
    curves = [
        line(left, name, style, color=colour, label=name)
        for name, style, colour in [("bias", "-", ORANGE), ("w₁", "--", BLUE), ("w₂", "-.", GREEN)]
    ]
    curves[0].set_label(_("bias"))
    heads = line(left, "now", "o", color=INK, markersize=6)
    left.legend(loc="upper center", ncols=3, fontsize=14, borderaxespad=0)
    _against_truth(right, y, _("The predictions"))
    dots = line(right, "predictions", "o", color=BLUE, markersize=3.5)

    def update(step: int, optimiser: str) -> str:
        shown, w = steps[steps <= step], histories[optimiser][step - 1]
        for curve, values in zip(curves, histories[optimiser][shown - 1].T, strict=True):
            curve.set_data(shown, values)
        heads.set_data([step] * 3, w)
        dots.set_data(y, w[0] + X @ w[1:])
        return _(t"bias and weights = {vector(w)}     ridge = {vector(answer)}")

    live.show(
        figure,
        update,
        moving=[curves, heads, dots],
        description=_(
            "Left: the bias and two weights over the steps of training, with ridge's answers as "
            "dotted levels. Right: predictions against the truth. When the bias is decayed too, it "
            "settles below its level, and the predictions are too low."
        ),
        step=live.Slider(_("step"), steps, last, format="{:.0f}"),
        optimiser=live.Choice(_("optimiser"), histories),
    )


def _against_truth(axes: Axes, y: Array, title: str) -> None:
    ends = (y.min() - 0.1 * np.ptp(y), y.max() + 0.1 * np.ptp(y))
    axes.set(
        xlim=ends, ylim=ends, xlabel=_("true $y$"), ylabel=_(r"predicted $\hat y$"), title=title
    )
    axes.plot(ends, ends, color=GREY, linewidth=1.5)
