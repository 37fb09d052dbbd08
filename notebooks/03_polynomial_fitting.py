# %% [markdown] slideshow={"slide_type": "slide"}
# # 3. Polynomial fitting
#
# You have twelve noisy measurements of something that rises and falls. A parabola can bend once, a
# cubic twice, and a polynomial of degree 11 can pass through all twelve points with no error at
# all.
#
# $$\hat y = w_0 + w_1 x + w_2 x^2 + \dots + w_d x^d$$
#
# **Which degree $d$ will best predict a thirteenth measurement?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** fit a polynomial with the least squares that you already know, choose its
# degree, and tell when rounding errors put its weights in danger.
#
# **You need** projection from [chapter 1](01_projection_geometry.ipynb), and the normal equations
# and the mean squared error (MSE) from [chapter 2](02_normal_equations.ipynb). The
# [NumPy primer](00a_numpy_primer.ipynb) explains the code's slices and random numbers, the
# [probability primer](00b_probability_primer.ipynb) explains the standard deviation, and the
# [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np

import lsq_helpers as lsq
from lsq_helpers import live
from lsq_helpers.figures import polynomial_fitting as figures

np.set_printoptions(precision=4, suppress=True)
plt.style.use(live.STYLE)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Choosing the degree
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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** As the degree goes from 0 to 11, what happens to the MSE on each set?
#
# <details class="option"><summary>Both errors keep falling</summary>
#
# ✗ A curve that comes closer to the twelve training points also follows their noise, and the
# validation points have different noise.
#
# </details>
# <details class="option"><summary>The training error keeps falling; the validation error falls, then rises</summary>
#
# ✓ Each new power can only help on the points that fix the weights. On other points it helps only
# while there is more of the wave to learn.
#
# </details>
# <details class="option"><summary>Both errors fall at first and then rise, as the curve starts to swing about</summary>
#
# ✗ The curve swings *between* the training points. At those points it comes closer with every
# degree.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **degree** one step at a time, and follow both errors.

# %%
figures.degrees(x, y, x_val, y_val)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Underfitting and overfitting
#
# The training error only falls, to zero. The validation error is least at degree 3, and at degree
# 11 it is far worse than a flat line's.
#
# - Below degree 3 the curve **underfits**. It cannot follow the wave, and both errors are large.
# - At a high degree it **overfits**. It follows the noise too, which new points do not share.
# - At degree $m - 1$ it **interpolates**: it passes through all $m$ points.
#
# What we want is **generalisation** (also spelt *generalization*): a small error on points that the
# fit has not seen. A setting that we choose before fitting the weights, such as the degree, is a
# **hyperparameter**. Choose it by the validation error.

# %% [markdown] slideshow={"slide_type": "skip"}
# The training error cannot rise with the degree. The best cubic is also a polynomial of degree 4,
# with $w_4 = 0$, so the best fit of degree 4 does at least as well.
#
# An overfitted curve is also very sensitive to the data. At degree 11, moving a middle point by 1
# moves the curve by more than 5 near its ends. At degree 3 it moves by less than 0.25 everywhere.
# <span class="needs-kernel">To see this, drag a blue point up and down in the figure.</span>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Fit every degree to the training set, and score it on the validation set.

# %%
def mse(fit, x, y):
    return np.mean((fit.predict(x) - y) ** 2)


fits = [lsq.fit_polynomial(x, y, d) for d in range(12)]
training = np.array([mse(fit, x, y) for fit in fits])
validation = np.array([mse(fit, x_val, y_val) for fit in fits])

for d in (0, 1, 3, 6, 9, 11):
    print(f"degree {d:2}:  training {training[d]:.3f}   validation {validation[d]:.3f}")
