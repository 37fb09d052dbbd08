# %% [markdown] slideshow={"slide_type": "slide"}
# # 14. The standard tools
#
# Outside this course, nobody will ask you for `lsq`. They will use **scikit-learn** to predict,
# **statsmodels** to draw conclusions, and **PyTorch** to train by gradient descent.
#
# In this lab we give all three the same task. Eleven American firms reported their accounts for
# twenty years. How much does a firm invest, given its market value and the buildings and machines
# that it already owns?
#
# **Do the libraries find our answer, and what does each assume without telling you?**

# %% [markdown] slideshow={"slide_type": "skip"}
# **You will be able to** build and score a scikit-learn pipeline, read every line of a statsmodels
# summary, write a PyTorch training loop, and convert λ for each library.
#
# **You need** ridge and cross-validation from [chapter 6](06_ridge_regression.ipynb), the lasso
# from [chapter 7](07_ridge_vs_lasso.ipynb), gradient descent from
# [chapter 8](08_gradient_descent.ipynb), and standard errors from
# [chapter 13](13_reading_a_regression.ipynb). The [glossary](../docs/glossary.md) lists the terms.
#
# **Time:** two lectures, or one lab of 100 minutes. The first lecture is section 1, and the second
# is sections 2 and 3.
#
# First choose **Run ▸ Run All Cells**, so that the figures come alive.

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lsq_helpers as lsq
from lsq_helpers.figures import the_standard_tools as figures

np.set_printoptions(precision=4, suppress=True)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The data
#
# A pandas **DataFrame** is a table with named columns. This one has a row for each firm and year.
# The firms differ hugely in size, so we take the logarithm of each amount of money.

# %%
from statsmodels.datasets import grunfeld

accounts = grunfeld.load_pandas().data
logs = np.log(accounts[["invest", "value", "capital"]]).add_prefix("log_")
table = accounts[["firm", "year"]].join(logs)
X, y = table[["log_value", "log_capital"]], table["log_invest"]
print(table.iloc[[0, 1, 218, 219]].round(2).to_string())

# %% [markdown] slideshow={"slide_type": "skip"}
# The data are from Y. Grunfeld's thesis, as restored by Kleiber and Zeileis ("The Grunfeld data at
# 50"). They are in the public domain, and come with statsmodels. For each year from 1935 to 1954,
# `invest` is the firm's investment, `value` its market value, and `capital` its stock of buildings and
# equipment, all at the prices of 1947.
#
# From here on, `lsq` has one job: to check each library's answer.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 1. scikit-learn
#
# A model in scikit-learn is an object, called an **estimator**. You make it, call `fit(X, y)`, and
# then call `predict`. What it has learnt is kept under names that end in an underscore. It adds the
# intercept itself.

# %%
from sklearn.linear_model import LinearRegression

plain = LinearRegression().fit(X, y)
ours = lsq.fit_linear(X, y)
print(f"scikit-learn: {plain.intercept_:.4f} {plain.coef_}   R² {plain.score(X, y):.3f}")
print(f"the course:   {ours.intercept:.4f} {ours.coef}   R² {ours.r_squared:.3f}")

# %% [markdown]
# With logarithms on both sides, the weights compare percentages. At equal capital, a firm whose
# value is 1% higher invests about 0.8% more.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### A pipeline
#
# Perhaps each firm has its own habits, and each year its own conditions. **One-hot encoding** gives
# every firm and every year an indicator column, which is 1 in its rows and 0 elsewhere. A
# **pipeline** joins such steps to the model, so that `fit` learns all of them from the training
# rows alone.

# %%
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LassoCV, Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

columns = make_column_transformer(
    (StandardScaler(), ["log_value", "log_capital"]),
    (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["firm", "year"]),
)
pipeline = make_pipeline(columns, Ridge(alpha=1.0))
Z = columns.fit_transform(table)
print("rows and columns that reach the model:", Z.shape)

# %% [markdown] slideshow={"slide_type": "skip"}
# That is 2 standardised columns, 11 for the firms and 20 for the years. The table's other column,
# which is the target, is dropped. The firms' columns sum to the column of ones, and so do the
# years', so least squares alone would have many solutions. Ridge's penalty picks one.
#
# With `handle_unknown="ignore"`, a firm that the training rows did not contain gets 0 in every
# firm's column. `sparse_output=False` asks for an ordinary array, which `Ridge` solves exactly. For
# a sparse one, it would iterate and stop at a tolerance.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Two ways to make folds
#
# We can shuffle the 220 rows into 11 folds, or make a fold of each firm. `cross_val_predict`
# predicts each row by a pipeline that was fitted without that row's fold.

