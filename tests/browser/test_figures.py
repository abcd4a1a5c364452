"""What a reader can do with a figure, on a small course that has one of each control."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

SURVEY, KINDS = "#survey .bd-sentence", "#kinds .bd-sentence"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = tmp_path_factory.mktemp("figures") / "course"
    shutil.copytree(Path(__file__).parent / "figure_course", course)
    build(load_config(str(course / "mkdocs.yml")))
    return course / "site"


@pytest.fixture(scope="module")
def lesson(serve, built):
    return serve(built) + "lessons/one/"


def slider(page, name):
    return page.get_by_role("slider", name=name)


def type_in(page, name, text):
    box = page.get_by_role("textbox", name=name)
    box.fill(text)
    box.press("Enter")
    return box


def press(page, figure, name):
    button = page.locator(f"#{figure}").get_by_role("button", name=name)
    if not button.is_visible():
        page.locator(f"#{figure} summary").click()
    button.click()


def drawn(page, figure):
    return page.locator(f"#{figure} .bd-description.bd-hidden").first


def copied(page):
    expect(page.locator(".bd-notice")).to_contain_text("opied")
    return page.evaluate("navigator.clipboard.readText()")


def test_an_arrow_key_moves_the_numbers_the_address_and_the_announcement(page, lesson):
    page.goto(lesson)
    visits = page.evaluate("history.length")
    slider(page, "Students asked").press("ArrowRight")
    expect(page.locator("#survey .bd-spoken")).to_contain_text("With 11 of 28")
    # (2 + 11) / (4 + 28), in the formula and in its MathML
    expect(page.locator(SURVEY).get_by_text("0.40625")).to_have_count(2)
    assert urlsplit(page.url).query == "survey.n=28"
    assert page.evaluate("history.length") == visits
    press(page, "survey", "Reset")
    expect(page.locator(SURVEY)).to_contain_text("With 11 of 27")
    expect(page).to_have_url(lesson)


def test_boxes_take_decimal_commas_refuse_nonsense_and_push_dependent_sliders(page, lesson):
    page.goto(lesson)
    type_in(page, "Prior successes", "3,26")
    expect(page.locator(SURVEY)).to_contain_text("14.26")
    for text, reason in [("28", "from 0 to 27"), ("2.5", "whole number"), ("x", "does not read")]:
        box = type_in(page, "Sleep 8 hours", text)
        expect(box).to_have_accessible_description(re.compile(reason))
    type_in(page, "Students asked", "5")
    expect(page.locator(SURVEY)).to_contain_text("With 5 of 5")
    expect(slider(page, "Sleep 8 hours")).to_have_attribute("max", "5")


def test_a_script_that_arrives_late_leaves_what_is_being_typed(page, lesson):
    held = []
    page.route("**/special.js", lambda route: held.append(route))
    with page.expect_request("**/special.js"):
        page.goto(lesson, wait_until="domcontentloaded")
    box = page.get_by_role("textbox", name="Prior successes")
    box.fill("3,2")
    held.pop().continue_()
    expect(drawn(page, "survey")).to_be_attached()
    expect(box).to_have_value("3,2")


def test_arrow_keys_reach_each_small_number_on_a_log_slider(page, lesson):
    page.goto(lesson + "?kinds.size=1#kinds")
    size = slider(page, "Sample size")
    expect(size).to_have_attribute("aria-valuetext", "1")
    for key, value in [*(("ArrowRight", n) for n in range(2, 13)), ("End", 100_000), ("Home", 1)]:
        size.press(key)
        expect(size).to_have_attribute("aria-valuetext", str(value))


def test_a_copied_link_names_options_by_their_text_and_restores_them(page, lesson):
    page.goto(lesson + "#kinds")
    slider(page, "Days").press("End")
    page.get_by_label("Sam & <b>Jo</b>").check()
    page.get_by_label("Count twice").check()
    expect(page.locator(KINDS)).to_contain_text("40,000")
    press(page, "kinds", "Copy link")
    link = copied(page)
    assert link == lesson + (
        "?kinds.size=10&kinds.days=1%2C000&kinds.who=Sam+%26+%3Cb%3EJo%3C%2Fb%3E"
        "&kinds.twice=on&kinds.shown=38#kinds"
    )
    page.goto(link)
    expect(page.locator(KINDS)).to_contain_text("40,000")
    expect(page.get_by_label("Count twice")).to_be_checked()


def test_a_damaged_link_falls_back_and_says_so(page, lesson):
    page.goto(lesson + "?survey.n=20&survey.k=21")
    expect(page.locator("#survey .bd-trouble")).to_contain_text("damaged or out of range")
    expect(page.locator(SURVEY)).to_contain_text("With 11 of 27")


def test_play_stops_at_the_end_starts_again_and_pauses(page, lesson):
    page.goto(lesson + "#kinds")
    press(page, "kinds", "Play")
    expect(page.locator("#kinds .bd-spoken")).to_contain_text("after 40 flips")
    press(page, "kinds", "Play")
    page.locator("#kinds").get_by_role("button", name="Pause").click()
    expect(page).to_have_url(re.compile(r"kinds\.shown=\d#"))


def test_the_answer_stays_hidden_until_the_guess(page, lesson):
    page.goto(lesson + "#landing")
    figure = page.locator("#landing")
    expect(figure.locator("svg").get_by_text("your guess")).to_be_visible()
    assert "0.643" not in figure.inner_text()
    curves = figure.locator(".scatterlayer .trace").count()
    type_in(page, "Where will", "0.7")
    press(page, "landing", "Show the answer")
    expect(figure.get_by_text("You guessed 0.7. The answer is 0.643.")).to_be_focused()
    expect(figure.locator(".bd-sentence").get_by_text("The mean is 0.643")).to_be_visible()
    expect(figure.locator(".scatterlayer .trace")).not_to_have_count(curves)
    press(page, "landing", "Reset")
    expect(figure.locator(".bd-sentence")).to_be_hidden()
    press(page, "landing", "Skip")
    expect(figure.locator(".bd-sentence")).to_be_visible()
    expect(figure.locator("svg").get_by_text("your guess")).to_have_count(0)


def test_a_guess_that_is_no_place_on_the_axis_stays_off_the_plot(page, lesson):
    page.goto(lesson + "#how-many")
    figure = page.locator("#how-many")
    type_in(page, "How many hours", "30")
    press(page, "how-many", "Show the answer")
    expect(figure.get_by_text("You guessed 30. The answer is 12.")).to_be_visible()
    expect(figure.locator("svg").get_by_text("Day", exact=True)).to_be_visible()
    expect(figure.locator("svg").get_by_text("your guess")).to_have_count(0)


def test_a_wrapped_line_of_code_stays_inside_its_block(page, lesson):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(lesson)
    code = page.locator("details", has_text="days.append").last
    code.locator("summary").click()
    start = code.get_by_text("append", exact=True).locator("xpath=preceding-sibling::*[2]")
    rows = code.get_by_text("long enough").evaluate("e => [...e.getClientRects()].map(r => r.x)")
    assert len(rows) > 1 and min(rows) > start.bounding_box()["x"]


def test_an_unanswered_guess_prints_its_question_and_not_its_answer(page, lesson):
    page.goto(lesson + "#landing")
    figure = page.locator("#landing")
    expect(drawn(page, "landing")).to_be_attached()
    page.emulate_media(media="print")
    expect(figure.get_by_text("Where will the posterior mean land?")).to_be_visible()
    expect(figure.locator(".bd-sentence")).to_be_hidden()
    expect(figure.get_by_role("slider")).to_have_count(0)
    figure.locator("[data-action=skip]").dispatch_event("click")
    expect(figure.locator(".bd-sentence").get_by_text("The mean is 0.643")).to_be_visible()


@pytest.mark.parametrize(("media", "id"), [("print", "survey"), ("screen", "landing")])
def test_pinning_the_controls_leaves_no_gap_and_no_overlap(page, lesson, media, id):
    page.set_viewport_size({"width": 360, "height": 400})
    page.goto(f"{lesson}#{id}")
    figure = page.locator(f"#{id}.bd-figure--tall")
    expect(drawn(page, id)).to_be_attached()
    page.emulate_media(media=media)
    pinned, loose = figure.evaluate("""(figure) => {
        const pinned = figure.offsetHeight;
        figure.classList.remove("bd-figure--tall");
        return [pinned, figure.offsetHeight];
    }""")
    assert pinned == loose


@pytest.mark.parametrize("script", ["plotly.js", "special.js"])
def test_a_script_that_fails_can_be_retried(page, lesson, problems, script):
    page.route(f"**/{script}", lambda route: route.abort())
    page.goto(lesson)
    page.locator("#survey .bd-plot").evaluate(
        "box => box.append(Object.assign(new Image(), {className: 'bd-picture'}))"
    )
    slider(page, "Students asked").press("ArrowRight")
    expect(page.locator("#survey .bd-spoken")).not_to_be_empty()
    if script == "plotly.js":
        expect(page.locator(SURVEY)).to_contain_text("With 11 of 28")
    expect(page.locator("#survey .bd-trouble")).to_contain_text("did not load")
    expect(page.locator("#survey .bd-picture")).to_have_count(1)
    page.unroute(f"**/{script}")
    press(page, "survey", "Try again")
    expect(drawn(page, "survey")).to_be_attached()
    expect(page.locator("#survey .bd-picture, #survey .bd-trouble > *")).to_have_count(0)
    expect(page.locator(SURVEY)).to_contain_text("With 11 of 28")
    assert all(script in problem for problem in problems)
    problems.clear()


def test_plotly_is_fetched_once_after_the_main_script_and_before_a_figure_is_near(page, lesson):
    page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
    page.goto(lesson)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.toJSON())")
    [main], [plotly] = (
        [each for each in fetched if each["name"].endswith(name)]
        for name in ("/main.js", "/plotly.js")
    )
    assert plotly["startTime"] >= main["responseEnd"]


def test_a_burst_of_input_is_drawn_once(page, lesson):
    page.goto(lesson)
    expect(drawn(page, "survey")).to_be_attached()
    drawings = slider(page, "Students asked").evaluate("""async (range) => {
        const canvas = range.closest("figure").querySelector(".bd-plot__canvas");
        let drawings = 0;
        for (const name of ["react", "drawData"]) {
            const draw = Plotly[name];
            Plotly[name] = (el, ...more) => {
                drawings += el === canvas;
                return draw(el, ...more);
            };
        }
        for (range.value = 100; range.value < 200; range.stepUp())
            range.dispatchEvent(new Event("input"));
        for (const _ of "abc") await new Promise(requestAnimationFrame);
        return drawings;
    }""")
    assert drawings == 1


def test_what_is_held_back_is_hidden_before_any_script_and_shown_after_the_guess(page, lesson):
    page.route("**/main.js", lambda route: route.fulfill(body=""))
    page.goto(lesson + "#landing")
    held = [page.get_by_text("It lies between"), page.locator("#landing table")]
    for part in held:
        expect(part).to_be_attached()
        expect(part).to_be_hidden()
    page.unroute("**/main.js")
    page.reload()
    press(page, "landing", "Skip")
    expect(held[0]).to_be_visible()
    type_in(page, "Successes in 10", "4")
    expect(held[1].locator("td")).to_have_text("6")
    for sheet, count in ("handout/", 0), ("key/", 1):
        page.goto(lesson + sheet)
        expect(held[0]).to_have_count(count)


def test_a_link_from_a_revealed_guess_opens_revealed(page, lesson):
    page.goto(lesson + "?landing.k=3#landing")
    sentence = page.locator("#landing .bd-sentence")
    expect(drawn(page, "landing")).to_be_attached()
    expect(sentence).to_be_hidden()
    press(page, "landing", "Show the answer")
    expect(page).to_have_url(lesson + "?landing.k=3&landing._answer=shown#landing")
    press(page, "landing", "Copy link")
    link = copied(page)
    press(page, "landing", "Reset")
    expect(page).to_have_url(lesson + "#landing")
    page.goto(link)
    expect(sentence.get_by_text("0.357")).to_be_visible()  # (2 + 3) / (4 + 10)
    expect(page.locator("#landing .scatterlayer .trace")).to_have_count(3)


def test_back_and_forward_keep_the_figure_and_the_address_in_agreement(page, lesson):
    page.goto(lesson + "?survey.n=30")
    expect(page.locator(SURVEY)).to_contain_text("11 of 30")
    type_in(page, "Students asked", "50")
    page.evaluate("location.hash = 'survey'")  # before the change has reached the address
    expect(page).to_have_url(lesson + "?survey.n=50#survey")
    for go, n in (page.go_back, 30), (page.go_forward, 50):
        go()
        expect(page.locator(SURVEY)).to_contain_text(f"11 of {n}")
        expect(page).to_have_url(re.compile(f"survey.n={n}"))


def test_the_guess_button_stays_put_as_a_complaint_comes_and_goes(page, lesson):
    page.goto(lesson + "#landing")
    button = page.locator("#landing").get_by_role("button", name="Show the answer")
    below_question = (
        "el => el.getBoundingClientRect().y - el.closest('figure').getBoundingClientRect().y"
    )
    place = button.evaluate(below_question)
    box = type_in(page, "Where will", "7")
    expect(box).to_have_accessible_description(re.compile("from 0 to 1"))
    assert button.evaluate(below_question) == place
    box.fill("0.7")
    button.click()
    expect(page.locator("#landing .bd-verdict")).to_contain_text("You guessed 0.7.")


def test_an_unexpected_fault_is_logged_and_not_blamed_on_the_network(page, lesson, problems):
    page.goto(lesson)
    expect(drawn(page, "survey")).to_be_attached()
    page.evaluate(
        "() => { Plotly.react = Plotly.drawData = () => { throw new RangeError('odd') } }"
    )
    slider(page, "Students asked").press("End")
    expect(page.locator("#survey .bd-trouble")).to_contain_text("Something went wrong")
    page.close()
    assert problems and all("odd" in problem for problem in problems)
    problems.clear()


def test_a_sentence_of_plain_arithmetic_waits_for_no_other_script(page, lesson):
    page.route(re.compile("(plotly|special).js"), lambda route: None)
    page.goto(lesson + "?landing._answer=shown#landing", wait_until="domcontentloaded")
    slider(page, "Successes in 10").press("Home")
    expect(page.locator("#landing .bd-sentence")).to_contain_text("0.143")  # 2 / 14


def test_figures_wait_until_they_are_near_or_asked_for(page, lesson):
    page.goto(lesson)
    expect(drawn(page, "survey")).to_be_attached()
    expect(drawn(page, "still")).to_have_count(0)
    page.evaluate("document.dispatchEvent(new Event('bd-draw-all'))")
    expect(page.locator("html")).to_have_attribute("data-drawn", "all")
    assert drawn(page, "still").count() == 1
    page.goto(lesson + "handout/")
    expect(page.locator("html")).to_have_attribute("data-drawn", "all")
    assert page.locator(".bd-plot__canvas").count() == 6


def test_the_table_of_values_follows_and_pictures_download(page, lesson):
    page.goto(lesson + "#kinds")
    page.locator("#kinds summary").click()
    type_in(page, "Sample size", "300")
    expect(page.locator("#kinds .bd-values").get_by_role("cell", name="2,100")).to_be_visible()
    page.locator("#still").scroll_into_view_if_needed()
    expect(drawn(page, "still")).to_be_attached()
    for kind, start in [("SVG", b"<svg"), ("PNG", b"\x89PNG")]:
        with page.expect_download() as download:
            press(page, "still", f"Download {kind}")
        assert download.value.suggested_filename == f"still.{kind.lower()}"
        assert download.value.path().read_bytes().startswith(start)


def test_the_snippet_shows_the_figure_alone_with_a_link_back(page, lesson):
    page.goto(lesson + "?survey.n=50")
    expect(page.locator(SURVEY)).to_contain_text("11 of 50")
    press(page, "survey", "Embed")
    snippet = copied(page)
    page.set_content(snippet)
    frame = page.frame_locator("iframe")
    expect(frame.locator(SURVEY)).to_contain_text("11 of 50")
    expect(frame.get_by_role("figure")).to_have_count(1)
    with page.context.expect_page() as opened:
        frame.get_by_role("link").click()
    expect(opened.value).to_have_url(lesson + "?survey.n=50&survey.k=11&survey.a=2#survey")


def test_projecting_enlarges_the_figure_and_gives_the_focus_back(page, lesson):
    page.goto(lesson)
    size = "el => parseFloat(getComputedStyle(el).fontSize)"
    usual = page.locator(SURVEY).evaluate(size)
    press(page, "survey", "Full screen")
    expect(page.get_by_role("dialog").get_by_role("figure")).to_be_visible()
    assert page.locator(SURVEY).evaluate(size) > 1.25 * usual
    page.get_by_role("button", name="Leave full screen").click()
    expect(page.locator("article #survey").get_by_text("Full screen")).to_be_focused()


def test_on_a_phone_a_plot_and_its_controls_are_in_view_together(page, lesson):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(lesson)
    for figure in ("survey", "kinds"):
        plot = page.locator(f"#{figure} .bd-plot").first
        plot.evaluate("el => el.scrollIntoView()")
        expect(plot).to_be_in_viewport(ratio=1)
        expect(page.locator(f"#{figure} .bd-controls")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_works_from_a_file(page, built, tmp_path):
    settings = str(built.parent / "mkdocs.yml")
    build(load_config(settings, site_dir=str(tmp_path), use_directory_urls=False))
    page.goto((tmp_path / "lessons/one.html").as_uri())
    slider(page, "Students asked").press("End")
    expect(page).to_have_url(re.compile("survey.n=200"))
    expect(drawn(page, "survey")).to_be_attached()


def test_axe_finds_nothing(page, lesson, axe):
    page.goto(lesson)
    page.locator("#survey summary").click()
    expect(page.get_by_role("table")).to_be_visible()
    assert axe(page, "figure") == []


def test_the_text_below_a_figure_does_not_jump_up_during_a_drag(page, lesson):
    page.goto(lesson)
    expect(drawn(page, "survey")).to_be_attached()
    figure = page.locator("#survey")
    height, caption = figure.bounding_box()["height"], figure.locator("figcaption")
    caption.evaluate("caption => { caption.style.paddingBottom = '50px' }")
    slider(page, "Students asked").hover()
    page.mouse.down()
    expect(page.locator(SURVEY)).not_to_contain_text("of 27")
    caption.evaluate("caption => { caption.style.paddingBottom = '' }")
    assert figure.bounding_box()["height"] >= height + 49
    page.mouse.up()
    page.wait_for_function("height => survey.offsetHeight < height + 49", arg=height)


def test_a_drag_that_the_phone_interrupts_comes_to_rest(page, lesson):
    page.goto(lesson)
    slider(page, "Students asked").evaluate(
        """range => {
          range.stepUp();
          for (const name of ["input", "touchcancel"])
            range.dispatchEvent(new Event(name, { bubbles: true }));
        }"""
    )
    expect(page).to_have_url(re.compile(r"survey\.\w+=28"))


def test_a_fold_that_is_shut_in_a_drag_leaves_no_gap(page, lesson):
    page.goto(lesson)
    expect(drawn(page, "survey")).to_be_attached()
    height = page.locator("#survey").bounding_box()["height"]
    page.click("#survey summary")
    expect(page.get_by_role("table")).to_be_visible()
    slider(page, "Students asked").hover()
    page.mouse.down()
    page.wait_for_function("height => parseFloat(survey.style.minHeight) > height + 50", arg=height)
    page.locator("#survey summary").dispatch_event("click")
    page.wait_for_function("height => survey.offsetHeight < height + 50", arg=height)
