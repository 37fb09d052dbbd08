# %% [markdown]
# # Homework 5. Gradient descent
#
# This set goes with chapter 8, *Gradient descent*, and needs none of its "Going further". You write
# the loops yourself, with the formula for the gradient in place of autograd. Allow about four
# hours.
#
# **You may use** NumPy, including `np.linalg.eigvalsh` and `np.linalg.svdvals`. You may not use
# PyTorch, `lsq`'s solvers, or a direct solver such as `np.linalg.solve`, `np.linalg.inv` or
# `np.linalg.lstsq`.
#
# $X$ has $m$ rows and $n$ independent columns. It already has every column that the model needs, so
# do not add a column of ones. The learning rate $\eta$ is called `lr`, and
#
# $$\mathrm{MSE}(w) = \tfrac1m\|Xw - y\|^2, \qquad \nabla\mathrm{MSE}(w) = \tfrac2m X^\top(Xw - y), \qquad H = \tfrac2m X^\top X.$$
#
# The eigenvalues of $H$ are the curvatures. The largest is $L$, the smallest is $\mu$, and
# $\kappa = L/\mu$.

# %% [markdown]
# **How to answer.** Run the next cell first. In a coding question, put your code in place of the
# line that starts `raise`, and run that cell and the test below it. Arguments are NumPy arrays or
# plain numbers, and a vector is a one-dimensional array. Do not change an argument in place. Where
# two results are asked for, end with `return first, second`. In a written question, double-click
# *Write your answer here*, and give your reasons. Mathematics goes between dollar signs.
#
# **Marks.** The test that you can see is worth 1 mark. It lists examples, each as (arguments,
# answer), and gives clues for common mistakes. Two hidden tests, worth 2 marks each, use other
# sizes and other data. An answer that calls a function which you may not use earns no marks, even
# if the test that you can see passes. Each question is marked separately, so go on if you are
# stuck.
#
# **Before you hand in,** choose **Kernel ▸ Restart Kernel and Run All Cells**, and save. That run
# stops at the first test that fails, but the marking does not.

# %%
import numpy as np

import lsq_helpers as lsq

np.set_printoptions(precision=4, suppress=True)

# %% [markdown]
# # Taking steps

# %% [markdown]
# ## 1. The whole path (5 marks)
#
# Write `path(X, y, start, lr, steps)`, which runs gradient descent on the MSE from the weights
# `start`. It returns an array with `steps + 1` rows and $n$ columns, whose row $k$ holds the
# weights after $k$ steps. So row 0 is `start`. The number of steps may be zero.


# %% tags=["answer", "q1", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def path(X, y, start, lr, steps):
    # BEGIN SOLUTION
    rows = [start]
    for _ in range(steps):
        w = rows[-1]
        rows.append(w - lr * 2 / len(y) * X.T @ (X @ w - y))
    return np.array(rows)
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    ((np.array([[1.0], [2]]), np.array([3.0, 1]), np.array([0.0]), 0.1, 2), [[0], [0.5], [0.75]]),
    (
        (np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 0, 5]), np.array([1.0, -1]), 0.15, 2),
        [[1, -1], [1.6, 0.2], [1.66, 0.62]],
    ),
]
clues = {
    "Row 0 should be the start.": lambda right, *_: right[1:],
    "Every row is the same array. `w -= ...` changes the rows already stored, so make a new array at each step.": (
        lambda right, *_: np.tile(right[-1], (len(right), 1))
    ),
}
lsq.require(path, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: a start at zero.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(501).standard_normal


def expected(X, y, start, lr, steps):
    best = np.linalg.lstsq(X, y)[0]
    h, V = np.linalg.eigh(2 / len(y) * X.T @ X)
    return best + ((1 - lr * h) ** np.arange(steps + 1)[:, None] * (V.T @ (start - best))) @ V.T


clues |= {
    "The gradient of the MSE has a factor of 2.": (
        lambda right, X, y, start, lr, steps: expected(X, y, start, lr / 2, steps)
    ),
    "The gradient of the MSE is divided by m.": (
        lambda right, X, y, start, lr, steps: expected(X, y, start, lr * len(y), steps)
    ),
}
cases = [
    (noise((m, n)), noise(m), np.zeros(n), 0.1, k)
    for m, n, k in [(4, 1, 1), (6, 2, 5), (20, 4, 12)]
]
lsq.require(path, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: any start, and sometimes no steps.
# BEGIN HIDDEN TESTS
cases = [
    (noise((m, n)), noise(m), noise(n), 0.2, k) for m, n, k in [(5, 2, 0), (8, 3, 4), (30, 5, 25)]
]
lsq.require(path, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Checking a gradient (5 marks)
#
# A wrong formula for a gradient is easy to write, so it is worth checking one against the loss
# itself. The **central difference** estimates slope $j$ from two nearby values:
#
# $$\frac{f(w + \delta e_j) - f(w - \delta e_j)}{2\delta},$$
#
# where $e_j$ has a 1 in place $j$ and zeros elsewhere. Write `differences(f, w, delta)`, which
# returns the array of these estimates, one for each entry of `w`. The function `f` takes an array
# like `w` and returns a number. Use the `delta` that you are given, even if it is large.


# %% tags=["answer", "q2", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def differences(f, w, delta):
    # BEGIN SOLUTION
    moves = delta * np.eye(len(w))
    return np.array([(f(w + move) - f(w - move)) / (2 * delta) for move in moves])
    # END SOLUTION


# %% tags=["test", "q2", "points=1"]
examples = [
    ((lambda w: w @ w, np.array([1.0, -3]), 0.5), [2, -6]),
    ((lambda w: w[0] ** 3 * w[1], np.array([2.0, 5]), 0.1), [60.05, 8]),
]
clues = {
    "The two points are twice delta apart.": lambda right, *_: 2 * right,
}
lsq.require(differences, examples, mistakes=clues)

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: linear functions.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(502).standard_normal


def plane(n, delta):
    c = noise(n)
    return (lambda w: c @ w + 1, noise(n), delta), c


def wave(n, delta):
    # The addition formula for the sine gives the central difference exactly.
    c, at = noise(n), noise(n)
    return (lambda w: np.sin(c @ w), at, delta), np.cos(c @ at) * np.sin(c * delta) / delta


cases = [plane(n, delta) for n, delta in [(1, 0.5), (3, 0.01), (6, 2.0)]]
lsq.require(differences, cases, mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: curved functions.
# BEGIN HIDDEN TESTS
cases = [wave(n, delta) for n, delta in [(2, 0.3), (4, 0.001), (7, 1.0)]]
lsq.require(differences, cases, mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Knowing when to stop (5 marks)
#
# Write `until_flat(X, y, lr, small, most)`, which runs gradient descent on the MSE from $w = 0$.
# *Before* each step, it stops if the length of the gradient is at most `small`, or if it has
# already taken `most` steps. It returns the weights, and then the number of steps taken, which may
# be zero.


# %% tags=["answer", "q3", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def until_flat(X, y, lr, small, most):
    # BEGIN SOLUTION
    w, taken = np.zeros(X.shape[1]), 0
    while True:
        gradient = 2 / len(y) * X.T @ (X @ w - y)
        if np.linalg.norm(gradient) <= small or taken == most:
            return w, taken
        w, taken = w - lr * gradient, taken + 1
    # END SOLUTION


# %% tags=["test", "q3", "points=1"]
examples = [
    ((np.array([[1.0], [2]]), np.array([3.0, 1]), 0.1, 1.0, 50), ([0.875], 3)),
    (
        (np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 0, 5]), 0.15, 0.001, 2),
        ([0.72, 1.32], 2),
    ),
]
clues = {
    "The weights are right, but the count is one too high. Count the steps, and not the gradients.": (
        lambda right, *_: (right[0], right[1] + 1)
    ),
    "The weights are right, but the count is one too low.": (
        lambda right, *_: (right[0], right[1] - 1)
    ),
}
lsq.require(until_flat, examples, mistakes=clues)

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: runs that become flat.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(503).standard_normal


def problem(m, n):
    return noise((m, n)), 3 * noise(m), 0.1


def expected(X, y, lr, small, most):
    best = np.linalg.lstsq(X, y)[0]
    h, V = np.linalg.eigh(2 / len(y) * X.T @ X)
    errors = (1 - lr * h) ** np.arange(most + 1)[:, None] * (V.T @ -best)
    taken = np.argmax(np.r_[np.linalg.norm(h * errors[:-1], axis=1) <= small, True])
    return (best + V @ errors[taken]).round(12), taken


clues |= {
    "Compare the length of the gradient with `small`, and not its square.": (
        lambda right, X, y, lr, small, most: expected(X, y, lr, small**0.5, most)
    ),
}
cases = [
    (*problem(m, n), small, 2000) for m, n, small in [(6, 1, 0.01), (12, 3, 0.02), (30, 4, 1e-4)]
]
lsq.require(until_flat, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: runs that reach the limit, or need no step.
# BEGIN HIDDEN TESTS
cases = [
    (*problem(m, 3), small, most) for m, small, most in [(8, 1e-6, 7), (9, 99, 5), (20, 1e-3, 0)]
]
lsq.require(until_flat, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 4. Flat is not the same as near (written, 4 marks)
#
# Descent stops at a point where $\|\nabla\mathrm{MSE}(w)\| \le 10^{-4}$.
#
# (a) Use $\nabla\mathrm{MSE}(w) = H(w - \hat w)$ to show that $\|w - \hat w\| \le 10^{-4}/\mu$.
#
# (b) Let $\mu = 10^{-6}$. How far from $\hat w$ can $w$ be, and in which direction? How far is the
# MSE then above its least value? It rises by $\frac12 (w - \hat w)^\top H (w - \hat w)$.

# %% [markdown] tags=["written", "q4", "points=4"]
# (a) Write $w - \hat w = \sum_i c_i v_i$, in orthonormal eigenvectors of $H$ with curvatures $h_i$.
# The gradient is $\sum_i h_i c_i v_i$, whose squared length is
# $\sum_i h_i^2 c_i^2 \ge \mu^2 \|w - \hat w\|^2$. Take square roots, and divide by $\mu$.
#
# (b) As far as 100, along the eigenvector of $\mu$. The MSE is then only
# $\frac12 \cdot 10^{-6} \cdot 100^2 = 0.005$ above its least value. So the fit can be nearly the
# best while the weights are far from it.
#
# **Rubric.**
#
# - 2 marks: expands in eigenvectors, and uses $h_i \ge \mu$. Give 1 for an argument along one
#   eigenvector only.
# - 1 mark: a distance of 100, in the flattest direction.
# - 1 mark: a rise of 0.005.

# %% [markdown]
# # How fast?

# %% [markdown]
# ## 5. The slowest direction (5 marks)
#
# Each step multiplies the error along an eigenvector of $H$ by a factor. Write
# `worst_factor(X, lr)`, the largest *absolute value* among these factors. The learning rate is
# positive, and may be so large that descent diverges.


# %% tags=["answer", "q5", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def worst_factor(X, lr):
    # BEGIN SOLUTION
    curvatures = np.linalg.eigvalsh(2 / len(X) * X.T @ X)
    return abs(1 - lr * curvatures).max()
    # END SOLUTION


# %% tags=["test", "q5", "points=1"]
examples = [
    ((np.array([[1.0, 0], [0, 2]]), 0.1), 0.9),
    ((np.array([[1.0, 0], [1, 1], [1, 2]]), 0.5), 1.3874259),
]
clues = {
    "Return the absolute value of the factor.": lambda right, *_: -right,
}
lsq.require(worst_factor, examples, mistakes=clues)

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: small learning rates.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(505).standard_normal


def rate(m, n, share):
    X = 1 + noise((m, n))
    return X, share * m / np.linalg.norm(X, 2) ** 2


def expected(X, lr):
    return np.linalg.norm(np.eye(X.shape[1]) - 2 * lr / len(X) * X.T @ X, 2)


clues |= {
    "The Hessian is twice the Gram matrix.": lambda right, X, lr: expected(X, lr / 2),
    "A negative factor can be the largest in absolute value. Look at the steepest direction too.": (
        lambda right, X, lr: 1 - 2 * lr / len(X) * np.linalg.norm(X, -2) ** 2
    ),
}
cases = [rate(m, n, share) for m, n, share in [(5, 1, 0.2), (8, 2, 0.4), (20, 4, 0.3)]]
lsq.require(worst_factor, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: learning rates that zigzag or diverge.
# BEGIN HIDDEN TESTS
cases = [
    rate(m, n, share) for m, n, share in [(25, 5, 1.6), (4, 1, 0.8), (12, 2, 0.99), (9, 3, 0.6)]
]
lsq.require(worst_factor, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 6. A budget of steps (5 marks)
#
# With the best learning rate, chapter 8 guarantees that
# $\|e_k\| \le \bigl(\frac{\kappa - 1}{\kappa + 1}\bigr)^k \|e_0\|$, where $e_k$ is the error of the
# weights after $k$ steps. Write `steps_needed(kappa, share)`, the smallest whole number $k$ for
# which this guarantees $\|e_k\| \le \text{share} \cdot \|e_0\|$. Here `share` is strictly between 0
# and 1, and $1 \le \kappa \le 10^4$. Take care at $\kappa = 1$, where one step is needed.


# %% tags=["answer", "q6", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def steps_needed(kappa, share):
    # BEGIN SOLUTION
    if kappa == 1:
        return 1
    return int(np.ceil(np.log(share) / np.log((kappa - 1) / (kappa + 1))))
    # END SOLUTION


# %% tags=["test", "q6", "points=1"]
examples = [
    ((3.0, 0.1), 4),
    ((50.0, 0.001), 173),
    ((1.0, 0.5), 1),
]
clues = {
    "One more step is needed. Round up.": lambda right, *_: right - 1,
}
lsq.require(steps_needed, examples, mistakes=clues)

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: a moderate κ.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(506).standard_normal


def expected(kappa, share):
    left, steps = 1.0, 0
    while left > share:
        left, steps = left * (1 - 2 / (kappa + 1)), steps + 1
    return steps


cases = [(2.5, 0.02), (17.0, 1e-4), (120.0, 3e-7), (64.0, 0.3)]
lsq.require(steps_needed, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: κ at both ends of its range.
# BEGIN HIDDEN TESTS
cases = [(1.0, 1e-9), (1.001, 0.01), (9500.0, 2e-3), (1e4, 0.7)]
lsq.require(steps_needed, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 7. Three runs (written, 4 marks)
#
# Three runs of gradient descent on one problem start from the same weights, and differ only in
# $\eta$. The curvatures are $\mu = 1$ and $L = 10$. The table gives the error along the two
# eigenvectors.
#
# | run | at the start (flat, steep) | after one step | after two steps |
# |---|---|---|---|
# | A | (1, 1) | (0.95, 0.5) | (0.9025, 0.25) |
# | B | (1, 1) | (0.82, −0.8) | (0.6724, 0.64) |
# | C | (1, 1) | (0.75, −1.5) | (0.5625, 2.25) |
#
# Find each run's learning rate. Which runs converge, and which is quickest in the long run? What is
# the best possible learning rate? A friend says that zigzagging always means that $\eta$ should be
# lowered. Reply in a sentence.

# %% [markdown] tags=["written", "q7", "points=4"]
# The flat factor is $1 - \eta$, so the learning rates are 0.05, 0.18 and 0.25. The limit is
# $2/L = 0.2$, so A and B converge, and C diverges. The largest factor in absolute value is 0.95 for
# A and 0.82 for B, so B is quickest. The best rate is $2/(L + \mu) = 2/11 \approx 0.182$. That rate
# zigzags too, with a steep factor of $-9/11$, so a zigzag that shrinks is not in itself a fault.
#
# **Rubric.**
#
# - 1 mark: the three learning rates.
# - 1 mark: A and B converge, and B is quicker, judged by the worst factor.
# - 1 mark: the best rate is $2/11$.
# - 1 mark: even the best rate zigzags.

# %% [markdown]
# ## 8. The best single step (5 marks)
#
# Instead of fixing $\eta$, we can choose it afresh at every step. Write `best_rate(X, y, w)`, the
# $\eta$ that makes $\mathrm{MSE}(w - \eta g)$ least, where $g = \nabla\mathrm{MSE}(w)$ is not zero.
# This is called an **exact line search**.
#
# *To start:* as a function of $\eta$, that MSE is a parabola. Find its lowest point by a formula.


# %% tags=["answer", "q8", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def best_rate(X, y, w):
    # BEGIN SOLUTION
    H = 2 / len(y) * X.T @ X
    g = 2 / len(y) * X.T @ (X @ w - y)
    return (g @ g) / (g @ H @ g)
    # END SOLUTION


# %% tags=["test", "q8", "points=1"]
examples = [
    ((np.array([[1.0], [2]]), np.array([3.0, 1]), np.array([0.0])), 0.2),
    (
        (np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 0, 5]), np.array([1.0, -1])),
        0.21428571,
    ),
]
clues = {
    "That step goes right across the parabola, to the height at which it began.": (
        lambda right, *_: 2 * right
    ),
}
lsq.require(best_rate, examples, mistakes=clues)

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: round bowls.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(508).standard_normal


def expected(X, y, w):
    # The parabola through three values of the loss.
    g = np.mean(2 * (X @ w - y) * X.T, axis=1)
    behind, here, ahead = (np.mean((X @ (w - lr * g) - y) ** 2) for lr in (-1, 0, 1))
    return (behind - ahead) / (2 * (behind - 2 * here + ahead))


clues |= {
    "That is the best fixed rate for many steps. The best single step depends on the gradient.": (
        lambda right, X, y, *_: len(y) / np.sum(np.linalg.svdvals(X)[[0, -1]] ** 2)
    ),
}
cases = [
    (n * np.linalg.qr(noise((m, n)))[0], noise(m), noise(n)) for m, n in [(4, 1), (7, 2), (15, 4)]
]
lsq.require(best_rate, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: any bowl.
# BEGIN HIDDEN TESTS
cases = [(1 + noise((m, n)), noise(m), noise(n)) for m, n in [(5, 2), (9, 3), (30, 6)]]
lsq.require(best_rate, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 9. A sum in place of a mean (written, 3 marks)
#
# A program minimises the *sum* of squares, $\|Xw - y\|^2$, by gradient descent. On 100 rows it
# converges, with $\eta$ at half of its limit. You then give it 1,000 similar rows and the same
# $\eta$. To keep it simple, suppose that each old row now appears ten times. What happens, and why?
# What would have happened with the MSE as the loss?

# %% [markdown] tags=["written", "q9", "points=3"]
# The Hessian of the sum is $2X^\top X$. Ten copies of each row multiply it, and so every curvature,
# by 10. The limit $2/L$ falls to a tenth, so $\eta$ is now five times the limit, and descent
# diverges. The MSE divides by $m$, which also grows ten times. Its Hessian and gradient are
# unchanged, so descent would take exactly the same steps as before.
#
# **Rubric.**
#
# - 1 mark: the curvatures of the sum grow ten times.
# - 1 mark: $\eta$ is then above the limit, so descent diverges.
# - 1 mark: with the MSE nothing changes.

# %% [markdown]
# # Penalties and constraints

# %% [markdown]
# ## 10. Weight decay with a free intercept (5 marks)
#
# The first column of `X` is the ones, so `w[0]` is the intercept. Write
# `decay(X, y, lam, lr, steps)`, which returns the weights after `steps` steps of gradient descent,
# from $w = 0$, on
#
# $$\mathrm{MSE}(w) + \lambda\,(w_1^2 + w_2^2 + \cdots).$$
#
# The intercept is not penalised, $\lambda \ge 0$, and there is at least one step. In each step,
# find the whole gradient before you change any weight.


# %% tags=["answer", "q10", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def decay(X, y, lam, lr, steps):
    # BEGIN SOLUTION
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        gradient = 2 / len(y) * X.T @ (X @ w - y) + 2 * lam * np.r_[0, w[1:]]
        w = w - lr * gradient
    return w
    # END SOLUTION


# %% tags=["test", "q10", "points=1"]
examples = [
    ((np.array([[1.0, -1], [1, 1]]), np.array([-2.0, 2]), 0.5, 0.1, 2), [0, 0.68]),
    ((np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 0, 5]), 1.0, 0.15, 3), [0.798, 0.988]),
]
clues = {
    "Return all the weights, with the intercept first.": lambda right, *_: right[1:],
}
lsq.require(decay, examples, mistakes=clues)

# %% tags=["test", "q10", "points=2"]
# Hidden test, 2 marks: centred data.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(510).standard_normal


def data(m, n, mean):
    table = noise((m, n + 1))
    table += mean - table.mean(axis=0)
    return np.c_[np.ones(m), table[:, 1:]], table[:, 0]


def all_penalised(X, y, lam, lr, steps):
    best = lsq.fit_ridge(X, y, lam, intercept=False).coef
    shrink = (1 - 2 * lr * lam) * np.eye(len(best)) - 2 * lr / len(y) * X.T @ X
    return best - np.linalg.matrix_power(shrink, steps) @ best


def expected(X, y, lam, lr, steps):
    # The error from ridge's solution is multiplied by the same matrix at every step.
    fit = lsq.fit_ridge(X[:, 1:], y, lam)
    best = np.r_[fit.intercept, fit.coef]
    H = 2 / len(y) * X.T @ X + 2 * lam * np.diag(np.arange(len(best)) > 0)
    return best - np.linalg.matrix_power(np.eye(len(best)) - lr * H, steps) @ best


clues |= {
    "The slope of the penalty has a factor of 2.": (
        lambda right, X, y, lam, lr, steps: expected(X, y, lam / 2, lr, steps)
    ),
    "The penalty is missing from the gradient.": (
        lambda right, X, y, lam, lr, steps: expected(X, y, 0, lr, steps)
    ),
    "The intercept has been penalised too.": (
        lambda right, X, y, lam, lr, steps: all_penalised(X, y, lam, lr, steps)
    ),
}
cases = [(*data(m, n, 0), n / 4, 0.1, steps) for m, n, steps in [(5, 1, 3), (9, 2, 8), (25, 4, 60)]]
lsq.require(decay, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q10", "points=2"]
# Hidden test, 2 marks: any data.
# BEGIN HIDDEN TESTS
cases = [
    (*data(m, n, 0.7), lam, 0.08, m) for m, n, lam in [(6, 1, 2.0), (10, 3, 0.0), (40, 5, 0.6)]
]
lsq.require(decay, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 11. Stopping early (written, 4 marks)
#
# One standardised feature has the least-squares weight $z$, so that the MSE is $(w - z)^2$ plus a
# constant. Descent starts at $w = 0$, with $0 < \eta < \frac12$ and no penalty.
#
# (a) Show that after $k$ steps $w = \bigl(1 - (1 - 2\eta)^k\bigr)\,z$.
#
# (b) Ridge gives $z/(1 + \lambda)$. For $\eta = \frac14$, which $\lambda$ gives the same weight as
# one step? As three steps?
#
# (c) What does this suggest about the number of steps, and how should you choose it?

# %% [markdown] tags=["written", "q11", "points=4"]
# (a) The gradient is $2(w - z)$, so each step multiplies $w - z$ by $1 - 2\eta$. It starts at $-z$,
# so after $k$ steps $w - z = -(1 - 2\eta)^k z$.
#
# (b) One step gives $z/2$, as $\lambda = 1$ does. Three steps give $7z/8$, as $\lambda = 1/7$ does.
#
# (c) Stopping early shrinks the weight, as a penalty does, and fewer steps act like a larger
# $\lambda$. So the number of steps is a hyperparameter. Choose it by the error on a validation set,
# since the training error always prefers more.
#
# **Rubric.**
#
# - 1 mark: the formula, from the factor $1 - 2\eta$.
# - 1 mark: $\lambda = 1$ and $\lambda = 1/7$.
# - 1 mark: fewer steps act like a stronger penalty.
# - 1 mark: choose by validation.

# %% [markdown]
# ## 12. Weights that cannot be negative (a challenge, 5 marks)
#
# Some weights, such as the amounts in a mixture, cannot be negative. The proximal step suggests a
# method: take an ordinary step on the MSE, and then move to the nearest point that has no negative
# entry. This is **projected gradient descent**.
#
# Write `non_negative(X, y)`, which returns the weights $w \ge 0$ with the least MSE, right to at
# least eight digits. Choose the learning rate and the number of steps yourself. You may rely on
# $\kappa \le 100$, but the entries of `X` may be very large or very small. Take no more than 10,000
# steps.


# %% tags=["answer", "q12", "without=lstsq pinv solve inv nnls torch gradient_descent fit_linear fit_ridge"]
def non_negative(X, y):
    # BEGIN SOLUTION
    H, pull = 2 / len(y) * X.T @ X, 2 / len(y) * X.T @ y
    lr = 1 / np.linalg.eigvalsh(H)[-1]
    w = np.zeros(X.shape[1])
    for _ in range(2500):  # each step multiplies the error by at most 0.99
        w = np.maximum(w - lr * (H @ w - pull), 0)
    return w
    # END SOLUTION


# %% tags=["test", "q12", "points=1"]
examples = [
    ((np.array([[1.0, 0], [0, 2], [0, 0]]), np.array([3.0, -4, 1])), [3, 0]),
    ((np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([5.0, 3, -2])), [2, 0]),
]
clues = {
    "No weight has moved from zero. Check the direction of the step.": lambda right, *_: 0 * right,
}
lsq.require(non_negative, examples, mistakes=clues)

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: perpendicular columns.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(512).standard_normal


def mixture(m, n, kappa, size):
    U, V = (np.linalg.qr(noise((rows, n)))[0] for rows in (m, n))
    X = size * U * np.geomspace(1, kappa**0.5, n) @ V.T
    return X, X @ np.linspace(-1, 3, n) + 0.1 * size * noise(m)


def expected(X, y):
    # Try every choice of weights to hold at zero.
    n = X.shape[1]
    choices = (np.arange(2**n)[:, None] >> np.arange(n)) % 2
    fits = [np.linalg.lstsq(X * free, y)[0] * free for free in choices]
    return min((w for w in fits if w.min() >= 0), key=lambda w: np.linalg.norm(X @ w - y))


clues |= {
    "Negative weights were set to zero only at the end. Do it after every step, so that the others can adjust.": (
        lambda right, X, y: np.maximum(np.linalg.lstsq(X, y)[0], 0)
    ),
    "Some of the weights are negative.": lambda right, X, y: np.linalg.lstsq(X, y)[0],
}
cases = [mixture(m, n, 1, 2.0) for m, n in [(4, 2), (6, 3), (12, 5)]]
lsq.require(non_negative, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: any columns, in large or small units.
# BEGIN HIDDEN TESTS
cases = [mixture(m, n, 90, size) for m, n, size in [(6, 2, 1.0), (10, 4, 1e3), (20, 5, 1e-3)]]
lsq.require(non_negative, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS
