import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.figures import ridge_vs_lasso as figures
from tests.harness import drawn, run_chapter, scene_of, scenes, sweep

# The columns are centred, so a constant added to the real rows of y changes nothing.
EQUIVALENT = {
    "elastic_net": [
        "y_tall = np.r_[y + y.mean(), np.zeros(n)]",
        "y_tall = np.r_[y - y.sum(), np.zeros(n)]",
    ]
}


@pytest.mark.parametrize(("name", "norm"), [("ridge", 2), ("lasso", 1)])
def test_contours_touch_the_ball_at_the_minimiser(name, norm):
    (scene,) = scenes("07", "contours")
    for given in sweep(scene):
        gram = np.array([[1, given["correlation"]], [given["correlation"], 1]])

        def error(points, gram=gram, optimum=given["optimum"]):
            return np.sum((points - optimum) @ gram * (points - optimum), axis=-1)

        (w,), ball = drawn(scene, name), drawn(scene, f"{name} ball")
        assert_allclose(np.linalg.norm(ball, norm, axis=1), np.linalg.norm(w, norm), atol=1e-12)
        assert_allclose(error(drawn(scene, f"{name} contour")), error(w), atol=1e-9)
        edge = np.linspace(ball[:-1], ball[1:], 50).reshape(-1, 2)
        assert error(edge).min() >= error(w) - 1e-9  # it touches, and does not cross
        nearby = np.vstack([w, w + 1e-4 * np.eye(2), w - 1e-4 * np.eye(2)])
        assert np.argmin(error(nearby) + given["lam"] * np.sum(abs(nearby) ** norm, axis=1)) == 0


def test_contours_reach_both_kinks_exactly():
    (scene,) = scenes("07", "contours")
    lam, correlation = scene.selections.values()
    assert_allclose([lam.values[index] for index in lam.special], [1.5, 3.5])
    for index, before, at in zip(lam.special, ["neither", "w₂ is"], ["w₂ is", "both"], strict=True):
        assert before in scene.frame([index - 1, correlation.index])["readout"]
        assert at in scene.frame([index, correlation.index])["readout"]


@pytest.mark.parametrize(("rho", "corner"), [(0.25, 1.5), (-0.5, 0.6)])
def test_contours_bear_out_the_first_answer_and_exercise_6(rho, corner):
    (scene,) = scenes("07", "contours")
    optimum = np.array([1.6, 0.6])
    assert rho in scene.selections["correlation"].values
    assert corner in np.round(scene.selections["lam"].values, 12)
    for lam in scene.selections["lam"].values:
        scene.update(lam=lam, correlation=rho, optimum=optimum)
        (w,) = drawn(scene, "lasso")
        if lam < corner - 1e-9:
            assert_allclose(w, optimum - lam / (2 * (1 + rho)))
        else:
            assert abs(w[1]) < 1e-12
        if rho > 0:
            assert (drawn(scene, "ridge") > 0).all()


def test_contours_take_ridge_through_zero_only_in_passing():
    (scene,) = scenes("07", "contours")
    lams, correlations = scene.selections.values()
    second = []
    for index in range(len(lams.values)):
        scene.frame([index, correlations.values.index(-0.5)])
        second.append(drawn(scene, "ridge")[0, 1])
    assert 2.25 in lams.values
    assert_allclose(np.sign(np.round(second, 12)), np.sign(2.25 - np.array(lams.values)))


def test_contours_keep_equal_weights_equal_until_both_are_zero():
    (scene,) = scenes("07", "contours")
    for lam in (0.5, 1.9, 2, 3):
        scene.update(lam=lam, correlation=0, optimum=np.ones(2))
        assert_allclose(drawn(scene, "lasso"), [[max(1 - lam / 2, 0)] * 2], atol=1e-12)


@pytest.mark.parametrize(("z", "ridge", "lasso"), [(2, 1, 1.5), (0.4, 0.2, 0), (-0.8, -0.4, -0.3)])
def test_thresholding_stops_at_each_z_that_the_questions_name(z, ridge, lasso):
    (scene,) = scenes("07", "thresholding")
    lams, zs = scene.selections.values()
    scene.frame([lams.values.index(1), zs.values.index(z)])
    assert_allclose([drawn(scene, "ridge"), drawn(scene, "lasso")], [[[z, ridge]], [[z, lasso]]])


def test_thresholding_can_slide_a_large_z_into_the_kink():
    scene = scene_of(figures.thresholding, 10)
    assert np.diff(scene.selections["z"].values).max() < 0.5
    assert max(scene.selections["z"].values) <= scene.figure.axes[1].get_xlim()[1]


