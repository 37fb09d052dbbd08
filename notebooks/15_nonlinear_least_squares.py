# %% [markdown] slideshow={"slide_type": "slide"}
# # 15. Nonlinear least squares
#
# A phone measures its distance from satellites whose places are known. Each distance is slightly
# wrong, so no position agrees with them all. Chapter 0 promised that least squares finds the best
# one.
#
# But a distance is the square root of a sum of squares. No matrix $X$ turns a position into
# distances, so there are no normal equations to solve.
#
# **How can we do least squares when the model is not linear in its unknowns?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** fit a nonlinear model by repeated linear fits, say how that can fail and
# what helps, use SciPy's `least_squares`, and decide whether to take logarithms.
#
# **You need** partial derivatives, the normal equations from
# [chapter 2](02_normal_equations.ipynb), ridge from [chapter 6](06_ridge_regression.ipynb), and
# gradient descent from [chapter 8](08_gradient_descent.ipynb). The [glossary](../docs/glossary.md)
# lists the terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np
from scipy.optimize import least_squares

import lsq_helpers as lsq
from lsq_helpers.figures import nonlinear_least_squares as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. A position from distances
#
# Start on a flat map, with invented numbers. Three beacons stand at known places $b_i$. We are
# really at $(1, 4)$, and measure our distance $y_i$ from each, with errors of about 0.1.

# %%
beacons = np.array([[-4.0, 0.0], [0.0, 1.0], [4.0, 0.0]])
distances = np.array([6.5, 3.1, 5.1])

# %% [markdown]
# A guess $w$ at our position predicts the distances $f_i(w) = \|w - b_i\|$. As always, we minimise
#
# $$\mathrm{MSE}(w) = \tfrac1m\|y - f(w)\|^2.$$
#
# Distance $i$ alone puts us on a circle round $b_i$. If the circles were straight lines, this would
# be a linear problem. So replace each circle by its tangent line on the side that faces our guess.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** From a rough guess, we replace the circles by lines, and solve that linear problem
# exactly. What do we get?
#
# <details class="option"><summary>The best position, since the solve is exact</summary>
#
# ✗ It is the exact answer to a different problem. The lines match the circles only near the points
# where they touch.
#
# </details>
# <details class="option"><summary>A new guess, from which we must do it again</summary>
#
# ✓ From the new guess we get new lines, which usually touch the circles nearer to the answer.
#
# </details>
# <details class="option"><summary>The direction downhill, but not how far to go</summary>
#
# ✗ That is all that a gradient gives. The linear problem has a lowest point, so it gives a distance
# too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The arrow leads to the best point for the three green lines. Raise **steps** one at a
# time. <span class="needs-kernel">Then, on the right, drag the start and the beacons. What happens
# when the start and all three beacons lie nearly in a line?</span>

# %%
figures.positioning(beacons, distances, truth=(1, 4), start=(-4, 3))


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Linearise, solve, repeat
#
# The first step misses, but after four the guess has settled. Near $w$, a small step $s$ changes
# the predictions almost linearly:
#
# $$f(w + s) \approx f(w) + Js, \qquad J_{ij} = \frac{\partial f_i}{\partial w_j}.$$
#
# The matrix of slopes $J$ is the **Jacobian**. For distances, its row $i$ is
# $(w - b_i)/\|w - b_i\|$, the unit vector from the beacon to the guess. With the residual
# $r = y - f(w)$, we want $Js \approx r$. That is linear least squares:
#
# $$J^\top J\,s = J^\top r, \qquad\text{and then}\qquad w \leftarrow w + s.$$
#
# Repeating this is the **Gauss–Newton method**. It stops moving when $J^\top r = 0$. As the
# gradient of the MSE is $-\frac2m J^\top r$, that is where the gradient is zero.

