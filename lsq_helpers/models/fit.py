"""A fitted model: its numbers, its predictions and how far to trust them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np

from lsq_helpers.inputs import Array, as_amount, as_array, select_columns
from lsq_helpers.language import translator
from lsq_helpers.linalg.columns import EPS, centre, column_norms
from lsq_helpers.models.printing import coefficient_table

_ = translator(__file__)


class Model(Protocol):
    """A fitted function, held in a form that keeps its digits."""

    @property
    def width(self) -> int:
        """How many columns X has."""

    @property
    def sizes(self) -> Array:
        """How large each term can be, for a coefficient of 1."""

    @property
    def has_intercept(self) -> bool: ...

    def __call__(self, X: Array) -> Array: ...

    def design(self, X: Array) -> Array:
        """These rows of the design matrix that the fit was solved with."""

    def terms(self, names: tuple[Any, ...] | None) -> list[str]:
        """What each coefficient multiplies."""


@dataclass(frozen=True)
class Plane:
    """level + (X − origin) w. Unlike w₀ + Xw, it loses no digits when X is far from zero."""

    level: float
    origin: Array
    w: Array
    sizes: Array
    has_intercept: bool = True

    @property
    def width(self) -> int:
        return len(self.w)

    def __call__(self, X: Array) -> Array:
        return self.level + (X - self.origin) @ self.w

    def design(self, X: Array) -> Array:
        return np.c_[np.ones(len(X)), X - self.origin] if self.has_intercept else X

    def terms(self, names: tuple[Any, ...] | None) -> list[str]:
        if names:
            return [str(name) for name in names]
        return ["x"] if self.width == 1 else [f"x{j + 1}" for j in range(self.width)]


@dataclass(frozen=True)
class Target:
    """What was fitted."""

    y: Array
    weights: Array | None = None
    centred: bool = True  # whether the model can fit a constant, so that R² is about the mean

    def share_explained(self, residuals: Array) -> float:
        y = self.y[:, None]
        both = np.c_[residuals, centre(y, self.weights)[0] if self.centred else y]
        if self.weights is not None:
            both *= np.sqrt(self.weights)[:, None]
        unexplained, total = column_norms(both)
        noise = len(y) * EPS**2 * np.abs(y).max()
        return float(1 - (unexplained / total) ** 2 if total > noise else unexplained <= noise)


@dataclass(frozen=True)
class Uncertainty:
    """What standard errors and intervals are made from."""

    root: Array  # P with PPᵀ = (AᵀA)⁻¹, for the model's design matrix A
    coef_root: Array  # the same, for the coefficients as they are reported
    sigma: float  # the estimate of the noise's standard deviation
    spare_rows: int  # the degrees of freedom

    @classmethod
    def of(cls, root: Array, coef_root: Array, residuals: Array) -> Uncertainty | None:
        """None if no rows are left over to measure the noise with."""
        if (spare_rows := len(residuals) - len(root)) <= 0:
            return None
        sigma = column_norms(residuals[:, None]).item() / spare_rows**0.5
        return cls(root, coef_root, sigma, spare_rows)

    def interval(self, estimate: Array, stderr: Array, level: float = 0.95) -> Array:
        """Student's interval: a row (low, high) for each estimate."""
        from scipy.special import stdtrit

        margin = stdtrit(self.spare_rows, (1 + level) / 2) * stderr
        return np.stack([estimate - margin, estimate + margin], axis=-1)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """What the `fit_*` functions return.

    intercept  w₀, or 0.0 for a fit without one
    coef       w, in the data's own units; for a polynomial, those of x, x², ...
    residuals  y − predict(X)
    names      the column names that X had, or None
    r_squared, rank, predict(X), interval(X, kind)

    `coef_stderr`, `coef_t` and `coef_interval` line up with `coef`; `stderr` starts with the
    intercept's. All four are None with a penalty, at short rank, or with no spare rows.
    """

    intercept: float
    coef: Array
    residuals: Array
    names: tuple[Any, ...] | None
    _title: str
    _model: Model
    _target: Target
    _rank: int | Callable[[], int]  # a penalised fit does not need it, so finds it only if asked
    _uncertainty: Uncertainty | None = None

    @cached_property
    def rank(self) -> int:
        """The rank of the design matrix, its column of ones included."""
        return self._rank() if callable(self._rank) else self._rank

    @cached_property
    def r_squared(self) -> float:
        """The share of y's variation that the fit explains.

        That is about its mean, or about zero if no mix of the columns makes a constant.
        """
        return self._target.share_explained(self.residuals)

    @property
    def stderr(self) -> Array | None:
        """Standard errors, with the intercept's first if there is one."""
        known = self._uncertainty
        return None if known is None else column_norms(known.coef_root.T) * known.sigma

    @property
    def coef_stderr(self) -> Array | None:
        """The standard error of each entry of `coef`."""
        return None if (stderr := self.stderr) is None else stderr[int(self._model.has_intercept) :]

    @property
    def coef_t(self) -> Array | None:
        """Each entry of `coef` over its standard error."""
        with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has no error
            return None if (stderr := self.coef_stderr) is None else self.coef / stderr

    @property
    def coef_interval(self) -> Array | None:
        """The 95% confidence interval of each entry of `coef`, as a row (low, high)."""
        known, stderr = self._uncertainty, self.coef_stderr
        return None if known is None or stderr is None else known.interval(self.coef, stderr)

    def predict(self, X: Any) -> Any:
        """One prediction for each row of X, or a number for a number.

        A fit to named columns picks them from a DataFrame, or from one of its rows, by name.
        """
        rows, is_number = self._as_rows(X)
        predictions = self._model(rows)
        return float(predictions[0]) if is_number else predictions

    def interval(
        self, X: Any, kind: Literal["confidence", "prediction"], level: float = 0.95
    ) -> Array:
        """A row (low, high) for each row of X, or one such pair for a number.

        A "confidence" interval is for the mean of y there, and a "prediction" interval for one
        new y. Both assume a true model of this form, with independent normal noise of one size.
        """
        if kind not in ("confidence", "prediction"):
            raise ValueError(f'kind must be "confidence" or "prediction", but got {kind!r}.')
        if not 0 < (level := as_amount(level, "level")) < 1:
            raise ValueError(f"level must be between 0 and 1, such as 0.95, but got {level:g}.")
        if (known := self._uncertainty) is None:
            raise ValueError(
                "Intervals need a fit with no penalty, independent columns and more rows than "
                "coefficients."
            )
        if kind == "prediction" and self._target.weights is not None:
            raise ValueError(
                "A weighted fit has no prediction interval: the new row's noise is not known."
            )
        rows, is_number = self._as_rows(X)
        spread = column_norms((self._model.design(rows) @ known.root).T)
        if kind == "prediction":
            spread = np.hypot(spread, 1)
        ends = known.interval(self._model(rows), known.sigma * spread, level)
        return ends[0] if is_number else ends

    def _as_rows(self, X: Any) -> tuple[Array, bool]:
        """X as a table, and whether it was one bare number."""
        table, n = as_array(select_columns(X, self.names), "X"), self._model.width
        if table.ndim < 2 and (n == 1 or table.size == n):
            return table.reshape(-1, n), table.ndim == 0
        if table.shape[1:] != (n,):
            raise ValueError(
                f"X must have {n} column(s) like the fit, but has shape {table.shape}."
            )
        return table, False

    def __repr__(self) -> str:
        # Plain text only: a notebook would read "$...$" in an HTML table as mathematics.
        y, known, stderr = self._target.y, self._uncertainty, self.stderr
        shown = slice(int(not self._model.has_intercept), None)
        terms = [_("intercept"), *self._model.terms(self.names)][shown]
        values = np.r_[self.intercept, self.coef][shown]
        noise = EPS * (np.abs(y).max() + 100 * np.ptp(y))
        effects = np.abs(values) * np.r_[1, self._model.sizes][shown]
        values[(effects <= noise) & (effects <= 1e-10 * effects.max())] = 0
        intervals = None
        if known is not None and stderr is not None:
            stderr *= np.abs(self.residuals).max() > noise
            intervals = known.interval(values, stderr) if stderr.all() else None
        label = "R²" if self._target.centred else _("uncentred R²")
        lines = [
            _(t"{self._title}: {len(y)} rows, {label} = {round(self.r_squared, 6) + 0.0:g}"),
            *coefficient_table(terms, values, stderr, intervals),
        ]
        if self.rank < len(terms):
            lines.append(
                _(t"Rank is short, {self.rank} of {len(terms)}: the columns are dependent.")
            )
        return "\n".join(lines)
