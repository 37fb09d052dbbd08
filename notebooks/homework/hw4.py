# %% [markdown]
# # Homework 4. Ridge and the lasso
#
# This set goes with chapters 6 and 7, *Ridge regression* and *Ridge against lasso*, and needs none
# of their "Going further". Allow about four hours.
#
# **You may use** NumPy, including `np.linalg.solve`. You may not use the fits, paths or
# cross-validation of `lsq` or any other library.
#
# As in those chapters, $X$ has $m$ rows and $n$ columns, with *no* column of ones. The intercept
# $w_0$ is never penalised, and $\mathrm{MSE} = \frac1m\|Xw + w_0 - y\|^2$. The two objectives are
#
# $$\text{ridge: } \mathrm{MSE} + \lambda \sum_j w_j^2, \qquad\qquad \text{lasso: } \mathrm{MSE} + \lambda \sum_j |w_j|.$$
#
# Do not standardise unless a question asks you to.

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
# # Ridge

# %% [markdown]
# ## 1. The slopes of the objective (5 marks)
#
# Write `ridge_slopes(X, y, w0, w, lam)`. At any intercept `w0` and weights `w`, it returns the
# derivative of ridge's objective with respect to $w_0$, and then the array of its derivatives with
# respect to the $w_j$. Here $\lambda \ge 0$, and the data need not be centred.


