import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.figures import gradient_descent as figures
from tests.harness import drawn, run_chapter, scene_of, scenes, sweep

X, Y = np.column_stack([np.ones(4), [-1, 0, 1, 2]]), np.array([1.0, 0, 0, -2])
BEST, HESSIAN = np.array([0.2, -0.9]), np.array([[2, 1], [1, 3]])
MU, L = (5 - 5**0.5) / 2, (5 + 5**0.5) / 2


def by_matrix_powers(start, lr, steps):
    step = np.eye(2) - lr * HESSIAN
    return [BEST + np.linalg.matrix_power(step, k) @ (start - BEST) for k in range(steps + 1)]


def test_walk_shows_one_iterate_twice_and_points_straight_downhill():
    (scene,) = scenes("08", "walk")
    for given in sweep(scene):
        path = drawn(scene, "path")
        assert_allclose(path, by_matrix_powers(np.zeros(2), 0.1, given["steps"]), atol=1e-12)
        for x, height in [drawn(scene, "line").T, drawn(scene, "residuals")[1::2].T]:
            assert_allclose(height, path[-1, 0] + path[-1, 1] * x, atol=1e-12)
        tail, tip = drawn(scene, "downhill")[:2]
        downhill = HESSIAN @ (BEST - tail)
        assert_allclose(tail, path[-1])
        assert_allclose(tip - tail, downhill * np.hypot(*(tip - tail)) / np.hypot(*downhill))
    assert scene.frame([1])["readout"].startswith("w = (−0.050, −0.250)")
    heights = np.mean((drawn(scene, "contours") @ X.T - Y) ** 2, axis=1).reshape(12, -1)
    assert_allclose(np.ptp(heights, axis=1), 0, atol=1e-12)


def test_step_size_multiplies_each_error_by_its_factor():
    (scene,) = scenes("08", "step_size")
    for given in sweep(scene):
        lr, start = given["lr"], given["start"]
        path = drawn(scene, "path")
        assert len(path) == 21 or lr > 2 / L
        assert_allclose(path, by_matrix_powers(start, lr, len(path) - 1), atol=1e-9)
        for name, h in [("flat", MU), ("steep", L)]:
            k, error = drawn(scene, name).T
            assert abs(error[0]) == pytest.approx(
                abs((start - BEST) @ [1, h - 2]) / np.hypot(1, h - 2)
            )
            assert_allclose(error, error[0] * (1 - lr * h) ** k, atol=1e-9)


def test_step_size_reaches_the_best_step_and_the_limit_exactly():
    (scene,) = scenes("08", "step_size")
    slider = scene.selections["lr"]
    best, limit = slider.special
    assert_allclose([slider.values[best], slider.values[limit]], [0.4, 2 / L], rtol=1e-14)
    assert [slider.names[best], slider.names[limit]] == ["0.4", "0.5528"]
    for index, words in [
        (best, "flat × 0.45, steep × −0.45.   The best learning rate."),
        (limit - 1, "converges"),
        (limit, "steep × −1.00.   The limit"),
        (limit + 1, "diverges"),
        (len(slider.values) - 1, "leaves the picture"),
    ]:
        assert words in scene.frame([index])["readout"]


def test_rate_is_met_by_two_weights_and_bounds_twenty():
    (scene,) = scenes("08", "rate")
    for given in sweep(scene):
        factor = (given["kappa"] - 1) / (given["kappa"] + 1)
        for name in ("predicted", "2 weights"):
            k, error = drawn(scene, name).T
            assert_allclose(error, factor**k, atol=1e-14)
        k, error = drawn(scene, "20 weights").T
        assert np.all(error <= factor**k + 1e-14)
        assert np.all(error >= factor**k / 20**0.5 - 1e-14)
        path = drawn(scene, "path")
        assert_allclose(path[1:], path[:-1] * [factor, -factor], atol=1e-14)
    for kappa, words in [(1, "one step"), (10, " 69 steps"), (100, " 691 steps")]:
        assert words in scene.frame([scene.selections["kappa"].values.index(kappa)])["readout"]


