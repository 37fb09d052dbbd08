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
# With more equations than unknowns, the system is **overdetermined**. It is also **inconsistent**:
# the first and the last equation contradict each other, so there is no such line.
#
# **If no $x$ makes $Ax$ equal to $b$, which $x$ brings it nearest?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** picture a least-squares problem, derive its equations from one right
# angle, and solve a small one by hand.
#
# **You need** to multiply a matrix by a vector, and to transpose a matrix. For the code, see the
# [NumPy primer](00a_numpy_primer.ipynb). The [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import projection_geometry as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# We need three facts about vectors.
#
# - The **dot product** of $u$ and $v$ is $u^\top v = u_1v_1 + u_2v_2 + \cdots$, and the **length**,
#   or **norm**, of $v$ is $\|v\| = \sqrt{v^\top v}$. The distance between two points is the length
#   of their difference.
# - Two vectors are **perpendicular**, or **orthogonal**, when $u^\top v = 0$.
# - Multiplying out gives $\|u + v\|^2 = \|u\|^2 + 2\,u^\top v + \|v\|^2$. For perpendicular vectors
#   the middle term is zero, and what is left is **Pythagoras' theorem**, in any number of
#   dimensions.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. The nearest point on a line
#
# Start with two equations, and one unknown number $x$.
#
# $$x \begin{pmatrix} 2 \\ 1 \end{pmatrix} = \begin{pmatrix} 2 \\ 3.5 \end{pmatrix},
# \qquad\text{or}\qquad xa = b.$$
#
# As $x$ varies, the point $xa$ runs along a line through the origin. But $b$ is not on that line.
# The miss is called the **residual**, $r = b - xa$.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The equations $2x = 2$ and $x = 3.5$ have the solutions 1 and 3.5. Which $x$ brings
# $x\,(2, 1)$ nearest to $(2, 3.5)$?
#
# <details class="option"><summary>Their average, 2.25</summary>
#
# ✗ That treats the two equations alike. But a change in $x$ moves the first one's left side twice
# as far.
#
# </details>
# <details class="option"><summary>Something smaller than 2.25</summary>
#
# ✓ The first equation is more sensitive to $x$, so it counts for more. Find the value in the
# figure.
#
# </details>
# <details class="option"><summary>Something larger than 2.25</summary>
#
# ✗ The size of the right side does not decide it. What counts is how fast each miss grows as $x$
# moves.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **x** until the dashed residual is shortest. At what angle does it meet the
# line? Watch the circle too, which is centred on $b$ and passes through $xa$.
# <span class="needs-kernel">Then drag the tips of $a$ and $b$, and see whether the angle
# changes.</span>

