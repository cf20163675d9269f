# %% [markdown]
# # 9. Tuning
#
# The owner of the coffee shop wants a single tree, which anyone can follow by hand, to tell the
# baristas what tip to expect. How deep should it be? How few customers may a leaf hold? Fitting
# cannot answer that, because the deepest tree always fits its own training rows best. Settings
# that must be chosen before fitting are **hyperparameters**, and so far we have picked them by eye.
#
# Here you will search for them. Every try costs a cross-validation, which takes a moment for our
# tree and hours for a large model. So we judge a search by what it finds within a **budget** of
# tries.
#
# **You will learn to**
#
# - try a whole grid of settings, and refit the winner;
# - get most of the gain from a few random tries;
# - let earlier tries guide later ones, by Bayesian search and by a genetic search;
# - report a tuned model's quality honestly.
#
# **You need** trees (4), cross-validation (5) and forests (7), as ideas, and the normal
# distribution. **Time:** about three hours.
#
# **How it works.** Replace `raise NotImplementedError` in each stub, and run the check below it.
# Hidden cases test everything that the docstring says, and no function may change the arrays, lists
# or dictionaries that it is given.
# Hand in this notebook. Until the last exercise, do without scikit-learn's `ParameterGrid`,
# `ParameterSampler`, `GridSearchCV` and `RandomizedSearchCV`.

# %% tags=["setup"]
from functools import cache

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coffeeshop.beliefs import believed_scores
from coffeeshop.data import busy_season
from coffeeshop.plots import tuning as plots

train = busy_season(300, seed=0)
test = busy_season(2000, seed=1000)
tree_grid = {
    "max_depth": [1, 2, 3, 4, 6, 8],
    "max_features": [1, 2, 4, 7],
    "min_samples_leaf": [1, 2, 5, 10, 20, 40],
}


def make_tree(**params):
    return DecisionTreeRegressor(random_state=0, **params)


@cache  # Each combination is worked out once, so that we can afford to repeat whole searches.
def tree_score(**params):
    scoring = "neg_root_mean_squared_error"
    return cross_val_score(make_tree(**params), train.X, train.tip, scoring=scoring).mean()


def evaluate_tree(params):
    return tree_score(**params)


# %% [markdown]
# `train` holds 300 customers of the busy season, and `test` 2,000 more, who take no part in any
# search. `evaluate_tree` scores a combination of settings by five-fold cross-validation on `train`.
# As in scikit-learn, **a higher score is always better**, so the score is *minus* the RMSE: −1.1
# beats −1.3.
#
# ## 1. Every combination
#
# Which trees are on offer? A **grid** gives each setting a list of values, and a combination takes
# one value from each list. Each choice is free of the others, so lists of $m_1, \dots, m_k$ values
# make
#
# $$m_1 \times m_2 \times \dots \times m_k$$
#
# combinations. We list them as an odometer counts, with the names sorted and the last name turning
# fastest. A fixed order lets us match scores to combinations later.
#
# **On paper.** `{"leaf": [1, 5], "depth": [2, 4]}` gives (depth, leaf) = (2, 1), (2, 5), (4, 1),
# (4, 5). A grid with no names has one combination, the empty one: all settings at their defaults.
#
# Types matter. To scikit-learn, `max_features=1` means one feature and `max_features=1.0` means all
# of them. So keep the values out of NumPy arrays, which give all their items one type.
#
# <details><summary>Hint: any number of names</summary>
#
# Nested loops would need to know how many names there are. Suppose that you had all combinations
# of the first two names: how would you extend them by the third? Or look in `itertools`.
#
# </details>

# %% tags=["exercise"]
from reference import parameter_grid

# %% tags=["experiment"]
combinations = parameter_grid(tree_grid)
print(f"{len(combinations)} combinations, starting with {combinations[0]}")
sizes = [len(parameter_grid({n: [1, 2, 3, 4, 5] for n in "abcdef"[:k]})) for k in range(1, 7)]
plots.grid_sizes(sizes)

