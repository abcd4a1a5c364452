# %% [markdown]
# # A Bayes table in Python
#
# [Lesson 4](../lessons/bayes-tables.md) updates a belief by hand, in four steps. Each step is one
# line of Python. We write those lines, wrap them in a function, and then see how a lot of data
# breaks it.
#
# Read it here, or download the notebook and [run it yourself](../reference/authoring.md#running).

# %%
import numpy as np

import bayesdocs as bd

# %% [markdown]
# ## Two columns go in
#
# Three made-up hypotheses compete to explain some data. A NumPy array holds a column of the table,
# with one entry for each hypothesis. The priors add to 1. The likelihoods need not, because each
# is worked out under a different hypothesis.

# %%
names = ["A", "B", "C"]
prior = np.array([0.5, 0.3, 0.2])
likelihood = np.array([0.1, 0.4, 0.15])

# %% [markdown]
# ## Multiply, then normalise
#
# Arithmetic on arrays works entry by entry, so one `*` multiplies every row. Dividing by the total
# makes the products add to 1.
#
# $$\text{posterior} = \frac{\text{prior} \times \text{likelihood}}{\text{total}}$$

# %%
product = prior * likelihood
posterior = product / product.sum()

print("product  ", product)
print("total    ", product.sum().round(3))
print("posterior", posterior)

# %% [markdown]
# ## Check it
#
# The course's library does the same update. An `assert` stops the notebook if its claim is false,
# so silence means agreement. We compare with `np.allclose`, because a computer's decimals carry
# tiny rounding errors. `dict(zip(...))` pairs each name with its number.

# %%
belief = bd.Discrete(dict(zip(names, prior, strict=True)))
data = bd.Likelihood(dict(zip(names, likelihood, strict=True)))
assert np.allclose(posterior, belief.update(data).probs)

bd.bayes_table(belief, data)

# %% figure="before-and-after" caption="Belief moves towards the best predictor of the data."
bd.bars(belief, data)

# %% [markdown]
# ## More hypotheses, more data
#
# Nothing in those lines depends on there being three rows. Here are eleven candidates for a coin's
# chance of heads, $\pi$. We take the flips to be independent once $\pi$ is given, so after each
# flip the posterior becomes the next prior.


# %%
def update(prior, likelihood):
    product = prior * likelihood
    return product / product.sum()


pi = np.linspace(0, 1, 11)  # 0, 0.1, ..., 1
even = np.ones(len(pi)) / len(pi)

coin = even
for flip in "HHTH":
    coin = update(coin, pi if flip == "H" else 1 - pi)

all_at_once = update(even, pi**3 * (1 - pi))
assert np.allclose(coin, all_at_once)

# %% figure="four-flips" caption="The posterior after H, H, T, H. Both ends are ruled out."
bd.bars(dict(zip(pi.round(2), coin, strict=True)), x="π", y="Probability")

# %% [markdown]
# ## When the numbers get too small
#
# The chance of any one long sequence of flips is tiny. Below about $10^{-323}$ the computer
# stores it as 0, and we would be dividing 0 by 0.

# %%
heads, tails = 1300, 700
inner = pi[1:-1]  # without 0 and 1, which the flips rule out

print(inner**heads * (1 - inner) ** tails)

# %% [markdown]
# Logarithms turn multiplying into adding, and stay a comfortable size. `np.log` takes them, and
# `np.exp` turns them back. In between we subtract the largest log from them all. That divides every
# product by the same number, which normalising would undo anyway. A hopeless candidate may still
# come out as 0, but the total cannot.

# %%
log_product = np.log(even[1:-1]) + heads * np.log(inner) + tails * np.log(1 - inner)
scaled = np.exp(log_product - log_product.max())
many = scaled / scaled.sum()

flips = bd.Binomial(successes=heads, trials=heads + tails)
assert np.allclose(many, bd.Discrete.uniform(inner).update(flips).probs)

bd.table(["π", "Posterior"], list(zip(inner.round(2), many, strict=True)))

# %% [markdown]
# ## Things to try
#
# 1. Multiply `likelihood` by 100. Which columns change?
# 2. Give hypothesis B a prior of 0, and share its probability between the others. Can any
#    likelihood bring it back?
# 3. Reorder the flips in `"HHTH"`. Predict whether the `assert` will still pass.
# 4. Work out the share of heads in those 2,000 flips. Is it one of the candidates? Change 11 to
#    101 in `np.linspace`, and see where the posterior goes.
