"""Figures for chapter 2: the bowl of the error, and what noise does to its lowest point."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, SKY
from .drawing import arrow, bell, ellipses, line, number, plane, segments, strokes, trace, vector

_ = translator(__file__)


def bowl(x: ArrayLike, y: ArrayLike, start: ArrayLike) -> None:
    """A point on the contours of the MSE, beside the line that it stands for.

    The sliders move the point away from the ring, which keeps a contour and a line of its own.
    """
    X, targets, best = _line_problem(x, y)
    gram = X.T @ X / len(X)
    root = np.linalg.cholesky(gram).T  # turns the contours into circles
    reach = max(1, np.abs(np.asarray(start, float) - best).max() / 1.4)
    figure, (left, right) = live.subplots(1, 2)
    _weights_plane(left, best, 2.2 * reach, 1.8 * reach)
    left.set_title(_("Every line is a point"))
    rings = ellipses(best, gram, np.square(0.5 * reach * np.arange(1, 8)))
    left.plot(*rings.T, color=PALE, linewidth=1.2)
    ends = _data_plane(right, X[:, 1], targets, margin=3)
    right.set_title(_("The line, and its residuals"))
    first_contour = line(left, "ring's contour", "--", color=GREY, linewidth=1.5)
    first_line = line(right, "ring's line", "--", color=GREY, linewidth=1.5)
    contour = line(left, "contour", color=INK, linewidth=2)
    route = line(left, "route", ":", color=GREY, linewidth=1.5)
    downhill = line(left, "downhill", color=GREEN, linewidth=3)
    dot = line(left, "w", "o", color=BLUE, markersize=11)
    misses = line(right, "residuals", color=ORANGE, linewidth=3)
    graph, dots = line(right, "line", color=BLUE), line(right, "points", "o", color=INK)
    dots.set_data(X[:, 1], targets)

    def update(angle: float, share: float, start: Array) -> str:
        cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        offset = np.linalg.solve(root, np.array([[cos, -sin], [sin, cos]]) @ root @ (start - best))
        w = best + (1 - share) * offset
        r = targets - X @ w
        gradient = -2 / len(X) * X.T @ r
        trace(contour, ellipses(best, gram, (w - best) @ gram @ (w - best)))
        trace(first_contour, ellipses(best, gram, offset @ gram @ offset))
        first_line.set_data(ends, start[0] + start[1] * ends)
        trace(route, [best + offset, best])
        trace(downhill, arrow(w, w - 0.4 * gradient / np.trace(gram), 0.16 * reach))
        trace(dot, w)
        graph.set_data(ends, w[0] + w[1] * ends)
        trace(misses, segments(np.c_[X[:, 1], targets], np.c_[X[:, 1], X @ w]))
        seen = left.viewLim.padded(1e-9).contains(*w) and all(map(right.viewLim.containsy, X @ w))
        said = _(t"w = {vector(w)}     MSE = {np.mean(r**2):.3f}     gradient = {vector(gradient)}")
        return said if seen else said + "     " + _("(partly off the picture)")

    live.show(
        figure,
        update,
        moving=[first_contour, first_line, contour, route, downhill, dot, misses, graph, dots],
        description=_(
            "Left: the plane of intercepts and slopes, with elliptical contours of the error round "
            "the best point, and an arrow pointing downhill from the chosen point. Right: the "
            "data, the chosen line and its vertical residuals."
        ),
        angle=live.Slider(_("round the contour"), live.steps(0, 360, 10), 0, format="{:.0f}°"),
        share=live.Slider(_("way to the bottom"), live.steps(0, 1, 0.05), 0, format="{:.0%}"),
        start=live.Handle(_("the weights"), left, start, snap=0.05),
    )


def bowl_shape(x: ArrayLike, y: ArrayLike) -> None:
    """The contours and their axes, as the points slide along their line with the same residuals."""
    X, targets, best = _line_problem(x, y)
    r, inputs = targets - X @ best, X[:, 1]
    standard = (inputs - inputs.mean()) / inputs.std()
    means, spreads = live.steps(-1, 3, 0.1), live.steps(0, 1.5, 0.1)
    furthest = np.r_[inputs, np.add.outer(means[[0, -1]], spreads[-1] * standard).ravel()]
    figure, (left, right) = live.subplots(1, 2)
    _weights_plane(left, best, 2.2, 1.6)
    ends = _data_plane(right, furthest, best[0] + best[1] * furthest, margin=1 + np.abs(r).max())
    right.plot(ends, best[0] + best[1] * ends, color=BLUE, linewidth=1.5, label=_("the best line"))
    contours = line(left, "contours", color=GREY, linewidth=1.3)
    marks = [
        (
            line(left, name, style, color=colour, linewidth=3),
            line(right, f"{name} line", style, color=colour, label=label),
        )
        for name, style, colour, label in [
            ("gentle", "-", GREEN, _("the gentle way")),
            ("steep", "--", ORANGE, _("the steep way")),
        ]
    ]
    dots = line(right, "points", "o", color=INK)
    left.set_title(_("Contours, and their two axes"))
    right.set_title(_("The line after each step"))
    right.legend(loc="lower left", fontsize=13)

    def update(mean: float, spread: float) -> str:
        moved = mean + spread * standard
        dots.set_data(moved, best[0] + best[1] * moved + r)
        gram = np.array([[1, mean], [mean, mean**2 + spread**2]])
        # With no spread the contours are parallel lines: ellipses far longer than the picture.
        trace(contours, ellipses(best, gram + 1e-10 * np.eye(2), np.square([0.4, 0.8, 1.2])))
        # The eigenvectors by formula, so that their signs do not jump about as the sliders move.
        angle = np.arctan2(2 * mean, gram[0, 0] - gram[1, 1]) / 2
        directions = np.array([[-np.sin(angle), np.cos(angle)], [np.cos(angle), np.sin(angle)]])
        for (step, graph), v in zip(marks, directions, strict=True):
            trace(step, arrow(best, best + v, 0.18))
            graph.set_data(ends, (best + v) @ [np.ones(2), ends])
        gentle, steep = (v @ gram @ v for v in directions)
        if not spread:
            shape = _("The contours are straight: there is no single best line.")
        elif np.isclose(gentle, steep):
            shape = _("The contours are circles.")
        else:
            shape = _("The contours are ellipses.")
        rises = _(t"The steps add {number(gentle, 3)} and {number(steep, 3)} to the MSE.")
        return f"{rises}   {shape}"

    live.show(
        figure,
        update,
        moving=[contours, marks, dots],
        description=_(
            "Left: contours of the error, with one arrow of length 1 along their long axis and one "
            "along their short axis. Right: the data, the best line and the two lines that the "
            "arrows lead to. The one along the long axis stays closer to the data."
        ),
        mean=live.Slider(_("mean of x"), means, inputs.mean(), special=[0], format="{:.2f}"),
        spread=live.Slider(_("spread of x"), spreads, inputs.std(), special=[1], format="{:.2f}"),
    )


def training_and_test(X: ArrayLike, y: ArrayLike, X_test: ArrayLike, y_test: ArrayLike) -> None:
    """Errors on the first m rows, which are fitted, and on test rows. X has its column of ones."""
    X, y, X_test, y_test = (np.array(part, float) for part in (X, y, X_test, y_test))
    sizes = np.unique(np.geomspace(X.shape[1], len(X), 40).round().astype(int)).tolist()
    weights = {m: lsq.lstsq(X[:m], y[:m]) for m in sizes}
    shown, top = 40, 1.5 * y_test.var()
    low, high = y.min() - 0.4 * np.ptp(y), y.max() + 0.4 * np.ptp(y)
    figure, (left, right) = live.subplots(1, 2, width_ratios=[2, 3])
    left.set(xlim=(y.min() - 0.1 * np.ptp(y), y.max() + 0.1 * np.ptp(y)), ylim=(low, high))
    left.set(
        xlabel=_("true $y$"),
        ylabel=_(r"predicted $\hat y$"),
        title=_(t"Up to {shown} rows of each"),
    )
    left.plot([low, high], [low, high], color=PALE, linewidth=1.5)
    right.set(xscale="log", xlabel=_("training rows, $m$"), ylabel="MSE", ylim=(-0.03 * top, top))
    right.set_title(_("The two errors"))
    right.xaxis.set_major_formatter("{x:g}")
    right.xaxis.set_minor_formatter("")
    right.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    parts = {
        "training": {m: (X[:m], y[:m]) for m in sizes},
        "test": dict.fromkeys(sizes, (X_test, y_test)),
    }
    errors, marks = {}, {}
    for name, label, style, dot, colour in [
        ("training", _("training"), "-", "o", BLUE),
        ("test", _("test"), "--", "^", ORANGE),
    ]:
        errors[name] = {m: np.mean((A @ weights[m] - b) ** 2) for m, (A, b) in parts[name].items()}
        right.plot(sizes, list(errors[name].values()), style, color=colour)
        marks[name] = (
            line(left, f"{name} rows", dot, color=colour, markersize=6),
            line(right, name, dot, color=colour, markersize=12, label=label),
        )
    right.legend(loc="upper right", fontsize=14)

    def update(m: int) -> str:
        lost = 0
        for name, (rows, dot) in marks.items():
            A, b = parts[name][m]
            predicted = A[:shown] @ weights[m]
            rows.set_data(b[:shown], predicted)
            lost += int(np.sum((predicted < low) | (predicted > high)))
            trace(dot, (m, errors[name][m]))
        training, test = errors["training"][m], errors["test"][m]
        said = _(t"Training MSE: {training:.0f}     Test MSE: {test:.0f}")
        if test > top:
            said += " " + _("(off the picture)")
        if lost:
            said += "     " + _(t"Rows cut off: {lost}")
        return said

    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Left: predicted against true values for training rows and test rows. Right: as the "
            "number of training rows grows, the training error rises from zero and the test error "
            "falls from far above, until the two nearly meet."
        ),
        m=live.Slider("m", sizes, sizes[len(sizes) // 3], format="{:.0f}"),
    )


def likelihood(x: ArrayLike, y: ArrayLike) -> None:
    """Bell curves round a line, and the likelihood and the MSE against the line's slope."""
    X, targets, (intercept, best) = _line_problem(x, y)
    inputs = X[:, 1]
    slopes = best + live.steps(-1, 1, 0.02)
    squares = np.sum((targets - intercept - np.outer(slopes, inputs)) ** 2, axis=1)
    figure, (left, right) = live.subplots(1, 2)
    ends = _data_plane(left, inputs, targets, margin=2)
    left.set_title(_("A bell curve at each point"))
    right.set(
        xlim=(slopes[0] - 0.05, slopes[-1] + 0.05), ylim=(-0.04, 1.28), xlabel=_("slope $w_1$")
    )
    right.set(
        yticks=[0, 0.5, 1], ylabel=_("share of its largest value"), title=_("Likelihood and MSE")
    )
    right.locator_params(axis="x", nbins=5)
    right.plot(slopes, squares / squares.max(), "--", color=BLUE, label="MSE")
    right.plot([best, best], [-0.04, 1], ":", color=GREY, linewidth=1.5)
    graph, bells = line(left, "line", color=BLUE), line(left, "bells", color=GREY, linewidth=1.3)
    bars = line(left, "densities", color=GREEN, linewidth=4, solid_capstyle="butt")
    dots = line(left, "points", "o", color=INK)
    dots.set_data(inputs, targets)
    curve = line(right, "likelihoods", color=GREEN, label=_("likelihood"))
    on_curve = line(right, "likelihood", "o", color=GREEN, markersize=11, clip_on=False)
    on_bowl = line(right, "mse", "s", color=BLUE, markersize=10, clip_on=False)
    right.legend(loc="upper center", ncols=2, fontsize=14)
    z, width = np.linspace(-3, 3, 31), 0.14 * np.ptp(inputs)

    def update(slope: float, sigma: float) -> str:
        predictions = intercept + slope * inputs
        r = targets - predictions
        graph.set_data(ends, intercept + slope * ends)
        outline = np.c_[width * bell(sigma * z, sigma), sigma * z]
        outline = np.vstack([(0, -3 * sigma), outline, (0, 3 * sigma), (0, -3 * sigma)])
        trace(bells, strokes(np.c_[inputs, predictions][:, None] + outline))
        trace(
            bars,
            segments(np.c_[inputs, targets], np.c_[inputs + width * bell(r, sigma), targets]),
        )
        curve.set_data(slopes, np.exp((squares.min() - squares) / (2 * sigma**2)))
        trace(on_curve, (slope, np.exp((squares.min() - r @ r) / (2 * sigma**2))))
        trace(on_bowl, (slope, r @ r / squares.max()))
        return _(t"likelihood = {bell(r, sigma).prod():.3g}     MSE = {np.mean(r**2):.3f}")

    live.show(
        figure,
        update,
        moving=[graph, bells, bars, dots, curve, on_curve, on_bowl],
        description=_(
            "Left: a line with a sideways bell curve at each data point, and a bar for the bell's "
            "height there. Right: the likelihood and the MSE, both against the slope. The peak of "
            "one lies exactly over the lowest point of the other."
        ),
        slope=live.Slider(_("slope"), slopes, best + 0.3, special=[best], format="{:.2f}"),
        sigma=live.Slider(_("noise σ"), live.steps(0.3, 1.2, 0.05), 0.5, format="{:.2f}"),
    )


