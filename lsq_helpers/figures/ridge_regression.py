"""Figures for chapter 6: what a ridge penalty does to a fit, and how to choose its strength."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array, as_matrix
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE
from .drawing import line, number, segments, trace
from .error_panels import FitAndErrors, copy_of_points, legend_above
from .path_panels import column_labels, lam_axis, log_lams

_ = translator(__file__)


def penalised_curve(x: ArrayLike, y: ArrayLike, x_val: ArrayLike, y_val: ArrayLike) -> None:
    """Ridge on the standardised powers of x, beside its errors at every λ."""
    (xs, ys), (new_x, new_y) = copy_of_points(x, y), copy_of_points(x_val, y_val)
    panels = FitAndErrors(np.r_[xs, new_x], np.r_[ys, new_y], "λ")
    panels.points.set_data(xs, ys)
    plain = line(panels.left, "plain", ":", color=GREY, linewidth=1.5, label="λ = 0", zorder=1)
    panels.show_validation(new_x, new_y)
    slider = live.Slider("λ", [0, *np.logspace(-10, 2, 61)], 1e-8, special=[0.01])
    lams = np.array(slider.values)
    panels.right.set_xscale("symlog", linthresh=lams[1])
    panels.right.set(xlim=(-0.3 * lams[1], 2 * lams[-1]))
    panels.right.set_xticks([0, 1e-8, 1e-5, 1e-2, 10])
    panels.right.set_xticks([], minor=True)

    @cache
    def fits(degree: int) -> tuple[Array, Array]:
        powers = np.r_[xs, new_x, panels.grid][:, None] ** np.arange(1, degree + 1)
        path = lsq.ridge_path(powers[: len(xs)], ys, lams, standardize=True)
        return panels.score(path.intercepts[:, None] + path.coefs @ powers.T, ys, new_y)

    def update(lam: float, degree: int) -> str:
        (curves, errors), index = fits(degree), slider.values.index(lam)
        plain.set_data(panels.grid, panels.bounded(curves[0]))
        return panels.draw(curves[index], lams, errors, index)

    live.show(
        panels.figure,
        update,
        moving=[plain, panels.moving],
        description=_(
            "Left: a polynomial fitted by ridge, which swings wildly at small λ, follows the data "
            "at moderate λ and is flat at large λ. Right: against λ, the training error only "
            "rises, while the validation error falls and then rises."
        ),
        lam=slider,
        degree=live.Slider(_("degree"), range(1, 16), 11, format="{:d}"),
    )


def shifted(x: ArrayLike, y: ArrayLike) -> None:
    """Ridge lines with a free and with a penalised intercept, as a constant is added to y."""
    xs, ys = copy_of_points(x, y)
    unit = max(1, np.ceil(np.ptp(ys) / 3))
    shifts, lams = unit * live.steps(0, 10, 0.25), live.steps(0, 2, 0.1)
    ends = np.array([xs.min() - 0.5, xs.max() + 0.5])
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=ends, xlabel="$x$", ylabel=_("$y$ + shift"))
    left.set_ylim(min(ys.min(), 0) - unit, max(ys.max() + shifts[-1], 0) + unit)
    right.set(xlim=(-0.4 * unit, 10.4 * unit), xlabel=_("shift"), ylabel=_("slope $w_1$"))
    for axes in (left, right):
        axes.axhline(0, color=PALE, linewidth=1.2, zorder=0)
        axes.locator_params(nbins=6)
    weights, marks = {}, {}
    for name, label, colour, style, dot in [
        ("free", _("free intercept"), BLUE, "-", "o"),
        ("penalised", _("penalised intercept"), ORANGE, "--", "s"),
    ]:
        paths = [
            lsq.ridge_path(xs, ys + c, lams, penalize_intercept=name != "free") for c in shifts
        ]
        weights[name] = np.array([np.c_[path.intercepts, path.coefs] for path in paths])
        marks[name] = (
            line(left, f"{name} line", style, color=colour, label=label),
            line(right, f"{name} slopes", style, color=colour),
            line(right, name, dot, color=colour, markersize=11),
        )
    steepest = 1.15 * np.abs(list(weights.values()))[..., 1].max() or 1
    right.set_ylim(-steepest, steepest)
    points = line(left, "points", "o", color=INK)
    legend_above(left)
    right.set_title(_("The slope of each line"))

    def update(shift: float, lam: float) -> str:
        points.set_data(xs, ys + shift)
        said = {}
        for name, (graph, slopes, dot) in marks.items():
            at_lam = weights[name][:, lams.searchsorted(lam)]
            w0, w1 = at_lam[shifts.searchsorted(shift)]
            graph.set_data(ends, w0 + w1 * ends)
            slopes.set_data(shifts, at_lam[:, 1])
            trace(dot, (shift, w1))
            said[name] = _(t"intercept {number(w0)}, slope {number(w1)}")
        return _(t"free: {said['free']}        penalised: {said['penalised']}")

    live.show(
        figure,
        update,
        moving=[list(marks.values()), points],
        description=_(
            "Left: points that are lifted together, with two ridge lines. The one with a free "
            "intercept rises with them; the one with a penalised intercept lags and tilts. Right: "
            "each line's slope against the shift."
        ),
        shift=live.Slider(_("shift of y"), shifts, 0, format="{:.2f}"),
        lam=live.Slider("λ", lams, 1, format="{:.1f}"),
    )


def validation_curve(X: ArrayLike, y: ArrayLike, lams: ArrayLike, folds: int) -> None:
    """Training and cross-validation error against λ, beside the weights of standardised columns."""
    table, target = np.array(X, float), np.array(y, float).ravel()
    cv = lsq.cross_validate(table, target, "l2", log_lams(lams), folds, standardize=True)
    path = lsq.ridge_path(table, target, cv.lams, standardize=True)
    training = np.mean((path.intercepts[:, None] + path.coefs @ table.T - target) ** 2, axis=1)
    weights, columns = path.coefs * table.std(axis=0), np.arange(1, table.shape[1] + 1)
    top = 2.5 * np.abs(weights[cv.errors.argmin()]).max() or 1
    figure, (left, right) = live.subplots(1, 2)
    lam_axis(left, cv.lams)
    left.plot(cv.lams, training, color=BLUE, label=_("training"))
    left.plot(cv.lams, cv.errors, "--", color=ORANGE, label=_("cross-validation"))
    (plain,) = lsq.cross_validate(table, target, "l2", [0], folds, standardize=True).errors
    left.axhline(plain, linestyle=":", color=GREY, linewidth=1.5, gid="plain")
    left.annotate(
        _("least squares, held out"),
        (cv.lams[0], plain),
        (10, 6),
        textcoords="offset points",
        size=12,
    )
    left.set_ylabel("MSE")
    legend_above(left)
    right.set(xlim=(0, len(columns) + 1), ylim=(-top, top), xlabel=_("column"), ylabel=_("weight"))
    right.set_title(_("The weights"))
    right.axhline(0, color=PALE, linewidth=1.2, zorder=0)
    heights = left.get_ylim()
    cursor = line(left, "cursor", color=GREY, linewidth=1.2)
    dots = line(left, "errors", "o", color=INK, clip_on=False)
    bars = line(right, "weights", color=GREEN, linewidth=3, solid_capstyle="butt")

    def update(lam: float) -> str:
        i = cv.lams.searchsorted(lam)
        trace(cursor, segments((lam, heights[0]), (lam, heights[1])))
        dots.set_data([lam, lam], [training[i], cv.errors[i]])
        trace(bars, segments(np.c_[columns, 0 * columns], np.c_[columns, weights[i]]))
        largest = np.abs(weights[i]).max()
        held_out = (
            _(t"cross-validation MSE {cv.errors[i]:.4g} (the least)")
            if lam == cv.best_lam
            else _(t"cross-validation MSE {cv.errors[i]:.4g}")
        )
        size = (
            _(t"largest weight {largest:.3g} (off the scale)")
            if largest > top
            else _(t"largest weight {largest:.3g}")
        )
        return _(t"training MSE {training[i]:.4g},   {held_out},   {size}")

    live.show(
        figure,
        update,
        moving=[cursor, dots, bars],
        description=_(
            "Left: against λ, the training error rises steadily, and the cross-validation error "
            "dips to a minimum before it rises. Right: a bar for each weight at the current λ."
        ),
        lam=live.Slider("λ", cv.lams, cv.lams[0], special=[cv.best_lam]),
    )


def filter_factors(X: ArrayLike, y: ArrayLike, names: Sequence[str]) -> None:
    """The share of each singular direction that ridge keeps, beside the path of the weights."""
    slider = live.Slider("λ", np.logspace(-4, 2, 61), 1e-3)
    lams, table = np.array(slider.values), as_matrix(X, "X").copy()
    labels = column_labels(names, table.shape[1])
    path = lsq.ridge_path(table, y, lams).coefs
    sigma = np.linalg.svd(table - table.mean(axis=0), compute_uv=False)
    places = np.arange(len(sigma))
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=(-0.6, len(sigma) - 0.4), ylim=(0, 1.03), xlabel=_(r"singular value $\sigma_i$"))
    left.set(ylabel=_("filter factor $f_i$"), title=_("The share kept of each direction"))
    labelled = places[:: 1 + len(places) // 13]
    left.set_xticks(labelled, [f"{value:.2g}" for value in sigma[labelled]])
    left.bar(places, 1, color="#ececec")
    bars = line(left, "factors", color=GREEN, linewidth=260 / len(sigma), solid_capstyle="butt")
    lam_axis(right, lams)
    right.set(ylabel=_("weight"), title=_("The coefficient path"))
    right.plot(lams, path, color="#a8a8a8", linewidth=1)
    # Name the two weights that a small penalty changes most.
    changed = np.argsort(-np.abs(path[0] - path[len(lams) // 3]))
    for j, colour, style in zip(changed, [BLUE, ORANGE], ["-", "--"], strict=False):
        right.plot(lams, path[:, j], style, color=colour, label=labels[j])
    right.legend(loc="lower right")
    dots = line(right, "weights", "o", color=INK, markersize=6, clip_on=False)

    def update(lam: float) -> str:
        factors = sigma**2 / (sigma**2 + len(table) * lam)
        trace(bars, segments(np.c_[places, 0 * places], np.c_[places, factors]))
        w = path[slider.values.index(lam)]
        dots.set_data(np.full(len(w), lam), w)
        return _(
            t"degrees of freedom {factors.sum():.2f} of {len(w)},   ‖w‖ = {np.linalg.norm(w):.3g}"
        )

    live.show(
        figure,
        update,
        moving=[bars, dots],
        description=_(
            "Left: a bar for each singular value, showing the share that ridge keeps. The bars of "
            "small singular values fall first. Right: every weight against λ, with a dot at the "
            "current λ."
        ),
        lam=slider,
    )
