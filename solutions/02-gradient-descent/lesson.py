# %% [markdown]
# # 2. Gradient descent
#
# In assignment 1 you found the best line through the shop's tips by solving one system of
# equations. Most models have no such shortcut. They are fitted by starting anywhere, asking which
# way is downhill, and taking a small step, over and over. Today you build that method, on a
# problem whose answer you already know.
#
# **Goals.** Measure a model's error with a loss, derive the loss's gradient, check a gradient
# numerically, and choose a learning rate that neither crawls nor explodes.
#
# **You need** assignment 1, NumPy's `@`, and the chain rule. **Time:** about two hours.
#
# **How it works**
# - Fill in each function, run its cell, and then run the check beneath it.
# - The check runs the public cases. Hidden cases test the rest of the docstring, so read all of it.
# - Write your answers to the two written questions, save, and hand in this notebook.
#
# Never change an argument inside a function: the caller still needs it.

# %% tags=["setup"]
import numpy as np

from coffeeshop.data import standardized_customers
from coffeeshop.plots import descent as plots

X, tip, true_coefficients, names = standardized_customers()

# %% [markdown]
# These are the same fifty customers, already prepared. `X` has a row for each, and four columns:
# ones, then order total, age and rain. Those three and `tip` are in **standard units**, with mean
# 0 and standard deviation 1. A model is a vector `b` of four coefficients, and predicts `X @ b`.
#
# ## 1. How wrong is a guess?
#
# The owner thinks that tips follow the order total. The barista thinks that they follow age. To
# settle it, we need one number that says how badly a model does.
#
# Customer $i$ has a **residual** $r_i = y_i - \sum_j X_{ij} b_j$: the tip minus the prediction. If
# we added residuals as they are, a miss above would cancel a miss below. So we square them first,
# and get the **sum of squared errors**:
#
# $$\mathrm{SSE}(b) = \sum_{i=1}^n r_i^2$$
#
# Some books divide by $n$ or by 2. The best $b$ is the same, but the numbers are not, and this
# course uses the plain sum.
#
# **On paper.** Take $b = (1, 2)$ and three customers.
#
# | Row of $X$ | Tip $y$ | Prediction | Residual | Squared |
# |:--|:--|:--|:--|:--|
# | (1, 0) | 2 | 1 | 1 | 1 |
# | (1, 1) | 3 | 3 | 0 | 0 |
# | (1, 2) | 3 | 5 | −2 | 4 |
#
# The SSE is 5.
#
# <details><summary>Hint</summary>
#
# Work from the table's left to its right. Each column is one operation on a whole array, and each
# should have shape `(n,)`. The first column of `X` needs no special care.
#
# </details>

# %% tags=["exercise"]
from reference import loss_fn

# %% [markdown]
# Try the owner's theory: vary the coefficient of the order total, and hold the others at 0.

# %% tags=["experiment"]
slopes = np.linspace(-0.5, 2, 251)
plots.loss_along(slopes, [loss_fn(X, tip, np.array([0, s, 0, 0])) for s in slopes], "order")

# %% [markdown]
# **Notice** the parabola, with a single lowest point. At 0 the loss is 50, the cost of predicting
# the mean tip for everyone. The order total alone removes over half of that.
#
# Trying 251 values was easy for one coefficient. For all four it would take $251^4$, about four
# billion, tries. We need a sense of direction.
#
# ## 2. Which way is down?
#
# If the owner nudges one coefficient, does the loss rise or fall? Raising $b_j$ raises prediction
# $i$ at the rate $X_{ij}$, and so lowers its residual at that rate. By the chain rule,
#
# $$\frac{\partial\,\mathrm{SSE}}{\partial b_j} = \sum_i 2 r_i \frac{\partial r_i}{\partial b_j}
# = -2 \sum_i X_{ij}\, r_i$$
#
# That sum is column $j$ of $X$ times the residuals. Stack these slopes, one for each coefficient,
# and you have the **gradient**, which points in the direction where the loss rises fastest:
#
# $$\nabla \mathrm{SSE}(b) = -2 X^\top (y - Xb)$$
#
# **On paper.** The residuals above were (1, 0, −2). The column (1, 1, 1) gives
# $-2(1 + 0 - 2) = 2$, and the column (0, 1, 2) gives $-2(0 + 0 - 4) = 8$. The gradient is (2, 8).
# Both slopes are positive, so both coefficients should come down.
#
# <details><summary>Hint</summary>
#
# Follow the shapes. You have `n` residuals and want `d` slopes, so the matrix that multiplies
# them must have shape `(d, n)`. If you fill an array entry by entry, be sure that it holds floats.
#
# </details>

