"""web/plot/plot.ts by itself, drawing the gallery."""

import json
import re
import runpy
import shutil
import subprocess
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import bayesdocs as b
from bayesdocs.present.live.figure import corners, evaluate
from bayesdocs.present.plots.notebook import SPEC_TYPE

ROOT = Path(__file__).parents[2]
FIGURES = runpy.run_path(str(ROOT / "tests/present/gallery.py"))["FIGURES"]
PAGE = """<!doctype html><meta charset=utf-8><link rel=icon href="data:,">
<link rel=stylesheet href=tokens.css><link rel=stylesheet href=plot.css>
<div id=box style="width:328px;font-size:17px"></div><script src=plot.js></script>"""
FAULTS = """async (specs) => {
  const faults = [];
  for (const spec of specs) {
    await plot.drawPlot(box, spec);
    const frame = box.getBoundingClientRect();
    const labels = [...box.querySelectorAll("text")].map((text) => {
      const { left, right, top, bottom } = text.getBoundingClientRect();
      return { text: text.textContent, left, right, top: top + 1.5, bottom: bottom - 1.5 };
    });
    labels.forEach((a, index) => {
      if (a.left < frame.left - 1 || a.right > frame.right + 1) faults.push(`${a.text} is cut`);
      if (a.top < frame.top || a.bottom > frame.bottom) faults.push(`${a.text} is cut`);
      if (/NaN|undefined/.test(a.text)) faults.push(a.text);
      for (const b of labels.slice(0, index))
        if (a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom)
          faults.push(`${a.text} is on ${b.text}`);
    });
  }
  return faults;
}"""
# Drags through the specs, and at each sets what is on show beside Plotly's own full drawing.
MOVED_AND_FRESH = """async (specs) => {
  const marks = (root) => [...root.querySelectorAll(".trace path")]
    .map((path) => ["d", "transform"].map((name) => path.getAttribute(name) ?? "").join())
    .sort();
  const { drawData } = Plotly, pairs = [];
  let moves = 0;
  Plotly.drawData = (el) => { moves++; drawData(el); };
  for (const spec of specs) {
    await plot.drawPlot(box, spec, { dragging: true });
    const canvas = box.querySelector(".bd-plot__canvas");
    const fresh = document.body.appendChild(document.createElement("div"));
    const [data, layout] = structuredClone([canvas.data, canvas.layout]);
    await Plotly.react(fresh, data, layout, { staticPlot: true });
    pairs.push([marks(canvas), marks(fresh)]);
    fresh.remove();
  }
  Plotly.drawData = drawData;
  return { pairs, moves };
}"""
DRAGGED = """async (specs) => {
  const views = [];
  for (const spec of JSON.parse(specs)) {
    await plot.drawPlot(box, spec, { dragging: true });
    const { xaxis, yaxis } = box.querySelector(".bd-plot__canvas").layout;
    views.push([xaxis.range, yaxis.range]);
  }
  return views;
}"""
READINGS = """() => (box.role ? ["Home", "ArrowDown", "End"] : []).map((key) => {
  box.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const note = box.querySelector(".bd-readout");
  const [own, frame] = [note, box].map((el) => el.getBoundingClientRect());
  return [note.textContent, own.left >= frame.left - 1 && own.right <= frame.right + 1];
})"""
# From left to right, the top of each bar and its opacity. A bar is four corners of an outline.
BARS = """() => [...box.querySelectorAll(".trace .js-fill")].flatMap((path) => {
  const corners = [...path.getAttribute("d").matchAll(/([-\\d.]+),([-\\d.]+)/g)];
  const { opacity } = path.closest(".trace").style;
  return corners.filter((_, i) => i % 4 === 1).map(([, x, y]) => [+x, +y, +opacity]);
}).sort((a, b) => a[0] - b[0]).map((bar) => bar.slice(1))"""
X_RANGE = "box.querySelector('.bd-plot__canvas').layout.xaxis.range"


