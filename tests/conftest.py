"""Fixtures that drive the built site in Chromium, and a Hypothesis profile that never flakes."""

import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import settings

from bayesdocs.site.exports.chromium import chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50)
settings.load_profile("seeded")

SUB_PATH = "/course/"


@pytest.fixture(scope="session")
def site_dir():
    """The built site: ./site, or the folder that $BAYESDOCS_SITE names."""
    folder = Path(os.environ.get("BAYESDOCS_SITE", Path(__file__).parents[1] / "site"))
    if not folder.is_dir():
        pytest.fail(f"There is no site in {folder}: run `make site` first.", pytrace=False)
    return folder.resolve()


@pytest.fixture(scope="session")
def served():
    """The address of each folder being served. `page` may request nothing else."""
    return []


@pytest.fixture(scope="session")
def serve(served):
    """`serve(folder)` serves it on loopback under a sub-path, and returns its address."""
    servers = []

    def start(folder):
        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *args):
                super().__init__(*args, directory=folder)

            def translate_path(self, path):
                inside = path.startswith(SUB_PATH)
                return super().translate_path(path.removeprefix(SUB_PATH)) if inside else ""

            def log_message(self, *args):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        served.append(f"http://127.0.0.1:{server.server_port}{SUB_PATH}")
        return served[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def site_url(serve, site_dir):
    """The site's address, ending in a slash."""
    return serve(site_dir)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def problems():
    """What `page` saw go wrong. A test that provokes an error checks this list and clears it."""
    return []


@pytest.fixture
def page(browser, served, problems):
    """A new tab. A console error, a page error or a request that leaves the site fails the test."""

    def leaves(url):
        return not url.startswith((*served, "file:", "data:", "blob:"))

    def refuse(route):
        problems.append(f"request left the site: {route.request.url}")
        route.abort()

    def log(message):
        if message.type == "error":
            problems.append(f"console error: {message.text} ({message.location['url']})")

    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(15_000)
    context.route(leaves, refuse)
    context.on("console", log)
    context.on("weberror", lambda failure: problems.append(f"page error: {failure.error}"))
    yield context.new_page()
    context.close()
    assert not problems
