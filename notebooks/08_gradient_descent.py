# %% [markdown] slideshow={"slide_type": "slide"}
# # 8. Gradient descent
#
# So far a solver has handed us the best weights in one go. Most of machine learning has no such
# solver. It starts from a guess, finds which way is downhill, takes a small step, and repeats:
#
# $$w \;\leftarrow\; w - \eta\,\nabla\mathrm{MSE}(w).$$
#
# Least squares is a rare case where we can say exactly what this does, because we know the answer.
# On our four points, steps of size $\eta = 0.55$ find the best line, and steps of $0.56$ fly off to
# infinity.
#
# **How large may a step be, and how many will it take?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** write a training loop in PyTorch, work out its largest safe step before
# you run it, and tell from the data whether it will need ten steps or ten million.
#
# **You need** the gradient, the contours and their eigenvectors from
# [chapter 2](02_normal_equations.ipynb), the condition number from
# [chapter 3](03_polynomial_fitting.ipynb) and singular values from
# [chapter 5](05_pseudoinverse.ipynb). The later parts use standardising, ridge and the lasso, from
# chapters [6](06_ridge_regression.ipynb) and [7](07_ridge_vs_lasso.ipynb). You do not need to know
# PyTorch.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import warnings

import numpy as np
import torch

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import gradient_descent as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "skip"}
# As in chapter 2, the intercept $w_0$ is a weight like any other. The matrix $X$ has $m$ rows and
# starts with a column of ones, so that $\mathrm{MSE}(w) = \frac1m\|Xw - y\|^2$. Unless we say
# otherwise its columns are independent, and there is exactly one best $\hat w$. The number $\eta$
# is called the **step size** or **learning rate**, and is `lr` in code.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Walking downhill
#
# Here are the four points of chapter 2, and their least-squares line $\hat w$. The column of ones
# is back in $X$, so the intercept is a weight like any other.

# %%
x = np.array([-1.0, 0, 1, 2])
y = np.array([1.0, 0, 0, -2])
X = np.column_stack([np.ones(4), x])
w_hat = lsq.lstsq(X, y)
print("intercept and slope:", w_hat)

# %% [markdown]
# **Predict.** We start with both weights at zero, and take one small step in the steepest direction
# downhill. The intercept has to end up at $+0.2$. Will that first step raise it?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the number of **steps taken**, one at a time. The arrow shows the steepest way
# down. Compare it with the contours, and with the direction of the cross, $\hat w$.

# %%
figures.walk(X, y, lr=0.1)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Downhill is not the way to the bottom
#
# <details><summary>Answer</summary>
#
# No: it lowers the intercept, to $-0.05$. The steepest way down is at right angles to the contour,
# and on an ellipse that is seldom the way to the centre. The path has to bend.
#
# </details>
#
# The **gradient** is the vector of the error's slopes, one for each weight. From chapter 2,
#
# $$\nabla\mathrm{MSE}(w) = \tfrac2m X^\top (Xw - y).$$
#
# A short move $p$ changes the error by about $p^\top \nabla\mathrm{MSE}$. Among moves of one
# length, that is most negative when $p$ points against the gradient. So, with $w^{(k)}$ for the
# weights after $k$ steps, **gradient descent** takes
#
# $$w^{(k+1)} = w^{(k)} - \eta\,\nabla\mathrm{MSE}(w^{(k)}).$$
#
# The gradient fades near the bottom, so the moves get shorter although $\eta$ stays the same.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### PyTorch finds the gradient for us
#
# A **tensor** is PyTorch's array. Mark one with `requires_grad`, and PyTorch records all that is
# computed from it. Then `backward()` runs the chain rule back through that record, and *adds* the
# gradient to `.grad`. This is called **autograd**.
#
# **Compute.** The gradient at zero, by autograd and by the formula.

# %%
X_t, y_t = torch.tensor(X), torch.tensor(y)
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)

loss = torch.mean((X_t @ w - y_t) ** 2)
loss.backward()

print("autograd:", w.grad.numpy())
print("by hand: ", 2 / len(y) * X.T @ (X @ np.zeros(2) - y))

