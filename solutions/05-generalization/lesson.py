# %% [markdown]
# # 5. Generalization
#
# The barista has grown a very deep tree, and it predicts every tip of the busy season almost to the
# cent. He wants to plan next month's budget with it. The owner is suspicious: she could do as well
# by looking the tips up. What matters is how a model does on customers whom it has never seen, and
# today you learn to measure that.
#
# **Goals.** Estimate a model's error on new data with a hold-out set and with cross-validation,
# divide that error into bias, variance and noise, and tell underfitting from overfitting.
#
# **You need** assignment 4, means and variances, and NumPy's indexing by arrays.
# **Time:** about three hours.
#
# **How it works**
# - Fill in each function, run its cell, and then run the check beneath it.
# - The check runs the public cases. Hidden cases test the rest of the docstring, so read all of it.
# - Write your answers to the two written questions, save, and hand in this notebook.
#
# Never change an argument inside a function: the caller still needs it.

# %% tags=["setup"]
from functools import partial

import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from coffeeshop.data import busy_season, true_tip
from coffeeshop.plots import generalization as plots

X, tip, comes_back, names = busy_season()
depths = range(1, 13)


def tip_tree(depth):
    """A new regression tree, not yet fitted."""
    return DecisionTreeRegressor(max_depth=depth, random_state=1)


# %% [markdown]
# `X` describes 300 customers by seven features. We know what each one tipped, and whether they came
# back. The trees are scikit-learn's: `model.fit(X, y)` learns, and `model.predict(X)` predicts.
#
# ## 1. The size of a typical miss
#
# "How far off will we be?" asks the owner, and she wants the answer in dollars. The sum of squared
# errors grows with the number of customers, so divide by $n$ to get the **mean squared error**
# (MSE). That is in squared dollars, so take its root:
#
# $$\mathrm{RMSE} = \sqrt{\frac1n \sum_i (y_i - \hat y_i)^2}$$
#
# **On paper.** Misses of 1 and 7 have the squares 1 and 49, whose mean is 25. The RMSE is 5. That
# is more than the mean miss of 4, because squaring gives large misses more weight.
#
# <details><summary>Hint</summary>
#
# The name lists the steps, last one first: root, mean, square, error.
#
# </details>

# %% tags=["exercise"]
from reference import rmse

# %% [markdown]
# A simulated shop has a luxury that no real one has: we can summon 2,000 new customers, and try the
# barista's trees on them.

# %% tags=["experiment"]
newcomers = busy_season(2000, seed=1000)
trees = [tip_tree(depth).fit(X, tip) for depth in depths]
on_seen = [rmse(tip, tree.predict(X)) for tree in trees]
on_new = [rmse(newcomers.tip, tree.predict(newcomers.X)) for tree in trees]
plots.errors(depths, {"training customers": on_seen, "new customers": on_new})

# %% [markdown]
# **Notice** that the training error falls to almost 0, while the error on new customers is lowest
# at depth 4. Tips hold 50 cents of pure noise, which nothing can predict, so a tree that does much
# better than that on its training rows has memorised their noise. The owner was right.
#
# ## 2. Holding customers back
#
# A real shop cannot summon customers. What can it do instead? It can hide some of those it has,
# fit on the rest (the **training set**), and score on the hidden ones (the **test set**).
#
# The test set should be chosen at random, since the last rows of a file may all be from one rainy
# week. But chance can be unkind too. When we predict a class, such as who comes back, a small test
# set may get far too many of one kind. A **stratified** split prevents that by drawing from each
# class separately. To hold out a share $s$ of the rows, it takes from a class of $m$ rows
#
# $$\operatorname{round}(s \cdot m)$$
#
# at random. Each class shrinks by about the same factor, so the mix is kept. This needs classes: it
# makes no sense for a target such as the tip, where nearly every value is different.
#
# **On paper.** Six customers come back, four do not, and $s = 0.3$. The shares are 1.8 and 1.2
# rows, so the test set gets two of the first kind and one of the second.
#
# The argument `rng` is a NumPy `Generator`, such as `np.random.default_rng(0)`. Taking every random
# choice from it lets anyone repeat your split.
#
# <details><summary>Hint</summary>
#
# Work with row numbers, not labels. For each distinct label, find the rows that have it, and look
# up `rng.permutation` or `rng.choice`. No row may be drawn twice. An empty list turns into an array
# of floats unless you say otherwise, and floats cannot be indices.
#
# </details>

