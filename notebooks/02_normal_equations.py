# %% [markdown] slideshow={"slide_type": "slide"}
# # 2. The normal equations
#
# A clinic took ten measurements, such as age and blood pressure, from each of 442 patients with
# diabetes. A year later it scored how far the disease had progressed.
#
# You would like to predict that score for a new patient.
#
# **How can a rule be learnt from old cases, and how do we know that it works on new ones?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** set up a linear regression, derive its weights, read the contours of its
# error, and measure how well it predicts.
#
# **You need** the normal equations from [chapter 1](01_projection_geometry.ipynb), and partial
# derivatives. Eigenvectors are explained here. "Going further" also needs the
# [probability primer](00b_probability_primer.ipynb). The [glossary](../docs/glossary.md) lists the
# terms.
#
# **Time:** two lectures, one for section 1 and one for sections 2 and 3, and an evening with the
# rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import normal_equations as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Learning as minimising an error
#
# Tom Mitchell's *Machine Learning* (1997) describes learning by three things.
#
# - **The task:** predict a number, the **target** $y$, from known numbers $x_1, x_2, \dots$, the
#   **features**. This is called **regression**.
# - **The experience:** $m$ examples whose targets we know, the **training set**.
# - **The measure:** the **mean squared error** of the predictions,
#   $\mathrm{MSE} = \frac1m \sum_i (\hat y_i - y_i)^2$.
#
# A **linear model** multiplies each feature by a **weight**, or **coefficient**, and adds an
# **intercept** $w_0$:
#
# $$\hat y = w_0 + w_1x_1 + w_2x_2 + \cdots$$
#
# **Ordinary least squares** (OLS) chooses the weights with the least MSE.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The column of ones
#
# Take one feature and four examples, each a row of the **design matrix** $X$. The intercept is the
# weight of a feature that is always 1.

# %%
x = np.array([-1, 0, 1, 2])
y = np.array([1, 0, 0, -2])
X = np.column_stack([np.ones(4), x])

# %% [markdown]
# $$\hat y = Xw = \begin{pmatrix} 1 & -1 \\ 1 & 0 \\ 1 & 1 \\ 1 & 2 \end{pmatrix}
# \begin{pmatrix} w_0 \\ w_1 \end{pmatrix}, \qquad \mathrm{MSE}(w) = \tfrac1m\|Xw - y\|^2$$
#
# In this chapter, the $n$ columns of $X$ include the column of ones.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Plot each line as one point, $(w_0, w_1)$. What shape do the points with an MSE of 2
# make?
#
# <details class="option"><summary>A circle</summary>
#
# ✗ That would need the MSE to rise equally fast in every direction. The data need not treat
# intercept and slope alike.
#
# </details>
# <details class="option"><summary>A polygon, with sides set by the examples</summary>
#
# ✗ Adding the *sizes* of the misses would give straight sides and corners. Squares give a smooth
# curve.
#
# </details>
# <details class="option"><summary>An ellipse</summary>
#
# ✓ Multiplied out, the MSE is a quadratic in $w_0$ and $w_1$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The MSE's graph is a bowl, and each **contour** joins points of equal MSE. Go **round
# the contour**, then all the **way to the bottom**. The green arrow points straight downhill.
# <span class="needs-kernel">Drag the ring to start elsewhere.</span>

# %%
figures.bowl(x, y, start=(1.5, -0.6))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### At the bottom, the gradient is zero
#
# The contours were ellipses round $(0.2, -0.9)$. The arrow crossed them at right angles, and was
# zero at the bottom.
#
# The **gradient** is the vector of the MSE's slopes, one for each weight. It points uphill, and at
# the lowest point $\hat w$ it is zero:
#
# $$\nabla\,\mathrm{MSE}(w) = \tfrac2m X^\top (Xw - y), \qquad\text{so}\qquad
# \boxed{X^\top X\,\hat w = X^\top y}$$
#
# These are chapter 1's normal equations, with $X$, $w$ and $y$ for $A$, $x$ and $b$. They say that
# the residual $r = y - X\hat w$ is perpendicular to every column.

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
# Twice the second equation minus the first gives $10\hat w_1 = -9$. So $\hat w_1 = -0.9$ and
# $\hat w_0 = 0.2$.
#
# **What the column of ones does.** The residual is perpendicular to it, which means that the
# residuals sum to zero. So the predictions are right on average, and the line passes through the
# point (mean of $x$, mean of $y$). Without that column, the line would be forced through the
# origin.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Solve the normal equations.

