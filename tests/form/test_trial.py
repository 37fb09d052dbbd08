"""The steps behind the form, and the code that it writes."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLars, LinearRegression, Ridge

from lsq_helpers import language
from lsq_helpers.form.source import EXAMPLES, Table, merged, parse_options
from lsq_helpers.form.trial import MODELS, HoldOut, Sweep, Trial

RANDOM, LATEST, GROUPS = HoldOut(), HoldOut("latest", "listed"), HoldOut("groups", "house")
XS = ["listed", "area", "district"]


def paste(result):
    names = {}
    exec(result.code, names)
    return names


def opening(trial, model):
    return trial.result(model, trial.settings(model)[1])


@pytest.mark.parametrize("hold_out", [RANDOM, LATEST, GROUPS])
@pytest.mark.parametrize("model", MODELS)
def test_the_code_prints_what_the_form_shows(read, flats, capsys, model, hold_out):
    table = read(flats().assign(house=np.arange(50) % 12))
    trial = Trial(table, "rent", ["listed"] if model == "polynomial" else XS, hold_out)
    for result in list(Sweep.of(trial, model).results.values())[::7]:
        paste(result)
        assert capsys.readouterr().out == result.printed


def test_the_chinese_code_has_chinese_words(read, flats, capsys, monkeypatch):
    monkeypatch.setattr(language, "current", "zh")
    result = opening(Trial(read(flats()), "rent", XS, RANDOM), "linear")
    paste(result)
    assert capsys.readouterr().out == result.printed
    worded = [line for line in result.code.splitlines() if line.startswith(("#", "print(f"))]
    assert len(worded) == 4 and not any(map(str.isascii, worded))


@pytest.mark.parametrize("model", ["linear", "ridge", "lasso"])
def test_dates_categories_and_errors_agree_with_scikit_learn(read, flats, model):
    frame = flats()
    trial = Trial(read(frame), "rent", XS, LATEST)
    days, y = frame.listed.dt.day_of_year.to_numpy() - 1, frame.rent.to_numpy()
    X = np.c_[days, frame.area, frame.district == "north", frame.district == "south"]
    train, (lam, result) = days < 40, trial.comparison()[model]
    scale = X[train].std(axis=0)
    peers = {"linear": LinearRegression(), "ridge": Ridge(40 * lam), "lasso": LassoLars(lam / 2)}
    peer, fit = peers[model].fit(X[train] / scale, y[train]), paste(result)["my_fit"]
    assert_allclose(fit.coef, peer.coef_ / scale, atol=1e-8)
    assert_allclose(fit.predict(frame.tail(3)), peer.predict(X[-3:] / scale))
    squares = (y - peer.predict(X / scale)) ** 2
    assert_allclose(result.training_error**2, squares[train].mean())
    assert_allclose(result.held_out_error**2, squares[~train].mean())
    assert_allclose(trial.baseline_error**2, np.mean((y[~train] - y[train].mean()) ** 2))


@pytest.mark.parametrize("hold_out", [RANDOM, LATEST])
def test_held_out_rows_sway_neither_lambda_nor_the_weights(read, flats, hold_out):
    frame = flats()
    before = Trial(read(frame), "rent", ["area", "district"], hold_out)
    old = paste(opening(before, "ridge"))
    frame.loc[before.held_out, ["area", "rent"]] *= -50
    after = Trial(read(frame), "rent", ["area", "district"], hold_out)
    assert [after.settings(m) for m in MODELS[2:]] == [before.settings(m) for m in MODELS[2:]]
    new = paste(opening(after, "ridge"))
    assert_allclose(new["my_fit"].coef, old["my_fit"].coef)
    assert new["error"] > 10 * old["error"]


@pytest.mark.parametrize("seed", range(4))
def test_held_out_rows_are_later_or_in_groups_of_their_own(read, seed):
    years = np.random.default_rng(seed).integers(1990, 1993 + 2 * seed, 30)
    table = read(pd.DataFrame({"year": years, "y": np.arange(30) ** 0.5}))
    late = Trial(table, "y", ["year"], HoldOut("latest", "year")).held_out
    assert years[~late].max() < years[late].min()
    apart = Trial(table, "y", ["year"], HoldOut("groups", "year")).held_out
    assert apart.any() and not set(years[apart]) & set(years[~apart])


def test_ridge_on_two_nearly_equal_columns_is_as_good_as_the_line(read):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 100))
    frame = pd.DataFrame({"p": a, "q": a + 1e-4 * b, "y": b + 0.05 * noise})
    errors = Trial(read(frame), "y", ["p", "q"], RANDOM).comparison()
    assert errors["ridge"][1].held_out_error < 1.2 * errors["linear"][1].held_out_error < 0.1


def test_only_gaps_in_the_columns_used_leave_rows_out(read, flats):
    frame = flats()
    frame.loc[[0, 1], "area"] = frame.loc[[1, 2], "rent"] = frame.loc[5:9, "district"] = None
    trial = Trial(read(frame), "rent", ["area"], RANDOM)
    assert trial.notes[0] == "3 of 50 rows left out for missing values (2 in 'rent', 2 in 'area')."
    assert len(paste(opening(trial, "linear"))["final_fit"].residuals) == 47


@pytest.mark.parametrize("name", ["<b>", "$ per m²", "it's", "价格", "a\"b'\\", "{y}", "a\nb = 1"])
def test_names_stay_text_in_the_code(read, flats, name):
    frame = flats().add_prefix(f"{name} ")
    trial = Trial(read(frame), frame.columns[3], [*frame][:3], HoldOut("latest", frame.columns[0]))
    assert paste(opening(trial, "ridge"))["my_fit"].names[1] == frame.columns[1]


def test_a_long_table_is_sampled_for_drawing_but_scored_in_full(read, flats):
    trial = Trial(read(flats(5000)), "rent", ["listed"], LATEST)
    assert (len(trial.sample), trial.held_out.sum()) == (240, 48)
    assert "The picture shows a sample of 240 rows." in trial.notes
    assert "listed, in years since 2024" in opening(trial, "linear").printed
    assert len(paste(opening(trial, "linear"))["testing"]) == 1000


@pytest.mark.parametrize(
    ("rows", "y", "xs", "model", "hold_out", "message"),
    [
        (50, "rent", [], "linear", RANDOM, "at least one column"),
        (50, "rent", ["rent"], "linear", RANDOM, "'rent' is y"),
        (
            50,
            "district",
            ["area"],
            "linear",
            RANDOM,
            "cannot be y: least squares predicts a number",
        ),
        (50, "rent", ["district"], "polynomial", RANDOM, "one x column"),
        (150, "rent", ["street"], "linear", RANDOM, "'street' is text with 120 different"),
        (50, "rent", ["area"], "linear", HoldOut("latest", "rent"), "cannot also choose the rows"),
        (50, "rent", ["area"], "linear", HoldOut("groups", "floor"), "'floor' has only one value"),
        (50, "rent", ["district"], "linear", HoldOut("groups", "district"), "No held-out row"),
        (2, "rent", ["area"], "linear", RANDOM, "Too few rows"),
        (3, "rent", ["area"], "ridge", LATEST, "too few training rows"),
    ],
)
def test_a_choice_that_cannot_work_is_named(read, flats, rows, y, xs, model, hold_out, message):
    table = read(flats(rows).assign(street=["a" * (k + 1) for k in range(rows)], floor=1))
    with pytest.raises(ValueError, match=message):
        Sweep.of(Trial(table, y, xs, hold_out), model)


def test_options_must_be_plain_keywords():
    assert parse_options(" missing = [-99], decimal=',' ") == {"missing": [-99], "decimal": ","}
    unknown = ["sep=';'", "header=1, header=2", "missing={[1]}", "missing=1e999"]
    for options in ["decimal=,", "','", "missing=print(1)", "**{}", "header=1)(header=2", *unknown]:
        with pytest.raises(ValueError, match="Write the options like"):
            parse_options(options)
    with pytest.raises(ValueError, match="Options are for reading a file"):
        Table(next(iter(EXAMPLES)), {"missing": [0]})


def test_a_code_for_one_column_keeps_those_for_all(read):
    options = merged({"missing": [-1]}, {"missing": {"a": [9]}}, ["a", "b"])
    frame = read(pd.DataFrame({"a": [-1, 9, 5], "b": [9, -1, 2]}), **options).frame
    assert frame.isna().to_numpy().tolist() == [[True, False], [True, True], [False, False]]


def test_unseen_and_look_alike_categories_are_named(read, flats):
    frame = flats().sort_values("listed", ignore_index=True)
    frame.loc[47:, "district"] = "NOR TH"
    trial = Trial(read(frame), "rent", ["district"], LATEST)
    assert trial.warnings == [
        "In 'district', 'north', 'NOR TH' differ only in case or spacing, and count separately.",
        "3 held-out row(s) cannot be scored. No training row has 'NOR TH' in 'district'.",
    ]
    names = paste(opening(trial, "linear"))
    assert len(names["testing"]) == 7
    assert_allclose(names["error"], opening(trial, "linear").held_out_error)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (["empty", "floor", "area", "rent", "void"], ("rent", ["area"], None)),
        (["district", "rent"], ("rent", ["district"], None)),
        (["today", "listed", "rent"], ("rent", ["listed"], "listed")),
        (["rent", "Year"], ("rent", ["Year"], "Year")),
        (["row", "noise", "area", "rent", "HouseId"], ("rent", ["area"], None)),
        (["sold", "area", "rent"], ("rent", ["area"], None)),
        (["when", "level", "unc"], ("level", ["when"], "when")),
    ],
)
def test_the_first_choice_passes_over_columns_that_cannot_serve(read, flats, columns, expected):
    k, frame = np.arange(50), flats()
    frame = frame.assign(empty=None, void=None, floor=1, today="2024-05-01", Year=k, row=k + 1)
    frame = frame.assign(HouseId=k * 7 % 50, noise=np.sin(k), sold=frame.listed.where(k < 5))
    frame = frame.assign(when=1990 + k / 12, level=k**1.1, unc=np.where(k < 9, -0.99, k / 99))
    assert read(frame[columns]).suggest() == expected


@pytest.mark.parametrize("first", [800, 1659])
def test_dates_may_span_centuries(read, first):
    years = np.arange(first, 2020, 10)
    table = read(pd.DataFrame({"date": [f"{year:04}-01-01" for year in years], "y": years}))
    fit = paste(opening(Trial(table, "y", ["date"], HoldOut("latest", "date")), "linear"))["my_fit"]
    assert_allclose([fit.intercept, *fit.coef], [first, 1], rtol=1e-4)


@pytest.mark.parametrize(("code", "low"), [(-200, -3), (-0.99, 0), (9999, 0)])
def test_a_code_for_missing_is_pointed_out(read, code, low):
    values = np.linspace(low, 20, 30).round(2).tolist()
    frame = pd.DataFrame({"coded": [code] * 3 + values, "plain": [low] * 3 + values})
    assert read(frame).codes == {"coded": code}
