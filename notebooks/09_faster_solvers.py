# %% [markdown] slideshow={"slide_type": "slide"}
# # 9. Faster solvers
#
# Gradient descent needs about $\kappa = L/\mu$ steps for every digit, where $L$ and $\mu$ are the
# largest and smallest curvatures of the MSE. As in chapter 8, $\kappa$ is the condition number of
# $X^\top X$. And each step reads every row of the data.
#
# On the ten diabetes measurements, standardised and at the best learning rate $\eta$, six digits
# take more than 3000 steps. One extra line of code brings that down to about 200.
#
# **How can we take fewer steps, or cheaper ones?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** tune momentum from the curvatures, say how noisy a mini-batch fit will be,
# and choose a solver for the lasso.
#
# **You need** the learning rate, its limit and the proximal step from
# [chapter 8](08_gradient_descent.ipynb), and soft thresholding from
# [chapter 7](07_ridge_vs_lasso.ipynb). Section 2 uses means and variances, from the
# [probability primer](00b_probability_primer.ipynb). The [glossary](../docs/glossary.md) lists the
# terms and symbols.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import matplotlib.pyplot as plt
import numpy as np
import torch
from scipy.optimize import nnls, root
from scipy.special import expit

import lsq_helpers as lsq
from lsq_helpers import datasets, live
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
plt.style.use(live.STYLE)

# %% [markdown] slideshow={"slide_type": "skip"}
# As in chapter 8, $\mathrm{MSE}(w) = \frac1m\|Xw - y\|^2$ has the Hessian $H = \frac2m X^\top X$,
# which we assume to be positive definite. Its eigenvalues are the curvatures $h$, from $\mu > 0$ up
# to $L$. The error of the weights after $k$ steps is $e_k = w^{(k)} - \hat w$.
#
# Each solver returns its whole path, with a row for each step. None adds a column of ones. Here is
# plain gradient descent. Its `l2` is a ridge penalty, which we leave at zero.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(gradient, descent)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Momentum
#
# In a narrow valley, the steps across it keep changing sign, while the steps along it all agree. So
# let each move keep a share $\beta$ of the move before. The zigzags cancel, and the progress adds
# up.
#
# $$w^{(k+1)} = w^{(k)} - \eta\,\nabla\mathrm{MSE}(w^{(k)}) + \beta\,(w^{(k)} - w^{(k-1)})$$
#
# This is **momentum**, or the **heavy-ball method**. We try it on four points, where $X$ has a
# column of ones and $\kappa = 56$.

# %%
X = np.column_stack([np.ones(4), [1, 2, 3, 4]])
y = np.array([1.0, 0, 0, -2])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Plain descent diverges here for learning rates above 0.12. What does momentum do to
# this limit?
#
# <details class="option"><summary>It falls, because the moves are longer</summary>
#
# ✗ They are longer along the valley. The limit is set across it, where successive steps have
# opposite signs.
#
# </details>
# <details class="option"><summary>It stays, because the largest curvature is the same</summary>
#
# ✗ $L$ is the same, but the step has changed. Look at the edge of the map in the figure.
#
# </details>
# <details class="option"><summary>It rises</summary>
#
# ✓ Across the valley the last move points against the new step, and cancels a part of it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** This is plain descent at its best. Raise **β** until the orange dot reaches the
# cross, and then further. With both sliders, steer the black dot to the star.
# <span class="needs-kernel">Drag the **start**: does the best setting change?</span>

