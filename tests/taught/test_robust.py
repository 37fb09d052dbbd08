import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsq_helpers import robust
from lsq_helpers.robust import cooks_distance, leverage, solve_huber
from tests.oracles import exact, for_many_seeds, solve, with_ones

X4, Y4 = with_ones([-1, 0, 1, 2]), np.array([1, 0, 0, -2])


def contaminated(rng):
    m, n = rng.integers(8, 30), rng.integers(1, 4)
    X = with_ones(rng.normal(size=(m, n)) * 10.0 ** rng.integers(-6, 7, size=n))
    return X, rng.standard_cauchy(size=m)


@for_many_seeds(20)
def test_leverage_is_the_diagonal_of_the_exact_projector(rng):
    X, _ = contaminated(rng)
    A = exact(X)
    assert_allclose(leverage(X), np.diag(A @ solve(A.T @ A, A.T)).astype(float), rtol=1e-11)


@for_many_seeds(20)
def test_cooks_distance_is_how_far_the_fit_moves_without_each_row(rng):
    X, y = contaminated(rng)
    (m, n), Z = X.shape, X / abs(X).max(axis=0)

    def fitted(rows):
        return Z @ np.linalg.lstsq(Z[rows], y[rows])[0]

    whole = fitted(slice(None))
    moves = np.array([np.sum((whole - fitted(np.arange(m) != i)) ** 2) for i in range(m)])
    variance = np.sum((y - whole) ** 2) / (m - n)
    assert_allclose(cooks_distance(X, y), moves / (n * variance), rtol=1e-7, atol=1e-12)


def test_no_row_has_influence_on_an_exact_fit():
    x = np.array([0.1, 0.7, 1.3, 2.9, 3.3])
    for offset in (0, 2000):
        assert not cooks_distance(with_ones(x + offset), 0.3 * (x + offset) - 0.3 * offset).any()


def test_cooks_distance_names_a_row_that_cannot_be_left_out():
    with pytest.raises(ValueError, match="Row 3 has leverage 1"):
        cooks_distance(with_ones([1, 1, 1, 5]), Y4)


@for_many_seeds()
def test_hubers_pulls_balance(rng):
    (X, y), delta = contaminated(rng), 10 ** rng.uniform(-1.5, 1)
    pulls = (y - X @ solve_huber(X, y, delta)).clip(-delta, delta)
    assert_allclose(pulls @ X / np.linalg.norm(X, axis=0), 0, atol=1e-9 * delta)


@pytest.mark.parametrize(
    ("wild", "delta", "expected"),
    [(100, 0.5, 4), (100, 8, 5), (100, 100, 22.4), (1000, 100, 28), (1e3, 8, 5), (1e30, 8, 5)],
)
def test_hubers_constant_lies_between_the_median_and_the_mean(wild, delta, expected):
    assert_allclose(solve_huber(np.ones(5), [1, 2, 4, 5, wild], delta), [expected], rtol=1e-8)


@for_many_seeds(20)
def test_how_wild_a_value_is_does_not_matter(rng):
    X, y = with_ones(np.arange(12) % 6), rng.normal(size=12)
    wild = np.arange(12) == rng.integers(12)
    for size in (1e20, 1e37, 1e300):
        w = solve_huber(X, np.where(wild, size, y), 0.5)
        # Several lines may tie, so check that this one is also a best line for a milder value.
        assert_allclose((np.where(wild, 100, y) - X @ w).clip(-0.5, 0.5) @ X, 0, atol=1e-8)


def test_a_mean_that_lands_on_a_wild_value_is_no_trap():
    assert_allclose(solve_huber(np.ones(5), [0, 0, 0, 1e20, 4e20], 1), [2 / 3])


@pytest.mark.parametrize(
    ("X", "y", "delta"),
    [(np.ones(5), 1.7e9 + np.array([0, 0, 0, 1, 4]), 1e-6), (X4, [0, 1e30, 3e30, 2e30], 1)],
)
def test_a_threshold_lost_in_rounding_is_refused(X, y, delta):
    with pytest.raises(np.linalg.LinAlgError, match="delta is too small"):
        solve_huber(X, y, delta)


def test_a_wide_threshold_gives_least_squares():
    assert_allclose(solve_huber(X4, Y4, 1), [1 / 5, -9 / 10])


def test_offsets_and_units_do_not_change_the_diagnosis_or_the_fit():
    x, y = np.arange(9.0), np.array([0, 1, 2.5, 3, 4, 5.5, 6, 40, 8])
    near, far = with_ones(x), with_ones(x + 1.7e9)
    slope = solve_huber(near, y, 0.5)[1]
    assert_allclose(leverage(far), leverage(near), rtol=1e-6)
    assert_allclose(cooks_distance(far, y), cooks_distance(near, y), rtol=1e-4)
    assert solve_huber(far, y, 0.5)[1] == pytest.approx(slope, rel=1e-6)
    assert solve_huber(near, y + 1.7e9, 0.5)[1] == pytest.approx(slope, rel=1e-5)
    for unit in (1e-200, 1e-30, 1e30, 1e200):
        assert_allclose(cooks_distance(near, y * unit), cooks_distance(near, y))
        assert solve_huber(near, y * unit, 0.5 * unit)[1] / unit == pytest.approx(slope)


def test_a_column_shaped_y_is_not_broadcast():
    assert_allclose(solve_huber(X4, Y4[:, None], 0.3), solve_huber(X4, Y4, 0.3))
    assert_allclose(cooks_distance(X4, Y4[:, None]), cooks_distance(X4, Y4))


@pytest.mark.parametrize(
    ("X", "y", "delta", "cause"),
    [
        (X4, Y4, 0, "delta must be greater than zero"),
        (X4, Y4, -1, "delta must not be negative"),
        (X4, Y4[:3], 1, "4 rows"),
        (X4, [1, np.nan, 0, 0], 1, "y contains NaN"),
        (np.c_[X4, X4], Y4, 1, "dependent"),
    ],
)
def test_bad_input_is_refused_by_name(X, y, delta, cause):
    with pytest.raises(ValueError, match=cause):
        solve_huber(X, y, delta)


def test_an_unfinished_fit_is_not_returned(monkeypatch):
    monkeypatch.setattr(robust, "MAX_ROUNDS", 2)
    with pytest.raises(np.linalg.LinAlgError, match="did not settle"):
        solve_huber(X4, Y4, 0.1)
