# %% [markdown] slideshow={"slide_type": "slide"}
# # 7. Ridge against lasso
#
# You have 64 columns of facts about each patient, and you suspect that only a few of them matter.
# Ridge shrinks the weights, but keeps all 64. Change one exponent in its penalty and most of the
# weights become exactly zero.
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
# standardising and cross-validation from [chapter 6](06_ridge_regression.ipynb).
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
# As in chapter 6, $X$ has $m$ rows and $n$ columns, the error is
# $\mathrm{MSE}(w) = \frac1m\|Xw + w_0 - y\|^2$, and the intercept $w_0$ is not penalised. The
# derivations assume that $y$ and the columns of $X$ have been centred, so that $w_0 = 0$ and we can
# leave it out.
#
# A **norm** is a measure of a vector's size. Ridge's penalty is the squared **L2 norm**,
# $\|w\|_2^2 = \sum_j w_j^2$. The lasso's is the **L1 norm**, $\|w\|_1 = \sum_j |w_j|$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Corners give zeros
#
# Think of a penalty as a budget. With two weights, ridge's budget $w_1^2 + w_2^2 \le t$ is a disc,
# and the lasso's $|w_1| + |w_2| \le t$ is a diamond. We want the point within the budget that has
# the smallest error. A larger $\lambda$ means a tighter budget $t$.
#
# The error's contours are ellipses. Their shape is set by the features' correlation $\rho$, which
# is 0 for perpendicular columns and 1 for equal ones.
#
# **Predict.** Least squares would choose $\hat w = (1.6,\ 0.6)$. Now tighten the budget, little by
# little. For which shape does $w_2$ become exactly zero while $w_1$ is still positive: the disc,
# the diamond, both or neither?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** and watch the dot where the black contour touches each shape. It follows
# the dotted route. Then drag the ringed cross, $\hat w$, and change the **correlation**. Where must
# $\hat w$ be for the lasso to keep both weights?

# %%
figures.contours(optimum=(1.6, 0.6), correlation=0.25)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why the dot sticks to the corner
#
# <details><summary>Answer</summary>
#
# Only the diamond. Its dot slides down an edge, reaches the corner at $\lambda = 1.5$, and stays in
# the corner from then on. The disc's dot comes ever closer to the origin, with both weights alive.
# The lasso keeps both weights longest when $\hat w$ lies near a diagonal, facing an edge.
#
# </details>
#
# The error is a bowl round $\hat w$, and its contours are ellipses:
#
# $$\mathrm{MSE}(w) = \mathrm{MSE}(\hat w) + (w - \hat w)^\top G\,(w - \hat w),
# \qquad G = \tfrac1m X^\top X.$$
#
# Inflate an ellipse until it first touches the budget. A smooth boundary has one tangent at each
# point, so the ellipse touches the disc on an axis only by coincidence. A corner has a whole fan of
# tangents, and catches a whole range of ellipses. **The diamond's corners lie on the axes.**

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
# **Why a penalty is a budget.** The slider sets a price $\lambda$, yet the picture shows a budget
# $t$. Let $\operatorname{pen}(w)$ be either penalty, let $w_\lambda$ minimise
# $\mathrm{MSE}(w) + \lambda\operatorname{pen}(w)$, and put $t = \operatorname{pen}(w_\lambda)$. Any
# other $w$ within that budget has $\operatorname{pen}(w) \le t$, and so
#
# $$\mathrm{MSE}(w) \;\ge\; \mathrm{MSE}(w_\lambda) + \lambda\,\bigl(t - \operatorname{pen}(w)\bigr)
# \;\ge\; \mathrm{MSE}(w_\lambda).$$
#
# The first step says only that $w_\lambda$ is the minimiser. So the solution of the **penalty
# form** also solves the **constraint form**: minimise $\mathrm{MSE}(w)$ subject to
# $\operatorname{pen}(w) \le t$. The figure draws each shape with this $t$. A higher price buys a
# smaller budget, but which $t$ goes with which $\lambda$ depends on the data.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Four rows of data have the figure's $\hat w$ and $\rho$. Try every point of a fine
# grid, keep the best, and compare with the solvers.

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

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Shrinking and thresholding
#
# Take a single standardised feature, and call its least-squares weight $z$. Then $G = 1$, and up to
# a constant the two objectives are
#
# $$\text{ridge: } (w - z)^2 + \lambda w^2 \qquad\qquad \text{lasso: } (w - z)^2 + \lambda |w|.$$
#
# **Predict.** Let $\lambda = 1$. One feature is strong, with $z = 2$, and another is weak, with
# $z = 0.4$. Which penalty takes more from the strong one? Which takes more from the weak one?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **z** from 2 down to 0.4, and watch the lasso's lowest point stop at zero. Then
# raise **λ** to see the kink that holds it there. On the right, the flat stretch widens.

