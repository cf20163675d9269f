# %% [markdown]
# # 7. Random forests
#
# The bag of trees predicts tips well, but adding trees has stopped helping: they are too much
# alike. And the owner has a new complaint. One tree could be drawn on a napkin, but nobody can read
# a hundred. What do they all *look at*? This assignment deals with both.
#
# **You will learn to**
#
# - make trees differ by hiding features from them, which turns a bag into a random forest;
# - measure how much each feature matters, in two ways;
# - catch one of those measures giving credit to a column of pure noise.
#
# **Before you start:** splits and trees (assignments 3 and 4), and bagging (6).
# **Time:** about two and a half hours.
#
# **How it works**
#
# 1. Replace `raise NotImplementedError` in each stub with your code, and run the check below it.
# 2. Hidden cases test all that the docstring says, so read it closely. Never alter an argument.
# 3. Run the experiments, answer the written questions, save, and hand in this notebook.

# %% tags=["setup"]
import numpy as np
from sklearn.metrics import accuracy_score, mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from coffeeshop.data import busy_season
from coffeeshop.models import find_regression_split
from coffeeshop.plots import forests as plots

train = busy_season(300, seed=0)
test = busy_season(2000, seed=1000)
names = train.feature_names


def deep_tree(count, seed):
    return DecisionTreeRegressor(max_features=count, random_state=seed)


class Average:
    """A list of fitted trees, as one model."""

    def __init__(self, trees):
        self.trees = trees

    def predict(self, X):
        return sum(tree.predict(X) for tree in self.trees) / len(self.trees)


# %% [markdown]
# The data are the busy season's again: 300 customers in `train` and 2,000 in `test`. Keep an eye on
# the last of the seven features. The receipt number is random, and has nothing to do with anything.
#
# ## 1. How many features?
#
# *Every tree in the bag asks much the same first question. How can we get a second opinion?*
#
# The mean of $m$ trees, each with variance $\sigma^2$ and any two with correlation $\rho$, has the
# variance
#
# $$\rho\sigma^2 + \frac{1 - \rho}{m}\sigma^2.$$
#
# Once $m$ is large, what is left to lower is $\rho$. A **random forest** does that bluntly: at
# every node, the tree may only choose among a few features, drawn at random. The setting
# `max_features` says how few. It is usually a rule, so that it suits a table of any width. For the
# shop's seven:
#
# | `max_features` | Meaning | Count |
# |:--|:--|:--|
# | `None` | all | 7 |
# | `"sqrt"` | √7 ≈ 2.65, rounded down | 2 |
# | `"log2"` | log₂ 7 ≈ 2.81, rounded down | 2 |
# | `0.5` | 3.5, rounded down | 3 |
# | `0.1` | 0.7, but never below 1 | 1 |
# | `1` | one feature | 1 |
# | `1.0` | 100% of them | 7 |
#
# <details><summary>Hint</summary>
#
# In Python, `1 == 1.0` is true, so look at the type with `isinstance`. Work out the unrounded count
# for each kind first. Then the rounding and the minimum need writing only once.
#
# </details>

# %% tags=["exercise"]
from reference import count_features

# %% tags=["experiment"]
widths = [2, 7, 30, 100, 1000]
rules = [None, 0.5, "sqrt", "log2"]
plots.plot_counts(widths, {str(rule): [count_features(rule, d) for d in widths] for rule in rules})

# %% [markdown]
# **What to notice.** On a narrow table the rules are close together. With 1,000 features, `"sqrt"`
# looks at just 31 at each node, which also saves most of the search.
#
# ## 2. A split with blinkers on
#
# *What would a tree ask if it could not ask its favourite question?*
#
# Draw $k$ of the $d$ columns *without* replacement, and find the best split among those. Any one
# column is in the draw with probability $k/d$. So even the strongest feature can win at most that
# share of the time, and the others get their turn.
#
# You wrote the search in assignment 3, and here it is handed to you as `find_split`. There is one
# trap. Suppose that you draw the columns 5, 0 and 3, and `find_split` answers `(2, 9.5, 0.1)`. It
# saw a table of three columns, so its feature 2 is the shop's feature 3, and you return
# `(3, 9.5, 0.1)`.
#
# <details><summary>Hint: the draw</summary>
#
# `rng.choice` draws with replacement unless you tell it otherwise. Keep the column numbers that it
# gives you, because you need them twice.
#
# </details>
# <details><summary>Hint: no split</summary>
#
# `None` cannot be unpacked into three names. Look before you unpack.
#
# </details>

# %% tags=["exercise"]
from reference import random_feature_split

# %% [markdown]
# We split the same customers' tips 300 times with each setting, and count which feature wins.

