"""Run every page of a MkDocs project, or take its result from the cache."""

from contextlib import chdir
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from .cache import Cache
from .course import PAPERS, Course, Page, is_lesson, nav_entries
from .model import Lesson, LessonError
from .reference import PACKAGES, reference_page


def load_course(config: MkDocsConfig, files: Files, data: str) -> Course:
    """The course, with each page's faults. Adds the pages that have no source to `files`."""
    root = Path(config.config_file_path).absolute().parent
    cache = Cache(root / ".cache" / "bayesdocs", root / data)
    parts = dict(nav_entries(config.nav))
    for uri in PACKAGES.keys() & parts.keys() - files.src_uris.keys():
        files.append(File.generated(config, uri, content=""))
    with chdir(root):
        pages = {file.src_uri: _run(file, cache) for file in files.documentation_pages()}
    in_order = dict.fromkeys([*parts, *sorted(pages)])
    for number, uri in enumerate((u for u in in_order if u in pages and is_lesson(u)), start=1):
        pages[uri].number, pages[uri].part = number, parts.get(uri, "")
        for kind in PAPERS:
            files.append(
                File.generated(
                    config, pages[uri].paper(kind), content="", inclusion=InclusionLevel.NOT_IN_NAV
                )
            )
    urls = {file.src_uri: file.url for file in files if file.inclusion != InclusionLevel.EXCLUDED}
    course = Course(config.site_name, config.site_url or "", pages, urls)
    course.check_links()
    return course


def _run(file: File, cache: Cache) -> Page:
    uri = file.src_uri

    def run() -> Lesson:
        from .extension import read_lesson  # a build with nothing to run never loads SciPy

        text = reference_page(PACKAGES[uri]) if file.generated_by and uri in PACKAGES else source
        return read_lesson(text, is_lesson=is_lesson(uri))

    try:
        source = file.content_string
        return Page(uri, cache.get(uri, source, run))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Page(uri, Lesson(), errors=[LessonError(line, "save this file as UTF-8")])
    except LessonError as error:
        return Page(uri, Lesson(), errors=[error])
