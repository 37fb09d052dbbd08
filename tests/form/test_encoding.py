"""A fit to a table predicts from a table."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import lsq_helpers as lsq

XS = ["listed", "area", "district"]
NEW = pd.DataFrame(
    {
        "district": ["south", "north", "south"],  # The baseline is not among them.
        "owner": "Ada",
        "area": [30, 55, 80],
        "listed": pd.to_datetime(["2024-02-10", "2024-03-01", "2025-01-01"]),
    }
)


def test_predictions_and_intervals_agree_with_statsmodels(flats):
    frame = flats()
    fit = lsq.fit_table(frame[XS], frame["rent"])
    old, new = (t.assign(day=t["listed"].map(pd.Timestamp.toordinal)) for t in (frame, NEW))
    peer = smf.ols("rent ~ day + area + district", old).fit().get_prediction(new)
    assert_allclose(fit.predict(NEW), peer.predicted_mean)
    assert_allclose(fit.interval(NEW, "prediction"), peer.conf_int(obs=True), rtol=1e-6)
    assert_allclose([fit.predict(NEW[k : k + 1])[0] for k in range(3)], peer.predicted_mean)
    assert_allclose(fit.predict(NEW.astype({"listed": str})), peer.predicted_mean)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (NEW.replace("north", "west"), "labelled 1: No training row has 'west' in 'district'"),
        (NEW.assign(area=[1, 2, np.nan]), "labelled 2: 'area' has no value"),
        (NEW.drop(columns="area"), r"lack columns .*\['area'\]"),
        (NEW.assign(area="12k"), "'area' must hold numbers"),
        (NEW.assign(listed=2024), "'listed' must hold dates"),
        (NEW.assign(listed="01/02/2024"), "'listed' must hold dates"),
        (NEW.to_numpy(), "must be a DataFrame"),
    ],
)
def test_rows_that_cannot_be_predicted_are_named(flats, new, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_table(flats()[XS], flats()["rent"], lsq.fit_ridge, lam=0.1).predict(new)


def test_a_design_matrix_too_large_for_memory_is_refused():
    X = pd.DataFrame({"label": pd.Categorical(np.arange(210_000) % 100)})
    with pytest.raises(ValueError, match="210,000 rows and 99 columns"):
        lsq.fit_table(X, np.zeros(len(X)))
