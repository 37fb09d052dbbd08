# %% [markdown] slideshow={"slide_type": "slide"}
# # 0. Start here
#
# Five students studied for 1, 3, 5, 7 and 9 hours. Their marks out of ten were 2, 1.5, 4.5, 3.5
# and 6. More study seems to help, but no straight line passes through all five results.
#
# **When every line is wrong, which one is best?**
#
# The answer is called **least squares**. It is how a phone finds its position from satellites, and
# it is where machine learning begins.

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** say what least squares is for, work the figures, and choose your route.
#
# **You need** vectors, matrices, derivatives and a little Python for the course, and none of them
# for the first figure. The [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** 20 minutes.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive. Then scroll back here.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import start_here as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. The next best thing to a solution
#
# A line predicts the mark as $\text{intercept} + \text{slope} \times \text{hours}$. It misses each
# point by some vertical distance, called the **residual**: the true mark minus the predicted one.
#
# Draw a square on each miss, and add up the areas. That total is the line's score, and smaller is
# better. Here are the five (invented) students.

# %%
x = np.array([1, 3, 5, 7, 9])  # hours of study
y = np.array([2, 1.5, 4.5, 3.5, 6])  # marks

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** How many of the five points will the line with the smallest total pass through? Click
# your guess.
#
# <details class="option"><summary>Two, because two points fix a line</summary>
#
# ✗ A line through two points misses the other three by more, and large misses cost the most.
#
# </details>
# <details class="option"><summary>One, the middle point</summary>
#
# ✗ The middle student did better than the trend. A line through that point is too high for most of
# the others.
#
# </details>
# <details class="option"><summary>None</summary>
#
# ✓ Several small misses cost less than a few large ones. Now find that line in the figure.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Move the **intercept** and the **slope** to shrink the orange squares. Their total is
# also drawn as one square. Can you match the computer's dashed one? Can you beat it? For fine
# steps, click a slider and use the arrow keys.

# %%
figures.beat_the_computer(x, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### No line does better
#
# The best line has intercept 1 and slope 0.5, and its total is 3.5. It passes through no point. A
# miss twice as large costs four times as much, so several small misses are better than one large
# one.
#
# Each student gives one equation, such as $\text{intercept} + \text{slope} \times 3 = 1.5$. These
# five equations in two unknowns have no solution. Least squares gives the next best thing.
#
# **Compute.** The computer needs no trial and error. `lsq` is the course's own small package.

# %%
fit = lsq.fit_linear(x, y)
print(f"intercept {fit.intercept:.2f}, slope {fit.coef[0]:.2f}")
print(f"misses {fit.residuals.round(2)}, total of their squares {np.sum(fit.residuals**2):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** One line misses two points by 0 and 3. Another misses them by 2 and $-2$. Which
# does least squares prefer?
#
# <details class="option"><summary>The first, because 0 + 3 is less than 2 + 2</summary>
#
# ✗ That adds the sizes of the misses. Least squares adds their squares, and $0 + 9$ is more than
# $4 + 4$.
#
# </details>
# <details class="option"><summary>The second, because 8 is less than 9</summary>
#
# ✓ The totals of the squares are $4 + 4$ and $0 + 9$. One large miss costs more than two moderate
# ones.
#
# </details>
# <details class="option"><summary>The second, because its misses cancel</summary>
#
# ✗ The choice is right, but the reason is wrong. Squares never cancel: misses of 20 and $-20$ would
# be far worse.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. A line or a curve?
#
# Why accept misses at all? A polynomial curve of degree 4,
#
# $$w_0 + w_1x + w_2x^2 + w_3x^3 + w_4x^4,$$
#
# has five coefficients to adjust. So it can pass exactly through all five points, for a total of
# zero. Passing through every point is called **interpolation**.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** A sixth student studies for ten hours. Which will make the more believable guess at
# the mark?
#
# <details class="option"><summary>The line, which misses every point</summary>
#
# ✓ Matching the old points is not the same as predicting a new one. See what the curve does at
# $x = 10$.
#
# </details>
# <details class="option"><summary>The curve, which misses none</summary>
#
# ✗ The curve has to bend sharply to reach every point. See where that takes it at $x = 10$.
#
# </details>
# <details class="option"><summary>They will nearly agree</summary>
#
# ✗ Ten hours is close to the data, but the curve can still be far from the line there. Compare the
# two in the figure.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Slide **luck** to change the middle student's mark. Which prediction moves more, the
# line's or the curve's? Is that still so if you **predict at** $x = 6$?
# <span class="needs-kernel">You can also drag any ringed point up or down.</span>

# %%
figures.line_and_curve(x, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The curve follows the noise
#
# At ten hours the line predicts 6, and the curve predicts 15 marks out of ten! Give the middle
# student one mark more, and the line's prediction moves by 0.2 while the curve's moves by nearly 3.
# Even at $x = 6$, between the points, the curve moves by 0.7 and the line by 0.2.
#
# Each mark is part pattern and part luck, or **noise**. The curve follows the noise, which is
# called **overfitting**. The line cannot bend, so much of the noise averages out.
#
# **Compute.** A line is a polynomial of degree 1.

# %%
for name, degree in [("line", 1), ("curve", 4)]:
    before = lsq.fit_polynomial(x, y, degree).predict(10)
    after = lsq.fit_polynomial(x, y + np.array([0, 0, 1, 0, 0]), degree).predict(10)
    print(f"{name:5} predicts {before:5.2f}, or {after:5.2f} after the extra mark")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A model passes exactly through all the noisy points that it was fitted to. What
# does that tell you about its predictions for new points?
#
# <details class="option"><summary>They will be nearly exact</summary>
#
# ✗ New points come with new noise. The curve above had no misses, and predicted 15 out of ten.
#
# </details>
# <details class="option"><summary>Very little</summary>
#
# ✓ Any model with enough coefficients can do that. To judge a model, try it on points that it has
# not seen.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# The course follows two views of least squares.
#
# - In **linear algebra**, it is the next best thing when equations have no solution: choose the
#   unknowns that make the sum of the squared misses least.
# - In **statistics and machine learning**, it fits a simple model to noisy data, where
#   interpolation would follow the noise.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## How to use the course
#
# Each chapter is a notebook: open it in JupyterLab and choose **Run ▸ Run All Cells**. After that
# you can run any cell again, in any order. In the web edition the sliders work at once, but you
# need the notebook to drag points or change the chapter's code.
#
# **Questions.** Click an option to see whether it is right, and why. Nothing is scored. Choose
# before you touch the figure, and then read the other replies too.
#
# **Figures.** Drag a slider, or click it and use the arrow keys. <span class="needs-kernel">A point
# with a ring round it can be moved in the same two ways.</span> **Reset** goes back to the opening
# picture. <span class="needs-kernel">A picture marked "still" is waiting for you to run the
# notebook. If you change a mark in section 1 and run every cell again, the figures change
# too.</span>
#
# **Going further.** A chapter's numbered sections are its main line. The part headed "Going
# further" adds proofs and extensions, and can wait for a second reading.
#
# <span class="needs-kernel">**Slides.** The **Slides** button in the notebook's toolbar shows the
# main line alone, one slide at a time. Space or Page Down goes forward, Shift+Space or Page Up goes
# back, and Escape returns to the notebook. If a figure is still, press ⏩ to run the
# notebook.</span>
#
# **Exercises.** Each chapter ends with exercises, at three levels.
#
# - A **warm-up** is a line or two of NumPy. Do these every time.
# - A **standard** exercise applies the idea to something new.
# - A **challenge** needs a proof or several steps.
#
# Most exercises check themselves: you replace the `...` in a function and run its cell with
# Shift+Enter. The check says ○ for not tried yet, ✓ for right, or ✗ and what is wrong. Try it now.
#
# ### Exercise 1 (warm-up): one residual
#
# Write `miss(hours, mark, intercept, slope)`, which returns the true mark minus the mark that the
# line predicts. Then reverse the subtraction on purpose, and read the reply.


# %% slideshow={"slide_type": "skip"}
def miss(hours, mark, intercept, slope):
    return ...


lsq.check(
    miss,
    [((3, 1.5, 1, 0.5), -1), ((9, 6, 1, 0.5), 0.5), ((2.5, 7, 3.2, -0.4), 4.8)],
    mistakes={
        "That is the prediction minus the mark. Subtract the other way round.": (
            lambda right, *given: -right
        ),
        "Put brackets round the whole prediction before you subtract it.": (
            lambda right, hours, mark, intercept, slope: right + 2 * slope * hours
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# Under each exercise are a hint and a worked solution, folded away like these. Make an attempt
# before you open them.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The line predicts `intercept + slope * hours`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The residual is positive for a point above the line.
#
# ```python
# def miss(hours, mark, intercept, slope):
#     return mark - (intercept + slope * hours)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Keep your work.** If you came by a Binder link, you are on a borrowed computer, and **Binder
# forgets everything** when your session ends. Ten minutes away from the page can be enough to end
# it. Saving does not help, so before any break choose **File ▸ Download** to keep your notebook. To
# continue on another day, drag that file into JupyterLab's file list.
#
# ## Routes
#
# Two primers, of half an hour each, teach what the chapters assume.
#
# - [NumPy for this course](00a_numpy_primer.ipynb). Take it before chapter 1, unless you can
#   already read `X.T @ X` and `x[:, None]`.
# - [Probability for this course](00b_probability_primer.ipynb). Take it before the end of chapter
#   2, unless you know why the mean of $m$ readings has standard deviation $\sigma/\sqrt m$.
#
# The **core** route is the starred chapters: 1, 2, 3, 5, 6, 7 and 8. It is a complete course, and
# needs nothing from the others. After it, choose by your interest.
#
# - For **statistics and data analysis**, take 10, 11, 12, 13 and 14.
# - For **machine learning**, take 9, 10, 13 and 14.
# - For **numerical methods**, take 4, 9 and 15.
#
# The **full** route is all fifteen, in order. A chapter's main line takes one lecture of about 50
# minutes, unless its preface says two. With the rest, allow an evening.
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
# | [13. Reading a regression](13_reading_a_regression.ipynb) | What does a weight mean, and how sure is it? |
# | [14. The standard tools](14_the_standard_tools.ipynb) | How is it done in the usual libraries? |
# | [15. Nonlinear least squares](15_nonlinear_least_squares.ipynb) | How does a phone find its position? |
#
# ## Notation
#
# The two views name the same things differently, and we keep both sets of names, so that you can
# read the books of either. There is no need to learn this table now. The
# [glossary](../docs/glossary.md) has it too, with the other symbols and terms, the chapter that
# explains each, and their Chinese names.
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
# Many statistics books write $\beta$ for $w$, and count $n$ rows and $p$ columns. Here vectors are
# columns, $A^\top$ is the transpose of $A$, and $\|v\|$ is the length of $v$.
#
# ## Further reading
#
# - Sauer, *Numerical Analysis*, for a gentle account of the linear algebra.
# - Golub and Van Loan, *Matrix Computations*, for the algorithms in full.
# - James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, for the
#   statistics.
# - Zhou Zhihua, *Machine Learning*, for linear models, and for judging and choosing a model.
# - Goodfellow, Bengio and Courville, *Deep Learning*, for where penalties and gradient descent
#   lead.
#
# **Next:** [1. The geometry of projection](01_projection_geometry.ipynb) shows how the computer
# found its line, with one right angle. If NumPy is new to you, take
# [its primer](00a_numpy_primer.ipynb) first.
