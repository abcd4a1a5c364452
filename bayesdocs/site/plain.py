"""A page as bare text, for the search index and for labels."""

import re
from functools import cache
from html import escape, unescape
from xml.etree import ElementTree

from .model import BLANK, TOKEN, Lesson, Node
from .syntax import TASKS

SPACED = set("=<>≤≥≈∝∣+−×±")
ACCENTS = {"ˉ": "\u0304", "^": "\u0302"}
# What stands between the parts of each of these MathML elements.
JOINS = {"mfrac": "/", "msup": "^", "mtable": " "}


def plain_text(html: str, lesson: Lesson) -> str:
    return unescape(re.sub(r"<[^<>]*>", "", _filled(html, lesson)))


def searchable(node: Node, lesson: Lesson) -> str:
    """Headings and prose, without code, data or exercises. H₀ is spelt as people type it."""
    return " ".join(
        _filled(child, lesson).replace("₀", "0")
        if isinstance(child, str)
        else searchable(child, lesson)
        for child in node.without("block", "test", *TASKS)
    )


def _filled(html: str, lesson: Lesson) -> str:
    def text(match: re.Match[str]) -> str:
        if not (formula := lesson.formulas.get(match[1])):
            slot = lesson.slots[match[1]]
            return "…" if slot.input else escape(slot.text)
        mathml = formula.html[formula.html.index("<math") : formula.html.index("</math>")]
        return TOKEN.sub(text, escape(_spelt(mathml + "</math>")))

    return TOKEN.sub(text, BLANK.sub(r"\1", html))


@cache
def _spelt(mathml: str) -> str:
    return _words(ElementTree.fromstring(mathml))


def _words(element: ElementTree.Element) -> str:
    tag, parts = element.tag.partition("}")[2], [_words(child) for child in element]
    if tag == "mo" and element.text in SPACED:
        return f" {element.text} ".replace("∣", "|")
    if tag == "mover":
        return parts[0] + ACCENTS.get(parts[1], "")
    if tag in ("mfrac", "msup", "msqrt"):
        parts = [f"({part})" if " " in part.strip() else part for part in parts]
    if element.get("linethickness") == "0px":
        return " choose ".join(parts)
    return "√" * (tag == "msqrt") + (element.text or "") + JOINS.get(tag, "").join(parts)
