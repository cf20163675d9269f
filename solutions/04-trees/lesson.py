# %% [markdown]
# # 4. Decision trees
#
# Last time you found the owner her one question: did the customer wait more than seven minutes?
# She liked it so much that she wants another. Among those who were served quickly, who *still*
# stays away? And among those who waited, who forgives her?
#
# Ask the best question, then do the same again on each side, and you have a **decision tree**: a
# model that fits on a card beside the till.
#
# **You will learn to**
#
# - grow a tree by recursion, for labels and for amounts, and predict with it;
# - see what depth does to a tree, on customers it knows and on new ones;
# - measure which features it relies on, and when to doubt that measure;
# - do the same job with scikit-learn.
#
# **You need** impurity and gain from assignment 3 (but none of its code), dictionaries, and
# functions that call themselves. **Time:** about three hours.
#
# **How it works.** Replace `raise NotImplementedError` in each stub, and run the check below it.
# Hidden cases test the rest of the docstring, so read all of it, and never alter an argument.
# Do not round your results. When you have finished, save this notebook and hand it in.
#
# NumPy and pandas are welcome throughout. Leave scikit-learn for the last exercise: before that,
# the checks refuse its trees, ensembles and metrics.

# %% tags=["setup"]
from functools import partial

import numpy as np

from coffeeshop.data import busy_season
from coffeeshop.models import find_regression_split, find_split
from coffeeshop.plots import trees as plots

X, tip, comes_back, names = busy_season()
next_month = busy_season(2000, seed=1000)

# %% [markdown]
# `X` holds the same 300 customers as before, in the columns order, age, rain, hour, wait, loyalty
# and receipt. `comes_back` is 1 for those who returned. `next_month` holds 2,000 other customers,
# on whom we shall never grow a tree.
#
# We supply the split search, so a slip in assignment 3 cannot follow you here. `find_split` and
# `find_regression_split` do the jobs of your `best_split` and `best_regression_split`.
#
# ## 1. What does a leaf say?
#
# Sooner or later the questions stop, at a node called a **leaf**, and the tree must answer. For
# tips it answers with the mean, which has the least squared error. And for labels?
#
# If the leaf always answers $k$, it is right for the share $p_k$ of its customers. So the fewest
# errors come from the commonest label:
#
# $$\hat y = \arg\max_k \; p_k$$
#
# **On paper.** For `[0, 1, 1, 0, 1]` the leaf says 1. In `[7, 3, 3, 7, 1]`, the labels 7 and 3
# tie. Either would make as many errors, but the answer should not depend on the order of the rows,
# so we agree to take the smallest: 3.
#
# <details><summary>Hint</summary>
#
# `np.unique` can count the labels, and gives them in rising order. Which position does
# `np.argmax` choose in a tie? Remember that a position is not yet a label.
#
# </details>

# %% tags=["exercise"]
from reference import majority_class

# %% tags=["experiment"]
quick = X[:, names.index("wait")] <= 7
groups = {"waited up to 7 minutes": comes_back[quick], "waited longer": comes_back[~quick]}
plots.votes(groups, [majority_class(labels) for labels in groups.values()])

# %% [markdown]
# The two leaves give opposite answers, and each is wrong about the customers in its shorter bar.
# Further questions can win some of those back.
#
# ## 2. Growing the tree
#
# Each side of a split is just a smaller data set, and we know what to do with a data set. So a
# tree is either a leaf, or a question with a tree on each side, and the function that grows it can
# call itself. It needs to know when to stop. A node becomes a leaf when
#
# 1. it lies `max_depth` splits below the root, or
# 2. it is pure, so there is nothing left to learn, or
# 3. `find_split` offers no split, as when a side would have fewer than `min_samples_leaf` rows.
#
# A gain of 0 is *not* a reason to stop. If customers like hot drinks on cold days and iced drinks
# on hot days, then asking about the drink alone may gain nothing, and yet a second question, about
# the day, settles everything.
#
# Nothing here cares whether `y` holds labels or amounts. Only the split search and the leaf's
# answer do, so they arrive as arguments, and one function grows both kinds of tree.
#
# **On paper.** The check hands you a toy search, `in_half`, which cuts the rows in half along
# feature 0 and always claims a gain of 0.5. Take the values 1, 2, 3, 4 with tips of 1, 1, 4, 6,
# and `np.mean` for the leaves. The left half is pure at once, and the right needs one more split:
#
# ```python
# {"feature": 0, "threshold": 2.0, "gain": 0.5, "n_samples": 4,
#  "left": {"value": 1.0, "n_samples": 2},
#  "right": {"feature": 0, "threshold": 3.0, "gain": 0.5, "n_samples": 2,
#            "left": {"value": 4.0, "n_samples": 1},
#            "right": {"value": 6.0, "n_samples": 1}}}
# ```
#
# With `max_depth=1`, the right half would be a leaf with the value 5.
#
# <details><summary>Hint: the recursion</summary>
#
# Write the leaf first, and get `max_depth=0` right. Then trust your function: suppose that it
# already works on fewer rows, and ask it for the left and right trees. Cut `X` and `y` with the
# same boolean array.
#
# </details>
# <details><summary>Hint: the limits</summary>
#
# If this node may grow 3 more levels, how many may its children grow? And if it has no limit?
# Take care: `if max_depth:` cannot tell 0 from `None`. Both limits must reach the children.
#
# </details>

