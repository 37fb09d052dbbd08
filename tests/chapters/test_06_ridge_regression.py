import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lsq_helpers.figures import ridge_regression as figures
from tests.harness import drawn, run_chapter, scene_of, scenes, sweep


def test_penalised_curve_is_ridge_on_standardised_powers():
    names, scene = run_chapter("06").names, run_chapter("06").scenes[0]
    assert list(scene.selections) == ["lam", "degree"]
    x, y, sight = names["x"][:, None], names["y"], scene.figure.axes[1].get_ylim()
    for state in sweep(scene):
        powers = PolynomialFeatures(state["degree"], include_bias=False)
        for name, lam in [("plain", 0), ("curve", state["lam"])]:
            peer = make_pipeline(powers, StandardScaler(), Ridge(12 * lam, solver="svd")).fit(x, y)
            grid, heights = drawn(scene, name).T
            expected = peer.predict(grid[:, None])
            assert_allclose(heights.clip(-9, 9), expected.clip(-9, 9), atol=1e-6)
        for name, (at, target) in {
            "training": (x, y),
            "validation": (names["x_val"][:, None], names["y_val"]),
        }.items():
            error = np.mean((peer.predict(at) - target) ** 2)
            plotted = dict(drawn(scene, f"{name} errors"))[state["lam"]]
            assert_allclose(np.clip(plotted, *sight), np.clip(error, *sight), rtol=1e-5)
            assert drawn(scene, name)[0, 0] == state["lam"]


def test_penalised_curve_bears_out_its_answer():
    (scene,) = scenes("06", "penalised_curve")
    lam, degree = scene.selections.values()
    scene.frame([len(lam.values) - 1, degree.values.index(11)])
    assert_allclose(drawn(scene, "curve")[:, 1], run_chapter("06").names["y"].mean(), atol=0.03)
    assert (np.diff(drawn(scene, "training errors")[:, 1]) >= 0).all()
    validation = drawn(scene, "validation errors")[:, 1]
    assert validation[0].round(2) == 2.03
    assert validation.min() < 0.1 < validation[-1] / 2
    for d in range(3, 16):
        scene.frame([lam.values.index(0.01), degree.values.index(d)])
        assert drawn(scene, "validation")[0, 1].round(2) <= 0.10


def test_shifted_lines_solve_their_two_by_two_equations():
    (scene,) = scenes("06", "shifted")
    for state in sweep(scene):
        shift, price = state["shift"], 4 * state["lam"]
        assert_allclose(drawn(scene, "points")[:, 1] - shift, [1, 0, 0, -2])
        for name, on_intercept in [("free", 0), ("penalised", price)]:
            gram = [[4 + on_intercept, 2], [2, 6 + price]]
            w0, w1 = np.linalg.solve(gram, [4 * shift - 1, 2 * shift - 5])
            x, heights = drawn(scene, f"{name} line").T
            assert_allclose(heights, w0 + w1 * x, atol=1e-12)
            assert_allclose(drawn(scene, name), [[shift, w1]], atol=1e-12)
            assert dict(drawn(scene, f"{name} slopes"))[shift] == pytest.approx(w1)
    shifts, lams = scene.selections.values()
    scene.frame([shifts.values.index(4.75), lams.values.index(1)])
    s, slopes = drawn(scene, "penalised slopes").T
    assert_allclose(slopes, (4 * s - 19) / 38, atol=1e-12)
    assert_allclose(
        [drawn(scene, "free"), drawn(scene, "penalised")], [[[4.75, -0.5]], [[4.75, 0]]], atol=1e-12
    )


def test_validation_curve_agrees_with_scikit_learn():
    names, (scene,) = run_chapter("06").names, scenes("06", "validation_curve")
    X, y = names["X_dia"], names["y_dia"]
    for state in sweep(scene):
        peer, scores = Ridge(len(y) * state["lam"]).fit(X, y), []
        for held in names["folds"]:
            kept = np.delete(np.arange(len(y)), held)
            model = make_pipeline(StandardScaler(), Ridge(len(kept) * state["lam"]))
            scores.append(np.mean((model.fit(X[kept], y[kept]).predict(X[held]) - y[held]) ** 2))
        training = np.mean((peer.predict(X) - y) ** 2)
        assert_allclose(drawn(scene, "errors")[:, 1], [training, np.mean(scores)])
        assert_allclose(drawn(scene, "weights")[1::2, 1], peer.coef_, atol=1e-5)
    assert_allclose(drawn(scene, "plain")[:, 1], 3639, atol=0.5)
    assert "3100 (the least)" in scene.frame(scene.selections["lam"].special)["readout"]


