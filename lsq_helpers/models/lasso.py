"""The lasso, solved exactly: minimise (1/m)‖Xw + w₀ − y‖² + λ‖w‖₁.

Once the sign (+, − or 0) of every weight is known, the weights solve a linear system.
So the work is to find the signs, and the optimality conditions tell when they are right.
"""

import numpy as np
from scipy.linalg import lapack, qr, qr_delete, qr_insert

from lsq_helpers.inputs import Array
from lsq_helpers.linalg.columns import EPS, column_norms
from lsq_helpers.linalg.svd import solve_by_svd
from lsq_helpers.linalg.triangular import qr_triangle, safe_cholesky
from lsq_helpers.models.problem import Problem

SLACK = 100 * EPS  # the rounding error allowed for in a correlation of two unit vectors
STEPPING_STONES = 0.4 ** np.arange(1, 10)  # shares of λ_max to pass on the way to a small λ
SMALLEST_PIVOT = 1e-3  # columns nearer than this to being dependent are handled by QR


def solve_lasso(problem: Problem, lams: Array) -> Array:
    """The minimiser for each λ."""
    V = np.zeros((len(lams), len(problem.norms)))
    if not (positive := lams > 0).all():
        V[~positive] = solve_by_svd(problem.A, problem.b, problem.means, np.zeros(1))
    length, longest = column_norms(problem.b[:, None])[0], problem.norms.max()
    if length and longest and positive.any():
        norms = np.where(problem.norms > 0, problem.norms, min(longest, 1.0))
        search = _SignSearch(*_compress(problem, length, norms), longest / norms)
        with np.errstate(over="ignore"):
            ts = lams[positive] / length / longest * (len(problem.b) / 2)
        V[positive] = search.solve(np.minimum(ts, 2.0)) * (length / norms)
    return V


def _compress(problem: Problem, length: float, norms: Array) -> tuple[Array, Array]:
    """A system with unit columns, no more rows than columns, and the same lasso solutions."""
    b, n = problem.b / length, len(norms)
    if len(b) <= n:
        return problem.A / norms, b
    # A zero column is given a direction of its own, along which b has nothing to fit.
    spare = np.diag((norms * (problem.norms == 0)) ** 2)
    if (R := safe_cholesky(problem.gram + spare)) is not None:
        return R / norms, lapack.dtrtrs(R, problem.correlations(length), trans=1)[0]
    R = qr_triangle(np.column_stack([problem.A, b]))
    return R[:n, :n] / norms, R[:n, n]


