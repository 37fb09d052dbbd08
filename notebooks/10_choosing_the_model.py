# %% [markdown] slideshow={"slide_type": "slide"}
# # 10. Choosing the model
#
# Which degree? Which $\lambda$? How many columns? Every choice trades a model that is too stiff to
# follow the signal against one that is supple enough to follow the noise.
#
# The error that matters is the error on data that you have not yet seen, and you have just one data
# set with which to judge it.
#
# **What is that error made of, and how far can you trust an estimate of it?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** split a prediction error into bias, variance and noise, read a
# cross-validation curve together with its uncertainty, and explain why a model with more weights
# than rows can predict well.
#
# **You need** means and variances from [chapter 2](02_normal_equations.ipynb), validation sets from
# [chapter 3](03_polynomial_fitting.ipynb), the minimum-norm solution from
# [chapter 5](05_pseudoinverse.ipynb), and ridge, filter factors and cross-validation from
# [chapter 6](06_ridge_regression.ipynb). One example uses the lasso of
# [chapter 7](07_ridge_vs_lasso.ipynb), and the part on early stopping builds on
# [chapter 8](08_gradient_descent.ipynb).
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import choosing_the_model as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Bias and variance
#
# Imagine repeating an experiment many times. Each time we measure a curve $f$ at the same $m = 25$
# places, with fresh noise of standard deviation $\sigma$, and fit a polynomial.


# %%
def f(x):
    return np.sin(3 * x + 1) + np.exp(-12 * (x - 0.5) ** 2)


x = np.linspace(-1, 1, 25)

# %% [markdown]
# **Predict.** This $f$ is not a polynomial, so each extra degree can come closer to it. Does the
# highest degree predict best? If the noise grows, should the degree go up or down?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree**. Watch the average fit close in on the truth, while the single
# fits spread out round it. Then change the **noise**, and follow the ring at the lowest error.