# %% tags=["exercise"]
from reference import stratified_split

# %% [markdown]
# Imagine that the shop had only its first 50 customers. Hold out ten of them, 300 times over.

# %% tags=["experiment"]
few, luck = comes_back[:50], np.random.default_rng(0)
plain = [few[luck.permutation(50)[:10]].mean() for _ in range(300)]
stratified = [few[list(stratified_split(few, 0.2, luck)[1])].mean() for _ in range(300)]
plots.class_shares({"plain random split": plain, "your split": stratified}, few.mean())

# %% [markdown]
# **Notice** that 44% of these customers come back, yet about one plain split in five puts that
# share at 20% or less, or at 70% or more. Yours gives 40% every time, which is as near as ten rows
# can get.
#
# ## 3. Everyone gets a turn
#
# One test set gives one estimate, and wastes rows: most are never tested on. Could every customer
# serve both purposes? Cut the rows into $k$ **folds**, and let each fold be the test set once,
# while the others are the training set.
#
# Folds should be as equal as possible. Divide $n$ by $k$, with a remainder:
#
# $$n = qk + r, \qquad 0 \le r < k$$
#
# Every fold gets $q$ rows, and the $r$ rows left over go one each to the first $r$ folds. Our
# customers are in random order already, so the folds can be consecutive. Sorted data would need
# shuffling first.
#
# **On paper.** $7 = 2 \cdot 3 + 1$, so three folds of seven rows are (0, 1, 2), (3, 4) and (5, 6).
# The second pair trains on (0, 1, 2, 5, 6) and tests on (3, 4).
#
# <details><summary>Hint</summary>
#
# Find the sizes first. Each fold starts where the one before it stopped, and its training rows are
# all that lie before it and after it. Any NumPy function is allowed.
#
# </details>

# %% tags=["exercise"]
from reference import k_folds

# %% tags=["experiment"]
plots.folds(k_folds(23, 5))

# %% [markdown]
# **Notice** that each column has exactly one test square, so every row is tested once. The three
# leftover rows make the first three folds longer.
#
# ## 4. Cross-validation
#
# Which depth should the shop use, judging only from its own 300 customers? For each fold $i$, fit a
# model $\hat f_{-i}$ on all the other rows, and score it on the fold:
#
# $$s_i = \operatorname{score}\big(y_{\text{fold } i},\; \hat f_{-i}(X_{\text{fold } i})\big)$$
#
# No score comes from rows that its model has seen, so the mean of the $k$ scores estimates the
# error on new customers. This is **cross-validation**. It holds only if each fold gets a new model,
# since a used one may remember earlier rows. That is why your function is given `make_model`, a
# function that makes models, and not a model.
#
# **On paper.** Take the tips 1, 3, 5 and 11, two folds, and a model that predicts the mean of its
# training tips. Score it by the mean of $y - \hat y$. Fitted on (5, 11), it predicts 8 for (1, 3)
# and scores −6. Fitted on (1, 3), it predicts 2 for (5, 11) and scores 6.
#
# <details><summary>Hint</summary>
#
# Loop over the pairs from your `k_folds`. The same indices must pick the rows of both `X` and `y`.
# Then ask of each line in the loop: should this see the training rows, or the test rows?
#
# </details>

# %% tags=["exercise"]
from reference import k_fold_scores

