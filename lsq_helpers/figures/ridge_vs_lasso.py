"""Figures for chapter 7: why the lasso gives zeros and ridge does not."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PINK, SKY, YELLOW
from .drawing import CIRCLE, ellipses, line, number, plane, segments, trace, vector
from .path_panels import column_labels, lam_axis, log_lams

_ = translator(__file__)

DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]], float)
DASHES = ["-", "--", "-.", ":", (0, (7, 2)), (0, (3, 1, 1, 1, 1, 1))]


def contours(optimum: ArrayLike, correlation: float) -> None:
    """The contours of the error touching ridge's disc and the lasso's diamond."""
    start = np.array(optimum, float)
    if start.shape != (2,):
        raise ValueError(f"`optimum` must be two weights, but has shape {start.shape}.")
    if not abs(correlation) < 1:
        raise ValueError("`correlation` must lie strictly between −1 and 1.")
    reach = max(1, np.abs(start).max() / 1.6)
    figure, (left, right) = live.subplots(1, 2, size=(10, 4.2))
    for axes in (left, right):
        plane(axes, (-2.5 * reach, 3.3 * reach), (-2.3 * reach, 2.3 * reach), xlabel="$w_1$")
        axes.set_ylabel("$w_2$", rotation=0)
        axes.locator_params(nbins=6)
    left.set_title(_("Ridge: a disc"), color=BLUE)
    right.set_title(_("Lasso: a diamond"), color=ORANGE)
    ridge_marks, draw_ridge = _touching(left, "ridge", BLUE, CIRCLE, 2)
    lasso_marks, draw_lasso = _touching(right, "lasso", ORANGE, DIAMOND, 1)

    def update(lam: float, correlation: float, optimum: Array) -> str:
        X, y = _two_features(optimum, correlation)
        gram = X.T @ X / len(X)
        ridge, lasso = lsq.fit_ridge(X, y, lam).coef, lsq.fit_lasso(X, y, lam).coef
        ridge_route, lasso_route = _routes(*optimum, correlation)
        draw_ridge(optimum, gram, ridge, ridge_route)
        draw_lasso(optimum, gram, lasso, lasso_route)
        zeros = np.abs(lasso) < 1e-12  # at a kink, rounding may leave 1e-16
        verdicts = [
            _("neither weight is zero"),
            _("w₁ is zero"),
            _("w₂ is zero"),
            _("both are zero"),
        ]
        verdict = verdicts[zeros @ [1, 2]]
        return _(t"ridge w = {vector(ridge)}        lasso w = {vector(lasso)}   ({verdict})")

    kinks = _kinks(start, correlation)
    live.show(
        figure,
        update,
        moving=[ridge_marks, lasso_marks],
        description=_(
            "Two planes of weights. In each, an elliptical contour of the error, centred on the "
            "least-squares point, just touches a ball round the origin: a disc for ridge, a "
            "diamond for the lasso. As λ grows, the lasso's touching point reaches a corner."
        ),
        lam=live.Slider("λ", live.steps(0, 5, 0.05) * reach, 1, special=kinks, format="{:.2f}"),
        correlation=live.Slider(
            _("correlation ρ"), live.steps(-0.9, 0.9, 0.1), correlation, format="{:.2f}"
        ),
        optimum=live.Handle(_("the least-squares point"), right, start, snap=0.05),
    )


def _touching(
    axes: Axes, name: str, colour: str, shape: Array, norm: int
) -> tuple[list[Line2D | Polygon], Callable[[Array, Array, Array, Array], None]]:
    """One panel's artists, and the function that places them."""
    ball = Polygon(shape, gid=f"{name} ball", fc=to_rgba(colour, 0.22), ec=colour, linewidth=2.5)
    axes.add_patch(ball)
    others = line(axes, f"{name} contours", color=PALE, linewidth=1.2, zorder=0.5)
    route = line(axes, f"{name} route", ":", color=colour, linewidth=2)
    contour = line(axes, f"{name} contour", color=INK, linewidth=2)
    centre = line(axes, f"{name} centre", "+", color=INK, markersize=13, markeredgewidth=2.5)
    centre.set_clip_on(False)
    solution = line(axes, name, "o", color=colour, markersize=12, markeredgecolor="white")

    def draw(optimum: Array, gram: Array, w: Array, route_points: Array) -> None:
        ball.set_xy(np.linalg.norm(w, norm) * shape)
        trace(others, ellipses(optimum, gram, np.square([0.5, 1, 1.5, 2])))
        trace(contour, ellipses(optimum, gram, (w - optimum) @ gram @ (w - optimum)))
        trace(route, route_points)
        trace(centre, optimum)
        trace(solution, w)

    return [ball, others, route, contour, centre, solution], draw


def _two_features(optimum: ArrayLike, correlation: float) -> tuple[Array, Array]:
    """Standardised data with this correlation, which these weights fit exactly."""
    first, other = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
    X = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * other])
    return X, X @ np.asarray(optimum)


def _kinks(optimum: Array, correlation: float) -> list[float]:
    """The λ where the smaller weight reaches zero, and the λ where the larger one does."""
    sign = np.sign(optimum.prod())
    first = 2 * np.abs(optimum).min() * (1 + sign * correlation)
    return [first, lsq.lambda_max(*_two_features(optimum, correlation))]


@lru_cache(maxsize=1)
def _routes(w1: float, w2: float, correlation: float) -> tuple[Array, Array]:
    """Where each solution goes as λ runs from zero to infinity."""
    X, y = _two_features((w1, w2), correlation)
    ridge = lsq.ridge_path(X, y, [0, *np.geomspace(0.01, 100, 24)])
    return ridge.coefs, lsq.lasso_path(X, y, [0, *_kinks(np.array([w1, w2]), correlation)]).coefs


def thresholding(z: float) -> None:
    """One weight's objective under each penalty, and the map from z to its minimiser."""
    unit = max(1, np.ceil(abs(z) / 3))
    reach = 3 * unit
    grid = np.linspace(-reach, reach, 121)
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=(-reach, reach), xlabel="$w$", ylabel=_("objective"))
    left.set_ylim(-0.08 * reach**2, 1.2 * reach**2)
    left.set_title(_("The lowest point of each objective"))
    left.axvline(0, color=PALE, linewidth=1.2, zorder=0)
    plane(right, (-reach, reach), (-reach, reach), xlabel=_("least-squares weight $z$"))
    right.set(aspect="auto", ylabel=_("penalised weight"), title=_("The same, for every $z$"))
    right.plot(grid, grid, ":", color=GREY, linewidth=1.5, label=_("no penalty"))
    marks = {
        name: [
            line(left, f"{name} objective", style, color=colour),
            line(left, f"{name} lowest", dot, color=colour, markersize=11),
            line(right, f"{name} map", style, color=colour, label=label),
            line(right, name, dot, color=colour, markersize=11, clip_on=False),
        ]
        for name, label, colour, style, dot in [
            ("ridge", _("ridge"), BLUE, "--", "s"),
            ("lasso", _("lasso"), ORANGE, "-", "o"),
        ]
    }
    right.legend(loc="upper left")

    def update(lam: float, z: float) -> str:
        inputs = np.sort(np.clip([*grid, -lam / 2, lam / 2], -reach, reach))
        ridge, lasso = z / (1 + lam), float(lsq.soft_threshold(z, lam / 2))
        for name, power, w, outputs in [
            ("ridge", 2, ridge, inputs / (1 + lam)),
            ("lasso", 1, lasso, lsq.soft_threshold(inputs, lam / 2)),
        ]:
            objective, lowest, mapping, dot = marks[name]
            objective.set_data(grid, (grid - z) ** 2 + lam * np.abs(grid) ** power)
            trace(lowest, (w, (w - z) ** 2 + lam * abs(w) ** power))
            mapping.set_data(inputs, outputs)
            trace(dot, (z, w))
        return _(
            t"z = {number(z)}:   ridge gives {number(ridge)},   the lasso gives {number(lasso)}"
        )

    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Left: one weight's objective, a parabola for ridge and a curve with a kink at zero "
            "for the lasso. Right: the best weight against z, a line of smaller slope for ridge "
            "and, for the lasso, a line that is flat at zero for z between −λ/2 and λ/2."
        ),
        lam=live.Slider(
            "λ", live.steps(0, 4, 0.1) * unit, 1, special=[2 * abs(z)], format="{:.1f}"
        ),
        z=live.Slider("z", live.steps(-3, 3, 0.1) * unit, z, format="{:.1f}"),
    )