# %%
figures.bias_and_variance(x, f, sigma=0.2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Three kinds of error
#
# <details><summary>Answer</summary>
#
# No. At $\sigma = 0.2$, degree 6 is best. More noise favours a lower degree: 3 at $\sigma = 0.4$.
#
# </details>
#
# As in chapter 6, $\mathbb{E}$ averages over repeated experiments. At one place $x$, the expected
# squared error on a new measurement $y_{\text{new}}$ is
#
# $$\mathbb{E}\,(y_{\text{new}} - \hat y)^2 =
# \underbrace{(\mathbb{E}\hat y - f)^2}_{\text{bias}^2} +
# \underbrace{\mathbb{E}\,(\hat y - \mathbb{E}\hat y)^2}_{\text{variance}} +
# \underbrace{\sigma^2}_{\text{noise}}.$$
#
# The **bias** is how far the average fit is from the truth. The **variance** is how far single fits
# stray from their average. For least squares with $n$ independent columns, the variance, averaged
# over the $m$ places, is exactly $\sigma^2 n/m$. **Every column costs $\sigma^2/m$**, useful or
# not.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Assume that each measurement is $f + \varepsilon$, where the noise $\varepsilon$
# has mean zero and variance $\sigma^2$, and is independent from one measurement to the next. Add
# and subtract the average prediction:
#
# $$y_{\text{new}} - \hat y = (f - \mathbb{E}\hat y) + (\mathbb{E}\hat y - \hat y) +
# \varepsilon_{\text{new}}.$$
#
# Square this and take the average. The three squares are the three terms above, and the three cross
# terms vanish. The first bracket is a constant, and each of the other two pieces has mean zero,
# which disposes of two cross terms. The last is the product of two independent quantities with mean
# zero, because the fit was made before the new noise was drawn. Nothing here depends on how we fit.
#
# **The price of a column.** Now collect the $m$ places into vectors, so that $y = f + \varepsilon$.
# Let $X$ include the column of ones, so that a polynomial of degree $d$ has $n = d + 1$. Least
# squares projects $y$ on the columns of $X$:
#
# $$\hat y = Py = Pf + P\varepsilon.$$
#
# The average fit is $Pf$, the fit to data with no noise at all. So the mean squared bias is
# $\frac1m\|Pf - f\|^2$, which can only fall as columns are added. The fit strays from its average
# by $P\varepsilon$. Take an orthonormal basis $q_1, \dots, q_n$ of the column space. Then
# $\|P\varepsilon\|^2 = \sum_j (q_j^\top\varepsilon)^2$, and each $q_j^\top\varepsilon$ has mean
# zero and variance $\sigma^2\|q_j\|^2 = \sigma^2$. The sum has average $n\sigma^2$. Divide by $m$.
#
# A column is therefore worth having when it removes more than $\sigma^2/m$ of squared bias. More
# rows make every column cheaper. All this holds at the places where we measured. Between them, and
# above all beyond them, the variance can be far larger.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Repeat the experiment 20,000 times at degree 3, and compare with the formulas.

# %%
rng = np.random.default_rng(0)
m, n, sigma = len(x), 4, 0.4
X = np.vander(x, n, increasing=True)
P = X @ lsq.pinv(X)
Y, Y_new = f(x) + sigma * rng.normal(size=(2, 20_000, m))  # one experiment in each row
Y_hat = Y @ P.T

bias2, variance = np.mean((P @ f(x) - f(x)) ** 2), sigma**2 * n / m
print(f"bias²     {np.mean((Y_hat.mean(axis=0) - f(x)) ** 2):.3f}   formula {bias2:.3f}")
print(f"variance  {Y_hat.var(axis=0).mean():.3f}   formula {variance:.3f}")
print(f"error     {np.mean((Y_new - Y_hat) ** 2):.3f}   formula {bias2 + variance + sigma**2:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Cross-validation is noisy too
#
# In real life we do not know $f$, and we have one sample. **$k$-fold cross-validation** shuffles
# its rows into $k$ folds, scores each fold with a fit to the others, and averages the $k$ errors.
#
# Here is one sample of 40 rows, for ridge on the standardised powers $x, \dots, x^{10}$.

# %%
rng = np.random.default_rng(2)
x_one = np.linspace(-1, 1, 40)
y_one = f(x_one) + 0.4 * rng.normal(size=40)
lams = np.geomspace(1e-6, 10, 43)

# %% [markdown]
# **Predict.** Keep the data, and only shuffle the rows into different folds. Will the best
# $\lambda$ move by about 10%, by a factor of 2, or by a factor of 10 or more?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **folds** and see how their curves disagree. Move **λ** to either
# end. Then change the **shuffle**, and watch the black dot at the lowest point of the mean.

# %%
figures.folds(x_one, y_one, degree=10, lams=lams, k=5)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The one-standard-error rule
#
# <details><summary>Answer</summary>
#
# By a factor of 10 or more. The floor of the valley is so flat that chance decides its lowest
# point.
#
# </details>
#
# The curve is a mean of $k$ fold errors $e_1, \dots, e_k$, and a mean has a **standard error**:
#
# $$\mathrm{CV} = \frac1k \sum_i e_i, \qquad\qquad
# \mathrm{SE} = \frac{1}{\sqrt k}\,\sqrt{\frac{1}{k - 1} \sum_i (e_i - \mathrm{CV})^2}.$$
#
# Go up one SE from the lowest point, to the green dotted line. Count every model under that line as
# a tie, and **take the simplest**: the largest $\lambda$, or the lowest degree.

# %% [markdown] slideshow={"slide_type": "skip"}
# **What the rule assumes.** A mean of $k$ independent numbers has $1/k$ of their variance, which is
# where the $\sqrt k$ comes from. The fold errors are not quite independent, since any two of the
# fits share most of their rows. So the SE is a rough guide, and the rule is a convention. It does
# not promise a smaller error. It risks a little accuracy for a simpler model. Exercise 2 looks at
# the other reason for caution: the SE of one curve is not the SE of the difference between two
# models.
#
# **Which $k$?** Each fit sees only the share $(k - 1)/k$ of the rows, and fewer rows mean more
# variance. So cross-validation tends to overstate the error of the final fit, which is made with
# all of them, and most of all when $k$ is small. A large $k$ costs more fits. Five and ten are the
# usual compromises.

# %% slideshow={"slide_type": "skip"}
X_dia, y_dia, names = datasets.diabetes(quadratic=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The rule at work on the diabetes problem, with its 64 columns and the lasso.

# %%
cv = lsq.cross_validate(X_dia, y_dia, "l1", lams=np.geomspace(1, 100, 31), folds=10)
mean = cv.fold_errors.mean(axis=0)  # fold_errors has a row for each fold
se = cv.fold_errors.std(axis=0, ddof=1) / np.sqrt(10)
lowest = mean.argmin()
simplest = np.flatnonzero(mean <= mean[lowest] + se[lowest]).max()

for rule, i in [("lowest", lowest), ("one SE", simplest)]:
    kept = np.count_nonzero(lsq.fit_lasso(X_dia, y_dia, cv.lams[i]).coef)
    print(f"{rule}: λ = {cv.lams[i]:5.2f}   MSE = {mean[i]:.0f} ± {se[i]:.0f}   {kept} weights")
print(f"cv.best_lam: {cv.best_lam:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Double descent
#
# Five hidden quantities determine $y$, apart from noise. We cannot see them, but we have 300 noisy
# sensors, each responding to its own blend of the five. A training set has only $m = 30$ rows.

# %%
rng = np.random.default_rng(3)
hidden = rng.normal(size=(1030, 5))
sensors = hidden @ rng.normal(size=(5, 300)) / np.sqrt(5) + 0.7 * rng.normal(size=(1030, 300))
target = hidden.sum(axis=1) + 0.7 * rng.normal(size=1030)  # mean zero, so no intercept

X_sets, y_sets = sensors[:630].reshape(21, 30, 300), target[:630].reshape(21, 30)  # 21 sets
X_test, y_test = sensors[630:], target[630:]

# %% [markdown]
# **Predict.** Fit the first $n$ sensors with $w = X^+y$. From $n = 30$ on, the fit passes through
# every training row, noise and all. Which has the lowest test error: $n = 10$, $30$ or $300$?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move **n** through 30 and on to 300, and watch the length of $w$. Then go back to 30
# and raise **λ**. Each curve is the median over the 21 training sets.

# %%
figures.double_descent(X_sets, y_sets, X_test, y_test)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The peak is a small singular value
#
# <details><summary>Answer</summary>
#
# $n = 300$, and $n = 30$ is by far the worst. The error descends twice, with a peak at $n = m$.
#
# </details>
#
# Summing over the non-zero singular values $\sigma_i$ of $X$, with their singular vectors $u_i$ and
# $v_i$, the minimum-norm fit and ridge are
#
# $$X^+y = \sum_i \frac{1}{\sigma_i}\,(u_i^\top y)\,v_i, \qquad\qquad
# w_{\text{ridge}} = \sum_i \frac{\sigma_i}{\sigma_i^2 + m\lambda}\,(u_i^\top y)\,v_i.$$
#
# A square random matrix is usually close to singular, so the noise in $y$ is divided by a tiny
# $\sigma_i$. Further columns lift the smallest $\sigma_i$ again: there are now many exact fits, and
# the shortest of them is tame. Ridge never divides by a tiny number, and with enough $\lambda$ has
# no peak.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Why the smallest singular value dips.** While $n \le m$, the smallest singular value is the
# least $\|Xv\|$ over unit vectors $v$. A new column gives $v$ more freedom, so that least value can
# only fall. Once $n \ge m$, it is the least $\|X^\top u\|$ over unit vectors $u$. A new column now
# adds one more square to $\|X^\top u\|^2$ for every $u$, so the value can only rise. The low point
# is at $n = m$, whatever the data.
#
# **Why that matters.** Noise of variance $\sigma^2$ in $y$ gives each $u_i^\top y$ that same
# variance. (A plain $\sigma$ is the noise, and $\sigma_i$ is a singular value.) The $v_i$ are
# orthonormal, so the noise adds $\sigma^2 \sum_i 1/\sigma_i^2$ to the average of $\|w\|^2$. The
# training rows hide this, because $X$ multiplies each $v_i$ by $\sigma_i$ again. A new row has no
# reason to be small along $v_i$, and feels the full effect. Ridge's multiplier
# $\sigma_i/(\sigma_i^2 + m\lambda)$ is largest at $\sigma_i^2 = m\lambda$, and so never exceeds
# $1/(2\sqrt{m\lambda})$.
#
# **Section 1 still holds.** The error is still squared bias plus variance plus noise. But the
# formula $\sigma^2 n/m$ was for independent columns, and for predictions at the training rows. At
# new rows, beyond $n = m$, the number of columns no longer tells us the variance.
#
# The second descent need not go lower than the first. It does here because every new sensor carries
# more news of the same five quantities. Columns of pure noise would also bring the error down from
# the peak, but only towards that of predicting zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** One training set, with worse luck at $n = 30$ than most. Ridge has $\lambda = 0.3$.

# %%
print("   n  smallest σᵢ    ‖w‖   test MSE   with ridge")
for n in (3, 10, 25, 30, 35, 100, 300):
    X, y = X_sets[0, :, :n], y_sets[0]
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    w, w_ridge = (Vt.T @ (s / (s**2 + 30 * lam) * (U.T @ y)) for lam in (0, 0.3))
    assert np.allclose(w, lsq.lstsq(X, y))
    plain, ridge = (np.mean((X_test[:, :n] @ v - y_test) ** 2) for v in (w, w_ridge))
    print(f"{n:4} {s[-1]:12.2f} {np.linalg.norm(w):6.2f} {plain:10.2f} {ridge:12.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Leave-one-out for the price of one fit
#
# With $k = m$, each fold is a single row. This is **leave-one-out** cross-validation. It needs no
# shuffle, and each fit has nearly all the data. It seems to need $m$ fits, but for least squares
# and ridge one is enough.
#
# Ridge's predictions are linear in $y$. With $X_c$ for the centred columns and $\mathbf 1$ for a
# column of ones,
#
# $$\hat y = Hy, \qquad H = \tfrac1m \mathbf 1\mathbf 1^\top +
# X_c\,(X_c^\top X_c + m\lambda I)^{-1} X_c^\top.$$
#
# $H$ is called the **hat matrix**, since it puts the hat on $y$. (It is no relation of the
# Hessian.) Its first term is the intercept's doing. At $\lambda = 0$, $H$ is the projector $P$.
#
# Let $p_i$ be the prediction for row $i$ from the fit that leaves row $i$ out. Now put that row
# back, but with $p_i$ in place of $y_i$. The fit already passes through this new point, so the
# point adds nothing to its objective, and can only add to that of any rival. The fit stays as it
# is. But it is now a fit to all $m$ rows, so $H$ applies. Changing $y_i$ to $p_i$ changes
# prediction $i$ by $H_{ii}(p_i - y_i)$, and therefore
#
# $$p_i = \hat y_i + H_{ii}\,(p_i - y_i).$$
#
# Subtract both sides from $y_i$, write $r_i = y_i - \hat y_i$, and solve:
#
# $$y_i - p_i = \frac{r_i}{1 - H_{ii}}.$$
#
# The leave-one-out residual is the ordinary residual, enlarged to undo the row's pull on its own
# prediction. The argument needs the penalty to stay the same when the row leaves. So the columns
# must not be standardised afresh, and the multiplier $m\lambda$ must not change: a fit to $m - 1$
# rows has to use $\lambda m/(m - 1)$. With that, the shortcut is exact, unless $H_{ii} = 1$. That
# can happen at $\lambda = 0$, when the other rows do not determine $p_i$.


# %% slideshow={"slide_type": "skip"}
def by_refitting(X, y, lam):
    m, misses = len(y), []
    for i in range(m):
        fit = lsq.fit_ridge(np.delete(X, i, axis=0), np.delete(y, i), lam * m / (m - 1))
        misses.append(y[i] - fit.intercept - X[i] @ fit.coef)
    return np.mean(np.square(misses))


m, lam = len(y_dia), 0.25
Xc = X_dia - X_dia.mean(axis=0)
H = 1 / m + Xc @ np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(64), Xc.T)
r = y_dia - H @ y_dia
found = lsq.cross_validate(X_dia, y_dia, "l2", [lam * m / (m - 1)], folds=m, standardize=False)

print(f"training error:           {np.mean(r**2):.3f}")
print(f"leave-one-out, one fit:   {np.mean((r / (1 - np.diag(H))) ** 2):.3f}")
print(f"leave-one-out, {m} fits:  {by_refitting(X_dia, y_dia, lam):.3f}")
print(f"lsq.cross_validate:       {found.errors[0]:.3f}")  # it takes the shortcut too

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Stopping early is a kind of ridge
#
# Take 300 of the diabetes patients for training, centre the data with their means, and keep the
# other 142 for validation. Run gradient descent on the plain MSE, starting from $w = 0$.
#
# **Predict.** With a safe step size, the training error falls at every step. What does the
# validation error do?
#
# **Explore.** Raise the number of **steps**. On the left, the filter factors say how much of the
# least-squares solution has arrived along each singular vector. Compare them with ridge's.

# %% slideshow={"slide_type": "skip"}
train, val = np.split(np.random.default_rng(0).permutation(442), [300])
X_centred, y_centred = X_dia - X_dia[train].mean(axis=0), y_dia - y_dia[train].mean()
X_train, y_train, X_val, y_val = X_centred[train], y_centred[train], X_centred[val], y_centred[val]

# %% slideshow={"slide_type": "skip"}
figures.early_stopping(X_train, y_train, X_val, y_val)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# It falls, and then rises again as descent heads for least squares, which overfits. (After 10,000
# steps it is still far from there: the leftmost factor has hardly left zero.) Stopping at the
# bottom does about as well as the best ridge fit.
#
# </details>
#
# The singular vectors $v_i$ are the eigenvectors of the MSE's Hessian, $\frac2m X^\top X$, and the
# curvature along $v_i$ is $2\sigma_i^2/m$. Chapter 8 showed that a step of size $\eta$ multiplies
# the error $w - \hat w$ along $v_i$ by $1 - 2\eta\sigma_i^2/m$. We start from zero, where the error
# is $-\hat w$. So after $t$ steps, $w$ holds a share of $\hat w$'s component along $v_i$, just as
# it does in ridge:
#
# $$\text{descent: } 1 - \Bigl(1 - \frac{2\eta\sigma_i^2}{m}\Bigr)^t \qquad\qquad
# \text{ridge: } \frac{\sigma_i^2}{\sigma_i^2 + m\lambda}.$$
#
# With $\eta = 1/L$, as in the figure, both are near 1 for large $\sigma_i$ once a few steps have
# passed. For small $\sigma_i$ the first is close to $2\eta t\,\sigma_i^2/m$ and the second to
# $\sigma_i^2/(m\lambda)$. These agree when
#
# $$\lambda = \frac{1}{2\eta t},$$
#
# which is the $\lambda$ that the figure uses. Training for longer is like weakening the penalty.
# The two are alike, though not equal: in between, descent's factors rise more steeply. Choosing $t$
# by the validation error is called **early stopping**.

# %% slideshow={"slide_type": "skip"}
m, t = len(y_train), 30
U, s, Vt = np.linalg.svd(X_train, full_matrices=False)
lr = m / (2 * s[0] ** 2)  # 1/L
w = np.zeros(64)
for _ in range(t):
    w -= lr * 2 / m * X_train.T @ (X_train @ w - y_train)

factors = 1 - (1 - 2 * lr * s**2 / m) ** t
print("the loop agrees with the formula:", np.allclose(w, Vt.T @ (factors * (U.T @ y_train) / s)))
for name, weights in [
    (f"{t} steps", w),
    ("ridge", lsq.fit_ridge(X_train, y_train, 1 / (2 * lr * t)).coef),
    ("least squares", lsq.lstsq(X_train, y_train)),
]:
    print(f"{name:14} validation MSE = {np.mean((X_val @ weights - y_val) ** 2):.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# All three are **leaks**: the fit learns something about the rows on which it will be scored. The
# first two have the same cure. Whatever learns from data is part of the fit, and belongs inside the
# loop over the folds.
#
# **Selecting columns before the split.** Here $y$ and all 2,000 columns are pure noise, so nothing
# can predict $y$, and no method can expect an MSE below 1. Keep the ten columns most correlated
# with $y$, cross-validate afterwards, and you will seem to have made a discovery. Those columns
# were chosen for agreeing with the held-out rows too.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(1)
X_noise, y_noise = rng.normal(size=(50, 2000)), rng.normal(size=50)


def best_ten(X, y):
    return np.argsort(abs((y - y.mean()) @ X / X.std(axis=0)))[-10:]


before, inside = [], []
for test in np.array_split(np.arange(50), 5):
    X, y = np.delete(X_noise, test, axis=0), np.delete(y_noise, test)
    for scores, kept in [(before, best_ten(X_noise, y_noise)), (inside, best_ten(X, y))]:
        predictions = lsq.fit_linear(X[:, kept], y).predict(X_noise[test][:, kept])
        scores.append(np.mean((y_noise[test] - predictions) ** 2))
print(f"selected before the split: MSE = {np.mean(before):.2f}")
print(f"selected inside each fold: MSE = {np.mean(inside):.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Standardising before the split.** This leak does not involve $y$, and on tidy data it is tiny.
# It grows when one row can change a column's scale. Suppose that one patient's body mass index has
# lost its decimal point. Standardised with all the rows, that column is squashed, ridge gives it
# little say, and the prediction for the faulty row stays tame. The held-out row has warned the fit
# that it is coming, which no future row will do. `lsq.cross_validate` standardises inside each fold
# unless told not to.

# %% slideshow={"slide_type": "skip"}
X_tidy, _, _ = datasets.diabetes()
X_slip = X_tidy.copy()
X_slip[0, 2] *= 10  # 32.1 becomes 321
for name, X in [("tidy", X_tidy), ("one slip", X_slip)]:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    before = lsq.cross_validate(Z, y_dia, "l2", [1.0], folds=10, standardize=False).errors[0]
    inside = lsq.cross_validate(X, y_dia, "l2", [1.0], folds=10).errors[0]
    print(f"{name:9} standardised before: {before:.0f}   inside each fold: {inside:.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Splitting rows that belong together.** Enter each patient twice, as if from two visits. There is
# no new information, but most held-out rows now have a twin in the training set. Cross-validation
# rewards memory: it reports a lower error and asks for less penalty. Keep all of a patient's rows
# in one fold. Neighbouring rows of a time series are near-twins too, as
# [chapter 12](12_your_own_data.ipynb) shows.

# %% slideshow={"slide_type": "skip"}
for name, rows in [("once", np.arange(442)), ("twice", np.repeat(np.arange(442), 2))]:
    found = lsq.cross_validate(X_dia[rows], y_dia[rows], "l2", np.geomspace(1e-3, 10, 41), folds=10)
    print(f"each patient {name:5}:  best λ = {found.best_lam:.3f}   MSE = {found.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - The error on new data is bias² + variance + noise. In least squares each column adds
#   $\sigma^2/m$ of variance at the training rows, and has to earn it back in bias.
# - A cross-validation curve is an estimate. Among models within one standard error of the best,
#   take the simplest.
# - The minimum-norm fit is at its worst near $n = m$, where $X$ is nearly singular. Ridge flattens
#   that peak.
# - Ridge predicts $\hat y = Hy$, and leaving row $i$ out turns its residual $r_i$ into
#   $r_i/(1 - H_{ii})$.
# - Stopping descent after $t$ steps of size $\eta$ is much like ridge with $\lambda = 1/(2\eta t)$.
# - Whatever learns from the data belongs inside the folds.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: when the wrong model wins
#
# The truth is the line $f = 0.1x$, measured with $\sigma = 1$ at $m$ places whose $x$ have mean 0
# and mean square 1. Compare the fits of degree 0 and degree 1. How many rows do you need before the
# true model predicts better than the wrong one?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The average fit is the fit to data with no noise. What constant fits $0.1x$ best?
#
# </details>
# <details><summary>Solution</summary>
#
# The best constant is 0, so degree 0 has squared bias $0.01$, and its one column gives variance
# $1/m$. The line has no bias, and variance $2/m$. It wins only when $1/m < 0.01$, which takes more
# than 100 rows. The model that predicts best need not be the true one, and it changes with the
# amount of data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: compare fold by fold
#
# Some folds are hard for every model, and that inflates each model's standard error without making
# it any harder to see which is better. Write `gap(first, second)`. Given two models' errors on the
# same folds, it returns how much worse the second is on average, and the standard error of that
# difference. Replace the `...` with your answer and run the cell. What does the last case, section
# 2's two lasso fits, tell you?


# %% slideshow={"slide_type": "skip"}
def gap(first, second):
    return ...


lsq.check(
    gap,
    [
        ((np.array([1.0, 5, 9]), np.array([2.0, 7, 12])), (2, 0.57735)),
        ((np.array([10.0, 20, 30, 40]), np.array([9.0, 19, 29, 35])), (-2, 1)),
        ((cv.fold_errors[:, lowest], cv.fold_errors[:, simplest]), (137.04, 35.018)),
    ],
    tolerance=1e-3,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Subtract first, so that you have one number for each fold. Mind the $k - 1$.
#
# </details>
# <details><summary>Solution</summary>
#
# ```python
# def gap(first, second):
#     differences = second - first
#     return differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))
# ```
#
# For the two lasso fits the gap is 137 ± 35, and that standard error is much smaller than either
# fit's own. The simpler model probably is a little worse. The one-standard-error rule is generous
# to simplicity.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: double descent with one row
#
# There is one training row $x$, with $n$ entries, and its target $y$ is pure noise of variance
# $\sigma^2$. Find the minimum-norm $w$. New rows have independent Gaussian entries with mean 0 and
# variance 1, and their targets are more of the same noise. Keeping $x$ fixed, find the expected
# test MSE. If $x$ was drawn like the new rows, what do you expect at $n = 1$, and for large $n$?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The shortest $w$ with $x^\top w = y$ is a multiple of $x$. A new row's prediction has variance
# $\|w\|^2$.
#
# </details>
# <details><summary>Solution</summary>
#
# We have $w = y\,x/\|x\|^2$, so $\|w\|^2 = y^2/\|x\|^2$. The prediction and the new target are
# independent with mean zero, so their variances add, and the expected test MSE is
#
# $$\sigma^2 + \frac{\sigma^2}{\|x\|^2}.$$
#
# At $n = 1 = m$, the single entry of $x$ is often close to zero, and the error is then huge. For
# large $n$, $\|x\|^2$ is close to $n$, and the error comes down to about $\sigma^2(1 + 1/n)$. The
# fit still passes through the noise, but spreads it so thinly over the weights that it does little
# harm.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: ridge's side of the bargain
#
# Write `ridge_trade(X, truth, sigma, lam)`. The targets are the vector `truth` plus independent
# noise of standard deviation `sigma`. They are fitted to the columns of `X` by ridge, with a free
# intercept and no standardising. Return the squared bias and the variance, each averaged over the
# rows. Use no random numbers.


# %% slideshow={"slide_type": "skip"}
def ridge_trade(X, truth, sigma, lam):
    return ...


X = np.column_stack([x, x**2, x**3])
lsq.check(
    ridge_trade,
    [
        ((X, f(x), 0.4, 0.0), (0.017938, 0.0256)),
        ((X, f(x), 0.4, 0.1), (0.29108, 0.012742)),
        ((X + 5, f(x) + 2, 0.8, 1.0), (0.66451, 0.028846)),
    ],
    tolerance=1e-3,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The fit is $Hf + H\varepsilon$. What is the variance of $\sum_j H_{ij}\varepsilon_j$?
#
# </details>
# <details><summary>Solution</summary>
#
# The average fit is $Hf$. Prediction $i$ has variance $\sigma^2\sum_j H_{ij}^2$, since the
# variances of independent terms add. The first case is section 1's cubic. In the second, the
# penalty halves the variance, but adds far more in bias: a model with four columns and this little
# noise needs no such penalty.
#
# ```python
# def ridge_trade(X, truth, sigma, lam):
#     m, n = X.shape
#     Xc = X - X.mean(axis=0)
#     H = 1 / m + Xc @ np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(n), Xc.T)
#     return np.mean((H @ truth - truth) ** 2), sigma**2 * np.sum(H**2) / m
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: the whole leave-one-out curve
#
# Write `loo_curve(X, y, lams)`, the array of what `by_refitting` gives for each $\lambda$: ridge's
# leave-one-out MSE. Use one SVD, solve no system, and never form $H$.


# %% slideshow={"slide_type": "skip"}
def loo_curve(X, y, lams):
    return ...


lams, cases = np.array([0.01, 0.3, 10]), []
for X, y in [(np.c_[x, x**2], Y[0]), (X_tidy[:20], y_dia[:20]), (X_sets[0, :, :50], y_sets[0])]:
    cases.append(((X, y, lams), [by_refitting(X, y, lam) for lam in lams]))
lsq.check(loo_curve, cases)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Put $X_c = U\Sigma V^\top$ into $H$. What is left between $U$ and $U^\top$ is a diagonal matrix
# that you have met before.
#
# </details>
# <details><summary>Solution</summary>
#
# Call ridge's filter factors $\phi_j = \sigma_j^2/(\sigma_j^2 + m\lambda)$. Then the hat matrix is
# $\frac1m\mathbf 1\mathbf 1^\top + U \operatorname{diag}(\phi)\,U^\top$. So
# $H_{ii} = \frac1m + \sum_j \phi_j U_{ij}^2$. Below, each $\lambda$ has a row of factors.
#
# ```python
# def loo_curve(X, y, lams):
#     m = len(y)
#     U, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
#     factors = s**2 / (s**2 + m * lams[:, None])
#     residuals = y - y.mean() - (factors * (U.T @ y)) @ U.T
#     diagonals = 1 / m + factors @ (U**2).T
#     return np.mean((residuals / (1 - diagonals)) ** 2, axis=1)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: a whole fold without refitting
#
# Extend the shortcut from one row to several. Write `fold_misses(H, y, fold)`, which returns $y$
# less the prediction on the rows listed in `fold`, for the fit that leaves all of those rows out.
# You are given the hat matrix of the full fit, but not $X$.


# %% slideshow={"slide_type": "skip"}
def fold_misses(H, y, fold):
    return ...


cases = []
for fold in ([0, 1], [5, 50, 300], list(range(398, 442))):
    X, y = np.delete(X_dia, fold, axis=0), np.delete(y_dia, fold)
    refit = lsq.fit_ridge(X, y, 0.25 * 442 / len(y))
    cases.append(((H, y_dia, fold), y_dia[fold] - refit.predict(X_dia[fold])))
lsq.check(fold_misses, cases)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Replace every $y_i$ in the fold by its held-out prediction at once. `H[np.ix_(fold, fold)]` picks
# out a square block.
#
# </details>
# <details><summary>Solution</summary>
#
# Call the fold $F$ and its held-out predictions $p$. As before, putting the rows back with $p$ in
# place of $y_F$ leaves the fit alone, so $p = \hat y_F + H_{FF}\,(p - y_F)$. Subtracting from $y_F$
# gives $(I - H_{FF})(y_F - p) = r_F$, a system only as large as the fold.
#
# ```python
# def fold_misses(H, y, fold):
#     r = y - H @ y
#     return np.linalg.solve(np.eye(len(fold)) - H[np.ix_(fold, fold)], r[fold])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [11. Weights and outliers](11_weights_and_outliers.ipynb) asks what to do when some rows
# deserve less trust than others, and meets $H_{ii}$ again.