def test_penalties_end_at_ridge_and_the_lasso_and_only_proximal_steps_give_zero():
    (scene,) = scenes("08", "penalties")
    for given in sweep(scene):
        lam = given["lam"]
        ridge = np.linalg.solve(HESSIAN + 2 * lam * np.eye(2), HESSIAN @ BEST)
        lasso = BEST + lam * np.array([-4, 3]) / 5 if lam <= 0.25 else [0, (lam - 2.5) / 3]
        assert_allclose(drawn(scene, "L2 end"), [ridge], atol=1e-3)
        assert_allclose(drawn(scene, "L1, proximal end"), [lasso], atol=1e-3)
        jitter, proximal = (drawn(scene, f"L1, {how}")[-20:, 1] for how in ("autograd", "proximal"))
        if lam < 0.25:
            assert_allclose(drawn(scene, "L1, autograd end"), [lasso], atol=1e-3)
        elif lam > 0.25:
            assert not proximal.any()
            assert jitter.all()
            assert np.ptp(jitter) > 0.1 * lam
            low, high = scene.figure.axes[1].get_ylim()
            assert low < jitter.min() < 0 < jitter.max() < high


@pytest.mark.parametrize(
    ("figure", "arguments", "words"),
    [
        (figures.walk, (X, Y, 0.6), "0.5528"),
        (figures.step_size, (np.ones((4, 2)), Y, (1, 1)), "two independent columns"),
        (figures.penalties, (np.c_[X, Y], Y, (1, 1), 1), "two independent columns"),
        (figures.rate, (0.5,), "at least 1"),
    ],
)
def test_data_that_cannot_be_drawn_are_refused(figure, arguments, words):
    with pytest.raises(ValueError, match=words):
        figure(*arguments)


def test_a_figure_keeps_its_own_copy_of_other_data():
    other, y = X * [1, 100], Y.copy()
    scene = scene_of(figures.step_size, other, y, start=(1, 1))
    before = scene.frame()
    other[:], y[:] = 0, 0
    assert scene.frame() == before
    assert "6.667e−05" in scene.selections["lr"].names


def test_what_the_text_says_beside_its_cells():
    names = run_chapter("08").names
    assert_allclose(names["descend"](names["mse"], 2, 3000, 0.55), BEST)
    assert round(lsq.gradient_descent(names["P"][:, 1:], Y, 1).lr_limit, 4) == 0.1669
    limits = [lsq.gradient_descent(s * X[:, 1], Y, 1, intercept=False).lr_limit for s in (1, 100)]
    assert limits[0] / limits[1] == pytest.approx(10_000)
    kappas = [np.linalg.cond(np.c_[np.ones(442), names[n]]) ** 2 for n in ("raw", "standard")]
    assert (round(kappas[0], -7), round(kappas[1])) == (5e7, 470)
    assert_allclose(lsq.soft_threshold(np.array([0.03, -0.4]), 0.1 * 0.5), [0, -0.35])
    pencil = lsq.gradient_descent([1, 3], [2, 6], 3, lr=0.15, intercept=False)
    assert_allclose([*pencil.history.iterates[:, 0], pencil.lr_limit], [0, 3, 1.5, 2.25, 0.2])
    wide, start = np.array([[1.0, 2, 0], [0, 1, 1]]), np.array([1.0, -1, 2])
    end = lsq.gradient_descent(wide, [1, 2], 500, intercept=False, start=start).coef
    assert_allclose(end, start + np.linalg.pinv(wide) @ ([1, 2] - wide @ start))


def test_pytorchs_weight_decay_is_twice_lambda_and_decays_the_bias_too():
    model = torch.nn.Linear(1, 1, dtype=torch.float64)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.1, weight_decay=0.2)
    for _ in range(200):
        optimiser.zero_grad()
        torch.mean((model(torch.tensor(X[:, 1:]))[:, 0] - torch.tensor(Y)) ** 2).backward()
        optimiser.step()
    assert_allclose([model.bias.item(), model.weight.item()], run_chapter("08").names["ridge"])