def repeated_samples(truth: ArrayLike) -> None:
    """Lines fitted to many samples from one true line, and the cloud of their weights."""
    centre = np.array(truth, float)
    noise = np.random.default_rng(2).normal(size=(100, 100))  # a column for each sample
    figure, (left, right) = live.subplots(1, 2)
    ends = np.array([-1.0, 2.0])
    left.set(xlim=ends, xlabel="$x$", ylabel="$y$", title=_("One sample, and 25 fitted lines"))
    true_ends = centre[0] + centre[1] * ends
    left.set_ylim(true_ends.min() - 3, true_ends.max() + 3)
    cross = _weights_plane(right, centre, 2.4, 1.9)
    right.set_title(_("The weights from 100 samples"))
    fits = line(left, "fits", color=SKY, linewidth=1)
    true_line = line(left, "truth", "--", color=INK, linewidth=2)
    true_line.set_data(ends, true_ends)
    sample = line(left, "sample", "o", color=INK, markersize=4)
    cloud = line(right, "cloud", "o", color=BLUE, markersize=3.5, markeredgewidth=0)
    region = line(right, "region", color=ORANGE, linewidth=2)

    def update(m: int, sigma: float) -> str:
        X = np.column_stack([np.ones(m), -1 + 3 * (np.arange(m) + 0.5) / m])
        Y = (X @ centre)[:, None] + sigma * noise[:m]
        W = np.linalg.solve(X.T @ X, X.T @ Y).T
        heights = W[:25] @ [np.ones(2), ends]
        trace(fits, strokes(np.stack(np.broadcast_arrays(ends, heights), axis=-1)))
        sample.set_data(X[:, 1], Y[:, 0])
        trace(cloud, W)
        # A χ² variable with two degrees of freedom exceeds −2 ln p with probability p.
        trace(region, ellipses(centre, X.T @ X, -2 * np.log(0.05) * sigma**2))
        seen, theory = W[:, 1].std(ddof=1), sigma / (np.sqrt(m) * X[:, 1].std())
        return _(t"Standard deviation of the slope: {seen:.3f} here, {theory:.3f} in theory.")

    live.show(
        figure,
        update,
        moving=[fits, true_line, sample, cloud, region, cross],
        description=_(
            "Left: a dashed true line, one noisy sample of it, and a fan of lines fitted to other "
            "samples. Right: the fitted intercepts and slopes as a cloud round the true pair, with "
            "an ellipse that holds most of them."
        ),
        m=live.Slider("m", [4, 5, 6, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 100], 10),
        sigma=live.Slider(_("noise σ"), live.steps(0, 1, 0.05), 1, format="{:.2f}"),
    )