# %%
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

splits = {
    "shuffled": list(KFold(11, shuffle=True, random_state=0).split(table)),
    "by firm": list(GroupKFold(11).split(table, groups=table["firm"])),
}
held_out = {kind: cross_val_predict(pipeline, table, y, cv=cv) for kind, cv in splits.items()}

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** We want to know how well the pipeline will predict a firm that it has never seen.
# What will the shuffled folds report?
#
# <details class="option"><summary>A fair error, since no row is used to predict itself</summary>
#
# ✗ No row is, but other rows of the same firm are. A new firm will not have that help.
#
# </details>
# <details class="option"><summary>An error that is too small</summary>
#
# ✓ Each held-out row has other years of its firm in the training set, and the model learns the
# firm's habits from them.
#
# </details>
# <details class="option"><summary>An error that is too large, since shuffling breaks the order</summary>
#
# ✗ Least squares does not depend on the order of its rows. What matters is which rows it is given.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **folds**, and see how near the diagonal the predictions lie. Then
# make the folds **by firm**, and step through again.

# %%
figures.folds(table["firm"], table["year"], y, splits, held_out)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Hold out what will be new
#
# The shuffled folds report an MSE of 0.09, and the folds by firm 0.61. The first is the error on a
# missing year of a known firm. Only the second is the error on a new firm. Folds that keep each
# group's rows together are called **grouped folds**.
#
# Next we tune the penalty, a **hyperparameter**, on those folds. scikit-learn calls it `alpha`, and
# it is not our $\lambda$. With $r$ for the residuals and $m$ for the number of rows being fitted:
#
# | estimator | minimises | so `alpha` is |
# |---|---|---|
# | `Ridge`, `RidgeCV` | $\Vert r\Vert^2 + \alpha\Vert w\Vert_2^2$ | $m\lambda$ |
# | `Lasso`, `LassoCV` | $\frac{1}{2m}\Vert r\Vert^2 + \alpha\Vert w\Vert_1$ | $\lambda/2$ |
#
# Its scores are all "higher is better", so the MSE is offered with a minus sign.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Compute.** `RidgeCV` and `LassoCV` try each `alpha`, and refit with the best. Left alone,
# neither knows of the firms, so pass the folds.

# %%
by_firm = splits["by firm"]
ridge = RidgeCV(np.geomspace(0.01, 1000, 11), cv=by_firm, scoring="neg_mean_squared_error")
lasso = LassoCV(alphas=np.geomspace(0.001, 1, 16), cv=by_firm, tol=1e-10, max_iter=100_000)
ridge, lasso = ridge.fit(Z, y), lasso.fit(Z, y)
print(f"ridge: alpha {ridge.alpha_:.3g}, MSE {-ridge.best_score_:.2f}")
print(f"lasso: alpha {lasso.alpha_:.3g}, MSE {lasso.mse_path_.mean(axis=1).min():.2f},", end=" ")
print(np.count_nonzero(lasso.coef_), "columns kept")

same_ridge = lsq.fit_ridge(Z, y, lam=ridge.alpha_ / 220)
same_lasso = lsq.fit_lasso(Z, y, lam=2 * lasso.alpha_)
print("ridge is the course's:", np.allclose(ridge.coef_, same_ridge.coef, atol=1e-6))
print("lasso is the course's:", np.allclose(lasso.coef_, same_lasso.coef, atol=1e-6))

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Score the simple model too
#
# Tuning has lowered the error on new firms from 0.61 to 0.48 for ridge, and to 0.41 for the lasso.
# How does the model that we started with compare?

# %%
from_two = cross_val_predict(LinearRegression(), X, y, cv=by_firm)
print(f"two columns, no penalty: MSE {np.mean((from_two - y) ** 2):.2f}")

# %% [markdown]
# It does about as well as the best of them. A column for each known firm is of no use for a new
# firm, and the lasso has dropped nearly all those columns.
#
# With only eleven firms, small gaps between these scores mean little. The tuned scores are also a
# little too good, because the same folds chose `alpha`.

