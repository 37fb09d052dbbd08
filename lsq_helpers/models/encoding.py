"""A fit to a table of numbers, dates and categories, which encodes new rows as it did the old."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import Any, Literal

import numpy as np

from lsq_helpers.inputs import Array, is_instance
from lsq_helpers.language import translator
from lsq_helpers.models.fit import Fit
from lsq_helpers.models.linear import fit_linear

_ = translator(__file__)

MOST_CATEGORIES = 100
MOST_ENTRIES = 20_000_000  # a fit needs several copies of X, and Binder has 2 GB


class Encoding:
    """How the columns of the table X become numbers. Call it on any table with those columns."""

    def __init__(self, X: Any) -> None:
        import pandas as pd

        if not is_instance(X, "pandas", "DataFrame") or X.empty or not X.columns.is_unique:
            raise ValueError("X must be a DataFrame with some rows, and no repeated column names.")
        self.columns = list(X)
        self.categories: dict[Any, Any] = {}  # a pandas CategoricalDtype for each text column
        self.dates: dict[Any, tuple[Any, float, str]] = {}  # the origin, the unit in days, a name
        for name, column in X.items():
            if column.dtype.kind == "M":
                first = column.min().normalize()
                if (column.max() - first).days > 1000:
                    origin = first.replace(month=1, day=1)
                    self.dates[name] = origin, 365.2425, f"{name}, in years since {first.year}"
                else:
                    self.dates[name] = first, 1, f"{name}, in days since {first.date()}"
            elif column.dtype.kind not in "biuf":
                seen = column.astype("category").cat.remove_unused_categories().cat.categories
                if not 2 <= len(seen) <= MOST_CATEGORIES:
                    raise ValueError(
                        _(
                            t"Column {name!r} is text with {len(seen):,} different value(s) in the "
                            t"training rows. As categories it needs from 2 to {MOST_CATEGORIES}."
                        )
                    )
                self.categories[name] = pd.CategoricalDtype(seen)
        width = X.shape[1] + sum(len(kind.categories) - 2 for kind in self.categories.values())
        if len(X) * width > MOST_ENTRIES:
            raise ValueError(
                _(
                    t"X would have {len(X):,} rows and {width} columns, more than "
                    t"{MOST_ENTRIES:,} entries. Choose fewer columns."
                )
            )

    def obstacles(self, table: Any) -> Any:
        """For each row, a sentence on why it cannot be encoded, or "" if it can."""
        if not is_instance(table, "pandas", "DataFrame"):
            raise ValueError(f"New rows must be a DataFrame with the columns {self.columns}.")
        if lacking := [name for name in self.columns if name not in table]:
            raise ValueError(_(t"The new rows lack columns that the fit was made with: {lacking}."))
        found = np.full(len(table), "", dtype=object)
        for name in reversed(self.columns):
            column = table[name]
            if name in self.categories:
                new = ~column.isin(self.categories[name].categories).to_numpy()
                found[new] = [_(t"No training row has {c!r} in {name!r}.") for c in column[new]]
            found[column.isna().to_numpy()] = _(t"{name!r} has no value.")
        return found

    def __call__(self, table: Any) -> Any:
        import pandas as pd

        if (blocked := np.flatnonzero(obstacles := self.obstacles(table))).size:
            raise ValueError(
                _(t"In the row labelled {table.index[blocked[0]]}: {obstacles[blocked[0]]}")
            )
        parts, as_dates = [], partial(pd.to_datetime, format="ISO8601", errors="coerce")
        for name in self.columns:
            column = table[name]
            if name in self.categories:
                column = column.astype(object).astype(self.categories[name])
                parts.append(pd.get_dummies(column, f"{name}", " = ", drop_first=True, dtype=float))
            elif name in self.dates:
                origin, days, label = self.dates[name]
                numeric = column.dtype.kind in "biuf"
                if numeric or (dates := as_dates(column)).hasnans:
                    raise ValueError(_(t"Column {name!r} must hold dates, such as 2024-03-25."))
                parts.append(((dates - origin) / pd.Timedelta(days=1) / days).rename(label))
            elif column.infer_objects().dtype.kind in "biuf" or column.empty:
                parts.append(column.astype(float))
            else:
                raise ValueError(_(t"Column {name!r} must hold numbers, as it did for the fit."))
        return pd.concat(parts, axis=1)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class TableFit(Fit):
    """A `Fit` whose `predict` and `interval` take a table like the one that it was fitted to."""

    encoding: Encoding

    def can_predict(self, X: Any) -> Any:
        """Whether each row has all its values, and only categories that the fit has seen."""
        return self.encoding.obstacles(X) == ""

    def predict(self, X: Any) -> Any:
        return super().predict(self.encoding(X))

    def interval(
        self, X: Any, kind: Literal["confidence", "prediction"], level: float = 0.95
    ) -> Array:
        return super().interval(self.encoding(X), kind, level)


def fit_table(X: Any, y: Any, method: Callable[..., Fit] = fit_linear, **options: Any) -> TableFit:
    """Fit y to the DataFrame X with `method`, such as `fit_ridge`, which gets the `options`.

    A text column becomes an indicator column for each category but the first. A date becomes the
    days, or years, since a day that the printed fit names.
    """
    encoding = Encoding(X)
    fit = method(encoding(X), y, **options)
    return TableFit(**{f.name: getattr(fit, f.name) for f in fields(fit)}, encoding=encoding)