# %% [markdown] slideshow={"slide_type": "skip"}
# Autograd does not estimate slopes from nearby values. It applies the rules of calculus to each
# operation, so it is as accurate as the formula. Three more things will get you through this
# chapter.
#
# - The function being minimised is called the **loss**. It must come out as a single number.
# - Changing the weights is not part of the loss, so we do it under `torch.no_grad()`, which pauses
#   the recording. `w.detach().numpy()` gives the values back as a numpy array, without the record.
# - PyTorch works to about 7 digits (`float32`) unless told otherwise. We ask for numpy's 16.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The whole method, with `lr` for $\eta$ and `loss` for the function to minimise.
# Neural networks are trained by the same loop, with another loss.


# %%
def descend(loss, n, steps, lr):
    w = torch.zeros(n, dtype=torch.float64, requires_grad=True)
    for _ in range(steps):
        loss(w).backward()  # add the gradient to w.grad
        with torch.no_grad():
            w -= lr * w.grad  # step downhill
        w.grad.zero_()  # clear it for the next turn
    return w.detach().numpy()


def mse(w):
    return torch.mean((X_t @ w - y_t) ** 2)


print("200 steps:", descend(mse, 2, steps=200, lr=0.1), "  exact:", w_hat)

# %% [markdown] slideshow={"slide_type": "skip"}
# The package has the same method, ready made. Like the other fits it adds the column of ones
# itself. It also keeps every step in `.history`, and compares the last one with the exact answer.

# %% slideshow={"slide_type": "skip"}
lsq.gradient_descent(x, y, 200, lr=0.1)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The step limit
#
# Steps of $0.1$ work, but they take a while. Larger ones should get there sooner, until they begin
# to jump across the valley and land on the other side.
#
# **Predict.** Suppose that every step overshoots, so that the path zigzags. Does that mean the step
# size is too large? Or could the quickest path be one that zigzags?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **step size** slowly, through 0.4 and 0.5528 and beyond. The right panel
# splits $w - \hat w$ along the two axes of the ellipses. Which part goes wrong first? Then drag the
# ringed **start**. Does the limit depend on it?

