# %% [markdown] slideshow={"slide_type": "slide"}
# # 9. Faster solvers
#
# Gradient descent pays about $\kappa = L/\mu$ steps for every digit, where $L$ and $\mu$ are the
# largest and smallest curvatures of the MSE. And each step reads every row of the data. On the ten
# diabetes measurements, standardised and at the best step size $\eta$, six digits take more than
# 3000 steps.
#
# One extra line of code brings that down to about 200. Conjugate gradients needs just 10.
#
# **What is gradient descent wasting, and how do we get it back?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** tune momentum from the curvatures, say how noisy a mini-batch fit will be,
# and choose a solver for the lasso.
#
# **You need** the step limit, the rate and the proximal step from
# [chapter 8](08_gradient_descent.ipynb), and soft thresholding from
# [chapter 7](07_ridge_vs_lasso.ipynb).
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import torch

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import faster_solvers as figures
from lsq_helpers.iterative import (
    conjugate_gradients,
    coordinate_descent,
    descent,
    fista,
    gradient,
    ista,
    momentum,
    stochastic_descent,
    subgradient_descent,
)

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "skip"}
# As in chapter 8, $\mathrm{MSE}(w) = \frac1m\|Xw - y\|^2$ has the Hessian $H = \frac2m X^\top X$.
# Its eigenvalues are the curvatures $h$, from $\mu > 0$ up to $L$, and $\kappa = L/\mu$. The error
# of the weights after $k$ steps is $e_k = w^{(k)} - \hat w$.
#
# Each solver in this chapter is a few lines of numpy, and returns its whole path, with a row for
# each step. Here is the method to beat.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(gradient, descent)

# %% [markdown] slideshow={"slide_type": "skip"}
# Its `l2` is a ridge penalty, which we leave at zero. We race on the diabetes data. Its columns are
# standardised and we centre $y$, so there is no intercept to find. The first ten of the 64 columns
# are the plain measurements.

# %% slideshow={"slide_type": "skip"}
X_dia, y_dia, names = datasets.diabetes(quadratic=True)
y_dia = y_dia - y_dia.mean()
X_ten, zero = X_dia[:, :10], np.zeros(10)
w_ten = lsq.lstsq(X_ten, y_dia)
mu, L = np.linalg.eigvalsh(2 / len(y_dia) * X_ten.T @ X_ten)[[0, -1]]


def errors(path, best=w_ten):
    return np.linalg.norm(path - best, axis=1) / np.linalg.norm(best)


def steps_to_six_digits(path):
    """The step from which the relative error stays below one in a million."""
    assert errors(path)[-1] < 1e-6, "This path has not arrived yet."
    return np.flatnonzero(errors(path) >= 1e-6)[-1] + 1


# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Momentum
#
# In a narrow valley, the steps across it keep changing sign, while the steps along it all agree. So
# let each move keep a share $\beta$ of the move before. The zigzags cancel, and the progress adds
# up.
#
# $$w^{(k+1)} = w^{(k)} - \eta\,\nabla\mathrm{MSE}(w^{(k)}) + \beta\,(w^{(k)} - w^{(k-1)})$$
#
# This is **momentum**, or the heavy ball. Moving our four points two units to the right makes a
# valley to try it on, with $\kappa = 56$.

# %%
X = np.column_stack([np.ones(4), [1, 2, 3, 4]])
y = np.array([1.0, 0, 0, -2])

# %% [markdown]
# **Predict.** Plain descent diverges here for steps above 0.12. With momentum the moves get longer.
# Must the step size be smaller to stay safe, or may it be larger?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** This is plain descent at its best. Raise **β** until the orange dot reaches the
# cross, and then too far. With both sliders, steer the black dot to the star. Drag the **start**:
# does the best setting change?

