# %% [markdown] slideshow={"slide_type": "slide"}
# # 11. Weights and outliers
#
# Least squares trusts every row equally, and listens hardest to the one that disagrees most. Real
# data come from good instruments and poor ones, and now and then someone drops a decimal point.
#
# The fitted line will not warn you. It looks just as confident either way.
#
# **How do you find the rows that mislead a fit, and what do you do about them?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** read a residual plot, weight rows by their noise, measure one row's hold
# on a fit, and fit a line that a wild value cannot carry off.
#
# **You need** the projector from [chapter 1](01_projection_geometry.ipynb), and the normal
# equations, $R^2$, standard errors and the Gauss–Markov theorem from
# [chapter 2](02_normal_equations.ipynb). The code uses QR, from
# [chapter 3](03_polynomial_fitting.ipynb), and the pseudoinverse $X^+$, from
# [chapter 5](05_pseudoinverse.ipynb).
#
# **Time:** 50 minutes up to the end of section 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import weights_and_outliers as figures
from lsq_helpers.robust import cooks_distance, leverage, solve_huber

np.set_printoptions(precision=4, suppress=True)


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


# %% [markdown] slideshow={"slide_type": "skip"}
# The word "weight" has two jobs in this chapter. The model's weights are $w$, as always. The trust
# that we put in row $i$ is its **row weight**, and we call it $c_i$. Throughout, $X$ includes the
# column of ones, so $w$ includes the intercept, and a line has $n = 2$.
#
# We begin with a trick that Francis Anscombe played in 1973, on data of our own. Take any pattern,
# remove its least-squares line, and scale what is left. Added to the line $2 + 0.5x$, it becomes
# the residual of the fit, exactly.


# %% slideshow={"slide_type": "skip"}
def disguise(x, pattern):
    r = pattern - lsq.project(with_ones(x), pattern)
    return x, 2 + 0.5 * x + r * 0.25 * x.std() / r.std()


rng = np.random.default_rng(5)
even, noise = np.linspace(0, 10, 40), rng.normal(size=40)
five = {
    "A": disguise(even, noise),
    "B": disguise(even, noise - (even - 5) ** 2),
    "C": disguise(even, noise * (0.3 + even) ** 1.5),
    "D": disguise(np.r_[np.linspace(1, 2, 39), 10], noise),
    "E": disguise(even, noise + 40 * (np.arange(40) == 33)),
}

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Look before you trust
#
# Here are the fits to five data sets, each of 40 points.

# %%
for name, (x, y) in five.items():
    fit = lsq.fit_linear(x, y)
    print(
        f"{name}:  y = {fit.intercept:.2f} + {fit.coef[0]:.2f} x    R² = {fit.r_squared:.2f}"
        f"    standard error of the slope = {fit.stderr[1]:.3f}"
    )

# %% [markdown]
# **Predict.** The numbers are the same. For how many of the five can you trust them?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **data sets**. The **residual plot** shows each row's residual
# against its prediction. If the model is right, it is a level band with no pattern.

# %%
figures.residual_plots(five)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Four ways to be misled
#
# <details><summary>Answer</summary>
#
# Only for A. No summary number can stand in for the picture.
#
# </details>
#
# - **B bends.** A column is missing. Add one, here $x^2$.
# - **C fans out.** The noise is unequal, so the rows need weighting (section 1).
# - **D has one point far to the side**, which sets the slope all by itself (section 2).
# - **E has an outlier**, a row unlike the rest. Check it, and cap its pull (section 3).

# %% [markdown] slideshow={"slide_type": "skip"}
# Why plot against the prediction $\hat y$? It is a single axis however many columns there are, and
# the normal equations make $r$ perpendicular to $\hat y$ and to the column of ones. So the plot has
# no straight-line trend of its own, and any pattern is news. It also pays to plot the residuals
# against each column, and against the order in which the rows were collected.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Unequal noise
#
# Suppose that row $i$ has noise of known standard deviation $\sigma_i$ (not a singular value here).
# **Weighted least squares** gives each squared residual a **row weight** $c_i > 0$, not to be
# confused with the model's weights $w$:
#
# $$\text{minimise } \sum_i c_i\,r_i^2, \qquad r = y - Xw.$$
#
# **Predict.** One row is ten times as noisy as another. Should it count a tenth as much, a
# hundredth as much, or not at all?

# %% slideshow={"slide_type": "skip"}
x = np.linspace(0, 10, 30)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The row weights are $c_i = 1/\sigma_i^p$, so $p = 0$ is plain least squares. Raise
# **p**, and watch the bundle of lines tighten. Does the bottom of the valley move when the noise is
# more or less unequal?

# %%
figures.unequal_noise(x, truth=(2, 0.5), loudest=2.0, ratio=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Weight by one over the variance
#
# <details><summary>Answer</summary>
#
# A hundredth. The best power is 2, however unequal the noise.
#
# </details>
#
# Divide row $i$ of both $X$ and $y$ by $\sigma_i$. Every row now has noise of standard deviation 1,
# which is the case that plain least squares is best at. It minimises $\sum_i (r_i/\sigma_i)^2$, and
# so
#
# $$c_i = \frac{1}{\sigma_i^2}.$$
#
# In general, multiply row $i$ by $\sqrt{c_i}$. With the $c_i$ on the diagonal of a matrix $C$, the
# normal equations become
#
# $$X^\top C X\,w = X^\top C\,y.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Assume that $y = Xw^\ast + \varepsilon$, where the $\varepsilon_i$ are
# uncorrelated, with mean zero and variance $\sigma_i^2$. Put $\tilde X = C^{1/2}X$ and
# $\tilde y = C^{1/2}y$. Then $\|\tilde y - \tilde Xw\|^2 = \sum_i c_i r_i^2$, so the weighted
# problem is an ordinary one, and its normal equations
# $\tilde X^\top\tilde X w = \tilde X^\top\tilde y$ are those above.
#
# The scaled noise $\sqrt{c_i}\,\varepsilon_i$ has variance $c_i\sigma_i^2$, which is the same for
# all rows just when $c_i$ is proportional to $1/\sigma_i^2$. The Gauss–Markov theorem then applies
# to the scaled rows: no other unbiased estimate that is linear in $y$ has a smaller variance. Only
# the ratios of the $c_i$ matter, since doubling them all doubles the objective and leaves its
# minimum where it was.
#
# **What the wrong row weights cost.** For any fixed $C$, the solution is $By$ with
# $B = (X^\top CX)^{-1}X^\top C$. Since $BX = I$, it equals $w^\ast + B\varepsilon$. So it
# is unbiased whatever the row weights, and its entry $j$ has variance $\sum_i B_{ji}^2\sigma_i^2$.
# The figure draws the square root of that for the slope. Plain least squares is wasteful here, but
# not biased. The valley is also wide, so row weights that are roughly right bring most of the gain.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Scale the rows and solve as usual. The package's `weights` are the $c_i$.

# %%
rng = np.random.default_rng(0)
X, sigma = with_ones(x), np.linspace(0.2, 2, 30)
y = 2 + 0.5 * x + sigma * rng.normal(size=30)
c = 1 / sigma**2

fit = lsq.fit_linear(x, y, weights=c)
print("scaled rows:   ", lsq.lstsq(X / sigma[:, None], y / sigma))
print("lsq.fit_linear:", np.r_[fit.intercept, fit.coef])
for name, C in [("unweighted", np.eye(30)), ("weighted", np.diag(c))]:
    B = np.linalg.solve(X.T @ C @ X, X.T @ C)  # w = B y
    print(f"{name:10} standard deviation of the slope: {np.sqrt(B[1] ** 2 @ sigma**2):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Leverage and influence
#
# Even with equal row weights, some rows count for more than others. Here are 15 points near a line.

# %%
rng = np.random.default_rng(0)
x_cloud = rng.permutation(np.linspace(1, 5, 15))
y_cloud = 2 + 0.5 * x_cloud + 0.4 * rng.normal(size=15)

# %% [markdown]
# **Predict.** Add one wrong point, 3 below the line. Put it either in the middle of the cloud or
# far to the right. Where does it move the line more? Where does it end up with the larger residual?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Drag the square up and down, far to the right and then in the middle of the cloud.
# Can it be far out, and yet leave the line where it was? Take some **other rows** away, too. The
# square's **left-out residual** is measured from the dashed line, which is fitted without it.

# %%
figures.leverage(x_cloud, y_cloud, point=(14, 6))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The point that moves the line hides behind it
#
# <details><summary>Answer</summary>
#
# It moves the line more from far away, and for that very reason its residual is *smaller* there. On
# the dashed line, a point moves nothing, however far out it is.
#
# </details>
#
# The projector gives the predictions, $\hat y = Py$. Raise $y_i$ by 1, and $\hat y_i$ rises by the
# **leverage** $h_i = P_{ii}$. It lies between 0 and 1, and depends on $X$ alone. For a line,
#
# $$h_i = \frac1m + \frac{(x_i - x_{\text{mean}})^2}{\sum_j (x_j - x_{\text{mean}})^2}.$$
#
# Leverage is the power to move the fit. **Influence** is the use of that power. **Cook's distance**
# measures it, by how far all the predictions move when row $i$ is left out, against the estimated
# noise $\hat\sigma$:
#
# $$D_i = \frac{\|\hat y - \hat y_{(i)}\|^2}{n\,\hat\sigma^2} =
# \frac{h_i}{n\,\hat\sigma^2}\,\Bigl(\frac{r_i}{1 - h_i}\Bigr)^2.$$
#
# Here $\hat y_{(i)}$ is the fit without row $i$, $X$ has $n$ columns, and the bracket is the
# left-out residual.

# %% [markdown] slideshow={"slide_type": "skip"}
# We use the usual estimate of the noise variance, $\hat\sigma^2 = \|r\|^2/(m - n)$, and assume that
# the columns of $X$ are independent.
#
# **Why leverage lies between 0 and 1.** A projector has $P = P^\top P$, so
# $h_i = \sum_j P_{ji}^2 \ge h_i^2$. Only numbers from 0 to 1 are at least their own square.
#
# **Why the leverages add up to $n$.** If the columns of $Q$ are an orthonormal basis of the column
# space, then $P = QQ^\top$, and $h_i$ is the sum of the squares in row $i$ of $Q$. All the rows
# together hold $n$ unit columns. So the average leverage is $n/m$, and a common rule of thumb calls
# twice that high. For a line, take as the basis the column of ones and the centred $x$, each
# divided by its length. Their squared entries are the two terms of the formula above.
#
# **Leaving a row out, without refitting.** Let $e_i$ be the **left-out residual**: $y_i$ less its
# prediction from the other rows. Lower $y_i$ by $e_i$, so that the point lies on the other rows'
# fit. That fit is then the best for all $m$ rows, since it is best for the others and exact for
# this one. So leaving row $i$ out has the same effect as lowering $y_i$ by $e_i$:
#
# $$\hat y_{(i)} = \hat y - e_i \cdot (\text{column } i \text{ of } P).$$
#
# Entry $i$ of this says $y_i - e_i = \hat y_i - e_i h_i$, which gives $e_i = r_i/(1 - h_i)$. It is
# the leave-one-out shortcut of [chapter 10](10_choosing_the_model.ipynb), where $h_i$ was called
# $H_{ii}$. And column $i$ of $P$ has squared length $h_i$, so
# $\|\hat y - \hat y_{(i)}\|^2 = h_i e_i^2$. That is Cook's formula: **influence is leverage times
# squared surprise**. Dividing by $n\hat\sigma^2$ removes the units. A $D_i$ near 1 or above
# deserves a close look.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(leverage)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The wrong point in both places. Refitting without it agrees with the formulas.

# %%
for place in (3, 14):
    X, y = with_ones(np.r_[x_cloud, place]), np.r_[y_cloud, 2 + 0.5 * place - 3]
    P = X @ lsq.pinv(X)
    r, without = y - P @ y, X @ lsq.lstsq(X[:-1], y[:-1])
    D = np.sum((P @ y - without) ** 2) / (2 * (r @ r) / (16 - 2))
    print(f"x = {place:2}, r = {r[-1]:.2f}    direct  formula")
    print(f"  leverage           {P[-1, -1]:6.2f} {leverage(X)[-1]:8.2f}")
    print(f"  left-out residual  {y[-1] - without[-1]:6.2f} {r[-1] / (1 - P[-1, -1]):8.2f}")
    print(f"  Cook's distance    {D:6.2f} {cooks_distance(X, y)[-1]:8.2f}")

# %% slideshow={"slide_type": "skip"}
X_far, y_far = X, y  # we shall meet the far point again

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Huber's loss
#
# A **loss** is the price of a residual. At a price of $r^2$, one residual of 10 costs as much as a
# hundred residuals of 1. **Huber's loss** is the same up to a threshold $\delta$, and then goes on
# in a straight line:
#
# $$\ell(r) = \begin{cases} r^2 & \text{if } |r| \le \delta, \\
# 2\delta\,|r| - \delta^2 & \text{if } |r| > \delta. \end{cases}$$
#
# **Predict.** A point already lies far below the line, and you move it twice as far. The
# least-squares line follows it. Does Huber's line follow as much, less, or not at all?

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(2)
x_good = np.linspace(0, 10, 15)
y_good = 2 + 0.5 * x_good + 0.4 * rng.normal(size=15)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Drag the square straight up and down, and watch both lines while it is outside the
# green band. On the right, see its pull reach a ceiling. Then raise **δ**.

# %%
figures.huber(x_good, y_good, outlier=(9, -1), delta=0.6)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A ceiling on each row's pull
#
# <details><summary>Answer</summary>
#
# Not at all. Outside the band it matters which side a point is on, but not how far away it is.
#
# </details>
#
# Set the gradient of $\sum_i \ell(r_i)$ to zero. Where the normal equations have $X^\top r = 0$, we
# get
#
# $$X^\top \psi(r) = 0, \qquad \psi(r_i) = r_i \text{ clipped to } [-\delta, \delta].$$
#
# Call $\psi(r_i)$ the row's **pull**. Write it as $c_i r_i$, and the equations become the weighted
# normal equations, $X^\top C\,r = 0$, with the row weights
#
# $$c_i = \min\bigl(1,\ \delta/|r_i|\bigr).$$
#
# The row weights depend on the fit, so go round in turns: **fit, reweight, and fit again**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The slope of $\ell$ is $2r$ inside the band and $\pm 2\delta$ outside it, so it
# is $2\psi(r)$ everywhere. It never decreases, so $\ell$ is convex, and a zero gradient means a
# minimum. (If too few rows lie inside the band to determine $w$, several fits may tie.) Since
# $r = y - Xw$, the chain rule gives the gradient $-2X^\top\psi(r)$. Moving an outlier further out
# on its own side leaves $\psi(r)$ as it was, and the same $w$ still solves the equations. PyTorch
# and many books use half of our $\ell$, which has the same minimiser.
#
# **Why going round in turns works.** The method is called **iteratively reweighted least squares**.
# Suppose that a row's residual is now $s$, so that its row weight is $c = \min(1, \delta/|s|)$. The
# parabola
#
# $$q(r) = c\,r^2 + \ell(s) - c\,s^2$$
#
# meets $\ell$ at $r = \pm s$, and nowhere dips below it. To see why, take $r > 0$, as both are
# symmetric. The slope of $q - \ell$ is $2r\,\bigl(c - \min(1, \delta/r)\bigr)$, which is at most
# zero before $|s|$ and at least zero after it. So $q - \ell$ is least at $|s|$, where it is zero.
#
# The weighted fit minimises the sum of these parabolas. That sum started out equal to the total
# loss, it has not gone up, and the total loss is still beneath it. So no round can raise the loss.
# When the fit stops moving, $X^\top\psi(r) = 0$, and we are at the minimum.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The outlier's row weight falls away within a few rounds.

# %%
x, y, delta = np.r_[x_good, 9], np.r_[y_good, -1], 0.6
c = np.ones(16)
for turn in range(1, 7):
    fit = lsq.fit_linear(x, y, weights=c)
    print(f"round {turn}: outlier's c = {c[-1]:.3f}   w = {np.r_[fit.intercept, fit.coef]}")
    c = delta / np.maximum(abs(fit.residuals), delta)

print("solve_huber:", solve_huber(with_ones(x), y, delta))

# %% [markdown] slideshow={"slide_type": "skip"}
# The package runs the same loop from $w = 0$, until the fit stops moving. It works with the
# orthonormal columns of $Q$, so that an ill-conditioned $X$ does not spoil the normal equations. It
# fits each round's *residual* and adds the result on, which comes to the same thing. SciPy reaches
# the same answer by another method.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(solve_huber)

# %% slideshow={"slide_type": "skip"}
from scipy.optimize import least_squares

found = least_squares(
    lambda w: y - with_ones(x) @ w, [0, 0], loss="huber", f_scale=delta, ftol=1e-14
)
print("SciPy:", found.x)

# %% [markdown] slideshow={"slide_type": "skip"}
# An outlier is not always an error. It may be the most interesting row you have. A small row weight
# is a reason to go and look at the row, and if you drop one, say so.
#
# ## Going further
#
# ### Choosing δ
#
# The threshold has the units of $y$, so no one number suits all data. With a huge $\delta$, Huber's
# fit is least squares. As $\delta$ shrinks, it approaches the fit that minimises $\sum_i |r_i|$.
# The usual choice between the two is $\delta = 1.345\,\sigma$. If the noise is Gaussian after all,
# and there are many rows, that raises the variance of the fitted weights by only about 5%.
#
# We need $\sigma$ for this, and the residuals' standard deviation will not do, because the outliers
# inflate it. Use their median size. Half of all Gaussian noise lies within $0.6745\,\sigma$ of
# zero, so
#
# $$\hat\sigma = \frac{\operatorname{median}_i |r_i|}{0.6745}.$$
#
# The residuals depend on $\delta$, so once more we go round in turns. Section 3's good rows have
# $\sigma = 0.4$.

# %% slideshow={"slide_type": "skip"}
X = with_ones(x)
r = y - X @ lsq.lstsq(X, y)
print(f"standard deviation of the least-squares residuals: {r.std():.2f}")
for _ in range(10):
    scale = np.median(abs(r)) / 0.6745
    r = y - X @ solve_huber(X, y, 1.345 * scale)
print(f"σ from the median: {scale:.2f}, so δ = {1.345 * scale:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Real data: what households spend on food
#
# Here are the incomes and food spending of 235 Belgian working-class households, from Ernst Engel's
# study of 1857. We take them from statsmodels, which has them from Koenker and Bassett (1982). The
# residual plot of the plain fit has a fan, and one household far from all the others.
#
# Nobody has told us the $\sigma_i$. But the fan suggests noise in proportion to income, and ratios
# are all we need: $c_i = 1/\text{income}_i^2$. To judge a weighted fit, plot the *scaled* residuals
# $\sqrt{c_i}\,r_i$, since the plain ones are bound to keep their fan.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
from statsmodels.datasets import engel

income, food = engel.load_pandas().data[["income", "foodexp"]].to_numpy().T
_, panels = plt.subplots(1, 2, figsize=(10, 3.6))
for axes, name, root in zip(panels, ["plain", "weighted"], [np.ones(235), 1 / income], strict=True):
    fit = lsq.fit_linear(income, food, weights=root**2)
    D = cooks_distance(root[:, None] * with_ones(income), root * food)
    print(f"{name:8}  slope {fit.coef[0]:.3f}   richest household's D = {D[income.argmax()]:.2f}")
    axes.axhline(0, color="grey", linewidth=1)
    axes.plot(fit.predict(income), root * fit.residuals, "o", markersize=4)
    axes.set(title=f"The {name} fit", xlabel="predicted spending (francs)")
panels[0].set_ylabel("residual (francs)")
panels[1].set_ylabel("residual / income")
plt.show()

poorer = income < income.max()
fit = lsq.fit_linear(income[poorer], food[poorer])
print(f"plain, without that household: slope {fit.coef[0]:.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# One row in 235 was holding the plain slope down by about 0.06. With the row weights, most of the
# fan has gone and that household has lost its hold on the line, with no row deleted. It still lies
# well below the line, but its scaled residual is not the largest.
#
# ## Common mistakes
#
# **Confusing $c_i$ with $\sqrt{c_i}$.** The squared residuals are multiplied by $1/\sigma_i^2$, and
# the rows by $1/\sigma_i$. Multiply the rows by $1/\sigma_i^2$ and you have chosen $p = 4$ in
# section 1's figure. Libraries differ, too: `weights` in `lsq.fit_linear` means $c_i$, but `w` in
# `np.polyfit` means $\sqrt{c_i}$. Over 20,000 samples of section 1's data, the slip is worse than
# not weighting at all.

# %% slideshow={"slide_type": "skip"}
x = np.linspace(0, 10, 30)
Y = (2 + 0.5 * x + sigma * np.random.default_rng(1).normal(size=(20_000, 30))).T
for name, w in [("w = 1/σ", 1 / sigma), ("w = 1/σ²", 1 / sigma**2), ("no w", None)]:
    slopes = np.polyfit(x, Y, 1, w=w)[0]
    print(f"np.polyfit with {name:9} standard deviation of the slope: {slopes.std():.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Deleting the row with the largest residual.** The most harmful row may have pulled the line to
# itself. In section 2's data, the wrong point at $x = 14$ is row 15, and the true slope is 0.5. The
# largest residual belongs to an innocent row. Cook's distance finds the culprit.

# %% slideshow={"slide_type": "skip"}
r = y_far - lsq.project(X_far, y_far)
print(f"all the rows: slope {lsq.lstsq(X_far, y_far)[1]:.2f}")
for name, score in [("residual", abs(r)), ("Cook's distance", cooks_distance(X_far, y_far))]:
    others = np.arange(16) != score.argmax()
    slope = lsq.lstsq(X_far[others], y_far[others])[1]
    print(f"without the largest {name}, row {score.argmax()}: slope {slope:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Expecting Huber's loss to cure a wrong $x$.** In $X^\top\psi(r) = 0$ each pull is multiplied by
# its row of $X$, and there is no ceiling on that. Make one $y$ ten times too large, and Huber's
# line shrugs it off. Do the same to one $x$, and the line is carried away, just as in least
# squares. Check the leverages as well.

# %% slideshow={"slide_type": "skip"}
slip = np.where(np.arange(15) == 12, 10, 1)
for name, x, y in [("in y", x_good, y_good * slip), ("in x", x_good * slip, y_good)]:
    X = with_ones(x)
    print(
        f"slip {name}: slope {lsq.lstsq(X, y)[1]:.2f} by least squares, "
        f"{solve_huber(X, y, 0.6)[1]:.2f} by Huber; that row's leverage is {leverage(X)[12]:.2f}"
    )

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Plot the residuals. Data sets with the same line and the same $R^2$ can tell quite different
#   stories.
# - If row $i$ has noise $\sigma_i$, give it the row weight $c_i = 1/\sigma_i^2$. That is plain
#   least squares on rows multiplied by $\sqrt{c_i}$.
# - Leverage, $h_i = P_{ii}$, is a row's power to move the fit. Cook's distance is how much it does.
#   A row with high leverage can be badly wrong and still have a small residual.
# - Huber's loss caps each row's pull at $\delta$, and is minimised by reweighting. It guards
#   against a wild $y$, but not against a wild $x$.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: two thermometers
#
# One thermometer reads 20.0 with $\sigma = 0.1$, and another, independently, reads 21.0 with
# $\sigma = 0.3$. Fit a constant by weighted least squares. Find its standard deviation, and compare
# with the plain mean and with the good thermometer alone.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# $X$ is a column of ones. The variance of $a y_1 + b y_2$ is $a^2\sigma_1^2 + b^2\sigma_2^2$.
#
# </details>
# <details><summary>Solution</summary>
#
# The normal equation is $(c_1 + c_2)\,w = c_1y_1 + c_2y_2$, and the row weights are as 9 to 1. So
# $w = 0.9 \cdot 20 + 0.1 \cdot 21 = 20.1$. Its variance is
# $0.81 \cdot 0.01 + 0.01 \cdot 0.09 = 0.009$, a standard deviation of 0.095.
#
# The plain mean has variance $(0.01 + 0.09)/4 = 0.025$, a standard deviation of 0.158. That is
# worse than the 0.1 you get by throwing the poor reading away. A poor reading helps only if you
# weight it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: only the averages survive
#
# A laboratory took `counts[i]` readings at each `x[i]`, all equally noisy, and kept only their
# means. Write `line_from_means(x, means, counts)`, which returns the intercept and slope that least
# squares would have found from all the readings. Replace the `...` with your answer and run the
# cell.


# %% slideshow={"slide_type": "skip"}
def line_from_means(x, means, counts):
    return ...


rng, cases = np.random.default_rng(0), []
for counts in ([1, 1, 20], [5, 2, 9, 1], [30, 3, 3, 3, 12]):
    x, group = np.arange(len(counts)), np.repeat(np.arange(len(counts)), counts)
    readings = 1 + x[group] + rng.normal(size=len(group))
    means = np.array([readings[group == i].mean() for i in x])
    cases.append(((x, means, np.array(counts)), tuple(lsq.lstsq(with_ones(x[group]), readings))))
lsq.check(line_from_means, cases)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# What is the variance of a mean of $k$ readings?
#
# </details>
# <details><summary>Solution</summary>
#
# A mean of $k$ readings has variance $\sigma^2/k$, so its row weight is $k$. The match is exact:
# the $k$ squared residuals add up to $k$ times the squared residual of their mean, plus a constant
# that no line can change.
#
# ```python
# def line_from_means(x, means, counts):
#     fit = lsq.fit_linear(x, means, weights=counts)
#     return fit.intercept, fit.coef[0]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: between the mean and the median
#
# Fit a constant to $y = (1, 2, 4, 5, 100)$ with Huber's loss, by hand, for $\delta = 0.5$,
# $\delta = 8$ and $\delta = 100$. What changes if the value 100 becomes 1000?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The pulls must add up to zero. Guess which points lie within $\delta$ of the answer, solve, and
# check your guess.
#
# </details>
# <details><summary>Solution</summary>
#
# For $\delta = 0.5$, try $w = 4$. Two points pull down with $0.5$ each and two pull up, so the
# answer is the median, 4.
#
# For $\delta = 8$, suppose that only the last point is outside. Then $(12 - 4w) + 8 = 0$, so
# $w = 5$, and the first four points are indeed within 8 of it. In general that guess gives
# $w = 3 + \delta/4$.
#
# For $\delta = 100$, every point is within $\delta$ of the mean, 22.4, which is the answer.
#
# With 1000 in place of 100, the first two answers stay. In the third case the last point is now
# outside, and $w = 3 + 100/4 = 28$, while the mean has run off to 202.4.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: which weight does a row move?
#
# Cook's distance is one number for the whole fit. Write `shifts(X, y)`, an $m \times n$ array whose
# row $i$ is $\hat w - \hat w_{(i)}$, the change in each of the model's weights that row $i$ is
# responsible for. Do not refit.


# %% slideshow={"slide_type": "skip"}
def shifts(X, y):
    return ...


def by_refitting(X, y):
    others = [np.arange(len(y)) != i for i in range(len(y))]
    return lsq.lstsq(X, y) - np.array([lsq.lstsq(X[rows], y[rows]) for rows in others])


problems = [(X_far, y_far), (with_ones(x_good), y_good), (np.vander(x_cloud, 3), y_cloud)]
lsq.check(shifts, [(problem, by_refitting(*problem)) for problem in problems])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Leaving row $i$ out is the same as lowering $y_i$ by its left-out residual. And $\hat w = X^+y$ is
# linear in $y$.
#
# </details>
# <details><summary>Solution</summary>
#
# Lowering $y_i$ by $e_i = r_i/(1 - h_i)$ lowers $\hat w$ by $e_i$ times column $i$ of $X^+$.
#
# ```python
# def shifts(X, y):
#     left_out = (y - lsq.project(X, y)) / (1 - leverage(X))
#     return (lsq.pinv(X) * left_out).T
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: honest error bars when the noise is unknown
#
# The usual standard errors assume equal noise, and can be far off without it. Section 1 has a
# formula for the variance of each weight that needs every $\sigma_i^2$. Use $r_i^2$ as a guess at
# $\sigma_i^2$: each guess is poor, but the formula adds up many of them. Write
# `honest_errors(X, y)`, the resulting standard errors of the *unweighted* fit. For Engel's data,
# compare the slope's with `lsq.fit_linear(income, food).stderr`.


# %% slideshow={"slide_type": "skip"}
def honest_errors(X, y):
    return ...


lsq.check(
    honest_errors,
    [
        ((with_ones([-1, 0, 1, 2]), np.array([1, 0, 0, -2])), [0.162481, 0.143527]),
        ((with_ones(five["C"][0]), five["C"][1]), [0.156014, 0.0442808]),
        ((with_ones(income / 1000), food), [46.4488, 51.7724]),
    ],
    tolerance=1e-4,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# With $C = I$, the matrix $B$ is $X^+$. A standard error is the square root of a variance.
#
# </details>
# <details><summary>Solution</summary>
#
# These are known as sandwich standard errors. For Engel's slope they give 0.052 where the usual
# formula gives 0.014, because the noisiest households are also those with the most leverage. Even
# these tend to run low when a few rows have high leverage, since such rows shrink their own
# residuals.
#
# ```python
# def honest_errors(X, y):
#     r = y - lsq.project(X, y)
#     return np.sqrt(lsq.pinv(X) ** 2 @ r**2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: a loss that lets go
#
# Under Huber's loss a wild point still pulls with strength $\delta$. Tukey's **bisquare** loss
# levels off altogether: $\ell(r) = \frac{k^2}{3}\bigl(1 - (1 - r^2/k^2)^3\bigr)$ for $|r| \le k$,
# and $k^2/3$ beyond. Find its row weights, and write `bisquare(X, y, k, start)`, which begins at
# $w$ = `start`, reweights and refits 100 times, and returns $w$. The last two cases differ only in
# their start. Why can that matter here, when it did not for Huber's loss?


# %% slideshow={"slide_type": "skip"}
def bisquare(X, y, k, start):
    return ...


X_slip = with_ones(x_good * slip)
lsq.check(
    bisquare,
    [
        (
            (with_ones(np.r_[x_good, 9]), np.r_[y_good, -1], 2.0, np.array([2.0, 0.4])),
            [1.99792, 0.502654],
        ),
        ((X_slip, y_good, 2.0, np.array([2.0, 0.4])), [1.98708, 0.5075]),
        ((X_slip, y_good, 2.0, np.array([5.0, 0.0])), [4.76239, 0.0172272]),
    ],
    tolerance=1e-4,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The pull is half the slope of the loss, and the row weight is the pull divided by $r$.
#
# </details>
# <details><summary>Solution</summary>
#
# The slope is $2r\,(1 - r^2/k^2)^2$, so $c = (1 - r^2/k^2)^2$ up to $|r| = k$, and zero beyond. A
# loss that levels off is not convex, so it can have several local minima. From a good start the
# bisquare ignores even the wrong $x$ that defeated Huber's loss. From a bad start it settles on a
# line through that point.
#
# ```python
# def bisquare(X, y, k, start):
#     w = start
#     for _ in range(100):
#         root = np.maximum(1 - ((y - X @ w) / k) ** 2, 0)  # the square root of c
#         w = lsq.lstsq(root[:, None] * X, root * y)
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [12. Your own data](12_your_own_data.ipynb) takes one real record from the first plot to
# a forecast, and then turns to a file of yours.