# %%
w_hat = np.linalg.solve(X.T @ X, X.T @ y)
r = y - X @ w_hat
print("weights:", w_hat, "  residuals:", r, f"  MSE: {np.mean(r**2):.3f}")
print("the gradient is zero:", np.allclose(2 / len(y) * X.T @ (X @ w_hat - y), 0))

# %% [markdown] slideshow={"slide_type": "slide"}
# The package's `fit_linear` adds the column of ones itself.

# %%
lsq.fit_linear(x, y)

# %% [markdown]
# The table's middle columns show each weight's uncertainty. **R²** is 1 for a perfect fit, and 0
# for predicting the mean of $y$.
#
# $$R^2 = 1 - \frac{\text{MSE of the fit}}{\text{MSE of predicting the mean}}$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $X$ has a column of ones. What must be true of the least-squares residuals?
#
# <details class="option"><summary>They add up to zero</summary>
#
# ✓ $r$ is perpendicular to every column. Its dot product with the column of ones is its sum.
#
# </details>
# <details class="option"><summary>Half are positive, and half negative</summary>
#
# ✗ One large positive residual can balance many small negative ones.
#
# </details>
# <details class="option"><summary>They are all zero</summary>
#
# ✗ The *gradient* is zero. The residuals are zero only if the model fits every example exactly.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The MSE is 2 for a fit, and 8 for predicting the mean. What is $R^2$?
#
# <details class="option"><summary>0.25</summary>
#
# ✗ That is the share of the squared error that is left. $R^2$ is the share that the fit removes.
#
# </details>
# <details class="option"><summary>0.75</summary>
#
# ✓ $1 - 2/8$. The fit accounts for three quarters of the variation in $y$.
#
# </details>
# <details class="option"><summary>6</summary>
#
# ✗ That is the difference, which depends on the units of $y$. Divide it by 8.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **End of the first lecture.**
#
# Next: how firmly do the data fix the weights, and how well do they predict?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The shape of the bowl
#
# Is $\hat w$ really the lowest point? As in chapter 1, $Xw - y$ is the sum of two perpendicular
# parts, $X\hat w - y$ and $X(w - \hat w)$. By Pythagoras,
#
# $$\mathrm{MSE}(w) = \mathrm{MSE}(\hat w) + (w - \hat w)^\top G\,(w - \hat w),
# \qquad G = \tfrac1m X^\top X.$$
#
# The last term is $\frac1m\|X(w - \hat w)\|^2 \ge 0$, so nothing is lower. The **Gram matrix** $G$
# sets the bowl's shape. The targets only move it.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Slide the four points along their best line, far to the right of $x = 0$. What
# happens to the contours?
#
# <details class="option"><summary>They keep their shape</summary>
#
# ✗ The residuals stay the same, but the shape comes from $G$, and $G$ changes with the values of
# $x$.
#
# </details>
# <details class="option"><summary>They become long and thin</summary>
#
# ✓ Far from $x = 0$, a higher intercept and a lower slope give almost the same predictions at the
# points.
#
# </details>
# <details class="option"><summary>They become rounder</summary>
#
# ✗ They are roundest when the mean of $x$ is zero. Try it in the figure.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Each arrow is a step of length 1 along an axis of the ellipses. Raise the **mean** of
# $x$. Then lower its **spread** (standard deviation) to zero. Can you make circles?

# %%
figures.bowl_shape(x, y)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### The axes are eigenvectors
#
# Far from $x = 0$, a change of slope nearly cancelled a change of intercept, so the contours were
# thin. Spread 0 made them straight. Mean 0 and spread 1 gave circles.
#
# An **eigenvector** of $G$ is a direction $v$ that $G$ only stretches: $Gv = \gamma v$. The factor
# $\gamma$ is its **eigenvalue**. For $v$ of length 1, the step from $\hat w$ to $\hat w + sv$ adds
# $s^2\,v^\top Gv = \gamma s^2$ to the MSE.
#
# - A large $\gamma$ means a steep wall and a short axis.
# - A small $\gamma$ means a long valley, where quite different weights fit almost equally well.
#
# No $\gamma$ is negative, so the bowl never curves downwards: it is **convex**. If $X$ has
# independent columns (**full column rank**), every $\gamma$ is positive. Then $G$ is **positive
# definite**, and the bottom is a single point.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Eigenvectors, refreshed.** Most vectors leave their own line when a matrix multiplies them, and
# eigenvectors are the ones that stay on it. A *symmetric* $n \times n$ matrix, such as $G$, always has
# $n$ of them that are perpendicular to each other. This is the **spectral theorem**, which we do
# not prove. We scale each one to length 1.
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
# combination of the columns is zero. Full column rank makes that impossible. Then $v^\top Gv > 0$
# for every $v \ne 0$, which is the usual definition of positive definite, and $\hat w$ is unique.
# If we know only that $v^\top Gv \ge 0$, then $G$ is **positive semidefinite**.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Take a step of length 1 along each eigenvector.

# %%
def mse(X, y, w):
    return np.mean((X @ w - y) ** 2)


