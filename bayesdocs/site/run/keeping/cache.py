"""Keep each page's result until anything that it could depend on changes."""

import hashlib
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...faults import LessonError
from ...lesson import Lesson
from ...parse.page import Draft, Parsed
from .inputs import Reads

PACKAGE = Path(__file__).parents[3]
RESULTS_REST_ON = (".py", ".csv", "palette.css", "katex.min.js")


class NotebookOptions(NamedTuple):
    """mkdocs-jupyter's, if the site lists it."""

    execute: bool = True
    """If not, the outputs are those that were saved, where there are any."""
    show_input: bool = True
    tags: tuple[tuple[str, str], ...] = ()
    """The site's own, each with the usual tag that it stands for."""

    def asked_by(self, tags: list[str]) -> set[str]:
        asked = {tag.replace("_", "-") for tag in tags} | {b for a, b in self.tags if a in tags}
        return asked if self.show_input else asked | {"remove-input"}


class Job(NamedTuple):
    uri: str
    """The page's place in the docs folder."""
    content: bytes
    has_file: bool
    is_lesson: bool
    root: Path
    data: Path
    before: Lesson
    page: Draft | Parsed | None = None
    """A Markdown page, with the author's extensions or already converted by them."""
    signature: str = ""
    """It changes whenever `page` does, or a notebook's options."""
    notebook: tuple[Path, NotebookOptions] | None = None
    docs: Path = Path("docs")
    read_before: Reads = Reads()
    """What the run that gave `before` read."""

    @property
    def key(self) -> bytes:
        return self.content + hashlib.sha256(f"{self.signature}{self.docs.name}".encode()).digest()


class Result(NamedTuple):
    lesson: Lesson | LessonError
    reads: Reads


class Entry(NamedTuple):
    source: bytes | None
    lesson: Lesson
    reads: Reads
    unseen: str


# Each page's entry with its setting, since `serve` would unpickle the whole course at every save.
_opened: dict[Path, tuple[bytes, bytes, Entry]] = {}


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.setting = repr([_package_digest(), _versions()]).encode()

    def load(self, name: str) -> Entry:
        """The page's last source and its result, if the software has not changed since."""
        path, stored = self.folder / f"{name}.pickle", b""
        with suppress(OSError):
            stored = path.read_bytes()
        seal, content = stored[:32], memoryview(stored)[32:]
        if path in _opened and _opened[path][:2] == (self.setting, seal):
            return _opened[path][2]
        if seal != self._seal(content):
            return Entry(None, Lesson(), Reads(), "")
        _opened[path] = self.setting, seal, pickle.loads(content)
        return _opened[path][2]

    def store(self, name: str, entry: Entry) -> None:
        path, content = self.folder / f"{name}.pickle", pickle.dumps(entry)
        with suppress(OSError):  # a course that is read-only builds all the same
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self._seal(content) + content)

    def _seal(self, content: bytes | memoryview) -> bytes:
        """It covers the result too, so an entry that was only half written never matches."""
        return hashlib.sha256(self.setting + hashlib.sha256(content).digest()).digest()


def _versions() -> list[str]:
    """Of Python and all that is installed, since a lesson may import anything.

    An installer keeps each package's details in a folder such as numpy-2.3.1.dist-info.
    """
    installed = (path.name for folder in sys.path for path in Path(folder).glob("*.*-info"))
    return [sys.version, *sorted(set(installed))]


@cache  # `serve` restarts when the package changes
def _package_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(path for path in PACKAGE.rglob("*") if path.name.endswith(RESULTS_REST_ON)):
        name = path.relative_to(PACKAGE).as_posix()
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
