# %% [markdown] slideshow={"slide_type": "slide"}
# # 1. The geometry of projection
#
# Find a line, $\text{height} = x_1 + x_2 t$, that has height 2 at $t = 1$, height 1 at $t = -1$,
# and height 3 at $t = 1$ again. Each of these three points gives one equation for the intercept
# $x_1$ and the slope $x_2$:
#
# $$\begin{aligned} x_1 + x_2 &= 2 \\ x_1 - x_2 &= 1 \\ x_1 + x_2 &= 3 \end{aligned}
# \qquad\text{or}\qquad
# \underbrace{\begin{pmatrix} 1 & 1 \\ 1 & -1 \\ 1 & 1 \end{pmatrix}}_{A}
# \underbrace{\begin{pmatrix} x_1 \\ x_2 \end{pmatrix}}_{x} =
# \underbrace{\begin{pmatrix} 2 \\ 1 \\ 3 \end{pmatrix}}_{b}.$$
#
# The first and the last equation contradict each other. The system is **inconsistent**: there is no
# such line.
#
# **If no $x$ makes $Ax$ equal to $b$, which $x$ brings it nearest?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** picture a least-squares problem, derive its equations from one right
# angle, and solve a small one by hand.
#
# **You need** to multiply a matrix by a vector, and to transpose a matrix.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import projection_geometry as figures

np.set_printoptions(precision=4, suppress=True)

t = np.array([1, -1, 1])
b = np.array([2, 1, 3])
A = np.column_stack([np.ones(3), t])

# %% [markdown] slideshow={"slide_type": "slide"}
# Three facts about vectors carry the whole chapter.
#
# - The **dot product** of $u$ and $v$ is $u^\top v = u_1v_1 + u_2v_2 + \cdots$, and the **length**
#   of $v$ is $\|v\| = \sqrt{v^\top v}$. The distance between two points is the length of their
#   difference.
# - Two vectors are **perpendicular**, or **orthogonal**, when $u^\top v = 0$.
# - Multiplying out gives $\|u + v\|^2 = \|u\|^2 + 2\,u^\top v + \|v\|^2$. For perpendicular vectors
#   the middle term is zero, and what is left is **Pythagoras' theorem**, in any number of
#   dimensions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. The nearest point on a line
#
# Start with something smaller: two equations, and one unknown number $x$.
#
# $$x \begin{pmatrix} 2 \\ 1 \end{pmatrix} = \begin{pmatrix} 2 \\ 3.5 \end{pmatrix},
# \qquad\text{or}\qquad xa = b.$$
#
# As $x$ varies, the point $xa$ runs along a line through the origin. But $b$ is not on that line.
# The miss is called the **residual**, $r = b - xa$.
#
# **Predict.** The first equation wants $x = 1$ and the second wants $x = 3.5$. Which $x$ brings
# $xa$ nearest to $b$: their average, 2.25, or something smaller, or something larger?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **x** until the dashed residual is shortest. At what angle does it meet the
# line? Watch the circle too, which is centred on $b$ and passes through $xa$. Then drag the tips of
# $a$ and $b$. What changes if $a$ is twice as long?

