# %% [markdown]
# # 6. Voting and bagging
#
# It is the busy season, and the owner would like to know who will come back. A deep tree gives an
# answer, but fit it on another week's customers and it gives a different one. When one adviser is
# that fickle, you ask several. This assignment is about how to ask, and why it helps.
#
# **You will learn to**
#
# - combine a nearest-neighbour model, a logistic regression and a tree by a vote;
# - make many models from one data set with the bootstrap, and watch their variance fall;
# - score an ensemble honestly without setting any customers aside.
#
# **Before you start:** gradients (assignment 2), trees (4), and bias and variance (5).
# **Time:** about three hours.
#
# **How it works**
#
# 1. Replace `raise NotImplementedError` in each stub with your code, and run the check below it.
# 2. Hidden cases test all that the docstring says, so read it closely. Never alter an argument.
# 3. Run the experiments, answer the written questions, save, and hand in this notebook.

# %% tags=["setup"]
import numpy as np
from scipy.optimize import root
from sklearn.metrics import accuracy_score, mean_squared_error, r2_score
from sklearn.preprocessing import StandardScaler, add_dummy_feature
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coffeeshop.data import busy_season
from coffeeshop.plots import bagging as plots

train = busy_season(300, seed=0)
test = busy_season(2000, seed=1000)


def standard_units(X):
    return StandardScaler().fit(train.X).transform(X)


def small_tree():
    return DecisionTreeClassifier(max_depth=4, random_state=1)


def deep_tip_tree():
    return DecisionTreeRegressor(random_state=1)


# %% [markdown]
# `train` holds 300 customers, and `test` 2,000 others. Each has a table `X` of seven features
# (order total, age, rain, hour, wait, loyalty card and receipt number), the `tip` in dollars, and
# `comes_back`, which is 1 or 0. One customer in ten acts on a whim, so no model can expect an
# accuracy above 0.9.
#
# ## 1. A show of hands
#
# *Three baristas each guess whether a customer will be back. Is the majority wiser than any of
# them?*
#
# Suppose that each is right with probability $p = 0.6$, independently of the others. The majority
# is right when all three are, or exactly two:
#
# $$p^3 + 3p^2(1 - p) = 0.216 + 0.432 = 0.648.$$
#
# That is a gain from nothing but counting. A **hard vote** does this for any labels: the label with
# the most votes wins, even if it has under half of them. Ties need a rule, and ours is that the
# smallest of the tied labels wins.
#
# | | customer 0 | customer 1 | customer 2 |
# |:--|:--|:--|:--|
# | voter 0 | 1 | 7 | 5 |
# | voter 1 | 1 | −1 | 2 |
# | voter 2 | 0 | 7 | 9 |
# | **winner** | **1** | **7** | **2** |
#
# <details><summary>Hint: where to start</summary>
#
# Solve it for one customer, which is one column. `np.unique` can count as well as list.
#
# </details>
# <details><summary>Hint: ties</summary>
#
# `np.unique` sorts its labels, and `argmax` gives the position of the first maximum. A position is
# not yet a label.
#
# </details>

# %% tags=["exercise"]
from reference import hard_vote

# %% [markdown]
# Here are two simulated crowds, in which every voter is right 60% of the time. In one they make up
# their own minds. In the other, each voter copies the head barista half of the time.

# %% tags=["experiment"]
rng = np.random.default_rng(0)
own_mind = (rng.random((81, 2000)) < 0.6).astype(int)  # The true label is always 1.
copycats = np.where(rng.random((81, 2000)) < 0.5, own_mind[0], own_mind)
sizes = [1, 3, 9, 27, 81]
crowds = {"independent": own_mind, "copying half of the time": copycats}
curves = {name: [np.mean(hard_vote(votes[:m])) for m in sizes] for name, votes in crowds.items()}
plots.plot_accuracy(sizes, curves, "voters")

# %% [markdown]
# **What to notice.** The independent crowd passes 95%. The copycats stay near 60%, however many
# there are. A vote only helps when the voters make *different* errors, so we need models that think
# differently. You know trees. Here are two more.
#
# ## 2. Ask the neighbours
#
# *A stranger walks in. What did the customers most like her do?*
#
# The **k-nearest-neighbours** model (k-NN) fits nothing. It keeps the training rows, finds the $k$
# that are closest to the new row, and lets their labels vote. Closeness is Euclidean distance:
#
# $$d(u, v) = \sqrt{\sum_j (u_j - v_j)^2}.$$
#
# Five customers waited 1, 2, 4, 7 and 8 minutes, and their labels are 1, 0, 0, 1, 1. For a newcomer
# who waited 0 minutes, $k = 1$ says 1. With $k = 3$ the votes are 1, 0, 0, and the answer is 0.
#
# <details><summary>Hint: finding the neighbours</summary>
#
# Take one row of `X` at a time, and work out its distance to every training row. You need to know
# *which* distances are smallest, not what they are: see `np.argsort`.
#
# </details>
# <details><summary>Hint: the vote</summary>
#
# `hard_vote` wants a row for each voter and a column for each customer. Who are the voters here?
#
# </details>

# %% tags=["exercise"]
from reference import knn_predict

# %% tags=["experiment"]
ks, X_new, y_new = [1, 5, 15, 45], test.X[:300], test.comes_back[:300]
curves = {}
for name, convert in {"standard units": standard_units, "raw units": np.array}.items():
    guesses = [knn_predict(convert(train.X), train.comes_back, convert(X_new), k) for k in ks]
    curves[name] = [accuracy_score(y_new, guess) for guess in guesses]
plots.plot_accuracy(ks, curves, "neighbours, k")

# %% [markdown]
# **What to notice.** In raw units, k-NN is no better than a coin. Receipt numbers run to 1,000
# and waits only to 12, so "near" mostly means "has a similar receipt number". In standard units
# every feature gets an equal say. A tree never had this trouble, since it only asks about the order
# of the values within one feature.
#
# ## 3. A line for a yes-or-no question
#
# *How does each minute of waiting change the odds that a customer returns?*
#
# **Logistic regression** computes a linear score $z = x \cdot b$, and squeezes it into a
# probability with the sigmoid, $p = 1 / (1 + e^{-z})$. Its loss for one customer is minus the log
# of the probability that it gave to what really happened:
#
# $$\ell = -y \ln p - (1 - y) \ln(1 - p).$$
#
# The sigmoid's slope is $p(1 - p)$, so the chain rule ends in something simple:
#
# $$\frac{d\ell}{dz} = \left(-\frac{y}{p} + \frac{1 - y}{1 - p}\right) p(1 - p) = p - y.$$
#
# Since $\partial z / \partial b_j = x_j$, the sum over customers has the gradient $X^\top(p - y)$.
# We add a penalty, $\frac{1}{2C} \sum_{j \ge 1} b_j^2$, to keep the slopes modest. The intercept
# $b_0$ goes free, because it only sets how common returning is. In all,
#
# $$\nabla = X^\top (p - y) + (0, b_1, \dots, b_{d-1}) / C.$$
#
# Take two customers who both have the row $(1, 2)$ and both came back, with $b = (-4, 2)$ and
# $C = 4$. Then $z = 0$ and $p = 0.5$ for each, so $X^\top(p - y) = (-1, -2)$. The penalty adds
# $(0, 0.5)$, and the gradient is ${(-1, -1.5)}$.
#
# <details><summary>Hint: huge scores</summary>
#
# `np.exp(1000)` is infinity, with a warning. One divided by infinity is a harmless 0, but infinity
# divided by infinity is NaN. `scipy.special.expit` is a sigmoid that never warns, and you may use
# it.
#
# </details>
# <details><summary>Hint: the penalty</summary>
#
# Do not write into `b`. A plain copy of it is a trap too: if `b` holds integers, so will the copy.
#
# </details>

# %% tags=["exercise"]
from reference import logistic_gradient

# %% [markdown]
# The best $b$ is where the gradient is zero, and SciPy's `root` can find that point from your
# function alone. We do it for several penalties, and then hold the shop's first vote.

# %% tags=["experiment"]
design, y = add_dummy_feature(standard_units(train.X)), train.comes_back
Cs = [0.001, 0.01, 0.1, 1, 10]
best = {C: root(lambda b, C=C: logistic_gradient(design, y, b, C), np.zeros(8)).x for C in Cs}
plots.plot_slopes(Cs, [b[1:] for b in best.values()], train.feature_names)

Z_test = standard_units(test.X)
said = {
    "logistic regression": (add_dummy_feature(Z_test) @ best[1] > 0).astype(int),
    "7 neighbours": knn_predict(standard_units(train.X), y, Z_test, 7),
    "tree of depth 4": small_tree().fit(train.X, y).predict(test.X),
}
said["their vote"] = hard_vote(np.array(list(said.values())))
plots.plot_scores({name: accuracy_score(test.comes_back, said[name]) for name in said})

