"""Figures for chapter 8: the path of gradient descent, its limit, its speed and its penalties."""

import numpy as np
from numpy.typing import ArrayLike

from .. import live
from ..inputs import Array
from ..iterative import curvatures, descent, gradient, ista, subgradient_descent
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE
from .descent_panels import bowl, if_out_of_view, round_steps, two_weights, until_lost
from .drawing import arrow, ellipses, line, number, plane, segments, trace, vector
from .error_panels import legend_above

_ = translator(__file__)


def walk(X: ArrayLike, y: ArrayLike, lr: float) -> None:
    """Descent from zero, step by step. X is a column of ones and a column of x."""
    X, y, best = two_weights(X, y)
    limit = 2 / curvatures(X)[0][-1]
    if not 0 < lr < limit:
        raise ValueError(f"On these data `lr` must lie between 0 and {limit:.4g}.")
    path = descent(X, y, np.zeros(2), 40, lr)
    x = X[:, 1]
    ends = np.array([x.min(), x.max()]) + np.ptp(x) * np.array([-0.1, 0.1])
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=ends, xlabel="$x$", ylabel="$y$", title=_("The line"))
    left.plot(x, y, "o", color=INK)
    left.plot(
        ends, best[0] + best[1] * ends, ":", color=GREY, linewidth=2, label=_("least squares")
    )
    left.update_datalim([(end, w0 + w1 * end) for end in ends for w0, w1 in path])
    left.legend(loc="lower left")
    bowl(right, X, best, path)
    right.set_title(_("Its two weights"))
    fit = line(left, "line", color=BLUE)
    misses = line(left, "residuals", color=ORANGE, linewidth=2)
    trail = line(right, "path", "o-", color=BLUE, linewidth=1.5, markersize=6)
    downhill = line(right, "downhill", color=ORANGE)
    head = np.ptp(right.get_ylim()) / 20

    def update(steps: int) -> str:
        w = path[steps]
        g = gradient(X, y, w)
        fit.set_data(ends, w[0] + w[1] * ends)
        trace(misses, segments(np.c_[x, y], np.c_[x, X @ w]))
        trace(trail, path[: steps + 1])
        trace(downhill, arrow(w, w - limit / 3 * g, head))
        mse = np.mean((X @ w - y) ** 2)
        return _(t"w = {vector(w, 3)}      MSE = {mse:.4f}      gradient = {vector(g, 3)}")

    live.show(
        figure,
        update,
        moving=[misses, fit, downhill, trail],
        description=_(
            "Left: the data and the current line, which swings towards the least-squares line. "
            "Right: its intercept and slope on the contours of the error, following a curved path "
            "to the minimum. An arrow points downhill, at right angles to the contours."
        ),
        steps=live.Slider(_("steps taken"), range(41), 0, format="{:.0f}"),
    )


def step_size(X: ArrayLike, y: ArrayLike, start: ArrayLike) -> None:
    """The path for each learning rate, and its error along the two eigenvectors."""
    X, y, best = two_weights(X, y)
    first, steps = np.array(start, float), 20
    (mu, L), V = curvatures(X)
    V *= np.where((first - best) @ V < 0, -1, 1)  # so that both errors open positive
    figure, (left, right) = live.subplots(1, 2)
    bowl(left, X, best, [first, 2 * best - first])
    left.set_title(_(t"{steps} steps"))
    reach = np.hypot(*left.viewLim.size) / 2
    right.set(xlim=(-0.5, steps + 0.5), ylim=(-reach, reach), xlabel=_("step $k$"))
    right.set(xticks=range(0, steps + 1, 5), ylabel=_("error along each direction"))
    right.axhline(0, color=PALE, linewidth=1.2, zorder=0)
    errors = []
    for v, name, label, dash, dot, colour in [
        (V[:, 0], "flat", _("flat direction"), "--", "s", GREEN),
        (V[:, 1], "steep", _("steep direction"), "-", "o", ORANGE),
    ]:
        left.plot(*(best + np.outer([-reach, reach], v)).T, dash, color=colour, linewidth=1.5)
        errors.append(line(right, name, dot + dash, color=colour, lw=2, ms=6, label=label))
    legend_above(right)
    trail = line(left, "path", "o-", color=BLUE, linewidth=1.8, markersize=6)
    quickest, limit = 2 / (L + mu), 2 / L

    def update(lr: float, start: Array) -> str:
        path = until_lost(left, descent(X, y, start, steps, lr))
        trace(trail, path)
        for artist, along in zip(errors, ((path - best) @ V).T, strict=True):
            artist.set_data(np.arange(len(path)), along)
        verdict = {
            quickest: _("The best learning rate."),
            limit: _("The limit: it bounces for ever."),
        }.get(lr, _("It diverges.") if lr > limit else _("It converges."))
        factors = _(t"Each step: flat × {number(1 - lr * mu)}, steep × {number(1 - lr * L)}.")
        return f"{factors}   {verdict}{if_out_of_view(left, path)}"

    grid = round_steps(1.25 * limit, 90)
    live.show(
        figure,
        update,
        moving=[trail, errors],
        description=_(
            "Left: the path of gradient descent on elliptical contours, with their flat and steep "
            "axes. Right: the error along each axis against the step. As the learning rate grows, "
            "the steep error starts to alternate in sign, and past the limit it grows."
        ),
        lr=live.Slider(
            _("learning rate η"), grid, grid[9], special=[quickest, limit], format="{:.4g}"
        ),
        start=live.Handle(_("the start"), left, first),
    )