# %% [markdown] slideshow={"slide_type": "skip"}
# Note that `Z` was standardised with all the rows, before the folds were cut. That is a small leak,
# and "Going further" removes it.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** On 500 rows, the course's ridge and lasso both use $\lambda = 0.2$. Which values
# of `alpha` give the same two fits?
#
# <details class="option"><summary>0.2 for both</summary>
#
# ✗ `alpha` plays the part of $\lambda$, but each estimator scales its error term differently.
#
# </details>
# <details class="option"><summary>100 for both</summary>
#
# ✗ That is right for `Ridge`, which sums the squares. `Lasso` takes half their mean.
#
# </details>
# <details class="option"><summary>100 for <code>Ridge</code>, and 0.1 for <code>Lasso</code></summary>
#
# ✓ They are $m\lambda$ and $\lambda/2$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You have ten scans from each of 80 patients, and the model will be used on new
# patients. How should you make the folds?
#
# <details class="option"><summary>Keep each patient's scans in one fold</summary>
#
# ✓ Then every scored patient is new to the model, as in real use.
#
# </details>
# <details class="option"><summary>Spread each patient's scans evenly over the folds</summary>
#
# ✗ Then every scored patient is already known to the model, and the error is too small.
#
# </details>
# <details class="option"><summary>Shuffle the scans, and use more folds</summary>
#
# ✗ More folds leave even more of each patient's scans in the training set.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **End of the first lecture.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 2. statsmodels
#
# statsmodels takes a **formula**: the target, then `~`, then the columns. A formula adds the
# intercept itself. `ols` stands for **ordinary least squares**, which is least squares with
# equal row weights and no penalty.

# %%
import statsmodels.formula.api as smf

model = smf.ols("log_invest ~ log_value + log_capital", data=table)
result = model.fit()
print("the course's weights:        ", np.allclose(result.params, [ours.intercept, *ours.coef]))
print("the course's standard errors:", np.allclose(result.bse, ours.stderr))

summary = result.summary()
for cells in summary.tables[0]:  # blank the date and time, so that every run prints the same
    if cells[0].data.strip() in ("Date:", "Time:"):
        cells[1].data = ""

# %% [markdown]
# The summary has three tables. We read the middle one first.

# %% slideshow={"slide_type": "skip"}
print(summary)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The weights

# %%
print(summary.tables[1])

# %% [markdown]
# - `coef` is the weight, with the other columns held fixed, and `std err` is its standard error.
# - `t` is the first divided by the second.
# - `P>|t|` is the p-value: the chance of a `t` this far from zero, if the true weight were zero.
#   `0.000` means less than 0.0005.
# - `[0.025` and `0.975]` are the ends of the 95% confidence interval.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The whole fit

# %%
print(summary.tables[0])

# %% [markdown]
# - On the left: the target, the method, the $m$ rows, the degrees of freedom $m - n$, and the
#   $n - 1$ weights besides the intercept. `nonrobust` means independent rows with equal noise.
# - `Adj. R-squared` is $R^2$ with a charge for each column. `F-statistic` and its `Prob` test
#   whether *all* those weights could be zero.
# - `AIC` and `BIC` are $-2 \times$ `Log-Likelihood`, plus a charge for each column. Lower is
#   better.

# %% [markdown] slideshow={"slide_type": "skip"}
# **The formulas.** `Dep. Variable` is the dependent variable, which we call the target. With $n$
# columns, the ones included,
#
# $$R^2_{\text{adj}} = 1 - (1 - R^2)\,\frac{m - 1}{m - n}, \qquad F = \frac{R^2/(n - 1)}{(1 - R^2)/(m - n)}.$$
#
# A useless column never lowers $R^2$, but it can lower $R^2_{\text{adj}}$. If no column is of any
# use, $F$ is about 1.
#
# The log-likelihood $\ell$ is chapter 2's, for normal noise, at the best weights and the best
# $\sigma$. The **information criteria** are $\mathrm{AIC} = -2\ell + 2n$ and
# $\mathrm{BIC} = -2\ell + n\log m$. One value alone means nothing. Use them to compare models of
# the same target on the same rows, so never one of $y$ with one of $\log y$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The residuals

# %%
print(summary.tables[2])

# %% [markdown]
# - `Skew` measures how lopsided the residuals are, and `Kurtosis` how heavy their tails are. A
#   normal distribution has 0 and 3.
# - `Omnibus` and `Jarque-Bera` test those two together. A small `Prob` is evidence against normal
#   noise.
# - `Cond. No.` is the condition number of the columns as given, so it depends on their units.
# - `Durbin-Watson` is $\sum_i (r_i - r_{i-1})^2 / \|r\|^2$. It is near 2 if neighbouring residuals
#   are uncorrelated, and near 0 if they are alike. **Ours is 0.4.**

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** Neighbouring rows are successive years of one firm, and their residuals are alike.
# What does that mean for the summary's interval for `log_value`, from 0.74 to 0.86?
#
# <details class="option"><summary>Nothing, since 220 rows is a large sample</summary>
#
# ✗ Many rows make up for noise that is not normal. They do not make up for rows that repeat each
# other.
#
# </details>
# <details class="option"><summary>It is too wide, since similar residuals are less noisy</summary>
#
# ✗ Errors that are alike do not cancel when they are averaged. That makes the estimate less
# certain.
#
# </details>
# <details class="option"><summary>It is too narrow</summary>
#
# ✓ It counts 220 independent rows. Twenty similar years of one firm say much less than twenty
# different firms would.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Step through the **firms**, and stop at number 5. If the rows were independent,
# leaving out 20 of them would move the weight by about 0.01. How far does it move?