# %%
figures.momentum(X, y, start=(-2, 1))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From κ to its square root
#
# <details><summary>Answer</summary>
#
# Larger, up to $2(1 + \beta)/L$. Across the valley the last move points against the new step, so it
# acts as a brake. In the long run the star takes 8.5 steps for a digit instead of 64, from any
# start.
#
# </details>
#
# Along an eigenvector with curvature $h$, the error $c_k$ obeys
# $c_{k+1} = (1 + \beta - \eta h)\,c_k - \beta\,c_{k-1}$. Look for solutions of the form
# $c_k = z^k$:
#
# $$z^2 - (1 + \beta - \eta h)\,z + \beta = 0.$$
#
# The root of larger size sets the rate, and the two multiply to $\beta$. When they are complex,
# both have size $\sqrt\beta$, **whatever $h$ is**. Take the smallest $\beta$ that brings every
# curvature to that rate:
#
# $$\sqrt\beta = \frac{\sqrt\kappa - 1}{\sqrt\kappa + 1}, \qquad\qquad
# \eta = \frac{4}{(\sqrt L + \sqrt\mu)^2}.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The gradient is $He_k$. Subtract $\hat w$ from both sides of the step, and take
# the part along one eigenvector: $c_{k+1} = c_k - \eta h c_k + \beta\,(c_k - c_{k-1})$. If $z_1$
# and $z_2$ are two different roots of the quadratic, then $a z_1^k + b z_2^k$ obeys this rule, and
# $a$ and $b$ can be chosen to match the start. So in the long run the larger of $|z_1|$ and $|z_2|$
# is the rate.
#
# Since $z_1 z_2 = \beta$, that rate cannot be below $\sqrt\beta$. It equals $\sqrt\beta$ when the
# two have the same size. Complex roots, $p \pm qi$, always do: both have size $\sqrt{p^2 + q^2}$,
# and the error then swings to and fro as it shrinks by that factor. The roots are complex or
# coincide when $(1 + \beta - \eta h)^2 \le 4\beta$, or
#
# $$(1 - \sqrt\beta)^2 \;\le\; \eta h \;\le\; (1 + \sqrt\beta)^2.$$
#
# In that range the step size does not affect the rate, which is why the map has level bands. We
# want $\eta\mu$ and $\eta L$ both inside it. The smallest $\beta$ puts one at each end:
# $\sqrt{\eta\mu} = 1 - \sqrt\beta$ and $\sqrt{\eta L} = 1 + \sqrt\beta$. Divide these two equations
# to get $\beta$, and add them to get $\eta$.
#
# The rate is that of plain descent with $\sqrt\kappa$ in place of $\kappa$, so a digit costs about
# $1.15\sqrt\kappa$ steps. As $\eta$ grows beyond the range, one root heads down through $-1$, and
# the path diverges. Putting $z = -1$ in the quadratic gives $\eta h = 2(1 + \beta)$, the slanting
# edge of the map.
#
# There is a small price. At the two ends of the range the roots coincide, and the error is then
# $(a + bk)\,z^k$. It can grow for a few steps before it falls, as you can see at the star.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The code is plain descent with one more line.

# %%
lsq.show_source(momentum)

# %% [markdown] slideshow={"slide_type": "slide"}
# Now the race, on the ten diabetes measurements, with both methods at their best.

# %%
beta = ((L**0.5 - mu**0.5) / (L**0.5 + mu**0.5)) ** 2
lr = 4 / (L**0.5 + mu**0.5) ** 2
plain = descent(X_ten, y_dia, zero, 4000, 2 / (L + mu))
heavy = momentum(X_ten, y_dia, zero, 400, lr, beta)
print(f"κ = {L / mu:.0f}, β = {beta:.2f}")
print("steps to six digits, plain:        ", steps_to_six_digits(plain))
print("steps to six digits, with momentum:", steps_to_six_digits(heavy))

# %% [markdown] slideshow={"slide_type": "skip"}
# That is 16 times fewer steps, at almost the same cost for each. The gain falls a little short of
# $\sqrt\kappa = 22$, because of that early growth.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Mini-batches
#
# The gradient is an average over the rows. With a million rows, why read them all for one step?
# Draw a **mini-batch** of $b$ rows at random, and use their average instead. This is **stochastic
# gradient descent**, or SGD. We try it on two of the measurements, with $y$ standardised too.

# %%
X_two = X_dia[:, [names.index("bmi"), names.index("s5")]]
y_two = y_dia / y_dia.std()

# %% [markdown]
# **Predict.** On average, a batch's gradient is exactly the true one. With batches of 4 of the 442
# rows, and a small, fixed step size, will the weights converge to $\hat w$?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Double the **batch size** a few times, and watch the level at which the MSE stops
# falling. Then halve the **step size**. What do you gain, and what do you pay?

