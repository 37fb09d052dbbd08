# %% [markdown] slideshow={"slide_type": "slide"}
# # 2. The normal equations
#
# A clinic took ten measurements, such as age and blood pressure, from each of 442 patients with
# diabetes. A year later it gave a score for how far the disease had progressed in each of them.
#
# Now a new patient arrives. You have the ten measurements, and you would like next year's score
# today.
#
# **How can a rule be learnt from old cases, and how do we know that it works on new ones?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** set up a linear regression, derive its weights, read the contours of its
# error, and measure how well it predicts.
#
# **You need** the normal equations from [chapter 1](01_projection_geometry.ipynb), and partial
# derivatives. Eigenvectors and probability are refreshed here.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import normal_equations as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Learning is finding the bottom of a bowl
#
# To say what a program learns, name three things.
#
# - **The task:** predict a number, the **target** $y$, from known numbers $x_1, x_2, \dots$, the
#   **features**. This is called **regression**.
# - **The experience:** $m$ examples whose targets we know, the **training set**.
# - **The measure:** the **mean squared error** of the predictions $\hat y$,
#
# $$\mathrm{MSE} = \frac1m \sum_{i=1}^m (\hat y_i - y_i)^2.$$
#
# A **linear model** multiplies each feature by a **weight**, and adds an **intercept** $w_0$:
#
# $$\hat y = w_0 + w_1x_1 + w_2x_2 + \cdots$$
#
# Learning means choosing the weights that make the MSE small.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The column of ones
#
# Start with one feature and four examples. Put each example in a row of the **design matrix** $X$.
# The intercept is then one more weight, on a feature that is always 1.

# %%
x = np.array([-1, 0, 1, 2])
y = np.array([1, 0, 0, -2])
X = np.column_stack([np.ones(4), x])

# %% [markdown]
# $$\hat y = Xw = \begin{pmatrix} 1 & -1 \\ 1 & 0 \\ 1 & 1 \\ 1 & 2 \end{pmatrix}
# \begin{pmatrix} w_0 \\ w_1 \end{pmatrix}, \qquad \mathrm{MSE}(w) = \tfrac1m\|Xw - y\|^2$$
#
# **Predict.** A line is fixed by two numbers, so we can plot it as one point, $(w_0, w_1)$. Plot
# all the lines whose MSE is, say, 2. What shape do those points make: a circle, an ellipse, a
# diamond, or something irregular?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Think of the MSE as a height. The left panel is a map of a bowl, and each
# **contour** joins points of equal MSE. Drag the ringed point round one of the grey contours. Then
# slide all the **way to the bottom**, and watch the green arrow, which points straight downhill.

# %%
figures.bowl(x, y, start=(1.5, -0.6))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### At the bottom, the gradient is zero
#
# <details><summary>Answer</summary>
#
# An ellipse, tilted. All the contours have the same centre, $(0.2, -0.9)$, and the same shape. The
# arrow crosses them at right angles, and shrinks to nothing at the bottom.
#
# </details>
#
# The **gradient** is the vector of the MSE's slopes, one for each weight. It points uphill, and at
# the lowest point $\hat w$ it is zero:
#
# $$\nabla\,\mathrm{MSE}(w) = \tfrac2m X^\top (Xw - y), \qquad\text{so}\qquad
# \boxed{X^\top X\,\hat w = X^\top y}$$
#
# These are chapter 1's normal equations, with $X$, $w$ and $y$ for $A$, $x$ and $b$. A zero
# gradient and a perpendicular residual $r = y - X\hat w$ are the same statement, $X^\top r = 0$.

