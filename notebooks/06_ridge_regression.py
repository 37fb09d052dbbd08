# %% [markdown] slideshow={"slide_type": "slide"}
# # 6. Ridge regression
#
# In chapter 3, a polynomial of degree 11 passed through twelve points and swung wildly between
# them. We cured it by dropping the high powers. But suppose the columns are 64 facts about a
# patient. They come in no order, and any of them might matter.
#
# **Can we keep every column, and still not overfit?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** explain why a penalty on the weights improves predictions, solve a ridge
# problem in a few lines, and choose the penalty's strength by cross-validation.
#
# **You need** the normal equations from [chapter 2](02_normal_equations.ipynb), overfitting from
# [chapter 3](03_polynomial_fitting.ipynb), and expectation and variance from the
# [probability primer](00b_probability_primer.ipynb). One part of "Going further" uses the SVD from
# [chapter 5](05_pseudoinverse.ipynb). The [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import ridge_regression as figures

np.set_printoptions(precision=4, suppress=True)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A penalty on large weights
#
# Here are the data of chapter 3 again. From now on $X$ has $m$ rows and $n$ columns, and *no*
# column of ones. In $Xw + w_0$, the intercept $w_0$ is added to every row.

# %%
def measure(x, rng):
    return np.sin(np.pi * x) + 0.25 * rng.normal(size=len(x))


def powers(x, degree=11):
    return x[:, None] ** np.arange(1, degree + 1)  # the columns x, x², …


