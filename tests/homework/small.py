# %% [markdown]
# # A small set

# %%
import numpy as np

import lsq_helpers as lsq

heights = np.array([1.0, 2.0, 6.0])

# %% [markdown]
# ## 1. The mean squared error (3 marks)


# %% tags=["answer", "q1", "without=average var"]
def mse(r):
    # BEGIN SOLUTION
    return np.mean(r**2)
    # END SOLUTION


# %% tags=["test", "q1", "points=1"]
SUMMED = {"That is the sum. Divide by m.": lambda right, r: right * len(r)}
lsq.require(mse, [((np.array([3.0]),), 9)], mistakes=SUMMED)

# %% tags=["test", "q1", "points=2"]
# A hidden test: several residuals.
# BEGIN HIDDEN TESTS
lsq.require(mse, [((np.array([7919.0, 13.0]),), 31355365)], mistakes=SUMMED)
# END HIDDEN TESTS

# %% [markdown]
# ## 2. Centre the heights (2 marks)

# %% tags=["answer", "q2"]
# BEGIN SOLUTION
centred = heights - heights.mean()
# END SOLUTION

# %% tags=["test", "q2", "points=2"]
assert centred.shape == (3,), "There should be one entry for each height."
# BEGIN HIDDEN TESTS
lsq.require(lambda: centred, [((), [-2, -1, 3])])
# END HIDDEN TESTS

# %% [markdown]
# ## 3. Why do centred values sum to zero? (2 marks)

# %% [markdown] tags=["written", "q3", "points=2"]
# Their sum is $m\bar y - m\bar y$.
#
# **Rubric.** 1 mark for the sum, and 1 for the definition of the mean.
