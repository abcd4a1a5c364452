"""How long the real course takes to answer a reader: a slider, an answer, a column of data."""

import gzip
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from phone import SLOWDOWN, chromium, hosting, tab
from playwright.sync_api import CDPSession, ElementHandle, Locator, Page
from projects import real_course
from report import amount, table, verdict

RUNS, STEPS, FRAME_MS, SLOW_FRAME_MS = 3, 10, 16, 50
DRAG = Path(__file__).with_name("drag.js").read_text().strip().removesuffix(";")
PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
TASK = "form.bd-exercise:has(input[type=text]):not(:has(.bd-calculator))"
# Seeded, as a last value that chanced to be the mean would be asked about. Each column must differ.
CHANCE = random.Random(1)


def busy(devtools: CDPSession, act: Callable[[], None]) -> list[float]:
    """The main thread's milliseconds of script, layout and paint: unthrottled, and then slowed."""

    def clock() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    times = []
    for rate in (1, SLOWDOWN):
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        start = clock()
        act()
        times.append(clock() - start)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return times


def visit(page: Page, devtools: CDPSession, address: str) -> None:
    page.goto(address)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})


def drag(control: ElementHandle) -> None:
    if not control.evaluate(DRAG, STEPS):
        raise RuntimeError(f"Nothing followed the control {control.inner_text()!r}")


def step_times(figure: Locator, devtools: CDPSession) -> list[float]:
    """A step of the figure's slowest control. A still figure has none."""
    figure.scroll_into_view_if_needed()
    for plot in figure.locator(".bd-plot").all():
        plot.locator(".main-svg").first.wait_for(state="attached")
    for skip in figure.locator("[data-action=skip]").all():
        skip.dispatch_event("click")  # a real click would leave a mouse hovering on the phone
    # Found now, since a locator would search the page again while the clock runs.
    controls = figure.locator(".bd-controls > .bd-control").element_handles()
    runs = [busy(devtools, partial(drag, control)) for control in controls]
    return [max(column) / STEPS for column in zip(*runs, strict=True)]


def mark(task: ElementHandle) -> None:
    task.evaluate(
        """form => {
          for (const box of form.querySelectorAll("input[type=text]")) box.value = Math.random();
          form.requestSubmit();
        }"""
    )
    task.evaluate(PAINTED)
    if not task.evaluate("form => form.querySelector(':scope > [role=status]').textContent"):
        raise RuntimeError(f"{task.get_attribute('id')} was not marked")


def open_column(page: Page, rows: int) -> None:
    text = "hours\n" + "".join(f"{CHANCE.gauss(7, 1):.2f}\n" for _ in range(rows))
    before = page.text_content(".bd-paragraph")
    file = {"name": "sleep.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files("[data-tool=mean] [type=file]", file)
    changed = "before => document.querySelector('.bd-paragraph').textContent !== before"
    page.wait_for_function(changed, arg=before, polling=50)
    page.evaluate(PAINTED)


def responses() -> str:
    project = real_course()
    project.run(project.build)
    drags, sizes, marks = {}, {}, []
    with chromium() as browser, hosting(project.root / "site") as (site, _):
        for lesson in project.lessons * RUNS:  # a fresh tab each time, so that none is warmed up
            with tab(browser) as (page, devtools):
                visit(page, devtools, site + project.address(lesson))
                for figure in page.locator(".bd-figure").all():
                    name = f"{lesson.stem}: {figure.get_attribute('id')}"
                    data = figure.locator("> script").text_content()
                    sizes[name] = len(gzip.compress(data.encode(), 6)) / 1000
                    drags.setdefault(name, []).append(step_times(figure, devtools))
                for task in page.locator(TASK).element_handles()[:1]:
                    task.scroll_into_view_if_needed()
                    page.wait_for_timeout(500)  # for the figures near it to come to rest
                    marks.append(busy(devtools, partial(mark, task)))
        with tab(browser) as (page, devtools):
            visit(page, devtools, site + "workbench/")
            page.get_by_label("A mean", exact=True).first.check()
            page.locator(".main-svg").first.wait_for(state="attached")
            columns = {n: busy(devtools, partial(open_column, page, n)) for n in (100, 100_000)}
    steps = {name: over(median, runs) for name, runs in drags.items()}
    live = [times for times in steps.values() if times]
    met = sum(map(is_smooth, live))
    summary = [
        ["Slider step, median figure", *ms(over(median, live)), ""],
        [
            *("Slider step, slowest figure", *ms(over(max, live))),
            verdict(f"{FRAME_MS} and {SLOW_FRAME_MS} ms", met == len(live))
            + f" ({met} of {len(live)} figures meet it)",
        ],
        ["Marking an answer, slowest lesson", *ms(over(max, marks)), ""],
        *([f"Workbench, {n:,} rows", *ms(times), ""] for n, times in columns.items()),
    ]
    each = [
        [
            *(name, *ms(times or [None, None])),
            verdict("Step", is_smooth(times)) if times else "Still",
            amount(sizes[name], "KB"),
        ]
        for name, times in sorted(steps.items(), key=lambda entry: entry[1][::-1], reverse=True)
    ]
    speeds = ["Unthrottled", "Slow phone", "Target"]
    return "\n\n".join(
        [table(["What", *speeds], summary), table(["Figure", *speeds, "Data, gzipped"], each)]
    )


def over(pick: Callable, runs: list[list[float]]) -> list[float]:
    return [pick(column) for column in zip(*runs, strict=True)]


def is_smooth(times: list[float]) -> bool:
    return times[0] <= FRAME_MS and times[1] <= SLOW_FRAME_MS


def ms(times: list) -> list[str]:
    return [amount(time, "ms") for time in times]
