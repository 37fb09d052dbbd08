"""Figures for chapter 1: the nearest point of a line, and of a plane."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import lsq_helpers as lsq

from .. import live
from ..inputs import Array
from ..language import translator
from ..live.style import BLUE, GREY, INK, ORANGE, SKY
from .drawing import CIRCLE, arrow, line, number, plane, segments, strokes, trace, vector
from .labels import Wish, label, place

_ = translator(__file__)

TURNS = live.steps(-30, 30, 5)  # much further, and the arrows are seen end on
ELEVATION = np.radians(24)
UP, DOWN = (0, 1), (0, -1)


def onto_a_line(a: ArrayLike, b: ArrayLike) -> None:
    """The multiples of a, a point xa among them, and its distance from b."""
    start = np.array([a, b], float)
    reach = max(1, np.abs(start).max() / 3.5)
    grid = live.steps(-1, 3, 0.05)
    slider = live.Slider("x", grid, 0.4, special=lsq.lstsq(*start), format="{:.2f}")
    figure, (left, right) = live.subplots(1, 2, width_ratios=[3, 2])
    plane(left, (-4 * reach, 7 * reach), (-2 * reach, 5 * reach), xlabel=_("first entry"))
    left.set(ylabel=_("second entry"), title=_("The line of all multiples of $a$"))
    right.set(
        xlim=(-1.15, 3.15), ylim=(0, 8 * reach), xlabel="$x$", title=_("Distance from $xa$ to $b$")
    )
    span = line(left, "span", color=SKY, linewidth=2)
    circle = line(left, "circle", color=GREY, linewidth=1)
    drop = line(left, "drop", color=GREY, linewidth=1.3)
    miss = line(left, "miss", "--", color=ORANGE)
    arrows = [line(left, "a", color=BLUE, linewidth=3), line(left, "b", color=INK)]
    curve = line(right, "distances", color=GREY)
    dots = [
        line(axes, name, "o", color=ORANGE, markersize=11)
        for axes, name in [(left, "guess"), (right, "distance")]
    ]
    labels = [label(left, "a", BLUE), label(left, "b", INK), label(left, "xa", ORANGE)]

    def update(x: float, tips: Array) -> str:
        a, b = tips
        best = a @ b / (a @ a) if a.any() else 0.0
        along, distance = _unit(a), float(np.linalg.norm(b - x * a))
        trace(span, np.outer([-20 * reach, 20 * reach], along))
        trace(circle, b + distance * CIRCLE)
        # The answer stays hidden until the reader has found it, or has moved on to dragging.
        revealed = np.isclose(x, best) or not np.array_equal(tips, start)
        mark = _right_angle(best * a, b - best * a, along, 0.35 * reach)
        trace(drop, [b, best * a, *mark] if revealed else [])
        trace(miss, [x * a, b])
        for shaft, tip in zip(arrows, tips, strict=True):
            trace(shaft, arrow((0, 0), tip, 0.35 * reach))
        curve.set_data(grid, np.linalg.norm(b - np.outer(grid, a), axis=1))
        trace(dots[0], x * a)
        trace(dots[1], (x, distance))
        beside = np.array([along[1], -along[0]])
        place(left, list(zip(labels, [a, b, x * a], [beside, b, beside], strict=True)))
        if not a.any():
            return _(t"a = 0 reaches only the origin: every x gives the distance {distance:.2f}.")
        seen = left.viewLim.contains(*x * a) and right.viewLim.containsy(distance)
        said = (
            _(t"Distance {distance:.3f}.")
            if seen
            else _(t"Distance {distance:.3f}, off the picture.")
        )
        least, foot = np.linalg.norm(b - best * a), vector(best * a)
        if not revealed:
            more = _("Can you get nearer?")
        elif slider.values[0] - 1e-9 <= best <= slider.values[-1] + 1e-9:
            more = _(t"The least is {least:.3f}, at x = {number(best)}, where xa = {foot}.")
        else:
            more = _(t"The least is {least:.3f}, at the point {foot}, beyond the slider's reach.")
        return f"{said}   {more}"

    live.show(
        figure,
        update,
        moving=[span, circle, drop, miss, arrows, curve, dots, labels],
        description=_(
            "Left: a line through the origin along a vector a, a vector b off the line, and a "
            "circle round b through the point xa. Right: the distance from xa to b against x, "
            "which is least where the circle just touches the line."
        ),
        x=slider,
        tips=live.Handle(_("the tip of vector"), left, start, snap=0.25),
    )


def onto_a_plane(A: ArrayLike, b: ArrayLike) -> None:
    """The column space of a 3 × 2 matrix, a point Ax in it, and what Ax misses b by."""
    matrix, target = np.array(A, float), np.array(b, float)
    floor = _floor(matrix, target)
    best = lsq.lstsq(matrix, target)
    spans = [(min(0, weight) - 0.5, max(1, weight) + 0.5) for weight in best]
    u, v = (_ticks(*span, count=7) for span in spans)
    weights = np.array([[u[0], v[0]], [u[-1], v[0]], [u[-1], v[-1]], [u[0], v[-1]]])
    starts = np.array([*product(u, v[:1]), *product(u[:1], v)]) @ matrix.T
    ends = np.array([*product(u, v[-1:]), *product(u[-1:], v)]) @ matrix.T

    figure, (left, right) = live.subplots(1, 2, width_ratios=[4, 1])
    stage = _Stage(left, floor, weights @ matrix.T, np.array([target]), tall=0.45)
    left.set_title(_("The plane of all $Ax$"))
    rulings = line(left, "rulings", color=SKY, linewidth=0.7, zorder=1.5)
    columns = [line(left, f"a{j}", color=BLUE, linewidth=3) for j in (1, 2)]
    route = line(left, "route", ":", color=BLUE, linewidth=2)
    miss = line(left, "miss", "--", color=ORANGE)
    dot = line(left, "guess", "o", color=ORANGE, markersize=11)
    names = [label(left, "a₁", BLUE), label(left, "a₂", BLUE), label(left, "Ax", ORANGE)]
    tallest = 1.05 * np.abs((target - weights @ matrix.T) @ matrix).max()
    right.set(xlim=(-0.7, 1.7), ylim=(-tallest, tallest), title=_("Dot products"))
    right.set_xticks([0, 1], [r"$a_1^\top r$", r"$a_2^\top r$"], fontsize=16)
    right.axhline(0, color=INK, linewidth=1.2)
    bars = line(right, "products", color=ORANGE, linewidth=26, solid_capstyle="butt")

    def update(x1: float, x2: float, turn: float) -> str:
        guess = matrix @ [x1, x2]
        r = target - guess
        wishes = stage.draw(turn, target, matrix @ best)
        trace(rulings, segments(stage.flat(starts, turn), stage.flat(ends, turn)))
        origin, corner, tip, end, *tips = stage.flat(
            [np.zeros(3), x1 * matrix[:, 0], guess, target, *matrix.T], turn
        )
        for column, point in zip(columns, tips, strict=True):
            trace(column, arrow(origin, point, stage.gap))
        trace(route, [origin, corner, tip])
        trace(miss, [tip, end])
        trace(dot, tip)
        place(left, [*wishes, *zip(names, [*tips, tip], [DOWN, UP, DOWN], strict=True)])
        trace(bars, segments([(0, 0), (1, 0)], np.c_[[0, 1], r @ matrix]))
        found = "     " + _("The nearest point!") if np.allclose([x1, x2], best) else ""
        return f"Ax = {vector(guess)}     r = {vector(r)}     ‖r‖ = {np.linalg.norm(r):.3f}{found}"

    # Counted from the answer, so that a few stops are enough to make both right angles exactly.
    first, second = _stops(u[0], u[-1], best[0]), _stops(v[0], v[-1], best[1])
    x1 = live.Slider("x₁", first, first[len(first) // 2], special=best[:1], format="{:.2f}")
    x2 = live.Slider("x₂", second, second[3], special=best[1:], format="{:.2f}")
    live.show(
        figure,
        update,
        moving=[stage.marks, rulings, columns, route, miss, dot, names, bars],
        description=_(
            "A plane seen from above at a slant, ruled along the two columns of A. The vector b "
            "rises out of it, and a dashed residual joins b to the point Ax in the plane. Two bars "
            "show the residual's dot products with the columns."
        ),
        x1=x1,
        x2=x2,
        turn=live.Slider(_("turn"), TURNS[::2], 0, format="{:.0f}°"),
    )


def two_views(t: ArrayLike, b: ArrayLike) -> None:
    """Three data points with their line, beside the one vector that their heights form.

    A slider lowers the first point and raises the third, as far as the picture allows. The rings
    stay where they are, so a curved arrow leads from each to its point.
    """
    start = np.column_stack([t, b]).astype(float)
    times, heights = start.T
    A = np.column_stack([np.ones_like(times), times])
    floor = _floor(A, heights)
    solver = np.linalg.pinv(A)  # found once, since only b changes between frames
    low, high = min(0, heights.min() - 1), max(0, heights.max() + 1)
    shadows = np.array(list(product([low, high], repeat=3))) @ floor[:, :2]
    bounds = shadows.min(axis=0) - 0.08 * (high - low), shadows.max(axis=0) + 0.08 * (high - low)
    apart, rods = np.array([-1, 0, 1]), 0.6 * (high - low) * np.eye(3)
    box = np.array(list(product(*zip(*bounds, strict=True))))

    figure, (left, right) = live.subplots(1, 2, size=(10, 4.3), width_ratios=[2, 3])
    ends = np.array([times.min() - 0.6, times.max() + 0.6])
    left.set(xlim=ends, ylim=(low, high), xlabel="$t$", ylabel=_("height"))
    left.set_title(_("Three points and a line"), pad=16)
    right.set_title(_("One vector and a plane"), pad=16)
    right.set_anchor("N")
    in_sight = np.vstack([1.15 * rods, heights + apart, heights - apart])
    stage = _Stage(right, floor, box[[0, 1, 3, 2]] @ floor[:, :2].T, in_sight, tall=0.6)
    left.locator_params(nbins=5)
    fitted = line(left, "line", color=BLUE)
    moves = line(left, "moves", color=GREY, linewidth=1.5, clip_on=False)
    misses = line(left, "misses", color=ORANGE, linewidth=3.5)
    dots = line(left, "points", "o", color=INK, clip_on=False)
    names = [label(left, f"b{index}", INK) for index in "₁₂₃"]
    rulers = line(right, "axes", ":", color=GREY, linewidth=1.5)
    ruler_names = [label(right, f"b{index}", GREY) for index in "₁₂₃"]
    shadow = line(right, "shadow", color=BLUE)
    miss = line(right, "miss", color=ORANGE, linewidth=3.5, zorder=2.5)
    shadow_name = label(right, "Pb", BLUE)

    def update(move: float, turn: float, rings: Array) -> str:
        b = np.clip(rings[:, 1] + move * apart, low, high)
        points = np.c_[times, b]
        x = solver @ b
        fitted.set_data(ends, x[0] + x[1] * ends)
        trace(misses, segments(points, np.c_[times, A @ x]))
        trace(dots, points)
        bows = [_bow(rings[i], points[i], side, left.viewLim.size) for i, side in [(0, -1), (2, 1)]]
        trace(moves, strokes(bows) if move else [])
        # Each name goes on the side of its point that leads away from the line.
        sides = np.where((b - A @ x).round(9) > 0, 1, -1)
        offsets = np.outer(sides, [-0.1 * np.copysign(np.ptp(ends), x[1]), 0.05 * (high - low)])
        place(left, list(zip(names, points, offsets, strict=True)), clear=rings)
        wishes = stage.draw(turn, b, A @ x)
        origin, foot, tip = stage.flat([np.zeros(3), A @ x, b], turn)
        ruler_ends = stage.flat(rods, turn)
        trace(rulers, segments(origin, ruler_ends))
        trace(shadow, arrow(origin, foot, stage.gap))
        trace(miss, [foot, tip])
        side = 1 if tip[1] < foot[1] - 1e-9 else -1
        wishes.append((shadow_name, foot, (1, 0.8 * side)))
        place(right, [*wishes, *zip(ruler_names, ruler_ends, ruler_ends - origin, strict=True)])
        # Rounded first, or ±0.675 could be written as 0.67 and −0.68.
        nearest, r = (A @ x).round(9), (b - A @ x).round(9)
        return f"b = {vector(b)}     Pb = {vector(nearest)}     r = {vector(r)}"

    live.show(
        figure,
        update,
        moving=[
            fitted,
            moves,
            misses,
            dots,
            names,
            stage.marks,
            rulers,
            ruler_names,
            shadow,
            miss,
            shadow_name,
        ],
        description=_(
            "Left: three data points, their least-squares line and the vertical misses. Right: the "
            "three heights as one vector b above a plane, its shadow Pb in the plane, and the "
            "residual joining the two at a right angle."
        ),
        move=live.Slider(_("b₁ down, b₃ up"), live.steps(-1, 1, 0.1), 0, format="{:.1f}"),
        turn=live.Slider(_("turn"), TURNS, 0, format="{:.0f}°"),
        rings=live.Handle(_("point"), left, start, along="y", snap=0.25),
    )


class _Stage:
    """Three dimensions on a flat Axes: a piece of the floor, b, and the drop from b to the floor.

    The limits hold the piece's `corners` and the `extra` points at every turn. If b goes beyond
    them, `draw` zooms out just enough to keep it in sight. `tall` is the panel's height over its
    width, which the limits are padded to fill.
    """

    def __init__(self, axes: Axes, floor: Array, corners: Array, extra: Array, tall: float) -> None:
        self.floor, self.corners, self.centre = floor, corners, corners.mean(axis=0)
        self.zoom = 1.0
        seen = np.vstack([self.flat(np.vstack([corners, extra]), turn) for turn in TURNS])
        low, high = seen.min(axis=0), seen.max(axis=0)
        spare = np.array([0, max(0, tall * (high[0] - low[0]) - (high[1] - low[1])) / 2])
        low, high = low - spare, high + spare
        self.gap = 0.06 * (high[1] - low[1])  # the size of arrowheads, and the room for a label
        self.low, self.high = low, high
        (left, bottom), (right, top) = low - 0.5 * self.gap, high + 0.5 * self.gap
        axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
        axes.set_axis_off()
        self.sheet = Polygon(corners[:, :2], gid="floor", fc=to_rgba(SKY, 0.18), ec=SKY)
        axes.add_patch(self.sheet)
        self.drop = line(axes, "drop", color=GREY, linewidth=1.3)
        self.b = line(axes, "b", color=INK)
        self.names = [label(axes, "b", INK), label(axes, "0", GREY)]
        self.marks = [self.sheet, self.drop, self.b, self.names]

    def flat(self, points: ArrayLike, turn: float) -> Array:
        """Where points appear to someone who has walked `turn` degrees round the floor."""
        cos, sin = np.cos(np.radians(turn + 10)), np.sin(np.radians(turn + 10))
        tilt = np.sin(ELEVATION)
        screen = np.array([[cos, -sin, 0], [tilt * sin, tilt * cos, np.cos(ELEVATION)]])
        return self.zoom * (np.asarray(points) - self.centre) @ self.floor @ screen.T

    def draw(self, turn: float, b: Array, foot: Array) -> list[Wish]:
        """Returns where the stage's own names would like to go."""
        self.zoom = 1.0
        tip = self.flat(b, turn)
        self.zoom = 1 / max(1, *(tip / self.low), *(tip / self.high))
        self.sheet.set_xy(self.flat(self.corners, turn))
        mark = _right_angle(foot, b - foot, -foot, self.gap)
        trace(self.drop, self.flat([b, foot, np.zeros(3), *mark], turn))
        origin, tip, below = self.flat([np.zeros(3), b, foot], turn)
        trace(self.b, arrow(origin, tip, self.gap))
        side = -1 if tip[1] < below[1] - 1e-9 else 1
        return [(self.names[0], tip, (1, side)), (self.names[1], origin, origin - tip)]