# %% tags=["exercise"]
from reference import grow_tree

# %% tags=["experiment"]
plots.draw(grow_tree(X, comes_back, find_split, majority_class, 3), names)

# %% [markdown]
# Read it from the top. The root asks about the wait, as it did last time. After a short wait, what
# matters next is the hour; after a long one, the loyalty card. A single straight-line formula
# cannot do that: it gives each feature the same weight for everyone.
#
# Find the question whose two leaves both say "stays away". It still made the sides purer, and
# purity is what the search looks for. The tree is **greedy**: it takes the best split now, with no
# thought for the next, so it need not be the best tree of its depth.
#
# ## 3. Predicting
#
# A new customer walks in. Start at the root, answer its question, and step left for yes or right
# for no. Repeat until you reach a leaf, and read off its value.
#
# **On paper.** Feature 0 is the wait and feature 1 the hour. This tree guesses the next drink:
#
# ```text
# wait <= 7?
# ├─ yes: hour <= 10?
# │       ├─ yes: 1 (espresso)
# │       └─ no:  2 (tea)
# └─ no:  0 (nothing)
# ```
#
# The customers `[9, 8]`, `[3, 8]` and `[3, 13]` get 0, 1 and 2. For the first, the hour is never
# looked at.
#
# <details><summary>Hint</summary>
#
# Solve it for one row first. Which key tells a leaf from a split? Every row starts again at the
# root. If you fill in an array made beforehand, make sure that it can hold 6.5.
#
# </details>

# %% tags=["exercise"]
from reference import predict_tree

# %% [markdown]
# Let us give the tree only the wait and the hour, so that we can draw its answer for every
# possible customer. Blue ground means "comes back", and pink "stays away".

# %% tags=["experiment"]
pair, predictors = X[:, [names.index("wait"), names.index("hour")]], {}
for depth in (1, 3, None):
    tree = grow_tree(pair, comes_back, find_split, majority_class, depth)
    predictors[f"max_depth={depth}"] = partial(predict_tree, tree)
plots.regions(pair, comes_back, predictors)

# %% [markdown]
# Each question is about one feature, so every border is upright or level, and the regions are made
# of rectangles. With no limit, the tree carves out thin strips to please single customers.
#
# Now change two arguments, and the same code predicts tips. We give it only the hour.

# %% tags=["experiment"]
hour = X[:, [names.index("hour")]]
tree = grow_tree(hour, tip, find_regression_split, np.mean, 3, 30)
plots.beside_a_line(hour, tip, partial(predict_tree, tree))

# %% [markdown]
# Tips are higher in the morning, dip around midday, recover in the afternoon and fall again
# towards closing. The line cannot bend, and misses that. The tree follows it in steps, each the
# mean of at least 30 tips. Outside opening hours the tree just repeats its nearest step: it never
# continues a trend.
#
# ## 4. How often is it right?
#
# The owner wants one number for the card. The **accuracy** is the share of customers whose label
# we predict correctly. With $[\ldots]$ standing for 1 if true and 0 if false,
#
# $$\text{accuracy} = \frac1n \sum_i [\hat y_i = y_i]$$
#
# **On paper.** For the labels `[1, 0, 1, 0, 0]` and the predictions `[1, 0, 0, 1, 0]`, three of
# the five agree, so the accuracy is 0.6.
#
# <details><summary>Hint</summary>
#
# Comparing two arrays gives an array of booleans, and in arithmetic `True` counts as 1.
#
# </details>

# %% tags=["exercise"]
from reference import accuracy

# %% tags=["experiment"]
trees = [grow_tree(X, comes_back, find_split, majority_class, depth) for depth in range(13)]
known = [accuracy(comes_back, predict_tree(tree, X)) for tree in trees]
new = [accuracy(next_month.comes_back, predict_tree(tree, next_month.X)) for tree in trees]
plots.accuracy_by_depth(known, new)

# %% [markdown]
# On the customers it knows, the tree never gets worse with depth, and by depth 10 it is perfect.
# On new customers it peaks at depth 3, with 0.72, and then sinks to about 0.67. No model could be
# perfect on them: in this simulated shop, one customer in ten acts on a whim.

