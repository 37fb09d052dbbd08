# %% [markdown] slideshow={"slide_type": "slide"}
# # Primer: NumPy for this course
#
# A table has one row for each of a thousand students. You want to predict every student's mark, and
# then to average the squared errors. On paper that is one line, $\frac1m\|Xw - y\|^2$. With
# **NumPy**, Python's library for arrays of numbers, it is also one line:
#
# ```python
# np.mean((X @ w - y) ** 2)
# ```
#
# **How do you read such a line, and how do you write your own?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** read and write the NumPy that this course uses, and to say what shape a
# result will have before you run the code.
#
# **You need** Python's lists and functions, and to multiply a matrix by a vector. If you can do the
# last two exercises already, go straight to [chapter 1](01_projection_geometry.ipynb).
#
# **Time:** 30 minutes, and 15 more for the exercises. The [glossary](../docs/glossary.md) lists the
# terms.
#
# First choose **Run ▸ Run All Cells**. <span class="needs-kernel">Then, as you read, change a
# number in any cell and run it again with Shift+Enter.</span>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Arrays and their shapes
#
# An **array** is a block of numbers. Its **shape** gives its size in each direction: for a matrix,
# the number of rows and then the number of columns.

# %%
import numpy as np

X = np.array([[1, 8], [3, 6], [5, 7]])  # a row for each student: hours of study, hours of sleep
y = np.array([2, 1.5, 4.5])  # their marks

print(X)
print("shapes:", X.shape, y.shape, "  rows:", len(X))

# %% [markdown]
# A vector has one direction only, so its shape is written `(3,)`. It is neither a row nor a column.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Arithmetic works entry by entry
#
# The operators `+`, `-`, `*`, `/` and `**` (to the power of) act on each entry separately. So do
# functions such as `np.sqrt`, `np.exp` and `np.abs`. No loop is needed, and code written in this
# way is called **vectorised**.

# %%
print("y + 10:", y + 10)
print("y * y: ", y * y)
print("y ** 2:", y**2)
print("roots: ", np.sqrt(y).round(2))

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** What is `np.array([1, 2]) * 2`?
#
# <details class="option"><summary><code>[1, 2, 1, 2]</code></summary>
#
# ✗ That is what a Python *list* does: `[1, 2] * 2` repeats it. Turn a list into an array before you
# do arithmetic.
#
# </details>
# <details class="option"><summary><code>[2, 4]</code></summary>
#
# ✓ Each entry is multiplied by 2, as for a vector in mathematics.
#
# </details>
# <details class="option"><summary><code>[1, 4]</code></summary>
#
# ✗ Those are the squares. A power is written with two stars, `** 2`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Matrix products
#
# The matrix product is written `@`. The two sizes that meet in the middle must be equal, and they
# disappear: shape `(3, 2)` times shape `(2,)` gives `(3,)`. The transpose $X^\top$ is `X.T`.

# %%
w = np.array([0.5, 0.25])  # marks gained for an hour of study, and for an hour of sleep

print("matrix @ vector:", X @ w)  # one prediction for each student
print("vector @ vector:", y @ y)  # the dot product, a single number
print("matrix @ matrix:")
print(X.T @ X)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** With `u = np.array([1, 2])` and `v = np.array([3, 4])`, what is `u * v`?
#
# <details class="option"><summary><code>11</code></summary>
#
# ✗ That is the dot product, `u @ v`, which multiplies and then adds. A star only multiplies.
#
# </details>
# <details class="option"><summary><code>[[3, 4], [6, 8]]</code></summary>
#
# ✗ That is a column times a row, `np.outer(u, v)`. A star pairs each entry with the one in the same
# place.
#
# </details>
# <details class="option"><summary><code>[3, 8]</code></summary>
#
# ✓ A star works entry by entry. Write `@` wherever the mathematics has a matrix product.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** `X` has shape `(100, 3)`. What is the shape of `X.T @ X`?
#
# <details class="option"><summary><code>(3, 3)</code></summary>
#
# ✓ `(3, 100)` times `(100, 3)`: the two sizes of 100 meet and disappear. There is one entry for
# each pair of columns.
#
# </details>
# <details class="option"><summary><code>(100, 100)</code></summary>
#
# ✗ That is `X @ X.T`, where the threes meet. The order of a matrix product matters.
#
# </details>
# <details class="option"><summary><code>(100, 3)</code></summary>
#
# ✗ That is `X * X`, entry by entry. A matrix product keeps the two outer sizes.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Lengths and equations
#
# The module `np.linalg` holds the linear algebra. Its `norm` is the length of a vector. Its
# `solve(M, c)` finds the vector $v$ with $Mv = c$, for a square matrix $M$ that has an inverse.

# %%
M, c = np.array([[2, 1], [1, 3]]), np.array([1, 2])
v = np.linalg.solve(M, c)

print("length of (3, 4):", np.linalg.norm([3, 4]))
print("solution:", v, "  it fits:", np.allclose(M @ v, c))
print("0.1 + 0.2 == 0.3:", 0.1 + 0.2 == 0.3)

# %% [markdown]
# A computer keeps about 16 digits and rounds the rest. So compare results with `np.allclose`, and
# not with `==`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. Sums and means along an axis
#
# Each direction of an array is an **axis**. Axis 0 runs down the rows, and axis 1 runs across the
# columns. `sum`, `mean`, `std` (standard deviation), `min` and `max` use all the entries, unless
# you name an axis. **The axis that you name disappears from the shape.**

# %%
print(X)
print("all the entries:", X.sum())
print("axis=0, one for each column:", X.sum(axis=0))
print("axis=1, one for each row:   ", X.sum(axis=1))
print("the least mark:", y.min(), "  its position, counting from 0:", y.argmin())

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** `X` has 100 rows, one for each student, and 3 columns. Which gives the mean of
# each column?
#
# <details class="option"><summary><code>X.mean(axis=1)</code></summary>
#
# ✗ This removes axis 1, the columns, and leaves 100 numbers: one for each student.
#
# </details>
# <details class="option"><summary><code>X.mean(axis=0)</code></summary>
#
# ✓ It averages down the rows. Axis 0 disappears from `(100, 3)`, and three means are left.
#
# </details>
# <details class="option"><summary><code>X.mean()</code></summary>
#
# ✗ With no axis, all 300 entries are averaged into one number.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Picking rows and columns
#
# Positions count from 0, and $-1$ is the last. The **slice** `a:b` starts at `a` and stops *before*
# `b`. Without `a` it starts at the beginning, and without `b` it runs to the end, so `:` alone
# means everything. A matrix takes two positions, the row first.

# %%
print("one entry, X[0, 1]: ", X[0, 1])
print("last row, X[-1]:    ", X[-1])
print("a column, X[:, 0]:  ", X[:, 0])
print("first two, y[:2]:   ", y[:2])
print("chosen, y[[2, 0]]:  ", y[[2, 0]])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** `X` has shape `(100, 3)`. What is the shape of `X[:10, 1:]`?
#
# <details class="option"><summary><code>(11, 2)</code></summary>
#
# ✗ A slice stops before its end, so `:10` is rows 0 to 9.
#
# </details>
# <details class="option"><summary><code>(10,)</code></summary>
#
# ✗ That is `X[:10, 1]`, a single column. With its colon, `1:` means column 1 and all that follow.
#
# </details>
# <details class="option"><summary><code>(10, 2)</code></summary>
#
# ✓ Rows 0 to 9, and columns 1 and 2. This is how we drop a matrix's first column.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Picking by a condition
#
# A comparison gives an array of `True` and `False`, called a **mask**. In square brackets, it keeps
# the rows where it is `True`. In arithmetic, `True` counts as 1 and `False` as 0.

# %%
rested = X[:, 1] >= 7
print("slept seven hours or more:", rested)
print("their marks:", y[rested], "  the others':", y[~rested])  # ~ means "not"
print("how many:", rested.sum())

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** With `r = np.array([-3, 1, 2, 6])`, what is `np.mean(r > 0)`?
#
# <details class="option"><summary><code>0.75</code></summary>
#
# ✓ The mask is `[False, True, True, True]`. The mean of a mask is the fraction of entries that pass
# the test.
#
# </details>
# <details class="option"><summary><code>3.0</code></summary>
#
# ✗ That is the mean of the positive entries, `np.mean(r[r > 0])`. Here we average the mask itself.
#
# </details>
# <details class="option"><summary><code>True</code></summary>
#
# ✗ The comparison comes first, because it is inside the brackets. `np.mean(r) > 0` would be `True`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 5. Broadcasting
#
# When two shapes differ, NumPy lines them up **from the right**. Wherever one has size 1, or has no
# axis at all, its entries are repeated to match the other. This is **broadcasting**. Any other
# difference is an error.
#
# So `(3, 2)` minus `(2,)` subtracts the same two numbers from every row:

# %%
print("column means:", X.mean(axis=0))
print(X - X.mean(axis=0))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Making a column with `[:, None]`
#
# To give each *row* its own number, we need shape `(3, 1)`. Writing `None` among the positions adds
# an axis of size 1 there. A column combined with a plain vector gives a table of all the pairs.

# %%
hours = X[:, 0]
print(hours.shape, "becomes", hours[:, None].shape)
print(X * np.array([1, 10, 100])[:, None])  # each row times its own number
print(hours[:, None] ** np.array([0, 1, 2]))  # each of the hours to each power

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** `X` has shape `(100, 3)` and `c` has shape `(100,)`. Which multiplies row `i` of
# `X` by `c[i]`, for every row?
#
# <details class="option"><summary><code>X * c</code></summary>
#
# ✗ Lined up from the right, 3 meets 100. That is an error.
#
# </details>
# <details class="option"><summary><code>X * c[:, None]</code></summary>
#
# ✓ `(100, 3)` with `(100, 1)`: the one column is repeated three times.
#
# </details>
# <details class="option"><summary><code>c @ X</code></summary>
#
# ✗ This scales the rows but then adds them up, which leaves only three numbers.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** The marks `y` have shape `(100,)`. By accident, the predictions `p` have shape
# `(100, 1)`. What is `y - p`?
#
# <details class="option"><summary>The 100 misses, with shape <code>(100,)</code></summary>
#
# ✗ That needs equal shapes. `p.ravel()` turns the column into a plain vector.
#
# </details>
# <details class="option"><summary>An error message about the two shapes</summary>
#
# ✗ A size of 1 can always be repeated, so NumPy gives no error.
#
# </details>
# <details class="option"><summary>A table of shape <code>(100, 100)</code></summary>
#
# ✓ Every prediction is subtracted from every mark. The mean square of this table looks like an
# answer, and is wrong. When a result surprises you, print the shapes.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 6. Building arrays
#
# `np.ones`, `np.zeros` and `np.eye` (the identity matrix) make standard arrays. `np.column_stack`
# puts a list of arrays side by side, and `np.vstack` puts them one below another. This is called
# **stacking**.

# %%
print("whole numbers:", np.arange(4), "  five equally spaced:", np.linspace(0, 1, 5))
print(np.column_stack([np.ones(3), X]))
print("with two more rows:", np.vstack([X, np.eye(2)]).shape)

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** `x` has shape `(50,)`. What is the shape of
# `np.column_stack([np.ones(50), x, x**2])`?
#
# <details class="option"><summary><code>(50, 3)</code></summary>
#
# ✓ Each of the three vectors becomes a column. Most matrices in this course are built in this way.
#
# </details>
# <details class="option"><summary><code>(3, 50)</code></summary>
#
# ✗ That is what `np.vstack` or `np.array` would give: each vector as a row.
#
# </details>
# <details class="option"><summary><code>(150,)</code></summary>
#
# ✗ That is `np.concatenate`, which joins vectors end to end.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 7. Random numbers
#
# Random numbers come from a **generator**. Its starting number, the **seed**, fixes all that
# follow, so an experiment can be repeated exactly.

# %%
rng = np.random.default_rng(0)  # the seed is 0
print("noise:", rng.normal(scale=2, size=3).round(2))  # centred on 0, of typical size 2
print("between 0 and 1:", rng.uniform(size=3).round(2))

order = rng.permutation(3)  # the row numbers, shuffled
print("order:", order, "  hours:", X[order, 0], "  marks:", y[order])

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** After `rng = np.random.default_rng(0)`, you shuffle a table with
# `X[rng.permutation(100)]` and its marks with `y[rng.permutation(100)]`. Does each student still
# have the right mark?
#
# <details class="option"><summary>Yes, because the seed is the same</summary>
#
# ✗ The seed fixes the whole sequence, but each call takes the *next* numbers from it. The two
# orders differ.
#
# </details>
# <details class="option"><summary>No, because the two orders differ</summary>
#
# ✓ Draw one `order`, and use it twice: `X[order]` and `y[order]`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Common mistakes
#
# **Changing an array through another name.** `b = a` makes no copy, and neither does a slice, which
# is a **view** of the same numbers. Assigning to entries, or using `+=` or `-=`, then changes both.
# A function that does this to its argument spoils the caller's data. Use `.copy()`, or write
# `b = b - 1`, which makes a new array.

# %% slideshow={"slide_type": "skip"}
original = np.array([1.0, 2.0, 3.0])
view, copy = original[:2], original[:2].copy()
view[0], copy[1] = 100, 200
print(original)

# %% [markdown] slideshow={"slide_type": "skip"}
# **Putting a fraction into an array of whole numbers.** All the entries of an array have one type,
# its `dtype`. An array made from whole numbers cuts off any fraction that you store in it, with no
# warning. Ask for `float`.

# %% slideshow={"slide_type": "skip"}
for kind in (int, float):
    store = np.array([1, 2, 3], dtype=kind)
    store[0] = 0.9
    print(f"{kind.__name__:5}", store)

# %% [markdown] slideshow={"slide_type": "skip"}
# **Transposing a vector.** A vector has one axis, so `y.T` is just `y`. Write $u^\top v$ as
# `u @ v`, and the matrix $uv^\top$ as `np.outer(u, v)`.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# | To get | write | shape, if `X` is `(m, n)` |
# |---|---|---|
# | the product $Xw$ | `X @ w` | `(m,)` |
# | the product $X^\top X$ | `X.T @ X` | `(n, n)` |
# | the mean of each column | `X.mean(axis=0)` | `(n,)` |
# | column `j` | `X[:, j]` | `(m,)` |
# | each row times its own number | `X * c[:, None]` | `(m, n)` |
# | a column of ones in front | `np.column_stack([np.ones(m), X])` | `(m, n + 1)` |
# | the rows, shuffled | `X[rng.permutation(m)]` | `(m, n)` |

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# In each one, replace the `...` with your answer and run the cell. The call to `lsq.check`, from
# the course's own package, tries your function on several cases. You need not read it. No exercise
# needs a loop.

# %% slideshow={"slide_type": "skip"}
import lsq_helpers as lsq

draw = np.random.default_rng(1)
tables = [draw.normal(3, 2, size=shape).round(1) for shape in [(3, 3), (5, 2), (8, 4)]]

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 1 (warm-up): a length
#
# Write `length(v)`: square the entries of the vector `v`, add them up, and take the square root.


# %% slideshow={"slide_type": "skip"}
def length(v):
    return ...


lsq.check(
    length,
    [((table[:, 0],), np.linalg.norm(table[:, 0])) for table in tables],
    mistakes={
        "That is the squared length. Take its square root.": lambda right, v: right**2,
        "Add the squares up before you take the root.": lambda right, v: abs(v),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The dot product of a vector with itself is the sum of its squares.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# `np.sqrt(np.sum(v**2))` and `np.linalg.norm(v)` give the same.
#
# ```python
# def length(v):
#     return np.sqrt(v @ v)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): a column of ones
#
# Write `with_ones(X)`, which returns the matrix `X` with a column of ones in front. It must work
# for any number of rows.


# %% slideshow={"slide_type": "skip"}
def with_ones(X):
    return ...


lsq.check(
    with_ones,
    [((table,), np.insert(table, 0, 1, axis=1)) for table in tables],
    mistakes={"The ones must come first, not last.": lambda right, X: np.roll(right, -1, axis=1)},
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `len(X)` is the number of rows. Section 6 stacks arrays side by side.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# From chapter 2 on, this column gives a model its intercept.
#
# ```python
# def with_ones(X):
#     return np.column_stack([np.ones(len(X)), X])
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (warm-up): centre the columns
#
# Write `centre(X)`, which returns a new matrix: `X` with each column's own mean subtracted from
# that column.


# %% slideshow={"slide_type": "skip"}
def centre(X):
    return ...


lsq.check(
    centre,
    [((table,), (np.eye(len(table)) - 1 / len(table)) @ table) for table in tables],
    mistakes={
        "That uses one mean for the whole table. Name an axis.": lambda right, X: X - X.mean(),
        "Those are the means of the rows. Use the other axis.": (
            lambda right, X: X - X.mean(axis=1)[:, None]
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The axis that you name disappears, and you want one mean for each column to remain.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The means have shape `(n,)`, so broadcasting subtracts them from every row.
#
# ```python
# def centre(X):
#     return X - X.mean(axis=0)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (warm-up): the mean squared error
#
# Write `mse(X, w, y)`. The predictions are the matrix product $Xw$. Subtract `y`, square each
# error, and return the mean of the squares.


# %% slideshow={"slide_type": "skip"}
def mse(X, w, y):
    return ...


problems = [(table[:, 1:], table[0, 1:] / 4, table[:, 0]) for table in tables]
lsq.check(
    mse,
    [((A, u, b), np.linalg.norm(A.dot(u) - b) ** 2 / len(b)) for A, u, b in problems],
    mistakes={
        "That is the sum of the squares, not their mean.": lambda right, X, w, y: right * len(y),
        "Square first, and then take the mean.": lambda right, X, w, y: np.mean(X @ w - y) ** 2,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Use `@` for the product and `** 2` for the squares. Check what your brackets enclose.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# This is the line with which the primer began.
#
# ```python
# def mse(X, w, y):
#     return np.mean((X @ w - y) ** 2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): shares of each row
#
# Write `shares(X)`, which divides each row of `X` by that row's own sum, so that every row of the
# result adds up to 1.


# %% slideshow={"slide_type": "skip"}
def shares(X):
    return ...


lsq.check(
    shares,
    [((table,), np.array([row / sum(row) for row in table])) for table in tables],
    mistakes={
        "The row sums were matched with the columns. Make them a column, with [:, None].": (
            lambda right, X: X / X.sum(axis=1)[: X.shape[1]]
        ),
        "Those are shares of each column. Use the other axis.": lambda right, X: X / X.sum(axis=0),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The row sums have shape `(m,)`. To divide a matrix of shape `(m, n)` by them, you need `(m, 1)`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Without `[:, None]`, a square matrix gives a wrong answer and no error message. So test your code
# on a matrix that is not square.
#
# ```python
# def shares(X):
#     return X / X.sum(axis=1)[:, None]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): the nearest row
#
# Write `nearest(X, point)`, which returns the row of `X` whose distance from the vector `point` is
# least. The distance is the length of their difference.


# %% slideshow={"slide_type": "skip"}
def nearest(X, point):
    return ...


searches = [(table, table.mean(axis=0) + shift) for table in tables for shift in (-1.5, 0.5)]
lsq.check(
    nearest,
    [((A, p), min(A, key=lambda row, p=p: np.linalg.norm(row - p))) for A, p in searches],
    mistakes={
        "Square the differences before you add them, or they can cancel.": (
            lambda right, X, point: X[(X - point).sum(axis=1).argmin()]
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `X - point` holds all the differences. Reduce it to one number for each row, and use `argmin` to
# find the position of the least.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The least squared distance belongs to the same row as the least distance, so no root is needed.
#
# ```python
# def nearest(X, point):
#     squared = np.sum((X - point) ** 2, axis=1)
#     return X[squared.argmin()]
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [1. The geometry of projection](01_projection_geometry.ipynb) puts `@` and `solve` to
# work. The other primer, [Probability for this course](00b_probability_primer.ipynb), can wait
# until the end of chapter 2.