# %% [markdown]
# **What to notice.** A small $C$ squeezes every slope towards 0. With a weak penalty, waiting
# drives customers away, and a loyalty card brings them back. The hour gets only a small slope
# although it matters a great deal: early and late customers return, midday ones less often, and no
# line can say that.
#
# The vote edges past its best member here, by less than a point. Do not count on that: all three
# learnt from the same 300 customers and share many errors, so in other seasons the best member
# usually wins. The vote's merit is that we need not know which one that is.
#
# ## 4. Many seasons out of one
#
# *We would like a hundred advisers, each trained on a season of its own. We have one season.*
#
# The **bootstrap** makes do. To imitate a new season of $n$ customers, draw $n$ rows from the one
# we have, *with replacement*: note a row, put it back, and draw again. From the rows 0, 1, 2, 3, 4
# we might draw 3, 0, 3, 4, 0. Rows 0 and 3 count twice, and rows 1 and 2 are **out of bag**.
# Fitting a model on each such sample and combining them is **bagging**, short for *bootstrap
# aggregating*.
#
# One draw misses a given row with probability $1 - 1/n$, so all $n$ draws miss it with probability
#
# $$\left(1 - \frac{1}{n}\right)^n \approx \frac{1}{e} \approx 0.368.$$
#
# A sample therefore holds about 63% of the distinct rows. Your function gets `make_model`, which
# returns a new unfitted model each time that you call it, as `small_tree` does. It also gets a
# random generator, so that the caller can repeat a run.
#
# <details><summary>Hint: the sample</summary>
#
# Draw row *numbers*, not rows, so that one draw can choose from both `X` and `y`. Look at the
# methods `integers` and `choice` of `rng`, and leave `np.random` itself alone.
#
# </details>
# <details><summary>Hint: the models</summary>
#
# `fit` changes a model in place. What does a list hold if you fit one model ten times, and append
# it each time?
#
# </details>

# %% tags=["exercise"]
from reference import bagging_fit

# %% tags=["experiment"]
bag = bagging_fit(small_tree, train.X, train.comes_back, 300, np.random.default_rng(0))
plots.plot_bags([indices for _, indices in bag])

# %% [markdown]
# **What to notice.** Each sample has its own pattern of missing and repeated customers. The share
# that gets in stays close to 63%, though your code never mentions that number.
#
# ## 5. Averaging the variance away
#
# *A deep tree's guess at a tip swings from season to season. How much steadier is a bag of them?*
#
# For labels the bag votes, and for numbers it takes the mean: if three trees predict 2, 3 and 7
# dollars, the bag says 4. Suppose that each of $m$ predictions has variance $\sigma^2$, and any two
# have correlation $\rho$. The variance of their sum has $m$ terms of $\sigma^2$, and $m(m - 1)$
# covariances of $\rho\sigma^2$. Divide by $m^2$ for the variance of their mean:
#
# $$\frac{m\sigma^2 + m(m - 1)\rho\sigma^2}{m^2} = \rho\sigma^2 + \frac{1 - \rho}{m}\sigma^2.$$
#
# More trees shrink the second term, and cannot touch the first. The bias stays that of one member,
# so bagging suits models with low bias and high variance, such as deep trees.
#
# The checks hand you toy members. `Says([2.0, 5.0])` predicts 2.0 for a row whose first feature is
# 0, and 5.0 for a row whose first feature is 1.
#
# <details><summary>Hint</summary>
#
# Gather the predictions in one table, with a row for each member. Both tasks then boil each column
# down to one value. The indices play no part here.
#
# Ask each member about all of `X` at once. Row by row, the experiments below are far slower.
#
# </details>

# %% tags=["exercise"]
from reference import bagging_predict

# %% [markdown]
# To measure variance, we bag deep trees on each of two seasons, and compare their predictions for
# the same customers. Half the mean squared difference estimates the variance of one bag.

# %% tags=["experiment"]
rng, sizes = np.random.default_rng(0), [1, 2, 4, 8, 16, 32, 64]
bags = [bagging_fit(deep_tip_tree, s.X, s.tip, 64, rng) for s in (train, busy_season(300, seed=1))]
X_new, tips, variances, errors = test.X[:400], test.tip[:400], [], []
for m in sizes:
    first, second = (bagging_predict(bag[:m], X_new, "regression") for bag in bags)
    variances.append(mean_squared_error(first, second) / 2)
    errors.append(mean_squared_error(tips, first))
plots.plot_variance(sizes, variances, errors)

# %% [markdown]
# **What to notice.** The variance falls to a fraction of one tree's, and the test error falls with
# it. Most of the gain comes from the first eight trees or so. Then both curves flatten, the error
# well above the noise.

# %% [markdown] tags=["written"] name="why_a_floor"
# **Why does it flatten?** The owner offers to pay for 10,000 trees, "to get the variance down to
# zero". Use the formula above to explain what will happen, and why the trees are correlated at all.
# Would so many trees overfit?