# %% [markdown] tags=["written"] name="why_not_deepest"
# **Which tree goes on the card?** The owner points to the deepest: "That one is never wrong!"
# Explain to her in a few sentences how it came to be perfect, and which tree you would give her.

# %% [markdown]
# ## 5. Which features matter?
#
# Should she hire another barista, or print more loyalty cards? A first clue is which features the
# tree leans on.
#
# Measure the total impurity of a tree as the sum, over its leaves, of size times impurity.
# Splitting a node of $n$ rows lowers that total by $n I - n_L I_L - n_R I_R$, which is just
# $n \cdot \text{gain}$. Credit that to the feature that the split used. A feature's **importance**
# is its share of all the credit:
#
# $$\text{importance}_j =
# \frac{\sum_{\text{splits on } j} n \cdot \text{gain}}
# {\sum_{\text{all splits}} n \cdot \text{gain}}$$
#
# **On paper.** The root splits 10 rows on feature 0 with a gain of 0.1, and earns 1. Its left
# child splits 6 rows on feature 2 with a gain of 0.5, and earns 3. With three features, the
# importances are `[0.25, 0, 0.75]`.
#
# <details><summary>Hint</summary>
#
# A prediction follows one path, but here you must visit every node. Use a recursive helper, or a
# list of nodes that are still to be visited. Add up all the earnings first, and divide only once,
# at the end.
#
# </details>

# %% tags=["exercise"]
from reference import tree_importances

# %% tags=["experiment"]
shares = {}
for depth in (3, None):
    tree = grow_tree(X, comes_back, find_split, majority_class, depth)
    shares[f"max_depth={depth}"] = tree_importances(tree, len(names))
plots.importances(shares, names)

# %% [markdown]
# The small tree gives most credit to the wait, the hour and loyalty, and in our simulation all
# three do decide who comes back. So does the order, for card holders, but its small share here is
# luck: one question about it cuts off a single customer, and the other asks those with no card.
# The deep tree also credits age, rain and the receipt number, which play no part at all.

# %% [markdown] tags=["written"] name="why_receipt_matters"
# **Lucky receipts?** In the deep tree, the receipt number is about as important as the loyalty
# card. How did it earn that? Think about how many thresholds each of the two offers. What should
# the owner conclude from an importance, and what not?

# %% [markdown]
# ## 6. The same with scikit-learn
#
# You have built a decision tree from nothing. At work you would use a library's, and you now know
# what its settings mean. Every scikit-learn model is used in the same way:
#
# | You wrote | scikit-learn has |
# |:--|:--|
# | `grow_tree(X, y, …)` | `model = DecisionTreeClassifier(…)`, then `model.fit(X, y)` |
# | `predict_tree(tree, X)` | `model.predict(X)` |
# | `accuracy(y, predict_tree(tree, X))` | `model.score(X, y)` |
# | `tree_importances(tree, d)` | `model.feature_importances_` |
#
# A real shop cannot look into next month, so we **hold out** some of today's customers for the
# test, and fit on the rest. A **stratified** split keeps the classes in the same proportions in
# both parts. `random_state` fixes the shuffle, and the tree's choice between equally good splits,
# so that your result can be repeated.
#
# **On paper.** Of ten customers, five come back. A stratified 20% holds out one of each kind. If
# the second of two features sorts them perfectly and the first is constant, the accuracy is 1 and
# the importances are `[0, 1]`.
#
# <details><summary>Hint</summary>
#
# Import `train_test_split` from `sklearn.model_selection`, and `DecisionTreeClassifier` from
# `sklearn.tree`, in the exercise's cell. `help(train_test_split)` shows the order of its four
# results. Its `stratify` takes the labels, not `True`.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_tree

# %% tags=["experiment"]
score, theirs = sklearn_tree(X, comes_back)
print(f"Accuracy on the 60 held-out customers: {score:.2f}")
yours = tree_importances(grow_tree(X, comes_back, find_split, majority_class, 2), len(names))
plots.importances({"scikit-learn, on 240 rows": theirs, "your tree, on all 300": yours}, names)

# %% [markdown]
# The accuracy of 0.70 is close to the 0.68 that your tree of depth 2 scored on next month's
# customers. Both trees put the wait first, but only yours uses the loyalty card. The method is the
# same, and the difference is 60 rows. Trees are **unstable**: a small change in the data can change
# a question, and with it everything below. Assignments 6 and 7 turn that weakness to good use.
#
# ## What you have learnt
#
# - A tree is one split, repeated. A leaf predicts its commonest label, or its mean.
# - Trees draw rectangles and staircases. They follow bends and combinations that a line cannot,
#   and they do not continue trends.
# - With enough depth, a tree can be perfect on the rows that it knows and still poor on new ones.
# - Importances say what a tree used, which is not always what matters.
#
# We chose a depth by peeking at next month. The next assignment shows how to choose without.
