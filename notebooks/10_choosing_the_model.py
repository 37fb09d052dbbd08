# %% [markdown] slideshow={"slide_type": "slide"}
# # 10. Choosing the model
#
# Which degree? Which $\lambda$? How many columns? Choosing such hyperparameters is called **model
# selection**.
#
# The aim is a low **generalisation error**, on data that you have not yet seen. But you have just
# one data set.
#
# **What is that error made of, and how far can you trust an estimate of it?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** split a prediction error into bias, variance and noise, read a
# cross-validation curve together with its uncertainty, and explain why a model with more weights
# than rows can predict well.
#
# **You need** means and variances from the [probability primer](00b_probability_primer.ipynb),
# validation sets from [chapter 3](03_polynomial_fitting.ipynb), the minimum-norm solution from
# [chapter 5](05_pseudoinverse.ipynb), and ridge, filter factors and cross-validation from
# [chapter 6](06_ridge_regression.ipynb). One example uses the lasso of
# [chapter 7](07_ridge_vs_lasso.ipynb), and the part on early stopping builds on
# [chapter 8](08_gradient_descent.ipynb). The [glossary](../docs/glossary.md) lists the terms.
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
# Repeat an experiment many times: measure a curve $f$ at the same $m = 25$ places, with fresh noise
# of standard deviation $\sigma$, and fit a polynomial.


# %%
def f(x):
    return np.sin(3 * x + 1) + np.exp(-12 * (x - 0.5) ** 2)


x = np.linspace(-1, 1, 25)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** This $f$ is not a polynomial, so each extra degree can come closer to it. If the
# noise grows, what happens to the degree that predicts best?
#
# <details class="option"><summary>It falls</summary>
#
# ✓ Each extra weight picks up some noise. With more noise, fewer weights are worth having.
#
# </details>
# <details class="option"><summary>It rises, because noisier data need a more flexible curve</summary>
#
# ✗ The extra flexibility would be spent on the noise, which new measurements do not share.
#
# </details>
# <details class="option"><summary>It stays the same, because the curve behind the data is the same</summary>
#
# ✗ What a degree gains depends on $f$ alone. What it loses, by following the noise, grows with
# $\sigma$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree**. Watch the average fit approach the truth, while the single fits
# spread out round it. Then change the **noise**, and follow the ring at the lowest error.

