# %% [markdown]
# # 1. Linear regression
#
# You have just joined a small coffee shop, and the owner has a question: what makes people tip?
# She has noted the tips of fifty customers, with the size of each order, the customer's age, and
# the rainfall. Today you turn her notes into a model.
#
# **Goals.** Put features on a common scale, fit a linear model by the normal equations, recognise
# data that make a fit unstable, and read coefficients in the right units.
#
# **You need** NumPy arrays, matrix products and transposes, and the derivative of a square.
# **Time:** two to three hours.
#
# **How it works**
# - Fill in each function, run its cell, and then run the check beneath it.
# - The check runs the public cases. Hidden cases test the rest of the docstring, so read all of it.
# - Write your answers to the two written questions, save, and hand in this notebook.
#
# Never change an argument inside a function: the caller still needs it.

# %% tags=["setup"]
import numpy as np

from coffeeshop.data import TRUE_COEFFICIENTS, fifty_customers, true_linear_tip
from coffeeshop.plots import linear as plots

X, tip, names = fifty_customers()

# %% [markdown]
# `X` has a row for each customer and a column for each **feature**: order total, age and rain.
# `tip` holds the fifty **targets**, which formulas call $y$. Always look before you fit.

# %% tags=["experiment"]
plots.tips(X, tip)

# %% [markdown]
# Tips rise with the order total and with age. Rain is harder to call. The shop is simulated (hence
# some very young customers), so we know the rule that a good model should find:
#
# $$\text{tip} = 0.5 + 0.15 \cdot \text{order} + 0.05 \cdot \text{age} - 0.003 \cdot \text{rain}
# + \text{noise}$$
#
# The noise has mean 0 and a standard deviation of 30 cents. We shall fit without peeking at this
# rule, and compare at the end.
#
# ## 1. A common scale
#
# Which is more unusual, a 24-dollar order or 150 mm of rain? Dollars and millimetres cannot be
# compared, but we can ask of each how far it lies from its own average. For a column $x$ of $n$
# values, the **mean** $\mu$ is its centre, and the **standard deviation** $\sigma$ is the typical
# distance from that centre:
#
# $$\mu = \frac1n \sum_i x_i \qquad \sigma = \sqrt{\frac1n \sum_i (x_i - \mu)^2} \qquad
# z_i = \frac{x_i - \mu}{\sigma}$$
#
# Subtracting $\mu$ moves the mean to 0, and dividing by $\sigma$ makes the spread 1. We say that
# $z$ is in **standard units**. Keep $\mu$ and $\sigma$: you will need them to translate back.
#
# **On paper.** The orders 3, 5, 6, 7 and 9 have mean 6. Their squared distances from it are 9, 1,
# 0, 1 and 9, which average 4, so $\sigma = 2$. In standard units they are −1.5, −0.5, 0, 0.5, 1.5.
#
# <details><summary>Hint: one number for each column</summary>
#
# NumPy's summaries take an `axis`, the one that they collapse. Which axis must go, to leave shape
# `(d,)`? An array of that shape combines with every row of `X`, with no loop.
#
# </details>
# <details><summary>Hint: a column that never changes</summary>
#
# In a dry month the rain column is constant, and you would divide by zero. Testing the std for 0
# is not safe: try `np.std([0.1, 0.1, 0.1])`. What else is true of a column of equal values?
#
# </details>

# %% tags=["exercise"]
from reference import standardize

# %% tags=["experiment"]
plots.spreads(X, standardize(X)[0])

