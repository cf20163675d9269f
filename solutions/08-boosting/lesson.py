# %% [markdown]
# # 8. Boosting
#
# The owner of the coffee shop has asked the baristas how they can tell who will come back. "Anyone
# who didn't have to wait long," says one. "The after-work crowd," says another. "The early birds."
# Each rule is a little better than tossing a coin, and none is good.
#
# Bagging would fit many strong models side by side and average away their wobble. **Boosting**
# fits weak ones *in turn*, and gives each the job of mending what those before it got wrong. In
# this assignment every model is a **stump**, a tree that asks a single question.
#
# **You will learn to**
#
# - build AdaBoost, which shifts weight to the customers that it has missed;
# - judge a ranking by the area under its ROC curve;
# - build gradient boosting, which fits what is left of each tip;
# - trade the learning rate against the number of rounds.
#
# **You need** gradient descent (2), trees (4), overfitting (5) and bagging (6), as ideas: no code
# from them is needed. **Time:** about three hours.
#
# **How it works.** Replace `raise NotImplementedError` in each stub, and run the check below it.
# Hidden cases test everything that the docstring says, and no function may change the arrays or
# lists that it is given.
# Hand in this notebook. Until the last exercise, do without `sklearn.ensemble`.

# %% tags=["setup"]
import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coffeeshop.data import BEST_MSE, busy_season, true_comes_back
from coffeeshop.plots import boosting as plots

train = busy_season(300, seed=0)
test = busy_season(2000, seed=1000)


def make_stump():
    return DecisionTreeClassifier(max_depth=1, random_state=0)


def make_tip_stump():
    return DecisionTreeRegressor(max_depth=1, random_state=0)


# %% [markdown]
# ## 1. Whom did we miss?
#
# `train` holds 300 customers of the busy season, with their features `X`, their `tip`, and whether
# each `comes_back` (1) or not (0). `test` holds 2,000 more, which no model will be fitted on. The
# columns of `X` are the order, age, rain, hour, wait, loyalty card and receipt number.
#
# AdaBoost keeps a weight $w_i$ for each customer, and the weights sum to 1. A learner's **error**
# is the weight of the customers that it gets wrong:
#
# $$\varepsilon = \sum_{i \text{ wrong}} w_i .$$
#
# We want the next learner to tell us something new. So we multiply the weights of the missed
# customers by a factor $e^\alpha$, just large enough to make the present learner worthless: its
# wrong rows should weigh as much as its right ones. That means
# $\varepsilon\, e^\alpha = 1 - \varepsilon$. Solve for $\alpha$, and add a **learning rate** $\eta$
# with which to take a smaller step:
#
# $$\alpha = \eta \,\ln \frac{1 - \varepsilon}{\varepsilon} .$$
#
# Then we scale all the weights so that they sum to 1 again. The better the learner, the larger its
# $\alpha$, so $\alpha$ will also serve as its *say* in the final vote. (Some books halve $\alpha$
# and shrink the right rows too. We follow scikit-learn, which does neither.)
#
# The formula fails at both ends. At $\varepsilon = 0$ it divides by zero, and from
# $\varepsilon = 0.5$ up the learner is no better than a coin. The docstring says what to do then.
#
# **On paper.** Four customers weigh ¼ each, and the learner misses the last. Then
# $\varepsilon = 1/4$ and $\alpha = \ln 3$. The weights become ¼, ¼, ¼, ¾, which sum to 1.5, and
# after scaling they are ⅙, ⅙, ⅙, ½.
#
# <details><summary>Hint: finding the wrong rows</summary>
#
# Comparing two arrays gives an array of booleans, which can pick rows out of a third. Compare the
# labels with each other, and it will not matter which two numbers they are.
#
# </details>
# <details><summary>Hint: the check says that I changed an argument</summary>
#
# `w *= 2` changes the caller's array, while `w * 2` makes a new one.
#
# </details>

# %% tags=["exercise"]
from reference import adaboost_step

# %% [markdown]
# Let us put the baristas' three rules through your step, one after the other.

# %% tags=["experiment"]
hour, wait = train.X[:, 3], train.X[:, 4]
rules = {"wait < 7": wait < 7, "hour > 16": hour > 16, "hour < 11": hour < 11}
w, steps = np.full(300, 1 / 300), {}
for rule, says in rules.items():
    error, alpha, w = adaboost_step(train.comes_back, says.astype(int), np.array(w))
    print(f"{rule:9}  error {error:.3f}  alpha {alpha:.2f}")
    steps[rule] = (says != train.comes_back, w)
plots.weights(hour, wait, steps)

