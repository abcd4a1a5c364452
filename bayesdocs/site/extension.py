"""The Markdown extension that turns a page's source into a Lesson."""

import re
from collections import Counter
from html import unescape
from typing import Any

import yaml
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from .evaluator import Evaluator
from .execute import SECONDS_PER_PAGE, time_limit
from .model import TOKEN, Lesson, LessonError, Node
from .reader import Reader
from .syntax import CALLOUTS, TASKS

FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*\n", re.DOTALL)
# Paragraphs up to the last that ends a sentence, and so does not lead in to what follows.
WHOLE_PARAGRAPHS = re.compile(r"(?:<p>(?:(?!</p>).)*</p>\s*)*<p>(?:(?!</p>).)*[.?!]</p>", re.DOTALL)
EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "attr_list": {},
    "md_in_html": {},
    "smarty": {},
    "tables": {},
    "toc": {},
    "pymdownx.superfences": {},
    "pymdownx.tabbed": {"alternate_style": True},
}


def read_lesson(source: str, *, is_lesson: bool = False) -> Lesson:
    """Run a page. A numbered lesson (`is_lesson`) must name its own headings' ids."""
    extension = LessonExtension(is_lesson)
    md = Markdown(extensions=[*EXTENSIONS, extension], extension_configs=EXTENSIONS)
    source = source.removeprefix("\ufeff").replace("\r\n", "\n")
    if front := FRONT_MATTER.match(source):
        extension.reader.page.lesson.meta = _front_matter(front[1])
        source = "\n" * front[0].count("\n") + source[front.end() :]
    with time_limit(SECONDS_PER_PAGE):
        return extension.finish(source, md.convert(source))


def _front_matter(text: str) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(text) or {})
    except (yaml.YAMLError, TypeError, ValueError) as error:
        line = error.problem_mark.line + 2 if hasattr(error, "problem_mark") else 1
        raise LessonError(
            line, "write `name: value` here, and quote a value that has a colon"
        ) from None


class LessonExtension(Extension, Preprocessor):
    def __init__(self, is_lesson: bool) -> None:
        self.is_lesson = is_lesson

    def extendMarkdown(self, md: Markdown) -> None:
        self.md, self.reader = md, Reader(Evaluator(md), self.is_lesson)
        md.preprocessors.register(self, "bayesdocs", 28)  # ahead of SuperFences, at 25

    def run(self, lines: list[str]) -> list[str]:
        return self.reader.read(lines)

    def finish(self, source: str, html: str) -> Lesson:
        lesson = self.reader.page.lesson
        self.reader.assemble(html)
        self.reader.page.secrets.hide()
        lesson.toc = getattr(self.md, "toc_tokens", [])
        lesson.title = unescape(lesson.toc[0]["name"]) if lesson.toc else ""
        containers = {node.id for node in self.reader.nodes if node.kind != "list"}
        for id, count in Counter(re.findall(r'<[^<>]* id="([^"]+)"', html)).items():
            if count > 1 or id in containers:
                raise LessonError(_lines_with(id, source)[-1], f"the id {id!r} is used twice")
            lesson.ids.setdefault(id, 1)
        for link in map(unescape, re.findall(r'<(?:a|img) [^<>]*?(?:href|src)="([^"]*)"', html)):
            lesson.links[link] = _lines_with(link, source)[0]
        _number(lesson.body)
        for box in (lesson.body, *lesson.body.find("reveal", *CALLOUTS)):
            _prose_before_code(box)
        for figure in lesson.body.find("figure"):
            _caption(figure, lesson)
        return lesson


def _lines_with(text: str, source: str) -> list[int]:
    found = re.finditer(rf"""[("' #]{re.escape(text)}(?![\w#-])""", source)
    return [source.count("\n", 0, match.start()) + 1 for match in found] or [1]


def _number(body: Node) -> None:
    for kind in ("figure", *TASKS):
        for number, node in enumerate(body.find(kind), start=1):
            node.data["number"] = number
    waiting: list[Node] = []
    for node in body.find("misconception", "exercise"):
        if node.kind == "misconception":
            waiting.append(node)
        while waiting and node.kind == "exercise":
            waiting.pop().data["exercise"] = {"id": node.id, "number": node.data["number"]}
    if waiting:
        raise LessonError(
            waiting[0].line, "follow a misconception with an exercise that catches it"
        )


def _prose_before_code(box: Node) -> None:
    """A block that shows nothing runs ahead of its paragraphs, but its fold reads better after."""
    children = box.children
    for place in reversed(range(len(children) - 1)):
        block, prose = children[place : place + 2]
        is_silent = isinstance(block, Node) and block.data.get("folded") and not block.data["shown"]
        if is_silent and isinstance(prose, str) and (whole := WHOLE_PARAGRAPHS.match(prose)):
            children[place : place + 2] = filter(None, [whole[0], block, prose[whole.end() :]])


def _caption(figure: Node, lesson: Lesson) -> None:
    """Part the paragraphs that follow the controls, the live sentence, from the caption."""
    prose = "".join(child for child in figure.children if isinstance(child, str))
    if not prose:
        raise LessonError(
            figure.line, "this figure has no caption: under its block, say what to notice"
        )

    def is_live(html: str) -> bool:
        return any(
            is_live(lesson.formulas[key].tex)
            if key in lesson.formulas
            else lesson.slots[key].is_live
            for key in TOKEN.findall(html)
        )

    paragraphs = re.split(r"(?<=</p>)\s*(?=<p>)", prose)
    caption = [paragraph for paragraph in paragraphs if not is_live(paragraph)] or paragraphs
    figure.data["caption"] = "".join(caption)
    figure.data["sentence"] = "".join(p for p in paragraphs if p not in caption)
