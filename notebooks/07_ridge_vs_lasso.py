# %% [markdown] slideshow={"slide_type": "slide"}
# # 7. Ridge against lasso
#
# You have 64 columns of facts about each patient, and suspect that only a few matter. Ridge shrinks
# the weights, but keeps all 64. Change one exponent in its penalty and most of the weights become
# exactly zero.
#
# $$\text{ridge: } \mathrm{MSE}(w) + \lambda \sum_j w_j^2 \qquad\qquad
# \text{lasso: } \mathrm{MSE}(w) + \lambda \sum_j |w_j|$$
#
# **Why should an absolute value give zeros, when a square does not?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** explain the lasso's zeros with a picture, compute them by hand for one
# weight, and read a coefficient path.
#
# **You need** the contours of the error from [chapter 2](02_normal_equations.ipynb), and ridge,
# standardising and cross-validation from [chapter 6](06_ridge_regression.ipynb). The
# [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import ridge_vs_lasso as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "skip"}
# As in chapter 6, $X$ has $m$ rows and $n$ columns, with no column of ones. The error is
# $\mathrm{MSE}(w) = \frac1m\|Xw + w_0 - y\|^2$, and the intercept $w_0$ is not penalised. The
# derivations assume that $y$ and the columns of $X$ have been centred, so that $w_0 = 0$ and we can
# leave it out. A **norm** is a measure of a vector's size.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A budget for the weights
#
# Ridge's penalty is the squared **L2 norm**, $\|w\|_2^2$. The lasso's is the **L1 norm**,
# $\|w\|_1 = \sum_j |w_j|$, so it is also called **L1 regularisation**.
#
# Think of a penalty as a budget. With two weights, ridge's budget $w_1^2 + w_2^2 \le t$ is a disc,
# and the lasso's $|w_1| + |w_2| \le t$ is a diamond. We want the least error within the budget. A
# larger $\lambda$ means a smaller budget $t$.
#
# The error's contours are ellipses, shaped by the features' correlation $\rho$, which is 0 for
# perpendicular columns and 1 for equal ones.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Least squares would choose $\hat w = (1.6,\ 0.6)$, and $\rho = 0.25$. As the budget
# shrinks, for which shape does $w_2$ become exactly zero while $w_1$ is still positive?
#
# <details class="option"><summary>The disc</summary>
#
# ✗ The disc is smooth, so nothing holds the solution on an axis. Watch the blue dot in the figure.
#
# </details>
# <details class="option"><summary>The diamond</summary>
#
# ✓ Its corners lie on the axes, and a contour that grows from $\hat w$ often meets a corner first.
#
# </details>
# <details class="option"><summary>Both, since the smaller weight reaches zero first</summary>
#
# ✗ Ridge takes less from a weight as it gets smaller, so here neither reaches zero.
#
# </details>
# <details class="option"><summary>Neither, since both weights reach zero together</summary>
#
# ✗ That is nearly so for the disc. The diamond takes the same amount from each, so the smaller one,
# $w_2$, reaches zero first.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** and watch the dot where the black contour touches each shape. It follows
# the dotted route. Then change the **correlation**. <span class="needs-kernel">Drag the ringed
# cross, $\hat w$. Where must it be for the lasso to keep both weights?</span>

# %%
figures.contours(optimum=(1.6, 0.6), correlation=0.25)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Where the contour touches
#
# Only the diamond gives a zero. Its dot moves down an edge, reaches the corner at $\lambda = 1.5$,
# and stays in the corner.
#
# The error is a bowl round $\hat w$:
#
# $$\mathrm{MSE}(w) = \mathrm{MSE}(\hat w) + (w - \hat w)^\top G\,(w - \hat w),
# \qquad G = \tfrac1m X^\top X.$$
#
# Enlarge an ellipse until it first touches the budget. A smooth boundary has one tangent at each
# point, so the ellipse touches the disc on an axis only by coincidence. A corner has a whole range
# of tangents, so a whole range of ellipses touch there. **The diamond's corners lie on the axes.**