print("best degree:", validation.argmin())

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# A third set of points, the **test set**, is used once, after every choice is made.
#
# **Quick check.** You have chosen the cubic. Which error should you report as its accuracy on new
# points?
#
# <details class="option"><summary>Its test error</summary>
#
# ✓ The test set has had no part in any choice, so on average its error is neither too high nor too
# low.
#
# </details>
# <details class="option"><summary>Its training error, 0.033</summary>
#
# ✗ The weights were chosen to make this number small. It is even below $\sigma^2 = 0.0625$, the
# expected MSE of the true wave.
#
# </details>
# <details class="option"><summary>Its validation error, 0.074</summary>
#
# ✗ The cubic was picked for doing well on those very points, so on average this number is too low.
#
# </details>

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(1)
x_test = rng.uniform(-1, 1, 1000)
y_test = measure(x_test, rng)
print(f"test MSE of the cubic: {mse(fits[3], x_test, y_test):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Linear in the weights
#
# A polynomial is a weighted sum of fixed curves, $1, x, x^2, \dots$, called **basis functions**.
# The fit only chooses how much of each to take.
#
# The four points of chapter 2 have the best line $0.2 - 0.9x$, whose squared residuals add up to
# 0.7.

# %%
x4, y4 = np.array([-1.0, 0, 1, 2]), np.array([1.0, 0, 0, -2])

# %% [markdown] tags=["question"]
# **Predict.** Now allow a third term, $w_2 x^2$. Will the best parabola keep $w_0 = 0.2$ and
# $w_1 = -0.9$?
#
# <details class="option"><summary>Yes: the new term only adds a bend to the line</summary>
#
# ✗ That needs the new column to be perpendicular to the old ones. Here $x^2$ also lifts and tilts
# the curve.
#
# </details>
# <details class="option"><summary>No: both of them change</summary>
#
# ✓ The new column does part of the work that the old ones did, so they need new weights.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The sliders start on the best line. Move **w₂** alone: can you get the sum of squares
# below 0.7? Then use all three, and try for 0.45.

# %%
figures.basis(x4, y4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The same problem, with more columns
#
# All three weights change: the best parabola is $0.45 - 0.65x - 0.25x^2$. On these points the
# column $x^2$ is not perpendicular to $1$ and $x$, so its weight changes theirs.
#
# Stack the predictions at the $m$ points:
#
# $$\hat y = \begin{pmatrix} 1 & x_1 & x_1^2 & \cdots & x_1^d \\ \vdots & \vdots & \vdots & &
# \vdots \\
# 1 & x_m & x_m^2 & \cdots & x_m^d \end{pmatrix}
# \begin{pmatrix} w_0 \\ \vdots \\ w_d \end{pmatrix} = Xw.$$
#
# The powers are just numbers in a matrix, whose first column is the column of ones. The model is
# curved in $x$ but **linear in $w$**, and that is all that least squares asks. The weights solve
# $X^\top X\hat w = X^\top y$, as before. This is **polynomial regression**.

# %% [markdown] slideshow={"slide_type": "skip"}
# With $w_2$ alone, the sum of squares falls below 0.7 but stays above 0.64. To reach 0.45, all
# three weights must move.
#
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
# square and its columns are independent. So $Xw = y$ has an exact solution, whatever $y$ is.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Build the matrix and solve the normal equations.

# %%
X = np.column_stack([x4**0, x4, x4**2])
w = np.linalg.solve(X.T @ X, X.T @ y4)
print(X)
print("w =", w, f"  sum of squared residuals = {np.sum((y4 - X @ w) ** 2):.2f}")
fit = lsq.fit_polynomial(x4, y4, 2)
print("fit_polynomial:", np.r_[fit.intercept, fit.coef])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Which of these models can one linear least-squares solve fit?
#
# <details class="option"><summary>$w_0 + \sin(w_1 x)$</summary>
#
# ✗ Here $w_1$ is inside the sine, so it changes the shape of the curve. There is no fixed column
# for it to multiply.
#
# </details>
# <details class="option"><summary>$w_0 + w_1 \sin x + w_2 e^x$</summary>
#
# ✓ Each weight multiplies a fixed function of $x$. The rows of $X$ are $(1,\ \sin x_i,\ e^{x_i})$.
#
# </details>
# <details class="option"><summary>Neither, because neither is a polynomial</summary>
#
# ✗ Nothing in the normal equations asks for powers. Any fixed functions of $x$ can be the columns.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The condition number
#
# A high degree brings a second danger, even with no noise: the data may barely tell the
# weights apart. It shows even for a line, whose $X$ has rows $(1, x_i)$.
#
# Change the weights by a vector $w$ of length 1. The predictions change by $Xw$. Call the length
# $\|Xw\|$ the **stretch** in the direction $w$.

# %% [markdown] tags=["question"]
# **Predict.** Slide the four points to the right, so that $x = (4, 5, 6, 7)$. What happens to the
# stretches?
#
# <details class="option"><summary>They all grow, because the entries of $X$ do</summary>
#
# ✗ The two terms of $w_0 + w_1 x_i$ can have opposite signs, and cancel.
#
# </details>
# <details class="option"><summary>They stay the same, because the spacing does</summary>
#
# ✗ The line's height at each point depends on where the point is. With $w = (0, 1)$, the heights
# are the $x_i$ themselves.
#
# </details>
# <details class="option"><summary>The largest grows, and the smallest falls</summary>
#
# ✓ The column of $x$ gets longer, and also more nearly parallel to the column of ones.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Turn the **direction** through 180°, and watch the four blue heights, the entries of
# $Xw$. Then raise the **shift** to 5, and make all four small.

# %%
figures.stretch(x4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The ratio of two stretches
#
# The largest stretch grows from 2.69 to 11.39, but the smallest *falls*, from 1.66 to 0.39. A line
# that crosses zero among the points is small at all four: its two terms nearly cancel. Columns with
# such a combination are nearly dependent, which statisticians call **collinearity**.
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
# The normal equations use $X^\top X$, and $\kappa(X^\top X) = \kappa(X)^2$. Instead, factor
# $X = QR$, where $R$ is triangular and the columns of $Q$ are **orthonormal**: perpendicular, and
# of length 1. Then $R\hat w = Q^\top y$, and $\kappa(R) = \kappa(X)$. Try both ways at degree 10.

# %%
def qr_solve(X, y):
    Q, R = np.linalg.qr(X)
    z = Q.T @ y
    return np.linalg.solve(R, z)


V = np.vander(t, 11, increasing=True)
b = V @ np.ones(11)  # so every weight should come out as 1
for name, w in [("normal", np.linalg.solve(V.T @ V, V.T @ b)), ("QR", qr_solve(V, b))]:
    print(f"{name:6}  right to six digits: {abs(w - 1).max() < 1e-6}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The data lie very close to a polynomial, and $\kappa(X) = 10^6$. About how many
# of the weights' 16 digits can you trust from the normal equations?
#
# <details class="option"><summary>4</summary>
#
# ✓ They solve a system with $\kappa(X^\top X) = 10^{12}$, so 12 of the 16 digits may be lost.
#
# </details>
# <details class="option"><summary>10</summary>
#
# ✗ That is what QR keeps. The normal equations use $X^\top X$, whose condition number is the square
# of that of $X$.
#
# </details>
# <details class="option"><summary>All 16, since the fit is so close</summary>
#
# ✗ A small residual does not show that the weights are right. Along the smallest stretch, a large
# change in $w$ hardly changes $Xw$.
#
# </details>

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

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** Hold the degree at 9, and go from 12 training points to 200. What happens to the
# *training* error?
#
# <details class="option"><summary>It falls, because more data give a better fit</summary>
#
# ✗ The fit does get better, but it is the validation error that shows this.
#
# </details>
# <details class="option"><summary>It rises</summary>
#
# ✓ Ten weights can follow the noise in 12 points, but not in 200.
#
# </details>
# <details class="option"><summary>It stays the same, because the MSE is a mean</summary>
#
# ✗ The mean allows for the number of points. But the share of the noise that ten weights can absorb
# depends on that number too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Raise the number of **points** and watch the gap between the two errors. Then repeat
# with the **degree** at 1. Can enough points make a straight line predict well?

# %% slideshow={"slide_type": "skip"}
rng = np.random.default_rng(17)
x_many = rng.uniform(-1, 1, 200)
y_many = measure(x_many, rng)
x_new = rng.uniform(-1, 1, 1000)
y_new = measure(x_new, rng)

# %% slideshow={"slide_type": "skip"}
figures.sample_size(x_many, y_many, x_new, y_new)

# %% [markdown] slideshow={"slide_type": "skip"}
# At degree 9 the training error *rises*, and the validation error falls towards it, near
# $\sigma^2 = 0.0625$. At degree 1 the two errors come together as well, but near 0.27. More data
# cure overfitting. They do nothing for underfitting.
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
# highest power outgrows all the others, so every polynomial but a constant tends to $\pm\infty$,
# whatever the real curve does. Here are three fits to all 200 points. Within the data they are hard
# to tell apart.

# %% alt="Polynomials of degree 3, 5 and 9 follow a sine wave between \u22121 and 1, where the data lie, and leave it steeply outside" slideshow={"slide_type": "skip"}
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
# one), it never rises with the degree, so it always picks the highest one that you try. So does
# $R^2$ on the training set. Here they both pick the worst of all twelve fits.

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
# The smaller the set and the more models you try, the further the reported error falls below the
# real one. A set that has made a choice is a validation set, whatever you call it.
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
# - The training error never rises with the degree, so it does not measure generalisation. Choose a
#   hyperparameter on a validation set, and report the error on a test set.
# - $\kappa(X)$ is the largest stretch over the smallest. It grows with the degree, and as $x$ moves
#   far from zero. The normal equations square it, and QR does not.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): the matrix of powers
#
# Write `powers(x, d)`, the matrix whose row $i$ is $(1, x_i, x_i^2, \dots, x_i^d)$, without
# `np.vander`. Replace the `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def powers(x, d):
    return ...


lsq.check(
    powers,
    [((a, d), np.vander(a, d + 1, increasing=True)) for a, d in [(x4, 2), (x, 5), (x_val[:3], 1)]],
    mistakes={
        "The column of ones is missing. It is the power 0.": lambda right, x, d: right[:, 1:],
        "The last power is missing. Degree d needs d + 1 columns.": (
            lambda right, x, d: right[:, :-1]
        ),
    },
    rule="Do not call np.vander.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `x[:, None]` is a column, and `np.arange(d + 1)` is a row. What does `**` do with the two?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Broadcasting raises each entry of the column to each power in the row.
#
# ```python
# def powers(x, d):
#     return x[:, None] ** np.arange(d + 1)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): score a degree
#
# Write `validation_error(x, y, x_val, y_val, d)`. It fits a polynomial of degree `d` to the
# training points, and returns its MSE on the validation points. Use `np.vander` and
# `np.linalg.lstsq`.

# %% slideshow={"slide_type": "skip"}
def validation_error(x, y, x_val, y_val, d):
    return ...


problems = [(x, y, x_val, y_val, 3), (x, y, x4, y4, 1), (x_val, y_val, x, y, 6)]
lsq.check(
    validation_error,
    [((a, b, *new, d), mse(lsq.fit_polynomial(a, b, d), *new)) for a, b, *new, d in problems],
    mistakes={
        "That is the training error. Score the fit on the other points.": (
            lambda right, x, y, x_val, y_val, d: mse(lsq.fit_polynomial(x, y, d), x, y)
        ),
        "That is the sum of the squares. The MSE is their mean.": (
            lambda right, x, y, x_val, y_val, d: right * len(y_val)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Build two matrices of powers, one for each set. `np.linalg.lstsq(X, y)[0]` gives the weights.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The validation points have no part in finding $w$.
#
# ```python
# def validation_error(x, y, x_val, y_val, d):
#     w = np.linalg.lstsq(np.vander(x, d + 1, increasing=True), y)[0]
#     predictions = np.vander(x_val, d + 1, increasing=True) @ w
#     return np.mean((predictions - y_val) ** 2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): through all four points
#
# By hand, find the cubic through $x = (-1, 0, 1, 2)$, $y = (1, 0, 0, -2)$. Then find *every*
# polynomial of degree at most 4 through the same points. What do they predict at $x = 3$?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The point at $x = 0$ gives $w_0$. Add and subtract the equations for $x = 1$ and $x = -1$. For the
# second part, which quartics are zero at all four points?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 4 (standard): from weights to predictions
#
# Write `evaluate(w, x)`, the polynomial with weights $w_0, w_1, \dots, w_d$ at each entry of an
# array `x`. Use at most $d + 1$ multiplications for each entry, and no powers.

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
    mistakes={
        "The weights are in reverse order. w[0] is the constant term.": (
            lambda right, w, x: np.polyval(w, x)
        ),
    },
    rule="Use at most d + 1 multiplications for each entry, and no powers.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $w_0 + w_1 x + w_2 x^2 = w_0 + x\,(w_1 + x\,w_2)$. Work from the inside out.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 5 (standard): a condition number by hand
#
# A line is fitted at the three points $x = (-h, 0, h)$, with $h > 0$. Find $\kappa(X)$ from the
# definition. Which $h$ is best? What is $\kappa$ if $h$ is one kilometre, but $x$ is recorded in
# metres?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The two columns are perpendicular, so Pythagoras gives $\|Xw\|^2$. Then use $w_0^2 + w_1^2 = 1$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 6 (standard): other basis functions
#
# Noisy readings of a tide follow $y \approx c + a\sin(t + \varphi)$, which is not linear in the
# phase $\varphi$. Even so, one linear least-squares solve can find the best such wave. Recall that
# $\sin(t + \varphi) = \sin t\cos\varphi + \cos t\sin\varphi$, and that `np.arctan2(q, p)` is the
# angle of the point $(p, q)$. Write `fit_wave(t, y)`, which returns $c$, $a$ and $\varphi$, with
# $a \ge 0$ and $\varphi$ between $-\pi$ and $\pi$.

# %% slideshow={"slide_type": "skip"}
def fit_wave(t, y):
    return ...


rng = np.random.default_rng(0)
times = [rng.uniform(0, 9, m) for m in (7, 12, 30)]
tides = [
    (t, c + a * np.sin(t + phase) + 0.2 * rng.normal(size=len(t)))
    for t, (c, a, phase) in zip(times, [(1, 2, 0.5), (-3, 0.7, -1.2), (0.5, 1.5, 2.8)], strict=True)
]
lsq.check(
    fit_wave,
    [
        (tides[0], (1.066333, 1.8286692, 0.52336002)),
        (tides[1], (-2.8994571, 0.69663594, -1.451807)),
        (tides[2], (0.52490307, 1.5672749, 2.7910803)),
    ],
    mistakes={
        "The phase is off by π. np.arctan cannot tell opposite angles apart; np.arctan2 can.": (
            lambda right, t, y: (*right[:2], np.arctan(np.tan(right[2])))
        ),
        "The sine and the cosine have changed places in the phase.": (
            lambda right, t, y: (*right[:2], np.angle(1j * np.exp(-1j * right[2])))
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Expand $\sin(t + \varphi)$ by the addition formula. Which functions of $t$ appear, and what
# multiplies them?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# $a\sin(t + \varphi) = (a\cos\varphi)\sin t + (a\sin\varphi)\cos t$. So take the basis functions
# $1$, $\sin t$ and $\cos t$. The last two weights are the coordinates of a point at distance $a$
# and angle $\varphi$.
#
# ```python
# def fit_wave(t, y):
#     X = np.column_stack([np.ones(len(t)), np.sin(t), np.cos(t)])
#     c, w1, w2 = np.linalg.lstsq(X, y)[0]
#     return c, np.hypot(w1, w2), np.arctan2(w2, w1)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): back to calendar years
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
        (([0.5, 1, 0, 0, 2], 0.5), [0.125, 0, 3, -4, 2]),
        (([0, 0, 0, 1], 2010), [-8120601000, 12120300, -6030, 1]),
    ],
    mistakes={
        "That expands powers of x + c. Check the sign of c.": (
            lambda right, v, c: np.polynomial.Polynomial(v)(np.polynomial.Polynomial([c, 1])).coef
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Keep an array with the weights of $(x - c)^k$. Multiplying a polynomial by $x$ moves each of its
# weights up one place.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 8 (challenge): every degree from one factorisation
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
        ((x, y, 11), training),
        (
            (x_val, y_val, 4),
            [mse(lsq.fit_polynomial(x_val, y_val, d), x_val, y_val) for d in range(5)],
        ),
    ],
    mistakes={"Those are sums of squares. Divide by m.": lambda right, x, y, d: right * len(y)},
    rule="Call np.linalg.qr once, and solve no system of equations.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Because $R$ is triangular, the first $k + 1$ columns of $Q$ have the same column space as the
# first $k + 1$ columns of $X$. Project $y$ onto that space, and use Pythagoras.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