# %% [markdown]
# **What to notice.** A dot's area is its weight after the step, and in each panel the missed
# customers hold exactly half of the total. The first rule misses many people who came in the middle
# of the day, were served quickly and still stayed away. They grow, and the two rules about the hour
# get most of them right.
#
# ## 2. Round after round
#
# We need not rely on baristas. A stump can be fitted with `sample_weight`, and then it looks for
# the question that best separates the *weight* of the two classes. AdaBoost alternates two things:
# fit a new stump under the present weights, and let your step judge it and move the weights.
#
# Your step leaves the weights alone in its two special cases, so the next round would only repeat
# the last. The loop therefore stops at either. It keeps a perfect model, and drops a useless one.
#
# **On paper.** Go on from the weights ⅙, ⅙, ⅙, ½. If the second stump misses only the first
# customer, its error is ⅙ and its say is $\ln 5$. If it misses the second and the fourth, its error
# is ⅔, and the ensemble ends with one member.
#
# <details><summary>Hint: what passes from round to round?</summary>
#
# Only the weights and the list of results. The model is new each time: `make_model` is a function,
# and every call of it gives an unfitted one.
#
# </details>
# <details><summary>Hint: the two ways to stop</summary>
#
# One of them must be tested before the model is stored, and the other after.
#
# </details>

# %% tags=["exercise"]
from reference import adaboost_fit

# %% tags=["experiment"]
ensemble = adaboost_fit(make_stump, train.X, train.comes_back, 100)
stumps, alphas = zip(*ensemble, strict=True)
plots.questions(stumps, train.feature_names, alphas, "say (alpha)")

# %% [markdown]
# **What to notice.** The first stump asks about the wait and the next two about the hour, much as
# the baristas did. Later stumps have far less say, because the weight has gathered on customers
# whom no single question sorts out. Some stumps even ask about the meaningless receipt number.
#
# ## 3. A weighted vote
#
# Will this new customer come back? Each stump $t$ casts a vote $v_t$, which is $+1$ for yes and
# $-1$ for no, and the votes are averaged with the says as weights:
#
# $$\text{score} = \frac{\sum_t \alpha_t v_t}{\sum_t \alpha_t} .$$
#
# The sign of the score is the ensemble's answer, and its size tells how one-sided the vote was.
#
# **On paper.** Two stumps with says of 0.2 and 0.4 vote yes, and one with a say of 1.4 votes no.
# The score is $(0.2 + 0.4 - 1.4)/2 = -0.4$. The majority loses.
#
# <details><summary>Hint: labels are not votes</summary>
#
# The models predict 0 and 1. Turn those into votes before you weigh them. Ask each model about all
# the rows at once, since one call of `predict` for each row is slow.
#
# </details>

# %% tags=["exercise"]
from reference import adaboost_scores

# %% tags=["experiment"]
ensemble = adaboost_fit(make_stump, train.X, train.comes_back, 100)
rounds, errors = [1, 3, 5, 10, 20, 50, 100], {}
for label, shop in {"training": train, "test": test}.items():
    verdicts = [np.array(adaboost_scores(ensemble[:k], shop.X)) > 0 for k in rounds]
    errors[label] = [np.mean(verdict != shop.comes_back) for verdict in verdicts]
plots.by_round(rounds, errors, "share of customers misjudged")

# %% [markdown]
# **What to notice.** One stump misjudges 32% of the test customers, and twenty together about 22%.
# After that the training error ends a little lower still, but the test error does not follow.
#
# Our data is simulated, so we can see why. About one customer in ten changes their mind for no
# reason at all. Here is how much of the weight those few come to hold.

# %% tags=["experiment"]
fickle = train.comes_back != true_comes_back(train.X)
w = np.full(300, 1 / 300)
for stump, _ in adaboost_fit(make_stump, train.X, train.comes_back, 100):
    w = np.array(adaboost_step(train.comes_back, stump.predict(train.X), w)[2])
print(f"{fickle.mean():.0%} of the customers hold {w[fickle].sum():.0%} of the final weight.")

# %% [markdown] tags=["written"] name="why_noise_gains_weight"
# Why does AdaBoost move weight to the customers who changed their minds? What does that mean for
# the stumps of the later rounds, and what would you do about it? Answer in three or four sentences.

