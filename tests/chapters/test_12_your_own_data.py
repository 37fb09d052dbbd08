import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.figures import your_own_data as figures
from lsq_helpers.form.source import EXAMPLES, Table
from lsq_helpers.form.trial import MODELS, HoldOut, Sweep, Trial
from tests.harness import artist, drawn, run_chapter, scene_of, scenes, sweep

CO2, DIABETES = EXAMPLES


def fitted(table, y, xs, model, time):
    return Sweep.of(Trial(table, y, xs, HoldOut("latest", time) if time else HoldOut()), model)


def peer(t, y, degree, harmonics):
    """The trend and the seasons as functions of time, from other columns and another solver."""

    def parts(at):
        angles = 2 * np.pi * np.outer(at, range(1, harmonics + 1))
        scaled = (at - t.mean()) / (2 * t.std())
        return np.polynomial.legendre.legvander(scaled, degree), np.c_[
            np.cos(angles), np.sin(angles)
        ]

    w = np.linalg.lstsq(np.hstack(parts(t)), y)[0]
    return lambda at: parts(at)[0] @ w[: degree + 1], lambda at: parts(at)[1] @ w[degree + 1 :]


def record():
    names = run_chapter("12").names
    return names["t"], names["y"]


def held_out_error(scene, *indices):
    return float(re.search(r"training, +(\S+)", scene.frame(indices)["readout"])[1])


def test_trend_and_seasons_add_up_to_the_record():
    (scene,), (t, y) = scenes("12", "trend_and_seasons"), record()
    for given in sweep(scene):
        trend, season = peer(t, y, **given)
        for name, function in [("trend", trend), ("season", season)]:
            at, heights = drawn(scene, name).T
            assert_allclose(heights, function(at), atol=1e-6)
        at, residuals = drawn(scene, "residuals").T
        assert_allclose(residuals + trend(at) + season(at), y[np.searchsorted(t, at)])
        averages = pd.Series(y - trend(t)).groupby(np.floor(t % 1 * 26)).mean()
        assert_allclose(drawn(scene, "averages")[:, 1], averages, atol=1e-6)


def check_held_out_years(scene, years, training_rows):
    t, y = record()
    for given in sweep(scene):
        start, degree = given["start"], given["degree"]
        train, test = training_rows(t, start), (t >= start) & (t < start + years)
        trend, season = peer(t[train], y[train], degree, 2)
        for name in ("fitted", "predicted"):
            at, heights = drawn(scene, name).T
            assert_allclose(heights, trend(at) + season(at), atol=1e-3)
        assert artist(scene, "band").get_x() == start <= at.min() < at.max() < start + years
        squares = (y - trend(t) - season(t)) ** 2
        for name, rows in [("training", train), ("held out", test)]:
            assert_allclose(drawn(scene, name)[degree - 1, 1] ** 2, squares[rows].mean(), 1e-5)
        assert_allclose(drawn(scene, "ring"), drawn(scene, "held out")[[degree - 1]])


def test_forecast_fits_the_past_alone():
    check_held_out_years(*scenes("12", "forecast"), 10, lambda t, start: t < start)


def test_forecast_over_most_of_the_record():
    arguments = *record(), run_chapter("12").names["design"], 2
    assert scene_of(figures.forecast, *arguments, 20).selections["start"].values == [1972]
    with pytest.raises(ValueError, match="too little of the record"):
        figures.forecast(*arguments, 34)


def test_gap_is_filled_from_both_sides():
    (scene,) = scenes("12", "gap")
    check_held_out_years(scene, 5, lambda t, start: (t < start) | (t >= start + 5))
    starts = scene.selections["start"]
    first, middle, last = (held_out_error(scene, 7, k) for k in (0, starts.index, -1))
    assert starts.start == 1973
    assert middle < 1
    assert (round(first), round(last)) == (2, 12)


