# %% [markdown]
# # 3. Splits
#
# The busy season has come, and the shop's owner has a new worry: half of her customers never come
# back. She has no use for a formula with seven coefficients. She wants **one question**, such as
# "did they wait more than five minutes?", that sorts those who return from those who do not.
#
# Finding the best such question is the whole secret of a decision tree. Here you find one, and in
# the next assignment you ask it again and again.
#
# **You will learn to**
#
# - measure how mixed a group is, with Gini impurity, entropy and mean squared error;
# - score a question by how much impurity it removes;
# - search every question for the best, first plainly and then fast.
#
# **You need** NumPy's boolean indexing, and the idea of a squared error from assignment 1.
# **Time:** about three hours.
#
# **How it works.** Replace `raise NotImplementedError` in each stub, and run the check below it.
# Hidden cases test the rest of the docstring, so read all of it, and never alter an argument.
# Do not round your results. When you have finished, save this notebook and hand it in.
#
# Write these functions yourself. NumPy and pandas are welcome, but the checks refuse
# scikit-learn's trees and ensembles, `coffeeshop.models` and `scipy.stats.entropy`.

# %% tags=["setup"]
from timeit import timeit

import numpy as np

from coffeeshop.data import busy_season
from coffeeshop.plots import splits as plots

X, tip, comes_back, names = busy_season()

# %% [markdown]
# Each of the 300 rows of `X` is one customer. `tip` holds what they left, in dollars, and
# `comes_back` is 1 if they returned and 0 if they did not.
#
# | Column | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
# |:--|:--|:--|:--|:--|:--|:--|:--|
# | Name | order | age | rain | hour | wait | loyalty | receipt |
# | Unit | dollars | years | mm | 7 to 19 | minutes | 1 with a card | a number |
#
# The receipt number has nothing to do with anything. We keep it to see whether we can be fooled.
#
# ## 1. How mixed is a group?
#
# A group of customers is called a **node**. It is **pure** if they all have the same label, and
# then predicting is easy. We want a number that is 0 for a pure node and grows with the mixture.
#
# Draw a customer at random, put them back, and draw again. If class $k$ has the share $p_k$ of the
# node, both draws are of that class with probability $p_k^2$. Add that over the classes for the
# chance that the labels match. The chance that they *differ* is the **Gini impurity**:
#
# $$G = 1 - \sum_k p_k^2$$
#
# **On paper.** Three customers come back and one does not, so
# $G = 1 - (3/4)^2 - (1/4)^2 = 0.375$. Labels are only names, and there may be more than two. For
# the drinks `[2, 5, 1, 2, 2]` the labels 1, 2 and 5 have the shares 1/5, 3/5 and 1/5, so
# $G = 0.56$.
#
# <details><summary>Hint: counting labels</summary>
#
# Look up the `return_counts` option of `np.unique`. Unlike `np.bincount`, it copes with negative
# labels.
#
# </details>
# <details><summary>Hint: the empty node</summary>
#
# An empty node has no shares at all, so the formula does not apply. Deal with it first.
#
# </details>

# %% tags=["exercise"]
from reference import gini

# %% tags=["experiment"]
nodes = [np.repeat([1, 0], [k, 100 - k]) for k in range(101)]
plots.impurity_curves({"Gini": [gini(node) for node in nodes]})
print(f"All 300 customers: {gini(comes_back):.3f}")

