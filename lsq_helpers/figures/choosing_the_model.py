"""Figures for chapter 10: bias and variance, cross-validation, double descent, early stopping."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogFormatterMathtext
from numpy.polynomial.chebyshev import chebvander
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY
from .drawing import line, segments, strokes, trace

_ = translator(__file__)


def bias_and_variance(x: ArrayLike, truth: Callable[[Array], Array], sigma: float) -> None:
    """Polynomials fitted to many noisy samples, and their exact bias and variance at x."""
    x = np.array(x, float)
    m = len(x)
    grid = x.min() + np.ptp(x) * np.sin(np.linspace(0, np.pi / 2, 45)) ** 2  # dense at the ends
    degrees = np.arange(min(13, len(np.unique(x))))
    at_x, on_grid = (
        chebvander(np.interp(t, grid[[0, -1]], [-1, 1]), degrees[-1]) for t in (x, grid)
    )
    solvers = [lsq.pinv(at_x[:, : d + 1]) for d in degrees]
    f, noise = truth(x), np.random.default_rng(0).normal(size=(15, m))
    bias2 = np.array([np.mean((at_x[:, : d + 1] @ solvers[d] @ f - f) ** 2) for d in degrees])
    slider = live.Slider(_("noise σ"), live.steps(0.05, 0.6, 0.05), sigma, format="{:.2f}")
    loudest = slider.values[-1]

    figure, (left, right) = live.subplots(1, 2)
    heights = (f.min() - 2.4 * loudest, f.max() + 2.4 * loudest)
    left.set(ylim=heights, xlabel="$x$", ylabel="$y$", title=_("Fits to 15 samples (dots: one)"))
    top = 4 * (bias2[0] + loudest**2 * len(degrees) / m)  # with room for the legend
    _error_axis(right, slider.values[0] ** 2 / m, top)
    right.set(xticks=degrees[::2], xlabel=_("degree $d$"))
    right.set_title(_("Mean squared distance from the truth"))
    fits = line(left, "fits", color=SKY, linewidth=1)
    dots = line(left, "sample", "o", color=GREY, markersize=5)
    average = line(left, "average", color=ORANGE, linewidth=3, label=_("average fit"))
    (true_curve,) = left.plot(grid, truth(grid), "--", color=INK, linewidth=2, label=_("truth"))
    left.legend(handles=[true_curve, average], loc="upper left", ncols=2)
    right.plot(degrees, bias2, "s--", gid="bias", color=ORANGE, markersize=6, label=_("bias²"))
    variance = line(right, "variance", "^:", color=BLUE, markersize=6, label=_("variance"))
    total = line(right, "total", color=INK, label=_("their sum"))
    chosen = line(right, "chosen", "o", color=INK, markersize=12, markeredgecolor="white")
    lowest = line(right, "lowest", "o", color=GREEN, markersize=20, fillstyle="none", mew=2.5)
    right.legend(loc="upper right", ncols=3, columnspacing=0.8, handletextpad=0.4)

    def update(degree: int, sigma: float) -> str:
        to_curve = on_grid[:, : degree + 1] @ solvers[degree]
        samples, variances = f + sigma * noise, sigma**2 * (degrees + 1) / m
        trace(fits, strokes(np.stack(np.broadcast_arrays(grid, samples @ to_curve.T), axis=-1)))
        dots.set_data(x, samples[0])
        average.set_data(grid, to_curve @ f)
        sums = bias2 + variances
        variance.set_data(degrees, variances)
        total.set_data(degrees, sums)
        trace(chosen, (degree, sums[degree]))
        trace(lowest, (sums.argmin(), sums.min()))
        return _(
            t"bias² {bias2[degree]:.5f},   variance {variances[degree]:.5f}."
            t"   Their sum is least at degree {sums.argmin()}."
        )

    live.show(
        figure,
        update,
        moving=[fits, dots, average, true_curve, variance, total, chosen, lowest],
        description=_(
            "Left: polynomials fitted to fifteen noisy samples of one curve, with their "
            "average. Right: against the degree, squared bias falls, variance rises, "
            "and their sum has a lowest point, which is ringed."
        ),
        degree=live.Slider(_("degree d"), degrees.tolist(), min(1, int(degrees[-1]))),
        sigma=slider,
    )


def folds(x: ArrayLike, y: ArrayLike, degree: int, lams: ArrayLike, k: int) -> None:
    """One fold held out from a ridge fit to powers of x, and every fold's error against λ."""
    x, y = np.array(x, float), np.array(y, float)
    lams = np.asarray(lams, float)
    if lams.min() <= 0:
        raise ValueError("lams must all be greater than zero, to lie on a logarithmic axis.")
    slider = live.Slider("λ", lams, lams[len(lams) // 2])
    lams, grid = np.array(slider.values), np.linspace(x.min(), x.max(), 81)
    X, X_grid = (t[:, None] ** np.arange(1, degree + 1) for t in (x, grid))
    seeds = range(10)
    scores = [
        lsq.cross_validate(X, y, "l2", lams, k, standardize=True, seed=seed).fold_errors
        for seed in seeds
    ]

    figure, (left, right) = live.subplots(1, 2)
    margin = 0.25 * (np.ptp(y) or 1)
    low, high = y.min() - margin, y.max() + margin
    left.set(ylim=(low, high), xlabel="$x$", ylabel="$y$")
    left.set_title(_("Fit to the dots, score on the squares"))
    left.plot(x, y, "o", color=GREY, markersize=6)
    _log_axis(right, lams, "λ")
    right.xaxis.set_major_formatter(LogFormatterMathtext())
    _error_axis(right, 0.5 * np.mean(scores, axis=1).min(), 1.2 * np.max(scores))
    right.set(ylabel=_("held-out MSE"), title=_("Each fold, and their mean"))
    curve, misses = line(left, "fit", color=BLUE), line(left, "misses", color=ORANGE, linewidth=1.5)
    held = line(left, "held out", "s", color=ORANGE, markersize=9)
    others = line(right, "every fold", color=GREY, linewidth=0.9)
    own = line(right, "this fold", "--", color=ORANGE, linewidth=2, label=_("this fold"))
    mean = line(right, "mean", color=INK, label=_("mean"))
    limit = line(right, "limit", ":", color=GREEN, linewidth=2)
    best = line(right, "best", "o", color=INK, markersize=10, label=_("lowest"))
    simple = line(right, "simplest", "D", color=GREEN, markersize=10, label=_("one-SE choice"))
    cursor = line(right, "cursor", color=BLUE, linewidth=1.2, clip_on=False)
    right.legend(loc="upper right", ncols=2, columnspacing=0.8, handletextpad=0.4)

    def update(fold: int, lam: float, seed: int) -> str:
        test = lsq.deal_folds(len(x), k, seed=seed)[fold - 1]
        fit = lsq.fit_ridge(np.delete(X, test, 0), np.delete(y, test), lam, standardize=True)
        heights = fit.predict(X_grid)
        curve.set_data(grid, heights)
        held.set_data(x[test], y[test])
        trace(misses, segments(np.c_[x[test], y[test]], np.c_[x[test], fit.predict(X[test])]))
        errors, at = scores[seed], slider.values.index(lam)
        means = errors.mean(axis=0)
        lowest = means.argmin()
        ceiling = means[lowest] + errors[:, lowest].std(ddof=1) / np.sqrt(k)
        largest = np.flatnonzero(means <= ceiling)[-1]
        trace(others, strokes(np.stack(np.broadcast_arrays(lams, errors), axis=-1)))
        own.set_data(lams, errors[fold - 1])
        mean.set_data(lams, means)
        limit.set_data(lams[[0, -1]], [ceiling, ceiling])
        trace(best, (lams[lowest], means[lowest]))
        trace(simple, (lams[largest], means[largest]))
        cursor.set_data([lam, lam], [right.get_ylim()[0], errors[:, at].max()])
        readout = _(
            t"this fold {errors[fold - 1, at]:.3f},   mean {means[at]:.3f},   "
            t"lowest at λ = {lams[lowest]:.2g},   one-SE choice {lams[largest]:.2g}"
        )
        in_sight = low <= heights.min() and heights.max() <= high
        return readout if in_sight else _(t"{readout}   (fit cut off)")

    live.show(
        figure,
        update,
        moving=[curve, misses, held, others, cursor, own, mean, limit, simple, best],
        description=_(
            "Left: a ridge curve fitted without one fold, whose points are squares. Right: each "
            "fold's error against λ, their mean, its lowest point, and the largest λ whose mean is "
            "within one standard error of the lowest."
        ),
        fold=live.Slider(_("held-out fold"), range(1, k + 1), 1),
        lam=slider,
        seed=live.Slider(_("shuffle"), seeds, 0),
    )


def double_descent(X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike) -> None:
    """Errors and ‖w‖ of fits to the first n columns: medians over the training sets X[i], y[i]."""
    X, y, X_test, y_test = (np.array(data, float) for data in (X, y, X_test, y_test))
    m, columns = X.shape[1:]
    counts = np.r_[np.geomspace(1, columns, 30).round(), m // 3, m + np.arange(-3, 4)]
    counts = np.unique(counts.clip(1, columns)).astype(int)
    lams = np.r_[0, np.outer([0.001, 0.01, 0.1, 1], [1, 1.5, 2, 3, 5, 7]).ravel(), 10].round(4)
    medians = np.array([_ridge_medians(X[..., :n], y, X_test[:, :n], y_test, lams) for n in counts])
    training, test, length = medians.transpose(1, 2, 0)

    figure, (left, right) = live.subplots(1, 2)
    _error_axis(left, test.min(), 1.4 * test.max())
    left.set_title(_("Mean squared error"))
    right.set(ylim=(0, 1.08 * length.max()), title=_(r"Length of the weights, $\Vert w\Vert$"))
    for axes, unpenalised in [(left, test[0]), (right, length[0])]:
        _log_axis(axes, counts, _("number of columns $n$"))
        axes.set_xticks([n for n in (1, 3, 10, m, 100, columns) if n <= columns])
        axes.axvline(m, color=PALE, linewidth=1.2, zorder=0)
        axes.plot(counts, unpenalised, ":", color=GREY, linewidth=1.5, label=_("test, at λ = 0"))
    test_curve = line(left, "test", color=ORANGE, label=_("test"))
    training_curve = line(left, "training", "--", color=BLUE, label=_("training"))
    length_curve = line(right, "length", color=GREEN)
    dots = [
        line(axes, name, "o", color=INK, clip_on=False)
        for axes, name in [(left, "errors"), (right, "length at n")]
    ]
    left.legend(loc="upper left")

    def update(n: int, lam: float) -> str:
        row, at = lams.tolist().index(lam), counts.tolist().index(n)
        test_curve.set_data(counts, test[row])
        training_curve.set_data(counts, training[row])
        length_curve.set_data(counts, length[row])
        trace(dots[0], [(n, training[row, at]), (n, test[row, at])])
        trace(dots[1], (n, length[row, at]))
        return _(
            t"{m} rows, n = {n}:   training MSE {training[row, at]:.2f},   "
            t"test MSE {test[row, at]:.2f},   ‖w‖ = {length[row, at]:.2f}"
        )

    live.show(
        figure,
        update,
        moving=[training_curve, test_curve, length_curve, dots],
        description=_(
            "Against the number of columns, the test error falls, climbs to a sharp peak where "
            "columns equal rows, and falls again. The length of the weights peaks at the same "
            "place. A ridge penalty flattens both peaks."
        ),
        n=live.Slider(_("columns n"), counts.tolist(), int(counts[counts <= max(1, m / 3)][-1])),
        lam=live.Slider("λ", lams, 0, format="{:.2g}"),
    )


def _ridge_medians(X: Array, y: Array, X_test: Array, y_test: Array, lams: Array) -> Array:
    """Training MSE, test MSE and ‖w‖ for each λ. One SVD of each training set serves every λ."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    s, m = s[:, None], X.shape[1]
    nonzero = s > 1e-12 * s[..., :1]
    gains = nonzero * s / np.where(nonzero, s**2 + m * lams[:, None], 1)
    W = (y[:, None] @ U * gains) @ Vt
    training = np.mean((W @ X.mT - y[:, None]) ** 2, axis=-1)
    test = np.mean((W @ X_test.T - y_test) ** 2, axis=-1)
    return np.median([training, test, np.linalg.norm(W, axis=-1)], axis=1)


def early_stopping(X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> None:
    """t steps of size η = 1/L beside ridge at λ = 1/(2ηt), on centred data."""
    X, y, X_val, y_val = (np.array(data, float) for data in (X, y, X_val, y_val))
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    m, rank = len(X), lsq.rank(X)
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]
    steps = np.unique(np.geomspace(1, 10_000, 49).round()).astype(int)
    lams = s[0] ** 2 / m / steps
    factors = {
        "descent": 1 - (1 - (s / s[0]) ** 2) ** steps[:, None],
        "ridge": s**2 / (s**2 + m * lams[:, None]),
    }

    figure, (left, right) = live.subplots(1, 2)
    _log_axis(left, np.array([s[-1] / 1.3, s[0] * 1.3]), _(r"singular value $\sigma_i$"))
    left.set(ylim=(-0.04, 1.04), title=_("Filter factors"))
    _log_axis(right, steps, _("steps $t$"))
    right.set_title(_("Validation MSE"))
    errors, marks, labels = {}, {}, {"descent": _("descent"), "ridge": _("ridge")}
    for name, colour, style, dot in [("descent", ORANGE, "-", "o"), ("ridge", BLUE, "--", "s")]:
        W = factors[name] * (y @ U / s) @ Vt
        errors[name] = np.mean((W @ X_val.T - y_val) ** 2, axis=1)
        right.plot(steps, errors[name], style, color=colour, label=labels[name])
        marks[name] = (
            line(left, f"{name} factors", style, color=colour, linewidth=1.5, marker=dot, ms=4),
            line(right, name, dot, color=colour, markersize=11, clip_on=False),
        )
    right.legend(loc="upper center")

    def update(t: int) -> str:
        at = steps.tolist().index(t)
        for name, (curve, dot) in marks.items():
            curve.set_data(s, factors[name][at])
            trace(dot, (t, errors[name][at]))
        return _(
            t"Descent with t = {t}: MSE {errors['descent'][at]:.4g}.   "
            t"Ridge with λ = {lams[at]:.2g}: MSE {errors['ridge'][at]:.4g}."
        )

    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Left: the filter factors of stopped gradient descent and of ridge, two similar "
            "S-shaped curves that move left as the steps go by. Right: both validation errors fall "
            "and then rise with the number of steps."
        ),
        t=live.Slider(_("steps t"), steps.tolist(), 10, format="{:d}"),
    )


def _error_axis(axes: Axes, floor: float, top: float) -> None:
    """Logarithmic from `floor` to `top`, yet with room below for an error of zero."""
    top = top or 1
    floor = max(floor, 1e-8 * top)
    decades = 10.0 ** np.arange(np.floor(np.log10(floor)), np.log10(top))
    ticks = np.outer(decades, [1, 3] if top < 1000 * floor else [1]).ravel()
    axes.set_yscale("symlog", linthresh=floor, linscale=0.4)
    axes.set(yticks=[0, *ticks[ticks > 0.99 * floor]], ylim=(-0.2 * floor, top))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()


def _log_axis(axes: Axes, ascending: Array, label: str) -> None:
    axes.set(xscale="log", xlim=ascending[[0, -1]], xlabel=label)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