# %% tags=["experiment"]
scores = [k_fold_scores(partial(tip_tree, depth), X, tip, 10, rmse) for depth in depths]
plots.fold_scores(depths, scores)

# %% [markdown]
# **Notice** that the mean is lowest at depth 4, at about 1.06 dollars. That is what the 2,000 new
# customers told us, and this time we needed none of them. Notice also how far single folds scatter.
# One test set of thirty customers could easily have chosen another depth.

# %% [markdown] tags=["written"] name="why_a_test_set"
# The owner gets keen. She cross-validates five thousand different settings on these same folds,
# picks the best, and quotes its score as the error to expect next month. Is that figure likely to
# be too high, too low or fair? Why, and how could she get a fair one?

# %% [markdown]
# ## 5. Two ways to be wrong
#
# Why do shallow trees and deep trees both do badly? Imagine many shops like ours, each fitting a
# tree to its own customers, and all predicting the tip of the same newcomer. Their predictions
# $\hat y$ have some mean $\bar y$. The newcomer tips $y = f + \varepsilon$: the truth $f$, plus
# noise of mean 0. Write the miss as three steps:
#
# $$\hat y - y = (\hat y - \bar y) + (\bar y - f) - \varepsilon$$
#
# Square it, and average over shops and noise. The first and last steps each average 0 and are
# independent, and the middle one is constant, so all the cross terms vanish:
#
# $$\mathbb E(\hat y - y)^2 = \underbrace{\mathbb E(\hat y - \bar y)^2}_{\text{variance}}
# + \underbrace{(\bar y - f)^2}_{\text{squared bias}}
# + \underbrace{\mathbb E\,\varepsilon^2}_{\text{noise}}$$
#
# **Bias** is the mistake that the shops share. **Variance** is how much they disagree.
#
# **On paper.** Two models predict two customers' tips.
#
# | Customer | Predictions | Mean | Truth | Squared bias | Variance |
# |:--|:--|:--|:--|:--|:--|
# | First | 3 and 5 | 4 | 2 | 4 | 1 |
# | Second | 1 and 7 | 4 | 8 | 16 | 9 |
#
# Averaged over the customers, the squared bias is 10 and the variance is 5.
#
# <details><summary>Hint</summary>
#
# In `predictions`, a row is a model and a column is a customer. Get one number for each customer
# first, and average those last. To test yourself, check that your two results add up to the mean
# squared distance of all the predictions from the truth.
#
# </details>

# %% tags=["exercise"]
from reference import bias_variance

# %% tags=["experiment"]
shops = [busy_season(300, seed) for seed in range(1, 41)]
visitors = busy_season(200, seed=1000).X
parts = []
for depth in depths:
    guesses = np.array([tip_tree(depth).fit(s.X, s.tip).predict(visitors) for s in shops])
    parts.append(bias_variance(guesses, true_tip(visitors)))
plots.error_parts(depths, parts)

# %% [markdown]
# **Notice** the trade. A tree of depth 1 is too simple to follow the truth, so its error is mostly
# bias. A deep tree is much nearer the truth on average, but each one follows the accidents of its
# own customers, so its error is mostly variance. The total is lowest in between. The noise never
# moves.

# %% [markdown] tags=["written"] name="which_remedy"
# The owner can pay to record ten times as many customers. Which would gain more from them, the tree
# of depth 1 or the tree of depth 12? Explain with bias and variance, and say what would help the
# other one.

# %% [markdown]
# ## 6. A diagnosis
#
# The owner has one shop and does not know the truth, so she cannot draw that plot. How can she tell
# which trouble she has? She can split her distance from a goal into two gaps that she can measure:
#
# $$\text{cv error} - \text{goal} = (\text{training error} - \text{goal})
# + (\text{cv error} - \text{training error})$$
#
# If the first gap is large, the model cannot even match the rows that it has seen. It
# **underfits**, a sign of bias. If the second is large, what it learnt does not carry over. It
# **overfits**, a sign of variance. A model can do both. A small second gap is normal, since models
# tend to do a little better on rows that they know, so we allow each gap a tolerance.
#
# **On paper.** The goal is 1.0 and the tolerance 0.25. A training error of 0.9 with a
# cross-validation error of 1.6 gives the gaps −0.1 and 0.7. The model overfits.
#
# <details><summary>Hint</summary>
#
# There are two separate yes-or-no questions, and so four outcomes. Answer both before you return.
#
# </details>

