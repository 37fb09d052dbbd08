# %% [markdown] slideshow={"slide_type": "slide"}
# # 11. Weights and outliers
#
# Least squares trusts every row equally. But some instruments are poor, and some numbers are
# mistyped. The fitted line will not warn you.
#
# **How do you find the rows that mislead a fit, and what do you do about them?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** read a residual plot, weight rows by their noise, measure one row's
# influence on a fit, and fit a line that one very wrong value cannot move far.
#
# **You need** the projector from [chapter 1](01_projection_geometry.ipynb), and the normal
# equations, $R^2$, standard errors and the Gauss–Markov theorem from
# [chapter 2](02_normal_equations.ipynb). The code uses QR, from
# [chapter 3](03_polynomial_fitting.ipynb), and the pseudoinverse $X^+$, from
# [chapter 5](05_pseudoinverse.ipynb). The [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 50 minutes up to the end of section 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import live
from lsq_helpers.figures import weights_and_outliers as figures
from lsq_helpers.robust import cooks_distance, leverage, solve_huber

np.set_printoptions(precision=4, suppress=True)
plt.style.use(live.STYLE)

# %% [markdown] slideshow={"slide_type": "skip"}
# We begin with an idea of Francis Anscombe's, from 1973, on data of our own. Take any pattern,
# remove its least-squares line, and scale what is left. Added to the line $2 + 0.5x$, it becomes
# the residual of the fit, exactly.


# %% slideshow={"slide_type": "skip"}
def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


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
# The dictionary `five` holds five data sets, each of 40 points. Here are their least-squares lines.

# %%
for name, (x, y) in five.items():
    fit = lsq.fit_linear(x, y)
    print(
        f"{name}:  y = {fit.intercept:.2f} + {fit.coef[0]:.2f} x    R² = {fit.r_squared:.2f}"
        f"    standard error of the slope = {fit.coef_stderr[0]:.3f}"
    )

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Five data sets have the same line, $R^2$ and standard error. What does that tell you
# about them?
#
# <details class="option"><summary>They look much alike</summary>
#
# ✗ These numbers depend on a few sums only, and very different sets of points can have the same
# sums.
#
# </details>
# <details class="option"><summary>A line suits each of them, as $R^2 = 0.8$ is high</summary>
#
# ✗ $R^2$ compares the size of the residuals with the spread of $y$. It does not see a pattern in
# them.
#
# </details>
# <details class="option"><summary>Very little</summary>
#
# ✓ A bend, unequal noise or one stray point can each give these numbers.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **data sets**. The **residual plot** shows each row's residual
# against its prediction. If the model is right, it is a level band with no pattern.

# %%
figures.residual_plots(five)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Reading a residual plot
#
# Only for A can you trust the numbers.
#
# - **B bends.** Add a column, here $x^2$.
# - **C spreads out.** The noise is unequal: weight the rows (section 1).
# - **D has one point far to the side**, which alone sets the slope (section 2).
# - **E has an outlier**, a row unlike the rest. Check it, and limit its effect (section 3).
#
# In this chapter $X$ includes the column of ones, which `with_ones(x)` adds. So a line has $n = 2$
# columns.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The residuals form a U shape. What do you try first?
#
# <details class="option"><summary>Giving the rows at both ends less weight</summary>
#
# ✗ Those rows are no noisier than the others. It is the line that is wrong there.
#
# </details>
# <details class="option"><summary>Adding a column</summary>
#
# ✓ A bend is a pattern that the model cannot follow. A column such as $x^2$ lets it follow.
#
# </details>
# <details class="option"><summary>Collecting more rows</summary>
#
# ✗ More rows average out noise. The same bend would only show more clearly.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# Why plot against the prediction $\hat y$? It is a single axis however many columns there are, and
# the normal equations make $r$ perpendicular to $\hat y$ and to the column of ones. So the plot has
# no straight-line trend of its own, and any pattern tells you something. It is also worth plotting
# the residuals against each column, and against the order in which the rows were collected.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Unequal noise
#
# Noise whose variance differs from row to row is called **heteroscedasticity** (also spelt
# *heteroskedasticity*). Equal variance is **homoscedasticity**.
#
# Suppose that row $i$ has noise of known standard deviation $\sigma_i$. **Weighted least squares**
# (WLS) gives each squared residual a **row weight** $c_i > 0$, not to be confused with the model's
# weights $w$:
#
# $$\text{minimise } \sum_i c_i\,r_i^2, \qquad r = y - Xw.$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** One row's noise has ten times the standard deviation of another's. What row weight
# should it get, compared with the other?
#
# <details class="option"><summary>A tenth</summary>
#
# ✗ That is the right factor for its *residual*. The row weight multiplies the residual's square.
#
# </details>
# <details class="option"><summary>A hundredth</summary>
#
# ✓ Its squared noise is a hundred times as large on average, and this puts the two rows on the same
# scale.
#
# </details>
# <details class="option"><summary>Zero, since a noisy row can only do harm</summary>
#
# ✗ It still holds some information. With the right row weight, it makes the fit more accurate.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The row weights are $c_i = 1/\sigma_i^p$, so $p = 0$ is ordinary least squares. Raise
# **p**, and watch the lines come together. Does the best $p$ change when the noise is more or less
# unequal?

# %%
figures.unequal_noise(np.linspace(0, 10, 30), truth=(2, 0.5), loudest=2.0, ratio=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Choosing the row weights
#
# The best power is 2, however unequal the noise.
#
# Divide row $i$ of both $X$ and $y$ by $\sigma_i$. Every row now has noise of standard deviation 1,
# and with equal noise ordinary least squares is best. It minimises $\sum_i (r_i/\sigma_i)^2$,
# and so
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
# all rows if and only if $c_i$ is proportional to $1/\sigma_i^2$. The Gauss–Markov theorem then
# applies to the scaled rows: no other unbiased estimate that is linear in $y$ has a smaller
# variance. Only the ratios of the $c_i$ matter, since doubling them all doubles the objective and
# leaves its minimum where it was.
#
# **What the wrong row weights cost.** For any fixed $C$, the solution is $By$ with
# $B = (X^\top CX)^{-1}X^\top C$. Since $BX = I$, it equals $w^\ast + B\varepsilon$. So it is
# unbiased whatever the row weights, and its entry $j$ has variance $\sum_i B_{ji}^2\sigma_i^2$. The
# figure draws the square root of that for the slope. The curve is flat near its lowest point, so
# row weights that are roughly right bring most of the gain.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Scale the rows and solve as usual. The package's `weights` are the $c_i$.

# %%
rng = np.random.default_rng(0)
x_line, sigma = np.linspace(0, 10, 30), np.linspace(0.2, 2, 30)
X = with_ones(x_line)
y = 2 + 0.5 * x_line + sigma * rng.normal(size=30)
c = 1 / sigma**2

fit = lsq.fit_linear(x_line, y, weights=c)
print("scaled rows:   ", lsq.lstsq(X / sigma[:, None], y / sigma))
print("lsq.fit_linear:", np.r_[fit.intercept, fit.coef])
for name, C in [("unweighted", np.eye(30)), ("weighted", np.diag(c))]:
    B = np.linalg.solve(X.T @ C @ X, X.T @ C)  # w = B y
    print(f"{name:10} standard deviation of the slope: {np.sqrt(B[1] ** 2 @ sigma**2):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The line is the right model and the noise is heteroscedastic, but you use
# ordinary least squares. What goes wrong?
#
# <details class="option"><summary>The slope is biased towards the noisy rows</summary>
#
# ✗ Their noise is as often up as down. Averaged over samples, the slope is right for any fixed row
# weights.
#
# </details>
# <details class="option"><summary>The slope varies more than it needs to</summary>
#
# ✓ It is unbiased, but less precise than the weighted slope. Its usual standard error, which
# assumes equal noise, is unreliable too.
#
# </details>
# <details class="option"><summary>Nothing, by the Gauss–Markov theorem</summary>
#
# ✗ That theorem assumes that every row's noise has the same variance.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Leverage and influence
#
# Even with equal row weights, some rows count for more than others. Here are 15 points near a line.

# %%
rng = np.random.default_rng(0)
x_cloud = rng.permutation(np.linspace(1, 5, 15))
y_cloud = 2 + 0.5 * x_cloud + 0.4 * rng.normal(size=15)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** One wrong point lies 3 below the line. What changes if it is far to the right, and
# not in the middle?
#
# <details class="option"><summary>It tilts the line more, and has the larger residual</summary>
#
# ✗ It does tilt the line more. But the line then moves towards it, and a residual is measured from
# the line.
#
# </details>
# <details class="option"><summary>It tilts the line more, and has the smaller residual</summary>
#
# ✓ No other point is near enough to hold the line in place, so the line passes close to it.
#
# </details>
# <details class="option"><summary>It tilts the line less, as it is far from the other points</summary>
#
# ✗ A small change of slope has a large effect far from the middle. So a far point has the most
# effect on the slope.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The square is the wrong point. **Slide** the others until it is in their middle. Its
# **left-out residual** is measured from the dashed line, which is fitted without it.
# <span class="needs-kernel">Drag the square, too. Can it be far out, and yet leave the line where
# it was?</span>

# %%
figures.leverage(x_cloud, y_cloud, point=(14, 6))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Leverage
#
# From far away the wrong point tilts the line more, so its residual is *smaller*.
#
# The projector $P$, or **hat matrix**, gives the predictions: $\hat y = Py$. Raise $y_i$ by 1, and
# $\hat y_i$ rises by the **leverage** $h_i = P_{ii}$. It lies between 0 and 1, and depends on $X$
# alone. For a line,
#
# $$h_i = \frac1m + \frac{(x_i - x_{\text{mean}})^2}{\sum_j (x_j - x_{\text{mean}})^2}.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Influence
#
# Leverage says how far a row *could* move the fit. Its **influence** is how far it does. **Cook's
# distance** compares $\hat y$ with $\hat y_{(i)}$, the fit without row $i$:
#
# $$D_i = \frac{\|\hat y - \hat y_{(i)}\|^2}{n\,\hat\sigma^2} =
# \frac{h_i}{n\,\hat\sigma^2}\,\Bigl(\frac{r_i}{1 - h_i}\Bigr)^2.$$
#
# Here $\hat\sigma^2 = \|r\|^2/(m - n)$ estimates the variance of the noise. The bracket is the
# left-out residual.

# %% [markdown] slideshow={"slide_type": "skip"}
# A point on the other rows' line moves nothing, however far out it is: it has high leverage and no
# influence. In what follows we assume that the columns of $X$ are independent.
#
# **Why leverage lies between 0 and 1.** A projector has $P = P^\top P$, so
# $h_i = \sum_j P_{ji}^2 \ge h_i^2$. Only numbers from 0 to 1 are at least their own square.
#
# **Why the leverages add up to $n$.** Let the columns of $Q$ be an orthonormal basis of the column
# space: perpendicular vectors of length 1 that span it. Then $P = QQ^\top$, and $h_i$ is the sum of
# the squares in row $i$ of $Q$. All the rows together hold $n$ unit columns. So the average
# leverage is $n/m$, and more than twice that counts as high. For a line, take as the basis the
# column of ones and the centred $x$, each divided by its length. Their squared entries are the two
# terms of the formula above.
#
# **Leaving a row out, without refitting.** Let $e_i$ be the **left-out residual**: $y_i$ minus its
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
# the squared left-out residual**. Dividing by $n\hat\sigma^2$ removes the units. A $D_i$ near 1 or
# above deserves a close look.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(leverage)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The wrong point in both places, by refitting and by formula.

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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A row has leverage 0.9. You correct a typing error in its $y$. What happens to
# its leverage?
#
# <details class="option"><summary>It stays at 0.9</summary>
#
# ✓ Leverage depends on $X$ alone. The row's residual and its Cook's distance are what change.
#
# </details>
# <details class="option"><summary>It falls, as the row now agrees with the others</summary>
#
# ✗ That describes its influence. The row is as far from the others in $x$ as before.
#
# </details>
# <details class="option"><summary>It rises, as the line now passes closer to the row</summary>
#
# ✗ The line does move, but $P$ is built from $X$, and $X$ has not changed.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Huber's loss
#
# A **loss** is the cost of a residual. Under $r^2$, one residual of 10 costs as much as a hundred
# residuals of 1. **Huber's loss** is the same up to a threshold $\delta$, and then goes on in a
# straight line:
#
# $$\ell(r) = \begin{cases} r^2 & \text{if } |r| \le \delta, \\
# 2\delta\,|r| - \delta^2 & \text{if } |r| > \delta. \end{cases}$$
#
# Here are 15 good points.

# %%
rng = np.random.default_rng(2)
x_good = np.linspace(0, 10, 15)
y_good = 2 + 0.5 * x_good + 0.4 * rng.normal(size=15)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** A point is already far more than $\delta$ from the line. You move it twice as far.
# The least-squares line follows. What does Huber's line do?
#
# <details class="option"><summary>It follows just as far, since the point's loss still grows</summary>
#
# ✗ The loss does grow, but the fit is set by the *slope* of the loss, and beyond $\delta$ that is
# constant.
#
# </details>
# <details class="option"><summary>It follows, but less far</summary>
#
# ✗ That would need the slope of the loss to keep growing, if more slowly. Beyond $\delta$ it does
# not grow at all.
#
# </details>
# <details class="option"><summary>It does not move</summary>
#
# ✓ The slope of the point's loss is the same as before, so the gradient is still zero at the same
# line.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The square is an outlier. Raise the **triangle** out of the green band, and watch
# both lines. The second panel shows how hard it pulls. Then raise **δ**.
# <span class="needs-kernel">You can drag the square, too.</span>

# %%
figures.huber(x_good, y_good, outlier=(9, -1), delta=0.6)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The equations for Huber's fit
#
# Huber's line does not move. Beyond $\delta$, only a point's side matters, and not its distance. A
# method that a few outliers cannot move far is called **robust regression**.
#
# Setting the gradient of $\sum_i \ell(r_i)$ to zero gives
#
# $$X^\top \psi(r) = 0, \qquad \psi(r_i) = r_i \text{ clipped to } [-\delta, \delta].$$
#
# Call $\psi(r_i)$ the row's **pull**. Writing it as $c_i r_i$ gives the weighted normal equations,
# $X^\top C\,r = 0$, with the row weights
#
# $$c_i = \min\bigl(1,\ \delta/|r_i|\bigr).$$
#
# These depend on the fit, so **fit, reweight, and fit again**. This is **iteratively reweighted
# least squares** (IRLS).

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The slope of $\ell$ is $2r$ inside the band and $\pm 2\delta$ outside it, so it
# is $2\psi(r)$ everywhere. It never decreases, so $\ell$ is convex, and a zero gradient means a
# minimum. (If too few rows lie inside the band to determine $w$, several fits may tie.) Since
# $r = y - Xw$, the chain rule gives the gradient $-2X^\top\psi(r)$. Moving an outlier further out
# on its own side leaves $\psi(r)$ as it was, and the same $w$ still solves the equations. PyTorch
# and many books use half of our $\ell$, which has the same minimiser.
#
# **Why reweighting works.** Suppose that a row's residual is now $s$, so that its row weight is
# $c = \min(1, \delta/|s|)$. The parabola
#
# $$q(r) = c\,r^2 + \ell(s) - c\,s^2$$
#
# meets $\ell$ at $r = \pm s$, and nowhere dips below it. To see why, take $r > 0$, as both are
# symmetric. The slope of $q - \ell$ is $2r\,\bigl(c - \min(1, \delta/r)\bigr)$, which is at most
# zero before $|s|$ and at least zero after it. So $q - \ell$ is least at $|s|$, where it is zero.
#
# Add up over the rows, and call the total loss $L(w)$ and the sum of the parabolas $M(w)$. The
# weighted fit $w_{\text{new}}$ minimises $M$, so
#
# $$L(w_{\text{new}}) \le M(w_{\text{new}}) \le M(w_{\text{old}}) = L(w_{\text{old}}).$$
#
# The first step holds because $\ell \le q$ everywhere, and the last because $\ell(s) = q(s)$. So no
# round can raise the loss. When the fit stops moving, $X^\top\psi(r) = 0$, and we are at the
# minimum.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The outlier's row weight settles within a few rounds.

# %%
x_all, y_all, delta = np.r_[x_good, 9], np.r_[y_good, -1], 0.6
c = np.ones(16)
for turn in range(1, 7):
    fit = lsq.fit_linear(x_all, y_all, weights=c)
    print(f"round {turn}: outlier's c = {c[-1]:.3f}   w = {np.r_[fit.intercept, fit.coef]}")
    c = delta / np.maximum(abs(fit.residuals), delta)

print("solve_huber:", solve_huber(with_ones(x_all), y_all, delta))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** One number in your table is ten times too large. When does Huber's loss protect
# the line?
#
# <details class="option"><summary>When it is a $y$, at an ordinary $x$</summary>
#
# ✓ The row's pull is at most $\delta$, however wrong its $y$ is.
#
# </details>
# <details class="option"><summary>When it is an $x$, far beyond the others</summary>
#
# ✗ In $X^\top\psi(r) = 0$ each pull is multiplied by its row of $X$, and nothing limits that. Check
# the leverages as well.
#
# </details>
# <details class="option"><summary>In both cases, since both make an outlier</summary>
#
# ✗ A wrong $x$ gives the row high leverage. The line can then pass close to it, so that its
# residual is not even large.
#
# </details>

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
    lambda w: y_all - with_ones(x_all) @ w, [0, 0], loss="huber", f_scale=delta, ftol=1e-14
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
# That fit is called **least absolute deviations**. The usual choice between the two is
# $\delta = 1.345\,\sigma$. If the noise has a normal distribution after all, and there are many
# rows, that raises the variance of the fitted weights by only about 5%.
#
# We need $\sigma$ for this, and the residuals' standard deviation is not suitable, because the
# outliers inflate it. Use their median size. Half of a normal distribution lies within
# $0.6745\,\sigma$ of its mean, so
#
# $$\hat\sigma = \frac{\operatorname{median}_i |r_i|}{0.6745}.$$
#
# The residuals depend on $\delta$, so once more we repeat the two steps until they agree. Section
# 3's good rows have $\sigma = 0.4$.

# %% slideshow={"slide_type": "skip"}
X, y = with_ones(x_all), y_all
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
# residuals of the plain fit spread out like a fan, which is the usual sign of heteroscedasticity,
# and one household lies far from all the others.
#
# Nobody has told us the $\sigma_i$. But the fan suggests noise in proportion to income, and ratios
# are all we need: $c_i = 1/\text{income}_i^2$. To judge a weighted fit, plot the *scaled* residuals
# $\sqrt{c_i}\,r_i$, since the plain ones still spread out.

# %% alt="Residuals of the plain fit spread out as spending rises, while the scaled residuals of the weighted fit form a nearly level band" slideshow={"slide_type": "skip"}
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
# One row in 235 was lowering the plain slope by about 0.06. With the row weights, most of the fan
# has gone and that household has little influence, with no row deleted. It still lies well below
# the line, but its scaled residual is not the largest.
#
# ## Common mistakes
#
# **Confusing $c_i$ with $\sqrt{c_i}$.** The squared residuals are multiplied by $1/\sigma_i^2$, and
# the rows by $1/\sigma_i$. Multiply the rows by $1/\sigma_i^2$ and you have chosen $p = 4$ in
# section 1's figure. Libraries differ, too: `weights` in `lsq.fit_linear` means $c_i$, but `w` in
# `np.polyfit` means $\sqrt{c_i}$. Over 20,000 samples of section 1's data, this mistake is worse
# than not weighting at all.

# %% slideshow={"slide_type": "skip"}
Y = (2 + 0.5 * x_line + sigma * np.random.default_rng(1).normal(size=(20_000, 30))).T
for name, w in [("w = 1/σ", 1 / sigma), ("w = 1/σ²", 1 / sigma**2), ("no w", None)]:
    slopes = np.polyfit(x_line, Y, 1, w=w)[0]
    print(f"np.polyfit with {name:9} standard deviation of the slope: {slopes.std():.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Deleting the row with the largest residual.** The most harmful row may have pulled the line to
# itself. In section 2's data, the wrong point at $x = 14$ is row 15, and the true slope is 0.5. The
# largest residual belongs to a good row. Cook's distance finds the wrong one.

# %% slideshow={"slide_type": "skip"}
X_far, y_far = with_ones(np.r_[x_cloud, 14]), np.r_[y_cloud, 6]
r = y_far - lsq.project(X_far, y_far)
print(f"all the rows: slope {lsq.lstsq(X_far, y_far)[1]:.2f}")
for name, score in [("residual", abs(r)), ("Cook's distance", cooks_distance(X_far, y_far))]:
    others = np.arange(16) != score.argmax()
    slope = lsq.lstsq(X_far[others], y_far[others])[1]
    print(f"without the largest {name}, row {score.argmax()}: slope {slope:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Expecting Huber's loss to cure a wrong $x$.** Make one $y$ ten times too large, and Huber's line
# hardly moves. Do the same to one $x$, and its slope is as wrong as that of least squares.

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
# - Plot the residuals: $R^2$ does not show their pattern.
# - Under heteroscedasticity, use the row weights $c_i = 1/\sigma_i^2$. That is ordinary least
#   squares on rows multiplied by $\sqrt{c_i}$.
# - Leverage, $h_i = P_{ii}$, says how far a row could move the fit, and Cook's distance how far it
#   does. A row with high leverage can be badly wrong and still have a small residual.
# - Huber's loss limits each row's pull to $\delta$, and is minimised by reweighting. It resists a
#   wrong $y$, but not a wrong $x$.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): a weighted line
#
# Row $i$ has noise of standard deviation `sigma[i]`. Write `weighted_line(x, y, sigma)`, which
# returns the intercept and the slope with the best row weights. Use `np.linalg.lstsq`. Replace the
# `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def weighted_line(x, y, sigma):
    return ...


def line_with(x, y, c):
    fit = lsq.fit_linear(x, y, weights=c)
    return fit.intercept, fit.coef[0]


problems = [
    (x_good[:4], y_good[:4], np.array([0.5, 2, 1, 4])),
    (x_cloud, y_cloud, 0.1 * x_cloud),
    (*five["C"], 0.3 + even),
]
lsq.check(
    weighted_line,
    [((x, y, s), line_with(x, y, 1 / s**2)) for x, y, s in problems],
    mistakes={
        "The rows were divided by σ², which gives row weights 1/σ⁴. Divide them by σ.": (
            lambda right, x, y, sigma: line_with(x, y, 1 / sigma**4)
        ),
        "That uses the row weights 1/σ. The best ones are 1/σ².": (
            lambda right, x, y, sigma: line_with(x, y, 1 / sigma)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Build $X$ with its column of ones first. `X / sigma[:, None]` then divides each row, the 1
# included.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def weighted_line(x, y, sigma):
#     X = np.column_stack([np.ones(len(x)), x])
#     w0, w1 = np.linalg.lstsq(X / sigma[:, None], y / sigma)[0]
#     return w0, w1
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): Huber's loss
#
# Write `huber_loss(r, delta)`, the array of $\ell(r_i)$ for an array of residuals, with $\ell$ as
# in section 3.


# %% slideshow={"slide_type": "skip"}
def huber_loss(r, delta):
    return ...


lsq.check(
    huber_loss,
    [
        ((np.array([0.5, -1, 3, -10]), 2), [0.25, 1, 8, 36]),
        ((np.array([-0.2, 0.7, -1.5]), 0.5), [0.04, 0.45, 1.25]),
        ((np.array([2.5, 4]), 3), [6.25, 15]),
    ],
    mistakes={
        "That is half of our loss, as many libraries define it.": lambda right, r, delta: right / 2,
        "The straight part must meet the parabola at δ, so it needs its − δ².": (
            lambda right, r, delta: right + delta**2 * (abs(r) > delta)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `np.where(condition, a, b)` chooses between two arrays, entry by entry. Residuals can be negative.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def huber_loss(r, delta):
#     return np.where(abs(r) <= delta, r**2, 2 * delta * abs(r) - delta**2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): two thermometers
#
# One thermometer reads 20.0 with $\sigma = 0.1$, and another, independently, reads 21.0 with
# $\sigma = 0.3$. Fit a constant by weighted least squares. Find its standard deviation, and compare
# with the plain mean and with the good thermometer alone.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $X$ is a column of ones. The variance of $a y_1 + b y_2$ is $a^2\sigma_1^2 + b^2\sigma_2^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The normal equation is $(c_1 + c_2)\,w = c_1y_1 + c_2y_2$, and the row weights are in the ratio
# 9 to 1. So $w = 0.9 \cdot 20 + 0.1 \cdot 21 = 20.1$. Its variance is
# $0.81 \cdot 0.01 + 0.01 \cdot 0.09 = 0.009$, a standard deviation of 0.095.
#
# The plain mean has variance $(0.01 + 0.09)/4 = 0.025$, a standard deviation of 0.158. That is
# worse than the 0.1 you get by throwing the poor reading away. A poor reading helps only if you
# weight it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): only the averages survive
#
# A laboratory took `counts[i]` readings at each `x[i]`, all equally noisy, and kept only their
# means. Write `line_from_means(x, means, counts)`, which returns the intercept and slope that least
# squares would have found from all the readings.


# %% slideshow={"slide_type": "skip"}
def line_from_means(x, means, counts):
    return ...


rng, cases = np.random.default_rng(0), []
for counts in ([1, 1, 20], [5, 2, 9, 1], [30, 3, 3, 3, 12]):
    x, group = rng.uniform(0, 5, len(counts)), np.repeat(np.arange(len(counts)), counts)
    readings = 1 + x[group] + rng.normal(size=len(group))
    means = np.bincount(group, readings) / counts
    cases.append(((x, means, np.array(counts)), line_with(x[group], readings, None)))
lsq.check(
    line_from_means,
    cases,
    mistakes={
        "That treats the means alike, but a mean of many readings is less noisy.": (
            lambda right, x, means, counts: line_with(x, means, None)
        ),
        "Rows are multiplied by the square root of their row weight.": (
            lambda right, x, means, counts: line_with(x, means, counts**2)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# What is the variance of a mean of $k$ readings?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# A mean of $k$ readings has variance $\sigma^2/k$, so its row weight is $k$. The match is exact:
# the $k$ squared residuals add up to $k$ times the squared residual of their mean, plus a constant
# that no line can change.
#
# ```python
# def line_from_means(x, means, counts):
#     X, root = np.column_stack([np.ones(len(x)), x]), np.sqrt(counts)
#     w0, w1 = np.linalg.lstsq(root[:, None] * X, root * means)[0]
#     return w0, w1
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): between the mean and the median
#
# Fit a constant to $y = (1, 2, 4, 5, 100)$ with Huber's loss, by hand, for $\delta = 0.5$,
# $\delta = 8$ and $\delta = 100$. What changes if the value 100 becomes 1000?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The pulls must add up to zero. Guess which points lie within $\delta$ of the answer, solve, and
# check your guess.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# outside, and $w = 3 + 100/4 = 28$, while the mean has risen to 202.4.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (challenge): which weight does a row move?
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


problems = [(X_far, y_far), (with_ones(x_good[:6]), y_good[:6]), (np.vander(x_cloud, 3), y_cloud)]
lsq.check(
    shifts,
    [(problem, by_refitting(*problem)) for problem in problems],
    mistakes={
        "That uses the ordinary residual. Use the left-out residual.": (
            lambda right, X, y: right * (1 - leverage(X))[:, None]
        ),
        "The sign is reversed. Subtract the fit without the row from the full fit.": (
            lambda right, X, y: -right
        ),
    },
    rule="Do not refit.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Leaving row $i$ out is the same as lowering $y_i$ by its left-out residual. And $\hat w = X^+y$ is
# linear in $y$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Lowering $y_i$ by $e_i = r_i/(1 - h_i)$ lowers $\hat w$ by $e_i$ times column $i$ of $X^+$.
#
# ```python
# def shifts(X, y):
#     B = np.linalg.pinv(X)
#     P = X @ B
#     left_out = (y - P @ y) / (1 - np.diag(P))
#     return (B * left_out).T
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): standard errors when the noise is unknown
#
# *Needs "Going further".*
#
# The usual standard errors assume equal noise, and can be far off without it. Section 1 has a
# formula for the variance of each weight that needs every $\sigma_i^2$. Use $r_i^2$ as a guess at
# $\sigma_i^2$: each guess is poor, but the formula adds up many of them. Write
# `honest_errors(X, y)`, the resulting standard errors of the *unweighted* fit. For Engel's data,
# compare the slope's with `lsq.fit_linear(income, food).coef_stderr`.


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
    mistakes={
        "Those are variances. A standard error is the square root.": lambda right, X, y: right**2,
        "Those are the usual standard errors, which give every row the same variance.": (
            lambda right, X, y: lsq.fit_linear(X[:, 1], y).stderr
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# With $C = I$, the matrix $B$ is $X^+$. A standard error is the square root of a variance.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# These are known as **heteroscedasticity-consistent**, *robust* or *sandwich* standard errors. For
# Engel's slope they give 0.052 where the usual formula gives 0.014, because the noisiest households
# are also those with the most leverage. Even these tend to be too low when a few rows have high
# leverage, since such rows shrink their own residuals.
#
# ```python
# def honest_errors(X, y):
#     B = np.linalg.pinv(X)
#     r = y - X @ B @ y
#     return np.sqrt(B**2 @ r**2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): a loss that levels off
#
# Under Huber's loss a distant point still pulls with strength $\delta$. Tukey's **bisquare** loss
# becomes flat: $\ell(r) = \frac{k^2}{3}\bigl(1 - (1 - r^2/k^2)^3\bigr)$ for $|r| \le k$, and
# $k^2/3$ beyond. Find its row weights, as section 3 did for Huber's loss. Then write
# `bisquare(X, y, k, start)`, which begins at $w$ = `start`, reweights and refits 100 times, and
# returns $w$. The last two cases differ only in their start. Why can that matter here, when it did
# not for Huber's loss?


# %% slideshow={"slide_type": "skip"}
def bisquare(X, y, k, start):
    return ...


X_slip = with_ones(x_good * slip)
lsq.check(
    bisquare,
    [
        ((with_ones(x_all), y_all, 1.2, np.array([2.0, 0.4])), [2.0586284, 0.4946567]),
        ((X_slip, y_good, 2.0, np.array([2.0, 0.4])), [1.98708, 0.5075]),
        ((X_slip, y_good, 2.0, np.array([5.0, 0.0])), [4.76239, 0.0172272]),
    ],
    tolerance=1e-4,
    mistakes={
        "That is Huber's fit. Here a row beyond k gets a row weight of zero.": (
            lambda right, X, y, k, start: solve_huber(X, y, k)
        ),
        "That is ordinary least squares. Scale the rows before each refit.": (
            lambda right, X, y, k, start: lsq.lstsq(X, y)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The pull is half the slope of the loss, and the row weight is the pull divided by $r$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
#         w = np.linalg.lstsq(root[:, None] * X, root * y)[0]
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [12. Your own data](12_your_own_data.ipynb) takes one real record from the first plot to
# a forecast, and then turns to a file of yours.