# %%
figures.momentum(X, y, start=(-2, 1))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From κ to its square root
#
# The learning rate's limit rises to $2(1 + \beta)/L$. At the best setting a digit takes 8.5 steps
# instead of 64.
#
# Along an eigenvector with curvature $h$, the error $c_k$ obeys
# $c_{k+1} = (1 + \beta - \eta h)\,c_k - \beta\,c_{k-1}$. Look for solutions of the form
# $c_k = z^k$:
#
# $$z^2 - (1 + \beta - \eta h)\,z + \beta = 0.$$
#
# Each step multiplies the error by the size of the larger root. The roots multiply to $\beta$.
# When they are complex, both have size $\sqrt\beta$, **whatever $h$ is**. Take the smallest $\beta$
# that gives every curvature this factor:
#
# $$\sqrt\beta = \frac{\sqrt\kappa - 1}{\sqrt\kappa + 1}, \qquad\qquad
# \eta = \frac{4}{(\sqrt L + \sqrt\mu)^2}.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The gradient is $He_k$. Subtract $\hat w$ from both sides of the step, and take
# the part along one eigenvector: $c_{k+1} = c_k - \eta h c_k + \beta\,(c_k - c_{k-1})$. The
# quadratic is the **characteristic equation** of this recurrence. With two different roots, the
# solutions are $a z_1^k + b z_2^k$. So in the long run the larger of $|z_1|$ and $|z_2|$ is the
# factor for one step.
#
# Since $z_1 z_2 = \beta$, that factor cannot be below $\sqrt\beta$. It equals $\sqrt\beta$ when the
# two have the same size. Complex roots, $p \pm qi$, always do: both have size $\sqrt{p^2 + q^2}$,
# and the error then oscillates as it shrinks. The roots are complex or coincide when
# $(1 + \beta - \eta h)^2 \le 4\beta$, or
#
# $$(1 - \sqrt\beta)^2 \;\le\; \eta h \;\le\; (1 + \sqrt\beta)^2.$$
#
# In that range the learning rate does not affect the factor, which is why the map has level bands.
# We want $\eta\mu$ and $\eta L$ both inside it. The smallest $\beta$ puts one at each end:
# $\sqrt{\eta\mu} = 1 - \sqrt\beta$ and $\sqrt{\eta L} = 1 + \sqrt\beta$. Divide these two equations
# to get $\beta$, and add them to get $\eta$.
#
# The factor is that of plain descent with $\sqrt\kappa$ in place of $\kappa$, so a digit costs
# about $1.15\sqrt\kappa$ steps. The path diverges when a root passes $-1$. Putting $z = -1$ in the
# quadratic gives $\eta h = 2(1 + \beta)$, the slanting edge of the map.
#
# At the two ends of the range the roots coincide, and the error is then $(a + bk)\,z^k$. It can
# grow for a few steps before it falls, as you can see at the star.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The code is plain descent with one more line.

# %%
lsq.show_source(momentum)

# %% [markdown] slideshow={"slide_type": "slide"}
# We compare the two methods on the first ten of the 64 diabetes columns. These are standardised and
# we centre $y$, so we need no column of ones.

# %%
X_dia, outcome, names = datasets.diabetes(quadratic=True)
X_ten, y_dia, zero = X_dia[:, :10], outcome - outcome.mean(), np.zeros(10)
w_ten = lsq.lstsq(X_ten, y_dia)
mu, L = np.linalg.eigvalsh(2 / len(y_dia) * X_ten.T @ X_ten)[[0, -1]]


def errors(path, best=w_ten):
    return np.linalg.norm(path - best, axis=1) / np.linalg.norm(best)


def steps_to_six_digits(path):
    far = errors(path) >= 1e-6
    return f"more than {len(path) - 1}" if far[-1] else np.flatnonzero(far)[-1] + 1


# %% [markdown] slideshow={"slide_type": "slide"}
# Both methods run at their best settings. We count steps until the relative error stays below
# $10^{-6}$.

# %%
beta = ((L**0.5 - mu**0.5) / (L**0.5 + mu**0.5)) ** 2
lr = 4 / (L**0.5 + mu**0.5) ** 2
plain = descent(X_ten, y_dia, zero, 4000, 2 / (L + mu))
heavy = momentum(X_ten, y_dia, zero, 400, lr, beta)
print(f"κ = {L / mu:.0f}, β = {beta:.2f}")
print("steps to six digits, plain:        ", steps_to_six_digits(plain))
print("steps to six digits, with momentum:", steps_to_six_digits(heavy))

