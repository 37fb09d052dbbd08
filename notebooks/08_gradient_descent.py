# %% [markdown] slideshow={"slide_type": "slide"}
# # 8. Gradient descent
#
# So far a solver has given us the best weights directly. Most of machine learning has no such
# solver. It starts from a guess, finds which way is downhill, takes a small step, and repeats:
#
# $$w \;\leftarrow\; w - \eta\,\nabla\mathrm{MSE}(w).$$
#
# For least squares we can say exactly what this does. The number $\eta$ scales every step, and is
# called the **learning rate**, or step size. On our four points, $\eta = 0.55$ finds the best line,
# and $\eta = 0.56$ sends the weights to infinity.
#
# **How large may the learning rate be, and how many steps will it take?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** write a training loop in PyTorch, work out its largest safe learning rate
# before you run it, tell from the data whether it will need ten steps or ten million, and add an L2
# or an L1 penalty.
#
# **You need** the gradient, the contours and their eigenvectors from
# [chapter 2](02_normal_equations.ipynb), the condition number from
# [chapter 3](03_polynomial_fitting.ipynb) and singular values from
# [chapter 5](05_pseudoinverse.ipynb). The second lecture uses standardising, ridge and the lasso,
# from chapters [6](06_ridge_regression.ipynb) and [7](07_ridge_vs_lasso.ipynb). You do not need to
# know PyTorch. The [glossary](../docs/glossary.md) lists the terms and symbols.
#
# **Time:** two lectures of 50 minutes (sections 1 and 2, then 3 and 4), and an evening with the
# rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import warnings

import numpy as np
import torch
from scipy.optimize import least_squares

import lsq_helpers as lsq
from lsq_helpers import datasets
from lsq_helpers.figures import gradient_descent as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Walking downhill
#
# Here are chapter 2's four points. $X$ has $m$ rows and independent columns, of which the first is
# the column of ones. The function to minimise, or **loss**, is
#
# $$\mathrm{MSE}(w) = \tfrac1m\|Xw - y\|^2.$$

# %%
x = np.array([-1.0, 0, 1, 2])
y = np.array([1.0, 0, 0, -2])
X = np.column_stack([np.ones(4), x])
w_hat = lsq.lstsq(X, y)
print("intercept and slope:", w_hat)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The best weights are $\hat w = (0.2, -0.9)$. We start at $(0, 0)$, and take one
# small step in the steepest direction downhill. Must that step raise the intercept?
#
# <details class="option"><summary>Yes, downhill points at the minimum</summary>
#
# ✗ That holds when the contours are circles. On an ellipse, the steepest way down seldom points at
# the centre.
#
# </details>
# <details class="option"><summary>Yes, or the loss would rise</summary>
#
# ✗ The loss can fall while one weight moves away from its final value, if the other gains more.
#
# </details>
# <details class="option"><summary>No, it may even lower it</summary>
#
# ✓ The gradient describes the slope where we stand, and not where the minimum is.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the number of **steps taken**, one at a time. The arrow shows the steepest way
# down. Compare it with the contours, and with the direction of the cross, $\hat w$.

# %%
figures.walk(X, y, lr=0.1)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Against the gradient
#
# The first step *lowers* the intercept, to $-0.05$. The steepest way down is at right angles to the
# contour, so the path bends on its way to the centre.
#
# The **gradient** is the vector of the loss's slopes along the weights:
#
# $$\nabla\mathrm{MSE}(w) = \tfrac2m X^\top (Xw - y).$$
#
# A short move $p$ changes the loss by about $p^\top \nabla\mathrm{MSE}$. Among moves of one length,
# that is most negative when $p$ points against the gradient. So, with $w^{(k)}$ for the weights
# after $k$ steps, or **iterations**, **gradient descent** takes
#
# $$w^{(k+1)} = w^{(k)} - \eta\,\nabla\mathrm{MSE}(w^{(k)}).$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ### PyTorch finds the gradient for us
#
# A **tensor** is PyTorch's array. Mark one with `requires_grad`, and PyTorch records all that is
# computed from it. Then `backward()` applies the chain rule to that record, and *adds* the gradient
# to `.grad`. This is **automatic differentiation**, or autograd.
#
# **Compute.** The gradient at zero, by autograd and by the formula.

# %%
X_t, y_t = torch.tensor(X), torch.tensor(y)
w = torch.zeros(2, dtype=torch.float64, requires_grad=True)

torch.mean((X_t @ w - y_t) ** 2).backward()

print("autograd:", w.grad.numpy())
print("formula: ", 2 / len(y) * X.T @ (X @ np.zeros(2) - y))