# %% [markdown]
# **Notice** that rain dominates the left panel only because of its units. On the right, all three
# are centred on 0 and equally spread. The gaps and clusters within each feature are unchanged.
#
# ## 2. Room for a baseline
#
# Some of a tip is plain habit, whatever the order or the weather. A linear model has an
# **intercept** $b_0$ for that, and a **slope** for each feature:
#
# $$\hat y = b_0 \cdot 1 + b_1 x_1 + \dots + b_d x_d$$
#
# Written so, the intercept is just the slope of a feature that always equals 1. Give every customer
# that feature, and all the predictions become one product of a matrix and a vector,
# $\hat y = Xb$. This wider $X$ is the **design matrix**.
#
# **On paper.** One feature with the values 0, 1 and 2 gives the rows (1, 0), (1, 1) and (1, 2).
# With $b = (1.5, 0.5)$, the predictions are 1.5, 2 and 2.5.
#
# <details><summary>Hint</summary>
#
# How many ones do you need, and in what shape? Look up NumPy's functions for stacking arrays side
# by side.
#
# </details>

# %% tags=["exercise"]
from reference import design_matrix

# %% [markdown]
# Try two folk theories: that everyone leaves four dollars, and that people leave two dollars and
# 15% of the bill.

# %% tags=["experiment"]
theories = {"Four dollars": [4, 0, 0, 0], "Two dollars and 15%": [2, 0.15, 0, 0]}
plots.predictions(tip, {title: np.dot(design_matrix(X), b) for title, b in theories.items()})

# %% [markdown]
# **Notice** that the intercept alone gives everyone the same prediction. The second theory follows
# the trend, but often misses by a dollar or more. We can do better than guess.
#
# ## 3. Can the data tell the features apart?
#
# The owner offers a fourth feature: the order total as the card reader recorded it, which is
# nearly the same as the till's. More data sounds harmless. Is it?
#
# Change the coefficients by a vector $v$ of length 1, and the predictions change by $Xv$. The
# greatest and least possible lengths of $Xv$ are the largest and smallest **singular values** of
# $X$. If the smallest is tiny, then some change of coefficients is almost invisible in the
# predictions, and the data can hardly pin it down. The **condition number** compares the two:
#
# $$\kappa(X) = \frac{s_{\max}}{s_{\min}}$$
#
# It is 1 at best, for perpendicular columns of equal length, and it grows without limit as one
# column becomes a combination of the others. That state is called **collinearity**.
#
# **On paper.** Let $X$ have the rows (5, 4) and (4, 5). It maps the direction (1, 1) to (9, 9), a
# stretch of 9, and (1, −1) to itself, a stretch of 1. These are the extremes, so $\kappa = 9$.
#
# <details><summary>Hint</summary>
#
# Read the help of `np.linalg.svd`. It returns three things unless you ask otherwise, and you need
# only one of them. There is a singular value for each column.
#
# </details>

# %% tags=["exercise"]
from reference import condition_number


# %% tags=["experiment"]
def standardized_condition(features):
    Z = np.array(standardize(features)[0])
    return condition_number(np.array(design_matrix(Z)))


print(f"raw features: {condition_number(np.array(design_matrix(X))):.2f}")
print(f"standardized: {standardized_condition(X):.2f}")

gaps, slips = np.logspace(-2, 1, 7), np.random.default_rng(0).normal(size=50)
plots.conditioning(gaps, [standardized_condition(np.c_[X, X[:, 0] + g * slips]) for g in gaps])

