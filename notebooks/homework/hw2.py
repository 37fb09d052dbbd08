# %% [markdown]
# # Homework 2. Regression and polynomials
#
# This set goes with chapters 2 and 3, *The normal equations* and *Polynomial fitting*, and needs
# none of their "Going further". Its theme is that you choose a model by choosing the columns of
# $X$. Allow about three hours.
#
# **You may use** NumPy, including `np.linalg.lstsq` and `np.linalg.eigh`. You may not use
# `np.polyfit`, `np.polynomial`, or the fits in `lsq` or any other library.
#
# As in the chapters, $X$ has $m$ rows, and $\mathrm{MSE}(w) = \frac1m\|Xw - y\|^2$. An argument
# called `X` already has every column that the model needs, so do not add a column of ones to it.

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
# # Errors

# %% [markdown]
# ## 1. A typical miss (5 marks)
#
# The MSE is in the square of $y$'s units. Its square root, the **root mean squared error** (RMSE),
# is in the units of $y$. Write `rmse(features, y, w)`, the RMSE of a linear model. The matrix
# `features` has a row for each example and *no* column of ones. The intercept is `w[0]`, and
# `w[1:]` holds one weight for each feature.


# %% tags=["answer", "q1", "without=polyfit polynomial fit_linear fit_polynomial"]
def rmse(features, y, w):
    # BEGIN SOLUTION
    predictions = w[0] + features @ w[1:]
    return np.sqrt(np.mean((predictions - y) ** 2))
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    ((np.array([[1.0], [2]]), np.array([4.0, -2]), np.array([1.0, 2])), 5),
    (
        (np.array([[1.0, 0], [2, 1], [0, 3]]), np.array([1.0, 0, 2]), np.array([0.5, 1, -1])),
        2.7537853,
    ),
]
clues = {
    "That is the MSE. Take its square root.": lambda right, *_: right**2,
    "Take the mean of the squares, and not their sum.": (
        lambda right, features, y, *_: right * np.sqrt(len(y))
    ),
}
lsq.require(rmse, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: an intercept of zero.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(201).standard_normal


def expected(features, y, w):
    return np.linalg.norm(np.c_[np.ones(len(y)), features, y] @ np.r_[w, -1]) / len(y) ** 0.5


cases = [(noise((m, n)), noise(m), np.r_[0, noise(n)]) for m, n in [(4, 1), (6, 3), (20, 2)]]
lsq.require(rmse, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: any intercept.
# BEGIN HIDDEN TESTS
cases = [(noise((m, n)), noise(m), noise(n + 1)) for m, n in [(1, 2), (7, 4), (30, 1)]]
lsq.require(rmse, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Against a baseline (5 marks)
#
# Write `held_out(X, y, count)`. The first `count` rows are the training set, on which `X` has full
# column rank. The other rows, at least one, are the test set. Return two test MSEs: first that of
# the least-squares fit, and then that of the baseline, which always predicts the mean of the
# training targets.


# %% tags=["answer", "q2", "without=polyfit polynomial fit_linear fit_polynomial"]
def held_out(X, y, count):
    # BEGIN SOLUTION
    w = np.linalg.lstsq(X[:count], y[:count])[0]
    baseline = y[:count].mean()
    return np.mean((X[count:] @ w - y[count:]) ** 2), np.mean((baseline - y[count:]) ** 2)
    # END SOLUTION


# %% tags=["test", "q2", "points=1"]
examples = [
    ((np.array([[1.0, 0], [1, 1], [1, 2], [1, 3]]), np.array([1.0, 3, 4, 9]), 2), (2.5, 26.5)),
    (
        (np.array([[1.0, -1], [1, 0], [1, 1], [1, 2], [1, 4]]), np.array([0.0, 2, 1, 3, 2]), 3),
        (1, 2.5),
    ),
]
clues = {
    "Return the MSEs, and not their square roots.": lambda right, *_: tuple(np.sqrt(right)),
    "Those are sums of squares. Divide by the number of test rows.": (
        lambda right, X, y, count: tuple(np.multiply(right, len(y) - count))
    ),
}
lsq.require(held_out, examples, mistakes=clues)

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: two sets with the same mean.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(202).standard_normal


def design(m, n):
    return np.c_[np.ones(m), noise((m, n))]


def level(m):
    y = noise(m)
    return y - y.mean() + 2


def expected(X, y, count):
    fit = lsq.fit_linear(X[:count, 1:], y[:count])
    test = y[count:]
    misses = test - fit.predict(X[count:, 1:])
    return misses @ misses / len(test), test.var() + (test.mean() - y[:count].mean()) ** 2


clues |= {
    "The baseline has seen the test set. It must predict the mean of the training targets.": (
        lambda right, X, y, count: (right[0], y[count:].var())
    ),
    "The baseline's mean includes the test rows. Use the training rows alone.": (
        lambda right, X, y, count: (right[0], np.mean((y[count:] - y.mean()) ** 2))
    ),
}
cases = [(design(a + b, 2), np.r_[level(a), level(b)], a) for a, b in [(6, 3), (10, 10), (25, 8)]]
lsq.require(held_out, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: any two sets.
# BEGIN HIDDEN TESTS
cases = [(design(m, n), noise(m), count) for m, n, count in [(7, 1, 6), (15, 3, 9), (40, 5, 30)]]
lsq.require(held_out, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Other units (written, 4 marks)
#
# A café fits its daily sales to the temperature $c$ in degrees Celsius, and finds
# $\hat y = 40 + 9c$. A colleague fits the same days, with an intercept, to the temperature in
# degrees Fahrenheit, $f = 32 + 1.8c$.
#
# (a) Use the column space of $X$ to show that the two fits make the same predictions.
#
# (b) Find the colleague's intercept and slope.
#
# (c) Would the predictions still agree if both fits left out the intercept? Give a reason.

# %% [markdown] tags=["written", "q3", "points=4"]
# (a) The column $f$ is a combination of the ones and $c$, and $c$ is a combination of the ones and
# $f$. So both design matrices have the same column space, and the predictions are the projection of
# $y$ onto it.
#
# (b) Put $c = (f - 32)/1.8$ into the first fit: $\hat y = 40 + 5(f - 32) = -120 + 5f$.
#
# (c) Not in general. The columns $c$ and $f$ are not multiples of each other, so $y$ is projected
# onto two different lines. One model predicts no sales at 0 °C, and the other at 0 °F.
#
# **Rubric.**
#
# - 1 mark: the column spaces are the same, with a reason.
# - 1 mark: the predictions depend only on the column space.
# - 1 mark: intercept −120 and slope 5.
# - 1 mark: no, because the two single columns lie along different lines.

# %% [markdown]
# # The bowl

# %% [markdown]
# ## 4. The price of a step (5 marks)
#
# Write `rise(X, step)`, which returns $\mathrm{MSE}(\hat w + \text{step}) - \mathrm{MSE}(\hat w)$,
# where $\hat w$ is the least-squares solution. The vector `step` has an entry for each column of
# `X`. You are not given $y$, and section 2 of chapter 2 shows why you do not need it.


# %% tags=["answer", "q4", "without=polyfit polynomial fit_linear fit_polynomial"]
def rise(X, step):
    # BEGIN SOLUTION
    G = X.T @ X / len(X)
    return step @ G @ step
    # END SOLUTION


# %% tags=["test", "q4", "points=1"]
examples = [
    ((np.array([[1.0, -1], [1, 1]]), np.array([1.0, 2])), 5),
    ((np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([2.0, -1])), 0.66666667),
]
clues = {
    "The Gram matrix is divided by the number of rows.": lambda right, X, *_: right * len(X),
}
lsq.require(rise, examples, mistakes=clues)

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: a step in one weight alone.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(204).standard_normal


def expected(X, step):
    y = np.cos(np.arange(len(X)))
    best = np.linalg.lstsq(X, y)[0]
    return np.mean((X @ (best + step) - y) ** 2) - np.mean((X @ best - y) ** 2)


clues |= {
    "Changes in two weights can add up or cancel. Use the entries off the diagonal too.": (
        lambda right, X, step: np.mean(X**2, axis=0) @ step**2
    ),
}
cases = [(1 + noise((m, n)), 1.5 * np.eye(n)[-1]) for m, n in [(4, 2), (9, 3), (20, 5)]]
lsq.require(rise, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: any step.
# BEGIN HIDDEN TESTS
cases = [(1 + noise((m, n)), noise(n)) for m, n in [(5, 2), (8, 4), (30, 6)]]
lsq.require(rise, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 5. The length of the valley (5 marks)
#
# `X` has full column rank. Among all the weights whose MSE is at most `allowed` above the least,
# which are furthest from $\hat w$? Write `valley(X, allowed)`, which returns their distance from
# $\hat w$. The number `allowed` is positive.


# %% tags=["answer", "q5", "without=polyfit polynomial fit_linear fit_polynomial"]
def valley(X, allowed):
    # BEGIN SOLUTION
    G = X.T @ X / len(X)
    return np.sqrt(allowed / np.linalg.eigvalsh(G)[0])
    # END SOLUTION


# %% tags=["test", "q5", "points=1"]
examples = [
    ((np.array([[1.0, -0.5], [1, 0.5]]), 4.0), 4),
    ((np.array([[1.0, 1], [1, 2], [1, 3]]), 0.5), 2.0395717),
]
clues = {
    "The MSE rises with the square of the distance. Take a square root.": (
        lambda right, *_: right**2
    ),
    "That is the short axis. The valley runs along the flattest direction.": (
        lambda right, X, *_: right / np.linalg.cond(X)
    ),
    "The Gram matrix is divided by the number of rows.": (
        lambda right, X, *_: right / np.sqrt(len(X))
    ),
}
lsq.require(valley, examples, mistakes=clues)

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: perpendicular columns.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(205).standard_normal


def expected(X, allowed):
    return np.linalg.norm(np.linalg.pinv(X), 2) * np.sqrt(len(X) * allowed)


cases = [
    (np.linalg.qr(noise((m, n)))[0] * (4 + noise(n)), 0.3 * n) for m, n in [(4, 1), (6, 2), (15, 4)]
]
lsq.require(valley, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: columns at any angle.
# BEGIN HIDDEN TESTS
cases = [(2 + noise((m, n)), 0.1 * m) for m, n in [(5, 2), (9, 3), (40, 6)]]
lsq.require(valley, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 6. Two lines through one cloud (written, 4 marks)
#
# The vectors $x$ and $y$ each have mean zero, and neither is the zero vector. Fit $y \approx ax$ by
# least squares. Then exchange their roles, and fit $x \approx by$.
#
# (a) Find $a$ and $b$, and show that $ab = \cos^2\theta$, where $\theta$ is the angle between the
# two vectors. Recall that $x^\top y = \|x\|\,\|y\|\cos\theta$.
#
# (b) A friend expects $b = 1/a$. When is that true? Explain, from the misses that each fit makes
# small, why it is usually false.

# %% [markdown] tags=["written", "q6", "points=4"]
# (a) Each fit is a projection onto a line, so $a = x^\top y / x^\top x$ and
# $b = x^\top y / y^\top y$. Their product is $(x^\top y)^2 / (\|x\|^2\|y\|^2) = \cos^2\theta$.
#
# (b) $ab = 1$ only if $\cos\theta = \pm 1$, so that $y$ is a multiple of $x$ and the points lie
# exactly on a line. Otherwise the fits solve different problems. In a plot of $y$ against $x$, the
# first makes the vertical misses small, and the second the horizontal ones.
#
# **Rubric.**
#
# - 1 mark: both slopes.
# - 1 mark: their product is $\cos^2\theta$.
# - 1 mark: $b = 1/a$ only for points exactly on a line.
# - 1 mark: vertical misses against horizontal ones.

# %% [markdown]
# # Choosing the columns

# %% [markdown]
# ## 7. Parallel lines (5 marks)
#
# Plants of $k$ varieties grow at the same rate, but start from different heights. Plant $i$ has the
# age `x[i]`, the height `y[i]` and the variety `groups[i]`, an integer from 0 to $k - 1$. The model
# is $\hat y = c_g + sx$, with an intercept $c_g$ for each variety $g$, and one slope $s$ for all.
#
# Write `parallel_lines(x, y, groups)`, which returns the array of the $k$ least-squares intercepts,
# and then the slope. Every variety appears, in any order, and at least one of them has plants of
# different ages.
#
# *To start:* give each variety a column that is 1 for its plants and 0 for the others.


# %% tags=["answer", "q7", "without=polyfit polynomial fit_linear fit_polynomial"]
def parallel_lines(x, y, groups):
    # BEGIN SOLUTION
    member = np.eye(groups.max() + 1)[groups]
    w = np.linalg.lstsq(np.column_stack([member, x]), y)[0]
    return w[:-1], w[-1]
    # END SOLUTION


# %% tags=["test", "q7", "points=1"]
examples = [
    ((np.array([0.0, 1, 0, 1]), np.array([1.0, 2, 4, 7]), np.array([0, 0, 1, 1])), ([0.5, 4.5], 2)),
    (
        (np.array([1.0, 5, 2, 7, 3]), np.array([6.0, 2, 8, 5, 4]), np.array([1, 0, 1, 0, 2])),
        ([-6.1, 4.6, -0.8], 1.6),
    ),
]
clues = {
    "Return each variety's own intercept, and not its difference from that of variety 0.": (
        lambda right, *_: (np.r_[right[0][0], right[0][1:] - right[0][0]], right[1])
    ),
    "A column of ones is the sum of the varieties' columns. Leave it out.": (
        lambda right, *_: (right[0] - sum(right[0]) / (len(right[0]) + 1), right[1])
    ),
}
lsq.require(parallel_lines, examples, mistakes=clues)

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: two varieties.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(207).standard_normal


def expected(x, y, groups):
    # Take each variety's means out, and fit one line to what is left.
    x_mean, y_mean = (np.bincount(groups, v) / np.bincount(groups) for v in (x, y))
    slope = np.polyfit(x - x_mean[groups], y - y_mean[groups], 1)[0]
    return y_mean - slope * x_mean, slope


cases = [(noise(m), noise(m), np.arange(m) % 2) for m in (5, 8, 21)]
lsq.require(parallel_lines, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: any number of varieties.
# BEGIN HIDDEN TESTS
cases = [(noise(m), noise(m), np.arange(m)[::-1] % k) for m, k in [(4, 1), (10, 3), (23, 6)]]
lsq.require(parallel_lines, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 8. A line that bends (5 marks)
#
# The function $\max(x - t,\ 0)$ is zero up to $t$, and then rises with slope 1. So the model
#
# $$\hat y = w_0 + w_1 x + w_2 \max(x - t_1,\ 0) + w_3 \max(x - t_2,\ 0) + \cdots$$
#
# is made of straight pieces, which join at the **knots** $t_1 < t_2 < \cdots$. Write
# `slopes(x, y, knots)`, which fits it by least squares and returns the *slope of each piece*, from
# left to right. There is one more slope than there are knots, and `knots` may be empty. Each piece
# has at least two different values of `x`.


# %% tags=["answer", "q8", "without=polyfit polynomial fit_linear fit_polynomial"]
def slopes(x, y, knots):
    # BEGIN SOLUTION
    bends = [np.maximum(x - t, 0) for t in knots]
    w = np.linalg.lstsq(np.column_stack([np.ones(len(x)), x, *bends]), y)[0]
    return np.cumsum(w[1:])
    # END SOLUTION


# %% tags=["test", "q8", "points=1"]
examples = [
    ((np.array([0.0, 1, 3, 4]), np.array([1.0, 2, 6, 9]), np.array([2.0])), [1, 3]),
    (
        (np.array([0.0, 1, 2, 3, 4, 5]), np.array([0.0, 2, 3, 3, 1, 0]), np.array([1.5, 3.5])),
        [2.1978022, -0.46153846, -1.6593407],
    ),
]
clues = {
    "Those are the weights. The weight of a knot is the change of slope there.": (
        lambda right, *_: np.diff(right, prepend=0)
    ),
}
lsq.require(slopes, examples, mistakes=clues)

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: no knot, or one at zero.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(208).standard_normal


def expected(x, y, knots):
    # Fit the heights at the ends of the pieces instead.
    ends = np.r_[x.min(), knots, x.max()]
    tents = np.column_stack([np.interp(x, ends, unit) for unit in np.eye(len(ends))])
    return np.diff(np.linalg.lstsq(tents, y)[0]) / np.diff(ends)


cases = [(np.linspace(-2, 3, m), noise(m), np.zeros(k)) for m, k in [(5, 0), (9, 1), (20, 1)]]
lsq.require(slopes, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: knots anywhere.
# BEGIN HIDDEN TESTS
cases = [(np.linspace(9, 0, 30), noise(30), np.linspace(2, 7, k)) for k in (1, 2, 4)]
lsq.require(slopes, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 9. A polynomial in two features (5 marks)
#
# A polynomial of degree $d$ in two features, $u$ and $v$, has a term $u^a v^b$ for all whole
# numbers $a, b \ge 0$ with $a + b \le d$. Write `surface_columns(u, v, d)`, its design matrix, for
# arrays `u` and `v` of $m$ entries and any $d \ge 0$. Order the columns by rising $a + b$, and then
# by falling $a$:
#
# $$1,\quad u,\ v,\quad u^2,\ uv,\ v^2,\quad u^3,\ u^2v,\ uv^2,\ v^3,\quad \dots$$


# %% tags=["answer", "q9", "without=polyfit polynomial fit_linear fit_polynomial"]
def surface_columns(u, v, d):
    # BEGIN SOLUTION
    powers = [(total - b, b) for total in range(d + 1) for b in range(total + 1)]
    return np.column_stack([u**a * v**b for a, b in powers])
    # END SOLUTION


# %% tags=["test", "q9", "points=1"]
examples = [
    ((np.array([2.0, -1]), np.array([3.0, 5]), 1), [[1, 2, 3], [1, -1, 5]]),
    ((np.array([2.0, -1]), np.array([3.0, 5]), 2), [[1, 2, 3, 4, 6, 9], [1, -1, 5, 1, -5, 25]]),
]
clues = {
    "The column of ones is missing.": lambda right, *_: right[:, 1:],
    "The terms of degree d are missing.": lambda right, u, v, d: right[:, : -d - 1],
}
lsq.require(surface_columns, examples, mistakes=clues)

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: degrees 0 and 1.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(209).standard_normal


def expected(u, v, d):
    square = np.polynomial.polynomial.polyvander2d(u, v, [d, d])
    a, b = np.divmod(np.arange((d + 1) ** 2), d + 1)
    return square[:, np.lexsort([b, a + b])[: np.sum(a + b <= d)]]


cases = [(noise(m), noise(m), d) for m, d in [(3, 0), (4, 1), (9, 1)]]
lsq.require(surface_columns, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: higher degrees.
# BEGIN HIDDEN TESTS
cases = [(noise(m), noise(m), d) for m, d in [(1, 2), (5, 3), (8, 5)]]
lsq.require(surface_columns, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 10. Reading a table of errors (written, 4 marks)
#
# Polynomials were fitted to 10 training points with different values of $x$, and scored on 30
# validation points. Exactly one entry of this table was copied wrongly.
#
# | degree | 0 | 1 | 2 | 3 | 5 | 7 | 9 |
# |---|---|---|---|---|---|---|---|
# | training MSE | 4.10 | 1.90 | 0.42 | 0.35 | 0.61 | 0.08 | 0.00 |
# | validation MSE | 4.40 | 2.30 | 0.55 | 0.63 | 0.98 | 3.70 | 86.0 |
#
# (a) Which entry is wrong, and how can you be sure?
#
# (b) Why is the last training MSE zero?
#
# (c) Which degree do you choose? Why is its validation MSE not a fair figure to report for new
# data, and what would be?

# %% [markdown] tags=["written", "q10", "points=4"]
# (a) The training MSE of 0.61 at degree 5, which is above those at degrees 2 and 3. Every cubic is
# also a polynomial of degree at most 5, so the least training error cannot rise. The validation
# error is free to rise or fall.
#
# (b) Degree 9 has ten weights, and passes through any ten points with different values of $x$.
#
# (c) Degree 2, which has the least validation MSE. That 0.55 was chosen for being the least of
# seven noisy numbers, so it tends to be too low. Report the MSE on a test set that played no part
# in the fit or the choice.
#
# **Rubric.**
#
# - 1 mark: the 0.61, because the larger model contains the smaller.
# - 1 mark: ten weights interpolate ten points.
# - 1 mark: degree 2, from the validation row.
# - 1 mark: the choice makes 0.55 optimistic, so a separate test set is needed.

# %% [markdown]
# ## 11. Counting digits (written, 3 marks)
#
# A design matrix has $\kappa(X) = 10^7$, the data lie very close to the model, and the computer
# keeps 16 digits. About how many digits of the weights can you trust from the normal equations, and
# how many from QR? The columns are $1$, $x$ and $x^2$, with $x$ between 95 and 105. How would you
# lower $\kappa$ without changing the fitted curve?

# %% [markdown] tags=["written", "q11", "points=3"]
# The normal equations have $\kappa(X^\top X) = 10^{14}$, which leaves about 2 digits. QR works with
# $\kappa = 10^7$, which leaves about 9. Take powers of $t = (x - 100)/5$, which runs from −1 to 1.
# The quadratics in $t$ are the same curves as the quadratics in $x$, but the columns are now of
# like size and far from parallel.
#
# **Rubric.**
#
# - 1 mark: about 2 digits, because $\kappa$ is squared.
# - 1 mark: about 9 digits from QR.
# - 1 mark: shift and scale $x$ before taking powers.

# %% [markdown]
# ## 12. A curve through a known point (a challenge, 5 marks)
#
# A scale is known to read exactly `y0` at the load `x0`. Its other readings, `y` at the loads `x`,
# are noisy. Among the polynomials $p$ of degree at most $d \ge 1$ with $p(x_0) = y_0$ exactly, find
# the one with the least MSE. Write `anchored(x, y, d, x0, y0)`, which returns its fitted values,
# the array of the $p(x_i)$. At least $d$ different loads are not `x0`.
#
# *To start:* write $p$ in powers of $x - x_0$. Which weight do you already know?


# %% tags=["answer", "q12", "without=polyfit polynomial fit_linear fit_polynomial"]
def anchored(x, y, d, x0, y0):
    # BEGIN SOLUTION
    X = (x - x0)[:, None] ** np.arange(1, d + 1)
    return y0 + X @ np.linalg.lstsq(X, y - y0)[0]
    # END SOLUTION


# %% tags=["test", "q12", "points=1"]
examples = [
    ((np.array([1.0, 2]), np.array([3.0, 4]), 1, 0.0, 1.0), [2.6, 4.2]),
    (
        (np.array([0.0, 2, 3, 4]), np.array([1.0, 3, 6, 8]), 2, 1.0, 2.0),
        [1.0307692, 3.5076923, 5.5538462, 8.1384615],
    ),
]
clues = {
    "Add y0 back to the fitted values.": lambda right, x, y, d, x0, y0: right - y0,
}
lsq.require(anchored, examples, mistakes=clues)

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: a curve through the origin.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(212).standard_normal


def expected(x, y, d, x0, y0):
    # Plain powers, with a Lagrange multiplier for the known point.
    V, row = np.vander(x, d + 1), np.vander([x0], d + 1)
    system = np.block([[V.T @ V, row.T], [row, np.zeros((1, 1))]])
    return V @ np.linalg.solve(system, np.r_[V.T @ y, y0])[:-1]


cases = [(noise(m), noise(m), d, 0.0, 0.0) for m, d in [(4, 1), (7, 2), (15, 3)]]
lsq.require(anchored, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: any known point.
# BEGIN HIDDEN TESTS
cases = [(noise(m), noise(m), d, *noise(2)) for m, d in [(5, 1), (9, 3), (25, 4)]]
lsq.require(anchored, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS
