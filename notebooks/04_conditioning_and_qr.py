# %% [markdown] slideshow={"slide_type": "slide"}
# # 4. Conditioning and QR
#
# This system has the exact solution $x = (1, 1)$, for any $\delta \ne 0$:
#
# $$\begin{pmatrix} 1 & 1 \\ \delta & 0 \\ 0 & \delta \end{pmatrix} x =
# \begin{pmatrix} 2 \\ \delta \\ \delta \end{pmatrix}.$$
#
# Put $\delta = 10^{-8}$, and a computer that keeps sixteen digits cannot solve its normal equations
# at all. Another method has no trouble.
#
# **When digits are lost, is the cause the problem, or the method?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** predict how many digits of a solution are right, explain why QR keeps more
# of them than the normal equations, and compute a QR factorisation by reflections.
#
# **You need** the normal equations from [chapter 2](02_normal_equations.ipynb), and the condition
# number from [chapter 3](03_polynomial_fitting.ipynb). The [glossary](../docs/glossary.md) lists
# the terms and symbols.
#
# **Time:** 50 minutes for sections 1 to 3, and an evening with the rest.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import cond, norm
from scipy.linalg import solve_triangular

import lsq_helpers as lsq
from lsq_helpers import live
from lsq_helpers.factorisations import gram_schmidt, householder, modified_gram_schmidt, reflector
from lsq_helpers.figures import conditioning_and_qr as figures

np.set_printoptions(precision=4, suppress=True)
plt.style.use(live.STYLE)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Sixteen digits
#
# A computer stores a **floating-point number** to about sixteen significant digits, and rounds the
# result of every operation. The gap between 1 and the next such number is the **machine epsilon**,
# $\varepsilon = 2^{-52}$. Each rounding makes a relative error of at most $\varepsilon/2$.
#
# A computed solution has $d$ **correct digits** if its relative error is $10^{-d}$.

# %%
def digits(computed, exact):
    return -np.log10(max(norm(computed - exact) / norm(exact), 1e-16))


eps = np.finfo(float).eps
print(f"ε = {eps:.1e}    1 + ε == 1: {1 + eps == 1}    1 + 1e-16 == 1: {1 + 1e-16 == 1}")

# %% [markdown] slideshow={"slide_type": "skip"}
# Throughout, $A$ has $m$ rows and $n$ independent columns. Rounding errors differ from one
# processor to the next, so the cells print bounds that leave room for this, and the figures show
# what one processor really did.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# ## 1. How sensitive is the problem?
#
# To solve $Ax = b$ is to build $b$ from the columns. Take two columns of length 1, just 6° apart,
# with $b = (2, 0)$ midway between them. We know $b$ to within 0.1, which is 5% of its length.
#
# **Predict.** At worst, how large is the relative error of $x$?
#
# <details class="option"><summary>About 5%, like that of $b$</summary>
#
# ✗ That holds for perpendicular columns, or if the error in $b$ points along the columns.
#
# </details>
# <details class="option"><summary>About 0.5%, since the columns nearly agree</summary>
#
# ✗ Columns that nearly agree are hard to tell apart, and $x$ has to tell them apart.
#
# </details>
# <details class="option"><summary>Nearly 100%</summary>
#
# ✓ If the error in $b$ points across the columns, we need much more of one column and much less of
# the other.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Close the **angle** to 6°, and watch the uncertainty of $x$ grow. The dashed route is
# $x_1a_1$ followed by $x_2a_2$. <span class="needs-kernel">Then drag $b$ a little way, along the
# columns and then across them.</span>

# %%
figures.parallel_columns(b=(2, 0), doubt=0.1)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The condition number bounds the error
#
# At 6°, an error of 5% in $b$ can become 95% in $x$. Write $\sigma_{\min}$ and $\sigma_{\max}$ for
# the smallest and largest stretch of $A$, its extreme **singular values**. The **condition number**
# is $\kappa(A) = \sigma_{\max}/\sigma_{\min}$.
#
# Let $Ax = b$, and let a small change, or **perturbation**, $\Delta b$ move the solution by
# $\Delta x$. Then $\|\Delta b\| \ge \sigma_{\min}\|\Delta x\|$ and $\|b\| \le \sigma_{\max}\|x\|$,
# so
#
# $$\frac{\|\Delta x\|}{\|x\|} \;\le\; \kappa(A)\,\frac{\|\Delta b\|}{\|b\|}.$$
#
# Merely storing $b$ makes a relative error of about $\varepsilon \approx 10^{-16}$. So **the
# problem itself can cost $\log_{10}\kappa$ of the sixteen digits**, whatever the method. A problem
# with a large $\kappa$ is **ill-conditioned**.

# %% [markdown] slideshow={"slide_type": "skip"}
# **Step by step.** For a square $A$, subtracting $Ax = b$ from $A(x + \Delta x) = b + \Delta b$
# gives $A\,\Delta x = \Delta b$. For a tall one, $A\,\Delta x$ is the projection of $\Delta b$ on
# the column space, which is no longer than $\Delta b$. Either way,
#
# $$\sigma_{\min}\|\Delta x\| \le \|A\,\Delta x\| \le \|\Delta b\|,
# \qquad\qquad \|b\| = \|Ax\| \le \sigma_{\max}\|x\|.$$
#
# Multiply the two inequalities, and divide by $\sigma_{\min}\|x\|\,\|b\|$. The bound is reached
# when $x$ lies in the direction that $A$ stretches most, and $\Delta x$ in the direction that it
# stretches least, as in the figure.
#
# Only $x$ is so uncertain: the fitted values $Ax$ move no further than $b$ does. *Going further*
# allows a non-zero residual.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** Move $b$ by 5% in each direction, and solve again.

# %%
cos, sin = np.cos(np.radians(3)), np.sin(np.radians(3))
A, b = np.array([[cos, cos], [sin, -sin]]), np.array([2.0, 0.0])
x = np.linalg.solve(A, b)

print(f"κ = {cond(A):.1f}, so the bound is {cond(A) * 0.05:.0%}")
for name, change in [("along ", [0.1, 0]), ("across", [0, 0.1])]:
    moved = np.linalg.solve(A, b + change)
    share = norm(moved - x) / norm(x)
    print(f"{name}: x goes from {x.round(2)} to {moved.round(2)}, a change of {share:.0%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A square system has $\kappa(A) = 1000$, and $b$ was measured to five digits. How
# many digits of $x$ can you rely on?
#
# <details class="option"><summary>Two</summary>
#
# ✓ A relative error of $10^{-5}$ can grow to $1000 \times 10^{-5} = 10^{-2}$.
#
# </details>
# <details class="option"><summary>Five</summary>
#
# ✗ That needs $\kappa = 1$. Here the problem can cost $\log_{10} 1000 = 3$ digits.
#
# </details>
# <details class="option"><summary>Thirteen</summary>
#
# ✗ That is $16 - 3$, and counts only the rounding. The measurement's error is amplified too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. How accurate is the method?
#
# To judge a method, we need problems with known answers. This function builds one with any
# $\kappa$. `U` and `V` have **orthonormal** columns: perpendicular, and of length 1.

# %%
rng = np.random.default_rng(4)
U, V = (np.linalg.qr(rng.normal(size=shape)).Q for shape in [(40, 7), (6, 6)])


def problem(kappa, residual=0.0):
    A = U[:, :6] * np.geomspace(1, 1 / kappa, 6) @ V.T  # its stretches run from 1 to 1/κ
    x = np.ones(6) / np.sqrt(6)
    return A, A @ x + residual * U[:, 6], x  # the last column of U is outside A's column space


# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# Three methods agree in exact arithmetic: the normal equations, the QR solve of chapter 3, and the
# singular value decomposition (SVD) of chapter 5. For now the residual is zero.
#
# **Predict.** At $\kappa(A) = 10^8$, the problem leaves us about eight digits. How many do we get?
#
# <details class="option"><summary>About eight from all three</summary>
#
# ✗ The same answer on paper does not mean the same rounding errors on the way.
#
# </details>
# <details class="option"><summary>About eight from QR and the SVD, and none from the normal equations</summary>
#
# ✓ The normal equations lose digits twice as fast. Compare the slopes in the figure.
#
# </details>
# <details class="option"><summary>Sixteen from QR and the SVD, and about eight from the normal equations</summary>
#
# ✗ The data were rounded when they were stored, and no method can undo that.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Raise **log₁₀ κ**, and compare the slopes of the curves with the two grey lines.
# Where do the normal equations fail?

# %%
methods = {"normal equations": lsq.solve_normal, "QR": lsq.solve_qr, "SVD": lsq.solve_svd}
figures.correct_digits(problem, methods)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The normal equations square κ
#
# At $\kappa = 10^8$, QR and the SVD give eight digits, or a little more. The normal equations give
# none: they lose two digits for each factor of ten in $\kappa$.
#
# Their matrix is $A^\top A$, whose extreme stretches are $\sigma_{\min}^2$ and $\sigma_{\max}^2$,
# so
#
# $$\kappa(A^\top A) = \kappa(A)^2.$$
#
# Rounding $A^\top A$ and $A^\top b$ makes errors of relative size $\varepsilon$, and this new
# system amplifies them to about $\kappa(A)^2\varepsilon$. **The method has replaced our problem by
# a more sensitive one.**
#
# **Conditioning** belongs to the problem. A method that loses no more digits than the conditioning
# explains is **numerically stable**.

# %% [markdown] slideshow={"slide_type": "skip"}
# In the figure, a method that refuses to answer scores zero digits.
#
# **Why the stretches are squared.** As chapter 2 says, the symmetric matrix $A^\top A$ has $n$
# orthonormal eigenvectors $v_i$. They are an **orthonormal basis**: any unit vector can be written
# as $x = \sum_i c_iv_i$, with $\sum_i c_i^2 = 1$. Call their eigenvalues $\gamma_i$. Then
#
# $$\|Ax\|^2 = x^\top A^\top Ax = \sum_i \gamma_ic_i^2,
# \qquad\qquad \|A^\top Ax\|^2 = \sum_i \gamma_i^2c_i^2.$$
#
# Each sum is a weighted average, and so is largest or smallest when all the weight is on one $v_i$.
# The extreme stretches of $A$ are therefore $\sqrt{\gamma_{\min}}$ and $\sqrt{\gamma_{\max}}$, and
# those of $A^\top A$ are $\gamma_{\min}$ and $\gamma_{\max}$.
#
# **How the normal equations are solved.** The usual way to solve a square system is to subtract
# multiples of one equation from the later ones, until the matrix is **upper triangular**, with
# zeros below its diagonal. This is **Gaussian elimination**. Then the last equation has a single
# unknown, the one above has one more, and so on. Solving them from the bottom up is **back
# substitution**.
#
# Our matrix is special. It is symmetric, and $x^\top A^\top Ax = \|Ax\|^2 > 0$ for every $x \ne 0$.
# Such a matrix is called **positive definite**. For it, elimination takes half the work, and gives
# $A^\top A = R^\top R$ with $R$ upper triangular. This is the **Cholesky factorisation**. Two
# triangular systems remain, $R^\top z = A^\top b$ and $Rx = z$. Our version refuses to go on when
# no digit could be relied on.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(lsq.solve_normal)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** In the opening example, $A^\top A$ has $1 + \delta^2$ on its diagonal. That rounds to
# 1, so the two columns of $A^\top A$ become equal: it is singular.

# %%
delta = 1e-8
A, b = np.array([[1, 1], [delta, 0], [0, delta]]), np.array([2, delta, delta])
print(f"κ(A) = {cond(A):.1e}    AᵀA = {(A.T @ A).tolist()}")
try:
    np.linalg.solve(A.T @ A, A.T @ b)
except np.linalg.LinAlgError:
    print("normal equations: the matrix is singular")
x = lsq.solve_qr(A, b)
print("QR:", x, "   at least 7 correct digits:", digits(x, np.ones(2)) >= 7)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You compute $A^\top A$ and $A^\top b$, and solve that square system by QR. What
# relative error must you expect?
#
# <details class="option"><summary>$\varepsilon$</summary>
#
# ✗ Even a stable method loses what the problem's conditioning costs.
#
# </details>
# <details class="option"><summary>$\kappa(A)\,\varepsilon$</summary>
#
# ✗ That needs QR on $A$ itself. This QR is given a matrix whose condition number is $\kappa(A)^2$.
#
# </details>
# <details class="option"><summary>$\kappa(A)^2\varepsilon$</summary>
#
# ✓ The digits were lost when $A^\top A$ was rounded, and no later care brings them back.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. QR, by reflections
#
# To simplify $A$ without making it more sensitive, we use **orthogonal** matrices: square, with
# orthonormal columns, so that $H^\top H = I$. They change no length, because
#
# $$\|Hx\|^2 = x^\top H^\top Hx = \|x\|^2.$$
#
# So they change neither $\|Ax - b\|$ nor $\kappa$. Reflection in a mirror is one example. We will
# reflect this matrix until it is **upper triangular**, with zeros below its diagonal.

# %%
A_small = np.array([[1.0, -1, 4], [2, 4, -1], [2, 4, 4], [4, 5, 0]])
print(A_small)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The first column is $a = (1,\ 2,\ 2,\ 4)$. One reflection turns its last three
# entries into zeros. What must the first entry become?
#
# <details class="option"><summary>It stays 1</summary>
#
# ✗ It would in Gaussian elimination, which subtracts multiples of the first row. But that changes
# the length.
#
# </details>
# <details class="option"><summary>5 or −5</summary>
#
# ✓ A reflection keeps the length, $\sqrt{1 + 4 + 4 + 16} = 5$.
#
# </details>
# <details class="option"><summary>9 or −9</summary>
#
# ✗ A reflection keeps the sum of the squares, and not the sum of the entries.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move **step** slowly from 0 to 3. At each whole number, one more column has passed
# through its dashed mirror and landed on the axis.

# %%
figures.reflections(A_small)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Householder's reflections
#
# The first entry becomes $-5$.
#
# The **Householder reflection** in the mirror perpendicular to a unit vector $v$ is
# $H = I - 2vv^\top$. To send $a$ onto the first axis $e_1$, point $v$ from the target to $a$. With
# $a_1$ for the first entry of $a$,
#
# $$v \;\propto\; a + \operatorname{sign}(a_1)\,\|a\|\,e_1,
# \qquad\qquad Ha = -\operatorname{sign}(a_1)\,\|a\|\,e_1.$$
#
# One reflection for each column gives the **QR factorisation** $A = QR$. Here $R$ is upper
# triangular, and the columns of $Q$ are an **orthonormal basis** of the column space:
# $Q^\top Q = I$. The least-squares solution $\bar x$ solves
#
# $$R\bar x = Q^\top b, \qquad\qquad \kappa(R) = \kappa(A).$$

# %% [markdown] slideshow={"slide_type": "skip"}
# Each reflection changes only the shaded block. It leaves the finished rows alone, and keeps the
# zeros of the finished columns, since the mirror image of zero is zero.
#
# The figure flattens the boxed column into two numbers: its first entry, and the length of the
# rest. Only the whole-number steps belong to the algorithm.
#
# **Why it is a mirror.** $vv^\top x$ is the projection of $x$ on $v$. Subtract it once, and you
# land on the plane perpendicular to $v$. Subtract it twice, and you land as far behind that plane
# as you were in front. $H$ is symmetric, and $H^\top H = I - 4vv^\top + 4v(v^\top v)v^\top = I$, so
# it is orthogonal.
#
# **Why it hits the target.** Let $t$ be any other vector of the same length as $a$, and
# $v = (a - t)/\|a - t\|$. Then $\|a - t\|^2 = 2\|a\|^2 - 2t^\top a = 2(a - t)^\top a$, and so
#
# $$Ha = a - \frac{2(a - t)^\top a}{\|a - t\|^2}\,(a - t) = a - (a - t) = t.$$
#
# Either of $t = \pm\|a\|e_1$ would work. We take the one further from $a$, counting
# $\operatorname{sign}(0)$ as 1, so that $a - t$ is never the difference of two nearly equal
# numbers. Such a difference keeps their rounding errors and loses their leading digits, which is
# called **cancellation**.
#
# **Why it solves the problem.** Apply all $n$ reflections, $H = H_n \cdots H_1$, to $A$ and to $b$.
# Lengths do not change, so
#
# $$HA = \begin{pmatrix} R \\ 0 \end{pmatrix}, \qquad Hb =
# \begin{pmatrix} c \\ d \end{pmatrix}, \qquad
# \|Ax - b\|^2 = \|Rx - c\|^2 + \|d\|^2.$$
#
# No $x$ can change the second term, and $R\bar x = c$ makes the first one zero. Let $Q$ be the
# first $n$ columns of $H^\top$. Then $A = QR$ and $c = Q^\top b$. Since $\|Rx\| = \|Ax\|$ for every
# $x$, the two matrices have the same stretches and the same $\kappa$.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(reflector, householder)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** One reflection by the formula, then all three, as NumPy does.

# %%
a = A_small[:, 0]
v = a + norm(a) * np.array([1, 0, 0, 0])
print("Ha =", (a - 2 * v * (v @ a) / (v @ v)).round(12) + 0.0)

Q, R = householder(A_small)
print(f"R =\n{R}   agrees with NumPy:", np.allclose(R, np.linalg.qr(A_small).R))
print("QR = A:", np.allclose(Q @ R, A_small), "   QᵀQ = I:", np.allclose(Q.T @ Q, np.eye(3)))
print(f"κ(A) = {cond(A_small):.2f}   κ(R) = {cond(R):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** An ill-conditioned $A$ has $\kappa(A) = 10^6$, and $A = QR$. What is $\kappa(R)$?
#
# <details class="option"><summary>$10^6$</summary>
#
# ✓ $\|Rx\| = \|QRx\| = \|Ax\|$, so the stretches are the same. QR cures nothing, and makes nothing
# worse.
#
# </details>
# <details class="option"><summary>1</summary>
#
# ✗ That is $\kappa(Q)$. All the sensitivity of the problem is in $R$.
#
# </details>
# <details class="option"><summary>$10^{12}$</summary>
#
# ✗ That is the condition number of $R^\top R = A^\top A$, which this method never forms.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# A careful count of the rounding errors, which we do not repeat here, shows that Householder's
# method returns the *exact* solution for an $A$ and a $b$ whose relative difference from ours is a
# modest multiple of $\varepsilon$. Such a method is called **backward stable**. It does little more
# harm than storing the data did, so the digits that it loses are lost to the conditioning.
#
# ## Going further
#
# ### Gram–Schmidt
#
# There is a more obvious way to $A = QR$. Take the columns $a_k$ in turn. From each, subtract its
# projections on the finished columns $q_1, \dots, q_{k-1}$, and scale what is left to length 1:
#
# $$r_{ik} = q_i^\top a_k, \qquad\qquad r_{kk}\,q_k = a_k - \sum_{i < k} r_{ik}\,q_i.$$
#
# This is **classical Gram–Schmidt**. The **modified** version subtracts one projection at a time,
# and measures the next one on what is left. In exact arithmetic that changes nothing, because the
# $q_i$ are perpendicular.

# %% slideshow={"slide_type": "skip"}
lsq.show_source(gram_schmidt, modified_gram_schmidt)


# %% [markdown] slideshow={"slide_type": "skip"}
# When $a_k$ is nearly a combination of the earlier columns, the subtraction cancels. What is left
# is small, and much of it is rounding error, which need not be perpendicular to the earlier $q_i$.
# This is **loss of orthogonality**. The plot shows the length of $Q^\top Q - I$, treated as one
# long vector (its **Frobenius norm**). That is about $\kappa^2\varepsilon$ for the classical
# version, $\kappa\varepsilon$ for the modified one, and $\varepsilon$ for Householder's, whatever
# $\kappa$ is.

# %% alt="Loss of orthogonality against the condition number, on logarithmic axes. Householder's stays level, modified Gram\u2013Schmidt rises steadily, and classical Gram\u2013Schmidt rises twice as steeply." slideshow={"slide_type": "skip"}
def lost_orthogonality(factorise, kappa):
    Q, _ = factorise(problem(kappa)[0])
    return norm(Q.T @ Q - np.eye(6))


kappas = np.geomspace(1, 1e12, 25)
for factorise, style in [(householder, "o-"), (gram_schmidt, "s-"), (modified_gram_schmidt, "^-")]:
    losses = [lost_orthogonality(factorise, kappa) for kappa in kappas]
    plt.loglog(kappas, losses, style, markersize=6, label=factorise.__name__)
plt.gca().set(xlabel=r"$\kappa(A)$", ylabel=r"$\Vert Q^\top Q - I\Vert$")
plt.legend()
plt.show()

# %% [markdown] slideshow={"slide_type": "skip"}
# A solve with $R\bar x = Q^\top b$ relies on $Q^\top Q = I$, so it loses accuracy too. The modified
# version can be repaired (exercise 8).
#
# ### What each method costs
#
# Count each addition or multiplication as one floating-point operation, or **flop**, and keep the
# leading terms. The errors are relative, and assume a small residual. Gram–Schmidt is taken with
# the repair, and Householder with its reflections applied straight to $b$. Forming $Q$ as well, as
# `householder` and `lsq.solve_qr` do, doubles Householder's count.
#
# | method | operations | error in $\bar x$ | use it |
# |---|---|---|---|
# | normal equations | $mn^2 + \frac13 n^3$ | $\kappa^2\varepsilon$ | if $\kappa$ is small |
# | modified Gram–Schmidt | $2mn^2$ | $\kappa\varepsilon$ | for a cheap, rougher $Q$ |
# | Householder | $2mn^2 - \frac23 n^3$ | $\kappa\varepsilon$ | by default |
# | SVD | $2mn^2$ + roughly $10n^3$ | $\kappa\varepsilon$ | if columns may be dependent |
#
# - The matrix $A^\top A$ is symmetric, so it takes about $n^2/2$ dot products, each of $2m$
#   operations. Row $k$ of its Cholesky factor takes about $n - k$ dot products of length $k$, and
#   $\sum_k 2k(n - k) \approx \frac13n^3$.
# - Gram–Schmidt subtracts about $n^2/2$ projections. Each takes $2m$ operations to measure, and
#   $2m$ more to subtract.
# - A reflection likewise takes four operations for each entry of its block, but the blocks shrink:
#   $\sum_k 4(m - k)(n - k) \approx 2mn^2 - \frac23n^3$.
# - The SVD, the subject of [chapter 5](05_pseudoinverse.ipynb), starts with a QR. Then it improves
#   its guesses at the stretches of $R$ until they settle, so its last term is only typical.
#
# So with many more rows than columns, QR costs twice as much as the normal equations. For a square
# matrix, both cost $\frac43n^3$.
#
# ### With a large residual
#
# So far $b$ has lain in the column space. Real data leave a residual $r = b - A\bar x$. In our test
# problems $\sigma_{\max} = \|\bar x\| = 1$, so the fit $A\bar x$ has a length of at most 1, and a
# residual of length 1 is a large one.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["question"]
# **Predict.** Adding a residual that is perpendicular to the columns does not change $\bar x$. When
# the residual is large, will QR still be far more accurate than the normal equations?
#
# <details class="option"><summary>Yes, because $\kappa(A)$ has not changed</summary>
#
# ✗ The bound of section 1 assumed that $Ax = b$. With a residual there is a second term.
#
# </details>
# <details class="option"><summary>No, it will lose digits just as fast</summary>
#
# ✓ The problem itself now has a term in $\kappa^2$, which no stable method avoids.
#
# </details>
# <details class="option"><summary>No, because QR becomes unstable</summary>
#
# ✗ QR is backward stable for every $b$. It is the problem that becomes more sensitive.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Explore.** Leave $\kappa$ at $10^5$, and raise **‖r‖**. Watch the QR curve bend.

# %% slideshow={"slide_type": "skip"}
pair = {name: methods[name] for name in ("normal equations", "QR")}
figures.correct_digits(problem, pair, residuals=[0, 1e-8, 1e-6, 1e-4, 1e-3, 0.01, 0.1, 1])

# %% [markdown] slideshow={"slide_type": "skip"}
# With a large residual, QR too loses two digits for each factor of ten. This time the cause is the
# problem.
#
# Rounding changes $A$ as well as $b$, and that tilts the column space. A little of the residual,
# which was perpendicular to it, now lies inside it. To see how much, change the data in
# $A^\top(b - A\bar x) = 0$, and drop the products of two small changes:
#
# $$\Delta A^\top r + A^\top(\Delta b - \Delta A\,\bar x - A\,\Delta x) = 0,$$
#
# $$\Delta x = (A^\top A)^{-1}A^\top(\Delta b -
# \Delta A\,\bar x) + (A^\top A)^{-1}\Delta A^\top r.$$
#
# The first term is a least-squares solution, so as in section 1 it is at most $1/\sigma_{\min}$
# times as long as its right-hand side. The second has $(A^\top A)^{-1}$ on its own, which can
# stretch by $1/\sigma_{\min}^2$. Suppose that $\|\Delta b\| \le \varepsilon\|b\|$, and that
# $\Delta A$ stretches by at most $\varepsilon\sigma_{\max}$. With
# $\|b\| \le \sigma_{\max}\|\bar x\| + \|r\|$,
#
# $$\frac{\|\Delta x\|}{\|\bar x\|} \;\lesssim\; \varepsilon\,\bigl(2\kappa + \kappa\rho +
# \kappa^2\rho\bigr), \qquad\qquad
# \rho = \frac{\|r\|}{\sigma_{\max}\|\bar x\|}.$$
#
# The $\kappa^2$ term is the largest once $\rho$ exceeds about $1/\kappa$. So QR's error grows like
# $\kappa^2$ only when the problem's sensitivity does, and that of the normal equations always grows
# so.
#
# ### Iterative refinement
#
# Suppose that the stored numbers *are* the problem, and we want its solution to the last digit. To
# judge that, we need an exact answer. Every stored number is a fraction, and Python's `Fraction`
# never rounds. In exact arithmetic the normal equations are harmless, so we solve them by
# elimination.

# %% slideshow={"slide_type": "skip"}
exactly = np.vectorize(Fraction, otypes=[object])


def exact_solution(A, b):
    A, b = exactly(A), exactly(b)
    rows = np.column_stack([A.T @ A, A.T @ b])
    for k in range(len(rows)):
        pivot = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, -1].astype(float)


# %% [markdown] slideshow={"slide_type": "skip"}
# Fractions are far too slow for large problems. But a rough solution $x$ can be corrected. Its
# error obeys
#
# $$A^\top A\,(\bar x - x) = A^\top(b - Ax),$$
#
# and $A^\top A = R^\top Q^\top QR = R^\top R$, so the $R$ that we already have solves for the
# error. That answer is rough too, but it only needs a few correct digits to add as many to $x$, and
# then we can repeat. This is **iterative refinement**. The right-hand side is nearly all
# cancellation, so it must be computed with extra precision.

# %% slideshow={"slide_type": "skip"}
A, b, _ = problem(1e7, residual=1.0)
exact = exact_solution(A, b)
Q, R = np.linalg.qr(A)
x = solve_triangular(R, Q.T @ b)
print("QR alone has fewer than 8 digits:  ", digits(x, exact) < 8)

for _ in range(3):
    leftover = (exactly(A).T @ (exactly(b) - exactly(A) @ exactly(x))).astype(float)
    x += solve_triangular(R, solve_triangular(R.T, leftover, lower=True))
print("three corrections give at least 14:", digits(x, exact) >= 14)
print("and so does lsq.lstsq:             ", digits(lsq.lstsq(A, b), exact) >= 14)

# %% [markdown] slideshow={"slide_type": "skip"}
# This loop reaches the last digits while $\kappa^2\varepsilon$ is below 1. Well beyond that it
# stalls, because each round begins from a rounded $x$. `lsq.lstsq` refines in the same way, with
# pairs of ordinary numbers in place of fractions. It keeps $x$ in pairs too, and so still has 14
# digits at $\kappa = 10^{11}$.
#
# Refinement removes the *method's* error. If the data were rounded or measured, the problem still
# amplifies that.
#
# ### Centring and scaling: Longley's data
#
# In 1967 James Longley tried the regression programs of his day on sixteen years of United States
# figures: employment against prices, national product, unemployment, the armed forces, population
# and the year. Several of these columns are nearly combinations of the others, which statisticians
# call **collinearity**, and the data have been a test of accuracy ever since. They are in the
# public domain, and we take them from statsmodels. (J. W. Longley, "An appraisal of least squares
# programs for the electronic computer from the point of view of the user", *Journal of the American
# Statistical Association* 62, 819–841.)
#
# Much of a large $\kappa$ can be an accident of units. **Scaling** divides each column by its
# length, so that none is stretched more merely for being measured in small units. **Centring**
# subtracts each column's mean, so that a column such as the years 1947 to 1962 is no longer nearly
# parallel to the column of ones. Neither changes the fitted values, as long as the model has an
# intercept. So here we add a column of ones to the six measurements, and do not centre it.

# %% slideshow={"slide_type": "skip"}
from statsmodels.datasets import longley

data = longley.load_pandas()
X, y = data.exog.to_numpy(), data.endog.to_numpy()
raw = np.column_stack([np.ones(16), X])
centred = np.column_stack([np.ones(16), X - X.mean(axis=0)])
designs = {
    "as given": raw,
    "scaled": raw / norm(raw, axis=0),
    "centred and scaled": centred / norm(centred, axis=0),
}
for name, A in designs.items():
    same = np.allclose(lsq.project(A, y), lsq.project(raw, y))
    print(f"{name:19} κ = {cond(A):.1e}   the same fitted values: {same}")

# %% [markdown] slideshow={"slide_type": "skip"}
# Now solve each version three ways, and count the correct digits of the *worst* coefficient,
# against the exact solution for that version.

# %% alt="Bars of correct digits on Longley's data, as given, scaled, and centred and scaled. The normal equations have the fewest and gain from centring, QR has more, and lsq.lstsq has nearly all sixteen." slideshow={"slide_type": "skip"}
solvers = {**pair, "lsq.lstsq": lsq.lstsq}
answers = [(A, exact_solution(A, y)) for A in designs.values()]
worst = {
    name: np.array([min(map(digits, solve(A, y), best, strict=True)) for A, best in answers])
    for name, solve in solvers.items()
}
looks = [(-0.28, "C1", "/"), (0, "C0", ""), (0.28, "C3", ".")]
for name, (shift, colour, hatch) in zip(solvers, looks, strict=True):
    bars = plt.bar(np.arange(3) + shift, worst[name], 0.26, color=colour, hatch=hatch, label=name)
    plt.bar_label(bars, fmt="%.0f")
plt.xticks(range(3), list(designs))
plt.gca().set(ylabel="correct digits", yticks=range(0, 17, 4))
plt.legend(loc="lower center", bbox_to_anchor=(0.5, 1.03), ncols=3)
plt.show()

# %% [markdown] slideshow={"slide_type": "skip"}
# As given, $\kappa^2\varepsilon$ is in the thousands, and yet the normal equations get more than
# five digits right. Rounding errors are *relative*, so a column of large numbers suffers no more
# than a column of small ones. Cholesky and QR behave as if the columns had been scaled already, and
# **the $\kappa$ that predicts their digits is that of the scaled matrix**. Scaling them ourselves
# gains almost nothing. Centring changes the angles between the columns, and that is a real gain: on
# these data, several digits for the normal equations.
#
# ## Common mistakes
#
# **Quoting $\kappa(A^\top A)$ as $\kappa(A)$.** It is the square, and doubles the number of digits
# that you think the problem costs. It is easy to do, since $A^\top A$ is the matrix that you give
# to the solver. Here are the line and the parabola for the four-point data of chapters 2 and 3.

# %% slideshow={"slide_type": "skip"}
for name, columns in [("line", 2), ("parabola", 3)]:
    A = np.vander([-1, 0, 1, 2], columns, increasing=True)
    print(f"{name:9} κ(A) = {cond(A):.3f}   κ(AᵀA) = {cond(A.T @ A):.3f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Believing that the normal equations are always worse.** When $\kappa$ is small, so is its
# square, and they give more digits than any measurement has, for as little as half the work. When
# the residual is large, the problem has a $\kappa^2$ of its own, and QR cannot avoid it. QR is far
# better in the remaining case: an ill-conditioned problem with a close fit.

# %% slideshow={"slide_type": "skip"}
for kappa, residual in [(10, 0), (1e6, 1), (1e6, 0)]:
    A, b, x = problem(kappa, residual)
    lead = digits(lsq.solve_qr(A, b), x) - digits(lsq.solve_normal(A, b), x)
    print(f"κ = {kappa:<7.0f}  ‖r‖ = {residual}   QR leads by more than 3.5 digits: {lead > 3.5}")


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - Conditioning belongs to the problem. When $Ax = b$, relative errors can grow by a factor of
#   $\kappa(A)$, which costs $\log_{10}\kappa$ digits.
# - Stability belongs to the method. The normal equations work with
#   $\kappa(A^\top A) = \kappa(A)^2$, and lose twice as many digits. That is harmless when $\kappa$
#   is small.
# - Orthogonal matrices change no length. Householder reflections give $A = QR$ with
#   $\kappa(R) = \kappa(A)$, so QR loses only what the problem loses. Use it by default.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): digits to expect
#
# Write `digits_left(A)`, which returns a pair: the digits that QR should keep, out of sixteen, and
# the digits that the normal equations should keep. Assume no residual, and do not round.
# `np.linalg.cond(A)` gives $\kappa(A)$. Replace the `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def digits_left(A):
    return ...


lsq.check(
    digits_left,
    [
        ((problem(1e3)[0],), (13, 10)),
        ((np.diag([0.3, 300 * 10**0.5, 7]),), (12.5, 9)),
        ((2.5 * problem(10**6.25)[0],), (9.75, 3.5)),
    ],
    mistakes={
        "Digits are powers of ten. `np.log` is the natural logarithm: use `np.log10`.": (
            lambda right, A: tuple(16 - (16 - d) * np.log(10) for d in right)
        ),
        "Those are the digits lost. Subtract them from sixteen.": (
            lambda right, A: tuple(16 - d for d in right)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# A relative error of $\kappa \times 10^{-16}$ is $10^{-d}$. Solve for $d$, and then do the same
# with $\kappa^2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# These are the two grey lines of the figure in section 2.
#
# ```python
# def digits_left(A):
#     lost = np.log10(np.linalg.cond(A))
#     return 16 - lost, 16 - 2 * lost
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): a mirror image
#
# Write `reflect(v, x)`, the image of the vector $x$ in the mirror that is perpendicular to $v$.
# Here $v$ is not zero, but need not have length 1.

# %% slideshow={"slide_type": "skip"}
def reflect(v, x):
    return ...


lsq.check(
    reflect,
    [
        ((np.array([6.0, 2, 2, 4]), np.array([1.0, 2, 2, 4])), [-5, 0, 0, 0]),
        ((np.array([0.5, -0.5]), np.array([1.3, -2.7])), [-2.7, 1.3]),
        ((np.array([0.1, 0.2, -0.2]), np.array([2.5, 1.4, 0.4])), [1.5, -0.6, 2.4]),
    ],
    mistakes={
        "That point lies on the mirror. Go as far again.": lambda right, v, x: (x + right) / 2,
        "The formula I − 2vvᵀ needs a v of length 1.": (
            lambda right, v, x: x + (v @ v) * (right - x)
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Scale $v$ to length 1 first. You do not need the matrix $H$, since $vv^\top x$ is the number
# $v^\top x$ times $v$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Without forming $H$, a reflection takes only a few operations for each entry.
#
# ```python
# def reflect(v, x):
#     return x - 2 * (v @ x) / (v @ v) * v
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): the opening example, without a computer
#
# For the matrix at the top of the chapter, find the eigenvalues of $A^\top A$, and from them
# $\kappa(A)$. With $\delta = 10^{-5}$, how many digits can you rely on from QR, and how many from
# the normal equations?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Multiply $A^\top A$ by $(1, 1)$ and by $(1, -1)$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# $A^\top A$ has $1 + \delta^2$ on the diagonal and 1 off it. It multiplies $(1, 1)$ by
# $2 + \delta^2$, and $(1, -1)$ by $\delta^2$. So
#
# $$\kappa(A) = \frac{\sqrt{2 + \delta^2}}{|\delta|} \approx \frac{1.4}{|\delta|}.$$
#
# For $\delta = 10^{-5}$, $\log_{10}\kappa$ is about 5. The residual is zero, so you can rely on
# about 11 digits from QR, and about 6 from the normal equations. These are worst cases. If you try
# it, you may get far more: in so tidy an example, the rounding errors can happen to cancel.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): back substitution
#
# Every method in this chapter ends with a triangular system. Write `back_substitute(R, c)`, which
# solves $Rx = c$ for an upper triangular $R$, with one loop and no library solver.

# %% slideshow={"slide_type": "skip"}
def back_substitute(R, c):
    return ...


rng = np.random.default_rng(3)
triangles = [np.triu(rng.normal(size=(n, n))) + 3 * np.eye(n) for n in (3, 2, 6)]
problems = [(R, rng.normal(size=len(R))) for R in triangles]
lsq.check(
    back_substitute,
    [(given, solve_triangular(*given)) for given in problems],
    mistakes={
        "Only the diagonal was used. Start from the last row, so that later unknowns are known.": (
            lambda right, R, c: c / np.diag(R)
        ),
        "Each unknown must still be divided by its entry on the diagonal.": (
            lambda right, R, c: solve_triangular(R, c, unit_diagonal=True)
        ),
    },
    rule="Use one loop, and no library solver.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The last equation has only one unknown. Once you know it, so has the one above.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Row $i$ reads $r_{ii}x_i + \sum_{j > i} r_{ij}x_j = c_i$. Going upwards, everything but $x_i$ is
# known. It takes about $n^2$ operations in all, far fewer than the factorisation.
#
# ```python
# def back_substitute(R, c):
#     x = np.zeros(len(c))
#     for i in reversed(range(len(c))):
#         x[i] = (c[i] - R[i, i + 1 :] @ x[i + 1 :]) / R[i, i]
#     return x
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): the wrong mirror
#
# Let $a = (1,\ 10^{-9})$, and aim for the *nearer* target, $t = +\|a\|e_1$. Work as a computer
# would, with sixteen digits. What are $\|a\|$, $v$ and $Ha$? What happens with the further target?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $1 + 10^{-18}$ rounds to 1.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The length rounds to 1, so $a - t = (0,\ 10^{-9})$ and $v = (0, 1)$. The true first entry, about
# $-5 \times 10^{-19}$, has been lost to cancellation. This mirror only flips the second entry:
# $Ha = (1, -10^{-9})$. The algorithm would record a zero there, and make an error millions of
# times larger than $\varepsilon$.
#
# With the further target, $a - t = (2,\ 10^{-9})$ and $v = (1,\ 5 \times 10^{-10})$. Then
# $v^\top a$ rounds to 1, and $Ha = a - 2v = (-1, 0)$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (challenge): the residual from R alone
#
# `np.linalg.qr(B, mode="r")` returns only the $R$ of a matrix $B$. Write `misfit(A, b)`, the length
# of the least-squares residual, from one such call on a matrix that you build from $A$ and $b$. Do
# not solve for $\bar x$. You may assume $m > n$. In the last case the fit is very close, so beware
# of cancellation.

# %% slideshow={"slide_type": "skip"}
def misfit(A, b):
    return ...


problems = [(A_small, np.array([1.5, 2, -3, 4.2])), problem(100, 0.3)[:2], (raw, y), (raw, -y)]
problems += [problem(100, 1e-8)[:2]]
lsq.check(
    misfit,
    [((A, b), norm(b - lsq.project(A, b))) for A, b in problems],
    mistakes={
        "A length is never negative, but an entry on the diagonal of R can be.": (
            lambda right, A, b: -right
        ),
        "That is the squared length.": lambda right, A, b: right**2,
    },
    rule="Use one QR factorisation, and do not solve for x.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Give the matrix $b$ as one more column. The first $n$ reflections turn it into $c$ above $d$. What
# does the next one do?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The last reflection gathers all of $d$ into one entry, $\pm\|d\|$, in the bottom right corner, and
# $\|d\|$ is the length of the residual. The entries above it are $c = Q^\top b$, so this one
# factorisation also gives $\bar x$, without ever forming $Q$. In exact arithmetic $\|d\|^2$ is also
# $\|b\|^2 - \|c\|^2$, but for a close fit that difference cancels.
#
# ```python
# def misfit(A, b):
#     return abs(np.linalg.qr(np.column_stack([A, b]), mode="r")[-1, -1])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): your own Cholesky
#
# Write `cholesky(S)`, the upper triangular $R$ with a positive diagonal for which $R^\top R = S$.
# Here $S$ is positive definite. Find $R$ one row at a time, with no library factorisation. If
# $S = A^\top A$, how is your $R$ related to the $R$ of $A = QR$?

# %% slideshow={"slide_type": "skip"}
def cholesky(S):
    return ...


rng = np.random.default_rng(7)
matrices = [rng.normal(size=shape) for shape in [(5, 3), (4, 2), (9, 6)]]
lsq.check(
    cholesky,
    [((B.T @ B,), np.linalg.cholesky(B.T @ B, upper=True)) for B in matrices],
    mistakes={
        "That is the triangle of Gaussian elimination. Divide each row by a square root.": (
            lambda right, S: np.diag(right)[:, None] * right
        ),
        "That is the lower triangular factor. Return its transpose.": lambda right, S: right.T,
    },
    rule="Use no library factorisation.",
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Row $k$ of $S = R^\top R$ says that $s_{kj} = \sum_{i \le k} r_{ik}r_{ij}$. If the rows of $R$
# above row $k$ are known, what is left? Look at $j = k$ first.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Subtracting the known terms leaves $r_{kk}r_{kj}$ for each $j \ge k$. The first of these is
# $r_{kk}^2$, so divide them all by its square root.
#
# Since $A^\top A = R^\top Q^\top QR = R^\top R$, this is the $R$ of QR, up to the signs of its
# rows. The two methods seek the same triangle. QR finds it without squaring anything.
#
# ```python
# def cholesky(S):
#     R = np.zeros(S.shape)
#     for k in range(len(S)):
#         row = S[k, k:] - R[:k, k] @ R[:k, k:]
#         R[k, k:] = row / np.sqrt(row[0])
#     return R
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 8 (challenge): repairing Gram–Schmidt
#
# *Needs "Going further".*
#
# You are given the $Q$ and $R$ that modified Gram–Schmidt found for some $A$. Write
# `solve_with(Q, R, b)`, the least-squares solution. You may use `np.linalg.solve` on $R$. Try
# $R\bar x = Q^\top b$ first: it fails on the ill-conditioned cases, where the check asks for five
# digits at $\kappa = 10^9$. Then compute the right-hand side in the way that the modified method
# itself would.

# %% slideshow={"slide_type": "skip"}
def solve_with(Q, R, b):
    return ...


problems = [(A_small, np.array([1.5, 2, -3, 4.2])), (centred[:, [0, 1, 6]], y)]
problems += [problem(kappa, residual=1e-11)[:2] for kappa in (1e8, 1e9)]
lsq.check(
    solve_with,
    [((*modified_gram_schmidt(A), b), lsq.lstsq(A, b)) for A, b in problems],
    tolerance=1e-5,
    mistakes={
        "Qᵀb is right only if QᵀQ = I, and this Q has lost orthogonality.": (
            lambda right, Q, R, b: solve_triangular(R, Q.T @ b)
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $Q^\top b$ measures every projection on the original $b$, as the classical version would. Treat
# $b$ as the modified version treats a column.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Take each projection out of $b$ before measuring the next. The columns of $Q$ are not quite
# perpendicular, but $b$ now goes through the same steps as the columns of $A$ did, and the errors
# match. Done this way, the method is backward stable. It is the same as giving the matrix $b$ as
# one more column, as in exercise 6.
#
# ```python
# def solve_with(Q, R, b):
#     c = np.zeros(len(R))
#     for k, q in enumerate(Q.T):
#         c[k] = q @ b
#         b = b - c[k] * q
#     return np.linalg.solve(R, c)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [5. The pseudoinverse](05_pseudoinverse.ipynb) lets the columns become dependent, so
# that $\kappa$ is infinite, and still finds an answer.
