# %% [markdown] slideshow={"slide_type": "slide"}
# # 12. Your own data
#
# It is New Year's Day, 1992. Since 1958 an instrument high on Mauna Loa, in Hawaii, has been
# measuring the carbon dioxide in the air, in parts per million (ppm). You have its weekly averages,
# with some weeks missing.
#
# **How much CO₂ will there be over the next ten years, and how far should anyone trust your
# answer?**
#
# We take this question from the raw table to an honest error. Then you take the same steps with a
# file of your own.

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** turn dates, seasons and categories into columns, judge a forecast on years
# that it has not seen, and fit a table of your own, with code that you can keep.
#
# **You need** polynomial fits and the validation set from [chapter 3](03_polynomial_fitting.ipynb).
# Cross-validation and ridge come from [chapter 6](06_ridge_regression.ipynb), and the form in
# section 3 also offers [the lasso](07_ridge_vs_lasso.ipynb). Bring a CSV or Excel file if you have
# one.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from statsmodels.datasets import co2

import lsq_helpers as lsq
from lsq_helpers.figures import your_own_data as figures

np.set_printoptions(precision=2, suppress=True)

# %% [markdown] slideshow={"slide_type": "skip"}
# The record is the work of C. D. Keeling and T. P. Whorf (*Trends: A Compendium of Data on Global
# Change*, Carbon Dioxide Information Analysis Center, Oak Ridge National Laboratory, 2004). It is
# in the public domain, and comes with statsmodels. Its unit is **ppm**: molecules of CO₂ per
# million molecules of dry air.
#
# It arrives as a pandas **DataFrame**, which is a table with named columns. `record["co2"]` is one
# column, `record.index` holds the rows' dates, and a missing value is marked NaN, "not a number".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. From a table to columns
#
# Count what is missing, turn the dates into numbers, and lock the future away.

# %%
record = co2.load_pandas().data
complete = record.dropna()
print(f"{len(record)} weeks, of which {len(record) - len(complete)} have no value")

elapsed = complete.index - pd.Timestamp("1958-01-01")
years = 1958 + (elapsed / pd.Timedelta(days=365.2425)).to_numpy()  # 1 July 1960 is 1960.5
ppm = complete["co2"].to_numpy()

past = years < 1992
t, y = years[past], ppm[past]
t_test, y_test = years[~past], ppm[~past]
print(f"{len(t)} weeks to work with, and {len(t_test)} from 1992 to 2001 for one final test")

# %% [markdown] slideshow={"slide_type": "slide"}
# Then look, before you fit anything.

# %%
fig, (whole, close) = plt.subplots(1, 2, figsize=(10, 3.2))
whole.plot(t, y, ".", markersize=2)
whole.set(xlabel="year", ylabel="CO₂ (ppm)", title="A trend")
near = (t >= 1962) & (t < 1966)
close.plot(t[near], y[near], ".", markersize=5)
close.set(xlabel="year", xticks=range(1962, 1967), title="Seasons, and gaps")
plt.show()

# %% [markdown] slideshow={"slide_type": "skip"}
# The level rises, and ever faster. On top of that is a yearly cycle: the plants of the northern
# hemisphere take up CO₂ in their summer, and decay gives it back. And there are gaps, such as the
# long one in the spring of 1964.
#
# The gaps need no repair. Least squares has one equation for each row, and does not care whether
# the rows are evenly spaced, so a week with no value is simply an equation fewer. That is safe as
# long as the reason for a gap has nothing to do with the missing value. If an instrument failed
# just when its readings were highest, dropping those rows would pull the fit down.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A column for each thing that you see
#
# With $t$ in years, take $d$ powers of $s = (t - 1975)/20$ for the trend: $s$ stays near $[-1, 1]$.
# For the seasons, take $K$ **harmonics**: waves that repeat $k = 1, \dots, K$ times a year.
#
# $$\hat y = w_0 + \sum_{j=1}^{d} w_j s^j +
# \sum_{k=1}^{K} \bigl(a_k \sin 2\pi k t + b_k \cos 2\pi k t\bigr)$$


# %%
def design(t, degree, harmonics):
    s = (t - 1975) / 20
    trend = [s**j for j in range(1, degree + 1)]
    waves = [f(2 * np.pi * k * t) for k in range(1, harmonics + 1) for f in (np.sin, np.cos)]
    return np.column_stack(trend + waves)


