# %% [markdown]
# # Homework 1. Projection
#
# This set goes with chapter 1, *The geometry of projection*, and needs none of its "Going further".
# You start with one line in the plane, and end by ranking the teams of a league. Allow about three
# hours.
#
# **You may use** NumPy, including `np.linalg.norm` and `np.linalg.solve`. You may not use a
# ready-made least-squares solver, such as `np.linalg.lstsq`, `np.linalg.pinv`, `np.polyfit` or
# those in `lsq`.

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
# # Lines

# %% [markdown]
# ## 1. The cosine of an angle (5 marks)
#
# The angle $\theta$ between two vectors satisfies $u^\top v = \|u\|\,\|v\| \cos\theta$. Write
# `cosine(u, v)`, which returns $\cos\theta$. The vectors have the same number of entries, and
# neither is zero.


# %% tags=["answer", "q1", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def cosine(u, v):
    # BEGIN SOLUTION
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
examples = [
    ((np.array([3.0, 4]), np.array([5.0, 0])), 0.6),
    ((np.array([1.0, 2, 2]), np.array([2.0, -6, 3])), -0.19047619),
]
clues = {
    "Divide by the two lengths, and not by their squares.": (
        lambda right, u, v: right / np.sqrt((u @ u) * (v @ v))
    ),
    "That is the angle. Return its cosine.": lambda right, *_: np.arccos(right),
}
lsq.require(cosine, examples, mistakes=clues)

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: vectors of length 1.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(101).standard_normal


def expected(u, v):
    # The law of cosines, from the three sides of the triangle.
    a, b, c = np.sum(u**2), np.sum(v**2), np.sum((u - v) ** 2)
    return (a + b - c) / np.sqrt(4 * a * b)


