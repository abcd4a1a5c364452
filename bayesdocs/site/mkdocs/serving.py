"""What `mkdocs serve` needs besides a build: to see an edit at once, even to the package."""

import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.polling import PollingObserver

from ..run.keeping.cache import PACKAGE, RESULTS_REST_ON
from ..run.keeping.inputs import Stamp, stamp
from ..run.refresh import has_news

# MkDocs's own 0.5 s between looks, and 0.1 s of waiting after, take longer than a rebuild.
POLL_SECONDS, SETTLE_SECONDS = 0.04, 0.02
READS_SECONDS = 0.25


def watch(server: LiveReloadServer, config: MkDocsConfig, more: list[Path]) -> None:
    usual = [config.docs_dir, config.config_file_path]
    for path in usual:
        server.unwatch(path)
    # An editable package has too many files to look at so often, so it keeps MkDocs's own pace.
    if (PACKAGE.parent / "package.json").exists():
        server.watch(str(PACKAGE))
    server.observer.start()
    server.observer, server.build_delay = PollingObserver(timeout=POLL_SECONDS), SETTLE_SECONDS
    for path in [*usual, *(str(path) for path in more if path.exists())]:
        server.watch(path)


def watch_reads(server: LiveReloadServer, root: Path) -> None:
    """Rebuild when a helper module, or any other file that a page read, changes."""
    folder = TemporaryDirectory()

    def look() -> None:
        while True:
            time.sleep(READS_SECONDS)
            if has_news(root):
                Path(folder.name, str(time.time_ns())).touch()

    server.watch(folder.name)
    threading.Thread(target=look, daemon=True).start()


def package_state() -> dict[str, Stamp]:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(PACKAGE) for name in names)
    web, kinds = os.path.join(PACKAGE, "web", ""), (*RESULTS_REST_ON, ".html")
    return {path: stamp(path) for path in paths if path.startswith(web) or path.endswith(kinds)}


def restart_if_changed(package: dict[str, Stamp], config: MkDocsConfig) -> None:
    """Start this process afresh, since Python cannot reload a package. Browsers reconnect."""
    if package == package_state():
        return
    steps = [[sys.executable, "-c", "import bayesdocs.site.mkdocs.plugin, bayesdocs.site.run.page"]]
    for step in (*steps, ["npm", "run", "--silent", "build"]):
        if subprocess.run(step, cwd=PACKAGE.parent).returncode:
            raise PluginError("The package does not load. Pages will wait until that is mended.")
    shutil.rmtree(config.site_dir)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
