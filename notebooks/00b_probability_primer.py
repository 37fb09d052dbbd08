# %% [markdown] slideshow={"slide_type": "slide"}
# # Primer: probability for this course
#
# You weigh a parcel, and the scale reads 2.03 kg. You weigh it again, and it reads 1.98 kg. Each
# reading is the true weight plus a small error that you cannot predict, called **noise**.
#
# So you take several readings, and average them.
#
# **How much better is the average than a single reading, and why?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** work out the mean and the variance of a sum, read a normal distribution,
# and say how far an average is likely to be from the truth.
#
# **You need** sums and square roots, and the [NumPy primer](00a_numpy_primer.ipynb) for the code.
# The course first uses probability at the end of [chapter 2](02_normal_equations.ipynb).
#
# **Time:** 30 minutes, and 15 more for the exercises. The [glossary](../docs/glossary.md) lists the
# terms.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import probability_primer as figures

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. Mean and variance
#
# A **random variable** $z$ is a number that chance decides, such as the score on a die. Its
# **distribution** says how likely each value is. Two numbers summarise it.
#
# - The **expectation** $\mathbb{E}[z]$, or **mean**, is its average over very many repeats.
#   Multiply each value by its probability, and add. For a die, $\frac16(1 + 2 + \dots + 6) = 3.5$.
# - The **variance** is the mean squared distance from that mean:
#   $\operatorname{Var}(z) = \mathbb{E}\bigl[(z - \mathbb{E}[z])^2\bigr]$. For a die,
#   $\frac16(2.5^2 + 1.5^2 + \dots + 2.5^2) \approx 2.92$.
#
# The square root of the variance is the **standard deviation**, $\sigma$. It is a typical distance
# from the mean, in the same units as $z$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Shifting and scaling
#
# For fixed numbers $a$ and $b$,
#
# $$\mathbb{E}[az + b] = a\,\mathbb{E}[z] + b, \qquad
# \operatorname{Var}(az + b) = a^2\operatorname{Var}(z).$$
#
# Adding $b$ moves every value and the mean together, so the distances between them stay the same.
# Multiplying by $a$ multiplies each squared distance by $a^2$. A million throws of a die agree:

# %%
die = np.random.default_rng(0).integers(1, 7, size=1_000_000)  # from 1 to 6
for name, values in [("z", die), ("z + 10", die + 10), ("2z", 2 * die)]:
    print(f"{name:6}  mean {values.mean():4.1f}   variance {values.var():4.1f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A game pays 10 with probability 0.2, and otherwise nothing. What is the
# expectation of the payment?
#
# <details class="option"><summary>0</summary>
#
# ✗ That is the most likely payment. The expectation is the average over many games.
#
# </details>
# <details class="option"><summary>2</summary>
#
# ✓ $0.2 \times 10 + 0.8 \times 0 = 2$. The expectation need not be a value that can occur.
#
# </details>
# <details class="option"><summary>5</summary>
#
# ✗ That would be right if both payments were equally likely. Weight each by its probability.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $z$ has standard deviation 2. What is the standard deviation of $5 - 3z$?
#
# <details class="option"><summary>$-1$</summary>
#
# ✗ A standard deviation is never negative, and the 5 only shifts the values.
#
# </details>
# <details class="option"><summary>18</summary>
#
# ✗ It is the *variance* that is multiplied by $(-3)^2 = 9$, from 4 to 36.
#
# </details>
# <details class="option"><summary>6</summary>
#
# ✓ The variance is $9 \times 4 = 36$, and its square root is 6.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. Two variables together
#
# The **covariance** of $z$ and $u$ says whether they tend to be above their means at the same time:
#
# $$\operatorname{Cov}(z, u) = \mathbb{E}\bigl[(z - \mathbb{E}[z])(u - \mathbb{E}[u])\bigr].$$
#
# It is positive if they rise and fall together, and negative if one tends to be high when the other
# is low. If it is zero, they are **uncorrelated**.
#
# Divide it by both standard deviations, and you have the **correlation** $\rho$. This has no units,
# and lies between $-1$ and 1. At either end, the points $(z, u)$ lie exactly on a straight line.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Two errors, $z$ and $u$, each have variance 1. What is the variance of their sum?
#
# <details class="option"><summary>Always 2, because variances add</summary>
#
# ✗ That holds for one value of the correlation only. Find it in the figure.
#
# </details>
# <details class="option"><summary>Always 4, because standard deviations add</summary>
#
# ✗ That is the variance of $z + z$, where the two errors never cancel.
#
# </details>
# <details class="option"><summary>Anything from 0 to 4</summary>
#
# ✓ It depends on their correlation: errors can add up, or cancel.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Each dot is one pair of errors. The second panel is a **histogram** of their sums: a
# bar is tall where many sums fall. Take the **correlation** to 1, to 0 and to −1.

# %%
figures.sum_of_two()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The variance of a sum
#
# The variance of the sum was 4 at $\rho = 1$, 2 at $\rho = 0$, and 0 at $\rho = -1$. Means always
# add, $\mathbb{E}[z + u] = \mathbb{E}[z] + \mathbb{E}[u]$. For the variance, multiply out the
# square:
#
# $$\operatorname{Var}(z + u) = \operatorname{Var}(z) + \operatorname{Var}(u) +
# 2\operatorname{Cov}(z, u).$$
#
# So **the variances of uncorrelated variables add**. Standard deviations do not.
#
# The course often uses one case. If $z_1, \dots, z_m$ are uncorrelated, each with variance
# $\sigma^2$, and $c_1, \dots, c_m$ are fixed numbers, then
#
# $$\boxed{\operatorname{Var}(c_1z_1 + \dots + c_mz_m) = \sigma^2(c_1^2 + \dots + c_m^2)}$$

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** $z$ and $u$ are uncorrelated, with standard deviations 4 and 3. What is the
# standard deviation of $z - u$?
#
# <details class="option"><summary>5</summary>
#
# ✓ The variance is $16 + (-1)^2 \times 9 = 25$. Subtracting noise adds as much variance as adding
# it.
#
# </details>
# <details class="option"><summary>1</summary>
#
# ✗ The errors would cancel like that only if their correlation were 1.
#
# </details>
# <details class="option"><summary>7</summary>
#
# ✗ It is the variances that add, and not the standard deviations.
#
# </details>
# <details class="option"><summary>$\sqrt7$</summary>
#
# ✗ The factor $-1$ is squared, so the variances are added and not subtracted.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Independence
#
# Variables are **independent** if knowing some of them tells you nothing about the others. Then
# their probabilities multiply: two dice both show six with probability $\frac16 \times \frac16$.
#
# Independent variables are uncorrelated. The reverse can fail, because correlation measures only
# how well a *straight line* relates them.
#
# **Compute.** The square of a die's distance from 3.5 depends entirely on the die.

# %%
first, second = np.random.default_rng(1).integers(1, 7, size=(2, 1_000_000))
others = {"another die": second, "their sum": first + second, "(die − 3.5)²": (first - 3.5) ** 2}
for name, other in others.items():
    print(f"correlation of a die with {name:13} {np.corrcoef(first, other)[0, 1]:z.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Over a year, a town's use of electricity has correlation 0 with the temperature.
# Can the temperature help to predict it?
#
# <details class="option"><summary>No, the two are independent</summary>
#
# ✗ Zero correlation says only that there is no straight-line trend. Independence says much more.
#
# </details>
# <details class="option"><summary>Yes, it may still help</summary>
#
# ✓ Use may be high on cold days and on hot days, and low between them. That U shape can have
# correlation 0.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. The normal distribution
#
# An error of measurement can take any value, so we describe it by a **density** $p$: the
# probability of landing in an interval is the area under $p$ there. The whole area is 1.
#
# The most common density is that of the bell-shaped **normal distribution**, also called the
# **Gaussian**. With mean $\mu$ and standard deviation $\sigma$, it is written $N(\mu, \sigma^2)$,
# and
#
# $$p(z) = \frac{1}{\sigma\sqrt{2\pi}}\,\exp\Bigl(-\frac{(z - \mu)^2}{2\sigma^2}\Bigr).$$
#
# Notice the square in the exponent. Chapter 2 shows that it is the square in "least squares".
#
# For independent variables, the density of all of them together is the product of their densities.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** About 68% of normal values lie within one standard deviation of the mean. Now double
# $\sigma$. What fraction lies within one *new* standard deviation?
#
# <details class="option"><summary>About 34%</summary>
#
# ✗ The bell is half as tall, but the interval is twice as wide.
#
# </details>
# <details class="option"><summary>About 68%</summary>
#
# ✓ The bell and the interval stretch together, so the area stays the same.
#
# </details>
# <details class="option"><summary>About 95%</summary>
#
# ✗ That would be so if the interval doubled and the bell stayed as it was.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** The shaded area is the probability of landing within $k$ standard deviations of the
# mean. Raise **σ** from 1 to 2, and move **μ**. Then find the **k** that gives about 95%.

# %%
figures.bell_curve()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Distances in standard deviations
#
# The area depends on $k$ alone: 68% for $k = 1$, 95% for $k = 2$ and 99.7% for $k = 3$. So we
# measure a distance from the mean in standard deviations, as $(z - \mu)/\sigma$. This is called
# **standardising**, and the result has mean 0 and variance 1.
#
# **Compute.** NumPy's `loc` is $\mu$. Its `scale` is $\sigma$, and not the variance.

# %%
readings = np.random.default_rng(2).normal(loc=2, scale=0.03, size=1_000_000)
standardised = (readings - 2) / 0.03
for k in (1, 2, 3):
    print(f"within {k}σ of the mean: {np.mean(abs(standardised) < k):.1%}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** Marks follow $N(60, 25)$. Which interval holds about 95% of them?
#
# <details class="option"><summary>50 to 70</summary>
#
# ✓ The variance is 25, so $\sigma = 5$. Go $2\sigma$ to each side of the mean.
#
# </details>
# <details class="option"><summary>10 to 110</summary>
#
# ✗ The second number in $N(\mu, \sigma^2)$ is the variance. Take its square root first.
#
# </details>
# <details class="option"><summary>55 to 65</summary>
#
# ✗ That is one standard deviation to each side, which holds about 68%.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 4. Sampling
#
# We never see a whole distribution. We see a **sample**: $m$ values $z_1, \dots, z_m$ drawn from
# it. We assume that they are **independent and identically distributed**, or **i.i.d.**, with mean
# $\mu$ and standard deviation $\sigma$.
#
# To estimate $\mu$, we use the **sample mean**,
#
# $$\bar z = \tfrac1m(z_1 + \dots + z_m).$$
#
# Another sample would give another $\bar z$. So an estimate is itself a random variable. Its
# distribution, over all the samples that we might have drawn, is its **sampling distribution**.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** One reading has standard deviation 1. What is the standard deviation of the mean of
# 16 independent readings?
#
# <details class="option"><summary>1</summary>
#
# ✗ Each reading is as noisy as before, but in the mean their errors partly cancel.
#
# </details>
# <details class="option"><summary>1/16</summary>
#
# ✗ That is the variance of the mean. The standard deviation is its square root.
#
# </details>
# <details class="option"><summary>1/4</summary>
#
# ✓ Sixteen times as many readings make the mean four times as precise.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** We draw 4,000 samples, each of $m$ readings, and plot their 4,000 means. Raise **m**
# from 1 to 4, and then to 16. Watch the width and the shape. Then try another kind of **noise**.

# %%
figures.sample_means()

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The square-root law
#
# The standard deviation fell from about 1 to 1/2, and then to 1/4. The mean is a sum
# $c_1z_1 + \dots + c_mz_m$ with every $c_i = 1/m$, so
#
# $$\mathbb{E}[\bar z] = \mu, \qquad
# \operatorname{Var}(\bar z) = \sigma^2\,m\,\frac1{m^2} = \frac{\sigma^2}{m}.$$
#
# - An estimate that is right on average, as $\bar z$ is, is called **unbiased**.
# - The standard deviation of an estimate is its **standard error**. Here it is $\sigma/\sqrt m$.
# - The histogram also became a bell, for every kind of noise. This is the **central limit
#   theorem**: the mean of many i.i.d. values with a finite variance is nearly normal. Noise is
#   often a sum of many small effects, which is why it is often nearly normal too.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** We rarely know $\sigma$, so we estimate it from the sample. The values lie a little
# nearer to their own mean than to $\mu$. To correct for that, the **sample variance** divides by
# $m - 1$, which is `ddof=1` in NumPy:
#
# $$s^2 = \frac{1}{m - 1}\sum_i (z_i - \bar z)^2, \qquad
# \text{estimated standard error} = \frac{s}{\sqrt m}.$$

# %%
samples = np.random.default_rng(3).normal(size=(500_000, 4))  # a sample in each row; σ = 1
print(f"standard deviation of the means: {samples.mean(axis=1).std():.2f}")
print(f"dividing by m gives, on average:     {samples.var(axis=1).mean():.2f}")
print(f"dividing by m − 1 gives, on average: {samples.var(axis=1, ddof=1).mean():.2f}")

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You measure the heights of 100 people, and then of 300 more. Which number is
# roughly halved?
#
# <details class="option"><summary>The standard deviation of the heights</summary>
#
# ✗ People differ as much as before. More data only tell you that spread more precisely.
#
# </details>
# <details class="option"><summary>The standard error of their mean</summary>
#
# ✓ It is $\sigma/\sqrt m$, and $m$ is four times as large.
#
# </details>
# <details class="option"><summary>The variance of their mean</summary>
#
# ✗ That is $\sigma^2/m$, so it falls to a quarter.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** A scale reads 50 g too high on average, and has noise of standard deviation 30 g.
# You average 900 independent readings. About how far are you from the true weight?
#
# <details class="option"><summary>1 g</summary>
#
# ✗ That is the standard error, $30/\sqrt{900}$. It measures the noise that is left, and nothing
# else.
#
# </details>
# <details class="option"><summary>30 g</summary>
#
# ✗ That is the noise in one reading, and averaging removes nearly all of it.
#
# </details>
# <details class="option"><summary>50 g</summary>
#
# ✓ An error that all the readings share stays in their average. The gap between an estimate's
# expectation and the truth is its **bias**.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - The expectation is a long-run average. The variance is the mean squared distance from it.
# - Means always add. Variances add for uncorrelated variables, and a fixed factor is squared.
# - Independent variables are uncorrelated, but uncorrelated variables need not be independent.
# - About 95% of a normal distribution lies within two standard deviations of its mean.
# - The mean of $m$ i.i.d. readings is unbiased for $\mu$, and nearly normal if $m$ is large. Its
#   standard error is $\sigma/\sqrt m$: four times the data halve it.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# In each one, replace the `...` with your answer and run the cell.
#
# ### Exercise 1 (warm-up): an unfair die
#
# A random variable takes the `values` with the probabilities `chances`. Both are arrays. Write
# `moments(values, chances)`, which returns its expectation and its variance.


# %% slideshow={"slide_type": "skip"}
def moments(values, chances):
    return ...


dice = [([0, 10], [4, 1]), ([1, 2, 3, 4, 5, 6], [1, 1, 1, 1, 1, 3]), ([-1.5, 0.2, 4], [3, 5, 2])]
outcomes = [np.repeat(faces, counts) for faces, counts in dice]
lsq.check(
    moments,
    [
        ((np.array(faces), np.divide(counts, sum(counts))), (z.mean(), z.var()))
        for (faces, counts), z in zip(dice, outcomes, strict=True)
    ],
    mistakes={
        "Weight each value by its probability.": lambda right, v, p: (v.mean(), v.var()),
        "Subtract the mean before you square.": lambda right, v, p: (right[0], p @ v**2),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# "Multiply each value by its probability, and add" is a dot product. The variance is the same dot
# product, with the squared distances from the mean in place of the values.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def moments(values, chances):
#     mean = chances @ values
#     return mean, chances @ (values - mean) ** 2
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): a standard error
#
# Write `standard_error(sample)`, the estimated standard error of the mean of an array of readings.
# Use the sample variance, which divides by $m - 1$.


# %% slideshow={"slide_type": "skip"}
def standard_error(sample):
    return ...


weighings = [np.random.default_rng(m).normal(2, 0.3, size=m).round(2) for m in (3, 7, 30)]
lsq.check(
    standard_error,
    [((z,), np.sqrt(np.cov(z) / len(z))) for z in weighings],
    mistakes={
        "That is the spread of one reading. The mean varies less.": (
            lambda right, z: right * np.sqrt(len(z))
        ),
        "The variance was divided by m. Ask for m − 1, with ddof=1.": (
            lambda right, z: right * np.sqrt(1 - 1 / len(z))
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# `sample.std(ddof=1)` is $s$, and `len(sample)` is $m$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# ```python
# def standard_error(sample):
#     return sample.std(ddof=1) / np.sqrt(len(sample))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (warm-up): the noise in a weighted sum
#
# Some readings are uncorrelated, and each has standard deviation `sigma`. Write `spread(c, sigma)`,
# the standard deviation of $c_1z_1 + \dots + c_mz_m$ for an array of fixed numbers `c`.


# %% slideshow={"slide_type": "skip"}
def spread(c, sigma):
    return ...


weighted_sums = [(np.array([0.5, -1.5]), 3.0), (np.full(5, 0.2), 0.7), (np.arange(3.0), 1.2)]
lsq.check(
    spread,
    [((c, sigma), np.linalg.norm(sigma * c)) for c, sigma in weighted_sums],
    mistakes={
        "That is the variance. Take its square root.": lambda right, c, sigma: right**2,
        "Add the variances, not the standard deviations.": (
            lambda right, c, sigma: sigma * abs(c).sum()
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Take the square root of the boxed formula in section 2.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# It is $\sigma$ times the length of $c$. Every least-squares weight is such a sum of the data, so
# this one formula gives all the standard errors of chapter 2.
#
# ```python
# def spread(c, sigma):
#     return sigma * np.sqrt(c @ c)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): a correlation
#
# Write `correlation(z, u)` for two arrays of equal length, from the definition in section 2. Use
# means over the arrays in place of expectations, and do not call `np.corrcoef`.


# %% slideshow={"slide_type": "skip"}
def correlation(z, u):
    return ...


pairs = [(z, np.cos(2 * z) + np.linspace(0, 1, len(z))) for z in weighings]
lsq.check(
    correlation,
    [(pair, np.corrcoef(*pair)[0, 1]) for pair in pairs],
    mistakes={
        "That is the covariance. Divide by both standard deviations.": (
            lambda right, z, u: right * z.std() * u.std()
        ),
        "Subtract each array's mean first.": (
            lambda right, z, u: np.mean(z * u) / (z.std() * u.std())
        ),
    },
    rule="Do not call np.corrcoef.",
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Subtract each array's mean, multiply the two entry by entry, and average. That is the covariance.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Dividing by $m - 1$ throughout gives the same result, because the divisors cancel.
#
# ```python
# def correlation(z, u):
#     covariance = np.mean((z - z.mean()) * (u - u.mean()))
#     return covariance / (z.std() * u.std())
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): bias and variance
#
# An estimate $z$ of a fixed number $\theta$ has the bias $\mathbb{E}[z] - \theta$. Show that its
# mean squared error is
#
# $$\mathbb{E}\bigl[(z - \theta)^2\bigr] = \text{bias}^2 + \operatorname{Var}(z).$$
#
# Which has the smaller mean squared error: an unbiased scale with $\sigma = 30$ g, or one with a
# bias of 10 g and $\sigma = 20$ g?

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Write $z - \theta = (z - \mathbb{E}[z]) + \text{bias}$, and multiply out the square.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The square is $(z - \mathbb{E}[z])^2 + 2\,\text{bias}\,(z - \mathbb{E}[z]) + \text{bias}^2$. The
# first term has expectation $\operatorname{Var}(z)$. The second has expectation zero, since the
# bias is a fixed number.
#
# The unbiased scale has $30^2 = 900$, and the biased one has $10^2 + 20^2 = 500$. A little bias can
# be worth accepting for less variance. [Chapter 6](06_ridge_regression.ipynb) is built on that.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [1. The geometry of projection](01_projection_geometry.ipynb) starts the course. If you
# came from [2. The normal equations](02_normal_equations.ipynb), go back to its "Going further",
# which finds the standard error of a fitted line.