# %% [markdown] slideshow={"slide_type": "skip"}
# **The gradient, step by step.** Prediction $i$ is $\hat y_i = \sum_j X_{ij}w_j$, so its slope
# along $w_j$ is $X_{ij}$. By the chain rule,
#
# $$\frac{\partial\,\mathrm{MSE}}{\partial w_j} = \frac1m \sum_i 2\,(\hat y_i - y_i)\,X_{ij}.$$
#
# The sum is the dot product of column $j$ with $Xw - y$. Stack one such slope for each column, and
# you have $\frac2m X^\top(Xw - y)$.
#
# **The four points, by hand.** Write $x_i$ now for the one feature's value in example $i$. The
# normal equations are
#
# $$\begin{pmatrix} m & \sum x_i \\ \sum x_i & \sum x_i^2 \end{pmatrix} \hat w =
# \begin{pmatrix} \sum y_i \\ \sum x_i y_i \end{pmatrix}, \qquad\text{here}\qquad
# \begin{pmatrix} 4 & 2 \\ 2 & 6 \end{pmatrix} \hat w = \begin{pmatrix} -1 \\ -5 \end{pmatrix}.$$
#
# Twice the second equation less the first gives $10\hat w_1 = -9$. So $\hat w_1 = -0.9$ and
# $\hat w_0 = 0.2$.
#
# **What the column of ones buys.** The residual is perpendicular to it, which means that the
# residuals sum to zero. So the predictions are right on average, and the line passes through the
# point (mean of $x$, mean of $y$). Without that column, the line would be forced through the
# origin.
#
# In this chapter the column of ones is one of the $n$ columns of $X$, and $w_0$ is one of the
# entries of $w$. The package's `fit_linear` adds the column for you, and reports the intercept
# apart from the other weights.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** One line of code finds the bottom of the bowl.

# %%
w_hat = np.linalg.solve(X.T @ X, X.T @ y)
r = y - X @ w_hat
print("weights:", w_hat, "  residuals:", r, f"  MSE: {np.mean(r**2):.3f}")
print("the gradient is zero:", np.allclose(2 / len(y) * X.T @ (X @ w_hat - y), 0))

lsq.fit_linear(x, y)

# %% [markdown]
# The table's **R²** compares the fit with always predicting the mean of $y$. It is 1 minus the
# fit's MSE divided by the mean's, so 1 is a perfect fit and 0 is no better than the mean. We come
# to the standard errors under "Going further".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The shape of the bowl
#
# For some functions, a zero gradient marks a hilltop, or a small dip far above the true bottom.
# Could that happen here? As in chapter 1, $Xw - y$ splits into two perpendicular parts,
# $X(w - \hat w)$ and $-r$. So Pythagoras gives
#
# $$\mathrm{MSE}(w) = \mathrm{MSE}(\hat w) + (w - \hat w)^\top G\,(w - \hat w),
# \qquad G = \tfrac1m X^\top X.$$
#
# The last term is $\frac1m\|X(w - \hat w)\|^2$, which is never negative. So nothing is lower than
# $\hat w$. And the bowl's shape comes from $G$, that is, from the features alone. The targets only
# move it.
#
# **Predict.** Slide the four points along their line, far to the right of $x = 0$. Do the contours
# become rounder or thinner? What if all four points had the same $x$?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Each arrow changes the weights by a step of length 1, along an axis of the ellipses.
# The line that results is on the right. Raise the **mean** of $x$. Then take its **spread**
# (standard deviation) down to zero. Can you make circles?