# %%
figures.noise_floor(X_two, y_two)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The noise floor
#
# <details><summary>Answer</summary>
#
# No. They get near, and then wander for ever. At $\hat w$ the rows' gradients add up to zero, but
# they are not zero one by one, so every batch kicks the weights away again.
#
# </details>
#
# Each step shrinks the error as before, and adds a kick. The two balance at a **noise floor**. For
# a small step, and a batch that is a small part of the data, it is on average
#
# $$\mathrm{MSE}(w) - \mathrm{MSE}(\hat w) \;\approx\; \frac{\eta\,s^2}{4\,b},$$
#
# where $s^2$ is the mean squared length of one row's gradient at $\hat w$.
#
# Halve the floor by doubling the batch, which doubles the cost of a step. Or halve the step size,
# which doubles the number of steps. In practice: **start with large steps, and shrink them**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Row $i$ has the gradient $2\,(x_i^\top w - y_i)\,x_i$, where $x_i^\top$ is that
# row of $X$. A batch's gradient is the true one plus some noise, with mean zero and drawn afresh at
# each step. We assume that $w$ is near enough to $\hat w$ for the noise to have the size that it
# has there.
#
# Along one eigenvector, let one row's gradient have variance $s_h^2$. An average of $b$ independent
# rows has variance $s_h^2/b$. The step is $c_{k+1} = (1 - \eta h)\,c_k - \eta \cdot \text{noise}$,
# and the variances of independent things add. So the variance $v$ of the error stops changing when
#
# $$v = (1 - \eta h)^2\,v + \frac{\eta^2 s_h^2}{b}, \qquad\text{that is,}\qquad
# v = \frac{\eta\,s_h^2}{b\,h\,(2 - \eta h)}.$$
#
# An error $c$ raises the MSE by $\frac12 hc^2$. On average that is
# $\frac12 hv = \eta s_h^2 / \bigl(2b\,(2 - \eta h)\bigr)$, or about $\eta s_h^2/(4b)$ when $\eta h$
# is small. Add up the directions, whose $s_h^2$ sum to $s^2$.
#
# Our batches hold no row twice. That multiplies the variance by $(m - b)/(m - 1)$, which is near 1
# for a small batch and zero for the full one. The figure's dashed line keeps this factor and the
# $2 - \eta h$. A measured floor is an average over one random path, so expect it to be a little
# off.

# %% slideshow={"slide_type": "skip"}
w_two = lsq.lstsq(X_two, y_two)
s2 = np.mean(np.sum((2 * (X_two @ w_two - y_two)[:, None] * X_two) ** 2, axis=1))

