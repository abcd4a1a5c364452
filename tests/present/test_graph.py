"""What Python encodes, web/graph/graph.ts must evaluate to the same values."""

import itertools
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import special

from bayesdocs.present.live.graph import Graph
from bayesdocs.present.live.trace import ARITHMETIC, ARRAY_FUNCTIONS, SPECIAL, Symbol, apply
from bayesdocs.present.text import Blank, Number, blank, decimals, either, settle, words

ROOT = Path(__file__).parents[2]
DRIVER = """
import "./bayesdocs/site/mkdocs/theme/assets/bayesdocs/special.js";
import { evaluate, resolve } from "./bayesdocs/web/graph/graph";
const { nodes, inputs, tree, hide } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const spell = (_, x) => (typeof x === "number" && !Number.isFinite(x) ? String(x) : x);
console.log(JSON.stringify(resolve(tree, evaluate(nodes, inputs), { hide }), spell));
"""
ANY = [0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 3, -7.3, 40, -40, 1e-9, 1e6, np.inf, -np.inf]
SHARES = [0, 1e-30, 1e-9, 0.0005, 0.025, 0.3, 0.4995, 0.5, 0.7, 0.975, 1 - 1e-9, 1]
SIZES = [0.01, 0.1, 0.5, 1, 2, 3.26, 14.26, 123, 1101, 300_000, 700_000, 1e6]
AMOUNTS = [0, 1e-9, *SIZES, 1050, 299_000, 1_001_000, np.inf]
FREEDOM = [1, 2, 2.5, 9, 252, 1e5, 1e9, np.inf]
DOMAINS = {
    "ndtri": [SHARES],
    "log_ndtr": [[*ANY, -29.9, -30, -1e6]],
    "logit": [SHARES],
    "gammaln": [AMOUNTS],
    "psi": [SIZES],
    "betaln": [SIZES, SIZES],
    "stdtr": [FREEDOM, ANY],
    "stdtrit": [FREEDOM, SHARES[1:-1]],
    **dict.fromkeys(["gammainc", "gammaincc"], (SIZES, AMOUNTS)),
    **dict.fromkeys(["gammaincinv", "gammainccinv"], (SIZES, SHARES)),
    **dict.fromkeys(["betainc", "betaincc", "betaincinv", "betainccinv"], (SIZES, SIZES, SHARES)),
}


@pytest.fixture(scope="module")
def in_javascript(tmp_path_factory):
    script = tmp_path_factory.mktemp("graph") / "driver.cjs"
    no_page = "--banner:js=const document = { currentScript: {} };"
    bundle = ["node_modules/.bin/esbuild", "--bundle", "--external:fs", f"--outfile={script}"]
    subprocess.run([*bundle, no_page], input=DRIVER, text=True, cwd=ROOT, check=True)

    def run(tree, inputs=None, hide=False):
        graph = Graph()
        job = {"tree": graph.encode(tree), "nodes": graph.nodes, "inputs": inputs, "hide": hide}
        text = json.dumps(job, allow_nan=False).encode()
        return json.loads(subprocess.check_output(["node", script], input=text, timeout=60))

    return run


def constant(values):
    """A symbol that the browser must compute with, and that can hold infinities."""
    return Symbol("positive", (np.array(values, dtype=float),), np.array(values, dtype=float))


@pytest.fixture(scope="module")
def elementwise(in_javascript):
    calls = {}
    for name in ARITHMETIC | SPECIAL:
        function = getattr(special if name in SPECIAL else np, name)
        values = ANY if name in SPECIAL else [*ANY, np.nan]
        points = np.array(list(itertools.product(*DOMAINS.get(name, [values] * function.nin))))
        calls[name] = points, function(*map(constant, points.T))
    results = in_javascript({name: symbol for name, (_, symbol) in calls.items()})
    return {name: (*calls[name], np.array(results[name], dtype=float)) for name in calls}


