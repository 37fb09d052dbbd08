# %% [markdown] slideshow={"slide_type": "slide"}
# # 0. Start here
#
# Five students revised for 1, 3, 5, 7 and 9 hours. Their marks out of ten were 2, 1.5, 4.5, 3.5
# and 6. More revision seems to help, but no straight line passes through all five results.
#
# **When every line is wrong, which one is best?**
#
# The answer is called **least squares**. It is how a phone finds its position from satellites, and
# it is where machine learning begins. In this course you will first find it by moving things about,
# and then see why it works.

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** say what least squares is for, work the figures, and choose your route.
#
# **You need** vectors, matrices, derivatives and a little Python for the course, and none of them
# for the first figure.
#
# **Time:** 15 minutes.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive. Then scroll back here.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import start_here as figures

x = np.array([1, 3, 5, 7, 9])  # hours of revision (the students are made up)
y = np.array([2, 1.5, 4.5, 3.5, 6])  # marks

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. The next best thing to a solution
#
# A line predicts the mark as $\text{intercept} + \text{slope} \times \text{hours}$. It misses each
# point by some vertical distance. Draw a square on each miss, and add up the areas: that total is
# the line's score, and smaller is better.
#
# **Predict.** Will the line with the smallest total pass through two of the five points, through
# one, or through none?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move the **intercept** and the **slope** to shrink the orange squares. On the right,
# their total is drawn as one square. Can you match the computer's dashed one? Can you beat it? For
# fine steps, click a slider and use the arrow keys.

# %%
figures.beat_the_computer(x, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A tie is the best you can do
#
# <details><summary>Answer</summary>
#
# Through none. The best line has intercept 1 and slope 0.5, and its total is 3.5. A miss twice as
# large costs four times as much, so it pays to share the misses out.
#
# </details>
#
# Each student gives one equation, such as $\text{intercept} + \text{slope} \times 3 = 1.5$. That
# makes five equations in two unknowns, and they have no solution. Least squares gives the next best
# thing, and the computer needs no trial and error to find it.
#
# **Compute.** `lsq` is the course's own small package.

# %%
fit = lsq.fit_linear(x, y)
print(f"intercept {fit.intercept:.2f}, slope {fit.coef[0]:.2f}")
print(f"misses {fit.residuals.round(2)}, total of their squares {np.sum(fit.residuals**2):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. A simple model for noisy data
#
# Why put up with misses at all? A polynomial curve of degree 4 has five coefficients to adjust, so
# it can pass exactly through all five points, for a total of zero. Passing through every point is
# called **interpolation**.
#
# **Predict.** A sixth student revises for ten hours. Which will make the better guess at the mark:
# the line that misses every point, or the curve that misses none?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **luck** to give the middle student a better or a worse day. Which prediction
# moves more, the line's or the curve's? Is that still so if you **predict at** $x = 6$? In the
# notebook, you can also drag any ringed point up or down.

# %%
figures.line_and_curve(x, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The curve has learnt the luck
#
# <details><summary>Answer</summary>
#
# The line. It predicts 6, and the curve predicts 15 marks out of ten! Give the middle student one
# mark more, and the line's prediction moves by 0.2 while the curve's moves by nearly 3. At $x = 6$,
# between the points, the curve is calmer, but it still moves by 0.7 to the line's 0.2.
#
# </details>
#
# Each mark is part pattern and part luck, or **noise**. The curve chases the noise. The line is too
# stiff to do that, so much of the noise averages out.
#
# **Compute.** A line is a polynomial of degree 1.

# %%
for name, degree in [("line", 1), ("curve", 4)]:
    before = lsq.fit_polynomial(x, y, degree).predict(10)
    after = lsq.fit_polynomial(x, y + np.array([0, 0, 1, 0, 0]), degree).predict(10)
    print(f"{name:5} predicts {before:5.2f}, or {after:5.2f} after the extra mark")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# You have now met least squares twice, and the course follows both threads.
#
# - In **linear algebra**, it is the next best thing when the equations $Ax = b$ have no solution:
#   the $x$ that brings $Ax$ nearest to $b$. (There $x$ stands for the unknowns, our intercept and
#   slope, $Ax$ for the line's five predictions, and $b$ for the marks.)
# - In **statistics and machine learning**, it fits a simple model to noisy data, where
#   interpolation would chase the noise.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## How to use the course
#
# Each chapter is a notebook: open it in JupyterLab and choose **Run ▸ Run All Cells**. In the web
# edition there is nothing to run and the sliders work at once, but you need the notebook to drag
# points, change code and check exercises.
#
# Each idea comes as it did above. You predict, explore a figure, unfold the answer, and compute it
# in a few lines. Do commit to a guess before you touch the figure, because a wrong guess is what
# you will remember.
#
# **Figures.** Sliders move with the mouse or the arrow keys. So does any point with a ring round
# it. **Reset** goes back to the opening picture. A picture marked "still" is waiting for you to run
# the notebook. Every figure is drawn from the notebook's own numbers, so you can change a mark in
# the first code cell, run all the cells again, and see what follows.
#
# **Exercises.** From chapter 1 on, each chapter ends with exercises, and many check themselves. You
# replace the `...` in a function and run its cell with Shift+Enter. The check says ○ for not tried
# yet, ✓ for right, or ✗ and what is off. Under each exercise are a hint and a worked solution,
# folded away. A slip gets a reply like this:
#
# ```text
# ✗ Case 1 of 3: miss(2, 1.5)
#   The sign is reversed.
#   yours:    -0.5
#   expected: 0.5
# ```
#
# **Keep your work.** If you came by a Binder link, you are on a borrowed computer, and **Binder
# forgets everything** when your session ends. Ten minutes away from the page can be enough to end
# it. Saving does not help, so before any break choose **File ▸ Download** to keep your notebook. To
# carry on another day, drag that file into JupyterLab's file list.
#
# ## Routes
#
# The **core** route is the starred chapters: 1, 2, 3, 5, 6, 7 and 8. It is a complete course, and
# needs nothing from the others. The **full** route is all twelve, in order. A chapter's numbered
# sections take about 50 minutes, and the whole of it an evening.
#
# | chapter | its question |
# |---|---|
# | ★ [1. The geometry of projection](01_projection_geometry.ipynb) | What is "nearest"? |
# | ★ [2. The normal equations](02_normal_equations.ipynb) | How does a model learn from data? |
# | ★ [3. Polynomial fitting](03_polynomial_fitting.ipynb) | How much should a curve bend? |
# | [4. Conditioning and QR](04_conditioning_and_qr.ipynb) | Where do the digits go? |
# | ★ [5. The pseudoinverse](05_pseudoinverse.ipynb) | What if many answers are equally good? |
# | ★ [6. Ridge regression](06_ridge_regression.ipynb) | Why can a worse fit predict better? |
# | ★ [7. Ridge against lasso](07_ridge_vs_lasso.ipynb) | Which features matter? |
# | ★ [8. Gradient descent](08_gradient_descent.ipynb) | Can we just walk downhill? |
# | [9. Faster solvers](09_faster_solvers.ipynb) | Can we get there in fewer steps? |
# | [10. Choosing the model](10_choosing_the_model.ipynb) | Which fit can we trust? |
# | [11. Weights and outliers](11_weights_and_outliers.ipynb) | What about bad points? |
# | [12. Your own data](12_your_own_data.ipynb) | How does a whole analysis go? |
#
# ## Notation
#
# The two threads name the same things differently, and we keep both sets of names, so that you can
# read the books of either. There is no need to learn this table now.
#
# | | linear algebra | statistics |
# |---|---|---|
# | the matrix, with $m$ rows and $n$ columns | $A$ | $X$ |
# | what we try to match | $b$ | $y$ |
# | the unknowns | $x$ | the weights $w$, and the intercept $w_0$ |
# | their least-squares values | $\bar x$ | $\hat w$ |
# | the best match | $A\bar x$ | the predictions $\hat y$ |
# | the misses, called the residual | $r = b - A\bar x$ | $r = y - \hat y$ |
#
# Vectors are columns, $A^\top$ is the transpose of $A$, and $\|v\|$ is the length of $v$. In code,
# `A.T` is the transpose, and `@` multiplies matrices.
#
# ## Further reading
#
# - Sauer, *Numerical Analysis*, for a gentle account of the linear algebra.
# - Golub and Van Loan, *Matrix Computations*, for the algorithms in full.
# - Zhou Zhihua, *Machine Learning*, for linear models, and for judging and choosing a model.
# - Goodfellow, Bengio and Courville, *Deep Learning*, for where penalties and gradient descent
#   lead.
#
# **Next:** [1. The geometry of projection](01_projection_geometry.ipynb) shows how the computer
# found its line, with one right angle.