class _SignSearch:
    """Minimises ½‖Av − b‖² + t·Σ price·|v|, where A has unit columns and ‖b‖ ≤ 1.

    v is optimal when the correlation of each column with the residual is t·price·sign(v)
    where v is not zero, and no larger in size than t·price where it is.
    """

    def __init__(self, A: Array, b: Array, price: Array) -> None:
        self.columns, self.b, self.price = np.ascontiguousarray(A.T), b, price
        self.correlations, self.wide = b @ A, len(b) < len(price)
        self.gram = None if self.wide else A.T @ A

    def solve(self, ts: Array) -> Array:
        """A row v for each t, found from the largest t down."""
        top, count = ((np.abs(self.correlations) - SLACK) / self.price).max(), len(ts)
        if self.wide and count < 10:  # one long jump would grow faster than the number of columns
            ts = np.concatenate([ts, top * STEPPING_STONES[top * STEPPING_STONES > 1.5 * ts.min()]])
        order = np.argsort(-ts)
        ts, V = ts[order], np.zeros((len(ts), len(self.price)))
        v, signs, done = V[0].copy(), V[0].copy(), int(np.count_nonzero(ts >= top))
        if done < len(ts):  # at a large λ, most columns only echo the most correlated ones
            wary = not self.wide and ts[done] > top / 30
            self._enter(signs, self.correlations, ts[done], wary)
        while done < len(ts):
            rows = self._guess(signs, ts[done : done + (4 if self.wide else 24)])
            if rows is None:
                rows = self._descend(v, ts[done])[None]
                signs = np.sign(rows[0])
            V[order[done : done + len(rows)]] = rows
            v, done = rows[-1], done + len(rows)
        return V[:count]

    def _enter(self, signs: Array, correlations: Array, t: float, wary: bool) -> None:
        """Give a sign to each zero weight that breaks its condition, or to the worst if many do."""
        excess = (np.abs(correlations) - t * self.price) * (signs == 0)
        (entering,) = (excess > (max(SLACK, excess.max() / 2) if wary else SLACK)).nonzero()
        if self.wide:
            room = max(1, int(len(self.b) - np.count_nonzero(signs)) // 4)
            entering = entering[np.argsort(-excess[entering])[:room]]
        signs[entering] = np.sign(correlations[entering])

    def _guess(self, signs: Array, ts: Array) -> Array | None:
        """The quick way: solve with these signs, change all that prove wrong, and try again.

        Returns v for as many of the first ts as share their signs, and leaves in `signs` a guess
        for the next. Correlated columns can take turns to be wrong, so later tries are wary, and
        change only the signs that are at least half as wrong as the worst. If it still goes in a
        circle, or meets dependent columns, it returns None.
        """
        ones_and_ts = np.ones((len(ts), 2))
        ones_and_ts[:, 1] = ts
        bounds = ts[:, None] * self.price + SLACK
        for tries in range(24):
            (active,) = signs.nonzero()
            if not 0 < len(active) <= len(self.b):
                break
            # On small arrays, `take` and `dot` cost less than indexing and `@`.
            C, s = self.columns.take(active, axis=0), signs.take(active)
            sides = np.array([self.correlations, -signs * self.price]).take(active, axis=1)
            gram = C.dot(C.T) if self.gram is None else self.gram.take(active, 0).take(active, 1)
            R, line, failed = lapack.dposv(gram.T, sides.T, lower=True, overwrite_a=True)
            if failed or R.diagonal().min() < SMALLEST_PIVOT:
                break
            weights = ones_and_ts.dot(line.T)  # while the signs hold, v is linear in t
            correlations = self.correlations - ones_and_ts.dot(line.T.dot(C).dot(self.columns.T))
            wrong = np.abs(correlations) > bounds
            wrong[:, active] = weights * s <= SLACK / 2
            first_wrong = wrong.argmax()
            good = first_wrong // len(signs) if wrong.flat[first_wrong] else len(ts)
            if good < len(ts):
                wary, sizes = tries >= 5 and not self.wide, weights[good] * s
                self._enter(signs, correlations[good], ts[good], wary)
                signs[active[sizes <= (sizes.min() if wary else SLACK) / 2]] = 0
            if good:
                rows = np.zeros((good, len(signs)))
                rows[:, active] = weights[:good]
                return rows
        return None

    def _descend(self, v: Array, t: float) -> Array:
        """The sure way: from v, change one sign at a time, and never let the objective rise."""
        # A spare row of zeros leaves room for one dependent column, which pushes another out.
        columns, b = np.pad(self.columns, ((0, 0), (0, 1))), np.append(self.b, 0)
        v, signs, active = v.copy(), np.sign(v), np.flatnonzero(v).tolist()
        Q, R = qr(columns[active].T, check_finite=False)
        slack, visited = SLACK, set()
        while True:
            k, residual = len(active), b
            if k:
                s, square = signs[active], R[:k].copy()
                if abs(square[-1, -1]) < EPS:
                    square[-1, -1] = EPS
                pull = lapack.dtrtrs(square, t * s * self.price[active], trans=1)[0]
                fitted = b @ Q[:, :k] - pull
                now, target = v[active], lapack.dtrtrs(square, fitted)[0]
                target[np.abs(target) <= SLACK / 2] = 0
                crossing = np.flatnonzero(target * s <= 0)
                if len(crossing):  # go only as far as the first weight to reach zero, and drop it
                    gaps = np.maximum(np.abs(now - target)[crossing], 1e-300)
                    shares = np.abs(now[crossing]) / gaps
                    v[active] = now + shares.min() * (target - now)
                    leaving = crossing[shares.argmin()]
                    Q, R = qr_delete(Q, R, leaving, which="col", check_finite=False)
                    v[active[leaving]] = signs[active[leaving]] = 0
                    del active[leaving]
                    continue
                v[active], residual = target, b - Q[:, :k] @ fitted
            if (state := signs.tobytes()) in visited:  # only rounding can lead in a circle
                slack *= 2
            visited.add(state)
            correlations = columns @ residual
            excess = (np.abs(correlations) - t * self.price) * (signs == 0)
            j = int(excess.argmax())
            if excess[j] <= slack or k == len(b):
                return v
            Q, R = qr_insert(Q, R, columns[j], k, which="col", check_finite=False)
            signs[j] = np.sign(correlations[j])
            active.append(j)