# %% [markdown]
# ## 4. How good is the ranking?
#
# The owner has a few vouchers for the customers least likely to return, and has not decided how
# many. What matters now is the *order* of the scores, wherever the line is drawn.
#
# Lower a threshold from the top score to the bottom, and call everyone above it a returner. Plot
# the share of true returners above it (the true positive rate) against the share of the others
# above it (the false positive rate). This is the **ROC curve**. It steps up for each returner that
# the threshold passes, and right for each of the others.
#
# Take one step to the right. The curve's height there is the share of returners who outscore that
# customer. The area under the curve, the **AUC**, is the mean of those heights. So with $P$
# returners and $N$ others,
#
# $$\text{AUC} = \frac{\text{pairs that the returner wins} + \text{pairs tied} / 2}{P N} .$$
#
# A tie makes a diagonal step, which is where the half comes from. A perfect ranking scores 1, and
# guessing about 0.5.
#
# **On paper.** Two returners score 0.5 and 0.8, and two others 0.1 and 0.5. Of the four pairs, the
# returner wins three and ties one. The AUC is 3.5 / 4 = 0.875.
#
# Write it without scikit-learn's `roc_auc_score` and `roc_curve`.
#
# <details><summary>Hint: visiting every pair</summary>
#
# Split the scores by label first. Two loops will do. For more speed, compare a column of shape
# (P, 1) with a row of shape (N,), and NumPy makes the whole table of pairs.
#
# </details>

# %% tags=["exercise"]
from reference import roc_auc

# %% tags=["experiment"]
ensemble = adaboost_fit(make_stump, train.X, train.comes_back, 100)
rankings = {}
for k in (1, 3, 100):
    scores = np.array(adaboost_scores(ensemble[:k], test.X))
    rankings[f"after round {k}: AUC {roc_auc(test.comes_back, scores):.2f}"] = scores
plots.roc_curves(test.comes_back, rankings)

# %% [markdown]
# **What to notice.** A single stump gives only two scores, so its curve has one corner and an area
# of 0.69. More stumps give finer grades of confidence, and the area rises to 0.84. Nobody can reach
# 1 here: the customers who change their minds hold even the true rule to about 0.90.
#
# ## 5. Boosting the tip
#
# How much will a customer tip? For a number there is a more direct way to mend mistakes: predict
# them. Begin by guessing the mean tip for everyone, $F_0 = \bar y$. In round $t$, fit a model $h_t$
# to the **residuals** of the whole ensemble so far, and add a share $\eta$ of its correction:
#
# $$r_i = y_i - F_{t-1}(x_i), \qquad F_t = F_{t-1} + \eta\, h_t .$$
#
# Why is this called **gradient boosting**? The slope of the squared error $(y_i - F)^2$ with
# respect to the prediction $F$ is $-2 r_i$. So the residuals point downhill, and each round is a
# step of gradient descent on the predictions themselves. The model $h_t$ carries that step over to
# customers whom we have not met.
#
# In *stochastic* gradient boosting, each model learns from a fresh random share of the rows, drawn
# without replacement. Its correction still applies to every row.
#
# **On paper.** Four tips are 1, 3, 6 and 10, the stumps split the first two from the last two, and
# $\eta = 0.5$. Everyone starts at 5.
#
# | Round | Residuals | The stump predicts | Predictions afterwards |
# |:--|:--|:--|:--|
# | 1 | −4, −2, 1, 5 | −3, −3, 3, 3 | 3.5, 3.5, 6.5, 6.5 |
# | 2 | −2.5, −0.5, −0.5, 3.5 | −1.5, −1.5, 1.5, 1.5 | 2.75, 2.75, 7.25, 7.25 |
#
# <details><summary>Hint: what to keep between rounds</summary>
#
# One array of floats with an entry for every row: either the predictions so far or the residuals.
# Beware that an array made "like" an integer `y` holds integers too.
#
# </details>
# <details><summary>Hint: drawing the rows</summary>
#
# Draw row numbers, so that the same ones can pick from both `X` and the residuals. Read about
# `rng.choice`, and mind its defaults, or about `rng.permutation`.
#
# </details>

# %% tags=["exercise"]
from reference import gradient_boost_fit

# %% tags=["experiment"]
rng = np.random.default_rng(0)
start, stumps = gradient_boost_fit(make_tip_stump, train.X, train.tip, 100, 0.3, 1.0, rng)
print(f"Everyone starts at ${start:.2f}.")
sizes = [np.abs(stump.predict(train.X)).mean() for stump in stumps]
plots.questions(stumps, train.feature_names, sizes, "mean size of the stump's output ($)")