# %% tags=["exercise"]
from reference import sse_gradient

# %% [markdown]
# Let the owner and the barista both have a say. With two coefficients the loss is a landscape,
# which we can draw like a hiker's map.

# %% tags=["experiment"]
two = X[:, 1:3]
plots.downhill(lambda b: loss_fn(two, tip, b), lambda b: sse_gradient(two, tip, b), names[1:3])

# %% [markdown]
# **Notice** that the arrows, which show *minus* your gradient, cross the contours at right angles
# and lead into the bowl. They shorten as the ground flattens. At the bottom the gradient is 0, so
# $X^\top X b = X^\top y$: the normal equations of assignment 1. Both coefficients are well above 0
# there, so the owner and the barista were both right.
#
# ## 3. Can we trust the gradient?
#
# A gradient with a slip in it rarely crashes. It just trains badly. Before the shop relies on
# ours, we want a second opinion that uses no calculus.
#
# A slope is a rise over a run. Move entry $j$ up by a small step $h$, then down by $h$, and keep
# the other entries still. With $e_j$ for the vector that is 1 at position $j$ and 0 elsewhere,
#
# $$\frac{\partial f}{\partial b_j} \approx \frac{f(b + h e_j) - f(b - h e_j)}{2h}$$
#
# Why both sides? Taylor's theorem gives
# $f(b \pm h e_j) = f \pm h f' + \tfrac12 h^2 f'' \pm \tfrac16 h^3 f''' + \dots$
# Subtracting cancels $f''$, so this **central difference** is off by about $h^2 f'''/6$. A step to
# one side only would be off by about $h f''/2$, which is usually far more.
#
# **On paper.** For $f(b) = b^3$ at 2, with $h = 0.5$, the estimate is
# $(2.5^3 - 1.5^3) / 1 = 12.25$. The exact slope is 12.
#
# Write it yourself, without `scipy.optimize` or `scipy.differentiate`.
#
# <details><summary>Hint</summary>
#
# Each entry needs two new points, and both start from the original `b`. Try
# `a = np.array([2, 5]); a[0] = 2.25; print(a)` to see what an integer array does to a small step.
#
# </details>

# %% tags=["exercise"]
from reference import numerical_gradient

# %% [markdown]
# Check `sse_gradient` with steps of many sizes. For comparison, also check $\sum_j \sin b_j$, whose
# gradient is $\cos b$.

# %% tags=["experiment"]
point, steps = np.array([0.3, -0.2, 0.9, 0.4]), np.logspace(-12, -1, 12)
pairs = {
    "SSE": (lambda b: loss_fn(X, tip, b), np.array(sse_gradient(X, tip, point))),
    "sum of sines": (lambda b: np.sin(b).sum(), np.cos(point)),
}
errors = {
    label: [np.linalg.norm(numerical_gradient(f, point, h) - exact) for h in steps]
    for label, (f, exact) in pairs.items()
}
plots.step_errors(steps, errors)

