# %% [markdown]
# # Gradient descent

# %% tags=["setup"]
import numpy as np

from coffeeshop.data import standardized_customers

X, tip, true_coefficients, names = standardized_customers()

# %% tags=["exercise"]
from reference import loss_fn

# %% tags=["experiment"]
print(loss_fn(X, tip, np.ones(4)))

# %% [markdown] tags=["written"] name="why_square"
# Why square the residuals?