def _floor(A: Array, b: Array) -> Array:
    """Orthonormal columns: two that span A's column space, and a third on the same side as b."""
    if A.shape != (3, 2) or lsq.rank(A) < 2:
        raise ValueError("To draw a plane in space, A needs 3 rows and 2 independent columns.")
    first, second = map(_unit, A.T)
    up = _unit(np.cross(first, second))
    return np.column_stack(
        [_unit(second + first), _unit(second - first), -up if up @ b < 0 else up]
    )


def _right_angle(corner: Array, first: Array, second: Array, size: float) -> Array:
    """The small square that marks a right angle. It shrinks to nothing with the `first` side."""
    size = min(size, 0.6 * float(np.linalg.norm(first)))
    u, v = size * _unit(first), size * _unit(second)
    return corner + np.array([v, u + v, u])


def _bow(start: Array, end: Array, side: int, panel: Array) -> Array:
    """A curved arrow between two points on one vertical, which keeps to one `side` of it.

    `panel` is the width and height of the axes, in data units.
    """
    share = np.linspace(0, 1, 13)[:, None]
    rise = (end - start) / panel
    width = min(0.05, 0.4 * abs(rise[1]))
    curve = share * rise + side * (0.03 + width * np.sin(np.pi * share)) * np.array([1, 0])
    head = arrow(curve[-1] - 3 * (curve[-1] - curve[-2]), curve[-1], 0.03)[2:]
    return start + panel * np.vstack([curve, head])


def _unit(v: Array) -> Array:
    return v / (np.linalg.norm(v) or 1)


def _stops(low: float, high: float, through: float) -> Array:
    """About thirty values from `low` to `high`, a round step apart, with `through` among them."""
    step = np.diff(_ticks(low, high, 31))[0]
    return through + step * np.arange(-((through - low) // step), (high - through) // step + 1)


def _ticks(low: float, high: float, count: int) -> Array:
    """Round numbers that cover the range, in at most `count` steps."""
    return np.round(MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(low, high), 12) + 0.0
