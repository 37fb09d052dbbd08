"""What the panels that plot weights or errors against λ have in common."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..inputs import Array, as_lams


def log_lams(lams: ArrayLike) -> Array:
    """Distinct values of λ in rising order, which a logarithmic axis can show."""
    values = np.unique(as_lams(lams))
    if len(values) < 2 or not values[0]:
        raise ValueError("lams must be two or more positive values, to span a logarithmic axis.")
    return values


def column_labels(names: Sequence[str], columns: int) -> list[str]:
    """The names, as text that Matplotlib will not read as mathematics."""
    if len(names) != columns:
        raise ValueError(f"X has {columns} columns, but names has length {len(names)}.")
    return [name.replace("$", r"\$") for name in names]


def lam_axis(axes: Axes, lams: Array) -> None:
    axes.set(xscale="log", xlim=lams[[0, -1]], xlabel="λ")
    axes.minorticks_off()