@pytest.mark.parametrize("lams", [[0, 1], [1], [1, 1]])
def test_validation_curve_refuses_lams_that_its_axis_cannot_show(lams):
    with pytest.raises(ValueError, match="two or more positive"):
        figures.validation_curve(np.eye(4), np.arange(4), lams, folds=2)


def test_filter_factors_take_one_column_and_need_a_name_for_each():
    scene = scene_of(figures.filter_factors, [-1, 1], [0, 1], ["x"])
    scene.update(lam=1)
    assert_allclose(drawn(scene, "factors")[1, 1], 0.5)
    with pytest.raises(ValueError, match="3 columns, but names has length 1"):
        figures.filter_factors(np.eye(3), [0, 1, 2], ["x"])


def test_filter_factors_are_the_eigenvalues_of_the_map_from_y_to_the_fit():
    names, (scene,) = run_chapter("06").names, scenes("06", "filter_factors")
    X, y = names["X_dia"][:, :10], names["y_dia"]
    for state in sweep(scene):
        alpha = len(y) * state["lam"]
        shares = np.linalg.eigvalsh(np.linalg.solve(X.T @ X + alpha * np.eye(10), X.T @ X))
        assert_allclose(drawn(scene, "factors")[1::2, 1], shares[::-1])
        assert_allclose(drawn(scene, "weights")[:, 1], Ridge(alpha).fit(X, y).coef_)


def test_filter_factors_move_the_four_collinear_columns_first():
    names, (scene,) = run_chapter("06").names, scenes("06", "filter_factors")
    correlations = np.corrcoef(names["X_ten"].T)
    assert abs(correlations - np.eye(10)).max() == pytest.approx(correlations[4, 5])
    flattest = np.linalg.eigh(correlations).eigenvectors[:, 0]
    assert_allclose(abs(flattest), abs(names["flattest"]), atol=1e-9)
    assert {text.get_text() for text in scene.figure.axes[1].get_legend().texts} == {"s1", "s2"}
    path = []
    for index in (0, 20, 30, 40):  # λ = 0.0001, 0.01, 0.1 and 1
        scene.frame([index])
        path.append(drawn(scene, "weights")[:, 1])
    assert set(np.argsort(abs(path[1] - path[0]))[-4:]) == {4, 5, 6, 8}  # s1, s2, s3 and s5
    bmi, s1, s2 = np.transpose(path)[[2, 4, 5]]
    assert s1[0] < -30 < 20 < s2[0]
    assert abs(s1[1]) < 0.6 * abs(s1[0])
    assert bmi[1] == pytest.approx(bmi[0], rel=0.01)
    assert s2[2] < -3
    assert (np.diff(np.linalg.norm(path, axis=1)) < 0).all()


def test_figures_keep_their_own_copy_of_the_data():
    x, y = np.linspace(0, 1, 6), np.arange(6.0) ** 2
    used, fresh = (scene_of(figures.penalised_curve, x, y, x, y) for _ in range(2))
    before = used.frame([30, 2])
    x[:], y[:] = 0, 0
    assert fresh.frame([30, 2])["readout"] == before["readout"]


@pytest.mark.parametrize(("lam", "slope"), [(0.1, -5 / 6), (1.25, -0.45)])
def test_the_ridge_lines_of_exercise_3(lam, slope):
    peer = Ridge(4 * lam).fit([[-1], [0], [1], [2]], [1, 0, 0, -2])
    assert_allclose([*peer.coef_, *peer.predict([[0.5]])], [slope, -0.25])


def test_the_answers_for_degrees_of_freedom_are_traces_of_hat_matrices():
    (exercise,) = (e for e in run_chapter("06").exercises if e.name == "lam_for")
    for (X, df), lam in exercise.cases:
        hat = Ridge(len(X) * lam).fit(X, np.eye(len(X))).predict(X)
        assert np.trace(hat) == pytest.approx(df + 1)