# %% [markdown]
# That is 16 times fewer steps, at almost the same cost for each. The theory for the long run
# promises $\sqrt\kappa = 22$ times.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Well-tuned momentum needs 200 steps on one problem. About how many does it need,
# tuned again, if $\kappa$ is 100 times larger?
#
# <details class="option"><summary>200</summary>
#
# ✗ The factor is the same for all the curvatures of one problem, but the best $\beta$ depends on
# $\kappa$.
#
# </details>
# <details class="option"><summary>2000</summary>
#
# ✓ The steps grow like $\sqrt\kappa$, and $\sqrt{100} = 10$.
#
# </details>
# <details class="option"><summary>20,000</summary>
#
# ✗ That is how plain descent grows, in proportion to $\kappa$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Momentum is well tuned, with $\beta = 0.83$. You raise $\beta$ to 0.99, with the
# same learning rate. What happens?
#
# <details class="option"><summary>The weights arrive sooner, since they move faster</summary>
#
# ✗ They move faster, but overshoot and oscillate. The factor cannot be below $\sqrt\beta$.
#
# </details>
# <details class="option"><summary>They diverge</summary>
#
# ✗ The limit $2(1 + \beta)/L$ rises with $\beta$, so the learning rate is still safe.
#
# </details>
# <details class="option"><summary>They converge, but much more slowly</summary>
#
# ✓ The factor is $\sqrt\beta$, which rises from 0.91 to 0.995.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Mini-batches
#
# The gradient is an average over the rows. With a million rows, why read them all for one step?
# Draw a **mini-batch** of $b$ rows at random, and use their average instead. This is **stochastic
# gradient descent**, or SGD.
#
# On average, a batch's gradient is exactly the true one: it is an **unbiased** estimate. We try it
# on two of the measurements, with $y$ standardised too.

# %%
X_two = X_dia[:, [names.index("bmi"), names.index("s5")]]
y_two = y_dia / y_dia.std()
w_two = lsq.lstsq(X_two, y_two)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** We use batches of 4 of the 442 rows, and a small, fixed learning rate. What do the
# weights do in the long run?
#
# <details class="option"><summary>They wander near $\hat w$ for ever</summary>
#
# ✓ Even at $\hat w$, a batch's gradient is not zero, so each step moves them away again.
#
# </details>
# <details class="option"><summary>They converge to $\hat w$, since the noise averages out</summary>
#
# ✗ With a fixed learning rate the effect of old batches shrinks at every step, so the weights
# average only the recent ones.
#
# </details>
# <details class="option"><summary>They drift further and further from $\hat w$</summary>
#
# ✗ The true gradient grows with the distance, and brings them back.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Double the **batch size** a few times, and watch the level at which the MSE stops
# falling. Then halve the **learning rate**. What improves, and what gets worse?

# %%
figures.noise_floor(X_two, y_two)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The noise floor
#
# The weights get near $\hat w$, and then wander. At $\hat w$ the rows' gradients add up to zero,
# but they are not zero one by one.
#
# Each step shrinks the error as before, and adds some noise. The two balance at a **noise floor**.
# For a small $\eta$, and a batch that is a small part of the data, it is on average
#
# $$\mathrm{MSE}(w) - \mathrm{MSE}(\hat w) \;\approx\; \frac{\eta\,s^2}{4\,b},$$
#
# where $s^2$ is the mean squared length of one row's gradient at $\hat w$.
#
# Doubling the batch halves the floor, and doubles the cost of a step. Halving $\eta$ halves it too,
# and doubles the number of steps. So start with a large $\eta$ and lower it, by a **learning-rate
# schedule**.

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
# $2 - \eta h$. A floor measured on one random path differs a little.

# %% slideshow={"slide_type": "skip"}
s2 = np.mean(np.sum((2 * (X_two @ w_two - y_two)[:, None] * X_two) ** 2, axis=1))

