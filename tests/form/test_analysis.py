"""The steps behind the form for a learner's file."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLars, LinearRegression, Ridge

from lsq_helpers.form import analysis
from lsq_helpers.form.analysis import EXAMPLES, MODELS, Analysis, Table


@pytest.fixture
def read(tmp_path):
    def save_and_read(frame, options=""):
        frame.to_csv(tmp_path / "it's.csv", index=False)
        return Table(str(tmp_path / "it's.csv"), options)

    return save_and_read


def flats(m=50):
    rng = np.random.default_rng(0)
    area, district = rng.uniform(20, 90, m), rng.choice(["north", "centre", "south"], m)
    listed = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.permutation(m), "D")
    rent = 10 * area - 200 * (district == "north") + rng.normal(0, 30, m)
    return pd.DataFrame({"listed": listed, "area": area, "district": district, "rent": rent})


def paste(result):
    names = {}
    exec(result.code, names)
    return names


@pytest.mark.parametrize("time", [None, "listed"])
@pytest.mark.parametrize("model", MODELS)
def test_the_code_prints_what_the_form_shows_at_every_setting(read, capsys, model, time):
    xs = ["listed"] if model == "polynomial" else ["listed", "area", "district"]
    for result in Analysis(read(flats()), "rent", xs, model, time).results.values():
        paste(result)
        assert capsys.readouterr().out == result.printed


@pytest.mark.parametrize("model", ["linear", "ridge", "lasso"])
def test_dates_categories_and_errors_agree_with_scikit_learn(read, model):
    frame = flats()
    done = Analysis(read(frame), "rent", ["listed", "area", "district"], model, "listed")
    days, y = frame.listed.dt.day_of_year.to_numpy() - 1, frame.rent.to_numpy()
    X = np.c_[days, frame.area, frame.district == "north", frame.district == "south"]
    train, lam = days < 40, done.start
    scale = X[train].std(axis=0)
    peers = {"linear": LinearRegression(), "ridge": Ridge(40 * lam), "lasso": LassoLars(lam / 2)}
    peer, result = peers[model].fit(X[train] / scale, y[train]), done.results[lam]
    assert_allclose(paste(result)["my_fit"].coef, peer.coef_ / scale, atol=1e-8)
    squares = (y - peer.predict(X / scale)) ** 2
    assert_allclose(result.training_error**2, squares[train].mean())
    assert_allclose(result.held_out_error**2, squares[~train].mean())
    assert_allclose(done.baseline_error**2, np.mean((y[~train] - y[train].mean()) ** 2))


@pytest.mark.parametrize("time", [None, "listed"])
@pytest.mark.parametrize("model", ["ridge", "lasso"])
def test_held_out_rows_sway_neither_lambda_nor_the_weights(read, model, time):
    frame = flats()
    before = Analysis(read(frame), "rent", ["area", "district"], model, time)
    old = paste(before.results[before.start])
    frame.loc[before.held_out, ["area", "rent"]] *= -50
    after = Analysis(read(frame), "rent", ["area", "district"], model, time)
    assert (after.start, list(after.results)) == (before.start, list(before.results))
    new = paste(after.results[after.start])
    assert_allclose(new["my_fit"].coef, old["my_fit"].coef)
    assert new["error"] > 10 * old["error"]


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.lists(st.integers(1990, 1999), min_size=3, max_size=30).filter(lambda v: len({*v}) > 1))
def test_every_held_out_row_is_later_than_every_training_row(years):
    table = Table(next(iter(EXAMPLES)))
    table.frame = pd.DataFrame({"year": years, "y": range(len(years))})
    held_out = Analysis(table, "y", ["year"], "linear", "year").held_out
    assert np.array(years)[~held_out].max() < np.array(years)[held_out].min()


def test_only_gaps_in_the_columns_used_leave_rows_out(read):
    frame = flats()
    frame.loc[[0, 1], "area"] = frame.loc[[1, 2], "rent"] = frame.loc[5:9, "district"] = None
    done = Analysis(read(frame), "rent", ["area"], "linear", None)
    assert done.notes[0] == "3 of 50 rows left out for missing values (2 in 'rent', 2 in 'area')."
    assert len(paste(done.results[0])["y_all"]) == 47


@pytest.mark.parametrize("name", ["<b>", "$ per m²", "it's", "价格", "a\"b'\\", "{y}", "a\nb = 1"])
def test_names_stay_text_in_the_code(read, name):
    frame = flats()
    frame.columns = [f"{name} {column}" for column in frame]
    done = Analysis(read(frame), frame.columns[3], [*frame.columns[:3]], "ridge", frame.columns[0])
    assert paste(done.results[done.start])["my_fit"].names[:2] == tuple(frame.columns[:2])


def test_a_long_table_is_sampled_for_drawing_but_scored_in_full(read):
    done = Analysis(read(flats(5000)), "rent", ["listed"], "linear", "listed")
    assert (len(done.sample), done.held_out.sum()) == (240, 48)
    assert "The picture shows a sample of 240 rows." in done.notes
    assert "'listed' is counted in years since 2024." in done.notes
    assert paste(done.results[0])["held_out"].sum() == 1000


@pytest.mark.parametrize(
    ("rows", "xs", "model", "time", "message"),
    [
        (50, [], "linear", None, "at least one column"),
        (50, ["rent"], "linear", None, "'rent' is y"),
        (50, ["area"], "cubic", None, "model must be"),
        (50, ["district"], "polynomial", None, "one x column"),
        (50, ["area", "listed"], "polynomial", None, "one x column"),
        (50, ["street"], "linear", None, "'street' is text with 40 different"),
        (50, ["area"], "linear", "rent", "cannot also choose the rows"),
        (50, ["area"], "linear", "floor", "'floor' has only one value"),
        (2, ["area"], "linear", None, "Too few rows"),
        (3, ["area"], "ridge", "listed", "too few training rows"),
    ],
)
def test_a_choice_that_cannot_work_is_named(read, rows, xs, model, time, message):
    table = read(flats(rows).assign(street=["a" * (k + 1) for k in range(rows)], floor=1))
    with pytest.raises(ValueError, match=message):
        Analysis(table, "rent", xs, model, time)


def test_a_design_matrix_too_large_for_memory_is_refused(read, monkeypatch):
    monkeypatch.setattr(analysis, "MOST_ENTRIES", 149)
    with pytest.raises(ValueError, match="50 rows and 3 columns"):
        Analysis(read(flats()), "rent", ["area", "district"], "linear", None)


def test_options_reach_read_table_and_must_be_plain_keywords(read):
    frame = pd.DataFrame({"x": [1, 2, -99], "y": [1, 2, 3]})
    assert read(frame, " missing = [-99] ").frame["x"].isna().tolist() == [False, False, True]
    assert read(frame, "missing=1e999").frame.equals(frame)  # whose repr is a name, inf
    unknown = ["sep=';'", "header=1, header=2", "missing={[1]}"]
    for options in ["decimal=,", "','", "missing=print(1)", "**{}", "header=1)(header=2", *unknown]:
        with pytest.raises(ValueError, match="Write the options like"):
            read(frame, options)
    with pytest.raises(ValueError, match="header must be a row number, not 'one'"):
        read(frame, "header='one'")
    with pytest.raises(ValueError, match="no column of numbers"):
        read(frame, "text=['x', 'y']")
    with pytest.raises(ValueError, match="has one column, 'y'"):
        read(frame[["y"]])
    with pytest.raises(ValueError, match="Options are for reading a file"):
        Table(next(iter(EXAMPLES)), "missing=[0]")


@pytest.mark.parametrize("new", ["a", "z", "it's\n<b>"])
def test_a_category_found_only_in_held_out_rows_counts_as_the_baseline(read, new):
    frame = flats().sort_values("listed", ignore_index=True)
    frame.loc[47:, "district"] = new
    done = Analysis(read(frame), "rent", ["district"], "linear", "listed")
    names, means = paste(done.results[0]), frame[:40].groupby("district")["rent"].mean()
    assert names["my_fit"].names == ("district = north", "district = south")
    assert_allclose(names["my_fit"].coef, means.iloc[1:] - means["centre"])
    assert_allclose(done.results[0].predictions[47:], means["centre"])
    assert f"such as {new!r}, in 3 of the held-out rows." in " ".join(done.notes)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (["empty", "floor", "area", "rent", "void"], ("rent", ["area"], None)),
        (["district", "rent"], ("rent", ["district"], None)),
        (["today", "listed", "rent"], ("rent", ["listed"], "listed")),
        (["rent", "Year"], ("rent", ["Year"], "Year")),
    ],
)
def test_the_first_choice_passes_over_columns_that_cannot_serve(read, columns, expected):
    frame = flats().assign(empty=None, void=None, floor=1, today="2024-05-01", Year=range(50))
    assert read(frame[columns]).suggest() == expected


def test_a_last_column_of_text_and_a_small_test_are_pointed_out(read):
    done = Analysis(read(flats(20)[["area", "rent", "district"]]), "rent", ["area"], "linear", None)
    assert "'district' is text, so it can be among the x columns, but not y." in done.notes
    assert "So few give only a rough idea of the error." in done.notes


@pytest.mark.parametrize("first", [800, 1659])
def test_dates_may_span_centuries(read, first):
    years = np.arange(first, 2020, 10)
    table = read(pd.DataFrame({"date": [f"{year:04}-01-01" for year in years], "y": years}))
    fit = paste(Analysis(table, "y", ["date"], "linear", "date").results[0])["my_fit"]
    assert_allclose([fit.intercept, *fit.coef], [first, 1], rtol=1e-4)