def test_fit_and_residuals_on_the_opening_example():
    (scene,) = scenes("12", "fit_and_residuals")
    series = run_chapter("12").names["complete"]["co2"]
    days, y = (series.index - pd.Timestamp("1970")).days.to_numpy(), series.to_numpy()
    for given in sweep(scene):
        curve = np.polynomial.Polynomial.fit(days[:1780], y[:1780], int(given["setting"]))
        assert_allclose(drawn(scene, "fit")[:, 1], curve(drawn(scene, "fit")[:, 0]), atol=1e-6)
        for kind, late in [("training", False), ("held out", True)]:
            at, heights = drawn(scene, f"{kind} data").T
            assert ((at >= days[1780]) == late).all()
            assert_allclose(heights, y[np.searchsorted(days, at)])
            assert_allclose(
                drawn(scene, f"{kind} residuals"), np.c_[at, heights - curve(at)], 0, 1e-6
            )
    assert held_out_error(scene, 7) > 4 * held_out_error(scene, 1)
    assert "Off the picture" in scene.frame([7])["readout"]
    shuffled = fitted(Table(CO2), "co2", ["date"], "polynomial", None).results
    assert 0.9 < shuffled[8].held_out_error / shuffled[2].held_out_error < 1


def test_fit_and_residuals_against_the_prediction_for_several_columns():
    table = Table(DIABETES)
    swept = fitted(table, "target", table.numbers[:-1], "lasso", None)
    scene = figures.fit_and_residuals(swept)
    assert scene.settings() == {"setting": swept.start}
    for given in sweep(scene):
        names = {}
        exec(swept.results[given["setting"]].code, names)
        rows = swept.trial.sample[swept.trial.held_out]
        predicted, y = names["my_fit"].predict(rows), rows["target"]
        assert_allclose(drawn(scene, "held out data"), np.c_[predicted, y])
        assert_allclose(drawn(scene, "held out residuals"), np.c_[predicted, y - predicted])
    assert not names["my_fit"].coef.all()


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("x", ["$价格$", "constant", "second", "far"])
@pytest.mark.parametrize("y", ["line", "zero"])
def test_fit_and_residuals_of_degenerate_tables(model, x, y):
    table, k = Table(CO2), np.arange(6)
    second = pd.Timestamp("2024") + pd.to_timedelta(k, "s")
    columns = {"$价格$": k, "constant": 7, "second": second, "far": 1.7e9 + k}
    table.frame = pd.DataFrame(columns | {"line": 2 * k, "zero": 0})
    table.numbers = [y]
    scene = figures.fit_and_residuals(fitted(table, y, [x], model, None))
    frame = scene.describe()["opening"]
    for place in re.findall(r'<text .*? x="(.*?)" y="(.*?)"', frame["svg"]):
        assert scene.figure.bbox.contains(*map(float, place))
    assert f">{x}</text>" in frame["svg"]
    assert not re.search(r"\b(nan|inf)\b|Off the", frame["readout"])


def test_fit_and_residuals_keeps_a_pattern_in_sight_at_every_degree():
    table, x = Table(CO2), np.linspace(-1, 1, 60)
    y = 50 * x + x**3 + 30 * x**2 + 1e-3 * np.sin(40 * x)
    table.frame, table.numbers = pd.DataFrame({"x": x, "y": y}), ["x", "y"]
    swept = fitted(table, "y", ["x"], "polynomial", None)
    scene, train, labels = figures.fit_and_residuals(swept), ~swept.trial.held_out, []
    axes = scene.figure.axes[1]
    for degree in (1, 2, 3):
        scene.frame([degree - 1])
        labels.append(axes.get_ylabel())
        zoom, shown = float(labels[-1].partition("×")[2] or 1), drawn(scene, "training residuals")
        curve = np.polynomial.Polynomial.fit(x[train], y[train], degree)
        assert_allclose(shown[:, 1] / zoom, (y - curve(x))[train], atol=1e-9)
        assert 0.08 < np.abs(shown[:, 1]).max() / axes.get_ylim()[1] <= 1
    assert labels == ["residual × 0.01", "residual", "residual × 100"]