def paths(X: ArrayLike, y: ArrayLike, lams: ArrayLike, names: Sequence[str], named: int) -> None:
    """Ridge and lasso weights against λ. The `named` longest-lasting lasso weights get colours."""
    lam_max, grid = lsq.lambda_max(X, y), log_lams(lams)
    slider = live.Slider("λ", grid, grid[len(grid) // 4], special=[lam_max] if lam_max else [])
    grid = np.array(slider.values)
    coefs = {"ridge": lsq.ridge_path(X, y, grid).coefs, "lasso": lsq.lasso_path(X, y, grid).coefs}
    last_alive = (grid[:, None] * (coefs["lasso"] != 0)).max(axis=0)
    leaders = np.argsort(-last_alive, kind="stable")[:named]
    names, labels = list(names), column_labels(names, len(last_alive))

    figure, panels = live.subplots(1, 2, sharey=True)
    titles = _("Ridge"), _("Lasso")
    marks = {}
    for axes, title, (name, path) in zip(panels, titles, coefs.items(), strict=True):
        lam_axis(axes, grid)
        axes.set(title=title, ylabel=_("weight"))
        axes.tick_params(labelleft=True)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.plot(grid, np.delete(path, leaders, axis=1), color="#a8a8a8", linewidth=1)
        axes.set_prop_cycle(color=[BLUE, ORANGE, GREEN, PINK, YELLOW, SKY], linestyle=DASHES)
        coloured = axes.plot(grid, path[:, leaders])
        cursor = line(axes, f"{name} cursor", color=INK, linewidth=1.2)
        dots = line(axes, name, "o", color=INK, markersize=5, clip_on=False, in_layout=False)
        marks[name] = cursor, dots
    panels[0].legend(coloured, [labels[j] for j in leaders], loc="upper right")
    heights = panels[0].get_ylim()

    def update(lam: float) -> str:
        w = {name: path[slider.values.index(lam)] for name, path in coefs.items()}
        for name, (cursor, dots) in marks.items():
            trace(cursor, segments((lam, heights[0]), (lam, heights[1])))
            alive = w[name][w[name] != 0]
            dots.set_data(np.full(len(alive), lam), alive)
        kept = [names[j] for j in np.flatnonzero(w["lasso"])]
        ridge = _(t"Ridge keeps {np.count_nonzero(w['ridge'])} of {len(names)} weights.")
        if 0 < len(kept) <= 8:
            return _(t"{ridge}   The lasso keeps {len(kept)}: {', '.join(kept)}.")
        return _(t"{ridge}   The lasso keeps {len(kept)}.")

    live.show(
        figure,
        update,
        moving=list(marks.values()),
        description=_(
            "Every weight against λ on a logarithmic axis. Ridge's weights fade towards zero "
            "together; the lasso's reach it one after another. A cursor marks the current λ, with "
            "a dot on each weight that is not zero."
        ),
        lam=slider,
    )


def lp_ball(w: ArrayLike) -> None:
    """What one weight costs under an Lp penalty, and the penalty's unit ball."""
    sizes = np.abs(np.array(w, float))
    example = f"w = ({', '.join(f'{value:g}' for value in np.array(w, float))})".replace("-", "−")
    half = np.r_[0, np.geomspace(1e-6, 0.04, 12), live.steps(0.05, 1.6, 0.01)]
    grid = np.r_[-half[::-1], half]
    figure, (left, right) = live.subplots(1, 2)
    left.set(xlim=(-1.6, 1.6), ylim=(-0.05, 2), xlabel="$w$", ylabel="$|w|^p$")
    left.set_title(_("The penalty on one weight"))
    plane(right, (-1.6, 1.6), (-1.2, 1.2), xlabel="$w_1$", ylabel="$w_2$", yticks=[-1, 0, 1])
    right.set_title(_(r"The ball $\Vert w\Vert_p \leq 1$"))
    left.plot(grid, np.abs(grid), ":", color=GREY, linewidth=1.5)
    right.fill(*DIAMOND.T, fill=False, linestyle=":", color=GREY, linewidth=1.5)
    cost = line(left, "cost", color=GREEN)
    (ball,) = right.fill(*CIRCLE.T, gid="ball", fc=to_rgba(GREEN, 0.22), ec=GREEN, linewidth=2.5)

    def update(p: float) -> str:
        cost.set_data(grid, np.minimum(np.abs(grid) ** p, 3))
        directions = CIRCLE.round(12)  # so that points on the axes are exactly on them
        ball.set_xy(directions / np.linalg.norm(directions, p, axis=1, keepdims=True))
        if p < 1:
            return _(t"{example}:   Σ|wⱼ|ᵖ = {np.sum(sizes**p):.2f}.   The ball is not convex.")
        return _(t"{example}:   ‖w‖ₚ = {np.linalg.norm(sizes, p):.2f}.   The ball is convex.")

    powers = [*live.steps(0.05, 2, 0.05), 2.5, 3, 4, 6, 10, 20, np.inf]
    live.show(
        figure,
        update,
        moving=[cost, ball],
        description=_(
            "Left: the cost |w| to the power p of one weight. Right: the unit ball, a four-pointed "
            "star for p below 1, a diamond at 1, a disc at 2 and a square at infinity."
        ),
        p=live.Slider("p", powers, 2, special=[1]),
    )
