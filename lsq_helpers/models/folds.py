"""Ways to split rows for cross-validation: at random, by whole groups, or past before future."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.inputs import as_count, as_vector, is_instance, require_same_rows, row_labels

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]  # the rows to train on, and the rows to score on


def deal_folds(rows: int, folds: int = 5, *, groups: Any = None, seed: int = 0) -> list[Rows]:
    """Shuffle the row numbers 0 … rows − 1 into folds, just as `cross_validate` does.

    If `groups` gives a label for each row, it is whole groups that are shuffled and dealt.
    With a fold for each row, or for each group, they stay in order.
    """
    rows, folds = as_count(rows, "rows"), as_count(folds, "folds")
    if groups is None:
        return _deal(rows, folds, seed, "rows")
    group_of_row = _number_groups(groups)
    require_same_rows(X=range(rows), groups=groups)
    members = np.split(group_of_row.argsort(stable=True), np.bincount(group_of_row).cumsum()[:-1])
    hands = _deal(len(members), folds, seed, "groups")
    return [np.concatenate([members[group] for group in hand]) for hand in hands]


def _deal(count: int, folds: int, seed: int, things: str) -> list[Rows]:
    if not 2 <= folds <= count:
        raise ValueError(
            f"folds must be from 2 to the number of {things}, {count}, but got {folds}."
        )
    if folds == count:
        return list(np.arange(count)[:, None])
    return np.array_split(np.random.default_rng(seed).permutation(count), folds)


def _number_groups(groups: Any) -> Rows:
    """0 for the rows of the first group to appear, 1 for the next, and so on."""
    import pandas as pd

    labels = np.ma.asarray(groups, dtype=object).filled(np.nan)
    if labels.ndim == 0 or labels.shape[1:] not in ((), (1,)):
        raise ValueError(f"groups must have a label for each row, but has shape {labels.shape}.")
    numbers, _ = pd.factorize(labels.ravel())
    if (numbers < 0).any():
        raise ValueError(f"groups has a missing label, first at position {numbers.argmin()}.")
    return numbers


def each_against_the_rest(held_out: Any, rows: int) -> Iterator[Split]:
    return ((np.delete(np.arange(rows), test), test) for test in held_out)


def past_against_future(time: Any, folds: int) -> Iterator[Split]:
    """Cut the distinct times into folds + 1 blocks, so that rows of one moment stay together."""
    moments, position = np.unique(time, return_inverse=True)
    if not 2 <= folds < len(moments):
        raise ValueError(
            f"folds must be at least 2, and below the number of distinct times, {len(moments)}, "
            f"but got {folds}."
        )
    blocks = np.array_split(np.arange(len(moments)), folds + 1)[1:]
    return (
        (np.flatnonzero(position < block[0]), np.flatnonzero(np.isin(position, block)))
        for block in blocks
    )


def date_index(*tables: Any) -> Any:
    """The first pandas index of dates that these have, or None."""
    kinds = ("DatetimeIndex", "PeriodIndex", "TimedeltaIndex")
    indexes = map(row_labels, tables)
    return next((index for index in indexes if is_instance(index, "pandas", *kinds)), None)


def as_times(time: Any) -> Any:
    """Values that sort as these numbers or dates do."""
    values = np.asarray(time)
    dates = values.dtype.kind in "mM" or all(hasattr(value, "year") for value in values.flat)
    if not dates or values.ndim != 1:
        return as_vector(time, "time")
    if (values != values).any() or np.ma.is_masked(time):
        raise ValueError("time contains NaT (a missing date).")
    return values
