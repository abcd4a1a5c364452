"""What running a page yields: plain data, of which every view and export is a rendering."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# Private-use characters pass through Markdown untouched, and mark places for the views to fill.
TOKEN = re.compile("\ue000([^\ue001]+)\ue001")
BLANK_START, BLANK_END = "\ue002", "\ue003"
BLANK = re.compile(f"{BLANK_START}(.*?){BLANK_END}", re.DOTALL)


def token(key: str) -> str:
    return f"\ue000{key}\ue001"


class LessonError(Exception):
    """A fault in a page's source, with the line that its author should look at."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line, self.message = line, message


@dataclass
class Node:
    """A container or a block. Its children are nodes, and HTML that holds tokens."""

    kind: str
    line: int
    id: str = ""
    children: list[Node | str] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)

    def all(self, *kinds: str) -> list[Node]:
        """The children of these kinds."""
        return [child for child in self.children if isinstance(child, Node) and child.kind in kinds]

    def without(self, *kinds: str) -> list[Node | str]:
        return [
            child for child in self.children if isinstance(child, str) or child.kind not in kinds
        ]

    def find(self, *kinds: str) -> Iterator[Node]:
        """The nodes of these kinds at any depth, in reading order."""
        for child in self.children:
            if isinstance(child, Node):
                if child.kind in kinds:
                    yield child
                yield from child.find(*kinds)

    def markup(self) -> str:
        """All the HTML inside, at any depth."""
        own = "".join(shown.get("html", "") for shown in self.data.get("shown", []))
        return own + "".join(c if isinstance(c, str) else c.markup() for c in self.children)


@dataclass
class Slot:
    """A computed value in a sentence, a formula or a table cell."""

    text: str
    paper: str
    """The text as the handout has it, with "?" for each answer."""
    is_number: bool = True
    index: int | None = None
    """Its place in its figure's or exercise's row of values, if it changes."""
    is_live: bool = False
    input: dict[str, Any] | None = None


@dataclass
class Formula:
    tex: str
    is_display: bool
    html: str
    words: str
    line: int = 0


@dataclass
class Lesson:
    """Any page of the course, whether or not it is one of the numbered lessons."""

    title: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    body: Node = field(default_factory=lambda: Node("page", 1))
    slots: dict[str, Slot] = field(default_factory=dict)
    formulas: dict[str, Formula] = field(default_factory=dict)
    toc: list[Any] = field(default_factory=list)
    ids: dict[str, int] = field(default_factory=dict)
    """Each anchor, with its line."""
    links: dict[str, int] = field(default_factory=dict)
    """Each link as its author wrote it, with its line."""
    needs: dict[str, int] = field(default_factory=dict)
    """Each lesson that its front matter says it needs, with its line."""
    notebook: str = ""
    """The .ipynb that an explainer downloads as."""

    def slot_keys(self, html: str) -> Iterator[str]:
        """The slots that some of the page's HTML shows, those inside its formulas too."""
        for key in TOKEN.findall(html):
            yield from TOKEN.findall(self.formulas[key].tex) if key in self.formulas else [key]

    def claim(self, id: str, line: int) -> None:
        if id in self.ids:
            raise LessonError(line, f"the id {id!r} is already used on line {self.ids[id]}")
        self.ids[id] = line
