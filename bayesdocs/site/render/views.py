"""Render a page's data as HTML: for the screen, as a handout, or as the handout's key."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from html import escape
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...subscripts import subscripted
from ..course import PAPERS, Course, Page
from ..elements import Element, parse
from ..lesson import Slot
from ..markup import css_string, json_script
from ..parse.choices import fingerprint
from ..tokens import BLANK, BLANK_END, BLANK_START, HIDDEN, TOKEN
from ..tree import CLASSES, Callout, Figure, Listing, Node, Question, Task, Title
from .blanks import accepted, gap
from .plain import plain_text
from .points import in_points, total, worth
from .unfolding import ANNOTATION, for_paper

Mode = Literal["screen", "handout", "key"]
VALUE = re.compile(f"{BLANK_START}{TOKEN.pattern}{BLANK_END}|{TOKEN.pattern}")
OPTIONS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        # Jinja notices a change to a template, but not to the options that it was compiled with.
        bytecode_cache=FileSystemBytecodeCache(pattern=f"bayesdocs-{fingerprint(OPTIONS)}-%s"),
        undefined=StrictUndefined,
        auto_reload=False,  # `serve` restarts when a template changes
        **OPTIONS,
    )
    environment.filters["json_script"] = json_script
    environment.filters |= {"accepted": accepted, "css_string": css_string}
    environment.filters |= {"total": total, "in_points": in_points}
    environment.globals |= {"worth": worth, "PAPERS": PAPERS}
    environment.globals |= {kind.__name__: kind for kind in CLASSES}
    # Jinja would chain these to each template's own, and copying a chain is slow at every render.
    environment.make_globals = lambda d: environment.globals  # type: ignore[method-assign]
    return environment


def spaced(children: Iterable[Node | str]) -> list[Node | str]:
    """With a new line between each two."""
    return [piece for child in children for piece in ("\n", child)][1:]


@dataclass(frozen=True)
class View:
    course: Course
    page: Page
    """The page whose content is shown."""
    at: str
    """The source path of the page that it is shown on."""
    mode: Mode = "screen"

    def of(self, page: Page) -> View:
        return replace(self, page=page)

    def template(self, name: str, **values: Any) -> Markup:
        return Markup(templates().get_template(f"{name}.html").render(view=self, **values))

    def html(self, children: Iterable[Node | str]) -> Markup:
        return self.shown(parse(*spaced(children)))

    def fill(self, html: str) -> Markup:
        return self.html([html])

    def shown(self, root: Element) -> Markup:
        """Put values, formulas, blanks and addresses in the places left for them."""
        for element in root.walk():
            self._adapt(element)
        return Markup(
            "".join(
                TOKEN.sub(self._token, BLANK.sub(self._blank, run))
                if isinstance(run, str)
                else self.node(run)
                for run in root.flat()
            )
        )

    def node(self, node: Node) -> Markup:
        if isinstance(node, Listing):
            return self.template(f"lists/{node.id}", node=node, course=self.course)
        name = "callout" if isinstance(node, Callout) else node.kind
        return self.template("exercise" if isinstance(node, Task) else name, node=node)

    def phrase(self, children: Iterable[Node | str]) -> Markup:
        """One paragraph's content, without the paragraph."""
        root = parse(*spaced(children))
        if (
            len(root.children) == 1
            and isinstance(only := root.children[0], Element)
            and only.tag == "p"
        ):
            only.start = only.end = ""
        return self.shown(root)

    def title(self, node: Node) -> Markup:
        return self.phrase(child for title in node.all(Title) for child in title.children)

    def givens(self, task: Task) -> Markup:
        """The passages that a task relies on, without their ids. Only its answers are blank."""
        lesson = self.page.lesson
        own = (lesson.slots[key] for key in lesson.slot_keys(task.question()))
        answers = {slot.text for slot in own if slot.input}

        def stated(match: re.Match[str]) -> str:
            slot = lesson.slots.get(match[1] or match[2])
            return escape(slot.text) if slot and slot.text not in answers else match[0]

        root = parse(*(VALUE.sub(stated, passage) for passage in task.givens))
        for element in root.walk():
            element.start = re.sub(r' id="[^"]*"', "", element.start)
        return replace(self, mode="key" if self.mode == "key" else "handout").shown(root)

    def text(self, *nodes: Node) -> str:
        return " ".join(
            plain_text(" ".join(node.markup() for node in nodes), self.page.lesson).split()
        )

    def label(self, node: Figure | Task) -> str:
        """The number that a figure or a task has, on screen and on paper alike."""
        prefix = (
            f"{self.page.number}." if self.page.number and not isinstance(node, Question) else ""
        )
        return f"{node.kind.capitalize()} {prefix}{node.number}"

    def address(self, id: str) -> str:
        """The name under which a reader's work on a task is kept."""
        return f"{self.page.uri.removesuffix('.md')}#{id}"

    def lessons_linked(self, nodes: Iterable[Node]) -> list[str]:
        """The slugs of the lessons that these nodes link to."""
        links = [each.link for node in nodes for each in parse(node.markup()).walk() if each.link]
        uris = {place[0] for link in links if (place := self.page.locate(link))}
        return [page.slug for page in self.course.lessons if page.uri in uris]

    def first_link(self, nodes: Iterable[Node]) -> str:
        """The address of the first place in the course that these nodes link to, if any."""
        links = (each.link for node in nodes for each in parse(node.markup()).walk() if each.link)
        places = filter(None, map(self.page.locate, links))
        return next((self.url(*place) for place in places if place[0] in self.course.pages), "")

    def url(self, uri: str, anchor: str = "") -> str:
        if uri == self.at and anchor:
            return f"#{anchor}"
        there, here = self.course.urls.get(uri, uri), posixpath.dirname(self.course.urls[self.at])
        path = posixpath.relpath(f"/{there}", f"/{here}") + "/" * there.endswith("/")
        return path + (f"#{anchor}" if anchor else "")

    def _adapt(self, element: Element) -> None:
        if element.link is not None and (place := self.page.locate(element.link)):
            element.point_at(self._link(*place, urlsplit(element.link).query))
        if self.mode != "screen":
            for_paper(element, self.mode == "key", self._mermaid)
        if element.has_class("highlight") and ANNOTATION.search(element.text):
            element.start = element.start.replace('class="', 'class="annotate ', 1)
        if element.tag == "table" and not element.has_class("highlighttable"):
            element.start = f'<div class="bd-scroll" tabindex="0">{element.start}'
            element.end += "</div>"
        if element.tag == "th" and not element.children:
            element.start, element.end = "<td>", "</td>"
        if element.tag in ("td", "th"):
            element.children = [
                self._cell(c) if isinstance(c, str) else c for c in element.children
            ]
        if element.tag in ("a", "th"):
            for part in (element, *element.walk()):
                part.children = [
                    TOKEN.sub(self._named_token, c) if isinstance(c, str) else c
                    for c in part.children
                ]

    @property
    def favicon(self) -> str:
        icon = self.course.favicon
        return icon if urlsplit(icon).scheme or icon.startswith("/") else self.url(icon)

    @cached_property
    def _mermaid(self) -> str:
        return self.url("assets/bayesdocs/mermaid.js")

    def _link(self, uri: str, anchor: str, query: str) -> str:
        path, hash, anchor = self.url(uri, anchor).partition("#")
        return path + (f"?{query}" if query else "") + hash + anchor

    def _cell(self, text: str) -> str:
        """A cell of plain words, whether typed or computed, gets its subscripts."""
        filled = TOKEN.sub(self._token, text)
        return text if "<" in filled or BLANK_START in text else subscripted(filled)

    def _blank(self, match: re.Match[str]) -> str:
        if self.mode == "handout":
            slots = [self.page.lesson.slots[key] for key in self.page.lesson.slot_keys(match[1])]
            return gap(slots, is_value=bool(TOKEN.fullmatch(match[1])))
        return f'<mark class="{"bd-answer" if self.mode == "key" else "bd-key"}">{match[1]}</mark>'

    def _token(self, match: re.Match[str]) -> str:
        lesson = self.page.lesson
        if not (formula := lesson.formulas.get(match[1])):
            return self._slot(lesson.slots[match[1]])
        html = TOKEN.sub(self._token, formula.html)
        return f'<span class="bd-scroll" tabindex="0">{html}</span>' if formula.is_display else html

    def _named_token(self, match: re.Match[str]) -> str:
        """Browsers leave MathML out of the name of a link or a column, unless it has a label."""
        formula = self.page.lesson.formulas.get(match[1])
        if not formula or TOKEN.search(formula.tex):  # a value may change, or be an answer
            return match[0]
        label = escape(plain_text(match[0], self.page.lesson))
        return self._token(match).replace("<math", f'<math aria-label="{label}"', 1)

    def _slot(self, slot: Slot) -> str:
        text, kind = escape(slot.text), ' class="bd-value"' if slot.is_number else ""
        if slot.input:
            return self.template("input", slot=slot)
        if self.mode == "handout" and slot.paper != slot.text:
            return escape(slot.paper).replace(HIDDEN, gap([slot], is_value=True))
        if self.mode == "key" and slot.paper != slot.text:
            return f'<mark class="bd-answer">{text}</mark>'
        if self.mode != "screen" or slot.index is None:
            return f"<span{kind}>{text}</span>" if kind else text
        if slot.is_live:
            # The figure announces its whole sentence once, and not each number.
            return f'<output{kind} data-slot="{slot.index}" aria-live="off">{text}</output>'
        return f'<span{kind} data-slot="{slot.index}">{text}</span>'