# %%
figures.onto_a_line(a=(2, 1), b=(2, 3.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Shortest means perpendicular
#
# The distance was least at $x = 1.5$. While the circle cuts the line, the part inside it is nearer
# to $b$. At the nearest point the circle only touches the line. There its radius, the residual, is
# perpendicular to $a$. Call that best value $\bar x$:
#
# $$a^\top (b - \bar x a) = 0 \qquad\Longrightarrow\qquad \bar x = \frac{a^\top b}{a^\top a}
# \qquad (a \ne 0).$$
#
# The point $\bar x a$ is the **orthogonal projection** of $b$ onto the line, or just the
# **projection**. It is the shadow of $b$, in light at right angles to the line.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The formula, a search over $x$, and the package's `lstsq` (least squares) agree.

# %%
a, target = np.array([2, 1]), np.array([2, 3.5])  # target is this section's b
best = (a @ target) / (a @ a)
print("formula:", best, "  nearest point:", best * a, "  residual:", target - best * a)

tries = np.arange(-1000, 3001) / 1000
distances = np.linalg.norm(target - tries[:, None] * a, axis=1)
print("search: ", tries[distances.argmin()])
print("package:", lsq.lstsq(a, target))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You project $b$ onto the line along $a$. Now make $a$ twice as long. What happens
# to $\bar x$, and to the projection $\bar x a$?
#
# <details class="option"><summary>Both stay the same</summary>
#
# ✗ In $\bar x = a^\top b / a^\top a$, the top is doubled but the bottom is multiplied by 4.
#
# </details>
# <details class="option"><summary>$\bar x$ stays, and the projection doubles</summary>
#
# ✗ The line is the same line, so its nearest point to $b$ cannot move.
#
# </details>
# <details class="option"><summary>$\bar x$ halves, and the projection stays</summary>
#
# ✓ The nearest point depends only on the line. It takes half as much of a doubled $a$ to reach it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. The nearest point in a plane
#
# Return to the three points. $Ax$ is a sum of multiples of the columns of $A$, called a **linear
# combination**.
#
# $$Ax = x_1 \underbrace{\begin{pmatrix} 1 \\ 1 \\ 1 \end{pmatrix}}_{a_1} {} +
# x_2 \underbrace{\begin{pmatrix} 1 \\ -1 \\ 1 \end{pmatrix}}_{a_2}$$
#
# All the vectors that $Ax$ can reach make up the **column space** of $A$, also called its
# **range**. Here it is a plane in three dimensions. $Ax = b$ has no solution because $b$ is off
# that plane.

# %%
t, b = np.array([1, -1, 1]), np.array([2, 1, 3])
A = np.column_stack([np.ones(3), t])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** You adjust $x_1$ until the residual $r = b - Ax$ is perpendicular to
# $a_1 = (1, 1, 1)$. Then you adjust $x_2$ until it is perpendicular to $a_2 = (1, -1, 1)$. Have you
# reached the nearest point?
#
# <details class="option"><summary>Yes, each unknown has been adjusted</summary>
#
# ✗ That works when the columns are perpendicular to each other. Here $a_1^\top a_2 = 1$.
#
# </details>
# <details class="option"><summary>No, and no $x$ gives both right angles</summary>
#
# ✗ One $x$ does. A residual that points straight out of the plane is perpendicular to both columns.
#
# </details>
# <details class="option"><summary>No, the first right angle is lost</summary>
#
# ✓ Moving along $a_2$ also changes $a_1^\top r$. Watch the first bar while you move the second
# slider.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The plane is drawn as the floor, with $b$ above it. A bar at zero means a right
# angle. Use **x₁** to bring the first bar to zero, then **x₂** for the second. Repeat until the
# dashed residual is shortest. **Turn** the picture to see it from another side.

# %%
figures.onto_a_plane(A, b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The normal equations
#
# Moving $x_2$ spoiled the first right angle, because the columns are not perpendicular to each
# other. Both right angles hold only at $x = (1.75,\ 0.75)$, where $Ax$ is directly under $b$.
#
# The residual must be perpendicular to every column: $a_1^\top r = 0$ and $a_2^\top r = 0$. The
# rows of $A^\top$ are those columns, so together these say $A^\top (b - A\bar x) = 0$, or
#
# $$\boxed{A^\top A\,\bar x = A^\top b}$$
#
# These are the **normal equations**; "normal" is another word for perpendicular.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Why nothing is nearer
#
# Let $\bar x$ solve the normal equations, with residual $r = b - A\bar x$, and let $x$ be any other
# choice. Then
#
# $$b - Ax = r + A(\bar x - x).$$
#
# The two parts are perpendicular, since $r^\top A(\bar x - x) = (A^\top r)^\top(\bar x - x) = 0$.
# By Pythagoras,
#
# $$\|b - Ax\|^2 = \|r\|^2 + \|A(\bar x - x)\|^2 \;\ge\; \|r\|^2.$$
#
# So $\bar x$ makes the sum of the squared misses least: it is the **least-squares solution**.

# %% [markdown] slideshow={"slide_type": "skip"}
# Nothing in that proof needs three dimensions: it holds for a million equations. It also shows that
# another $x$ does equally well only if $Ax = A\bar x$: there is just one nearest point.
#
# **By hand.** Each entry of $A^\top A$ is the dot product of two columns, and each entry of
# $A^\top b$ is the dot product of a column with $b$:
#
# $$\begin{pmatrix} 3 & 1 \\ 1 & 3 \end{pmatrix} \bar x = \begin{pmatrix} 6 \\ 4 \end{pmatrix}.$$
#
# Three times the first equation minus the second gives $8\bar x_1 = 14$. So $\bar x_1 = 7/4$, and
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

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $A$ has 1,000 rows and 3 columns. How many normal equations are there?
#
# <details class="option"><summary>3</summary>
#
# ✓ There is one right angle for each column. $A^\top A$ is $3 \times 3$, however many rows there
# are.
#
# </details>
# <details class="option"><summary>1,000</summary>
#
# ✗ That is the number of equations in $Ax = b$. Multiplying by $A^\top$ combines them into one for
# each column.
#
# </details>
# <details class="option"><summary>9</summary>
#
# ✗ That is the number of entries in $A^\top A$. Each of its three rows gives one equation.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The columns of $A$ are $(1, 1, 1)$ and $(0, 1, 2)$. Which of these could be the
# residual of a least-squares solution?
#
# <details class="option"><summary>$(1, 0, -1)$</summary>
#
# ✗ It is perpendicular to the first column, but its dot product with the second is $-2$.
#
# </details>
# <details class="option"><summary>$(0.1, 0.1, 0.1)$</summary>
#
# ✗ Being small is not enough. This lies along the first column, so a change in $x_1$ would remove
# it.
#
# </details>
# <details class="option"><summary>$(1, -2, 1)$</summary>
#
# ✓ Its dot products with the columns are $1 - 2 + 1 = 0$ and $0 - 2 + 2 = 0$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The projector
#
# One problem has two pictures: the data plot, and the space that holds the columns.
#
# - The heights of the three points are one vector, $b$.
# - The heights of a line, at the same three values of $t$, are one point of the plane, $Ax$.
# - The three vertical misses are one residual vector, $r$.
#
# Write $Pb$ for the projection of $b$ onto the plane.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The first and the third point are both at $t = 1$. Lower the first from height 2 to
# 1, and raise the third from 3 to 4. What happens to the best line?
#
# <details class="option"><summary>It stays where it is</summary>
#
# ✓ The two points pull equally in opposite directions. In the figure, watch which way $b$ moves.
#
# </details>
# <details class="option"><summary>It tilts upwards, towards the raised point</summary>
#
# ✗ The lowered point is at the same $t$, and pulls down just as hard.
#
# </details>
# <details class="option"><summary>It stays parallel, but moves up</summary>
#
# ✗ The sum of squares grows, but no shift of the line reduces it. The two heights have the same
# mean as before.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** In the second panel, the three heights are the coordinates of $b$ along the dotted
# axes. Slide **b₁ down, b₃ up**, and watch $Pb$. Slide left until the two points meet: where is $b$
# now? <span class="needs-kernel">Then **Reset**, and drag a single point.</span>

# %%
figures.two_views(t, b)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### One matrix projects every $b$
#
# The line did not move. The change in $b$, $(-1, 0, 1)$, is perpendicular to both columns, so $b$
# rose straight up from the plane. When the two points met, $b$ was in the plane, and $r = 0$.
#
# Suppose the columns of $A$ are **linearly independent**: none is a combination of the others. Then
# $A^\top A$ has an inverse, $\bar x = (A^\top A)^{-1}A^\top b$, and the nearest point is
#
# $$A\bar x = Pb, \qquad P = A(A^\top A)^{-1}A^\top.$$
#
# The **projector**, or **projection matrix**, $P$ depends on $A$ alone. It is symmetric,
# $P^\top = P$. Projecting twice changes nothing more, so $P^2 = P$: it is **idempotent**. It splits
# $b$ into two perpendicular parts, so $\|b\|^2 = \|Pb\|^2 + \|r\|^2$.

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
# **Compute.** Our $P$ averages the first and third heights, and keeps the second.

# %%
P = A @ np.linalg.solve(A.T @ A, A.T)
print(P.round(12) + 0.0)
print("P² = P:", np.allclose(P @ P, P), "  Pᵀ = P:", np.allclose(P.T, P))
print("Pb:", P @ b, "  package:", lsq.project(A, b))
print("after the move:", P @ [1, 1, 4])
print(f"Pythagoras: {b @ b} = {np.sum((P @ b) ** 2):.1f} + {r @ r:.1f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $P$ projects onto the column space of $A$, and $r = b - Pb$ is the residual. What
# is $Pr$?
#
# <details class="option"><summary>$r$</summary>
#
# ✗ $P$ leaves a vector unchanged only if it is *in* the column space. The residual is perpendicular
# to it.
#
# </details>
# <details class="option"><summary>0</summary>
#
# ✓ $Pr = Pb - P^2b = 0$. Fitting the same columns to the residual finds nothing more.
#
# </details>
# <details class="option"><summary>$Pb$</summary>
#
# ✗ That is the part of $b$ that was subtracted to leave $r$.
#
# </details>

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
# are the slopes of $f$ along $x_1$, $x_2$ and so on. The factor $\frac12$ does not move the
# minimum, and without it the gradient would have a factor 2. At a minimum every slope is zero, and
# that is the normal equations again. The two bars in the second figure are the entries of
# $A^\top r$, which is minus the gradient.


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
# equations have an exact solution. At 90° the columns are no help at all, and $Pb = 0$.
#
# Unlike $\|r\|$, the angle does not depend on the scale of $b$: metres and millimetres give the
# same. But it does depend on where zero is. Add 100 to every height, and the same misses give a far
# smaller angle. That is why the $R^2$ of [chapter 2](02_normal_equations.ipynb) measures from the
# mean.

# %% slideshow={"slide_type": "skip"}
for name, c in [("b", b), ("1000 b", 1000 * b), ("b + 100", b + 100)]:
    theta = np.degrees(np.arccos(np.linalg.norm(P @ c) / np.linalg.norm(c)))
    print(f"{name:8} ‖r‖ = {np.linalg.norm(c - P @ c):6.2f}   θ = {theta:4.1f}°")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The plane matters, and the columns do not
#
# Other columns with the same column space give the same nearest point, with a different $\bar x$.
# The most convenient are perpendicular to each other, and of length 1. Such columns are an
# **orthonormal basis** of the space. One can always be found, as
# [chapter 4](04_conditioning_and_qr.ipynb) shows. For a matrix $Q$ with such columns
# $Q^\top Q = I$, so the solution is $Q^\top b$ and the projector is $QQ^\top$. There is nothing to
# solve, and in the second figure one move of each slider would have been enough.
#
# We can even add a column that is a combination of the others. The plane and the nearest point stay
# the same, and the normal equations still hold there. But many different $x$ now lead to that
# point, so $A^\top A$ has no inverse and our formula for $P$ fails.
# [Chapter 5](05_pseudoinverse.ipynb) deals with this case.

# %% slideshow={"slide_type": "skip"}
Q = np.column_stack([np.array([1, 0, 1]) / np.sqrt(2), [0, 1, 0]])
print("orthonormal columns:", Q @ Q.T @ b, "from x =", Q.T @ b)

spare = np.column_stack([A, A[:, 0] + A[:, 1]])
for weights in ([1.75, 0.75, 0], [1, 0, 0.75]):
    print("a spare column:     ", spare @ weights, "from x =", weights)

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Looking for the right angle in the data plot.** The residual is perpendicular to the column
# space, in a space with one dimension for each data point. In the data plot its entries are
# *vertical* gaps, and they do not meet the line at right angles. Measuring at right angles to the
# line is another problem, **total least squares**, with another answer. A gap $r_i$ above a line of
# slope $x_2$ is a distance of $|r_i|/\sqrt{1 + x_2^2}$ from it, and by that measure a steeper line
# beats ours.

# %% slideshow={"slide_type": "skip"}
for name, x in [("least squares ", x_bar), ("a steeper line", np.array([1.72, 0.85]))]:
    vertical = np.sum((b - A @ x) ** 2)
    across = vertical / (1 + x[1] ** 2)
    print(f"{name}  sum of squares: vertical {vertical:.3f}, at right angles {across:.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Calling $\bar x$ the nearest point.** If $A$ has $m$ rows and $n$ columns, the nearest point
# $A\bar x$ has $m$ entries, like $b$. The solution $\bar x$ has $n$ entries, which say how much of
# each column to take. Asking how far $\bar x$ is from $b$ makes no sense. Make the columns ten
# times as long, and the solution changes while the point does not.

# %% slideshow={"slide_type": "skip"}
for name, matrix in [("A   ", A), ("10 A", 10 * A)]:
    x = lsq.lstsq(matrix, b)
    print(f"{name}  solution {x!s:15} nearest point {matrix @ x}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - $Ax$ is a combination of the columns of $A$. So $Ax = b$ has a solution if and only if $b$ is in
#   the column space.
# - The nearest point $A\bar x$ is the one whose residual is perpendicular to every column:
#   $A^\top A\bar x = A^\top b$.
# - By Pythagoras, that $\bar x$ minimises the sum of squares $\|Ax - b\|^2$.
# - With independent columns, $A\bar x = Pb$, where $P = A(A^\top A)^{-1}A^\top = P^2 = P^\top$.
# - In the data plot the misses are vertical, not perpendicular to the line.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): the score of a guess
#
# Write `sum_of_squares(A, x, b)`, which returns $\|b - Ax\|^2$ for any guess `x`. Replace the `...`
# with your answer and run the cell.


# %% slideshow={"slide_type": "skip"}
def sum_of_squares(A, x, b):
    return ...


rng = np.random.default_rng(1)
guesses = [
    tuple(rng.normal(size=shape).round(1) for shape in [(m, n), n, m])
    for m, n in [(3, 2), (4, 3), (7, 2)]
]
lsq.check(
    sum_of_squares,
    [((M, u, v), np.linalg.norm(M.dot(u) - v) ** 2) for M, u, v in guesses],
    mistakes={
        "That is the length of the residual. Square it.": lambda right, A, x, b: np.sqrt(right),
        "Square each entry before you add.": lambda right, A, x, b: np.sum(b - A @ x) ** 2,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Find the residual vector first. Its squared length is its dot product with itself.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Of all guesses, $\bar x$ makes this number least.
#
# ```python
# def sum_of_squares(A, x, b):
#     r = b - A @ x
#     return r @ r
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): along and across
#
# Write `split(a, b)`, which returns two vectors that add up to `b`: first the one along `a`, and
# then the one perpendicular to it.


# %% slideshow={"slide_type": "skip"}
def split(a, b):
    return ...


lsq.check(
    split,
    [
        ((np.array([1, 1]), np.array([3, 1])), ([2, 2], [1, -1])),
        ((np.array([0.5, -1, 1]), np.array([5, 0.1, 3])), ([1.2, -2.4, 2.4], [3.8, 2.5, 0.6])),
        ((np.array([1, 3, 0, 0]), np.array([2, -4, 7, 1])), ([-1, -3, 0, 0], [3, -1, 7, 1])),
    ],
    mistakes={
        "Divide by the squared length of a, and not by its length.": lambda right, a, b: (
            right[0] * np.linalg.norm(a),
            b - right[0] * np.linalg.norm(a),
        ),
        "The residual is b minus the projection.": lambda right, a, b: (right[0], -right[1]),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The first vector is a point of the line, so it is a number times `a`. The second is whatever is
# left.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 3 (standard): the best constant
#
# You weigh one parcel three times, and read 2, 3 and 7 kilograms. Write this as three equations in
# one unknown, and find the least-squares solution and its residual by hand. What is the solution
# for any $m$ readings, and what does the right angle say about the residual?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The matrix has a single column, and all its entries are 1.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 4 (standard): three surveyors
#
# One surveyor finds that hill 1 is 10 m above the lake. Another finds that hill 2 is 17 m above the
# lake. A third finds that hill 2 is 4 m above hill 1. They cannot all be right. Write
# `heights(first, second, gap)`, which returns the least-squares heights of the two hills from three
# such readings.


# %% slideshow={"slide_type": "skip"}
def heights(first, second, gap):
    return ...


lsq.check(
    heights,
    [((10, 17, 4), [11, 16]), ((5.2, 8.1, 3.5), [5, 8.3]), ((20.5, 12, -2.2), [18.4, 14.1])],
    mistakes={
        "The third reading is hill 2 minus hill 1. Check the signs in its row.": (
            lambda right, first, second, gap: right + np.array([2, -2]) * gap / 3
        ),
        "Use all three readings.": lambda right, first, second, gap: [first, second],
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# There are two unknowns, and each reading is one row of $A$. The third says
# $x_2 - x_1 = \text{gap}$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 5 (standard): the floor as a mirror
#
# Write `mirror(A)`, the matrix that sends every $b$ to its mirror image on the other side of the
# column space of `A`. The columns are independent. What should the square of your matrix be?


# %% slideshow={"slide_type": "skip"}
def mirror(A):
    return ...


lsq.check(
    mirror,
    [
        ((np.array([[2], [1]]),), [[0.6, 0.8], [0.8, -0.6]]),
        ((A,), [[0, 0, 1], [0, 1, 0], [1, 0, 0]]),
        (
            (np.array([[1, 0.5], [0, 1], [2, 3]]),),
            np.array([[1, -8, 4], [-8, 1, 4], [4, 4, 7]]) / 9,
        ),
    ],
    mistakes={
        "That is the projector, which stops at the floor. Go as far again.": (
            lambda right, A: (right + np.eye(len(A))) / 2
        ),
        "That reverses the part in the column space, which should stay.": lambda right, A: -right,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# From $b$, a step of $-r$ takes you down to the floor. Take it twice.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
# ### Exercise 6 (challenge): a shadow at a slant
#
# The matrix $M = \begin{pmatrix} 1 & 1 \\ 0 & 0 \end{pmatrix}$ sends every point to the horizontal
# axis, and $M^2 = M$. Does it send $b = (1, 2)$ to the nearest point of that axis? Which property
# of $P$ does it lack? Show that a matrix with *both* properties always gives the nearest point of
# its column space.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# For the last part, take the dot product of $b - Mb$ with any vector $Mv$ of the column space.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# $Mb = (3, 0)$, at a distance of $\sqrt8$ from $b$, while $(1, 0)$ is at a distance of 2. $M$ is
# not symmetric, and is called an **oblique projection**.
#
# If $M^\top = M$ and $M^2 = M$, then $(Mv)^\top(b - Mb) = v^\top(M - M^2)\,b = 0$ for every $v$.
# The residual is perpendicular to the whole column space, so by section 2 nothing there is nearer
# than $Mb$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): two paths in the sky
#
# Two aircraft fly along the straight paths $p + su$ and $q + tv$, where $p$, $u$, $q$ and $v$ are
# vectors in three dimensions, and the numbers $s$ and $t$ can take any values. The paths are not
# parallel. Write `closest(p, u, q, v)`, which returns the point of the first path that is nearest
# to the second.


# %% slideshow={"slide_type": "skip"}
def closest(p, u, q, v):
    return ...


# In each case, the rows are p, u, q and v.
paths = [
    np.array([[1, 1, 0], [1, 1, 0], [6, 0, 4], [-1, 2, 0]]),
    np.array([[0, 1, 2], [1, -1, 1], [7, 1, 3], [2, 1, 0]]),
    np.array([[0.5, 0, 1], [2, 0, 0], [3, 5, 2.5], [0.3, 1, 0]]),
]
points = [[4, 4, 0], [13 / 7, -6 / 7, 27 / 7], [1.5, 0, 1]]
lsq.check(
    closest,
    [(tuple(path), point) for path, point in zip(paths, points, strict=True)],
    mistakes={
        "That point is nearest to q. The second aircraft moves too.": (
            lambda right, p, u, q, v: p + lsq.project(u[:, None], q - p)
        ),
        "The step along u has the wrong sign.": lambda right, p, u, q, v: 2 * p - right,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# If the paths crossed, $p + su = q + tv$ would have a solution. That is three equations in two
# unknowns.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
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