@pytest.fixture(scope="module")
def address(serve, tmp_path_factory):
    folder, web = tmp_path_factory.mktemp("drawing"), ROOT / "bayesdocs/web"
    options = ["--bundle", "--global-name=plot", f"--outdir={folder}", "--log-level=warning"]
    subprocess.run([ROOT / "node_modules/.bin/esbuild", web / "plot/plot.ts", *options], check=True)
    shutil.copy(ROOT / "bayesdocs/site/mkdocs/theme/assets/bayesdocs/plotly.js", folder)
    for sheet in ("styles/tokens.css", "styles/plot.css"):
        subprocess.run([ROOT / "node_modules/.bin/esbuild", web / sheet, *options], check=True)
    (folder / "index.html").write_text(PAGE)
    return serve(folder)


@pytest.fixture
def draw(page, address):
    page.goto(address)

    def draw(plot, **options):
        page.evaluate("([spec, how]) => plot.drawPlot(box, spec, how)", [spec_of(plot), options])
        return page.locator("#box text").all_text_contents()

    return draw


def spec_of(plot):
    return plot._repr_mimebundle_()[SPEC_TYPE]


def at_every_corner(figure):
    def block():
        return {"plots": [spec_of(figure())]}

    sliders = [control["id"] for control in evaluate(block, {})[0].controls]
    return [evaluate(block, at)[1]["plots"][0] for at in [{}, *corners(sliders, 16)]]


def bell(mean, sd=1):
    return b.curves({"Belief": b.Normal(mean=mean, sd=sd)})


@pytest.mark.parametrize("width", [288, 700])
def test_no_label_is_cut_or_covered_at_any_corner(page, draw, width):
    faults = {}
    for figure in FIGURES:
        page.evaluate(f"box.replaceChildren(); box.style.width = '{width}px'")
        faults[figure.__name__] = page.evaluate(FAULTS, at_every_corner(figure))
    assert {name: found for name, found in faults.items() if found} == {}


def test_moving_the_points_draws_what_a_full_redraw_would(page, draw):
    moves = 0
    draw(bell(0))
    for figure in FIGURES:
        page.evaluate("box.replaceChildren()")
        dragged = page.evaluate(MOVED_AND_FRESH, at_every_corner(figure) * 2)
        moves += dragged["moves"]
        for moved, fresh in dragged["pairs"]:
            assert moved == fresh, figure.__name__
    assert moves > 50


def test_a_stack_of_intervals_is_drawn_to_scale_and_cut_at_the_edges(page, draw):
    draw(b.intervals([2, 4, -5], [3, 8, 20], x_range=(0, 10)))
    path = page.locator("#box .bd-plot__labels path[d*=H]").get_attribute("d")
    ends = [(float(a), float(z)) for a, z in re.findall(r"M([\d.]+) [\d.]+H([\d.]+)", path)]
    left, right = ends[-1]
    values = [10 * (x - left) / (right - left) for pair in ends for x in pair]
    assert values == pytest.approx([2, 3, 4, 8, 0, 10], abs=0.01)


def test_long_and_many_names_still_fit(page, draw):
    long = "A hypothesis with a very long name indeed, number"
    plots = [b.bars({f"{long} {i}": i + 1 for i in range(count)}) for count in (2, 5, 20)]
    plots.append(b.curves({f"{long} {i}": b.Beta(9, 9) for i in range(4)}, x=long * 3))
    assert page.evaluate(FAULTS, list(map(spec_of, plots))) == []


def test_a_name_is_text_and_h_a_has_its_subscript(page, draw):
    assert "<b>Al</b>" in draw(b.curves({"<b>Al</b>": b.Beta(2, 2), "H_A": b.Beta(9, 2)}))
    assert page.locator("#box tspan[font-size]").all_text_contents() == ["A"]
    assert "your guess" in draw(bell(0), guess=9)