# %% [markdown]
# **Predict.** Start from a straight line. Which lowers the RMS error, $\sqrt{\mathrm{MSE}}$, more:
# bending the line, or adding one harmonic? And how many harmonics does a year need?

# %% [markdown] slideshow={"slide_type": "skip"}
# `design` builds the design matrix $X$, less the column of ones, which the fit adds. We quote the
# **RMS error**, for root mean square, because it has the units of $y$, where the MSE has their
# square.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** to 2 and watch the bow leave the residuals. Then add
# **harmonics** until the curve in the middle meets the dots, which are the data less the trend,
# averaged by fortnight.

# %%
figures.trend_and_seasons(t, y, design)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why a wave is a linear model
#
# <details><summary>Answer</summary>
#
# The harmonic. From the line's 2.60 ppm, bending leaves 2.09 and one harmonic leaves 1.72. Both
# together leave 0.75. A second harmonic brings that to 0.53, and more do next to nothing.
#
# </details>
#
# We know the period of the seasons, but neither their amplitude $R$ nor their phase $\varphi$. The
# phase is inside the sine, where least squares cannot reach it. The addition formula brings it out:
#
# $$R \sin(2\pi t + \varphi) = \underbrace{R\cos\varphi}_{a}\,\sin 2\pi t +
# \underbrace{R\sin\varphi}_{b}\,\cos 2\pi t.$$
#
# So two columns give a wave of any height and any phase. One wave falls as slowly as it rises. The
# real cycle falls faster, and the second harmonic supplies that lean.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Seven weights describe 34 years.


# %%
def rms(r):
    return np.sqrt(np.mean(r**2))


X = design(t, degree=2, harmonics=2)
print("numpy:", np.linalg.lstsq(np.c_[np.ones(len(t)), X], y)[0])
fit = lsq.fit_linear(X, y)
print("lsq:  ", np.r_[fit.intercept, fit.coef])
print(f"RMS error {rms(fit.residuals):.2f} ppm;  growth in 1975: {fit.coef[0] / 20:.2f} ppm a year")

# %% slideshow={"slide_type": "skip"}
# The claims above, checked.
for d, K, claimed in [(1, 0, 2.60), (2, 0, 2.09), (1, 1, 1.72), (2, 1, 0.75), (2, 6, 0.52)]:
    assert abs(rms(lsq.fit_linear(design(t, d, K), y).residuals) - claimed) < 0.005
cycle = design(np.arange(365) / 365, 2, 2)[:, 2:] @ fit.coef[2:]
assert 0 < cycle.argmin() - cycle.argmax() < 150  # days spent falling

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Hold out the end
#
# An error of 0.53 ppm says how well we fit the past. To learn how well we forecast, we must
# rehearse a forecast: choose a **cut**, fit the years before it, and predict the ten years after
# it.
#
# The rows that we hold out should differ from the training rows just as the future will. For a
# **time series**, data in order of time, that means that they all come later.
#
# **Predict.** Every extra degree fits the training years a little better. With the cut at 1982,
# degree 2 misses the next ten years by 1.2 ppm. By how much does degree 8 miss: 1 ppm, 10, or over
# 100?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** and watch the thick orange forecast. Then slide the **cut** back
# through the 1970s. Does the same degree always win?