# %% tags=["exercise"]
from reference import diagnose

# %% [markdown]
# The owner hopes for an RMSE of 90 cents, and will tolerate gaps of 25 cents.

# %% tags=["experiment"]
pairs = []
for depth in depths:
    training = rmse(tip, tip_tree(depth).fit(X, tip).predict(X))
    pairs.append((training, np.mean(k_fold_scores(partial(tip_tree, depth), X, tip, 10, rmse))))
plots.verdicts(depths, pairs, [diagnose(*pair, 0.9, 0.25) for pair in pairs], goal=0.9)

# %% [markdown]
# **Notice** that depths 1 and 2 underfit, 3 and 4 pass, and all the deeper trees overfit. The
# verdict is a rule of thumb for what to try next, and depends on the goal and the tolerance. To
# choose between models, compare their cross-validation errors: depth 5 "overfits", yet beats depth
# 3.
#
# ## 7. The same with scikit-learn
#
# Depth is one way to restrain a tree. Would it help to insist on large leaves as well? This time,
# let the library do the work. Look up `DecisionTreeRegressor` and `cross_val_score`, which the
# first cells imported. Three things are worth knowing.
#
# - A fraction for `min_samples_leaf` means that share of the training rows, rounded up.
# - For a regressor, a whole number for `cv` makes the same folds as your `k_folds`.
# - Scores in scikit-learn are always better when higher, so the MSE comes negated, under the name
#   `"neg_mean_squared_error"`.
#
# Earlier we averaged the folds' RMSEs. Another common convention, which this exercise uses,
# averages their MSEs and takes the root last, just as the RMSE itself does:
#
# $$\text{cv RMSE} = \sqrt{\frac1{10} \sum_{i=1}^{10} \mathrm{MSE}_i}$$
#
# **On paper.** Ten identical customers tip 0, except for one who tips 10. The tree cannot split, so
# it predicts the mean, 1, and its training RMSE is 3. Nine folds miss by 10/9, and one misses
# by 10. The mean of their squares is 100/9, so the cross-validation RMSE is 10/3.
#
# <details><summary>Hint</summary>
#
# `cross_val_score` fits copies, and leaves your tree unfitted. The training error needs a fit of
# its own. Without `scoring`, you would get R² and not an error. A NaN means that you took the root
# of a negative number.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_cross_validation

# %% tags=["experiment"]
leaf_shares = [0.01, 0.03, 0.05, 0.10, 0.14, 0.20, 0.30]
train_rmse, cv_rmse = np.transpose([sklearn_cross_validation(X, tip, s) for s in leaf_shares])
curves = {"training": train_rmse, "cross-validation": cv_rmse}
plots.errors(leaf_shares, curves, "smallest leaf (share of the training rows)")

# %% [markdown]
# **Notice** that larger leaves make a simpler tree, so complexity now falls from left to right.
# Leaves of 3% help a little. At 10% and 14% the two errors are closer together, but both are
# higher: a small gap does not by itself make a good model.
#
# ## What you have learnt
#
# - Training error rewards memory. Judge a model on rows that it has not seen.
# - A stratified split keeps the mix of classes. Cross-validation tests on every row once.
# - Expected squared error is squared bias plus variance plus noise.
# - A high training error points to bias, and a wide gap to variance.
#
# No single tree came near the 50 cents of noise. But deep trees had little bias, and their errors
# differed from shop to shop. What if we averaged many of them? That is the next assignment.