# %% tags=["experiment"]
rng, wins = np.random.default_rng(0), {}
for rule in (None, "sqrt", 1):
    winners = [
        random_feature_split(train.X, train.tip, rule, find_regression_split, rng)[0]
        for _ in range(300)
    ]
    wins[f"max_features={rule!r}"] = np.bincount(winners, minlength=7) / 300
plots.plot_bars(wins, names, "share of the splits")

# %% [markdown]
# **What to notice.** With all the features on offer, the order total wins every time. With two, it
# wins whenever it is drawn: 2/7 of the time, give or take some luck. With one there is no choice
# left, and even the receipt number gets about a seventh of the splits.
#
# ## 3. The forest
#
# *Can worse trees make a better team?*
#
# A forest is random in two ways. Each **tree** gets a bootstrap sample of the rows, as in bagging.
# Each **node** gets a new draw of the features. So a tree must be given every column: a feature
# that is hidden at its root can still be used one level down.
#
# `make_tree(count, seed)` gives a tree that makes the draws of part 2 by itself, as `deep_tree` in
# the set-up does. The seed decides those draws, so each tree needs its own. A forest of two trees
# on four customers and seven features, with `"sqrt"`, might go like this:
#
# | | Made by | Fitted on the rows |
# |:--|:--|:--|
# | tree 0 | `make_tree(2, 90417)` | 3, 0, 3, 1 |
# | tree 1 | `make_tree(2, 5522)` | 2, 2, 0, 2 |
#
# <details><summary>Hint</summary>
#
# What is the same for every tree, and what must be drawn again inside the loop? `rng.integers` can
# give one number or an array of them, and it leaves out its upper end.
#
# </details>

# %% tags=["exercise"]
from reference import forest_fit

# %% tags=["experiment"]
rng, errors = np.random.default_rng(0), {}
for count in (1, 2, 3, 5, 7):
    trees = forest_fit(deep_tree, train.X, train.tip, 100, count, rng)
    errors[count] = np.array([tree.predict(test.X) - test.tip for tree in trees])
plots.plot_trade_off(errors)

# %% [markdown]
# **What to notice.** Read from right to left, starting at 7, which is plain bagging. With fewer
# features the trees' errors become less alike, but each tree gets worse. The forest is far better
# than its average tree everywhere, and from 7 down to 3 the two effects nearly cancel. With a
# single feature the trees are too poor.
#
# So a forest does not always beat bagging, and on this small table it has little to gain. It gains
# most when many features carry overlapping information. Treat `max_features` as a setting to tune.

# %% [markdown] tags=["written"] name="why_hide_features"
# **Why hide features?** Explain how making each tree worse can make their average better. Then
# suppose that the till adds 500 more columns as meaningless as the receipt number. Should the share
# of features that each node draws be very small or fairly large, and why?

# %% [markdown]
# ## 4. What does the forest look at?
#
# *The owner can shorten the queue or push the loyalty card. Which matters more to the forest?*
#
# Every split removes some impurity. Credit that gain, weighted by the share of the rows that reach
# the node, to the split's feature, and let $g_{tj}$ be the total for feature $j$ in tree $t$. Trees
# see different samples, and so have different amounts of impurity to remove. To give each of the
# $T$ trees an equal say, turn its gains into shares, and then average:
#
# $$I_j = \frac{1}{T} \sum_t \frac{g_{tj}}{\sum_k g_{tk}}.$$
#
# This is the **impurity importance**. A tree that never split has no shares, so it is left out and
# does not count in $T$.
#
# | | Gains | Shares |
# |:--|:--|:--|
# | tree 0 | 3, 1, 0 | 0.75, 0.25, 0 |
# | tree 1 | 0, 0, 0 | left out |
# | tree 2 | 0, 0.5, 0.5 | 0, 0.5, 0.5 |
# | **Importance** | | **0.375, 0.375, 0.25** |
#
# <details><summary>Hint</summary>
#
# Set the idle trees aside first, and see whether any remain. To divide each row by its own sum, the
# sums must stand in a column: see `keepdims`.
#
# </details>

# %% tags=["exercise"]
from reference import forest_importances

# %% [markdown]
# We grow one forest for the tip, and one for who comes back. Regression trees serve for both: on
# labels of 0 and 1 the variance is half the Gini impurity, so it favours the same splits.

# %% tags=["experiment"]
rng, importances = np.random.default_rng(0), {}
for title, y in {"the tip": train.tip, "who comes back": train.comes_back}.items():
    trees = forest_fit(deep_tree, train.X, y, 200, "sqrt", rng)
    gains = [tree.tree_.compute_feature_importances(normalize=False) for tree in trees]
    importances[title] = forest_importances(np.array(gains))
plots.plot_bars(importances, names, "impurity importance (share)")

