import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, LassoLars

from lsq_helpers import iterative

quick = settings(derandomize=True, database=None, deadline=None, max_examples=25)
LINE = np.column_stack([np.ones(4), [-1, 0, 1, 2]]), np.array([1.0, 0, 0, -2])


@st.composite
def problems(draw):
    """Centred X with columns of unequal size, y, a start, and the step 1/L."""
    rng, n = np.random.default_rng(draw(st.integers(0, 10**6))), draw(st.integers(1, 6))
    X, y = rng.normal(size=(30, n)) * rng.uniform(0.5, 2, n), rng.normal(size=30)
    X -= X.mean(axis=0)
    return X, y - y.mean(), rng.normal(size=n), 15 / np.linalg.norm(X, 2) ** 2


def objective(X, y, path, lam=0):
    return np.mean((path @ X.T - y) ** 2, axis=-1) + lam * abs(path).sum(axis=-1)


def test_the_four_point_line():
    zero = np.zeros(2)
    assert_allclose(iterative.curvatures(LINE[0])[0], [(5 - 5**0.5) / 2, (5 + 5**0.5) / 2])
    assert_allclose(iterative.descent(*LINE, zero, 200, 0.1)[-1], [1 / 5, -9 / 10])
    assert_allclose(iterative.descent(*LINE, zero, 200, 0.1, 0.1)[-1], [45 / 302, -125 / 151])
    assert_allclose(iterative.conjugate_gradients(*LINE, zero, 2)[-1], [1 / 5, -9 / 10])
    for path in (
        iterative.ista(*LINE, zero, 200, 0.1, 0.5),
        iterative.fista(*LINE, zero, 200, 0.1, 0.5),
        iterative.coordinate_descent(*LINE, zero, 20, 0.5),
    ):
        assert_allclose(path[-1], [0, -2 / 3], atol=0)


@pytest.mark.parametrize(
    ("solver", "settings"),
    [
        (iterative.descent, [0.1]),
        (iterative.momentum, [0.1, 0.5]),
        (iterative.conjugate_gradients, []),
        (iterative.subgradient_descent, [0.1, 0.5]),
        (iterative.ista, [0.1, 0.5]),
        (iterative.fista, [0.1, 0.5]),
        (iterative.coordinate_descent, [0.5]),
    ],
)
@pytest.mark.parametrize("kind", [int, float])
def test_row_k_is_the_state_after_k_steps_and_the_start_is_untouched(solver, settings, kind):
    start = np.array([3, 1], kind)
    path = solver(*LINE, start, 4, *settings)
    assert_array_equal([start, path[0]], [[3, 1], [3, 1]])
    assert_allclose(path, [solver(*LINE, np.array([3.0, 1]), k, *settings)[-1] for k in range(5)])


@quick
@given(problems(), st.floats(0, 0.95), st.floats(0, 1))
def test_the_stepping_methods_follow_torch(problem, beta, lam):
    import torch

    X, y, start, lr = problem
    every, batches = [slice(None)] * 6, np.split(np.arange(30)[::-1].copy(), 6)
    for path, rows_list, l1, options in [
        (iterative.descent(X, y, start, 6, lr, lam), every, 0, {"weight_decay": 2 * lam}),
        (iterative.momentum(X, y, start, 6, lr, beta), every, 0, {"momentum": beta}),
        (iterative.subgradient_descent(X, y, start, 6, lr, lam), every, lam, {}),
        (iterative.stochastic_descent(X, y, start, batches, lr), batches, 0, {}),
    ]:
        w = torch.tensor(start, requires_grad=True)
        optimiser = torch.optim.SGD([w], lr=lr, **options)
        for rows, ours in zip(rows_list, path[1:], strict=True):
            optimiser.zero_grad()
            residual = torch.tensor(X[rows]) @ w - torch.tensor(y[rows])
            (torch.mean(residual**2) + l1 * w.abs().sum()).backward()
            optimiser.step()
            assert_allclose(ours, w.detach().numpy(), atol=1e-12)


@quick
@given(problems(), st.floats(0, 0.95))
def test_conjugate_gradients_end_in_n_steps_and_are_never_behind_momentum(problem, beta):
    X, y, start, lr = problem
    n = len(start)
    path = iterative.conjugate_gradients(X, y, start, n + 20)
    assert_allclose(path[n:] - np.linalg.lstsq(X, y, rcond=None)[0], 0, atol=1e-8)
    moves = np.diff(path[: n + 1], axis=0) @ X.T
    assert_allclose(np.triu(moves @ moves.T, 1), 0, atol=1e-8)
    rival = iterative.momentum(X, y, start, n + 20, lr, beta)
    assert np.all(objective(X, y, path) <= objective(X, y, rival) + 1e-12)


@quick
@given(problems())
def test_conjugate_gradients_stay_at_the_shortest_solution_when_columns_are_dependent(problem):
    X, y, *_ = problem
    X = np.column_stack([X, 0.3 * X.sum(axis=1), np.zeros(30)])
    shortest = np.linalg.pinv(X, 1e-10) @ y
    for start in (0 * shortest, shortest):
        assert_allclose(iterative.conjugate_gradients(X, y, start, 100)[-1], shortest, atol=1e-8)


@quick
@given(problems(), st.floats(0.01, 1))
def test_the_lasso_solvers_reach_the_minimum_within_their_guarantees(problem, lam):
    X, y, start, lr = problem
    best = LassoLars(lam / 2).fit(X, y).coef_
    k, scale = np.arange(1, 801), np.sum((start - best) ** 2) / lr
    for path, bound, monotone in [
        (iterative.ista(X, y, start, 800, lr, lam), scale / (2 * k), True),
        (iterative.fista(X, y, start, 800, lr, lam), 2 * scale / (k + 1) ** 2, False),
        (iterative.coordinate_descent(X, y, start, 60, lam), np.inf, True),
    ]:
        assert_allclose(path[-1], best, atol=1e-6)
        assert_array_equal(path[-1] == 0, best == 0)
        gap = objective(X, y, path, lam) - objective(X, y, best, lam)
        assert np.all(gap[1:] <= bound)
        assert not monotone or np.diff(gap).max() < 1e-12


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@quick
@given(problems())
def test_one_sweep_of_coordinate_descent_is_scikit_learns(problem):
    X, y, *_ = problem
    X = np.column_stack([X, np.zeros(30)])
    sweep = iterative.coordinate_descent(X, y, np.zeros(X.shape[1]), 1, 0.01)[-1]
    assert_allclose(sweep, Lasso(0.005, max_iter=1, tol=0).fit(X, y).coef_, atol=1e-12)