G = X.T @ X / len(y)
gammas, V = np.linalg.eigh(G)  # for symmetric matrices; the eigenvectors are the columns of V
for gamma, v in zip(gammas, V.T, strict=True):
    print(f"eigenvalue {gamma:.3f}   rise {mse(X, y, w_hat + v) - mse(X, y, w_hat):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $G$ has the eigenvalues 100 and 1. How long is a contour's long axis, and where
# does it point?
#
# <details class="option"><summary>10 times the short axis, along the eigenvector of 100</summary>
#
# ✗ A large eigenvalue is a steep wall, so the contour is reached after a *short* step.
#
# </details>
# <details class="option"><summary>100 times the short axis, along the eigenvector of 1</summary>
#
# ✗ The direction is right. But the rise is $\gamma s^2$, so the length $s$ is proportional to
# $1/\sqrt\gamma$.
#
# </details>
# <details class="option"><summary>10 times the short axis, along the eigenvector of 1</summary>
#
# ✓ A step of 10 that way adds $1 \times 10^2$. A step of 1 the other way adds the same,
# $100 \times 1^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** One feature appears twice, in centimetres and in metres. What happens to the
# bowl?
#
# <details class="option"><summary>It has a whole line of lowest points</summary>
#
# ✓ One weight can rise while the other falls, with no change in $Xw$. One eigenvalue is zero.
#
# </details>
# <details class="option"><summary>It has two separate lowest points</summary>
#
# ✗ The bowl is still convex. Everything between two lowest points is just as low.
#
# </details>
# <details class="option"><summary>Its lowest point is lower than before</summary>
#
# ✗ The new column adds nothing to the column space, so the best predictions are the same.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Training error and test error
#
# Keep some patients out of the fit, as a **test set**. The **training MSE** says how well the
# weights fit, and the **test MSE** how well they predict.

# %%
measurements, progress, names = datasets.diabetes()
design = np.column_stack([np.ones(442), measurements])  # 11 columns

order = np.random.default_rng(0).permutation(442)
X_train, y_train = design[order[:300]], progress[order[:300]]
X_test, y_test = design[order[300:]], progress[order[300:]]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Fit 11 weights to $m$ patients. As $m$ grows from 11 to 300, what is the trend of the
# two errors?
#
# <details class="option"><summary>Both fall</summary>
#
# ✗ More data do improve the predictions. But is it easier for 11 weights to fit 11 patients, or
# 300?
#
# </details>
# <details class="option"><summary>Training MSE rises, and test MSE falls</summary>
#
# ✓ A few patients are easy to fit, and teach little about the others.
#
# </details>
# <details class="option"><summary>Training MSE falls, and test MSE rises</summary>
#
# ✗ That is what can happen when you add *weights*. Here we add patients.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take **m** from 11 to 300. Perfect predictions lie on the grey diagonal. Which $m$
# has the least training error?

# %%
figures.training_and_test(X_train, y_train, X_test, y_test)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Fitting is not predicting
#
# As $m$ grew, the training MSE rose and the test MSE fell. Eleven weights can fit eleven patients
# exactly, noise included, and be useless on anyone else.
#
# - Predicting well on new data is **generalisation** (or generalization). The test MSE estimates
#   the **generalisation error**.
# - Fitting well but predicting badly is **overfitting**.
#
# The training MSE tends to be too low, because the weights were chosen to minimise it.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Compare the fit with a simple **baseline**: always guessing the mean.

# %%
w = np.linalg.solve(X_train.T @ X_train, X_train.T @ y_train)
fit = lsq.fit_linear(X_train[:, 1:], y_train)  # without our column of ones
print("the package agrees:", np.allclose(w, [fit.intercept, *fit.coef]))
print(f"training MSE {mse(X_train, y_train, w):.0f}, test MSE {mse(X_test, y_test, w):.0f}")
print(f"test MSE of guessing the mean: {np.mean((y_train.mean() - y_test) ** 2):.0f}")

# %% [markdown]
# The model removes about two fifths of the baseline's MSE.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You add a column of random numbers to $X$. What happens to the training MSE?
#
# <details class="option"><summary>It rises, because the column is noise</summary>
#
# ✗ The fit could give the new column a weight of zero, and do exactly as well as before.
#
# </details>
# <details class="option"><summary>It stays exactly the same</summary>
#
# ✗ By chance, the column almost always matches a little of the residual, and the fit uses that.
#
# </details>
# <details class="option"><summary>It falls a little</summary>
#
# ✓ A larger column space cannot be further from $y$. So a lower training MSE does not show that a
# feature is useful.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# The test MSE is fair only if the test set played no part in the fit. Even then it is an estimate,
# and it holds only for patients from the same population. With another split both numbers change,
# and the test error may even be the lower one.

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
# questions need a model of the noise. The [probability primer](00b_probability_primer.ipynb)
# explains the terms that we use: expectation $\mathbb{E}$, variance, independence and the normal
# distribution.
#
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
# Assume that the entries of $\varepsilon$ are **independent**, and that each has the same **normal
# distribution** (or **Gaussian**), with expectation zero and variance $\sigma^2$. Its density is
# the bell curve
#
# $$p(\varepsilon) = \frac{1}{\sigma\sqrt{2\pi}}\,\exp\Bigl(-\frac{\varepsilon^2}{2\sigma^2}\Bigr).$$
#
# If $w$ were the true weights, the residuals would be the noise. So the density of the data that we
# saw would be the product of the bell curve's heights at the $m$ residuals. As a function of $w$,
# that product is called the **likelihood**, and the $w$ that makes it largest is the
# **maximum-likelihood** estimate.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** Is the most likely slope the one with the least MSE?
#
# <details class="option"><summary>Only when $\sigma = 1$</summary>
#
# ✗ Changing $\sigma$ changes how sharp the peak is. Watch whether the peak moves.
#
# </details>
# <details class="option"><summary>Yes, for every $\sigma$</summary>
#
# ✓ The logarithm of the likelihood turns out to be a constant minus a multiple of the MSE.
#
# </details>
# <details class="option"><summary>No, it passes through more of the points</summary>
#
# ✗ A point on the line makes one factor large, but the others shrink by more. It is the product
# that counts.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** The bells lie on their sides, centred on the line. Each green bar is a bell's height
# at a data point, and the likelihood is the product of the bars. Move the **slope** to the top of
# the green curve, and look at the MSE there. Then change **σ**. The intercept is held at its best
# value.

# %% slideshow={"slide_type": "skip"}
figures.likelihood(x, y)

# %% [markdown] slideshow={"slide_type": "skip"}
# The likelihood peaked where the MSE was least, at the slope $-0.9$. More noise made the peak
# wider, and did not move it.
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
# ### How much the weights vary
#
# Now assume less: the entries of $\varepsilon$ have **expectation zero and the same variance
# $\sigma^2$, and are uncorrelated**. They need not be normal. Noise with the same variance in every
# row is called **homoscedastic**.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** You repeat the experiment many times, and fit a line each time. The slopes scatter
# round the true one. How many points would halve their standard deviation, over the same range of
# $x$?
#
# <details class="option"><summary>Twice as many</summary>
#
# ✗ That halves the variance. The standard deviation is its square root.
#
# </details>
# <details class="option"><summary>Four times as many</summary>
#
# ✓ A slope behaves like a mean: its standard deviation is proportional to $1/\sqrt m$.
#
# </details>
# <details class="option"><summary>No number: only less noise can do it</summary>
#
# ✗ Each point stays as noisy as before, but their errors partly cancel in the fit.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** The dashed line and the cross are the truth. Raise **m** from 10 until the standard
# deviation of the slope has halved. Then **Reset**, and halve it with **σ** instead. The noise here
# is normal, and the ellipse should hold 95% of the fits. Where have you seen its shape before?

# %% slideshow={"slide_type": "skip"}
figures.repeated_samples(truth=(0.2, -0.9))

# %% [markdown] slideshow={"slide_type": "skip"}
# Going from 10 points to 40 halved the scatter, and so did halving $\sigma$. The ellipse has the
# shape of the bowl's contours: the weights vary most along the valley.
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
# column space. On average, $\|r\|^2$ is $(m - n)\sigma^2$ (exercise 8). So for $m > n$ we estimate
#
# $$\hat\sigma^2 = \frac{\|r\|^2}{m - n}.$$
#
# Put this into the variance, and take the square root. The result is the weight's **standard
# error**: an estimate of how much it would vary if we collected the data again. These are the
# numbers in section 1's table.

# %% slideshow={"slide_type": "skip"}
m, n = X.shape
C = np.linalg.solve(X.T @ X, X.T)
sigma_hat = np.sqrt(r @ r / (m - n))
print("by hand:", sigma_hat * np.linalg.norm(C, axis=1), "  package:", lsq.fit_linear(x, y).stderr)

print("\nWeight ± standard error, from the 300 training patients:")
for name, weight, error in zip(names, fit.coef, fit.stderr[1:], strict=True):
    star = " *" if abs(weight) > 2 * error else ""
    print(f"{name:>4} {weight:7.2f} ± {error:5.2f}{star}")

# %% [markdown] slideshow={"slide_type": "skip"}
# With many rows, and if our assumptions hold, the interval of two standard errors on each side of
# the estimate contains the true weight in about 95% of samples. It is a **confidence interval**,
# and [chapter 13](13_reading_a_regression.ipynb) makes it exact. A star marks each weight whose
# interval leaves out zero. A missing star does not prove that a feature is useless.
#
# ### Collinearity
#
# When some combination of the columns is nearly zero, the bowl has a long valley, and the weights
# in that combination have large standard errors. This is **collinearity**, or
# **multicollinearity**.
#
# The blood measurements `s1` and `s2` have correlation 0.91, so it is tempting to blame that pair.
# The eigenvectors of $G$ are a better guide. First subtract each feature's mean and divide by its
# standard deviation, so that units play no part. These columns need no column of ones.

# %% slideshow={"slide_type": "skip"}
features = X_train[:, 1:]
Z = (features - features.mean(axis=0)) / features.std(axis=0)
correlations = Z.T @ Z / len(Z)  # G for these columns
eigenvalues, directions = np.linalg.eigh(correlations)
flattest = directions[:, 0] * np.sign(directions[4, 0])  # −v is an eigenvector too: pick one
print("flattest:", *(f"{v:+.2f} {k}" for v, k in zip(flattest, names, strict=True) if abs(v) > 0.1))

pair = (np.eye(10)[4] - np.eye(10)[5]) / np.sqrt(2)  # s1 − s2, with length 1
print(f"a step adds {eigenvalues[0]:.3f} that way, {pair @ correlations @ pair:.3f} along s1 − s2")

fewer = lsq.fit_linear(np.delete(features, [6, 7], axis=1), y_train)
print("correlation of s1 and s2:", correlations[4, 5].round(2))
print("their standard errors:", fit.stderr[5:7].round(2))
print("without s3 and s4:    ", fewer.stderr[5:7].round(2))

# %% [markdown] slideshow={"slide_type": "skip"}
# The flattest direction involves four features, and is more than ten times as flat as the pair's.
# There is a reason: `s1` is total cholesterol, and `s2`, `s3` and `s5` measure or track its parts.
# Leave out `s3`, and `s4` which is computed from it, and the standard errors of `s1` and `s2` fall
# to less than half. Yet their correlation has not changed. **Looking at pairs of features is not
# enough to find collinearity.**

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The Gauss–Markov theorem
#
# Could some other method vary less? Under the same assumptions, **no estimate that is linear in $y$
# and unbiased gives any weight a smaller variance than least squares does.** Books say that it is
# the **best linear unbiased estimator** (BLUE).
#
# To see why, write the rival as $(C + D)\,y$ for some fixed matrix $D$. Its expectation is
# $(C + D)Xw^\ast = w^\ast + DXw^\ast$. To be unbiased whatever $w^\ast$ is, it needs $DX = 0$. Then
# $DC^\top = DX(X^\top X)^{-1} = 0$, so each row of $D$ is perpendicular to the same row of $C$.
# Call those rows $d_j$ and $c_j$. By Pythagoras, once more, the rival's variance is
#
# $$\sigma^2\|c_j + d_j\|^2 = \sigma^2\|c_j\|^2 + \sigma^2\|d_j\|^2
# \;\ge\; \operatorname{Var}(\hat w_j).$$
#
# Here are two such rivals for the slope, on 200,000 samples whose noise is not normal at all: each
# entry is $+1$ or $-1$, on the toss of a coin.

# %% slideshow={"slide_type": "skip"}
Y = X @ [0.2, -0.9] + np.random.default_rng(0).choice([-1, 1], size=(200_000, 4))
methods = {
    "least squares": C[1],
    "join the two ends": np.array([-1, 0, 0, 1]) / 3,
    "right pair minus left pair": np.array([-1, -1, 1, 1]) / 4,
}
for name, c in methods.items():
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
# of its two weights matters: that is the case of straight contours in section 2.

# %% slideshow={"slide_type": "skip"}
X_twice = np.column_stack([X, x])
for w in ([0.2, -0.9, 0], [0.2, 0, -0.9], [0.2, 99.1, -100]):
    print(f"w = {w!s:18} MSE = {mse(X_twice, y, w):.3f}")
print("independent columns:", lsq.rank(X_twice), "of 3")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Calling least squares "maximum likelihood" without the assumption.** They agree when the noise
# is independent and normal with equal variance. Other noise gives other answers. Fit a constant to
# five readings. Least squares gives their mean. If the last reading is known to have ten times the
# standard deviation of the others, the most likely constant nearly ignores it. And for **Laplace**
# noise, whose density is proportional to $e^{-|\varepsilon|}$, it is the median.

# %% slideshow={"slide_type": "skip"}
readings = np.array([1, 2, 3, 4, 15])
constants = np.arange(1501) / 100
misses = readings - constants[:, None]
log_densities = {  # each up to a term that does not depend on the constant
    "normal, equal variance": -(misses**2) / 2,
    "normal, last one noisier": -((misses / [1, 1, 1, 1, 10]) ** 2) / 2,
    "Laplace": -abs(misses),
}
for name, logs in log_densities.items():
    print(f"{name:27} most likely constant: {constants[logs.sum(axis=1).argmax()]:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Inverting instead of solving.** $\hat w = (X^\top X)^{-1}X^\top y$ is useful in proofs. In code,
# `inv` takes more work than `solve`, and the computer's rounding does more harm to its predictions.
# Here the columns are $1, t, \dots, t^8$, which are nearly dependent, and $y$ is their sum, so the
# fit should be exact.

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
# - The bottom is a single point if and only if $X$ has full column rank.
# - To measure generalisation, use data that the fit has not seen.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# The checks use these made-up samples, of three sizes.

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(2)
samples = []
for size in (4, 9, 25):
    inputs = rng.uniform(-1, 4, size).round(1)
    samples.append((inputs, (2 - 0.7 * inputs + rng.normal(size=size)).round(1)))
problems = [(np.vander(u, 2 + len(u) // 9, increasing=True), v) for u, v in samples]  # (X, y)


# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 1 (warm-up): the gradient
#
# Write `gradient(X, y, w)`, the gradient of the MSE at any weights `w`. The matrix `X` already has
# its column of ones. Replace the `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def gradient(X, y, w):
    return ...


def measured_slopes(X, y, w):
    return np.array([(mse(X, y, w + h) - mse(X, y, w - h)) / 2 for h in np.eye(len(w))])


trials = [(A, b, np.linspace(0.5, -1, A.shape[1])) for A, b in problems]
lsq.check(
    gradient,
    [(trial, measured_slopes(*trial)) for trial in trials],
    mistakes={
        "The MSE is a mean, so divide by the number of rows.": lambda right, X, *_: right * len(X),
        "The derivative of a square brings a factor of 2.": lambda right, *_: right / 2,
        "That points downhill. Subtract y from the predictions.": lambda right, *_: -right,
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The formula is beside the box in section 1, and $m$ is `len(y)`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# [Chapter 8](08_gradient_descent.ipynb) finds $\hat w$ by stepping against this vector again and
# again.
#
# ```python
# def gradient(X, y, w):
#     return 2 / len(y) * X.T @ (X @ w - y)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): R²
#
# Write `r_squared(y, predictions)`, from the formula in section 1. The predictions can come from
# any model. Can the result be negative?

# %% slideshow={"slide_type": "skip"}
def r_squared(y, predictions):
    return ...


scored = [(v, 1.5 - 0.6 * u) for u, v in samples]
lsq.check(
    r_squared,
    [((v, p), 1 - np.linalg.norm(v - p) ** 2 / (len(v) * v.var())) for v, p in scored],
    mistakes={
        "That is the share that is left. Subtract it from 1.": lambda right, y, p: 1 - right,
        "Compare with predicting the mean of y, and not with predicting zero.": (
            lambda right, y, p: 1 - (1 - right) * y.var() / np.mean(y**2)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Work out two MSEs: that of `predictions`, and that of the single number `y.mean()`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# It is negative when the predictions are worse than the mean. That can happen on a test set, but
# not on the training set of a least-squares fit with an intercept.
#
# ```python
# def r_squared(y, predictions):
#     return 1 - np.mean((y - predictions) ** 2) / np.mean((y - y.mean()) ** 2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): a line by hand
#
# Fit a line to the points $(0, 1)$, $(1, 1)$ and $(2, 4)$. Write down the normal equations, solve
# them, and find the MSE. Check the residuals against both columns.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# You need $m$ and four sums: of $x_i$, $x_i^2$, $y_i$ and $x_iy_i$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The equations are $3w_0 + 3w_1 = 6$ and $3w_0 + 5w_1 = 9$, so $\hat w = (0.5, 1.5)$. The residuals
# are $(0.5, -1, 0.5)$. They sum to zero, and so do their products with $x = (0, 1, 2)$. The MSE is
# $1.5/3 = 0.5$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): a line without matrices
#
# Solve the two normal equations of a line for general data. Then write `line_fit(x, y)`, which
# returns the intercept and the slope, using only sums, dot products and means.

# %% slideshow={"slide_type": "skip"}
def line_fit(x, y):
    return ...


lsq.check(
    line_fit,
    [(sample, tuple(np.polyfit(*sample, 1)[::-1])) for sample in samples],
    mistakes={
        "The mean of y is the line's height at the mean of x, not at x = 0.": (
            lambda right, x, y: (y.mean(), right[1])
        ),
        "That is the slope of a line through the origin. Subtract the mean of x first.": (
            lambda right, x, y: (y.mean() - x @ y / (x @ x) * x.mean(), x @ y / (x @ x))
        ),
    },
    rule="Use only sums, dot products and means.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Subtract its mean from $x$. The new column is perpendicular to the column of ones, so each normal
# equation has only one unknown. The line passes through the point of means.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 5 (standard): how thin is the valley?
#
# Write `elongation(x)`: for a line fitted at these $x$, the length of a contour's long axis divided
# by that of its short axis. `np.linalg.eigvalsh` gives a symmetric matrix's eigenvalues, smallest
# first. Why is no $y$ needed? Afterwards, try it on the years 2000 to 2020, first as they are, and
# then **centred**, that is, with their mean subtracted.

# %% slideshow={"slide_type": "skip"}
def elongation(x):
    return ...


lsq.check(
    elongation,
    [((u,), np.linalg.cond(np.vander(u, 2))) for u in (x, x + 10, samples[1][0], samples[2][0])],
    mistakes={
        "That is the ratio of the eigenvalues. A length needs a root.": lambda right, x: right**2,
        "That is the short axis divided by the long one.": lambda right, x: 1 / right,
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Build $X$ and then $G$. A half-axis has length $\sqrt{c/\gamma}$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The height $c$ cancels, and so does the $1/m$ in $G$. The vector $y$ only moves the bowl. For the
# years the ratio is about 670,000, and centring brings it down to about 6. Chapter 3 calls this
# ratio the condition number of $X$.
#
# ```python
# def elongation(x):
#     X = np.column_stack([np.ones(len(x)), x])
#     gentle, steep = np.linalg.eigvalsh(X.T @ X)
#     return np.sqrt(steep / gentle)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): more data than memory
#
# The data arrive in batches, and each batch is gone when the next one comes. Write
# `fit_batches(batches)`, which loops once over a list of pairs `(X, y)` and returns the
# least-squares weights for all the rows together. Do not stack the batches. Would the average of
# their separate fits be the same?

# %% slideshow={"slide_type": "skip"}
def fit_batches(batches):
    return ...


def in_batches(X, y):
    return list(zip(np.array_split(X, len(y) // 2), np.array_split(y, len(y) // 2), strict=True))


lsq.check(
    fit_batches,
    [((in_batches(A, b),), lsq.lstsq(A, b)) for A, b in problems],
    mistakes={
        "That is the average of the separate fits, which is not the fit to all the rows.": (
            lambda right, batches: np.mean([np.linalg.lstsq(*b)[0] for b in batches], axis=0)
        ),
        "That fits the last batch alone. Add each batch to what you have.": (
            lambda right, batches: np.linalg.lstsq(*batches[-1])[0]
        ),
    },
    rule="Do not stack the batches.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Every entry of $X^\top X$ and of $X^\top y$ is a sum over the rows.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Keep the two running sums, whose size does not depend on the number of rows. Averaging gives
# another answer: the two halves of the four points have slopes $-1$ and $-2$, and the whole has
# $-0.9$.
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
# ### Exercise 7 (challenge): the error of a prediction
#
# *Needs "Going further".*
#
# A new example has the row of features `new`, with its leading 1. Write
# `prediction_error(X, new, sigma)`, the standard deviation of the prediction
# $\hat y = \text{new}^\top\hat w$ over repeated samples, when the noise is uncorrelated with
# standard deviation `sigma`. For the four points, at which $x$ is it smallest?

# %% slideshow={"slide_type": "skip"}
def prediction_error(X, new, sigma):
    return ...


questions = [(A, np.linspace(1, 2.5, A.shape[1]), 3 / len(A)) for A, _ in problems]
lsq.check(
    prediction_error,
    [((A, row, s), s * np.linalg.norm(row @ np.linalg.pinv(A))) for A, row, s in questions],
    mistakes={
        "That is the variance. Take its square root.": lambda right, *_: right**2,
        "That includes the new example's own noise. Only the prediction's spread is wanted.": (
            lambda right, X, new, sigma: np.hypot(right, sigma)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The prediction is $\text{new}^\top Cy$, a fixed combination of the entries of $y$. What is the
# variance of such a combination?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 8 (challenge): how optimistic is the training error?
#
# *Needs "Going further".*
#
# Let $y = Xw^\ast + \varepsilon$, with uncorrelated noise of expectation zero and variance
# $\sigma^2$. Show that the expected training MSE is $\sigma^2(1 - n/m)$. Then draw fresh,
# independent noise at the same $X$, and show that the old predictions have an expected MSE of
# $\sigma^2(1 + n/m)$ on the new targets. You may use that chapter 1's projector is $P = QQ^\top$,
# where the $n$ columns $q_j$ of $Q$ are orthonormal.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The predictions are $\hat y = Xw^\ast + P\varepsilon$. What is the variance of
# $q_j^\top\varepsilon$?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