def rate(kappa: float) -> None:
    """Descent at the best step on bowls of any condition number, against the predicted rate."""
    if not 1 <= kappa < np.inf:
        raise ValueError("A condition number is finite, and at least 1.")
    steps, start = np.arange(101), np.array([-2.4, 1.0])
    figure, (left, right) = live.subplots(1, 2)
    plane(left, (-2.8, 1.4), (-1.6, 1.6), xlabel=_("flat direction"), ylabel=_("steep direction"))
    left.set(title=_("100 steps, with two weights"), yticks=[-1, 0, 1])
    left.plot(0, 0, "+", color=INK, markersize=15, markeredgewidth=2.5)
    right.set(yscale="log", xlim=(-3, 103), ylim=(1e-6, 2), xlabel=_("step $k$"))
    right.set_ylabel(_("error ÷ first error"))
    rings = line(left, "contours", color=PALE, linewidth=1.2)
    trail = line(left, "path", color=BLUE, linewidth=1.3)
    last = line(left, "last", "o", color=BLUE, markeredgecolor="white", markersize=11)
    predicted = line(right, "predicted", color=INK, linewidth=1.8, label=_("predicted"))
    measured = {
        2: line(right, "2 weights", "o", color=BLUE, label=_("2 weights")),
        20: line(right, "20 weights", "^", color=ORANGE, label=_("20 weights")),
    }
    legend_above(right)

    def update(kappa: float) -> str:
        factor = (kappa - 1) / (kappa + 1)
        predicted.set_data(steps, np.maximum(factor**steps, 1e-30))
        for n, dots in measured.items():
            X = np.diag(np.sqrt(n / 2 * kappa ** np.linspace(0, 1, n)))  # curvatures from 1 to κ
            path = descent(X, np.zeros(n), np.resize(start, n), 100, 2 / (kappa + 1))
            error = np.linalg.norm(path, axis=1)
            dots.set_data(steps[::4], np.maximum(error[::4] / error[0], 1e-30))
            if n == 2:
                trace(trail, path)
                trace(last, path[-1])
        trace(rings, ellipses((0, 0), np.diag([1 / kappa, 1]), np.square([0.4, 0.8, 1.2, 1.6])))
        if kappa == 1:
            return _("A round bowl: one step lands on the minimum.")
        needed = np.ceil(np.log(1e-6) / np.log(factor))
        return _(
            t"Each step multiplies the error by {factor:.3f}.   Six digits take {needed:.0f} steps."
        )

    decade = np.array([1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8])
    grid = [*decade, *10 * decade, *100 * decade, 1000]
    live.show(
        figure,
        update,
        moving=[rings, trail, last, predicted, *measured.values()],
        description=_(
            "Left: descent zigzagging along a valley that narrows as κ grows. Right: the error "
            "against the step on a logarithmic axis. With two weights it lies on the predicted "
            "straight line; with twenty it lies a little below, and parallel."
        ),
        kappa=live.Slider(_("κ of XᵀX"), grid, kappa, format="{:g}"),
    )


def penalties(X: ArrayLike, y: ArrayLike, start: ArrayLike, lam: float) -> None:
    """Descent with an L2 term, with an L1 term, and with proximal steps, all on both weights."""
    X, y, best = two_weights(X, y)
    first, steps = np.array(start, float), 60
    largest = max(lam, 0.8 * np.abs(gradient(X, y, np.zeros(2))).max()) or 1
    lr = min(0.1, 1 / (curvatures(X)[0][-1] + 2 * largest))  # safe at the largest λ too
    figure, (left, right) = live.subplots(1, 2)
    bowl(left, X, best, [first, np.zeros(2)])
    left.set_title(_(t"{steps} steps"))
    left.axvline(0, color=GREY, linewidth=1, zorder=0)
    left.axhline(0, color=GREY, linewidth=1, zorder=0)
    right.axhline(0, color=GREY, linewidth=1, zorder=0)
    heights = min(first[0], best[0], 0) - 1.2 * lr * largest, max(first[0], best[0], lr * largest)
    right.set(xlim=(0, steps), ylim=np.add(heights, (0, 0.1 * np.ptp(heights))))
    right.set(xlabel=_("step $k$"), ylabel=_("intercept $w_0$"))
    marks = {
        name: [
            line(left, f"{name} path", dash, color=colour, linewidth=width, zorder=layer),
            line(left, f"{name} end", dot, color=colour, markersize=10, mec="white", zorder=3),
            line(right, name, dash, color=colour, linewidth=width, zorder=layer, label=label),
        ]
        # Thin lines lie over thick ones, so that both show where they coincide.
        for name, label, dash, dot, colour, width, layer in [
            ("L2", "L2", "--", "s", BLUE, 2.5, 2.1),
            ("L1, autograd", _("L1, autograd"), "-", "^", GREEN, 1.3, 2.2),
            ("L1, proximal", _("L1, proximal"), "-", "o", ORANGE, 3.5, 2),
        ]
    }
    legend_above(right)

    def update(lam: float) -> str:
        solvers = descent, subgradient_descent, ista
        paths = [solver(X, y, first, steps, lr, lam) for solver in solvers]
        for (trail, end, history), path in zip(marks.values(), paths, strict=True):
            trace(trail, path)
            trace(end, path[-1])
            history.set_data(np.arange(steps + 1), path[:, 0])
        l2, autograd, proximal = (
            number(path[-1, 0], 4) if path[-1, 0] else _("exactly 0") for path in paths
        )
        return _(
            t"w₀ at the end.   L2: {l2}     L1, autograd: {autograd}     L1, proximal: {proximal}"
        )

    grid = np.r_[0, round_steps(largest, 50)]
    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Three paths of penalised descent, in the plane and as the intercept against the step. "
            "With an L2 term the intercept settles near zero. With an L1 term and autograd it "
            "jitters about zero. With proximal steps it reaches zero and stays there."
        ),
        lam=live.Slider("λ", grid, lam),
    )
