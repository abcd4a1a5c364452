"""Whole builds of a tiny course, as `mkdocs build` makes them."""

import json
import re
import subprocess
import sys

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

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


def test_the_cache_follows_the_data_and_survives_damage(course):
    cold = pages(course)
    assert pages(course) == cold
    for path in (course / ".cache").rglob("*.pickle"):
        path.write_bytes(path.read_bytes()[:-9])
    assert pages(course) == cold
    (course / "docs/data/x.txt").write_text("42")
    assert ">42<" in pages(course)["lessons/first"]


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