# %% [markdown]
# The curve is 0 at both ends, where the node is pure, and peaks at 0.5 for an even mix. That is
# just where the shop stands: with no question asked, we may as well toss a coin.
#
# ## 2. How surprising is the next customer?
#
# Here is a second way to think about mixture. One yes-or-no answer, or **bit**, tells two equally
# likely outcomes apart. Two bits tell four apart, and three tell eight. So an outcome with
# probability $p$ is worth $\log_2(1/p) = -\log_2 p$ bits: the rarer, the more surprising. The
# **entropy** is the average surprise, with each class counted by its share:
#
# $$H = -\sum_k p_k \log_2 p_k$$
#
# A class that never occurs adds nothing to the sum.
#
# **On paper.** The drinks `[2, 5, 1, 2]` have shares 1/2, 1/4 and 1/4, which are worth 1, 2 and 2
# bits. So $H = \frac12 \cdot 1 + \frac14 \cdot 2 + \frac14 \cdot 2 = 1.5$.
#
# <details><summary>Hint</summary>
#
# The shares are those of `gini`. Mind the base of the logarithm. If you see NaN, you have taken
# the logarithm of a share of 0: which classes did you count?
#
# </details>

# %% tags=["exercise"]
from reference import entropy

# %% tags=["experiment"]
nodes = [np.repeat([1, 0], [k, 100 - k]) for k in range(101)]
plots.impurity_curves(
    {
        "Gini": [gini(node) for node in nodes],
        "entropy (bits)": [entropy(node) for node in nodes],
        "half the entropy": [entropy(node) / 2 for node in nodes],
    }
)

# %% [markdown]
# Entropy peaks at one bit. Halved, it runs close to Gini, which is why the two usually favour
# much the same questions. We shall use Gini, which needs no logarithm.
#
# ## 3. How mixed are the tips?
#
# The owner would also like to know who tips well. Tips are amounts, so counting labels is no use:
# 4.00 and 4.05 dollars are different, but hardly.
#
# Suppose that we must predict one number $c$ for a whole node. Its mean squared error,
# $\frac1n \sum_i (y_i - c)^2$, has the slope $-2(\bar y - c)$ in $c$, which is 0 at the mean
# $\bar y$. So the mean is the best prediction, and the error that remains is the impurity:
#
# $$\text{MSE} = \frac1n \sum_i (y_i - \bar y)^2$$
#
# **On paper.** Tips of 1, 2 and 6 dollars have the mean 3, so the impurity is
# $(4 + 1 + 9)/3 = 14/3$ squared dollars.
#
# <details><summary>Hint</summary>
#
# You may know this as the variance, and you may use a library's. Check whether it divides by $n$
# or by $n - 1$, and what it does with an empty array.
#
# </details>

# %% tags=["exercise"]
from reference import mse_impurity

# %% tags=["experiment"]
small = X[:, names.index("order")] <= 10
groups = {"everyone": tip, "orders up to 10 dollars": tip[small], "larger orders": tip[~small]}
plots.tip_spreads(groups, [mse_impurity(tips) for tips in groups.values()])

# %% [markdown]
# One question about the order turns a node of impurity 3.29 into two narrower ones, of 1.76 and
# 2.44. That looks like progress. How much, in one number?
#
# ## 4. What is a question worth?
#
# A question **splits** a node of $n$ customers into $n_L$ on the left and $n_R$ on the right. A
# customer picked at random lands on the left with probability $n_L/n$, so the impurity that they
# can expect to find is an average of the two sides, *weighted by size*. The **information gain**
# is how far that lies below the impurity $I$ that we started with:
#
# $$\text{gain} = I(\text{node}) - \frac{n_L}{n} I(\text{left}) - \frac{n_R}{n} I(\text{right})$$
#
# Some books keep that name for entropy. We use it for any impurity.
#
# **On paper.** For the tips above, the gain is
# $3.29 - \frac{80}{300} \cdot 1.76 - \frac{220}{300} \cdot 2.44 \approx 1.03$. The check uses an
# impurity that is easier still, the largest value minus the smallest. With that, splitting
# `[1, 2, 3, 9]` into `[1, 2, 3]` and `[9]` gains $8 - \frac34 \cdot 2 - \frac14 \cdot 0 = 6.5$.
#
# <details><summary>Hint</summary>
#
# A boolean array picks rows out of another array, and `~` turns it into its opposite. `impurity`
# is a function: call it as you would call `gini`.
#
# </details>

# %% tags=["exercise"]
from reference import information_gain

# %% tags=["experiment"]
curves = {}
for name in ("wait", "hour", "receipt"):
    x = X[:, names.index(name)]
    grid = np.linspace(x.min(), x.max(), 200)
    curves[name] = grid, [information_gain(comes_back, x <= t, gini) for t in grid]
plots.gain_curves(curves)

# %% [markdown]
# The wait has a clear summit near 7 minutes. The hour has two low hills, near 10 and 16 o'clock:
# midday customers differ from both early and late ones, and one threshold can separate only one
# end of the day. The receipt number stays close to 0.
#
# No curve dips below 0. With our three impurities, a split never makes things worse.

# %% [markdown] tags=["written"] name="why_weight"
# **Why weight the sides?** Suppose that we took the plain average of the two impurities. Roughly
# what Gini gain would we get by cutting one customer off from the other 299? Compare it with the
# gains in the plot, and say what the weights change. Three or four sentences will do.

# %% [markdown]
# ## 5. The best question
#
# Our questions all have the form "is `X[:, feature] <= threshold`?", and a yes goes left. There
# are infinitely many thresholds, but the gain changes only when one passes a customer's value. So
# it is enough to try one threshold for each gap between neighbouring *distinct* values. The
# midpoint is the usual choice.
#
# We also refuse any split that leaves fewer than `min_samples_leaf` customers on a side.
#
# **On paper.** Six customers, sorted by their wait, have a Gini impurity of 4/9.
#
# | Wait | 1 | 3 | 4 | 6 | 8 | 9 |
# |:--|:--|:--|:--|:--|:--|:--|
# | Came back | 1 | 1 | 1 | 0 | 1 | 0 |
#
# | Threshold | 2 | 3.5 | 5 | 7 | 8.5 |
# |:--|:--|:--|:--|:--|:--|
# | Left, right | 1, 5 | 2, 4 | 3, 3 | 4, 2 | 5, 1 |
# | Gain | 0.044 | 0.111 | **0.222** | 0.028 | 0.178 |
#
# The best split is `(0, 5.0, 0.222…)`. Any threshold from 4 up to, but not including, 6 divides
# these customers in the same way, and is just as right. With `min_samples_leaf=4` no split is
# allowed, and the answer is `None`.
#
# <details><summary>Hint: the plan</summary>
#
# Two loops will do, one over the features and one over that feature's thresholds. Keep the best
# allowed split that you have seen. You have already written the function that scores one.
#
# </details>
# <details><summary>Hint: the edges</summary>
#
# `np.unique` gives the distinct values in order. What does your function return when a loop has
# nothing to try, because every row is the same? Is a side of exactly `min_samples_leaf` allowed?
#
# </details>

# %% tags=["exercise"]
from reference import best_split

# %% tags=["experiment"]
plots.class_split(X, comes_back, names, best_split(X, comes_back))

# %% [markdown]
# The owner has her question: **did they wait more than about seven minutes?** Of those who were
# served sooner, 68% came back. Of the others, only 25% did.
#
# The picture shows what one question misses, too. Left of the line, those who stayed away gather
# around midday. A second question could find them.
#
# Before we trust the search, let us offer it nothing but the receipt number.

# %% tags=["experiment"]
receipt = X[:, [names.index("receipt")]]
for n in (10, 30, 100, 300):
    gain = best_split(receipt[:n], comes_back[:n])[2]
    print(f"the first {n:3} customers: best gain {gain:.3f}")

# %% [markdown] tags=["written"] name="why_noise_gains"
# **A gain from nothing.** The receipt number means nothing, yet among ten customers it gains
# almost as much as the wait does among all 300. Why? What danger does that hold for a tree, which
# splits its nodes again and again, and what could you do about it?

