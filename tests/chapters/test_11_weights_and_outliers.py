import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from lsq_helpers.robust import solve_huber
from tests.harness import artist, drawn, run_chapter, scenes, sweep


def coefficients(scene, name):
    """The slope and intercept of a drawn straight line."""
    return np.polyfit(*drawn(scene, name).T, 1)


def test_residual_plots_show_one_line_and_each_data_sets_own_residuals():
    (scene,) = scenes("11", "residual_plots")
    for index, (x, y) in enumerate(run_chapter("11").names["five"].values()):
        assert scene.frame([index])["readout"].endswith("R² = 0.80")
        assert_allclose(drawn(scene, "data"), np.c_[x, y])
        assert_allclose([coefficients(scene, "fit"), np.polyfit(x, y, 1)], [[0.5, 2]] * 2)
        assert_allclose(drawn(scene, "residuals"), np.c_[2 + x / 2, y - 2 - x / 2], atol=1e-12)


def test_unequal_noise_has_its_valley_at_one_over_the_variance():
    (scene,) = scenes("11", "unequal_noise")
    for given in sweep(scene):
        x, y = drawn(scene, "sample").T
        sigma = np.diff(drawn(scene, "bars")[:, 1].reshape(-1, 2)).ravel() / 2
        assert_allclose(sigma[[0, -1]], [2 / given["ratio"], 2])
        roots = sigma ** (-given["p"] / 2)
        first = drawn(scene, "fits")[:2]
        assert_allclose(first[:, 1], np.polyval(np.polyfit(x, y, 1, w=roots), first[:, 0]))
        spread, plain = (
            np.linalg.norm(np.polyfit(x, np.diag(sigma), 1, w=w)[0]) for w in (roots, None)
        )
        assert_allclose(drawn(scene, "chosen"), [[given["p"], spread]])
        assert_allclose(drawn(scene, "unweighted")[:, 1], plain)
        powers, curve = drawn(scene, "spread").T
        assert np.interp(given["p"], powers, curve) == pytest.approx(spread)
        assert curve[powers == 2] <= curve.min() * (1 + 1e-12)


def test_unequal_noise_draws_a_tighter_bundle_with_the_right_weights():
    (scene,) = scenes("11", "unequal_noise")
    p, ratio = scene.selections.values()
    widths = []
    for index in (0, *p.special):
        scene.frame([index, ratio.index])
        widths.append(drawn(scene, "fits")[1::2, 1].std())
    assert widths[1] < 0.8 * widths[0]


def test_leverage_is_how_far_the_line_follows_each_point():
    (scene,) = scenes("11", "leverage")
    for given in sweep(scene):
        x, y = np.vstack([drawn(scene, "cloud"), drawn(scene, "point")]).T
        assert_allclose([len(x) - 1, x[-1], y[-1]], [given["count"], *given["point"]])
        whole = np.polyfit(x, y, 1)
        assert_allclose(coefficients(scene, "with"), whole)
        assert_allclose(coefficients(scene, "without"), np.polyfit(x[:-1], y[:-1], 1))
        assert_allclose(drawn(scene, "residual")[:, 1], [y[-1], np.polyval(whole, x[-1])])
        follows = np.polyval(np.polyfit(x, np.eye(len(x)), 1), x)
        shown = np.vstack([drawn(scene, "leverages"), drawn(scene, "own leverage")])
        assert_allclose(shown, np.c_[x, follows])
        assert_allclose(follows, 1 / len(x) + (x - x.mean()) ** 2 / (len(x) * x.var()))


