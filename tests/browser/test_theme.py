"""The theme and its scripts, on the small course in theme_course/."""

import base64
import hashlib
import re
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 320, "height": 640}


def build_course(folder, **settings):
    config = Path(__file__).with_name("theme_course") / "mkdocs.yml"
    build(load_config(str(config), site_dir=str(folder), strict=True, **settings))
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    # The 404 page is served at any depth, so it alone takes its addresses from site_url.
    return build_course(tmp_path_factory.mktemp("theme"), site_url="https://example.org/course/")


@pytest.fixture(scope="module")
def home(serve, built):
    return serve(built)


@pytest.fixture
def lesson(page, home):
    page.goto(home + "lessons/blocks/")
    return page


def violations(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [(each["id"], node["html"]) for each in found for node in each["nodes"]]


def clipboard(page):
    expect(page.locator(".bd-notice")).to_contain_text("copied")
    return page.evaluate("navigator.clipboard.readText()")


def search(page, query):
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill(query)
    return page.locator("#bd-search li a")


@pytest.mark.parametrize(
    "scheme, size", [("light", PHONE), ("dark", {"width": 1280, "height": 800})]
)
def test_every_page_is_accessible_and_fits(page, home, scheme, size):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size)
    for path in ["404.html", "", "lessons/blocks/"]:
        page.goto(home + path)
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    expect(search(page, "prior").first).to_be_visible()
    assert violations(page) == []


def test_colours_follow_the_system_until_the_reader_chooses(page, home):
    page.emulate_media(color_scheme="dark")
    page.goto(home)
    body = page.locator("body")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("button", name="Dark colours", pressed=True).click()
    page.reload()
    expect(body).to_have_attribute("data-md-color-scheme", "default")


def test_phone_menu_works_by_keyboard(lesson):
    lesson.set_viewport_size(PHONE)
    menu = lesson.get_by_role("navigation", name="Contents")
    expect(menu).to_be_hidden()
    for key in ["Tab", "Tab", "Enter", "Tab"]:
        lesson.keyboard.press(key)
    expect(menu.get_by_role("link", name="Home")).to_be_focused()
    assert violations(lesson) == []
    lesson.keyboard.press("Escape")
    expect(lesson.get_by_role("button", name="Contents")).to_be_focused()
    for key in ["Enter", "Tab", "Tab", "Tab", "Tab", "Enter"]:
        lesson.keyboard.press(key)
    expect(lesson).to_have_url(re.compile("#table$"))
    expect(menu).to_be_hidden()


def test_search_loads_when_opened_and_finds_the_course_s_words(page, home):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(home)
    assert not [url for url in requested if "search" in url]
    wanted = {"p-value": "testing", "credible interval": "range", "conjugate": "counts"}
    for query, anchor in (wanted | {"H0": "testing"}).items():
        first = search(page, query).first
        expect(first).to_have_attribute("href", re.compile(f"shape/#{anchor}$"))
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Search")).to_be_focused()
    expect(search(page, "stays text").first).to_contain_text("<img src=x>")


def test_search_can_be_retried(lesson, problems):
    lesson.route("**/search.js", lambda route: route.abort(), times=1)
    search(lesson, "conjugate")
    expect(lesson.get_by_text("Search could not load")).to_be_visible()
    assert "search.js" in problems.pop()
    lesson.keyboard.press("Escape")
    expect(search(lesson, "conjugate")).to_have_count(1)


def test_search_works_from_a_folder_and_no_repository_means_no_links_to_one(page, tmp_path):
    build_course(tmp_path, use_directory_urls=False, repo_url="", edit_uri="")
    page.goto((tmp_path / "lessons/blocks.html").as_uri())
    expect(page.get_by_role("link", name=re.compile("Edit|Report"))).to_have_count(0)
    expect(search(page, "conjugate")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page).to_have_url((tmp_path / "lessons/shape.html").as_uri() + "#counts")


def test_links_to_the_repository(lesson):
    links = lesson.locator(".bd-amend a").evaluate_all("links => links.map(link => link.href)")
    assert links == [
        "https://github.com/example/course/edit/main/docs/lessons/blocks.md",
        "https://github.com/example/course/issues/new?title=Problem%20in%20lessons/blocks.md",
    ]


def test_one_hash_allows_every_inline_script(page, home, built):
    pages = [path.read_text() for path in built.rglob("*.html")]
    [script] = {found for html in pages for found in re.findall("<script>(.*?)</script>", html)}
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = {"Content-Security-Policy": f"script-src 'self' 'sha256-{digest}'"}
    page.route(home, lambda route: route.fulfill(path=built / "index.html", headers=policy))
    page.goto(home)
    expect(search(page, "conjugate")).to_have_count(1)