def test_fit_and_residuals_keeps_its_labels_in_place_after_the_still_picture():
    scene = figures.fit_and_residuals(fitted(Table(CO2), "co2", ["date"], "linear", "date"))
    before = re.findall("<text.*", scene.describe()["opening"]["svg"])
    scene.still()
    assert len(before) == 4
    assert re.findall("<text.*", scene.frame()["svg"]) == before


def test_fit_and_residuals_with_the_last_possible_date():
    table = Table(CO2)
    days = np.array(["2020-01-01", "2021-01-01", "2022-01-01", "9999-12-31"], "datetime64[us]")
    table.frame, table.numbers = pd.DataFrame({"date": days, "y": [1e4, 3e4, 2e4, 4e4]}), ["y"]
    scene = figures.fit_and_residuals(fitted(table, "y", ["date"], "linear", "date"))
    assert "(20,000 by guessing the mean)" in scene.describe()["opening"]["readout"]


def test_pasted_code_overwrites_nothing_that_the_chapter_needs():
    chapter, names = run_chapter("12").names, {}
    exec(fitted(Table(CO2), "co2", ["date"], "linear", "date").results[0].code, names)
    assert [name for name in names if chapter.get(name, names[name]) is not names[name]] == []


def test_the_numbers_in_the_text():
    names, (t, y) = run_chapter("12").names, record()
    design, rms, fit, errors = (names[name] for name in ("design", "rms", "fit", "errors"))
    claims = {(1, 0): 2.6, (2, 0): 2.09, (1, 1): 1.72, (2, 1): 0.75, (2, 2): 0.53, (2, 6): 0.52}
    for shape, claimed in claims.items():
        assert round(rms(lsq.fit_linear(design(t, *shape), y).residuals), 2) == claimed
    cycle = design(np.arange(365) / 365, 2, 2)[:, 2:] @ fit.coef[2:]
    assert 0 < cycle.argmin() - cycle.argmax() < 150  # days spent falling

    assert round(errors[2][-1], 1) == 1.2 and errors[8][-1] > 200 and errors[4][2] > 20
    assert min(errors, key=lambda d: errors[d][-1]) == 4
    assert [d for d in errors if errors[d].max() < 2] == [2]
    assert round(rms(errors[2]), 1) == 0.9
    assert round(fit.predict(design(names["days_of_2001"], 2, 2)).mean()) == 376

    t_test, y_test, misses = names["t_test"], names["y_test"], names["misses"]
    assert round(rms(misses), 1) == 3.8 > 2 * errors[2].max()
    assert round(y_test[t_test >= 2001].mean()) == 371
    quartic = lsq.fit_linear(design(t, 4, 2), y)
    assert round(rms(y_test - quartic.predict(design(t_test, 4, 2))), 1) == 1.4
    shuffled = names["shuffled"]
    assert min(shuffled, key=shuffled.get) == max(errors, key=lambda d: rms(errors[d])) == 8


def test_new_rows_encoded_alone_price_the_north_as_the_centre():
    names = run_chapter("12").names
    fit, moved = names["rent_fit"], names["new_flats"].replace("north", "centre")
    assert_allclose(fit.intercept + names["alone"].to_numpy() @ fit.coef, fit.predict(moved))


def test_the_numbers_in_the_solutions():
    chapter = run_chapter("12")
    names = dict(chapter.names)
    for cell in chapter.cells:
        for code in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
            exec(code, names)
    height, day = names["peak"](*names["fit"].coef[2:4])
    assert (round(height, 1), round(day, 2)) == (2.8, 0.31)
    assert [round(names["amplitude"](*record(), year), 1) for year in (1960, 1990)] == [2.5, 3.0]
    lags = np.abs(np.subtract.outer(*[np.arange(len(names["t"]))] * 2))
    assert round(1 / np.mean(0.7**lags), -1) == 300
    assert (round(names["rho"], 1), round(names["held"], 1)) == (0.7, 0.6)