# %%
figures.thresholding(z=2.0)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Soft thresholding
#
# <details><summary>Answer</summary>
#
# Ridge takes more from the strong one and the lasso more from the weak one. Ridge halves both, to 1
# and 0.2. The lasso subtracts 0.5 and stops at zero, which gives 1.5 and 0.
#
# </details>
#
# At $w = 0$ the lasso's objective has two slopes: $-2z - \lambda$ just to the left, and
# $-2z + \lambda$ just to the right. Zero is the lowest point when it is uphill both ways, which is
# when $|z| \le \lambda/2$. Otherwise, set the slope to zero on $z$'s side:
#
# $$w_{\text{lasso}} = \operatorname{sign}(z)\,\max\bigl(|z| - \tfrac\lambda2,\ 0\bigr),
# \qquad\qquad w_{\text{ridge}} = \frac{z}{1 + \lambda}.$$
#
# Ridge takes a fixed **share**. The lasso takes a fixed **amount**, or all there is.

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
# The three cases cover every $z$. The rule is called **soft thresholding** and written
# $S(z, \lambda/2)$, where $S(z, \tau) = \operatorname{sign}(z)\max(|z| - \tau, 0)$. The kink is the
# diamond's corner, seen from the side: near zero the pull of $w^2$ fades to nothing, while $|w|$
# pulls as hard as ever.
#
# With several standardised features that are *uncorrelated*, $G = I$. The objective then splits
# into one such problem for each weight, and the lasso thresholds each entry of $\hat w$ separately.
# With correlated features there is no such formula, and a solver has to search.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The rule is one line. On uncorrelated, standardised features it is the whole lasso.

# %%
X_plain = np.column_stack([x1, other])  # here G = I
z, lam = np.array([2.0, 0.4]), 1.0
shrunk = z / (1 + lam)
thresholded = np.sign(z) * np.maximum(abs(z) - lam / 2, 0)

print("ridge:  rule", shrunk, "  solver", lsq.fit_ridge(X_plain, X_plain @ z, lam).coef)
print("lasso:  rule", thresholded, "  solver", lsq.fit_lasso(X_plain, X_plain @ z, lam).coef)
print("lsq.soft_threshold:", lsq.soft_threshold(z, lam / 2))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Paths
#
# A **coefficient path** follows every weight as $\lambda$ grows. We start with simulated data, so
# that we know the truth: 20 features, of which only the first three affect $y$.

# %%
rng = np.random.default_rng(7)
X_sim = rng.normal(size=(60, 20))
truth = np.r_[3.0, -2.0, 1.0, np.zeros(17)]
y_sim = X_sim @ truth + rng.normal(size=60)
labels = [f"x{j}" for j in range(1, 21)]

# %% [markdown]
# **Predict.** Is there a $\lambda$ at which the lasso keeps exactly those three? If there is, will
# their weights be 3, −2 and 1?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **λ** until the grey weights, which should all be zero, are gone. Read the
# heights of the three that are left, and look at ridge at the same λ.

# %%
figures.paths(X_sim, y_sim, np.geomspace(0.01, 100, 81), labels, named=3)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The lasso selects, and it also shrinks
#
# <details><summary>Answer</summary>
#
# Yes, from about $\lambda = 0.4$ to 1. But all three weights come out too small, because the lasso
# takes from the true features too. Ridge keeps all twenty, whatever $\lambda$ is.
#
# </details>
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
# random rows give only roughly that. Still, the selection went well, because the truth is
# **sparse** (most of its weights are zero), its three weights stand clear of the noise, and the
# features were drawn independently. Real data promise none of these things.
#
# Here is the diabetes problem of chapter 6 again: 442 patients, with ten measurements, their
# products and their squares in 64 standardised columns. Standardising matters as it did for ridge.
# A column of small numbers needs a large weight, and the lasso could drop it for that reason alone.

# %% slideshow={"slide_type": "skip"}
X_dia, y_dia, names = datasets.diabetes(quadratic=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The diabetes problem, with 64 columns. Take **λ** to the far right, where the lasso
# keeps nothing, and then move left. Which measurements come in first?

# %%
figures.paths(X_dia, y_dia, np.geomspace(0.2, 200, 76), names, named=4)

# %% [markdown] slideshow={"slide_type": "slide"}
# Body mass index (`bmi`) and the blood measurement `s5` come in first, and then blood pressure
# (`bp`).
#
# **Compute.** Cross-validation chooses $\lambda$ for each method, on the same ten folds.

# %%
plain = lsq.cross_validate(X_dia, y_dia, "l2", lams=[0], folds=10)
ridge = lsq.cross_validate(X_dia, y_dia, "l2", lams=np.geomspace(0.01, 10, 31), folds=10)
lasso = lsq.cross_validate(X_dia, y_dia, "l1", lams=np.geomspace(1, 100, 31), folds=10)
for name, cv in [("least squares", plain), ("ridge", ridge), ("lasso", lasso)]:
    count = np.count_nonzero(cv.fit.coef)
    print(f"{name:14} λ = {cv.best_lam:4.2f}   MSE = {cv.errors.min():.0f}   {count} weights")

# %% [markdown]
# The lasso does a little better than ridge here, with about a quarter of the columns.

# %% [markdown] slideshow={"slide_type": "skip"}
# The two best values of $\lambda$ are far apart, and there is no reason for them to agree: they are
# prices for different things.
#
# Chapter 6 asked whether a few of the 54 extra columns are worth having. The lasso keeps nine of
# them, with six of the plain ten, and scores 2963. Least squares on the plain ten scored 2999. So
# the extra columns gain about 1%, which is too little to be sure of. What the lasso shows is that
# it can be offered many doubtful columns, and come to little harm.
#
# Do not take the ranking as a law. The gaps are small, and both penalised errors are slightly
# flattering, because the same folds chose $\lambda$. The lasso tends to win when a few features
# carry most of the signal, and ridge when many each carry a little.

# %% slideshow={"slide_type": "skip"}
for lam in (80, 40):
    kept = np.flatnonzero(lsq.fit_lasso(X_dia, y_dia, lam).coef)
    print(f"at λ = {lam} the lasso keeps", *[names[j] for j in kept])
print("at the best λ:", *[names[j] for j in np.flatnonzero(lasso.fit.coef)])
ten = lsq.cross_validate(X_dia[:, :10], y_dia, "l2", lams=[0], folds=10)
print(f"least squares on the plain ten: MSE = {ten.errors.min():.0f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Other exponents
#
# Ridge and the lasso belong to a family. The **Lp penalty** is $\sum_j |w_j|^p$, and its $p$-th
# root is written $\|w\|_p$. The budget $\|w\|_p \le 1$ is called the **ball**, whatever its shape.
#
# **Predict.** We want corners on the axes, to get zeros. We also want a convex budget, with no
# dents, so that any local minimum is the global one. Which $p$ give both?
#
# **Explore.** Slide **p** from 2 down to its smallest value, and then up to ∞. Watch the ball's
# corners, and the number under the picture. The dotted lines stay put, for comparison.

# %% slideshow={"slide_type": "skip"}
figures.lp_ball(w=(3, -0.5, 0))

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# Only $p = 1$, which the dotted lines mark. Above it, the ball is smooth where it meets the axes.
# Below it, the ball has dents.
#
# </details>
#
# As $p \to \infty$, $\|w\|_p$ tends to the largest $|w_j|$, here 3. As $p \to 0$, $|w_j|^p$ tends
# to 1 for every weight that is not zero, so $\sum_j |w_j|^p$ tends to the *number* of such weights,
# here 2. That count is called the **L0 penalty**, $\|w\|_0$, although it is not a norm: doubling
# $w$ does not double it.
#
# The count is what we really want to keep small. But minimising the error with an L0 penalty means
# choosing the best subset of the columns, and that problem is NP-hard: no known method solves every
# instance in polynomial time. Our 64 columns have $2^{64}$ subsets. So we **relax** it, which means
# that we swap it for the nearest convex problem. On the cube $|w_j| \le 1$, the L1 norm is the
# largest convex function that never exceeds the count.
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
# These are the **optimality conditions**. They are also enough. The MSE is smooth and the penalty
# is a sum over the weights, so the objective's slope in any direction is a sum of one slope for
# each weight. If none of those is downhill, no direction is, and for a convex function that means a
# minimum.
#
# Put $w = 0$ into the conditions. They hold exactly when $\lambda$ is at least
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
# that sum evenly, since an even split has the smallest $w_1^2 + w_2^2$. The lasso does not care:
# every split with equal signs has the same $|w_1| + |w_2|$. When the columns are only *nearly* the
# same, the noise decides, and the lasso's choice jumps about from sample to sample.
#
# The **elastic net** uses both penalties, $\lambda_1\|w\|_1 + \lambda_2\|w\|_2^2$. The first still
# gives zeros, and the second shares weight among similar columns. Chapter 6 wrote a ridge penalty
# as extra rows, $\sqrt{m\lambda_2}\,I$ under $X$ and zeros under $y$, and the same trick turns the
# elastic net into a lasso (exercise 4). Here we take it from scikit-learn, whose `alpha` is
# $\lambda_1/2 + \lambda_2$ and whose `l1_ratio` is $\lambda_1/2$ divided by `alpha`.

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
# - The lasso's budget has corners on the axes, so its solutions often have exact zeros.
# - For one standardised feature, ridge divides $z$ by $1 + \lambda$. The lasso moves $z$ towards
#   zero by $\lambda/2$, and stops there.
# - The lasso shrinks the weights that it keeps, and from some $\lambda_{\max}$ on it keeps none.
# - Standardise first, and choose $\lambda$ by cross-validation.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: both rules by hand
#
# Three uncorrelated, standardised features have least-squares weights $\hat w = (3, -1, 0.25)$.
# Find the ridge and the lasso weights at $\lambda = 1$. From which $\lambda$ on does the lasso keep
# only one feature, and from which none?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Here $G = I$, so each weight is a problem of its own. The threshold is $\lambda/2$.
#
# </details>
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
# ### Exercise 2: the forgotten λ
#
# A colleague sends you the weights $w$ of a lasso fit, but neither the intercept nor $\lambda$.
# Write `recover_lam(X, y, w)`, which finds $\lambda$ without fitting anything. If every weight is
# zero, return the smallest $\lambda$ that would do. The intercept was free, and the data have not
# been centred. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def recover_lam(X, y, w):
    return ...


problems = [(X, y, 1.0), (X[:, ::-1], -y, 2.0), (X_sim + 3, y_sim + 50, 0.8), (X + 1, 5 - y, 3.5)]
lsq.check(recover_lam, [((A, b, lsq.fit_lasso(A, b, lam).coef), lam) for A, b, lam in problems])


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# A free intercept makes the residuals sum to zero. With the residual in hand, what do the
# optimality conditions say about the strongest pull $g_j$? A pull can be negative.
#
# </details>
# <details><summary>Solution</summary>
#
# The residual is $y - Xw$ less its mean. Every weight that is not zero has $|g_j| = \lambda$, and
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
# ### Exercise 3: the price of counting
#
# With an L0 penalty, one weight's objective is $(w - z)^2 + \lambda$ if $w \ne 0$, and $z^2$ if
# $w = 0$. Write `hard_threshold(z, lam)`, which returns the minimiser for each entry of an array
# `z`.


# %% slideshow={"slide_type": "skip"}
def hard_threshold(z, lam):
    return ...


z = np.array([-3, -1.5, -0.4, 0.8, 2.5])
lsq.check(
    hard_threshold,
    [
        ((z, 0.25), [-3, -1.5, 0, 0.8, 2.5]),
        ((z, 1.0), [-3, -1.5, 0, 0, 2.5]),
        ((z, 4.0), [-3, 0, 0, 0, 2.5]),
        ((z, 8.0), [-3, 0, 0, 0, 0]),
    ],
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# If you pay the fee $\lambda$ at all, which $w$ is best? Compare that total with the cost of
# $w = 0$.
#
# </details>
# <details><summary>Solution</summary>
#
# Once the fee is paid, $w = z$ is best, at a total cost of $\lambda$. Staying at zero costs $z^2$.
# So keep $z$ when $z^2 > \lambda$. Nothing is shrunk, but the answer jumps as $|z|$ passes
# $\sqrt\lambda$.
#
# ```python
# def hard_threshold(z, lam):
#     return np.where(z**2 > lam, z, 0.0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: the elastic net is a lasso
#
# Write `elastic_net(X, y, lam1, lam2)`, the weights that minimise
# $\mathrm{MSE}(w) + \lambda_1\|w\|_1 + \lambda_2\|w\|_2^2$, with one call to `lsq.fit_lasso`.
# The intercept is free, and the data have not been centred. Take care: `fit_lasso` cannot tell
# extra rows from real ones.


# %% slideshow={"slide_type": "skip"}
def elastic_net(X, y, lam1, lam2):
    return ...


problems = [(X, y, 1.0, 0.5), (twins, target, 0.2, 0.1), (X_sim, y_sim + 5, 0.8, 2.0)]
lsq.check(elastic_net, [(problem, library_elastic_net(*problem)) for problem in problems])


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# `fit_lasso` adds its intercept to every row, extra rows included, so arrange for that intercept to
# be zero: centre first, and add the extra rows in pairs of opposite sign. It also divides by the
# number of rows that it is given, which is no longer $m$.
#
# </details>
# <details><summary>Solution</summary>
#
# Put $E = \sqrt{m\lambda_2/2}\,I$ and $-E$ under the centred $X$. The columns stay centred, and the
# sum of squares is $\|Xw - y\|^2 + m\lambda_2\|w\|_2^2$. We want $1/m$ of that, plus
# $\lambda_1\|w\|_1$. Multiplying the whole objective by $m/(m + 2n)$ does not move its minimum, and
# gives the form that `fit_lasso` solves, with $\lambda = \lambda_1 m/(m + 2n)$.
#
# ```python
# def elastic_net(X, y, lam1, lam2):
#     m, n = X.shape
#     E = np.sqrt(m * lam2 / 2) * np.eye(n)
#     X_tall = np.vstack([X - X.mean(axis=0), E, -E])
#     y_tall = np.r_[y - y.mean(), np.zeros(2 * n)]
#     return lsq.fit_lasso(X_tall, y_tall, lam1 * m / (m + 2 * n)).coef
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: when the dot reaches the corner
#
# In the first figure, suppose $\hat w_1 > \hat w_2 > 0$. Use the optimality conditions to find the
# lasso's solution while both weights are positive, and the $\lambda$ at which $w_2$ reaches zero.
# Test your formula on the figure, with $\rho = 0.25$ and with $\rho = -0.5$.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The normal equations give $\frac1m X^\top y = G\hat w$, so $g = 2G(\hat w - w)$. What is $G$ times
# the vector $(1, 1)$?
#
# </details>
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
# ### Exercise 6: a lasso solver in ten lines
#
# Hold every weight fixed but one, and what is left is the problem of section 2. Write
# `lasso_by_turns(X, y, lam)`: start from $w = 0$, give each weight in turn its best value, go round
# 200 times, and return $w$. The data are centred, but the columns are not standardised.


# %% slideshow={"slide_type": "skip"}
def lasso_by_turns(X, y, lam):
    return ...


problems = [(X, y, 2.0), (Xc, yc, 0.1), (Xc * np.arange(1, 21), yc, 3.0)]
lsq.check(lasso_by_turns, [(problem, lsq.fit_lasso(*problem).coef) for problem in problems])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Let $r$ be what is left of $y$ after every column but $x_j$ has had its say. Expand
# $\frac1m\|r - w_j x_j\|^2$ as a quadratic in $w_j$, and repeat the three cases of section 2.
#
# </details>
# <details><summary>Solution</summary>
#
# Up to a constant the objective is $a w_j^2 - 2 c w_j + \lambda |w_j|$, with $a = x_j^\top x_j/m$
# and $c = x_j^\top r/m$. The three cases give $w_j = S(c, \lambda/2)/a$. This method is called
# coordinate descent, and it is the one behind scikit-learn's `Lasso`.
#
# ```python
# def lasso_by_turns(X, y, lam):
#     m, n = X.shape
#     w = np.zeros(n)
#     for _ in range(200):
#         for j in range(n):
#             x = X[:, j]
#             r = y - X @ w + w[j] * x
#             w[j] = lsq.soft_threshold(x @ r / m, lam / 2) / (x @ x / m)
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [8. Gradient descent](08_gradient_descent.ipynb) reaches all of these solutions by
# walking downhill, and meets the kink again.
