"""Figures for chapter 9: momentum, mini-batches, and a race between lasso solvers."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import iterative, live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PINK
from .descent_panels import bowl, if_out_of_view, round_steps, two_weights, until_lost
from .drawing import line, segments, trace
from .error_panels import legend_above

_ = translator(__file__)


def momentum(X: ArrayLike, y: ArrayLike, start: ArrayLike) -> None:
    """The path with momentum, beside a map of its speed for every learning rate and β."""
    X, y, best = two_weights(X, y)
    first = np.array(start, float)
    mu, L = h = iterative.curvatures(X)[0]
    tuned = 4 / np.sqrt(h).sum() ** 2, ((L**0.5 - mu**0.5) / np.sqrt(h).sum()) ** 2
    grid = round_steps(4 / L, 60)
    figure, (left, right) = live.subplots(1, 2)
    bowl(left, X, best, [first, 1.4 * best - 0.4 * first])
    left.set_title(_("40 steps"))
    lrs, betas = np.linspace(grid[0] / 20, 1.02 * grid[-1], 240), np.linspace(0, 0.999, 160)
    rates = _rate(lrs, betas[:, None], h)
    shades = right.contourf(
        lrs,
        betas,
        -1 / np.log10(rates.clip(1e-9, 1 - 1e-9)),
        levels=[0, 10, 15, 25, 50, 100],
        colors=["#4a98c9", "#7db8da", "#a9cfe5", "#cde0f1", "#e3eef8", "#f3f7fc"],
        extend="max",
    )
    figure.colorbar(shades, label=_("steps for each digit"))
    right.fill([2 / L, 4 / L, lrs[-1], lrs[-1]], [0, 1, 1, 0], color="#f7dfcf", linewidth=0)
    right.plot([2 / L, 4 / L], [0, 1], color=ORANGE, linewidth=1.5)
    right.text(3.4 / L, 0.12, _("diverges"), color=INK, ha="center")
    right.plot(*tuned, "*", color="white", markeredgecolor=INK, markersize=17)
    right.set(xlim=(0, lrs[-1]), ylim=(0, 1), xlabel=_("learning rate η"), ylabel=_("momentum β"))
    right.set_title(_("The speed of every setting"))
    trail = line(left, "path", "o-", color=BLUE, linewidth=1.5, markersize=4)
    last = line(left, "last", "o", color=ORANGE, markersize=10, markeredgecolor="white")
    setting = line(right, "setting", "o", color=INK, mec="white", markersize=10, clip_on=False)

    def update(lr: float, beta: float, start: Array) -> str:
        path = until_lost(left, iterative.momentum(X, y, start, 40, lr, beta))
        trace(trail, path)
        trace(last, path[-1])
        trace(setting, (lr, beta))
        factor = float(_rate(lr, beta, h))
        speed = _("It diverges.") if factor > 1 + 1e-9 else _("It bounces for ever.")
        if factor < 1 - 1e-9:
            steps = max(1, -1 / np.log10(max(factor, 1e-9)))
            speed = _(t"In the long run, {steps:.1f} steps for each digit.")
        elif lr < 2 * (1 + beta) / L:  # within the limit, so it is the flat direction that is slow
            speed = _("It converges, too slowly to see.")
        return _(t"Factor {factor:.3f}.   {speed}") + if_out_of_view(left, path)

    plain = 2 / (L + mu)
    live.show(
        figure,
        update,
        moving=[trail, last, setting],
        description=_(
            "Left: the path along a narrow valley, a slow zigzag without momentum and a quick run "
            "with it. Right: a map of the speed against learning rate and momentum. The fastest "
            "setting, a star, lies close to the slanting edge beyond which the path diverges."
        ),
        lr=live.Slider(
            _("learning rate η"), grid, plain, special=[plain, tuned[0]], format="{:.4g}"
        ),
        beta=live.Slider(_("momentum β"), live.steps(0, 0.98, 0.02), 0, special=[tuned[1]]),
        start=live.Handle(_("the start"), left, first),
    )


def _rate(lr: float | Array, beta: float | Array, curvatures: Array) -> Array:
    """The largest |z| with z² − (1 + β − ηh) z + β = 0, over the curvatures h."""
    half = np.max([np.abs(1 + beta - h * lr) for h in curvatures], 0) / 2
    return np.maximum(half + np.sqrt(np.maximum(half**2 - beta, 0)), np.sqrt(beta))


def noise_floor(X: ArrayLike, y: ArrayLike) -> None:
    """Mini-batch descent from zero, and the level at which its error stops falling."""
    X, y, best = two_weights(X, y)
    m, steps = len(y), 300
    h, V = iterative.curvatures(X)
    pulls = 2 * (X @ best - y)[:, None] * X @ V  # each row's gradient at the minimum
    rng = np.random.default_rng(0)
    orders = np.array([rng.permutation(m) for _step in range(steps)])
    first = np.mean((X @ best) ** 2) or 1

    @cache
    def run(batch: int, lr: float) -> Array:
        batches = np.roll(orders, -batch, axis=1)[:, :batch]  # each size has draws of its own
        return iterative.stochastic_descent(X, y, np.zeros(2), batches, lr)

    figure, (left, right) = live.subplots(1, 2)
    bowl(left, X, best, [np.zeros(2), 1.8 * best])
    left.set(xlabel="$w_1$", ylabel="$w_2$", title=_(t"{steps} steps from zero"))
    right.set(yscale="log", xlim=(0, steps), ylim=(1e-6 * first, 10 * first), xlabel=_("step $k$"))
    right.set_ylabel(_("MSE above its minimum"))
    trail = line(left, "path", color=BLUE, linewidth=1)
    centre = line(left, "centre", "+", color=INK, markersize=15, markeredgewidth=2.5)
    trace(centre, best)
    excess = line(right, "excess", color=BLUE, linewidth=1.3, label=_("measured"))
    floor = line(right, "floor", "--", color=ORANGE, label=_("predicted floor"))
    legend_above(right)

    def update(batch: int, lr: float) -> str:
        path = run(batch, lr)
        above = ((path - best) @ V) ** 2 @ h / 2
        variances = np.mean(pulls**2, axis=0) / batch * (m - batch) / (m - 1)
        level = np.sum(lr * variances / (2 * (2 - lr * h)))
        trace(trail, path)
        excess.set_data(np.arange(steps + 1), np.maximum(above, 1e-40))
        floor.set_data([0, steps], [max(level, 1e-40)] * 2)
        if batch == m:
            return _("Every row in every batch: there is no noise, and no floor.")
        found = _(
            t"Predicted floor {level:.2g}.   Mean of the last 200 steps {above[-200:].mean():.2g}."
        )
        return found + if_out_of_view(left, path)

    # A step beyond about 1/‖row‖² overshoots on a batch of one.
    lrs = 10 ** np.floor(np.log10(0.5 / np.mean(np.sum(X**2, axis=1)))) * 2.0 ** np.arange(-3, 1)
    sizes = [2**power for power in range((m - 1).bit_length())]
    live.show(
        figure,
        update,
        moving=[trail, centre, excess, floor],
        description=_(
            "Left: a path that runs to the minimum and then wanders round it in a cloud. Right: "
            "its error on a logarithmic axis, falling at first and then level. Larger batches and "
            "smaller steps lower that floor, and the full batch has none."
        ),
        batch=live.Slider(_("batch size b"), sizes, min(4, m), special=[m], format="{:.0f}"),
        lr=live.Slider(_("learning rate η"), lrs, lrs[-2]),
    )


def race(X: ArrayLike, y: ArrayLike, lams: ArrayLike) -> None:
    """Four lasso solvers from zero: how far each is from the minimum, and what it keeps."""
    X, y = np.array(X, float), np.array(y, float)
    penalty = live.Slider("λ", np.asarray(lams, float), np.sort(lams)[np.size(lams) // 2])
    answers = lsq.lasso_path(X, y, penalty.values).coefs
    X, y, n, passes = X - X.mean(axis=0), y - y.mean(), X.shape[1], 100
    zero, lr, scale = np.zeros(n), 1 / iterative.curvatures(X)[0][-1], np.mean(y**2) or 1
    results = {}
    for lam, answer in zip(penalty.values, answers, strict=True):
        stepping = iterative.subgradient_descent, iterative.ista, iterative.fista
        paths = [solver(X, y, zero, passes, lr, lam) for solver in stepping]
        paths.append(iterative.coordinate_descent(X, y, zero, passes, lam))
        W = np.array([*paths, np.tile(answer, (passes + 1, 1))])
        objective = np.mean((W @ X.T - y) ** 2, axis=2) + lam * np.abs(W).sum(axis=2)
        results[lam] = np.maximum(objective - objective[-1], 1e-20 * scale), W != 0

    names = ["subgradient", "ISTA", "FISTA", "coordinate", "exact"]
    labels = [_("subgradient"), "ISTA", "FISTA", _("coordinate"), _("exact")]
    colours, dashes = [PINK, BLUE, GREEN, ORANGE, INK], [":", "--", "-.", "-"]
    figure, (left, right) = live.subplots(1, 2)
    left.set(yscale="log", xlim=(0, passes), ylim=(1e-10 * scale, 3 * scale))
    left.set(xlabel=_("passes through the data"), ylabel=_("objective above its minimum"))
    left.grid(axis="y", color=PALE, linewidth=0.6)
    right.set(xlim=(0, n + 1), ylim=(4.6, -0.6), xlabel=_("column (a bar if it is kept)"))
    right.set_yticks(range(5), labels, fontsize=14)
    right.axhline(3.5, color=GREY, linewidth=1)
    curves = [
        line(left, name, dash, color=colour, label=label)
        for name, label, colour, dash in zip(names, labels, colours, dashes, strict=False)
    ]
    curves[0].set_zorder(3)  # at a small λ, ISTA runs along it and would hide it
    bars = [
        line(right, f"{name} kept", color=colour, linewidth=3, solid_capstyle="butt")
        for name, colour in zip(names, colours, strict=True)
    ]
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0)
    right.set_title(_("The weights that are not zero"))

    def update(lam: float, passes: int) -> str:
        gaps, alive = results[lam]
        for curve, gap in zip(curves, gaps, strict=False):
            curve.set_data(np.arange(passes + 1), gap[: passes + 1])
        for row, bar in enumerate(bars):
            places = np.c_[np.arange(1, n + 1), np.full(n, row)][alive[row, passes]]
            trace(bar, segments(places - (0, 0.33), places + np.array([0, 0.33])))
        counts = zip(labels, alive[:, passes].sum(axis=1), strict=True)
        kept = "   ".join(f"{label} {count}" for label, count in counts)
        return _(t"Weights kept:   {kept}")

    live.show(
        figure,
        update,
        moving=[curves, bars],
        description=_(
            "Left: four solvers' distance from the lasso's minimum, on a logarithmic "
            "axis. Coordinate descent falls fastest, then FISTA, then ISTA; the subgradient method "
            "stalls. Right: the weights that each keeps, above those of the exact answer."
        ),
        passes=live.Slider(_("passes"), range(1, passes + 1), 30, format="{:.0f}"),
        lam=penalty,
    )