rng = np.random.default_rng(9)
batches = [rng.choice(442, size=8, replace=False) for _ in range(5000)]
wandering = stochastic_descent(X_two, y_two, w_two, batches, lr=0.02)
floor = np.mean(((wandering[::5] - w_two) @ X_two.T) ** 2)
print(f"floor: predicted {0.02 * s2 / (4 * 8):.4f}, measured {floor:.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** In PyTorch an **optimiser** takes the steps, and a **scheduler** shrinks them. An
# **epoch** deals out all the rows once, in a new order.

# %%
X_t, y_t = torch.tensor(X_two), torch.tensor(y_two)
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
optimiser = torch.optim.SGD([w], lr=0.05)
scheduler = torch.optim.lr_scheduler.ExponentialLR(optimiser, gamma=0.7)

for _epoch in range(15):
    for rows in np.array_split(rng.permutation(442), 34):  # batches of 13
        optimiser.zero_grad()
        torch.mean((X_t[rows] @ w - y_t[rows]) ** 2).backward()
        optimiser.step()
    scheduler.step()  # multiply the step size by 0.7

print("SGD:", w.detach().numpy().round(3), "  exact:", w_two.round(3))

# %% [markdown] slideshow={"slide_type": "skip"}
# A few digits are all that SGD offers at a fair price, and often they are all that the data
# deserve: the standard errors of these two weights are about 0.04. The same optimiser does
# momentum. Given all the rows at every step, it follows the path of section 1.

# %% slideshow={"slide_type": "skip"}
w = torch.zeros(10, dtype=torch.float64, requires_grad=True)
optimiser = torch.optim.SGD([w], lr=lr, momentum=beta)
for _ in range(50):
    optimiser.zero_grad()
    torch.mean((torch.tensor(X_ten) @ w - torch.tensor(y_dia)) ** 2).backward()
    optimiser.step()

print("the same as our step 50:", np.allclose(w.detach().numpy(), heavy[50]))
print("standard errors:", lsq.fit_linear(X_two, y_two).stderr[1:].round(2))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Solvers for the lasso
#
# Here are four ways to minimise $\mathrm{MSE}(w) + \lambda\|w\|_1$. The first three take steps of
# $1/L$.
#
# - The **subgradient** method is plain descent, with $\operatorname{sign}(w_j)$ as the slope of
#   $|w_j|$.
# - **ISTA** repeats chapter 8's proximal step: descend on the MSE, then soft threshold.
# - **FISTA** is ISTA with momentum.
# - **Coordinate descent** gives one weight its best value, then the next, and so on round.
#
# A step of the first three costs about the same arithmetic as one round of the last: one **pass**
# through the data.
#
# **Predict.** Three of them move all 64 diabetes weights at once, and one moves them singly. Which
# wins?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Run the race with **passes**. On the right, who finds the correct zeros first, and
# who never does? Then lower **λ**, so that more of the correlated columns stay in.

# %%
figures.race(X_dia, y_dia, lams=[1, 2, 5, 10, 20])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One weight at a time
#
# <details><summary>Answer</summary>
#
# Coordinate descent, by far. FISTA comes second, with the ripples of momentum, and ISTA third. The
# subgradient method stalls with all 64 weights alive. A small $\lambda$ slows the three that
# converge.
#
# </details>
#
# ISTA's step must be safe for the largest curvature, which on 64 columns is $L = 21.5$. Along one
# standardised weight the curvature is only 2, and we can go straight to the bottom. With
# $r = y - Xw$ and $x_j$ for column $j$, the best value comes from the soft threshold $S$:
#
# $$w_j \leftarrow \frac{S(c,\ \lambda/2)}{a}, \qquad a = \tfrac1m x_j^\top x_j, \qquad
# c = \tfrac1m x_j^\top r + a\,w_j.$$
#
# There is no step size to choose. And each weight sees at once what the others have just done.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Take column $j$ out of the fit, which leaves the residual $r + w_j x_j$, and put
# it back with a new weight $u$. Up to a constant, the objective is then $a u^2 - 2cu + \lambda|u|$.
# Divided by $a$, this is chapter 7's one-weight lasso $(u - c/a)^2 + (\lambda/a)|u|$, whose answer
# is $S(c, \lambda/2)/a$.
#
# No update can raise the objective. And if no single weight wants to move, then the optimality
# conditions of chapter 7 hold, so the method cannot rest anywhere but at a minimum. What makes it
# cheap is keeping $r$ up to date: changing one weight changes $r$ by a multiple of one column.
#
# Two cautions about the race. It counts arithmetic, and a loop over columns is slow in Python, so
# coordinate descent has to be compiled to turn its lead into seconds. And the subgradient method
# does creep to the minimum if its step size shrinks, though it still gives no exact zeros.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** This method, in compiled code, is what runs inside scikit-learn's `Lasso`.

# %%
lsq.show_source(coordinate_descent)

# %% slideshow={"slide_type": "skip"}
w = coordinate_descent(X_dia, y_dia, np.zeros(64), 30, lam=5)[-1]
print("agrees with fit_lasso:", np.allclose(w, lsq.fit_lasso(X_dia, y_dia, 5).coef))

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Why ISTA works, and what FISTA adds
#
# The names stand for *iterative shrinkage-thresholding algorithm*, and its *fast* version. They are
# worth knowing although they lost the race. They need only products with $X$ and $X^\top$, which
# suit a graphics card, and they carry over to other penalties by changing the thresholding alone.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(ista, fista)

# %% [markdown] slideshow={"slide_type": "skip"}
# No curvature exceeds $L$. So for $\eta \le 1/L$, a round bowl that touches the MSE at $w$ is
# nowhere below it:
#
# $$\mathrm{MSE}(u) \;\le\; \mathrm{MSE}(w) + \nabla\mathrm{MSE}(w)^\top (u - w) +
# \frac1{2\eta}\|u - w\|^2.$$
#
# Complete the square, and the right side is $\frac1{2\eta}\|u - z\|^2$ plus a constant, with
# $z = w - \eta\,\nabla\mathrm{MSE}(w)$. Add $\lambda\|u\|_1$ to both sides. Now the left side is
# the objective, and the two sides are equal at $u = w$. The proximal step moves to the lowest point
# of the right side, and the objective there is no higher. So ISTA never goes uphill.
#
# FISTA takes the same step from a point further along the last move. Its momentum, $k/(k + 3)$,
# grows towards 1 by itself, so it needs no $\mu$. It can go uphill for a while, but it has the
# better guarantee. We quote both without proof. If the minimum is at a distance $R$ from the start,
# then after $k$ steps of $1/L$ the objective is above its minimum by at most
#
# $$\text{ISTA: } \frac{LR^2}{2k} \qquad\qquad \text{FISTA: } \frac{2LR^2}{(k + 1)^2}.$$
#
# These hold however large $\kappa$ is. On a friendly problem both methods do far better.

# %% slideshow={"slide_type": "skip"}
lam, start = 5, np.zeros(64)
L_dia = np.linalg.eigvalsh(2 / len(y_dia) * X_dia.T @ X_dia)[-1]
w_lasso = lsq.fit_lasso(X_dia, y_dia, lam).coef
LR2 = L_dia * np.sum(w_lasso**2)


def objective(w):
    return np.mean((X_dia @ w - y_dia) ** 2) + lam * abs(w).sum()


print(f"L = {L_dia:.1f}. After 50 steps, above the minimum by:")
for solver, bound in [(subgradient_descent, None), (ista, LR2 / 100), (fista, 2 * LR2 / 51**2)]:
    gap = objective(solver(X_dia, y_dia, start, 50, 1 / L_dia, lam)[-1]) - objective(w_lasso)
    print(f"{solver.__name__:20} {gap:6.2f}" + (f"   at most {bound:.0f}" if bound else ""))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Conjugate gradients
#
# Momentum needs $\mu$ and $L$, which we seldom know. On a quadratic such as the MSE, both of its
# settings can be worked out afresh at each step, from what the step itself has computed. Write $g$
# for the gradient, and $p$ for the direction of the next move.
#
# **How far?** Along $w + \eta p$ the gradient is $g + \eta Hp$. The lowest point is where that is
# at right angles to $p$, which gives $\eta = -p^\top g / p^\top Hp$.
#
# **Which way next?** Having reached the lowest point along $p$, we would like never to go that way
# again. A later move along $q$ changes the gradient by a multiple of $Hq$. The gradient stays at
# right angles to $p$ if
#
# $$p^\top H q = 0.$$
#
# Two such directions are called **conjugate**. So take $q = -g_{\text{new}} + \beta p$, which is
# downhill plus momentum, with the $\beta$ that makes it conjugate to $p$:
# $\beta = g_{\text{new}}^\top Hp / p^\top Hp$.
#
# An induction, which we leave to Golub and Van Loan's *Matrix Computations*, shows that $q$ is then
# conjugate to *all* the earlier directions too, and that the gradients are all at right angles to
# each other. With that, and $\eta Hp = g_{\text{new}} - g$, the two formulas simplify to those in
# the code:
#
# $$\eta = \frac{g^\top g}{p^\top Hp}, \qquad\qquad \beta = \frac{g_{\text{new}}^\top
# g_{\text{new}}}{g^\top g}.$$

# %% slideshow={"slide_type": "skip"}
lsq.show_source(conjugate_gradients)

# %% [markdown] slideshow={"slide_type": "skip"}
# With $n$ weights there is room for only $n$ gradients at right angles. So in exact arithmetic the
# next one is zero: **the method ends within $n$ steps**. When $n$ is large, it is often good long
# before that. Its $k$-th point has the lowest MSE that any combination of $k$ gradients could
# reach, so its MSE is never above that of momentum, however well that is tuned. And it never forms
# $X^\top X$, which makes it the method for a huge $X$ that is mostly zeros. The code's `rounding`
# is the size below which a gradient is only rounding error. SciPy's `lsqr` is the same method,
# arranged to suffer less from rounding.

# %% slideshow={"slide_type": "skip"}
conjugate = conjugate_gradients(X_ten, y_dia, zero, 10)
for name, path, style in [
    ("gradient descent", plain, ":"),
    ("momentum", heavy, "--"),
    ("conjugate gradients", conjugate, "-"),
]:
    print(f"{name:20} {steps_to_six_digits(path):4} steps to six digits")
    plt.semilogy(errors(path), style, label=name)
plt.gca().set(xlim=(0, 250), ylim=(1e-6, 10), xlabel="step $k$", ylabel="relative error")
plt.legend(loc="center right")
plt.show()

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Newton's method
#
# Every trouble so far comes from using one step size for many curvatures. The ideal step along an
# eigenvector is $1/h$, and there is a matrix that applies just that in every direction at once,
# $H^{-1}$. **Newton's method** takes
#
# $$w \leftarrow w - H^{-1}\,\nabla\mathrm{MSE}(w).$$
#
# Since $\nabla\mathrm{MSE}(w) = H(w - \hat w)$, this lands on $\hat w$ in one step, from any start
# and for any $\kappa$.

# %% slideshow={"slide_type": "skip"}
H = 2 / len(y_dia) * X_ten.T @ X_ten
w = 1000 * rng.normal(size=10)
w = w - np.linalg.solve(H, gradient(X_ten, y_dia, w))
print("one step from far away reaches the minimum:", np.allclose(w, w_ten))

# %% [markdown] slideshow={"slide_type": "skip"}
# We have come full circle: from $w = 0$, that step *is* the normal equations. It costs about $mn^2$
# operations to form $H$, where a gradient costs about $4mn$. For a loss that is not quadratic, $H$
# changes from place to place and the step has to be repeated (exercise 6).

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Which solver?
#
# Conjugate gradients is momentum that works out its own $\eta$ and $\beta$ at every step.
#
# | your problem | use | because |
# |---|---|---|
# | in memory, up to some thousands of columns | `lsq.lstsq` | it is accurate, with no tuning |
# | a huge $X$, mostly zeros | conjugate gradients | it needs only products with $X$ and $X^\top$ |
# | too many rows to read often | SGD, with momentum | a step's cost does not depend on $m$ |
# | a lasso | coordinate descent | it gives exact zeros, in few passes |
# | another penalty with a kink | FISTA | only the thresholding changes |

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Thinking that more momentum is always faster.** The rate can never be below $\sqrt\beta$. Past
# its best value, $\beta$ only makes the ball swing for longer, and at $0.999$ it is worse than no
# momentum at all.

# %% slideshow={"slide_type": "skip"}
for share in (0, 0.5, 0.9, 0.99, 0.999):
    error = errors(momentum(X_ten, y_dia, zero, 500, 1 / L, share))[-1]
    print(f"β = {share:<5}  relative error after 500 steps: {error:.7f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Taking the batches in the order of the file.** Data often come sorted. Then the batches are not
# a fair sample, the kicks all push the same way for a while, and the fit reflects whichever rows
# came last. Here we fit an intercept too, and twenty epochs leave it far too high. Shuffle the rows
# for every epoch.

# %% slideshow={"slide_type": "skip"}
X_three = np.column_stack([np.ones(442), X_two])
by_outcome = np.argsort(y_two, kind="stable")
for name, orders in [
    ("sorted by y", [by_outcome] * 20),
    ("shuffled", [rng.permutation(442) for _ in range(20)]),
]:
    batches = [rows for order in orders for rows in np.array_split(order, 34)]
    w = stochastic_descent(X_three, y_two, np.zeros(3), batches, lr=0.02)[-1]
    print(f"{name + ':':12}", w.round(2) + 0.0)
print("exact:      ", lsq.lstsq(X_three, y_two).round(2) + 0.0)

# %% [markdown] slideshow={"slide_type": "skip"}
# **Updating all the coordinates at once.** It is tempting to replace the loop over $j$ by one line
# of numpy. But then correlated columns all correct the same residual, and together they overshoot.
# On standardised columns, that line is ISTA with a step of $1/2$, and here the limit is
# $2/L = 0.093$.

# %% slideshow={"slide_type": "skip"}
w = np.zeros(64)
for sweep in range(1, 5):
    w = lsq.soft_threshold(X_dia.T @ (y_dia - X_dia @ w) / len(y_dia) + w, lam / 2)
    in_turn = coordinate_descent(X_dia, y_dia, start, sweep, lam)[-1]
    print(
        f"sweep {sweep}: objective {objective(in_turn):.0f} in turn, {objective(w):.2g} all at once"
    )

# %% [markdown] slideshow={"slide_type": "skip"}
# **Stopping conjugate gradients after $n$ steps.** The promise of $n$ steps is for exact
# arithmetic. Rounding spoils the right angles, and when $\kappa$ is large it does so quickly. On
# all 64 columns, 64 steps do not give one correct digit. Carry on until the gradient is tiny.

# %% slideshow={"slide_type": "skip"}
path = conjugate_gradients(X_dia, y_dia, start, 400)
error = errors(path, lsq.lstsq(X_dia, y_dia))
print("after  64 steps, the relative error is above 0.5: ", error[64] > 0.5)
print("after 400 steps, the relative error is below 1e-6:", error[400] < 1e-6)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Gradient descent throws its last move away, and momentum reuses it. Well tuned, that cuts the
#   steps for a digit from about $\kappa$ to about $\sqrt\kappa$.
# - Conjugate gradients tunes itself at every step. Newton's method needs one step, and that step is
#   the normal equations.
# - A step need not read every row. Mini-batches make steps cheap, and leave a noise floor
#   proportional to $\eta/b$. Shuffle the rows, and shrink the step size.
# - For the lasso, threshold instead of using a subgradient. Coordinate descent is hard to beat.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: counting steps
#
# A problem has $\mu = 1$ and $L = 10{,}000$. Find the best step size for plain descent, and the
# best $\eta$ and $\beta$ with momentum. Roughly how many steps does each need for six digits? What
# happens if you keep that $\eta$, and switch the momentum off?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# A digit costs about $1.15\,\kappa$ steps without momentum. Compare the last step size with $2/L$.
#
# </details>
# <details><summary>Solution</summary>
#
# Plain descent takes $\eta = 2/10{,}001 \approx 0.0002$, and about
# $6 \times 1.15 \times 10{,}000 = 69{,}000$ steps. Momentum takes
# $\beta = (99/101)^2 \approx 0.961$ and $\eta = 4/101^2 \approx 0.00039$. Its rate gives about 690
# steps, and the early growth adds some more.
#
# That $\eta$ is nearly twice the plain limit of $0.0002$, so without the momentum it diverges.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: the rate of any setting
#
# Write `momentum_rate(lr, beta, curvatures)`, the factor by which momentum shrinks the error at
# each step in the long run. It is the rate printed under the first figure. Replace the `...` with
# your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def momentum_rate(lr, beta, curvatures):
    return ...


lsq.check(
    momentum_rate,
    [
        ((0.1, 0.0, [1, 10]), 0.9),
        ((0.1, 0.81, [1, 4, 10]), 0.9),
        ((0.1, 0.4, [1, 10]), 0.8),
        ((0.39, 0.4, [1, 10]), 2.3281),
    ],
    tolerance=1e-4,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# `np.roots` takes the coefficients of a polynomial, highest power first, and `abs` gives the size
# of a complex number. The slowest root decides.
#
# </details>
# <details><summary>Solution</summary>
#
# Each curvature has two roots, and the rate is the largest of them all in size. Above 1, as in the
# last case, the method diverges.
#
# ```python
# def momentum_rate(lr, beta, curvatures):
#     return max(abs(np.roots([1, -(1 + beta - lr * h), beta])).max() for h in curvatures)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: a step size that removes the floor
#
# Fit a single constant $w$ to the numbers $y_1, y_2, \dots$ by SGD, one number at a time, so that
# the loss at step $k$ is $(w - y_k)^2$. Show that the step sizes $\eta_k = 1/(2k)$ make $w^{(k)}$
# exactly the mean of the first $k$ numbers, from any start. What does a fixed $\eta < \frac12$
# compute instead?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Write the step as a weighted average of $w^{(k-1)}$ and $y_k$, and look at $k\,w^{(k)}$.
#
# </details>
# <details><summary>Solution</summary>
#
# The step is $w^{(k)} = (1 - 2\eta_k)\,w^{(k-1)} + 2\eta_k\,y_k$. With $\eta_k = 1/(2k)$ this says
# $k\,w^{(k)} = (k - 1)\,w^{(k-1)} + y_k$. The start is multiplied by zero, and $k\,w^{(k)}$ is the
# sum of the first $k$ numbers.
#
# With a fixed $\eta$, the number seen $j$ steps ago has the weight $2\eta\,(1 - 2\eta)^j$. That is
# a moving average of roughly the last $1/\eta$ numbers, however many have gone by. Its noise never
# averages out, and that is the floor.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: weights that cannot be negative
#
# Amounts, such as the ingredients of a mixture, cannot be below zero. Write `nonnegative(X, y)`,
# the weights with the smallest MSE among those with every $w_j \ge 0$. There is no intercept.
# Change ISTA's thresholding to suit, and take 3000 steps of $1/L$ from zero. Each `X` has its own
# $L$.

# %% slideshow={"slide_type": "skip"}
from scipy.optimize import nnls


def nonnegative(X, y):
    return ...


problems = [(X_ten, y_dia), (2 * X, -y), (X_ten, -y_dia)]
lsq.check(nonnegative, [(problem, nnls(*problem)[0]) for problem in problems], tolerance=1e-4)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Think of a penalty that is zero for allowed weights and infinite for the rest. The proximal step
# then asks for the allowed point nearest to $z$.
#
# </details>
# <details><summary>Solution</summary>
#
# The nearest allowed point sets the negative entries to zero. This is called **projected gradient
# descent**. Clipping the least-squares answer just once is not the same, because the other weights
# get no chance to adjust.
#
# ```python
# def nonnegative(X, y):
#     lr = len(y) / (2 * np.linalg.norm(X, 2) ** 2)  # 1/L
#     w = np.zeros(X.shape[1])
#     for _ in range(3000):
#         w = np.maximum(w - lr * gradient(X, y, w), 0)
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: ridge from an optimiser
#
# `torch.optim.SGD` has an option `weight_decay`, which adds `weight_decay * w` to the gradient.
# Write `ridge_by_torch(X, y, lam)`, which returns the ridge weights with only the MSE in its loss.
# The data are centred. Use all the rows, and 300 steps with `lr=0.05` and `momentum=0.8`.


# %% slideshow={"slide_type": "skip"}
def ridge_by_torch(X, y, lam):
    return ...


problems = [(X_two, y_two, 1.0), (X_ten, y_dia, 0.1), (X_dia, y_dia, 0.25)]
lsq.check(ridge_by_torch, [(problem, lsq.fit_ridge(*problem).coef) for problem in problems])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# What is the gradient of $\lambda\|w\|_2^2$?
#
# </details>
# <details><summary>Solution</summary>
#
# It is $2\lambda w$, so `weight_decay` is $2\lambda$, and not $\lambda$. The option decays every
# tensor that the optimiser was given. If one of them were an intercept, it would be penalised too.
#
# ```python
# def ridge_by_torch(X, y, lam):
#     X, y = torch.tensor(X), torch.tensor(y)
#     w = torch.zeros(X.shape[1], dtype=torch.float64, requires_grad=True)
#     optimiser = torch.optim.SGD([w], lr=0.05, momentum=0.8, weight_decay=2 * lam)
#     for _ in range(300):
#         optimiser.zero_grad()
#         torch.mean((X @ w - y) ** 2).backward()
#         optimiser.step()
#     return w.detach().numpy()
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: Newton beyond least squares
#
# When each $y_i$ is 0 or 1, **logistic regression** predicts the probability
# $p_i = 1/(1 + e^{-x_i^\top w})$, where $x_i^\top$ is row $i$. The gradient of its loss is
# $\frac1m X^\top(p - y)$. Work out the Hessian, and write `logistic(X, y)`, which takes eight
# Newton steps from zero. Can you see a least-squares problem in each step?


# %% slideshow={"slide_type": "skip"}
def logistic(X, y):
    return ...


worse = (y_dia > 0).astype(float)  # did the disease progress more than on average?
lsq.check(
    logistic,
    [
        ((np.ones((4, 1)), np.array([1.0, 1, 1, 0])), [np.log(3)]),
        ((X, np.array([1.0, 0, 1, 0])), [2.27046, -0.90818]),
        ((X_two, worse), [0.80781, 0.93643]),
    ],
    tolerance=1e-4,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The derivative of $p_i$ with respect to $x_i^\top w$ is $p_i(1 - p_i)$. The Hessian changes with
# $w$, so compute it again at each step.
#
# </details>
# <details><summary>Solution</summary>
#
# By the chain rule, $H = \frac1m X^\top D X$, where $D$ is diagonal with entries $p_i(1 - p_i)$.
# The step $d$ solves $X^\top D X\,d = X^\top(y - p)$. These are the normal equations of a
# least-squares problem in which row $i$ has the weight $p_i(1 - p_i)$. So a hard fit becomes a
# short run of easy ones, an idea that returns in [chapter 11](11_weights_and_outliers.ipynb).
#
# ```python
# def logistic(X, y):
#     w = np.zeros(X.shape[1])
#     for _ in range(8):
#         p = 1 / (1 + np.exp(-X @ w))
#         w = w + np.linalg.solve(X.T @ ((p * (1 - p))[:, None] * X), X.T @ (y - p))
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [10. Choosing the model](10_choosing_the_model.ipynb). We can now reach any minimum
# quickly, and it is time to ask which one we want.
