# %% [markdown] slideshow={"slide_type": "slide"}
# # 12. Your own data
#
# It is New Year's Day, 1992. Since 1958 an instrument high on Mauna Loa, in Hawaii, has been
# measuring the carbon dioxide in the air, in parts per million (ppm). You have its weekly averages,
# with some weeks missing.
#
# **How much CO₂ will there be in ten years, and how far should anyone trust your answer?**
#
# We start from the raw table. Then you take the same steps with your own file.

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** turn dates, seasons and categories into columns, judge a forecast on years
# that it has not seen, and fit a table of your own and predict new rows from it, with code that you
# can keep.
#
# **You need** polynomial fits and the validation set from [chapter 3](03_polynomial_fitting.ipynb).
# Cross-validation and ridge come from [chapter 6](06_ridge_regression.ipynb), and the form in
# section 4 also offers [the lasso](07_ridge_vs_lasso.ipynb). Bring a CSV or Excel file if you have
# one. The [glossary](../docs/glossary.md) has every term, and [the page on
# tables](../docs/tables.md) says which files can be read.
#
# **Time:** 50 minutes for sections 1 to 4, and an evening with the rest.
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
from lsq_helpers import live
from lsq_helpers.figures import your_own_data as figures

np.set_printoptions(precision=2, suppress=True)
plt.style.use(live.STYLE)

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
# Count what is missing, turn the dates into numbers, and set the years from 1992 aside.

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

# %% alt="Left: CO\u2082 rises ever faster from 1958 to 1991. Right: four years of it show a yearly cycle, and a long gap in 1964."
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
# The gaps need no repair. Least squares has one equation for each row, and the rows need not be
# evenly spaced, so a week with no value is simply one equation fewer. That is safe as long as the
# reason for a gap has nothing to do with the missing value.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Quick check.** Which of these gaps would pull the fit away from the truth, if we dropped their
# rows?
#
# <details class="option"><summary>A power cut that lasted two months</summary>
#
# ✗ The power cut had nothing to do with the CO₂. The other weeks are still a fair sample, only a
# smaller one.
#
# </details>
# <details class="option"><summary>The instrument fails on high readings</summary>
#
# ✓ Only the lower values remain, so the fit is too low. The reason for the gap depends on the
# missing value.
#
# </details>
# <details class="option"><summary>Any gap, since it makes the times uneven</summary>
#
# ✗ Each row carries its own time, and least squares never uses the spacing.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A column for each thing that you see
#
# Making columns out of raw data is called **feature engineering**. With $t$ in years, take $d$
# powers of $s = (t - 1975)/20$ for the trend: $s$ stays near $[-1, 1]$. For the seasons, take $K$
# **harmonics**: waves that repeat $k = 1, \dots, K$ times a year.
#
# $$\hat y = w_0 + \sum_{j=1}^{d} w_j s^j +
# \sum_{k=1}^{K} \bigl(a_k \sin 2\pi k t + b_k \cos 2\pi k t\bigr)$$
#
# `design` builds the design matrix $X$ without the column of ones, which the fit adds.

# %%
def design(t, degree, harmonics):
    s = (t - 1975) / 20
    trend = [s**j for j in range(1, degree + 1)]
    waves = [f(2 * np.pi * k * t) for k in range(1, harmonics + 1) for f in (np.sin, np.cos)]
    return np.column_stack(trend + waves)


# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# We quote the root mean square error, or **RMS error**, $\sqrt{\mathrm{MSE}}$, which has the units
# of $y$.
#
# **Predict.** A straight line through the record has an RMS error of 2.60 ppm. Which change lowers
# it more?
#
# <details class="option"><summary>Bending the line into a parabola</summary>
#
# ✗ The bend is easy to see over 34 years, but it leaves 2.09 ppm. The seasons take most weeks
# further from the line.
#
# </details>
# <details class="option"><summary>Adding one harmonic</summary>
#
# ✓ That leaves 1.72 ppm. The cycle looks small beside the rise, but the line already fits the rise.
#
# </details>
# <details class="option"><summary>Neither: a wave is not linear, so least squares cannot fit it</summary>
#
# ✗ The model need only be linear in its weights. A sine of $t$ is a column like any other.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** to 2 and watch the bend leave the residuals. Then add
# **harmonics** until the curve in the middle meets the dots, which are the data minus the trend,
# averaged over two weeks at a time.

