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
# **You need** the normal equations, expectation and variance from
# [chapter 2](02_normal_equations.ipynb), and overfitting from
# [chapter 3](03_polynomial_fitting.ipynb). One part of "Going further" uses the SVD from
# [chapter 5](05_pseudoinverse.ipynb).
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


# %% [markdown] slideshow={"slide_type": "skip"}
# Here are the data of chapter 3 again: a sine wave with noise, twelve points for training and forty
# for validation. From now on $X$ has $m$ rows and $n$ columns, with *no* column of ones. The
# intercept $w_0$ stands apart from the weights $w$, because we shall treat it differently. In
# $Xw + w_0$ it is added to every row.


# %% slideshow={"slide_type": "skip"}
def measure(x, rng):
    return np.sin(np.pi * x) + 0.25 * rng.normal(size=len(x))


def powers(x, degree=11):
    return x[:, None] ** np.arange(1, degree + 1)


rng = np.random.default_rng(12)
x = np.linspace(-1, 1, 12)
y = measure(x, rng)
x_val = rng.uniform(-1, 1, 40)
y_val = measure(x_val, rng)
print(f"largest weight at degree 11: {abs(lsq.fit_polynomial(x, y, 11).coef).max():.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A price on large weights
#
# To hit every point, that polynomial needs weights in the thousands, which nearly cancel. So charge
# for them. **Ridge regression** minimises the **objective**
#
# $$\underbrace{\tfrac1m \|Xw + w_0 - y\|^2}_{\text{the error, } \mathrm{MSE}(w)} \;+\;
# \underbrace{\lambda\,\|w\|^2}_{\text{the penalty}}.$$
#
# The **penalty strength** $\lambda \ge 0$ is ours to choose, and $\lambda = 0$ is least squares.
# The intercept $w_0$ stands apart, so $X$ has no column of ones. Its columns will be
# $x, x^2, \dots, x^d$ at the $m = 12$ points, each scaled to the same spread.
#
# **Predict.** Keep degree 11, and raise $\lambda$. What happens to the training error? And to the
# validation error? What curve is left when $\lambda$ is huge?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take **λ** to zero and raise it slowly. Watch the swings die down before the wave
# does. Then leave λ at 0.01 and change the **degree**. How much does a high degree hurt now?

# %%
figures.penalised_curve(x, y, x_val, y_val)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Trading variance for bias
#
# <details><summary>Answer</summary>
#
# The training error only rises. The validation error falls from 2.03 at $\lambda = 0$ to below 0.1,
# and then rises as the curve flattens to the mean of $y$. At $\lambda = 0.01$, every degree from 3
# to 15 scores about 0.1 or less.
#
# </details>
#
# Imagine repeating the experiment with fresh noise. The prediction $\hat y$ at a given $x$ would
# vary, and its expected squared distance from the truth $f$ has two parts:
#
# $$\mathbb{E}\,(\hat y - f)^2 = \underbrace{(\mathbb{E}\,\hat y - f)^2}_{\text{bias}^2} +
# \underbrace{\mathbb{E}\,(\hat y - \mathbb{E}\,\hat y)^2}_{\text{variance}}.$$
#
# The **bias** is how far off the fit is on average. The **variance** is how much it changes with
# the noise. A penalty accepts a little bias to be rid of a lot of variance.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Why there are two parts.** Write
# $\hat y - f = (\hat y - \mathbb{E}\,\hat y) + (\mathbb{E}\,\hat y - f)$ and square it. The second
# bracket is a constant and the first has expectation zero, so the cross term has expectation zero
# too, and the two squares are left.
#
# **Why the trade pays.** Take one feature $x$ with mean 0 and mean square 1, and suppose that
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
# **Compute.** The truth is the wave $f = \sin \pi x$. For the variance, `measure` it 200 times with
# fresh noise, and refit. For the bias, fit the wave with no noise: ridge's weights are linear in
# $y$, so that is the average fit.

# %%
lams, grid = [0, 1e-6, 1e-2, 1, 100], np.linspace(-1, 1, 101)


def curves(y):  # a row of predictions for each λ
    path = lsq.ridge_path(powers(x), y, lams, standardize=True)
    return path.intercepts[:, None] + path.coefs @ powers(grid).T


bias2 = np.mean((curves(np.sin(np.pi * x)) - np.sin(np.pi * grid)) ** 2, axis=1)
variance = np.var([curves(measure(x, rng)) for _ in range(200)], axis=0).mean(axis=1)
for lam, b, v in zip(lams, bias2, variance, strict=True):
    print(f"λ = {lam:<6g} bias² {b:.3f} + variance {v:.3f} = {b + v:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Centre, standardise, solve
#
# Our objective charges for $w$, but lets the intercept $w_0$ go free. It would be simpler to add a
# column of ones and charge for everything. Try both on the four points of chapter 2.

# %%
x4, y4 = np.array([-1.0, 0, 1, 2]), np.array([1.0, 0, 0, -2])

# %% [markdown]
# **Predict.** Add 10 to every $y$, as if a thermometer's zero had been moved. The points still
# run downhill. What happens to the slope of each ridge line?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **shift**, and watch which line keeps up with the points. Then set **λ** to
# zero, and raise it again.

# %%
figures.shifted(x4, y4)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### The ridge equations
#
# <details><summary>Answer</summary>
#
# With a free intercept, the slope stays at −0.5 (for $\lambda = 1$). With a penalised one, height
# is expensive, so the line buys some of it with slope. Beyond a shift of 4.75 it runs *uphill*.
#
# </details>
#
# A free intercept makes the residuals sum to zero, so the fit passes through the means. **Centre**
# the data: subtract from $y$ and from each column its mean, to get $y_c$ and $X_c$. The intercept
# drops out, and setting the gradient to zero gives
#
# $$\bigl(X_c^\top X_c + m\lambda I\bigr)\,w = X_c^\top y_c, \qquad\qquad
# w_0 = \operatorname{mean}(y) - \operatorname{mean}(X)\,w.$$
#
# Here $\operatorname{mean}(X)$ is the row of column means. These are the normal equations with
# $m\lambda$ added along the diagonal. For $\lambda > 0$ they have exactly one solution.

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
# $$v^\top \bigl(X_c^\top X_c + m\lambda I\bigr)\,v = \|X_c v\|^2 + m\lambda\|v\|^2 > 0.$$
#
# So the matrix sends no $v \ne 0$ to zero, and is invertible. The objective curves upwards in every
# direction, so the solution is its minimum. We assumed nothing about $X$: its columns may be
# dependent, and there may be more columns than rows, as in the first figure at degree 15.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The ridge line and the ridge parabola for the four points, at $\lambda = 0.1$. Each
# list starts with the intercept.


# %%
def ridge(X, y, lam):
    m, n = X.shape
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.linalg.solve(Xc.T @ Xc + m * lam * np.eye(n), Xc.T @ yc)
    return y.mean() - X.mean(axis=0) @ w, w


for X in (powers(x4, 1), powers(x4, 2)):
    fit = lsq.fit_ridge(X, y4, 0.1)
    print("by hand:", np.r_[ridge(X, y4, 0.1)], "  fit_ridge:", np.r_[fit.intercept, fit.coef])


# %% [markdown] slideshow={"slide_type": "slide"}
# ### One price needs one scale
#
# Record a length in kilometres instead of metres, and its weight must be 1000 times larger. It pays
# a million times the penalty. So **standardise**: centre each column and divide it by its standard
# deviation. Fit, and divide each weight by the same number to return to the data's units.


# %%
def standardised_ridge(X, y, lam):
    spread = X.std(axis=0)
    w0, w = ridge(X / spread, y, lam)
    return w0, w / spread


for unit, X in [("metres", powers(x4, 1)), ("kilometres", powers(x4 / 1000, 1))]:
    (a0, a), (b0, b) = ridge(X, y4, 0.1), standardised_ridge(X, y4, 0.1)
    print(f"{unit:11} plain ŷ {(X @ a + a0).round(2)}   standardised ŷ {(X @ b + b0).round(2)}")

# %% [markdown] slideshow={"slide_type": "skip"}
# In kilometres, plain ridge gives up on the feature and predicts the mean everywhere. Standardised
# ridge predicts the same in both units. Least squares never had this trouble, because it did not
# care how large a weight was.
#
# A standardised column has mean 0 and mean square 1: the standard deviation here is the root of the
# centred column's mean square, which divides by $m$ and not by $m - 1$. A constant column has no
# spread to divide by, and should be left out. `lsq.fit_ridge(X, y, lam, standardize=True)` does all
# of this.

# %% slideshow={"slide_type": "skip"}
fit = lsq.fit_ridge(powers(x4, 2), y4, 0.1, standardize=True)
print("by hand:  ", np.r_[standardised_ridge(powers(x4, 2), y4, 0.1)])
print("fit_ridge:", np.r_[fit.intercept, fit.coef])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Choosing λ
#
# Go back to the 442 diabetes patients of chapter 2, with their ten measurements and a score for how
# far the disease had progressed a year later (Efron, Hastie, Johnstone and Tibshirani, 2004). One
# measurement may change the effect of another, so we add their 45 products in pairs, and nine
# squares.

# %%
X_dia, y_dia, names = datasets.diabetes(quadratic=True)
print(X_dia.shape, names[:4], names[10:12], names[-2:])

# %% [markdown]
# That makes 64 standardised columns, and only seven patients for each weight. We can hardly spare
# any for a validation set.

# %% [markdown] slideshow={"slide_type": "skip"}
# The ten are age, sex, body mass index (`bmi`), blood pressure (`bp`) and six blood measurements
# (`s1` to `s6`). Sex takes two values here, so its square would add nothing. The data, and this way
# of extending them, come from the paper *Least Angle Regression*; scikit-learn ships a copy of the
# ten columns.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Cross-validation
#
# **$k$-fold cross-validation** lets every row take a turn at validating.
#
# 1. Shuffle the rows, and cut them into $k$ nearly equal parts, the **folds**.
# 2. Hold out one fold. Standardise and fit on the others, and find the MSE on the one held out.
# 3. Do that for each fold, and average the $k$ errors.
#
# Repeat for each $\lambda$, on the same folds. Take the $\lambda$ with the least average, and refit
# on all the rows.
#
# **Predict.** On its own training rows, least squares has an MSE of about 2400. Will its error on
# held-out patients be close to that? Can a fit with a *larger* training error beat it?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** to the bottom of the dashed curve, which comes from ten folds. Watch the
# gap between the two errors, and the size of the weights.

# %%
figures.validation_curve(X_dia, y_dia, np.geomspace(1e-5, 100, 71), folds=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>Answer</summary>
#
# On held-out patients least squares does far worse, about 3640. Ridge at $\lambda = 0.25$ has the
# larger training error, and beats it with 3100, while keeping all 64 columns.
#
# </details>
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

cv = lsq.cross_validate(X_dia, y_dia, "l2", lams=np.geomspace(1e-5, 100, 71), folds=10)
print(f"best λ = {cv.best_lam:.2f}: held-out MSE {cv.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# `"l2"` is the package's name for ridge's penalty, and `cv.fit` is the refit on all the rows.
# Search over $\lambda$ in equal *ratios*, as `geomspace` does, and widen the range if the best
# value lies at one end. The dip is broad, so there is no point in hunting for a second digit. Five
# or ten folds are usual.
#
# Keep the gain in proportion. Ridge has undone most of the harm that 54 extra columns did, but
# least squares on the ten plain columns scores about 3000, and a penalty hardly improves on that.
# Ridge helps when there are too many weights for the data. To find out whether a *few* of the extra
# columns are worth having, we need a method that selects, and that is the next chapter.

# %% slideshow={"slide_type": "skip"}
plain = lsq.cross_validate(X_dia[:, :10], y_dia, "l2", lams=[0, *cv.lams], folds=10)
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
# $\lambda$ is how loudly it says so. This form can be solved by QR, so it avoids the squared
# condition number of $X_c^\top X_c$. The extra rows also lower $\kappa$ itself, since no stretch
# can now be below $\sqrt{m\lambda}$.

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
# Why did the swings die before the wave did? Take the SVD $X_c = U\Sigma V^\top$ of chapter 5,
# keeping the singular values $\sigma_i$ that are not zero. (They have nothing to do with the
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
# **Predict.** Among the ten plain diabetes columns, `s1` and `s2` rise and fall together (their
# correlation is 0.9, out of a possible 1), so the data say little about their difference. As
# $\lambda$ grows, will all ten weights shrink at the same pace? Can a weight *grow*?
#
# **Explore.** Raise **λ**. Watch which bar falls first, and which weights move while it falls. The
# right panel, every weight against $\lambda$, is called the **coefficient path**.

# %% slideshow={"slide_type": "skip"}
figures.filter_factors(X_dia[:, :10], y_dia, names[:10])

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# The pace differs widely. The bar of the smallest singular value falls first, and takes with it the
# large, opposite weights of `s1` and `s2`, while the weights of some other columns barely move. And
# a weight can grow: that of `s2` passes through zero and grows on the other side. Only the length
# $\|w\|$ is sure to fall.
#
# </details>
#
# A direction is half kept when $m\lambda = \sigma_i^2$. Least squares divides the noise in
# $u_i^\top y_c$ by $\sigma_i$, so the directions with small $\sigma_i$ carry most of the variance,
# and those are the ones that ridge removes first. Truncating the SVD makes each factor 0 or 1;
# ridge is the smooth version.
#
# The polynomial's swings were such directions: huge weights that nearly cancel at the twelve
# points. The wave itself needs only modest weights, so it outlasts them.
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
U, sigma, Vt = np.linalg.svd(X_dia, full_matrices=False)
f = sigma**2 / (sigma**2 + m * lam)
print("by the SVD:", (Vt.T @ (f * (U.T @ (y_dia - y_dia.mean())) / sigma))[:4])
print(f"at λ = {lam}, the 64 columns have {f.sum():.1f} degrees of freedom")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The penalty as a prior belief
#
# Chapter 2 showed that least squares is maximum likelihood when the noise is independent and
# Gaussian, with one variance $\sigma^2$. Now add a belief, held before seeing the data, that the
# weights are probably small: each is drawn independently from a Gaussian with expectation 0 and
# variance $\tau^2$. Such a belief is called a **prior**. Bayes' rule says that the probability
# density of $w$ after seeing the data, the **posterior**, is proportional to the likelihood times
# the prior:
#
# $$p(w \mid y) \;\propto\; \exp\Bigl(-\frac{\|X_c w - y_c\|^2}{2\sigma^2}\Bigr)\,
# \exp\Bigl(-\frac{\|w\|^2}{2\tau^2}\Bigr).$$
#
# Take minus the logarithm and multiply by $2\sigma^2/m$. The most probable $w$ is the one that
# minimises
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

print("Ridge(alpha=mλ):", Ridge(alpha=m * lam).fit(X_dia, y_dia).coef_[:4])
print("fit_ridge:      ", lsq.fit_ridge(X_dia, y_dia, lam).coef[:4])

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
# **Penalising the intercept unawares.** In least squares you add a column of ones and think no more
# about it. Keep that habit, add $m\lambda I$, and you have penalised the intercept. Nothing looks
# wrong while $y$ is near zero. Add 100 to $y$, and a mild penalty turns the slope from −0.83 to
# +2.48.

# %% slideshow={"slide_type": "skip"}
A = np.column_stack([np.ones(4), x4])
for shift in (0, 100):
    habit = np.linalg.solve(A.T @ A + 4 * 0.1 * np.eye(2), A.T @ (y4 + shift))
    w0, w = ridge(powers(x4, 1), y4 + shift, 0.1)
    print(f"y + {shift:3}:  column of ones {habit.round(2)!s:16} free {np.r_[w0, w].round(2)}")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Ridge keeps every column, and minimises $\mathrm{MSE}(w) + \lambda\|w\|^2$. It accepts some bias
#   in return for less variance.
# - Centre the data, solve $(X_c^\top X_c + m\lambda I)\,w = X_c^\top y_c$, and recover the
#   intercept from the means. For $\lambda > 0$ there is always exactly one solution.
# - Leave the intercept free and standardise the columns, so that the fit does not depend on
#   anyone's choice of zero or of units.
# - The training error always prefers $\lambda = 0$. Choose $\lambda$ by cross-validation.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: every ridge line at once
#
# For $x = (-1, 0, 1, 2)$ and $y = (1, 0, 0, -2)$, find the ridge slope and intercept as formulas in
# $\lambda$, without standardising. Which $\lambda$ halves the least-squares slope? Which point lies
# on every one of the lines?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The means are $\frac12$ and $-\frac14$. With one column, the ridge equations are one equation.
#
# </details>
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
# ### Exercise 2: shrinking towards a guess
#
# Last year's study found the weights $g$, and you trust them more than zero. Write
# `ridge_towards(X, y, lam, g)`, which returns the weights $w$ that minimise
# $\mathrm{MSE}(w) + \lambda\|w - g\|^2$, with a free intercept. Replace the `...` with your answer
# and run the cell.


# %% slideshow={"slide_type": "skip"}
def ridge_towards(X, y, lam, g):
    return ...


lsq.check(
    ridge_towards,
    [
        ((powers(x4, 1), y4, 1.25, np.array([-2.0])), [-1.45]),
        ((powers(x4, 1), y4 + 7, 0.25, np.array([3.0])), [-0.25]),
        ((powers(x4, 2), y4, 0.25, np.array([1.0, -1.0])), [-1 / 14, -43 / 70]),
    ],
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Take the correction $v = w - g$ as the unknown. What is left of $y$ for $v$ to explain?
#
# </details>
# <details><summary>Solution</summary>
#
# With $w = g + v$, the error is $Xv + w_0 - (y - Xg)$ and the penalty is $\lambda\|v\|^2$. That is
# plain ridge on what the guess fails to explain.
#
# ```python
# def ridge_towards(X, y, lam, g):
#     _, v = ridge(X, y - X @ g, lam)
#     return g + v
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: the best λ for one weight
#
# Section 1 found the expected squared error of one ridge weight,
# $(\lambda^2 w^{\ast 2} + \sigma^2/m)/(1 + \lambda)^2$. For $w^\ast \ne 0$, which $\lambda$ makes
# it least? Why do we still need cross-validation?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Differentiate by the quotient rule. Most of the numerator cancels.
#
# </details>
# <details><summary>Solution</summary>
#
# The derivative is $2\,(\lambda w^{\ast 2} - \sigma^2/m)/(1 + \lambda)^3$. It is negative at first,
# and changes sign at
#
# $$\lambda = \frac{\sigma^2}{m\,w^{\ast 2}}.$$
#
# This is the Gaussian prior's $\lambda$, with $\tau$ set to the true size of the weight. We cannot
# use the formula, because it needs $w^\ast$, the very thing that we are trying to estimate.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: a penalty on roughness
#
# To smooth a series $y_1, \dots, y_m$, look for a series $w$ that stays close to it and makes only
# small steps. Write `smooth(y, lam)`, which minimises
#
# $$\tfrac1m \|w - y\|^2 + \lambda \sum_{j=1}^{m-1} (w_{j+1} - w_j)^2,$$
#
# with one call to `lsq.lstsq`. What does it return when $\lambda$ is huge?


# %% slideshow={"slide_type": "skip"}
def smooth(y, lam):
    return ...


lsq.check(
    smooth,
    [
        ((np.array([0.0, 3]), 0.5), [1, 2]),
        ((np.array([0.0, 0, 8]), 1 / 3), [1, 2, 5]),
        ((np.array([5.0, 0, 0, 5]), 0.5), [3, 2, 2, 3]),
    ],
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Here $X = I$. Give each step an extra row that says "this step is zero". Look at
# `np.diff(np.eye(4), axis=0)`.
#
# </details>
# <details><summary>Solution</summary>
#
# Let $D$ be the matrix for which $Dw$ holds the steps. The penalty is $\lambda\|Dw\|^2$, so the
# extra rows are $\sqrt{m\lambda}\,D$. A constant series pays no penalty, and so a huge $\lambda$
# leaves the mean of $y$ in every entry.
#
# ```python
# def smooth(y, lam):
#     m = len(y)
#     D = np.diff(np.eye(m), axis=0)
#     return lsq.lstsq(np.vstack([np.eye(m), np.sqrt(m * lam) * D]), np.r_[y, np.zeros(m - 1)])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: the same column, several times
#
# By accident, one column appears $k$ times in $X$. Least squares then has many solutions, all with
# the same predictions as before. What does ridge with $\lambda > 0$ do with the $k$ weights, and do
# its predictions change?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The error depends only on the sum $s$ of the $k$ weights. For a given $s$, which split pays the
# least penalty?
#
# </details>
# <details><summary>Solution</summary>
#
# Write the weights as $s/k + e_j$, where the $e_j$ sum to zero. Their squares add up to
# $s^2/k + \sum_j e_j^2$, which is least when every $e_j$ is zero. So ridge splits the weight
# evenly, and pays $\lambda s^2/k$.
#
# The predictions do change: that feature is now penalised with $\lambda/k$. In the same way, a
# group of strongly correlated columns is shrunk less than a column that stands alone.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: asking for degrees of freedom
#
# "Five degrees of freedom" is easier to picture than a value of $\lambda$. Write `lam_for(X, df)`,
# the $\lambda$ at which ridge has `df` effective degrees of freedom, not counting the intercept.
# Centre the columns, but do not scale them. Find $\lambda$ to seven digits or more; you may assume
# that it lies between $10^{-12}$ and $10^{12}$.


# %% slideshow={"slide_type": "skip"}
def lam_for(X, df):
    return ...


lsq.check(
    lam_for,
    [
        ((powers(x4, 1), 0.5), 1.25),
        ((powers(x4, 2), 24 / 23), 1.0),
        ((X_dia, f.sum()), 0.25),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# There is no formula, but $\mathrm{df}(\lambda)$ only falls. Keep an interval that holds the
# answer, and halve it again and again, on a logarithmic scale. One SVD is enough.
#
# </details>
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
