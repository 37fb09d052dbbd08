# %% [markdown] slideshow={"slide_type": "slide"}
# # 13. Reading a regression
#
# Take the 442 diabetes patients of chapter 2, and fit a line to the progress of the disease against
# total cholesterol. The slope is $+0.47$: more cholesterol, more disease.
#
# Now fit all ten measurements together. The patients are the same, and the weight of cholesterol is
# $-1.09$.
#
# **Which number is right? What does it mean, and how sure of it can we be?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** say what a weight means, read t values and confidence intervals, put an
# interval round a prediction, and tell when such intervals cannot be trusted.
#
# **You need** projection from [chapter 1](01_projection_geometry.ipynb), regression from
# [chapter 2](02_normal_equations.ipynb), and variance and the normal distribution from the
# [probability primer](00b_probability_primer.ipynb). The [glossary](../docs/glossary.md) lists the
# terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import reading_a_regression as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "skip"}
# So far we have judged a fit by its predictions. In this chapter we read its weights, which
# statisticians call **coefficients**. The matrix $X$ has $m$ rows and $n$ columns, and as in
# chapter 2 its first column is the column of ones.
#
# The diabetes data are from Efron, Hastie, Johnstone and Tibshirani (2004), and come with
# scikit-learn. Total cholesterol is the column `s1`. All the other data here are simulated.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. What a weight means
#
# We start with simulated people, so that we know the truth. Each weekly hour of exercise *lowers*
# cholesterol by 0.3. Older people have higher cholesterol, and they also have more time for
# exercise.

# %%
rng = np.random.default_rng(0)
age = np.repeat([30, 50, 70], 30)
exercise = 0.08 * age + rng.normal(scale=0.7, size=90)
cholesterol = 4 + 0.05 * age - 0.3 * exercise + rng.normal(scale=0.2, size=90)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** A survey of these people forgets to ask their age. It fits a line to cholesterol
# against exercise. What slope does it find?
#
# <details class="option"><summary>About $-0.3$, since that is the true effect</summary>
#
# ✗ The line compares people who exercise a lot with people who exercise little. They also differ in
# age.
#
# </details>
# <details class="option"><summary>About zero, since age adds so much noise</summary>
#
# ✗ Noise that is unrelated to exercise would only make the slope less certain. Age rises with
# exercise, so it moves the slope.
#
# </details>
# <details class="option"><summary>A positive slope</summary>
#
# ✓ Those who exercise most are the oldest, and age raises cholesterol by more than their exercise
# lowers it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Look at the line through everyone, and then at one age group alone. Slide **age
# removed** to 100%. That subtracts, from both axes, the differences that age predicts.

# %%
figures.confounder(exercise, cholesterol, age)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Holding the others fixed
#
# With age left in, the slope is positive. With age removed, we compare people of the same age, and
# the slope is near the true $-0.3$.
#
# Regression on several columns does this for every column. To find the weight of column $x_j$:
#
# 1. Fit $x_j$ on all the *other* columns, and keep the residual $\tilde x_j$. It is the part of
#    $x_j$ that they cannot predict.
# 2. Fit $y$ on those same columns, and keep the residual $\tilde y$.
# 3. Project the one onto the other:
#    $\hat w_j = \tilde x_j^\top \tilde y \,/\, \tilde x_j^\top \tilde x_j$.
#
# This is the **Frisch–Waugh–Lovell theorem**. So $\hat w_j$ is the predicted difference in $y$
# between two rows that differ by 1 in $x_j$, **with the other columns held fixed**. Change the
# other columns, and you change the question that $\hat w_j$ answers.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Why it is true.** The full fit splits $y$ as
# $y = \hat w_j x_j + (\text{a combination of the other columns}) + r$. Take the dot product of both
# sides with $\tilde x_j$.
#
# - $\tilde x_j$ is a residual, so it is perpendicular to the other columns. The middle term gives
#   zero.
# - $\tilde x_j$ is a combination of the columns of $X$, and $r$ is perpendicular to all of them.
#   The last term gives zero.
#
# That leaves $\tilde x_j^\top y = \hat w_j\,\tilde x_j^\top x_j$. Finally, $y - \tilde y$ and
# $x_j - \tilde x_j$ are combinations of the other columns too, so we may write $\tilde y$ for $y$
# and $\tilde x_j$ for $x_j$.
#
# The plot of $\tilde y$ against $\tilde x_j$ is called an **added-variable plot**, or a partial
# regression plot. The figure at 100% is one, moved so that both axes keep their means.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The slope between the two residuals is the weight in the full fit.