def test_axes_move_only_if_they_must(page, draw):
    def after(plot, **options):
        draw(plot, **options)
        return page.evaluate(X_RANGE)

    start = after(bell(0))
    assert after(bell(0.3, sd=0.3), dragging=True) == start
    assert after(bell(20)) == pytest.approx([end + 20 for end in start])
    assert after(bell(0.5, sd=0.6)) == start
    assert after(bell(0, sd=0.1)) == pytest.approx([end / 10 for end in start])
    assert after(bell(0).axes(x_range=(-50, 50)), dragging=True) == [-50, 50]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "plot",
    [
        lambda n: bell(0, sd=n**-0.5).axes(x_range=(-4, 4)),
        lambda n: bell(n / 3),
        lambda n: b.bars(b.PoissonCount(mean=n / 3)),
        lambda n: b.curves(b.Beta(1 + n / 10, 3)),
    ],
    ids=["sharpening", "sliding", "counts", "share"],
)
def test_a_drag_keeps_the_drawing_in_view_and_the_axes_calm(page, draw, plot, order):
    draw(plot([1, 120][order < 0]))
    specs = [spec_of(plot(n)) for n in range(1, 121, 2)][::order]
    views = page.evaluate(DRAGGED, json.dumps(specs))
    for spec, ((left, right), (bottom, top)) in zip(specs, views, strict=True):
        (trace,) = spec["data"]
        ys = np.array(trace["y"])
        xs = np.array(trace.get("x") or trace["x0"] + trace["dx"] * np.arange(len(ys)))
        body = xs[ys > 0.03 * ys.max()]
        assert left <= body.min() and body.max() <= right
        assert bottom == 0 and 0.1 * top < ys.max() < top
    assert len({str(view) for view in views}) <= 14


@pytest.mark.parametrize("log_y", [False, True])
def test_bars_are_drawn_to_scale_and_the_highlighted_ones_stand_out(page, draw, log_y):
    count = b.BinomialCount(trials=6, chance=0.4)
    draw(b.lines([0, 6], [0.001, 0.5], log_y=log_y) + b.bars(count, highlight=b.AtLeast(4)))
    tops, strengths = np.array(page.evaluate(BARS)).T
    heights = stats.binom(6, 0.4).pmf(range(7))
    heights = np.log(heights) if log_y else heights
    slope, level = np.polyfit(heights, tops, 1)
    assert slope < 0 and tops == pytest.approx(level + slope * heights, abs=0.02)
    assert list(strengths) == [0.4] * 4 + [1] * 3


def test_a_bar_of_nothing_has_its_value_at_the_foot_of_a_log_axis(page, draw):
    draw(b.lines([1, 3], [1, 1000], log_y=True) + b.bars({1: 5, 2: 0, 3: 50}))
    five, zero, fifty = (
        page.locator("#box text").get_by_text(text, exact=True).bounding_box()
        for text in ("5", "0", "50")
    )
    assert five["x"] < zero["x"] < fifty["x"] and zero["y"] > five["y"]


def test_years_and_dates_are_written_as_such(draw):
    assert "2020" in draw(b.lines([2015, 2020, 2025], [1, 3, 2]))
    assert "1960" in draw(b.lines([date(1931, 5, 1), date(2020, 1, 1)], [1, 2]))
    assert "Jan 2020" in draw(b.lines([date(2019, 9, 3), date(2020, 4, 9)], [1, 2]))
    assert "2 Mar" in draw(b.lines([date(2020, 2, 29), date(2020, 3, 3)], [1, 2]))
    assert "12:00" in draw(b.lines([datetime(2020, 3, 1, 9), datetime(2020, 3, 1, 15)], [1, 2]))


def test_a_map_draws_the_circles_that_hold_each_share_of_a_normal(page, draw):
    grid = np.linspace(-6, 6, 121)
    plot = b.density_map(grid, grid, lambda x, y: np.exp(-(x**2 + y**2) / 2), margins=False)
    draw(plot.axes(x_range=(-4, 4), y_range=(-4, 4)))
    widths = page.locator("#box path[fill-opacity][d*=L]").evaluate_all(
        "paths => paths.map((path) => path.getBBox().width)"
    )
    whole = page.evaluate("box.querySelector('.bd-plot__canvas')._fullLayout._size.w")
    radii = [4 * width / whole for width in widths]
    assert radii == pytest.approx(stats.rayleigh.ppf([0.5, 0.8, 0.95]), abs=0.03)