# %% [markdown] slideshow={"slide_type": "skip"}
# **The Jacobian, step by step.** Write $f_i = \sqrt{(w_1 - b_{i1})^2 + (w_2 - b_{i2})^2}$. By the
# chain rule, $\partial f_i/\partial w_1 = (w_1 - b_{i1})/f_i$, and likewise for $w_2$. So a step
# straight away from a beacon adds its full length to the distance, and a small step sideways adds
# almost nothing. At the beacon itself there is no derivative.
#
# **How fast it is.** The Hessian of the MSE is
# $\frac2m\bigl(J^\top J - \sum_i r_i\nabla^2 f_i\bigr)$. Here $\nabla^2 f_i$ is the Hessian of
# $f_i$. Newton's method, in [chapter 9](09_faster_solvers.ipynb), finds its step from the MSE's
# whole Hessian. Gauss–Newton leaves out the sum, so it needs no second derivatives. If the model
# fits exactly and $J$ has independent columns, the sum vanishes at the answer, and near it each
# step about doubles the number of correct digits. With small residuals it is still fast. With large
# ones it can be slow, or fail to settle.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Each step is one linear least-squares solve.

# %%
def ranges(w):
    return np.linalg.norm(w - beacons, axis=1)


def directions(w):  # the Jacobian of `ranges`
    return (w - beacons) / ranges(w)[:, None]


def gauss_newton(f, jacobian, y, w, steps):
    for _ in range(steps):
        w = w + lsq.lstsq(jacobian(w), y - f(w))
    return w


print(*[gauss_newton(ranges, directions, distances, [-4, 3], k).round(2) for k in range(1, 6)])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** We find a position in three dimensions from the distances to seven beacons. What
# is the shape of the Jacobian, and does it change from step to step?
#
# <details class="option"><summary>7 × 3, and it changes</summary>
#
# ✓ It has a row for each measurement and a column for each unknown, like $X$. Its rows point from
# the beacons to the guess, which moves.
#
# </details>
# <details class="option"><summary>7 × 3, and it stays the same</summary>
#
# ✗ The beacons stay where they are, but the directions from them to the guess do not.
#
# </details>
# <details class="option"><summary>3 × 3, and it changes</summary>
#
# ✗ That is the shape of $J^\top J$. The Jacobian itself has a row for each measurement.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** We run Gauss–Newton on a linear model, $f(w) = Xw$, with independent columns. How
# many steps does it need?
#
# <details class="option"><summary>More, the further away it starts</summary>
#
# ✗ Distance matters only because the linear approximation gets worse. Here it is exact everywhere.
#
# </details>
# <details class="option"><summary>More, the larger the condition number of $X$</summary>
#
# ✗ That is true of gradient descent. Gauss–Newton solves the normal equations at each step.
#
# </details>
# <details class="option"><summary>One, from any start</summary>
#
# ✓ Here $J = X$, and $f(w + s) = f(w) + Js$ exactly. The first linear problem is the whole problem.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. A bad start
#
# Start at $(7,\ 0.5)$, nearly in line with the beacons. The rows of $J$ are then almost parallel.
# Moving north hardly changes the predicted distances at first, so the linear problem asks for a
# huge step north, far beyond where the approximation holds.
#
# Chapter 6 had a cure for large answers from nearly dependent columns: a ridge penalty. Put it on
# the *step*:
#
# $$\text{minimise } \tfrac1m\|Js - r\|^2 + \lambda\|s\|^2, \qquad\text{so}\qquad (J^\top J + m\lambda I)\,s = J^\top r.$$
#
# Here $\lambda$ is called the **damping**. With $\lambda = 0$ this is Gauss–Newton.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** As $\lambda$ grows, the step becomes shorter. What happens to its direction?
#
# <details class="option"><summary>It stays the same</summary>
#
# ✗ Ridge does not shrink all directions equally. It shrinks most those about which $J$ says least.
#
# </details>
# <details class="option"><summary>It turns towards the origin</summary>
#
# ✗ The penalty is on the step $s$, and not on the position $w$. The origin plays no part.
#
# </details>
# <details class="option"><summary>It turns to point straight downhill</summary>
#
# ✓ For large $\lambda$, $s \approx J^\top r/(m\lambda)$, which is a multiple of minus the gradient.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The green arrow points straight downhill. Raise **λ** from 0 to 10, and watch the
# first step. What does a large λ cost? Then set λ to 0.1, and move the **start** south to −1.