# %% [markdown]
# ## 6. The best question, fast
#
# Now for the tips. The same search would work, but it reads all $n$ rows for each of about $n$
# thresholds. A year's 50,000 receipts would take billions of steps for each feature. Yet between
# one threshold and the next, only the customers with one value change sides: usually just one.
#
# Subtract the node's mean from every tip, and call the results $r_i$. They add up to 0, so if
# those on the left add up to $S$, those on the right add up to $-S$. Measured about its own mean
# $S/n_L$, the left side's squared error is
#
# $$\sum_{\text{left}} \left(r_i - \frac{S}{n_L}\right)^2
# = \sum_{\text{left}} r_i^2 - \frac{S^2}{n_L}$$
#
# and the right side's is likewise $\sum_{\text{right}} r_i^2 - S^2/n_R$. Before the split the
# error was $\sum r_i^2$, so all the squares cancel. Divide what is left by $n = n_L + n_R$:
#
# $$\text{gain} = \frac1n \left(\frac{S^2}{n_L} + \frac{S^2}{n_R}\right) = \frac{S^2}{n_L \, n_R}$$
#
# With the rows sorted by a feature, $S$ is a running sum, and each threshold costs one step.
#
# **On paper.** Four tips have the mean 4. Each column scores the cut just after it.
#
# | Order | 4 | 7 | 12 | 20 |
# |:--|:--|:--|:--|:--|
# | Tip | 1 | 2 | 6 | 7 |
# | $r$ | −3 | −2 | 2 | 3 |
# | $S$ | −3 | −5 | −3 | |
# | Gain | 9/3 | **25/4** | 9/3 | |
#
# The best split is `(0, 9.5, 6.25)`. Only a hidden case tests the speed, so time your answer with
# the second experiment below.
#
# <details><summary>Hint: the plan</summary>
#
# `np.argsort` gives an order that you can apply to both a feature and the tips. Then keep a total
# in a loop, or get every $S$ at once from `np.cumsum`. Calling `mse_impurity` for each threshold
# would bring the slow search back.
#
# </details>
# <details><summary>Hint: equal values</summary>
#
# If two neighbours in the sorted order have the same value, no threshold can come between them.
# That cut is not allowed, though both rows still count in the running sum.
#
# </details>

# %% tags=["exercise"]
from reference import best_regression_split

# %% tags=["experiment"]
plots.tip_split(X, tip, names, best_regression_split(X, tip))

# %% [markdown]
# For the tips, the best question is whether the order came to more than about 10 dollars. It
# removes 1.09 of the impurity of 3.29, a third of it. The two means make a small model already,
# called a **stump**: one step, where the cloud of tips would need a staircase.
#
# Now the race. Each search gets one feature, and the plain one is spared the largest sizes.

# %% tags=["experiment"]
year = busy_season(50_000, seed=1)


def seconds(search, y, sizes):
    return {n: timeit(lambda n=n: search(year.X[:n, :1], y[:n]), number=1) for n in sizes}


plain = seconds(best_split, year.comes_back, [100, 300, 1000, 2000])
fast = seconds(best_regression_split, year.tip, [100, 300, 1000, 2000, 10_000, 50_000])
plots.timings({"best_split": plain, "best_regression_split": fast})
print(f"50,000 rows took {fast[50_000]:.3f} seconds. The limit is 2.")

# %% [markdown]
# Both axes are logarithmic: each power of ten up the side means ten times as long. The times
# depend on your computer and your code, but if your `best_split` scores every threshold afresh,
# its line lies far above the other. Running *counts* of the classes would speed it up in the same
# way, and real libraries use them.
#
# ## What you have learnt
#
# - An **impurity** is 0 for a pure node and grows with the mixture: Gini or entropy for labels,
#   and mean squared error for amounts.
# - A split's **gain** is the fall in impurity, with each side weighted by its size.
# - The best split is found by trying them all. Sorting and a running sum make that cheap.
# - A search finds some gain even in noise, and more of it in small nodes.
#
# Next, you will split each side again, and grow a tree.
