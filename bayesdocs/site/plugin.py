"""The MkDocs plugin. It only hands files to the pipeline, and the pipeline's pages to the theme."""

import os
from typing import Any

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from . import theme
from .course import PAPERS
from .glossary import Glossary
from .loading import load_course
from .paper import paper_page
from .plain import searchable
from .views import View

log = get_plugin_logger("bayesdocs")


class Settings(Config):  # type: ignore[no-untyped-call]
    data_dir = config_options.Type(str, default="docs/data")


class CoursePlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    is_serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_serving = command == "serve"

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        theme.leave_out_material_files(config)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.course = load_course(config, files, self.config.data_dir)
        self.glossary = Glossary(self.course)
        self.papers: dict[str, View] = {}
        for page in self.course.lessons:
            for kind in PAPERS:
                self.papers[page.paper(kind)] = View(self.course, page, page.paper(kind), kind)
        docs = os.path.relpath(config.docs_dir)
        self.faults = [
            f"{docs}/{page.uri}:{error.line}: {error.message}"
            for page in self.course.pages.values()
            for error in page.errors
        ]
        if self.faults and not self.is_serving:
            raise PluginError("\n".join(["The course has faults.", *self.faults]))
        for fault in self.faults:
            log.error(fault)
        return files

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        """Each page has been converted already, so give MkDocs the result in place of its own."""
        page.render = lambda config, files: None  # type: ignore[method-assign]
        if source := self.course.pages.get(page.file.src_uri):
            page.content = searchable(source.lesson.body, source.lesson)
            page.toc = get_toc(source.lesson.toc)
        elif page.file.src_uri in self.papers:
            page.content, page.meta = "", {"template": "bare.html", "search": {"exclude": True}}
        else:
            del page.render
        return markdown

    def on_nav(self, nav: Any, /, **_: Any) -> None:
        for page in nav.pages:
            if (source := self.course.pages.get(page.file.src_uri)) and page.title is None:
                title = source.lesson.meta.get("title") or source.lesson.title or source.slug
                page.title = f"{source.number}. {title}" if source.number else title

    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if paper := self.papers.get(page.file.src_uri):
            context["body"] = paper_page(paper)
        elif source := self.course.pages.get(page.file.src_uri):
            view = View(self.course, source, source.uri)
            context["body"] = view.template("faults", faults=self.faults) + self.glossary.explained(
                view
            )
            if source.number:
                meta = source.lesson.meta
                notes = [
                    meta.get("minutes") and f"{meta['minutes']} minutes",
                    meta.get("optional") and "optional",
                ]
                context["kicker"] = " · ".join(filter(None, [f"Lesson {source.number}", *notes]))
                context["paper_links"] = [
                    (kind.capitalize(), view.url(source.paper(kind))) for kind in PAPERS
                ]

    @event_priority(-100)  # after the search plugin has written its index
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        theme.wrap_search_index(config)