# %% [markdown] slideshow={"slide_type": "skip"}
# Autograd does not estimate slopes from nearby values. It applies the rules of calculus to each
# operation, so it is as accurate as the formula. Working from the loss back to the weights in this
# way is also called **backpropagation**.
#
# The loss must come out as a single number. PyTorch works to about 7 digits (`float32`) unless told
# otherwise, so we ask for NumPy's 16 (`float64`). `w.detach().numpy()` gives the values back as a
# NumPy array, without the record.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The whole method, with `lr` for $\eta$. Neural networks use the same **training
# loop**.


# %%
def descend(loss, n, steps, lr):
    w = torch.zeros(n, dtype=torch.float64, requires_grad=True)
    for _ in range(steps):
        loss(w).backward()  # add the gradient to w.grad
        with torch.no_grad():  # do not record the step
            w -= lr * w.grad
        w.grad.zero_()  # clear it for the next step
    return w.detach().numpy()


def mse(w):
    return torch.mean((X_t @ w - y_t) ** 2)


print("200 steps:", descend(mse, 2, steps=200, lr=0.1), "  exact:", w_hat)

# %% [markdown] slideshow={"slide_type": "skip"}
# The package has the same method. Like the other fits it adds the column of ones itself, so we pass
# `x` and not `X`. It keeps every step in `.history`, and compares the last one with the exact
# answer.

# %% slideshow={"slide_type": "skip"}
lsq.gradient_descent(x, y, 200, lr=0.1)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The learning rate stays at $0.1$, yet the moves get shorter and shorter. Why?
#
# <details class="option"><summary>The gradient shrinks near the minimum</summary>
#
# ✓ The move is $\eta$ times the gradient, and the gradient is zero at $\hat w$.
#
# </details>
# <details class="option"><summary>PyTorch lowers the learning rate as it goes</summary>
#
# ✗ Our loop never changes `lr`. Autograd only supplies the gradient.
#
# </details>
# <details class="option"><summary>Clearing <code>w.grad</code> removes a part of each move</summary>
#
# ✗ It removes the old gradient, after that has been used. Without it, the old gradients would add
# up.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# ## 2. Choosing the learning rate
#
# **Predict.** With a large learning rate, each step jumps across the valley, and the path zigzags.
# What does that tell you?
#
# <details class="option"><summary>It will never reach the minimum</summary>
#
# ✗ It will, as long as each jump lands nearer than the last.
#
# </details>
# <details class="option"><summary>It will get there, but a path without zigzags is always quicker</summary>
#
# ✗ Steps that are too small to zigzag in the steep direction are slow in the flat one.
#
# </details>
# <details class="option"><summary>It may be the quickest path of all</summary>
#
# ✓ A little zigzag in the steep direction allows faster progress in the flat one.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise the **learning rate** slowly, through 0.4 and 0.5528 and beyond. The right
# panel splits $w - \hat w$ along the two axes of the ellipses. Which part goes wrong first?
# <span class="needs-kernel">Then drag the ringed **start**. Does the limit depend on it?</span>

# %%
figures.step_size(X, y, start=(-1.5, 1.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Every step multiplies the error by a matrix
#
# The quickest path, at $\eta = 0.4$, zigzags. Below $\eta = 0.5528$ the weights **converge** to
# $\hat w$, from any start. Above it they **diverge**, and it is the steep direction that grows.
#
# The normal equations say that $X^\top y = X^\top X\hat w$, so the gradient is
#
# $$\nabla\mathrm{MSE}(w) = H\,(w - \hat w), \qquad H = \tfrac2m X^\top X.$$
#
# $H$ is the **Hessian**, the matrix of second derivatives. Subtract $\hat w$ from both sides of the
# step. The **error** of the weights, $e_k = w^{(k)} - \hat w$, obeys
#
# $$e_{k+1} = e_k - \eta H e_k = (I - \eta H)\,e_k.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **The eigenvectors of chapter 2.** There, the axes of the elliptical contours were the
# eigenvectors of $G = \frac1m X^\top X$, the directions that it only stretches: $Gv = \gamma v$.
# They are the two straight lines in the figure. Since $H = 2G$, it has the same eigenvectors, with
# the eigenvalues $h = 2\gamma$. For a unit eigenvector, $h = v^\top Hv = \frac2m\|Xv\|^2$. With
# independent columns these are all positive, which is to say that $H$ is **positive definite**.
#
# The eigenvectors $v_1, \dots, v_n$ have length one and are at right angles to each other: they are
# an **orthonormal basis**. So any error $e$ is $c_1 v_1 + \dots + c_n v_n$, with
# $c_i = v_i^\top e$, and $\|e\|^2 = c_1^2 + \dots + c_n^2$. The figure's right panel shows $c_1$
# and $c_2$.

# %% slideshow={"slide_type": "skip"}
H = 2 / len(y) * X.T @ X
h, V = np.linalg.eigh(H)  # eigenvalues in rising order, and an eigenvector in each column of V
print("curvatures h:", h, "   chapter 2's γ:", np.linalg.eigvalsh(X.T @ X / len(y)))
print("Hv = hv:", np.allclose(H @ V, h * V), "   at right angles:", np.allclose(V.T @ V, np.eye(2)))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Along an eigenvector, the matrix is a number
#
# Each axis of the ellipses is an eigenvector $v$ of $H$: $Hv = hv$, where $h$ is the **curvature**
# along it. So each step multiplies the error along $v$ by $1 - \eta h$.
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
# This is the whole path in one formula. It tends to zero from every start if and only if
# $|1 - \eta h_i| < 1$ for every $i$, that is, if $0 < \eta < 2/L$. At $\eta = 2/L$ the steep factor
# is $-1$, and the path ends by alternating between two points. With a larger $\eta$, only a start
# with no steep error at all could still converge, and in practice rounding soon supplies some.
#
# For the link with singular values, take the SVD $X = U\Sigma V^\top$ of chapter 5. Then
# $H = V\,(\frac2m\Sigma^\top\Sigma)\,V^\top$. So the eigenvectors of $H$ are the columns of $V$,
# and the curvatures are $h_i = 2\sigma_i^2/m$. Notice that $y$ plays no part in the limit.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The limit from the singular values, and a learning rate on each side of it.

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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You fit $y \approx wx$, with no intercept, and change $x$ from metres to
# centimetres. What happens to the largest safe learning rate?
#
# <details class="option"><summary>Nothing, since the best predictions are the same</summary>
#
# ✗ They are, but the loss is now a much steeper function of the weight.
#
# </details>
# <details class="option"><summary>It becomes 100 times smaller</summary>
#
# ✗ The singular value grows 100 times, and the curvature is proportional to its square.
#
# </details>
# <details class="option"><summary>It becomes 10,000 times smaller</summary>
#
# ✓ $L = 2\sigma_{\max}^2/m$ grows by $100^2$. A learning rate has units, so it depends on the data.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **End of the first lecture.**
#
# Next: how many steps does descent need, and how does it handle a penalty?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. How many steps?
#
# The largest curvature, $L$, limits the learning rate. The flattest direction, with curvature
# $\mu$, has to use that same learning rate. So what matters is their ratio,
#
# $$\kappa = \frac{L}{\mu} = \frac{\sigma_{\max}^2}{\sigma_{\min}^2} = \kappa(X^\top X).$$
#
# In this chapter and the next, $\kappa$ is this condition number of $X^\top X$: the *square* of
# chapter 3's $\kappa(X)$.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** With $\kappa = 10$ and the best learning rate, 69 steps make the error a million
# times smaller. How many will it take with $\kappa = 100$?
#
# <details class="option"><summary>About 140</summary>
#
# ✗ That would be growth like $\log\kappa$. A step's factor is close to 1, and its distance from 1
# falls like $1/\kappa$.
#
# </details>
# <details class="option"><summary>About 700</summary>
#
# ✓ A step removes a share of about $2/\kappa$ of the error, so ten times $\kappa$ needs ten times
# the steps.
#
# </details>
# <details class="option"><summary>About 7000</summary>
#
# ✗ That is growth like $\kappa^2$. The count does grow like $\kappa(X)^2$, but our $\kappa$ is that
# square already.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **κ** down to 1, and then up to 100 and 1000. The learning rate is always the
# best one. How far do 100 steps get? The triangles are a problem with 20 weights and the same κ.

# %%
figures.rate(kappa=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The cost is proportional to κ
#
# With $\kappa = 100$ it takes 691 steps, ten times as many. Once the path zigzags, raising $\eta$
# improves the flat factor, $1 - \eta\mu$, and worsens the steep one, of size $\eta L - 1$. The
# larger of the two sets the speed, so the best learning rate makes them equal:
#
# $$\eta_{\text{best}} = \frac{2}{L + \mu}, \qquad\qquad
# \|e_k\| \le \left(\frac{\kappa - 1}{\kappa + 1}\right)^{k} \|e_0\|.$$
#
# Shrinking by a fixed factor (a straight line on a logarithmic axis) is **linear convergence**. The
# factor is the **rate of convergence**.
#
# For large $\kappa$ the factor is about $1 - 2/\kappa$, and **each further digit costs about
# $1.15\,\kappa$ steps**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Solving $1 - \eta\mu = \eta L - 1$ gives $\eta = 2/(L + \mu)$. Both sides are
# then $(L - \mu)/(L + \mu)$, which is $(\kappa - 1)/(\kappa + 1)$. Every other curvature lies
# between $\mu$ and $L$, so its factor is smaller in size. No $c_i$ shrinks more slowly than this,
# and so neither does $\|e_k\|$. With two weights both factors have exactly that size, which is why
# the circles lie on the line. With twenty, the middle directions vanish first, and then the
# triangles run parallel to it.
#
# To gain a digit we need $\text{factor}^k = \frac1{10}$. The natural logarithm of the factor is
# about $-2/\kappa$, so $k \approx \frac12\kappa\ln 10 = 1.15\,\kappa$.
#
# Our four points have $\kappa = 2.618$, a best learning rate of $0.4$ and a factor of $0.447$. In
# practice $\mu$ is harder to find than $L$, and a common choice is $\eta = 1/L$. It never
# overshoots, and for large $\kappa$ its factor of $1 - 1/\kappa$ takes about twice the steps. It is
# what `lsq.gradient_descent` uses when given no `lr`.

# %% slideshow={"slide_type": "skip"}
lr, kappa = 2 / (L + mu), L / mu
errors = [np.linalg.norm(descend(mse, 2, steps, lr) - w_hat) for steps in (10, 11)]
print(f"κ = {kappa:.3f}, best learning rate {lr:.3f}")
print(f"factor: predicted {(kappa - 1) / (kappa + 1):.4f}, measured {errors[1] / errors[0]:.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Feature scaling
#
# Columns in different units, or far from zero, make a narrow valley. Standardising them usually
# lowers $\kappa$, and leaves the best predictions as they were.
#
# **Compute.** The ten diabetes measurements. `lsq.gradient_descent` adds the ones, and takes
# $\eta = 1/L$.

# %%
raw, y_dia, _ = datasets.diabetes()
standard = (raw - raw.mean(axis=0)) / raw.std(axis=0)
print(f"least squares: MSE {np.mean(lsq.fit_linear(raw, y_dia).residuals ** 2):.1f}")

for name, columns in [("own units", raw), ("standardised", standard)]:
    kappa = np.linalg.cond(np.column_stack([np.ones(len(y_dia)), columns])) ** 2
    reached = lsq.gradient_descent(columns, y_dia, 2000).history.objective[-1]
    print(f"{name + ':':14} MSE {reached:.1f} after 2000 steps, with κ = {kappa:.3g}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Standardising took $\kappa$ from about fifty million to 470. Why is it not 1?
#
# <details class="option"><summary>The columns are still correlated</summary>
#
# ✓ Standardising gives the columns equal lengths. For $\kappa = 1$ they must also be perpendicular.
#
# </details>
# <details class="option"><summary>We did not standardise $y$</summary>
#
# ✗ The Hessian is $\frac2m X^\top X$, in which $y$ plays no part.
#
# </details>
# <details class="option"><summary>We took too few steps</summary>
#
# ✗ $\kappa$ belongs to the data. It is fixed before the first step.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Descent with a penalty
#
# For **L2 regularisation**, which is ridge regression, add $\lambda\|w\|_2^2$ to the loss. That
# adds $2\lambda w$ to the gradient, so the step becomes
#
# $$w \leftarrow (1 - 2\eta\lambda)\,w - \eta\,\nabla\mathrm{MSE}(w).$$
#
# Every weight loses a fixed share at every step, which deep learning calls **weight decay**. Every
# curvature rises by $2\lambda$, so $\kappa$ falls to $(L + 2\lambda)/(\mu + 2\lambda)$, and the
# limit to $2/(L + 2\lambda)$.
#
# **Compute.** Here we penalise the intercept too, as PyTorch's `weight_decay` does. That setting is
# $2\lambda$.

# %%
ridge = descend(lambda w: mse(w) + 0.1 * torch.sum(w**2), 2, steps=200, lr=0.1)
exact = lsq.fit_ridge(x, y, 0.1, penalize_intercept=True)
print("descent:", ridge, "  exact:", np.r_[exact.intercept, exact.coef])

# %% [markdown] slideshow={"slide_type": "skip"}
# **Weight decay in PyTorch.** The optimiser `torch.optim.SGD` can take the steps for us. Its option
# `weight_decay=d` adds $d\,w$ to the gradient, so our $\lambda = 0.1$ is `weight_decay=0.2`. It
# decays every weight that the optimiser is given, including the intercept, which PyTorch calls the
# *bias*. To leave the intercept free, as ridge usually does, put the penalty into the loss and
# apply it to `w[1:]` only.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# For **L1 regularisation**, which is the lasso, add $\lambda\|w\|_1$. Now $|w_j|$ has no slope at
# zero. Autograd uses $\operatorname{sign}(w_j)$, which is 0 there.
#
# **Predict.** With $\lambda = 0.5$, the lasso's answer is $(0, -\frac23)$. What will our loop do
# with the intercept?
#
# <details class="option"><summary>Bring it to zero, and keep it there</summary>
#
# ✗ A step would have to land exactly on zero. Even then, the gradient of the MSE would move it off.
#
# </details>
# <details class="option"><summary>Bring it closer to zero at every step</summary>
#
# ✗ That needs a gradient that fades. The slope of $|w_0|$ has size 1, however near zero $w_0$ is.
#
# </details>
# <details class="option"><summary>Move it back and forth across zero</summary>
#
# ✓ The penalty moves it by the full $\eta\lambda$ at every step, so it overshoots.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Follow the thin green line, which is autograd on an L1 term, and raise **λ**. Compare
# it with the thick orange line, which we are about to explain. Then lower λ below 0.25.

# %%
figures.penalties(X, y, start=(0.3, 0), lam=0.5)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The proximal step
#
# With autograd the intercept jitters: it jumps back and forth across zero for ever, more widely
# when $\lambda$ is larger. (Below $\lambda = 0.25$ the lasso's intercept is not zero, and the two
# L1 paths agree.)
#
# Instead, take a step on the MSE alone. Then apply chapter 7's **soft thresholding**, which moves
# each weight towards zero by $\eta\lambda$ and no further:
#
# $$w \leftarrow S\bigl(w - \eta\,\nabla\mathrm{MSE}(w),\ \eta\lambda\bigr), \qquad\qquad
# S(z, \tau) = \operatorname{sign}(z)\max(|z| - \tau,\ 0).$$
#
# This is the **proximal step**, and repeating it is **proximal gradient descent**. It converges to
# the lasso's answer, with its exact zeros, for $\eta < 2/L$.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** Let $z = w - \eta\,\nabla\mathrm{MSE}(w)$. *Proximal* means near: we look for a
# point that is near $z$ and has a small penalty,
#
# $$\text{minimise over } u: \quad \frac1{2\eta}\|u - z\|^2 + \lambda\|u\|_1.$$
#
# This splits into one problem for each weight. Multiplied by $2\eta$, it is
# $(u_j - z_j)^2 + 2\eta\lambda|u_j|$, and chapter 7 showed that its minimum is at
# $S(z_j, \eta\lambda)$.
#
# Where can the method stop? Write $g = -\nabla\mathrm{MSE}(w)$. A weight that is not zero stays
# where it is if the step and the threshold cancel, $g_j = \lambda\operatorname{sign}(w_j)$. A
# weight at zero stays there if $|g_j| \le \lambda$. These are exactly the optimality conditions of
# chapter 7.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The same loop, with the penalty taken out of the loss and put into the step.

# %%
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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** With $\eta = 0.1$ and $\lambda = 0.5$, a step on the MSE has brought the weights
# to $(0.03, -0.40)$. Where does the proximal step leave them?
#
# <details class="option"><summary>$(-0.02, -0.35)$</summary>
#
# ✗ The first weight has crossed zero. Soft thresholding stops it there.
#
# </details>
# <details class="option"><summary>$(0, -0.35)$</summary>
#
# ✓ Each weight moves towards zero by $\eta\lambda = 0.05$, or until it gets there.
#
# </details>
# <details class="option"><summary>$(0, -0.40)$</summary>
#
# ✗ The weights that survive are shrunk too.
#
# </details>
# <details class="option"><summary>$(0,\ 0)$</summary>
#
# ✗ The threshold is $\eta\lambda$, and not $\lambda$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### The diabetes problem, by descent
#
# Now for the 64 columns of chapters 6 and 7, with about the values of $\lambda$ that
# cross-validation chose there. The columns are standardised already, but some are very nearly
# combinations of the others. The package adds the column of ones and leaves its weight free. With
# `penalty="l1"` it takes proximal steps.

# %% slideshow={"slide_type": "skip"}
X_dia = datasets.diabetes(quadratic=True)[0]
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
# A thousand steps solve ridge and the lasso to six digits, the lasso's 49 zeros included. Plain
# least squares, with $\kappa = 3 \times 10^7$, would need tens of millions of steps for each digit.
# Its weights have reached only a tenth of their final size, because the flattest directions have
# hardly moved. Those are the same directions that ridge shrinks most. So stopping early is itself a
# kind of regularisation, and [chapter 10](10_choosing_the_model.ipynb) uses it as one.
#
# ### Nothing here is random
#
# Each of our steps uses all the rows, which is called **full-batch** descent. The same start gives
# the same path every time, and the order of the rows does not matter, beyond rounding. There is no
# seed to set and nothing to average. With one minimum and a safe learning rate, every start leads
# to the same end.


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
# **Answering a bad result with more steps.** More steps help only when the learning rate is below
# the limit. Add a column of $x^2$ to fit a parabola, and the limit falls from $0.5528$ to $0.1669$.
# A learning rate of $0.2$, which was safe for the line, now makes things worse the longer it runs.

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
# raise no error. They **broadcast** (see the [NumPy primer](00a_numpy_primer.ipynb)) to a
# $4 \times 4$ table, which compares every prediction with every target. The best that each
# prediction can do is then the mean of $y$, so the loop converges, to a flat line. Check that the
# residual has the shape you expect.

# %% slideshow={"slide_type": "skip"}
column = y_t.reshape(4, 1)
print("shape of the residual:", tuple((X_t @ torch.tensor(w_hat) - column).shape))
w = descend(lambda w: torch.mean((X_t @ w - column) ** 2), 2, steps=200, lr=0.1)
print(f"intercept {w[0]:.4f}, slope {w[1]:z.4f}; the mean of y is {y.mean()}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Forgetting to zero the gradient.** `backward()` adds to `.grad`. Without `zero_()`, each step
# uses the sum of all the gradients so far. The weights then swing past the minimum and back, and
# never settle. Nothing overflows, so the fault is easy to miss.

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
# it jitters nearby. A smaller learning rate makes the jitter smaller, but does not end it. Use the
# proximal step.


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
# - So it converges if $\eta < 2/L$, where $L$ is the largest curvature.
# - The number of steps is proportional to $\kappa(X^\top X)$. Standardise the features to lower it.
# - An L2 penalty acts as weight decay. An L1 penalty needs the proximal step for its exact zeros.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# The checks draw their data from `sample(m, n)`. It gives `X`, whose first column is the ones, a
# noisy `y`, and some weights `w` to start from. All but exercise 9 need only NumPy.


# %% slideshow={"slide_type": "skip"}
def sample(m, n):
    rng = np.random.default_rng([m, n])
    X = np.column_stack([np.ones(m), rng.normal(0.5, 1.5, size=(m, n - 1))])
    return X, X @ rng.normal(size=n) + rng.normal(size=m), rng.normal(size=n)


samples = [sample(5, 3), sample(7, 2), sample(30, 6)]

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 1 (warm-up): one step
#
# Write `one_step(X, y, w, lr)`, the weights after one step of gradient descent on the MSE. Use the
# formula for the gradient. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def one_step(X, y, w, lr):
    return ...


def stepped(X, y, w, lr, **penalty):
    """The package's answer. It adds the column of ones itself."""
    return lsq.gradient_descent(X[:, 1:], y, 1, lr=lr, start=w, **penalty).history.iterates[1]


problems = [(*data, lr) for data, lr in zip(samples, [0.1, 0.03, 0.07], strict=True)]
lsq.check(
    one_step,
    [(problem, stepped(*problem)) for problem in problems],
    mistakes={
        "The move is m times too long. The MSE is a mean, so its gradient has a factor 1/m.": (
            lambda right, X, y, w, lr: w + len(y) * (right - w)
        ),
        "The move is half as long as it should be. The derivative of a square brings a 2.": (
            lambda right, X, y, w, lr: (w + right) / 2
        ),
        "You went uphill. Check the sign of the step, and the order in Xw − y.": (
            lambda right, X, y, w, lr: 2 * w - right
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The number of rows is `len(y)`, and $X^\top v$ is `X.T @ v`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The brackets matter for speed: this way there are only products of a matrix with a vector.
#
# ```python
# def one_step(X, y, w, lr):
#     gradient = 2 / len(y) * (X.T @ (X @ w - y))
#     return w - lr * gradient
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): the limit
#
# Write `rate_limit(X)`, the learning rate above which descent on the MSE diverges.
# `np.linalg.svdvals(X)` gives the singular values.


# %% slideshow={"slide_type": "skip"}
def rate_limit(X):
    return ...


lsq.check(
    rate_limit,
    [((A,), lsq.gradient_descent(A[:, 1:], b, 1).lr_limit) for A, b, _ in samples],
    mistakes={
        "The curvature of a mean has a factor 1/m.": lambda right, X: right / len(X),
        "That is 1/L, a safe choice, and the limit is 2/L.": lambda right, X: right / 2,
        "The steepest direction sets the limit, so use the largest singular value.": (
            lambda right, X: right * np.linalg.cond(X) ** 2
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# First find the largest curvature $L$, by the formula of section 2.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The two 2s cancel, so the limit is $m/\sigma_{\max}^2$.
#
# ```python
# def rate_limit(X):
#     L = 2 * np.linalg.svdvals(X).max() ** 2 / len(X)
#     return 2 / L
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): one weight, without a computer
#
# Fit $y \approx wx$, with no intercept, to the points $(1, 2)$ and $(3, 6)$. Find the curvature,
# and the limit on the learning rate. From $w = 0$, take three steps with $\eta = 0.15$. Which
# $\eta$ would have needed only one?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The best weight is 2, and the MSE is a multiple of $(w - 2)^2$. The curvature is its second
# derivative.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The MSE is $\frac12(1 + 9)(w - 2)^2 = 5(w - 2)^2$. So $h = 10$, and the limit is $0.2$. With
# $\eta = 0.15$ the factor is $-0.5$. The error goes $-2, 1, -0.5, 0.25$, and $w$ goes
# $0, 3, 1.5, 2.25$. With $\eta = 1/h = 0.1$ the factor is zero, and one step reaches 2.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): a proximal step with a free intercept
#
# Write `lasso_step(X, y, w, lr, lam)`, one proximal step for
# $\mathrm{MSE}(w) + \lambda\,(|w_1| + |w_2| + \dots)$. The first column of `X` is the ones, and its
# weight $w_0$ is not penalised.


# %% slideshow={"slide_type": "skip"}
def lasso_step(X, y, w, lr, lam):
    return ...


problems = [(*data, 0.06, lam) for data, lam in zip(samples, [1.5, 0.4, 9.0], strict=True)]
lsq.check(
    lasso_step,
    [(p, stepped(*p[:4], penalty="l1", lam=p[4])) for p in problems],
    mistakes={
        "You thresholded the intercept too. It takes the plain step.": (
            lambda right, *p: stepped(*p[:4], penalty="l1", lam=p[4], penalize_intercept=True)
        ),
        "The threshold is the learning rate times λ, and not λ alone.": (
            lambda right, *p: stepped(*p[:4], penalty="l1", lam=p[4] / p[3])
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Take the step of exercise 1. Then soft threshold the slice `[1:]`, with `np.sign`, `abs` and
# `np.maximum`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The intercept has no penalty, so its threshold is zero.
#
# ```python
# def lasso_step(X, y, w, lr, lam):
#     z = w - lr * 2 / len(y) * (X.T @ (X @ w - y))
#     z[1:] = np.sign(z[1:]) * np.maximum(abs(z[1:]) - lr * lam, 0)
#     return z
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): the limit for ridge
#
# Write `ridge_limit(X, lam)`, the limit on the learning rate for
# $\mathrm{MSE}(w) + \lambda\,(w_1^2 + w_2^2 + \dots)$. Again $w_0$ is not penalised, so start from
# the Hessian of this loss. `np.linalg.eigvalsh` gives the eigenvalues of a symmetric matrix.


# %% slideshow={"slide_type": "skip"}
def ridge_limit(X, lam):
    return ...


def limit_of(X, lam, **options):
    return lsq.gradient_descent(X[:, 1:], X[:, 0], 1, penalty="l2", lam=lam, **options).lr_limit


problems = [(A, lam) for (A, _, _), lam in zip(samples, [0.7, 0.05, 2.5], strict=True)]
lsq.check(
    ridge_limit,
    [(problem, limit_of(*problem)) for problem in problems],
    mistakes={
        "Adding 2λ to L is right only if the intercept is penalised too.": (
            lambda right, X, lam: limit_of(X, lam, penalize_intercept=True)
        ),
        "The second derivative of λw² is 2λ.": lambda right, X, lam: limit_of(X, lam / 2),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The penalty adds a diagonal matrix to $H$, but no longer a multiple of $I$. `np.diag` builds one
# from a list.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The penalty adds $2\lambda$ to every diagonal entry of $H$ but the first. The limit is 2 over the
# largest eigenvalue of that matrix.
#
# ```python
# def ridge_limit(X, lam):
#     m, n = X.shape
#     hessian = 2 / m * X.T @ X + 2 * lam * np.diag([0] + [1] * (n - 1))
#     return 2 / np.linalg.eigvalsh(hessian).max()
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): back to the data's units
#
# You standardised the columns of `raw`, with NumPy's `mean` and `std`, and descent found the
# intercept `v0` and the weights `v`. Your colleague wants to use the raw measurements. Write
# `raw_weights(raw, v0, v)`, which returns the pair `intercept, weights` that gives the same
# predictions from the raw columns. Here `raw` has no column of ones.


# %% slideshow={"slide_type": "skip"}
def raw_weights(raw, v0, v):
    return ...


cases = []
for columns, target in [(A[:, 1:] + 3, b) for A, b, _ in samples] + [(raw, y_dia)]:
    scaled = lsq.fit_linear((columns - columns.mean(axis=0)) / columns.std(axis=0), target)
    plain = lsq.fit_linear(columns, target)
    cases.append(((columns, scaled.intercept, scaled.coef), (plain.intercept, plain.coef)))
lsq.check(
    raw_weights,
    cases,
    mistakes={
        "The weights are right. The means that you subtracted must move into the intercept.": (
            lambda right, raw, v0, v: (v0, right[1])
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The model that you fitted is $v_0 + \sum_j v_j\,(x_j - \text{mean}_j)/\text{std}_j$. Multiply it
# out.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Each weight is divided by its column's standard deviation, and the means move into the intercept.
#
# ```python
# def raw_weights(raw, v0, v):
#     w = v / raw.std(axis=0)
#     return v0 - raw.mean(axis=0) @ w, w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (standard): the limit without an SVD
#
# On a large problem, an SVD costs more than the fit. **Power iteration** finds $L$ from products of
# `X` or `X.T` with a vector. One round scales a vector $v$ to length 1, and then replaces it by
# $Hv$. Write `largest_curvature(X, v, rounds)`, the length of $v$ after that many rounds, without
# forming $H$. Why does this length tend to $L$?


# %% slideshow={"slide_type": "skip"}
def largest_curvature(X, v, rounds):
    return ...


cases = [((X_dia, np.ones(64), 300), h_dia[-1])]  # by then it has reached L
for (A, _, v), rounds in zip(samples, [1, 2, 4], strict=True):
    powers = [np.linalg.matrix_power(2 / len(A) * A.T @ A, k) for k in (rounds, rounds - 1)]
    after, before = np.linalg.norm(powers @ v, axis=1)
    cases.append(((A, v, rounds), after / before))
lsq.check(
    largest_curvature,
    cases,
    mistakes={
        "You multiplied by XᵀX. The Hessian has a factor 2/m.": (
            lambda right, X, v, rounds: right * len(X) / 2
        ),
    },
    rule="Multiply only a matrix by a vector, and never form H.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $Hv = \frac2m X^\top(Xv)$. For the last question, write $v$ in the basis of eigenvectors. What
# does each round do to its parts?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Each round multiplies the part along an eigenvector by its $h_i$. The part with the largest $h_i$
# outgrows the others, so $v$ turns towards that eigenvector, and from then on each product
# stretches it by $L$. The start needs some part along that direction, which a random one almost
# surely has. The scaling only keeps the numbers from overflowing.
#
# ```python
# def largest_curvature(X, v, rounds):
#     for _ in range(rounds):
#         v = 2 / len(X) * (X.T @ (X @ (v / np.linalg.norm(v))))
#     return np.linalg.norm(v)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): which minimum?
#
# Suppose that the columns of $X$ are dependent, so that many $w$ share the smallest MSE. Show that
# descent from zero, with $\eta < 2/L$, converges to the shortest of them, $X^+y$. Where does it end
# from another start?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Now some curvatures are zero. What is the factor $1 - \eta h$ along those eigenvectors, and what
# does $X$ do to them? Measure the error from $\hat w = X^+y$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# $X^+y$ satisfies the normal equations, so the formula for $e_k$ holds with $\hat w = X^+y$. Along
# the eigenvectors with $h > 0$ the error tends to zero, as before. Those with $h = 0$ have
# $Xv = 0$: they span the null space of $X$. Their factor is 1, so that part of the error never
# changes.
#
# The shortest solution $X^+y$ has no part in the null space, by chapter 5. So the error that
# remains is the null-space part of the start, $(I - X^+X)\,w_{\text{start}}$, and descent ends at
# $X^+y$ plus that. From zero it ends at $X^+y$. The method prefers short weights with no penalty in
# the loss, which is called **implicit regularisation**.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 9 (challenge): another loss, another optimiser
#
# The loop does not need a loss that has a formula for its minimum. **Huber's loss** of a residual
# is $\frac12 r^2$ for $|r| \le 1$, and $|r| - \frac12$ beyond, so one outlier has only a limited
# effect. In PyTorch, write `robust_line(x, y)`, which returns the array $(w_0, w_1)$ with the
# smallest mean Huber loss, to two digits or so.
#
# Let PyTorch take the steps too. After `optimiser = torch.optim.Adam([w], lr=0.05)`, the calls
# `optimiser.step()` and `optimiser.zero_grad()` replace our update and our zeroing. **Adam**
# divides each weight's step by the recent size of its gradient. Take 400 steps from zero.


# %% slideshow={"slide_type": "skip"}
def robust_line(x, y):
    return ...


def huber_line(x, y):
    return least_squares(lambda w: w[0] + w[1] * x - y, [0, 0], loss="huber").x


lines = [sample(m, 2) for m in (9, 14, 25)]
problems = [(A[:, 1], np.r_[b[0] + 30, b[1:]]) for A, b, _ in lines]
lsq.check(
    robust_line,
    [(problem, huber_line(*problem)) for problem in problems],
    tolerance=0.01,
    mistakes={
        "That is the least-squares line. The loss must grow like |r| for large residuals.": (
            lambda right, x, y: np.polyfit(x, y, 1)[::-1]
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `torch.nn.functional.huber_loss(predictions, targets)` is the loss, or you can build it with
# `torch.where`. Each turn of the loop is still: zero, backward, step.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# In each case the first point lies about 30 above the line of the others. Its pull on the
# least-squares line is proportional to that 30. Under Huber's loss it pulls no harder than a
# residual of 1.
#
# ```python
# def robust_line(x, y):
#     x, y = torch.tensor(x), torch.tensor(y)
#     w = torch.zeros(2, dtype=torch.float64, requires_grad=True)
#     optimiser = torch.optim.Adam([w], lr=0.05)
#     for _ in range(400):
#         optimiser.zero_grad()
#         torch.nn.functional.huber_loss(w[0] + w[1] * x, y).backward()
#         optimiser.step()
#     return w.detach().numpy()
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** the core of the course ends here. [9. Faster solvers](09_faster_solvers.ipynb) cuts the
# cost from $\kappa$ to $\sqrt\kappa$, and [12. Your own data](12_your_own_data.ipynb) applies the
# whole course to a table of your choice.