# %%
figures.trend_and_seasons(t, y, design)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why a wave is a linear model
#
# A parabola and one harmonic together leave 0.75 ppm. A second harmonic brings that to 0.53, and
# more change almost nothing.
#
# We know the period of the seasons, but neither their amplitude $R$ nor their phase $\varphi$. The
# model is not linear in $\varphi$, but the addition formula makes it linear in two other weights:
#
# $$R \sin(2\pi t + \varphi) = \underbrace{R\cos\varphi}_{a}\,\sin 2\pi t +
# \underbrace{R\sin\varphi}_{b}\,\cos 2\pi t.$$
#
# So two columns give a wave of any height and any phase. One wave takes as long to fall as to rise.
# The real cycle falls faster, and the second harmonic supplies the difference.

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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** To save a weight, someone keeps $\sin 2\pi t$ and drops $\cos 2\pi t$. What can
# the fit no longer choose?
#
# <details class="option"><summary>The height of the wave</summary>
#
# ✗ The weight of the sine still sets the height.
#
# </details>
# <details class="option"><summary>The period of the wave</summary>
#
# ✗ It never could. We fixed the period at one year when we wrote $2\pi t$.
#
# </details>
# <details class="option"><summary>The day of the peak</summary>
#
# ✓ $a \sin 2\pi t$ peaks at a quarter of the year, or at three quarters if $a$ is negative. It
# takes both columns to move the peak.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# ## 2. Hold out the end
#
# The training error says how well we fit the past. To judge a forecast, we rehearse one: choose a
# **cut**, fit the years before it, and predict the ten years after it. In a **time series**, data
# in order of time, the held-out rows must all come last.
#
# **Predict.** With the cut at 1982, degree 2 forecasts with an RMS error of 1.2 ppm. Degree 8 fits
# the training years better. What is its error?
#
# <details class="option"><summary>Under 1 ppm</summary>
#
# ✗ A lower training error promises nothing about other years.
#
# </details>
# <details class="option"><summary>About 10 ppm</summary>
#
# ✗ Worse, yes. But beyond the data an eighth power grows far faster than that.
#
# </details>
# <details class="option"><summary>Over 100 ppm</summary>
#
# ✓ It is over 200 ppm. Watch the forecast leave the picture.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** and watch the thick orange forecast. Then slide the **cut** back
# through the 1970s. Does the same degree always win?

# %%
figures.forecast(t, y, design, harmonics=2, years=10)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### One rehearsal is not enough
#
# Degree 8 has the lowest training error and by far the worst forecast. And the winner changes with
# the cut: degree 4 wins at 1982, but has an RMS error of over 20 ppm at 1972. Only degree 2 keeps
# its RMS error under 2 ppm at every cut.
#
# Inside the data, large powers nearly cancel. In **extrapolation**, predicting outside the data,
# the highest power decides the curve.
#
# One cut can be lucky, so we average the squared error over many. This is **forward validation**:
# cross-validation that always trains on the past.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Thirteen cuts, each with a ten-year forecast.

# %%
def forecast_error(X, cut):
    train, ahead = t < cut, (t >= cut) & (t < cut + 10)
    return rms(y[ahead] - lsq.fit_linear(X[train], y[train]).predict(X[ahead]))


cuts = range(1970, 1983)
errors = {d: np.array([forecast_error(design(t, d, 2), cut) for cut in cuts]) for d in range(1, 9)}
for d in range(1, 6):
    print(f"degree {d}: RMS {rms(errors[d]):4.1f} over all cuts, worst cut {errors[d].max():5.1f}")
days_of_2001 = 2001 + np.arange(365) / 365
print(f"degree 2 forecasts a mean of {fit.predict(design(days_of_2001, 2, 2)).mean():.0f} in 2001")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The test, once
#
# So in 1992 we answer: **376 ppm on average in 2001, by a method whose rehearsals had an RMS error
# of 0.9 ppm.** Only now do we look at the test years.