rng = np.random.default_rng(12)
x = np.linspace(-1, 1, 12)
y = measure(x, rng)
x_val = rng.uniform(-1, 1, 40)
y_val = measure(x_val, rng)
print(f"largest weight at degree 11: {abs(lsq.fit_polynomial(x, y, 11).coef).max():.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Regularisation
#
# The polynomial of degree 11 needs weights in the thousands, which nearly cancel. So we make large
# weights count against a fit. **Ridge regression** minimises the **objective**
#
# $$\underbrace{\tfrac1m \|Xw + w_0 - y\|^2}_{\text{the error, } \mathrm{MSE}(w)} \;+\;
# \underbrace{\lambda\,\|w\|^2}_{\text{the penalty}}.$$
#
# Adding a penalty to prevent overfitting is called **regularisation** (also spelt
# *regularization*). This penalty is known as **L2 regularisation** or **Tikhonov regularisation**,
# and in deep learning as **weight decay**.
#
# The **penalty strength** $\lambda \ge 0$ is a hyperparameter, like the degree. With $\lambda = 0$
# we have **ordinary least squares** (OLS).

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Keep degree 11, and raise $\lambda$ from zero until it is huge. What happens to the
# two errors?
#
# <details class="option"><summary>Both fall at first, because the curve gets better</summary>
#
# ✗ Least squares already has the least possible training error. No other weights can lower it.
#
# </details>
# <details class="option"><summary>Training error rises; validation error falls, then rises</summary>
#
# ✓ A small penalty removes the swings, which fit only noise. A large one removes the wave too.
#
# </details>
# <details class="option"><summary>Both rise, because the weights move away from the best ones</summary>
#
# ✗ They are the best for the twelve training points only, and part of what they fit is noise.
#
# </details>
# <details class="option"><summary>Training error rises; validation error keeps falling</summary>
#
# ✗ With a huge $\lambda$ every weight is nearly zero. The curve is then a flat line, which
# underfits.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take **λ** to zero and raise it slowly. Watch the swings disappear before the wave
# does.

# %%
figures.penalised_curve(x, y, x_val, y_val)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Bias and variance
#
# The training error only rises. The validation error falls from 2.03 at $\lambda = 0$ to below 0.1,
# and then rises as the curve flattens to the mean of $y$.
#
# Imagine repeating the experiment many times with fresh noise, and write $\mathbb{E}$ for the
# average over the repeats. The average squared distance of a prediction $\hat y$ from the true
# value $f$ has two parts:
#
# $$\mathbb{E}\,(\hat y - f)^2 = \underbrace{(\mathbb{E}\,\hat y - f)^2}_{\text{bias}^2} +
# \underbrace{\mathbb{E}\,(\hat y - \mathbb{E}\,\hat y)^2}_{\text{variance}}.$$
#
# The **bias** is the error of the average fit. The **variance** is how much the fit changes with
# the noise. A penalty accepts a little bias to remove a lot of variance. This is the
# **bias–variance trade-off**.

# %% [markdown] slideshow={"slide_type": "skip"}
# The figure's columns are $x, x^2, \dots, x^d$, each scaled to the same standard deviation. With λ
# at 0.01, every **degree** from 3 to 15 has a validation error of about 0.1 or less.
#
# **Why there are two parts.** Write
# $\hat y - f = (\hat y - \mathbb{E}\,\hat y) + (\mathbb{E}\,\hat y - f)$ and square it. The second
# bracket is a constant and the first has expectation zero, so the cross term has expectation zero
# too.
#
# **Why a penalty can lower the error.** Take one feature $x$ with mean 0 and mean square 1, and
# suppose that
# $y = w^\ast x + \text{noise}$, where the noise is independent from row to row, with expectation 0
# and variance $\sigma^2$. The least-squares weight is $z = x^\top y/m$. Its expectation is
# $w^\ast$, and its variance is $\sigma^2 x^\top x/m^2 = \sigma^2/m$. Multiplied out, the MSE is
# $w^2 - 2zw + y^\top y/m$. So up to a constant, ridge's objective is $(w - z)^2 + \lambda w^2$,
# which is least at $w = z/(1 + \lambda)$. Dividing by $1 + \lambda$ moves the expectation and
# narrows the spread:
#
# $$\mathbb{E}\,(w - w^\ast)^2 = \underbrace{\frac{\lambda^2 w^{\ast 2}}{(1 +
# \lambda)^2}}_{\text{bias}^2} +
# \underbrace{\frac{\sigma^2/m}{(1 + \lambda)^2}}_{\text{variance}}.$$
#
# Near $\lambda = 0$ the variance falls in proportion to $\lambda$, while the squared bias grows
# only like $\lambda^2$. So if there is any noise, a small enough penalty *always* lowers the
# expected error. This does not contradict the Gauss–Markov theorem of chapter 2, which compares
# least squares only with estimates that have no bias.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** For the variance, refit 200 times with fresh noise. For the bias, fit the noiseless
# $f = \sin \pi x$: ridge is linear in $y$, so that is the average fit.

# %%
lams, grid = [0, 1e-6, 1e-2, 1, 100], np.linspace(-1, 1, 101)
rng = np.random.default_rng(0)


def curves(y):  # a row of predictions for each λ
    path = lsq.ridge_path(powers(x), y, lams, standardize=True)
    return path.intercepts[:, None] + path.coefs @ powers(grid).T


bias2 = np.mean((curves(np.sin(np.pi * x)) - np.sin(np.pi * grid)) ** 2, axis=1)
variance = np.var([curves(measure(x, rng)) for _ in range(200)], axis=0).mean(axis=1)
for lam, b, v in zip(lams, bias2, variance, strict=True):
    print(f"λ = {lam:<6g} bias² {b:.3f} + variance {v:.3f} = {b + v:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Ridge fits to several fresh samples nearly coincide, and are much flatter than
# the data. What should you do?
#
# <details class="option"><summary>Raise λ</summary>
#
# ✗ That lowers the variance, but curves that nearly coincide have little variance left. It would
# flatten them further.
#
# </details>
# <details class="option"><summary>Keep λ, since the fits agree</summary>
#
# ✗ Agreement shows a small variance. The fits can agree and all be wrong in the same way, which is
# bias.
#
# </details>
# <details class="option"><summary>Lower λ</summary>
#
# ✓ The error is mostly bias. A weaker penalty removes some of it, at the cost of some variance.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Centre, standardise, solve
#
# Our objective penalises $w$, but leaves the intercept $w_0$ free. It would be simpler to add a
# column of ones and penalise every weight. Try both on the four points of chapter 2.

# %%
x4, y4 = np.array([-1.0, 0, 1, 2]), np.array([1.0, 0, 0, -2])

# %% [markdown] tags=["question"]
# **Predict.** Add 10 to every $y$, as if a thermometer's zero had been moved. Which ridge line
# changes its slope?
#
# <details class="option"><summary>Neither, since the points keep their shape</summary>
#
# ✗ That is true of least squares. But a penalised intercept cannot rise by 10 without raising the
# penalty.
#
# </details>
# <details class="option"><summary>The one whose intercept is penalised</summary>
#
# ✓ It reaches the higher points partly by tilting, so as to keep $w_0^2$ small.
#
# </details>
# <details class="option"><summary>Both, since both have a penalty</summary>
#
# ✗ A free intercept can rise by exactly 10, which leaves the residuals and the penalty as they
# were.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **shift**, and watch which line follows the points.

# %%
figures.shifted(x4, y4)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### The ridge equations
#
# At $\lambda = 1$, the line with a free intercept keeps its slope of −0.5. The other tilts, and
# beyond a shift of 4.75 it slopes the wrong way.
#
# So leave the intercept free. The residuals then sum to zero, and the fit passes through the means.
# **Centre** the data: subtract from $y$ and from each column its mean, to get $y_c$ and $X_c$. The
# intercept drops out, and setting the gradient to zero gives
#
# $$\bigl(X_c^\top X_c + m\lambda I\bigr)\,w = X_c^\top y_c, \qquad\qquad
# w_0 = \operatorname{mean}(y) - \operatorname{mean}(X)\,w.$$
#
# Here $\operatorname{mean}(X)$ is the row of column means. For $\lambda > 0$ the symmetric matrix
# $M$ in the brackets has $v^\top M v > 0$ for every $v \ne 0$: it is **positive definite**. So
# there is exactly one solution.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The penalty does not contain $w_0$, so the objective's derivative in $w_0$ is
# that of the MSE:
#
# $$\tfrac2m \sum_i (Xw + w_0 - y)_i =
# 2\,\bigl(\operatorname{mean}(X)\,w + w_0 - \operatorname{mean}(y)\bigr).$$
#
# It is zero at $w_0 = \operatorname{mean}(y) - \operatorname{mean}(X)\,w$. Putting that back in
# subtracts $\operatorname{mean}(X)$ from each row of $X$, and $\operatorname{mean}(y)$ from each
# entry of $y$. So $Xw + w_0 - y = X_c w - y_c$, and what is left to minimise is
#
# $$\tfrac1m \|X_c w - y_c\|^2 + \lambda\,w^\top w, \qquad\text{with gradient}\qquad
# \tfrac2m X_c^\top (X_c w - y_c) + 2\lambda w.$$
#
# Set the gradient to zero and multiply by $m/2$ to get the ridge equations. A shift of $y$ does not
# change $y_c$, so it cannot change $w$.
#
# **Why there is exactly one solution.** For $\lambda > 0$ and any $v \ne 0$,
#
# $$v^\top M v = \|X_c v\|^2 + m\lambda\|v\|^2 > 0.$$
#
# So $Mv \ne 0$, and $M$ is invertible. Moving from the solution by $v$ raises the objective by
# $v^\top Mv/m$, so the solution is its minimum. We assumed nothing about $X$.
#
# **The tilting line.** With the intercept penalised and $\lambda = 1$, the objective for points
# shifted by $s$ is $\frac14\sum_i (w_0 + w_1 x_i - y_i - s)^2 + w_0^2 + w_1^2$. Its gradient is
# zero when $8w_0 + 2w_1 = 4s - 1$ and $2w_0 + 10w_1 = 2s - 5$. Eliminating $w_0$ gives
# $w_1 = (4s - 19)/38$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The ridge line and the ridge parabola for the four points, at $\lambda = 0.1$,
# intercept first.

# %%
def ridge(X, y, lam):
    m, n = X.shape
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(n), Xc.T @ yc)
    return y.mean() - X.mean(axis=0) @ w, w


for X in (powers(x4, 1), powers(x4, 2)):
    fit = lsq.fit_ridge(X, y4, 0.1)
    print("by hand:", np.r_[ridge(X, y4, 0.1)], "  fit_ridge:", np.r_[fit.intercept, fit.coef])


# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You have 12 rows and 15 columns. How many weight vectors minimise ridge's
# objective at $\lambda = 0.1$?
#
# <details class="option"><summary>Exactly one</summary>
#
# ✓ $X_c^\top X_c + m\lambda I$ is positive definite whatever $X$ is, even with more columns than
# rows.
#
# </details>
# <details class="option"><summary>Infinitely many</summary>
#
# ✗ That is the case at $\lambda = 0$. Many weight vectors give the same predictions, but they
# differ in their penalty.
#
# </details>
# <details class="option"><summary>None</summary>
#
# ✗ $X_c^\top X_c$ is singular, but that is not the matrix that ridge solves with. It adds
# $m\lambda$ to the diagonal.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The units of the columns
#
# Record a length in kilometres instead of metres, and its weight must be 1000 times larger, with a
# million times the penalty. So **standardise** (or *standardize*): centre each column and divide it
# by its standard deviation. Fit, and divide each weight by its column's standard deviation to
# return to the data's units.

# %%
def standardised_ridge(X, y, lam):
    spread = X.std(axis=0)
    w0, w = ridge(X / spread, y, lam)
    return w0, w / spread


for unit, X in [("metres", powers(x4, 1)), ("kilometres", powers(x4 / 1000, 1))]:
    (a0, a), (b0, b) = ridge(X, y4, 0.1), standardised_ridge(X, y4, 0.1)
    print(f"{unit:11} plain ŷ {(X @ a + a0).round(2)}   standardised ŷ {(X @ b + b0).round(2)}")

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Quick check.** You change one column from grams to kilograms, and keep $\lambda$. You do not
# standardise. What does ridge now do with that feature?
#
# <details class="option"><summary>The same as before, since the information is the same</summary>
#
# ✗ That holds for least squares, which ignores the size of a weight. Ridge's penalty does not.
#
# </details>
# <details class="option"><summary>It shrinks the feature's effect more</summary>
#
# ✓ The numbers are 1000 times smaller, so the same effect needs a weight 1000 times larger.
#
# </details>
# <details class="option"><summary>It shrinks the feature's effect less</summary>
#
# ✗ The column's numbers are smaller, but the penalty is on the weight, which has to be larger.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# In kilometres, plain ridge almost ignores the feature, and predicts the mean everywhere.
# Standardised ridge predicts the same in both units.
#
# The standard deviation here divides by $m$ and not by $m - 1$, so a standardised column has mean
# square 1. A constant column cannot be standardised: leave it out.
# `lsq.fit_ridge(X, y, lam, standardize=True)` does all of this.

# %% slideshow={"slide_type": "skip"}
fit = lsq.fit_ridge(powers(x4, 2), y4, 0.1, standardize=True)
print("by hand:  ", np.r_[standardised_ridge(powers(x4, 2), y4, 0.1)])
print("fit_ridge:", np.r_[fit.intercept, fit.coef])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Choosing λ
#
# Chapter 2's 442 diabetes patients have ten measurements each. We add their 45 products in pairs,
# and nine squares.

# %%
X_dia, y_dia, names = datasets.diabetes(quadratic=True)
print(X_dia.shape, names[:4], names[10:12], names[-2:])

# %% [markdown]
# That makes 64 standardised columns, and only seven patients for each weight. A validation set
# would leave even fewer.

# %% [markdown] slideshow={"slide_type": "skip"}
# The ten are age, sex, body mass index (`bmi`), blood pressure (`bp`) and six blood measurements
# (`s1` to `s6`). The target is a score for the disease a year later. The products let one
# measurement change the effect of another. Sex takes two values here, so its square would add
# nothing. The data, and this way of extending them, come from the paper *Least Angle Regression*
# (Efron, Hastie, Johnstone and Tibshirani, 2004); scikit-learn ships a copy of the ten columns.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Cross-validation
#
# **$k$-fold cross-validation** lets every row take a turn at validating.
#
# 1. Shuffle the rows, and cut them into $k$ nearly equal parts, the **folds**.
# 2. Hold out one fold. Standardise and fit on the others, and find the MSE on the one held out.
# 3. Do that for each fold, and average the $k$ errors.
#
# Repeat for each $\lambda$, on the same folds. The average estimates the **generalisation error**,
# the MSE on new rows. Take the $\lambda$ with the least average, and refit on all the rows.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** On its own training rows, least squares has an MSE of about 2400. Ridge's is larger.
# Which will have the smaller error on held-out patients?
#
# <details class="option"><summary>Least squares, since it fits better</summary>
#
# ✗ It fits the training rows better, and with 64 weights that includes a good deal of their noise.
#
# </details>
# <details class="option"><summary>Neither: with 442 patients both will score about 2400</summary>
#
# ✗ What counts is the number of rows for each weight, and seven is few. Expect a wide gap between
# the two errors of least squares.
#
# </details>
# <details class="option"><summary>Ridge, at a suitable λ</summary>
#
# ✓ Here the variance that it removes is larger than the squared bias that it adds.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** to the bottom of the dashed curve, which comes from ten folds. Watch the
# weights.

# %%
figures.validation_curve(X_dia, y_dia, np.geomspace(1e-5, 100, 71), folds=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# On held-out patients least squares scores about 3640. Ridge at $\lambda = 0.25$ scores 3100, and
# keeps all 64 columns.
#
# **Compute.** The three steps, and then the package's search over $\lambda$.

# %%
folds = np.array_split(np.random.default_rng(0).permutation(len(y_dia)), 10)
for lam in (0, 0.25):
    errors = []
    for held in folds:
        w0, w = standardised_ridge(np.delete(X_dia, held, axis=0), np.delete(y_dia, held), lam)
        errors.append(np.mean((X_dia[held] @ w + w0 - y_dia[held]) ** 2))
    print(f"λ = {lam:4.2f}: held-out MSE {np.mean(errors):.0f}")

cv = lsq.cross_validate(X_dia, y_dia, "l2", np.geomspace(1e-5, 100, 71), folds=10, standardize=True)
print(f"best λ = {cv.best_lam:.2f}: held-out MSE {cv.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Why not treat $\lambda$ as one more weight, and minimise the objective over $w$
# and $\lambda \ge 0$ together?
#
# <details class="option"><summary>The problem would have no solution</summary>
#
# ✗ It has one, and it is easy to find. The trouble is which one it is.
#
# </details>
# <details class="option"><summary>The answer would always be $\lambda = 0$</summary>
#
# ✓ The term $\lambda\|w\|^2$ is least at $\lambda = 0$. Only rows that the fit has not seen can
# show what a penalty gains.
#
# </details>
# <details class="option"><summary>It would give the same λ, but more slowly</summary>
#
# ✗ The objective uses the training rows only, so it cannot see overfitting. Cross-validation scores
# other rows.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# `"l2"` is the package's name for ridge's penalty, and `cv.fit` is the refit on all the rows.
# Search over $\lambda$ in equal *ratios*, as `geomspace` does, and widen the range if the best
# value lies at one end. The dip is broad, so one significant digit of $\lambda$ is enough. Five or
# ten folds are usual.
#
# Ridge has undone most of the harm that 54 extra columns did, but least squares on the ten plain
# columns scores about 3000, and a penalty hardly improves on that. Ridge helps when there are too
# many weights for the data. The next chapter asks whether a *few* of the extra columns help.

# %% slideshow={"slide_type": "skip"}
plain = lsq.cross_validate(X_dia[:, :10], y_dia, "l2", [0, *cv.lams], folds=10, standardize=True)
print(f"ten columns: {plain.errors[0]:.0f} by least squares, {plain.errors.min():.0f} by ridge")
for name, fit in [("least squares", lsq.fit_linear(X_dia, y_dia)), ("ridge", cv.fit)]:
    print(f"64 columns, training MSE of {name}: {np.mean(fit.residuals**2):.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Ridge is least squares with extra rows
#
# Multiply the centred objective by $m$. The penalty is a sum of squares too, so the two parts make
# one longer sum:
#
# $$\|X_c w - y_c\|^2 + m\lambda\|w\|^2 =
# \left\| \begin{pmatrix} X_c \\ \sqrt{m\lambda}\,I \end{pmatrix} w -
# \begin{pmatrix} y_c \\ 0 \end{pmatrix} \right\|^2.$$
#
# Put the $n$ rows $\sqrt{m\lambda}\,I$ under $X_c$ and $n$ zeros under $y_c$, and any least-squares
# solver does ridge. Each extra row is an invented observation which says "this weight is zero", and
# its squared residual is $m\lambda w_j^2$. This form can be solved by QR, so it avoids the squared
# condition number of $X_c^\top X_c$. The taller matrix also has a smaller condition number than
# $X_c$, since none of its stretches is below $\sqrt{m\lambda}$.

# %% slideshow={"slide_type": "skip"}
(m, n), lam = X_dia.shape, 0.25
X_tall = np.vstack([X_dia, np.sqrt(m * lam) * np.eye(n)])  # X_dia is centred already
y_tall = np.r_[y_dia - y_dia.mean(), np.zeros(n)]
print("extra rows:", lsq.solve_qr(X_tall, y_tall)[:4])
print("fit_ridge: ", lsq.fit_ridge(X_dia, y_dia, lam).coef[:4])
print(f"κ falls from {np.linalg.cond(X_dia):.0f} to {np.linalg.cond(X_tall):.1f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Filter factors and degrees of freedom
#
# Why did the swings disappear before the wave did? Take the SVD $X_c = U\Sigma V^\top$ of chapter
# 5, keeping the singular values $\sigma_i$ that are not zero. (They have nothing to do with the
# noise's $\sigma$.) Then $X_c^\top X_c\,v_i = \sigma_i^2 v_i$ and
# $X_c^\top y_c = \sum_i \sigma_i (u_i^\top y_c)\,v_i$. So along each direction $v_i$ the ridge
# equations are a single division, by $\sigma_i^2 + m\lambda$:
#
# $$w = \sum_i f_i\,\frac{u_i^\top y_c}{\sigma_i}\,v_i, \qquad\qquad
# f_i = \frac{\sigma_i^2}{\sigma_i^2 + m\lambda}.$$
#
# As $\lambda \to 0$ every $f_i$ tends to 1, and $w$ tends to the least-squares solution
# $X_c^+ y_c$: that is the limit of chapter 5, with $c = m\lambda$. Ridge keeps only the share $f_i$
# of each direction, and the $f_i$ are called **filter factors**.
#
# A small $\sigma_i$ means that some combination of the columns is nearly zero in every row. This is
# **collinearity** (or *multicollinearity*), and the data then say little about the weights along
# $v_i$. Here is that combination for the ten plain diabetes columns.

# %% slideshow={"slide_type": "skip"}
X_ten = X_dia[:, :10]
_, stretches, directions = np.linalg.svd(X_ten, full_matrices=False)
flattest = directions[-1] * np.sign(directions[-1, 5])  # an SVD may give either sign
print(*[f"{v:+.2f} {name}" for v, name in zip(flattest, names, strict=False) if abs(v) > 0.2])
print(f"mean square along it:      {stretches[-1] ** 2 / len(X_ten):.3f}")
print(f"mean square along s1 − s2: {np.mean((X_ten[:, 4] - X_ten[:, 5]) ** 2) / 2:.3f}")
print("correlation of s1 with s2 and s3:", np.corrcoef(X_ten.T)[4, 5:7].round(2))

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# The most correlated pair is `s1` and `s2`, at 0.9 out of a possible 1. But a combination of *four*
# columns is much closer to zero than their difference is, and it includes `s3`, which is hardly
# correlated with `s1` at all. Looking at pairs of columns is not enough to find collinearity.
#
# **Predict.** As $\lambda$ grows from zero, how do the ten weights change?
#
# <details class="option"><summary>They all shrink by the same factor</summary>
#
# ✗ That needs all the $\sigma_i$ to be equal. Each direction has its own factor $f_i$.
#
# </details>
# <details class="option"><summary>They shrink at different rates, but every one of them moves steadily to zero</summary>
#
# ✗ That is true of the component along each $v_i$. A weight is a sum of such components, with both
# signs.
#
# </details>
# <details class="option"><summary>Some change long before others, and one can even grow</summary>
#
# ✓ The weights with a large part along the flattest direction change first. Only the length $\|w\|$
# is sure to fall.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Raise **λ**. Watch which bar falls first, and which weights move while it falls. The
# right panel, every weight against $\lambda$, is called the **coefficient path**.

# %% slideshow={"slide_type": "skip"}
figures.filter_factors(X_ten, y_dia, names[:10])

# %% [markdown] slideshow={"slide_type": "skip"}
# The bar of the smallest singular value falls first. As it does, the weights of `s1`, `s2`, `s3`
# and `s5` move together, while that of `bmi` barely moves. And a weight can grow: that of `s2`
# passes through zero and grows on the other side.
#
# A direction is half kept when $m\lambda = \sigma_i^2$. Least squares divides the noise in
# $u_i^\top y_c$ by $\sigma_i$, so the directions with small $\sigma_i$ carry most of the variance,
# and those are the ones that ridge removes first. Truncating the SVD makes each factor 0 or 1;
# ridge is the smooth version.
#
# The polynomial's swings were such directions: huge weights that nearly cancel at the twelve
# points. The wave itself needs only modest weights, so it is still there when they have gone.
#
# The sum of the factors counts how many directions the fit really uses. It is called the
# **effective degrees of freedom**,
#
# $$\mathrm{df}(\lambda) = \sum_i \frac{\sigma_i^2}{\sigma_i^2 + m\lambda},$$
#
# and it falls from the rank of $X_c$ at $\lambda = 0$ towards zero. The free intercept would add
# one more. Like the degree of a polynomial it measures flexibility, but it need not be a whole
# number.

# %% slideshow={"slide_type": "skip"}
(m, n), lam = X_dia.shape, 0.25
U, sigma, Vt = np.linalg.svd(X_dia, full_matrices=False)
f = sigma**2 / (sigma**2 + m * lam)
print("by the SVD:", (Vt.T @ (f * (U.T @ (y_dia - y_dia.mean())) / sigma))[:4])
print(f"at λ = {lam}, the 64 columns have {f.sum():.1f} degrees of freedom")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The penalty as a prior belief
#
# Chapter 2 showed that least squares is maximum likelihood when the noise is independent and has a
# **normal distribution** (a Gaussian), with one variance $\sigma^2$. Now add a belief, held before
# seeing the data, that the weights are probably small: each is drawn independently from a normal
# distribution with expectation 0 and variance $\tau^2$. Such a belief is called a **prior**. Bayes'
# rule says that the probability density of $w$ after seeing the data, the **posterior**, is
# proportional to the likelihood times the prior:
#
# $$p(w \mid y) \;\propto\; \exp\Bigl(-\frac{\|X_c w - y_c\|^2}{2\sigma^2}\Bigr)\,
# \exp\Bigl(-\frac{\|w\|^2}{2\tau^2}\Bigr).$$
#
# The most probable $w$ is called the **maximum a posteriori** (MAP) estimate. Take minus the
# logarithm and multiply by $2\sigma^2/m$, to see that it minimises
#
# $$\tfrac1m\|X_c w - y_c\|^2 + \frac{\sigma^2}{m\tau^2}\,\|w\|^2,
# \qquad\text{which is ridge with}\qquad
# \lambda = \frac{\sigma^2}{m\tau^2}.$$
#
# More noise, or a firmer belief, calls for a stronger penalty. More data call for a weaker one.
# Here is the posterior for the slope of the four points, with $\sigma = 1$ and $\tau = 0.5$,
# searched on a grid.

# %% slideshow={"slide_type": "skip"}
noise, tau, slopes = 1.0, 0.5, np.linspace(-2, 2, 4001)
misses = slopes[:, None] * (x4 - x4.mean()) - (y4 - y4.mean())
likelihood = np.exp(-np.sum(misses**2, axis=1) / (2 * noise**2))
prior = np.exp(-(slopes**2) / (2 * tau**2))
posterior = likelihood * prior
print(f"most probable slope: {slopes[posterior.argmax()]:.3f}")
print(f"ridge's slope:       {lsq.fit_ridge(x4, y4, noise**2 / (4 * tau**2)).coef[0]:.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The penalised intercept
#
# Some books put the column of ones into the matrix, $A = (\mathbf{1}\;\; X)$, and penalise every
# weight. There is then no centring, and the equations for $(w_0, w)$ have the matrix
# $A^\top A + m\lambda I$ and the right side $A^\top y$. This is a different model, the dashed line
# of section 2. It makes sense only if you have reason to believe that the prediction at $x = 0$ is
# near zero. The package offers it as an option.

# %% slideshow={"slide_type": "skip"}
for degree in (1, 2):
    A = np.vander(x4, degree + 1, increasing=True)
    by_hand = np.linalg.solve(A.T @ A + 4 * 0.1 * np.eye(degree + 1), A.T @ y4)
    fit = lsq.fit_ridge(powers(x4, degree), y4, 0.1, penalize_intercept=True)
    print("by hand:", by_hand, "  fit_ridge:", np.r_[fit.intercept, fit.coef])

# %% [markdown] slideshow={"slide_type": "skip"}
# ### λ in scikit-learn's terms
#
# scikit-learn's `Ridge` minimises $\|Xw + w_0 - y\|^2 + \alpha\|w\|^2$, with no $1/m$ in front.
# That is $m$ times our objective when $\alpha = m\lambda$. It leaves the intercept free, and it
# does not standardise.

# %% slideshow={"slide_type": "skip"}
from sklearn.linear_model import Ridge

print("Ridge(alpha=mλ):", Ridge(alpha=len(y_dia) * 0.25).fit(X_dia, y_dia).coef_[:4])
print("fit_ridge:      ", lsq.fit_ridge(X_dia, y_dia, 0.25).coef[:4])

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Losing a factor of 2.** The gradient of $\frac12\|Ax - b\|^2 + c\|x\|^2$ is
# $A^\top(Ax - b) + 2cx$. The half cancels the first term's 2, but not the second's. So the matrix
# is $A^\top A + 2cI$, and not $A^\top A + cI$. Here is the system of chapter 1, with $c = 1$. The
# right answer is $(13/12,\ 7/12)$, and the wrong one, $(4/3,\ 2/3)$, has a higher objective. Before
# you borrow a formula or a value of $\lambda$, check the constants in front of both terms.

# %% slideshow={"slide_type": "skip"}
A, b, c = np.array([[1, 1], [1, -1], [1, 1]]), np.array([2, 1, 3]), 1
for name, diagonal in [("2c", 2 * c), (" c", c)]:
    v = np.linalg.solve(A.T @ A + diagonal * np.eye(2), A.T @ b)
    print(f"AᵀA + {name}I:  x = {v}   objective {np.sum((A @ v - b) ** 2) / 2 + c * v @ v:.4f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Penalising the intercept by accident.** In least squares it is usual to add a column of ones.
# Keep that habit, add $m\lambda I$, and you have penalised the intercept. Nothing looks wrong while
# $y$ is near zero. Add 100 to $y$, and a mild penalty turns the slope from −0.83 to +2.48.

# %% slideshow={"slide_type": "skip"}
A = np.column_stack([np.ones(4), x4])
for shift in (0, 100):
    habit = np.linalg.solve(A.T @ A + 4 * 0.1 * np.eye(2), A.T @ (y4 + shift))
    w0, w = ridge(powers(x4, 1), y4 + shift, 0.1)
    print(f"y + {shift:3}:  column of ones {habit.round(2)!s:16} free {np.r_[w0, w].round(2)}")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Ridge is L2 regularisation: it keeps every column, and minimises
#   $\mathrm{MSE}(w) + \lambda\|w\|^2$. It accepts some bias in return for less variance.
# - Centre the data, solve $(X_c^\top X_c + m\lambda I)\,w = X_c^\top y_c$, and recover the
#   intercept from the means. For $\lambda > 0$ there is always exactly one solution.
# - Leave the intercept free and standardise the columns, so that the fit does not depend on
#   anyone's choice of zero or of units.
# - The training error always prefers $\lambda = 0$. Choose this hyperparameter by cross-validation.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): the objective
#
# Write `objective(X, y, w0, w, lam)`, the number that ridge minimises, for the intercept `w0` and
# the weights `w`. Replace the `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def objective(X, y, w0, w, lam):
    return ...


lsq.check(
    objective,
    [
        ((powers(x4, 1), y4, 0.5, np.array([-0.5]), 2.0), 1.125),
        ((powers(x4, 2), y4, -1.5, np.array([0.3, -1.2]), 0.1), 9.578),
        ((powers(x, 3), y, 0.2, np.array([2.5, 0.1, -2.7]), 0.03), 0.48676302),
    ],
    mistakes={
        "The intercept is not penalised.": lambda right, X, y, w0, w, lam: right + lam * w0**2,
        "The error is the mean of the squared residuals, not their sum.": (
            lambda right, X, y, w0, w, lam: len(y) * right - (len(y) - 1) * lam * w @ w
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The predictions are `X @ w + w0`, and $\|w\|^2$ is `w @ w`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def objective(X, y, w0, w, lam):
#     return np.mean((X @ w + w0 - y) ** 2) + lam * (w @ w)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): standardise new rows
#
# A model was fitted to the standardised columns of `X_train`. Write `prepare(X_train, X_new)`,
# which returns the new rows in the form that this model expects.

# %% slideshow={"slide_type": "skip"}
def prepare(X_train, X_new):
    return ...


from sklearn.preprocessing import StandardScaler

problems = [
    (powers(x4, 2), powers(x[:3], 2)),
    (powers(x, 3), powers(x4, 3)),
    (X_ten[:9], X_ten[9:14]),
]
lsq.check(
    prepare,
    [((old, new), StandardScaler().fit(old).transform(new)) for old, new in problems],
    mistakes={
        "The weights belong to the training rows' means and standard deviations. Use those.": (
            lambda right, old, new: StandardScaler().fit_transform(new)
        ),
        "The standard deviation here divides by m, and not by m − 1.": (
            lambda right, old, new: right * np.sqrt(1 - 1 / len(old))
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `X_train.mean(axis=0)` has one mean for each column. What would happen to a single new row, if it
# were centred with its own means?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# New rows must go through the same change as the training rows did. Their own columns will then not
# have mean exactly 0, and that is right.
#
# ```python
# def prepare(X_train, X_new):
#     return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): every ridge line at once
#
# For $x = (-1, 0, 1, 2)$ and $y = (1, 0, 0, -2)$, find the ridge slope and intercept as formulas in
# $\lambda$, without standardising. Which $\lambda$ halves the least-squares slope? Which point lies
# on every one of the lines?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The means are $\frac12$ and $-\frac14$. With one column, the ridge equations are one equation.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The centred data have $x_c^\top x_c = 5$ and $x_c^\top y_c = -4.5$, and $m = 4$. So
#
# $$w_1 = \frac{-4.5}{5 + 4\lambda}, \qquad\qquad w_0 = -\tfrac14 - \tfrac12 w_1.$$
#
# At $\lambda = 0.1$ these are $-5/6$ and $1/6$. The slope is halved when $4\lambda = 5$, at
# $\lambda = 1.25$. Every line passes through the means, $(\frac12, -\frac14)$: the penalty turns
# the line about that point.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): shrinking towards a guess
#
# Last year's study found the weights $g$, and you trust them more than zero. Write
# `ridge_towards(X, y, lam, g)`, which returns the weights $w$ that minimise
# $\mathrm{MSE}(w) + \lambda\|w - g\|^2$, with a free intercept. The check finds them by a slow
# search, but one linear solve is enough.

# %% slideshow={"slide_type": "skip"}
def ridge_towards(X, y, lam, g):
    return ...


from scipy.optimize import minimize


def by_search(X, y, lam, g):
    def total(w):  # with the best intercept, the MSE is the residuals' variance
        return np.var(X @ w - y) + lam * np.sum((w - g) ** 2)

    return minimize(total, g, jac="3-point", tol=1e-10).x


problems = [
    (powers(x4, 1), y4 + 7, 0.25, np.array([3.0])),
    (powers(x, 3), y, 0.05, np.array([2.5, 0.3, -2])),
    (powers(x_val + 1, 2), y_val, 0.7, np.array([1.5, -1])),
]
lsq.check(
    ridge_towards,
    [(problem, by_search(*problem)) for problem in problems],
    tolerance=1e-5,
    mistakes={
        "The m is missing: the diagonal gains mλ, not λ.": (
            lambda right, X, y, lam, g: by_search(X, y, lam / len(y), g)
        ),
        "That is w − g. Add the guess back.": lambda right, X, y, lam, g: right - g,
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Take the correction $v = w - g$ as the unknown. What is left of $y$ for $v$ to explain?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# With $w = g + v$, the residual is $(y - Xg) - Xv - w_0$ and the penalty is $\lambda\|v\|^2$. That
# is plain ridge on what the guess fails to explain. There is no need to centre $y$, because the
# columns of $X_c$ sum to zero, and so $X_c^\top y = X_c^\top y_c$.
#
# ```python
# def ridge_towards(X, y, lam, g):
#     m, n = X.shape
#     Xc = X - X.mean(axis=0)
#     return g + np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(n), Xc.T @ (y - Xc @ g))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): the best λ for one weight
#
# Section 1 found the expected squared error of one ridge weight,
# $(\lambda^2 w^{\ast 2} + \sigma^2/m)/(1 + \lambda)^2$. For $w^\ast \ne 0$, which $\lambda$ makes
# it least? Why do we still need cross-validation?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Differentiate by the quotient rule. Most of the numerator cancels.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The derivative is $2\,(\lambda w^{\ast 2} - \sigma^2/m)/(1 + \lambda)^3$. It is negative at first,
# and changes sign at
#
# $$\lambda = \frac{\sigma^2}{m\,w^{\ast 2}}.$$
#
# We cannot use the formula, because it needs $w^\ast$, the very thing that we are trying to
# estimate. (It is the $\lambda$ of the prior in "Going further", with $\tau = |w^\ast|$.)
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): the same column, several times
#
# By accident, one column appears $k$ times in $X$. Least squares then has many solutions, all with
# the same predictions as before. What does ridge with $\lambda > 0$ do with the $k$ weights, and do
# its predictions change?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The error depends only on the sum $s$ of the $k$ weights. For a given $s$, which split has the
# least penalty?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Write the weights as $s/k + e_j$, where the $e_j$ sum to zero. Their squares add up to
# $s^2/k + \sum_j e_j^2$, which is least when every $e_j$ is zero. So ridge splits the weight
# evenly, and their penalty is $\lambda s^2/k$.
#
# The predictions do change: that feature is now penalised with $\lambda/k$. In the same way, a
# group of strongly correlated columns is shrunk less than a column that stands alone.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): a penalty on roughness
#
# *Needs "Going further".*
#
# To smooth a series $y_1, \dots, y_m$, look for a series $w$ that stays close to it and makes only
# small steps. Write `smooth(y, lam)`, which minimises
#
# $$\tfrac1m \|w - y\|^2 + \lambda \sum_{j=1}^{m-1} (w_{j+1} - w_j)^2,$$
#
# with one call to `np.linalg.lstsq`. What does it return when $\lambda$ is huge?

# %% slideshow={"slide_type": "skip"}
def smooth(y, lam):
    return ...


def smooth_by_search(y, lam):
    def total(w):
        return np.mean((w - y) ** 2) + lam * np.sum(np.diff(w) ** 2)

    return minimize(total, y, jac="3-point", tol=1e-10).x


problems = [(np.array([0.0, 3]), 2.0), (y4, 0.4), (y, 0.15)]
lsq.check(
    smooth,
    [(problem, smooth_by_search(*problem)) for problem in problems],
    tolerance=1e-5,
    mistakes={
        "The m is missing from the extra rows.": (
            lambda right, y, lam: smooth_by_search(y, lam / len(y))
        ),
        "Least squares will square the extra rows, so they need the square root of mλ.": (
            lambda right, y, lam: smooth_by_search(y, len(y) * lam**2)
        ),
    },
    rule="Call np.linalg.lstsq once.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Here $X = I$. Give each step an extra row that says "this step is zero". Look at
# `np.diff(np.eye(4), axis=0)`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Let $D$ be the matrix for which $Dw$ holds the steps. The penalty is $\lambda\|Dw\|^2$, so the
# extra rows are $\sqrt{m\lambda}\,D$. A constant series has no penalty, and so a huge $\lambda$
# leaves the mean of $y$ in every entry.
#
# ```python
# def smooth(y, lam):
#     m = len(y)
#     D = np.diff(np.eye(m), axis=0)
#     X_tall = np.vstack([np.eye(m), np.sqrt(m * lam) * D])
#     return np.linalg.lstsq(X_tall, np.r_[y, np.zeros(m - 1)])[0]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): asking for degrees of freedom
#
# *Needs "Going further".*
#
# "Five degrees of freedom" is easier to picture than a value of $\lambda$. Write `lam_for(X, df)`,
# the $\lambda$ at which ridge has `df` effective degrees of freedom, not counting the intercept.
# Centre the columns, but do not scale them.
#
# There is no formula for it, so search by **bisection**. Start with the interval from $10^{-12}$ to
# $10^{12}$. Find $\mathrm{df}(\lambda)$ in its middle, keep the half that holds the answer, and
# repeat until you have seven digits or more.

# %% slideshow={"slide_type": "skip"}
def lam_for(X, df):
    return ...


lsq.check(
    lam_for,
    [
        ((powers(x4, 1), 0.5), 1.25),
        ((powers(x, 5), 2.5), 0.03893234),
        ((X_dia, 30), 0.37283384),
    ],
    mistakes={"That is mλ. Divide by the number of rows.": lambda right, X, df: right * len(X)},
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $\mathrm{df}(\lambda)$ only falls as $\lambda$ grows. The interval spans many powers of ten, so
# take as its middle the square root of the product of its ends. One SVD is enough.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# If the middle of the interval leaves too many degrees of freedom, the answer lies above it. Sixty
# halvings use up the precision of the arithmetic.
#
# ```python
# def lam_for(X, df):
#     squares = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2
#     low, high = 1e-12, 1e12
#     for _ in range(60):
#         lam = np.sqrt(low * high)
#         if np.sum(squares / (squares + len(X) * lam)) > df:
#             low = lam
#         else:
#             high = lam
#     return lam
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [7. Ridge against lasso](07_ridge_vs_lasso.ipynb) changes one exponent in the penalty,
# and most of the 64 weights become exactly zero.