@pytest.mark.parametrize("name", sorted(ARITHMETIC | SPECIAL))
def test_each_function_agrees_with_numpy_or_scipy(name, elementwise):
    points, symbol, got = elementwise[name]
    wanted = symbol.value.astype(float)
    # SciPy's own betaln is a difference of large logs, and is out by 1e-9 at a million trials.
    slack = 2e-9 if name == "betaln" else 1e-250
    wrong = ~np.isclose(got, wanted, rtol=1e-9, atol=slack, equal_nan=True)
    assert not np.column_stack([points, wanted, got])[wrong].tolist()


def test_each_function_of_rows_agrees_with_numpy(in_javascript):
    row, rising = constant([3, -1, 4, 1.5]), [0, 1, 1, 3]
    calls = {
        "where": [(constant([0, 1, np.nan, -2]), row, 7), (constant(0), row, [5])],
        **dict.fromkeys(["sum", "cumsum", "max", "min"], ((row,), (constant(2),))),
        "diff": [(row,), (constant([2]),)],
        "interp": [(constant([*ANY, np.nan]), rising, row), (constant([-1, 9]), rising, row, 5, 6)],
        "linspace": [(constant(0.1), 0.7, count) for count in (0, 1, 2, 7)],
        "join": [(row, 2, [5, 6])],
        "take": [(row, 2), (row, -1), (row, [3, 0.9, 0])],
        "slice": [(row, 0, 0), (row, 1, -1), (row, 0, 2**31), (row, -2, 3.7)],
        "tally": [(constant([2, 0, 2]), 5), (constant([4]), 2), (constant([]), 2)],
    }
    assert calls.keys() == ARRAY_FUNCTIONS.keys()
    symbols = [apply(name, *args) for name in calls for args in calls[name]]
    for symbol, got in zip(symbols, in_javascript(symbols), strict=True):
        wanted = symbol.value.astype(float)
        np.testing.assert_allclose(np.array(got, float), wanted, err_msg=symbol.op, strict=True)


def test_numbers_of_every_size_print_alike(in_javascript):
    chance = np.random.default_rng(1)
    values = chance.normal(size=300) * 10.0 ** chance.integers(-8, 15, size=300)
    values = [*values, *values.round(2), *(1 - 10.0 ** -chance.uniform(1, 17, size=100))]
    styles = ["auto", "decimals", "digits", "percent", "probability", "ratio"]
    numbers = [Number(constant(x), style, 2) for x in values for style in styles]
    assert in_javascript(numbers) == settle(numbers)


@pytest.mark.parametrize("hide", [False, True])
def test_wordings_and_blanks_settle_alike_at_another_setting(in_javascript, hide):
    def tree(x):
        sentence = words("{} is {}", blank(x / 3), either(x > 2, decimals(x, x), "small"))
        return {"slots": [sentence, blank("it")], "data": [{"y": x}, Blank({"y": x * 2}), None]}

    assert in_javascript(tree(Symbol.input("x", 1)), {"x": 4}, hide) == settle(tree(4), hide=hide)


def test_a_chain_of_thousands_of_operations(in_javascript):
    total = Symbol.input("x", 0)
    for _ in range(12_000):
        total = total + 1
    assert in_javascript(total, {"x": 5}) == 12_005


def test_repeated_work_is_stored_once():
    graph, x = Graph(), Symbol.input("x", 1)
    assert graph.encode([x + 1, x + 1]) == [{"$": 2}, {"$": 2}]
    assert not graph.needs_special_functions
    graph.encode(special.ndtr(x))
    assert graph.needs_special_functions


def test_fixed_points_are_rounded_far_below_a_pixel_and_infinities_become_gaps():
    assert Graph().encode(np.array([0, 1 / 3, 1, np.inf])) == [0, 0.33333, 1, None]


def test_only_the_very_same_operation_is_shared():
    x, y = Symbol.input("x", 2.0), Symbol.input("y", 2.0)
    assert x * 3 is x * 3.0
    others = [x - y, y - x, x - x, x + y, x - 2, 2 - x, x - [2], x / 0.0, x / -0.0]
    assert len(set(map(id, others))) == len(others)
    assert [other.value for other in others[-2:]] == [np.inf, -np.inf]
