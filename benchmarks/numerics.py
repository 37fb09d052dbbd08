"""Time the numerics beside scikit-learn and autograd: `python -m benchmarks.numerics [WORD]`.

Both sides start from the same raw arrays and use one BLAS thread. A peer counts only if its
answer agrees with ours to eight digits; an iterative peer gets the loosest tolerance that does.
The fastest peer that counts is reported. Times are the least processor time over interleaved
rounds. WORD keeps only the tasks whose name contains it.
"""

import sys
import time
import tracemalloc
import warnings
from contextlib import redirect_stdout
from functools import cache, partial

import numpy as np
import torch
from sklearn import linear_model as sk
from threadpoolctl import threadpool_limits

import lsq_helpers as lsq
from lsq_helpers.datasets import diabetes

AGREEMENT = 1e-8
TOLERANCES = [1e-4, 1e-6, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-14]
CLASSROOM = [(100, 8), (442, 10)]
LARGE = [(1000, 100), (100, 1000), (100_000, 50)]
FOLDS, STEPS = 5, 200


@cache
def make_data(m, n):
    """The raw diabetes data at its own size; otherwise correlated columns and a sparse truth."""
    if (m, n) == (442, 10):
        return diabetes()[:2]
    rng = np.random.default_rng(m + n)
    X = rng.normal(size=(m, n)) + 0.5 * rng.normal(size=(m, 1)) + rng.normal(size=n)
    truth = rng.normal(size=n) * (np.arange(n) < max(4, min(m, n) // 5))
    return X, 3 + X @ truth + rng.normal(size=m)


def numbers(fit):
    return np.append(fit.intercept, fit.coef)


def fitted(model, X, y):
    model.fit(X, y)
    return np.append(model.intercept_, model.coef_)


def loosening(run):
    """One peer as a list of attempts, from the quickest to the most accurate."""
    return [partial(run, tol=tol, max_iter=100_000) for tol in TOLERANCES]


# Each task returns our call, and its peers by name.


def linear(X, y):
    attempts = [partial(fitted, sk.LinearRegression(tol=tol), X, y) for tol in (1e-6, 0)]
    return lambda: numbers(lsq.fit_linear(X, y)), {"LinearRegression": attempts}


def linear_by_cholesky(X, y):
    """scikit-learn advises against alpha=0, which is the bare normal equations."""
    return linear(X, y)[0], {"Ridge(alpha=0)": [lambda: fitted(sk.Ridge(0), X, y)]}


def ridge(X, y):
    def peer(solver, **options):
        return fitted(sk.Ridge(0.1 * len(y), solver=solver, **options), X, y)

    peers = {f"Ridge, {name}": [partial(peer, name)] for name in ("cholesky", "svd")}
    peers["Ridge, lsqr"] = loosening(partial(peer, "lsqr"))
    return lambda: numbers(lsq.fit_ridge(X, y, 0.1)), peers


def lasso(X, y, share):
    lam = share * lsq.lambda_max(X, y)
    peers = {
        "Lasso": loosening(lambda **stop: fitted(sk.Lasso(lam / 2, **stop), X, y)),
        "LassoLars": [lambda: fitted(sk.LassoLars(lam / 2, fit_path=False), X, y)],
    }
    if len(X) > X.shape[1]:
        peers["Lasso, Gram"] = loosening(
            lambda **stop: fitted(sk.Lasso(lam / 2, precompute=True, **stop), X, y)
        )
    return lambda: numbers(lsq.fit_lasso(X, y, lam)), peers


def ridge_at_once(X, y, lams):
    """scikit-learn's quickest ridge path: one SVD, with a copy of y for each λ."""
    model = sk.Ridge(len(y) * lams, solver="svd")
    return model.fit(X, np.broadcast_to(y[:, None], (len(y), len(lams))))


def ridge_path(X, y):
    lams = np.geomspace(1e2, 1e-3, 50)
    peers = {"Ridge, one SVD": [lambda: ridge_at_once(X, y, lams).coef_]}
    return lambda: lsq.ridge_path(X, y, lams).coefs, peers


def lasso_grid(X, y):
    return lsq.lambda_max(X, y) * np.geomspace(1, 1e-3 if len(X) > X.shape[1] else 1e-2, 100)


def lasso_path(X, y):
    lams = lasso_grid(X, y)

    def by_descent(**stop):
        return sk.lasso_path(X - X.mean(axis=0), y - y.mean(), alphas=lams / 2, **stop)[1].T

    def by_lars():
        centred = X - X.mean(axis=0), y - y.mean()
        knots, _, coefs = sk.lars_path(
            *centred, Gram="auto", method="lasso", alpha_min=lams[-1] / 2
        )
        return np.array([np.interp(-lams / 2, -knots, row) for row in coefs]).T

    peers = {"lasso_path": loosening(by_descent), "lars_path": [by_lars]}
    return lambda: lsq.lasso_path(X, y, lams).coefs, peers


def our_folds(m):
    return [(np.delete(np.arange(m), test), test) for test in lsq.deal_folds(m, FOLDS)]


def our_errors(X, y, penalty, lams, folds=FOLDS, **options):
    return lambda: lsq.cross_validate(X, y, penalty, lams, folds, **options).errors


def ridge_validation(X, y):
    lams = np.geomspace(1e2, 1e-3, 20)

    def peer():
        errors = np.zeros(len(lams))
        for train, test in our_folds(len(y)):
            predictions = ridge_at_once(X[train], y[train], lams).predict(X[test])
            errors += np.mean((predictions - y[test, None]) ** 2, axis=0) / FOLDS
        sk.Ridge(len(y) * lams[errors.argmin()]).fit(X, y)
        return errors

    return our_errors(X, y, "l2", lams), {"Ridge, one SVD a fold": [peer]}


def ridge_leave_one_out(X, y):
    lams = np.geomspace(1e2, 1e-3, 20)
    model = sk.RidgeCV((len(y) - 1) * lams, store_cv_results=True)
    peers = {"RidgeCV": [lambda: model.fit(X, y).cv_results_.mean(axis=0)]}
    return our_errors(X, y, "l2", lams, len(y)), peers


def standardised_leave_one_out(X, y):
    """scikit-learn has no shortcut that standardises without the row."""
    lams = np.geomspace(1e2, 1e-3, 20)

    def peer():
        misses = []
        for row in range(len(y)):
            others = np.delete(X, row, axis=0)
            Z = (X - others.mean(axis=0)) / others.std(axis=0)
            model = ridge_at_once(np.delete(Z, row, axis=0), np.delete(y, row), lams)
            misses.append(model.predict(Z[[row]])[0] - y[row])
        return np.mean(np.square(misses), axis=0)

    peers = {"Ridge, one SVD a row": [peer]} if len(y) <= 1000 else {}  # beyond that, hours
    return our_errors(X, y, "l2", lams, len(y), standardize=True), peers


def lasso_validation(X, y):
    lams = lasso_grid(X, y)

    def by_descent(**stop):
        model = sk.LassoCV(alphas=lams / 2, cv=our_folds(len(y)), **stop)
        return model.fit(X, y).mse_path_.mean(axis=1)

    return our_errors(X, y, "l1", lams), {"LassoCV": loosening(by_descent)}


def descent(X, y):
    lr = lsq.gradient_descent(X, y, 0).lr

    def by_autograd():
        A, b = torch.from_numpy(np.c_[np.ones(len(y)), X]), torch.from_numpy(y)
        w = torch.zeros(A.shape[1], dtype=torch.float64, requires_grad=True)
        for _ in range(STEPS):
            ((A @ w - b) ** 2).mean().backward()
            with torch.no_grad():
                w -= lr * w.grad
            w.grad = None
        return w.detach().numpy()

    return lambda: numbers(lsq.gradient_descent(X, y, STEPS, lr=lr)), {"autograd": [by_autograd]}


TASKS = {  # name: (task, target at classroom size, target at the large sizes)
    "fit_linear": (linear, 2, 1),
    "fit_linear, against unrefined normal equations": (linear_by_cholesky, None, None),
    "fit_ridge": (ridge, 2, 1),
    "fit_lasso, λ_max/10": (partial(lasso, share=0.1), 1, 1),
    "fit_lasso, λ_max/100": (partial(lasso, share=0.01), 1, 1),
    "ridge_path, 50 λ": (ridge_path, 2, 1),
    "lasso_path, 100 λ": (lasso_path, 1, 1),
    "cross_validate, l2, 5 folds": (ridge_validation, 2, 1),
    "cross_validate, l2, leave-one-out": (ridge_leave_one_out, 2, 1),
    "cross_validate, l2, leave-one-out, standardised": (standardised_leave_one_out, 2, 1),
    "cross_validate, l1, 5 folds": (lasso_validation, 2, 1),
    "gradient_descent, 200 steps": (descent, 1, 1),
}


def least_times(calls):
    """Seconds for each call. They take turns, so that a busy spell slows them all alike."""

    def clock(call, repeats):
        start = time.process_time()
        for _ in range(repeats):
            call()
        return (time.process_time() - start) / repeats

    best = [clock(call, 1) for call in calls]
    for _ in range(7 if sum(best) < 0.15 else 2 if sum(best) < 1.5 else 0):
        for i, call in enumerate(calls):
            best[i] = min(best[i], clock(call, int(0.005 / max(best[i], 1e-4)) + 1))
    return best


def difference(ours, theirs):
    return np.abs(ours - theirs).max() / np.abs(ours).max()


def race(ours, peers):
    """Our time, and the time, name and difference of the fastest peer that agrees, if any."""
    answer, agreeing = ours(), []
    for name, attempts in peers.items():
        for attempt in attempts:
            if (gap := difference(answer, attempt())) <= AGREEMENT:
                agreeing.append((attempt, name, gap))
                break
    our_time, *times = least_times([ours, *(attempt for attempt, _, _ in agreeing)])
    results = [(seconds, *peer[1:]) for seconds, peer in zip(times, agreeing, strict=True)]
    return our_time, min(results, default=None)


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", file=sys.__stdout__, flush=True)


def print_head(title, *cells):
    print(f"\n### {title}\n", file=sys.__stdout__)
    print_row(*cells)
    print_row(*["---"] * len(cells))


def ms(seconds):
    return f"{1e3 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def print_ratios(tasks):
    head = ("task", "size", "ours", "fastest peer", "its time", "differs by", "speed-up", "target")
    print_head("Beside the peers", *head)
    for name, (task, *targets) in tasks.items():
        for m, n in CLASSROOM + LARGE:
            ours, peers = task(*make_data(m, n))
            if not peers:
                continue
            our_time, peer = race(ours, peers)
            start = (name, f"{m:,}×{n:,}", ms(our_time))
            if peer is None:
                print_row(*start, "none agrees in time", "", "", "", "")
                continue
            ratio, target = peer[0] / our_time, targets[(m, n) in LARGE]
            verdict = f"{target}×, {'met' if ratio >= target else 'MISSED'}" if target else "none"
            print_row(*start, peer[1], ms(peer[0]), f"{peer[2]:.0e}", f"{ratio:.1f}×", verdict)


def print_correlated_lasso():
    head = ("task", "ours", "fastest peer", "speed-up")
    print_head("The lasso on the course's 64 correlated columns", *head)
    X, y, _ = diabetes(quadratic=True)
    tasks = {f"fit_lasso, λ_max/{k}": lasso(X, y, 1 / k) for k in (3, 10, 30, 100, 300, 1000)}
    for name, task in (tasks | {"lasso_path": lasso_path(X, y)}).items():
        our_time, (peer_time, peer, _) = race(*task)
        print_row(name, ms(our_time), peer, f"{peer_time / our_time:.1f}×")


def peak_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def print_growth(tasks):
    head = ("task", "from", "to", "time grows", "memory grows", "peak memory / data")
    print_head("At ten times the size (linear growth is 10×)", *head)
    for name, (task, target, _) in tasks.items():
        if target is None or task is descent:
            continue
        rows = 10_000 if task is standardised_leave_one_out else 100_000  # it is slow for each row
        for sizes in [((rows, 20), (10 * rows, 20)), ((100, 1000), (100, 10_000))]:
            data = [make_data(*size) for size in sizes]
            calls = [task(X, y)[0] for X, y in data]
            times, peaks = least_times(calls), [peak_memory(call) for call in calls]
            factors = (times[1] / times[0], peaks[1] / peaks[0], peaks[1] / data[1][0].nbytes)
            print_row(name, *(f"{m:,}×{n:,}" for m, n in sizes), *(f"{f:.1f}×" for f in factors))


def print_price_of_digits():
    head = ("fit", "size", "ours", "LinearRegression", "we take", "its answer is off by")
    print_head("What ill-conditioned fits pay for their digits", *head)

    def compare(name, ours, X, y):
        peer = partial(fitted, sk.LinearRegression(tol=0), X, y)
        times = least_times([ours, peer])
        gap = f"{np.abs(peer() / numbers(ours()) - 1).max():.0e}"
        size = f"{len(X):,}×{X.shape[1]}"
        print_row(name, size, *map(ms, times), f"{times[0] / times[1]:.1f}× as long", gap)

    for m, n in [(100, 8), (1000, 100), (100_000, 50)]:
        X, y = (array.copy() for array in make_data(m, n))
        X[:, -1] = X[:, 0] + 1e-9 * X[:, -1]
        compare("fit_linear, κ near 1e10", partial(lsq.fit_linear, X, y), X, y)
    for m, degree in [(20, 3), (100, 10), (100_000, 10)]:
        x = np.linspace(1, 3, m)
        y = np.sin(3 * x) + np.random.default_rng(m).normal(scale=0.1, size=m)
        powers = x[:, None] ** np.arange(1, degree + 1)
        compare("fit_polynomial", partial(lsq.fit_polynomial, x, y, degree), powers, y)


def main(word=""):
    tasks = {name: task for name, task in TASKS.items() if word in name}
    torch.set_num_threads(1)
    # The package's lines of progress would break up the tables.
    with threadpool_limits(1), warnings.catch_warnings(), redirect_stdout(None):
        warnings.filterwarnings("ignore", module="sklearn")  # a poor answer shows as a difference
        print_ratios(tasks)
        if not word:
            print_correlated_lasso()
            print_growth(tasks)
            print_price_of_digits()


if __name__ == "__main__":
    main(*sys.argv[1:])
