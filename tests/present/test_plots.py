import gzip
import json
import math
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import bayesdocs as b
from bayesdocs.present.live.figure import compile_figure, evaluate
from bayesdocs.present.plots import Plot, looks
from bayesdocs.present.plots.notebook import PLOTLY_TYPE
from bayesdocs.present.text import settle

FIGURES = runpy.run_path(str(Path(__file__).with_name("gallery.py")))["FIGURES"]
each_figure = pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.__name__)


def drawn(plot, hide=False):
    return settle(plot.spec, hide=hide)


def xs(trace):
    return trace["x0"] + trace["dx"] * np.arange(len(trace["y"]))


def leaves(tree):
    if isinstance(tree, dict | list) or np.ndim(tree):
        return [x for item in (tree.values() if type(tree) is dict else tree) for x in leaves(item)]
    return [tree]


@each_figure
def test_plotly_accepts_the_figure_and_a_notebook_can_store_it(figure):
    plot = figure()
    assert {trace.type for trace in plot.to_plotly().data} <= {"scatter", "bar", "contour"}
    stored = json.loads(json.dumps(plot._repr_mimebundle_(), allow_nan=False))
    assert stored["text/plain"] == drawn(plot)["description"]


@each_figure
def test_tracing_gives_the_same_figure_and_little_data(figure):
    def block():
        return {"plots": [figure().spec]}

    compiled = compile_figure(block)  # which also refuses NaN at every corner
    assert len(gzip.compress(json.dumps(compiled.data, allow_nan=False).encode())) < 10_000
    for end in (None, -math.inf, math.inf):
        settings = {} if end is None else {c["id"]: end for c in compiled.data["controls"]}
        plain, traced = (settle(evaluate(block, settings, live)[1]) for live in (False, True))
        for name in ("xaxis", "yaxis"):
            low, high = plain["plots"][0]["layout"][name]["range"]
            assert -math.inf < low < high < math.inf
        assert plain["plots"][0]["height"] == compiled.start["plots"][0]["height"]
        numbers = [[x for x in leaves(tree) if not isinstance(x, str)] for tree in (plain, traced)]
        np.testing.assert_allclose(*(np.array(row, float) for row in numbers), 1e-7, 1e-9)


def test_an_update_draws_the_three_densities():
    plot = b.curves(b.Beta(3.26, 7.19), b.Binomial(successes=11, trials=27))
    expected = {"Prior": (3.26, 7.19), "Likelihood": (12, 17), "Posterior": (14.26, 23.19)}
    traces = drawn(plot)["data"]
    assert [trace["name"] for trace in traces] == list(expected)
    assert [trace["line"]["dash"] for trace in traces] == ["dash", "dot", "solid"]
    for trace in traces:
        np.testing.assert_allclose(trace["y"], stats.beta.pdf(xs(trace), *expected[trace["name"]]))


def test_a_very_narrow_curve_keeps_its_shape():
    data = b.Binomial(successes=400_000, trials=1_000_000)
    posterior = drawn(b.curves(b.Beta(2, 2), data))["data"][-1]
    assert np.trapezoid(posterior["y"], xs(posterior)) == pytest.approx(1, abs=1e-4)


def test_an_infinite_density_does_not_wreck_the_axis():
    spec = drawn(b.curves(b.Beta(0.5, 3)))
    assert np.isfinite(spec["data"][0]["y"]).all()
    assert spec["layout"]["xaxis"]["range"][0] == 0
    assert stats.beta.pdf(0.05, 0.5, 3) < spec["layout"]["yaxis"]["range"][1] < 15


def test_no_trials_give_a_flat_likelihood():
    spec = drawn(b.curves(b.Beta(2, 2), b.Binomial(successes=0, trials=0)))
    np.testing.assert_allclose(spec["data"][1]["y"], 1)
    assert "flat" in spec["description"]


def test_a_likelihood_is_raw_or_scaled_to_peak_at_1():
    for scaled, peak in (False, 1), (True, 27 / 256):
        (trace,) = drawn(b.likelihood_curve(b.Flips("HHTH"), scaled=scaled))["data"]
        np.testing.assert_allclose(trace["y"], xs(trace) ** 3 * (1 - xs(trace)) / peak)


def test_each_shaded_area_is_the_probability_on_its_label():
    spec = drawn(b.area(b.Normal(mean=7, sd=0.5), b.Above(7.5), "H₀", rest="H_A"))
    areas = [np.trapezoid(trace["y"], xs(trace)) for trace in spec["data"][:2]]
    assert areas == pytest.approx([stats.norm.sf(1), stats.norm.cdf(1)], abs=1e-3)
    assert [note["text"] for note in spec["layout"]["annotations"]] == ["H₀: 0.159", "H_A: 0.841"]


