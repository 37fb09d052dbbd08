import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.outliers_influence import variance_inflation_factor

from tests.harness import drawn, run_chapter, scenes, sweep


def peer(y, *columns):
    return OLS(y, np.column_stack([np.ones(len(y)), *columns])).fit()


def test_confounder_goes_from_the_slope_alone_to_the_weight_with_age():
    (scene,) = scenes("13", "confounder")
    names = run_chapter("13").names
    x, y, age = names["exercise"], names["cholesterol"], names["age"]
    left = np.c_[x.mean() + peer(x, age).resid, y.mean() + peer(y, age).resid]
    slopes = {}
    for given in sweep(scene):
        share = given["share"]
        points = np.vstack([drawn(scene, f"age {years}") for years in (30, 50, 70)])
        expected = (1 - share) * np.c_[x, y] + share * left
        assert_allclose(np.sort(points, axis=0), np.sort(expected, axis=0))
        slopes[share], intercept = np.polyfit(*drawn(scene, "line").T, 1)
        assert_allclose([intercept, slopes[share]], peer(points[:, 1], points[:, 0]).params)
        assert_allclose(drawn(scene, "slope"), [[share, slopes[share]]])
    assert slopes[0] == pytest.approx(peer(y, x).params[1])
    assert slopes[1] == pytest.approx(peer(y, x, age).params[1])
    assert slopes[0] > 0
    assert slopes[1] == pytest.approx(-0.3, abs=0.05)
    assert names["both"].coef @ [1, peer(age, x).params[1]] == pytest.approx(slopes[0])


def bars(scene):
    """The lower and upper end of each sample's interval, and which are drawn as misses."""
    hits, misses = (drawn(scene, name).reshape(-1, 4) for name in ("hits", "misses"))
    both = np.vstack([hits, misses])
    order = both[:, 0].argsort()
    return both[order, 1], both[order, 3], order >= len(hits)


def test_intervals_have_the_width_and_the_misses_that_theory_gives():
    (scene,) = scenes("13", "intervals")
    for given in sweep(scene):
        m, level = given["m"], given["level"]
        low, high, missed = bars(scene)
        estimates = drawn(scene, "estimates")[:, 1]
        assert_allclose((low + high) / 2, estimates)
        assert (missed == ((low > 1) | (high < 1))).all()
        fewest, most = stats.binom.interval(0.999, 100, 1 - level)
        assert fewest <= missed.sum() <= most
        scatter = 1 / np.sqrt(m * (1 - given["rho"] ** 2))
        assert estimates.std() == pytest.approx(scatter, rel=0.2)
        errors = (high - low) / 2 / stats.t.ppf((1 + level) / 2, m - 3)
        assert np.mean(errors**2) == pytest.approx(scatter**2, rel=3 * np.sqrt(0.02 / (m - 3)))


def test_intervals_widen_by_the_root_of_the_vif_and_miss_no_more_often():
    (scene,) = scenes("13", "intervals")
    m, rho, level = scene.selections.values()
    scene.frame()
    low, high, missed = bars(scene)
    assert "VIF = 10.3" in scene.frame([m.index, rho.values.index(0.95), level.index])["readout"]
    wide_low, wide_high, wide_missed = bars(scene)
    assert_allclose(wide_high - wide_low, (high - low) / np.sqrt(1 - 0.95**2))
    assert 4 <= missed.sum() == wide_missed.sum() <= 6


def test_bands_are_those_of_statsmodels():
    (scene,) = scenes("13", "bands")
    for given in sweep(scene):
        x, y = np.vstack([drawn(scene, "points"), drawn(scene, "held")]).T
        assert len(x) == given["m"]
        assert_allclose([x[-1], y[-1]], given["point"])
        fit = peer(y, x)
        assert_allclose(np.polyfit(*drawn(scene, "line").T, 1)[::-1], fit.params)
        for name, new in [("confidence", False), ("prediction", True), ("cut", True)]:
            places, heights = drawn(scene, name).T
            ends = fit.get_prediction(np.c_[np.ones(len(places)), places]).conf_int(obs=new)
            above = heights > ends.mean(axis=1)
            assert 0.4 < above.mean() < 0.6
            assert_allclose(heights, np.where(above, ends[:, 1], ends[:, 0]), atol=1e-9)
        assert_allclose(drawn(scene, "cut")[:, 0], given["x0"])


def test_the_numbers_about_the_patients():
    names = run_chapter("13").names
    X, y = names["measurements"], names["progress"]
    fit = peer(y, X)
    assert peer(y, X[:, 4]).params[1] == pytest.approx(0.47, abs=0.005)
    assert_allclose([names["w"], names["se"]], [fit.params[5], fit.bse[5]])
    assert_allclose([fit.params[5], *fit.conf_int()[5]], [-1.09, -2.22, 0.04], atol=0.005)
    assert round(fit.pvalues[5], 3) == 0.058
    assert (fit.pvalues[5:9] > 0.05).all()
    fewer = peer(y, np.delete(X, [5, 7], axis=1))
    assert_allclose([fit.tvalues[7], fewer.tvalues[6]], [0.5, -3.4], atol=0.05)
    vifs = np.array([variance_inflation_factor(fit.model.exog, j) for j in range(1, 11)])
    assert list(np.array(names["names"])[vifs > 10]) == ["s1", "s2", "s3", "s5"]
    assert peer(X[:, 4], X[:, [5, 6, 8]]).rsquared > 0.98
    assert round(stats.t.ppf(0.975, 2), 1) == 4.3


def test_the_bootstrap_is_nearer_than_the_formula_and_selection_spoils_the_intervals():
    names = run_chapter("13").names
    truth = np.std(names["repeated"])
    assert peer(names["y_uneven"], names["x_uneven"]).bse[1] < 0.75 * truth
    assert np.std(names["resampled"]) == pytest.approx(truth, rel=0.15)
    assert round(1 - 0.95**20, 2) == 0.64
    assert names["same_rows"] == pytest.approx(0.64, abs=0.035)
    assert names["fresh_rows"] == pytest.approx(0.05, abs=0.03)