# %% [markdown]
# **What to notice.** Our three settings make 6 × 4 × 6 = 144 combinations. Every further setting
# *multiplies* the work. Six settings of five values each make 15,625, and five-fold
# cross-validation fits five models for each.
#
# ## 2. Try them all
#
# Which of the 144 trees is best? **Grid search** scores every combination $\theta$ and keeps
#
# $$\theta^* = \arg\max_\theta \; \text{score}(\theta) .$$
#
# Cross-validation leaves us no model to use, only five that each missed a fifth of the rows. So the
# search ends with a **refit**: one new model with the winning settings, fitted on all the rows.
#
# **On paper.** The four combinations above score −1.4, −1.3, −1.1 and −1.2. The third wins, so we
# fit a tree with depth 4 and leaves of 1. Had the fourth also scored −1.1, the third would still
# win, for being earlier.
#
# <details><summary>Hint: from a dictionary to a model</summary>
#
# `f(**{"a": 1, "b": 2})` means `f(a=1, b=2)`. `make_model` wants its settings that way, while
# `evaluate` takes the dictionary itself.
#
# </details>
# <details><summary>Hint: finding the winner</summary>
#
# Collect all the scores first, and then look for the position of the highest. If you prefer to
# keep a running best, think about what it should start from when scores can be negative.
#
# </details>

# %% tags=["exercise"]
from reference import grid_search

# %% tags=["experiment"]
tuned, best_params, scores = grid_search(make_tree, train.X, train.tip, tree_grid, evaluate_tree)
print(f"Best: {best_params}, with a score of {max(scores):.2f}")
for label, tree in {"tuned": tuned, "default": make_tree().fit(train.X, train.tip)}.items():
    misses = tree.predict(test.X) - test.tip
    print(f"Test RMSE of the {label} tree: ${np.sqrt(np.mean(misses**2)):.2f}")
plots.landscape(tree_grid, scores)

# %% [markdown]
# **What to notice.** The winner is deep, but is held back by leaves of at least five customers. It
# beats the default tree, which grows without limit, on the test customers too. Settings interact:
# at depth 1 the leaf size makes no difference in the last panel, and at depth 8 it does. And the
# winner is no lonely peak. Several of its neighbours are within a few cents of it. It does
# lie at the grid's greatest depth, so a next search should offer deeper trees too.
#
# ## 3. Try a few at random
#
# What if we can afford only twenty tries? Since many combinations are nearly as good as the best,
# it is enough to hit one of them. Say that the top 5% will do. One random try misses them with
# probability 0.95, so $n$ independent tries find one with probability
#
# $$1 - 0.95^n .$$
#
# That is 64% for 20 tries and 95% for 59, *however large the grid is*. Never trying the same
# combination twice can only improve these odds.
#
# **On paper.** Of six combinations, try two. There are 15 possible pairs, all equally likely, and
# five of them hold the best combination. So we find it one time in three.
#
# <details><summary>Hint: picking without repeats</summary>
#
# Think of dealing cards: number the combinations, and draw different numbers. Read about
# `rng.permutation`, or about `rng.choice` and its defaults. What if the budget is larger than the
# deck?
#
# </details>

# %% tags=["exercise"]
from reference import random_search

# %% tags=["experiment"]
rng = np.random.default_rng(0)
in_order = list(grid_search(make_tree, train.X, train.tip, tree_grid, evaluate_tree)[2])
budgets, found = [1, 2, 5, 10, 20, 40, 80, 144], []
for budget in budgets:
    runs = [random_search(tree_grid, evaluate_tree, budget, rng) for _ in range(100)]
    found.append([max(score for _, score in run) for run in runs])
plots.against_budget(budgets, {"random search": found}, max(in_order), in_order)

# %% [markdown]
# **What to notice.** The line is the mean of 100 searches, and the band holds the middle 80% of
# them. Twenty random tries, a seventh of the grid, come on average within ten cents of the best
# RMSE. A grid search that is cut off after twenty tries has seen nothing but trees of depth 1.
#
# ## 4. Where to look next
#
# Random search learns nothing from its tries. **Bayesian search** fits a cheap model to the scores
# so far, and gets from it a belief about each untried candidate: its score $S$ is normal, with mean
# $\mu$ and standard deviation $\sigma$. Near earlier tries $\sigma$ is small, and far from them it
# is large. Which candidate deserves the next try?
#
# If the best score so far is $b$, a try gains $\max(S - b, 0)$, since we can ignore a poor result.
# Write $S = \mu + \sigma u$, where $u$ is standard normal with density $\varphi$ and cumulative
# distribution $\Phi$, and let $z = (\mu - b)/\sigma$. We gain when $u > -z$, so the **expected
# improvement** is
#
# $$\text{EI} = \int_{-z}^{\infty} (\mu - b + \sigma u)\, \varphi(u)\, du
# = (\mu - b)\, \Phi(z) + \sigma\, \varphi(z) .$$
#
# The second term follows from $u\,\varphi(u) = -\varphi'(u)$. The first rewards a high mean, and
# the second rewards doubt.
#
# **On paper.** The best so far is 5. A candidate with $\mu = 7$ and $\sigma = 2$ has $z = 1$, so
# EI = 2 × 0.841 + 2 × 0.242 = 2.17. One with $\mu = 3$ and $\sigma = 2$ has $z = -1$, and still
# promises −2 × 0.159 + 2 × 0.242 = 0.17. One that is certain to score 4 promises nothing.
#
# <details><summary>Hint: Φ for a whole array</summary>
#
# Import `erf` from `math` and loop over the candidates, or use `scipy.stats.norm`, which has both
# `cdf` and `pdf`.
#
# </details>
# <details><summary>Hint: a standard deviation of 0</summary>
#
# Deal with those candidates before you divide. One array may hold both kinds.
#
# </details>