def test_a_handout_keeps_the_givens_and_no_answer():
    plot = b.curves(b.Beta(2, 2), b.Binomial(successes=7, trials=10), sketch=True)
    plot = plot.mark(9 / 14, "Mean", answer=True).span(0.411, 0.844, b.blank("0.411 to 0.844"))
    spec = drawn(plot, hide=True)
    assert [trace["name"] for trace in spec["data"]] == ["Prior", "Likelihood"]
    assert [shape["label"]["text"] for shape in spec["layout"]["shapes"]] == ["?"]
    for answer in ("0.643", "0.411"):
        assert answer in drawn(plot)["description"]
        assert answer not in spec["description"]
    shaded = drawn(b.area(b.Normal(mean=7, sd=0.5), b.Above(7.5)), hide=True)
    assert "0.159" not in shaded["description"] + shaded["layout"]["annotations"][0]["text"]


@pytest.mark.parametrize("sketch", [False, True])
def test_a_line_to_sketch_is_left_off_the_handout(sketch):
    line = b.lines([0, 1], [2, 3], sketch=sketch)
    for plot in (line, b.likelihood_curve(b.Flips("HHTH"), sketch=sketch)):
        assert len(drawn(plot)["data"]) == 1
        assert len(drawn(plot, hide=True)["data"]) == (0 if sketch else 1)


def test_bars_show_the_prior_unchanged_beside_the_posterior():
    plot = b.bars(b.Discrete({0.5: 0.5, 0.9: 0.5}), b.Flips("H"))
    prior, posterior = drawn(plot, hide=True)["data"]
    assert [*prior["y"], *posterior["y"]] == pytest.approx([0.5, 0.5, 5 / 14, 9 / 14])
    assert prior["text"] + posterior["text"] == ["0.5", "0.5", "?", "?"]


def test_bars_of_a_count_highlight_a_tail():
    (trace,) = drawn(b.bars(b.BinomialCount(trials=12, chance=0.5), highlight=b.AtLeast(9)))["data"]
    np.testing.assert_allclose(trace["y"], stats.binom.pmf(range(13), 12, 0.5))
    assert trace["x"][trace["marker"]["opacity"] == 1].tolist() == [9, 10, 11, 12]


@pytest.mark.parametrize("axes", [{}, {"x_range": (-1, 1)}])
def test_a_histogram_counts_as_numpy_does(axes):
    draws = np.random.default_rng(1).normal(size=500)
    (trace,) = drawn(b.histogram(draws, **axes))["data"]
    assert trace["y"].tolist() == np.histogram(draws, 40, axes.get("x_range"))[0].tolist()


def test_a_crowd_gives_each_person_one_place():
    traces = drawn(b.people({"a": 9.4, "b": 0, "c": 99.3, "d": 891.3}))["data"]
    assert [trace["name"] for trace in traces] == ["a: 9", "b: 0", "c: 100", "d: 891"]
    assert len({place for t in traces for place in zip(t["x"], t["y"], strict=True)}) == 1000
    assert len({trace["marker"]["symbol"] for trace in traces}) == 4


def test_intervals_that_miss_are_marked():
    caught, missed = drawn(b.intervals([6, 7.5, 5, 7], [8, 9, 6, 8], truth=7))["data"]
    assert [np.isfinite(t["y"]).tolist() for t in (caught, missed)] == [[1, 0, 0, 1], [0, 1, 1, 0]]


def test_an_overlay_holds_both_plots_in_different_looks():
    spec = drawn(b.lines([0, 1], {"a": [1, 2]}) + b.lines([5, 9], {"b": [3, 4]}, x="Day"))
    first, second = (trace["line"] for trace in spec["data"])
    assert first["color"] != second["color"] and first["dash"] != second["dash"]
    assert spec["layout"]["xaxis"]["range"] == [0, 9]
    assert spec["layout"]["xaxis"]["title"]["text"] == "Day"


def test_an_endless_interval_is_refused_and_not_left_out():
    with pytest.raises(ValueError, match="endless interval"):
        b.intervals([1, 2], [3, np.inf])


def test_a_curve_over_bars_takes_another_colour():
    bars, curve = drawn(b.histogram([0.2, 0.4]) + b.curves({"Fit": b.Beta(2, 2)}))["data"]
    assert bars["marker"]["color"] != curve["line"]["color"]


