"""Keep each page's result until anything that it could depend on changes."""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

PACKAGE = Path(__file__).parent.parent
LIBRARIES = ("numpy", "scipy", "markdown", "markdown-exec", "pymdown-extensions", "pygments")


class Cache:
    def __init__(self, folder: Path, data: Path) -> None:
        """`data` is the folder of files that the course's lessons may read."""
        self.folder = folder
        code = [*PACKAGE.rglob("*.py"), PACKAGE / "site" / "katex.min.js"]
        files = [path for path in data.rglob("*") if path.is_file()]
        versions = [sys.version, *map(version, LIBRARIES)]
        self.setting = repr([_digest(code, PACKAGE), _digest(files, data), versions])

    def get(self, name: str, source: str, compute: Callable[[], T]) -> T:
        key = hashlib.sha256((self.setting + source).encode()).digest()
        path = self.folder / f"{name}.pickle"
        stored = path.read_bytes() if path.exists() else b""
        # The second digest shows that the rest was written whole.
        if stored[:32] == key and stored[32:64] == hashlib.sha256(stored[64:]).digest():
            cached: T = pickle.loads(stored[64:])
            return cached
        result = compute()
        content = pickle.dumps(result)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(key + hashlib.sha256(content).digest() + content)
        return result


def _digest(paths: Iterable[Path], root: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(
            path.relative_to(root).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest()
        )
    return digest.hexdigest()