# %% [markdown]
# **Notice** that smaller is not always better. Read the plot from right to left. For the sines, the
# error falls like $h^2$ until about $h = 10^{-5}$, and then climbs: subtracting two nearly equal
# numbers leaves mostly rounding error. The SSE is quadratic, so its $f'''$ is 0 and rounding is its
# only error. Large steps agree with your `sse_gradient` to ten decimal places or more, which is
# strong evidence that it is right.
#
# Why not always use the numerical gradient? It costs two evaluations of the loss for *each*
# coefficient. The formula gives them all for about the price of two.
#
# ## 4. Walking downhill
#
# Can the shop find its best model from a bad guess, with nothing but the slope underfoot? The
# gradient points uphill, so step against it, and repeat:
#
# $$b \leftarrow b - \eta\, \nabla \mathrm{SSE}(b)$$
#
# The **learning rate** $\eta$ sets how far each step goes. For small $\eta$, a step changes the
# loss by about $-\eta\, \lVert \nabla \mathrm{SSE} \rVert^2$, which is never positive.
#
# **On paper.** From $b = (1, 2)$ with gradient (2, 8), a rate of 0.1 leads to (0.8, 1.2). The
# residuals become (1.2, 1, −0.2), and the SSE falls from 5 to 2.48.
#
# <details><summary>Hint</summary>
#
# Call your `sse_gradient` and `loss_fn`. Each turn of the loop needs a fresh gradient, and records
# a loss only once it has moved. Remember that `-=` writes into the array on its left: whose array
# is that?
#
# </details>

# %% tags=["exercise"]
from reference import gradient_descent

# %% [markdown]
# Start with every coefficient at 1, and take 10,000 cautious steps. The data are simulated, so we
# can compare the result with the true coefficients, as well as with NumPy's least-squares fit.

# %% tags=["experiment"]
found, history = gradient_descent(X, tip, np.ones(4), 1e-5, 10_000)
least_squares = np.linalg.lstsq(X, tip)[0]
print(f"SSE after the first step: {history[0]:.3f}, and after the last: {history[-1]:.3f}")
plots.loss_curves({"rate 0.00001": history})
fits = {"descent": found, "least squares": least_squares, "truth": true_coefficients}
plots.coefficients(fits, names)

# %% [markdown]
# **Notice** that the loss falls from 124.023 to 2.055 and then stays there. Descent has matched
# least squares to three decimal places. Both are near the truth, but not on it.

# %% [markdown] tags=["written"] name="why_not_the_truth"
# Descent puts the coefficient of the order total at 0.667, and the truth is 0.646. Would a million
# more steps close that gap? Say where the gap comes from, and what would narrow it.

# %% [markdown]
# ## 5. How large a step?
#
# Ten thousand steps is a lot for four numbers. Be bolder.

# %% tags=["experiment"]
rates = (0.001, 0.01, 0.017, 0.019)
plots.loss_curves({f"rate {r}": gradient_descent(X, tip, np.ones(4), r, 40)[1] for r in rates})

# %% [markdown]
# **Notice** that 0.001 is slow, and that 0.01 is nearly at the bottom after one step. At 0.017
# progress is slower again, because each step overshoots and lands on the far side of the bowl. At
# 0.019 the loss falls at first, but in one direction every overshoot is larger than the last. That
# direction soon takes over, and the descent **diverges**.
#
# We can say where the limit lies. Along an eigenvector of $X^\top X$ with eigenvalue $\lambda$,
# each step multiplies the distance to the bottom by $1 - 2\eta\lambda$. That shrinks it only while
# $\eta < 1/\lambda$. Our largest $\lambda$ is 56.4, so the limit is 0.0177.
#
# All this was in standard units. Now stretch the rain column 60 times, to about its spread in
# millimetres. Give each version half of its own limiting rate, and start both from zeros.

# %% tags=["experiment"]
curves = {}
for label, data in {"standardized": X, "rain × 60": X * [1, 1, 1, 60]}.items():
    rate = 0.5 / np.linalg.eigvalsh(data.T @ data).max()
    curves[f"{label}, rate {rate:.2g}"] = gradient_descent(data, tip, np.zeros(4), rate, 200)[1]
plots.loss_curves(curves)

# %% [markdown] tags=["written"] name="why_standardize"
# The two versions can make exactly the same predictions, so their lowest loss is the same. Why
# does descent crawl on the stretched one, and why can you not cure that with a larger rate?

# %% [markdown]
# ## What you have learnt
#
# - A loss scores a model with one number, so fitting becomes a search for its minimum.
# - The gradient points uphill. Central differences check it, if the step is neither huge nor tiny.
# - With a suitable rate, descent finds the same fit as the normal equations.
# - Too small a rate crawls, and too large a rate diverges. Standardize before you descend.
#
# Next, the shop gets busy, and its customers stop following straight lines.