# %%
figures.bias_and_variance(x, f, sigma=0.2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Three kinds of error
#
# More noise favours a lower degree: 6 at $\sigma = 0.2$, and 3 at $\sigma = 0.4$.
#
# Write $\mathbb{E}$ for the average over repeated experiments. At one place $x$, the expected
# squared error on a new measurement $y_{\text{new}}$ has the **bias–variance decomposition**
#
# $$\mathbb{E}\,(y_{\text{new}} - \hat y)^2 =
# \underbrace{(\mathbb{E}\hat y - f)^2}_{\text{bias}^2} +
# \underbrace{\mathbb{E}\,(\hat y - \mathbb{E}\hat y)^2}_{\text{variance}} +
# \underbrace{\sigma^2}_{\text{noise}}.$$
#
# The **bias** is how far the average fit is from the truth. The **variance** is how far single fits
# are from their average. The noise is the **irreducible error**, which no model can remove.
#
# For ordinary least squares with $n$ independent columns, counting the column of ones, the variance
# averaged over the $m$ places is exactly $\sigma^2 n/m$. **Every column adds $\sigma^2/m$**, useful
# or not.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Assume that each measurement is $f + \varepsilon$, where the noise $\varepsilon$
# has mean zero and variance $\sigma^2$, and is independent from one measurement to the next. Add
# and subtract the average prediction:
#
# $$y_{\text{new}} - \hat y = (f - \mathbb{E}\hat y) + (\mathbb{E}\hat y - \hat y) +
# \varepsilon_{\text{new}}.$$
#
# Square this and take the average. The three squares are the three terms above. The cross terms
# vanish, because the first bracket is a constant, and the other two pieces are independent with
# mean zero: the fit was made before the new noise was drawn. Nothing here depends on how we fit.
#
# **The variance of each column.** Now collect the $m$ places into vectors, so that
# $y = f + \varepsilon$. Let $X$ include the column of ones, so that a polynomial of degree $d$ has
# $n = d + 1$. Least squares projects $y$ on the columns of $X$:
#
# $$\hat y = Py = Pf + P\varepsilon.$$
#
# The average fit is $Pf$, the fit to data with no noise at all. So the mean squared bias is
# $\frac1m\|Pf - f\|^2$, which can only fall as columns are added. The fit differs from its average
# by $P\varepsilon$. Take an **orthonormal basis** of the column space: $n$ perpendicular vectors
# $q_1, \dots, q_n$ of length 1 that span it. Then
# $\|P\varepsilon\|^2 = \sum_j (q_j^\top\varepsilon)^2$, and each $q_j^\top\varepsilon$ has mean
# zero and variance $\sigma^2\|q_j\|^2 = \sigma^2$. The sum has average $n\sigma^2$. Divide by $m$.
#
# A column is therefore worth having when it removes more than $\sigma^2/m$ of squared bias, and
# with more rows that is easier to do. All this holds at the places where we measured. Between them,
# and above all beyond them, the variance can be far larger.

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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You fit a cubic to four measurements at each place instead of one. Which part of
# the error falls?
#
# <details class="option"><summary>The squared bias</summary>
#
# ✗ The average fit is the best cubic for $f$ at those places, however often you measure there.
#
# </details>
# <details class="option"><summary>The variance</summary>
#
# ✓ It is $\sigma^2 n/m$, so four times the rows leave a quarter of it.
#
# </details>
# <details class="option"><summary>The noise</summary>
#
# ✗ A new measurement is as noisy as ever. More rows improve the fit, not the instrument.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Cross-validation on one sample
#
# In practice we have just one sample. **$k$-fold cross-validation** shuffles its rows into $k$
# folds, scores each fold with a fit to the others, and averages the $k$ errors.
#
# We try ridge on 40 rows of the standardised powers $x, \dots, x^{10}$.

# %%
rng = np.random.default_rng(2)
x_one = np.linspace(-1, 1, 40)
y_one = f(x_one) + 0.4 * rng.normal(size=40)
lams = np.geomspace(1e-6, 10, 43)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Shuffle the same rows into different folds. How far can the best $\lambda$ move?
#
# <details class="option"><summary>Not at all, since every row is still held out once</summary>
#
# ✗ Each row is, but it is predicted by a fit to different rows. The average error changes.
#
# </details>
# <details class="option"><summary>By about 10%</summary>
#
# ✗ The *error* changes only modestly. But where a curve is flat, a small change in height moves its
# lowest point a long way.
#
# </details>
# <details class="option"><summary>By a factor of 10 or more</summary>
#
# ✓ Many values of $\lambda$ predict almost equally well, and chance decides among them.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **folds** and see how their curves disagree. Move **λ** to either
# end. Then change the **shuffle**, and watch the black dot at the lowest point of the mean.

# %%
figures.folds(x_one, y_one, degree=10, lams=lams, k=5)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The one-standard-error rule
#
# The cross-validation curve is so flat that chance moves the best $\lambda$ by a factor of 10 or
# more.
#
# As a mean of $k$ fold errors $e_1, \dots, e_k$, it has a **standard error**:
#
# $$\mathrm{CV} = \frac1k \sum_i e_i, \qquad\qquad
# \mathrm{SE} = \frac{1}{\sqrt k}\,\sqrt{\frac{1}{k - 1} \sum_i (e_i - \mathrm{CV})^2}.$$
#
# Models within one SE of the lowest (under the green dotted line) count as a tie. **Take the
# simplest**: the largest $\lambda$, or the lowest degree.

# %% [markdown] slideshow={"slide_type": "skip"}
# **What the rule assumes.** A mean of $k$ independent numbers has $1/k$ of their variance, which is
# where the $\sqrt k$ comes from. The fold errors are not quite independent, since any two of the
# fits share most of their rows. So the SE is a rough guide, and the rule is a convention, which
# risks a little accuracy for a simpler model. Nor is the SE of one curve that of the difference
# between two models (exercise 4).
#
# **Which $k$?** Each fit sees only the share $(k - 1)/k$ of the rows, and fewer rows mean more
# variance. So cross-validation tends to overstate the error of the final fit, which is made with
# all of them, and most of all when $k$ is small. A large $k$ costs more fits. Five and ten are the
# usual compromises.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The rule for the lasso, on the 64 diabetes columns.

# %%
X_dia, y_dia, names = datasets.diabetes(quadratic=True)
cv = lsq.cross_validate(X_dia, y_dia, "l1", np.geomspace(1, 100, 31), folds=10, standardize=True)
mean = cv.fold_errors.mean(axis=0)  # fold_errors has a row for each fold
se = cv.fold_errors.std(axis=0, ddof=1) / np.sqrt(10)
lowest = mean.argmin()
simplest = np.flatnonzero(mean <= mean[lowest] + se[lowest]).max()

for rule, i in [("lowest", lowest), ("one SE", simplest)]:
    kept = np.count_nonzero(lsq.fit_lasso(X_dia, y_dia, cv.lams[i]).coef)
    print(f"{rule}: λ = {cv.lams[i]:5.2f}   MSE = {mean[i]:.0f} ± {se[i]:.0f}   {kept} weights")
print(f"cv.best_lam: {cv.best_lam:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** At $\lambda = 0.01$, 0.1, 1 and 10, cross-validation gives errors of 5.2, 5.0,
# 5.3 and 6.1, each with a standard error of 0.4. Which $\lambda$ does the one-standard-error rule
# choose?
#
# <details class="option"><summary>0.01</summary>
#
# ✗ That is a tie too, but a smaller $\lambda$ gives the more flexible model.
#
# </details>
# <details class="option"><summary>0.1</summary>
#
# ✗ That has the lowest error. The rule goes on to the simplest model whose error is at most 5.4.
#
# </details>
# <details class="option"><summary>1</summary>
#
# ✓ It is the largest $\lambda$ whose error is at most $5.0 + 0.4$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# The fit must learn nothing about the held-out rows. Breaking this rule is **data leakage**.
#
# **Quick check.** Each patient has five rows, from five visits. To predict for new patients, how
# should you make the folds?
#
# <details class="option"><summary>Keep each patient's rows in one fold</summary>
#
# ✓ Each held-out patient is then new to the fit. `lsq.cross_validate(..., groups=patients)` does
# this, given the patient for each row.
#
# </details>
# <details class="option"><summary>Shuffle the rows, as usual</summary>
#
# ✗ Most held-out rows would have rows of the same patient in the training set, and the error would
# come out too low.
#
# </details>
# <details class="option"><summary>Put one visit of each patient in each fold</summary>
#
# ✗ Then every held-out patient has four rows in the training set. That measures the error on a
# known patient's next visit.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. More columns than rows
#
# Five hidden quantities determine $y$, apart from noise. Each of 300 noisy sensors measures its own
# linear combination of them. A training set has only $m = 30$ rows.

# %%
rng = np.random.default_rng(3)
hidden = rng.normal(size=(1030, 5))
sensors = hidden @ rng.normal(size=(5, 300)) / np.sqrt(5) + 0.7 * rng.normal(size=(1030, 300))
target = hidden.sum(axis=1) + 0.7 * rng.normal(size=1030)  # mean zero, so no intercept

X_sets, y_sets = sensors[:630].reshape(21, 30, 300), target[:630].reshape(21, 30)  # 21 sets
X_test, y_test = sensors[630:], target[630:]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Fit $y$ to the first $n$ sensors, by the minimum-norm solution $w = X^+y$. From
# $n = 30$ on, the fit passes through every training row, noise included. Which $n$ has the lowest
# test error?
#
# <details class="option"><summary>10, because the other two overfit</summary>
#
# ✗ That is the classical answer, and 10 does beat 30. But passing through the training rows does
# not always mean predicting badly.
#
# </details>
# <details class="option"><summary>30, because there is one equation for each unknown</summary>
#
# ✗ There is then only one exact fit, and it usually needs huge weights.
#
# </details>
# <details class="option"><summary>300</summary>
#
# ✓ There are then many exact fits, and the shortest has small weights, which average the noise of
# many sensors.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move **n** through 30 and on to 300, and watch the length of $w$. Then go back to 30
# and raise **λ**. Each curve is the median over the 21 training sets.

# %%
figures.double_descent(X_sets, y_sets, X_test, y_test)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The peak and the singular values
#
# The test error is lowest at $n = 300$, and by far the highest at $n = m = 30$, the **interpolation
# threshold**. It falls twice, which is called **double descent**. A model with $n > m$ is
# **overparameterised**.
#
# With the non-zero singular values $\sigma_i$ of $X$, and their vectors $u_i$ and $v_i$,
#
# $$X^+y = \sum_i \frac{1}{\sigma_i}\,(u_i^\top y)\,v_i, \qquad\qquad
# w_{\text{ridge}} = \sum_i \frac{\sigma_i}{\sigma_i^2 + m\lambda}\,(u_i^\top y)\,v_i.$$
#
# A square random matrix is usually close to singular, so the noise in $y$ is divided by a tiny
# $\sigma_i$. Further columns raise the smallest $\sigma_i$ again, and $\|w\|$ falls. Ridge adds
# $m\lambda$ to the divisor, which flattens the peak.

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
# training rows hide this, because $X$ multiplies each $v_i$ by $\sigma_i$ again. A new row need not
# be small along $v_i$, so its prediction gets the enlarged noise. Ridge's multiplier
# $\sigma_i/(\sigma_i^2 + m\lambda)$ is largest at $\sigma_i^2 = m\lambda$, and so never exceeds
# $1/(2\sqrt{m\lambda})$.
#
# **Section 1 still holds.** The error is still squared bias plus variance plus noise. But the
# formula $\sigma^2 n/m$ was for independent columns, and for predictions at the training rows.
#
# The second descent need not go lower than the first. It does here because every new sensor carries
# more information about the same five quantities. Columns of pure noise would also bring the error
# down from the peak, but only towards that of predicting zero.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** One training set, with an unusually high peak. Ridge has $\lambda = 0.3$.

# %%
print("   n  smallest σᵢ    ‖w‖   test MSE   with ridge")
for n in (3, 10, 25, 30, 35, 100, 300):
    X, y = X_sets[0, :, :n], y_sets[0]
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    w, w_ridge = (Vt.T @ (s / (s**2 + 30 * lam) * (U.T @ y)) for lam in (0, 0.3))
    plain, ridge = (np.mean((X_test[:, :n] @ v - y_test) ** 2) for v in (w, w_ridge))
    print(f"{n:4} {s[-1]:12.2f} {np.linalg.norm(w):6.2f} {plain:10.2f} {ridge:12.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** With 100 rows and 100 noisy columns, least squares predicts very badly. Which
# change is *least* likely to help?
#
# <details class="option"><summary>Adding a ridge penalty</summary>
#
# ✗ This usually helps. It limits the multiplier of each $u_i^\top y$, however small $\sigma_i$ is.
#
# </details>
# <details class="option"><summary>Adding 900 more columns of the same kind</summary>
#
# ✗ This usually helps. It raises the smallest singular value, and takes you past the peak.
#
# </details>
# <details class="option"><summary>Solving with more digits</summary>
#
# ✓ The weights are large because noise in the data is divided by a tiny $\sigma_i$. Exact
# arithmetic would give the same weights.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Leave-one-out from a single fit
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
# $H$ is called the **hat matrix**, since it puts the hat on $y$. (It is unrelated to the
# Hessian.) Its first term comes from the intercept. At $\lambda = 0$, $H$ is the projector $P$.
#
# Leave row $i$ out, and call the objective on the other rows $J$: their sum of squares plus
# $m\lambda\|w\|^2$. Let $p_i$ be the prediction for row $i$ from the fit that minimises $J$. Now
# put that row back, but with $p_i$ in place of $y_i$. With $x_i$ for the row's features, the
# objective becomes
#
# $$J(w_0, w) + (w_0 + x_i^\top w - p_i)^2.$$
#
# The left-out fit makes the first term as small as it can be, and the second term zero. So it
# minimises the sum as well. But this is now a fit to all $m$ rows, so $H$ applies. Changing $y_i$
# to $p_i$ changes prediction $i$ by $H_{ii}(p_i - y_i)$, and therefore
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


def hat_matrix(X, lam):
    (m, n), Xc = X.shape, X - X.mean(axis=0)
    return 1 / m + Xc @ np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(n), Xc.T)


m, lam = len(y_dia), 0.25
H = hat_matrix(X_dia, lam)
r = y_dia - H @ y_dia
found = lsq.cross_validate(X_dia, y_dia, "l2", [lam * m / (m - 1)], folds=m)

print(f"training error:           {np.mean(r**2):.3f}")
print(f"leave-one-out, one fit:   {np.mean((r / (1 - np.diag(H))) ** 2):.3f}")
print(f"leave-one-out, {m} fits:  {by_refitting(X_dia, y_dia, lam):.3f}")
print(f"lsq.cross_validate:       {found.errors[0]:.3f}")  # it takes the shortcut too

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Early stopping
#
# Take 300 of the diabetes patients for training, centre the data with their means, and keep the
# other 142 for validation. Run gradient descent on the plain MSE, starting from $w = 0$.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** With a safe step size, the training error falls at every step. What does the
# validation error do?
#
# <details class="option"><summary>It falls at every step too</summary>
#
# ✗ Descent is heading for the least-squares solution, and with 64 columns that solution overfits.
#
# </details>
# <details class="option"><summary>It falls, and then rises</summary>
#
# ✓ The well-determined directions are learned first. Later steps add the directions that hold
# mostly noise.
#
# </details>
# <details class="option"><summary>It rises from the first step, since there is no penalty</summary>
#
# ✗ The start, $w = 0$, predicts the mean for everyone. The first steps improve on that.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Raise the number of **steps**. In the first panel, the filter factors say what share
# of the least-squares solution has been reached along each singular vector. Compare them with
# ridge's.

# %% slideshow={"slide_type": "skip"}
train, val = np.split(np.random.default_rng(0).permutation(442), [300])
X_centred, y_centred = X_dia - X_dia[train].mean(axis=0), y_dia - y_dia[train].mean()
X_train, y_train, X_val, y_val = X_centred[train], y_centred[train], X_centred[val], y_centred[val]

# %% slideshow={"slide_type": "skip"}
figures.early_stopping(X_train, y_train, X_val, y_val)

# %% [markdown] slideshow={"slide_type": "skip"}
# The validation error falls, and then rises again as descent heads for least squares, which
# overfits. (After 10,000 steps it is still far from there: the leftmost factor has hardly left
# zero.) Stopping at the lowest point does about as well as the best ridge fit.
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
# by the validation error is called **early stopping**. It acts like a penalty although the
# objective has none, which is known as **implicit regularisation**.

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
# All three are data leakage: the fit learns something about the rows on which it will be scored.
# The first two have the same cure. Whatever learns from data is part of the fit, and belongs inside
# the loop over the folds.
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
# lost its decimal point. That row then makes the column's standard deviation much larger, and after
# standardising with all the rows its own entry is only moderately large. So its prediction is far
# less wrong than it would be for a future row with the same fault. With `standardize=True`,
# `lsq.cross_validate` standardises inside each fold.

# %% slideshow={"slide_type": "skip"}
X_tidy, _, _ = datasets.diabetes()
X_slip = X_tidy.copy()
X_slip[0, 2] *= 10  # 32.1 becomes 321
for name, X in [("tidy", X_tidy), ("one slip", X_slip)]:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    before = lsq.cross_validate(Z, y_dia, "l2", [1.0], folds=10).errors[0]
    inside = lsq.cross_validate(X, y_dia, "l2", [1.0], folds=10, standardize=True).errors[0]
    print(f"{name:9} standardised before: {before:.0f}   inside each fold: {inside:.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Splitting rows that belong together.** Enter each patient twice, as if from two visits. There is
# no new information, but most held-out rows now have a copy in the training set. Cross-validation
# then rewards overfitting: it reports a lower error and asks for less penalty. Keep all of a
# patient's rows in one fold, by giving `groups` a label for each row. This is **grouped
# cross-validation**. Neighbouring rows of a time series are nearly copies too, as
# [chapter 12](12_your_own_data.ipynb) shows.

# %% slideshow={"slide_type": "skip"}
once, twice = np.arange(442), np.repeat(np.arange(442), 2)  # the patient in each row
for name, rows, groups in [
    ("once", once, None),
    ("twice", twice, None),
    ("twice, grouped", twice, twice),
]:
    X, y, grid = X_dia[rows], y_dia[rows], np.geomspace(1e-3, 10, 41)
    found = lsq.cross_validate(X, y, "l2", grid, folds=10, standardize=True, groups=groups)
    print(f"{name:15} best λ = {found.best_lam:.3f}   MSE = {found.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - The generalisation error is bias² + variance + noise. In least squares each column adds
#   $\sigma^2/m$ of variance at the training rows.
# - A cross-validation curve is an estimate. Among models within one standard error of the best,
#   take the simplest.
# - The fit must learn nothing about the held-out rows. Keep rows that belong together in one fold.
# - The minimum-norm fit is at its worst near $n = m$, where $X$ is nearly singular. Ridge flattens
#   that peak.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): bias and variance from repeats
#
# Each row of `predictions` comes from one repeat of an experiment, and each column is one place
# $x$. The vector `truth` holds $f$ at those places. Write `split_error(predictions, truth)`, which
# returns the squared bias and the variance, each averaged over the places. Take $\mathbb{E}$ to be
# the plain mean over the rows. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def split_error(predictions, truth):
    return ...


lsq.check(
    split_error,
    [
        ((np.array([[1, 4, 0], [3, 8, 1]]), np.array([1, 4, 1.5])), (2, 1.75)),
        ((Y_hat[:5], f(x)), (0.027146886, 0.028770432)),
        ((Y_hat[:40, :3], f(x[:3])), (0.00083366419, 0.034583635)),
    ],
    mistakes={
        "The first number is the whole error. For the bias, average the fits before you square.": (
            lambda right, predictions, truth: (sum(right), right[1])
        ),
        "The variance is taken over the repeats, at each place: that is axis=0.": (
            lambda right, predictions, truth: (right[0], predictions.var())
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The average fit is `predictions.mean(axis=0)`. Compare it with the truth, and then compare each
# row with it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The two numbers add up to the mean of `(predictions - truth) ** 2`.
#
# ```python
# def split_error(predictions, truth):
#     average = predictions.mean(axis=0)
#     return np.mean((average - truth) ** 2), np.mean((predictions - average) ** 2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): the line for a tie
#
# `errors` has a row for each fold and a column for each model. Write `tie_line(errors)`, the height
# of the green dotted line in section 2: the lowest mean error, plus that model's standard error.


# %% slideshow={"slide_type": "skip"}
def tie_line(errors):
    return ...


lsq.check(
    tie_line,
    [
        ((np.array([[9, 2, 4], [7, 5, 4.5]]),), 5),
        ((cv.fold_errors,), mean[lowest] + se[lowest]),
        ((cv.fold_errors[:4, ::5],), 3355.6745),
    ],
    mistakes={
        "That adds the folds' standard deviation. A standard error divides it by √k.": (
            lambda right, e: (low := e.mean(axis=0).min()) + (right - low) * np.sqrt(len(e))
        ),
        "The standard deviation in the formula divides by k − 1, which is ddof=1.": (
            lambda right, e: (low := e.mean(axis=0).min()) + (right - low) * np.sqrt(1 - 1 / len(e))
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `argmin` finds the best model's column. From there on you need only that column.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def tie_line(errors):
#     best = errors[:, errors.mean(axis=0).argmin()]
#     return best.mean() + best.std(ddof=1) / np.sqrt(len(best))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): when the wrong model wins
#
# The truth is the line $f = 0.1x$, measured with $\sigma = 1$ at $m$ places whose $x$ have mean 0
# and mean square 1. Compare the fits of degree 0 and degree 1. How many rows do you need before the
# true model predicts better than the wrong one?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The average fit is the fit to data with no noise. What constant fits $0.1x$ best?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The best constant is 0, so degree 0 has squared bias $0.01$, and its one column gives variance
# $1/m$. The line has no bias, and variance $2/m$. It wins only when $1/m < 0.01$, which takes more
# than 100 rows. The model that predicts best need not be the true one, and it changes with the
# amount of data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): compare fold by fold
#
# Some folds are hard for every model, and that inflates each model's standard error without making
# it any harder to see which is better. Write `gap(first, second)`. Given two models' errors on the
# same folds, it returns how much worse the second is on average, and the standard error of that
# difference. What does the last case, section 2's two lasso fits, tell you?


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
    mistakes={
        "That treats the two models' errors as independent. Subtract fold by fold first.": (
            lambda right, a, b: (right[0], np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a)))
        ),
        "The standard deviation in the formula divides by k − 1, which is ddof=1.": (
            lambda right, a, b: (right[0], right[1] * np.sqrt(1 - 1 / len(a)))
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Subtract first, so that you have one number for each fold. Remember the $k - 1$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def gap(first, second):
#     differences = second - first
#     return differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))
# ```
#
# For the two lasso fits the gap is 137 ± 35, and that standard error is much smaller than either
# fit's own. The simpler model probably is a little worse. The one-standard-error rule calls a tie
# more readily than this comparison does.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): double descent with one row
#
# There is one training row $x$, with $n$ entries, and its target $y$ is pure noise of variance
# $\sigma^2$. Find the minimum-norm $w$. New rows have independent entries from the normal
# distribution with mean 0 and variance 1, and their targets are more of the same noise. Keeping $x$
# fixed, find the expected test MSE. If $x$ was drawn like the new rows, what do you expect at
# $n = 1$, and for large $n$?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The shortest $w$ with $x^\top w = y$ is a multiple of $x$. A new row's prediction has variance
# $\|w\|^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 6 (standard): ridge's bias and variance
#
# *Needs "Going further".*
#
# Write `ridge_trade(X, truth, sigma, lam)`. The targets are the vector `truth` plus independent
# noise of standard deviation `sigma`. They are fitted to the columns of `X` by ridge, with a free
# intercept and no standardising. Return the squared bias and the variance, each averaged over the
# rows. Use no random numbers.


# %% slideshow={"slide_type": "skip"}
def ridge_trade(X, truth, sigma, lam):
    return ...


X_cubic = np.column_stack([x, x**2, x**3])
lsq.check(
    ridge_trade,
    [
        ((X_cubic, f(x), 0.4, 0.0), (0.017938301, 0.0256)),
        ((X_cubic, f(x), 0.4, 0.1), (0.2910777, 0.012741775)),
        ((X_sets[0, :12, :5] + 5, y_sets[0, :12], 0.8, 1.5), (3.3981456, 0.098958321)),
    ],
    mistakes={
        "The variance grows with σ², not with σ.": (
            lambda right, X, truth, sigma, lam: (right[0], right[1] / sigma)
        ),
        "The variance is σ² times the mean diagonal entry of H only when H is a projector.": (
            lambda right, X, truth, sigma, lam: (
                right[0],
                sigma**2 * hat_matrix(X, lam).diagonal().mean(),
            )
        ),
    },
    rule="Use no random numbers.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The fit is $Hf + H\varepsilon$. What is the variance of $\sum_j H_{ij}\varepsilon_j$?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 7 (challenge): the whole leave-one-out curve
#
# *Needs "Going further".*
#
# Write `loo_curve(X, y, lams)`, the array of what `by_refitting` gives for each $\lambda$: ridge's
# leave-one-out MSE. Use one SVD, solve no system, and never form $H$.


# %% slideshow={"slide_type": "skip"}
def loo_curve(X, y, lams):
    return ...


problems = [
    (np.c_[x, x**2], Y[0], [0.01, 0.3, 10]),
    (X_tidy[:20], y_dia[:20], [0.5, 40]),
    (X_sets[0, :, :50], y_sets[0], [0.02, 0.1, 0.7, 3]),
]
lsq.check(
    loo_curve,
    [
        ((X, y, np.array(lams)), [by_refitting(X, y, lam) for lam in lams])
        for X, y, lams in problems
    ],
    mistakes={
        "The m is missing from mλ.": (
            lambda right, X, y, lams: [by_refitting(X, y, lam / len(y)) for lam in lams]
        ),
        "Those are the training errors. Each residual has still to be enlarged.": (
            lambda right, X, y, lams: [np.mean((y - hat_matrix(X, lam) @ y) ** 2) for lam in lams]
        ),
    },
    rule="Use one SVD, solve no system, and never form H.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Put $X_c = U\Sigma V^\top$ into $H$. What is left between $U$ and $U^\top$ is a diagonal matrix
# that you have met before.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 8 (challenge): a whole fold without refitting
#
# *Needs "Going further".*
#
# Extend the shortcut from one row to several. Write `fold_misses(H, y, fold)`, which returns $y$
# minus the prediction on the rows listed in `fold`, for the fit that leaves all of those rows out.
# You are given the hat matrix of the full fit, but not $X$.


# %% slideshow={"slide_type": "skip"}
def fold_misses(H, y, fold):
    return ...


cases = []
for m, lam, fold in [(12, 0.25, [0, 1]), (20, 2.0, [3, 11, 17]), (30, 0.1, [29, 4, 8, 9, 15])]:
    X, y = X_dia[:m, :10], y_dia[:m]
    refit = lsq.fit_ridge(np.delete(X, fold, axis=0), np.delete(y, fold), lam * m / (m - len(fold)))
    cases.append(((hat_matrix(X, lam), y, fold), y[fold] - refit.predict(X[fold])))
lsq.check(
    fold_misses,
    cases,
    mistakes={
        "That leaves the rows out one at a time. They affect each other's predictions too.": (
            lambda right, H, y, fold: ((y - H @ y) / (1 - np.diag(H)))[fold]
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Replace every $y_i$ in the fold by its held-out prediction at once. `H[np.ix_(fold, fold)]` picks
# out a square block.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
