"""The library beside its peers. It runs in the peers' environment, so all share one NumPy."""

import math
import random
import subprocess
import sys
import time
import timeit
from statistics import median

import numpy as np
from report import OURS, against, amount, table

from bayesdocs import Beta, Binomial, Chains, metropolis

# Each has a Beta(2, 3) prior and sees 11 successes in 27. empiricaldist has only tables, so it gets
# 101 hypotheses. PreliZ and SciPy have no update, so their user adds the counts.
CALLS = {
    OURS: {
        "import": "from bayesdocs import Above, Beta, Binomial, Discrete, Grid",
        "prior": "Beta(2, 3)",
        "Update": "prior.update(Binomial(successes=11, trials=27))",
        "Probability": "posterior.prob(Above(0.5))",
        "Interval": "posterior.interval(0.95)",
        "grid": "result = Discrete.uniform(grid).update(Binomial(successes=11, trials=27)).mean",
    },
    "PreliZ": {
        "import": "import preliz as pz",
        "prior": "pz.Beta(2, 3)",
        "Update": "pz.Beta(prior.alpha + 11, prior.beta + 16)",
        "Probability": "1 - posterior.cdf(0.5)",
        "Interval": "posterior.eti(0.95, fmt='none')",
        "grid": "w = pz.Binomial(27, grid).pdf(11); result = (grid * w).sum() / w.sum()",
    },
    "empiricaldist": {
        "import": "from empiricaldist import Pmf",
        "prior": "Pmf((p := np.linspace(0, 1, 101)) * (1 - p) ** 2, p)",
        "Update": "(new := prior * (p**11 * (1 - p) ** 16), new.normalize())[0]",
        "Probability": "posterior.prob_gt(0.5)",
        "Interval": "posterior.credible_interval(0.95)",
        "grid": "w = Pmf(grid**11 * (1 - grid) ** 16, grid); w.normalize(); result = w.mean()",
    },
    "scipy.stats": {
        "import": "from scipy import stats",
        "prior": "stats.beta(2, 3)",
        "Update": "stats.beta(prior.args[0] + 11, prior.args[1] + 16)",
        "Probability": "posterior.sf(0.5)",
        "Interval": "posterior.interval(0.95)",
        "grid": "w = stats.binom.pmf(11, 27, grid); result = (grid * w).sum() / w.sum()",
    },
}
ROWS = {
    **{name: (name, "µs") for name in ("Update", "Probability", "Interval")},
    "grid": ("A 10,000-point grid: build, update, mean", "µs"),
    "import": ("Import and a first probability, in a new process", "ms"),
}
# The other families and questions, against the fastest peer alone.
BELIEFS = """
beta, normal, gamma = Beta(13, 19), Normal(mean=7.0, sd=0.5), Gamma(shape=123, rate=201)
B, N, G = pz.Beta(13, 19), pz.Normal(7.0, 0.5), pz.Gamma(123, 201)
"""
OTHERS = {
    "Normal update": (
        "normal.update(SampleMean(mean=7.1, se=0.55))",
        "pz.Normal((N.mu / N.sigma**2 + 7.1 / 0.55**2) / (w := N.sigma**-2 + 0.55**-2), w**-0.5)",
    ),
    "Gamma update": (
        "gamma.update(Poisson(count=3, exposure=2))",
        "pz.Gamma(G.alpha + 3, G.beta + 2)",
    ),
    "Normal probability": ("normal.prob(Above(7.2))", "1 - N.cdf(7.2)"),
    "Gamma probability": ("gamma.prob(Below(0.6))", "G.cdf(0.6)"),
    "Beta probability of a range": ("beta.prob(Between(0.4, 0.5))", "B.cdf(0.5) - B.cdf(0.4)"),
    "Normal interval": ("normal.interval(0.9)", "N.eti(0.9, fmt='none')"),
    "Gamma interval": ("gamma.interval(0.9)", "G.eti(0.9, fmt='none')"),
    "Beta highest-density interval": ("beta.hdi(0.9)", "B.hdi(0.9, fmt='none')"),
}


def microseconds(code: str, names: dict) -> float:
    """Batches are short, so that some run with no interruption."""
    timer = timeit.Timer(code, globals=names)
    count = math.ceil(0.001 / min(timer.repeat(3, 1)))
    return min(timer.repeat(50, count)) / count * 1e6


def import_time(statement: str) -> float:
    code = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return 1000 * min(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)
    )


def measure(calls: dict[str, str]) -> dict[str, float]:
    names = {"np": np, "grid": np.linspace(0, 1, 10_000)}
    exec("{import}; prior = {prior}; posterior = {Update}; {grid}".format(**calls), names)
    # Loose enough for 101 hypotheses, but a call that answers another question fails.
    answers = [eval(calls["Probability"], names), *eval(calls["Interval"], names), names["result"]]
    np.testing.assert_allclose(answers, [0.1405, 0.2455, 0.5781, 12 / 29], atol=0.015)
    times = {row: microseconds(calls[row], names) for row in ROWS if row != "import"}
    # Importing alone would flatter a library that puts off loading its parts.
    first = "{import}; import numpy as np; prior = {prior}; posterior = {Update}; {Probability}"
    first = first.format(**calls)
    return times | {"import": import_time(first)}


def others() -> str:
    names, rows = {}, []
    exec(f"from bayesdocs import *; import preliz as pz{BELIEFS}", names)
    for what, calls in OTHERS.items():
        ours, theirs = (eval(call, names) for call in calls)
        if "update" in what:
            ours, theirs = (ours.mean, ours.sd), (theirs.mean(), theirs.std())
        np.testing.assert_allclose(ours, theirs, atol=1e-3)
        ours, theirs = (microseconds(call, names) for call in calls)
        rows.append([what, amount(ours, "µs"), amount(theirs, "µs"), f"{theirs / ours:.1f}×"])
    return table(["Other calls", OURS, "PreliZ", "Ratio"], rows)


def plain_loop(chains: int, seed: int) -> np.ndarray:
    """Metropolis as a student would write it, with the library's step, warm-up and length."""

    def log_height(p: float) -> float:
        return 12 * math.log(p) + 18 * math.log(1 - p) if 0 < p < 1 else -math.inf

    chance, paths = random.Random(seed), []
    for _ in range(chains):
        here, height, path = 0.5, log_height(0.5), []
        for _ in range(2500):
            new = log_height(proposal := here + chance.gauss(0, 0.2))
            if chance.random() < math.exp(min(new - height, 0)):
                here, height = proposal, new
            path.append(here)
        paths.append(path)
    return np.array(paths)


def our_sampler(chains: int, seed: int) -> np.ndarray:
    data = Binomial(successes=11, trials=27)
    return metropolis(Beta(2, 3), data, step=0.2, chains=chains, seed=seed).path


def samples_a_second(sampler, chains: int, seed: int) -> float:
    start = time.perf_counter()
    path = sampler(chains, seed)
    seconds = time.perf_counter() - start
    return Chains(None, None, None, None, path, warm_up=500).effective_sample_size / seconds


def main() -> None:
    times, rows = {name: measure(calls) for name, calls in CALLS.items()}, []
    for row, (what, unit) in ROWS.items():
        ours, *theirs = (each[row] for each in times.values())
        rows.append(
            [what, *(amount(t, unit) for t in (ours, *theirs)), *against(ours, min(theirs), 2)]
        )
    print(table(["What", *CALLS, "Against the fastest", "Target"], rows), end="\n\n")
    print(others(), end="\n\n")
    rows = []
    for chains in (4, 100):
        ours, plain = (
            median(samples_a_second(sampler, chains, seed) for seed in range(5))
            for sampler in (our_sampler, plain_loop)
        )
        rows.append([f"{chains} chains", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.2f}×"])
    print(table(["Metropolis: effective samples a second", OURS, "Plain loop", "Ratio"], rows))


if __name__ == "__main__":
    main()
