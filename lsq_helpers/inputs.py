"""Turn what a user passes into float64 arrays, or say in one sentence what is wrong with it."""

import math
import numbers
import sys
from collections import deque
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
NOT_NUMBERS = {"U": "text", "S": "text", "T": "text", "c": "complex numbers", "M": "dates"}


def is_instance(value: Any, library: str, *classes: str) -> bool:
    """`isinstance`, without importing a library that the user has not imported."""
    module = sys.modules.get(library)
    return any(isinstance(value, getattr(module, name, ())) for name in classes)


def as_array(value: Any, name: str) -> Array:
    """Finite float64 numbers in any shape. The result may share memory with `value`."""
    if is_instance(value, "torch", "Tensor"):
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value
    if _has_masked_values(value):
        raise ValueError(f"{name} has masked (missing) values.")
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if array.dtype.kind not in "biuf":
        _refuse_non_numbers(array, name)
    array = array.astype(np.float64, copy=False)
    flat = array.ravel(order="K")
    # The first test is quicker, but a sum of squares can overflow.
    if not math.isfinite(np.vdot(flat, flat)) and not np.isfinite(flat).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        cause = "NaN (a missing value)" if np.isnan(np.atleast_1d(array)[*place]) else "infinity"
        raise ValueError(f"{name} contains {cause}, first at position {place.tolist()}.")
    return array


def _has_masked_values(value: Any) -> bool:
    """NumPy drops the masks when it joins a list of masked rows, so look inside."""
    if isinstance(value, (list, tuple, deque)):
        return any(_has_masked_values(item) for item in value if not isinstance(item, (float, int)))
    return isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value)


def _refuse_non_numbers(array: NDArray[Any], name: str) -> None:
    for kind, example in {type(value): value for value in array.flat}.items():
        if kind.__name__ in ("NoneType", "NAType"):
            raise ValueError(f"{name} contains None or NA (a missing value).")
        code = "U" if issubclass(kind, str) else np.dtype(kind).kind
        if code not in "biuf" and not (code == "O" and issubclass(kind, numbers.Number)):
            found = NOT_NUMBERS.get(code, f"a {kind.__name__}")
            raise ValueError(
                f"{name} must hold real numbers, but contains {found} ({example!s:.40})."
            )


def as_matrix(value: Any, name: str) -> Array:
    """A 2-D array; a 1-D input is one column."""
    array = as_array(value, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must be a table or one column, but has shape {array.shape}.")
    return array.reshape(len(array), -1)


def as_vector(value: Any, name: str) -> Array:
    """A 1-D array; a column is flattened."""
    array = as_array(value, name)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be one column of numbers, but has shape {array.shape}.")
    return array.ravel()


def as_system(A: Any, b: Any, names: str = "A b") -> tuple[Array, Array]:
    """A matrix, and a vector with one entry for each of its rows."""
    left, right = names.split()
    matrix, vector = as_matrix(A, left), as_vector(b, right)
    require_same_rows(**{left: A, right: b})
    return matrix, vector


def require_same_rows(**data: Any) -> None:
    """Rows are paired by position, so refuse pandas labels that say they are different rows."""
    given = [(name, value) for name, value in data.items() if value is not None]
    for (left, first), (right, second) in combinations(given, 2):
        if len(first) != len(second):
            raise ValueError(f"{left} has {len(first)} rows, but {right} has length {len(second)}.")
        ours, theirs = row_labels(first), row_labels(second)
        if ours is not None and theirs is not None and not ours.equals(theirs):
            raise ValueError(
                f"{left} and {right} have different row labels, or the same in a different order, "
                "so their rows may not belong together. Take both from the same rows of one "
                f"table, or pass {right}.to_numpy() to pair them by position."
            )


def row_labels(value: Any) -> Any:
    """The index of a pandas object, or None."""
    return value.index if is_instance(value, "pandas", "DataFrame", "Series") else None


def column_names(X: Any) -> tuple[Any, ...] | None:
    """The column names of a DataFrame, the name of a Series, or None."""
    if is_instance(X, "pandas", "DataFrame"):
        return tuple(X.columns)
    return (X.name,) if is_instance(X, "pandas", "Series") and X.name is not None else None


def select_columns(X: Any, names: tuple[Any, ...] | None) -> Any:
    """The columns of a DataFrame, or the entries of one of its rows, that have these names."""
    if names is None or not is_instance(X, "pandas", "DataFrame", "Series"):
        return X
    labels = X.axes[-1]
    missing = [name for name in names if name not in labels]
    if X.ndim == 1:
        # Columns that are named 0, 1, ... must not be taken for the row numbers of a column.
        in_words = all(isinstance(name, str) for name in names)
        if missing or not (in_words or len(X) == len(names)):
            if len(names) == 1 and X.name in (None, names[0]):
                return X
            raise ValueError(
                f"X is a Series named {X.name!r}, but the fit was made with the columns "
                f"{list(names)}. Pass those, or pass X.to_numpy() to use these values as they are."
            )
    elif missing:
        raise ValueError(f"X lacks columns that the fit was made with: {missing}.")
    return X if tuple(labels) == names else X.loc(axis=X.ndim - 1)[list(names)]


def as_nonnegative(value: Any, name: str) -> Array:
    """Numbers, in any shape, none of them below zero."""
    array = as_array(value, name)
    if array.min() < 0:
        raise ValueError(f"{name} must not be negative, but got {array.min():g}.")
    return array


def as_amount(value: Any, name: str) -> float:
    """One number, zero or more."""
    if isinstance(value, float) and 0 <= value < math.inf:
        return float(value)
    array = as_nonnegative(value, name)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}.")
    return array.item()


def as_count(value: Any, name: str, limit: float = math.inf) -> int:
    """One whole number, from zero to `limit`."""
    number = as_amount(value, name)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, but got {number}.")
    if number > limit:
        raise ValueError(f"{name} must be at most {limit:,}, but got {int(number):,}.")
    return int(number)


def as_lams(lams: Any) -> Array:
    """Our own copy of a list of penalty strengths."""
    return as_vector(np.atleast_1d(as_nonnegative(lams, "lams")), "lams").copy()


def as_values_and_threshold(z: Any, t: Any) -> tuple[Any, Any]:
    """Arrays, unless z is a tensor, which stays one so that it can be used in a torch loop."""
    t = as_nonnegative(t, "t")
    if is_instance(z, "torch", "Tensor"):
        return 1.0 * z, (1.0 * z).new_tensor(t)
    return as_array(z, "z"), t