# %%
figures.one_firm_out(table["firm"], table["year"], X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Standard errors for groups
#
# General Electric lies below the fit in all twenty years. Without it the weight moves by 0.08, out
# of the summary's interval. **Clustered standard errors** assume only that different *firms* are
# independent.
#
# **Compute.** The weights stay the same, and the interval is about four times as wide.

# %%
firm_numbers = table["firm"].factorize()[0]
clustered = model.fit(cov_type="cluster", cov_kwds={"groups": firm_numbers}, use_t=True)
for name, found in [("nonrobust", result), ("clustered", clustered)]:
    low, high = found.conf_int().loc["log_value"]
    print(f"{name}: {found.params['log_value']:.2f}, from {low:.2f} to {high:.2f}")

# %% [markdown]
# Eleven groups are few, so even this interval is rough.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** By mistake, you paste every row into the table four times. What does the default
# summary show?
#
# <details class="option"><summary>The same weights, and standard errors about half as large</summary>
#
# ✓ It believes that it has four times as many independent rows. Nothing in the output says that
# they are copies.
#
# </details>
# <details class="option"><summary>The same weights, and the same standard errors</summary>
#
# ✗ That would be right, since there is no new information. But the default formula only counts
# rows.
#
# </details>
# <details class="option"><summary>An error, since the matrix is singular</summary>
#
# ✗ Repeated *columns* make $X^\top X$ singular. Repeating the rows only multiplies it by 4.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## 3. PyTorch
#
# PyTorch has no `fit`. You put four parts together yourself.
#
# - A **model**. `nn.Linear(2, 1)` holds two weights and an intercept, which it calls the **bias**.
# - A **loss**, here the MSE.
# - A `DataLoader`, which shuffles the rows and hands them out in **mini-batches**. One pass is an
#   **epoch**.
# - An **optimiser**, which turns each gradient into a step. Ours is `SGD`, stochastic gradient
#   descent.
#
# The data must be tensors of 32-bit numbers, like the model. The target must be a column, like the
# model's output.

# %%
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

scaled = StandardScaler().fit_transform(X)  # descent is slow without this
inputs = torch.tensor(scaled, dtype=torch.float32)
targets = torch.tensor(y.to_numpy(), dtype=torch.float32)[:, None]
batches = DataLoader(TensorDataset(inputs, targets), batch_size=20, shuffle=True)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### The training loop
#
# A **scheduler** shrinks the step size after each epoch, so that the noise of the mini-batches dies
# away.

# %%
def train(make_optimiser):
    torch.manual_seed(0)
    layer, history = nn.Linear(2, 1), []
    optimiser = make_optimiser(layer)
    scheduler = torch.optim.lr_scheduler.ExponentialLR(optimiser, gamma=0.9)
    for _ in range(60):
        for rows, wanted in batches:
            optimiser.zero_grad()  # forget the last gradient
            nn.functional.mse_loss(layer(rows), wanted).backward()  # find the new one
            optimiser.step()
            history.append(layer.bias.tolist() + layer.weight[0].tolist())
        scheduler.step()
    return np.array(history)


# %% [markdown] slideshow={"slide_type": "slide"}
# ### Two optimisers
#
# We want ridge regression with $\lambda = 0.1$. The option `weight_decay` adds `weight_decay * w`
# to the gradient. The gradient of $\lambda\|w\|^2$ is $2\lambda w$, so we pass $2\lambda$. Here are
# two ways to do it.

# %%
lam = 0.1


def one_group(layer):
    return torch.optim.SGD(layer.parameters(), lr=0.1, weight_decay=2 * lam)


def two_groups(layer):
    groups = [{"params": [layer.weight], "weight_decay": 2 * lam}, {"params": [layer.bias]}]
    return torch.optim.SGD(groups, lr=0.1)


runs = {"one group": train(one_group), "two groups": train(two_groups)}

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Predict.** The first optimiser gives `weight_decay` to all of `layer.parameters()`, and the
# second to `layer.weight` alone. Which reaches the course's ridge fit?
#
# <details class="option"><summary>Both, since PyTorch knows not to decay a bias</summary>
#
# ✗ An optimiser sees only a list of tensors. It treats all those in a group alike.
#
# </details>
# <details class="option"><summary>Only the second</summary>
#
# ✓ The bias is one of the parameters. The first optimiser penalises it, and the course's ridge does
# not.
#
# </details>
# <details class="option"><summary>Neither, since mini-batches never settle</summary>
#
# ✗ With a fixed step size they would not. The scheduler shrinks the steps, and the noise with them.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **Explore.** Take the **step** back to 1, and move it forward again. Does each curve reach its
# dotted level? Then change the **optimiser**.

# %%
figures.training(scaled, y, lam, runs)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The bias is a parameter too
#
# Both runs find ridge's two weights, but the first leaves the bias too low. With centred columns
# and $\bar y$ for the mean of $y$, its bias minimises $(w_0 - \bar y)^2 + \lambda w_0^2$, and so
# settles at $\bar y/(1 + \lambda)$.
#
# **Compute.** Each run beside the course's answer to the same problem.

# %%
for name, penalised in [("one group", True), ("two groups", False)]:
    exact = lsq.fit_ridge(scaled, y, lam, penalize_intercept=penalised)
    answer = np.array([exact.intercept, *exact.coef])
    print(f"{name:10}  PyTorch {runs[name][-1].round(2)}   the course {answer.round(2)}")

# %% [markdown]
# It took 660 steps to get what one solve gives exactly. The reward is that the same loop trains a
# neural network: only the model changes.

# %% [markdown] slideshow={"slide_type": "slide"} tags=["question"]
# **Quick check.** You leave out the line `optimiser.zero_grad()`. What happens?
#
# <details class="option"><summary>PyTorch raises an error</summary>
#
# ✗ It raises none. Adding up gradients is sometimes wanted, so it is allowed.
#
# </details>
# <details class="option"><summary>Nothing, since <code>backward</code> replaces the gradient</summary>
#
# ✗ `backward` *adds* to the gradient that is stored.
#
# </details>
# <details class="option"><summary>Each step uses the sum of all the gradients so far</summary>
#
# ✓ Old gradients go on pushing, so the weights swing past the minimum.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Going further
#
# ### Tuning the whole pipeline
#
# `RidgeCV` saw columns that had been standardised with all the rows. `GridSearchCV` refits the
# *whole* pipeline in each fold, so nothing leaks. It can tune any setting of any step, named as the
# step, two underscores, and the setting. Here it chooses the same `alpha` as `RidgeCV`, with a
# slightly different score. A step that looks at $y$, such as choosing columns, would leak far more.
#
# The course's cross-validation gives exactly the scores of `RidgeCV`. Each of its fits has 200
# training rows, so there `alpha` is $200\lambda$.

# %% slideshow={"slide_type": "skip"}
from sklearn.model_selection import GridSearchCV

grid = {"ridge__alpha": ridge.alphas}
search = GridSearchCV(pipeline, grid, cv=by_firm, scoring="neg_mean_squared_error").fit(table, y)
course = lsq.cross_validate(Z, y, "l2", ridge.alphas / 200, folds=11, groups=table["firm"])
print(
    f"GridSearchCV: alpha {search.best_params_['ridge__alpha']:.3g}, MSE {-search.best_score_:.4f}"
)
print(f"RidgeCV:      alpha {ridge.alpha_:.3g}, MSE {-ridge.best_score_:.4f}")
print(f"the course:   alpha {200 * course.best_lam:.3g}, MSE {course.errors.min():.4f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### More in a formula
#
# | write | to get |
# |---|---|
# | `C(firm)` | a column for each firm but the first, which the intercept stands for |
# | `a:b` | the product of two columns, called an **interaction** |
# | `a * b` | `a + b + a:b` |
# | `I(a**2)` | the square of a column; without `I`, the signs keep their formula meanings |
# | `np.log(a)` | any function of a column |
# | `- 1` | no intercept |
#
# With `C(firm)`, the firm is held fixed, and the other weights compare different years of one firm.
# Economists call these columns **fixed effects**. As in chapter 13, a new set of columns asks a new
# question, and gets a new answer.

# %% slideshow={"slide_type": "skip"}
within = smf.ols("log_invest ~ log_value + log_capital + C(firm)", data=table).fit()
for name, found in [("without C(firm)", result), ("with C(firm)", within)]:
    print(f"{name:16} {len(found.params):2} weights   log_value {found.params['log_value']:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# ### What clustering computes
#
# Let $X$ include its column of ones. The error in the weights is
# $(X^\top X)^{-1}X^\top\varepsilon$, and $X^\top\varepsilon$ is a sum of one vector for each of the
# $K$ groups. If groups are independent, the covariances of those vectors add. Estimate each vector
# from its group's rows $X_k$ and residuals $r_k$, as $u_k = X_k^\top r_k$. Then the covariance of
# the weights is about
#
# $$V = \frac{K}{K - 1}\,\frac{m - 1}{m - n}\;(X^\top X)^{-1}\Bigl(\sum_k u_ku_k^\top\Bigr)(X^\top X)^{-1}.$$
#
# The standard errors are the square roots of its diagonal. The two fractions make up for residuals
# being smaller than the noise. From its shape, this is called a **sandwich estimator**. With
# `use_t=True`, statsmodels takes $t^\ast$ with $K - 1$ degrees of freedom.
#
# If each row is a group of its own, the formula allows for unequal noise alone. Those are **robust
# standard errors**, `cov_type="HC1"`.
#
# ## Common mistakes
#
# **Expecting an intercept from statsmodels' `OLS`.** A formula adds one. The class `OLS`, which
# takes arrays and is usually written `sm.OLS`, does not. It also takes $y$ first. With no intercept
# it measures $R^2$ from zero and not from the mean, so the worse fit shows the higher $R^2$.

# %% slideshow={"slide_type": "skip"}
from statsmodels.regression.linear_model import OLS
from statsmodels.tools import add_constant

for name, design in [("as given", X), ("add_constant", add_constant(X))]:
    found = OLS(y, design).fit()
    print(f"{name:13} MSE {np.mean(found.resid**2):.2f}   R² {found.rsquared:.2f}")

# %% [markdown] slideshow={"slide_type": "skip"}
# **Trusting the default `alpha`.** `Ridge()` and `Lasso()` both start with `alpha=1`, and neither
# standardises the columns. On our 220 rows that is $\lambda = 0.0045$ for the one, and
# $\lambda = 2$ for the other.

# %% slideshow={"slide_type": "skip"}
from sklearn.linear_model import Lasso

for estimator in (LinearRegression(), Ridge(), Lasso()):
    print(f"{estimator!s:19}", estimator.fit(scaled, y).coef_.round(2))

# %% [markdown] slideshow={"slide_type": "skip"}
# **Giving PyTorch a flat target.** The model's output has shape $(m, 1)$. Subtract a target of
# shape $(m,)$, and broadcasting makes an $m \times m$ table, with every prediction set against
# every target. Training then learns to predict the mean. `mse_loss` warns of this, and a loss that
# you write yourself does not.

# %% slideshow={"slide_type": "skip"}
output = nn.Linear(2, 1)(inputs)
print("with a column:     ", tuple((output - targets).shape))
print("with a flat target:", tuple((output - targets[:, 0]).shape))


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Summary
#
# - All three libraries give the course's answer, once they are given the same problem.
# - Convert the penalty: `Ridge` takes $m\lambda$, `Lasso` takes $\lambda/2$, and `weight_decay`
#   takes $2\lambda$.
# - In scikit-learn, put every step in a pipeline, and hold out whole groups if new groups are what
#   you will predict.
# - A statsmodels summary assumes independent rows. If they come in groups, cluster the standard
#   errors.
# - In PyTorch, zero the gradient, find the new one, and step. Keep the bias out of the weight
#   decay.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# ### Exercise 1 (warm-up): one λ, three names
#
# Write `settings(lam, m)`. For the course's $\lambda$ and $m$ rows, return three numbers: `alpha`
# for `Ridge`, `alpha` for `Lasso`, and `weight_decay` for ridge in PyTorch with an MSE loss.
# Replace the `...` with your answer and run the cell.

# %% slideshow={"slide_type": "skip"}
def settings(lam, m):
    return ...


lsq.check(
    settings,
    [((0.2, 500), (100, 0.1, 0.4)), ((1.5, 7), (10.5, 0.75, 3)), ((0.03, 220), (6.6, 0.015, 0.06))],
    mistakes={
        "Ridge sums the squares, and the course takes their mean.": (
            lambda right, lam, m: (lam, *right[1:])
        ),
        "The gradient of λw² has a factor of 2.": lambda right, lam, m: (*right[:2], lam),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Multiply the course's objective by whatever makes its first term the library's. That does not move
# its minimum.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Multiplying by $m$ gives `Ridge`'s objective, and halving gives `Lasso`'s. PyTorch's loss is the
# course's, but its option multiplies $w$ in the *gradient*.
#
# ```python
# def settings(lam, m):
#     return m * lam, lam / 2, 2 * lam
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 2 (warm-up): one-hot encoding
#
# Write `one_hot(labels, known)`, for two lists of strings. Return a matrix with a row for each
# label and a column for each known category, in the order given. A label that is not known gets a
# row of zeros.

# %% slideshow={"slide_type": "skip"}
def one_hot(labels, known):
    return ...


def encoded(labels, known):
    encoder = OneHotEncoder(categories=[known], handle_unknown="ignore", sparse_output=False)
    return encoder.fit_transform(np.array(labels, object)[:, None])


lists = [
    (["bus", "car", "bus", "air"], ["car", "air", "bus"]),
    (["IBM", "Ford", "Chrysler"], ["IBM", "Chrysler"]),
    (["red", "red"], ["green", "red", "blue", "grey"]),
]
lsq.check(
    one_hot,
    [(pair, encoded(*pair)) for pair in lists],
    mistakes={
        "Keep the columns in the order given. The weights were fitted in that order.": (
            lambda right, labels, known: encoded(labels, sorted(known))
        ),
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Entry $(i, j)$ is 1 if label $i$ equals category $j$. Two loops will do, or a comparison of a
# column with a row.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The categories come from the training rows, and not from the labels at hand. So new data always
# get the same columns.
#
# ```python
# def one_hot(labels, known):
#     return (np.array(labels)[:, None] == np.array(known)).astype(float)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 3 (standard): the summary's numbers
#
# Write `summary_numbers(y, r, n)`. From the targets, the residuals and the number of columns (the
# ones included), return `R-squared`, `Adj. R-squared`, `F-statistic` and `Durbin-Watson`.

# %% slideshow={"slide_type": "skip"}
from statsmodels.stats.stattools import durbin_watson


def summary_numbers(y, r, n):
    return ...


def summary_case(rows, n):
    fit = OLS(y.to_numpy()[rows], add_constant(Z[rows, : n - 1], has_constant="add")).fit()
    answer = (fit.rsquared, fit.rsquared_adj, fit.fvalue, durbin_watson(fit.resid))
    return (fit.model.endog, fit.resid, n), answer


lsq.check(
    summary_numbers,
    [
        summary_case(np.arange(12), 3),
        summary_case(np.arange(30), 2),
        summary_case(np.arange(220), 5),
    ],
    mistakes={
        "`n` counts the column of ones, so F has n − 1 weights to test.": (
            lambda right, y, r, n: (*right[:2], right[2] * (n - 1) / n, right[3])
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# $R^2$ is 1 minus $\|r\|^2$ divided by the sum of the squares of $y$ about its mean. Section 2 has
# the other formulas. `np.diff(r)` gives the differences of neighbours.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# All four come from the residuals and two counts.
#
# ```python
# def summary_numbers(y, r, n):
#     m = len(y)
#     unexplained = (r @ r) / np.sum((y - y.mean()) ** 2)
#     adjusted = 1 - unexplained * (m - 1) / (m - n)
#     F = ((1 - unexplained) / (n - 1)) / (unexplained / (m - n))
#     return 1 - unexplained, adjusted, F, np.sum(np.diff(r) ** 2) / (r @ r)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 4 (standard): grouped folds
#
# Write `grouped_mse(A, y, groups)` in NumPy. `A` already has its column of ones, and `groups` holds
# a number for each row. Hold out each group in turn, fit least squares to the other rows, and
# predict the group. Return the mean squared error over all the rows. The groups differ in size.

# %% slideshow={"slide_type": "skip"}
def grouped_mse(A, y, groups):
    return ...


def squared_errors(A, y, groups):
    cv = GroupKFold(len(set(groups)))
    return (cross_val_predict(LinearRegression(), A, y, groups=groups, cv=cv) - y) ** 2


picks = [np.random.default_rng(m).permutation(220)[:m] for m in (25, 40, 90)]
panels = [(model.exog[rows], model.endog[rows], firm_numbers[rows]) for rows in picks]
lsq.check(
    grouped_mse,
    [(panel, squared_errors(*panel).mean()) for panel in panels],
    mistakes={
        "That is the training error. Fit without the group that you predict.": (
            lambda right, A, y, groups: np.mean(OLS(y, A).fit().resid ** 2)
        ),
        "That gives each group the same weight. Take the mean over the rows.": (
            lambda right, A, y, groups: np.average(
                squared_errors(A, y, groups), weights=1 / np.bincount(groups)[groups]
            )
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Loop over `np.unique(groups)`. `held = groups == k` marks one group's rows, and `~held` marks the
# others.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Each row is predicted exactly once, so collect the residuals and take one mean at the end.
#
# ```python
# def grouped_mse(A, y, groups):
#     r = np.zeros(len(y))
#     for k in np.unique(groups):
#         held = groups == k
#         r[held] = y[held] - A[held] @ np.linalg.lstsq(A[~held], y[~held])[0]
#     return np.mean(r**2)
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 5 (standard): back to the data's units
#
# A model after a `StandardScaler` has weights for the *standardised* columns. Write
# `unscale(intercept, coef, means, scales)`, which returns the intercept and the weights that make
# the same predictions from the original columns.

# %% slideshow={"slide_type": "skip"}
def unscale(intercept, coef, means, scales):
    return ...


def scaling_case(names):
    scaler, line = make_pipeline(StandardScaler(), LinearRegression()).fit(accounts[names], y)
    raw = lsq.fit_linear(accounts[names], y)
    return (line.intercept_, line.coef_, scaler.mean_, scaler.scale_), (raw.intercept, raw.coef)


choices = [["value", "capital"], ["year"], ["capital", "year", "value"]]
lsq.check(
    unscale,
    [scaling_case(names) for names in choices],
    mistakes={
        "The columns were centred too, so the intercept must change.": (
            lambda right, intercept, *_: (intercept, right[1])
        ),
    },
)


# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# The prediction is the intercept plus the sum of `coef * (x - means) / scales`. Collect the terms
# that contain `x`.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# Report these weights, and not the pipeline's, when you say what one unit of a column is worth.
#
# ```python
# def unscale(intercept, coef, means, scales):
#     w = coef / scales
#     return intercept - w @ means, w
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 6 (standard): find the faults
#
# A colleague wants the lasso with the course's $\lambda = 0.1$, and its MSE on new firms.
# `cross_val_score` returns a score for each fold: the estimator's own `score`, unless you pass
# `scoring`. Find three faults in these lines, and write a better version.
#
# ```python
# ready = StandardScaler().fit_transform(X)
# print("MSE:", cross_val_score(Lasso(alpha=0.1), ready, y, cv=KFold(5, shuffle=True)).mean())
# ```
#
# There is also a fourth, which does little harm here.

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# What is `alpha`? What will be new? What does an estimator's `score` return? Which rows did the
# scaler see?
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# `alpha` should be $\lambda/2$. The folds should hold out whole firms. The default score is $R^2$,
# and not the MSE. The fourth is that the scaler has seen the held-out rows.
#
# ```python
# from sklearn.model_selection import cross_val_score
#
# steps = make_pipeline(StandardScaler(), Lasso(alpha=0.05))
# print("MSE:", -cross_val_score(steps, X, y, cv=by_firm, scoring="neg_mean_squared_error").mean())
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ### Exercise 7 (challenge): the sandwich
#
# *Needs "Going further".*
#
# Write `clustered_errors(A, r, groups)` in NumPy, which returns the clustered standard errors. `A`
# has its column of ones, and `r` holds the residuals of its fit.

# %% slideshow={"slide_type": "skip"}
def clustered_errors(A, r, groups):
    return ...


def sandwich(A, r, groups, **options):
    return OLS(r, A).fit(cov_type="cluster", cov_kwds={"groups": groups, **options}).bse


fitted = [(A, OLS(b, A).fit().resid, np.unique_inverse(groups)[1]) for A, b, groups in panels]
lsq.check(
    clustered_errors,
    [(case, sandwich(*case)) for case in fitted],
    mistakes={
        "The two fractions in front are missing.": (
            lambda right, *case: sandwich(*case, use_correction=False)
        ),
        "Those are the variances. Take their square roots.": lambda right, *_: right**2,
    },
)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["hint"]
# <details><summary>Hint</summary>
#
# Stack the vectors $u_k$ as the rows of a matrix $U$. The sum in the middle is then $U^\top U$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["solution"]
# <details><summary>Solution</summary>
#
# The $u_k$ sum to $X^\top r = 0$, so $K$ groups give only $K - 1$ independent vectors. That is why
# few groups give rough standard errors.
#
# ```python
# def clustered_errors(A, r, groups):
#     m, n = A.shape
#     U = np.array([r[groups == k] @ A[groups == k] for k in np.unique(groups)])
#     K, inverse = len(U), np.linalg.inv(A.T @ A)
#     V = K / (K - 1) * (m - 1) / (m - n) * inverse @ U.T @ U @ inverse
#     return np.sqrt(np.diag(V))
# ```
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# **Next:** [15. Nonlinear least squares](15_nonlinear_least_squares.ipynb) fits models that are not
# linear in their weights, and finds a position from satellites.
