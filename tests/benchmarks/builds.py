"""How long an author waits: for a build, and for an edit to be served."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.client import HTTPException
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from projects import BIN, ENVIRONMENT, ROOT, Project, ours, real_course, rivals
from report import OURS, STOCK, against, amount, table, under, verdict

RUNS, PATIENCE = 5, 300


def cold(project: Project) -> float:
    project.forget()
    return project.run(project.build)[0]


def after_edit(project: Project) -> float:
    project.edit(project.lessons[0])
    return project.run(project.build)[0]


def wait_for(address: str, word: str) -> None:
    opener, deadline = build_opener(ProxyHandler({})), time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError, HTTPException), opener.open(address, timeout=PATIENCE) as reply:
            if word.encode() in reply.read():
                return
        time.sleep(0.01)
    raise TimeoutError(f"{address} never showed {word}")


@contextmanager
def serving(project: Project) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    server = subprocess.Popen(
        [part.format(port=port) for part in project.serve],
        cwd=project.root,
        env=ENVIRONMENT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield f"http://127.0.0.1:{port}/"
    finally:
        os.killpg(server.pid, signal.SIGINT)
        server.wait()


def saves(project: Project, lessons: list[Path], *, in_code: bool = False) -> list[float]:
    """For each lesson, the time from saving a new word until the server gives a page with it."""
    times = []
    with serving(project) as site:
        wait_for(site + project.address(lessons[0]), "</html>")
        for count, lesson in enumerate([lessons[0], *lessons]):
            time.sleep(1 + count % 5 / 10)  # let it settle, and fall out of step with its polling
            start = time.perf_counter()
            wait_for(site + project.address(lesson), project.edit(lesson, in_code=in_code))
            times.append(time.perf_counter() - start)
    return times[1:]


@cache
def save_to_served(name: str) -> float:
    project = rivals()[name]
    return median(saves(project, project.lessons[:1] * RUNS))


def workload() -> str:
    projects = rivals() | {"bare": ours("pages")}
    # The tools take turns, so that a busy moment falls on all alike.
    turns = [name for run in range(RUNS) for name in projects if name != "Quarto" or not run]
    runs = [(name, cold(projects[name]), after_edit(projects[name])) for name in turns]
    colds, edits = (
        {name: median(run[column] for run in runs if run[0] == name) for name in projects}
        for column in (1, 2)
    )
    rows = [
        ("Save to served, one word changed", {n: save_to_served(n) for n in rivals()}, 2),
        ("Build after one edit", edits, 2),
        ("Cold build, the same pages", colds | {OURS: colds["bare"]}, None),
        ("Cold build, ours with its handouts, keys and slides", colds, None),
    ]
    return table(
        ["What", *rivals(), "Against stock", "Target"],
        (
            [what, *(amount(s[n], "s") for n in rivals()), *against(s[OURS], s[STOCK], times)]
            for what, s, times in rows
        ),
    )


def diff_and_rebuild(project: Project) -> tuple[float, float]:
    """Each after the same change to one line of code, with the earlier commit's results kept."""
    git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    diff = [str(BIN / "bayesdocs"), "diff"]
    project.run([*git, "init"])
    project.run([*git, "add", "--", ".", ":!site", ":!.cache"])
    project.run([*git, "commit", "-m", "Before"])
    project.run([*diff, "HEAD", "HEAD"])
    project.edit(project.lessons[0], in_code=True)
    project.run([*git, "commit", "-am", "After"])
    return project.run([*diff, "HEAD~", "HEAD"])[0], project.run(project.build)[0]


def course() -> str:
    project = real_course()
    first = median(cold(project) for _ in range(3))
    again = median(project.run(project.build)[0] for _ in range(3))
    rows = [
        ["Cold build, notebooks included", *under(first, 15, "s")],
        ["Unchanged build", *under(again, 3, "s")],
    ]
    limit = save_to_served(STOCK) / 2
    for what, in_code in ("prose", False), ("code", True):
        times = saves(project, project.lessons, in_code=in_code)
        slowest = project.lessons[times.index(max(times))].stem
        rows += [
            [f"Save to served, {what}, median lesson", *under(median(times), limit, "s")],
            [f"Save to served, {what}, slowest ({slowest})", *under(max(times), limit, "s")],
        ]
    diff, rebuild = diff_and_rebuild(project)
    rows += [["`bayesdocs diff`, against twice a rebuild", *under(diff, 2 * rebuild, "s")]]
    return table(["What", "Time", "Target"], rows)


def scale() -> str:
    small, large = real_course(), real_course(10)
    small.forget()
    (seconds, memory), (more_seconds, more_memory) = (p.run(p.build) for p in (small, large))
    rows = [
        [what, amount(one, unit), amount(ten, unit), f"{ten / one:.1f}×", verdict(target, is_met)]
        for what, one, ten, unit, target, is_met in (
            ("Cold build", seconds, more_seconds, "s", "Linear", more_seconds <= 10 * seconds),
            (
                *("Largest process", memory, more_memory, "MB", "Linear, and under 1 GB"),
                more_memory <= min(10 * memory, 1000),
            ),
        )
    ]
    count = len(small.lessons)
    return table(["What", f"{count} lessons", f"{10 * count} lessons", "Growth", "Target"], rows)


def suite() -> str:
    seconds, _ = Project(ROOT, [], [], []).run(["make", "test"])
    return table(["What", "Time", "Target"], [["`make test`", *under(seconds, 720, "s")]])