# %% [markdown]
# ## 6. A test set for free
#
# *The shop cannot spare 2,000 customers for testing. Can 300 serve for both training and testing?*
#
# Each customer is out of bag for about 37% of the members, and to those members she is a stranger.
# So let only them predict her. Do that for every customer, and score all these predictions at once.
# This is the **out-of-bag score**. For labels it is the accuracy. For numbers it is
#
# $$R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2},$$
#
# which is 1 for perfect predictions, 0 for always saying the mean, and negative for anything worse.
#
# Here three customers tipped 10, 2 and 6 dollars. Out-of-bag predictions are in bold.
#
# | Member's indices | row 0 | row 1 | row 2 |
# |:--|:--|:--|:--|
# | 0, 0, 1 | 10 | 2 | **4** |
# | 0, 2, 2 | 10 | **3** | 6 |
# | 0, 0, 0 | 10 | **3** | **6** |
# | Out-of-bag mean | none | 3 | 5 |
#
# Row 0 is in every bag, so it drops out. The other tips, 2 and 6, have the mean 4, and
#
# $$R^2 = 1 - \frac{1 + 1}{4 + 4} = 0.75.$$
#
# <details><summary>Hint: who may speak</summary>
#
# Picture a table of True and False, shaped like the one above, that marks the bold entries.
# `np.isin` can help to make a row of it.
#
# </details>
# <details><summary>Hint: speed</summary>
#
# Calling `predict` once for each member is much quicker than once for each member and row.
#
# </details>

# %% tags=["exercise"]
from reference import oob_score

# %% tags=["experiment"]
rng, sizes = np.random.default_rng(0), [3, 10, 30, 100]
task, y = "classification", train.comes_back
bag = bagging_fit(small_tree, train.X, y, 100, rng)
curves = {"out of bag": [oob_score(bag[:m], train.X, y, task) for m in sizes]}
for name, shop in {"600 test customers": test, "training customers": train}.items():
    guesses = [bagging_predict(bag[:m], shop.X[:600], task) for m in sizes]
    curves[name] = [accuracy_score(shop.comes_back[:600], guess) for guess in guesses]
plots.plot_accuracy(sizes, curves, "trees in the bag")

bag = bagging_fit(deep_tip_tree, train.X, train.tip, 50, rng)
print(f"R² for the tips, out of bag: {oob_score(bag, train.X, train.tip, 'regression'):.2f}")
tips = bagging_predict(bag, test.X[:600], "regression")
print(f"R² for the tips, test:       {r2_score(test.tip[:600], tips):.2f}")

# %% [markdown]
# **What to notice.** The accuracy on the training customers flatters the bag by ten points or so.
# With a hundred trees, the out-of-bag accuracy is within a few points of the test accuracy, and it
# needed no new customers. The two values of $R^2$ are close as well. An estimate from 300 rows can
# still be a little off either way.

# %% [markdown] tags=["written"] name="why_out_of_bag"
# **Why trust it?** The out-of-bag score and the training accuracy come from the same 300 customers.
# Why is only one of them a fair estimate? And why does the out-of-bag score tend to be too *low*
# when the bag has only ten trees?
# (That is so on average. The one run in your plot may land on either side of the test accuracy.)

# %% [markdown]
# ## 7. The same with scikit-learn
#
# *The owner wants both ensembles in daily use. What would you write at work?*
#
# `sklearn.ensemble` has both. `VotingClassifier` takes a list of `(name, model)` pairs.
# `BaggingClassifier` takes the model to copy as `estimator=`, and works out its out-of-bag score
# during `fit` if you ask it to. The other models are in `sklearn.linear_model` and
# `sklearn.neighbors`. Import what you need inside your function.
#
# One thing differs from your bag: scikit-learn's averages its trees' *probabilities*, which is
# called a soft vote. If three trees give returning a probability of 0.4, 0.4 and 0.9, a hard vote
# says no, and their mean of 0.57 says yes.
#
# <details><summary>Hint</summary>
#
# `help(BaggingClassifier)` lists settings under *Parameters*, and what `fit` learns under
# *Attributes*. The names of the latter end in an underscore.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_vote_and_bag

# %% tags=["experiment"]
Z_train, Z_test, y = standard_units(train.X), standard_units(test.X), train.comes_back
vote_labels, bag_labels, oob = sklearn_vote_and_bag(Z_train, y, Z_test, 300)
accuracies = {
    "one tree, test": small_tree().fit(Z_train, y).score(Z_test, test.comes_back),
    "vote of three, test": accuracy_score(test.comes_back, vote_labels),
    "300 bagged trees, test": accuracy_score(test.comes_back, bag_labels),
    "300 bagged trees, out of bag": oob,
}
plots.plot_scores(accuracies)

# %% [markdown]
# **What to notice.** The vote scores what yours did in part 3. The bag beats the single tree that
# it is made of, and its out-of-bag score is three points from its test score.
#
# ## What you have learnt
#
# - A vote helps as far as its members make different errors.
# - k-NN and penalized logistic regression need standard units. Trees do not.
# - A bootstrap sample holds about 63% of the rows, and the rest can test its model for free.
# - Averaging lowers variance, down to a floor that the members' correlation sets.
#
# The next assignment lowers that floor.
