import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import lsq_helpers as lsq
from tests.harness import drawn, run_chapter, scenes, sweep


@pytest.fixture
def names():
    return run_chapter("14").names


def test_folds_shows_predictions_made_without_the_marked_rows(names):
    (scene,) = scenes("14", "folds")
    table, y = names["table"], names["y"].to_numpy()
    firms = np.unique(table["firm"].to_numpy(str), return_inverse=True)[1]
    row_at = {cell: row for row, cell in enumerate(zip(table["year"], firms, strict=True))}
    for given in sweep(scene):
        held = [row_at[tuple(cell)] for cell in drawn(scene, "held out")]
        assert len(held) == 20
        assert (len(set(firms[held])) == 1) == (given["kind"] == "by firm")
        rest = np.setdiff1d(range(220), held)
        Z = names["Z"].copy()
        Z[:, :2] /= Z[rest, :2].std(axis=0)
        fit = lsq.fit_ridge(Z[rest], y[rest], 1 / 200)
        assert_allclose(drawn(scene, "this fold"), np.c_[y[held], fit.predict(Z[held])])
        error = np.mean(np.diff(drawn(scene, "all folds")) ** 2)
        assert round(error, 2) == {"shuffled": 0.09, "by firm": 0.61}[given["kind"]]


def test_one_firm_out_draws_the_residuals_and_the_refitted_weight(names):
    (scene,) = scenes("14", "one_firm_out")
    table, result = names["table"], names["result"]
    for index, firm in enumerate(sorted(set(table["firm"]))):
        assert scene.frame([index])["readout"].startswith(firm)
        own = table["firm"] == firm
        assert_allclose(drawn(scene, "residuals"), np.c_[table["year"], result.resid][own])
        rest = np.linalg.lstsq(result.model.exog[~own], names["y"][~own])[0]
        assert_allclose(drawn(scene, "weight"), [[index + 1, rest[1]]])


def test_one_firm_out_moves_the_weight_as_far_as_the_text_says(names):
    (scene,) = scenes("14", "one_firm_out")
    result = names["result"]
    assert scene.frame([4])["readout"].startswith("General Electric")
    assert (drawn(scene, "residuals")[:, 1] < 0).all()
    ((_, weight),) = drawn(scene, "weight")
    assert round(weight - result.params["log_value"], 2) == 0.08
    assert weight > result.conf_int().loc["log_value", 1]
    assert round(result.bse["log_value"] * np.sqrt(20 / 200), 2) == 0.01


def test_training_ends_at_ridge_with_or_without_a_decayed_bias(names):
    (scene,) = scenes("14", "training")
    X, y = names["scaled"], names["y"].to_numpy()
    weights = np.linalg.solve(X.T @ X + 220 * 0.1 * np.eye(2), X.T @ y)
    biases, finished = {"one group": y.mean() / 1.1, "two groups": y.mean()}, set()
    for given in sweep(scene):
        steps, w = np.transpose([drawn(scene, name)[-1] for name in ("bias", "w₁", "w₂")])
        assert (steps == given["step"]).all()
        assert_allclose(drawn(scene, "now"), np.c_[steps, w])
        assert_allclose(drawn(scene, "predictions"), np.c_[y, w[0] + X @ w[1:]])
        if given["step"] == 660:
            assert_allclose(w, [biases[given["optimiser"]], *weights], atol=2e-3)
            finished.add(given["optimiser"])
    assert finished == set(biases)


def test_scikit_learn_agrees_with_the_course(names):
    ridge, lasso, course = names["ridge"], names["lasso"], names["course"]
    assert names["Z"].shape == (220, 2 + 11 + 20)
    assert_allclose(names["plain"].coef_, names["ours"].coef)
    assert_allclose(ridge.coef_, names["same_ridge"].coef, atol=1e-9)
    assert_allclose(lasso.coef_, names["same_lasso"].coef, atol=1e-6)
    assert_allclose([ridge.alpha_, -ridge.best_score_], [200 * course.best_lam, min(course.errors)])
    assert names["search"].best_params_["ridge__alpha"] == ridge.alpha_
    simple = np.mean((names["from_two"] - names["y"]) ** 2)
    scores = [-ridge.best_score_, lasso.mse_path_.mean(axis=1).min(), simple]
    assert_allclose(scores, [0.48, 0.41, 0.42], atol=0.005)
    assert np.count_nonzero(lasso.coef_[2:13]) == 2


def test_the_summary_is_read_rightly(names):
    result, text = names["result"], str(names["summary"])
    r, low_high = result.resid.to_numpy(), result.conf_int().loc["log_value"]
    assert not re.search(r"\d\d:\d\d|20\d\d ", text)
    assert_allclose(result.bse, names["ours"].stderr)
    assert [round(result.params["log_value"], 1), *low_high.round(2)] == [0.8, 0.74, 0.86]
    likelihood = stats.norm.logpdf(r, scale=r.std()).sum()
    for label, value in {
        "Log-Likelihood": f"{likelihood:.2f}",
        "AIC": f"{-2 * likelihood + 2 * 3:.1f}",
        "BIC": f"{-2 * likelihood + 3 * np.log(220):.1f}",
        "Durbin-Watson": f"{np.sum(np.diff(r) ** 2) / (r @ r):.3f}",
        "Kurtosis": f"{np.mean(r**4) / r.var() ** 2:.3f}",
        "Cond. No.": f"{np.linalg.cond(result.model.exog):.1f}",
    }.items():
        assert re.search(rf"{label}:? +{value}", text), label
    assert round(np.sum(np.diff(r) ** 2) / (r @ r), 1) == 0.4
    assert round(np.ptp(names["clustered"].conf_int().loc["log_value"]) / np.ptp(low_high)) == 4


def test_the_traps_of_statsmodels(names):
    OLS, result = names["OLS"], names["result"]
    A, y = result.model.exog, result.model.endog
    assert_allclose(OLS(np.tile(y, 4), np.tile(A, (4, 1))).fit().bse, result.bse / 2, rtol=0.01)
    bare = OLS(y, A[:, 1:]).fit()
    assert bare.ssr > result.ssr
    assert bare.rsquared > result.rsquared
    singly = names["sandwich"](A, result.resid.to_numpy(), np.arange(220))
    assert_allclose(singly, OLS(y, A).fit(cov_type="HC1").bse)