# %% [markdown]
# **What to notice.** The order total leads for the tip, and the wait for coming back. But look at
# the right-hand panel: the receipt number outranks the loyalty card! We simulated these customers,
# so we know that the card matters and the receipt does not. Before the owner scraps the card, we
# should get a second opinion.
#
# ## 5. Shuffle a column and see
#
# *If the till mixed up everyone's waiting times, how much worse would the predictions get?*
#
# Shuffling a column keeps its values, and breaks their link to the customers. If the fitted model
# relies on that column, its score falls. One shuffle may be lucky, so we average $R$ of them. With
# the score $s$ on the intact table, and $s_{jr}$ after shuffle $r$ of column $j$, the **permutation
# importance** is
#
# $$I_j = s - \frac{1}{R} \sum_r s_{jr}.$$
#
# If the accuracy is 0.80, and three shuffles of the wait give 0.62, 0.68 and 0.65, then the wait's
# importance is 0.80 − 0.65 = 0.15. A useless column scores about 0, and by chance may be negative.
# This needs only `predict`, so it works for any model, and on rows that the model has never seen.
#
# The checks hand you a toy model. `Linear([1, 0, 0])` predicts `X @ [1, 0, 0]`, so it relies on
# the first feature alone.
#
# <details><summary>Hint: shuffling safely</summary>
#
# `rng.permutation` returns a shuffled copy, while `rng.shuffle` works in place. `X[:, j]` is a view
# of `X`, not a copy.
#
# </details>
# <details><summary>Hint: one at a time</summary>
#
# When you move on to the second column, what state is the first one in?
#
# </details>

# %% tags=["exercise"]
from reference import permutation_importances

# %% tags=["experiment"]
rng, drops = np.random.default_rng(0), {}
model = Average(forest_fit(deep_tree, train.X, train.comes_back, 100, "sqrt", rng))


def score(y, y_pred):
    return accuracy_score(y, np.asarray(y_pred) > 0.5)


for title, shop in {"training customers": train, "test customers": test}.items():
    drops[title] = permutation_importances(model, shop.X, shop.comes_back, score, 5, rng)
plots.plot_bars(drops, names, "drop in accuracy (share of customers)")

# %% [markdown]
# **What to notice.** On the test customers, the receipt number falls to about zero, and so do age
# and rain, which really have no bearing on who comes back. The loyalty card is now clearly above
# all three. On the training customers those three still seem to help a little, because the trees
# used them to memorise.
#
# Either measure describes the *model*, not the world. Neither proves that a change would cause
# anything, and two columns that say the same thing can each look dispensable.

# %% [markdown] tags=["written"] name="why_the_receipt"
# **Why did the receipt look important?** Explain why impurity importance ranks the receipt number
# above the loyalty card, and why permutation importance on the test customers does not. Which would
# you show the owner?

# %% [markdown]
# ## 6. The same with scikit-learn
#
# *The owner wants a cautious forest, in which no rule rests on a handful of customers.*
#
# `RandomForestRegressor` in `sklearn.ensemble` does all of parts 1 to 4. Its `min_samples_leaf`,
# like `max_features`, reads an int as a count and a float as a share. A share of 12% of 300 rows
# asks for 36 different customers in every leaf. Import what you need inside your function.
#
# <details><summary>Hint</summary>
#
# Both shares can be passed as they are. `help(RandomForestRegressor)` lists what `fit` learns under
# *Attributes*.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_forest

# %% tags=["experiment"]
cautious, shares = sklearn_forest(train.X, train.tip, test.X, 400)
trees = forest_fit(deep_tree, train.X, train.tip, 100, 0.5, np.random.default_rng(0))
tips = {"leaves of 12%": cautious, "your fully grown forest": Average(trees).predict(test.X)}
for title, predicted in tips.items():
    print(f"Test MSE, {title}: {mean_squared_error(test.tip, predicted):.2f}")
plots.plot_predictions(test.tip, tips)
plots.plot_bars({"leaves of 12%": shares}, names, "impurity importance (share)")

# %% [markdown]
# **What to notice.** With such large leaves, each tree can ask only a few questions, and the
# receipt number gets almost no credit. But the predictions huddle around the mean, and the error is
# well above your own forest's. Four hundred trees cannot mend that: averaging removes variance, and
# this is bias.
#
# ## What you have learnt
#
# - A forest draws rows for each tree, and features at each node.
# - Fewer features make trees less alike and each one worse. The best balance depends on the data.
# - Impurity importance comes free, but flatters features with many distinct values.
# - Permutation importance on held-out rows measures what really helps the model to predict.
#
# Bags and forests attack variance. The next assignment attacks bias, with trees that learn from one
# another's mistakes.