# %% [markdown] slideshow={"slide_type": "skip"}
# **The shape of the bowl.** Chapter 2 derived this formula by Pythagoras. Each entry of $G$ is the
# mean product of two columns. A standardised column has mean square 1, and the mean product of two
# such columns is called their **correlation** $\rho$. It runs from $-1$ (one column is minus the
# other) through 0 (they are perpendicular, or **uncorrelated**) to 1 (they are the same). So for
# two standardised features
#
# $$G = \begin{pmatrix} 1 & \rho \\ \rho & 1 \end{pmatrix}.$$
#
# The contours are circles at $\rho = 0$, and grow long and thin as $\rho$ nears $\pm 1$.
#
# The lasso keeps both weights longest when $\hat w$ lies near a diagonal, facing an edge. Ridge can
# give a zero too, but only in passing. With $\rho = -0.5$ its $w_2$ is zero at $\lambda = 2.25$,
# positive before that and negative after.
#
# **Why a penalty is a budget.** The slider sets $\lambda$, yet the picture shows a budget $t$. Let
# $\operatorname{pen}(w)$ be either penalty, let $w_\lambda$ minimise
# $\mathrm{MSE}(w) + \lambda\operatorname{pen}(w)$, and put $t = \operatorname{pen}(w_\lambda)$. Any
# other $w$ within that budget has $\operatorname{pen}(w) \le t$, and so
#
# $$\mathrm{MSE}(w) \;\ge\; \mathrm{MSE}(w_\lambda) + \lambda\,\bigl(t - \operatorname{pen}(w)\bigr)
# \;\ge\; \mathrm{MSE}(w_\lambda).$$
#
# The first step says only that $w_\lambda$ is the minimiser. So the solution of the **penalty
# form** also solves the **constraint form**: minimise $\mathrm{MSE}(w)$ subject to
# $\operatorname{pen}(w) \le t$. The figure draws each shape with this $t$. A larger $\lambda$ gives
# a smaller $t$, but which $t$ goes with which $\lambda$ depends on the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** On data with the figure's $\hat w$ and $\rho$, search a fine grid, and compare with
# the solvers.

# %%
rho, lam = 0.25, 2.0
x1, other = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
X = np.column_stack([x1, rho * x1 + np.sqrt(1 - rho**2) * other])
y = X @ [1.6, 0.6]

ticks = np.arange(-50, 201) / 100
W = np.array(np.meshgrid(ticks, ticks)).reshape(2, -1).T  # one candidate w in each row
mse = np.mean((W @ X.T - y) ** 2, axis=1)
for name, cost, solver in [("ridge", W**2, lsq.fit_ridge), ("lasso", abs(W), lsq.fit_lasso)]:
    best = W[np.argmin(mse + lam * cost.sum(axis=1))]
    print(f"{name}:  grid {best}   solver {solver(X, y, lam).coef}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Two features are uncorrelated, and least squares gives $\hat w = (1,\ 1)$. What
# does the lasso do as $\lambda$ grows?
#
# <details class="option"><summary>It keeps the two weights equal, until both are zero</summary>
#
# ✓ The problem does not change when the two weights are exchanged, and it has only one solution.
#
# </details>
# <details class="option"><summary>It sets one weight to zero first, since it always ends in a corner</summary>
#
# ✗ Corners make zeros likely, not certain. Here the contours are circles that face the middle of an
# edge.
#
# </details>
# <details class="option"><summary>It shrinks both for ever, as ridge does</summary>
#
# ✗ From some finite $\lambda$ on, the lasso's diamond is a single point, and every weight is
# exactly zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. One weight at a time
#
# Take a single standardised feature, and call its least-squares weight $z$. Then $G = 1$, and up to
# a constant the two objectives are
#
# $$\text{ridge: } (w - z)^2 + \lambda w^2 \qquad\qquad \text{lasso: } (w - z)^2 + \lambda |w|.$$

# %% [markdown] tags=["question"]
# **Predict.** Let $\lambda = 1$. A strong feature has $z = 2$, and a weak one $z = 0.4$. Which
# penalty moves each weight further towards zero?
#
# <details class="option"><summary>The lasso, for both</summary>
#
# ✗ The slope of $|w|$ is 1 everywhere, but that of $w^2$ is $2w$, which is steeper for a large
# weight.
#
# </details>
# <details class="option"><summary>The lasso for the strong one, and ridge for the weak one</summary>
#
# ✗ Compare the slopes: $2w$ for ridge and 1 for the lasso. Ridge's is the smaller one near zero.
#
# </details>
# <details class="option"><summary>Ridge for the strong one, and the lasso for the weak one</summary>
#
# ✓ The slope of $w^2$ grows with $w$ and vanishes at zero. That of $|w|$ stays the same.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **z** from 2 down to 0.4, and watch the lasso's lowest point stop at zero. Then
# raise **λ** to see the **kink**, the sharp bend that holds it there.

# %%
figures.thresholding(z=2.0)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Soft thresholding
#
# Ridge halves both weights, to 1 and 0.2. The lasso subtracts 0.5 and stops at zero, which gives
# 1.5 and 0.
#
# At $w = 0$ the lasso's objective has two slopes: $-2z - \lambda$ just to the left, and
# $-2z + \lambda$ just to the right. Zero is the lowest point when it is uphill both ways, which is
# when $|z| \le \lambda/2$. Otherwise, set the slope to zero on $z$'s side:
#
# $$w_{\text{lasso}} = \operatorname{sign}(z)\,\max\bigl(|z| - \tfrac\lambda2,\ 0\bigr),
# \qquad\qquad w_{\text{ridge}} = \frac{z}{1 + \lambda}.$$
#
# Ridge takes a fixed *share*. The lasso takes a fixed *amount*, or all there is, which is called
# **soft thresholding**. Moving weights towards zero, in either way, is called **shrinkage**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Ridge's objective is smooth. Its slope $2(w - z) + 2\lambda w$ is zero at
# $w = z/(1 + \lambda)$, and that is zero only if $z$ is.
#
# The lasso's objective is convex, so any point with no way downhill is its minimum. There are three
# places to look.
#
# - For $w > 0$ we have $|w| = w$, and the slope is $2(w - z) + \lambda$. It vanishes at
#   $w = z - \lambda/2$, which really is positive only if $z > \lambda/2$.
# - For $w < 0$ the slope is $2(w - z) - \lambda$. It vanishes at $w = z + \lambda/2$, which really
#   is negative only if $z < -\lambda/2$.
# - At $w = 0$, a step to the right does not help if $-2z + \lambda \ge 0$, and a step to the left
#   does not help if $-2z - \lambda \le 0$. Together these say $-\lambda/2 \le z \le \lambda/2$.
#
# The three cases cover every $z$. The rule is written $S(z, \lambda/2)$, where
# $S(z, \tau) = \operatorname{sign}(z)\max(|z| - \tau, 0)$. The kink does the same work as the
# diamond's corner: as $w$ nears zero the slope of $w^2$ tends to zero, while that of $|w|$ stays at
# $\pm 1$.
#
# With several standardised features that are *uncorrelated*, $G = I$. The objective then splits
# into one such problem for each weight, and the lasso thresholds each entry of $\hat w$ separately.
# With correlated features there is no such formula, and a solver has to search.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** On uncorrelated, standardised features this rule is the whole lasso.

# %%
X_plain = np.column_stack([x1, other])  # here G = I
z, lam = np.array([2.0, 0.4]), 1.0
shrunk = z / (1 + lam)
thresholded = np.sign(z) * np.maximum(abs(z) - lam / 2, 0)

print("ridge:  rule", shrunk, "  solver", lsq.fit_ridge(X_plain, X_plain @ z, lam).coef)
print("lasso:  rule", thresholded, "  solver", lsq.fit_lasso(X_plain, X_plain @ z, lam).coef)
print("lsq.soft_threshold:", lsq.soft_threshold(z, lam / 2))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A single standardised feature has $z = -0.8$. What is its lasso weight at
# $\lambda = 1$?
#
# <details class="option"><summary>0</summary>
#
# ✗ The threshold is $\lambda/2 = 0.5$, not $\lambda$, and $|z|$ is above it.
#
# </details>
# <details class="option"><summary>−0.4</summary>
#
# ✗ That is ridge's $z/(1 + \lambda)$. The lasso subtracts, and does not divide.
#
# </details>
# <details class="option"><summary>−0.3</summary>
#
# ✓ The weight moves $\lambda/2 = 0.5$ towards zero.
#
# </details>
# <details class="option"><summary>−1.3</summary>
#
# ✗ The move is towards zero, so a negative weight goes up.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Paths
#
# A **coefficient path**, or *regularisation path*, follows every weight as $\lambda$ grows. We
# simulate 20 features, of which only the first three affect $y$. Such weights, mostly zero, are
# called **sparse**.

# %%
rng = np.random.default_rng(7)
X_sim = rng.normal(size=(60, 20))
truth = np.r_[3.0, -2.0, 1.0, np.zeros(17)]
y_sim = X_sim @ truth + rng.normal(size=60)
labels = [f"x{j}" for j in range(1, 21)]

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The true weights are 3, −2, 1 and seventeen zeros. What is the best that the lasso
# can do, over all $\lambda$?
#
# <details class="option"><summary>It finds those three features, with weights close to 3, −2 and 1</summary>
#
# ✗ The penalty cannot tell true features from false ones. A $\lambda$ that removes the false ones
# also acts on the true ones.
#
# </details>
# <details class="option"><summary>It finds those three features, with weights that are too small</summary>
#
# ✓ The threshold that sets seventeen weights to zero is also subtracted from the other three.
#
# </details>
# <details class="option"><summary>It cannot separate them, since noise gives every feature some weight</summary>
#
# ✗ Least squares does give every feature some weight. But those that come from noise are small
# here, and fall below the threshold.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** until the grey weights, which should all be zero, are gone. How large are
# the other three?

# %%
figures.paths(X_sim, y_sim, np.geomspace(0.01, 100, 81), labels, named=3)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Reading the path
#
# From about $\lambda = 0.4$ to 1, the lasso keeps exactly the three true features. This is
# **feature selection**. But all three weights come out too small. Ridge keeps all twenty, whatever
# $\lambda$ is.
#
# **Compute.** Refitting the chosen columns by least squares undoes the shrinking.

# %%
w = lsq.fit_lasso(X_sim, y_sim, 0.8).coef
kept = np.flatnonzero(w)
print("kept: ", [labels[j] for j in kept])
print("lasso:", w[kept].round(2))
print("refit:", lsq.fit_linear(X_sim[:, kept], y_sim).coef.round(2))

# %% [markdown] slideshow={"slide_type": "skip"}
# Each weight lost more than the $\lambda/2 = 0.4$ of section 2. That rule needs $G = I$, and sixty
# random rows give only roughly that. Still, the selection went well, because the truth is sparse,
# its three weights are large compared with the noise, and the features were drawn independently.
# Real data promise none of these things.
#
# Next comes chapter 6's diabetes problem, with its 64 standardised columns. Standardising matters
# as it did for ridge. A column of small numbers needs a large weight, and the lasso could drop it
# for that reason alone.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Here is chapter 6's diabetes problem, `X_dia` and `y_dia`. From a value called
# $\lambda_{\max}$ on, the lasso keeps nothing. Take **λ** to the far right, and then move left.
# Which measurements come in first?

# %%
X_dia, y_dia, names = datasets.diabetes(quadratic=True)
figures.paths(X_dia, y_dia, np.geomspace(0.2, 200, 76), names, named=4)

# %% [markdown] slideshow={"slide_type": "slide"}
# Body mass index (`bmi`) and the blood measurement `s5` come in first, and then blood pressure
# (`bp`).
#
# **Compute.** Cross-validation chooses $\lambda$ for each method, on the same ten folds.

# %%
ten_folds = {"folds": 10, "standardize": True}
plain = lsq.cross_validate(X_dia, y_dia, "l2", [0], **ten_folds)
ridge = lsq.cross_validate(X_dia, y_dia, "l2", np.geomspace(0.01, 10, 31), **ten_folds)
lasso = lsq.cross_validate(X_dia, y_dia, "l1", np.geomspace(1, 100, 31), **ten_folds)
for name, cv in [("least squares", plain), ("ridge", ridge), ("lasso", lasso)]:
    count = np.count_nonzero(cv.fit.coef)
    print(f"{name:14} λ = {cv.best_lam:4.2f}   MSE = {cv.errors.min():.0f}   {count} weights")

# %% [markdown] slideshow={"slide_type": "skip"}
# The lasso does a little better than ridge here, with about a quarter of the columns.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The lasso gives one blood measurement a weight of exactly zero. What can you
# conclude?
#
# <details class="option"><summary>It adds too little to the columns that were kept</summary>
#
# ✓ Given those columns, a small weight on it would raise the penalty by more than it lowers the
# error.
#
# </details>
# <details class="option"><summary>That measurement has nothing to do with the disease</summary>
#
# ✗ It may be strongly related. If a correlated column is kept, that column can do the work of both.
#
# </details>
# <details class="option"><summary>Its least-squares weight is zero too</summary>
#
# ✗ The lasso sets a whole range of weights to zero. With noisy data, least squares almost never
# gives an exact zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# The two best values of $\lambda$ differ, because they multiply different penalties, with different
# units.
#
# Do a few of the 54 extra columns help? The lasso keeps nine of them, with six of the plain ten,
# and scores 2963. Least squares on the plain ten scored 2999. So the extra columns gain about 1%,
# which is too little to be sure of. But many doubtful columns cost the lasso little accuracy.
#
# This ranking is not general. The gaps are small, and both penalised errors are slightly too low,
# because the same folds chose $\lambda$. The lasso tends to generalise better when a few features
# carry most of the signal, and ridge when many each carry a little.

# %% slideshow={"slide_type": "skip"}
for lam in (80, 40):
    kept = np.flatnonzero(lsq.fit_lasso(X_dia, y_dia, lam).coef)
    print(f"at λ = {lam} the lasso keeps", *[names[j] for j in kept])
print("at the best λ:", *[names[j] for j in np.flatnonzero(lasso.fit.coef)])
ten = lsq.cross_validate(X_dia[:, :10], y_dia, "l2", [0], **ten_folds)
print(f"least squares on the plain ten: MSE = {ten.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Other exponents
#
# Ridge and the lasso belong to a family. The **Lp penalty** is $\sum_j |w_j|^p$, and its $p$-th
# root is written $\|w\|_p$. The budget $\|w\|_p \le 1$ is called the **ball**, whatever its shape.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** We want corners on the axes, to get zeros. We also want a **convex** budget, one that
# holds the whole segment between any two of its points, so that any local minimum is the global
# one. Which $p$ give both?
#
# <details class="option"><summary>Every $p \le 1$</summary>
#
# ✗ All of these have corners on the axes. But below 1 the sides curve inwards, and the ball is not
# convex.
#
# </details>
# <details class="option"><summary>Only $p = 1$</summary>
#
# ✓ It is the smallest $p$ with a convex ball, and the largest with corners on the axes.
#
# </details>
# <details class="option"><summary>$p = 1$ and $p = \infty$</summary>
#
# ✗ At $p = \infty$ the ball is a square, whose corners lie on the diagonals. They favour weights of
# equal size, not zeros.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Slide **p** from 2 down to its smallest value, and then up to ∞. Watch the ball's
# corners, and the number under the picture. The dotted lines do not move, for comparison.

# %% slideshow={"slide_type": "skip"}
figures.lp_ball(w=(3, -0.5, 0))

# %% [markdown] slideshow={"slide_type": "skip"}
# Only $p = 1$, which the dotted lines mark, gives both. Above it, the ball is smooth where it meets
# the axes. Below it, the ball is not convex.
#
# As $p \to \infty$, $\|w\|_p$ tends to the largest $|w_j|$, here 3. As $p \to 0$, $|w_j|^p$ tends
# to 1 for every weight that is not zero, so $\sum_j |w_j|^p$ tends to the *number* of such weights,
# here 2. That count is called the **L0 penalty**, $\|w\|_0$, although it is not a norm: doubling
# $w$ does not double it.
#
# The count is what we really want to keep small. Minimising the error with an L0 penalty is called
# **best subset selection**, and our 64 columns have $2^{64}$ subsets. The problem is NP-hard: no
# known method solves every case in **polynomial time**, that is, in a number of steps bounded by a
# fixed power of the problem's size. So we **relax** it, which means that we swap it for the nearest
# convex problem. On the cube $|w_j| \le 1$, the L1 norm is the largest convex function that never
# exceeds the count.
#
# ### How to recognise a lasso solution
#
# The argument of section 2 works for any $X$, one weight at a time. Let
#
# $$g = \tfrac2m X^\top (y - Xw),$$
#
# which is minus the gradient of the MSE. Think of $g_j$ as the pull of the data on $w_j$. The
# penalty pulls back towards zero with strength $\lambda$. A weight that is not zero can rest only
# where the two pulls cancel, and a weight at zero stays there as long as the data's pull is not the
# stronger:
#
# $$g_j = \lambda \operatorname{sign}(w_j) \quad\text{if } w_j \ne 0, \qquad\qquad
# |g_j| \le \lambda \quad\text{if } w_j = 0.$$
#
# These are the **optimality conditions**, which books also call the *subgradient* or *KKT*
# conditions. They are also sufficient. The MSE is smooth and the penalty is a sum over the weights,
# so the objective's slope in any direction is a sum of one slope for each weight. If none of those
# is downhill, no direction is, and for a convex function that means a minimum.
#
# Put $w = 0$ into the conditions. They hold if and only if $\lambda$ is at least
#
# $$\lambda_{\max} = \tfrac2m \max_j |x_j^\top y|,$$
#
# where $x_j$ is column $j$. That is where the lasso's path ends.

# %% slideshow={"slide_type": "skip"}
lam, m = 10.0, len(y_dia)
fit = lsq.fit_lasso(X_dia, y_dia, lam)
g = 2 / m * X_dia.T @ (y_dia - fit.predict(X_dia))
alive = fit.coef != 0
print("g / sign(w) on the kept columns:", g[alive] / np.sign(fit.coef[alive]))
print(f"largest |g| on the others: {abs(g[~alive]).max():.2f}")

lam_max = 2 / m * abs(X_dia.T @ (y_dia - y_dia.mean())).max()
print(f"λ_max: {lam_max:.2f} by the formula, {lsq.lambda_max(X_dia, y_dia):.2f} by the package")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The lasso as a quadratic program
#
# We can remove the kink by doubling the unknowns. Write $w = u - v$ with $u \ge 0$ and $v \ge 0$,
# and minimise
#
# $$\tfrac1m \|X(u - v) - y\|^2 + \lambda \sum_j (u_j + v_j).$$
#
# If $u_j$ and $v_j$ were both positive, lowering both by the same amount would keep $w_j$ and
# reduce the penalty. So for $\lambda > 0$ one of each pair is zero at the minimum, and
# $u_j + v_j = |w_j|$. A quadratic objective with linear constraints is a **quadratic program**, and
# a general-purpose optimiser can solve it.

# %% slideshow={"slide_type": "skip"}
from scipy.optimize import minimize

Xc, yc, lam = X_sim - X_sim.mean(axis=0), y_sim - y_sim.mean(), 0.8


def objective(uv):
    u, v = np.split(uv, 2)
    return np.mean((Xc @ (u - v) - yc) ** 2) + lam * np.sum(u + v)


u, v = np.split(minimize(objective, np.zeros(40), bounds=[(0, None)] * 40, tol=1e-12).x, 2)
print("quadratic program:", (u - v)[:5].round(3))
print("lsq.fit_lasso:    ", lsq.fit_lasso(X_sim, y_sim, lam).coef[:5].round(3))

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Correlated features and the elastic net
#
# Suppose two columns are the same. The predictions then depend only on $w_1 + w_2$. Ridge splits
# that sum evenly, since an even split has the smallest $w_1^2 + w_2^2$. The lasso has no
# preference: every split with equal signs has the same $|w_1| + |w_2|$. When the columns are only
# *nearly* the same, a case of collinearity, the noise decides, and the lasso's choice changes from
# sample to sample.
#
# The **elastic net** uses both penalties, $\lambda_1\|w\|_1 + \lambda_2\|w\|_2^2$. The first still
# gives zeros, and the second shares weight among similar columns. Exercise 8 turns it into a lasso.
# Here we take it from scikit-learn, whose `alpha` is $\lambda_1/2 + \lambda_2$ and whose `l1_ratio`
# is $\lambda_1/2$ divided by `alpha`.

# %% slideshow={"slide_type": "skip"}
from sklearn.linear_model import ElasticNet


def library_elastic_net(X, y, lam1, lam2):
    alpha = lam1 / 2 + lam2
    return ElasticNet(alpha, l1_ratio=lam1 / 2 / alpha, tol=1e-12, max_iter=10**5).fit(X, y).coef_


rng = np.random.default_rng(1)
for sample in range(1, 5):
    signal = rng.normal(size=50)
    twins = signal[:, None] + 0.02 * rng.normal(size=(50, 2))  # two measurements of one thing
    target = 2 * signal + rng.normal(size=50)
    alone = lsq.fit_lasso(twins, target, 0.2).coef
    both = library_elastic_net(twins, target, 0.2, 0.1)
    print(f"sample {sample}:  lasso {alone.round(2)!s:12}  elastic net {both.round(2)}")

# %% [markdown] slideshow={"slide_type": "skip"}
# So a zero from the lasso does not show that a feature is irrelevant. A similar feature may be
# doing its work.
#
# ## Common mistakes
#
# **Taking L0 for the largest entry.** L0 counts the entries that are not zero, and ignores their
# size. The largest entry, in absolute value, is the L∞ norm.

# %% slideshow={"slide_type": "skip"}
w = np.array([3, -0.5, 0])
print("L0:", np.count_nonzero(w), "   L∞:", abs(w).max())
print("L0:", np.count_nonzero(100 * w), "   L∞:", abs(100 * w).max(), "  for 100 w")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Drawing the contour through the diamond.** At the solution the contour touches the budget; it
# does not cross it. A contour that crosses has part of the diamond inside it, where the error is
# lower. Walk along the edge of the first figure's diamond at $\lambda = 1$: on both sides of the
# solution, where contours do cross, the error is higher.

# %% slideshow={"slide_type": "skip"}
best = lsq.fit_lasso(X, y, 1.0).coef
for step in (-0.2, -0.1, 0, 0.1, 0.2):
    w = (best + step * np.array([1, -1])).round(12) + 0.0  # the same |w₁| + |w₂|
    print(f"w = ({w[0]:.1f}, {w[1]:.1f})   MSE = {np.mean((X @ w - y) ** 2):.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Thinking that a corner sets every weight to zero.** At a corner of the diamond one weight is
# zero, and the other has the whole budget. Both vanish only when the diamond has shrunk to a point,
# from $\lambda_{\max}$ on.

# %% slideshow={"slide_type": "skip"}
print(f"λ_max = {lsq.lambda_max(X, y):.2f}")
for lam in (1.0, 1.6, 3.0, 3.4, 3.6):
    print(f"λ = {lam}:  w = {lsq.fit_lasso(X, y, lam).coef}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A penalty is a budget. The solution lies where a contour of the error first touches it.
# - The lasso is L1 regularisation. Its budget has corners on the axes, so its solutions are often
#   sparse.
# - For one standardised feature, ridge divides $z$ by $1 + \lambda$. The lasso moves $z$ towards
#   zero by $\lambda/2$, and stops there.
# - The lasso shrinks the weights that it keeps, and from some $\lambda_{\max}$ on it keeps none.
# - Choose $\lambda$ by cross-validation. A weight of zero does not show that a feature is unrelated
#   to $y$.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): the two penalties
#
# Write `penalties(w, lam)`, which returns the term that ridge adds to the MSE, and then the term
# that the lasso adds. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def penalties(w, lam):
    return ...


lsq.check(
    penalties,
    [
        ((np.array([3, -4]), 0.5), (12.5, 3.5)),
        ((np.array([0.2, 0, -0.1]), 10), (0.5, 3)),
        ((np.array([-1.5, -0.5, 2, 1]), 0.2), (1.5, 1)),
    ],
    mistakes={
        "Ridge's penalty is the squared norm. Take no square root.": (
            lambda right, w, lam: (np.sqrt(lam * right[0]), right[1])
        ),
        "Take absolute values before you add, or weights of opposite signs will cancel.": (
            lambda right, w, lam: (right[0], lam * w.sum())
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `w**2` and `np.abs(w)` work on each entry. Return two numbers with a comma between them.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Notice which is the larger: ridge's for large weights, and the lasso's for small ones.
#
# ```python
# def penalties(w, lam):
#     return lam * np.sum(w**2), lam * np.sum(np.abs(w))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): a path from the rule
#
# One standardised feature has the least-squares weight `z`. Write `one_path(z, lams)`, the array of
# its lasso weights at each $\lambda$ in the array `lams`.


# %% slideshow={"slide_type": "skip"}
def one_path(z, lams):
    return ...


problems = [(2.0, np.array([0.5, 1, 5])), (-0.7, np.linspace(0, 2, 6)), (0.3, np.array([0.1, 0.9]))]
lsq.check(
    one_path,
    [((z, lams), lsq.lasso_path(x1, z * x1, lams).coefs[:, 0]) for z, lams in problems],
    mistakes={
        "The threshold is λ/2, not λ.": (
            lambda right, z, lams: lsq.lasso_path(x1, z * x1, 2 * lams).coefs[:, 0]
        ),
        "The weight must stop at zero, and not go on through it.": (
            lambda right, z, lams: z - np.sign(z) * lams / 2
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Work out the size first, and put the sign back afterwards. `np.maximum(a, 0)` compares each entry
# with 0, while `np.max` does something else.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The path is a straight line until $\lambda = 2|z|$, and zero from there on.
#
# ```python
# def one_path(z, lams):
#     return np.sign(z) * np.maximum(abs(z) - lams / 2, 0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): both rules by hand
#
# Three uncorrelated, standardised features have least-squares weights $\hat w = (3, -1, 0.25)$.
# Find the ridge and the lasso weights at $\lambda = 1$. From which $\lambda$ on does the lasso keep
# only one feature, and from which none?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Here $G = I$, so each weight is a problem of its own. The threshold is $\lambda/2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Ridge divides by $1 + \lambda = 2$ and gives $(1.5, -0.5, 0.125)$. The lasso moves each weight
# $0.5$ towards zero and gives $(2.5, -0.5, 0)$.
#
# A weight vanishes once $\lambda \ge 2|\hat w_j|$. So only the first is left from $\lambda = 2$ on,
# and none from $\lambda_{\max} = 6$ on.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): the forgotten λ
#
# *Needs "Going further".*
#
# A colleague sends you the weights $w$ of a lasso fit, but neither the intercept nor $\lambda$.
# Write `recover_lam(X, y, w)`, which finds $\lambda$ without fitting anything. If every weight is
# zero, return the smallest $\lambda$ that gives this. The intercept was free, and the data have not
# been centred.


# %% slideshow={"slide_type": "skip"}
def recover_lam(X, y, w):
    return ...


problems = [(X, y, 1.0), (X[:, ::-1], -y, 2.0), (X_sim + 3, y_sim + 50, 0.8), (X + 1, 5 - y, 3.5)]
lsq.check(
    recover_lam,
    [((A, b, lsq.fit_lasso(A, b, lam).coef), lam) for A, b, lam in problems],
    mistakes={
        "The gradient of a square has a factor of 2.": lambda right, X, y, w: right / 2,
        "The error is a mean, so its gradient has a 1/m.": lambda right, X, y, w: right * len(y),
    },
    rule="Do not fit anything.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# A free intercept makes the residuals sum to zero. With the residual in hand, what do the
# optimality conditions say about the strongest pull $g_j$? A pull can be negative.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The residual is $y - Xw$ minus its mean. Every weight that is not zero has $|g_j| = \lambda$, and
# no other has more, so $\lambda$ is the largest $|g_j|$. For $w = 0$ the same formula gives
# $\lambda_{\max}$. There is no need to centre $X$ as well, because the residual sums to zero.
#
# ```python
# def recover_lam(X, y, w):
#     r = y - X @ w
#     g = 2 / len(y) * X.T @ (r - r.mean())
#     return abs(g).max()
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): a penalty that counts
#
# Suppose that every weight that is not zero adds $\lambda$ to the objective, whatever its size. One
# weight's objective is then $(w - z)^2 + \lambda$ if $w \ne 0$, and $z^2$ if $w = 0$. Write
# `hard_threshold(z, lam)`, which returns the minimiser for each entry of an array `z`.


# %% slideshow={"slide_type": "skip"}
def hard_threshold(z, lam):
    return ...


lsq.check(
    hard_threshold,
    [
        ((np.array([-3, -1.5, -0.4, 0.2, 0.8]), 0.25), [-3, -1.5, 0, 0, 0.8]),
        ((np.array([0.9, -1.2, 1.4]), 1.5), [0, 0, 1.4]),
        ((np.array([-3, -1.9, 2.1, 0]), 4.0), [-3, 0, 2.1, 0]),
        ((np.array([2.8, -2.9]), 8.0), [0, -2.9]),
    ],
    mistakes={
        "Compare the two values of the objective. One of them is z², not |z|.": (
            lambda right, z, lam: z * (abs(z) > lam)
        ),
        "That is the lasso's rule. Here a weight that is kept is not shrunk.": (
            lambda right, z, lam: lsq.soft_threshold(z, lam / 2)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# If $w$ is not zero, which value is best? Compare the objective there with that at $w = 0$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Among weights that are not zero, $w = z$ is best, with objective $\lambda$. Staying at zero gives
# $z^2$. So keep $z$ when $z^2 > \lambda$. This is **hard thresholding**. Nothing is shrunk, but the
# answer jumps as $|z|$ passes $\sqrt\lambda$.
#
# ```python
# def hard_threshold(z, lam):
#     return np.where(z**2 > lam, z, 0.0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (challenge): when the dot reaches the corner
#
# *Needs "Going further".*
#
# In the first figure, suppose $\hat w_1 > \hat w_2 > 0$. Use the optimality conditions to find the
# lasso's solution while both weights are positive, and the $\lambda$ at which $w_2$ reaches zero.
# Test your formula on the figure, with $\rho = 0.25$ and with $\rho = -0.5$.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The normal equations give $\frac1m X^\top y = G\hat w$, so $g = 2G(\hat w - w)$. What is $G$ times
# the vector $(1, 1)$?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# While both weights are positive, the conditions read $2G(\hat w - w) = \lambda\,(1, 1)^\top$.
# Since $G\,(1, 1)^\top = (1 + \rho)\,(1, 1)^\top$,
#
# $$w = \hat w - \frac{\lambda}{2(1 + \rho)} \begin{pmatrix} 1 \\ 1 \end{pmatrix}.$$
#
# Both weights fall at the same rate, which is why the dotted route runs at 45°. The smaller one
# reaches zero at $\lambda = 2(1 + \rho)\,\hat w_2$. With $\hat w_2 = 0.6$, that is $1.5$ for
# $\rho = 0.25$ and $0.6$ for $\rho = -0.5$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): a lasso solver in ten lines
#
# Hold every weight fixed but one, and what is left is much like the problem of section 2. Write
# `lasso_by_turns(X, y, lam)`: start from $w = 0$, give each weight in turn its best value, repeat
# that 200 times, and return $w$. The data are centred, but the columns are not standardised.


# %% slideshow={"slide_type": "skip"}
def lasso_by_turns(X, y, lam):
    return ...


problems = [(X, y, 2.0), (Xc, yc, 0.1), (Xc * np.arange(1, 21), yc, 3.0)]
lsq.check(
    lasso_by_turns,
    [(problem, lsq.fit_lasso(*problem).coef) for problem in problems],
    mistakes={
        "The threshold is λ/2, not λ.": lambda right, X, y, lam: lsq.fit_lasso(X, y, 2 * lam).coef,
        "The error is a mean, so a 1/m is missing.": (
            lambda right, X, y, lam: lsq.fit_lasso(X, y, lam / len(y)).coef
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Let $r$ be $y$ minus the terms of every column but $x_j$. Expand $\frac1m\|r - w_j x_j\|^2$ as a
# quadratic in $w_j$, and repeat the three cases of section 2.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Up to a constant the objective is $a w_j^2 - 2 c w_j + \lambda |w_j|$, with $a = x_j^\top x_j/m$
# and $c = x_j^\top r/m$. The three cases give $w_j = S(c, \lambda/2)/a$. This method is called
# **coordinate descent**, and it is the one behind scikit-learn's `Lasso`.
#
# ```python
# def lasso_by_turns(X, y, lam):
#     m, n = X.shape
#     w = np.zeros(n)
#     for _ in range(200):
#         for j in range(n):
#             x = X[:, j]
#             c = x @ (y - X @ w + w[j] * x) / m
#             w[j] = np.sign(c) * max(abs(c) - lam / 2, 0) / (x @ x / m)
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): the elastic net is a lasso
#
# *Needs "Going further".* It also uses the extra rows from that part of chapter 6.
#
# Write `elastic_net(X, y, lam1, lam2)`, the weights that minimise
# $\mathrm{MSE}(w) + \lambda_1\|w\|_1 + \lambda_2\|w\|_2^2$ with a free intercept. Centre the data,
# write the L2 penalty as extra rows, and call `lsq.fit_lasso(..., intercept=False)` once. Take
# care: `fit_lasso` takes its mean over all the rows that it is given, extra rows included.


# %% slideshow={"slide_type": "skip"}
def elastic_net(X, y, lam1, lam2):
    return ...


problems = [(X, y, 1.0, 0.5), (twins, target, 0.2, 0.1), (X_sim, y_sim + 5, 0.8, 2.0)]
lsq.check(
    elastic_net,
    [(problem, library_elastic_net(*problem)) for problem in problems],
    mistakes={
        "fit_lasso now divides by m + n, so its λ has to change as well.": (
            lambda right, X, y, lam1, lam2: library_elastic_net(
                X, y, lam1 * sum(X.shape) / len(y), lam2
            )
        ),
        "The m is missing from the extra rows.": (
            lambda right, X, y, lam1, lam2: library_elastic_net(X, y, lam1, lam2 / len(y))
        ),
    },
    rule="Call lsq.fit_lasso once.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Write down the objective that `fit_lasso` minimises for your $m + n$ rows. Multiplying an
# objective by a positive number does not move its minimum.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Put $\sqrt{m\lambda_2}\,I$ under the centred $X$, and zeros under the centred $y$. The sum of
# squares is then $\|X_c w - y_c\|^2 + m\lambda_2\|w\|_2^2$. We want $1/m$ of that, plus
# $\lambda_1\|w\|_1$. Multiplying the whole objective by $m/(m + n)$ gives the form that `fit_lasso`
# solves, with $\lambda = \lambda_1 m/(m + n)$. An intercept would be added to the extra rows too,
# which is why it must be turned off.
#
# ```python
# def elastic_net(X, y, lam1, lam2):
#     m, n = X.shape
#     X_tall = np.vstack([X - X.mean(axis=0), np.sqrt(m * lam2) * np.eye(n)])
#     y_tall = np.r_[y - y.mean(), np.zeros(n)]
#     return lsq.fit_lasso(X_tall, y_tall, lam1 * m / (m + n), intercept=False).coef
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [8. Gradient descent](08_gradient_descent.ipynb) reaches all of these solutions by small
# steps downhill, and meets the kink again.
