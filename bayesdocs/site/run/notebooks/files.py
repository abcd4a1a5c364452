"""A notebook's file, as an .ipynb or a jupytext script: its cells, and the lines they are on."""

import copy
import json
import re
from typing import Any

import jupytext
import nbformat

from ...faults import LessonError

KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
ROWS = 1_000_000
MARKER = re.compile(r"\s*#\s*%%(%*\s|$)")  # jupytext's, which a magic such as `# %%time` is not


class CellLine(int):
    """An .ipynb has no lines that its author sees. This sorts like one, and names a cell's.

    >>> f"{CellLine(3 * ROWS + 2)}"
    'cell 3, line 2'
    """

    def __str__(self) -> str:
        return "cell {}, line {}".format(*divmod(self, ROWS))


def read_ipynb(source: str) -> tuple[Any, list[list[int]]]:
    try:
        # Half of an emoji, as where an output was cut short, could not be written to the page.
        given = json.loads(
            json.dumps(json.loads(source), ensure_ascii=False).encode(errors="replace")
        )
        version = nbformat.versions[given["nbformat"]]
        notebook = nbformat.convert(version.to_notebook_json(given), 4)  # type: ignore[no-untyped-call]
        rows = [cell.source.count("\n") + 1 for cell in notebook.cells]
        language_of(notebook)
    except json.JSONDecodeError as error:
        raise LessonError(error.lineno, f"this notebook is damaged: {error.msg}") from None
    except Exception:  # nbformat checks nothing, and raises whatever it meets
        raise LessonError(1, "this is not a notebook: open it in Jupyter, and save it") from None
    return notebook, [
        [CellLine(number * ROWS + row + 1) for row in range(count)]
        for number, count in enumerate(rows, start=1)
    ]


def read_script(source: str) -> tuple[Any, list[list[int]]]:
    """jupytext does not record the lines that each cell came from, so they are looked for."""
    source = source.replace("\r\n", "\n")
    lines, spans, at = source.split("\n"), [], 0
    for line, text in enumerate(lines, start=1):
        if MARKER.match(text) and "=" in text:
            _jupytext(text, line)
    notebook = _jupytext(source, 1)
    for cell in notebook.cells:
        own = cell.source.split("\n")
        while at < len(lines) and (MARKER.match(lines[at]) or own[0] not in lines[at]):
            at += 1
        spans.append(list(range(at + 1, at + 1 + len(own))))
        at += len(own) if cell.source else 0
    return notebook, spans


def _jupytext(source: str, line: int) -> Any:
    try:
        return jupytext.reads(source, fmt="py")
    except Exception as error:  # PyYAML's, nbformat's or its own
        problem = str(error).strip().partition("\n")[0]
        raise LessonError(line, f"jupytext cannot read these settings: {problem}") from None


def check_cell(cell: Any, line: int) -> None:
    """The parts that we read. nbformat's own check would refuse notebooks that Jupyter opens."""
    tags, view = cell.metadata.get("tags", []), cell.metadata.get("jupyter", {})
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise LessonError(line, 'write this cell\'s tags as a list, such as ["hide-input"]')
    if cell.get("cell_type") not in ("code", "markdown", "raw") or not isinstance(view, dict):
        raise LessonError(line, "this cell is damaged: make it again in Jupyter")


def language_of(notebook: Any) -> str:
    about = notebook.metadata
    name = about.get("language_info", {}).get("name") or about.get("kernelspec", {}).get("language")
    return str(name or "python").lower()


def download(notebook: Any) -> str:
    """The .ipynb, with no outputs, and the same from one build to the next."""
    notebook = copy.deepcopy(notebook)
    is_python = language_of(notebook) == "python"
    kernel = KERNELSPEC if is_python else notebook.metadata.get("kernelspec", {})
    notebook.update(metadata={"kernelspec": kernel}, nbformat_minor=5)
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    text: str = nbformat.v4.writes(notebook)  # type: ignore[no-untyped-call]
    return text