rng = np.random.default_rng(9)
batches = [rng.choice(442, size=8, replace=False) for _ in range(5000)]
wandering = stochastic_descent(X_two, y_two, w_two, batches, lr=0.02)
floor = np.mean(((wandering[::5] - w_two) @ X_two.T) ** 2)
print(f"floor: predicted {0.02 * s2 / (4 * 8):.4f}, measured {floor:.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** In PyTorch an **optimiser** takes the steps, and a **scheduler** lowers the learning
# rate. An **epoch** uses all the rows once, in a new random order.

# %%
X_t, y_t, rng = torch.tensor(X_two), torch.tensor(y_two), np.random.default_rng(9)
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
optimiser = torch.optim.SGD([w], lr=0.05)
scheduler = torch.optim.lr_scheduler.ExponentialLR(optimiser, gamma=0.7)
for _epoch in range(15):
    for rows in np.array_split(rng.permutation(442), 34):  # batches of 13
        optimiser.zero_grad()
        torch.mean((X_t[rows] @ w - y_t[rows]) ** 2).backward()
        optimiser.step()
    scheduler.step()  # multiply the learning rate by 0.7
print("SGD:", w.detach().numpy().round(3), "  exact:", w_two.round(3))

# %% [markdown] slideshow={"slide_type": "skip"}
# SGD gives a few digits cheaply, and often the data determine no more than that: the standard
# errors of these two weights are about 0.04. With momentum, and all the rows at every step, the
# optimiser follows section 1's path.

# %% slideshow={"slide_type": "skip"}
w = torch.zeros(10, dtype=torch.float64, requires_grad=True)
optimiser = torch.optim.SGD([w], lr=lr, momentum=beta)
for _ in range(50):
    optimiser.zero_grad()
    torch.mean((torch.tensor(X_ten) @ w - torch.tensor(y_dia)) ** 2).backward()
    optimiser.step()

print("the same as our step 50:", np.allclose(w.detach().numpy(), heavy[50]))
print("standard errors:", lsq.fit_linear(X_two, y_two).stderr[1:].round(2))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You make the batches four times as large. To keep the same noise floor, what must
# you do with a small learning rate?
#
# <details class="option"><summary>Divide it by 4</summary>
#
# ✗ That lowers the floor again, to a sixteenth in all.
#
# </details>
# <details class="option"><summary>Multiply it by 2</summary>
#
# ✗ The size of the noise halves, but the floor is a squared error, and is proportional to its
# variance.
#
# </details>
# <details class="option"><summary>Multiply it by 4</summary>
#
# ✓ The floor is proportional to $\eta/b$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Solvers for the lasso
#
# Four methods minimise the **objective** $\mathrm{MSE}(w) + \lambda\|w\|_1$. The first
# three use $\eta = 1/L$.
#
# - The **subgradient method** is plain descent, with $\operatorname{sign}(w_j)$ as the slope of
#   $|w_j|$.
# - **ISTA** is proximal gradient descent. It takes a step on the MSE, and then moves each weight
#   towards zero by $\eta\lambda$, with the soft threshold
#   $S(z, \tau) = \operatorname{sign}(z)\max(|z| - \tau,\ 0)$.
# - **FISTA** is ISTA with momentum.
# - **Coordinate descent** gives one weight its best value, then the next, and so on in a cycle.
#
# Each step, or cycle, costs one **pass** through the data.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** On all 64 diabetes columns, which of the lasso's solvers needs the fewest passes?
#
# <details class="option"><summary>The subgradient method, since nothing holds its weights at zero</summary>
#
# ✗ With a fixed learning rate it jitters about the zeros, and never converges.
#
# </details>
# <details class="option"><summary>Coordinate descent, since it needs no small steps</summary>
#
# ✓ Each weight goes straight to its best value, given the others.
#
# </details>
# <details class="option"><summary>FISTA, since it has momentum</summary>
#
# ✗ It comes second. Its learning rate must still be safe for the largest curvature.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the number of **passes**. On the right, which method finds the correct zeros
# first, and which never does? Then lower **λ**, so that more of the correlated columns stay in.

# %%
figures.race(X_dia, y_dia, lams=[1, 2, 5, 10, 20])

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One weight at a time
#
# Coordinate descent is by far the quickest, then FISTA, then ISTA. The subgradient method stalls,
# with no weight at zero. A small $\lambda$ slows the three that converge.
#
# ISTA's step must be safe for the largest curvature, which on 64 columns is $L = 21.5$. Along one
# standardised weight the curvature is only 2, and we can go straight to the minimum. With
# $r = y - Xw$ and $x_j$ for column $j$, the best value comes from the soft threshold $S$:
#
# $$w_j \leftarrow \frac{S(c,\ \lambda/2)}{a}, \qquad a = \tfrac1m x_j^\top x_j, \qquad
# c = \tfrac1m x_j^\top r + a\,w_j.$$
#
# There is no learning rate to choose, and each update uses the newest values of the other weights.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Take column $j$ out of the fit, which leaves the residual $r + w_j x_j$, and put
# it back with a new weight $u$. Up to a constant, the objective is then $a u^2 - 2cu + \lambda|u|$.
# Divided by $a$, this is chapter 7's one-weight lasso $(u - c/a)^2 + (\lambda/a)|u|$, whose answer
# is $S(c, \lambda/2)/a$.
#
# No update can raise the objective. And if no single weight can be improved, then the optimality
# conditions of chapter 7 hold, so the method cannot stop anywhere but at a minimum. An update is
# cheap, since it changes $r$ by a multiple of one column.
#
# The figure counts arithmetic: to save time too, the loop over the columns must be compiled. With a
# shrinking learning rate the subgradient method does converge, slowly, but gives no exact zeros.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** scikit-learn's `Lasso` runs this method, in compiled code.

# %%
lsq.show_source(coordinate_descent)

# %% slideshow={"slide_type": "skip"}
w = coordinate_descent(X_dia, y_dia, np.zeros(64), 30, lam=5)[-1]
print("agrees with fit_lasso:", np.allclose(w, lsq.fit_lasso(X_dia, y_dia, 5).coef))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The columns are standardised and uncorrelated. How many passes does coordinate
# descent need to solve the lasso?
#
# <details class="option"><summary>One</summary>
#
# ✓ A change in one weight leaves the best value of every other weight as it was.
#
# </details>
# <details class="option"><summary>One for each column</summary>
#
# ✗ A single pass already visits every column.
#
# </details>
# <details class="option"><summary>It gets nearer with each pass, but never arrives</summary>
#
# ✗ That is usual with correlated columns, where each update changes the best values of the others.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Why ISTA works, and what FISTA adds
#
# The names stand for *iterative shrinkage-thresholding algorithm*, and its *fast* version. They
# need only products with $X$ and $X^\top$, which suit a graphics card. For another penalty, only
# the thresholding changes.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(ista, fista)

# %% [markdown] slideshow={"slide_type": "skip"}
# No curvature exceeds $L$. So for $\eta \le 1/L$, the quadratic with curvature $1/\eta$ that
# touches the MSE at $w$ is nowhere below it:
#
# $$\mathrm{MSE}(u) \;\le\; \mathrm{MSE}(w) + \nabla\mathrm{MSE}(w)^\top (u - w) +
# \frac1{2\eta}\|u - w\|^2.$$
#
# Complete the square, and the right side is $\frac1{2\eta}\|u - z\|^2$ plus a constant, with
# $z = w - \eta\,\nabla\mathrm{MSE}(w)$. Add $\lambda\|u\|_1$ to both sides. Now the left side is
# the objective, and the two sides are equal at $u = w$. The proximal step moves to the lowest point
# of the right side, and the objective there is no higher. So ISTA never raises it.
#
# FISTA takes the same step from a point further along the last move, which is called **Nesterov
# acceleration**. Its momentum, $k/(k + 3)$, grows towards 1 by itself, so it needs no $\mu$. It can
# raise the objective for a while, but has the better guarantee. If the minimum is at a distance $R$
# from the start, then after $k$ steps with $\eta = 1/L$ the objective is above its minimum by at
# most
#
# $$\text{ISTA: } \frac{LR^2}{2k} \qquad\qquad \text{FISTA: } \frac{2LR^2}{(k + 1)^2}.$$
#
# These bounds, which we do not prove, hold however large $\kappa$ is. On most problems both methods
# do far better.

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
# at right angles to $p$, which gives $\eta = -p^\top g / p^\top Hp$. This is an **exact line
# search**.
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
# With $n$ weights, at most $n$ non-zero gradients can be at right angles to each other. So in exact
# arithmetic the next one is zero: **the method ends within $n$ steps**. When $n$ is large, it is
# often good long before that. Its $k$-th point has the lowest MSE that any combination of its first
# $k$ gradients could reach. Those combinations are called a **Krylov subspace**. Momentum's $k$-th
# point is among them, so momentum never has a lower MSE, however well it is tuned.
#
# The method never forms $X^\top X$, which makes it the choice for a huge $X$ that is **sparse**, or
# mostly zeros. The code's `rounding` is the size below which a gradient is only rounding error.
# SciPy's `lsqr` is the same method, arranged to suffer less from rounding.

# %% alt="Relative error against the step, on a logarithmic axis. Gradient descent barely falls in 250 steps, momentum reaches six digits in about 200, and conjugate gradients in ten." slideshow={"slide_type": "skip"}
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

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Quick check.** Why is it better not to form $X^\top X$ when $X$ is huge and sparse?
#
# <details class="option"><summary>With so many zeros in $X$, it would be singular</summary>
#
# ✗ Zeros do not make columns dependent. The identity matrix is sparse too.
#
# </details>
# <details class="option"><summary>Two cheap products give $Hp$ without it</summary>
#
# ✓ $X^\top(Xp)$ reads only the entries that are not zero, while $X^\top X$ may have few zeros left.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Newton's method
#
# Descent is slow because it uses one learning rate for many curvatures. The ideal rate along an
# eigenvector is $1/h$, and the matrix $H^{-1}$ applies just that in every direction at once.
# **Newton's method** takes
#
# $$w \leftarrow w - H^{-1}\,\nabla\mathrm{MSE}(w).$$
#
# Since $\nabla\mathrm{MSE}(w) = H(w - \hat w)$, this lands on $\hat w$ in one step, from any start
# and for any $\kappa$.

# %% slideshow={"slide_type": "skip"}
H = 2 / len(y_dia) * X_ten.T @ X_ten
w = 1000 * np.random.default_rng(9).normal(size=10)
w = w - np.linalg.solve(H, gradient(X_ten, y_dia, w))
print("one step from far away reaches the minimum:", np.allclose(w, w_ten))

# %% [markdown] slideshow={"slide_type": "skip"}
# From $w = 0$, that step *is* the normal equations. It costs about $mn^2$ operations to form $H$,
# where a gradient costs about $4mn$. Using a cheap approximation of $H^{-1}$ instead is called
# **preconditioning**, and standardising the columns is the simplest case. For a loss that is not
# quadratic, $H$ changes from place to place and the step has to be repeated (exercise 7).
#
# ### Which solver?
#
# | your problem | use | because |
# |---|---|---|
# | in memory, up to some thousands of columns | `lsq.lstsq` | it is accurate, with no tuning |
# | a huge, sparse $X$ | conjugate gradients | it needs only products with $X$ and $X^\top$ |
# | too many rows to read often | SGD, with momentum | a step's cost does not depend on $m$ |
# | a lasso | coordinate descent | it gives exact zeros, in few passes |
# | another penalty with a kink | FISTA | only the thresholding changes |
#
# ## Common mistakes
#
# **Thinking that more momentum is always faster.** The factor can never be below $\sqrt\beta$. Past
# its best value, $\beta$ only makes the weights oscillate for longer, and at $0.999$ it is worse
# than no momentum at all.

# %% slideshow={"slide_type": "skip"}
for share in (0, 0.5, 0.9, 0.99, 0.999):
    error = errors(momentum(X_ten, y_dia, zero, 500, 1 / L, share))[-1]
    print(f"β = {share:<5}  relative error after 500 steps: {error:.7f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Taking the batches in the order of the file.** Data often come sorted. Then the batches are not
# a fair sample, their errors have the same sign for many steps, and the fit reflects whichever rows
# came last. Here we add a column of ones, and twenty epochs leave the intercept far too high.
# Shuffle the rows for every epoch.

# %% slideshow={"slide_type": "skip"}
X_three = np.column_stack([np.ones(442), X_two])
by_outcome, rng = np.argsort(y_two, kind="stable"), np.random.default_rng(9)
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
# of NumPy. But then correlated columns all correct the same residual, and together they overshoot.
# On standardised columns, that line is ISTA with $\eta = 1/2$, and here the limit is $2/L = 0.093$.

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
# - Momentum adds a share $\beta$ of the last move to each step. Well tuned, that cuts the steps for
#   a digit from about $\kappa$ to about $\sqrt\kappa$.
# - Stochastic gradient descent reads one mini-batch for each step. That is cheap, and leaves a
#   noise floor proportional to $\eta/b$. Shuffle the rows, and lower the learning rate as you go.
# - For the lasso, use a soft threshold instead of a subgradient. Coordinate descent needs no
#   learning rate, and often the fewest passes.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): tuning momentum
#
# Write `tune(mu, L)`, which returns the pair `lr, beta` at which momentum is quickest. Replace the
# `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def tune(mu, L):
    return ...


lsq.check(
    tune,
    [
        ((4.0, 36.0), (0.0625, 0.25)),
        ((0.01, 3.61), (1.0, 0.81)),
        ((2.25, 12.25), (0.16, 0.16)),
    ],
    mistakes={
        "The formula gives the square root of β.": lambda right, mu, L: (right[0], right[1] ** 0.5),
        "That learning rate is the best for plain descent. With momentum it is larger.": (
            lambda right, mu, L: (2 / (L + mu), right[1])
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Both formulas are in section 1, with $\kappa = L/\mu$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# If $\mu = L$, this gives $\beta = 0$ and $\eta = 1/L$: with a single curvature, one plain step is
# enough.
#
# ```python
# def tune(mu, L):
#     low, high = np.sqrt(mu), np.sqrt(L)
#     return 4 / (high + low) ** 2, ((high - low) / (high + low)) ** 2
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): the gradient of a mini-batch
#
# Write `batch_gradient(X, y, w, rows)`, the gradient that SGD uses when its batch holds the row
# numbers in the list `rows`.

# %% slideshow={"slide_type": "skip"}
def batch_gradient(X, y, w, rows):
    return ...


problems = [
    (X, y, np.array([0.5, -0.2]), [0, 2, 3]),
    (X_two[:9], y_two[:9], np.array([0.3, 0.7]), [4]),
    (X_ten[:40], y_dia[:40], w_ten, [31, 2, 17, 8, 25]),
]
lsq.check(
    batch_gradient,
    [((A, b, w, rows), gradient(A[rows], b[rows], w)) for A, b, w, rows in problems],
    mistakes={
        "Divide by the size of the batch, and not by the number of all the rows.": (
            lambda right, X, y, w, rows: right * len(rows) / len(y)
        ),
        "That is the sum over the batch. SGD uses the mean.": (
            lambda right, X, y, w, rows: right * len(rows)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `X[rows]` and `y[rows]` pick out the batch. Treat it as a small data set of its own.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# As a mean, it is an unbiased estimate of the full gradient, whatever the size of the batch.
#
# ```python
# def batch_gradient(X, y, w, rows):
#     return 2 / len(rows) * (X[rows].T @ (X[rows] @ w - y[rows]))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): counting steps
#
# A problem has $\mu = 1$ and $L = 10{,}000$. Find the best learning rate for plain descent, and the
# best $\eta$ and $\beta$ with momentum. Roughly how many steps does each need for six digits? What
# happens if you keep that $\eta$, and switch the momentum off?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# A digit costs about $1.15\,\kappa$ steps without momentum. Compare the last learning rate with
# $2/L$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Plain descent takes $\eta = 2/10{,}001 \approx 0.0002$, and about
# $6 \times 1.15 \times 10{,}000 = 69{,}000$ steps. Momentum takes
# $\beta = (99/101)^2 \approx 0.961$ and $\eta = 4/101^2 \approx 0.00039$. Its factor gives about
# 690 steps, and the early growth adds some more.
#
# That $\eta$ is nearly twice the plain limit of $0.0002$, so without the momentum it diverges.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): the factor for any setting
#
# Write `momentum_factor(lr, beta, curvatures)`, the factor by which momentum multiplies the error
# at each step in the long run. It is printed under the first figure. `np.roots` takes the
# coefficients of a polynomial, highest power first, and `abs` gives the size of a complex number.

# %% slideshow={"slide_type": "skip"}
def momentum_factor(lr, beta, curvatures):
    return ...


lsq.check(
    momentum_factor,
    [
        ((0.1, 0.4, [1, 10]), 0.8),
        ((0.04, 0.0, [2.5, 7.5]), 0.9),
        ((0.1, 0.81, [1, 4.5, 10]), 0.9),
        ((0.3, 0.4, [1.5, 4, 6.2, 13]), 2.3281),
    ],
    tolerance=1e-4,
    mistakes={
        "The factor is √β only while the roots are complex, for every curvature.": (
            lambda right, lr, beta, curvatures: beta**0.5
        ),
        "That is the factor of plain descent. It leaves out β.": (
            lambda right, lr, beta, curvatures: max(abs(1 - lr * h) for h in curvatures)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Each curvature has its own quadratic, from section 1. Which of all the roots matters in the long
# run?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Each curvature has two roots, and the factor is the largest of them all in size. Above 1, as in
# the last case, the method diverges.
#
# ```python
# def momentum_factor(lr, beta, curvatures):
#     return max(abs(np.roots([1, -(1 + beta - lr * h), beta])).max() for h in curvatures)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): a schedule that removes the floor
#
# Fit a single constant $w$ to the numbers $y_1, y_2, \dots$ by SGD, one number at a time, so that
# the loss at step $k$ is $(w - y_k)^2$. Show that the learning rates $\eta_k = 1/(2k)$ make
# $w^{(k)}$ exactly the mean of the first $k$ numbers, from any start. What does a fixed
# $\eta < \frac12$ compute instead?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Write the step as a weighted average of $w^{(k-1)}$ and $y_k$, and look at $k\,w^{(k)}$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The step is $w^{(k)} = (1 - 2\eta_k)\,w^{(k-1)} + 2\eta_k\,y_k$. With $\eta_k = 1/(2k)$ this says
# $k\,w^{(k)} = (k - 1)\,w^{(k-1)} + y_k$. The start is multiplied by zero, and $k\,w^{(k)}$ is the
# sum of the first $k$ numbers.
#
# With a fixed $\eta$, the number seen $j$ steps ago has the weight $2\eta\,(1 - 2\eta)^j$. That is
# an **exponential moving average** of roughly the last $1/\eta$ numbers, however many there have
# been. Its noise never averages out, and that is the floor.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): weights that cannot be negative
#
# Amounts, such as the ingredients of a mixture, cannot be below zero. **Non-negative least
# squares** seeks the smallest MSE among weights with every $w_j \ge 0$. Write
# `nonnegative(X, y, lr, steps)`, the weights after that many steps from zero. Each is a step of
# gradient descent, followed by a move to the nearest allowed point. Do not add a column of ones.

# %% slideshow={"slide_type": "skip"}
def nonnegative(X, y, lr, steps):
    return ...


problems = [(X_ten, y_dia, 0.1, 1000), (2 * X, -y, 0.01, 1000), (X_ten[:90], -y_dia[:90], 0.1, 900)]
cases = [(problem, nnls(*problem[:2])[0]) for problem in problems]
cases.append(((X, np.array([2.0, 1, -0.5, -1.5]), 0.08, 1), [0.04, 0]))
lsq.check(
    nonnegative,
    cases,
    tolerance=1e-4,
    mistakes={
        "You set the negative weights to zero only at the end. Do it after every step.": (
            lambda right, X, y, lr, steps: descent(X, y, 0 * right, steps, lr)[-1].clip(0)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# This is ISTA with another rule in place of the soft threshold. Each weight can be treated
# separately: which allowed number is nearest to $-0.3$?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The nearest allowed point sets the negative entries to zero. This is called **projected gradient
# descent**. Clipping the least-squares answer just once is not the same, because the other weights
# get no chance to adjust.
#
# ```python
# def nonnegative(X, y, lr, steps):
#     w = np.zeros(X.shape[1])
#     for _ in range(steps):
#         w = np.maximum(w - lr * 2 / len(y) * (X.T @ (X @ w - y)), 0)
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): Newton beyond least squares
#
# *Needs "Going further".*
#
# When each $y_i$ is 0 or 1, **logistic regression** predicts the probability
# $p_i = 1/(1 + e^{-x_i^\top w})$, where $x_i^\top$ is row $i$. The gradient of its loss is
# $\frac1m X^\top(p - y)$. Work out the Hessian, and write `logistic(X, y, steps)`, the weights
# after that many Newton steps from zero. Do not add a column of ones. Can you see a least-squares
# problem in each step?

# %% slideshow={"slide_type": "skip"}
def logistic(X, y, steps):
    return ...


def zero_gradient(X, y):
    return root(lambda w: X.T @ (expit(X @ w) - y), np.zeros(X.shape[1])).x


worse = (y_dia > 0).astype(float)  # did the disease progress more than on average?
problems = [(X_two, worse), (X, np.array([1.0, 0, 1, 0])), (X_ten[:150, :4], worse[:150])]
cases = [((A, b, 6), zero_gradient(A, b)) for A, b in problems]
cases.append(((X_three, worse, 1), lsq.lstsq(X_three, 4 * worse - 2)))
lsq.check(
    logistic,
    cases,
    tolerance=1e-4,
    mistakes={
        "That is only the first step. Compute p again after each one.": (
            lambda right, X, y, steps: lsq.lstsq(X, 4 * y - 2)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The derivative of $p_i$ with respect to $x_i^\top w$ is $p_i(1 - p_i)$. The Hessian changes with
# $w$, so compute it again at each step.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# By the chain rule, $H = \frac1m X^\top D X$, where $D$ is diagonal with entries $p_i(1 - p_i)$.
# The step $d$ solves $X^\top D X\,d = X^\top(y - p)$. These are the normal equations of a
# least-squares problem in which row $i$ has the weight $p_i(1 - p_i)$. So the fit is a short run of
# such problems. This is **iteratively reweighted least squares**, which returns in
# [chapter 11](11_weights_and_outliers.ipynb).
#
# ```python
# def logistic(X, y, steps):
#     w = np.zeros(X.shape[1])
#     for _ in range(steps):
#         p = 1 / (1 + np.exp(-X @ w))
#         w = w + np.linalg.solve(X.T @ ((p * (1 - p))[:, None] * X), X.T @ (y - p))
#     return w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [10. Choosing the model](10_choosing_the_model.ipynb). We can now reach any minimum
# quickly, and it is time to ask which one we want.