# %%
figures.forecast(t, y, design, harmonics=2, years=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One rehearsal is not enough
#
# <details><summary>Answer</summary>
#
# By over 200 ppm, although its training error is the lowest of all. And the winner changes with the
# cut: degree 4 wins at 1982, and is off by more than 20 ppm at 1972. Only degree 2 is always within
# 2 ppm.
#
# </details>
#
# A high power can follow a small wobble inside the data, because the other powers nearly cancel it
# there. Outside, nothing makes them cancel, and the highest power takes over.
#
# One cut can be lucky, so we average the squared error over many. This is cross-validation for a
# time series, or **forward validation**: every fold trains on the past and is scored on what
# follows.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Thirteen cuts, each with a ten-year forecast.


# %%
def forecast_error(X, cut):
    train, ahead = t < cut, (t >= cut) & (t < cut + 10)
    return rms(y[ahead] - lsq.fit_linear(X[train], y[train]).predict(X[ahead]))


cuts = range(1970, 1983)
errors = {d: np.array([forecast_error(design(t, d, 2), cut) for cut in cuts]) for d in range(1, 9)}
for d in range(1, 6):
    print(f"degree {d}: {rms(errors[d]):5.1f} ppm over all cuts, {errors[d].max():5.1f} at worst")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The test, once
#
# Degree 2 is our choice, and `fit` has been fitted to all the years before 1992. Unlock the rest.

# %%
misses = y_test - fit.predict(design(t_test, 2, 2))
plt.figure(figsize=(10, 2.7))
plt.plot(t, fit.residuals, ".", t_test, misses, "x", markersize=3)
plt.axvline(1992, color="grey", linewidth=1)
plt.title(f"RMS error: {rms(fit.residuals):.1f} ppm before 1992, {rms(misses):.1f} ppm after")
plt.gca().set(xlabel="year", ylabel="$y - \\hat y$ (ppm)")
plt.show()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The forecast, and how far to trust it
#
# The forecast is too high, by 3.8 ppm RMS. That is only about 1% of the level, but it is seven
# times the training error, and more than twice the worst of our thirteen rehearsals. Growth slowed
# in the early 1990s, and nothing in a parabola could know that it would.
#
# So the answer to the opening question has two parts: **about 376 ppm on average in 2001, and do
# not trust it to better than a few ppm**. (The measured average was 371.) Validation measures how a
# model copes with the kinds of change that have already happened. It cannot measure the others.
#
# It is tempting to go back now and try other degrees on the test years. Degree 4 would have done
# better, with 1.4 ppm. But the rehearsals gave us every reason to reject it, and a model chosen on
# the test years has no test left. The number to report is 3.8.

# %% slideshow={"slide_type": "skip"}
# The claims above, checked.
assert round(errors[2][-1], 1) == 1.2 and errors[8][-1] > 200 and errors[4][2] > 20
assert min(errors, key=lambda d: errors[d][-1]) == 4
assert [d for d in errors if errors[d].max() < 2] == [2]
assert round(rms(misses), 1) == 3.8 and round(rms(misses) / rms(fit.residuals)) == 7
assert rms(misses) > 2 * errors[2].max()
last = t_test >= 2001
assert (round((y_test - misses)[last].mean()), round(y_test[last].mean())) == (376, 371)
quartic = lsq.fit_linear(design(t, 4, 2), y)
assert round(rms(y_test - quartic.predict(design(t_test, 4, 2))), 1) == 1.4

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Your file
#
# `lsq.read_table` reads CSV, TSV and xlsx files as they come, and stops at a number or date that
# could mean two things. In this small file, `48,5` shows that the comma is the decimal mark, so
# `1.250` is over a thousand. And `25.03` shows that the day comes first.


# %%
def read_text(text, reader=lsq.read_table, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "flats.csv").write_text(text, encoding="utf-8")
        return reader(Path(folder, "flats.csv"), **options)


flats = """Flats to let
listed;area;rent
25.03.2024;48,5;950
02.04.2024;n/a;1.250"""
print(read_text(flats))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The same steps, in a form
#
# 1. **Upload** your file: drag it into JupyterLab's file browser, beside this notebook, or use the
#    upload arrow there. Then press **Refresh** in the form.
# 2. Choose **y**, the columns **x** (Ctrl-click or ⌘-click for several) and a **model**.
# 3. Read how many rows were left out, and which are held out.
# 4. Look for a pattern in the residuals. Compare the held-out error with guessing the mean.
#
# **Predict.** The form opens on the whole CO₂ record, with a polynomial and no harmonics, and holds
# out the last fifth. If it held out random rows instead, would degree 8 look better or worse than
# 2?
#
# **Explore.** On the form, slide the **degree** to 8, then set **Hold out** to random rows and do
# it again.

# %% slideshow={"slide_type": "slide"}
figures.your_file()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Reading what the form says
#
# <details><summary>Answer</summary>
#
# Slightly better, although as a forecast it is far worse. A random week has training weeks on both
# sides of it, so the model never has to reach beyond its data.
#
# </details>
#
# - **A bend in the residuals** asks for another column: a power, a wave, a logarithm.
# - **A fan, or a few far points,** asks for
#   [weights or a robust loss](11_weights_and_outliers.ipynb).
# - **A held-out error far above the training error** means overfitting, or a world that has
#   changed.
# - **A held-out error no better than guessing the mean** means that this model predicts nothing.
#
# In the notebook, the code that the form ran appears under it. Paste that into a new cell, and
# carry on from there.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Uploading.** JupyterLab may open the file in a tab of its own: come back to this one. It may
# also report a "File Load Error", because its own viewer reads only UTF-8 text. Dismiss that. The
# file has arrived, and the form can read it.
#
# **What the form does for you.** It leaves out the rows that lack a value in a column that you use,
# and counts them. A date becomes the years, or days, since a starting point that it names. A text
# column becomes categories, as explained below. If the table has a column of dates, or one named
# *year*, the form holds out the last fifth of those times. If your time is some other column,
# choose it under **Hold out**.
#
# Ridge and the lasso open at the $\lambda$ that cross-validation chooses from the training rows
# alone, so the opening held-out error is a fair test. Once you change a slider, the columns or the
# model to make that error small, the held-out rows have become a validation set, and the error
# flatters you. The coefficients come from the training rows; when you have settled on a model,
# refit it to every row, which the code calls `X_all` and `y_all`.
#
# **If the form shows a message,** it names the cause. Where `1.250` could be a little over one or
# over a thousand, for example, it asks for `decimal=','` or `decimal='.'`. Type that into
# **Options** and press Enter. Files may be up to 500 MB. The picture shows only a sample of a long
# table, but the errors count every row. A million rows take a while to fit.
#
# **On Binder,** your file goes to a public service's machine, and is forgotten with the session.
# Upload nothing confidential there, and download your notebook before you leave.
#
# ## Going further
#
# ### Filling a gap is easier than forecasting
#
# **Predict.** Degree 8 is useless for a forecast. Take five years out of the *middle* of the record
# instead. Is it useless for filling those in?
#
# **Explore.** Slide the **gap** from the middle to either end, and watch the ringed error.

# %% slideshow={"slide_type": "skip"}
figures.gap(t, y, design, harmonics=2, years=5)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# No: it fills the gap at 1973 to within 1 ppm. The data on both sides hold the curve in place. At
# either end one side is free, and the error grows to about 2 ppm at the start and 12 at the finish.
#
# </details>
#
# So "how good is this model?" has no answer until you say what it is for. Hold out blocks in the
# middle if you will fill gaps, the end if you will forecast, and whole patients if you will predict
# for new patients.
#
# ### Forward validation with a penalty
#
# Given `time=`, `lsq.cross_validate` cuts the series into consecutive blocks, and scores each block
# with a fit to those before it. Each fold standardises with the means and standard deviations of
# its own training rows. Those of the whole series would tell an early fold where the later rows
# lie. Here is the last of five folds by hand, for ridge.

# %% slideshow={"slide_type": "skip"}
lam = 0.01
block = np.array_split(np.arange(len(t)), 6)[-1]  # the first of six blocks is never scored
train = np.arange(block[0])
Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
by_hand = rms(y[block] - lsq.fit_ridge(Z[train], y[train], lam).predict(Z[block]))

cv = lsq.cross_validate(X, y, "l2", lams=[lam], folds=5, time=t)
print(f"by hand: {by_hand:.4f} ppm    lsq.cross_validate: {cv.fold_errors[-1, 0] ** 0.5:.4f} ppm")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Text as columns
#
# A column such as *district* has no numbers in it, and numbering the districts 1, 2, 3 would claim
# that the second lies halfway between the others. Give each category an **indicator column**
# instead: 1 in its rows, and 0 elsewhere. The indicators of all the categories add up to the column
# of ones, which would leave the rank short, so we drop the first. That category becomes the
# **baseline**, and each weight is a difference from it.

# %% slideshow={"slide_type": "skip"}
district = pd.Series(["centre", "north", "south", "north", "centre", "south"])
rent = pd.Series([1200, 900, 1000, 800, 1300, 1100])
by_district = lsq.fit_linear(pd.get_dummies(district, drop_first=True, dtype=float), rent)
print("mean rents:", rent.groupby(district).mean().to_dict())
print(f"intercept: {by_district.intercept:.0f}    north, south: {by_district.coef}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Random folds on a time series.** Each held-out week then has near neighbours in the training
# set, so the score measures gap filling. It picks the worst forecaster of the eight, and promises
# half a ppm.

# %% slideshow={"slide_type": "skip"}
print("degree   random folds   ten-year forecasts")
shuffled = {d: lsq.cross_validate(design(t, d, 2), y, "l2", lams=[0]).errors[0] for d in errors}
for d in (1, 2, 4, 8):
    print(f"{d:6} {shuffled[d] ** 0.5:14.2f} {rms(errors[d]):20.1f}")
assert min(shuffled, key=shuffled.get) == max(errors, key=lambda d: rms(errors[d])) == 8

# %% [markdown] slideshow={"slide_type": "skip"}
# **Using the row number as the time.** Once rows have been dropped, the hundredth row is no longer
# the hundredth week. Every gap shifts all the later seasons, and the waves fall out of step.

# %% slideshow={"slide_type": "skip"}
counted = t[0] + np.arange(len(t)) * 7 / 365.2425
slipped = lsq.fit_linear(design(counted, 2, 2), y)
print(f"the count ends {(t[-1] - counted[-1]) * 365.2425 / 7:.0f} weeks early")
print(f"RMS error with dates:       {rms(fit.residuals):.2f} ppm")
print(f"RMS error with row numbers: {rms(slipped.residuals):.2f} ppm")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Fitting a code for "missing".** Many files write a missing value as 0, or as a number such as
# −99.99. No program can know that, and least squares takes it as a measurement. A plot shows it at
# once. Name it with `lsq.read_table(path, missing=[-99.99])`, or with `missing=[-99.99]` under
# **Options**.

# %% slideshow={"slide_type": "skip"}
coded = record["co2"].fillna(-99.99)[:"1991"].to_numpy()
every_week = t[0] + np.arange(len(coded)) * 7 / 365.2425  # right here, since no row is dropped
spoiled = lsq.fit_linear(design(every_week, 2, 2), coded)
print(f"{np.mean(coded < 0):.0%} of the rows are coded")
print(f"growth in 1975: {spoiled.coef[0] / 20:.2f} ppm a year, not {fit.coef[0] / 20:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Trusting a file because it loaded.** In much of Europe, 1.250 is one thousand two hundred and
# fifty. pandas reads the rents of section 3 without a word, and one flat is let for 1.25.

# %% slideshow={"slide_type": "skip"}
print("pandas.read_csv:", read_text(flats, pd.read_csv, sep=";", skiprows=1)["rent"].to_numpy())
print("lsq.read_table: ", read_text(flats)["rent"].to_numpy())

# %% [markdown] slideshow={"slide_type": "skip"}
# **Believing standard errors when the residuals come in runs.** The standard errors of
# [chapter 2](02_normal_equations.ipynb) assume independent noise. Here a high week tends to follow
# a high week: the residuals are **autocorrelated**. Simulate noise with the same correlation from
# one row to the next, and the slope's interval of two standard errors, which should hold the truth
# 95% of the time, misses it far more often. Exercise 6 shows why.

# %% slideshow={"slide_type": "skip"}
rho = np.corrcoef(fit.residuals[:-1], fit.residuals[1:])[0, 1]
noise = np.random.default_rng(0).normal(size=(len(t), 200))  # a simulation in each column
for i in range(1, len(t)):
    noise[i] = rho * noise[i - 1] + np.sqrt(1 - rho**2) * noise[i]
trials = [lsq.fit_linear(X, column) for column in noise.T]  # every true weight is zero
held = np.mean([abs(trial.coef[0]) < 2 * trial.stderr[1] for trial in trials])
print(f"correlation of neighbouring residuals: {rho:.2f}")
print(f"intervals that hold the truth: {held:.0%}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Count what is missing, lock a test set away, and plot the rest before you fit.
# - Give each thing that you see a column: powers for a trend, a sine and a cosine for each
#   harmonic, a column of 0s and 1s for each category but one.
# - The residuals show what the model still lacks.
# - Hold out rows that differ from the training rows as the real task will. To forecast, hold out
#   the end, at several cuts.
# - Test once, and report that error, even if it is larger than you hoped.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: what would you hold out?
#
# Say which rows you would hold out to judge each model, and why.
#
# 1. Tomorrow's demand for electricity, from five years of daily values.
# 2. The blood pressure of a new patient, from a table of 200 patients with ten visits each.
# 3. The readings that a thermometer loses when it fails for a week, from those before and after.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# In each case, what will the model have seen when it is used in earnest, and what will it not?
#
# </details>
# <details><summary>Solution</summary>
#
# 1. The latest days, each forecast from the days before it. Use many cuts, spread over all the
#    seasons.
# 2. Whole patients, with all their visits. With random rows, nearly every held-out visit would have
#    visits of the same person in the training set, which a new patient does not.
# 3. Whole weeks from the middle. Single random readings have close neighbours on both sides, and
#    would make the task look easier than it is.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: the height and the day of the peak
#
# Write `peak(a, b)`, which returns two numbers for the wave $a \sin 2\pi t + b \cos 2\pi t$: its
# greatest value, and the time $t$ in $[0, 1)$ at which it has that value. Then try it on the first
# harmonic of the CO₂ fit, `peak(*fit.coef[2:4])`. Replace the `...` with your answer and run the
# cell.


# %% slideshow={"slide_type": "skip"}
def peak(a, b):
    return ...


lsq.check(
    peak,
    [((0, 2), (2, 0)), ((3, 0), (3, 0.25)), ((-1, -1), (2**0.5, 0.625)), ((-3, 4), (5, 0.8975836))],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# A wave that peaks at $t_0$ is $R \cos 2\pi(t - t_0)$. Expand it, and compare. `np.arctan2` finds
# an angle from its sine and cosine, in the right quadrant.
#
# </details>
# <details><summary>Solution</summary>
#
# Expanding gives $a = R \sin 2\pi t_0$ and $b = R \cos 2\pi t_0$. So $R = \sqrt{a^2 + b^2}$, and
# $2\pi t_0$ is the angle whose sine and cosine are in the ratio $a : b$. The first harmonic of CO₂
# has a height of 2.8 ppm and peaks at $t_0 = 0.31$, in late April.
#
# ```python
# def peak(a, b):
#     return np.hypot(a, b), np.arctan2(a, b) / (2 * np.pi) % 1
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: a forecast to beat
#
# A model should beat a rule that needs no fitting. Write `repeat_and_drift(values, period, steps)`,
# which forecasts the next `steps` entries of an evenly spaced series. Each is the entry one
# `period` earlier, plus the drift: the mean change over all pairs of `values` that are one period
# apart. `steps` may be longer than a period.


# %% slideshow={"slide_type": "skip"}
def repeat_and_drift(values, period, steps):
    return ...


lsq.check(
    repeat_and_drift,
    [
        ((np.array([1.0, 5, 2, 6]), 2, 2), [3, 7]),
        ((np.array([0.0, 4, 1, 3, 5, 3]), 3, 5), [5, 7, 5, 7, 9]),
        ((np.array([10.0, 7, 6]), 1, 3), [4, 2, 0]),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The changes over one period are `values[period:] - values[:-period]`. Append the forecasts one at
# a time, so that later ones can build on earlier ones.
#
# </details>
# <details><summary>Solution</summary>
#
# The rule carries the last cycle forward, and lifts it by the same amount each time. It starts from
# the latest level, where a fitted trend may already be off, and that makes it hard to beat over
# short spans.
#
# ```python
# def repeat_and_drift(values, period, steps):
#     drift = np.mean(values[period:] - values[:-period])
#     series = list(values)
#     for _ in range(steps):
#         series.append(series[-period] + drift)
#     return np.array(series[len(values) :])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: an unknown period
#
# We knew that the seasons last a year. A period is inside the sine, and no identity brings it out,
# but we can try many. Write `best_period(t, y, periods)`. For each candidate, fit a straight line
# plus one wave of that period, and return the candidate with the least error.


# %% slideshow={"slide_type": "skip"}
def best_period(t, y, periods):
    return ...


moments = np.sort(np.random.default_rng(4).uniform(0, 40, 120))
candidates = np.arange(5, 120) / 10
lsq.check(
    best_period,
    [
        ((t, y, candidates), 1.0),
        ((moments, 3 * moments + np.cos(2 * np.pi * moments / 7.3), candidates), 7.3),
        ((moments, np.sin(2 * np.pi * moments / 2.6) - moments, candidates), 2.6),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# For a fixed period $p$ the model is linear, with the columns $t$, $\sin(2\pi t/p)$ and
# $\cos(2\pi t/p)$. Fit the line and the wave together.
#
# </details>
# <details><summary>Solution</summary>
#
# Search over the one parameter that is not linear, and let least squares find the rest. The times
# need not be evenly spaced, which is why astronomers find the periods of stars in much this way.
#
# ```python
# def best_period(t, y, periods):
#     def error(period):
#         angle = 2 * np.pi * t / period
#         return rms(lsq.fit_linear(np.c_[t, np.sin(angle), np.cos(angle)], y).residuals)
#
#     return min(periods, key=error)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: are the seasons growing?
#
# Let the first harmonic change with time, as $(a + a's)\sin 2\pi t + (b + b's)\cos 2\pi t$, with
# $s = (t - 1975)/20$. Write `amplitude(t, y, year)`: fit this together with a quadratic trend and a
# fixed second harmonic, and return the first harmonic's amplitude in that `year`. Then compare 1960
# with 1990 in the CO₂ record.


# %% slideshow={"slide_type": "skip"}
def amplitude(t, y, year):
    return ...


swelling = (
    (t - 1950) / 10 * np.sin(2 * np.pi * t + 1) + np.cos(4 * np.pi * t) + (t - 1950) ** 2 / 50
)
turning = 3 * np.sin(2 * np.pi * t) + (t - 1970) / 5 * np.cos(2 * np.pi * t) + t
cases = [((t, swelling, 1960), 1), ((t, swelling, 1985), 3.5), ((t, turning, 1990), 5)]
lsq.check(amplitude, cases)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Multiply out. Which two columns are new? A product of two columns is called an **interaction**.
#
# </details>
# <details><summary>Solution</summary>
#
# The new columns are $s \sin 2\pi t$ and $s \cos 2\pi t$, and the model is still linear in its
# weights. For CO₂ the amplitude grows from 2.5 ppm in 1960 to 3.0 in 1990.
#
# ```python
# def amplitude(t, y, year):
#     X = design(t, 2, 2)  # s, s², then a sine and a cosine for each harmonic
#     w = lsq.fit_linear(np.c_[X, X[:, :1] * X[:, 2:4]], y).coef
#     return np.hypot(*(w[2:4] + w[6:8] * (year - 1975) / 20))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: how many weeks are 1,703 weeks worth?
#
# The simplest fit is an intercept alone, which is the mean of $y$. Suppose that the noise in each
# of $m$ rows has variance $\sigma^2$, and that the noise in rows $k$ apart has correlation
# $\rho^k$, that is, covariance $\sigma^2\rho^k$. Show that for large $m$ the mean has a variance of
# about
#
# $$\frac{\sigma^2}{m}\cdot\frac{1 + \rho}{1 - \rho}.$$
#
# With $\rho = 0.7$, how many independent rows would do as well as our 1,703, and by what factor is
# the usual standard error too small?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The variance of a sum is the sum of the covariances of all pairs. Fix one row, far from both ends,
# and add up its covariances with all the rows.
#
# </details>
# <details><summary>Solution</summary>
#
# One row has covariance $\sigma^2$ with itself, and $\sigma^2\rho^k$ with each of the two rows that
# are $k$ away. The geometric series gives
#
# $$\sigma^2 \Bigl(1 + 2\sum_{k \ge 1} \rho^k\Bigr) =
# \sigma^2 \Bigl(1 + \frac{2\rho}{1 - \rho}\Bigr) = \sigma^2\,\frac{1 + \rho}{1 - \rho}.$$
#
# Only the few rows near the ends differ. So the sum has about $m$ times this variance, and the mean
# has $1/m^2$ of that.
#
# At $\rho = 0.7$ the factor is $17/3$. Our rows are worth about 300 independent ones, and the
# standard error is too small by a factor of $\sqrt{17/3} \approx 2.4$. Two reported standard errors
# are then only 0.84 true ones, which hold the truth 60% of the time, much as the simulation found
# for the slope. The real residuals also wander over years, so even this is optimistic.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** this is the end of the course. Take the code that the form wrote for your file, give it
# the column that its residuals ask for, and see whether the held-out error falls.
# [Start here](00_start_here.ipynb) has the routes through any chapters that you skipped.
