# %% [markdown]
# # Homework 6. Project: forecasting El Niño
#
# Every few years the Pacific off Peru stays unusually warm for many months. This is **El Niño**,
# and it brings floods to the coast and drives the fish away. How far ahead can least squares see it
# coming?
#
# You will build a forecast piece by piece, test it fairly, and report what you find. The project
# draws on chapters 1, 2, 3, 5, 6 and 7, and needs none of their "Going further". Allow about six
# hours.
#
# **You may use** all of NumPy, and `lsq.fit_linear`, `lsq.fit_ridge` and `lsq.fit_lasso`. These
# take the features with no column of ones, as in `fit = lsq.fit_ridge(X, y, lam)`, and then
# `fit.predict(X_new)` gives the predictions. Do not standardise: every feature here is in degrees
# Celsius. Do not use a library's time-series models.

# %% [markdown]
# **How to answer.** Run the next cell first. In a coding question, put your code in place of the
# line that starts `raise`, and run that cell and the test below it. Arguments are NumPy arrays or
# plain numbers, and a vector is a one-dimensional array. Do not change an argument in place. Where
# two results are asked for, end with `return first, second`. In a written question, double-click
# *Write your answer here*, and give your reasons. Mathematics goes between dollar signs.
#
# **Marks.** The test that you can see is worth 1 mark. It lists examples, each as (arguments,
# answer), and gives clues for common mistakes. Two hidden tests, worth 2 marks each, use other
# sizes and other data. An answer that calls a function which you may not use earns no marks, even
# if the test that you can see passes. Each question is marked separately, so go on if you are
# stuck.
#
# **Before you hand in,** choose **Kernel ▸ Restart Kernel and Run All Cells**, and save. That run
# stops at the first test that fails, but the marking does not.

# %%
import numpy as np

import lsq_helpers as lsq

np.set_printoptions(precision=4, suppress=True)

# %% [markdown]
# # The data
#
# The table holds the mean temperature of the sea's surface, in °C, for every month from 1950
# to 2010. It covers the region from the equator to 10° south, and from 80° to 90° west. The data
# are from the US National Oceanic and Atmospheric Administration (ERSST.v3b, region Niño 1+2). They
# are in the public domain, and statsmodels ships a copy.

# %%
from statsmodels.datasets import elnino

temperatures = elnino.load_pandas().data.drop(columns="YEAR").to_numpy()
print(temperatures.shape)  # a row for each year, and a column for each month, January first
print("1996:", temperatures[1996 - 1950])
print("1997:", temperatures[1997 - 1950])

# %% [markdown]
# The tests also use parts of this table, and invented data, so your functions must work from their
# arguments alone. To draw the data, add a cell with `import matplotlib.pyplot as plt` and
# `plt.plot(temperatures.ravel())`.
#
# # The seasons

# %% [markdown]
# ## 1. A smooth year (5 marks)
#
# `table` has a row for each of one or more years, and 12 columns. Number the months
# $t = 0, \dots, 11$. The model with $K$ waves is
#
# $$\hat y = c + \sum_{k=1}^{K} \Bigl(a_k \cos\frac{2\pi k t}{12} + b_k \sin\frac{2\pi k t}{12}\Bigr).$$
#
# Write `smooth_year(table, waves)`, which fits it to all the entries of `table` by least squares,
# and returns the 12 fitted values, January first. The number of `waves`, $K$, is from 0 to 5.