# %%
x_left = lsq.fit_linear(age, exercise).residuals
y_left = lsq.fit_linear(age, cholesterol).residuals
both = lsq.fit_linear(np.column_stack([exercise, age]), cholesterol)

print(f"exercise alone:       {lsq.fit_linear(exercise, cholesterol).coef[0]:+.3f}")
print(f"residual on residual: {x_left @ y_left / (x_left @ x_left):+.3f}")
print(f"exercise, with age:   {both.coef[0]:+.3f}")

# %% [markdown]
# Age affects both the feature and the target. Such a variable is a **confounder**, and the error
# from leaving it out is **omitted-variable bias**. A regression can hold fixed only the columns
# that it is given.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** In a model of house prices, with floor area as another column, the number of
# rooms has a negative weight. What does that say?
#
# <details class="option"><summary>Houses with more rooms are cheaper</summary>
#
# ✗ That describes a fit on rooms alone. Houses with more rooms are usually larger, and so cost
# more.
#
# </details>
# <details class="option"><summary>At equal floor area, more rooms go with a lower price</summary>
#
# ✓ With the area held fixed, more rooms means smaller rooms.
#
# </details>
# <details class="option"><summary>Removing a wall would raise the price of your house</summary>
#
# ✗ The fit compares different houses. Those with few, large rooms may also be newer, or in better
# streets.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. How sure is a weight?
#
# Suppose that $y = Xw^\ast + \varepsilon$, where $X$ has $m$ rows and $n$ independent columns,
# counting the ones. The entries of the noise $\varepsilon$ are **independent and normal, with mean
# zero and one standard deviation** $\sigma$.
#
# Another sample would give another $\hat w_j$. Its **standard error** estimates the standard
# deviation of $\hat w_j$ over such samples. With $r$ for the fit's residuals,
#
# $$\mathrm{se}_j = \frac{\hat\sigma}{\|\tilde x_j\|}, \qquad \hat\sigma^2 = \frac{\|r\|^2}{m - n}.$$
#
# A 95% **confidence interval** is $\hat w_j \pm t^\ast\,\mathrm{se}_j$. The factor $t^\ast$ is
# about 2, and is chosen so that the interval holds $w_j^\ast$ in 95% of samples.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** A model has two features. We make them strongly correlated, so that each is nearly a
# copy of the other. What happens to the 95% intervals for $w_1$?
#
# <details class="option"><summary>They widen, and miss as rarely as before</summary>
#
# ✓ Little of $x_1$ is left once $x_2$ is removed. So $\|\tilde x_1\|$ is small, and the standard
# error is large.
#
# </details>
# <details class="option"><summary>They keep their width, and miss more often</summary>
#
# ✗ The estimates do scatter more. But the standard error contains $\tilde x_1$, so it grows to
# match.
#
# </details>
# <details class="option"><summary>They narrow, as two columns now say the same thing</summary>
#
# ✗ The data must tell the two effects apart. Rows in which the features agree do not help with
# that.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Each bar is the interval from one simulated sample. Count the misses. Raise the
# **correlation** to 0.95, and then **m** until the bars are short again. Then change the **level**.