def _line_problem(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Array]:
    """X with its column of ones, a copy of y, and the best intercept and slope."""
    fit = lsq.fit_linear(x, y)
    if len(fit.coef) != 1 or fit.rank < 2:
        raise ValueError(
            "This figure needs a single feature x, with at least two different values."
        )
    targets = np.array(y, float).ravel()
    return np.c_[np.ones(len(targets)), x], targets, np.r_[fit.intercept, fit.coef]


def _weights_plane(axes: Axes, centre: Array, across: float, up: float) -> Line2D:
    """Set up the axes round a cross at `centre`, and return the cross."""
    xlim, ylim = (centre[0] - across, centre[0] + across), (centre[1] - up, centre[1] + up)
    plane(axes, xlim, ylim, xlabel=_("intercept $w_0$"), ylabel=_("slope $w_1$"))
    return axes.plot(*centre, "+", color=INK, markersize=14, markeredgewidth=2.5, zorder=3)[0]


def _data_plane(axes: Axes, x: Array, y: Array, margin: float) -> Array:
    """Make room for the points, and return the two ends of the x axis."""
    ends = np.array([x.min() - 0.1 * np.ptp(x), x.max() + 0.2 * np.ptp(x)])
    axes.set(xlim=ends, ylim=(y.min() - margin, y.max() + margin), xlabel="$x$", ylabel="$y$")
    return ends
