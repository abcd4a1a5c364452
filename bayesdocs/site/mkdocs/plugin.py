"""The MkDocs plugin. It only hands files to the pipeline, and the pipeline's pages to the theme."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import ChoiceLoader, DictLoader, Environment, FileSystemBytecodeCache
from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from ..addresses import LIST
from ..parse.parts import cut_parts
from ..render.pages import Site
from ..run.keeping.inputs import Stamp
from ..run.refresh import get_ready
from . import theme
from .gathering import Loader, root_of
from .showing import BARE, MERMAID, Shower, add_assets, hold_back_mermaid, with_assets

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("bayesdocs")


class Settings(Config):  # type: ignore[no-untyped-call]
    data_dir = config_options.Type(str, default="docs/data")
    every_page = config_options.Optional(config_options.Type(bool))


class CoursePlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    served_package: dict[str, Stamp] | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        if command == "serve":
            from .serving import package_state  # a plain build does without the server's imports

            self.served_package = package_state()
        self.is_dirty = dirty

    def on_serve(self, server: "LiveReloadServer", /, *, config: MkDocsConfig, **_: Any) -> None:
        from .on_demand import write_on_demand
        from .serving import watch, watch_reads

        more = [self.config.data_dir, LIST, "explainers"]
        watch(server, config, [root_of(config) / name for name in more])
        watch_reads(server, root_of(config).resolve())
        get_ready()
        gc.freeze()  # or a save would often wait while the collector went through the whole course
        # `--dirty` leaves old pages in place, and a site with other pages keeps MkDocs's own way.
        if self._has_every_page(config) and not self.is_dirty:
            write_on_demand(server)

    @event_priority(50)  # before the search plugin's
    def on_config(self, config: MkDocsConfig) -> None:
        theme.configure(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if self.served_package:
            from .serving import restart_if_changed

            restart_if_changed(self.served_package, config)
        site = Path(config.site_dir)
        if not os.access(next(filter(Path.exists, [site, *site.parents])), os.W_OK):
            raise PluginError(f"Cannot write in {site}: name another folder with --site-dir.")
        if self._has_every_page(config) and not config.repo_url:
            config.edit_uri = None  # with no repository to edit in, MkDocs would warn at each page

    def _has_every_page(self, config: MkDocsConfig) -> bool:
        given: bool | None = self.config.every_page
        return config.theme.name == "bayesdocs" if given is None else given

    @event_priority(50)  # so that other plugins see the pages that we add
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.loader = Loader(config, self.config.data_dir, self._has_every_page(config))
        self.loader.add_files(files)

    @event_priority(-100)
    def on_nav(self, nav: Any, /, *, files: Files, **_: Any) -> None:
        self.shower = Shower(self.loader, files)
        self.untitled = {page.file.src_uri for page in nav.pages if page.title is None}

    def on_page_read_source(self, *, page: Page, **_: Any) -> str | None:
        """MkDocs would stop at a page that is not UTF-8, without saying which line."""
        if self.loader.ownership.share(page.file) != "all":
            return None
        return "" if page.file.src_uri in self.loader.notebooks else _source(page)

    @event_priority(200)  # before any hook has changed the page
    def _take_page(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        loader, uri = self.loader, page.file.src_uri
        share = loader.ownership.share(page.file)
        if share == "none" and uri not in loader.papers:
            return markdown
        self.shower.waiting[uri] = page
        if share == "parts":
            rest, parts = cut_parts(markdown, loader.ownership.kinds)
            loader.take(page.file, "\n\n".join(["# Parts {#bd-parts}", *parts]))
            return rest

        def take(config: MkDocsConfig, files: Files) -> None:
            """In place of MkDocs's conversion, which comes after every hook."""
            page.content = ""
            if share == "all" and page.markdown == markdown:
                loader.take(page.file)
            elif share == "all":
                front = _source(page).removesuffix(markdown)
                loader.take(page.file, f"{front}{page.markdown}")

        page.meta["render_macros"] = False  # the macros plugin would take our {{ values }}
        page.render = take  # type: ignore[method-assign]
        return markdown

    @event_priority(-40)  # after a folder has lent its tags, and before they are gathered
    def _untag_paper(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        if page.file.src_uri in self.loader.papers:
            page.meta.pop("tags", None)

    on_page_markdown = CombinedEvent(_take_page, _untag_paper)

    def load(self, files: Files) -> Site:
        """Run the pages that have been read."""
        self.site = Site(self.loader.course(files), self.loader.root)
        if self.site.faults and not self.served_package:
            raise PluginError("\n".join(["The course has faults.", *self.site.faults]))
        for fault in self.site.faults:
            log.error(fault)
        return self.site

    @event_priority(200)  # before other plugins look over the converted pages
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = FileSystemBytecodeCache(pattern="bayesdocs-theme-%s")
        env.loader = ChoiceLoader(
            [*filter(None, [env.loader]), DictLoader({BARE: "{{ page.content }}"})]
        )
        self.shower.describe(self.load(files), self.untitled)
        if self.loader.jobs and config.theme.name != "bayesdocs":
            add_assets(config, files)
        self.mermaid = hold_back_mermaid(files)
        # Under `serve`, a page is rendered when it is asked for, unless a plugin needs it sooner.
        if config.plugins.events["page_content"] or len(config.plugins.events["env"]) > 1:
            for uri in list(self.shower.waiting):
                self.shower.show(uri)

    @event_priority(50)  # before the search plugin reads the content
    def _show_text(self, context: Any, /, *, page: Page, **_: Any) -> None:
        self.shower.show(page.file.src_uri)
        self.content = page.content
        if (text := self.shower.texts.get(page.file.src_uri)) is not None:
            page.content = text

    @event_priority(-1)
    def _show_content(self, context: Any, /, *, page: Page, **_: Any) -> None:
        if page.content is self.shower.texts.get(page.file.src_uri):
            page.content = self.content

    on_page_context = CombinedEvent(_show_text, _show_content)

    @event_priority(50)  # before a plugin minifies it, or gathers what it links to
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        lacks_them = config.theme.name != "bayesdocs" and page.file.src_uri in self.loader.jobs
        output = with_assets(output, page) if lacks_them else output
        if self.mermaid and MERMAID in output:
            self.mermaid.copy_file(dirty=True)
        return output

    @event_priority(-100)  # after the search plugin has written its index
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        theme.write_search_index(config, self.site.glossary)
        self.loader.downloads.write()


def _source(page: Page) -> str:
    return page.file.content_bytes.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