# %%
figures.onto_a_line(a=(2, 1), b=(2, 3.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Shortest means perpendicular
#
# <details><summary>Answer</summary>
#
# Something smaller: 1.5. The first equation counts for more, because a change in $x$ moves its left
# side twice as far. A longer $a$ changes the best $x$, but not the nearest point.
#
# </details>
#
# As long as the circle cuts the line, part of the line is inside the circle, and so nearer to $b$.
# At the nearest point the circle only touches the line. There its radius, the residual, is
# perpendicular to $a$. Call that best value $\bar x$:
#
# $$a^\top (b - \bar x a) = 0 \qquad\Longrightarrow\qquad \bar x = \frac{a^\top b}{a^\top a}
# \qquad (a \ne 0).$$
#
# The point $\bar x a$ is the **projection** of $b$ onto the line: its shadow, in light that falls
# at right angles to the line.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The formula, then a search of many values of $x$, then the package's `lstsq`, which
# is short for least squares.

# %%
a, target = np.array([2, 1]), np.array([2, 3.5])  # target is this section's b
best = (a @ target) / (a @ a)
print("formula:", best, "  nearest point:", best * a, "  residual:", target - best * a)

tries = np.arange(-1000, 3001) / 1000
distances = np.linalg.norm(target - np.outer(tries, a), axis=1)
print("search: ", tries[distances.argmin()])
print("package:", lsq.lstsq(a, target))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The nearest point in a plane
#
# Back to the three points. Read $Ax$ by columns, as a recipe: take $x_1$ times the first column,
# and add $x_2$ times the second.
#
# $$Ax = x_1 \underbrace{\begin{pmatrix} 1 \\ 1 \\ 1 \end{pmatrix}}_{a_1} {} +
# x_2 \underbrace{\begin{pmatrix} 1 \\ -1 \\ 1 \end{pmatrix}}_{a_2}$$
#
# All the vectors that $Ax$ can reach make up the **column space** of $A$, also called its
# **range**. Here it is a plane in three dimensions. $Ax = b$ has no solution because $b$ is off
# that plane.
#
# **Predict.** You adjust $x_1$ until the residual $r = b - Ax$ is perpendicular to $a_1$. Then you
# adjust $x_2$ until it is perpendicular to $a_2$. Have you reached the nearest point?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The plane is drawn as the floor, with $b$ above it. A bar at zero means a right
# angle. Use **x₁** to bring the first bar to zero, then **x₂** for the second, and carry on until
# the dashed residual is shortest. **Turn** the picture to check from another side.

# %%
figures.onto_a_plane(A, b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The normal equations
#
# <details><summary>Answer</summary>
#
# Not yet. The columns are not perpendicular to each other, so moving $x_2$ spoils the first right
# angle. Both hold at once only at $x = (1.75,\ 0.75)$, where $Ax$ is directly under $b$.
#
# </details>
#
# The residual must be perpendicular to every column: $a_1^\top r = 0$ and $a_2^\top r = 0$. The
# rows of $A^\top$ are those columns, so together these say $A^\top (b - A\bar x) = 0$, or
#
# $$\boxed{A^\top A\,\bar x = A^\top b}$$
#
# These are the **normal equations**; "normal" is another word for perpendicular. For $A$ with $m$
# rows and $n$ columns, they are $n$ equations in $n$ unknowns, however large $m$ is.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why nothing is nearer
#
# Let $\bar x$ solve the normal equations, with residual $r = b - A\bar x$, and let $x$ be any
# rival. Then
#
# $$b - Ax = r + A(\bar x - x).$$
#
# The two parts are perpendicular, since $r^\top A(\bar x - x) = (A^\top r)^\top(\bar x - x) = 0$.
# By Pythagoras,
#
# $$\|b - Ax\|^2 = \|r\|^2 + \|A(\bar x - x)\|^2 \;\ge\; \|r\|^2.$$
#
# So no rival comes nearer. A squared length is a sum of squares, here of the misses, and that is
# why $\bar x$ is called the **least-squares solution**. Halving does not change where a function is
# least, so the same $\bar x$ minimises $\frac12\|Ax - b\|^2$.

# %% [markdown] slideshow={"slide_type": "skip"}
# Nothing in that proof needs three dimensions. It holds for a million equations, where we cannot
# draw the picture but can still trust it. It also shows that a rival ties only if $Ax = A\bar x$:
# there is just one nearest point.
#
# **By hand.** Each entry of $A^\top A$ is the dot product of two columns, and each entry of
# $A^\top b$ is the dot product of a column with $b$:
#
# $$\begin{pmatrix} 3 & 1 \\ 1 & 3 \end{pmatrix} \bar x = \begin{pmatrix} 6 \\ 4 \end{pmatrix}.$$
#
# Three times the first equation less the second gives $8\bar x_1 = 14$. So $\bar x_1 = 7/4$, and
# $\bar x_2 = 6 - 3\bar x_1 = 3/4$. The line is $\frac74 + \frac34 t$. It passes through $(-1, 1)$,
# and half way between the two points that contradict each other.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Form the normal equations and solve them. Then check the right angle.

# %%
x_bar = np.linalg.solve(A.T @ A, A.T @ b)
r = b - A @ x_bar

print("solution:     ", x_bar, "  package:", lsq.lstsq(A, b))
print("nearest point:", A @ x_bar)
print("residual:     ", r.round(12) + 0.0)  # tidied, so that a zero prints as 0
print("perpendicular to both columns:", np.allclose(A.T @ r, 0))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The projector
#
# We now have two pictures of one problem: a plot of the data, and the space where the columns live.
#
# - The heights of the three points are one vector, $b$.
# - The heights of a line, at the same three values of $t$, are one point of the plane, $Ax$.
# - The three vertical misses are one residual vector, $r$.
#
# Write $Pb$ for the point of the plane that is nearest to $b$.
#
# **Predict.** Lower the first point from 2 to 1, and raise the third from 3 to 4. What happens to
# the best line? And which way does the vector $b$ move?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** On the right, the three heights are the coordinates of $b$ along the dotted axes.
# Slide **b₁ down, b₃ up**, and watch the shadow $Pb$. Slide back until the two points meet: where
# is $b$ now? Then **Reset**, and drag a single point.

# %%
figures.two_views(t, b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One matrix casts every shadow
#
# <details><summary>Answer</summary>
#
# The line stays where it is. The change in $b$, $(-1, 0, 1)$, is perpendicular to both columns, so
# $b$ rises straight up from the plane and its shadow does not move. When the two points meet, one
# line passes through all three: $b$ is in the plane, and $r = 0$.
#
# </details>
#
# Suppose the columns of $A$ are **independent**: none is a combination of the others. Then
# $A^\top A$ has an inverse, $\bar x = (A^\top A)^{-1}A^\top b$, and the nearest point is
#
# $$A\bar x = Pb, \qquad P = A(A^\top A)^{-1}A^\top.$$
#
# The **projector** $P$ depends on $A$ alone. It is symmetric, $P^\top = P$, and a shadow is its own
# shadow, $P^2 = P$. It splits $b$ into two perpendicular parts, so $\|b\|^2 = \|Pb\|^2 + \|r\|^2$.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Why the inverse exists.** A square matrix has an inverse when it sends no vector but zero to
# zero. Suppose $A^\top Av = 0$. Then $v^\top A^\top Av = \|Av\|^2 = 0$, so $Av = 0$. But $Av$ is a
# combination of the columns, and independent columns give zero only for $v = 0$.
#
# **Why $P^2 = P$.** Write it out, and the middle cancels:
#
# $$P^2 = A(A^\top A)^{-1}\,\underbrace{A^\top A\,(A^\top A)^{-1}}_{I}\,A^\top = P.$$
#
# **Why $P^\top = P$.** Transposing a product reverses its order, so
# $P^\top = A\,\bigl((A^\top A)^{-1}\bigr)^\top A^\top$. The matrix $A^\top A$ is symmetric, and so
# is its inverse.
#
# **Why the parts are perpendicular.** The residual is $r = b - Pb = (I - P)b$. Using both
# properties, $(Pb)^\top r = b^\top P(I - P)b = b^\top(P - P^2)b = 0$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Our $P$ has a plain meaning: average the first and third heights, and leave the
# second alone.

# %%
P = A @ np.linalg.solve(A.T @ A, A.T)
print(P.round(12) + 0.0)
print("P² = P:", np.allclose(P @ P, P), "  Pᵀ = P:", np.allclose(P.T, P))
print("Pb:", P @ b, "  package:", lsq.project(A, b))
print("after the move:", P @ [1, 1, 4])
print(f"Pythagoras: {b @ b} = {np.sum((P @ b) ** 2):.1f} + {r @ r:.1f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### The same answer by calculus
#
# Forget the picture, and minimise $f(x) = \frac12\|Ax - b\|^2$. Move from $x$ by a step $h$, and
# multiply out:
#
# $$f(x + h) = \tfrac12\|(Ax - b) + Ah\|^2 = f(x) + h^\top A^\top(Ax - b) + \tfrac12\|Ah\|^2.$$
#
# The vector that multiplies $h$ is the **gradient**, $\nabla f(x) = A^\top(Ax - b)$. Its entries
# are the slopes of $f$ along $x_1$, $x_2$ and so on, and the half is there only to keep a 2 out of
# it. At a minimum every slope is zero, and that is the normal equations again. The two bars in the
# second figure were minus the gradient all along.


# %% slideshow={"slide_type": "skip"}
def f(x):
    return 0.5 * np.sum((A @ x - b) ** 2)


x = np.array([0.5, 1])
measured = np.array([(f(x + h) - f(x - h)) / 2e-4 for h in 1e-4 * np.eye(2)])
print("measured slopes:", measured, "  formula:", A.T @ (A @ x - b))

# %% [markdown] slideshow={"slide_type": "skip"}
# ### How good is the fit?
#
# The vectors $b$, $Pb$ and $r$ form a right-angled triangle. Its angle $\theta$ at the origin is
# the angle between $b$ and the column space, with $\cos\theta = \|Pb\| / \|b\|$. At 0° the
# equations have an exact solution. At 90° the columns are no help at all, and $Pb = 0$. Unlike
# $\|r\|$, the angle does not depend on the units of $b$.

# %% slideshow={"slide_type": "skip"}
for scale in (1, 1000):
    shadow = P @ (scale * b)
    theta = np.degrees(np.arccos(np.linalg.norm(shadow) / np.linalg.norm(scale * b)))
    print(f"b × {scale:<4}   ‖r‖ = {np.linalg.norm(scale * b - shadow):6.2f}   θ = {theta:.1f}°")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The plane matters, and the columns do not
#
# Other columns with the same column space give the same nearest point, by a different recipe. The
# handiest are **orthonormal**: perpendicular to each other, and of length 1. They can always be
# found, as [chapter 4](04_conditioning_and_qr.ipynb) shows. For a matrix $Q$ with such columns
# $Q^\top Q = I$, so the solution is $Q^\top b$ and the projector is $QQ^\top$. There is nothing to
# solve, and in the second figure one move of each slider would have been enough.
#
# We can even add a column that is a combination of the others. The plane and the nearest point stay
# the same, and the normal equations still hold there. But many recipes now lead to that point, so
# $A^\top A$ has no inverse and our formula for $P$ fails. [Chapter 5](05_pseudoinverse.ipynb) takes
# this up.

# %% slideshow={"slide_type": "skip"}
Q = np.column_stack([np.array([1, 0, 1]) / np.sqrt(2), [0, 1, 0]])
print("orthonormal columns:", Q @ Q.T @ b, "from the recipe", Q.T @ b)

spare = np.column_stack([A, A[:, 0] + A[:, 1]])
for recipe in ([1.75, 0.75, 0], [1, 0, 0.75]):
    print("a spare column:     ", spare @ recipe, "from the recipe", recipe)

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Looking for the right angle in the data plot.** The residual is perpendicular to the column
# space, in a space with one dimension for each data point. In the data plot its entries are
# *vertical* gaps, and they do not meet the line at right angles. Measuring at right angles to the
# line is another problem, with another answer. A gap $r_i$ above a line of slope $x_2$ is a
# distance of $|r_i|/\sqrt{1 + x_2^2}$ from it, and by that measure a steeper line beats ours.

# %% slideshow={"slide_type": "skip"}
for name, x in [("least squares ", x_bar), ("a steeper line", np.array([1.72, 0.85]))]:
    vertical = np.sum((b - A @ x) ** 2)
    across = vertical / (1 + x[1] ** 2)
    print(f"{name}  sum of squares: vertical {vertical:.3f}, at right angles {across:.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Calling $\bar x$ the nearest point.** The nearest point is $A\bar x$, which has $m$ entries,
# like $b$. The solution $\bar x$ is the recipe for it, and has $n$. Asking how far $\bar x$ is from
# $b$ makes no sense. Make the columns ten times as long, and the recipe changes while the point
# does not.

# %% slideshow={"slide_type": "skip"}
for name, matrix in [("A   ", A), ("10 A", 10 * A)]:
    x = lsq.lstsq(matrix, b)
    print(f"{name}  solution {x!s:15} nearest point {matrix @ x}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - $Ax$ is a combination of the columns of $A$. So $Ax = b$ has a solution just when $b$ is in the
#   column space.
# - The nearest point $A\bar x$ is the one whose residual is perpendicular to every column:
#   $A^\top A\bar x = A^\top b$.
# - By Pythagoras, that $\bar x$ minimises the sum of squares $\|Ax - b\|^2$.
# - With independent columns, $A\bar x = Pb$, where $P = A(A^\top A)^{-1}A^\top = P^2 = P^\top$.
# - The right angle is in the space of columns. In the data plot, the misses are vertical.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1: the best constant
#
# You weigh one parcel three times, and read 2, 3 and 7 kilograms. Write this as three equations in
# one unknown, and find the least-squares solution and its residual by hand. What is the solution
# for any $m$ readings, and what does the right angle say about the residual?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The matrix has a single column, and all its entries are 1.
#
# </details>
# <details><summary>Solution</summary>
#
# With $a = (1, 1, 1)$ and $b = (2, 3, 7)$, $\bar x = a^\top b / a^\top a = 12/3 = 4$ and
# $r = (-2, -1, 3)$.
#
# In general $a^\top b$ is the sum of the readings and $a^\top a = m$, so $\bar x$ is their
# **mean**. Taking an average is a projection. The right angle, $a^\top r = 0$, says that the
# residuals sum to zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2: along and across
#
# Write `split(a, b)`, which returns two vectors that add up to `b`: first the one along `a`, and
# then the one perpendicular to it. Replace the `...` with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def split(a, b):
    return ...


lsq.check(
    split,
    [
        ((np.array([1, 1]), np.array([3, 1])), ([2, 2], [1, -1])),
        ((np.array([0, -5]), np.array([3, 4])), ([0, 4], [3, 0])),
        ((np.array([1, 2, 2]), np.array([5, 3, 8])), ([3, 6, 6], [2, -3, 2])),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# The first vector is a point of the line, so it is a number times `a`. The second is whatever is
# left.
#
# </details>
# <details><summary>Solution</summary>
#
# They are the projection and the residual.
#
# ```python
# def split(a, b):
#     along = (a @ b) / (a @ a) * a
#     return along, b - along
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3: three surveyors
#
# One surveyor finds that hill 1 is 10 m above the lake. Another finds that hill 2 is 17 m above it.
# A third finds that hill 2 is 4 m above hill 1. They cannot all be right. Write `heights(first,
# second, gap)`, which returns the least-squares heights of the two hills from three such readings.


# %% slideshow={"slide_type": "skip"}
def heights(first, second, gap):
    return ...


lsq.check(heights, [((10, 17, 4), [11, 16]), ((5, 8, 3), [5, 8]), ((20, 12, -2), [18, 14])])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# There are two unknowns, and each reading is one row of $A$. The third says
# $x_2 - x_1 = \text{gap}$.
#
# </details>
# <details><summary>Solution</summary>
#
# The readings disagree by 3 m, and least squares moves each of them by 1 m.
#
# ```python
# def heights(first, second, gap):
#     A = np.array([[1, 0], [0, 1], [-1, 1]])
#     return np.linalg.solve(A.T @ A, A.T @ [first, second, gap])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4: a shadow at a slant
#
# The matrix $M = \begin{pmatrix} 1 & 1 \\ 0 & 0 \end{pmatrix}$ sends every point to the horizontal
# axis, and $M^2 = M$. Does it send $b = (1, 2)$ to the nearest point of that axis? Which property
# of $P$ does it lack? Show that a matrix with *both* properties always gives the nearest point of
# its column space.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# For the last part, take the dot product of $b - Mb$ with any vector $Mv$ of the column space.
#
# </details>
# <details><summary>Solution</summary>
#
# $Mb = (3, 0)$, at a distance of $\sqrt8$ from $b$, while $(1, 0)$ is at a distance of 2. This is a
# shadow in slanting light, and $M$ is not symmetric.
#
# If $M^\top = M$ and $M^2 = M$, then $(Mv)^\top(b - Mb) = v^\top(M - M^2)\,b = 0$ for every $v$.
# The residual is perpendicular to the whole column space, so by section 2 nothing there is nearer
# than $Mb$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5: the floor as a mirror
#
# Write `mirror(A)`, the matrix that sends every $b$ to its mirror image on the other side of the
# column space of `A`. The columns are independent. What should the square of your matrix be?


# %% slideshow={"slide_type": "skip"}
def mirror(A):
    return ...


lsq.check(
    mirror,
    [
        ((np.array([[1], [0]]),), [[1, 0], [0, -1]]),
        ((np.array([[2], [1]]),), [[0.6, 0.8], [0.8, -0.6]]),
        ((A,), [[0, 0, 1], [0, 1, 0], [1, 0, 0]]),
    ],
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# From $b$, a step of $-r$ takes you down to the floor. Take it twice.
#
# </details>
# <details><summary>Solution</summary>
#
# The image is $b - 2r = b - 2(I - P)b = (2P - I)b$. Its square is $4P^2 - 4P + I = I$, as it must
# be: two reflections bring you back.
#
# ```python
# def mirror(A):
#     P = A @ np.linalg.solve(A.T @ A, A.T)
#     return 2 * P - np.eye(len(A))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6: two paths in the sky
#
# Two aircraft fly along the straight paths $p + su$ and $q + tv$, where $p$, $u$, $q$ and $v$ are
# vectors in three dimensions, and the numbers $s$ and $t$ can take any values. The paths are not
# parallel. Write `closest(p, u, q, v)`, which returns the point of the first path that is nearest
# to the second.


# %% slideshow={"slide_type": "skip"}
def closest(p, u, q, v):
    return ...


paths = np.array(
    [
        [[0, 0, 0], [1, 0, 0], [3, 5, 2], [0, 1, 0]],
        [[1, 1, 0], [1, 1, 0], [6, 0, 4], [-1, 2, 0]],
        [[0, 1, 2], [1, -1, 1], [7, 1, 3], [2, 1, 0]],
    ]
)
points = [[3, 0, 0], [4, 4, 0], [13 / 7, -6 / 7, 27 / 7]]
lsq.check(closest, [(tuple(path), point) for path, point in zip(paths, points, strict=True)])

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Hint</summary>
#
# If the paths crossed, $p + su = q + tv$ would have a solution. That is three equations in two
# unknowns.
#
# </details>
# <details><summary>Solution</summary>
#
# The equations are $su - tv = q - p$. Their residual is the vector from a point of one path to a
# point of the other, and least squares makes it shortest. The normal equations say that the
# shortest link is perpendicular to both paths.
#
# ```python
# def closest(p, u, q, v):
#     A = np.column_stack([u, -v])
#     s, t = np.linalg.solve(A.T @ A, A.T @ (q - p))
#     return p + s * u
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [2. The normal equations](02_normal_equations.ipynb) meets the same equations at the
# bottom of a bowl, and uses them to learn from real data.