cases = [tuple(v / np.linalg.norm(v) for v in noise((2, n))) for n in (2, 4, 9)]
lsq.require(cosine, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q1", "points=2"]
# Hidden test, 2 marks: vectors of any length.
# BEGIN HIDDEN TESTS
cases = [(3 * noise(n), noise(n) / 2) for n in (2, 5, 30)]
lsq.require(cosine, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. A spring (5 marks)
#
# You hang $m$ loads on a spring, one after another, and measure how far each stretches it. Hooke's
# law says that $\text{stretch} = x \cdot \text{load}$ for some number $x$, which gives $m$
# equations in one unknown. Write `spring(loads, stretches)`, which returns the least-squares
# $\bar x$, and then the residual vector: the measured stretches minus the fitted ones. Some loads
# may be zero, but not all of them.


# %% tags=["answer", "q2", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def spring(loads, stretches):
    # BEGIN SOLUTION
    x = (loads @ stretches) / (loads @ loads)
    return x, stretches - x * loads
    # END SOLUTION


# %% tags=["test", "q2", "points=1"]
examples = [
    ((np.array([1.0, 2]), np.array([3.0, 4])), (2.2, [0.8, -0.4])),
    ((np.array([0.0, 1, 3]), np.array([0.2, 0.4, 1.7])), (0.55, [0.2, -0.15, 0.05])),
]
clues = {
    "The residual is measured minus fitted.": lambda right, *_: (right[0], -right[1]),
}
lsq.require(spring, examples, mistakes=clues)

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: stretches that obey the law exactly.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(102).standard_normal


def expected(loads, stretches):
    x = np.linalg.lstsq(loads[:, None], stretches)[0][0]
    return x, stretches - x * loads


clues |= {
    "The total stretch over the total load is another estimate, and not the least-squares one.": (
        lambda right, loads, stretches: (
            sum(stretches) / sum(loads),
            stretches - loads * sum(stretches) / sum(loads),
        )
    ),
}
cases = [(np.arange(1.0, m), x * np.arange(1.0, m)) for m, x in [(4, 0.7), (6, 1.9), (12, 0.25)]]
lsq.require(spring, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q2", "points=2"]
# Hidden test, 2 marks: noisy stretches, and a load of zero.
# BEGIN HIDDEN TESTS
cases = [(np.arange(m) / 2, np.arange(m) + noise(m)) for m in (4, 7, 25)]
lsq.require(spring, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 3. A line that misses the origin (5 marks)
#
# The points $p + su$, for all numbers $s$, make a line through $p$ in the direction $u \ne 0$.
# Write `distance_to_line(b, p, u)`, the distance from the point `b` to the nearest point of that
# line. The three vectors have the same number of entries, which may be more than three.


# %% tags=["answer", "q3", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def distance_to_line(b, p, u):
    # BEGIN SOLUTION
    offset = b - p
    return np.linalg.norm(offset - (u @ offset) / (u @ u) * u)
    # END SOLUTION


# %% tags=["test", "q3", "points=1"]
examples = [
    ((np.array([4.0, 5]), np.array([1.0, 2]), np.array([2.0, 0])), 3),
    ((np.array([3.0, 0, 4]), np.array([1.0, 1, 0]), np.array([1.0, 2, 2])), 3.72678),
]
clues = {
    "That is the square of the distance.": lambda right, *_: right**2,
    "That is the distance to p, which is only one point of the line.": (
        lambda right, b, p, *_: np.linalg.norm(b - p)
    ),
}
lsq.require(distance_to_line, examples, mistakes=clues)

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: lines through the origin.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(103).standard_normal


def expected(b, p, u):
    return abs(np.linalg.qr(np.column_stack([u, b - p]))[1][1, 1])


cases = [(noise(n), np.zeros(n), noise(n)) for n in (2, 3, 6)]
lsq.require(distance_to_line, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q3", "points=2"]
# Hidden test, 2 marks: any line.
# BEGIN HIDDEN TESTS
cases = [(noise(n), 2 * noise(n), noise(n)) for n in (2, 4, 10)]
lsq.require(distance_to_line, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 4. What scaling changes (written, 4 marks)
#
# Two readings of one quantity give the equations $x = 1$ and $x = 3$.
#
# (a) Find the least-squares solution. Then multiply the first *equation* by 10, so that it reads
# $10x = 10$, and find it again. Why has it moved, although each equation says what it said before?
#
# (b) Now take any $A$ with independent columns, and multiply its first *column* by 10. What happens
# to the nearest point $A\bar x$, and to $\bar x$? Give a reason.

# %% [markdown] tags=["written", "q4", "points=4"]
# (a) With $a = (1, 1)$ and $b = (1, 3)$, $\bar x = 4/2 = 2$. With $a = (10, 1)$ and $b = (10, 3)$,
# $\bar x = 103/101 \approx 1.02$. The sum of squares is now $100(x - 1)^2 + (x - 3)^2$, so a miss
# in the first equation counts 100 times as much.
#
# (b) The columns have the same combinations as before, so the column space and its nearest point to
# $b$ are unchanged. To reach that point, $\bar x_1$ is divided by 10, and the other entries stay.
#
# **Rubric.**
#
# - 1 mark: both solutions, 2 and $103/101$.
# - 1 mark: the first miss is multiplied by 10, so its square counts 100 times.
# - 1 mark: $A\bar x$ stays, because the column space does.
# - 1 mark: only $\bar x_1$ changes, to a tenth.

# %% [markdown]
# # Planes

# %% [markdown]
# ## 5. A plane by hand (written, 4 marks)
#
# Let
#
# $$A = \begin{pmatrix} 1 & 0 \\ 1 & 1 \\ 0 & 1 \end{pmatrix}, \qquad b = \begin{pmatrix} 4 \\ 2 \\ 1 \end{pmatrix}.$$
#
# Without a computer, write down the normal equations and solve them. Find the nearest point
# $A\bar x$ and the residual $r$. Check that $r$ is perpendicular to both columns, and that
# $\|b\|^2 = \|A\bar x\|^2 + \|r\|^2$.

# %% [markdown] tags=["written", "q5", "points=4"]
# The normal equations are $2x_1 + x_2 = 6$ and $x_1 + 2x_2 = 3$, so $\bar x = (3, 0)$. Then
# $A\bar x = (3, 3, 0)$ and $r = (1, -1, 1)$. Its dot products with the columns are $1 - 1 = 0$ and
# $-1 + 1 = 0$. The squared lengths are $21 = 18 + 3$.
#
# **Rubric.**
#
# - 1 mark: the normal equations.
# - 1 mark: $\bar x = (3, 0)$.
# - 1 mark: the nearest point and the residual, from the student's own $\bar x$.
# - 1 mark: both checks, with their numbers.

# %% [markdown]
# ## 6. Perpendicular columns (5 marks)
#
# Suppose that the columns of $A$ are perpendicular to each other, and that none is zero. They need
# not have length 1. Work out what $A^\top A$ looks like, and you will see that each normal equation
# holds only one unknown. Write `separate(A, b)`, which returns the vector $\bar x$. In this
# question, do not use `np.linalg.solve` or `np.linalg.inv`.


# %% tags=["answer", "q6", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd solve inv"]
def separate(A, b):
    # BEGIN SOLUTION
    return A.T @ b / np.sum(A**2, axis=0)
    # END SOLUTION


# %% tags=["test", "q6", "points=1"]
examples = [
    ((np.array([[1.0, 1], [1, -1], [0, 0]]), np.array([5.0, 2, 7])), [3.5, 1.5]),
    ((np.array([[1.0, -2], [1, 0], [1, 2]]), np.array([1.0, 2, 6])), [3, 1.25]),
]
clues = {
    "That is the nearest point. Return the multiples of the columns that reach it.": (
        lambda right, A, *_: A @ right
    ),
}
lsq.require(separate, examples, mistakes=clues)

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: columns of length 1.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(106).standard_normal


def expected(A, b):
    return np.linalg.lstsq(A, b)[0]


clues |= {
    "That would be right for columns of length 1. What is on the diagonal of AᵀA?": (
        lambda right, A, *_: right * np.sum(A * A, axis=0)
    ),
}
cases = [(np.linalg.qr(noise((m, n)))[0], noise(m)) for m, n in [(4, 2), (6, 3), (9, 5)]]
lsq.require(separate, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q6", "points=2"]
# Hidden test, 2 marks: columns of any length.
# BEGIN HIDDEN TESTS
cases = [
    (np.linalg.qr(noise((m, n)))[0] * (3 + noise(n)), noise(m))
    for m, n in [(4, 1), (5, 3), (12, 6)]
]
lsq.require(separate, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 7. What a new column adds (5 marks)
#
# The columns of `A` are independent, but need not be perpendicular. The vector `c` is outside their
# column space. Split `c` into a part in the column space and a part perpendicular to it. Write
# `new_direction(A, c)`, which returns the perpendicular part, divided by its length.


# %% tags=["answer", "q7", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def new_direction(A, c):
    # BEGIN SOLUTION
    r = c - A @ np.linalg.solve(A.T @ A, A.T @ c)
    return r / np.linalg.norm(r)
    # END SOLUTION


# %% tags=["test", "q7", "points=1"]
examples = [
    ((np.array([[3.0], [4]]), np.array([1.0, 0])), [0.8, -0.6]),
    (
        (np.array([[1.0, 1], [0, 1], [0, 1], [0, 0]]), np.array([7.0, 3, -1, 1])),
        [0, 0.66666667, -0.66666667, 0.33333333],
    ),
]
clues = {
    "The direction is right. Now divide by the length.": lambda right, A, c: right * (right @ c),
    "The perpendicular part is c minus its projection, in that order.": lambda right, *_: -right,
}
lsq.require(new_direction, examples, mistakes=clues)

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: perpendicular columns.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(107).standard_normal


def expected(A, c):
    Q, R = np.linalg.qr(np.column_stack([A, c]))
    return Q[:, -1] * np.sign(R[-1, -1])


cases = [(2 * np.linalg.qr(noise((m, n)))[0], noise(m)) for m, n in [(3, 1), (5, 2), (8, 4)]]
lsq.require(new_direction, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q7", "points=2"]
# Hidden test, 2 marks: columns at any angle.
# BEGIN HIDDEN TESTS
cases = [(1 + noise((m, n)), noise(m)) for m, n in [(5, 2), (6, 3), (15, 7)]]
lsq.require(new_direction, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 8. A shadow is never longer (written, 4 marks)
#
# Let $P = A(A^\top A)^{-1}A^\top$, where $A$ has independent columns. Show that $\|Pb\| \le \|b\|$
# for every $b$. For exactly which $b$ are the two lengths equal, and for exactly which is $Pb = 0$?

# %% [markdown] tags=["written", "q8", "points=4"]
# Write $b = Pb + r$. The residual $r$ is perpendicular to the column space, which holds $Pb$. By
# Pythagoras, $\|b\|^2 = \|Pb\|^2 + \|r\|^2 \ge \|Pb\|^2$.
#
# The lengths are equal exactly when $r = 0$, that is, when $b$ is in the column space. If $Pb = 0$,
# then $b = r$ is perpendicular to every column. Conversely, if $A^\top b = 0$, the formula gives
# $Pb = 0$.
#
# **Rubric.**
#
# - 1 mark: splits $b$ into $Pb$ and $r$, and says why they are perpendicular.
# - 1 mark: the inequality, from Pythagoras.
# - 1 mark: equal lengths exactly for $b$ in the column space.
# - 1 mark: $Pb = 0$ exactly for $b$ perpendicular to every column.

# %% [markdown]
# # Ranking a league
#
# The teams of a league are numbered from 0. Give team $j$ a **rating** $x_j$. If a match ends with
# the home team ahead by a **margin** of 3 goals, we would like $x_\text{home} - x_\text{away} = 3$.
# A home defeat has a negative margin. Each match gives one such equation, and together they are
# $Ax = b$. Results are not consistent, so we use least squares.

# %% [markdown]
# ## 9. The matrix of matches (5 marks)
#
# Match $i$ has the home team `home[i]` and a different away team, `away[i]`. Both arrays hold
# integers. Write `match_matrix(home, away, teams)`, which returns $A$, with one row for each match
# and `teams` columns. Two teams may meet more than once, and a team may not have played yet.


# %% tags=["answer", "q9", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def match_matrix(home, away, teams):
    # BEGIN SOLUTION
    unit = np.eye(teams)
    return unit[home] - unit[away]
    # END SOLUTION


# %% tags=["test", "q9", "points=1"]
examples = [
    ((np.array([0, 1, 0]), np.array([1, 2, 2]), 3), [[1, -1, 0], [0, 1, -1], [1, 0, -1]]),
    ((np.array([2, 0]), np.array([0, 2]), 4), [[-1, 0, 1, 0], [1, 0, -1, 0]]),
]
clues = {
    "The home team has the plus sign.": lambda right, *_: -right,
    "There is a row for each match, and a column for each team.": lambda right, *_: right.T,
}
lsq.require(match_matrix, examples, mistakes=clues)

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: every team has played.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(109).standard_normal


def expected(home, away, teams):
    return [
        [(j == h) * 1 - (j == a) for j in range(teams)] for h, a in zip(home, away, strict=True)
    ]


cases = [(*np.nonzero(1 - np.eye(n)), n) for n in (2, 4, 5)]
lsq.require(match_matrix, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q9", "points=2"]
# Hidden test, 2 marks: repeated matches, and teams that have not played.
# BEGIN HIDDEN TESTS
cases = [(np.arange(m) % 4, (np.arange(m) + 1) % 4, n) for m, n in [(1, 5), (9, 4), (11, 7)]]
lsq.require(match_matrix, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# ## 10. What the matches cannot tell (written, 4 marks)
#
# (a) Show that the columns of a matrix of matches are never independent. What does this mean for
# the ratings?
#
# (b) Teams 0 and 1 have played only each other, and so have teams 2 and 3. You fix $x_0 = 0$. Is
# there now just one least-squares solution? Which comparisons between teams can you make?

# %% [markdown] tags=["written", "q10", "points=4"]
# (a) Each row holds one 1 and one −1, so the columns add up to zero. Adding the same number to
# every rating therefore leaves $Ax$ as it was. The matches fix only differences between ratings,
# and $A^\top A$ has no inverse.
#
# (b) No. Adding a number to $x_2$ and $x_3$ alone changes no predicted margin, and keeps $x_0 = 0$.
# We can compare 0 with 1, and 2 with 3, but no team of one pair with a team of the other.
#
# **Rubric.**
#
# - 1 mark: the columns add up to zero.
# - 1 mark: a common shift changes nothing, so only differences are fixed.
# - 1 mark: in (b), names a change that keeps both $Ax$ and $x_0$.
# - 1 mark: comparisons hold only within each pair.

# %% [markdown]
# ## 11. The ratings (5 marks)
#
# Write `ratings(A, margins)`, which returns the least-squares ratings that add up to zero. `A` is a
# matrix of matches, and any two teams are linked by some chain of matches. Some teams may have
# played more often than others.
#
# `np.linalg.solve` cannot use $A^\top A$ as it stands. So first fix team 0's rating at zero and
# solve for the others. Then shift all the ratings by the same amount.


# %% tags=["answer", "q11", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def ratings(A, margins):
    # BEGIN SOLUTION
    others = A[:, 1:]
    x = np.r_[0, np.linalg.solve(others.T @ others, others.T @ margins)]
    return x - x.mean()
    # END SOLUTION


# %% tags=["test", "q11", "points=1"]
examples = [
    (
        (np.array([[1.0, -1, 0], [0, 1, -1], [1, 0, -1]]), np.array([2.0, 1, 0])),
        [0.66666667, -0.33333333, -0.33333333],
    ),
    ((np.array([[1.0, -1, 0], [0, 1, -1], [0, -1, 1]]), np.array([3.0, 2, -1])), [2.5, -0.5, -2]),
]
clues = {
    "Team 0 is still at zero. Shift the ratings so that they add up to zero.": (
        lambda right, *_: right - right[0]
    ),
}
lsq.require(ratings, examples, mistakes=clues)

# %% tags=["test", "q11", "points=2"]
# Hidden test, 2 marks: every pair meets once.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(111).standard_normal


def league(n, home, away):
    return np.eye(n)[home] - np.eye(n)[away], 3 * noise(len(home))


def expected(A, margins):
    # The shortest solution is the one that adds up to zero.
    return np.linalg.lstsq(A, margins)[0]


clues |= {
    "Total margins take no account of how strong the opponents were.": (
        lambda right, A, margins: A.T @ margins / len(right)
    ),
}
cases = [league(n, *np.triu_indices(n, 1)) for n in (2, 4, 6)]
lsq.require(ratings, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q11", "points=2"]
# Hidden test, 2 marks: uneven numbers of matches.
# BEGIN HIDDEN TESTS
cases = [league(n, np.r_[1:n, 2:n, 1], np.r_[: n - 1, [0] * (n - 1)]) for n in (4, 5, 12)]
lsq.require(ratings, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% [markdown]
# # Many lines at once

# %% [markdown]
# ## 12. Where the bearings meet (a challenge, 5 marks)
#
# Several observers point at a distant fire. Observer $i$ stands at `points[i]` and points along
# `directions[i]`, which is not zero but may have any length. That gives a line, which runs both
# ways. The lines do not quite meet, and they are not all parallel.
#
# Write `meeting_point(points, directions)`, which returns the point whose squared distances to the
# lines have the least sum. Both arrays have a row for each observer, and two or more columns.
#
# *To start:* write the vector from the nearest point of line $i$ to a point $x$ as a matrix times
# $x - p_i$, where $p_i$ is `points[i]`. You would like all these vectors to be zero.


# %% tags=["answer", "q12", "without=lstsq pinv polyfit fit_linear project solve_normal solve_qr solve_svd"]
def meeting_point(points, directions):
    # BEGIN SOLUTION
    n = points.shape[1]
    blocks = [np.eye(n) - np.outer(u, u) / (u @ u) for u in directions]
    A = np.vstack(blocks)
    b = np.concatenate([block @ p for block, p in zip(blocks, points, strict=True)])
    return np.linalg.solve(A.T @ A, A.T @ b)
    # END SOLUTION


# %% tags=["test", "q12", "points=1"]
examples = [
    ((np.array([[0.0, 1], [3, 0]]), np.array([[2.0, 0], [0, 5]])), [3, 1]),
    ((np.array([[0.0, 0], [0, 1], [4, 0]]), np.array([[1.0, 0], [0, 2], [-1, 1]])), [1, 1]),
]
clues = {
    "That point is nearest to the observers. Measure to their lines.": (
        lambda right, points, *_: points.mean(axis=0)
    ),
}
lsq.require(meeting_point, examples, mistakes=clues)

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: directions of length 1.
# BEGIN HIDDEN TESTS
noise = np.random.default_rng(112).standard_normal


def unit_rows(M):
    return M / np.linalg.norm(M, axis=1, keepdims=True)


def expected(points, directions):
    # Solve for the point and for a step along every line, all at once.
    m, n = points.shape
    steps = np.repeat(np.eye(m), n, axis=0) * directions.reshape(-1, 1)
    return np.linalg.lstsq(np.hstack([np.tile(np.eye(n), (m, 1)), steps]), points.ravel())[0][:n]


cases = [(3 * noise(shape), unit_rows(noise(shape))) for shape in [(4, 2), (3, 3), (7, 3)]]
lsq.require(meeting_point, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS

# %% tags=["test", "q12", "points=2"]
# Hidden test, 2 marks: directions of any length.
# BEGIN HIDDEN TESTS
cases = [(3 * noise(shape), 2 * noise(shape)) for shape in [(5, 2), (2, 3), (9, 4)]]
lsq.require(meeting_point, [(case, expected(*case)) for case in cases], mistakes=clues)
# END HIDDEN TESTS