# %% [markdown]
# **Notice** the two causes of a large condition number. One is mismatched scales and offsets, and
# standardizing cures it: the number falls from hundreds to 1.13. The other is collinearity, which
# standardizing cannot cure. Every table in the plot is standardized, yet when the two records
# agree to about a cent, the number is over 1,000. We shall soon see what that does to a fit.
#
# ## 4. The best line
#
# Which coefficients fit the tips best? Call each miss, $r_i = y_i - \hat y_i$, a **residual**.
# **Least squares** chooses the $b$ that makes $\sum_i r_i^2$ smallest.
#
# Raising $b_j$ lowers residual $i$ at the rate $X_{ij}$. At the minimum, no such change can help,
# so the derivative of the sum is 0, which means $\sum_i X_{ij}\, r_i = 0$. In words, the residuals
# are perpendicular (*normal*) to every column: no feature has anything left to explain. For all
# columns at once, $X^\top (y - Xb) = 0$, and these are the **normal equations**:
#
# $$X^\top X\, b = X^\top y$$
#
# Books often write $b = (X^\top X)^{-1} X^\top y$. In code, solve the system instead of inverting
# the matrix. It is less work, and usually loses less to rounding.
#
# **On paper.** With the rows (1, 0), (1, 1), (1, 2) and the tips 1, 3, 2, the equations are
# $3 b_0 + 3 b_1 = 6$ and $3 b_0 + 5 b_1 = 7$. So $b = (1.5, 0.5)$.
#
# <details><summary>Hint</summary>
#
# `np.linalg.solve` takes a square matrix and a right-hand side. Check that yours have the shapes
# `(d, d)` and `(d,)`. Remember that `*` multiplies entry by entry, and `@` multiplies matrices.
#
# </details>

# %% tags=["exercise"]
from reference import normal_equations

# %% [markdown]
# Fit the raw data. Then fit the standardized data, and turn its predictions back into dollars.

# %% tags=["experiment"]
scaled, centres, spreads = map(np.array, standardize(np.c_[X, tip]))  # The tip is the last column.
raw_design, standard_design = np.array(design_matrix(X)), np.array(design_matrix(scaled[:, :-1]))
raw_b = normal_equations(raw_design, tip)
standard_b = normal_equations(standard_design, scaled[:, -1])
print("raw coefficients:     ", np.round(raw_b, 3))
print("standard coefficients:", np.round(standard_b, 3) + 0)  # Adding 0 turns -0 into 0.

in_dollars = centres[-1] + spreads[-1] * (standard_design @ standard_b)
plots.predictions(tip, {"Raw fit": raw_design @ raw_b, "Standardized fit": in_dollars})

# %% [markdown]
# **Notice** how much closer these points lie to the diagonal, and that the panels are identical.
# The coefficients differ, but least squares makes the same predictions with or without
# standardizing. (Gradient descent, in the next assignment, is far fussier.)
#
# Now for the card reader. A simulated shop lets us replay the day: the same customers come forty
# times, with fresh noise in their tips. We fit each replay without the extra column, and with it.

# %% tags=["experiment"]
luck = np.random.default_rng(1)
with_reader = np.c_[X, X[:, 0] + luck.normal(0, 0.05, 50)]
replays = true_linear_tip(X) + luck.normal(0, 0.3, (40, 50))
plots.refits(
    [normal_equations(np.array(design_matrix(X)), y) for y in replays],
    [normal_equations(np.array(design_matrix(with_reader)), y) for y in replays],
)

# %% [markdown] tags=["written"] name="why_unstable"
# With one record of the order total, its slope is always near the true 0.15. With two, the slopes
# swing wildly and often have opposite signs, yet their sum stays near 0.15. Explain both the swings
# and the steady sum. What would you advise the owner to do?

# %% [markdown]
# ## 5. Back to dollars
#
# Suppose that a colleague hands you a model in standard units. The owner does not think in
# standard deviations: she wants to know the tip for each dollar ordered. The model says
#
# $$\frac{\hat y - \mu_y}{\sigma_y} = b_0 + \sum_j b_j\, \frac{x_j - \mu_j}{\sigma_j}$$
#
# Multiply by $\sigma_y$, add $\mu_y$, and gather the terms that hold no $x_j$:
#
# $$\hat y = \underbrace{\mu_y + \sigma_y b_0 - \sum_j \frac{b_j \sigma_y}{\sigma_j}\, \mu_j}
# _{\text{raw intercept}}
# \;+ \sum_j \underbrace{\frac{b_j \sigma_y}{\sigma_j}}_{\text{raw slope}} x_j$$
#
# **On paper.** Orders have mean 10 and std 4, tips have mean 3 and std 2, and $b = (0, 0.5)$. The
# raw slope is $0.5 \cdot 2 / 4 = 0.25$, and the raw intercept is $3 + 0 - 0.25 \cdot 10 = 0.5$.
#
# <details><summary>Hint</summary>
#
# `b` is one longer than `x_mean`, so handle its first entry apart. Find the slopes first, since the
# intercept uses them. Put the results in a new array that can hold fractions.
#
# </details>