# %%
figures.bowl_shape(x, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The axes are eigenvectors
#
# <details><summary>Answer</summary>
#
# Thinner: far from $x = 0$, a change of intercept can be nearly undone by a change of slope. With
# no spread it can be undone exactly, and the bowl becomes a level gutter. Mean 0 and spread 1 give
# circles.
#
# </details>
#
# An **eigenvector** of $G$ is a direction $v$ that $G$ only stretches: $Gv = \gamma v$. The factor
# $\gamma$ is its **eigenvalue**. Take $v$ of length 1. Then the step from $\hat w$ to $\hat w + sv$
# adds $s^2\,v^\top Gv = \gamma s^2$ to the MSE.
#
# - A large $\gamma$ means a steep wall and a short axis. The data pin the weights down that way.
# - A small $\gamma$ means a gentle valley and a long axis. Quite different weights fit almost
#   equally well.
#
# No $\gamma$ is negative, so the bowl never curves downwards. It is **convex**. If the columns of
# $X$ are independent, which is called **full column rank**, no $\gamma$ is zero either.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Eigenvectors, refreshed.** Most vectors change direction when a matrix multiplies them, and
# eigenvectors are the ones that do not. A *symmetric* $n \times n$ matrix, such as $G$, always has
# $n$ of them that are perpendicular to each other. We take that theorem on trust, and scale each
# one to length 1.
#
# **Why the contours are ellipses.** Use the eigenvectors as axes, and write a step from the bottom
# as $w - \hat w = s_1v_1 + s_2v_2$. Then $G(w - \hat w) = \gamma_1s_1v_1 + \gamma_2s_2v_2$. Take
# the dot product of the two. Since $v_1^\top v_2 = 0$, the cross terms vanish, and
#
# $$\mathrm{MSE}(w) - \mathrm{MSE}(\hat w) = \gamma_1 s_1^2 + \gamma_2 s_2^2.$$
#
# Setting this equal to a height $c$ gives the equation of an ellipse, with half-axes
# $\sqrt{c/\gamma_1}$ and $\sqrt{c/\gamma_2}$. With more weights there are more terms, and the
# contours are ellipsoids. The second derivative along an eigenvector is $2\gamma$, and is called
# the **curvature** in that direction. [Chapter 8](08_gradient_descent.ipynb) names the largest
# curvature $L$ and the smallest $\mu$.
#
# **Convex** means that the straight chord between any two points of the graph never passes below
# the graph. Along any straight path $w + sv$, the MSE is a quadratic in $s$ whose leading
# coefficient is $v^\top Gv = \frac1m\|Xv\|^2 \ge 0$. That is a parabola opening upwards, or a level
# line, and both have the property. For a convex function, every local minimum is a global one.
#
# **When there is only one bottom.** The path is level only if $Xv = 0$, that is, if some
# combination of the columns is zero. Full column rank rules that out. Then every $\gamma$ is
# positive, and $\hat w$ is unique.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Take a step of length 1 along each eigenvector, and measure how far the MSE rises.


# %%
def mse(X, y, w):
    return np.mean((X @ w - y) ** 2)


G = X.T @ X / len(y)
gammas, V = np.linalg.eigh(G)  # for symmetric matrices; the eigenvectors are the columns of V
for gamma, v in zip(gammas, V.T, strict=True):
    print(f"eigenvalue {gamma:.3f}   rise {mse(X, y, w_hat + v) - mse(X, y, w_hat):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Training error and test error
#
# We care about new patients, so we lock some away as a **test set**. The weights come from the
# training set alone. The **training MSE** says how well they fit, and the **test MSE** says how
# well they predict.

# %%
measurements, progress, names = datasets.diabetes()
design = np.column_stack([np.ones(442), measurements])  # 11 columns

order = np.random.default_rng(0).permutation(442)
X_train, y_train = design[order[:300]], progress[order[:300]]
X_test, y_test = design[order[300:]], progress[order[300:]]

# %% [markdown]
# **Predict.** Train on the first $m$ of the 300 patients. As $m$ grows from 11, does the training
# MSE rise or fall? And the test MSE?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take **m** down to 11, and then up to 300. On the left, a perfect prediction lies on
# the grey diagonal. Which $m$ looks best if you see only the training error?

# %%
figures.training_and_test(X_train, y_train, X_test, y_test)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Fitting is not predicting
#
# <details><summary>Answer</summary>
#
# On the whole the training MSE rises, and the test MSE falls. Eleven weights can fit eleven
# patients exactly, noise and all, and that perfect fit is useless on anyone else.
#
# </details>
#
# **Compute.** The code is the same as for four points. As a yardstick, we also try always guessing
# the mean.

# %%
w = np.linalg.solve(X_train.T @ X_train, X_train.T @ y_train)
fit = lsq.fit_linear(X_train[:, 1:], y_train)
print("the package agrees:", np.allclose(w, [fit.intercept, *fit.coef]))
print(f"training MSE {mse(X_train, y_train, w):.0f}, test MSE {mse(X_test, y_test, w):.0f}")
print(f"test MSE of guessing the mean: {np.mean((y_train.mean() - y_test) ** 2):.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The model removes about two fifths of the squared error of guessing: useful, and far from perfect.
#
# The training error flatters, because the weights were chosen to make that very number small. Doing
# well on the training set and badly on new data is called **overfitting**. The test error is a fair
# estimate of the error on new patients, provided that they come from the same population and that
# the test set played no part in the fit. It is still only an estimate. With another split both
# numbers change, and the test error may even be the lower one.

# %% slideshow={"slide_type": "skip"}
for seed in range(1, 6):
    train, test = np.split(np.random.default_rng(seed).permutation(442), [300])
    w = lsq.lstsq(design[train], progress[train])
    errors = [mse(design[rows], progress[rows], w) for rows in (train, test)]
    print(f"split {seed}:  training MSE {errors[0]:.0f}, test MSE {errors[1]:.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# Why squares, and not some other measure of a miss? And how far can we trust the weights? Both
# questions need a model of the noise.
#
# ### Probability, refreshed
#
# A **random variable** is a number that comes out differently each time an experiment is repeated.
#
# - Its **expectation** $\mathbb{E}[z]$ is its average over many repeats. Expectation is linear:
#   $\mathbb{E}[az + bu] = a\,\mathbb{E}[z] + b\,\mathbb{E}[u]$ for fixed numbers $a$ and $b$.
# - Its **variance** $\operatorname{Var}(z)$ is the expectation of $(z - \mathbb{E}[z])^2$. The
#   square root of that is the **standard deviation**, a typical distance from the average.
# - The **covariance** of $z$ and $u$ is the expectation of
#   $(z - \mathbb{E}[z])(u - \mathbb{E}[u])$. If it is zero they are **uncorrelated**, and then
#   $\operatorname{Var}(az + bu) = a^2\operatorname{Var}(z) + b^2\operatorname{Var}(u)$.
# - A **density** $p$ says which values are likely: the chance of landing in an interval is the area
#   under $p$ there. Variables are **independent** if knowing some tells you nothing about the
#   others (a different use of the word from independent columns). Then their densities multiply,
#   and they are also uncorrelated.
# - The **Gaussian** density, with expectation 0 and standard deviation $\sigma$, is the bell-shaped
#   curve with the formula below. About 95% of its values lie within $2\sigma$ of zero.
#
# $$p(\varepsilon) = \frac{1}{\sigma\sqrt{2\pi}}\,\exp\Bigl(-\frac{\varepsilon^2}{2\sigma^2}\Bigr)$$

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(0)
z, u = rng.normal(scale=2, size=(2, 1_000_000))  # independent, each with σ = 2
print(f"variance of z: {z.var():.1f}   of 3z: {np.var(3 * z):.0f}   of z − u: {np.var(z - u):.1f}")
print(f"within 2σ of zero: {np.mean(abs(z) < 4):.0%}")

# %% [markdown] slideshow={"slide_type": "skip"}
# From here on, suppose that the data really come from a linear rule, plus noise:
#
# $$y = Xw^\ast + \varepsilon.$$
#
# The true weights $w^\ast$ are fixed and unknown. $X$ is fixed, with full column rank. Only the
# noise $\varepsilon$ is random, so repeating the experiment gives a new $y$, and with it a new
# $\hat w$.
#
# ### Maximum likelihood
#
# Assume that the entries of $\varepsilon$ are **independent and Gaussian, with expectation zero and
# the same variance** $\sigma^2$. If $w$ were the true weights, the residuals would be the noise. So
# the density of the data that we saw would be the product of the bell curve's heights at the $m$
# residuals. As a function of $w$, that product is called the **likelihood**, and the $w$ that makes
# it largest is the **maximum-likelihood** estimate.
#
# **Predict.** Is the most likely slope the one with the least MSE? Does it depend on $\sigma$?
#
# **Explore.** The bells lie on their sides, centred on the line. Each green bar is a bell's height
# at a data point, and the likelihood is the product of the bars. Move the **slope** to the top of
# the green curve, and look at the MSE below. Then change **σ**. The intercept is held at its best
# value.

# %% slideshow={"slide_type": "skip"}
figures.likelihood(x, y)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# It is the same slope, $-0.9$, for every $\sigma$. More noise makes the peak wider, and does not
# move it.
#
# </details>
#
# The logarithm is increasing, so it peaks in the same place, and it turns the product into a sum:
#
# $$\log \prod_i p(y_i - \hat y_i) = -m\log\bigl(\sigma\sqrt{2\pi}\bigr) -
# \frac{m}{2\sigma^2}\,\mathrm{MSE}(w).$$
#
# The first term does not contain $w$, and the second is a negative multiple of the MSE. So the
# likelihood is largest exactly where the MSE is least. The square in "least squares" is the square
# in the bell curve.

# %% slideshow={"slide_type": "skip"}
w0, w1 = np.meshgrid(np.arange(-100, 101) / 50, np.arange(-100, 101) / 50)
misses = y - (w0[..., None] + w1[..., None] * x)
for sigma in (0.3, 1.0):
    densities = np.exp(-(misses**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))
    peak = densities.prod(axis=-1).argmax()
    print(f"σ = {sigma}: the most likely line of the grid is ({w0.flat[peak]}, {w1.flat[peak]})")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### How far the weights wander
#
# Now assume less: the entries of $\varepsilon$ have **expectation zero and the same variance
# $\sigma^2$, and are uncorrelated**. They need not be Gaussian.
#
# **Predict.** You repeat the experiment many times, and fit a line each time. The slopes scatter
# round the true one. To halve that scatter, would you need two, four or eight times as many points,
# over the same range of $x$?
#
# **Explore.** The dashed line and the cross are the truth. Raise **m** from 10 until the standard
# deviation of the slope has halved. Then reset, and halve it with **σ** instead. The noise here is
# Gaussian, and the ellipse should hold 95% of the fits. Where have you seen its shape before?

# %% slideshow={"slide_type": "skip"}
figures.repeated_samples(truth=(0.2, -0.9))

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# Four times as many. The scatter is proportional to $\sigma/\sqrt m$. The ellipse has the shape of
# the bowl's contours: the weights wander furthest along the gentle valley.
#
# </details>
#
# Put $C = (X^\top X)^{-1}X^\top$, so that $\hat w = Cy$ and $CX = I$. Then
#
# $$\hat w = C(Xw^\ast + \varepsilon) = w^\ast + C\varepsilon.$$
#
# The noise has expectation zero, so $\mathbb{E}[\hat w] = w^\ast$. The estimate is right on
# average, or **unbiased**. The error in weight $j$ is $\sum_i C_{ji}\varepsilon_i$, a sum of
# uncorrelated terms, so its variance is $\sigma^2$ times the squared length of row $j$ of $C$. That
# squared length is on the diagonal of $CC^\top = (X^\top X)^{-1}$:
#
# $$\operatorname{Var}(\hat w_j) = \sigma^2\,\bigl[(X^\top X)^{-1}\bigr]_{jj}
# = \frac{\sigma^2}{m}\,\bigl[G^{-1}\bigr]_{jj}.$$
#
# More points over the same range leave $G$ about the same, so the standard deviation is
# proportional to $\sigma/\sqrt m$.
#
# ### Standard errors
#
# We rarely know $\sigma$, but the residuals tell us about it. They are a little smaller than the
# noise, because the fit has absorbed the part of the noise that lies in the $n$ dimensions of the
# column space. On average, $\|r\|^2$ is $(m - n)\sigma^2$ (exercise 6). So for $m > n$ we
# estimate
#
# $$\hat\sigma^2 = \frac{\|r\|^2}{m - n}.$$
#
# Put this into the variance, and take the square root. The result is the weight's **standard
# error**: an estimate of how far it would wander if we collected the data again. These are the
# numbers in section 1's table.

# %% slideshow={"slide_type": "skip"}
m, n = X.shape
C = np.linalg.solve(X.T @ X, X.T)
sigma_hat = np.sqrt(r @ r / (m - n))
print("by hand:", sigma_hat * np.linalg.norm(C, axis=1), "  package:", lsq.fit_linear(x, y).stderr)

print("\nWeight ± standard error, from the 300 training patients:")
for name, weight, error in zip(names, fit.coef, fit.stderr[1:], strict=True):
    print(
        f"{name:>4} {weight:7.2f} ± {error:5.2f}  {'*' if abs(weight) > 2 * error else ''}".rstrip()
    )

# %% [markdown] slideshow={"slide_type": "skip"}
# With many rows, the true weight lies within two standard errors of the estimate about 95% of the
# time, if our assumptions hold. A star marks each weight that is further than that from zero. A
# missing star does not prove that a feature is useless. The blood measurements `s1` and `s2` rise
# and fall together, so the bowl has a long valley along which one can stand in for the other, and
# neither weight is pinned down.

# %% slideshow={"slide_type": "skip"}
s1, s2 = (X_train[:, 1 + names.index(name)] for name in ("s1", "s2"))
print(f"correlation of s1 and s2, where 1 is lockstep: {np.corrcoef(s1, s2)[0, 1]:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The Gauss–Markov theorem
#
# Could some other recipe wander less? Under the same assumptions, **no estimate that is linear in
# $y$ and unbiased gives any weight a smaller variance than least squares does.**
#
# To see why, write the rival as $(C + D)\,y$ for some fixed matrix $D$. Its expectation is
# $(C + D)Xw^\ast = w^\ast + DXw^\ast$. To be unbiased whatever $w^\ast$ is, it needs $DX = 0$. Then
# $DC^\top = DX(X^\top X)^{-1} = 0$, so each row of $D$ is perpendicular to the same row of $C$.
# Call those rows $d_j$ and $c_j$. By Pythagoras, once more, the rival's variance is
#
# $$\sigma^2\|c_j + d_j\|^2 = \sigma^2\|c_j\|^2 + \sigma^2\|d_j\|^2
# \;\ge\; \operatorname{Var}(\hat w_j).$$
#
# Here are two such rivals for the slope, on 200,000 samples whose noise is not Gaussian at all:
# each entry is $+1$ or $-1$, on the toss of a coin.

# %% slideshow={"slide_type": "skip"}
Y = X @ [0.2, -0.9] + rng.choice([-1, 1], size=(200_000, 4))
recipes = {
    "least squares": C[1],
    "join the two ends": np.array([-1, 0, 0, 1]) / 3,
    "right pair less left pair": np.array([-1, -1, 1, 1]) / 4,
}
for name, c in recipes.items():
    slopes = Y @ c
    print(f"{name:26} mean {slopes.mean():.2f}, variance {slopes.var():.2f} (theory: {c @ c:.2f})")

# %% [markdown] slideshow={"slide_type": "skip"}
# Read the conditions with care. The theorem says nothing about estimates that are biased, and
# [chapter 6](06_ridge_regression.ipynb) can do better than least squares by accepting a little
# bias.
#
# ## Common mistakes
#
# **Thinking that convex means unique.** Convexity says that every minimum is a global one. It takes
# full column rank to make it the only one. Give the model the same feature twice, and only the sum
# of its two weights matters: that is the level gutter of section 2.

# %% slideshow={"slide_type": "skip"}
X_twice = np.column_stack([X, x])
for w in ([0.2, -0.9, 0], [0.2, 0, -0.9], [0.2, 99.1, -100]):
    print(f"w = {w!s:18} MSE = {mse(X_twice, y, w):.3f}")
print("independent columns:", lsq.rank(X_twice), "of 3")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Calling least squares "maximum likelihood" without the assumption.** They agree when the noise
# is independent and Gaussian with equal variance. Other noise gives other answers. Fit a constant
# to five readings. Least squares gives their mean. If the last reading is known to have ten times
# the standard deviation of the others, the most likely constant nearly ignores it. And for
# **Laplace** noise, whose density is proportional to $e^{-|\varepsilon|}$, it is the median.

# %% slideshow={"slide_type": "skip"}
readings = np.array([1, 2, 3, 4, 15])
constants = np.arange(1501) / 100
misses = readings - constants[:, None]
log_densities = {  # each up to a term that does not depend on the constant
    "Gaussian, equal variance": -(misses**2) / 2,
    "Gaussian, last one noisier": -((misses / [1, 1, 1, 1, 10]) ** 2) / 2,
    "Laplace": -abs(misses),
}
for name, logs in log_densities.items():
    print(f"{name:27} most likely constant: {constants[logs.sum(axis=1).argmax()]:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Inverting instead of solving.** $\hat w = (X^\top X)^{-1}X^\top y$ is a formula for paper. In
# code, `inv` takes more work than `solve`, and the computer's rounding does more harm to its
# predictions. Here the columns are $1, t, \dots, t^8$, which are nearly dependent, and $y$ is their
# sum, so the fit should be exact.

# %% slideshow={"slide_type": "skip"}
powers = np.vander(np.linspace(0, 1, 50), 9, increasing=True)
exact = powers.sum(axis=1)
by_inverse = np.linalg.inv(powers.T @ powers) @ (powers.T @ exact)
by_solve = np.linalg.solve(powers.T @ powers, powers.T @ exact)
for name, w in [("inv  ", by_inverse), ("solve", by_solve)]:
    print(
        f"{name}  every prediction is right to within 1e-8:", abs(powers @ w - exact).max() < 1e-8
    )

# %% [markdown] slideshow={"slide_type": "skip"}
# Even `solve` loses digits in the *weights* of such a problem.
# [Chapter 3](03_polynomial_fitting.ipynb) says why, and avoids forming $X^\top X$ at all. For real
# work, call `lsq.fit_linear` or `lsq.lstsq`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A linear model predicts $\hat y = Xw$. A column of ones gives it an intercept.
# - The MSE is a convex bowl. Its gradient is zero where $X^\top X\hat w = X^\top y$: the normal
#   equations.
# - Its contours are ellipses round $\hat w$, with axes along the eigenvectors of
#   $G = \frac1m X^\top X$. A small eigenvalue means a long valley.
# - The bottom is a single point just when $X$ has full column rank.
# - The training error flatters. Judge a model on data that it has not seen.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: a line by hand
#
# Fit a line to the points $(0, 1)$, $(1, 1)$ and $(2, 4)$. Write down the normal equations, solve
# them, and find the MSE. Check the residuals against both columns.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# You need $m$ and four sums: of $x_i$, $x_i^2$, $y_i$ and $x_iy_i$.
#
# </details>
# <details><summary>Solution</summary>
#
# The equations are $3w_0 + 3w_1 = 6$ and $3w_0 + 5w_1 = 9$, so $\hat w = (0.5, 1.5)$. The residuals
# are $(0.5, -1, 0.5)$. They sum to zero, and so do their products with $x = (0, 1, 2)$. The MSE is
# $1.5/3 = 0.5$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: a line without matrices
#
# Write `line_fit(x, y)`, which returns the intercept and the slope, using only sums and means.
# Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def line_fit(x, y):
    return ...


samples = [(x, y), (x + 10, 3 * y), (measurements[:, 2], progress)]
fits = [lsq.fit_linear(*sample) for sample in samples]
lsq.check(line_fit, [(s, (f.intercept, f.coef[0])) for s, f in zip(samples, fits, strict=True)])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Subtract its mean from $x$. The new column is perpendicular to the column of ones, so the two
# normal equations come apart. The line passes through the point of means.
#
# </details>
# <details><summary>Solution</summary>
#
# Subtracting the mean is called **centring**. It leaves the slope as it was, and turns finding it
# into chapter 1's projection onto a single column.
#
# ```python
# def line_fit(x, y):
#     centred = x - x.mean()
#     slope = (centred @ y) / (centred @ centred)
#     return y.mean() - slope * x.mean(), slope
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: how thin is the valley?
#
# Write `elongation(x)`: for a line fitted at these $x$, the length of a contour's long axis divided
# by that of its short axis. Why does it need no $y$? Afterwards, try it on the years 2000 to 2020,
# first as they are, and then **centred**, that is, with their mean subtracted.


# %% slideshow={"slide_type": "skip"}
def elongation(x):
    return ...


lsq.check(
    elongation,
    [
        ((np.array([-1, 1]),), 1),
        ((np.array([-5, 5]),), 5),
        ((x,), 1.618034),
        ((x + 10,), 100.61312),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Build $X$ and then $G$. A half-axis has length $\sqrt{c/\gamma}$, and `np.linalg.eigvalsh` gives
# the eigenvalues, smallest first.
#
# </details>
# <details><summary>Solution</summary>
#
# The height $c$ cancels, and $y$ only moves the bowl. For the years the ratio is about 670,000, and
# centring brings it down to about 6. Chapter 3 calls this ratio the condition number of $X$.
#
# ```python
# def elongation(x):
#     X = np.column_stack([np.ones(len(x)), x])
#     gentle, steep = np.linalg.eigvalsh(X.T @ X / len(x))
#     return np.sqrt(steep / gentle)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: more data than memory
#
# The data arrive in batches, and each batch is gone when the next one comes. Write
# `fit_batches(batches)`, which loops once over a list of pairs `(X, y)` and returns the
# least-squares weights for all the rows together. Do not stack the batches. Would it do to average
# their separate fits?


# %% slideshow={"slide_type": "skip"}
def fit_batches(batches):
    return ...


def in_batches(X, y, count):
    return list(zip(np.array_split(X, count), np.array_split(y, count), strict=True))


problems = [(X, y, 2), (X, 2 * y + x, 4), (X_train, y_train, 7)]
lsq.check(fit_batches, [((in_batches(*p),), lsq.lstsq(*p[:2])) for p in problems])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Every entry of $X^\top X$ and of $X^\top y$ is a sum over the rows.
#
# </details>
# <details><summary>Solution</summary>
#
# Keep the two running sums, whose size does not depend on the number of rows. Averaging would not
# do: the two halves of the four points have slopes $-1$ and $-2$, and the whole has $-0.9$.
#
# ```python
# def fit_batches(batches):
#     XtX, Xty = 0, 0
#     for X, y in batches:
#         XtX, Xty = XtX + X.T @ X, Xty + X.T @ y
#     return np.linalg.solve(XtX, Xty)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: the error of a prediction
#
# A new example has the row of features `new`, with its leading 1. Write
# `prediction_error(X, new, sigma)`, the standard deviation of the prediction
# $\hat y = \text{new}^\top\hat w$ over repeated samples, when the noise is uncorrelated with
# standard deviation `sigma`. For the four points, at which $x$ is it smallest?


# %% slideshow={"slide_type": "skip"}
def prediction_error(X, new, sigma):
    return ...


lsq.check(
    prediction_error,
    [
        ((X, np.array([1, 0]), 1.0), 0.5477226),
        ((X, np.array([1, 0.5]), 2.0), 1.0),
        ((X, np.array([1, 10]), 0.5), 2.1389250),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The prediction is $\text{new}^\top Cy$, a fixed combination of the entries of $y$. What is the
# variance of such a combination?
#
# </details>
# <details><summary>Solution</summary>
#
# The variance is
# $\sigma^2\|C^\top\text{new}\|^2 = \sigma^2\,\text{new}^\top(X^\top X)^{-1}\text{new}$. For the
# four points that is $\sigma^2\bigl(\frac14 + \frac15(x - 0.5)^2\bigr)$: smallest at the mean of
# $x$, and growing on either side, like the fan of lines in the last figure.
#
# ```python
# def prediction_error(X, new, sigma):
#     return sigma * np.sqrt(new @ np.linalg.solve(X.T @ X, new))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: by how much the training error flatters
#
# Let $y = Xw^\ast + \varepsilon$, with uncorrelated noise of expectation zero and variance
# $\sigma^2$. Show that the expected training MSE is $\sigma^2(1 - n/m)$. Then draw fresh,
# independent noise at the same $X$, and show that the old predictions have an expected MSE of
# $\sigma^2(1 + n/m)$ on the new targets.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# With chapter 1's projector, $\hat y = Xw^\ast + P\varepsilon$. Write $P = QQ^\top$, where the $n$
# columns $q_j$ of $Q$ are orthonormal. What is the variance of $q_j^\top\varepsilon$?
#
# </details>
# <details><summary>Solution</summary>
#
# Each $q_j^\top\varepsilon$ has expectation zero and variance $\sigma^2\|q_j\|^2 = \sigma^2$. So
# $\|P\varepsilon\|^2 = \sum_j (q_j^\top\varepsilon)^2$ has expectation $n\sigma^2$, while
# $\|\varepsilon\|^2$ has $m\sigma^2$.
#
# The residual is $\varepsilon - P\varepsilon$. By Pythagoras
# $\|r\|^2 = \|\varepsilon\|^2 - \|P\varepsilon\|^2$, with expectation $(m - n)\sigma^2$.
#
# With fresh noise $\varepsilon'$ the misses are $\varepsilon' - P\varepsilon$. The two terms are
# independent, so their dot product has expectation zero, and the expected squared length is
# $(m + n)\sigma^2$. Divide both by $m$. The noise that the fit absorbs is taken off the training
# error, and added to the test error.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [3. Polynomial fitting](03_polynomial_fitting.ipynb) fits curves with the very same
# equations, and uses unseen data to decide how much they should bend.