def test_thresholding_marks_each_lowest_point_on_its_map():
    (scene,) = scenes("07", "thresholding")
    for given in sweep(scene):
        for name in ("ridge", "lasso"):
            ((w, height),), curve = (
                drawn(scene, f"{name} lowest"),
                drawn(scene, f"{name} objective"),
            )
            assert height <= curve[:, 1].min() + 1e-12
            assert abs(w - curve[curve[:, 1].argmin(), 0]) <= 0.05
            assert_allclose(drawn(scene, name), [[given["z"], w]])
            assert np.interp(given["z"], *drawn(scene, f"{name} map").T) == pytest.approx(w)


def test_paths_put_a_dot_on_each_weight_that_scikit_learn_finds():
    from sklearn.linear_model import LassoLars, Ridge

    names = run_chapter("07").names
    for scene, data in zip(scenes("07", "paths"), ["sim", "dia"], strict=True):
        X, y = names[f"X_{data}"], names[f"y_{data}"]
        for given in sweep(scene):
            lam = given["lam"]
            for name, peer in [("ridge", Ridge(len(y) * lam)), ("lasso", LassoLars(lam / 2))]:
                w, dots = peer.fit(X, y).coef_, drawn(scene, name)
                assert_allclose(dots[:, 1], w[abs(w) > 1e-10], atol=1e-6)
                assert_allclose([*dots[:, 0], *drawn(scene, f"{name} cursor")[:, 0]], lam)


def test_paths_bear_out_the_answer_on_the_simulation():
    scene, truth = scenes("07", "paths")[0], run_chapter("07").names["truth"][:3]
    exact = []
    for lam in scene.selections["lam"].values:
        readout = scene.update(lam=lam)
        assert readout.startswith("Ridge keeps 20 of 20")
        if readout.endswith("keeps 3: x1, x2, x3."):
            exact.append(lam)
            shares = drawn(scene, "lasso")[:, 1] / truth
            assert ((shares > 0) & (shares < 1)).all()
    assert np.round([exact[0], exact[-1]], 1).tolist() == [0.4, 1]


def test_paths_tell_the_named_weights_apart_without_colour():
    legend = scenes("07", "paths")[1].figure.axes[0].get_legend()
    assert [text.get_text() for text in legend.texts] == ["bmi", "s5", "bp", "s3"]
    assert len({handle.get_linestyle() for handle in legend.legend_handles}) == 4


def test_paths_of_a_constant_target_keep_nothing():
    scene = scene_of(figures.paths, np.eye(3), np.ones(3), [0.1, 1], "abc", named=1)
    assert scene.frame()["readout"].endswith("The lasso keeps 0.")


def test_paths_keep_their_own_copy_of_the_data():
    X, y = np.random.default_rng(0).normal(size=(9, 3)), np.arange(9.0)
    scene = scene_of(figures.paths, X, y, [0.1, 1, 10], ["a", "$b$", "c"], named=2)
    before = scene.frame()
    X[:], y[:] = 0, 0
    assert scene.frame() == before


def test_lp_ball_is_the_unit_ball():
    (scene,) = scenes("07", "lp_ball")
    for given in sweep(scene):
        assert_allclose(np.linalg.norm(drawn(scene, "ball"), given["p"], axis=1), 1)
        w, cost = drawn(scene, "cost").T
        assert_allclose(cost[cost < 2], abs(w[cost < 2]) ** given["p"])
    assert "= 3.00" in scene.frame([len(scene.selections["p"].values) - 1])["readout"]
    assert "= 2.02" in scene.frame([0])["readout"]  # nearly the count, 2


def test_the_diabetes_comparison_is_as_the_prose_says():
    names = run_chapter("07").names
    scores = [names[name].errors.min() for name in ("lasso", "ten", "ridge", "plain")]
    assert np.round(scores).tolist() == [2963, 2999, 3100, 3639]
    assert [np.count_nonzero(part) for part in np.split(names["lasso"].fit.coef, [10])] == [6, 9]


def test_the_answers_to_exercise_3():
    X = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    y = X @ [3, -1, 0.25]
    assert_allclose(lsq.fit_ridge(X, y, 1).coef, [1.5, -0.5, 0.125])
    assert_allclose(lsq.fit_lasso(X, y, 1).coef, [2.5, -0.5, 0])
    path = lsq.lasso_path(X, y, [1.99, 2.01, 5.99, 6.01]).coefs
    assert np.count_nonzero(path, axis=1).tolist() == [2, 1, 1, 0]


@pytest.mark.parametrize(
    ("figure", "arguments", "cause"),
    [
        (figures.contours, ((1, 2, 3), 0), "two weights"),
        (figures.contours, ((1, 2), 1), "strictly between"),
        (figures.paths, (np.eye(3), [1, 2, 4], [0, 1], "abc", 1), "positive"),
        (figures.paths, (np.eye(3), [1, 2, 4], [1, 2], "ab", 1), "names has length 2"),
    ],
)
def test_bad_data_are_refused(figure, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        figure(*arguments)
