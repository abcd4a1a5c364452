"""What "Edit and run" costs a reader: the download, and the unthrottled wait for a result."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

from jupyter_lite import jupyter_lite
from phone import chromium, hosting
from playwright.sync_api import Browser, Page
from projects import ROOT, real_course
from report import against, amount, table, under

REPEATS = 3
WORKER = (ROOT / "tests/browser/python/ask_worker.js").read_text()
LESSON, FIGURE = "lessons/proportion/", ".bd-figure:has(.bd-controls) + .bd-code"
# NumPy alone, since JupyterLite would have to install our library first.
BLOCK = """import numpy as np
pi = np.linspace(0, 1, 1001)
weights = pi**11 * (1 - pi)**16
print("Mean", round(np.average(pi, weights=weights), 6))"""
RESULT = f"Mean {round(12 / 29, 6)}"
TIME_A_RUN = """async (panel) => {
  const log = panel.querySelector("[role=log]"), started = performance.now();
  panel.querySelector(".bd-button--primary").click();
  await new Promise((done) => new MutationObserver(() => log.ariaBusy === "false" && done())
    .observe(log, { attributes: true }));
  return (performance.now() - started) / 1000;
}"""


def first_result(page: Page, home: str, code: str = "") -> float:
    """The seconds from pressing the button, with Run pressed as soon as it is there."""
    page.goto(home + LESSON)
    fold = page.locator(FIGURE).first
    fold.locator("summary").click()
    page.locator(".main-svg").first.wait_for()
    started = time.perf_counter()
    fold.get_by_role("button", name="Edit and run").click()
    if code:
        fold.get_by_role("textbox").fill(code)
    fold.locator(".bd-editing").evaluate(TIME_A_RUN)
    fold.get_by_role("log").locator(f"text={RESULT}" if code else ".main-svg").first.wait_for()
    return time.perf_counter() - started


def theirs(page: Page, home: str) -> None:
    page.goto(f"{home}repl/index.html?{urlencode({'kernel': 'python', 'code': BLOCK})}")
    page.locator(".jp-OutputArea-output", has_text=RESULT).wait_for()


def visits(
    browser: Browser, site: Path, visit: Callable[[Page, str], object]
) -> tuple[float, float]:
    """The megabytes of a first visit, and the median seconds of later ones."""
    with hosting(site, kept=600) as (home, sent), browser.new_context() as context:
        context.set_default_timeout(120_000)
        seconds = []
        for _ in range(1 + REPEATS):
            with context.new_page() as page:
                started = time.perf_counter()
                visit(page, home)
                seconds.append(time.perf_counter() - started)
        return sum(sent.values()) / 1e6, median(seconds[1:])


def every_block(page: Page, site: Path, home: str) -> tuple[list[float], list[float]]:
    """The seconds for all of each page's earlier code, and for each figure once that has run."""
    folder = site / "assets/bayesdocs/python/pages"
    page.goto(home + "assets/bayesdocs/python/licences.txt")
    run_page, pages, figures = page.evaluate_handle(WORKER), [], []
    for path in sorted(folder.rglob("*.json")):
        places = json.loads(path.read_text(encoding="utf-8"))["places"]
        jobs = [[name, place["steps"][place["index"]]["source"]] for name, place in places.items()]
        asked = [path.relative_to(folder).as_posix().removesuffix(".json"), jobs]
        results = run_page.evaluate("(run, asked) => run(...asked)", asked)
        pages.append(sum(result["readyMs"] for result in results) / 1000)
        figures += [result["runMs"] / 1000 for result in results]
    return pages, figures


def running() -> str:
    course = real_course()
    course.run(course.build)
    site = course.root / "site"
    with chromium() as browser:
        with hosting(site, kept=600) as (home, sent), browser.new_context() as context:
            context.set_default_timeout(120_000)
            page = context.new_page()
            page.goto(home + LESSON, wait_until="networkidle")
            is_ours = lambda path: "python" in path.parts[-3:] or path.stem in ("editor", "python")  # noqa: E731
            unasked = sum(map(is_ours, (path.relative_to(site) for path in sent)))
            first_result(page, home)
            size = sum(n for path, n in sent.items() if is_ours(path.relative_to(site))) / 1e6
            first = median(first_result(page, home) for _ in range(REPEATS))
            later = median(page.locator(".bd-editing").evaluate(TIME_A_RUN) for _ in range(5))
            pages, blocks = every_block(page, site, home)
        ours = visits(browser, site, lambda page, home: first_result(page, home, BLOCK))
        lite = visits(browser, jupyter_lite(), theirs)
    quick = sum(seconds <= 0.3 for seconds in blocks)
    rows = [
        ["Requests before the button is pressed", str(unasked), ""],
        ["Download, gzipped", *under(size, 10, "MB")],
        ["First result of a figure with sliders, warm cache", *under(first, 4, "s")],
        ["Its later results", *under(later, 0.3, "s")],
        ["Later results, median block of the course", *under(median(blocks), 0.3, "s")],
        ["Later results, 95th percentile", *under(quantiles(blocks, n=20)[-1], 0.3, "s")],
        [
            f"Slowest ({quick} of {len(blocks)} blocks meet the target)",
            *under(max(blocks), 0.3, "s"),
        ],
        ["All the code above a page's last block, median page", amount(median(pages), "s"), ""],
        ["The same, slowest page", amount(max(pages), "s"), ""],
    ]
    beside = [
        [name, amount(ours[at], unit), amount(lite[at], unit), *against(ours[at], lite[at], times)]
        for at, (name, unit, times) in enumerate(
            [("First visit, with the page", "MB", None), ("From the address to the result", "s", 2)]
        )
    ]
    headers = ["A NumPy block", "bayesdocs", "JupyterLite", "Ratio", "Target"]
    return f"{table(['What', 'Measured', 'Target'], rows)}\n\n{table(headers, beside)}"