# %%
figures.step_size(X, y, start=(-1.5, 1.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every step multiplies the error by a matrix
#
# <details><summary>Answer</summary>
#
# The quickest path, at $\eta = 0.4$, does zigzag. Overshooting is harmless as long as each jump
# lands nearer than the last. That ends at $0.5528$, wherever we start, and it is the steep
# direction that fails.
#
# </details>
#
# The normal equations say that $X^\top y = X^\top X\hat w$. Put that into the gradient:
#
# $$\nabla\mathrm{MSE}(w) = H\,(w - \hat w), \qquad H = \tfrac2m X^\top X.$$
#
# $H$ is the **Hessian**, the matrix of second derivatives. From here on, the **error** means that
# of the weights, $e_k = w^{(k)} - \hat w$. Subtract $\hat w$ from both sides of the step:
#
# $$e_{k+1} = e_k - \eta H e_k = (I - \eta H)\,e_k.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **The eigenvectors of chapter 2.** There, the axes of the elliptical contours turned out to be the
# eigenvectors of $G = \frac1m X^\top X$, the directions that it only stretches: $Gv = \gamma v$.
# They are the two straight lines in the figure. Since $H = 2G$, it has the same eigenvectors, with
# the eigenvalues $h = 2\gamma$. These are the bowl's curvatures, and with independent columns they
# are all positive.
#
# The eigenvectors $v_1, \dots, v_n$ have length one and are at right angles to each other. So any
# error $e$ is $c_1 v_1 + \dots + c_n v_n$, with $c_i = v_i^\top e$, and
# $\|e\|^2 = c_1^2 + \dots + c_n^2$. The figure's right panel shows $c_1$ and $c_2$.

# %% slideshow={"slide_type": "skip"}
H = 2 / len(y) * X.T @ X
h, V = np.linalg.eigh(H)  # eigenvalues in rising order, and an eigenvector in each column of V
print("curvatures h:", h, "   chapter 2's γ:", np.linalg.eigvalsh(X.T @ X / len(y)))
print("Hv = hv:", np.allclose(H @ V, h * V), "   at right angles:", np.allclose(V.T @ V, np.eye(2)))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Along an eigenvector, the matrix is a number
#
# Each axis of the ellipses is an eigenvector $v$ of $H$. It has $Hv = hv$, where $h$ is the
# **curvature** along it. So each step multiplies the error along $v$ by $1 - \eta h$, whatever
# happens in the other directions.
#
# - If $0 < \eta h < 1$, the factor is positive, and the error shrinks steadily.
# - If $1 < \eta h < 2$, the factor is negative, and the error zigzags as it shrinks.
# - If $\eta h > 2$, the factor is below $-1$, and the error zigzags and grows.
#
# Every direction has to shrink, so the largest curvature, $L$, sets the limit:
#
# $$\eta < \frac2L, \qquad L = \frac{2\sigma_{\max}^2}{m},$$
#
# where $\sigma_{\max}$ is the largest singular value of $X$.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Write the first error as $e_0 = \sum_i c_i v_i$. Since
# $(I - \eta H)\,v_i = (1 - \eta h_i)\,v_i$, after $k$ steps
#
# $$e_k = \sum_i (1 - \eta h_i)^k\,c_i\,v_i.$$
#
# This is the whole path in one formula. It tends to zero from every start exactly when
# $|1 - \eta h_i| < 1$ for every $i$, that is, when $0 < \eta < 2/L$. At $\eta = 2/L$ the steep
# factor is $-1$, and the path ends up bouncing between two points. With a larger step, only a start
# with no steep error at all could still converge, and in practice rounding soon supplies some.
#
# For the link with singular values, take the SVD $X = U\Sigma V^\top$ of chapter 5. Then
# $H = V\,(\frac2m\Sigma^\top\Sigma)\,V^\top$. So the eigenvectors of $H$ are the columns of $V$,
# and the curvatures are $h_i = 2\sigma_i^2/m$. Notice that $y$ plays no part in the limit.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The limit from the singular values, and a step on each side of it.

# %%
L, mu = 2 * np.linalg.svd(X, compute_uv=False) ** 2 / len(y)
print(f"L = {L:.4f}, so the limit is {2 / L:.4f}")

for lr in (0.55, 0.56):
    error = np.linalg.norm(descend(mse, 2, steps=500, lr=lr) - w_hat)
    print(f"η = {lr}: steep factor {1 - lr * L:.3f}, error after 500 steps {error:.2g}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The formula for $e_k$ predicts every step of PyTorch's loop, without running it.

# %% slideshow={"slide_type": "skip"}
c = V.T @ (np.zeros(2) - w_hat)
print("formula:", w_hat + V @ ((1 - 0.5 * h) ** 7 * c))
print("loop:   ", descend(mse, 2, steps=7, lr=0.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. How many steps?
#
# The largest curvature, $L$, limits the step. The flattest direction, with curvature $\mu$, then
# has to make do with that step. So what matters is their ratio,
#
# $$\kappa = \frac{L}{\mu} = \frac{\sigma_{\max}^2}{\sigma_{\min}^2} = \kappa(X^\top X),$$
#
# the condition number of $X^\top X$. It is the *square* of chapter 3's $\kappa(X)$.
#
# **Predict.** With $\kappa = 10$ and the best step size, 69 steps make the error a million times
# smaller. How many will it take with $\kappa = 100$: about 140, 700 or 7000?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **κ** down to 1, and then up to 100 and 1000. The step size is always the best
# one. How far do 100 steps get? The triangles are a problem with 20 weights and the same κ.

# %%
figures.rate(kappa=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The cost is proportional to κ
#
# <details><summary>Answer</summary>
#
# About 700: it takes 691. Ten times the condition number costs ten times the steps.
#
# </details>
#
# Once the path zigzags, raising $\eta$ improves the flat factor, $1 - \eta\mu$, and worsens the
# steep one, of size $\eta L - 1$. The slower of the two decides, so the best step makes them equal:
#
# $$\eta_{\text{best}} = \frac{2}{L + \mu}, \qquad\qquad
# \|e_k\| \le \left(\frac{\kappa - 1}{\kappa + 1}\right)^{k} \|e_0\|.$$
#
# The factor for one step is called the **rate**. For large $\kappa$ it is about $1 - 2/\kappa$, and
# **each further digit costs about $1.15\,\kappa$ steps**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Solving $1 - \eta\mu = \eta L - 1$ gives $\eta = 2/(L + \mu)$. Both sides are
# then $(L - \mu)/(L + \mu)$, which is $(\kappa - 1)/(\kappa + 1)$. Every other curvature lies
# between $\mu$ and $L$, so its factor is smaller in size. No $c_i$ shrinks more slowly than the
# rate, and so neither does $\|e_k\|$. With two weights both factors have exactly that size, which
# is why the circles lie on the line. With twenty, the middle directions die away first, and then
# the triangles run parallel to it.
#
# To gain a digit we need $\text{rate}^k = \frac1{10}$. The logarithm of the rate is about
# $-2/\kappa$, so $k \approx \frac12\kappa\ln 10 = 1.15\,\kappa$.
#
# Our four points have $\kappa = 2.618$, a best step of $0.4$ and a rate of $0.447$. In practice
# $\mu$ is harder to find than $L$, and a common choice is $\eta = 1/L$. It never overshoots, and
# for large $\kappa$ its rate of $1 - 1/\kappa$ takes about twice the steps. It is what
# `lsq.gradient_descent` uses when given no `lr`.

# %% slideshow={"slide_type": "skip"}
lr, kappa = 2 / (L + mu), L / mu
errors = [np.linalg.norm(descend(mse, 2, steps, lr) - w_hat) for steps in (10, 11)]
print(f"κ = {kappa:.3f}, best step {lr:.3f}")
print(f"rate: predicted {(kappa - 1) / (kappa + 1):.4f}, measured {errors[1] / errors[0]:.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Scale the features
#
# Columns in different units, or far from zero, make a narrow valley. Centring and scaling them
# changes $\kappa$, and leaves the best predictions as they were.
#
# **Compute.** The ten diabetes measurements, as they come and standardised.

# %%
raw, y_dia, _ = datasets.diabetes()
standard = (raw - raw.mean(axis=0)) / raw.std(axis=0)
print(f"least squares: MSE {np.mean(lsq.fit_linear(raw, y_dia).residuals ** 2):.1f}")

for name, columns in [("own units", raw), ("standardised", standard)]:
    kappa = np.linalg.cond(np.column_stack([np.ones(len(y_dia)), columns])) ** 2
    reached = lsq.gradient_descent(columns, y_dia, 2000).history.objective[-1]
    print(f"{name + ':':14} MSE {reached:.1f} after 2000 steps, with κ = {kappa:.3g}")

# %% [markdown] slideshow={"slide_type": "skip"}
# Standardising has divided $\kappa$ by about a hundred thousand. It cannot bring it down to 1,
# because it does nothing about columns that are correlated with each other.
#
# ## Going further
#
# ### An L2 term
#
# To fit ridge regression, add its penalty to the loss. Nothing else in the loop changes. To keep
# the code short we penalise both weights here, the intercept included. Leaving the intercept free,
# as you normally should, means writing `w[1:]` in the penalty.

# %% slideshow={"slide_type": "skip"}
lam = 0.1
ridge = descend(lambda w: mse(w) + lam * torch.sum(w**2), 2, steps=200, lr=0.1)
exact = lsq.fit_ridge(x, y, lam, penalize_intercept=True)
print("descent:", ridge, "  exact:", np.r_[exact.intercept, exact.coef])

# %% [markdown] slideshow={"slide_type": "skip"}
# The penalty adds $2\lambda w$ to the gradient, so the step becomes
#
# $$w \leftarrow (1 - 2\eta\lambda)\,w - \eta\,\nabla\mathrm{MSE}(w).$$
#
# Every weight loses a fixed share at every step, which is why deep learning calls this penalty
# **weight decay**. The Hessian becomes $H + 2\lambda I$, with the same eigenvectors and every
# curvature raised by $2\lambda$. The limit drops to $2/(L + 2\lambda)$, and the condition number to
# $(L + 2\lambda)/(\mu + 2\lambda)$. Ridge makes the bowl rounder.
#
# ### An L1 term, and the proximal step
#
# The lasso's penalty $|w_j|$ has no slope at zero. Autograd takes its slope to be
# $\operatorname{sign}(w_j)$, which is 0 there, and carries on.
#
# **Predict.** With $\lambda = 0.5$ on both weights, the lasso's answer is $(0, -\frac23)$. Will the
# loop bring the intercept to zero and keep it there?
#
# **Explore.** Follow the thin green line, which is autograd on an L1 term, and raise **λ**. Compare
# it with the thick orange line, which we are about to explain. Then lower λ below 0.25.

# %% slideshow={"slide_type": "skip"}
figures.penalties(X, y, start=(0.3, 0), lam=0.5)

# %% [markdown] slideshow={"slide_type": "skip"}
# <details><summary>Answer</summary>
#
# No. However near zero the weight is, the penalty pushes it by the full $\eta\lambda$. So it jumps
# across, is pushed back, and jitters for ever, the more widely the larger $\lambda$ is. Below
# $\lambda = 0.25$ the lasso's intercept is not zero, and the two L1 paths settle at the same place.
#
# </details>
#
# The cure is to let the push stop at zero. Take an ordinary step on the MSE alone, to
# $z = w - \eta\,\nabla\mathrm{MSE}(w)$. Then look for a point that is near $z$ and has a small
# penalty:
#
# $$\text{minimise over } u: \quad \frac1{2\eta}\|u - z\|^2 + \lambda\|u\|_1.$$
#
# This splits into one problem for each weight. Multiplied by $2\eta$, it is
# $(u_j - z_j)^2 + 2\eta\lambda|u_j|$, which chapter 7 solved by soft thresholding: move $z_j$
# towards zero by $\eta\lambda$, and stop there. The result is the **proximal step**,
#
# $$w \leftarrow S\bigl(w - \eta\,\nabla\mathrm{MSE}(w),\ \eta\lambda\bigr).$$
#
# Where can it come to rest? Write $g = -\nabla\mathrm{MSE}(w)$. A weight that is not zero stays put
# if the step and the threshold cancel, $g_j = \lambda\operatorname{sign}(w_j)$. A weight at zero
# stays put if $|g_j| \le \lambda$. These are exactly the optimality conditions of chapter 7. The
# step limit is still $2/L$.

# %% slideshow={"slide_type": "skip"}
lam, lr = 0.5, 0.1
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
for _ in range(200):
    mse(w).backward()  # the smooth part only
    with torch.no_grad():
        w.copy_(lsq.soft_threshold(w - lr * w.grad, lr * lam))
    w.grad.zero_()

exact = lsq.fit_lasso(x, y, lam, penalize_intercept=True)
print("proximal:", w.detach().numpy(), "  exact:", np.r_[exact.intercept, exact.coef])
print("the intercept is exactly zero:", w[0].item() == 0)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The diabetes problem, by descent
#
# Now for the 64 columns of chapters 6 and 7, with about the values of $\lambda$ that
# cross-validation chose there. The columns are standardised already, but some are very nearly
# combinations of the others. With `penalty="l1"` the package takes proximal steps, and it leaves
# the intercept free.

# %% slideshow={"slide_type": "skip"}
X_dia, y_dia, _ = datasets.diabetes(quadratic=True)
h_dia = np.linalg.eigvalsh(2 / len(y_dia) * X_dia.T @ X_dia)
for lam in (0, 0.25):
    print(f"L2 penalty {lam:4}: κ = {(h_dia[-1] + 2 * lam) / (h_dia[0] + 2 * lam):.2g}")

for name, penalty, lam, exact in [
    ("least squares", None, 0, lsq.fit_linear(X_dia, y_dia)),
    ("ridge", "l2", 0.25, lsq.fit_ridge(X_dia, y_dia, 0.25)),
    ("lasso", "l1", 5.4, lsq.fit_lasso(X_dia, y_dia, 5.4)),
]:
    run = lsq.gradient_descent(X_dia, y_dia, 1000, penalty=penalty, lam=lam)
    sizes = f"‖w‖ = {np.linalg.norm(run.coef):.1f} (exact: {np.linalg.norm(exact.coef):.1f})"
    count = np.count_nonzero(run.coef)
    print(f"{name:14} converged: {run.converged!s:6} {count} weights   {sizes}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The two values of $\kappa$ are the squares of chapter 6's 5470 and 6.6. A thousand steps solve
# ridge and the lasso to six digits, the lasso's 49 zeros included. Plain least squares, with
# $\kappa = 3 \times 10^7$, would need tens of millions of steps for each digit. Its weights have
# reached only a tenth of their final size, because the flattest directions have hardly moved. Those
# are the very directions that ridge suppresses, and [chapter 10](10_choosing_the_model.ipynb) turns
# that into a method: stop early.
#
# ### Nothing here is random
#
# Each of our steps uses all the rows, which is called **full-batch** descent. The same start gives
# the same path every time, and the order of the rows does not matter, beyond rounding. There is no
# seed to set and nothing to average. With one minimum and a safe step, even the start is forgotten
# in the end.


# %% slideshow={"slide_type": "skip"}
def ridge_steps(rows, start=None):
    run = lsq.gradient_descent(X_dia[rows], y_dia[rows], 1000, penalty="l2", lam=0.25, start=start)
    return run.history.iterates


rng = np.random.default_rng(8)
rows = np.arange(len(y_dia))
path = ridge_steps(rows)
print("run again, same path:    ", np.allclose(path, ridge_steps(rows)))
print("rows shuffled, same path:", np.allclose(path, ridge_steps(rng.permutation(rows))))
other = ridge_steps(rows, start=rng.normal(size=65))
print("another start, same end: ", np.allclose(path[-1], other[-1]))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Answering a bad result with more steps.** More steps help only when the step size is below the
# limit. Add a column of $x^2$ to fit a parabola, and the limit falls from $0.5528$ to $0.1669$. A
# step of $0.2$, which was safe for the line, now makes things worse the longer it runs.

# %% slideshow={"slide_type": "skip"}
P = torch.tensor(np.column_stack([X, x**2]))


def parabola_mse(w):
    return torch.mean((P @ w - y_t) ** 2)


for lr, steps in [(0.2, 10), (0.2, 30), (0.2, 100), (0.1, 100)]:
    w = torch.tensor(descend(parabola_mse, 3, steps, lr))
    print(f"η = {lr}, {steps:3} steps: MSE = {parabola_mse(w):.4g}")

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", RuntimeWarning)
    lsq.gradient_descent(np.column_stack([x, x**2]), y, 1000, lr=0.2)
print("The package warns:", caught[-1].message)

# %% [markdown] slideshow={"slide_type": "skip"}
# **Giving `y` the shape of a column.** Predictions of shape `(4,)` minus targets of shape `(4, 1)`
# raise no error. They **broadcast** to a $4 \times 4$ table, with every prediction set against
# every target. The best that each prediction can do is then the mean of $y$, so the loop converges,
# to a flat line. Check that the residual has the shape you expect.

# %% slideshow={"slide_type": "skip"}
column = y_t.reshape(4, 1)
print("shape of the residual:", tuple((X_t @ torch.tensor(w_hat) - column).shape))
w = descend(lambda w: torch.mean((X_t @ w - column) ** 2), 2, steps=200, lr=0.1)
print(f"intercept {w[0]:.4f}, slope {w[1]:z.4f}; the mean of y is {y.mean()}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Forgetting to zero the gradient.** `backward()` adds to `.grad`. Without `zero_()`, each step
# uses the sum of all the gradients so far. The weights then behave like a ball rolling in a bowl
# with no friction: they swing through the minimum, and never settle. Nothing overflows, so the
# fault is easy to miss.

# %% slideshow={"slide_type": "skip"}
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
for step in range(1, 1001):
    mse(w).backward()
    with torch.no_grad():
        w -= 0.1 * w.grad
    if step in (10, 100, 998, 999, 1000):
        print(f"step {step:4}: MSE = {mse(w).item():.3f}, where the minimum is 0.175")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Expecting zeros from autograd on an L1 term.** The intercept should be exactly zero, and instead
# it hovers nearby. A smaller step makes the jitter smaller, but does not end it. Use the proximal
# step.


# %% slideshow={"slide_type": "skip"}
def lasso_loss(w):
    return mse(w) + 0.5 * torch.sum(abs(w))


for lr in (0.1, 0.01):
    intercepts = [descend(lasso_loss, 2, steps, lr)[0] for steps in (300, 301, 302)]
    print(f"η = {lr}: the intercept in steps 300 to 302 is", np.array(intercepts))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Gradient descent repeats $w \leftarrow w - \eta\,\nabla\mathrm{MSE}(w)$. In PyTorch:
#   `backward()`, step, zero the gradient.
# - Along an eigenvector with curvature $h$, each step multiplies the error by $1 - \eta h$.
# - So it converges for $\eta < 2/L$, where $L = 2\sigma_{\max}^2/m$, and diverges above that.
# - At the best step the rate is $(\kappa - 1)/(\kappa + 1)$, with $\kappa = \kappa(X^\top X)$.
#   Standardise the features to keep $\kappa$ down.
# - Ridge's penalty just joins the loss. For the lasso's exact zeros, follow each step on the MSE
#   with soft thresholding: that is the proximal step.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: one weight by hand
#
# Fit $y \approx wx$, with no intercept, to the points $(1, 2)$ and $(3, 6)$. Find the curvature and
# the step limit. From $w = 0$, take three steps with $\eta = 0.15$. Which $\eta$ would have needed
# only one? What happens to the limit if $x$ is measured in centimetres instead of metres?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The best weight is 2, and the MSE is a multiple of $(w - 2)^2$. The curvature is its second
# derivative.
#
# </details>
# <details><summary>Solution</summary>
#
# The MSE is $\frac12(1 + 9)(w - 2)^2 = 5(w - 2)^2$. So $h = 10$, and the limit is $0.2$. With
# $\eta = 0.15$ the factor is $-0.5$. The error goes $-2, 1, -0.5, 0.25$, and $w$ goes
# $0, 3, 1.5, 2.25$. The step $\eta = 1/h = 0.1$ makes the factor zero, and lands on 2 at once.
#
# In centimetres $x$ is 100 times larger and the curvature $100^2$ times larger, so the limit is
# $0.00002$. A learning rate has units, and does not carry over from one data set to another.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: the limit with a free intercept
#
# Write `step_limit(X, lam)`, the step limit for
# $\mathrm{MSE}(w) + \lambda\,(w_1^2 + w_2^2 + \dots)$. The first column of `X` is the ones, and its
# weight $w_0$ is not penalised. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def step_limit(X, lam):
    return ...


lsq.check(
    step_limit,
    [
        ((X, 0.0), 0.5527864),
        ((X, 1.0), 0.3771610),
        ((np.column_stack([X, x**2]), 0.5), 0.1550321),
        ((X * [1, 0.1], 0.1), 0.9971920),
    ],
    tolerance=1e-5,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Write down the Hessian of the whole loss. The penalty no longer adds a multiple of $I$, so you
# cannot simply add $2\lambda$ to $L$.
#
# </details>
# <details><summary>Solution</summary>
#
# The penalty adds $2\lambda$ to every diagonal entry of $H$ but the first. The limit is 2 over the
# largest eigenvalue of that matrix.
#
# ```python
# def step_limit(X, lam):
#     m, n = X.shape
#     hessian = 2 / m * X.T @ X + 2 * lam * np.diag([0] + [1] * (n - 1))
#     return 2 / np.linalg.eigvalsh(hessian)[-1]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: back to the data's units
#
# You standardise the columns and descend, but your colleague wants weights for the raw
# measurements. Write `fit_by_descent(raw, y)`. Standardise, take 10,000 steps with
# `lsq.gradient_descent`, and return the pair `intercept, weights` that gives the same predictions
# from the raw columns.


# %% slideshow={"slide_type": "skip"}
def fit_by_descent(raw, y):
    return ...


problems = [(100 * x[:, None], y), (np.column_stack([x + 2000, x**2]), y), (raw, y_dia)]
fits = [lsq.fit_linear(*problem) for problem in problems]
lsq.check(fit_by_descent, [(p, (f.intercept, f.coef)) for p, f in zip(problems, fits, strict=True)])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The model that you fitted is $v_0 + \sum_j v_j\,(x_j - \text{mean}_j)/\text{std}_j$. Multiply it
# out.
#
# </details>
# <details><summary>Solution</summary>
#
# Each weight is divided by its column's standard deviation, and the means move into the intercept.
#
# ```python
# def fit_by_descent(raw, y):
#     mean, std = raw.mean(axis=0), raw.std(axis=0)
#     run = lsq.gradient_descent((raw - mean) / std, y, 10_000)
#     w = run.coef / std
#     return run.intercept - mean @ w, w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: find the limit without an SVD
#
# On a large problem, an SVD costs more than the fit. But a diverging path finds the direction of
# largest curvature by itself, and we can do the same on purpose. Write `largest_curvature(X)`,
# which finds $L$ using only products of `X` or `X.T` with a vector. A hundred rounds are enough
# here.


# %% slideshow={"slide_type": "skip"}
def largest_curvature(X):
    return ...


lsq.check(largest_curvature, [((X,), 3.618034), ((X * [1, 100],), 30000.33), ((X_dia,), 21.54859)])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Multiplying a vector by $H$ multiplies its part along each eigenvector by $h_i$. What is left
# after many such products? Rescale as you go, so that nothing overflows.
#
# </details>
# <details><summary>Solution</summary>
#
# The part with the largest $h_i$ outgrows the others, so the vector turns towards that eigenvector.
# From then on, each product stretches it by $L$. This is called **power iteration**. A random start
# almost surely has some part along that direction.
#
# ```python
# def largest_curvature(X):
#     v = np.random.default_rng(0).normal(size=X.shape[1])
#     for _ in range(100):
#         v = 2 / len(X) * X.T @ (X @ (v / np.linalg.norm(v)))
#     return np.linalg.norm(v)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: another loss, another optimiser
#
# The loop does not need a loss that has a formula for its minimum. **Huber's loss** of a residual
# is $\frac12 r^2$ for $|r| \le 1$, and $|r| - \frac12$ beyond, so one wild point cannot pull very
# hard. Write `robust_line(x, y)`, which returns the array $(w_0, w_1)$ with the smallest mean Huber
# loss, to two digits or so.
#
# Let PyTorch do the stepping too. After `optimiser = torch.optim.Adam([w], lr=0.05)`, the calls
# `optimiser.step()` and `optimiser.zero_grad()` replace our update and our zeroing. **Adam**
# divides each weight's step by the recent size of its gradient. Take 1000 steps.


# %% slideshow={"slide_type": "skip"}
def robust_line(x, y):
    return ...


t = np.arange(-3.0, 4)
lsq.check(
    robust_line,
    [
        ((x, y), [0.2, -0.9]),
        ((t, 1 + 2 * t + 30 * (t == 0)), [1.1667, 2]),
        ((t, 1 + 2 * t - 50 * (t == 3)), [0.7333, 1.8]),
    ],
    tolerance=0.01,
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# `torch.nn.functional.huber_loss(predictions, targets)` is the loss, or you can build it with
# `torch.where`. Each turn of the loop is still: zero, backward, step.
#
# </details>
# <details><summary>Solution</summary>
#
# In the first case every residual is below 1, so the answer is the least-squares line. In the last,
# one point lies 50 below the line $1 + 2x$. Least squares would turn the slope negative, and
# Huber's loss keeps it near 2.
#
# ```python
# def robust_line(x, y):
#     x, y = torch.tensor(x), torch.tensor(y)
#     w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
#     optimiser = torch.optim.Adam([w], lr=0.05)
#     for _ in range(1000):
#         optimiser.zero_grad()
#         torch.nn.functional.huber_loss(w[0] + w[1] * x, y).backward()
#         optimiser.step()
#     return w.detach().numpy()
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: which minimum?
#
# Suppose that the columns of $X$ are dependent, so that many $w$ share the smallest MSE. Show that
# descent from zero, with $\eta < 2/L$, converges to the shortest of them, $X^+y$. Where does it end
# from another start?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# Now some curvatures are zero. What is the factor $1 - \eta h$ along those eigenvectors, and what
# does $X$ do to them? Measure the error from $\hat w = X^+y$.
#
# </details>
# <details><summary>Solution</summary>
#
# $X^+y$ satisfies the normal equations, so the formula for $e_k$ holds with $\hat w = X^+y$. Along
# the eigenvectors with $h > 0$ the error dies away, as before. Those with $h = 0$ have $Xv = 0$:
# they span the null space of $X$. Their factor is 1, so that part of the error never changes.
#
# The shortest solution $X^+y$ has no part in the null space, by chapter 5. So the error that
# remains is the null-space part of the start, $(I - X^+X)\,w_{\text{start}}$, and descent ends at
# $X^+y$ plus that. From zero it ends at $X^+y$. Nobody asked for short weights: the method prefers
# them by itself.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** the core of the course ends here. [9. Faster solvers](09_faster_solvers.ipynb) cuts the
# cost from $\kappa$ to $\sqrt\kappa$, and [12. Your own data](12_your_own_data.ipynb) puts the
# whole course to work.
