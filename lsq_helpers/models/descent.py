"""Gradient descent in PyTorch, on (1/m)‖Xw + w₀ − y‖² + λ·penalty(w)."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsq_helpers.inputs import Array, as_amount, as_count, as_system, as_vector, is_instance
from lsq_helpers.iterative import gradient
from lsq_helpers.language import translator
from lsq_helpers.linalg.columns import column_norms
from lsq_helpers.linalg.least_squares import least_squares
from lsq_helpers.linalg.rank import Basis
from lsq_helpers.linalg.triangular import qr_triangle
from lsq_helpers.models.lasso import solve_lasso
from lsq_helpers.models.printing import with_progress
from lsq_helpers.models.problem import PreparedData, Problem
from lsq_helpers.models.ridge import solve_ridge

_ = translator(__file__)

MOST_STEPS = 1_000_000
MOST_ENTRIES = 50_000_000  # of the history: steps times weights
TOLERANCE = 1e-6  # `converged` means this near to a minimiser, in relative terms
BLOW_UP = 1e12  # a diverging history ends before the objective has grown by this factor


@dataclass(frozen=True, eq=False)
class History:
    """Row k is the state after k steps, so row 0 is the start."""

    iterates: Array  # the intercept first, if there is one, and then w
    objective: Array  # the penalty included

    def __len__(self) -> int:
        return len(self.objective)


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """What `gradient_descent` returns."""

    intercept: float
    coef: Array
    history: History
    converged: bool  # whether the last iterate agrees with an exact minimiser to six digits
    lr: float  # the step size that was used
    lr_limit: float  # 2/L: descent converges for any step below it
    device: str  # where the steps were computed

    def __repr__(self) -> str:
        state = _("converged") if self.converged else _("not converged")
        return _(
            t"Gradient descent, {len(self.history) - 1} steps of {self.lr:.4g} "
            t"(limit {self.lr_limit:.4g}): {state}\n"
            t"intercept {round(self.intercept, 10) + 0.0:.6g}, "
            t"coef {np.array2string(self.coef.round(10) + 0.0, precision=6)}"
        )


def take_steps(A: Any, y: Any, w: Any, steps: int, lr: float, l2: Any, l1: Any) -> list[Any]:
    """Descend on (1/m)‖Aw − y‖² + Σ l2·w² + Σ l1·|w|. A penalty that is None is left out."""
    iterates = [w]
    for _step in with_progress(range(steps), steps, "Took {done:,} of {total:,} steps"):
        slope = gradient(A, y, w)
        w = w - lr * (slope if l2 is None else slope + 2 * l2 * w)
        if l1 is not None:
            w = w - w.clip(-lr * l1, lr * l1)  # the proximal step: soft thresholding
        iterates.append(w)
    return iterates


def gradient_descent(
    X: Any,
    y: Any,
    steps: int,
    *,
    lr: float | None = None,
    penalty: str | None = None,
    lam: float = 0,
    penalize_intercept: bool = False,
    intercept: bool = True,
    start: Any = None,
) -> Descent:
    """Take `steps` full-batch steps from `start` (intercept first; zeros by default).

    `penalty` is None, "l2" or "l1"; "l1" takes proximal steps, which give exact zeros.
    With no `lr` the step is 1/L, half the limit. A step at or over the limit gets a
    RuntimeWarning that states the limit, and the history ends before it overflows.
    `.history.iterates` and `.history.objective` have a row for the start and one for each step.
    The steps run in float64, on the CPU unless X or y is a CUDA tensor.
    """
    import torch

    devices = [data.device for data in (X, y) if is_instance(data, "torch", "Tensor")]
    device = next((device for device in devices if device.type == "cuda"), torch.device("cpu"))
    X, y = as_system(X, y, "X y")
    if max(np.abs(X).max(), np.abs(y).max()) > 1e140:
        raise ValueError("X or y is too large: its squares overflow, so rescale it first.")
    steps, lam = as_count(steps, "steps", MOST_STEPS), as_amount(lam, "lam")
    if penalty not in (None, "l1", "l2"):
        raise ValueError(f'penalty must be None, "l2" or "l1", but got {penalty!r}.')
    if lam and penalty is None:
        raise ValueError(f'lam is {lam:g} but penalty is None; choose "l2" or "l1".')
    A = np.hstack([np.ones((len(X), 1)), X]) if intercept else X
    w = np.zeros(A.shape[1]) if start is None else as_vector(start, "start")
    if len(w) != A.shape[1]:
        raise ValueError(f"start must have length {A.shape[1]}, but has length {len(w)}.")
    if steps * len(w) > MOST_ENTRIES:
        raise ValueError(
            f"{steps:,} steps of {len(w):,} weights are too many to record: steps times weights "
            f"must be at most {MOST_ENTRIES:,}."
        )
    free_intercept = bool(intercept and not penalize_intercept)
    lams = np.full(len(w), lam)
    lams[: int(free_intercept)] = 0

    limit = _step_limit(A, lams if penalty == "l2" else 0 * lams)
    lr = (limit / 2 if limit < np.inf else 1.0) if lr is None else as_amount(lr, "lr")
    if lr == 0:
        raise ValueError("lr must be greater than zero.")
    if lr >= limit:
        message = _(
            t"lr = {lr:g} is too large: descent converges only for steps below {limit:.3g}."
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)

    with torch.inference_mode():
        arrays = (*_fewer_rows(A, y), w, lams)
        A_, y_, w_, lams_ = (torch.from_numpy(array.copy()).to(device) for array in arrays)
        l2, l1 = (lams_ if penalty == name else None for name in ("l2", "l1"))
        iterates = torch.stack(take_steps(A_, y_, w_, steps, lr, l2, l1))
        objective = (iterates**2 if penalty == "l2" else iterates.abs()) @ lams_
        objective += torch.cat([((W @ A_.T - y_) ** 2).mean(dim=1) for W in iterates.split(32)])
    history = History(iterates.cpu().numpy(), objective.cpu().numpy())
    if lr >= limit:
        tame = history.objective <= BLOW_UP * (history.objective[0] + y @ y / len(y))
        end = len(tame) if tame.all() else max(1, tame.argmin())
        history = History(history.iterates[:end], history.objective[:end])

    last = history.iterates[-1].copy()
    converged = _is_minimiser(last, w, A, y, penalty, lam, free_intercept)
    w0, coef = (float(last[0]), last[1:]) if intercept else (0.0, last)
    return Descent(w0, coef, history, converged, lr, limit, str(device))


def _fewer_rows(A: Array, y: Array) -> tuple[Array, Array]:
    """For tall data, a small system with the same mean squared error at every w."""
    if len(A) < max(1000, 20 * A.shape[1]):
        return A, y
    R = qr_triangle(np.column_stack([A, y]))
    R *= (len(R) / len(A)) ** 0.5
    return R[:, :-1], R[:, -1]


def _step_limit(A: Array, l2: Array) -> float:
    """2/L, where L is the largest eigenvalue of the Hessian 2AᵀA/m + 2·diag(l2)."""
    m, n = A.shape
    if n > m + 1:  # all weights but the first share one λ, so rotating them changes nothing
        values, Q = np.linalg.eigh(A[:, 1:] @ A[:, 1:].T)
        A, l2 = np.hstack([A[:, :1], Q * np.sqrt(np.abs(values))]), l2[: m + 1]
    half_L = np.linalg.eigvalsh(A.T @ A / m + np.diag(l2))[-1]
    return float(1 / half_L) if half_L > 0 else np.inf


def _is_minimiser(
    w: Array, start: Array, A: Array, y: Array, penalty: str | None, lam: float, free: bool
) -> bool:
    """Compare with the exact answer: a small gradient proves little in a long, flat valley."""
    solve = solve_ridge if penalty == "l2" else solve_lasso
    if lam == 0:  # descent never moves along the null space, so it heads for the nearest minimiser
        best = start + least_squares(A, y - A @ start, intercept=False).coef
    elif free:
        data = PreparedData(A[:, 1:], y)
        (level,), (coef,) = data.in_data_units(solve(data.problem, np.array([lam])))
        best = np.append(level - data.origin @ coef, coef)
    else:
        (best,) = solve(Problem(A, y, column_norms(A)), np.array([lam]))
    nearly_zero = 1e-8 * np.abs(y).max() / (np.abs(A).max() or 1)
    error, size = w - best, max(np.abs(best).max(), nearly_zero) if y.any() else np.abs(start).max()
    spread = np.ptp(y) or np.abs(y).max() or np.abs(A @ start).max()
    if np.abs(A @ error).max() > TOLERANCE * spread:
        return False
    if penalty == "l1" and lam:
        # Minimisers can differ along the null space of A, as long as the penalty stays the same.
        Z, penalised = Basis.of(A).row_space(), slice(int(free), None)
        error = np.append(
            Z @ (error @ Z), np.abs(w[penalised]).sum() - np.abs(best[penalised]).sum()
        )
    return bool(np.abs(error).max() <= TOLERANCE * size)
