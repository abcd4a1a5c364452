"""Each feature in Material's reference, in a lesson, under our theme and under Material's."""

import re
import shutil
from pathlib import Path

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

RAW = r"\{\{|\$|\\[\w(\[]|\?\?\?|!!!|===|///|\[\^|:[a-z-]+:|8<"
RAW += r"|\)!|[\x01-\x04]|\[[ x]\]|[%^~+]{2}|%\w|\{ ?[.#]|-->"


def built(folder, **settings):
    shutil.copytree(Path(__file__).with_name("material_course"), folder, dirs_exist_ok=True)
    build(load_config(str(folder / "mkdocs.yml"), strict=True, **settings))


@pytest.fixture(scope="module", params=["bayesdocs", "material"])
def lesson_url(request, tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THEME", request.param)
        built(folder)
    return serve(folder / "site") + "lessons/features/"


def words(page):
    """What is on show. A formula's hidden MathML would repeat it."""
    page.add_style_tag(content=".katex-mathml { display: none }")
    return " ".join(page.inner_text("main").split())


def test_each_feature_works_and_none_shows_its_source(page, lesson_url):
    page.goto(lesson_url)
    expect(page.locator("div.mermaid")).to_be_visible()
    text = words(page)
    assert not re.findall(RAW, text) and not re.search("[\ue000-\ue006]", page.content())
    assert "Hooks give 0.375 in the spring term." in text and "A snippet says" in text
    for part in (
        "abbr[title^=Markov]",
        "dl dd .bd-value",
        ".task-list-item :checked + .task-list-indicator",
        ".md-button .twemoji svg",
        ".grid.cards li .bd-value",
        ".highlight .hll",
        ".highlight .filename",
        ".keys kbd.key-control",
        "ins.critic .bd-value",
        "figcaption .katex",
        "img[alt='A dot by day']",
        "td .katex",
        ".footnote .katex",
        ".katex-display .mathbb",
    ):
        assert page.locator(f".bd-prose {part}").first.evaluate("e => e.checkVisibility()"), part
    expect(page.locator("img[alt='A dot by night']")).to_be_hidden()
    expect(page.locator(".md-sidebar--secondary")).to_be_hidden()
    colour = "e => getComputedStyle(e).borderLeftColor"
    assert len({page.locator(k).evaluate(colour) for k in (".warning", ".danger", ".note")}) == 3

    for opener, hidden in (
        ("summary:has-text('Answer')", "The folded answer is 5 failures."),
        ("label:has-text('Seven')", "Seventh"),
        (".md-annotation__index >> nth=0", "Its mean is 0.375."),
    ):
        expect(page.get_by_text(hidden).first).to_be_hidden()
        page.click(opener)
        expect(page.get_by_text(hidden).first).to_be_visible()
    assert page.locator(".md-annotation").count() == 3

    page.locator("#live").scroll_into_view_if_needed()
    page.locator("#live .main-svg").first.wait_for()
    page.locator("#live input[type=range]").fill("42")
    expect(page.locator("#live .bd-sentence")).to_contain_text("0.1.")  # (3 + 2) / (8 + 42)
    page.fill("#asked input", "3/8")
    page.keyboard.press("Enter")
    expect(page.locator("#asked > [role=status]")).to_contain_text("Right")


def test_paper_has_every_tab_and_only_the_key_has_the_folded_answer(page, lesson_url):
    for kind in ("handout", "key"):
        page.goto(f"{lesson_url}{kind}/")
        expect(page.locator(".mermaid svg")).to_be_visible()
        text = words(page)
        assert not re.findall(RAW, text)
        assert "First" in text and "Seventh" in text and "the spring term" in text
        assert ("The folded answer is 5" in text) == (kind == "key")


def test_a_figure_draws_after_materials_instant_navigation(page, serve, tmp_path, problems):
    theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
    url = serve(tmp_path / "site")
    built(tmp_path, theme=theme, site_url=url)
    with page.expect_response("**/sitemap.xml"):
        page.goto(url)
    page.click(".bd-prose a[href*=features]")
    page.locator("#live input[type=range]").fill("42")
    expect(page.locator("#live .bd-sentence")).to_contain_text("0.1.")
    page.click(".bd-lead >> text=Handout")
    expect(page.locator("body.bd-paper")).to_be_visible()
    # On the page that is about to reload, Material tries to run our JSON as scripts.
    problems[:] = [each for each in problems if "'replaceWith'" not in each]


def test_a_link_to_an_annotation_far_down_the_page_opens_it(page, lesson_url):
    page.goto(lesson_url)
    page.locator("div.no-copy").scroll_into_view_if_needed()
    link = page.locator("div.no-copy .md-annotation__index").get_attribute("href")
    page.goto("about:blank")
    page.goto(lesson_url + link)
    expect(page.get_by_text("An annotation.")).to_be_visible()
    expect(page.get_by_text("An annotation.")).to_have_css("text-indent", "0px")