def test_leverage_shows_the_prediction_with_its_slider_alone():
    (scene,) = scenes("11", "leverage")
    slide, count = scene.selections.values()
    tilts, residuals, others = [], [], []
    for index in (0, len(slide.values) - 1):
        scene.frame([index, count.index])
        others.append(coefficients(scene, "without"))
        tilts.append(abs(coefficients(scene, "with")[0] - others[-1][0]))
        residuals.append(np.ptp(drawn(scene, "residual")[:, 1]))
    assert_allclose(*others)
    assert drawn(scene, "cloud")[:, 0].mean() == pytest.approx(drawn(scene, "point")[0, 0])
    assert tilts[0] > 0.2 > 1e-9 > tilts[1]
    assert residuals[0] < residuals[1] / 4


def test_huber_shows_the_prediction_with_its_slider_alone():
    (scene,) = scenes("11", "huber")
    lift, delta = scene.selections.values()
    lines = []
    for index in (len(lift.values) // 2, len(lift.values) - 1):
        scene.frame([index, delta.index])
        lines.append([coefficients(scene, name) for name in ("huber", "squared")])
    assert_allclose(lines[0][0], lines[1][0])
    assert lines[0][1][0] - lines[1][1][0] > 0.1
    assert drawn(scene, "lifted")[0, 1] < artist(scene, "lifted").axes.get_ylim()[1]


def test_huber_draws_a_line_whose_capped_pulls_balance():
    (scene,) = scenes("11", "huber")
    for given in sweep(scene):
        x, y = np.vstack([drawn(scene, "cloud"), drawn(scene, "point")]).T
        assert_allclose(coefficients(scene, "squared"), np.polyfit(x, y, 1))
        line, delta = coefficients(scene, "huber"), given["delta"]
        r, pull = np.vstack([drawn(scene, "pulls"), drawn(scene, "own pull")]).T
        assert_allclose(r, y - np.polyval(line, x), atol=1e-9)
        assert_allclose(pull, np.interp(r, *drawn(scene, "pull").T), atol=1e-12)
        assert_allclose([pull.sum(), pull @ x], 0, atol=1e-7)
        assert abs(r).max() < artist(scene, "pulls").axes.get_xlim()[1]
        across, up = drawn(scene, "band").T
        assert_allclose(abs(up - np.polyval(line, across)), delta)


def test_huber_ignores_how_far_away_the_outlier_is():
    (scene,) = scenes("11", "huber")
    lines = []
    for height in (3, -3):
        scene.update(outlier=np.array([9, height]), lift=0, delta=0.6)
        lines.append([coefficients(scene, name) for name in ("huber", "squared")])
    assert_allclose(lines[0][0], lines[1][0])
    assert lines[0][1][0] - lines[1][1][0] > 0.1


def test_the_constants_for_choosing_delta():
    assert norm.ppf(0.75) == pytest.approx(0.6745, abs=5e-5)
    # In large samples the variance is E[ψ²] / E[ψ′]² times that of least squares.
    inside = norm.cdf(1.345) - norm.cdf(-1.345)
    assert norm.expect(lambda r: min(r**2, 1.345**2)) / inside**2 == pytest.approx(1.05, abs=0.005)


def test_what_the_chapter_says_of_engels_households():
    names = run_chapter("11").names
    income, food, richest = names["income"], names["food"], names["income"].argmax()
    (slope, _), covariance = np.polyfit(income, food, 1, cov=True)
    assert np.sqrt(covariance[0, 0]) == pytest.approx(0.014, abs=5e-4)
    without = np.polyfit(np.delete(income, richest), np.delete(food, richest), 1)[0]
    assert without - slope == pytest.approx(0.06, abs=0.005)
    scaled = (food - np.polyval(np.polyfit(income, food, 1, w=1 / income), income)) / income
    assert scaled.min() < scaled[richest] < 0


@pytest.mark.parametrize(
    ("last", "delta", "answer"),
    [(100, 0.5, 4), (100, 8, 5), (100, 100, 22.4), (1000, 0.5, 4), (1000, 8, 5), (1000, 100, 28)],
)
def test_the_constants_between_the_mean_and_the_median(last, delta, answer):
    assert_allclose(solve_huber(np.ones((5, 1)), [1, 2, 4, 5, last], delta), [answer])