def test_nothing_unused_is_published(built):
    assert {path.name for path in (built / "assets").iterdir()} == {"bayesdocs", "favicon.svg"}
    assert not [path for path in built.rglob("*") if path.suffix in {".map", ".ttf", ".woff"}]
    assert "SIL OPEN FONT LICENSE" in (built / "assets/bayesdocs/licences.txt").read_text()


@pytest.mark.parametrize("anchor", ["table", "others", "certain"])
def test_copy_link(lesson, home, anchor):
    lesson.locator(f"#{anchor}").get_by_role("button", name="Copy link").click()
    assert clipboard(lesson) == f"{home}lessons/blocks/#{anchor}"


@pytest.mark.parametrize("anchor", ["folded", "tabbed", "last-code"])
def test_a_link_opens_what_hides_its_target(page, home, anchor):
    page.set_viewport_size(PHONE)
    page.goto(f"{home}lessons/blocks/#{anchor}")
    page.evaluate("document.fonts.ready")
    target = page.locator(f"#{anchor}")
    expect(target).to_be_visible()
    header = page.get_by_role("banner").bounding_box()["height"]
    assert header <= target.bounding_box()["y"] <= header + 24


def test_a_moved_anchor_redirects_with_its_query(page, home):
    page.goto(home + "lessons/blocks/?n=3#old-range", wait_until="commit")
    expect(page).to_have_url(home + "lessons/shape/?n=3#range")


@pytest.mark.parametrize("anchor", ["%", "constructor"])
def test_an_unknown_anchor_is_harmless(page, home, anchor):
    page.goto(f"{home}lessons/blocks/#{anchor}")
    assert page.url == f"{home}lessons/blocks/#{anchor}"


def test_copied_code_has_the_shared_blocks_before_it(lesson):
    lesson.locator("#last-code summary").click()
    lesson.get_by_role("button", name="Copy as a script").click()
    assert clipboard(lesson) == (
        "from bayesdocs import *\n\n"
        'coins = Discrete({"fair": 0.5, "two-headed": 0.5})  # Before any flip.\n\n'
        'print(coins.prob("fair") < 1)\n'
    )


@pytest.mark.parametrize("action", ["hover", "focus", "click"])
def test_a_term_shows_its_meaning_beside_it(lesson, action):
    lesson.set_viewport_size(PHONE)
    word, meaning = lesson.locator(".bd-use"), lesson.locator("#meaning")
    getattr(word, action)()
    expect(meaning).to_be_in_viewport(ratio=1)
    near, box = word.bounding_box(), meaning.bounding_box()
    gap = max(box["y"] - near["y"] - near["height"], near["y"] - box["y"] - box["height"])
    assert 0 < gap < 16
    lesson.keyboard.press("Escape")
    expect(meaning).to_be_hidden()


def test_a_link_in_a_meaning_is_next_for_the_keyboard(lesson):
    lesson.locator(".bd-use").focus()
    lesson.keyboard.press("Tab")
    expect(lesson.get_by_role("link", name="More")).to_be_focused()
    lesson.keyboard.press("Escape")
    expect(lesson.locator("#meaning")).to_be_hidden()
    expect(lesson.locator(".bd-use")).to_be_focused()


def test_a_printed_lesson_has_no_controls_and_is_light(page, home):
    page.emulate_media(media="print", color_scheme="dark")
    page.goto(home + "lessons/blocks/")
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_role("banner").or_(page.get_by_role("navigation"))).to_have_count(0)
    expect(page.locator("#tabbed")).to_be_visible()


def test_a_late_font_does_not_move_the_text(page, home):
    held = []
    page.route("**/Literata*", lambda route: held.append(route))
    page.goto(home + "lessons/blocks/", wait_until="domcontentloaded")
    expect(page.locator("body")).to_have_class("bd-late-font")
    before = page.locator(".bd-key").bounding_box()
    for route in held:
        route.continue_()
    page.evaluate("document.fonts.ready")
    assert page.locator(".bd-key").bounding_box() == before


def test_a_tap_shows_a_meaning_and_a_tap_elsewhere_hides_it(browser, home):
    with browser.new_context(has_touch=True, viewport=PHONE) as phone:
        page = phone.new_page()
        page.goto(home + "lessons/blocks/")
        page.locator(".bd-use").tap()
        expect(page.locator("#meaning")).to_be_in_viewport(ratio=1)
        page.locator("h1").tap()
        expect(page.locator("#meaning")).to_be_hidden()