# %% tags=["exercise"]
from reference import expected_improvement

# %% [markdown]
# We tune the leaf size alone, from 1 to 60, starting with three tries. The beliefs come from a
# Gaussian process, which assumes that similar leaf sizes score alike. Your function picks each try.

# %% tags=["experiment"]
leaves, tried, steps = np.arange(1, 61), [1, 20, 60], []
for _ in range(3):
    scores = [evaluate_tree({"min_samples_leaf": leaf}) for leaf in tried]
    mean, std = believed_scores(tried, scores, leaves)
    promise = np.array(expected_improvement(mean, std, max(scores)))
    steps.append((list(tried), scores, mean, std, promise))
    tried.append(int(leaves[promise.argmax()]))
best_leaf = max(range(1, 61), key=lambda leaf: evaluate_tree({"min_samples_leaf": leaf}))
for label, leaf in [*[("Tried", leaf) for leaf in tried], ("Best of all 60:", best_leaf)]:
    print(f"{label} {leaf}, which scores {evaluate_tree({'min_samples_leaf': leaf}):.3f}")
plots.beliefs(leaves, steps)

# %% [markdown]
# **What to notice.** The expected gain is zero where we have already tried, and next to zero among
# the large leaves, which we believe to be poor. In the middle panel the search picks 4, where the
# mean is *below* the best so far but the band is wide. Six tries out of sixty end about three cents
# short of the best. The true scores are bumpier than the beliefs, so there is no guarantee.

# %% [markdown] tags=["written"] name="explore_or_exploit"
# How can a candidate with a lower mean have a higher expected improvement than another? What could
# go wrong in a search that always tried the highest mean? Answer in two or three sentences.

# %% [markdown]
# ## 5. Breeding trees
#
# Could a good depth from one try be joined with a good leaf size from another? A **genetic search**
# keeps a population of combinations, and breeds each generation from the last.
#
# - **Survival.** The best member is kept as it is, so that the search never loses ground.
# - **Selection.** A parent is the better of two members drawn at random. It comes from the worst
#   share $q$ of the population only if both draws do, which has probability $q^2$.
# - **Crossover.** A child takes each setting from one of its two parents, on the toss of a coin.
# - **Mutation.** Each setting is drawn afresh from the grid with probability $p$. With $m$ values
#   to draw from, it actually changes with probability $p\,(1 - 1/m)$. Only mutation can bring in a
#   value that no member has.
#
# **On paper.** Two members have (depth, leaf) = (2, 1) and (4, 5), and the second scores higher. It
# survives, and one child is bred. Each parent is (2, 1) with probability ¼. If the parents differ,
# the child is (2, 1), (2, 5), (4, 1) or (4, 5), each with probability ¼, before any mutation.
#
# <details><summary>Hint: one piece at a time</summary>
#
# Write a small inner function for one tournament, and call it twice for each child. Draw positions
# in the population, so that you can look up their scores. Build each child as a new dictionary.
#
# </details>
# <details><summary>Hint: drawing a value from a list</summary>
#
# Try `np.random.default_rng().choice([3, "sqrt"])` a few times, and look at what becomes of the 3.
# Drawing a position in the list is safer.
#
# </details>

# %% tags=["exercise"]
from reference import next_generation

# %% tags=["experiment"]
rng, budgets, found = np.random.default_rng(0), [8, 16, 24, 32, 40, 48], {}
for rate in (0.0, 0.3):
    tops = np.empty((6, 100))
    for run in range(100):
        population = [params for params, _ in random_search(tree_grid, evaluate_tree, 8, rng)]
        for generation in range(6):
            scores = np.array([evaluate_tree(params) for params in population])
            tops[generation, run] = scores.max()
            population = list(next_generation(population, scores, tree_grid, rate, rng))
    found[f"genetic, mutation rate {rate}"] = tops
