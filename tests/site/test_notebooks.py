"""Explainers. A kernel takes a second or two to start, so most of these use saved outputs."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from bayesdocs.site.faults import LessonError
from bayesdocs.site.run.keeping.cache import NotebookOptions
from bayesdocs.site.run.notebooks import kernel
from bayesdocs.site.run.notebooks.explainer import read_notebook
from bayesdocs.site.run.notebooks.files import read_script
from bayesdocs.site.tree import Block

EXPLAINERS = sorted(path.stem for path in (Path(__file__).parents[2] / "explainers").glob("*.py"))
START = "# %% [markdown]\n# # Title\n\n# %%\nx = 1\n\n# %%\n\n"


def read(source, name="a.py", execute=True):
    options = NotebookOptions(execute=execute)
    return read_notebook(source, Path.cwd() / name, options, Path("docs/data"), Path(os.devnull))


def ipynb(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return nbformat.writes(new_notebook(cells=cells))


def saved(data, *tags):
    output = new_output("display_data", data)
    return new_code_cell("cannot_run()", outputs=[output], metadata={"tags": list(tags)})


def as_saved(*cells):
    return read(ipynb(*cells), "my_notes.ipynb", execute=False)


@pytest.mark.parametrize(
    ("rest", "line", "message"),
    [
        ("# %%\ndef f():\n    return x / 0\n\n# %%\nf()\n", 11, "ZeroDivisionError"),
        ("# %%\nx = 1\nx = = 2\n", 11, "SyntaxError"),
        ("# %%\nx = 1\nwhile True: pass\n", 10, "still running after 5 seconds"),
        ("# %% [markdown]\n# Fine.\n#\n# $\\nonsense$\n", 12, "bad formula"),
        ("# %% [markdown]\n# Fine.\n#\n# By \\eqref{a}.\n", 12, "cannot be followed"),
        ("# %%\nimport warnings\nwarnings.warn('careful')\n", 11, "careful"),
    ],
)
def test_a_fault_names_the_scripts_own_line(rest, line, message, monkeypatch):
    monkeypatch.setattr(kernel, "SECONDS_PER_CELL", 5)
    with pytest.raises(LessonError, match=message) as fault:
        read(START + rest)
    assert fault.value.line == line


@pytest.mark.parametrize("marker", ["# %%", "#%%", "# %% z", "#%% z", "# %%% z"])
@pytest.mark.parametrize("first", ["# %%time", "# %%capture out", "# %%]", "y = 2"])
def test_each_cell_of_a_script_is_found_on_its_own_lines(marker, first):
    source = f"# %%\nx = 1\n\n{marker}\n{first}\ny\n\n{marker}\nz\n"
    assert read_script(source)[1] == [[2], [5, 6], [9]]


def test_a_fault_in_an_ipynb_names_its_cell_and_line():
    cells = "# T", new_code_cell("%time x = 1\n\nx / 0"), "Fine.\n$\\nonsense$"
    with pytest.raises(LessonError) as fault:
        read(ipynb(*cells), "a.ipynb")
    assert [f"{each.line}" for each in fault.value.all] == ["cell 2, line 3", "cell 3, line 2"]


@pytest.mark.parametrize("source", ["", "{", "[]", "{}", '{"nbformat": 4}', '{"nbformat": 9}'])
def test_a_file_that_is_no_notebook_is_refused(source):
    with pytest.raises(LessonError, match=r"damaged|not a notebook"):
        read(source, "a.ipynb")


@pytest.mark.parametrize(
    ("source", "name", "fault"),
    [
        ("# ---\n# jupyter:\n#   title: a: b\n# ---\n", "a.py", "1: jupytext cannot read"),
        ('x = 1\n\n# %% tags="hide-input"\nx\n', "a.py", "3: jupytext .*not of type 'array'"),
        (ipynb(saved({}, "a")).replace('"a"', "1"), "a.ipynb", "cell 1, line 1: .*as a list"),
        (ipynb("# T", "a").replace('"markdown"', '"text"'), "a.ipynb", "cell 1, line 1: .*damaged"),
        (
            ipynb(new_markdown_cell("![](attachment:a)", attachments={"a": {"image/png": "a"}})),
            "a.ipynb",
            "cell 1, line 1: .*no attached image",
        ),
    ],
    ids=["header", "settings", "tags", "kind", "attachment"],
)
def test_damage_is_named_with_its_place(source, name, fault):
    with pytest.raises(LessonError) as raised:
        read(source, name)
    assert re.match(fault, f"{raised.value.line}: {raised.value.message}")


@pytest.mark.parametrize(
    ("prose", "kept"),
    [
        ("[a](https://a.org/?$filter=b&$top=2)", 'href="https://a.org/?$filter=b&amp;$top=2"'),
        ("- ```python\n  '$a$'\n  ```", "$a$"),
        ("<p>a <![ b> c</p>", "> c</p>"),
        ("An &#xe000;1&#xe001; icon", "An \ufffd1\ufffd icon"),
        ("Half \ud83d of it", "Half ? of it"),
    ],
    ids=["address", "code", "section", "entity", "surrogate"],
)
def test_odd_prose_is_kept(prose, kept):
    source = json.dumps(json.loads(ipynb(prose)))
    assert kept in read(source, "a.ipynb").body.markup()


def test_a_script_saved_on_windows_builds_the_same_and_the_kernel_is_quiet(capfd):
    source = START + "# %% [markdown]\n# One.\n# [Two](two.md)\n\n# %%\nif x:\n    print(x)\n"
    lesson = read(source)
    assert read(source.replace("\n", "\r\n")) == lesson
    assert lesson.links == {"two.md": 11}
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("prose", "formulas"),
    [
        ("$a_1 * b_1$ and $ c $", ["a_1 * b_1", "c"]),
        ("$$a\n+ b\n=\nc$$", ["a\n+ b\n=\nc"]),
        (r"\[ a \] \\[b^2\\] \(c\) \\(d\\)", ["a", "b^2", "c", "d"]),
        ("\\begin{equation}\\label{e}a\\end{equation}", [r"\begin{equation}a\end{equation}"]),
        ("| $P(A|B)$ |\n|---|\n| 1 |", ["P(A|B)"]),
        (r"$5 and $10, or \$1 and \$2 as in \[1\]", []),
        ("`$a$`\n\n```\n$b$\n```\n\n    $c$", []),
    ],
)
def test_formulas_are_those_that_jupyter_finds(prose, formulas):
    assert [each.tex for each in as_saved(prose).formulas.values()] == formulas


def test_a_macro_holds_in_later_cells_and_in_outputs():
    lesson = as_saved(r"$\newcommand{\half}{0.5}$", r"$\half$", saved({"text/latex": r"$\half$"}))
    assert [each.words for each in lesson.formulas.values()] == ["0.5", "0.5"]


@pytest.mark.parametrize(
    ("cells", "title"),
    [
        (["## A section"], "My notes"),
        ([], "My notes"),
        (["Words first.", "Under & over\n==="], "Under & over"),
        (["<h1>In HTML</h1>"], "In HTML"),
        ([new_raw_cell('---\ntitle: "Given"\n---')], "Given"),
    ],
)
def test_every_notebook_has_a_title(cells, title):
    assert as_saved(*cells).title == title


def test_headings_have_the_anchors_of_other_pages_and_jupyters_links_reach_them():
    lesson = as_saved(
        "# Bayes's rule\n[a](#Why-so?) [b](#Mine)", "## Why so?\n## Why so?\n## C {#Mine}"
    )
    assert list(lesson.ids) == ["bayess-rule", "why-so", "why-so_1", "Mine"]
    assert list(lesson.links) == ["#why-so", "#Mine"]


@pytest.mark.parametrize(
    "text",
    [
        "<Axes: xlabel='x'>",
        "[<matplotlib.lines.Line2D at 0x7f>]",
        "Text(0.5, 1.0, 'A title')",
        "<__main__.Model at 0x7f00>",
        "<function __main__.f(x)>",
    ],
)
def test_an_objects_name_is_left_out(text):
    assert as_saved(saved({"text/plain": text})).body.all(Block)[0].shown == []


@pytest.mark.parametrize(
    ("tag", "listed", "folded", "outputs"),
    [
        ("other", True, False, 1),
        ("hide-input", False, True, 1),
        ("remove_input", False, False, 1),
        ("remove-output", True, False, 0),
        ("remove-cell", False, False, 0),
    ],
)
def test_tags(tag, listed, folded, outputs):
    (block,) = as_saved(saved({"text/plain": "1"}, tag)).body.all(Block)
    assert (block.is_listed, block.is_folded, len(block.shown)) == (listed, folded, outputs)


@pytest.mark.parametrize(
    ("prose", "message"),
    [("![a](https://a.example/b.png)", "a.example"), ("![a](attachment:b.png)", "no attached")],
)
def test_an_image_that_the_site_does_not_have_is_refused(prose, message):
    with pytest.raises(LessonError, match=message) as fault:
        as_saved("# T", f"Look:\n\n{prose}")
    assert str(fault.value.line) == "cell 2, line 3"


@pytest.mark.parametrize(("theme", "is_ours"), [("bayesdocs", True), ("material", False)])
def test_beside_mkdocs_jupyter(theme, is_ours, tmp_path):
    """Its settings hold. On a site with another theme, its own pages stay its own."""
    (tmp_path / "docs").mkdir()
    cells = "# Notes", saved({"text/plain": "Saved"}), saved({"text/plain": "Secret"}, "private")
    (tmp_path / "docs/index.ipynb").write_text(ipynb(*cells))
    settings = f"cache_dir: {tmp_path}/c, remove_tag_config: {{remove_cell_tags: [private]}}"
    config = f"site_name: S\ntheme: {theme}\nplugins: [mkdocs-jupyter: {{{settings}}}, bayesdocs]"
    (tmp_path / "mkdocs.yml").write_text(config)
    build(load_config(str(tmp_path / "mkdocs.yml"), strict=True))
    page = BeautifulSoup((tmp_path / "site/index.html").read_text(), "html.parser")
    assert "Saved" in page.text and "Secret" not in page.text
    assert bool(page.select(".bd-cell")) == is_ours
    assert not list((tmp_path / "site").rglob("plotly-*"))


@pytest.mark.parametrize("name", EXPLAINERS)
def test_each_explainer_is_light_and_its_download_runs(name, site_dir, tmp_path):
    assert len(gzip.compress((site_dir / f"explainers/{name}/index.html").read_bytes())) < 100_000
    download = site_dir / f"explainers/{name}.ipynb"
    assert "assert " in download.read_text()
    command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", str(download)]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