# %%
figures.intervals()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Collinearity inflates the variance
#
# The intervals widen, and about 5 in 100 miss, whatever the correlation. The 95% describes the
# *method*. One interval either holds the truth or does not, and we cannot see which.
#
# Let $R_j^2$ be the $R^2$ of column $x_j$ fitted on the other columns, and $s_j$ its standard
# deviation. Then $\|\tilde x_j\|^2 = m s_j^2\,(1 - R_j^2)$, and so
#
# $$\mathrm{se}_j = \frac{\hat\sigma}{s_j\sqrt m}\,\sqrt{\mathrm{VIF}_j}, \qquad \mathrm{VIF}_j = \frac{1}{1 - R_j^2}.$$
#
# When a column is nearly a combination of the others, we speak of **collinearity**, or
# multicollinearity. The **variance inflation factor** $\mathrm{VIF}_j$ measures its cost. A
# correlation of 0.95 gives a VIF of 10, so the same standard error takes ten times as many rows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### t values and p-values
#
# Could the true weight be zero? The **t value** counts the standard errors from zero to the
# estimate:
#
# $$t_j = \hat w_j / \mathrm{se}_j.$$
#
# If $w_j^\ast = 0$, then $t_j$ follows **Student's t distribution** with $m - n$ **degrees of
# freedom**. It is like the normal distribution, with wider tails because $\hat\sigma$ is itself an
# estimate. 95% of it lies between $-t^\ast$ and $t^\ast$.
#
# The **p-value** is the chance of a t value at least this far from zero, *if* $w_j^\ast = 0$.
#
# These three say the same: $|t_j| > t^\ast$; $p < 0.05$; the 95% interval does not hold zero. The
# weight is then called **statistically significant** at the 5% level.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Where the standard error comes from.** Section 1 gave
# $\hat w_j = \tilde x_j^\top y / \|\tilde x_j\|^2$. Put in $y = Xw^\ast + \varepsilon$. As
# $\tilde x_j$ is perpendicular to every other column,
#
# $$\hat w_j = w_j^\ast + \frac{\tilde x_j^\top \varepsilon}{\|\tilde x_j\|^2}.$$
#
# The numerator is a sum of independent terms, with variance $\sigma^2\|\tilde x_j\|^2$. So
# $\hat w_j$ has variance $\sigma^2/\|\tilde x_j\|^2$. This is chapter 2's
# $\sigma^2[(X^\top X)^{-1}]_{jj}$ in another form.
#
# **Which assumptions matter.** With many rows, normal noise matters little, since a sum of many
# small independent terms is nearly normal anyway. The others do matter, however many rows there
# are: the right columns, independent rows, and equal noise.
# [Chapter 11](11_weights_and_outliers.ipynb) treats unequal noise, and
# [chapter 14](14_the_standard_tools.ipynb) treats rows that come in groups.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The weight of total cholesterol, `s1`, among all ten measurements.

# %%
measurements, progress, names = datasets.diabetes()
fit = lsq.fit_linear(measurements, progress)
s1, others = measurements[:, 4], np.delete(measurements, 4, axis=1)
s1_left = lsq.fit_linear(others, s1).residuals

freedom = 442 - 11
se = np.sqrt(fit.residuals @ fit.residuals / freedom) / np.linalg.norm(s1_left)
w, t_star = fit.coef[4], stats.t.ppf(0.975, freedom)  # 2.5% is left in each tail
print(
    f"weight {w:.2f}   se {se:.2f}   t {w / se:.2f}   p {2 * stats.t.sf(abs(w / se), freedom):.3f}"
)
print(f"95% interval: {w - t_star * se:.2f} to {w + t_star * se:.2f}")
print(
    f"VIF {s1.var() / s1_left.var():.0f}   slope alone {lsq.fit_linear(s1, progress).coef[0]:.2f}"
)

# %% [markdown]
# Both numbers are right, for different questions. But with the other nine measurements held fixed,
# `s1` can hardly vary, so we are not even sure that the second is negative.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The weight of `s1` has $p = 0.058$, and its 95% interval runs from $-2.22$ to
# $0.04$. What may we conclude?
#
# <details class="option"><summary>The true weight is zero</summary>
#
# ✗ The interval holds zero, but it also holds $-2$. A lack of evidence is not evidence of zero.
#
# </details>
# <details class="option"><summary>There is a 5.8% chance that the true weight is zero</summary>
#
# ✗ The p-value *assumes* that the weight is zero. It is a chance of data like ours, and not a
# chance of the assumption.
#
# </details>
# <details class="option"><summary>Both zero and $-2$ agree with these data</summary>
#
# ✓ The interval shows what the data leave open. It says more than the word "significant" does.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** One column has a VIF of 25. How much wider is its interval than if it were
# uncorrelated with the other columns, all else being equal?
#
# <details class="option"><summary>25 times as wide</summary>
#
# ✗ The *variance* is 25 times as large. The width follows the standard error.
#
# </details>
# <details class="option"><summary>5 times as wide</summary>
#
# ✓ The width is proportional to $\sqrt{\mathrm{VIF}}$.
#
# </details>
# <details class="option"><summary>No wider, but its centre is biased</summary>
#
# ✗ Collinearity adds no bias. The estimate is right on average, and scatters more.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. How sure is a prediction?
#
# A new patient has the measurements $x_0$, with a 1 in front for the intercept. We predict
# $\hat y_0 = x_0^\top \hat w$. There are two questions that we could ask.
#
# - What is the *mean* of $y$ over all patients with these measurements? That is $x_0^\top w^\ast$,
#   a point on the true line. Its interval is again a **confidence interval**.
# - What will $y$ be for *this* patient? That is $x_0^\top w^\ast + \varepsilon_0$. Its interval is
#   a **prediction interval**.
#
# Drawn for every $x_0$, each kind of interval makes a **band** round the fitted line.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** We collect more and more rows. What happens to the two 95% bands?
#
# <details class="option"><summary>Both shrink onto the line</summary>
#
# ✗ Even someone who knew the true line could not predict the new patient's own noise.
#
# </details>
# <details class="option"><summary>Neither shrinks, since the noise stays the same</summary>
#
# ✗ Each row is as noisy as before, but the noise of many rows averages out of the fitted line.
#
# </details>
# <details class="option"><summary>Only the confidence band shrinks onto the line</summary>
#
# ✓ More rows pin the line down. New points still scatter round it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move **x₀** to 14, and then raise **m** to 300. <span class="needs-kernel">Go back to
# 10 rows and drag the ringed point: first straight up, and then far to the right along the
# line.</span>

