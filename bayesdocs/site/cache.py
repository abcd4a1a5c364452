"""Keep each page's result until anything that it could depend on changes."""

import hashlib
import pickle
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from .model import Lesson

PACKAGE = Path(__file__).parent.parent
LIBRARIES = (
    "numpy",
    "scipy",
    "markdown",
    "markdown-exec",
    "pymdown-extensions",
    "pygments",
    "plotly",
)


class Cache:
    def __init__(self, folder: Path, data: Path) -> None:
        """`data` is the folder of files that the course's lessons may read."""
        self.folder = folder
        code = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.j2"), PACKAGE / "site/katex.min.js"]
        files = [path for path in data.rglob("*") if path.is_file()]
        versions = [sys.version, *map(version, LIBRARIES)]
        self.setting = repr([_digest(code, PACKAGE), _digest(files, data), versions])

    def load(self, name: str, source: bytes) -> Lesson | None:
        path = self.folder / f"{name}.pickle"
        stored = path.read_bytes() if path.exists() else b""
        seal, content = stored[:32], stored[32:]
        lesson: Lesson | None = (
            pickle.loads(content) if seal == self._seal(source, content) else None
        )
        return lesson

    def store(self, name: str, source: bytes, lesson: Lesson) -> None:
        path, content = self.folder / f"{name}.pickle", pickle.dumps(lesson)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self._seal(source, content) + content)

    def _seal(self, source: bytes, content: bytes) -> bytes:
        """It covers the result too, so an entry that was only half written never matches."""
        return hashlib.sha256(self.setting.encode() + source + content).digest()


def _digest(paths: Iterable[Path], root: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(
            path.relative_to(root).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest()
        )
    return digest.hexdigest()