# %% tags=["answer", "q1", "without=tsa"]
def smooth_year(table, waves):
    # BEGIN SOLUTION
    angles = np.outer(np.arange(12), np.arange(1, waves + 1)) * 2 * np.pi / 12
    year = np.column_stack([np.ones(12), np.cos(angles), np.sin(angles)])
    X = np.tile(year, (len(table), 1))
    return year @ np.linalg.lstsq(X, table.ravel())[0]
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    (
        (temperatures[:2], 1),
        [
            23.641765, 24.574795, 25.040867, 24.915097, 24.231186, 23.172386,
            22.022402, 21.089372, 20.623299, 20.749069, 21.432981, 22.491781,
        ],
    ),
    (
        (temperatures[:5], 2),
        [
            23.946002, 25.324324, 25.746984, 25.088896, 23.774315, 22.415238,
            21.387664, 20.719009, 20.328683, 20.309438, 20.914352, 22.241095,
        ],
    ),
]
clues = {
    "The constant is missing from the model.": lambda right, *_: right - right.mean(),
    "Return the fitted values of one year only.": (
        lambda right, table, *_: np.tile(right, len(table))
    ),
}
lsq.require(smooth_year, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: one wave.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(601).standard_normal


def expected(table, waves):
    # The Fourier transform of the monthly means, without its higher frequencies.
    return np.fft.irfft(np.fft.rfft(table.mean(axis=0))[: waves + 1], 12)


cases = [(table, 1) for table in (temperatures, temperatures[47:48], noise((4, 12)))]
lsq.require(smooth_year, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: any number of waves.
# BEGIN HIDDEN TESTS
cases = [(temperatures[20:], 0), (temperatures[10:40], 3), (noise((3, 12)), 5)]
lsq.require(smooth_year, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. What is unusual (5 marks)
#
# An **anomaly** is a temperature minus the usual temperature for that month of the year. Take
# "usual" to be the mean of that month over the first `base` rows of `table`, where `base` is at
# least 1. Write `anomalies(table, base)`, which returns the anomalies of *all* the entries, as one
# vector in order of time: the first year's January to December, then the second year's, and so on.


# %% tags=["answer", "q2", "without=tsa"]
def anomalies(table, base):
    # BEGIN SOLUTION
    return (table - table[:base].mean(axis=0)).ravel()
    # END SOLUTION


# %% tags=["test", "q2", "points=1"]
examples = [
    (
        (temperatures[:2], 1),
        [
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.08, 1.08, 0.23, 1.51, 1.76, 3.12,
            3.23, 2.17, 1.77, 1.74, 2.31, 1.09,
        ],
    ),
]
clues = {
    "Return one vector, and not a table.": lambda right, *_: right.reshape(-1, 12),
    "The entries are in order of month. Put them in order of time.": (
        lambda right, *_: right.reshape(-1, 12).T.ravel()
    ),
}
lsq.require(anomalies, examples, mistakes=clues)

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: every year is in the base.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(602).standard_normal


def expected(table, base):
    months = np.tile(np.eye(12), (len(table), 1))
    series = np.concatenate(table)
    return series - months @ np.linalg.lstsq(months[: 12 * base], series[: 12 * base])[0]


clues |= {
    "Later years have helped to set the usual temperatures. Use only the base years.": (
        lambda right, table, *_: right - np.tile(right.reshape(-1, 12).mean(axis=0), len(table))
    ),
}
cases = [(table, len(table)) for table in (temperatures, temperatures[30:33], noise((12, 12)))]
lsq.require(anomalies, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: only the early years are in the base.
# BEGIN HIDDEN TESTS
cases = [(temperatures, 45), (temperatures[40:], 5), (noise((4, 12)), 2)]
lsq.require(anomalies, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Monthly means are a fit (written, 4 marks)
#
# Give each month of the year a column that is 1 in that month and 0 in the others. Fit these 12
# columns to several whole years of temperatures.
#
# (a) Use the normal equations to show that the weights are the monthly means.
#
# (b) You add a column of ones. What are the rank and the null space of the new matrix? Do the
# fitted values change?

# %% [markdown] tags=["written", "q3", "points=4"]
# (a) With $N$ years, each column holds $N$ ones, and no two columns have a 1 in the same row. So
# $X^\top X = NI$. Entry $j$ of $X^\top y$ is the sum of month $j$'s temperatures, so $w_j$ is that
# sum divided by $N$.
#
# (b) The column of ones is the sum of the other twelve, so the 13 columns have rank 12. The null
# space holds the multiples of $(1, \dots, 1, -1)$, with the new column last. The column space is as
# it was, and so are the fitted values.
#
# **Rubric.**
#
# - 1 mark: $X^\top X = NI$, with a reason.
# - 1 mark: $X^\top y$ holds the monthly sums.
# - 1 mark: rank 12, and the null space.
# - 1 mark: the fitted values stay, because the column space does.

# %% [markdown]
# ## 4. A trend (5 marks)
#
# `series` holds one value for each of at least two months in a row. Write `per_decade(series)`, the
# slope of its least-squares line, with an intercept, in degrees per *decade*.


# %% tags=["answer", "q4", "without=tsa"]
def per_decade(series):
    # BEGIN SOLUTION
    decades = np.arange(len(series)) / 120
    centred = decades - decades.mean()
    return centred @ series / (centred @ centred)
    # END SOLUTION


# %% tags=["test", "q4", "points=1"]
examples = [
    ((np.array([20.0, 20.01, 20.02]),), 1.2),
    ((np.array([0.3, -0.1, 0.4, 0.2, 0.5]),), 8.4),
]
clues = {
    "That is the slope per month.": lambda right, *_: right / 120,
    "That is the slope per year.": lambda right, *_: right / 10,
}
lsq.require(per_decade, examples, mistakes=clues)

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: values on a line.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(604).standard_normal


def expected(series):
    return 120 * np.polyfit(np.arange(len(series)), series, 1)[0]


clues |= {
    "That line joins the first and the last value. Fit all of them.": (
        lambda right, series: 120 * (series[-1] - series[0]) / (len(series) - 1)
    ),
}
cases = [(np.linspace(*noise(2), months),) for months in (2, 30, 200)]
lsq.require(per_decade, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: real and noisy values.
# BEGIN HIDDEN TESTS
cases = [(temperatures.ravel(),), (temperatures[25:].ravel(),), (noise(50),)]
lsq.require(per_decade, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# # Forecasting as regression
#
# Call the series of anomalies $s_0, s_1, s_2, \dots$. In month $t$ we know $s_t$ and everything
# before it, and we want $s_{t+h}$, which is $h$ months **ahead**. The features are the $p$ latest
# values, called **lags**:
#
# $$\hat s_{t+h} = w_0 + w_1 s_t + w_2 s_{t-1} + \dots + w_p s_{t-p+1}.$$
#
# A regression of a series on its own past is called an **autoregression**.

# %% [markdown]
# ## 5. The matrix of lags (5 marks)
#
# Write `lagged(series, lags, ahead)`, which returns `X` and then `y`. There is one row for every
# month $t$ whose features and target all lie in the series, in order of time. The row of `X` is
# $(s_t, s_{t-1}, \dots, s_{t-p+1})$, newest first and with no 1, and the entry of `y` is $s_{t+h}$.
# Here $p$ is `lags` and $h$ is `ahead`. Both are at least 1, and there is at least one row.


# %% tags=["answer", "q5", "without=tsa"]
def lagged(series, lags, ahead):
    # BEGIN SOLUTION
    now = np.arange(lags - 1, len(series) - ahead)
    return series[now[:, None] - np.arange(lags)], series[now + ahead]
    # END SOLUTION


# %% tags=["test", "q5", "points=1"]
examples = [
    ((np.array([10.0, 11, 12, 13, 14]), 2, 1), ([[11, 10], [12, 11], [13, 12]], [12, 13, 14])),
    ((np.array([10.0, 11, 12, 13, 14, 15]), 3, 2), ([[12, 11, 10], [13, 12, 11]], [14, 15])),
]
clues = {
    "Put the newest value first in each row.": lambda right, *_: (right[0][:, ::-1], right[1]),
    "The last row is missing. Its target is the last value of the series.": (
        lambda right, *_: (right[0][:-1], right[1][:-1])
    ),
}
lsq.require(lagged, examples, mistakes=clues)

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: one month ahead.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(605).standard_normal


def expected(series, lags, ahead):
    windows = np.lib.stride_tricks.sliding_window_view(series, lags + ahead)
    return windows[:, :lags][:, ::-1], windows[:, -1]


cases = [(noise(months), lags, 1) for months, lags in [(6, 1), (9, 4), (40, 12)]]
lsq.require(lagged, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: further ahead.
# BEGIN HIDDEN TESTS
cases = [(noise(7), 4, 3), (noise(15), 1, 6), (temperatures.ravel(), 24, 3)]
lsq.require(lagged, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 6. Two forecasts to beat (5 marks)
#
# A forecast is worth having only if it beats those that need no fit. One of these says that the
# month will be as usual, $\hat s_{t+h} = 0$. Another, called **persistence**, says that nothing
# will change, $\hat s_{t+h} = s_t$.
#
# Write `baselines(series, ahead, first)`, which returns the MSE of the first forecast, and then
# that of persistence. Score both on the targets `series[first:]`. There is at least one target, and
# `first` is at least `ahead`, which is at least 1.


# %% tags=["answer", "q6", "without=tsa"]
def baselines(series, ahead, first):
    # BEGIN SOLUTION
    targets, latest = series[first:], series[first - ahead : len(series) - ahead]
    return np.mean(targets**2), np.mean((targets - latest) ** 2)
    # END SOLUTION


# %% tags=["test", "q6", "points=1"]
examples = [
    ((np.array([1.0, 2, 4, 3]), 1, 2), (12.5, 2.5)),
    ((np.array([1.0, 2, 4, 3, -1]), 2, 2), (8.6666667, 11.666667)),
]
clues = {
    "The first forecast is zero, and not the mean of the targets.": (
        lambda right, series, ahead, first: (series[first:].var(), right[1])
    ),
    "Return the MSEs, and not their square roots.": lambda right, *_: tuple(np.sqrt(right)),
}
lsq.require(baselines, examples, mistakes=clues)

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: one month ahead.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(606).standard_normal


def expected(series, ahead, first):
    misses = np.array(
        [(series[t], series[t] - series[t - ahead]) for t in range(first, len(series))]
    )
    return tuple(np.linalg.norm(misses, axis=0) ** 2 / len(misses))


cases = [(noise(months), 1, first) for months, first in [(5, 1), (12, 11), (60, 30)]]
lsq.require(baselines, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: further ahead.
# BEGIN HIDDEN TESTS
cases = [(noise(9), 3, 3), (noise(30), 12, 20), (temperatures.ravel() - 23, 6, 540)]
lsq.require(baselines, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 7. A fair test (5 marks)
#
# `X` and `y` are lags and targets, with a row for each month in order of time. The forecasts to be
# scored are those of row `first` and all later rows. The model is fitted once, in the month of row
# `first`.
#
# Take care over what is known by then. The target of row $i$ is measured `ahead` months after that
# row's month. So it is known only if $i + \text{ahead} \le \text{first}$.
#
# Write `forecast_error(X, y, ahead, first, lam)`. It fits ridge, with a free intercept and
# $\lambda \ge 0$, to all the rows whose targets are known, and returns its MSE on the rows to be
# scored. The fit has exactly one solution, and there is at least one row to score.


# %% tags=["answer", "q7", "without=tsa"]
def forecast_error(X, y, ahead, first, lam):
    # BEGIN SOLUTION
    known = first - ahead + 1
    fit = lsq.fit_ridge(X[:known], y[:known], lam)
    return np.mean((fit.predict(X[first:]) - y[first:]) ** 2)
    # END SOLUTION


# %% tags=["test", "q7", "points=1"]
examples = [
    ((np.array([[1.0], [2], [4], [3], [5]]), np.array([2.0, 4, 3, 5, 4]), 1, 3, 0.0), 1.8163265),
    (
        (np.array([[1.0], [2], [4], [3], [5], [4]]), np.array([4.0, 3, 5, 4, 7, 6]), 2, 4, 0.5),
        3.344412,
    ),
]
clues = {
    "Return the MSE, and not its square root.": lambda right, *_: np.sqrt(right),
}
lsq.require(forecast_error, examples, mistakes=clues)

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: one month ahead.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(607).standard_normal


def record(months, lags, ahead):
    series = (temperatures - temperatures[:20].mean(axis=0)).ravel()[:months]
    windows = np.lib.stride_tricks.sliding_window_view(series, lags + ahead)
    return windows[:, :lags][:, ::-1].copy(), windows[:, -1].copy(), ahead


def expected(X, y, ahead, first, lam):
    # Ridge as least squares with extra rows.
    known = np.arange(len(y)) + ahead <= first
    design = np.c_[np.ones(len(y)), X]
    extra = np.sqrt(known.sum() * lam) * np.eye(design.shape[1])[1:]
    w = np.linalg.lstsq(np.r_[design[known], extra], np.r_[y[known], np.zeros(len(extra))])[0]
    return np.mean((design @ w - y)[first:] ** 2)


clues |= {
    "The fit used targets that had not yet been measured in the month of row `first`.": (
        lambda right, X, y, ahead, first, lam: expected(X, y, 1, first, lam)
    ),
    "One more row has a known target. The end of a slice is not included in it.": (
        lambda right, X, y, ahead, first, lam: expected(X, y, ahead + 1, first, lam)
    ),
}
cases = [
    (*record(n, lags, 1), n // 2, lam)
    for n, lags, lam in [(40, 1, 0), (90, 3, 0.2), (732, 12, 0.05)]
]
lsq.require(forecast_error, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: further ahead.
# BEGIN HIDDEN TESTS
cases = [
    (*record(n, 4, ahead), n // 2, lam) for n, ahead, lam in [(50, 2, 0), (99, 6, 1), (732, 3, 0.1)]
]
lsq.require(forecast_error, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 8. Why not shuffle? (written, 3 marks)
#
# Chapter 6 shuffled the rows before it cut them into folds. Give two reasons why that could flatter
# a forecast made from a matrix of lags. Then say how you would choose $\lambda$ here.

# %% [markdown] tags=["written", "q8", "points=3"]
# Neighbouring rows share nearly all their values, and their targets are alike, because a warm spell
# lasts for months. After shuffling, a held-out row usually has such neighbours in the training set,
# so it is not really new. Also, the fit learns from years later than those it is scored on. A real
# forecast cannot, and this matters if the climate changes.
#
# Keep the order of time. Fit on early years, choose $\lambda$ by the error on the years that
# follow, and keep the last years for a single test.
#
# **Rubric.**
#
# - 1 mark: neighbouring rows are nearly copies of each other.
# - 1 mark: the fit would learn from the future.
# - 1 mark: validation years after the training years, and before the test years.

# %% [markdown]
# ## 9. Feeding a forecast back in (5 marks)
#
# A model for *one* month ahead can look further, if each forecast is treated as the newest value.
# Write `run_ahead(w0, w, series, months)`, which returns the array of forecasts for the `months`
# months that follow the end of `series`, where `months` is at least 1.
#
# The intercept is `w0`. As in the matrix of lags, `w[0]` multiplies the newest value, `w[1]` the
# one before it, and so on. The series is in order of time, and is at least as long as `w`.


# %% tags=["answer", "q9", "without=tsa"]
def run_ahead(w0, w, series, months):
    # BEGIN SOLUTION
    values = list(series)
    for _ in range(months):
        values.append(w0 + w @ values[::-1][: len(w)])
    return np.array(values[len(series) :])
    # END SOLUTION


# %% tags=["test", "q9", "points=1"]
examples = [
    ((0.0, np.array([0.5]), np.array([3.0, 8]), 3), [4, 2, 1]),
    ((0.1, np.array([1.2, -0.4]), np.array([0.0, 1, 2]), 3), [2.1, 1.82, 1.444]),
]
clues = {
    "Return only the forecasts, without the series.": (
        lambda right, w0, w, series, *_: np.r_[series, right]
    ),
    "Every forecast is the same. Feed each one back in as the newest value.": (
        lambda right, w0, w, series, months: np.full(months, right[0])
    ),
}
lsq.require(run_ahead, examples, mistakes=clues)

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: one lag.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(609).standard_normal


def expected(w0, w, series, months):
    # One matrix moves the latest values, and a constant 1, on by a month.
    p = len(w)
    M = np.block([[w, w0], [np.eye(p - 1, p + 1)], [np.zeros(p), 1]])
    state = np.r_[series[-p:][::-1], 1]
    return np.array([np.linalg.matrix_power(M, k + 1)[0] @ state for k in range(months)])


clues |= {
    "The weights are in reverse order. w[0] multiplies the newest value.": (
        lambda right, w0, w, series, months: expected(w0, w[::-1], series, months)
    ),
}
cases = [(noise(), np.array([w1]), noise(n), n + 2) for w1, n in [(0.9, 1), (-0.6, 4), (1.05, 10)]]
lsq.require(run_ahead, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: several lags.
# BEGIN HIDDEN TESTS
cases = [(noise(), noise(p) / p, noise(n), k) for p, n, k in [(2, 2, 1), (3, 8, 6), (12, 40, 24)]]
lsq.require(run_ahead, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 10. Where a forecast settles (written, 4 marks)
#
# With one lag, a model for one month ahead is $\hat s_{t+1} = 0.9\,s_t$. This month's anomaly is
# 3 °C.
#
# (a) Find the forecast $h$ months ahead, by feeding forecasts back in. After how many months is it
# first below 1 °C?
#
# (b) Which of the two baselines is this forecast like for small $h$, and which for large $h$?
#
# (c) The forecast tends to zero. Does the model claim that there will be no El Niño in five years'
# time?

# %% [markdown] tags=["written", "q10", "points=4"]
# (a) It is $3 \cdot 0.9^h$. That is 1.05 at $h = 10$ and 0.94 at $h = 11$, so after 11 months.
#
# (b) It is near persistence for small $h$, and near the forecast "as usual" for large $h$.
#
# (c) No. A least-squares forecast estimates the average of what may happen. Large anomalies will go
# on occurring, but this month's value says almost nothing about their sign or timing so far ahead.
# The forecast tends to zero while its error grows to the size of a typical anomaly.
#
# **Rubric.**
#
# - 1 mark: $3 \cdot 0.9^h$, and 11 months.
# - 1 mark: persistence at first, and "as usual" later.
# - 2 marks: the forecast is an average, around which the real values still vary. Give 1 for "no"
#   with only a remark that forecasts are uncertain.

# %% [markdown]
# # Your forecast
#
# Now put the pieces together. Add code cells of your own for this, and leave them in the notebook.
# Use the anomalies with the 33 years from 1950 to 1982 as the base. Divide the forecasts by the
# month *in which they are made*:
#
# | years | months $t$ | use |
# |---|---|---|
# | 1950 to 1982 | up to 395 | training |
# | 1983 to 1994 | 396 to 539 | validation |
# | 1995 to 2010 | from 540 | test |
#
# With $p$ lags, month $t$ is row $t - p + 1$ of the matrix of lags. To validate, cut the series to
# its first 540 values, so that nothing from the test years is seen.
#
# The last two questions are marked for method and reasoning. A fault in one of your functions above
# will not cost you marks a second time.

# %% [markdown]
# ## 11. Choose a model (written, 6 marks)
#
# Forecast **three months ahead**. For each number of lags in 1, 2, 12 and 60, and each $\lambda$ in
# 0, 0.1 and 1, fit ridge in January 1983 ($t = 396$), and find its validation MSE. Then try the
# lasso, with 60 lags and $\lambda = 0.1$. Give the thirteen errors, and choose a model.
#
# Do more lags help? With 60 lags, compare the weights of least squares, ridge and the lasso, and
# use them to explain the errors.

# %% [markdown] tags=["written", "q11", "points=6"]
# | lags | $\lambda = 0$ | $\lambda = 0.1$ | $\lambda = 1$ |
# |---|---|---|---|
# | 1 | 0.55 | 0.57 | 0.79 |
# | 2 | 0.54 | 0.57 | 0.72 |
# | 12 | 0.57 | 0.61 | 0.75 |
# | 60 | 0.86 | 0.96 | 1.10 |
#
# The lasso scores 0.61. Choose 2 lags with $\lambda = 0$, though 1 lag is about as good.
#
# Nearly all the information is in the newest value or two. With 60 lags, least squares gives the
# newest a weight of 0.87, and fits chance patterns with the old ones. Ridge at $\lambda = 0.1$ does
# not cure that: it shrinks the newest weight to 0.53, and keeps all the others. The lasso gives the
# newest 0.61, and sets 43 of the others to zero. It suits a problem in which a few features carry
# the signal.
#
# **Rubric.**
#
# - 2 marks: the errors, from the validation years. Give 1 if the method is right but the rows are
#   not.
# - 1 mark: chooses by the validation error. One lag is also a good choice, if simplicity is the
#   reason.
# - 1 mark: many lags overfit.
# - 2 marks: the newest lag carries the signal, and the lasso can drop the others while ridge
#   cannot. Give 1 if the weights are not quoted.

# %% [markdown]
# ## 12. Report (written, 6 marks)
#
# Keep the lags and the $\lambda$ that you chose. For 1, 3, 6 and 12 months ahead, fit in January
# 1995 ($t = 540$) and find the test MSE. Compare it with both baselines on the same targets, which
# are `series[540 + ahead:]`.
#
# Give the table. Then write about 150 words for the manager of a fishing fleet, who knows no
# statistics. How far ahead is the forecast useful, how large is a typical miss in °C, and what are
# two reasons for caution?

# %% [markdown] tags=["written", "q12", "points=6"]
# With 2 lags and $\lambda = 0$, the test MSEs are:
#
# | months ahead | the model | as usual | persistence |
# |---|---|---|---|
# | 1 | 0.22 | 1.64 | 0.25 |
# | 3 | 0.79 | 1.65 | 0.95 |
# | 6 | 1.21 | 1.67 | 1.68 |
# | 12 | 1.56 | 1.73 | 3.03 |
#
# We forecast the sea's temperature from the last two months, and tested this on sixteen years that
# the method had not seen. For next month it typically misses by 0.5 °C, but assuming that the sea
# stays as unusual as it is now does nearly as well. It helps most three to six months ahead, where
# it misses by about 0.9 to 1.1 °C. Assuming a usual year misses by 1.3 °C. A year ahead, the
# forecast is hardly better than that, so do not plan by it.
#
# Be cautious for two reasons. The method only carries forward warmth that has already appeared, so
# it will be late to announce an El Niño, and its largest misses come when it matters most. Also,
# the test years hold only one very large event, that of 1997 and 1998, so these figures are
# themselves uncertain.
#
# **Rubric.**
#
# - 2 marks: the table, with the same targets for all three forecasts. Give 1 if a baseline is
#   missing.
# - 1 mark: a typical miss in °C, which is the square root of the MSE.
# - 1 mark: useful for some months and hardly at a year, judged against the better baseline.
# - 1 mark: two sound cautions. Another is that the test years are 0.5 °C warmer than the base
#   years.
# - 1 mark: plain words, with no claim beyond the table.
