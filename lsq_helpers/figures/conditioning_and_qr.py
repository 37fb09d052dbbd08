"""Figures for chapter 4: where digits are lost, and the reflections that lose no more."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import live
from ..factorisations import reflector
from ..inputs import Array, as_matrix
from ..language import translator
from ..live.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, PINK
from .drawing import CIRCLE, arrow, line, number, plane, segments, strokes, trace, vector

_ = translator(__file__)

Problem = Callable[[float, float], tuple[Array, Array, Array]]  # κ and ‖r‖ give A, b and x
Method = Callable[[Array, Array], Array]
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def parallel_columns(b: ArrayLike, doubt: float) -> None:
    """b as a mix of two unit columns, and the x that b gives when it is off by up to `doubt`."""
    b = np.asarray(b, float)
    if b.shape != (2,) or doubt < 0:
        raise ValueError("`b` must have two entries, and `doubt` cannot be negative.")
    reach = float(max(1, abs(b[0]) / 2, abs(b[1])))
    figure, (left, right) = live.subplots(1, 2, size=(10, 4.2), width_ratios=[1.4, 1])
    leftmost = -2.8 if b[0] < 0 else -0.6
    plane(left, (leftmost * reach, 2.8 * reach), (-1.2 * reach, 1.2 * reach))
    limits = (-2 * reach, 4 * reach) if b[0] >= 0 else (-4 * reach, 2 * reach)
    plane(right, limits, limits, xlabel="$x_1$", ylabel="$x_2$")
    left.set_title(_("The columns, and $b$ with its uncertainty"))
    right.set_title(_("$x$, with its uncertainty"))
    route = line(left, "route", "--", color=GREY, linewidth=2)
    columns = line(left, "columns", color=BLUE, linewidth=3)
    names = [left.text(0, 0, name, color=BLUE, ha="center", va="center") for name in ("a₁", "a₂")]
    b_name = left.text(0, 0, "b", color=INK, ha="center", va="center", in_layout=False)
    shade = {"fc": to_rgba(ORANGE, 0.3), "ec": ORANGE, "linewidth": 2}
    (disc,) = left.fill(*CIRCLE.T, gid="b doubt", **shade)
    (ellipse,) = right.fill(*CIRCLE.T, gid="x doubt", **shade)
    target = line(left, "b", "o", color=INK, markersize=5, clip_on=False)
    solution = line(right, "x", "o", color=INK, markersize=4)

    def update(angle: float, b: Array) -> str:
        cos, sin = np.cos(np.radians(angle / 2)), np.sin(np.radians(angle / 2))
        A, nearby = np.array([[cos, cos], [sin, -sin]]), b + doubt * CIRCLE
        x = np.linalg.solve(A, b)
        trace(columns, strokes([arrow((0, 0), column, 0.12) for column in A.T]))
        for name, side in zip(names, (1, -1), strict=True):
            name.set_position((0.8 * cos - 0.17 * sin, side * (0.8 * sin + 0.17 * cos)))
        trace(route, [np.zeros(2), x[0] * A[:, 0], b])
        trace(target, b)
        b_name.set_position(b + np.array([doubt + 0.12 * reach, 0.12 * reach]))
        trace(solution, x)
        disc.set_xy(nearby)
        ellipse.set_xy(np.linalg.solve(A, nearby.T).T)
        in_view = limits[0] <= x.min() and x.max() <= limits[1]
        solved = f"x = {vector(x)}" if in_view else _(t"x = {vector(x)} (off the picture)")
        worst = doubt / (np.sqrt(2) * sin)
        uncertain = (
            _(t"uncertain by {worst:.2f}, or {worst / np.linalg.norm(x):.0%} of its length")
            if x.any()
            else _(t"uncertain by {worst:.2f}")
        )
        return f"κ = {cos / sin:.1f}     {solved}     {uncertain}"

    live.show(
        figure,
        update,
        moving=[route, columns, names, b_name, disc, ellipse, target, solution],
        description=_(
            "Left: two unit columns, and b inside a small disc of uncertainty. Right: the solution "
            "inside the image of that disc, which grows from a circle into a long thin ellipse as "
            "the columns close up."
        ),
        angle=live.Slider(_("angle"), range(2, 91), 24, format="{:d}°"),
        b=live.Handle(_("the right-hand side b"), left, b, snap=0.05),
    )


def correct_digits(
    problem: Problem, methods: Mapping[str, Method], residuals: Sequence[float] = (0,)
) -> None:
    """The digits that each method gets right against κ. Several `residuals` get a slider."""
    powers = live.steps(0, 12, 0.5)
    measured = {}
    for residual in residuals:
        problems = [problem(10**power, residual) for power in powers]
        measured[residual] = [
            [_digits(method, *p) for p in problems] for method in methods.values()
        ]
    figure, (left, right) = live.subplots(1, 2, width_ratios=[1.5, 1])
    left.set(xscale="log", xlim=(0.6, 2e12), ylim=(-0.6, 16.8), yticks=range(0, 17, 4))
    left.set(xlabel=r"$\kappa(A)$", ylabel=_("correct digits"), xticks=10 ** powers[::4])
    left.minorticks_off()
    left.set_title(_("For every κ"))
    left.plot(10**powers, 16 - powers, "--", label=r"$16 - \log_{10}\kappa$", color=GREY, lw=1.5)
    left.plot(
        10**powers, 16 - 2 * powers, ":", label=r"$16 - 2\log_{10}\kappa$", color=GREY, lw=1.5
    )
    left.legend(loc="upper right")
    right.set(xlim=(0, 19), ylim=(len(methods) - 0.5, -0.8), yticks=[], xticks=range(0, 17, 4))
    right.set(xlabel=_("correct digits"), title=_("At the cursor"))
    cursor, marks = line(left, "cursor", color=INK, linewidth=1.2), []
    looks = cycle(zip([ORANGE, BLUE, GREEN, PINK], "so^D", strict=True))
    for row, (name, (colour, marker)) in enumerate(zip(methods, looks, strict=False)):
        right.plot(0.6, row - 0.38, marker, color=colour)
        right.text(1.4, row - 0.38, name, va="center", parse_math=False)
        curve = line(left, name, f"{marker}-", color=colour, markersize=5, linewidth=1.5)
        bar = line(right, f"{name} bar", color=colour, linewidth=20, solid_capstyle="butt")
        marks.append((curve, bar, right.text(0, row, "", va="center")))

    def update(power: float, residual: float = residuals[0]) -> str:
        trace(cursor, segments((10**power, -0.6), (10**power, 16.8)))
        for row, (curve, bar, label) in enumerate(marks):
            digits = np.array(measured[residual][row])
            curve.set_data(10**powers, np.nan_to_num(digits))
            here = digits[np.searchsorted(powers, power)]
            length = np.nan_to_num(here)
            bar.set_data([0, length], [row, row])
            label.set(x=length + 0.3, text=_("refuses") if np.isnan(here) else f"{here:.1f}")
        # The measured digits differ between processors, so the text keeps to the rules of thumb.
        kappa = f"{'3 × ' if power % 1 else ''}10{str(int(power)).translate(SUPERSCRIPTS)}"
        once, twice = 16 - power, max(0, 16 - 2 * power)
        return _(
            t"κ ≈ {kappa}     An error of κε leaves {once:g} digits.     κ²ε leaves {twice:g}."
        )

    sliders = {"power": live.Slider("log₁₀ κ", powers, 5, format="{:.1f}")}
    if len(residuals) > 1:
        sliders["residual"] = live.Slider("‖r‖", residuals, residuals[0], format="{:g}")
    live.show(
        figure,
        update,
        moving=[cursor, marks],
        description=_(
            "Left: each method's correct digits against the condition number, beside guide lines "
            "that lose one digit and two digits for each factor of ten. Right: a bar for each "
            "method at the chosen condition number."
        ),
        **sliders,
    )


def _digits(method: Method, A: Array, b: Array, x: Array) -> float:
    """From 0 to 16, or NaN if the method refuses."""
    try:
        error = np.linalg.norm(method(A, b) - x) / np.linalg.norm(x)
    except np.linalg.LinAlgError:
        return np.nan
    return float(np.abs(np.log10(np.clip(error, 1e-16, 1))))


def reflections(A: ArrayLike) -> None:
    """Householder's QR: each column passing through its mirror, beside the matrix as it changes."""
    stages, mirrors = [as_matrix(A, "A").copy()], []
    m, n = stages[0].shape
    if not n < m <= 8:
        raise ValueError("To be drawn, `A` needs more rows than columns, and at most 8 rows.")
    for k in range(n):
        v = np.r_[np.zeros(k), reflector(stages[-1][k:, k])]
        stages.append(stages[-1] - 2 * np.outer(v, v @ stages[-1]))
        mirrors.append(v)
    reach = 1.2 * np.abs(stages[-1].diagonal()).max() or 1
    figure, (left, right) = live.subplots(1, 2, width_ratios=[1.5, 1])
    plane(left, (-reach, reach), (-0.25 * reach, reach), xlabel=_("the entry on the diagonal"))
    left.set(ylabel=_("length of what is below it"), title=_("The column and its mirror"))
    arc = line(left, "arc", color=PALE, linewidth=1.5)
    mirror = line(left, "mirror", "--", color=GREEN)
    path = line(left, "path", ":", color=GREY, linewidth=2)
    column = line(left, "column", color=ORANGE, linewidth=3.5)
    right.set(xlim=(-0.6, n - 0.4), ylim=(m - 0.4, -0.6), title=_("The matrix"))
    right.set_axis_off()
    block = Rectangle((0, 0), 1, 1, gid="block", fc=to_rgba(GREEN, 0.12), zorder=0.5)
    active = Rectangle((0, 0), 1, 1, gid="active", fill=False, ec=ORANGE, linewidth=2.5)
    for patch in (block, active):
        right.add_patch(patch)
    entries = {
        (i, j): right.text(
            j + 0.36, i, "", gid=f"entry {i} {j}", ha="right", va="center", size=51 / max(n, 3)
        )
        for i, j in np.ndindex(m, n)
    }

    def update(step: float) -> str:
        k = max(0, int(np.ceil(step)) - 1)
        now = stages[k] + (step - k) * (stages[k + 1] - stages[k])
        start, end, tip = (
            np.array([M[k, k], np.linalg.norm(M[k + 1 :, k])]) for M in (*stages[k : k + 2], now)
        )
        v = mirrors[k]
        along_mirror = (-np.linalg.norm(v[k + 1 :]), v[k])
        trace(arc, abs(end[0]) * CIRCLE)
        trace(mirror, np.outer([-2 * reach, 2 * reach], along_mirror))
        trace(path, [np.zeros(2), start, end])
        trace(column, arrow((0, 0), tip, reach / 14))
        block.set_bounds(k - 0.5, k - 0.5, n - k, m - k)
        active.set_bounds(k - 0.5, k - 0.5, 1, m - k)
        for (i, j), text in entries.items():
            cleared = j < i and j + 1 <= step
            text.set(
                text="0" if cleared else number(now.item(i, j)), color=GREY if cleared else INK
            )
        if step == n:
            return _(t"After {n} reflections the matrix is triangular: R, with zeros beneath.")
        if step == k + 1:
            return _(
                t"Reflection {k + 1} of {n} has taken the boxed column, "
                t"of length {abs(end[0]):.2f}, onto its first axis."
            )
        return _(
            t"Reflection {k + 1} of {n} takes the boxed column, "
            t"of length {abs(end[0]):.2f}, onto its first axis."
        )

    live.show(
        figure,
        update,
        moving=[arc, mirror, path, column, block, active, list(entries.values())],
        description=_(
            "Left: a column as an arrow, which passes through a dashed mirror and lands on the "
            "axis with its length unchanged. Right: the entries of the matrix, where each "
            "reflection turns one more column into zeros below the diagonal."
        ),
        step=live.Slider(
            _("step"), live.steps(0, n, 0.1), 0, special=range(1, n + 1), format="{:.1f}"
        ),
    )
