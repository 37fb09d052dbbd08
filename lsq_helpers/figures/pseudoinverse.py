"""Figures for chapter 5: the shortest solution, the SVD, and what small singular values do."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array, as_matrix, as_system
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PINK
from .drawing import CIRCLE, arrow, line, plane, segments, trace, vector
from .error_panels import legend_above

_ = translator(__file__)

# A letter with no symmetry, so that turns and mirror images can be told apart.
LETTER = np.array([[0, 0], [0, 4], [2.4, 4], [0, 4], [0, 2.2], [1.7, 2.2]]) / 7 - [0.1, 0.75]


def solution_line(A: ArrayLike, b: ArrayLike, x: ArrayLike) -> None:
    """The least-squares solutions of two equations of rank one, beside the plane of b."""
    A, b = (array.copy() for array in as_system(A, b))
    if A.shape != (2, 2) or lsq.rank(A) != 1:
        raise ValueError("For a line of solutions, `A` must be 2×2 and have rank 1.")
    U, _sigma, (row, null) = np.linalg.svd(A)
    inverse = lsq.pinv(A)
    x = np.asarray(x, float)
    reach = np.ceil(max(3, np.abs(inverse @ b).max(), np.abs(x).max() - 1) / 3)
    snap, size = 0.25 * reach, max(1, np.abs(b).max() / 8)
    readings = live.steps(-2, 10, 0.5) * size
    figure, (left, right) = live.subplots(1, 2, size=(10, 4.2), width_ratios=[1.4, 1])
    plane(left, (-5 * reach, 6 * reach), (-4 * reach, 4 * reach), xlabel="$x_1$", ylabel="$x_2$")
    limits = (-12 * size, 15 * size) if b.min() < 0 else (-3 * size, 12 * size)
    plane(right, limits, limits, xlabel=_("first equation"), ylabel=_("second equation"))
    left.set_title(_("The unknowns"))
    right.set_title(_("The right-hand sides"))
    _through_origin(left, row, _("row space"), -2.6 * reach)
    _through_origin(right, U[:, 0], _("column space"), 11.5 * size)
    circle = line(left, "circle", color=PALE, linewidth=2)
    solutions = line(left, "solutions", color=BLUE, label=_("solutions"))
    shortest = line(left, "shortest", "*", color=GREEN, markersize=19, label=_("the shortest"))
    point = line(left, "x", "o", color=ORANGE, markersize=11, label="$x$", clip_on=False)
    residual = line(right, "residual", ":", color=ORANGE)
    target = line(right, "b", "s", color=INK, markersize=10, label="$b$")
    image = line(right, "Ax", "o", color=ORANGE, markersize=11, label="$Ax$")
    left.legend(loc="lower right")
    right.legend(loc="lower right")

    def update(second: float, x: Array) -> str:
        wanted = np.array([b[0], second])
        best = inverse @ wanted
        # No hand can follow a slanting line exactly, so the line and the star catch a nearby x.
        if np.linalg.norm(x - best) < 0.75 * snap:
            x = best
        elif abs(row @ (x - best)) < snap:
            x = best + (null @ x) * null
        reached = A @ x
        trace(solutions, best + np.outer([-20 * reach, 20 * reach], null))
        trace(circle, np.linalg.norm(x) * CIRCLE)
        trace(residual, [reached, wanted])
        for artist, place in [(shortest, best), (point, x), (target, wanted), (image, reached)]:
            trace(artist, place)
        if np.allclose(x, best):
            verdict = _("the shortest solution")
        elif np.allclose(reached, A @ best):
            verdict = _("a least-squares solution")
        elif limits[0] <= reached.min() and reached.max() <= limits[1]:
            verdict = _("not a solution")
        else:
            verdict = _("Ax is off the picture")
        miss, length = np.linalg.norm(wanted - reached), np.linalg.norm(x)
        return f"x = {vector(x)}     ‖b − Ax‖ = {miss:.2f}     ‖x‖ = {length:.2f}     {verdict}"

    consistent = [b[0] * U[1, 0] / U[0, 0]] if abs(U[0, 0]) > 0.1 else []
    live.show(
        figure,
        update,
        moving=[circle, solutions, shortest, point, residual, target, image],
        description=_(
            "Left: a line of least-squares solutions, a point x and the circle through x round the "
            "origin. The shortest solution is where the line crosses the row space. Right: b, and "
            "Ax on the column space. Ax stays still while x moves along the line."
        ),
        second=live.Slider("b₂", readings, b[1], special=np.round(consistent, 12)),
        x=live.Handle(_("the point x"), left, x, snap=snap),
    )


def _through_origin(axes: Axes, direction: Array, name: str, label_at: float) -> None:
    """A dashed line, with its name written along it."""
    direction = direction if tuple(direction) > (0, 0) else -direction
    axes.axline((0, 0), tuple(direction), linestyle="--", color=GREY, linewidth=1.5)
    angle = np.degrees(np.arctan2(direction[1], direction[0]))
    x, y = label_at * (direction + 0.03 * np.sign(label_at) * direction[::-1] * [1, -1])
    axes.text(x, y, name, rotation=angle, rotation_mode="anchor", ha="center", va="top", color=GREY)


def svd_steps(A: ArrayLike) -> None:
    """A 2×2 matrix taking the unit circle to an ellipse: turn, stretch, turn."""
    A = as_matrix(A, "A")
    if A.shape != (2, 2) or not A.any():
        raise ValueError("To be drawn in the plane, `A` must be 2×2 and not zero.")
    U, sigma, Vt = np.linalg.svd(A)
    # The signs of the singular vectors are free. These make Vᵀ a turn of at most 90°.
    signs = np.copysign(1, Vt[0, 0]) * np.array([1, np.sign(np.linalg.det(Vt))])
    U, Vt = U * signs, Vt * signs[:, None]
    first, last = -np.arctan2(Vt[0, 1], Vt[0, 0]), np.arctan2(U[1, 0], U[0, 0])
    mirrored = np.linalg.det(U) < 0 and lsq.rank(A) == 2
    reach = 1.12 * max(1, sigma[0])
    figure, panels = live.subplots(1, 2, size=(10, 4.2))
    marks: dict[str, list[Any]] = {}
    titles = {"before": _("Before"), "after": _("After")}
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        plane(axes, (-1.15 * reach, 1.15 * reach), (-reach, reach), title=title)
        (disc,) = axes.fill(*CIRCLE.T, gid=name, fc=to_rgba(GREEN, 0.12), ec=GREEN, linewidth=2.5)
        marks[name] = [
            disc,
            line(axes, f"{name} letter", color=GREY),
            line(axes, f"{name} first", color=BLUE, linewidth=3.5),
            line(axes, f"{name} second", color=ORANGE, linewidth=2),
        ]
    for direction, label, colour in zip(Vt, ["$v_1$", "$v_2$"], [BLUE, ORANGE], strict=True):
        panels[0].text(*direction * (1 + reach / 8), label, color=colour, ha="center", va="center")
    panels[1].plot(*CIRCLE.T, ":", color=GREY, linewidth=1.2)

    def draw(name: str, M: Array) -> None:
        disc, letter, *arrows = marks[name]
        disc.set_xy(CIRCLE @ M.T)
        trace(letter, LETTER @ M.T)
        for artist, direction in zip(arrows, Vt, strict=True):
            trace(artist, arrow((0, 0), M @ direction, reach / 14))

    def update(step: float, smaller: float) -> str:
        turned, stretched, finished = np.clip(step - np.arange(3), 0, 1)
        stretches = 1 + stretched * (np.array([sigma[0], smaller]) - 1)
        stretches[1] *= 1 - 2 * finished * mirrored
        draw("after", _turn(finished * last) * stretches @ _turn(turned * first))
        outcome = (
            _("The arrows are still perpendicular.") if smaller else _("v₂ cannot be recovered.")
        )
        return [
            _("Step 0: the unit circle, with two perpendicular directions v₁ and v₂."),
            _("Step 1: Vᵀ turns v₁ and v₂ onto the axes."),
            _(t"Step 2: Σ stretches the axes by σ₁ = {sigma[0]:.2f} and σ₂ = {smaller:.2f}."),
            _(t"Step 3: U mirrors the axes onto u₁ and u₂. {outcome}")
            if mirrored
            else _(t"Step 3: U turns the axes onto u₁ and u₂. {outcome}"),
        ][int(np.ceil(step))]

    draw("before", np.eye(2))
    sizes = np.linspace(0, sigma[0], 21)
    live.show(
        figure,
        update,
        moving=marks["after"],
        description=_(
            "Left: the unit circle with a letter F and two perpendicular arrows. Right: the same, "
            "as it is turned, stretched along the axes into an ellipse and turned again. The "
            "arrows end as the axes of the ellipse."
        ),
        step=live.Slider(_("step"), live.steps(0, 3, 0.05), 3, special=[1, 2], format="{:.2f}"),
        smaller=live.Slider("σ₂", sizes, sigma[1] * (lsq.rank(A) - 1), format="{:.2f}"),
    )


def _turn(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def deblurring(A: ArrayLike, signal: ArrayLike, noise: ArrayLike, level: float) -> None:
    """A signal recovered from A·signal + level·noise with the k largest singular values."""
    A, signal, noise = as_matrix(A, "A"), np.array(signal, float), np.array(noise, float)
    if (*noise.shape, *signal.shape) != A.shape:
        raise ValueError("`signal` needs one entry per column of `A`, and `noise` one per row.")
    if not (A.any() and signal.any()):
        raise ValueError("`A` or `signal` is zero, so there is nothing to recover.")
    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    rank, blurred = np.linalg.matrix_rank(A), A @ signal
    places, indices, height = np.arange(len(signal)), np.arange(1, rank + 1), np.abs(signal).max()
    figure, (left, right) = live.subplots(1, 2, width_ratios=[1.4, 1])
    left.set(xlim=(0, places[-1]), xlabel=_("position"), ylabel=_("the signal"))
    left.set_ylim(signal.min() - 0.4 * height, signal.max() + 0.4 * height)
    left.fill_between(places, signal, color=PALE, linewidth=0, label=_("truth"))
    measured = line(left, "measured", "--", color=INK, linewidth=1.5, label=_("measured"))
    recovered = line(left, "recovered", color=ORANGE, label=_("recovered"))
    heights = (sigma[rank - 1] / 10, 10 * max(sigma[0], np.linalg.norm(blurred)))
    right.set(
        yscale="log", xlim=(0, rank + 1), ylim=heights, xlabel=_("term $i$"), ylabel=_("size")
    )
    right.plot(indices, sigma[:rank], color=BLUE, label=r"$\sigma_i$")
    shares = line(right, "shares", "o", color=INK, markersize=4, label=r"$|u_i^\top b|$")
    floor = line(right, "floor", ":", color=GREY, linewidth=2, label=_("noise"))
    cut = line(right, "cut", color=ORANGE, linewidth=2)
    for axes in (left, right):
        legend_above(axes)

    def update(k: int, level: float) -> str:
        b = blurred + level * noise
        along = U.T @ b
        x = Vt[:k].T @ (along[:k] / sigma[:k])
        measured.set_data(np.linspace(0, places[-1], len(b)), b)
        recovered.set_data(places, np.clip(x, -50 * height, 50 * height))
        shares.set_data(indices, np.maximum(np.abs(along[:rank]), heights[0]))
        trace(cut, segments((k + 0.5, heights[0]), (k + 0.5, heights[1])))
        floor.set_data([0, rank + 1], [max(level * noise.std(), heights[0] / 10)] * 2)
        error = np.linalg.norm(x - signal) / np.linalg.norm(signal)
        if error < 10:
            return _(
                t"Keeping {k} of {rank} terms, the error is {error:.0%} of the size of the signal."
            )
        return _(
            t"Keeping {k} of {rank} terms, the error is {error:,.0f} times the size of the signal."
        )

    levels = [0, *10.0 ** np.arange(-8, 0)]
    live.show(
        figure,
        update,
        moving=[measured, recovered, floor, shares, cut],
        description=_(
            "Left: a signal, its blurred and noisy measurement, and the recovery from k terms, "
            "which sharpens as k grows and then drowns in noise. Right: the singular values keep "
            "falling, while the measurement's components level off at the noise."
        ),
        k=live.Slider(_("terms kept, k"), range(1, rank + 1), max(1, rank // 5), format="{:d}"),
        level=live.Slider(_("noise"), levels, level, format="{:g}"),
    )


def ridge_limit(A: ArrayLike, b: ArrayLike) -> None:
    """(AᵀA + cI)⁻¹Aᵀb against c, beside what it multiplies each singular direction by."""
    A, b = as_system(A, b)
    rank, limit = lsq.rank(A), lsq.lstsq(A, b)
    if rank == 0:
        raise ValueError("`A` is zero, so there is nothing to draw.")
    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    sigma[rank:] = 0
    decades = np.round(np.log10([sigma[rank - 1] ** 2 / 2e3, 20 * sigma[0] ** 2]))
    grid = 10 ** live.steps(decades[0], decades[1], 0.1)
    path = sigma / (sigma**2 + grid[:, None]) * (U.T @ b) @ Vt
    figure, (left, right) = live.subplots(1, 2)
    left.set(xscale="log", xlim=grid[[0, -1]], xlabel="$c$", ylabel=_("entries of $x_c$"))
    left.set_title(_("The solution, and $A^+b$ dotted"))
    for j, colour in zip(range(len(limit)), cycle([BLUE, GREEN, PINK])):
        left.plot(grid, path[:, j], color=colour)
        left.axhline(limit[j], linestyle=":", color=colour, linewidth=1.5)
        name, place = f"$x_{{{j + 1}}}$", (grid[3], limit[j])
        left.annotate(name, place, (0, 8), textcoords="offset points", color=colour)
    left.margins(y=0.12)
    heights = left.get_ylim()
    values = 1.15 * sigma[0] * np.r_[0, np.geomspace(1e-4, 1, 120)]
    top = 4 / sigma[rank - 1]
    right.set(xlim=(-values[-1] / 30, values[-1]), ylim=(-top / 30, top))
    right.set(xlabel=_(r"singular value $\sigma$"), title=_("What each direction is multiplied by"))
    right.plot(values[1:], 1 / values[1:], ":", color=INK, linewidth=1.5, label=r"$1/\sigma$")
    curve = line(right, "curve", color=ORANGE, label=r"$\sigma/(\sigma^2 + c)$")
    gains = line(
        right, "gains", "o", color=ORANGE, markersize=11, label=_(r"the $\sigma_i$ of $A$")
    )
    cursor = line(left, "cursor", color=INK, linewidth=1.2)
    entries = line(left, "x", "o", color=INK, clip_on=False)
    right.legend(loc="upper right")

    def update(c: float) -> str:
        x = path[np.searchsorted(grid, c)]
        curve.set_data(values, values / (values**2 + c))
        gains.set_data(sigma, sigma / (sigma**2 + c))
        trace(cursor, segments((c, heights[0]), (c, heights[1])))
        entries.set_data(np.full(len(x), c), x)
        return _(t"The distance to A⁺b is {np.linalg.norm(x - limit):.4f}.")

    live.show(
        figure,
        update,
        moving=[curve, gains, cursor, entries],
        description=_(
            "Left: as c falls, each entry of the solution levels off at the entry of the shortest "
            "solution. Right: the multiplier σ/(σ² + c) approaches 1/σ for every positive singular "
            "value, and stays at zero for a singular value of zero."
        ),
        c=live.Slider("c", grid, grid[-21]),
    )