runs = [[random_search(tree_grid, evaluate_tree, n, rng) for _ in range(100)] for n in budgets]
found["random search"] = [[max(score for _, score in run) for run in row] for row in runs]
plots.against_budget(budgets, found, max(map(evaluate_tree, parameter_grid(tree_grid))))

# %% [markdown]
# **What to notice.** Each line is the mean of 100 searches, and a generation of eight counts as
# eight tries. Without mutation the population soon becomes copies of one member, and the search
# stalls. With mutation it keeps climbing. Yet plain random search does about as well or better
# here: it never repeats itself, and 48 tries cover a third of this small grid. Breeding is meant
# for grids so large that random tries barely scratch them. Always compare a clever search with the
# random one.
#
# ## 6. The same with scikit-learn
#
# `GridSearchCV`, in `sklearn.model_selection`, wraps the grid, the cross-validation and the refit
# in one object, which is fitted and then predicts like any model. It works on copies of the model
# that you give it. Put your import inside the function.
#
# **On paper.** A model always guesses the same tip, either 2 or 4. The three folds hold the tips
# (2, 3), (4, 4) and (6, 7). Guessing 4 has MSEs of 2.5, 0 and 6.5, and so a score of −3. Guessing 2
# has 0.5, 4 and 20.5, and a score of −8.33. The search picks 4.
#
# <details><summary>Hint: where the results are</summary>
#
# What scikit-learn learns in `fit` is kept in attributes whose names end in an underscore. Read the
# list of them in `help(GridSearchCV)`.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_grid_search

# %% [markdown]
# The same function tunes any model. First a forest for the tip, and then a tree for who comes back.

# %% tags=["experiment"]
forest = RandomForestRegressor(n_estimators=20, random_state=0)
grid = {"max_depth": [4, 8], "max_features": [0.3, 0.7], "min_samples_leaf": [1, 10]}
scoring = "neg_mean_squared_error"
params, score, tips = sklearn_grid_search(forest, grid, scoring, train.X, train.tip, test.X)
print(f"Best forest: {params}")
print(f"Test RMSE: ${np.sqrt(np.mean((np.array(tips) - test.tip) ** 2)):.2f}")

# %% tags=["experiment"]
tree, promised, delivered = DecisionTreeClassifier(random_state=0), [], []
grid = {"max_depth": [2, 4, 8], "max_features": [2, 4, 7], "min_samples_leaf": [1, 3, 8]}
for seed in range(12):  # Twelve shops, each with only 100 customers to learn from.
    X, _, comes_back, _ = busy_season(100, seed)
    _, score, labels = sklearn_grid_search(tree, grid, "accuracy", X, comes_back, test.X)
    promised.append(score)
    delivered.append(np.mean(np.array(labels) == test.comes_back))
print(f"Mean accuracy: {np.mean(promised):.2f} in the search, {np.mean(delivered):.2f} on test.")
plots.promises(promised, delivered)

# %% [markdown]
# **What to notice.** The tuned forest misses tips by less than 90 cents, where the tuned tree
# missed by 1.08 dollars. Choosing the kind of model gained more than tuning the tree did.
#
# The plot holds a warning. Most of the twelve shops lie below the line: the winning tree does worse
# on new customers than its cross-validated score promised.

# %% [markdown] tags=["written"] name="winners_score"
# Cross-validation scores a model only on rows that it was not fitted on. Why is the winner's score
# too hopeful all the same? Which figure would you quote to the owner, and what would become of that
# figure if you used it to choose the settings? Answer in three to five sentences.

# %% [markdown]
# ## What you have learnt
#
# - Hyperparameters are chosen by cross-validation, and the winner is refitted on all the rows.
# - A grid grows as the product of its lists. Random search gets close on a small budget.
# - Expected improvement weighs a high mean against doubt. A genetic search recombines what worked,
#   and needs mutation to keep exploring.
# - A search's winning score promises too much, so a tuned model needs a check of its own.
#
# That ends the course. You began with a straight line through fifty tips, and have since built
# trees, forests and boosted ensembles, and the means to judge and tune them. The coffee is on us.
#
# To put it all to work, there is a final project. It starts from the raw export of the shop's till.