# %% tags=["answer", "q1", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def ridge_slopes(X, y, w0, w, lam):
    # BEGIN SOLUTION
    misses = X @ w + w0 - y
    return 2 * misses.mean(), 2 * X.T @ misses / len(y) + 2 * lam * w
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    ((np.array([[1.0], [3]]), np.array([2.0, 1]), 1.0, np.array([0.5]), 0.0), (1, [4])),
    (
        (
            np.array([[1.0, 0], [2, 1], [0, 3]]),
            np.array([1.0, 0, 2]),
            0.5,
            np.array([1.0, -1]),
            0.3,
        ),
        (-1.6666667, [2.9333333, -8.6]),
    ),
]
clues = {
    "The derivative of a square has a factor of 2, in the penalty too.": (
        lambda right, X, y, w0, w, lam: (right[0], right[1] - lam * w)
    ),
    "The intercept is not penalised.": (
        lambda right, X, y, w0, w, lam: (right[0] + 2 * lam * w0, right[1])
    ),
}
lsq.require(ridge_slopes, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: no penalty.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(401).standard_normal


def expected(X, y, w0, w, lam):
    def objective(v):
        return np.mean((X @ v[1:] + v[0] - y) ** 2) + lam * np.sum(v[1:] ** 2)

    # For a quadratic, a central difference is exact.
    v = np.r_[w0, w]
    slopes = np.array([objective(v + unit) - objective(v - unit) for unit in np.eye(len(v))]) / 2
    return slopes[0], slopes[1:]


cases = [(noise((m, n)), noise(m), noise(), noise(n), 0.0) for m, n in [(4, 1), (6, 3), (20, 5)]]
lsq.require(ridge_slopes, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: with a penalty.
# BEGIN HIDDEN TESTS
cases = [(noise((m, n)), noise(m), noise(), noise(n), n / 3) for m, n in [(5, 2), (3, 7), (25, 4)]]
lsq.require(ridge_slopes, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Bias and variance, measured (5 marks)
#
# An experiment was repeated with fresh noise, and a model was fitted each time. Row $r$ of
# `predictions` holds the predictions of repeat $r$, with a column for each of some fixed points.
# The array `truth` holds the true values at those points.
#
# Write `bias_and_variance(predictions, truth)`. At each point, find the squared bias and the
# variance over the repeats. Return the mean of the squared biases, and then the mean of the
# variances. For a variance, divide by the number of repeats, as `np.var` does.


# %% tags=["answer", "q2", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def bias_and_variance(predictions, truth):
    # BEGIN SOLUTION
    bias = predictions.mean(axis=0) - truth
    return np.mean(bias**2), np.mean(predictions.var(axis=0))
    # END SOLUTION


# %% tags=["test", "q2", "points=1"]
examples = [
    ((np.array([[1.0], [2], [6]]), np.array([1.0])), (4, 4.6666667)),
    ((np.array([[1.0, 4], [3, 0], [2, 2]]), np.array([1.0, 5])), (5, 1.6666667)),
]
clues = {
    "The first value is the whole squared error, which includes the variance.": (
        lambda right, *_: (sum(right), right[1])
    ),
}
lsq.require(bias_and_variance, examples, mistakes=clues)

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: one point.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(402).standard_normal


def expected(predictions, truth):
    # The variance is half the mean squared gap between two repeats. The rest of the error is bias.
    variance = np.mean((predictions[:, None] - predictions) ** 2) / 2
    return np.mean((predictions - truth) ** 2) - variance, variance


clues |= {
    "Square each bias before you average. Otherwise biases of opposite sign cancel.": (
        lambda right, predictions, truth: ((predictions.mean() - truth.mean()) ** 2, right[1])
    ),
    "The variance is over the repeats, at one point at a time.": (
        lambda right, predictions, *_: (right[0], predictions.var())
    ),
}
cases = [(noise((repeats, 1)), 2 + noise(1)) for repeats in (2, 5, 40)]
lsq.require(bias_and_variance, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: several points.
# BEGIN HIDDEN TESTS
cases = [(noise((repeats, n)), noise(n)) for repeats, n in [(4, 4), (3, 8), (30, 5)]]
lsq.require(bias_and_variance, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 3. A penalty for each column (5 marks)
#
# You may trust some features more than others. Write `ridge_each(X, y, lams)`, which returns the
# intercept $w_0$, and then the weights $w$, that minimise
#
# $$\mathrm{MSE} + \sum_j \lambda_j w_j^2.$$
#
# The array `lams` holds one $\lambda_j \ge 0$ for each column. The data need not be centred, and
# there is exactly one minimum.


# %% tags=["answer", "q3", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def ridge_each(X, y, lams):
    # BEGIN SOLUTION
    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + len(y) * np.diag(lams), Xc.T @ (y - y.mean()))
    return y.mean() - X.mean(axis=0) @ w, w
    # END SOLUTION


# %% tags=["test", "q3", "points=1"]
examples = [
    ((np.array([[-1.0], [0], [1]]), np.array([1.0, 2, 6]), np.array([1.0])), (3, [1])),
    (
        (
            np.array([[1.0, 0], [2, 1], [0, 3], [1, 4]]),
            np.array([1.0, 0, 2, 5]),
            np.array([0.0, 0.5]),
        ),
        (0.6, [-0.2, 0.8]),
    ),
]
clues = {
    "The weights are right. The intercept must also allow for the means of the columns.": (
        lambda right, X, y, *_: (y.mean(), right[1])
    ),
}
lsq.require(ridge_each, examples, mistakes=clues)

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: centred columns.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(403).standard_normal


def centred(M):
    return M - M.mean(axis=0)


def expected(X, y, lams):
    # Least squares with a column of ones, and an extra row for each penalty.
    m, n = X.shape
    rows = np.block([[np.ones((m, 1)), X], [np.zeros((n, 1)), np.diag(np.sqrt(m * lams))]])
    v = np.linalg.lstsq(rows, np.r_[y, np.zeros(n)])[0]
    return v[0], v[1:]


clues |= {
    "The MSE is a mean, so each penalty is multiplied by m in the equations.": (
        lambda right, X, y, lams: expected(X, y, lams / len(y))
    ),
}
cases = [
    (centred(noise((m, n))), 3 + noise(m), noise(n) ** 2) for m, n in [(5, 1), (8, 3), (20, 4)]
]
lsq.require(ridge_each, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: any columns, one of them with no penalty.
# BEGIN HIDDEN TESTS
cases = [(2 + noise((m, n)), 3 + noise(m), np.arange(n) / 4) for m, n in [(6, 2), (4, 6), (30, 5)]]
lsq.require(ridge_each, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 4. Ridge with many columns (written, 4 marks)
#
# Let $X$ and $y$ be centred, and $\lambda > 0$. Ridge's weights solve
# $(X^\top X + m\lambda I)\,w = X^\top y$.
#
# (a) Suppose that $a$ solves $(XX^\top + m\lambda I)\,a = y$. Show that $w = X^\top a$ solves
# ridge's equations.
#
# (b) Show that the residual $y - Xw$ is a multiple of $a$.
#
# (c) You have 50 patients, and 20,000 measurements of each. Which system would you solve, and why?

# %% [markdown] tags=["written", "q4", "points=4"]
# (a)
# $(X^\top X + m\lambda I)\,X^\top a = X^\top XX^\top a + m\lambda X^\top a = X^\top(XX^\top + m\lambda I)\,a = X^\top y$.
#
# (b) $y - Xw = y - XX^\top a = m\lambda\,a$, by the equations for $a$.
#
# (c) The one for $a$. Its matrix is $50 \times 50$, while that for $w$ is
# $20{,}000 \times 20{,}000$. Both give the same weights.
#
# **Rubric.**
#
# - 2 marks: substitutes, and takes $X^\top$ out on the left. Give 1 if the order of a product is
#   wrong.
# - 1 mark: the residual is $m\lambda\,a$.
# - 1 mark: the system for $a$, with both sizes.

# %% [markdown]
# # Choosing λ

# %% [markdown]
# ## 5. Cross-validation with given folds (5 marks)
#
# Patients from one hospital are alike, so you hold out one whole hospital at a time. Row $i$
# belongs to the fold `folds[i]`, an integer from 0 to $k - 1$, with $k \ge 2$. Every fold appears,
# in any order, and their sizes may differ.
#
# Write `fold_errors(X, y, folds, lam)`, which returns the array of the $k$ held-out MSEs of
# *standardised* ridge, with fold 0 first. Each fit may use only the rows outside its fold, and that
# includes the standardising. Use `np.std`, which divides by the number of rows. No column is
# constant on the rows of a fit, $\lambda \ge 0$, and each fit has exactly one solution. You may
# copy the function `ridge` from chapter 6 into your cell.


# %% tags=["answer", "q5", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def fold_errors(X, y, folds, lam):
    # BEGIN SOLUTION
    errors = []
    for fold in range(folds.max() + 1):
        held = folds == fold
        Z = (X - X[~held].mean(axis=0)) / X[~held].std(axis=0)
        Z_fit, y_fit = Z[~held], y[~held]
        penalty = len(y_fit) * lam * np.eye(X.shape[1])
        w = np.linalg.solve(Z_fit.T @ Z_fit + penalty, Z_fit.T @ y_fit)
        errors.append(np.mean((Z[held] @ w + y_fit.mean() - y[held]) ** 2))
    return np.array(errors)
    # END SOLUTION


# %% tags=["test", "q5", "points=1"]
examples = [
    (
        (np.array([[0.0], [1], [2], [5]]), np.array([1.0, 2, 2, 6]), np.array([0, 1, 0, 1]), 0.0),
        [0.5, 3.25],
    ),
    (
        (
            np.array([[0.0], [1], [2], [5], [9]]),
            np.array([1.0, 2, 2, 6, 7]),
            np.array([2, 1, 0, 1, 0]),
            0.5,
        ),
        [0.72222222, 2.1359647, 1.6746586],
    ),
]
clues = {
    "Return one MSE for each fold, and not their mean.": lambda right, *_: right.mean(),
    "Those are sums of squares. Divide each by the size of its fold.": (
        lambda right, X, y, folds, *_: right * np.bincount(folds)
    ),
}
lsq.require(fold_errors, examples, mistakes=clues)

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: no penalty.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(405).standard_normal


def study(m, n, k):
    return 2 + noise((m, n)) * np.arange(2, n + 2), noise(m), np.arange(m)[::-1] % k


def scaled_once(X, y, folds, lam):
    masks = np.unique(folds)[:, None] == folds
    fits = [(lsq.fit_ridge(X[~held], y[~held], lam), held) for held in masks]
    return np.array([np.mean((fit.predict(X[held]) - y[held]) ** 2) for fit, held in fits])


def expected(X, y, folds, lam):
    errors = []
    for held in np.unique(folds)[:, None] == folds:
        fit = lsq.fit_ridge(X[~held], y[~held], lam, standardize=True)
        errors.append(np.mean((fit.predict(X[held]) - y[held]) ** 2))
    return np.array(errors)


clues |= {
    "The held-out rows helped to set the standard deviations. Use the other rows alone.": (
        lambda right, X, y, folds, lam: scaled_once(X / X.std(axis=0), y, folds, lam)
    ),
    "Standardise the columns before each fit.": (
        lambda right, X, y, folds, lam: scaled_once(X, y, folds, lam)
    ),
}
cases = [(*study(m, n, k), 0.0) for m, n, k in [(10, 1, 2), (14, 2, 3), (30, 4, 5)]]
lsq.require(fold_errors, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: with a penalty.
# BEGIN HIDDEN TESTS
cases = [(*study(m, n, k), n / 5) for m, n, k in [(9, 2, 2), (11, 3, 4), (7, 8, 7)]]
lsq.require(fold_errors, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 6. Nearly as good, and simpler (5 marks)
#
# The dip in a cross-validation curve is often broad, and a larger $\lambda$ gives a steadier fit.
# Write `generous(lams, errors, slack)`, which returns the *largest* $\lambda$ whose error is at
# most `1 + slack` times the least error. The error of `lams[i]` is `errors[i]`, which is positive.
# The values of $\lambda$ may come in any order, the curve may have several dips, and `slack` may be
# zero.


# %% tags=["answer", "q6", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def generous(lams, errors, slack):
    # BEGIN SOLUTION
    return lams[errors <= (1 + slack) * errors.min()].max()
    # END SOLUTION


# %% tags=["test", "q6", "points=1"]
examples = [
    ((np.array([0.01, 0.1, 1, 10]), np.array([30.0, 20, 21, 40]), 0.1), 1),
    ((np.array([8.0, 4, 2, 1, 0.5]), np.array([9.0, 5.9, 5.2, 5, 6]), 0.2), 4),
]
clues = {
    "That λ has the least error. A larger one is within the slack.": (
        lambda right, lams, errors, *_: lams[errors.argmin()]
    ),
    "Return the value of λ, and not its place in the array.": (
        lambda right, lams, *_: list(lams).index(right)
    ),
}
lsq.require(generous, examples, mistakes=clues)

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: λ in rising order.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(406).standard_normal


def curve(n, order):
    lams = np.geomspace(0.01, 50, n)[order]
    return lams, 40 + np.log(lams) ** 2 + noise(n)


def expected(lams, errors, slack):
    for lam, error in sorted(zip(lams, errors, strict=True), reverse=True):
        if error / min(errors) - 1 <= slack:
            return lam


cases = [(*curve(n, np.arange(n)), slack) for n, slack in [(12, 0.15), (25, 0.1), (40, 0.3)]]
lsq.require(generous, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: λ in any order, and sometimes no slack.
# BEGIN HIDDEN TESTS
cases = [
    (*curve(n, noise(n).argsort()), slack) for n, slack in [(9, 0), (30, 0.2), (50, 0.1), (21, 0.3)]
]
lsq.require(generous, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 7. A result that is too good (written, 4 marks)
#
# A colleague has 40 rows and 5,000 columns. She keeps the 20 columns that are most correlated with
# $y$ over all 40 rows. On those columns she runs 5-fold cross-validation for 50 values of
# $\lambda$, and reports the least error as the error to expect on new data. It is far below the
# variance of $y$.
#
# Name two ways in which held-out rows have influenced her figure. Could she get such a result if
# $y$ were pure noise? Describe a procedure that gives a fair figure.

# %% [markdown] tags=["written", "q7", "points=4"]
# First, the columns were chosen with the targets of all the rows, including those later held out.
# Second, the same folds both chose $\lambda$ and scored it.
#
# Yes. Among 5,000 columns of noise, some match these 40 targets well by chance. They match in the
# held-out rows too, since they were chosen for that, and the match will not last on new rows.
#
# Set a test set aside first. On the other rows, choose $\lambda$ by cross-validation, and choose
# the columns afresh inside each fold. Refit on those rows, and score once on the test set. With so
# few rows that figure is noisy, so it is better still to let each of several outer folds take a
# turn as the test set.
#
# **Rubric.**
#
# - 1 mark: the choice of columns saw the held-out targets.
# - 1 mark: the choice of $\lambda$ used the reported errors.
# - 1 mark: yes, by chance correlations among many columns.
# - 1 mark: every choice is made without the rows that give the final score.

# %% [markdown]
# # The lasso

# %% [markdown]
# ## 8. Perpendicular columns, in their own units (5 marks)
#
# `X` and `y` are centred, so $w_0 = 0$. The columns of `X` are perpendicular to each other and none
# is zero, but they are *not* standardised. Write `lasso_apart(X, y, lam)`, which returns the
# lasso's weights, for $\lambda \ge 0$.
#
# *To start:* the objective splits into one problem for each weight. Repeat the argument of section
# 2 of chapter 7, for a column whose mean square is not 1.


# %% tags=["answer", "q8", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def lasso_apart(X, y, lam):
    # BEGIN SOLUTION
    mean_squares = np.mean(X**2, axis=0)
    z = X.T @ y / len(y) / mean_squares
    return np.sign(z) * np.maximum(abs(z) - lam / 2 / mean_squares, 0)
    # END SOLUTION


# %% tags=["test", "q8", "points=1"]
examples = [
    (
        (np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]]), np.array([-1.0, -2, 2, 1]), 1.2),
        [-0.9, 0],
    ),
    (
        (np.array([[2.0, 0.5], [2, -0.5], [-2, 0.5], [-2, -0.5]]), np.array([4.0, 0, 1, -5]), 1.0),
        [0.875, 3],
    ),
]
clues = {
    "A weight keeps its sign as it shrinks.": lambda right, *_: abs(right),
}
lsq.require(lasso_apart, examples, mistakes=clues)

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: standardised columns.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(408).standard_normal


def apart(m, spreads):
    Q = np.linalg.qr(np.c_[np.ones(m), noise((m, len(spreads)))])[0][:, 1:] * np.sqrt(m)
    y = Q @ np.linspace(-2, 1.5, len(spreads)) + noise(m)
    return Q * spreads, y - y.mean()


def expected(X, y, lam):
    return lsq.fit_lasso(X, y, lam).coef


clues |= {
    "The threshold is twice too large. The slope of the squared error has a factor of 2.": (
        lambda right, X, y, lam: expected(X, y, 2 * lam)
    ),
    "The amount taken from a weight depends on the mean square of its column.": (
        lambda right, X, y, lam: lsq.soft_threshold(expected(X, y, 0), lam / 2)
    ),
}
cases = [(*apart(m, np.ones(n)), lam) for m, n, lam in [(6, 2, 0.4), (12, 5, 1.5), (30, 8, 2.2)]]
lsq.require(lasso_apart, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: columns in any units.
# BEGIN HIDDEN TESTS
cases = [
    (*apart(m, np.geomspace(3, 0.4, n)), lam) for m, n, lam in [(7, 2, 0), (9, 4, 0.7), (40, 7, 2)]
]
lsq.require(lasso_apart, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 9. Other units for y (written, 4 marks)
#
# You have fitted ridge and the lasso, each with its own $\lambda$, to prices in pounds. You now
# record the same prices in pence, so that $y$ is 100 times larger. You want the same models as
# before: every weight, and the intercept, 100 times larger.
#
# For each method, what must $\lambda$ become? Argue from the objective. What happens if you leave
# the lasso's $\lambda$ as it was?

# %% [markdown] tags=["written", "q9", "points=4"]
# Multiply $y$, $w$ and $w_0$ by 100. The MSE is multiplied by $100^2$, and so is $\sum_j w_j^2$.
# Ridge's whole objective is then multiplied by $100^2$, which does not change which model is best,
# so its $\lambda$ stays.
#
# The sum $\sum_j |w_j|$ is multiplied by only 100. To keep the balance, the lasso's $\lambda$ must
# be multiplied by 100. Left as it was, it acts like $\lambda/100$ in pounds. The fit is shrunk much
# less, and usually fewer weights are zero.
#
# **Rubric.**
#
# - 1 mark: how the MSE and each penalty scale.
# - 1 mark: ridge's $\lambda$ stays.
# - 1 mark: the lasso's $\lambda$ is multiplied by 100.
# - 1 mark: an unchanged $\lambda$ is a weaker penalty.

# %% [markdown]
# ## 10. A larger λ, a smaller budget (written, 4 marks)
#
# Let $\operatorname{pen}(w)$ be either penalty, and $0 \le \lambda_1 < \lambda_2$. Let $u$ minimise
# $\mathrm{MSE}(w) + \lambda_1 \operatorname{pen}(w)$, and let $v$ minimise
# $\mathrm{MSE}(w) + \lambda_2 \operatorname{pen}(w)$. The data are centred.
#
# Show that $\operatorname{pen}(v) \le \operatorname{pen}(u)$, and then that
# $\mathrm{MSE}(v) \ge \mathrm{MSE}(u)$. Start by writing down that each of $u$ and $v$ does at
# least as well as the other on its own objective. Does it follow that the error on *new* data rises
# with $\lambda$?

# %% [markdown] tags=["written", "q10", "points=4"]
# Since each is a minimiser,
#
# $$\mathrm{MSE}(u) + \lambda_1 \operatorname{pen}(u) \le \mathrm{MSE}(v) + \lambda_1 \operatorname{pen}(v),$$
#
# $$\mathrm{MSE}(v) + \lambda_2 \operatorname{pen}(v) \le \mathrm{MSE}(u) + \lambda_2 \operatorname{pen}(u).$$
#
# Add them. The errors cancel, and leave
# $(\lambda_2 - \lambda_1)(\operatorname{pen}(v) - \operatorname{pen}(u)) \le 0$. So
# $\operatorname{pen}(v) \le \operatorname{pen}(u)$. The first inequality then gives
# $\mathrm{MSE}(v) - \mathrm{MSE}(u) \ge \lambda_1(\operatorname{pen}(u) - \operatorname{pen}(v)) \ge 0$.
#
# No. This MSE is the training error. The error on new data often falls at first, as the variance
# does.
#
# **Rubric.**
#
# - 1 mark: both inequalities.
# - 1 mark: adds them, and uses $\lambda_2 > \lambda_1$.
# - 1 mark: the conclusion about the MSE.
# - 1 mark: the argument concerns only the training error.

# %% [markdown]
# ## 11. From a budget to λ (a challenge, 5 marks)
#
# The features are standardised and uncorrelated, and their least-squares weights are `z`. Write
# `lam_for_budget(z, t)`, which returns the smallest $\lambda \ge 0$ at which the lasso's weights
# have $\sum_j |w_j| \le t$. The budget `t` may be zero, or more than least squares needs. Your
# answer should be right to at least eight digits.
#
# *To start:* sketch $\sum_j |w_j|$ against $\lambda$ for $z = (3, -1)$. You may find a formula for
# each straight piece, or search by halving an interval.


# %% tags=["answer", "q11", "without=fit_ridge fit_lasso ridge_path lasso_path cross_validate sklearn"]
def lam_for_budget(z, t):
    # BEGIN SOLUTION
    # If just the k largest weights survive, each has lost (their sum - t) / k.
    largest_first = np.sort(abs(z))[::-1]
    losses = (np.cumsum(largest_first) - t) / np.arange(1, len(z) + 1)
    return 2 * max(losses.max(), 0)
    # END SOLUTION


# %% tags=["test", "q11", "points=1"]
examples = [
    ((np.array([3.0, -1]), 3.0), 1),
    ((np.array([3.0, -1, 0.5]), 1.5), 3),
    ((np.array([1.0, -1]), 5.0), 0),
]
clues = {
    "That is the amount that each weight loses, which is half of λ.": lambda right, *_: right / 2,
}
lsq.require(lam_for_budget, examples, mistakes=clues)

# %% tags=["test", "q11", "points=2"]
# Hidden test, 2 marks: no weight reaches zero.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(411).standard_normal


def expected(z, t):
    low, high = 0.0, 2 * abs(z).max()
    for _ in range(60):
        middle = (low + high) / 2
        fits = abs(lsq.soft_threshold(z, middle / 2)).sum() <= t
        low, high = (low, middle) if fits else (middle, high)
    return high


clues |= {
    "A weight that has reached zero has no more to give.": (
        lambda right, z, t: 2 * (abs(z).sum() - t) / len(z)
    ),
}
cases = [((5 + noise(n)) * np.sign(noise(n)), 3.5 * n) for n in (3, 6, 12)]
lsq.require(lam_for_budget, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q11", "points=2"]
# Hidden test, 2 marks: any budget.
# BEGIN HIDDEN TESTS
cases = [(2 * noise(n), t) for n, t in [(5, 1.2), (20, 6.5), (4, 0), (3, 50)]]
lsq.require(lam_for_budget, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS
