# %% [markdown] slideshow={"slide_type": "slide"}
# # 3. Polynomial fitting
#
# You have twelve noisy measurements of something that rises and falls. A straight line misses them
# badly. A parabola can bend once, a cubic twice, and a polynomial of degree 11 can pass through all
# twelve points with no error at all.
#
# $$\hat y = w_0 + w_1 x + w_2 x^2 + \dots + w_d x^d$$
#
# **Which degree $d$ will best predict a thirteenth measurement?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** fit a polynomial with the least squares that you already know, choose its
# degree, and tell when rounding errors put its weights in danger.
#
# **You need** projection from [chapter 1](01_projection_geometry.ipynb), and the normal equations
# and the mean squared error (MSE) from [chapter 2](02_normal_equations.ipynb).
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import polynomial_fitting as figures

np.set_printoptions(precision=4, suppress=True)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Too stiff, or too supple
#
# We simulate the measurements: a sine wave, plus noise of standard deviation $\sigma = 0.25$.
# Twelve **training** points fix the weights. Forty **validation** points only judge the result.


# %%
def measure(x, rng):
    return np.sin(np.pi * x) + 0.25 * rng.normal(size=len(x))


rng = np.random.default_rng(12)
x = np.linspace(-1, 1, 12)
y = measure(x, rng)
x_val = rng.uniform(-1, 1, 40)
y_val = measure(x_val, rng)

# %% [markdown]
# **Predict.** As the degree goes from 0 to 11, what happens to the MSE on each set?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** one step at a time, and follow both errors. Then drag a blue
# point near the middle up and down, at degree 3 and at degree 11. Where does the curve move most?

# %%
figures.degrees(x, y, x_val, y_val)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Underfitting and overfitting
#
# <details><summary>Answer</summary>
#
# The training error falls all the way to zero. The validation error is least at degree 3, and at
# degree 11 it is far worse than a flat line's. There, a nudge to a middle point throws the ends
# about.
#
# </details>
#
# - Below degree 3 the curve **underfits**. It is too stiff to follow the wave, and both errors are
#   large.
# - At a high degree it **overfits**. It follows the noise too, which new points do not share.
# - At degree $m - 1$ it **interpolates**: it passes through all $m$ points, noise and all.
#
# The training error cannot rise with the degree. The best cubic is also a quartic, with $w_4 = 0$,
# so the best quartic does at least as well. **Choose the degree on points that the fit has not
# seen.**

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Fit every degree to the training set, and score it on the validation set. Section 2
# shows how the fit is found.


# %%
def mse(fit, x, y):
    return np.mean((fit.predict(x) - y) ** 2)


fits = [lsq.fit_polynomial(x, y, d) for d in range(12)]
training = np.array([mse(fit, x, y) for fit in fits])
validation = np.array([mse(fit, x_val, y_val) for fit in fits])

for d in (0, 1, 3, 6, 9, 11):
    print(f"degree {d:2}:  training {training[d]:.3f}   validation {validation[d]:.3f}")
print("best degree:", validation.argmin())

# %% [markdown] slideshow={"slide_type": "skip"}
# Even the true sine wave would miss new points by the noise, with an expected MSE of
# $\sigma^2 = 0.0625$. The cubic's 0.074 is close to that floor. Its training error, 0.033, is
# *below* the floor, because the fit has already absorbed some of the noise in those twelve points.
#
# We now have three jobs for data, and each needs points of its own. The **training set** fixes the
# weights. The **validation set** chooses among the fits. A **test set**, used once at the very end,
# says how good the chosen fit is. The validation error cannot quite do that, since the winner was
# picked for doing well on those very points.

# %% slideshow={"slide_type": "skip"}
x_test = rng.uniform(-1, 1, 1000)
y_test = measure(x_test, rng)
print(f"test MSE of the cubic: {mse(fits[3], x_test, y_test):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Linear in the weights
#
# A polynomial is a weighted sum of fixed curves, $1, x, x^2, \dots$, called **basis functions**.
# The fit cannot change their shapes. It only chooses how much of each to take.
#
# Go back to the four points of chapter 2. Their best line is $0.2 - 0.9x$, and its squared
# residuals add up to 0.7.

# %%
x4, y4 = np.array([-1.0, 0, 1, 2]), np.array([1.0, 0, 0, -2])

# %% [markdown]
# **Predict.** Now allow a third term, $w_2 x^2$. Will the best parabola keep $w_0 = 0.2$ and
# $w_1 = -0.9$, and only add a bend?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The sliders start on the best line. Move **w₂** alone: can you get the sum of squares
# below 0.7? Then use all three, and try for 0.45.

# %%
figures.basis(x4, y4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The same problem, with more columns
#
# <details><summary>Answer</summary>
#
# All three weights change: the best parabola is $0.45 - 0.65x - 0.25x^2$. With $w_2$ alone, the sum
# stays above 0.64. On these points $x^2$ is not perpendicular to $1$ and $x$, so its weight changes
# theirs.
#
# </details>
#
# Write down the prediction at each of the $m$ points, and stack them:
#
# $$\hat y = \begin{pmatrix} 1 & x_1 & x_1^2 & \cdots & x_1^d \\ \vdots & \vdots & \vdots & &
# \vdots \\
# 1 & x_m & x_m^2 & \cdots & x_m^d \end{pmatrix}
# \begin{pmatrix} w_0 \\ \vdots \\ w_d \end{pmatrix} = Xw.$$
#
# The powers are just numbers in a matrix. The model is curved in $x$ but **linear in $w$**, and
# that is all that least squares asks. The weights solve $X^\top X\hat w = X^\top y$, as before.

# %% [markdown] slideshow={"slide_type": "skip"}
# This $X$ is called a **Vandermonde matrix**. It has $n = d + 1$ columns, each holding one basis
# function at the $m$ points, and `np.vander(x, d + 1, increasing=True)` builds it. In this chapter
# the column of ones is part of $X$, and $w_0$ is part of $w$.
#
# **When is the fit unique?** Chapter 2 asked for independent columns. Suppose that $Xw = 0$. Then
# the polynomial with weights $w$ is zero at every $x_i$. A polynomial of degree at most $d$ has at
# most $d$ roots, unless all its weights are zero. So if there are at least $d + 1$ *distinct*
# values among the $x_i$, then $w = 0$, and the columns are independent. If there are fewer,
# multiply together one factor $x - x_i$ for each distinct value. That polynomial has degree at most
# $d$ and is zero at every point, so any multiple of it can be added to a fit without changing the
# error.
#
# **Why degree $m - 1$ interpolates.** With $m$ distinct points and $d = m - 1$, the matrix is
# square and its columns are independent. So $Xw = y$ has an exact solution, whatever $y$ is. Each
# new power adds a dimension to the column space, until it is the whole of $\mathbb{R}^m$ and the
# projection of $y$ is $y$ itself. Interpolation is the last stop of least squares.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Build the matrix and solve the normal equations. `fit_polynomial` agrees.

# %%
X = np.column_stack([x4**0, x4, x4**2])
w = np.linalg.solve(X.T @ X, X.T @ y4)
print(X)
print("w =", w, f"  sum of squared residuals = {np.sum((y4 - X @ w) ** 2):.2f}")
lsq.fit_polynomial(x4, y4, 2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The condition number
#
# A high degree brings a second danger, even with no noise: the data may barely tell the
# weights apart. It shows even for a line, whose $X$ has rows $(1, x_i)$.
#
# Change the weights by a vector $w$ of length 1. The predictions change by $Xw$. Call the length
# $\|Xw\|$ the **stretch** in the direction $w$.
#
# **Predict.** Slide the four points to the right, so that $x = (4, 5, 6, 7)$. The entries of $X$
# get larger. Does every stretch get larger too?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Turn the **direction** through 180°, and watch the four blue heights, which are the
# entries of $Xw$. Then raise the **shift** to 5, and find the direction that the four points hardly
# notice.

# %%
figures.stretch(x4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Largest stretch over smallest
#
# <details><summary>Answer</summary>
#
# No. The largest stretch grows from 2.69 to 11.39, but the smallest *falls*, from 1.66 to 0.39. A
# line that crosses zero among the points is small at all four: its two terms nearly cancel.
#
# </details>
#
# The **condition number** of a matrix with independent columns is
#
# $$\kappa(X) = \frac{\max_{\|w\| = 1} \|Xw\|}{\min_{\|w\| = 1} \|Xw\|} \;\ge\; 1.$$
#
# Even in a close fit, a relative error in $y$ can come out $\kappa$ times larger in the weights.
# The computer keeps about 16 digits, so with $\kappa = 10^k$ you may lose $k$ of them.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Where that comes from.** Call the largest stretch $\sigma_{\max}$ and the smallest
# $\sigma_{\min}$. (The letter is traditional, and has nothing to do with the noise.) Then
# $\sigma_{\min}\|v\| \le \|Xv\| \le \sigma_{\max}\|v\|$ for every $v$. Change $y$ by $\Delta y$,
# and let $\Delta w$ be the change in $\hat w$. The predictions change by $X\,\Delta w$, which is
# the projection of $\Delta y$, and a projection never makes a vector longer. So
#
# $$\sigma_{\min}\|\Delta w\| \le \|X\,\Delta w\| \le \|\Delta y\|, \qquad\qquad
# \|\hat y\| = \|X\hat w\| \le \sigma_{\max}\|\hat w\|.$$
#
# Multiply the two inequalities together and rearrange:
#
# $$\frac{\|\Delta w\|}{\|\hat w\|} \le \kappa(X)\,\frac{\|\Delta y\|}{\|\hat y\|}.$$
#
# When the fit is good, $\hat y$ is close to $y$, and the last fraction is the relative error in the
# data. Merely storing $y$ in a computer makes that error about $10^{-16}$. A matrix with a large
# $\kappa$ is called **ill-conditioned**. If the columns are dependent, the smallest stretch is zero
# and we say that $\kappa$ is infinite.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Try many directions, and compare with `np.linalg.cond`. Then raise the degree.

# %%
angles = np.linspace(0, np.pi, 10001)
stretches = np.linalg.norm(X[:, :2] @ [np.cos(angles), np.sin(angles)], axis=0)
print(f"by search: {stretches.max() / stretches.min():.3f}")
for name, M in [("line", X[:, :2]), ("parabola", X)]:
    print(f"{name:9} κ(X) = {np.linalg.cond(M):.3f}   κ(XᵀX) = {np.linalg.cond(M.T @ M):.3f}")

t = np.linspace(0, 1, 50)
for d in (2, 4, 6, 8, 10):
    kappa = np.linalg.cond(np.vander(t, d + 1, increasing=True))
    print(f"50 points in [0, 1], degree {d:2}:  κ(X) = {kappa:.0e}")


# %% [markdown] slideshow={"slide_type": "skip"}
# Every two degrees multiply $\kappa$ by about 30 here. On $[0, 1]$ the graphs of $x^9$ and
# $x^{10}$ are almost the same, so the columns come ever closer to being dependent.
#
# Look also at the second number in each pair: $1.618^2 = 2.618$ and $4.540^2 \approx 20.61$. It is
# a general rule, which chapter 4 proves, that $\kappa(X^\top X) = \kappa(X)^2$. The normal
# equations solve a system with the matrix $X^\top X$, so they can lose *twice* as many digits as
# the problem itself puts at risk.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A safer solve, in three lines
#
# The normal equations suffer from $\kappa(X^\top X) = \kappa(X)^2$. Instead, factor $X = QR$, where
# $Q$ has perpendicular columns of length 1 and $R$ is triangular. Then $R\hat w = Q^\top y$, and
# $\kappa(R) = \kappa(X)$. Try both ways at degree 10.


# %%
def qr_solve(X, y):
    Q, R = np.linalg.qr(X)
    z = Q.T @ y
    return np.linalg.solve(R, z)


V = np.vander(t, 11, increasing=True)
b = V @ np.ones(11)  # so every weight should come out as 1
for name, w in [("normal", np.linalg.solve(V.T @ V, V.T @ b)), ("QR", qr_solve(V, b))]:
    print(f"{name:6}  right to six digits: {abs(w - 1).max() < 1e-6}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** In the **QR factorisation**, $Q$ is $m \times n$ with $Q^\top Q = I$, and $R$ is
# $n \times n$ with zeros below its diagonal. Put $X = QR$ into the normal equations. The left side
# is $R^\top Q^\top QR\,\hat w = R^\top R\,\hat w$, and the right side is $R^\top Q^\top y$. If the
# columns of $X$ are independent, $R$ is invertible and $R^\top$ cancels, which leaves
# $R\hat w = Q^\top y$.
#
# Nothing has been squared. Since $\|Xw\|^2 = w^\top R^\top R\,w = \|Rw\|^2$, the matrix $R$ has
# exactly the stretches of $X$. At degree 10, where $\kappa$ is $2 \times 10^7$, QR can lose about 7
# digits and the normal equations about 15.
#
# `lsq.solve_qr` is this method with checks on its input. [Chapter 4](04_conditioning_and_qr.ipynb)
# shows how $Q$ and $R$ are found, and what changes when the residual is large.

# %% slideshow={"slide_type": "skip"}
print("the parabola by QR:", qr_solve(X, y4), "  package:", lsq.solve_qr(X, y4))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### More data
#
# Degree 9 was too much for twelve points. Is it too much for this sine wave? Here are up to 200
# training points at random places, with a thousand new points to judge them.
#
# **Predict.** Hold the degree at 9 and add points. Does the training error rise or fall? And at
# degree 1, can enough points rescue the fit?
#
# **Explore.** Raise the number of **points** and watch the gap between the two errors. Then repeat
# with the **degree** at 1.

# %% slideshow={"slide_type": "skip"}
x_many = rng.uniform(-1, 1, 200)
y_many = measure(x_many, rng)
x_new = rng.uniform(-1, 1, 1000)
y_new = measure(x_new, rng)

# %% slideshow={"slide_type": "skip"}
figures.sample_size(x_many, y_many, x_new, y_new)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# At degree 9 the training error *rises*, because ten weights can chase the noise in 12 points but
# not in 200. The validation error falls to meet it, near $\sigma^2 = 0.0625$. At degree 1 the two
# errors meet as well, but near 0.27. More data cure overfitting. They do nothing for underfitting.
#
# </details>
#
# The validation error starts in the thousands because the first twelve points all lie to the left
# of $x = 0.7$, and nothing holds the curve in place beyond them.
#
# The best degree belongs to the data set, and not only to the curve behind it. A wide gap
# between the two errors calls for more data or a simpler model. Two errors that agree, well above
# the noise, call for a richer model.

# %% slideshow={"slide_type": "skip"}
for d in (1, 9):
    for m in (12, 200):
        fit = lsq.fit_polynomial(x_many[:m], y_many[:m], d)
        seen, unseen = mse(fit, x_many[:m], y_many[:m]), mse(fit, x_new, y_new)
        print(f"degree {d}, {m:3} points:  training {seen:.3f}   validation {unseen:.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Extrapolation
#
# To **extrapolate** is to predict outside the range of the training data. Far from the origin the
# highest power outgrows all the others, so every polynomial but a constant heads off to
# $\pm\infty$, whatever the real curve does. Here are three fits to all 200 points. Within the data
# they are hard to tell apart.

# %% slideshow={"slide_type": "skip"}
grid = np.linspace(-2, 2, 401)
plt.axvspan(-1, 1, color="0.94")
plt.plot(x_many, y_many, ".", color="0.6", markersize=4)
plt.plot(grid, np.sin(np.pi * grid), color="black", linewidth=1.2, label="the truth")
for d, style in [(3, "-"), (5, "--"), (9, ":")]:
    fit = lsq.fit_polynomial(x_many, y_many, d)
    plt.plot(grid, fit.predict(grid), style, label=f"degree {d}")
    print(f"degree {d} predicts {fit.predict(2.0):.0f} at x = 2, where the truth is 0")
plt.gca().set(xlim=(-2, 2), ylim=(-3, 3), xlabel="$x$", ylabel="$y$")
plt.legend(loc="center left", bbox_to_anchor=(1, 0.5))
plt.show()

# %% [markdown] slideshow={"slide_type": "skip"}
# The validation error gave no warning, because the validation points came from the same range as
# the training points. If you mean to forecast, validate by forecasting: train on the early points,
# and score on the late ones.
#
# ## Common mistakes
#
# **Choosing the degree by the training error.** With no penalty on the weights (chapter 6 adds
# one), it never rises with the degree, so it always votes for the highest one on offer. $R^2$ on
# the training set is the same vote under another name. Here they both pick the worst of all twelve
# fits.

# %% slideshow={"slide_type": "skip"}
print("the training error never rises:", bool(np.all(np.diff(training) <= 0)))
print("degree with the least training error:     ", training.argmin())
print("degree with the largest R²:               ", np.argmax([fit.r_squared for fit in fits]))
print("degree with the largest validation error: ", validation.argmax())

# %% [markdown] slideshow={"slide_type": "skip"}
# **Tuning on the test set.** If you try twelve degrees on the test set and report the best score,
# part of that score is luck, and the luck will not come again. To see how much, cut the thousand
# new points into 200 test sets of five. Let each choose among the twelve fits of section 1, and
# score its choice again on the other 995 points.

# %% slideshow={"slide_type": "skip"}
squares = np.array([(fit.predict(x_new) - y_new) ** 2 for fit in fits])  # a row for each degree
reported, real = [], []
for small in np.arange(1000).reshape(200, 5):
    d = squares[:, small].mean(axis=1).argmin()
    reported.append(squares[d, small].mean())
    real.append(np.delete(squares[d], small).mean())
print(f"average MSE reported: {np.mean(reported):.3f}   on fresh points: {np.mean(real):.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The smaller the set and the more models you try, the greater the flattery. A set that has made a
# choice is a validation set, whatever you call it.
#
# **Using calendar years as $x$.** This is the shift of section 3, taken to 2000. The data below lie
# exactly on a cubic, so a cubic fit should have no error at all. But $\kappa$ is beyond $10^{16}$,
# and NumPy's `lstsq` treats the columns as dependent. It returns a wrong curve, with no warning.

# %% slideshow={"slide_type": "skip"}
years = np.arange(2000.0, 2021)
cubic = (years - 2010) ** 3

raw = np.vander(years, 4, increasing=True)
miss = abs(raw @ np.linalg.lstsq(raw, cubic, rcond=None)[0] - cubic).max()
print(f"years:   κ above 1e16: {np.linalg.cond(raw) > 1e16}   worst miss: {miss:.0f}")

scaled = np.vander((years - 2010) / 10, 4, increasing=True)
miss = abs(scaled @ np.linalg.lstsq(scaled, cubic, rcond=None)[0] - cubic).max()
print(f"scaled:  κ = {np.linalg.cond(scaled):.1f}   worst miss below 1e-9: {miss < 1e-9}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The cure is to shift and scale $x$ so that it runs from −1 to 1, *before* taking powers. The
# cubics in the new variable are the same curves as the cubics in the old one, so nothing is lost.
# `fit_polynomial` makes such a change of variable for you, and converts the weights back.

# %% slideshow={"slide_type": "skip"}
fit = lsq.fit_polynomial(years, cubic, 3)
print("weights:", ", ".join(f"{w:.0f}" for w in [fit.intercept, *fit.coef]))
print("worst miss below 1e-9:", abs(fit.predict(years) - cubic).max() < 1e-9)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A polynomial is linear in its weights. Give $X$ the rows $(1, x, \dots, x^d)$, and use least
#   squares.
# - Too low a degree underfits, and too high a degree overfits. Degree $m - 1$ interpolates.
# - The training error never rises with the degree. Choose on a validation set, and report on a test
#   set.
# - $\kappa(X)$ is the largest stretch over the smallest. It grows fast with the degree, and the
#   normal equations square it. Scale $x$ to $[-1, 1]$, and solve by QR.
# - From *Going further*: do not trust a polynomial outside the range of its data.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: through all four points
#
# By hand, find the cubic through $x = (-1, 0, 1, 2)$, $y = (1, 0, 0, -2)$. Then find *every*
# polynomial of degree at most 4 through the same points. What do they predict at $x = 3$?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The point at $x = 0$ gives $w_0$. Add and subtract the equations for $x = 1$ and $x = -1$. For the
# second part, which quartics are zero at all four points?
#
# </details>
# <details><summary>Solution</summary>
#
# We have $w_0 = 0$. Adding the equations for $x = \pm 1$ gives $2w_2 = 1$, and subtracting them
# gives $w_1 + w_3 = -\frac12$. The last point says $2w_1 + 2 + 8w_3 = -2$. So $w_3 = -\frac12$ and
# $w_1 = 0$, and the cubic is $\frac12 x^2 - \frac12 x^3$.
#
# Any other polynomial through the points differs from it by one with those four roots, so the
# quartics are
#
# $$\tfrac12 x^2 - \tfrac12 x^3 + c\,(x + 1)\,x\,(x - 1)(x - 2).$$
#
# At $x = 3$ they predict $-9 + 24c$, which can be any number at all. Each has a training error of
# zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: from weights to predictions
#
# Write `evaluate(w, x)`, the polynomial with weights $w_0, w_1, \dots, w_d$ at each entry of an
# array `x`. Can you do it with only $d + 1$ multiplications for each entry, and no powers? Replace
# the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def evaluate(w, x):
    return ...


lsq.check(
    evaluate,
    [
        (([0.2, -0.9], x4), [1.1, 0.2, -0.7, -1.6]),
        (([0.45, -0.65, -0.25], x4), [0.85, 0.45, -0.45, -1.85]),
        (([1, 0, -2, 0, 3], np.array([0.5, 3])), [0.6875, 226]),
        (([7], x4), [7, 7, 7, 7]),
    ],
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# $w_0 + w_1 x + w_2 x^2 = w_0 + x\,(w_1 + x\,w_2)$. Work from the inside out.
#
# </details>
# <details><summary>Solution</summary>
#
# Start from the highest weight, and keep multiplying by $x$ and adding the next one. This is
# Horner's rule.
#
# ```python
# def evaluate(w, x):
#     total = np.zeros(len(x))
#     for weight in reversed(w):
#         total = total * x + weight
#     return total
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: a condition number by hand
#
# A line is fitted at the three points $x = (-h, 0, h)$, with $h > 0$. Find $\kappa(X)$ from the
# definition. Which $h$ is best? What is $\kappa$ if $h$ is one kilometre, but $x$ is recorded in
# metres?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The two columns are perpendicular, so Pythagoras gives $\|Xw\|^2$. Then use $w_0^2 + w_1^2 = 1$.
#
# </details>
# <details><summary>Solution</summary>
#
# $\|Xw\|^2 = 3w_0^2 + 2h^2 w_1^2$. When $w_0^2 + w_1^2 = 1$ this is a weighted average of $3$ and
# $2h^2$, so the extreme stretches are $\sqrt3$ and $\sqrt2\,h$, and $\kappa$ is the larger over the
# smaller.
#
# It is 1 at $h = \sqrt{3/2}$. At $h = 1000$ it is $1000\sqrt{2/3} \approx 816$, against about 1.22
# for the same points in kilometres. The condition number depends on the units of the columns, as
# well as on the angles between them.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: other basis functions
#
# A tide follows $y \approx c + a\sin(t + \varphi)$, which is not linear in the phase $\varphi$.
# Even so, one linear least-squares solve can fit it. Write `fit_wave(t, y)`, which returns $c$, $a$
# and $\varphi$, with $a \ge 0$ and $\varphi$ between $-\pi$ and $\pi$.


# %% slideshow={"slide_type": "skip"}
def fit_wave(t, y):
    return ...


times = np.array([0, 0.4, 1.1, 2.0, 2.3, 3.5, 5.0])
waves = [(1.0, 2.0, 0.5), (-3.0, 0.7, -1.2), (0.5, 1.5, 2.8)]
lsq.check(fit_wave, [((times, c + a * np.sin(times + p)), (c, a, p)) for c, a, p in waves])


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Expand $\sin(t + \varphi)$ by the addition formula. Which functions of $t$ appear, and what
# multiplies them?
#
# </details>
# <details><summary>Solution</summary>
#
# $a\sin(t + \varphi) = (a\cos\varphi)\sin t + (a\sin\varphi)\cos t$. So take the basis functions
# $1$, $\sin t$ and $\cos t$. The last two weights are the coordinates of a point at distance $a$
# and angle $\varphi$.
#
# ```python
# def fit_wave(t, y):
#     c, w1, w2 = qr_solve(np.column_stack([np.ones(len(t)), np.sin(t), np.cos(t)]), y)
#     return c, np.hypot(w1, w2), np.arctan2(w2, w1)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: back to calendar years
#
# You have fitted $v_0 + v_1 (x - c) + \dots + v_d (x - c)^d$. Write `unshift(v, c)`, which returns
# the weights $w_0, \dots, w_d$ of the same polynomial in powers of $x$. Looking at the last case,
# why is it better to *predict* with $v$?


# %% slideshow={"slide_type": "skip"}
def unshift(v, c):
    return ...


lsq.check(
    unshift,
    [
        (([1, 2], 3), [-5, 2]),
        (([1, -1, 2], -2), [7, 7, 2]),
        (([0, 1, 0, 0, 1], 1), [0, -3, 6, -4, 1]),
        (([0, 0, 0, 1], 2010), [-8120601000, 12120300, -6030, 1]),
    ],
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Keep an array with the weights of $(x - c)^k$. Multiplying a polynomial by $x$ moves each of its
# weights up one place.
#
# </details>
# <details><summary>Solution</summary>
#
# Build each power of $x - c$ from the one before, and add them up.
#
# ```python
# def unshift(v, c):
#     w, power = np.zeros(len(v)), np.eye(len(v))[0]
#     for weight in v:
#         w += weight * power
#         power = np.r_[0, power[:-1]] - c * power
#     return w
# ```
#
# At $x = 2011$ the last polynomial is 1. In powers of $x$, that 1 is what is left when terms of
# about $10^{10}$ cancel, so ten of the sixteen digits are at risk. With $v$, nothing cancels.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: every degree from one factorisation
#
# Write `training_errors(x, y, d)`, the training MSE at each degree from 0 to $d$. Call
# `np.linalg.qr` once, and solve no system of equations.


# %% slideshow={"slide_type": "skip"}
def training_errors(x, y, d):
    return ...


lsq.check(
    training_errors,
    [
        ((x4, y4, 3), [1.1875, 0.175, 0.1125, 0]),
        ((x, y, 5), training[:6]),
        ((x, y, 11), training),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Because $R$ is triangular, the first $k + 1$ columns of $Q$ have the same column space as the
# first $k + 1$ columns of $X$. Project $y$ onto that space, and use Pythagoras.
#
# </details>
# <details><summary>Solution</summary>
#
# Let $z = Q^\top y$. The fit of degree $k$ is the projection $z_0 q_0 + \dots + z_k q_k$, where
# $q_j$ is column $j$ of $Q$, counting from 0. So its squared residuals add up to
# $\|y\|^2 - z_0^2 - \dots - z_k^2$. Each new degree subtracts a square, which shows once more that
# the training error cannot rise.
#
# ```python
# def training_errors(x, y, d):
#     Q, _ = np.linalg.qr(np.vander(x, d + 1, increasing=True))
#     return (y @ y - np.cumsum((Q.T @ y) ** 2)) / len(y)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [4. Conditioning and QR](04_conditioning_and_qr.ipynb) follows the lost digits in
# detail. The core route goes straight on to [5. The pseudoinverse](05_pseudoinverse.ipynb), which
# asks what to do when the columns are dependent.