# %% tags=["exercise"]
from reference import to_raw_units

# %% tags=["experiment"]
Z, means, stds = map(np.array, standardize(np.c_[X, tip]))
fitted = np.array(normal_equations(np.array(design_matrix(Z[:, :-1])), Z[:, -1]))
dollars = to_raw_units(fitted, means[:-1], stds[:-1], means[-1], stds[-1])
print("converted:", np.round(dollars, 3))
print("truth:    ", np.array(TRUE_COEFFICIENTS))
plots.tips(X, tip, dollars)

# %% [markdown]
# **Notice** that the converted coefficients are those of the raw fit above, and close to the truth:
# about 15 cents for each dollar ordered, and 5 cents for each year of age. Each line varies one
# feature and holds the others at their means. The points scatter widely around it mostly because
# the customers differ in those other features too.
#
# ## 6. And the other way
#
# Which feature matters most? To compare slopes we need them in standard units, and the true rule is
# written in raw ones. This time the derivation is yours. Start from the raw model, and substitute:
#
# $$\hat y = b_0 + \sum_j b_j x_j \qquad x_j = \mu_j + \sigma_j z_j$$
#
# Then standardize $\hat y$ with $\mu_y$ and $\sigma_y$. Whatever multiplies $z_j$ is a standard
# slope, and the rest is the standard intercept.
#
# **On paper.** Take the means and stds of the last example, and the raw model (2.5, 0.25). One
# standard deviation of order is 4 dollars, which adds 1 dollar of tip, or half of the tip's std:
# the slope is 0.5. For the average order the model predicts 5 dollars, one std above the mean tip:
# the intercept is 1.
#
# <details><summary>Hint</summary>
#
# Every $z_j$ is 0 for the average customer, so the intercept is a prediction for that customer. To
# test yourself, pass your result to `to_raw_units`, and see whether you get `b` back.
#
# </details>

# %% tags=["exercise"]
from reference import to_standard_units

# %% tags=["experiment"]
_, mu, sigma = map(np.array, standardize(np.c_[X, tip]))
scales = (mu[:-1], sigma[:-1], mu[-1], sigma[-1])
estimate = np.array(normal_equations(np.array(design_matrix(X)), tip))
models = {"fitted": estimate, "truth": np.array(TRUE_COEFFICIENTS)}
models = {label: to_standard_units(b, *scales) for label, b in models.items()}
for label, b in models.items():
    print(f"{label:7}", np.round(b, 3) + 0)
plots.slopes(models)

# %% [markdown]
# **Notice** that rain has a small negative effect, which the first plot could hardly show. The
# fitted intercept is 0, since a least-squares fit with an intercept passes through the means. The
# true one is not quite 0, because the noise in fifty tips does not average exactly 0.

# %% [markdown] tags=["written"] name="which_matters"
# The barista looks at the raw slopes, 0.15 and 0.05, and concludes that the order total matters
# three times as much as age. What is wrong with that argument, and what do your results say?

# %% [markdown]
# ## What you have learnt
#
# - Standardizing puts features on one scale. It changes coefficients, and not least-squares
#   predictions.
# - A column of ones makes the intercept a coefficient like any other.
# - The normal equations say that the residuals are perpendicular to every column.
# - Collinear columns give a large condition number and unstable coefficients.
# - One model can be written in raw or in standard units, and you can translate either way.
#
# Next you will reach the same coefficients without solving any equations, by walking downhill.
