import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.oracles import for_many_seeds, numbers, with_ones


@pytest.mark.parametrize("shape", [(9, 2), (3, 8), (2000, 2)])
def test_history_and_step_limit_match_autograd(shape):
    rng = np.random.default_rng(0)
    X, y, start = rng.normal(size=shape), rng.normal(size=shape[0]), rng.normal(size=shape[1] + 1)
    run = lsq.gradient_descent(X, y, 5, penalty="l2", lam=0.3, start=start)

    def objective(w):
        error = torch.tensor(with_ones(X)) @ w - torch.tensor(y)
        return (error**2).mean() + 0.3 * (w[1:] ** 2).sum()

    w = torch.tensor(start)
    L = torch.linalg.eigvalsh(torch.autograd.functional.hessian(objective, w))[-1].item()
    assert_allclose([run.lr, run.lr_limit], [1 / L, 2 / L])
    assert len(run.history) == 6
    for iterate, value in zip(run.history.iterates, run.history.objective, strict=True):
        assert_allclose([*iterate, value], [*w, objective(w)])
        w = w - torch.autograd.functional.jacobian(objective, w) / L


@for_many_seeds(20)
def test_descent_reaches_the_exact_fit_and_only_then_says_so(rng):
    X, y, penalize = rng.normal(size=(30, 3)), rng.normal(5, 1, 30), rng.random() < 0.5
    for penalty, fit in [("l2", lsq.fit_ridge), ("l1", lsq.fit_lasso)]:
        options = {"lam": 0.05, "penalize_intercept": penalize}
        run = lsq.gradient_descent(X, y, 300, penalty=penalty, **options)
        assert_allclose(numbers(run), numbers(fit(X, y, **options)), rtol=1e-7)  # zeros too
        assert run.converged and np.all(np.diff(run.history.objective) < 1e-12)
        assert not lsq.gradient_descent(X, y, 2, penalty=penalty, **options).converged


def test_a_flat_valley_is_not_convergence():
    X = np.array([[1, 1], [1, 1 + 1e-8]])
    run = lsq.gradient_descent(X, X @ [2, 0], 200, intercept=False)
    assert run.history.objective[-1] < 1e-15 and not run.converged


@pytest.mark.parametrize(("penalty", "lam"), [(None, 0), ("l1", 0.1)])
def test_any_of_many_minimisers_counts(penalty, lam):
    X, y = [[1, 1], [2, 2]], [3, 6]
    run = lsq.gradient_descent(X, y, 99, penalty=penalty, lam=lam, intercept=False, start=[2, 1.5])
    assert run.converged and run.coef[0] - run.coef[1] == pytest.approx(0.5)


def test_the_limit_separates_converging_from_diverging():
    x, y = [-1, 0, 1, 2], [1, 0, 0, -2]
    assert lsq.gradient_descent(x, y, 2000, lr=0.55).converged
    with pytest.warns(RuntimeWarning, match="below 0.553"):
        run = lsq.gradient_descent(x, y, 100, lr=0.56)
    assert len(run.history) == 101 and run.history.objective[-1] > run.history.objective[0]


@pytest.mark.parametrize("device", ["cpu", *["cuda"] * torch.cuda.is_available()])
def test_steps_run_on_the_device_of_the_data(device):
    x = torch.arange(4.0, device=device)
    run = lsq.gradient_descent(x, 2 * x, 500)
    assert run.device == str(x.device) and run.converged


def test_data_on_a_device_without_float64_descend_on_the_cpu():
    class OnApplesChip(torch.Tensor):
        device = torch.device("mps")

    x = torch.arange(4.0).as_subclass(OnApplesChip)
    run = lsq.gradient_descent(x, 2 * x, 500)
    assert run.device == "cpu" and run.converged
