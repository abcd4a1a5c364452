"""The exact models beside PyMC, and at scale. It runs in the development environment.

PyMC is timed on its default run, once compiled. Errors are against the quadrature in truths.py.
"""

import logging
import os
import time
import tracemalloc
from collections.abc import Callable
from statistics import median

import numpy as np
import pymc as pm
import truths
from report import OURS, against, amount, table, under, verdict

import bayesdocs as bd
from bayesdocs.data import penguins, schools, shuttle

MASS, FLIPPER = penguins["body_mass_g"], penguins["flipper_length_mm"] - 200
DAMAGED, WARMTH = shuttle["damaged_rings"] > 0, shuttle["temperature_f"] - 70
RUNS = 5


def normal(mean: float, sd: float) -> bd.Normal:
    return bd.Normal(mean=mean, sd=sd)


def our_penguins():
    priors = {"intercept": normal(4000, 1000), "slope": normal(0, 50)}
    priors["sigma"] = bd.HalfNormal(sd=500)
    return bd.regression(MASS, {"slope": FLIPPER}, priors=priors)


def their_penguins():
    line = pm.Normal("intercept", 4000, 1000) + pm.Normal("slope", 0, 50) * FLIPPER
    pm.Normal("mass", line, pm.HalfNormal("sigma", 500), observed=MASS)


def our_shuttle():
    priors = {"intercept": normal(0, 2.5), "slope": normal(0, 0.25)}
    return bd.logistic_regression(DAMAGED, {"slope": WARMTH}, priors=priors)


def their_shuttle():
    log_odds = pm.Normal("intercept", 0, 2.5) + pm.Normal("slope", 0, 0.25) * WARMTH
    pm.Bernoulli("damaged", logit_p=log_odds, observed=DAMAGED)


def our_schools():
    rows = zip(*schools.values(), strict=True)
    groups = {name: bd.SampleMean(mean=effect, se=se) for name, effect, se in rows}
    fit = bd.pool(groups, mean=normal(0, 5), spread=bd.HalfCauchy(scale=5))
    return dict(fit) | dict(fit.groups)


def their_schools():
    true = pm.Normal("mean", 0, 5) + pm.HalfCauchy("spread", 5) * pm.Normal("z", shape=8)
    pm.Normal("effects", true, schools["se"], observed=schools["effect"])


def summarised(beliefs) -> dict:
    """What a fit is for: each unknown's mean, SD and 95% interval."""
    return {name: (each.mean, each.sd, *each.interval(0.95)) for name, each in beliefs.items()}


def timed(work: Callable, *args) -> tuple[float, object]:
    start = time.perf_counter()
    result = work(*args)
    return time.perf_counter() - start, result


def sampled(build: Callable, seed: int):
    with pm.Model():
        build()
        return pm.sample(random_seed=seed, progressbar=False)


def worst_miss(found: dict, truth: dict) -> float:
    """The largest error in a mean or an SD, in posterior SDs."""
    return max(max(abs(np.subtract(found[name][:2], t))) / t[1] for name, t in truth.items())


def compare(ours: Callable, theirs: Callable, truth: dict) -> tuple[list[str], list[str]]:
    summarised(ours()), sampled(theirs, 0)  # SciPy loads, and PyMC compiles
    our_runs, their_runs = [], []
    for seed in range(RUNS):  # in turns, so that a busy moment falls on both alike
        their_runs.append(timed(sampled, theirs, seed + 1))
        our_runs += [timed(lambda: summarised(ours())) for _ in range(10)]
    we, they = (median(seconds for seconds, _ in runs) for runs in (our_runs, their_runs))
    exact = our_runs[0][1]
    draws = [{name: bd.from_arviz(run)[name] for name in truth} for _, run in their_runs]
    our_miss = worst_miss(exact, truth)
    their_miss = median(worst_miss(summarised(run), truth) for run in draws)
    gap = max(abs(exact[k][0] - run[k].mean) / run[k].mean_error for run in draws for k in run)
    return (
        [amount(1000 * we, "ms"), amount(they, "s"), *against(we, they, 100)],
        [
            *(f"{our_miss:.0e}", f"{their_miss:.0e}", verdict("Closer", our_miss < their_miss)),
            *(f"{gap:.1f}", verdict("4", gap < 4)),
        ],
    )


def at_scale() -> list[list[str]]:
    random = np.random.default_rng(1)
    columns = {f"x{i}": random.normal(size=100_000) for i in range(10)}
    outcome = sum(columns.values()) + random.normal(size=100_000)
    priors = dict.fromkeys(["intercept", *columns], normal(0, 5)) | {"sigma": bd.HalfNormal(sd=5)}
    rows = []
    for what, chosen in ("flat", None), ("with priors", priors):

        def fit(chosen=chosen):
            return summarised(bd.regression(outcome, columns, priors=chosen))

        name = f"Regression of 100,000 rows and 10 predictors, {what}"
        rows.append([name, *under(timed(fit)[0], 1, "s")])
        tracemalloc.start()
        fit()
        peak = tracemalloc.get_traced_memory()[1] + 11 * outcome.nbytes
        rows.append(["Its peak memory, data included", *under(peak / 1e6, 300, "MB")])
        tracemalloc.stop()
    cases = list(zip(random.beta(8, 20, 1000), random.integers(5, 500, 1000), strict=True))
    kinds = {
        "means": lambda p, n: bd.SampleMean(mean=random.normal(p, n**-0.5), se=n**-0.5),
        "shares": lambda p, n: bd.Binomial(successes=random.binomial(n, p), trials=n),
        "rates": lambda p, n: bd.Poisson(count=random.poisson(n * p), exposure=n),
    }
    means = normal(0, 1), bd.Beta(1, 1), bd.Gamma(shape=1, rate=1)
    for (kind, make), mean in zip(kinds.items(), means, strict=True):
        groups = {name: make(*case) for name, case in enumerate(cases)}

        def pooled(groups=groups, mean=mean):
            fit = bd.pool(groups, mean=mean, spread=bd.HalfNormal(sd=0.2))
            return summarised(fit), fit.pooled_means

        rows.append([f"1,000 groups' {kind} pooled", *under(timed(pooled)[0], 1, "s")])
    return rows


def main() -> None:
    logging.getLogger("pymc").setLevel(logging.CRITICAL)
    results = {
        "Penguins": compare(our_penguins, their_penguins, truths.line(FLIPPER, MASS)),
        "Shuttle": compare(our_shuttle, their_shuttle, truths.logistic(WARMTH, DAMAGED)),
        "Schools": compare(
            our_schools, their_schools, truths.pooled(schools["effect"], schools["se"])
        ),
    }
    times, misses = ([[name, *rows[i]] for name, rows in results.items()] for i in (0, 1))
    print(table(["Time to an answer", OURS, "PyMC", "Ratio", "Target"], times), end="\n\n")
    headers = [
        "Worst error, in SDs",
        OURS,
        "PyMC",
        "Target",
        "Gap, in Monte Carlo errors",
        "Target",
    ]
    print(table(headers, misses), end="\n\n")
    print(table(["What", OURS, "Target"], at_scale()), end="\n\n")
    print(f"PyMC {pm.__version__}. The load average at the end was {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
