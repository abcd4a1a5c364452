"""Bring each page's result up to date: from the cache where that still holds, or by running it."""

from dataclasses import replace
from pathlib import Path

from ..faults import LessonError
from ..lesson import Lesson
from .keeping.cache import Cache, Entry, Job, Result
from .keeping.inputs import Reads, Surroundings
from .workers import run_apart

RUN, WARM_UP = f"{__package__}.job:run", f"{__package__}.job:warm_up"
NOTEBOOKS = f"{__package__}.notebooks.explainer"
DIED = "Python itself died while running this page. If it printed no error, memory may have run out"


# What the last build of each course read.
_last: dict[Path, tuple[Surroundings, list[Reads], object]] = {}


def run_pages(jobs: list[Job], surroundings: Surroundings) -> dict[str, Lesson | LessonError]:
    cache, results = Cache(surroundings.root / ".cache/bayesdocs"), dict[str, Result]()
    stale = []
    for job in jobs:
        kept = cache.load(job.uri)
        results[job.uri] = Result(kept.lesson, kept.reads)
        if surroundings.have_changed(kept.reads, kept.unseen):
            stale.append(job._replace(before=replace(kept.lesson, run_key="")))
        elif kept.source != job.key:
            stale.append(job._replace(before=kept.lesson, read_before=kept.reads))
    stale.sort(key=_slowness, reverse=True)  # or one core is left with a slow page at the end
    ready = [WARM_UP] * (len(stale) > 2) + [NOTEBOOKS] * any(job.notebook for job in stale)
    for job, result in zip(stale, run_apart(RUN, stale, ready) if stale else [], strict=True):
        lesson, reads = results[job.uri] = result or Result(LessonError(1, DIED), Reads())
        if isinstance(lesson, Lesson):
            cache.store(job.uri, Entry(job.key, lesson, reads, surroundings.unseen(reads)))
    read = [result.reads for result in results.values()]
    _last[surroundings.root] = surroundings, read, surroundings.state(read)
    return {uri: result.lesson for uri, result in results.items()}


def _slowness(job: Job) -> tuple[bool, bool, bool, int]:
    """Tracing the workbench takes longest, then a notebook's kernel, then the reference."""
    return b"| workbench" in job.content, bool(job.notebook), not job.has_file, len(job.content)


def has_news(root: Path) -> bool:
    """True once, when something that a page read has changed since the last build."""
    if last := _last.get(root):
        surroundings, read, state = last
        return replace(surroundings).state(read) != state and _last.pop(root) is not None
    return False


def get_ready() -> None:
    """Load what lessons use now, so that the first save is shown as soon as any other."""
    run_apart(RUN, [], [WARM_UP])
