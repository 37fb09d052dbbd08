import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.figures import faster_solvers as figures
from lsq_helpers.iterative import coordinate_descent
from tests.harness import drawn, run_chapter, scene_of, scenes, states, sweep

BEST, HESSIAN = np.array([2, -0.9]), np.array([[2, 5], [5, 15]])
MU, L = (17 - 269**0.5) / 2, (17 + 269**0.5) / 2


def test_momentum_follows_the_powers_of_its_step_matrix():
    (scene,) = scenes("09", "momentum")
    for state in states(scene):
        readout, given = scene.frame(*state)["readout"], scene.settings(*state)
        lr, beta, one = given["lr"], given["beta"], np.eye(2)
        step = np.block([[(1 + beta) * one - lr * HESSIAN, -beta * one], [one, 0 * one]])
        first = np.tile(given["start"] - BEST, 2)
        path = [BEST + (np.linalg.matrix_power(step, k) @ first)[:2] for k in range(41)]
        shown = drawn(scene, "path")
        assert len(shown) == 41 or "leaves the picture" in readout
        assert_allclose(shown, path[: len(shown)], atol=1e-9)
        assert_allclose(drawn(scene, "setting"), [[lr, beta]])
        assert readout.startswith(f"Factor {abs(np.linalg.eigvals(step)).max():.3f}.")
        assert ("diverges" in readout) == (lr > 2 * (1 + beta) / L)


def test_momentum_reaches_the_best_plain_step_and_the_star():
    (scene,) = scenes("09", "momentum")
    lr, beta = scene.selections.values()
    root = (L / MU) ** 0.5
    assert (round(L / MU), round(2 / L, 2)) == (56, 0.12)
    assert_allclose([lr.values[i] for i in lr.special], [2 / 17, 4 / (17 + 2 * 5**0.5)])
    assert beta.values[beta.special[0]] == pytest.approx(((root - 1) / (root + 1)) ** 2)
    assert " 64.2 steps" in scene.frame()["readout"]
    assert " 8.5 steps" in scene.frame([lr.special[1], beta.special[0]])["readout"]


def test_momentum_tells_a_crawl_from_a_bounce():
    years = np.column_stack([np.ones(4), [2001, 2002, 2003, 2004]])
    scene = scene_of(figures.momentum, years, [1, 0, 0, -2], start=(-2, 1))
    assert "too slowly to see" in scene.frame()["readout"]
    scene = scene_of(figures.momentum, [[1, 0], [0, 0.5]], [1, 1], start=(0, 0))  # L = 1
    limit = scene.selections["lr"].values.index(2)
    assert "bounces for ever" in scene.frame([limit, 0])["readout"]


def test_race_keeps_nothing_when_y_is_constant():
    scene = scene_of(figures.race, [[1, 0], [0, 1], [2, 2]], [3, 3, 3], lams=[1, 2])
    assert scene.frame()["readout"].count(" 0") == 5


def test_noise_floor_is_where_the_path_levels_off():
    (scene,) = scenes("09", "noise_floor")
    X, y = (run_chapter("09").names[name] for name in ("X_two", "y_two"))
    lowest = np.linalg.lstsq(X, y, rcond=None)[1] / len(y)
    ratios = []
    for given in sweep(scene):
        path, excess = drawn(scene, "path"), drawn(scene, "excess")[:, 1]
        assert_allclose(excess, np.mean((path @ X.T - y) ** 2, axis=1) - lowest, atol=1e-12)
        floor = drawn(scene, "floor")[0, 1]
        if given["batch"] == len(y):
            assert floor < 1e-30
            assert np.all(np.diff(excess[excess > 1e-20]) < 0)
        else:
            ratios.append(excess[-200:].mean() / floor)
            assert floor > scene.figure.axes[1].get_ylim()[0]
    assert 1 / 3 < min(ratios) <= max(ratios) < 3  # 200 correlated steps are a small sample
    assert np.median(ratios) == pytest.approx(1, abs=0.3)


def test_race_is_against_scikit_learns_answer_and_ends_in_the_order_told():
    from sklearn.linear_model import LassoLars

    (scene,) = scenes("09", "race")
    X, y = (run_chapter("09").names[name] for name in ("X_dia", "y_dia"))
    solvers, at_ten = ["coordinate", "FISTA", "ISTA", "subgradient"], []
    for index, lam in enumerate(scene.selections["lam"].values):
        scene.frame([99, index])
        w = LassoLars(lam / 2).fit(X, y).coef_
        lowest = np.mean((X @ w - y) ** 2) + lam * abs(w).sum()
        gaps = np.array([drawn(scene, name)[:, 1] for name in solvers])
        assert_allclose(gaps[:, 0], np.mean(y**2) - lowest)
        assert np.all(np.diff(gaps[:, -1]) > 0)
        for name in ("exact", "coordinate"):
            kept = drawn(scene, f"{name} kept")[::2, 0]
            assert_allclose(kept, 1 + np.flatnonzero(abs(w) > 1e-10))
        assert len(drawn(scene, "subgradient kept")) == 2 * 64
        at_ten.append(gaps[:3, 10])
    assert np.all(at_ten[0] > at_ten[2])
    assert np.all(at_ten[2] > at_ten[-1])


def test_what_the_text_says_beside_its_cells():
    names = run_chapter("09").names
    X, y, L = names["X_ten"], names["y_dia"], names["L"]
    assert round(3208 / names["steps_to_six_digits"](names["heavy"])) == 16
    assert round((L / names["mu"]) ** 0.5) == 22
    assert round(2 / names["L_dia"], 3) == 0.093
    assert (round(names["beta"], 2), round(names["beta"] ** 0.5, 2)) == (0.83, 0.91)
    retuned = names["momentum"](X, y, names["zero"], 400, names["lr"], names["beta"])
    assert_allclose(retuned, names["heavy"])  # so that a cell run again gives the same answer
    clipped = np.maximum(names["w_ten"], 0)
    assert np.linalg.norm(X @ clipped - y) > 1.01 * names["nnls"](X, y)[1]
    assert names["steps_to_six_digits"](names["plain"][:11]) == "more than 10"


def test_one_pass_of_coordinate_descent_solves_uncorrelated_columns():
    rng = np.random.default_rng(0)
    X = np.linalg.qr(np.c_[np.ones(20), rng.normal(size=(20, 5))]).Q[:, 1:] * 20**0.5
    y = rng.normal(size=20)
    w = coordinate_descent(X, y, np.ones(5), 1, lam=0.3)[-1]
    assert_allclose(w, lsq.fit_lasso(X, y, 0.3).coef, atol=1e-12)