def test_a_name_stays_text_in_a_notebook():
    figure = b.curves({"<b>H_A</b>": b.Beta(2, 2)})._repr_mimebundle_()[PLOTLY_TYPE]
    assert figure["data"][0]["name"] == "&lt;b&gt;H<sub>A</sub>&lt;/b&gt;"


def test_a_notebook_needs_no_plotly():
    code = "import sys; from bayesdocs import *; curves(Beta(2, 2))._repr_mimebundle_(); "
    subprocess.run([sys.executable, "-c", code + "assert 'plotly' not in sys.modules"], check=True)


def luminance(colour, over=None):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    if over:
        *tint, opacity = json.loads(f"[{over[5:-1]}]")
        rgb += (np.array(tint) / 255 - rgb) * opacity
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


@pytest.mark.parametrize("scheme", [str, looks.DARK.get], ids=["light", "dark"])
def test_labels_have_enough_contrast(scheme):
    pairs = [(look.colour, None) for look in looks.SERIES]
    for colour, shade in pairs + [(looks.INK, scheme(shade)) for shade in looks.SHADE.values()]:
        both = luminance(scheme(colour)), luminance(scheme(looks.PAPER), shade)
        assert max(both) / min(both) >= 4.5


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Plot(({"type": "heatmap"},), None, None, ()), "scatter or a bar"),
        (lambda: b.curves(b.Discrete.uniform([1, 2])), "use bars"),
        (lambda: b.curves(b.Beta(2, 2), xlabel="π"), "no keyword 'xlabel'"),
        (lambda: b.curves(b.Beta(2, 2), y_range=(1, 0)), "from low to high"),
        (lambda: b.area(b.Beta(2, 2), 0.5), "region must be"),
        (lambda: b.bars({"a": 1}, highlight="b"), "highlight names"),
        (lambda: b.bars(b.Beta(2, 2)), "bars needs"),
        (lambda: b.lines([1, 2], [1]), "as many xs as ys"),
        (lambda: b.dots([]), "empty"),
        (lambda: b.intervals([2], [1]), "low end"),
        (lambda: b.people({"a": -1, "b": 5}), "not negative"),
    ],
)
def test_a_mistake_is_named(build, message):
    with pytest.raises((TypeError, ValueError), match=message):
        build()


def test_an_area_can_keep_the_colour_that_its_curve_has_among_others():
    people = {name: b.Normal(mean=7, sd=1) for name in "ABCD"}
    for series, line in enumerate(drawn(b.curves(people))["data"]):
        shade, curve = drawn(b.area(people["A"], b.Above(7), series=series))["data"]
        assert curve["line"] == line["line"]
        assert shade["fillcolor"] == looks.SHADE[line["line"]["color"]]


def test_each_group_of_a_crowd_has_its_own_colour_and_shape():
    marks = [trace["marker"] for trace in drawn(b.people(dict.fromkeys("abcdef", 5)))["data"]]
    assert len({mark["color"] for mark in marks}) == len({mark["symbol"] for mark in marks}) == 6


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("y", lambda row: b.lines([1, 2, 3], row, log_y=True)),
        ("x", lambda row: b.lines(row, [1, 2, 3], log_x=True)),
        ("y", lambda row: b.scatter([1, 2, 3], row, y_range=(0, 3))),
        ("y", lambda row: b.bars(dict(zip("ABC", row, strict=True)), y_range=(0, 3))),
        ("y", lambda row: b.lines([1, 2, 3], row, y_range=(0, b.slider("top", "Top", 1, 1e7)))),
    ],
)
def test_small_points_are_not_rounded_away_on_an_axis_that_shows_them(name, figure):
    row = [1e-8, 1.234, 1e7]
    [case] = compile_figure(lambda: {"plots": [figure(row).spec]}).data["cases"].values()
    assert case["plots"][0]["data"][0][name] == row


def test_either_plot_can_ask_for_a_log_axis():
    plain, logged = b.lines([1, 2], [10, 1000], y="Rate"), b.lines([1, 2], [1, 5], log_y=True)
    for both in (plain + logged, logged + plain):
        axis = drawn(both)["layout"]["yaxis"]
        assert (axis["type"], axis["title"]["text"]) == ("log", "Rate")
        assert axis["range"] == pytest.approx([0, 3], abs=0.5)
    with pytest.raises(ValueError, match="log axis"):
        b.lines([1, 10], [1, 2], log_x=True) + b.bars({"A": 1})
