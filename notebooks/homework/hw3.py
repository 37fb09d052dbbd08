# %% [markdown]
# # Homework 3. The SVD and the pseudoinverse
#
# This set goes with chapter 5, *The pseudoinverse*, and needs none of its "Going further". It asks
# what a set of measurements can tell you, and what it cannot. Allow about three hours.
#
# **You may use** NumPy, including `np.linalg.svd` and `np.linalg.svdvals`. You may use
# `np.linalg.pinv` and `np.linalg.lstsq` only in the last part, which says so. Do not use SciPy, or
# the solvers in `lsq` or any other library.
#
# $A$ has $m$ rows and $n$ columns. Unless a question says otherwise, it may be tall, square or
# wide, and it may be rank-deficient, but it is not all zeros. To find its rank, count the singular
# values above $10^{-10}\sigma_1$. Remember that `np.linalg.svd` returns $V^\top$, whose *rows* are
# the $v_i$.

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
# # Reading an SVD

# %% [markdown]
# ## 1. The first terms (5 marks)
#
# Write `first_terms(A, k)`, the $m \times n$ matrix $\sum_{i=1}^{k} \sigma_i u_i v_i^\top$. Here
# $1 \le k \le \min(m, n)$, and the singular values are all different.


# %% tags=["answer", "q1", "without=lstsq pinv null_space project solve_svd"]
def first_terms(A, k):
    # BEGIN SOLUTION
    U, sigma, Vt = np.linalg.svd(A)
    return (U[:, :k] * sigma[:k]) @ Vt[:k]
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    ((np.array([[2.0, 1], [1, 2]]), 1), [[1.5, 1.5], [1.5, 1.5]]),
    ((np.array([[3.0, 0], [4, 5], [0, 0]]), 1), [[1.5, 1.5], [4.5, 4.5], [0, 0]]),
]
clues = {
    "That is the sum of all the terms. Keep only the first k.": lambda right, A, *_: A,
    "Those are the terms that should be left out.": lambda right, A, *_: A - right,
}
lsq.require(first_terms, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: matrices of the form MMᵀ.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(301).standard_normal


def symmetric(n):
    M = noise((n, n))
    return M @ M.T


def expected(A, k):
    V = np.linalg.eigh(A.T @ A)[1][:, -k:]
    return A @ V @ V.T


cases = [(symmetric(n), k) for n, k in [(2, 1), (4, 2), (6, 3)]]
lsq.require(first_terms, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: tall, square and wide matrices.
# BEGIN HIDDEN TESTS
cases = [(noise((m, n)), k) for m, n, k in [(4, 4, 2), (7, 3, 3), (3, 6, 2)]]
lsq.require(first_terms, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. An SVD by hand (written, 4 marks)
#
# Every row of $A$ is a multiple of $(3, 4)$:
#
# $$A = \begin{pmatrix} 3 & 4 \\ 6 & 8 \\ 6 & 8 \end{pmatrix}, \qquad b = \begin{pmatrix} 5 \\ 10 \\ 25 \end{pmatrix}.$$
#
# Without a computer, write $A$ as $\sigma_1 u_1 v_1^\top$, with $u_1$ and $v_1$ of length 1. Find
# $x^+ = A^+b$, all the other least-squares solutions, and their residual.

# %% [markdown] tags=["written", "q2", "points=4"]
# $A$ is the column $(1, 2, 2)$ times the row $(3, 4)$, whose lengths are 3 and 5. So
# $\sigma_1 = 15$, $u_1 = (1, 2, 2)/3$ and $v_1 = (3, 4)/5$.
#
# Then $u_1^\top b = 25$, and $x^+ = \frac{25}{15} v_1 = (1,\ \frac43)$. The null space is the line
# along $(4, -3)$, so the solutions are $x^+ + t\,(4, -3)$ for every $t$. All have
# $Ax = \frac{25}3 (1, 2, 2)$, and the residual $\frac13(-10, -20, 25)$.
#
# **Rubric.**
#
# - 1 mark: $\sigma_1$, $u_1$ and $v_1$. The signs of both vectors may be reversed.
# - 1 mark: $x^+ = (1,\ 4/3)$.
# - 1 mark: adds every multiple of $(4, -3)$.
# - 1 mark: the residual, from the student's own $x^+$.

# %% [markdown]
# ## 3. What no x can reach (5 marks)
#
# Write `least_residual(A, b)`, the least possible value of $\|b - Ax\|$. You can find it from the
# left singular vectors, without finding $x$. Which of them span the column space?


# %% tags=["answer", "q3", "without=lstsq pinv null_space project solve_svd"]
def least_residual(A, b):
    # BEGIN SOLUTION
    U, sigma, _ = np.linalg.svd(A)
    k = np.sum(sigma > 1e-10 * sigma[0])
    return np.linalg.norm(U[:, k:].T @ b)
    # END SOLUTION


# %% tags=["test", "q3", "points=1"]
examples = [
    ((np.array([[1.0, 0], [0, 2], [0, 0]]), np.array([5.0, 6, -3])), 3),
    ((np.array([[1.0, 2], [2, 4]]), np.array([3.0, 1])), 2.236068),
]
clues = {
    "That is the square of the length.": lambda right, *_: right**2,
    "That is the length of the part that can be reached.": (
        lambda right, A, b: np.sqrt(b @ b - right**2)
    ),
}
lsq.require(least_residual, examples, mistakes=clues)

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: full column rank.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(303).standard_normal


def expected(A, b):
    return np.linalg.norm(b - A @ np.linalg.lstsq(A, b, rcond=1e-10)[0])


cases = [(noise((m, n)), noise(m)) for m, n in [(3, 1), (5, 3), (12, 4)]]
lsq.require(least_residual, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: rank-deficient matrices.
# BEGIN HIDDEN TESTS
cases = [(noise((m, k)) @ noise((k, n)), noise(m)) for m, k, n in [(4, 2, 4), (8, 2, 3), (3, 1, 6)]]
lsq.require(least_residual, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 4. What no measurement can see (5 marks)
#
# Write `null_projector(A)`, the $n \times n$ matrix that projects any $x$ onto the null space of
# $A$. With full column rank it is all zeros.


# %% tags=["answer", "q4", "without=lstsq pinv null_space project solve_svd"]
def null_projector(A):
    # BEGIN SOLUTION
    _, sigma, Vt = np.linalg.svd(A)
    unseen = Vt[np.sum(sigma > 1e-10 * sigma[0]) :]
    return unseen.T @ unseen
    # END SOLUTION


# %% tags=["test", "q4", "points=1"]
examples = [
    ((np.array([[1.0, 3], [2, 6]]),), [[0.9, -0.3], [-0.3, 0.1]]),
    ((np.array([[1.0, 1, 0]]),), [[0.5, -0.5, 0], [-0.5, 0.5, 0], [0, 0, 1]]),
]
clues = {
    "That projects onto the row space. The null space is perpendicular to it.": (
        lambda right, *_: np.eye(len(right)) - right
    ),
}
lsq.require(null_projector, examples, mistakes=clues)

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: tall and square matrices.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(304).standard_normal


def expected(A):
    return (np.eye(A.shape[1]) - np.linalg.pinv(A, 1e-10) @ A).round(12)


cases = [(noise((m, k)) @ noise((k, n)),) for m, k, n in [(5, 2, 3), (4, 1, 4), (6, 3, 3)]]
lsq.require(null_projector, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q4", "points=2"]
# Hidden test, 2 marks: wide matrices.
# BEGIN HIDDEN TESTS
cases = [(noise((m, k)) @ noise((k, n)),) for m, k, n in [(2, 2, 4), (3, 2, 5), (4, 4, 9)]]
lsq.require(null_projector, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 5. A basket that was never weighed (5 marks)
#
# Row $i$ of $A$ says how many of each fruit were in basket $i$, and $b_i$ is what the scales read.
# A new basket holds $c_j$ of fruit $j$, so its weight is $c^\top x$. Even when the least-squares
# solutions $x$ differ, they may all agree on $c^\top x$.
#
# Write `basket(A, b, c)`, which returns that weight if they all agree, and `np.nan` if they do not.
# The vector `c` is not zero.
#
# *To start:* split `c` into a part in the row space and a part in the null space. Because of
# rounding, treat a part as zero if its length is below $10^{-8}\|c\|$.


# %% tags=["answer", "q5", "without=lstsq pinv null_space project solve_svd"]
def basket(A, b, c):
    # BEGIN SOLUTION
    U, sigma, Vt = np.linalg.svd(A)
    k = np.sum(sigma > 1e-10 * sigma[0])
    if np.linalg.norm(Vt[k:] @ c) >= 1e-8 * np.linalg.norm(c):
        return np.nan
    return c @ Vt[:k].T @ (U[:, :k].T @ b / sigma[:k])
    # END SOLUTION


# %% tags=["test", "q5", "points=1"]
examples = [
    ((np.array([[1.0, 1, 0], [0, 1, 1]]), np.array([3.0, 5]), np.array([1.0, 3, 2])), 13),
    ((np.array([[1.0, 1, 0], [0, 1, 1]]), np.array([3.0, 5]), np.array([1.0, 0, 1])), np.nan),
]
clues = {
    "Every solution gives this basket the same weight, although the solutions differ.": (
        lambda right, *_: np.nan
    ),
}
lsq.require(basket, examples, mistakes=clues)

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: weights that are determined.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(305).standard_normal


def weighings(m, k, n, stray):
    A = noise((m, k)) @ noise((k, n))
    return A, noise(m), noise(m) @ A + stray * noise(n)


def expected(A, b, c):
    if np.linalg.matrix_rank(np.vstack([A, c]), rtol=1e-10) > np.linalg.matrix_rank(A, rtol=1e-10):
        return np.nan
    return c @ np.linalg.lstsq(A, b, rcond=1e-10)[0]


clues |= {
    "That is what the shortest solution says, but other solutions disagree.": (
        lambda right, A, b, c: c @ np.linalg.pinv(A, 1e-10) @ b
    ),
}
cases = [weighings(*shape, 0) for shape in [(5, 3, 3), (4, 2, 3), (2, 2, 5)]]
lsq.require(basket, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q5", "points=2"]
# Hidden test, 2 marks: weights that may not be.
# BEGIN HIDDEN TESTS
cases = [weighings(*shape, stray) for shape in [(6, 2, 4), (3, 3, 7)] for stray in (1, 0)]
lsq.require(basket, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 6. When the solutions agree (written, 4 marks)
#
# (a) Show that all the least-squares solutions of $Ax = b$ give the same $c^\top x$ if and only if
# $c$ is in the row space of $A$. You may use that the row space holds exactly the vectors that are
# perpendicular to the null space.
#
# (b) In every row of a training set, a person's height appears in metres and also in centimetres.
# Can the model's two weights be trusted? Can its prediction for a new person?

# %% [markdown] tags=["written", "q6", "points=4"]
# (a) The solutions are $x^+ + z$, for all $z$ in the null space, and
# $c^\top(x^+ + z) = c^\top x^+ + c^\top z$. If $c$ is in the row space, then $c^\top z = 0$ for
# every such $z$, and all agree. If it is not, some $z$ has $c^\top z \ne 0$, and then $x^+$ and
# $x^+ + z$ disagree.
#
# (b) The separate weights mean nothing: adding 100 to the first and taking 1 from the second
# changes no fitted value. A new person's row has the same ratio of 1 to 100, so it is perpendicular
# to that change. If there is no other dependence among the columns, it lies in the row space, and
# every solution gives the same prediction.
#
# **Rubric.**
#
# - 1 mark: the solutions differ by vectors of the null space.
# - 1 mark: both directions of the proof.
# - 1 mark: the two weights are not determined.
# - 1 mark: the prediction is, because the new row has the same dependence.

# %% [markdown]
# # Noise

# %% [markdown]
# ## 7. The worst noise (5 marks)
#
# The truncated solution with $k$ terms is $x_k = \sum_{i \le k} (u_i^\top b / \sigma_i)\,v_i$.
# Someone adds to $b$ a vector $e$ of length `size`, in whichever direction moves $x_k$ furthest.
# Write `worst_change(A, k, size)`, the distance that $x_k$ then moves. The number of terms, `k`, is
# from 1 to the rank of `A`, and `size` is positive.


# %% tags=["answer", "q7", "without=lstsq pinv null_space project solve_svd"]
def worst_change(A, k, size):
    # BEGIN SOLUTION
    sigma = np.linalg.svdvals(A)
    return size / sigma[k - 1]
    # END SOLUTION


# %% tags=["test", "q7", "points=1"]
examples = [
    ((np.array([[4.0, 0, 0], [0, 0.5, 0], [0, 0, 0.01]]), 2, 0.1), 0.2),
    ((np.array([[3.0, 0], [4, 5], [0, 0]]), 2, 2.0), 0.89442719),
]
clues = {
    "The solution divides by each singular value, and does not multiply.": (
        lambda right, A, k, size: size**2 / right
    ),
    "That is for noise of length 1.": lambda right, A, k, size: right / size,
}
lsq.require(worst_change, examples, mistakes=clues)

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: every term is kept.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(307).standard_normal


def expected(A, k, size):
    V = np.linalg.eigh(A.T @ A)[1][:, -k:]
    return size * np.linalg.norm(np.linalg.pinv(A @ V), 2)


cases = [(noise((m, n)), n, 0.1 * m) for m, n in [(3, 2), (4, 4), (9, 5)]]
lsq.require(worst_change, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: some terms are left out.
# BEGIN HIDDEN TESTS
cases = [(noise((m, n)), k, 0.03 * m) for m, n, k in [(5, 3, 1), (4, 7, 3), (10, 8, 5)]]
lsq.require(worst_change, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 8. An inverse with a limit (5 marks)
#
# Write `careful_inverse(A, gain)`, the $n \times m$ matrix that takes $b$ to a truncated solution.
# Keep as many terms as you can, but no change in $b$ may move the solution by more than `gain`
# times that change's length. The number `gain` is positive, and no term is exactly at this limit.
# If no term can be kept, return zeros.


# %% tags=["answer", "q8", "without=lstsq pinv null_space project solve_svd"]
def careful_inverse(A, gain):
    # BEGIN SOLUTION
    U, sigma, Vt = np.linalg.svd(A)
    k = np.sum(sigma > 1 / gain)
    return (Vt[:k].T / sigma[:k]) @ U[:, :k].T
    # END SOLUTION


# %% tags=["test", "q8", "points=1"]
examples = [
    (
        (np.array([[4.0, 0, 0], [0, 0.5, 0], [0, 0, 0.01]]), 3.0),
        [[0.25, 0, 0], [0, 2, 0], [0, 0, 0]],
    ),
    (
        (np.array([[2.0, 1], [1, 2], [0, 0]]), 0.5),
        [[0.16666667, 0.16666667, 0], [0.16666667, 0.16666667, 0]],
    ),
]
clues = {
    "The inverse takes b to x, so it has n rows and m columns.": lambda right, *_: right.T,
}
lsq.require(careful_inverse, examples, mistakes=clues)

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: a largest singular value of 1.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(308).standard_normal


def stretching(m, n, sigma):
    U, V = (np.linalg.qr(noise((size, len(sigma))))[0] for size in (m, n))
    return U * sigma @ V.T


def expected(A, gain):
    return np.linalg.pinv(A, rcond=1 / (gain * np.linalg.norm(A, 2)))


cases = [
    (stretching(m, n, [1, 0.3, 0.02]), gain) for m, n, gain in [(3, 3, 2), (5, 4, 9), (4, 6, 80)]
]
lsq.require(careful_inverse, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q8", "points=2"]
# Hidden test, 2 marks: any singular values.
# BEGIN HIDDEN TESTS
cases = [
    (stretching(m, n, [9, 2, 0.1]), gain) for m, n, gain in [(6, 3, 0.7), (3, 5, 20), (4, 4, 0.05)]
]
lsq.require(careful_inverse, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 9. Is a term worth keeping? (written, 4 marks)
#
# A square matrix has the singular values $(2,\ 0.1,\ 0.001)$. The true $x$ has $v_i^\top x = 1$ for
# each $i$. You measure $b = Ax + e$, and the noise has $u_i^\top e = 0.01$ for each $i$.
#
# Find the squared error $\|x_k - x\|^2$ of the truncated solution for $k = 1, 2, 3$. Which $k$ is
# best? Which has the smallest residual? Give a general rule for when keeping term $i$ lowers the
# error.

# %% [markdown] tags=["written", "q9", "points=4"]
# A term that is kept adds $(u_i^\top e/\sigma_i)^2$ to the squared error: $0.000025$, $0.01$ and
# $100$ for the three terms. A term that is left out adds $(v_i^\top x)^2 = 1$. So the squared
# errors are $2.000025$, $1.010025$ and $100.010025$, and $k = 2$ is best. The residual is smallest,
# in fact zero, at $k = 3$.
#
# Term $i$ is worth keeping when $|u_i^\top e| < \sigma_i\,|v_i^\top x|$: along $u_i$, the
# measurement holds more signal than noise.
#
# **Rubric.**
#
# - 1 mark: counts both the noise in kept terms and the signal in lost ones.
# - 1 mark: about 2.00, 1.01 and 100.01, so $k = 2$.
# - 1 mark: the smallest residual is at $k = 3$.
# - 1 mark: the rule, in any equivalent form.

# %% [markdown]
# # Choosing among solutions
#
# In this part you may use `np.linalg.lstsq` and `np.linalg.pinv`. Give them `rcond=1e-10`, so that
# they count the singular values as you did above.

# %% [markdown]
# ## 10. A picture from its sums (5 marks)
#
# A scanner cannot see the entries of a $p \times q$ picture. It measures only the sum of each row
# and the sum of each column, which gives $p + q$ equations in $pq$ unknowns. Write
# `from_sums(row_sums, column_sums)`, which returns the minimum-norm least-squares solution, as a
# $p \times q$ array. The sums may be noisy, so that no picture fits them exactly.


# %% tags=["answer", "q10"]
def from_sums(row_sums, column_sums):
    # BEGIN SOLUTION
    p, q = len(row_sums), len(column_sums)
    A = np.vstack([np.repeat(np.eye(p), q, axis=1), np.tile(np.eye(q), p)])
    return np.linalg.lstsq(A, np.r_[row_sums, column_sums])[0].reshape(p, q)
    # END SOLUTION


# %% tags=["test", "q10", "points=1"]
examples = [
    ((np.array([3.0, 7]), np.array([4.0, 6])), [[1, 2], [3, 4]]),
    ((np.array([6.0, 3]), np.array([1.0, 2, 1])), [[1.5, 2, 1.5], [0.5, 1, 0.5]]),
]
clues = {
    "Give the solution the shape of the picture.": lambda right, *_: right.ravel(),
    "Rows and columns have changed places.": lambda right, *_: right.T,
}
lsq.require(from_sums, examples, mistakes=clues)

# %% tags=["test", "q10", "points=2"]
# Hidden test, 2 marks: square pictures.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(310).standard_normal


def expected(row_sums, column_sums):
    # Share the disagreement among the sums, and then spread each sum evenly.
    p, q = len(row_sums), len(column_sums)
    excess = (row_sums.sum() - column_sums.sum()) / (p + q)
    rows, columns = row_sums - excess, column_sums + excess
    return rows[:, None] / q + columns / p - rows.sum() / (p * q)


cases = [(5 + noise(p), 5 + noise(p)) for p in (2, 3, 5)]
lsq.require(from_sums, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q10", "points=2"]
# Hidden test, 2 marks: pictures of any shape.
# BEGIN HIDDEN TESTS
cases = [(q + noise(p), p + noise(q)) for p, q in [(1, 3), (4, 2), (3, 7)]]
lsq.require(from_sums, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 11. What the scanner misses (written, 3 marks)
#
# A $2 \times 2$ picture is measured by its two row sums and its two column sums. Find a picture,
# not all zeros, whose four sums are zero. What is the rank of the $4 \times 4$ matrix of this
# problem, and why? Would more accurate measurements of the same sums let you recover every picture?

# %% [markdown] tags=["written", "q11", "points=3"]
# The picture $\begin{pmatrix} 1 & -1 \\ -1 & 1 \end{pmatrix}$ has four zero sums. Its multiples are
# the whole null space, since once one entry is chosen, the zero sums fix the other three. So the
# rank is $4 - 1 = 3$. Accuracy does not help: two pictures that differ by this pattern have exactly
# the same sums. We need another kind of measurement, such as the sum along a diagonal.
#
# **Rubric.**
#
# - 1 mark: the pattern, or a multiple of it.
# - 1 mark: rank 3, with a reason.
# - 1 mark: no, because a change in the null space leaves even exact measurements as they were.

# %% [markdown]
# ## 12. The cheapest solution (a challenge, 5 marks)
#
# The shortest solution treats all the unknowns alike. Suppose instead that unknown $j$ has a cost
# $c_j > 0$. Write `cheapest(A, b, costs)`, which returns the least-squares solution with the least
# $\sum_j c_j x_j^2$.
#
# *To start:* change the units of each unknown, so that this sum becomes a squared length.


# %% tags=["answer", "q12"]
def cheapest(A, b, costs):
    # BEGIN SOLUTION
    scale = np.sqrt(costs)
    return np.linalg.lstsq(A / scale, b, rcond=1e-10)[0] / scale
    # END SOLUTION


# %% tags=["test", "q12", "points=1"]
examples = [
    ((np.array([[1.0, 1]]), np.array([10.0]), np.array([1.0, 4])), [8, 2]),
    (
        (
            np.array([[1.0, 2, 0], [1, 2, 0], [0, 1, 1]]),
            np.array([3.0, 5, 1]),
            np.array([2.0, 1, 3]),
        ),
        [0.83333333, 1.5833333, -0.58333333],
    ),
]
clues = {
    "That is the solution in the new units. Change it back.": (
        lambda right, A, b, costs: right * costs**0.5
    ),
}
lsq.require(cheapest, examples, mistakes=clues)

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: equal costs.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(312).standard_normal


def system(m, k, n):
    return noise((m, k)) @ noise((k, n)), noise(m)


def expected(A, b, costs):
    # From the shortest solution, move within the null space.
    x = np.linalg.pinv(A, 1e-10) @ b
    N = np.linalg.svd(A)[2][np.linalg.matrix_rank(A, rtol=1e-10) :].T
    return x - N @ np.linalg.solve(N.T * costs @ N, N.T @ (costs * x))


cases = [(*system(m, k, n), np.full(n, 2.5)) for m, k, n in [(2, 2, 4), (5, 2, 3), (4, 3, 6)]]
lsq.require(cheapest, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: any costs.
# BEGIN HIDDEN TESTS
cases = [
    (*system(m, k, n), np.exp(noise(n))) for m, k, n in [(2, 2, 5), (6, 2, 4), (5, 3, 3), (4, 3, 8)]
]
lsq.require(cheapest, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS
