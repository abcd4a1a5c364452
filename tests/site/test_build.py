"""Whole builds of a tiny course, as `mkdocs build` makes them."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, PluginError

from bayesdocs.site.addresses import Addresses
from bayesdocs.site.assessments import problems_named
from bayesdocs.site.exports.banks import write_banks
from bayesdocs.site.mkdocs.loading import open_course
from bayesdocs.site.run.keeping import cache
from bayesdocs.site.run.keeping.cache import PACKAGE

CONFIG = "site_name: Tiny\ntheme: bayesdocs\nplugins: [material/search, bayesdocs]\n"
FIRST = """# First

## Words {#words}

```python exec="on"
x = int(open("docs/data/x.txt").read())
```
It is {{ x }}, a ==secret==. See [the next](second.md#more).

/// term | prior | prior
A belief held beforehand.
///
"""


@pytest.fixture
def course(tmp_path):
    files = {
        "mkdocs.yml": CONFIG,
        "docs/index.md": "# Home\n",
        "docs/data/x.txt": "41",
        "docs/lessons/first.md": FIRST,
        "docs/lessons/second.md": "# Second\n\n## More {#more}\n\nA prior, and priors.\n",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def pages(course):
    build(load_config(str(course / "mkdocs.yml"), strict=True))
    site = course / "site"
    return {
        path.parent.relative_to(site).as_posix(): path.read_text()
        for path in site.rglob("index.html")
    }


def test_links_are_relative_to_each_view(course):
    built = pages(course)
    assert 'href="../second/#more"' in built["lessons/first"]
    assert 'href="../../second/#more"' in built["lessons/first/handout"]


def test_paper_is_not_in_the_search_index(course):
    built = pages(course)
    assert "secret" in built["lessons/first/key"] and "secret" not in built["lessons/first/handout"]
    index = json.loads((course / "site/search/search_index.js").read_text().partition("=")[2])
    places = {entry["location"] for entry in index["docs"]}
    assert "lessons/first/#words" in places
    assert not [place for place in places if re.search("handout|key", place)]


def test_a_later_lesson_explains_a_term_once(course):
    second = pages(course)["lessons/second"]
    assert second.count('popovertarget="meaning-prior"') == 1
    assert "A belief held beforehand." in second


def test_a_term_is_found_across_a_line_break(course):
    edit(course / "docs/lessons/first.md", "| prior | prior", "| prior | flat prior, statistic")
    edit(course / "docs/lessons/second.md", "A prior,", "In statistics, a flat\nprior,")
    assert ">flat\nprior</button>" in pages(course)["lessons/second"]


def test_the_cache_follows_the_data_and_survives_damage(course):
    cold = pages(course)
    assert pages(course) == cold
    for path in (course / ".cache").rglob("*.pickle"):
        path.write_bytes(path.read_bytes()[:-9])
    assert pages(course) == cold
    (course / "docs/data/x.txt").write_text("42")
    assert ">42<" in pages(course)["lessons/first"]


@pytest.mark.parametrize(
    "old, new",
    [
        ("A belief", "An opinion"),
        ("$y^2$", "$$y^2$$"),
        ("y^2", "y^3"),
        ("It is {{ x }}", "It is {{ x + 1 }} or {{ x }}"),
        ("x = int(", "x = 1 + int("),
        ("## Words", "More lines.\n\n## Words"),
    ],
)
def test_a_build_after_an_edit_equals_a_cold_one(course, old, new):
    lesson = course / "docs/lessons/first.md"
    lesson.write_text(FIRST + "\nSo $z = {{ x }}$, and\n\n$y^2$\n")
    before = pages(course)
    edit(lesson, old, new)
    after = pages(course)
    shutil.rmtree(course / ".cache")
    assert after == pages(course) != before


def test_a_page_may_use_a_scratch_folder(course):
    code = "import contextlib, tempfile\nwith tempfile.TemporaryDirectory() as folder, "
    code += "contextlib.chdir(folder): open('a', 'w').close()\nx = int"
    edit(course / "docs/lessons/first.md", "x = int", code)
    assert ">41<" in pages(course)["lessons/first"]


def test_a_cached_page_s_links_are_checked_again(course, caplog):
    pages(course)
    (course / "docs/lessons/second.md").write_text("# Second\n")
    with pytest.raises(Abort):
        pages(course)
    assert "first.md:8: dead link 'second.md#more'" in caplog.text


def test_plain_mkdocs_build_names_every_broken_page_with_no_traceback(course):
    (course / "docs/lessons/second.md").write_text("# Second\n\n{{ 1 / 0 }}\n")
    (course / "docs/index.md").write_text("# Home\n\n[gone](lessons/third.md)\n")
    result = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "-q"], cwd=course, capture_output=True, text=True
    )
    assert result.returncode != 0
    assert "docs/lessons/second.md:3: ZeroDivisionError" in result.stderr
    assert "docs/index.md:3: dead link" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("docs/new.md", b"", "new.md:1: start the page with its title"),
        ("docs/new.md", b"## Part {#part}", "new.md:1: start the page with its title"),
        ("docs/new.md", b"# New\n\nCaf\xe9", "new.md:3: save this file as UTF-8"),
        ("docs/new.md", b"---\nneeds: [frist]\n---\n# New", "new.md:2: unknown lesson 'frist'"),
        ("mkdocs.yml", f"{CONFIG}nav:\n- index.md\n- gone.md".encode(), "yml:6: the nav lists"),
        ("addresses.txt", b"/\n/old -> /", "addresses.txt:2: write /page/"),
        ("addresses.txt", b"/../old/ -> /", "addresses.txt:1: write /page/"),
        ("addresses.txt", "/old/".encode("utf-16-le"), "addresses.txt:1: save this file as UTF-8"),
        ("addresses.txt", b"/old/ => /", "addresses.txt:1: write /page/"),
        ("addresses.txt", b"/old/ -> /\n/old/ -> /lessons/first/", ":2: /old/ already leads"),
        ("addresses.txt", b"/\n/caf\xe9/ -> /", "addresses.txt:2: save this file as UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_line(course, caplog, name, content, fault):
    (course / name).write_bytes(content)
    with pytest.raises(Abort):
        pages(course)
    assert fault in caplog.text


def test_a_build_with_nothing_to_run_loads_neither_numpy_nor_scipy(course):
    shutil.copytree(PACKAGE / "site/cli/starter", course / "new")

    def loaded():
        command = [sys.executable, "-m", "mkdocs", "build", "-q"]
        env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}  # the pages' processes inherit it
        log = subprocess.run(command, cwd=course / "new", env=env, capture_output=True).stderr
        return set(re.findall(rb"\| +(numpy|scipy)\b", log))

    assert loaded() == {b"numpy", b"scipy"}
    assert loaded() == set()


def publish(course):
    Addresses(course / "addresses.txt").add(open_course(course))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_published_anchor_cannot_vanish_but_its_heading_can_be_reworded(course, caplog):
    publish(course)
    edit(course / "docs/lessons/first.md", "## Words", "## Other words")
    edit(course / "docs/lessons/first.md", "# First", "# The first")
    assert 'id="words"' in pages(course)["lessons/first"]
    edit(course / "docs/lessons/first.md", "{#words}", "{#other}")
    with pytest.raises(Abort):
        pages(course)
    assert "`/lessons/first/#words -> NEW-ADDRESS`" in caplog.text


def test_adding_addresses_keeps_the_comments_and_redirects(course):
    (course / "addresses.txt").write_bytes(b"# Mine\r\n/old/ -> /\r\n")
    publish(course)
    once = (course / "addresses.txt").read_text()
    publish(course)
    assert (course / "addresses.txt").read_text() == once
    assert {"# Mine", "/old/ -> /", "/lessons/first/#words"} <= set(once.splitlines())


ADDRESS_PIECES = ["/", "/old/", "/lessons/first/", "#words", "#", " -> ", " ", "\n", "../", "x"]


def test_any_list_of_addresses_gives_redirects_or_faults_with_their_lines(course):
    loaded, path = open_course(course), course / "addresses.txt"

    @given(st.lists(st.sampled_from(ADDRESS_PIECES), max_size=12).map("".join))
    def check(text):
        path.write_text(text)
        moved, faults = Addresses(path).resolve(loaded)
        assert all(1 <= int(fault.split(":")[1]) <= text.count("\n") + 1 for fault in faults)
        for old, anchors in moved.items():
            assert old[0] == old[-1] == "/" and "/../" not in old
            assert all(uri in loaded.urls for uri, _ in anchors.values())

    check()


@pytest.mark.parametrize("target", ["/nowhere/", "/gone/"])
def test_a_redirect_must_lead_somewhere(course, caplog, target):
    (course / "addresses.txt").write_text(f"/gone/ -> {target}\n")
    with pytest.raises(Abort):
        pages(course)
    assert "addresses.txt:1: /gone/" in caplog.text


def test_old_links_land_where_things_moved(course, page, serve):
    publish(course)
    (course / "docs/lessons/first.md").rename(course / "docs/lessons/renamed.md")
    edit(course / "docs/lessons/renamed.md", "second.md#more", "second.md")
    edit(course / "docs/lessons/second.md", "{#more}", "{#other}")
    edit(course / "addresses.txt", "/lessons/first/\n", "/lessons/first/ -> /lessons/renamed/\n")
    edit(course / "addresses.txt", "#more\n", "#more -> /lessons/first/#words\n")
    pages(course)
    site = serve(course / "site")
    for old, new in {
        "lessons/first/": "lessons/renamed/",
        "lessons/first/#prior": "lessons/renamed/#prior",
        "lessons/first/key/": "lessons/renamed/key/",
        "lessons/second/?more.n=3#more": "lessons/renamed/?words.n=3#words",
    }.items():
        page.goto(site + old, wait_until="commit")
        page.wait_for_url(site + new)


def test_the_cache_follows_the_package_and_the_versions(course, monkeypatch):
    def holds():
        return cache.Cache(course / "kept").load("a").source == b"text"

    (installed := course / "packages/tool-1.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(installed.parent)
    monkeypatch.setattr(cache, "PACKAGE", shutil.copytree(PACKAGE, course / "bayesdocs"))
    # Each reads the package afresh, as a new process does.
    monkeypatch.setattr(cache, "_package_digest", cache._package_digest.__wrapped__)
    for change in (
        lambda: edit(cache.PACKAGE / "inference/beliefs/beta.py", "class Beta", "class  Beta"),
        lambda: installed.rename(installed.with_name("tool-1.1.dist-info")),
    ):
        cache.Cache(course / "kept").store("a", cache.Entry(b"text", cache.Lesson(), None, ""))
        assert holds()
        change()
        assert not holds()


def test_a_course_with_no_repository_builds_without_edit_links(course):
    (course / "mkdocs.yml").write_text(CONFIG + "repo_url: ''\nedit_uri: edit/main/docs/\n")
    assert "Edit this page" not in pages(course)["lessons/first"]


@contextmanager
def served(course):
    """Runs `mkdocs serve`, and gives `shows(text, path)`, which waits for the text to be there."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def fetch(path):
        try:
            with urlopen(f"http://{address}/{path}", timeout=20) as response:
                return response.read().decode()
        except OSError as error:
            return str(error)

    def shows(text, path=""):
        for _ in range(300):
            if text in fetch(path):
                return True
            time.sleep(0.1)
        return False

    server = subprocess.Popen([sys.executable, "-m", "mkdocs", "serve", "-a", address], cwd=course)
    try:
        yield shows
    finally:
        server.send_signal(signal.SIGINT)
        server.wait(timeout=20)


def test_serve_outlives_a_fault_and_never_shows_a_stale_number(course):
    # A copy of the package that the test can edit, found first because it is in the folder.
    shutil.copytree(PACKAGE, course / "bayesdocs", ignore=shutil.ignore_patterns("web"))
    (course / "package.json").write_text('{"scripts": {"build": "true"}}')
    home = course / "docs/index.md"
    home.write_text("# Home\n\n{{ 1 / 0 }}\n")
    with served(course) as shows:
        assert shows("index.md:3: ZeroDivisionError")
        home.write_bytes(b"# Caf\xe9\n")
        assert shows("index.md:1: save this file as UTF-8")
        home.write_text("# Home\n\n{{ 2 / 7 }}\n")
        assert shows(">0.286<")
        edit(course / "bayesdocs/present/numbers.py", "< 1 else 3)", "< 1 else 5)")
        assert shows(">0.28571<")


def test_serve_writes_any_page_on_demand_as_the_course_now_stands(course):
    first = course / "docs/lessons/first.md"
    with served(course) as shows:
        assert shows("held beforehand", "lessons/second/")
        for old, new in [("beforehand", "at the outset"), ("at the outset", "ahead of the data")]:
            edit(first, old, new)
            assert shows(f"held {new}", "lessons/second/")
            assert shows(f"held {new}", "lessons/first/key/index.html")
            assert shows(f"held {new}", "search/search_index.js")
        edit(first, "# First", "# Foremost")
        assert shows("1. Foremost", "lessons/second")
        (course / "docs/data/x.txt").write_text("43")
        assert shows(">43<", "lessons/first/")
        edit(first, "x = int(", "import helper; x = helper.more + int(")
        assert shows("No module named", "lessons/first/")
        assert shows("No module named", "lessons/first/slides/")
        for more in (100, 200):
            (course / "helper.py").write_text(f"more = {more}")
            assert shows(f">{more + 43}<", "lessons/first/")
        (course / "docs/lessons/second.md").unlink()
        assert shows("dead link", "lessons/first/")
        assert shows("HTTP Error 404", "lessons/second/")


def test_a_copied_block_brings_the_blocks_that_it_builds_on(course, page, serve):
    fence = '```python exec="on"\n{}\n```\n'.format
    blocks = fence("a = 1") + "/// figure | f\n" + fence("b = a") + fence("table('x', [[b]])")
    (course / "docs/index.md").write_text(f"# Home\n\n{blocks}Look.\n///\n\n{fence('c = a')}")
    pages(course)
    page.goto(serve(course / "site"))
    for place, script in {
        2: ["a = 1", "b = a", "table('x', [[b]])"],
        3: ["a = 1", "c = a"],
    }.items():
        page.get_by_text("Copy as a script").nth(place).dispatch_event("click")
        assert page.evaluate("navigator.clipboard.readText()").strip().split("\n\n")[1:] == script


def write(course, name, text):
    (course / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
    (course / "docs" / name).write_text(text)


def test_a_lesson_in_a_subfolder_is_a_lesson(course):
    test = "/// test | t\n//// question | q | Skill\nIt is {{ number(2.5) }}.\n////\n///\n"
    write(course, "lessons/week1/third.md", "# Third\n\n[Back](../first.md).\n\n" + test)
    write(course, "lessons/week1/index.md", "# Week one\n")
    write(course, "index.md", "# Home\n\n/// list | progress\n///\n")
    built = pages(course)
    assert "Lesson 3" in built["lessons/week1/third"] and "lessons/week1/handout" not in built
    assert 'href="../../../first/"' in built["lessons/week1/third/handout"]
    assert "2.5" in built["lessons/week1/third/key"]
    assert 'data-task="lessons/week1/third#q"' in built["."]
    assert 'data-address="lessons/week1/third#q"' in built["lessons/week1/third"]
    opened = open_course(course)
    ((page, (task,), _),) = problems_named(opened, ["third"])
    assert (page.number, task.id) == (3, "q")
    write_banks(opened, page, course)
    assert (course / "third-moodle.xml").exists() and (course / "third-canvas.zip").exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("week1/first.md", "lessons/first.md has the same name"),
        ("first/key.md", "address of the key"),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_two_lessons_cannot_share_a_name_or_an_address(course, name, message):
    write(course, f"lessons/{name}", "# Another\n")
    with pytest.raises(PluginError, match=f"{name}:1: .*{message}"):
        open_course(course)


def test_one_build_reports_a_pages_faults_and_its_dead_links(course):
    write(course, "index.md", "# Home\n\n/// list | glossary\n///\n\n[Prior](#prior)\n")
    write(course, "lessons/first.md", "# First\n\n[A](gone.md)\n\n{{ 1 / 0 }}\n\n## No id\n")
    with pytest.raises(PluginError) as error:
        open_course(course)
    places = re.findall(r"(\w+\.md:\d+):", error.value.message)
    assert places == ["first.md:3", "first.md:5", "first.md:7"]