# %% [markdown]
# **What to notice.** The large effects come first: the order, the wait, the loyalty card and the
# hour. A stump may ask what an earlier one asked, since only 30% of each correction was applied.
# The outputs dwindle as less is left to explain.
#
# ## 6. Adding up the corrections
#
# To predict a new customer's tip, unroll the rule $F_t = F_{t-1} + \eta\, h_t$ back to the start:
#
# $$F_T(x) = F_0 + \eta \sum_{t=1}^{T} h_t(x) .$$
#
# This is a sum, where bagging took a mean: each model predicts only what the others left over.
#
# **On paper.** For the first customer in the table, $5 + 0.5 \cdot (-3 - 1.5) = 2.75$.
#
# <details><summary>Hint: no models at all</summary>
#
# Begin with an array that has one entry for each row of `X`, and the empty list needs no special
# treatment.
#
# </details>

# %% tags=["exercise"]
from reference import gradient_boost_predict

# %% tags=["experiment"]
rounds, errors = [1, 2, 5, 10, 20, 50, 100, 300], {}
for rate, share in [(1.0, 1.0), (0.3, 1.0), (0.3, 0.8), (0.02, 1.0)]:
    rng = np.random.default_rng(0)
    start, stumps = gradient_boost_fit(make_tip_stump, train.X, train.tip, 300, rate, share, rng)
    tips = [gradient_boost_predict(start, stumps[:k], test.X, rate) for k in rounds]
    errors[f"rate {rate}, {share:.0%} of the rows"] = np.mean((np.array(tips) - test.tip) ** 2, 1)
plots.by_round(rounds, errors, "test MSE (squared dollars)", best=BEST_MSE)

# %% [markdown]
# **What to notice.** A rate of 1 is quickest at first, but levels off higher than a rate of 0.3,
# and then creeps back up. A rate of 0.02 is still on its way down after 300 rounds. Drawing 80% of
# the rows changes little here: it is a setting worth trying, with no promise of a gain.
#
# The dashed line is the noise: the part of a tip that no feature explains. No curve reaches it. One
# reason is that a sum of stumps treats each feature by itself, while in our shop the loyalty card
# adds more to the tip on a large order than on a small one.

# %% [markdown] tags=["written"] name="rate_and_rounds"
# Explain why the rates 0.02 and 1 both end with a higher test error than 0.3. Then explain why too
# many rounds can harm boosting, when too many members do no harm to bagging. Use four or five
# sentences.

# %% [markdown]
# ## 7. The same with scikit-learn
#
# `sklearn.ensemble` has both methods, as `AdaBoostClassifier` and `GradientBoostingRegressor`, and
# `sklearn.metrics` has the two scores. The regressor can also borrow the forest's trick, and let
# each node choose among a random share of the features. Put your imports inside the function.
#
# **On paper.** Half the customers have a card and tip 6, and the rest tip 2. The mean misses
# everyone by 2. Each stump finds the card, and the default learning rate of 0.1 removes a tenth of
# what is left. After two rounds the RMSE is $2 \cdot 0.9^2 = 1.62$.
#
# <details><summary>Hint: finding the settings</summary>
#
# Read `help` on both classes. They do not have the same default depth. The regressor takes shares
# of rows and of features as floats.
#
# </details>
# <details><summary>Hint: what the AUC needs</summary>
#
# Scores, not labels. `predict_proba` has a column for each class.
#
# </details>

# %% tags=["exercise"]
from reference import sklearn_boosting

# %% tags=["experiment"]
X, tip, comes_back = (np.concatenate([train[part], test[part]]) for part in range(3))
rounds = [1, 3, 10, 30, 100, 300]
aucs, rmses = zip(*[sklearn_boosting(X, comes_back, tip, 300, k) for k in rounds], strict=True)
print(f"AUC after 100 rounds: {aucs[4]:.2f}. RMSE after 300 rounds: ${rmses[5]:.2f}.")
plots.scores_by_round(rounds, aucs, rmses)

# %% [markdown]
# **What to notice.** After 100 rounds the AUC is 0.84, as yours was: it is the same algorithm. By
# 300 rounds it has begun to overfit. The regressor is still improving by then. Its rate is only
# 0.1, and 20% of seven features rounds down to one, so each stump must use whichever it draws.
#
# ## What you have learnt
#
# - Boosting adds weak models in turn, each aimed at what the ensemble still gets wrong.
# - AdaBoost aims by reweighting the rows, and gives better models more say. Wrong labels attract
#   weight too.
# - Gradient boosting aims by fitting residuals, which is gradient descent on the predictions.
# - The AUC is the share of pairs that are ranked correctly, and needs no threshold.
# - A smaller learning rate needs more rounds, and more rounds can overfit.
#
# We chose rates and rounds by eye, and peeked at the test customers to do it. The last assignment
# makes such choices properly.
