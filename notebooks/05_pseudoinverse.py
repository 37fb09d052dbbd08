# %% [markdown] slideshow={"slide_type": "slide"}
# # 5. The pseudoinverse
#
# You put one apple and two pears on the scales, twice. The scales are poor: they read 3 the first
# time and 7 the second, in hundreds of grams. What does each fruit weigh?
#
# $$\begin{aligned} x_1 + 2x_2 &= 3 \\ x_1 + 2x_2 &= 7 \end{aligned}$$
#
# The equations contradict each other, and they cannot tell an apple from a pear. Write them as
# $Ax = b$, and $A^\top A$ has no inverse. Yet `np.linalg.lstsq` answers $x = (1, 2)$, with no
# warning.
#
# **Which answer is that, and when can you trust it?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** say how many solutions a system has, read a singular value decomposition,
# build the pseudoinverse from it, and keep small singular values from amplifying noise.
#
# **You need** projection and the normal equations from [chapter 1](01_projection_geometry.ipynb),
# and the condition number from [chapter 3](03_polynomial_fitting.ipynb). The
# [glossary](../docs/glossary.md) lists the terms and symbols.
#
# **Time:** two lectures of 50 minutes, with the break in section 2, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np
from scipy.linalg import null_space

import lsq_helpers as lsq
from lsq_helpers.figures import pseudoinverse as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. None, one or infinitely many
#
# Let $A$ have $m$ rows and $n$ columns. Its **rank** is the largest number of independent columns.
# If the rank is $n$, then $A$ has **full column rank**. Otherwise it is **rank-deficient**.
#
# Its **null space** holds every $z$ with $Az = 0$. Adding such a $z$ to a solution gives another,
# since $A(x + z) = Ax$. With full column rank, the only such $z$ is zero.
#
# | how many solutions? | full column rank | rank-deficient |
# |---|---|---|
# | exact, if $b$ is outside the column space | none | none |
# | exact, if $b$ is inside it | one | infinitely many |
# | least-squares, for any $b$ | one | infinitely many |

# %%
A, b = np.array([[1.0, 2], [1, 2]]), np.array([3.0, 7])  # the two weighings: rank 1

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Our weighings, $x_1 + 2x_2 = 3$ and $x_1 + 2x_2 = 7$, have no exact solution. Every
# $x$ with $x_1 + 2x_2 = 5$ is a least-squares solution. Why does NumPy choose $(1, 2)$ rather than
# $(5, 0)$?
#
# <details class="option"><summary>It has the smallest residual</summary>
#
# ✗ Both give $Ax = (5, 5)$, so both leave the residual $(-2, 2)$.
#
# </details>
# <details class="option"><summary>It is nearest to the origin</summary>
#
# ✓ Its length is $\sqrt5$. Every other point of the line is further out.
#
# </details>
# <details class="option"><summary>Its entries are the most nearly equal</summary>
#
# ✗ The even split $(\frac53, \frac53)$ lies on the line too, and was not chosen.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The star is NumPy's answer. Slide the second weighing, **b₂**, to 3, where the two
# agree. Which line does the star follow? <span class="needs-kernel">Then drag $x$ along the blue
# line, and make the grey circle as small as you can. Does $Ax$ move?</span>

# %%
figures.solution_line(A, b, x=(4, 0.5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The shortest solution
#
# The star is the solution nearest to the origin. It stays on the **row space**, which holds all
# combinations of the rows of $A$.
#
# The row space is perpendicular to the null space, because $Az = 0$ says that every row is
# perpendicular to $z$. Exactly one least-squares solution, $x^+$, lies in the row space. Every
# other one is $x^+ + z$ with $Az = 0$, and by Pythagoras
#
# $$\|x^+ + z\|^2 = \|x^+\|^2 + \|z\|^2.$$
#
# So $x^+$ is the shortest, the **minimum-norm solution**. The **pseudoinverse** $A^+$ is the matrix
# that takes each $b$ to it: $x^+ = A^+b$. With full column rank there is only one solution, and the
# normal equations give it:
#
# $$A^+ = (A^\top A)^{-1}A^\top.$$

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** The column space always has exactly one point $p$ that is nearest to $b$, and
# the least-squares solutions are the solutions of $Ax = p$. So there is always at least one. Two of
# them differ by a $z$ with $Az = p - p = 0$, and adding any such $z$ to a solution gives another.
# In short, the *column* space decides whether the fit is exact, and the *null* space whether it is
# unique.
#
# Take any solution $\bar x$, and project it on the row space, as chapter 1 projected $b$. This
# writes $\bar x = x^+ + z$, with $x^+$ in the row space and $z$ perpendicular to every row. Then
# $Az = 0$, so $x^+$ is a solution too. There is no second one in the row space: the difference of
# the two would lie in both spaces, and only the zero vector is perpendicular to itself.
#
# With full column rank, $z^\top A^\top Az = \|Az\|^2 > 0$ for every $z \ne 0$. A symmetric matrix
# $S$ with $z^\top Sz > 0$ for every such $z$ is called **positive definite**. It is invertible,
# because $Sz = 0$ would make that number zero. If $A$ is square as well, the formula for $A^+$
# reduces to $A^{-1}$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Three solutions on the line. Then the formula, on chapter 1's matrix of full column
# rank.

# %%
shortest, z = lsq.lstsq(A, b), np.array([2, -1])
for x in (shortest - z, shortest, shortest + z):
    print(f"x = {x}   ‖b − Ax‖ = {np.linalg.norm(b - A @ x):.3f}   ‖x‖ = {np.linalg.norm(x):.3f}")

tall = np.array([[1.0, 1], [1, -1], [1, 1]])
formula = np.linalg.solve(tall.T @ tall, tall.T)
print("the formula agrees with lsq.pinv:", np.allclose(formula, lsq.pinv(tall)))
print(formula)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The minimum-norm solution is $(1, 2)$. Have we learnt that a pear is twice as
# heavy as an apple?
#
# <details class="option"><summary>Yes, as well as the noise allows</summary>
#
# ✗ Perfect scales would not help. The fruit could weigh $(3, 1)$ and give the same readings.
#
# </details>
# <details class="option"><summary>Not yet, but repeating this weighing would tell us</summary>
#
# ✗ More copies of the row $(1, 2)$ leave the rank at 1, and the null space as it was.
#
# </details>
# <details class="option"><summary>No, we know only the total</summary>
#
# ✓ The shortest solution is a convention, not a measurement. To learn more, weigh a different
# mixture.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. What a matrix does to a circle
#
# When $A$ is rank-deficient, $A^\top A$ has no inverse, and we need another way to $A^+$. First we
# study a small matrix.

# %%
M = np.array([[1.2, 1.1], [0.4, 1.2]])

# %% [markdown]
# $M$ takes the perpendicular vectors $(1, 0)$ and $(0, 1)$ to its two columns, $(1.2,\ 0.4)$ and
# $(1.1,\ 1.2)$, which are only 29° apart.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Does any pair of perpendicular directions stay perpendicular after multiplying by
# $M$?
#
# <details class="option"><summary>Yes, and every matrix has such a pair</summary>
#
# ✓ They are the directions that become the axes of an ellipse. Follow the two arrows in the figure.
#
# </details>
# <details class="option"><summary>No, only a rotation or a reflection keeps a right angle</summary>
#
# ✗ Those keep every right angle. We ask for just one.
#
# </details>
# <details class="option"><summary>No, only a symmetric matrix has such a pair</summary>
#
# ✗ A symmetric matrix keeps such a pair on their own lines. Here they may turn, if they turn
# together.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take **step** back to 0, then slowly up to 3, and follow the two arrows. Then take
# the smaller stretch, **σ₂**, to zero. Which step can no longer be undone?

# %%
figures.svd_steps(M)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The singular value decomposition
#
# The arrows stay perpendicular, and end as the axes of an ellipse. $M$ turns, stretches, and turns
# again. Each step can be undone, unless it is a stretch by zero.
#
# Perpendicular unit vectors are called **orthonormal**, and $n$ of them in $n$ dimensions are an
# **orthonormal basis**. Every matrix takes some orthonormal basis $v_i$ to multiples of another,
# $u_i$. Put them in the columns of $V$ and $U$, and the multiples on the diagonal of $\Sigma$:
#
# $$Av_i = \sigma_i u_i, \qquad\qquad A = U\Sigma V^\top = \sum_i \sigma_i\,u_i v_i^\top.$$
#
# This is the **singular value decomposition**, or SVD. The stretches
# $\sigma_1 \ge \sigma_2 \ge \dots \ge 0$ are the **singular values**, and the $u_i$ and $v_i$ are
# the left and right **singular vectors**. The rank is the number of singular values that are not
# zero. If it is $n$, the condition number is $\kappa(A) = \sigma_1/\sigma_n$.

# %% [markdown] slideshow={"slide_type": "skip"}
# A square matrix with orthonormal columns is called **orthogonal**. It has $V^\top V = I$, so its
# transpose undoes it, and it keeps every length: $\|Vy\|^2 = y^\top V^\top Vy = \|y\|^2$. It can
# only rotate or reflect. In the SVD, $U$ is an $m \times m$ and $V$ an $n \times n$ orthogonal
# matrix, and $\Sigma$ has the shape of $A$, with zeros off its diagonal.
#
# **Why every matrix has one.** An **eigenvector** of a square matrix $S$ is a vector $v \ne 0$ that
# $S$ only rescales: $Sv = \gamma v$, where the number $\gamma$ is its **eigenvalue**. By the
# **spectral theorem**, a *symmetric* matrix has an orthonormal basis of eigenvectors.
#
# The matrix $A^\top A$ is symmetric. Call its orthonormal eigenvectors $v_i$ and its eigenvalues
# $\gamma_i$, largest first. Then
#
# $$(Av_i)^\top(Av_j) = v_i^\top A^\top A\,v_j = \gamma_j\,v_i^\top v_j.$$
#
# For $i \ne j$ this is zero, so the vectors $Av_i$ are perpendicular, as in the figure. For $i = j$
# it says that $\|Av_i\|^2 = \gamma_i$. Put $\sigma_i = \sqrt{\gamma_i}$, and $u_i = Av_i/\sigma_i$
# wherever $\sigma_i > 0$. If that gives fewer than $m$ vectors $u_i$, add any that keep the set
# orthonormal. Now $AV = U\Sigma$, column by column, and multiplying by $V^\top$ on the right gives
# $A = U\Sigma V^\top$. (There is room for only $m$ vectors $u_i$, so a wide matrix, with $m < n$,
# sends its remaining $v_i$ to zero. They go with columns of zeros in $\Sigma$.)
#
# This is a proof, and a poor way to compute: forming $A^\top A$ loses the small singular values to
# rounding. Libraries work on $A$ itself.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** What are the singular values of $\begin{pmatrix} 2 & 0 \\ 0 & -3 \end{pmatrix}$?
#
# <details class="option"><summary>2 and −3</summary>
#
# ✗ Those are its eigenvalues. A singular value is a length, $\|Av_i\|$, so it is never negative.
#
# </details>
# <details class="option"><summary>3 and 2</summary>
#
# ✓ The unit circle becomes an ellipse with half-axes 3 and 2. The minus sign goes into a singular
# vector.
#
# </details>
# <details class="option"><summary>9 and 4</summary>
#
# ✗ Those are the eigenvalues of $A^\top A$. The singular values are their square roots.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **End of the first lecture.**
#
# The second uses the SVD, $Av_i = \sigma_i u_i$, to compute $A^+$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The pseudoinverse from the SVD
#
# Suppose that $k$ singular values are not zero. Measure $x$ along the $v_i$, as $y_i = v_i^\top x$,
# and $b$ along the $u_i$. Coordinates in an orthonormal basis give the same lengths, so the problem
# splits into one small problem for each direction:
#
# $$\|Ax - b\|^2 = \sum_{i \le k} (\sigma_i y_i - u_i^\top b)^2 + \sum_{i > k} (u_i^\top b)^2,
# \qquad\qquad \|x\|^2 = \sum_i y_i^2.$$
#
# For $i \le k$, the best choice is $y_i = u_i^\top b/\sigma_i$. The other $y_i$ do not affect the
# fit, so the shortest solution sets them to zero:
#
# $$A^+b = \sum_{i \le k} \frac{u_i^\top b}{\sigma_i}\,v_i, \qquad\qquad A^+ = V\Sigma^+U^\top.$$
#
# To get $\Sigma^+$, transpose $\Sigma$, **invert the stretches that are not zero, and leave the
# zeros alone.**

# %% [markdown] slideshow={"slide_type": "skip"}
# The first equation is $\|U^\top(Ax - b)\|^2 = \|\Sigma y - U^\top b\|^2$, written out entry by
# entry. Its second sum is the part of $b$ that no $x$ can reach. So the SVD gives all the spaces of
# section 1. Vectors **span** the space of all their combinations: $u_1, \dots, u_k$ span the column
# space, $v_1, \dots, v_k$ span the row space, and the remaining $v_i$ span the null space. It also
# shows that $x^+$ depends linearly on $b$, so that there really is a *matrix* $A^+$.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The apple and the pears. NumPy returns $V^\top$, so the $v_i$ are the *rows* of `Vt`.

# %%
U, sigma, Vt = np.linalg.svd(A)
k = np.sum(sigma > 1e-12 * sigma[0])  # a computed zero is seldom exactly zero
A_plus = (Vt[:k].T / sigma[:k]) @ U[:, :k].T

print("singular values:", sigma, "  rank:", k)
print("A⁺ agrees with lsq.pinv:", np.allclose(A_plus, lsq.pinv(A)))
print(A_plus)
print("A⁺b:", A_plus @ b, "  np.linalg.lstsq:", np.linalg.lstsq(A, b)[0])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** What is the pseudoinverse of the diagonal matrix with entries $(4,\ 0.01,\ 0)$?
# It is diagonal too, with entries:
#
# <details class="option"><summary>$(0.25,\ 100,\ 0)$</summary>
#
# ✓ Invert each stretch that is not zero. The smallest of them gives the largest entry.
#
# </details>
# <details class="option"><summary>$(0.25,\ 0,\ 0)$</summary>
#
# ✗ The pseudoinverse leaves only zeros alone. It inverts 0.01, however small that looks.
#
# </details>
# <details class="option"><summary>$(0.25,\ 100,\ \infty)$</summary>
#
# ✗ The third unknown does not affect the fit, so the shortest solution sets it to zero.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Undoing a blur
#
# Now $A$ is a blur, which replaces each of 60 values by a weighted average of its neighbours. It
# has an inverse. We measure a blurred signal, with a little noise, and want the signal back.
# Finding a cause from its effect in this way is called an **inverse problem**.

# %%
place = np.arange(60)
blur = np.exp(-((place[:, None] - place) ** 2) / 8) / np.sqrt(8 * np.pi)
peaks = [(15, 6), (38, 1.4), (42, 1.4)]
signal = sum(np.exp(-(((place - at) / width) ** 2)) for at, width in peaks)
noise = np.random.default_rng(5).normal(size=60)
measured = blur @ signal + 0.001 * noise

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The signal is about 1 high, and the noise about 0.001. We multiply the measurement by
# the exact inverse of the blur. How large is the error, compared with the signal?
#
# <details class="option"><summary>About a thousandth of it</summary>
#
# ✗ That needs an inverse that magnifies nothing. A blur almost removes fine ripples, so its inverse
# magnifies them greatly.
#
# </details>
# <details class="option"><summary>About as large</summary>
#
# ✗ That needs a smallest singular value near 0.001. Look at how far the blue curve falls.
#
# </details>
# <details class="option"><summary>Over 10,000 times larger</summary>
#
# ✓ Part of the noise is divided by singular values below $10^{-7}$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The orange curve keeps only the first **k** terms of the sum for $A^+b$. Raise k
# until the two narrow peaks separate, and then go on to 60. Where do the dots level off? Try less
# **noise**.

# %%
figures.deblurring(blur, signal, noise, level=0.001)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Truncation
#
# With all 60 terms the error is about 29,000 times the signal. It is smallest at $k = 31$, about
# where the dots reach the noise. With less noise, more terms are worth keeping.
#
# Write the measurement as $b = Ax + e$, where $e$ is the noise. Since
# $u_i^\top A = \sigma_i v_i^\top$, the multiple of $v_i$ in the sum is
#
# $$\frac{u_i^\top b}{\sigma_i} = \underbrace{v_i^\top x}_{\text{signal}} +
# \underbrace{\frac{u_i^\top e}{\sigma_i}}_{\text{noise}}.$$
#
# The noise has about the same size in every direction, while $\sigma_i$ keeps falling. The
# **truncated SVD** stops the sum after $k$ terms, as if the other $\sigma_i$ were zero. It loses
# their share of the signal, and removes their noise.
#
# Accepting a worse fit, to make the answer less sensitive to noise, is called **regularisation**.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** The residual only falls. The error of $x$ falls, and then rises.

# %%
U, sigma, Vt = np.linalg.svd(blur)
print(f"κ = {sigma[0] / sigma[-1]:.0e}")
for k in (10, 20, 31, 45, 60):
    x = Vt[:k].T @ (U[:, :k].T @ measured / sigma[:k])
    residual = np.linalg.norm(measured - blur @ x)
    error = np.linalg.norm(x - signal) / np.linalg.norm(signal)
    print(f"k = {k}   ‖b − Ax‖ = {residual:.4f}   error / signal = {error:.2g}")

# %% [markdown] slideshow={"slide_type": "skip"}
# The number of singular values above a tolerance is the **numerical rank**. A library sets the
# tolerance by rounding error. Only you know how noisy your data are.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** How should you choose $k$, without knowing the true signal?
#
# <details class="option"><summary>Make the residual as small as possible</summary>
#
# ✗ That keeps every term. The residual falls with $k$ even while the answer gets worse.
#
# </details>
# <details class="option"><summary>Stop where $|u_i^\top b|$ reaches the noise</summary>
#
# ✓ Later terms hold mostly noise, and each is divided by a smaller $\sigma_i$ than the last.
#
# </details>
# <details class="option"><summary>Use the rank that NumPy reports</summary>
#
# ✗ NumPy allows for rounding error only. For our blur it reports 60.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Numerical rank
#
# Go back to the apple and the pears. Change one entry of $A$, however slightly, and the rank jumps
# from 1 to 2. The pseudoinverse jumps with it, and the *smaller* the change, the further it jumps.

# %% slideshow={"slide_type": "skip"}
for change in (1e-2, 1e-4, 1e-6, 0):
    nudged = A + np.array([[0, 0], [0, change]])
    x1, x2 = lsq.lstsq(nudged, b)
    print(f"change {change:<7g} rank {lsq.rank(nudged)}   x = ({x1:.4g}, {x2:.4g})")

# %% [markdown] slideshow={"slide_type": "skip"}
# Storing a number in a computer changes it too, by a relative amount of up to half of
# $\varepsilon \approx 2.2 \times 10^{-16}$. So a computed singular value of about
# $\varepsilon\sigma_1$ may really be zero, and every program needs a tolerance. NumPy's `lstsq` and
# `matrix_rank` use $\max(m, n)\,\varepsilon\,\sigma_1$.
#
# That rule depends on the units. A column of very small numbers looks like rounding error beside a
# column of very large ones, though it may be known just as well. So `lsq.rank`, `lsq.lstsq`,
# `lsq.pinv` and `lsq.project` share another rule: a column counts unless the others explain it to
# within *its own* rounding error. Apart from that rule, `lsq.pinv` is the recipe of section 2.

# %% slideshow={"slide_type": "skip"}
units = np.array([[1e9, 0], [2e9, 1e-9], [3e9, 1e-9], [4e9, 0]])  # plainly independent columns
print("NumPy's rank:", np.linalg.matrix_rank(units), "  lsq.rank:", lsq.rank(units))
lsq.show_source(lsq.pinv)

# %% [markdown] slideshow={"slide_type": "skip"}
# The *shortest* solution depends on the units as well, and no rule can mend that. Let $x_2$ be the
# weight of both pears together, so that the equation reads $x_1 + x_2 = 5$, and the shortest
# solution gives 2.5 to the apple and 1.25 to each pear. The fitted values $Ax$ are the same either
# way.

# %% slideshow={"slide_type": "skip"}
print("apple, pear:", lsq.lstsq(A / [1, 2], b) / [1, 2])

# %% [markdown] slideshow={"slide_type": "skip"}
# ### The four Penrose conditions
#
# An inverse has $AA^{-1} = A^{-1}A = I$. A pseudoinverse cannot promise that, but it meets four
# weaker conditions. With $Z = A^+$,
#
# $$AZA = A, \qquad ZAZ = Z, \qquad (AZ)^\top = AZ, \qquad (ZA)^\top = ZA.$$
#
# To see why, multiply out the SVDs, and use $U^\top U = I$ and $V^\top V = I$:
#
# $$AA^+ = \sum_{i \le k} u_iu_i^\top, \qquad\qquad A^+A = \sum_{i \le k} v_iv_i^\top.$$
#
# Both are symmetric, which gives the last two conditions. The first is chapter 1's projector $P$ on
# the column space, so it leaves the columns of $A$ alone: $AA^+A = A$. The second is the projector
# on the row space, where the columns of $A^+$ lie: $A^+AA^+ = A^+$.
#
# No other matrix meets all four. If $Y$ and $Z$ both do, then
#
# $$AY = (AZA)Y = (AZ)^\top(AY)^\top = (AYAZ)^\top = (AZ)^\top = AZ.$$
#
# In the same way $YA = ZA$, and so $Y = YAY = YAZ = ZAZ = Z$. The conditions can therefore serve as
# the definition, and $A^+$ is also called the **Moore–Penrose inverse**.
#
# Here they are on a common source of dependent columns. The first column is an intercept. The
# second is a constant on one group of rows and the third on the rest, so the two together can
# rebuild the first. Statisticians call this perfect **collinearity**, or the **dummy variable
# trap**.

# %% slideshow={"slide_type": "skip"}
groups = np.array([[1, 0.1, 0], [1, 0.1, 0], [1, 0, 0.7], [1, 0, 0.7]])
values = np.array([1.0, 2, 3, 4])
Z = lsq.pinv(groups)
AZ, ZA = groups @ Z, Z @ groups
sides = [(AZ @ groups, groups), (ZA @ Z, Z), (AZ.T, AZ), (ZA.T, ZA)]
print("the four conditions:", [np.allclose(left, right) for left, right in sides])
print("rank:", lsq.rank(groups), "  A⁺b:", Z @ values, "  fitted:", AZ @ values)

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Adding to the diagonal
#
# When $A^\top A$ is **singular**, which means that it has no inverse, there is a simpler remedy
# than the SVD: add a number $c > 0$ to its diagonal. That adds $c$ to every eigenvalue, so the
# matrix becomes positive definite, and we can compute
#
# $$x_c = (A^\top A + cI)^{-1}A^\top b.$$

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** As $c \to 0$, the matrix that we invert becomes singular again. What happens to
# $x_c$?
#
# <details class="option"><summary>It grows without limit</summary>
#
# ✗ The inverse does. But it grows only along the null space, and $A^\top b$ has no part there.
#
# </details>
# <details class="option"><summary>It shrinks to zero</summary>
#
# ✗ That happens as $c$ grows large.
#
# </details>
# <details class="option"><summary>It settles on $A^+b$</summary>
#
# ✓ It lies in the row space for every $c$, and in the limit it solves the normal equations.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Here $A$ is `groups`, with three columns and rank 2. Slide **c** to the left. In the
# second panel, two dots climb to the curve $1/\sigma$. Watch the third, at $\sigma = 0$.

# %% slideshow={"slide_type": "skip"}
figures.ridge_limit(groups, values)

# %% [markdown] slideshow={"slide_type": "skip"}
# The solution settles on $A^+b$, and the third dot stays at zero. From the SVD,
# $A^\top b = \sum_i \sigma_i\,(u_i^\top b)\,v_i$. Each $v_i$ is an eigenvector of $A^\top A + cI$
# with eigenvalue $\sigma_i^2 + c$, and the inverse divides by that:
#
# $$x_c = \sum_i \frac{\sigma_i}{\sigma_i^2 + c}\,(u_i^\top b)\,v_i.$$
#
# As $c \to 0$ the multiplier tends to $1/\sigma_i$ if $\sigma_i > 0$, and it is always zero if
# $\sigma_i = 0$. That is the rule for $\Sigma^+$. For a fixed $c$, the multiplier is close to
# $1/\sigma_i$ when $\sigma_i^2 \gg c$, and far smaller when $\sigma_i^2 \ll c$. So it is a gradual
# kind of truncation. It is called **Tikhonov regularisation**, or ridge regression, and is the
# subject of the next chapter.
#
# ## Common mistakes
#
# **Calling $(A^\top A + cI)^{-1}A^\top$ the pseudoinverse.** It equals $A^+$ only in the limit. For
# $c > 0$ its answer is too short, and its residual is not the smallest.

# %% slideshow={"slide_type": "skip"}
b_tall = np.array([2.0, 1, 3])
for c in (1, 0.1, 0.01):
    x = np.linalg.solve(tall.T @ tall + c * np.eye(2), tall.T @ b_tall)
    print(f"c = {c:<5} x = {x}   ‖b − Ax‖ = {np.linalg.norm(b_tall - tall @ x):.4f}")
x = lsq.pinv(tall) @ b_tall
print(f"A⁺b:      x = {x}   ‖b − Ax‖ = {np.linalg.norm(b_tall - tall @ x):.4f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Reading "singular" as "no solution".** A system with a singular matrix has either no exact
# solution or infinitely many, and $b$ decides which. If both weighings read 5, there is a whole
# line of exact solutions, and `np.linalg.solve` still refuses.

# %% slideshow={"slide_type": "skip"}
try:
    np.linalg.solve(A, [5, 5])
except np.linalg.LinAlgError:
    print("np.linalg.solve refuses")
for x in ([1, 2], [5, 0], [-1, 3]):
    print(f"but A @ {x} = {A @ x}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Judging $(A^\top A)^{-1}A^\top$ by the shape of $A$.** The formula fails if and only if the rank
# is less than $n$. A wide matrix always has that fault, and a tall one can have it too. Do not rely
# on an error message, because rounding may leave $A^\top A$ barely invertible. Ask for the rank.

# %% slideshow={"slide_type": "skip"}
for name, matrix in [("tall", tall), ("tall.T", tall.T), ("groups", groups), ("M", M), ("A", A)]:
    (m, n), rank = matrix.shape, lsq.rank(matrix)
    gram = "invertible" if np.linalg.matrix_rank(matrix.T @ matrix) == n else "singular"
    print(f"{name:7} {m}×{n}   rank {rank}   AᵀA is {gram}")

rng, refusals = np.random.default_rng(1), 0
for _ in range(100):
    matrix = rng.normal(size=(40, 5)) @ rng.normal(size=(5, 10))  # 10 columns, but rank 5
    try:
        np.linalg.solve(matrix.T @ matrix, matrix.T)
    except np.linalg.LinAlgError:
        refusals += 1
print("of 100 tall matrices with dependent columns, most raise no error:", refusals < 50)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - A least-squares solution always exists. It is unique if and only if $A$ has full column rank,
#   and then the pseudoinverse is $(A^\top A)^{-1}A^\top$.
# - Among many solutions, $A^+b$ has the minimum norm. It lies in the row space.
# - Every matrix takes one orthonormal basis to multiples of another: $A = U\Sigma V^\top$.
# - $A^+ = V\Sigma^+U^\top$ inverts the singular values that are not zero, and leaves the zeros
#   alone.
# - Dividing by a small $\sigma_i$ amplifies noise. The truncated SVD regularises the solution by
#   leaving those terms out.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): one weighing
#
# You weigh a single basket, which holds $a_j$ pieces of fruit $j$. That gives one equation,
# $a^\top x = \text{total}$, and its row space holds the multiples of $a$. Write
# `one_weighing(a, total)`, the minimum-norm solution. Replace the `...` with your answer and run
# the cell.


# %% slideshow={"slide_type": "skip"}
def one_weighing(a, total):
    return ...


problems = [
    (np.array([1.0, 2]), 5.0),
    (np.array([3.0, 0.5, 2]), 7.3),
    (np.array([0.25, 4, 1, 0, 2.5]), 11.8),
]
lsq.check(
    one_weighing,
    [((a, total), lsq.lstsq([a], [total])) for a, total in problems],
    mistakes={
        "The direction is right. Put your x into the equation: did you divide by ‖a‖ or by ‖a‖²?": (
            lambda right, a, total: right * np.linalg.norm(a)
        ),
        "Equal weights solve the equation, but the shortest solution is a multiple of a.": (
            lambda right, a, total: np.full(len(a), total / a.sum())
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Put $x = ta$ into the equation, and solve for the number $t$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# With $x = ta$ the equation reads $t\,a^\top a = \text{total}$. For one apple and two pears that
# weigh 5 together, $t = 1$ and $x = (1, 2)$.
#
# ```python
# def one_weighing(a, total):
#     return total / (a @ a) * a
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): numerical rank
#
# Write `numerical_rank(A, share)`, the number of singular values that are larger than `share` times
# the largest one. `np.linalg.svdvals(A)` gives the singular values, largest first.


# %% slideshow={"slide_type": "skip"}
def numerical_rank(A, share):
    return ...


problems = [(40 * blur, 0.01), (blur[:25] / 7, 0.3), (M, 0.3), (M, 0.2), (groups, 1e-9)]
lsq.check(
    numerical_rank,
    [((B, share), np.linalg.matrix_rank(B, rtol=share)) for B, share in problems],
    mistakes={
        "Compare with `share` times the largest singular value, so that units do not matter.": (
            lambda right, B, share: np.linalg.matrix_rank(B, tol=share)
        ),
        "You counted eigenvalues of AᵀA. Those are the squares of the singular values.": (
            lambda right, B, share: np.linalg.matrix_rank(B.T @ B, rtol=share)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Comparing an array with a number gives an array of `True` and `False`, and `np.sum` counts the
# `True` entries.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Multiplying $A$ by 40 multiplies every singular value by 40, so this count does not change.
#
# ```python
# def numerical_rank(A, share):
#     sigma = np.linalg.svdvals(A)
#     return np.sum(sigma > share * sigma[0])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): an SVD without a computer
#
# Find the singular values, the rank, the null space and the pseudoinverse of
#
# $$A = \begin{pmatrix} 0 & -3 & 0 \\ 2 & 0 & 0 \end{pmatrix}.$$
#
# Then find every solution of $Ax = (6, 4)$, and the shortest.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Where does $A$ send each of $(1, 0, 0)$, $(0, 1, 0)$ and $(0, 0, 1)$? A singular value is never
# negative, so a minus sign has to go into a singular vector.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The three vectors go to $(0, 2)$, $(-3, 0)$ and $(0, 0)$, which are perpendicular already. So
# $\sigma_1 = 3$, with $v_1 = (0, 1, 0)$ and $u_1 = (-1, 0)$, and $\sigma_2 = 2$, with
# $v_2 = (1, 0, 0)$ and $u_2 = (0, 1)$. The rank is 2, and the null space is the third axis.
#
# $$A^+ = \tfrac13 v_1u_1^\top + \tfrac12 v_2u_2^\top =
# \begin{pmatrix} 0 & 1/2 \\ -1/3 & 0 \\ 0 & 0 \end{pmatrix}.$$
#
# The solutions are $(2, -2, t)$ for any $t$, and the shortest has $t = 0$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): more unknowns than equations
#
# Suppose that $A$ is wide and its *rows* are independent. Then $Ax = b$ is **underdetermined**: it
# has infinitely many exact solutions. Write `shortest_exact(A, b)`, the one that lies in the row
# space, with one call to `np.linalg.solve` and no SVD.


# %% slideshow={"slide_type": "skip"}
def shortest_exact(A, b):
    return ...


rng = np.random.default_rng(2)
problems = [(rng.normal(size=(m, n)), rng.normal(size=m)) for m, n in [(2, 3), (1, 4), (4, 9)]]
lsq.check(
    shortest_exact,
    [(problem, lsq.lstsq(*problem)) for problem in problems],
    mistakes={
        "This is exact, but setting the spare unknowns to zero does not give the shortest x.": (
            lambda right, B, c: np.r_[lsq.lstsq(B[:, : len(c)], c), 0 * right[len(c) :]]
        ),
        "Aᵀb lies in the row space, but it does not solve Ax = b.": lambda right, B, c: B.T @ c,
    },
    rule="Use one call to np.linalg.solve, and no SVD.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The shortest solution lies in the row space, so it is $A^\top y$ for some $y$. What equation must
# $y$ satisfy?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Putting $x = A^\top y$ into $Ax = b$ gives $AA^\top y = b$. The rows are independent, so $AA^\top$
# is invertible. For such a matrix, $A^+ = A^\top(AA^\top)^{-1}$.
#
# ```python
# def shortest_exact(A, b):
#     return A.T @ np.linalg.solve(A @ A.T, b)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): none, one or many
#
# Write `freedom(A, b)`, which says how many exact solutions $Ax = b$ has. Return −1 if there is
# none, 0 if there is one, 1 if they form a line, 2 if they form a plane, and so on. Use
# `np.linalg.matrix_rank`, and solve nothing. Remember that an exact solution needs $b$ to be a
# combination of the columns.


# %% slideshow={"slide_type": "skip"}
def freedom(A, b):
    return ...


lsq.check(
    freedom,
    [
        ((A, b), -1),
        ((tall.T, np.array([0.3, -1.7])), 1),
        ((tall, np.array([3.5, 1.2, 3.5])), 0),
        ((tall, b_tall), -1),
        ((groups, np.array([1.5, 1.5, 0.2, 0.2])), 1),
        ((np.outer([1, 0.5], [2, 0.25, -1, 3]), np.array([3.0, 1.5])), 3),
    ],
    mistakes={
        "That counts the least-squares solutions. First ask whether b is in the column space.": (
            lambda right, B, c: B.shape[1] - lsq.rank(B)
        ),
        "The null space is a set of vectors x, so start from the number of columns, not rows.": (
            lambda right, B, c: right if right < 0 else len(B) - lsq.rank(B)
        ),
    },
    rule="Use ranks, and solve nothing.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Set $b$ beside $A$ as one more column. What happens to the rank if $b$ is outside the column
# space?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The extra column raises the rank if and only if the other columns cannot build it, and then there
# is no solution. Otherwise the solutions are a shifted copy of the null space, which is spanned by
# the $n - k$ vectors $v_i$ beyond the rank $k$. That count is the **rank–nullity theorem**.
#
# ```python
# def freedom(A, b):
#     rank = np.linalg.matrix_rank(A)
#     if np.linalg.matrix_rank(np.column_stack([A, b])) > rank:
#         return -1
#     return A.shape[1] - rank
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): the nearest solution to a guess
#
# The shortest solution is the one nearest to a guess of zero, but you believe that each fruit
# weighs about 1.5. Write `nearest_solution(A, b, guess)`, the least-squares solution that is
# nearest to `guess`. You may use `np.linalg.pinv`.


# %% slideshow={"slide_type": "skip"}
def nearest_solution(A, b, guess):
    return ...


rng = np.random.default_rng(6)
problems = [(A, b, np.array([1.5, 1.5]))]
for B in (tall, tall.T, groups, rng.normal(size=(3, 7))):
    problems.append((B, rng.normal(size=len(B)), rng.normal(size=B.shape[1])))
lsq.check(
    nearest_solution,
    [((B, c, g), lsq.lstsq(B, c) + null_space(B) @ (g @ null_space(B))) for B, c, g in problems],
    mistakes={
        "That is the solution nearest to zero. It does not use the guess.": (
            lambda right, B, c, g: lsq.lstsq(B, c)
        ),
        "Adding the whole guess changes Ax. The guess already explains a part of b.": (
            lambda right, B, c, g: lsq.lstsq(B, c) + g
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Write $x = \text{guess} + d$. Which least-squares problem does $d$ solve, and which of its
# solutions do you want?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# We have $Ax - b = Ad - (b - A\,\text{guess})$, and we want the shortest $d$ that minimises its
# length. The result takes its part in the row space from the data, and its part in the null space
# from the guess.
#
# ```python
# def nearest_solution(A, b, guess):
#     return guess + np.linalg.pinv(A) @ (b - A @ guess)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): a rule that holds only for inverses
#
# *Needs "Going further".*
#
# Inverses obey $(BC)^{-1} = C^{-1}B^{-1}$. Show that a single column $a \ne 0$ has
# $a^+ = a^\top/\|a\|^2$. Then take the row $B = (1\ \ 0)$ and the column $C = (1, 1)^\top$, and
# compare $(BC)^+$ with $C^+B^+$. Which Penrose conditions does $C^+B^+$ break?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# A single column has full column rank. For the row, transposing the SVD shows that
# $(A^\top)^+ = (A^+)^\top$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The formula for full column rank gives $a^+ = (a^\top a)^{-1}a^\top$. So
# $C^+ = (\frac12\ \ \frac12)$ and $B^+ = (1, 0)^\top$, and $C^+B^+ = \frac12$. But $BC = 1$, whose
# pseudoinverse is 1. With $A = 1$ and $Z = \frac12$, both $AZA = A$ and $ZAZ = Z$ fail.
#
# The reason is that $B^+$ picks the shortest vector that $B$ takes to the target, without asking
# whether $C$ can produce that vector.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): where to cut, without knowing the truth
#
# Even the true signal leaves a residual, of length $\|e\|$. To fit more closely than that is to fit
# the noise. Write `deblur(A, b, allowed)`, the truncated solution with the *fewest* terms for which
# $\|b - Ax\|$ is at most `allowed`. Here $A$ is square and invertible. Can you find $k$ without
# computing any $x$?


# %% slideshow={"slide_type": "skip"}
def deblur(A, b, allowed):
    return ...


problems = [  # the last number is a cut-off at which NumPy keeps the right terms
    (blur, measured, 0.01, 0.03),
    (blur, measured, 0.1, 0.5),
    (M, b, 5.0, 0.5),
    (np.diag([0.7, 3.1, 0.02, 1.4]), np.array([0.6, 2.5, 0.3, -1.2]), 0.65, 0.1),
]
lsq.check(
    deblur,
    [((B, c, allowed), np.linalg.lstsq(B, c, rcond=cut)[0]) for B, c, allowed, cut in problems],
    mistakes={
        "You kept every term. Stop as soon as the residual is small enough.": (
            lambda right, B, c, allowed: np.linalg.solve(B, c)
        ),
        "`allowed` is a limit on the residual, not on the singular values.": (
            lambda right, B, c, allowed: np.linalg.lstsq(B, c, allowed / np.linalg.norm(B, 2))[0]
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Section 2 split $\|Ax - b\|^2$ into two sums. With $k$ terms kept, the first sum is zero. What is
# left?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The squared residual is $\sum_{i > k}(u_i^\top b)^2$, which falls as $k$ grows. So $k$ is the
# number of these tail sums that are still too large. The rule is known as the **discrepancy
# principle**. Our noise has a length of about $0.001\sqrt{60} \approx 0.008$, so the first case,
# which allows 0.01, is a sensible choice.
#
# ```python
# def deblur(A, b, allowed):
#     U, sigma, Vt = np.linalg.svd(A)
#     along = U.T @ b
#     tails = np.cumsum(np.flip(along) ** 2)  # what dropping the last 1, 2, ... terms costs
#     k = np.sum(tails > allowed**2)
#     return Vt[:k].T @ (along[:k] / sigma[:k])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [6. Ridge regression](06_ridge_regression.ipynb) shrinks the terms with small singular
# values instead of cutting them off, and lets the data say by how much.