# %% alt="The residuals stay near zero until 1992. After that the forecast is too high, by several ppm."
misses = y_test - fit.predict(design(t_test, 2, 2))
plt.figure(figsize=(10, 2.5))
plt.plot(t, fit.residuals, ".", t_test, misses, "x", markersize=3)
plt.title(f"RMS error: {rms(fit.residuals):.1f} ppm before 1992, {rms(misses):.1f} ppm after")
plt.gca().set(xlabel="year", ylabel="$y - \\hat y$ (ppm)")
plt.show()

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# The mean of 2001 turned out to be 371 ppm, and the test error of 3.8 ppm is more than twice that
# of our worst rehearsal. Growth slowed in the early 1990s. Validation covers only the kinds of
# change that have already happened.
#
# **Quick check.** We go back, and find that degree 4 has an error of only 1.4 ppm on the test
# years. Which error do we report?
#
# <details class="option"><summary>3.8 ppm, for degree 2</summary>
#
# ✓ We chose degree 2 without seeing the test years, so they are a fair test of it.
#
# </details>
# <details class="option"><summary>1.4 ppm, for degree 4</summary>
#
# ✗ We would be choosing degree 4 because of the test years, which then test nothing. The rehearsals
# gave us every reason to reject it.
#
# </details>
# <details class="option"><summary>0.53 ppm, since it comes from the most rows</summary>
#
# ✗ That is the training error. It says how well we fit the past.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Categories, and new rows
#
# We predict the rents of flats (apartments). Numbering their districts 1, 2, 3 would claim that the
# second lies halfway between the others. Give each category an **indicator column** (or **dummy
# variable**) instead: 1 in its rows, and 0 elsewhere. This is **one-hot encoding**. All the
# indicators add up to the column of ones, so we drop the first. Its category is the **baseline**,
# and each weight is a difference from it.

# %%
districts = ["centre", "north", "south", "centre", "north", "south"]
flats = pd.DataFrame({"district": districts, "area": [40, 50, 45, 60, 80, 70]})
rent_fit = lsq.fit_table(flats, [1010, 890, 960, 1190, 1210, 1190])
print(rent_fit.encoding(flats).head(3))
print(f"intercept {rent_fit.intercept:.0f}, weights {rent_fit.coef.round()}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The fit has indicator columns for north and south. Two new flats arrive, one in
# the north and one in the south. We make indicators from these two rows alone, drop the first as
# before, and fill any missing column with zeros. What happens?
#
# <details class="option"><summary>Both rents are right, since the rule is the same as before</summary>
#
# ✗ The rule is the same, but the first category is not. Among the new rows it is north.
#
# </details>
# <details class="option"><summary>An error says that a column is missing</summary>
#
# ✗ We filled it with zeros, so the shapes agree and nothing complains.
#
# </details>
# <details class="option"><summary>The north flat is priced as one in the centre</summary>
#
# ✓ North is now the first category, so its column is dropped. All zeros means the baseline, and
# there is no warning.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The encoding is part of the model
#
# The list of categories, the baseline, and the day from which a date is counted are all learned
# from the training rows, just as the weights are. `lsq.fit_table` keeps them with the fit, so
# `predict` takes a table like the one that was fitted. It refuses a category that it has never
# seen.

# %%
new_flats = pd.DataFrame({"district": ["north", "south"], "area": [55, 55]})
print("rents:", rent_fit.predict(new_flats).round())
try:
    rent_fit.predict(pd.DataFrame({"district": ["west"], "area": [55]}))
except ValueError as refusal:
    print(refusal)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# ## 4. Your file
#
# A form takes the same steps with any table. It opens on the whole CO₂ record, with a polynomial
# and no harmonics, and holds out the last fifth.
#
# **Predict.** If it held out random weeks instead, how would degree 8 compare with degree 2 on
# them?
#
# <details class="option"><summary>Slightly better</summary>
#
# ✓ A random week has training weeks on both sides of it, so the model never extrapolates. This
# score says nothing about forecasts.
#
# </details>
# <details class="option"><summary>Far worse, as in the forecast</summary>
#
# ✗ Degree 8 goes wrong only beyond the data, and random weeks lie inside it.
#
# </details>
# <details class="option"><summary>Exactly the same</summary>
#
# ✗ Degree 8 follows the slow changes of the trend a little better, and neighbouring weeks share
# those.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide the **degree** to 8. <span class="needs-kernel">Then set **Hold out** to random
# rows, and do it again.</span>

# %%
figures.your_file()


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Reading the result
#
# On the last fifth, degree 8 is over four times worse than degree 2. On random weeks it is slightly
# better. So hold out rows that differ from the training rows as the real task will: the latest for
# a forecast, and whole patients for a new patient.
#
# - **A bend in the residuals** needs another column: a power, a wave, a logarithm.
# - **A spread that grows, or a few far points,** needs
#   [weights or a robust loss](11_weights_and_outliers.ipynb).
# - **A held-out error far above the training error** means overfitting, or that conditions have
#   changed.
# - **A held-out error no better than guessing the mean** means that this model predicts nothing.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The RMS error is 2 in training and 9 held out. Guessing the mean gives 8. Is the
# model useful?
#
# <details class="option"><summary>Yes, because 2 is far below 8</summary>
#
# ✗ The 2 comes from rows that the fit has seen. Compare 8 with the held-out error.
#
# </details>
# <details class="option"><summary>No, it needs more columns</summary>
#
# ✗ It is not useful, but it already fits the training rows well. More columns would probably
# overfit further.
#
# </details>
# <details class="option"><summary>No, it may be overfitting</summary>
#
# ✓ On new rows it does worse than the mean. Try fewer columns or a penalty, and check whether the
# held-out rows differ from the others.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### From your file to saved predictions
#
# <span class="needs-kernel">**Upload.** Drag your file into JupyterLab's file browser, beside this
# notebook, and press **Refresh** in the form. Check the first rows, their types, and the line on
# what the reader decided. A postcode is a category: choose it under **Column**, and set its
# **Type** to text.</span>
#
# <span class="needs-kernel">**Fit.** Choose **y**, the columns **x** (Ctrl-click or ⌘-click for
# several), a **model**, and the rows to **hold out**. Read how many rows were left out. Paste the
# form's code into a new cell to carry on from there.</span>
#
# <span class="needs-kernel">**Use the fit.** Upload a file of new rows, press **Refresh**, and
# choose it under **New rows**. **Save predictions** writes a CSV file beside it.</span>
#
# Ridge and the lasso open at the $\lambda$ that cross-validation chooses from the training rows
# alone, so their opening held-out errors are fair tests. Once you change the slider, the columns or
# the model to make that error small, the held-out rows have become a validation set, and the error
# is too low.
#
# New rows are predicted by the model fitted again to every row. Without a penalty, each also gets a
# 95% **prediction interval**: a range for the new value itself, which [chapter
# 13](13_reading_a_regression.ipynb) explains. It assumes a true model and independent noise, so do
# not trust it for a forecast.
#
# **On Binder,** your file goes to a public service's machine, and is forgotten with the session.
# Upload nothing confidential there, and download your work before you leave.
#
# In code, `lsq.read_table` reads the file. It prints what it decided, and stops at a number or a
# date that could mean two things. In this small file, `48,5` shows that the comma is the decimal
# mark, so `1.250` is over a thousand. And `25.03` shows that the day comes first.

# %% slideshow={"slide_type": "skip"}
def read_text(text, reader=lsq.read_table, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "flats.csv").write_text(text, encoding="utf-8")
        return reader(Path(folder, "flats.csv"), **options)


listing = """Flats to let
listed;area;rent
25.03.2024;48,5;950
02.04.2024;n/a;1.250"""
print(read_text(listing))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### A gap in the middle

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** Degree 8 is useless for a forecast. Take five years out of the *middle* of the record
# instead. How well does it fill them in?
#
# <details class="option"><summary>As badly as it forecasts the years ahead</summary>
#
# ✗ A forecast has data on one side only. A gap has data on both.
#
# </details>
# <details class="option"><summary>Nearly as well as it fits the rest</summary>
#
# ✓ The data on both sides hold the curve in place. Predicting inside the data is also called
# **interpolation**.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Slide the **gap** from the middle to either end, and watch the ringed error.

# %% slideshow={"slide_type": "skip"}
figures.gap(t, y, design, harmonics=2, years=5)

# %% [markdown] slideshow={"slide_type": "skip"}
# Degree 8 fills the gap at 1973 with an RMS error of under 1 ppm. At either end one side is free,
# and the RMS error grows to about 2 ppm at the start and 12 at the finish. So "how good is this
# model?" has no answer until you say what it is for.
#
# ### Forward validation with a penalty
#
# Given `time=`, `lsq.cross_validate` cuts the series into consecutive blocks, and scores each block
# with a fit to those before it. With `standardize=True`, each fold uses the means and standard
# deviations of its own training rows. Those of the whole series would tell an early fold where the
# later rows lie, which is called **data leakage**. Here is the last of five folds by hand, for
# ridge.

# %% slideshow={"slide_type": "skip"}
lam = 0.01
block = np.array_split(np.arange(len(t)), 6)[-1]  # the first of six blocks is never scored
before = np.arange(block[0])
Z = (X - X[before].mean(axis=0)) / X[before].std(axis=0)
by_hand = rms(y[block] - lsq.fit_ridge(Z[before], y[before], lam).predict(Z[block]))

cv = lsq.cross_validate(X, y, "l2", lams=[lam], folds=5, time=t, standardize=True)
print(f"by hand: {by_hand:.4f} ppm    lsq.cross_validate: {cv.fold_errors[-1, 0] ** 0.5:.4f} ppm")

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

# %% [markdown] slideshow={"slide_type": "skip"}
# **Encoding new rows on their own.** This is the mistake of section 3, as it is usually written in
# pandas. The flat in the north is priced as if it were in the centre.

# %% slideshow={"slide_type": "skip"}
alone = pd.get_dummies(new_flats, prefix_sep=" = ", drop_first=True, dtype=float)
alone = alone.reindex(columns=rent_fit.names, fill_value=0)
print("encoded on their own:", (rent_fit.intercept + alone.to_numpy() @ rent_fit.coef).round())
print("encoded by the fit:  ", rent_fit.predict(new_flats).round())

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
# −99.99, and least squares takes it as a measurement. The form points out a code such as −99.99,
# but only you can know what it means. Name it with `lsq.read_table(path, missing=[-99.99])`.

# %% slideshow={"slide_type": "skip"}
coded = record["co2"].fillna(-99.99)[:"1991"].to_numpy()
every_week = t[0] + np.arange(len(coded)) * 7 / 365.2425  # right here, since no row is dropped
spoiled = lsq.fit_linear(design(every_week, 2, 2), coded)
print(f"{np.mean(coded < 0):.0%} of the rows are coded")
print(f"growth in 1975: {spoiled.coef[0] / 20:.2f} ppm a year, not {fit.coef[0] / 20:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Trusting a file because it loaded.** In much of Europe, 1.250 is one thousand two hundred and
# fifty. pandas reads the rents of section 4 with no warning, and one flat gets a rent of 1.25.

# %% slideshow={"slide_type": "skip"}
print("pandas.read_csv:", read_text(listing, pd.read_csv, sep=";", skiprows=1)["rent"].to_numpy())
print("lsq.read_table: ", read_text(listing, quiet=True)["rent"].to_numpy())

# %% [markdown] slideshow={"slide_type": "skip"}
# **Believing standard errors when the residuals come in runs.** The standard errors of
# [chapter 2](02_normal_equations.ipynb) assume independent noise. Here a high week tends to follow
# a high week: the residuals are **autocorrelated**. Simulate noise with the same correlation from
# one row to the next, and the slope's interval of two standard errors, which should hold the truth
# 95% of the time, misses it far more often. Exercise 8 shows why.

# %% slideshow={"slide_type": "skip"}
rho = np.corrcoef(fit.residuals[:-1], fit.residuals[1:])[0, 1]
noise = np.random.default_rng(0).normal(size=(len(t), 200))  # a simulation in each column
for i in range(1, len(t)):
    noise[i] = rho * noise[i - 1] + np.sqrt(1 - rho**2) * noise[i]
trials = [lsq.fit_linear(X, column) for column in noise.T]  # every true weight is zero
held = np.mean([abs(trial.coef[0]) < 2 * trial.coef_stderr[0] for trial in trials])
print(f"correlation of neighbouring residuals: {rho:.2f}")
print(f"intervals that hold the truth: {held:.0%}")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Count what is missing, set a test set aside, and plot the rest before you fit.
# - Give each thing that you see a column: powers for a trend, a sine and a cosine for each
#   harmonic, an indicator for each category but one.
# - The encoding is learned from the training rows. New rows must go through the same one.
# - Hold out rows that differ from the training rows as the real task will. To forecast, hold out
#   the end, at several cuts.
# - Test once, and report that error, even if it is larger than you hoped.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): encode new rows
#
# Write `indicators(labels, categories)`. Both are arrays of text: `categories` lists those of the
# training rows, with the baseline first, and `labels` has one for each new row. Return a matrix of
# 0s and 1s, with a row for each label and a column for each category but the baseline. Replace the
# `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def indicators(labels, categories):
    return ...


def one_hot(labels, categories):
    return pd.get_dummies(pd.Categorical(labels, categories), dtype=float).to_numpy()


lists = [("north south", "centre north south"), ("b d a d b", "d a c b"), ("yes no yes", "no yes")]
label_cases = [(np.array(new.split()), np.array(old.split())) for new, old in lists]
lsq.check(
    indicators,
    [(case, one_hot(*case)[:, 1:]) for case in label_cases],
    mistakes={
        "The baseline gets no column: its rows are all zeros.": lambda right, *case: one_hot(*case),
        "Take the columns from `categories`, not from the labels that happen to be there.": (
            lambda right, labels, categories: one_hot(labels, np.unique(labels))[:, 1:]
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `labels[:, None]` is a column. Comparing it with a row of categories gives a matrix, by
# [broadcasting](00a_numpy_primer.ipynb).
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The columns come from the training rows' categories, so a new row is encoded in the same way
# whichever rows come with it.
#
# ```python
# def indicators(labels, categories):
#     return (labels[:, None] == categories[1:]).astype(float)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): rehearse a forecast
#
# Write `rehearse(t, y, cut)`. Fit a straight line to the rows whose time is before `cut`, and
# return its RMS error on all the other rows. `np.polyfit(t, y, 1)` fits a line, and `np.polyval`
# evaluates it.

# %% slideshow={"slide_type": "skip"}
def rehearse(t, y, cut):
    return ...


def line_error(t, y, fitted, scored):
    return rms(y[scored] - lsq.fit_linear(t[fitted], y[fitted]).predict(t[scored]))


cut_cases = [(t[::40], y[::40], 1980), (t[::-90], y[::-90], 1971.5), (t[:30], y[:30], t[20])]
lsq.check(
    rehearse,
    [((a, b, cut), line_error(a, b, a < cut, a >= cut)) for a, b, cut in cut_cases],
    mistakes={
        "That is the MSE. Take its square root.": lambda right, t, y, cut: right**2,
        "The line has seen the held-out rows. Fit only those before the cut.": (
            lambda right, t, y, cut: line_error(t, y, t < np.inf, t >= cut)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `t < cut` is a mask for the training rows, and `~` turns it into a mask for the others.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# A mask works whatever the order of the rows, which a slice would not.
#
# ```python
# def rehearse(t, y, cut):
#     past = t < cut
#     line = np.polyfit(t[past], y[past], 1)
#     return np.sqrt(np.mean((y[~past] - np.polyval(line, t[~past])) ** 2))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): what would you hold out?
#
# Say which rows you would hold out to judge each model, and why.
#
# 1. Tomorrow's demand for electricity, from five years of daily values.
# 2. The blood pressure of a new patient, from a table of 200 patients with ten visits each.
# 3. The readings that a thermometer loses when it fails for a week, from those before and after.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# In each case, what will the model have seen when it is really used, and what will it not?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 4 (standard): the height and the day of the peak
#
# Write `peak(a, b)`, which returns two numbers for the wave $a \sin 2\pi t + b \cos 2\pi t$: its
# greatest value, and the time $t$ in $[0, 1)$ at which it has that value. Then try it on the first
# harmonic of the CO₂ fit, `peak(*fit.coef[2:4])`.

# %% slideshow={"slide_type": "skip"}
def peak(a, b):
    return ...


lsq.check(
    peak,
    [((0.3, 2), (2.022375, 0.023697)), ((-1.5, -1.5), (2.12132, 0.625)), ((-3, 4), (5, 0.897584))],
    tolerance=1e-4,
    mistakes={
        "The time must lie in [0, 1). A negative angle needs one more year.": (
            lambda right, a, b: (right[0], right[1] - (a < 0))
        ),
        "The sine and the cosine are swapped: a cosine alone peaks at t = 0.": (
            lambda right, a, b: (right[0], (0.25 - right[1]) % 1)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# A wave that peaks at $t_0$ is $R \cos 2\pi(t - t_0)$. Expand it, and compare. `np.arctan2` finds
# an angle from its sine and cosine, in the right quadrant.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 5 (standard): a forecast to beat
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
        ((np.array([1.5, 5, 2, 6.5]), 2, 2), [3, 7.5]),
        ((np.array([0.2, 4, 1, 3, 5.5, 3, 3.7]), 3, 5), [7.25, 4.75, 5.45, 9, 6.5]),
        ((np.array([10.0, 7.2, 5]), 1, 3), [2.5, 0, -2.5]),
    ],
    mistakes={
        "The drift is missing: each forecast is the entry one period earlier, plus the drift.": (
            lambda right, values, period, steps: np.resize(values[-period:], steps)
        ),
        "After one period, a forecast builds on an earlier forecast, so the drift adds up.": (
            lambda right, values, period, steps: np.resize(right[:period], steps)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The changes over one period are `values[period:] - values[:-period]`. Append the forecasts one at
# a time, so that later ones can build on earlier ones.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 6 (standard): an unknown period
#
# We knew that the seasons repeat every year. The model is not linear in a period, and no identity
# helps, but we can try many. Write `best_period(t, y, periods)`. For each candidate, fit a straight
# line plus one wave of that period, and return the candidate with the least error.

# %% slideshow={"slide_type": "skip"}
def best_period(t, y, periods):
    return ...


def wavy(rows, period, slope, phase):
    rng = np.random.default_rng(rows)
    times = np.sort(rng.uniform(0, 40, rows))
    values = 50 + slope * times + np.sin(2 * np.pi * times / period + phase)
    return (times, values + rng.normal(0, 0.1, rows), np.arange(5, 120) / 10), period


lsq.check(
    best_period,
    [wavy(120, 7.3, 3, 1.6), wavy(90, 2.6, -1, 0), wavy(150, 10.4, 0.4, 4)],
    mistakes={
        "That is the candidate's place in the list. Return the period itself.": (
            lambda right, t, y, periods: np.searchsorted(periods, right)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# For a fixed period $p$ the model is linear, with the columns $t$, $\sin(2\pi t/p)$ and
# $\cos(2\pi t/p)$. Fit the line and the wave together.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Search over the one parameter that is not linear, and let least squares find the rest. The times
# need not be evenly spaced, which is why astronomers find the periods of stars in much this way.
#
# ```python
# def best_period(t, y, periods):
#     errors = []
#     for period in periods:
#         angle = 2 * np.pi * t / period
#         A = np.column_stack([np.ones(len(t)), t, np.sin(angle), np.cos(angle)])
#         errors.append(np.linalg.norm(y - A @ np.linalg.lstsq(A, y)[0]))
#     return periods[np.argmin(errors)]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): are the seasons growing?
#
# Let the first harmonic change with time, as $(a + a's)\sin 2\pi t + (b + b's)\cos 2\pi t$, with
# $s = (t - 1975)/20$. Write `amplitude(t, y, year)`: fit this together with a quadratic trend and a
# fixed second harmonic, and return the first harmonic's amplitude in that `year`. Then compare 1960
# with 1990 in the CO₂ record.

# %% slideshow={"slide_type": "skip"}
def amplitude(t, y, year):
    return ...


year_cases = [(t[::9], y[::9], 1960), (t[::14], y[::14], 1990), (t[900::5], y[900::5], 1982.5)]
lsq.check(
    amplitude,
    list(zip(year_cases, [2.444902, 2.939249, 2.951134], strict=True)),
    tolerance=1e-5,
    mistakes={
        "That amplitude is the same in every year. Let it change with s.": (
            lambda right, t, y, year: np.hypot(*lsq.fit_linear(design(t, 2, 2), y).coef[2:4])
        ),
        "The amplitude is the square root of a² + b².": lambda right, t, y, year: right**2,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Multiply out. Which two columns are new? A product of two columns is called an **interaction**.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The new columns are $s \sin 2\pi t$ and $s \cos 2\pi t$, and the model is still linear in its
# weights. For CO₂ the amplitude grows from 2.5 ppm in 1960 to 3.0 in 1990.
#
# ```python
# def amplitude(t, y, year):
#     s, angle = (t - 1975) / 20, 2 * np.pi * t
#     first = np.column_stack([np.sin(angle), np.cos(angle)])
#     others = [np.ones(len(t)), s, s**2, np.sin(2 * angle), np.cos(2 * angle)]
#     w = np.linalg.lstsq(np.column_stack([first, s[:, None] * first, *others]), y)[0]
#     return np.linalg.norm(w[:2] + w[2:4] * (year - 1975) / 20)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): how many weeks are 1,703 weeks worth?
#
# The [probability primer](00b_probability_primer.ipynb) has the variance of a sum.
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

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The variance of a sum is the sum of the covariances of all pairs. Fix one row, far from both ends,
# and add up its covariances with all the rows.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# **Next:** [13. Reading a regression](13_reading_a_regression.ipynb) says what the weights of your
# fit mean, and how far to trust them.
