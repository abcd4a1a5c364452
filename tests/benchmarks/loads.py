"""How long a reader on a slow phone waits for a lesson of the published site.

Stock cannot build the real lessons, so they are judged against its generated one.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import median

from phone import NETWORK, SLOWDOWN, chromium, hosting, publish, tab
from playwright.sync_api import CDPSession, Page
from projects import real_course, rivals
from report import OURS, STOCK, against, amount, table, under

RUNS = 3
KEPT = 600  # seconds, as GitHub Pages allows
REAL_WEIGHT = 2.5  # a real lesson has more in it than the workload's
SENTENCE = 7  # times sooner than stock's figure is drawn, since stock has no slider
# What is noted, with its name, its unit and how many times better than stock it should be.
MEASURES = {
    "visible": ("First figure visible", "s", 8),
    "live": ("Figure drawn, and answering its slider", "s", 3),
    "formulas": ("All formulas shown", "s", 10),
    "blocking": ("Blocking time", "s", 4),
    "weight": ("Lesson with all its assets, gzipped", "MB", 3),
    "shift": ("Layout shift", "", None),
    "second": ("Figure drawn, opened as a second lesson", "s", None),
}
LIMITS = {"shift": 0.02, "second": 1}
Load = dict[str, float]


def watch(page: Page, devtools: CDPSession) -> None:
    page.add_init_script(path=Path(__file__).with_name("watch.js"))
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)


def visit(page: Page, devtools: CDPSession, address: str, *signs: str) -> Load:
    """Open a page, and wait until watch.js has seen these."""
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(address, wait_until="commit")
    page.wait_for_function("signs => signs.every(sign => seen[sign])", arg=signs, polling=200)
    page.wait_for_timeout(500)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return page.evaluate("seen")


def load_each(folder: Path, pairs: Sequence[Sequence[str]]) -> list[Load]:
    """One lesson with an empty cache, and then another with what the browser has kept.

    The reader rests for a second at the end of the first. What that fetches counts as its weight.
    """
    loads = []
    with chromium() as browser, hosting(folder, KEPT) as (site, sent):
        for first, second in pairs:
            sent.clear()
            with tab(browser) as (page, devtools):
                watch(page, devtools)
                seen = visit(page, devtools, site + first, "visible", "live", "formulas")
                for figure in page.locator(".bd-plot:visible").all():  # for what loads lazily
                    figure.scroll_into_view_if_needed()
                page.evaluate("scrollTo({ top: document.body.scrollHeight, behavior: 'instant' })")
                page.wait_for_timeout(1000)
                seen["weight"] = sum(sent.values()) / 1e6
                seen["second"] = visit(page, devtools, site + second, "live")["live"]
                loads.append(seen)
    return loads


def middle(loads: list[Load]) -> Load:
    return {key: median(load[key] for load in loads) for key in MEASURES}


@cache
def first_lesson(name: str) -> Load:
    project = rivals()[name]
    if name == OURS:
        publish(project, "--pictures-only")
    else:
        project.run(project.build)
    pair = [project.address(lesson) for lesson in project.lessons[:2]]
    return middle(load_each(project.root / "site", [pair] * RUNS))


def first_sentence() -> float:
    """In loads of their own, as moving the slider takes the picture away."""
    project, times = rivals()[OURS], []
    with chromium() as browser, hosting(project.root / "site", KEPT) as (site, _):
        for _ in range(RUNS):
            with tab(browser) as (page, devtools):
                watch(page, devtools)
                address = f"{site}{project.address(project.lessons[0])}?drag"
                times.append(visit(page, devtools, address, "sentence")["sentence"])
    return median(times)


def judged(key: str, value: float, *, is_real: bool = False) -> list[str]:
    _, unit, times = MEASURES[key]
    if key in LIMITS:
        return ["", under(value, LIMITS[key], unit)[1]]
    is_heavier = is_real and key == "weight"
    return against(value, first_lesson(STOCK)[key], REAL_WEIGHT if is_heavier else times)


def workload() -> str:
    loads = {name: first_lesson(name) for name in rivals()}
    rows = [
        [what, *(amount(one[key], unit) for one in loads.values()), *judged(key, loads[OURS][key])]
        for key, (what, unit, _) in MEASURES.items()
    ]
    sentence = first_sentence()
    times = (amount(sentence if name == OURS else one["live"], "s") for name, one in loads.items())
    what = "A slider first changes its sentence (for a peer, figure drawn)"
    rows.insert(1, [what, *times, *against(sentence, loads[STOCK]["live"], SENTENCE)])
    return table(["What", *loads, "Against stock", "Target"], rows)


def lessons() -> str:
    """The lessons take turns, so that a busy moment does not fall on all the loads of one."""
    project = real_course()
    seconds = publish(project)
    addresses = list(map(project.address, project.lessons))
    menu = (project.root / "mkdocs.yml").read_text()
    addresses.sort(key=lambda address: menu.index(f"{address.rstrip('/')}.md"))
    pairs = list(zip(addresses, addresses[1:] + addresses[:1], strict=True))
    every = load_each(project.root / "site", pairs * RUNS)
    loads = [middle(every[index :: len(pairs)]) for index in range(len(pairs))]
    rows = []
    for key, (what, unit, _) in MEASURES.items():
        values = [load[key] for load in loads]
        address = pairs[values.index(max(values))][key == "second"]
        worst = f"{amount(max(values), unit)} ({Path(address).name})"
        met = sum("missed" not in judged(key, value, is_real=True)[1] for value in values)
        rows.append(
            [
                what,
                amount(median(values), unit),
                worst,
                *judged(key, max(values), is_real=True),
                str(met),
            ]
        )
    headers = ["What", "Median", "Worst", "Worst against stock", "Target", "Lessons that meet it"]
    dist = table(
        ["What", "Time", "Target"], [["`bayesdocs dist`, cold", *under(seconds, 120, "s")]]
    )
    return f"{table(headers, rows)}\n\n{dist}"
