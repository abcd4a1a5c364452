"""The tool that works a Bayes table for hypotheses that the reader names."""

from itertools import product
from typing import Any

import numpy as np

from ...inference import Between, Discrete, Likelihood, bayes_factor
from ..plots import bars
from ..plots.plot import joined
from ..tables import bayes_table
from ..text import Text, as_probability, either, words
from . import tool as t
from .tool import Field

MOST_ROWS = 20
COLUMNS = {"name": "Name", "prior": "Prior", "rival": "Prior B", "likelihood": "Likelihood"}
EXAMPLE: list[tuple[str | float, ...]] = [
    ("Fair coin", 0.5, 0.99, 0.125),
    ("Two-headed", 0.5, 0.01, 1),
]
UPDATE = """total = sum(weights.values())
prior = Discrete({name: weight / total for name, weight in weights.items()})
"""


def table_tool() -> dict[str, Any]:
    fields = {"focus": Field("Hypothesis to report on", 1)}
    for row in range(1, MOST_ROWS + 1):
        starts = EXAMPLE[row - 1] if row <= len(EXAMPLE) else ("", 0, 0, 0)
        for (column, label), start in zip(COLUMNS.items(), starts, strict=True):
            rules = () if column == "name" else (t.NOT_NEGATIVE, t.MODERATE)
            fields[f"{column}{row}"] = Field(f"{label} of hypothesis {row}", start, rules)
    typed = t.stand_ins(fields)
    cases = {
        f"{count},{priors}": _case(range(1, count + 1), ["prior", "rival"][:priors], typed)
        for count, priors in product(range(2, MOST_ROWS + 1), (1, 2))
    }
    return t.tool(fields, ("rows", "priors"), cases, columns=COLUMNS, most=MOST_ROWS)


def _case(rows: range, priors: list[str], typed: Any) -> dict[str, Any]:
    def by_name(column: str) -> str:
        return "{\n" + "".join(f"    $name{row}: ${column}{row},\n" for row in rows) + "}"

    given = f"data = Likelihood({by_name('likelihood')})\n"
    labels = t.RIVALS if len(priors) > 1 else ("The prior",)
    checks, tables, warnings, reports, code, after = [], [], [], [], [], []
    for column, label in zip(priors, labels, strict=False):
        step = f"weights = {by_name(column)}\n{UPDATE}"
        names = t.run(given + step, typed)
        prior, data, total = names["prior"], names["data"], names["total"]
        allowed = (np.stack(prior.probs) > 0) & (np.stack(list(data.likelihoods.values())) > 0)
        checks += [
            [f"{column}1", total > 0, "cannot be 0 when all the others are 0"],
            ["likelihood1", np.sum(allowed) > 0, "is one of too many zeros: each product is 0"],
        ]
        heading = label if len(priors) > 1 else "Hypothesis"
        tables.append(t.rows_of(bayes_table(prior, data, heading=heading)))
        rescaled = words("{} adds to {}, so it has been rescaled to add to 1. ", label, total)
        warnings.append(either(abs(total - 1) > 1e-9, rescaled, ""))
        before, now, factor = _focus(prior, data, typed["focus"])
        reports.append(_report(label.lower() if len(priors) == 1 else label, before, now, factor))
        printed = 'print("Bayes factor:", bayes_factor(prior, data, $chosen))'
        last = either(t.has_factor(factor, before), printed, t.NO_FACTOR)
        code.append(words("{}print(bayes_table(prior, data))\n{}", step, last))
        after.append((now, prior.update(data)))
    stages = {"Prior": prior, "Posterior": after[0][1]}
    rivals = {
        f"Posterior {label[-1]}": each for label, (_, each) in zip(labels, after, strict=False)
    }
    columns = ["name", *priors, "likelihood"]
    headline = words("$chosen: probability {}", as_probability(after[0][0]))
    return {
        "fields": ["focus", *(f"{column}{row}" for row in rows for column in columns)],
        "checks": checks,
        "plot": bars(rivals if len(priors) > 1 else stages).spec,
        "tables": tables,
        "headline": words("From prior A. {}", headline) if len(priors) > 1 else headline,
        "warning": joined(warnings, ""),
        "report": words("We compared {} hypotheses. {}", len(rows), joined(reports, " ")),
        "code": words("{}\n{}", t.IMPORTS + given, joined(code, "\n\n")),
    }


def _focus(prior: Discrete, data: Likelihood, row: Any) -> tuple[Any, Any, Any]:
    """A symbol cannot pick a name, so number the hypotheses and claim that the number is `row`."""
    numbered = Discrete(dict(enumerate(prior.probs, start=1)))
    evidence = Likelihood(dict(enumerate(data.likelihoods.values(), start=1)))
    claim = Between(row, row)
    factor = bayes_factor(numbered, evidence, claim)
    return numbered.prob(claim), numbered.update(evidence).prob(claim), factor


def _report(prior: str, before: Any, now: Any, factor: Any) -> Text:
    return words(
        "Under {}, the probability of “$chosen” was {} before the data, and is now {}.{}",
        *(prior, as_probability(before), as_probability(now)),
        t.about_factor(factor, before, "the rest together"),
    )