# %%
figures.bands()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Two sources of error
#
# The confidence band shrinks towards nothing, and the prediction band towards about $\pm 2\sigma$.
# The fitted height $\hat y_0$ has variance $\sigma^2 h_0$, and a new point's own noise adds
# $\sigma^2$:
#
# $$\text{confidence: } \hat y_0 \pm t^\ast\hat\sigma\sqrt{h_0}, \qquad \text{prediction: } \hat y_0 \pm t^\ast\hat\sigma\sqrt{1 + h_0}, \qquad h_0 = x_0^\top (X^\top X)^{-1} x_0.$$
#
# For a line, write $x_0$ for the one feature's value and $\bar x$ for its mean in the data. Then
#
# $$h_0 = \frac1m + \frac{(x_0 - \bar x)^2}{\sum_i (x_i - \bar x)^2}.$$
#
# So both bands widen away from $\bar x$. Moving one point far off the line raises $\hat\sigma$, and
# widens them everywhere. Moving it far along the line narrows them on its side. Both bands assume
# that the line is right out there.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Where $h_0$ comes from.** The prediction is a weighted sum of the targets:
# $\hat y_0 = c^\top y$, with $c = X(X^\top X)^{-1}x_0$. Its variance is therefore
# $\sigma^2\|c\|^2$, and $\|c\|^2 = x_0^\top(X^\top X)^{-1}x_0$. If $x_0$ is a row of $X$, this is
# chapter 11's leverage. The new point's noise played no part in the fit, so it is independent of
# $\hat y_0$, and the two variances add.
#
# The prediction interval depends on normal noise however many rows we have, because $\varepsilon_0$
# is a single draw and not an average. And each band is right 95% of the time at any one $x_0$. It
# holds the *whole* true line less often than that.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Predict the progress of the disease from body mass index alone, for an index of 30.

# %%
X = np.column_stack([np.ones(442), measurements[:, 2]])
w_bmi = lsq.lstsq(X, progress)
r = progress - X @ w_bmi
unit = stats.t.ppf(0.975, 442 - 2) * np.sqrt(r @ r / (442 - 2))  # t* times the estimate of σ

x0 = np.array([1, 30])
h0 = x0 @ np.linalg.solve(X.T @ X, x0)
print(f"the mean of all such patients: {x0 @ w_bmi:.0f} ± {unit * np.sqrt(h0):.0f}")
print(f"one such patient:              {x0 @ w_bmi:.0f} ± {unit * np.sqrt(1 + h0):.0f}")

# %% [markdown]
# We know the mean well, and we know little about the patient.

# %% [markdown] slideshow={"slide_type": "skip"}
# The package does these calculations for you. A fit prints its t values and confidence intervals,
# and its `interval` method gives the two ends of either band.

# %% slideshow={"slide_type": "skip"}
by_bmi = lsq.fit_linear(measurements[:, 2], progress)
for kind in ("confidence", "prediction"):
    print(f"{kind} interval at 30:", by_bmi.interval([30], kind)[0].round(1))
by_bmi


# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A baker fits daily sales against temperature. Tomorrow will be 20 °C, and she
# wants enough bread for that day. Which interval does she need?
#
# <details class="option"><summary>The prediction interval</summary>
#
# ✓ Tomorrow is one new point, with noise of its own.
#
# </details>
# <details class="option"><summary>The confidence interval at 20 °C</summary>
#
# ✗ That is for the mean over many such days. With a long record, most single days fall outside it.
#
# </details>
# <details class="option"><summary>The confidence interval of the slope</summary>
#
# ✗ That says how mean sales change with each degree. It says nothing of one day's sales.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### The bootstrap
#
# A standard error says how an estimate would vary over new samples. We cannot draw new samples from
# the population, but we can draw them from the rows that we have.
#
# 1. Draw $m$ rows at random, **with replacement**: some rows come twice, and others not at all.
#    Each row keeps its own $x$ and $y$ together.
# 2. Fit, and note the weight.
# 3. Repeat many times. The standard deviation of the noted weights is a standard error, and their
#    middle 95% is an interval.
#
# This is the **bootstrap**. It needs neither normal noise nor equal noise, and it also serves for
# quantities that have no handy formula, such as a ratio of two weights. It does need independent
# rows, and enough of them to stand for the population.
#
# Below, the noise is larger at both ends of the line, which is one form of **heteroscedasticity**.
# The data are simulated, so we can also draw true new samples, and see which standard error is
# right.

# %% slideshow={"slide_type": "skip"}
def uneven_sample(rng):
    x = rng.uniform(-1, 1, size=1000)
    return x, 1 + 2 * x + 2 * x**2 * rng.normal(size=1000)


rng = np.random.default_rng(1)
x_uneven, y_uneven = uneven_sample(rng)
draws = rng.integers(1000, size=(500, 1000))  # each row lists the rows of one resample
resampled = [np.polyfit(x_uneven[rows], y_uneven[rows], 1)[0] for rows in draws]
repeated = [np.polyfit(*uneven_sample(rng), 1)[0] for _ in range(500)]

print(f"standard error by the formula:   {lsq.fit_linear(x_uneven, y_uneven).stderr[1]:.3f}")
print(f"by the bootstrap:                {np.std(resampled, ddof=1):.3f}")
print(f"true scatter, over new samples:  {np.std(repeated, ddof=1):.3f}")
print("bootstrap 95% interval:", np.percentile(resampled, [2.5, 97.5]).round(2))


# %% [markdown] slideshow={"slide_type": "skip"}
# The formula assumes equal noise, and is too small here: the noisiest rows are at the ends, where
# they move the slope most. The bootstrap comes closer.
#
# ### Intervals after selection
#
# Every interval so far assumed that we chose the columns *before* we looked at $y$. Suppose instead
# that we have 20 columns and a target, all of them pure, independent noise. We keep the column that
# is most correlated with $y$, fit it, and report its 95% interval.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** The true weight is zero. How often does the reported interval miss it?
#
# <details class="option"><summary>5% of the time, as promised</summary>
#
# ✗ That holds for a column chosen in advance. We chose the most extreme of twenty.
#
# </details>
# <details class="option"><summary>Most of the time</summary>
#
# ✓ It misses if any of the twenty intervals would, and the chance of that is about
# $1 - 0.95^{20} = 64\%$.
#
# </details>
# <details class="option"><summary>Never, since there is nothing to find</summary>
#
# ✗ Among twenty columns of noise, one will usually look related to $y$ by chance.
#
# </details>

# %% slideshow={"slide_type": "skip"}
def misses_zero(x, y):
    line = lsq.fit_linear(x, y)
    return abs(line.coef[0]) > stats.t.ppf(0.975, len(y) - 2) * line.stderr[1]


rng = np.random.default_rng(2)
missed = []
for _ in range(2000):
    columns, target = rng.normal(size=(100, 20)), rng.normal(size=100)
    best = abs(np.corrcoef(target[:50], columns[:50].T)[0, 1:]).argmax()  # sees 50 rows only
    halves = [(columns[:50, best], target[:50]), (columns[50:, best], target[50:])]
    missed.append([misses_zero(*half) for half in halves])

same_rows, fresh_rows = np.mean(missed, axis=0)
print(
    f"misses on the rows that chose the column: {same_rows:.0%}   on fresh rows: {fresh_rows:.0%}"
)