# %%
figures.damping(beacons, distances, start=(7, 0.5))


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Levenberg–Marquardt
#
# With no damping, the first step leaves the map, and the MSE leaps from 13 to 444. With a large
# $\lambda$, the step is that of gradient descent, with step size $1/(2\lambda)$: safe, but slow.
#
# The **Levenberg–Marquardt method** adjusts $\lambda$ as it goes. Try a step.
#
# - If the MSE falls, keep the step and lower $\lambda$.
# - If it does not, stay where you are, raise $\lambda$, and try again.
#
# So the MSE never rises. But this MSE is not convex. From the south, the steps end at
# $(0.80, -2.98)$, a **local minimum**: lower than all points near it, but not the lowest. Damping
# does not cure that. Start from a good guess, or try several starts and keep the best.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The whole method, from three starts.

# %%
def levenberg_marquardt(f, jacobian, y, w, lam=1.0):
    for _ in range(30):
        J, r = jacobian(w), y - f(w)
        s = np.linalg.solve(J.T @ J + len(y) * lam * np.eye(len(w)), J.T @ r)
        if np.sum((y - f(w + s)) ** 2) < r @ r:
            w, lam = w + s, lam / 10
        else:
            lam = lam * 10
    return w


for start in [(-4, 3), (7, 0.5), (7, -1)]:
    w = levenberg_marquardt(ranges, directions, distances, np.array(start))
    print(f"from {start}: {w.round(2)}   MSE = {np.mean((distances - ranges(w)) ** 2):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### In SciPy
#
# For real work, call `scipy.optimize.least_squares`. Give it a function that returns the
# *residuals*, not squared and not summed, and a start. It estimates the Jacobian if you give none,
# and decides when to stop.

# %%
for start in [(7, 0.5), (2, -2)]:
    found = least_squares(lambda w: ranges(w) - distances, start, method="lm")
    mse = np.mean(found.fun**2)
    print(f"from {start}: {found.x.round(2)}   MSE = {mse:.3f}   success: {found.success}")

# %% [markdown]
# `success` says only that the steps have settled. The MSE tells the two answers apart: errors of
# about 0.1 cannot explain an MSE of 0.7.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Ridge regression gives biased weights. Does the damping in Levenberg–Marquardt
# bias the final position in the same way?
#
# <details class="option"><summary>No: it changes the steps, but not where they can stop</summary>
#
# ✓ The step is zero if and only if $J^\top r = 0$, whatever $\lambda$ is.
#
# </details>
# <details class="option"><summary>Yes: it pulls the position towards zero</summary>
#
# ✗ That would need a penalty on $\|w\|^2$. This one is on $\|s\|^2$.
#
# </details>
# <details class="option"><summary>Yes: it pulls the position towards the start</summary>
#
# ✗ Each step is measured from the latest guess. After the first step, nothing remembers the start.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A fit reports `success: True`, but its residuals are ten times the size of the
# noise. What should you try first?
#
# <details class="option"><summary>A tighter tolerance for stopping</summary>
#
# ✗ The gradient is already zero there. More steps would only find the same point more exactly.
#
# </details>
# <details class="option"><summary>More damping</summary>
#
# ✗ Damping shortens the steps. At a minimum the step is zero already.
#
# </details>
# <details class="option"><summary>Other starts</summary>
#
# ✓ It may be a local minimum. If every start ends there, doubt the model or the data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Logarithms
#
# A drug leaves the blood at a rate $k$, so that its concentration is $y = a\,e^{-kt}$. We have
# readings at several times, and want $a$ and $k$. The model is not linear in $k$, but its logarithm
# is:
#
# $$\log y = \log a - kt.$$
#
# So there are two ways to fit it.
#
# - **Directly:** minimise $\sum_i (y_i - a\,e^{-kt_i})^2$, by the methods above.
# - **Through logs:** fit a straight line to $\log y$ against $t$, in one solve.
#
# We simulate readings with $a = 10$ and $k = 0.5$.

# %%
times = np.linspace(0, 10, 21)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The instrument adds noise of the same size to every reading. How do the two fits
# compare?
#
# <details class="option"><summary>They agree, since the logarithm is increasing</summary>
#
# ✗ Taking the log of the *whole sum* would keep its minimum. Taking the log of each reading makes a
# different sum.
#
# </details>
# <details class="option"><summary>The fit through logs is disturbed by the small readings</summary>
#
# ✓ An error of 0.3 is 3% of the first reading, and more than the whole of the last. Logarithms
# measure such ratios.
#
# </details>
# <details class="option"><summary>The fit through logs is disturbed by the large readings</summary>
#
# ✗ The logarithm squeezes large values together. Their errors almost vanish.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take the **noise** to 0 and back to 0.3. Step through the **samples**, and see which
# curve stays near the truth. Then make the noise **in proportion** to the reading, and step through
# again.

# %%
figures.decay(times, truth=(10, 0.5))


# %% [markdown] slideshow={"slide_type": "slide"}
# ### A new scale is a new problem
#
# With added noise the direct fit stays near the truth, and the fit through logs does not. With
# noise in proportion, the fit through logs is the steadier. For a small residual,
#
# $$\log y_i - \log f_i = \log\Bigl(1 + \frac{y_i - f_i}{f_i}\Bigr) \approx \frac{y_i - f_i}{f_i}.$$
#
# So the fit through logs minimises *relative* errors. It is nearly the direct fit with the squared
# residual of row $i$ multiplied by $1/f_i^2$. A reading of zero or less has no logarithm at all,
# and dropping it biases the fit.
#
# **Fit on the scale on which the noise has equal size.** That is $y$ for **additive noise**, and
# $\log y$ for **multiplicative noise**. Either way, the line through the logs is a good start for
# the direct fit.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The rate $k$ from 200 samples of each kind: its mean ± its standard deviation.

# %%
def both_rates(y):
    slope, intercept = np.polyfit(times[y > 0], np.log(y[y > 0]), 1)
    found = least_squares(lambda w: w[0] * np.exp(-w[1] * times) - y, [np.exp(intercept), -slope])
    return found.x[1], -slope


clean, noise = 10 * np.exp(-0.5 * times), 0.3 * np.random.default_rng(0).normal(size=(200, 21))
for kind, samples in [("added", clean + noise), ("in proportion", clean * np.exp(noise))]:
    direct, logs = np.array([both_rates(y) for y in samples]).T
    print(f"{kind:14} direct {direct.mean():.2f} ± {direct.std():.2f}", end="   ")
    print(f"through logs {logs.mean():.2f} ± {logs.std():.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You count bacteria as they grow from a hundred to a million. Every count is
# uncertain by about 10%. How should you fit $a\,e^{kt}$?
#
# <details class="option"><summary>Directly, since taking logs always distorts a fit</summary>
#
# ✗ The last few counts have by far the largest errors, and they would decide the direct fit almost
# alone.
#
# </details>
# <details class="option"><summary>Through logs</summary>
#
# ✓ An error of 10% is about 0.1 in $\log y$, for every count. On that scale the noise has equal
# size.
#
# </details>
# <details class="option"><summary>Either way, since the model is the same</summary>
#
# ✗ The curve is the same, but the two fits measure its misses differently.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Satellites, and a clock that is wrong
#
# A real receiver finds each distance from the time that a radio signal took to arrive. Its own
# clock is cheap, and an error of a thousandth of a second adds 300 km to *every* distance. So that
# error becomes a fourth unknown, $w_4$, beside the three coordinates:
#
# $$f_i(w) = \|(w_1, w_2, w_3) - b_i\| + w_4.$$
#
# The Jacobian gains a column of ones, and we need at least four satellites. Here are six simulated
# ones, 26,560 km from the centre of the Earth, with errors of 3 m in the distances. We start at the
# centre of the Earth.

# %% slideshow={"slide_type": "skip"}
bearings = np.array([[1, 0, 1], [1, 1, 1], [1, -1, 1], [3, 0, 1], [0, 0, 1], [1, 1, 4]])
satellites = 26_560 * bearings / np.linalg.norm(bearings, axis=1)[:, None]  # in km
receiver = np.array([3980.0, -10.0, 4970.0, 300.0])  # a place on the ground, and the clock's error


def timed_ranges(w):
    return np.linalg.norm(w[:3] - satellites, axis=1) + w[3]


def timed_jacobian(w):
    return np.column_stack([(w[:3] - satellites) / (timed_ranges(w) - w[3])[:, None], np.ones(6)])


timings = timed_ranges(receiver) + 0.003 * np.random.default_rng(0).normal(size=6)
for steps in range(6):
    fix = gauss_newton(timed_ranges, timed_jacobian, timings, np.zeros(4), steps)
    print(
        f"after {steps} steps: {1000 * np.linalg.norm((fix - receiver)[:3]):9,.0f} m from the truth"
    )

# %% [markdown] slideshow={"slide_type": "skip"}
# Near the answer the problem is almost linear, with $J$ in the place of $X$. So the formulas of
# [chapter 13](13_reading_a_regression.ipynb) hold approximately, and the standard errors are the
# square roots of the diagonal of $\sigma^2(J^\top J)^{-1}$. Satellites that are bunched in one part
# of the sky give nearly parallel rows, and large errors. Navigators call this **dilution of
# precision**.

# %% slideshow={"slide_type": "skip"}
J_fix = timed_jacobian(fix)
print("standard errors, in m:", (3 * np.sqrt(np.diag(np.linalg.inv(J_fix.T @ J_fix)))).round(1))

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Constraints
#
# Sometimes we know more about the weights than the data say. Suppose that the spectrum of a mixture
# is a weighted sum of three known spectra, the columns of $X$. The weights are shares, so they
# should sum to 1, and none should be negative. In this simulated mixture they are
# $(0.7,\ 0.3,\ 0)$.
#
# **Equalities.** To minimise $\|Xw - y\|^2$ subject to $Cw = d$, note that at the best allowed $w$
# no allowed direction leads downhill. So the gradient is perpendicular to every direction $v$ with
# $Cv = 0$, which makes it a combination of the rows of $C$: $X^\top(Xw - y) = -C^\top\nu$. The
# entries of $\nu$ are the **Lagrange multipliers**. Together with the constraint, that is one
# linear system:
#
# $$\begin{pmatrix} X^\top X & C^\top \\ C & 0 \end{pmatrix} \begin{pmatrix} w \\ \nu \end{pmatrix} = \begin{pmatrix} X^\top y \\ d \end{pmatrix}.$$
#
# **Non-negative weights.** With $w \ge 0$ there is no such formula, because we do not know which
# weights will end at zero. The problem is still convex, and `scipy.optimize.nnls` solves it. It is
# called **non-negative least squares**. Setting the negative weights to zero afterwards is not the
# same, since the others must then be fitted again. For a nonlinear model, `least_squares` takes
# `bounds`, with its default method. Below, we impose one kind of constraint at a time.

# %% slideshow={"slide_type": "skip"}
from scipy.optimize import nnls

spectra = np.exp(-((np.linspace(0, 5, 30)[:, None] - [2, 2.6, 3]) ** 2))
mixture = spectra @ [0.7, 0.3, 0] + 0.05 * np.random.default_rng(4).normal(size=30)

C = np.ones((1, 3))
system = np.block([[spectra.T @ spectra, C.T], [C, np.zeros((1, 1))]])
free = lsq.lstsq(spectra, mixture)
shares = {
    "no constraint": free,
    "summing to 1": np.linalg.solve(system, np.append(spectra.T @ mixture, 1))[:3],
    "non-negative": nnls(spectra, mixture)[0],
    "cut off at 0": np.maximum(free, 0),
}
for name, w in shares.items():
    mse = np.mean((spectra @ w - mixture) ** 2)
    print(f"{name:14} {w.round(2)!s:20} sum {w.sum():.2f}   MSE {mse:.4f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Logistic regression is reweighted least squares
#
# When the target is 0 or 1, **logistic regression** predicts the chance of a 1 as
# $p = 1/(1 + e^{-Xw})$, row by row. That is a nonlinear model, and its Jacobian is $X$ with row $i$
# multiplied by $c_i = p_i(1 - p_i)$.
#
# The noise is not of equal size: a 0-or-1 target has variance $p_i(1 - p_i)$, which is $c_i$ again.
# As in [chapter 11](11_weights_and_outliers.ipynb), divide each row of $Js \approx r$ by its
# standard deviation $\sqrt{c_i}$. The Gauss–Newton step is then the least-squares solution of
#
# $$\sqrt{c_i}\;x_i^\top s \approx \frac{y_i - p_i}{\sqrt{c_i}}, \qquad i = 1, \dots, m,$$
#
# where $x_i^\top$ is row $i$ of $X$. The $c_i$ depend on $w$, so we find them anew at each step.
# This is **iteratively reweighted least squares**. It stops where $X^\top(y - p) = 0$, which is the
# condition for maximum likelihood. If a plane separates the zeros from the ones, there is no such
# point, and the weights grow without end.

# %% slideshow={"slide_type": "skip"}
from statsmodels.discrete.discrete_model import Logit

rng = np.random.default_rng(0)
X = np.column_stack([np.ones(300), rng.normal(size=(300, 2))])
outcomes = (rng.uniform(size=300) < 1 / (1 + np.exp(-X @ [-0.5, 2, 1]))).astype(float)

w_logistic = np.zeros(3)
for _ in range(8):
    p = 1 / (1 + np.exp(-X @ w_logistic))
    root = np.sqrt(p * (1 - p))
    w_logistic = w_logistic + lsq.lstsq(root[:, None] * X, (outcomes - p) / root)

print("reweighted least squares:", w_logistic)
print("statsmodels:             ", Logit(outcomes, X).fit(disp=False).params)


# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Starting anywhere.** Among the beacons, Gauss–Newton came back from its wild step. It need not.
# Fit the decay, with no noise at all, from $a = 1$ and $k = 2$. One step makes $k$ negative, and
# the curve explodes. Damping rescues this start, and the line through the logs would have been a
# better one.

# %% slideshow={"slide_type": "skip"}
def curve(w):
    return w[0] * np.exp(-w[1] * times)


def curve_jacobian(w):
    return np.column_stack([curve(w) / w[0], -times * curve(w)])


wild = gauss_newton(curve, curve_jacobian, clean, np.array([1.0, 2.0]), steps=1)
tame = levenberg_marquardt(curve, curve_jacobian, clean, np.array([1.0, 2.0]))
print(f"one Gauss–Newton step: {wild.round(1)}, which predicts {curve(wild)[-1]:.0e} at t = 10")
print(f"Levenberg–Marquardt:   {tame.round(3)}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Squaring the residuals yourself.** `least_squares` squares and sums what your function returns.
# Hand it squares, and it minimises fourth powers, with no warning. Here we fit a constant to four
# readings, so the answer should be their mean, 4.

# %% slideshow={"slide_type": "skip"}
readings = np.array([1, 2, 3, 10])
print("residuals:", least_squares(lambda w: w - readings, [1.0]).x.round(1))
print("squares:  ", least_squares(lambda w: (w - readings) ** 2, [1.0]).x.round(1))


# %% [markdown] slideshow={"slide_type": "skip"}
# **Calling every curve nonlinear.** What matters is how the *unknowns* enter. A polynomial is
# curved in $t$ and linear in its weights, as [chapter 3](03_polynomial_fitting.ipynb) showed. One
# solve finds its best fit, with no start and no false minimum. Before you iterate, check whether
# you need to (exercise 3).

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Gauss–Newton replaces the model by $f(w) + Js$, solves that linear problem for the step $s$, and
#   repeats. $J$ is the Jacobian.
# - From a bad start, the step can go far beyond where the approximation holds.
# - Levenberg–Marquardt puts a ridge penalty on the step. A small $\lambda$ gives Gauss–Newton, and
#   a large one gives gradient descent.
# - Any of these can end in a local minimum. Try several starts, and look at the MSE.
# - Taking logarithms changes which errors count. Fit on the scale on which the noise has equal
#   size.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): the error of a guess
#
# Write `position_mse(w, places, y)`, the MSE of the guess `w`. Each row of `places` is a beacon,
# and `y` holds the measured distances. It should work in three dimensions too. Replace the `...`
# with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def position_mse(w, places, y):
    return ...


lsq.check(
    position_mse,
    [
        ((np.array([3.0, 4.0]), np.array([[0, 0], [3, 0]]), np.array([5.5, 2.5])), 1.25),
        ((np.array([7, 0.5]), beacons, distances), np.mean((distances - ranges([7, 0.5])) ** 2)),
        (
            (receiver[:3], satellites, timings),
            np.mean((timings - timed_ranges(receiver) + 300) ** 2),
        ),
    ],
    mistakes={
        "That is the sum of the squares. Take their mean.": lambda right, w, places, y: (
            right * len(y)
        ),
        "That is the RMS error. The MSE is its square.": lambda right, *_: np.sqrt(right),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `w - places` has one row for each beacon. `np.linalg.norm(..., axis=1)` gives the length of each
# row.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Without `axis=1`, `norm` would return one number for the whole array.
#
# ```python
# def position_mse(w, places, y):
#     r = y - np.linalg.norm(w - places, axis=1)
#     return np.mean(r**2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): a Jacobian
#
# The speed of a chemical reaction often levels off as the concentration $x$ grows:
# $f = a\,x/(b + x)$. Write `speed_jacobian(a, b, x)`, the matrix with a row for each entry of `x`,
# and the columns $\partial f/\partial a$ and $\partial f/\partial b$.

# %% slideshow={"slide_type": "skip"}
def speed_jacobian(a, b, x):
    return ...


def measured_slopes(a, b, x, h=1e-5):
    """Nudge each unknown both ways, and see how f changes."""
    f = [A * x / (B + x) for A, B in [(a + h, b), (a - h, b), (a, b + h), (a, b - h)]]
    return np.column_stack([f[0] - f[1], f[2] - f[3]]) / (2 * h)


settings = [(2.0, 0.5, times[1:4]), (3.5, 1.7, times), (0.8, 4.0, times[5:10])]
lsq.check(
    speed_jacobian,
    [(setting, measured_slopes(*setting)) for setting in settings],
    mistakes={
        "A larger b makes f smaller. Check the second column's sign.": lambda right, *_: abs(right),
        "The second column has lost the factor a.": lambda right, a, b, x: right / [1, a],
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Treat $x$ and the other unknown as constants. The derivative of $1/(b + x)$ with respect to $b$ is
# $-1/(b + x)^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The check compares your formula with **finite differences**, which is a good way to test any
# Jacobian.
#
# ```python
# def speed_jacobian(a, b, x):
#     return np.column_stack([x / (b + x), -a * x / (b + x) ** 2])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): linear or not?
#
# The unknowns are $a$, $b$ and $c$. Which of these models can be fitted to $y$ by one linear
# least-squares solve, perhaps after renaming the unknowns?
#
# 1. $a + b\,e^{-t} + c\,t^2$
# 2. $a + b\,e^{-ct}$
# 3. $a\sin(t + b)$
# 4. $a\sin(bt)$

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Try to write each as a weighted sum of columns that contain no unknown. Recall the formula for the
# sine of a sum.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The first and the third. The first has the columns $1$, $e^{-t}$ and $t^2$. The third is
# $(a\cos b)\sin t + (a\sin b)\cos t$, so fit the two brackets as weights, and find $a$ and $b$ from
# them. Renaming the unknowns leaves the residuals as they were, which taking logs does not.
#
# In the other two, an unknown is inside a column. But for each fixed $c$ in the second, or $b$ in
# the fourth, the rest is linear. So you can search along that one unknown, with a linear solve at
# each value.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): one damped step
#
# Write `damped_step(J, r, lam)`, the step $s$ that minimises
# $\frac1m\|Js - r\|^2 + \lambda\|s\|^2$. There may be any number of unknowns.

# %% slideshow={"slide_type": "skip"}
def damped_step(J, r, lam):
    return ...


def ridge_step(J, r, lam):
    """Ridge as least squares with extra rows, as in chapter 6."""
    m, n = J.shape
    return lsq.lstsq(np.vstack([J, np.sqrt(m * lam) * np.eye(n)]), np.append(r, np.zeros(n)))


trials = [
    (directions([7, 0.5]), distances - ranges([7, 0.5]), 0.1),
    (curve_jacobian([8, 0.7]), clean - curve([8, 0.7]), 2.5),
    (spectra, mixture, 0.03),
]
lsq.check(
    damped_step,
    [(trial, ridge_step(*trial)) for trial in trials],
    mistakes={
        "The error is a mean, so λ is multiplied by m in the equations.": (
            lambda right, J, r, lam: ridge_step(J, r, lam / len(r))
        ),
        "That is the Gauss–Newton step, with no damping.": lambda right, J, r, lam: lsq.lstsq(J, r),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Set the gradient with respect to $s$ to zero, and multiply by $m/2$. `np.eye(n)` is the identity
# matrix.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# For $\lambda > 0$ the matrix is never singular, even if the columns of $J$ are dependent.
#
# ```python
# def damped_step(J, r, lam):
#     m, n = J.shape
#     return np.linalg.solve(J.T @ J + m * lam * np.eye(n), J.T @ r)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): logs, with the right weights
#
# Section 3 showed that $y_i - f_i \approx f_i\,(\log y_i - \log f_i)$ when the residual is small.
# The unknown factor $f_i$ is then nearly $y_i$, so one linear solve can come close to the direct
# fit. Write `weighted_logs(t, y)`, which minimises
# $\sum_i y_i^2\,(\log y_i - \log a + kt_i)^2$ and returns $a$ and $k$. All the readings are
# positive.

# %% slideshow={"slide_type": "skip"}
def weighted_logs(t, y):
    return ...


def from_line(t, y, weights):
    line = lsq.fit_linear(t, np.log(y), weights=weights)
    return np.exp(line.intercept), -line.coef[0]


series = [
    (times[:m], abs(scale * clean + noise[m])[:m]) for m, scale in [(8, 1), (21, 0.5), (14, 2)]
]
lsq.check(
    weighted_logs,
    [((t, y), from_line(t, y, y**2)) for t, y in series],
    mistakes={
        "That is the plain fit through logs, with no weights.": (
            lambda right, t, y: from_line(t, y, None)
        ),
        "Multiplying a row by y already weights its square by y².": (
            lambda right, t, y: from_line(t, y, y**4)
        ),
        "The intercept is log a. Return a itself.": lambda right, *_: (np.log(right[0]), right[1]),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The unknowns are $\log a$ and $k$, with the columns $1$ and $-t$. Multiply both sides of equation
# $i$ by $y_i$, and call `np.linalg.lstsq`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The small readings, whose logarithms are mostly noise, now count for very little.
#
# ```python
# def weighted_logs(t, y):
#     log_a, k = np.linalg.lstsq(np.column_stack([y, -t * y]), y * np.log(y))[0]
#     return np.exp(log_a), k
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (challenge): a start without a guess
#
# Square the equation $\|w - b_i\| = y_i$ and expand it. Only one term is not linear in $w$, and it
# is the same for every beacon. Treat it as one more unknown. Write `linear_start(places, y)`, which
# solves the resulting equations by least squares, and returns $w$. Why is this only a start, and
# when does it fail?

# %% slideshow={"slide_type": "skip"}
def linear_start(places, y):
    return ...


def start_case(m, n):
    rng = np.random.default_rng(m)
    places = rng.uniform(-5, 5, size=(m, n))
    y = np.linalg.norm(places - rng.normal(size=n), axis=1) + 0.2 * rng.normal(size=m)
    return (places, y), -lsq.fit_linear(places, y**2 - np.sum(places**2, axis=1)).coef / 2


lsq.check(
    linear_start,
    [start_case(3, 2), start_case(6, 2), start_case(7, 3)],
    mistakes={"The middle term of the square has a factor of 2.": lambda right, *_: 2 * right},
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $\|w - b_i\|^2 = \|w\|^2 - 2b_i^\top w + \|b_i\|^2$. Call the first term $c$, and move the last to
# the other side.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The equations are $c - 2b_i^\top w = y_i^2 - \|b_i\|^2$, with $c$ as an intercept. Like taking
# logs, squaring changes the problem: an error in $y_i$ is multiplied by about $2y_i$, so far
# beacons count for too much. And we have ignored that $c = \|w\|^2$. So finish with a few
# Gauss–Newton steps.
#
# It fails when the beacons lie on one line, or in space on one plane. The columns are then
# dependent, and indeed the distances cannot tell a position from its mirror image.
#
# ```python
# def linear_start(places, y):
#     A = np.column_stack([-2 * places, np.ones(len(y))])
#     return np.linalg.lstsq(A, y**2 - np.sum(places**2, axis=1))[0][:-1]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **This is the end of the course.** [0. Start here](00_start_here.ipynb) lists books to read next.