def test_values_are_read_out_by_mouse_and_by_keys(page, draw):
    draw(b.lines([2019, 2020, 2021], {"<i>Al": [5, 7.25, 6], "Bo": [1, 2, 3]}, x="Year", y="Hours"))
    readout, box = page.locator(".bd-readout"), page.locator("#box")
    box.hover(position={"x": 170, "y": 40})
    assert readout.inner_text() == "<i>Al\nYear: 2020\nHours: 7.25"
    for key in ("ArrowDown", "ArrowRight"):
        box.press(key)
    assert readout.inner_text() == "Bo\nYear: 2021\nHours: 3"
    box.press("Escape")
    assert readout.inner_text() == ""
    box.press("Home")
    draw(bell(0))
    assert readout.inner_text() == ""


def test_a_tap_reads_a_value_and_a_swipe_still_scrolls(browser, address):
    with browser.new_context(has_touch=True, viewport={"width": 360, "height": 320}) as phone:
        page = phone.new_page()
        page.goto(address)
        page.evaluate("document.body.style.height = '2000px'")
        page.evaluate(
            "(spec) => plot.drawPlot(box, spec)", spec_of(b.bars({"Heads": 3, "Tails": 1}))
        )
        page.touchscreen.tap(270, 200)
        assert page.locator(".bd-readout").inner_text() == "Tails\n1"
        touch = phone.new_cdp_session(page)
        for kind, y in ("touchStart", 250), ("touchMove", 180), ("touchMove", 60):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 99, "y": y}]}
            )
        page.wait_for_function("scrollY > 50")


def test_every_reading_is_inside_its_plot_and_in_words(page, draw):
    for figure in FIGURES:
        page.evaluate("box.outerHTML = `<div id=box style='width:288px'></div>`")
        draw(figure())
        for text, is_inside in page.evaluate(READINGS):
            assert text and is_inside and not re.search("NaN|undefined", text), figure.__name__


def test_it_follows_showing_resizing_and_type_size(page, draw):
    page.evaluate("box.hidden = true")
    assert draw(bell(0)) == []
    page.evaluate("box.hidden = false; box.style.width = '500px'")
    page.wait_for_function("box.querySelector('.main-svg')?.getAttribute('width') === '500'")
    label = page.locator("#box text", has_text="Belief")
    size = float(label.get_attribute("font-size"))
    page.evaluate("box.style.fontSize = '34px'")
    page.wait_for_function(f"box.querySelector('text').getAttribute('font-size') > {1.5 * size}")
    assert float(label.get_attribute("font-size")) == pytest.approx(2 * size)


def test_it_follows_the_colour_scheme_and_prints_light(page, draw):
    draw(bell(0))
    colour = "box.querySelector('.js-line').style.stroke"
    light = page.evaluate(colour)
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    page.wait_for_function(f"{colour} !== '{light}'")
    page.emulate_media(media="print")
    page.wait_for_function(f"{colour} === '{light}'")


def test_it_saves_as_svg_and_png(page, draw):
    draw(bell(0))
    source = page.evaluate("plot.plotImage(box, 'svg').then((file) => file.text())")
    assert "Belief" in source and "js-line" in source
    width = "plot.plotImage(box, 'png').then(createImageBitmap).then((image) => image.width)"
    assert page.evaluate(width) == 3 * 328


def test_the_table_of_values_is_short_and_true(page, draw):
    def values(plot):
        return page.evaluate("(spec) => plot.plotValues(spec)", spec_of(plot))

    counts = values(b.bars({"Heads": 3, "Tails": 1}, x="Side", y="Flips"))
    assert counts == {"headers": ["Side", "Flips"], "rows": [["Heads", 3], ["Tails", 1]]}
    assert values(b.people({"Ill": 10, "Well": 990}))["rows"] == [["Ill", 10], ["Well", 990]]
    for x, height in values(b.curves(b.Beta(2, 2)))["rows"]:
        assert height == pytest.approx(6 * x * (1 - x))
    for figure in FIGURES:
        made = values(figure())
        assert 0 < len(made["rows"]) <= 80
        assert {len(row) for row in made["rows"]} == {len(made["headers"])}