# %% [markdown] slideshow={"slide_type": "skip"}
# Choosing favours weights that noise has pushed away from zero. The standard error does not count
# that choice, so the interval is too narrow to reach back to the truth. This is the problem of
# **post-selection inference**. It also arises when you refit the columns that the lasso kept, or
# drop columns until all that remain are significant.
#
# The simplest remedy is **sample splitting**, as above: choose the columns on some rows, and find
# the intervals on the others. Bootstrapping only the final fit does not help, since the choice has
# been made by then.
#
# ## Common mistakes
#
# **Looking for collinearity in pairs.** A column can be nearly a combination of many others, and
# strongly correlated with none of them. Here the last column is the total of nine independent ones,
# plus a little noise. Use the VIF.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(3)
parts = rng.normal(size=(500, 9))
total = parts.sum(axis=1) + 0.3 * rng.normal(size=500)
print(f"largest correlation with one part: {abs(np.corrcoef(total, parts.T)[0, 1:]).max():.2f}")
print(f"VIF: {1 / (1 - lsq.fit_linear(parts, total).r_squared):.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Dropping every column that is not significant.** A t value asks whether one column is needed
# *when all the others stay*. None of the blood measurements `s1` to `s4` is significant among the
# ten. But they can stand in for each other. Drop `s2` and `s4`, and the t value of `s3` goes from
# $+0.5$ to $-3.4$.

# %% slideshow={"slide_type": "skip"}
for dropped in ([], ["s2", "s4"]):
    kept = [name for name in names if name not in dropped]
    part = lsq.fit_linear(measurements[:, [names.index(name) for name in kept]], progress)
    t_values = dict(zip(kept, part.coef / part.stderr[1:], strict=True))
    print(*[f"{name}: t = {t_values[name]:+.1f}  " for name in kept if "s1" <= name <= "s4"])

# %% [markdown] slideshow={"slide_type": "skip"}
# **Ranking features by the size of their weights.** A weight has units: those of $y$, divided by
# those of its column. Measure exercise in minutes, and its weight is 60 times smaller. Its t value
# does not change. Nor does a large t value mean a large effect: with enough rows, a tiny weight is
# significant too.

# %% slideshow={"slide_type": "skip"}
for label, factor in [("hours", 1), ("minutes", 60)]:
    part = lsq.fit_linear(np.column_stack([factor * exercise, age]), cholesterol)
    print(f"{label:8} weight {part.coef[0]:.4f}   t {part.coef[0] / part.stderr[1]:.1f}")


# %% [markdown] slideshow={"slide_type": "skip"}
# **Reading a weight as a cause.** "Held fixed" describes a comparison between rows, and not an
# experiment. An unmeasured confounder moves the weight, and no standard error shows it. Adding
# every column that you have is no cure either (exercise 5). Which columns belong in the model
# depends on what causes what, and the fit cannot tell you that.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A weight compares rows with the other columns held fixed. It is the slope of one residual
#   against another, and a confounder that is left out can reverse its sign.
# - Its standard error is $\hat\sigma/\|\tilde x_j\|$. Collinearity makes $\tilde x_j$ short, and
#   the VIF measures the cost.
# - The 95% confidence interval $\hat w_j \pm t^\ast\,\mathrm{se}_j$ holds the true weight in 95% of
#   samples. If it holds zero, that does not show that the weight is zero.
# - A confidence band is for the true line, and a prediction band for one new point. Only the first
#   shrinks to nothing as rows are added.
# - These intervals assume the right columns, and independent, normal noise of equal size.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): one row of the table
#
# Write `read_row(w, se, t_star)`. Given a weight, its standard error and $t^\ast$, return three
# numbers: the t value, and the lower and the upper end of the confidence interval. Replace the
# `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def read_row(w, se, t_star):
    return ...


lsq.check(
    read_row,
    [
        ((1.5, 0.4, 2.1), (3.75, 0.66, 2.34)),
        ((-0.9, 0.25, 4.3), (-3.6, -1.975, 0.175)),
        ((12.0, 7.5, 1.96), (1.6, -2.7, 26.7)),
    ],
    mistakes={
        "That is one standard error each way. The interval reaches t* of them.": (
            lambda right, w, se, t_star: (right[0], w - se, w + se)
        ),
        "The factor is near 2 only when there are many rows. Use `t_star`.": (
            lambda right, w, se, t_star: (right[0], w - 2 * se, w + 2 * se)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The t value counts standard errors from zero. The interval is centred on the weight.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# In the second case $t = -3.6$ looks large, yet the interval holds zero. With only two degrees of
# freedom, $t^\ast$ is 4.3.
#
# ```python
# def read_row(w, se, t_star):
#     return w / se, w - t_star * se, w + t_star * se
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): what is left of a column
#
# Write `left_over(x, z)`, which fits a line with an intercept to $x$ against $z$, and returns the
# residuals $\tilde x$. `np.polyfit(z, x, 1)` gives the slope and the intercept of that line.

# %% slideshow={"slide_type": "skip"}
def left_over(x, z):
    return ...


pairs = [(exercise, age), (cholesterol[:40], exercise[:40]), (s1[:7], measurements[:7, 5])]
lsq.check(
    left_over,
    [((x, z), lsq.fit_linear(z, x).residuals) for x, z in pairs],
    mistakes={
        "That is the part of x that z predicts. Subtract it from x.": lambda right, x, z: x - right,
        "That is what is left of z. Swap the roles of x and z.": (
            lambda right, x, z: lsq.fit_linear(x, z).residuals
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Here $x$ is the target and $z$ is the feature. A residual is what is observed, minus what is
# predicted.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The result sums to zero, and is perpendicular to $z$.
#
# ```python
# def left_over(x, z):
#     slope, intercept = np.polyfit(z, x, 1)
#     return x - (intercept + slope * z)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): every VIF
#
# Write `vifs(features)`, which returns the variance inflation factor of each column. The array has
# no column of ones, but each of your fits needs an intercept. Which diabetes measurements have a
# VIF above 10?

# %% slideshow={"slide_type": "skip"}
def vifs(features):
    return ...


def r_squared(A, j):
    return lsq.fit_linear(np.delete(A, j, axis=1), A[:, j]).r_squared


tables = [np.column_stack([exercise, age, cholesterol]), measurements[:60], measurements[:25, 2:6]]
lsq.check(
    vifs,
    [((A,), [1 / (1 - r_squared(A, j)) for j in range(A.shape[1])]) for A in tables],
    mistakes={
        "Those are the values of R². The VIF is made from them.": (
            lambda right, A: 1 - 1 / np.array(right)
        ),
        "Your fits have no intercept. Centre the columns, or add a column of ones.": (
            lambda right, A: np.diag(np.linalg.inv(A.T @ A)) * len(A) * A.var(axis=0)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Centre the columns, so that no fit needs an intercept. Then
# $\mathrm{VIF}_j = \|x_j\|^2/\|\tilde x_j\|^2$. `np.delete(A, j, axis=1)` is `A` without column
# `j`, and `np.linalg.lstsq(others, x)[0]` gives a fit's weights.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# On all 442 patients, `s1`, `s2`, `s3` and `s5` are above 10. That is no coincidence: total
# cholesterol is nearly a weighted sum of the other three.
#
# ```python
# def vifs(features):
#     centred = features - features.mean(axis=0)
#     factors = []
#     for j, x in enumerate(centred.T):
#         others = np.delete(centred, j, axis=1)
#         left = x - others @ np.linalg.lstsq(others, x)[0]
#         factors.append((x @ x) / (left @ left))
#     return factors
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): both bands
#
# Write `half_widths(x, y, x0, t_star)` for a line fitted to `x` and `y`. Return two numbers: how
# far the confidence interval reaches on each side of the line at `x0`, and how far the prediction
# interval does.

# %% slideshow={"slide_type": "skip"}
def half_widths(x, y, x0, t_star):
    return ...


def band_case(x, y, x0, t_star):
    line = lsq.fit_linear(x - x0, y)  # its intercept is the height at x0
    noise = np.linalg.norm(line.residuals) / np.sqrt(len(y) - 2)
    return (x, y, x0, t_star), (t_star * line.stderr[0], t_star * np.hypot(line.stderr[0], noise))


lsq.check(
    half_widths,
    [
        band_case(exercise[:8], cholesterol[:8], 4.5, 2.45),
        band_case(exercise, cholesterol, 0.5, 1.99),
        band_case(measurements[:20, 2], progress[:20], 30.0, 2.1),
    ],
    mistakes={
        "Estimate σ² with m − 2, since the line has two weights.": (
            lambda right, x, *_: tuple(np.array(right) * np.sqrt(1 - 2 / len(x)))
        ),
        "The prediction interval has the line's error too, as well as the new point's noise.": (
            lambda right, *_: (right[0], np.sqrt(right[1] ** 2 - right[0] ** 2))
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Find $\hat\sigma$ from the residuals, and $h_0$ from section 3's formula for a line.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The two differ only by the 1 under the square root.
#
# ```python
# def half_widths(x, y, x0, t_star):
#     m = len(x)
#     r = y - np.polyval(np.polyfit(x, y, 1), x)
#     h0 = 1 / m + (x0 - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
#     unit = t_star * np.sqrt(r @ r / (m - 2))
#     return unit * np.sqrt(h0), unit * np.sqrt(1 + h0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): one column too many
#
# A drug is given at random doses. Each unit of dose lowers blood pressure by 2, and each unit of
# blood pressure raises a risk score by 3. Both steps have independent noise, and the drug does
# nothing else. With many patients, what is the weight of the dose when the risk is fitted on the
# dose alone? What is it when blood pressure is a column too? Which answers the question "does the
# drug work?"

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Write the risk in terms of blood pressure, and then in terms of the dose. What can the dose do
# while blood pressure is held fixed?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Alone, the dose has a weight of about $-2 \times 3 = -6$. With blood pressure held fixed, its
# weight is about 0, since the drug works only through blood pressure. The first answers the
# question.
#
# A variable on the path from cause to effect is a **mediator**. In a table of numbers it can look
# exactly like a confounder, but holding it fixed hides the effect that we wanted.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): a bootstrap for a ratio
#
# *Needs "Going further".*
#
# A fitted line crosses zero at $x = -\hat w_0/\hat w_1$. Write `crossing_error(x, y, draws)`, the
# bootstrap standard error of that place. Each row of `draws` lists the rows of one resample. Use
# `np.std(..., ddof=1)`, which divides by one less than the number of resamples.

# %% slideshow={"slide_type": "skip"}
def crossing_error(x, y, draws):
    return ...


def crossing_case(m, resamples):
    x, y = x_uneven[:m], y_uneven[:m]
    draws = np.random.default_rng(m).integers(m, size=(resamples, m))
    lines = [lsq.fit_linear(x[rows], y[rows]) for rows in draws]
    return (x, y, draws), stats.tstd([line.intercept / line.coef[0] for line in lines])


lsq.check(
    crossing_error,
    [crossing_case(20, 30), crossing_case(35, 12), crossing_case(50, 20)],
    mistakes={
        "The scatter of the resampled values is already the standard error. Do not divide it.": (
            lambda right, x, y, draws: right / np.sqrt(len(draws))
        ),
        "Pass `ddof=1` to `np.std`.": lambda right, x, y, draws: (
            right * np.sqrt(1 - 1 / len(draws))
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# For each `rows` in `draws`, fit a line to `x[rows]` and `y[rows]`, and note where it crosses zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The sign of the ratio does not change its scatter. In real work, take a thousand resamples or
# more. If the slope could be near zero, the ratio has huge values now and then, and no standard
# error describes it well.
#
# ```python
# def crossing_error(x, y, draws):
#     lines = [np.polyfit(x[rows], y[rows], 1) for rows in draws]
#     return np.std([-intercept / slope for slope, intercept in lines], ddof=1)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): how far a confounder moves the slope
#
# Fit $y$ on $x$ and $z$, with an intercept, and call the weights $\hat w_x$ and $\hat w_z$. Let $d$
# be the slope of the line fitted to $z$ against $x$. Show that the slope of $y$ against $x$ alone
# is exactly $\hat w_x + \hat w_z d$. When does leaving $z$ out do no harm to the slope? Check the
# formula on section 1's data.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Centre all three variables. Write $y = \hat w_x x + \hat w_z z + r$, and put that into the slope
# $x^\top y / x^\top x$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# With centred variables, and since $x^\top r = 0$,
#
# $$\frac{x^\top y}{x^\top x} = \hat w_x + \hat w_z\,\frac{x^\top z}{x^\top x} = \hat w_x + \hat w_z d.$$
#
# The slope is unchanged if $\hat w_z = 0$, or if $z$ is uncorrelated with $x$. An experiment
# arranges the second: when $x$ is assigned at random, it is nearly uncorrelated with everything
# that was settled before, measured or not.
#
# In section 1, $d$ is `lsq.fit_linear(exercise, age).coef[0]`, and `both.coef @ [1, d]` gives the
# slope of exercise alone.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [14. The standard tools](14_the_standard_tools.ipynb) does one whole analysis in
# scikit-learn, statsmodels and PyTorch.
