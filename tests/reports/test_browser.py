"""The page, driven in real Chromium, with a short run in Firefox and WebKit."""

from pathlib import Path

import pytest

from benchmarks.workloads import campaign
from tests import browsers

CURRENT = ".entries > li.current"


@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page asks for anything else, or complains of anything."""
    pages, trouble = [], []

    def open_page(report, link="", **options):
        (path := Path("report.html").absolute()).write_text(report.html(), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(str(what)))
        page.goto(path.as_uri() + link)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def marks(page, where, name):
    figure = page.locator(f'{where} svg[aria-label^="{name}:"]')
    return [use.get_attribute("href") for use in figure.locator('use[href^="#m-"]').all()]


def test_figures_show_armour_wounds_and_lost_parts_with_a_legend(demo, visit):
    page = visit(demo.report())
    assert marks(page, ".card", "Tibb") == ["#m-opened", "#m-bandaged"]
    assert marks(page, ".card", "Osric") == ["#m-stitched", "#m-lost"]
    osric = page.locator('.card svg[aria-label^="Osric:"]')
    assert [osric.locator(f"use.{surface}").count() > 0 for surface in ("metal", "lost", "wood")] == [True] * 3
    used = {use.get_attribute("href") for use in page.locator('.card use[href^="#m-"]').all()}
    assert used == {use.get_attribute("href") for use in page.locator(".legend use").all()}


def test_the_chart_marks_fights_bleeding_and_deaths(demo, visit):
    page = visit(demo.report())
    assert [page.locator(f".plot .{mark}").count() for mark in ("lane", "fight", "death")] == [4, 2, 1]
    assert page.locator(".plot .bled").first.is_visible()


def test_the_slider_the_keys_and_the_buttons_replay_the_session(demo, visit):
    page = visit(demo.report())
    assert page.locator(".entries > li:visible").count() == 1 and marks(page, "#stage", "Tibb") == ["#m-opened"]
    page.locator("#slider").fill(str(page.locator(".entries > li").count() - 1))
    while "Tollman 1 hits Tibb" not in page.inner_text(CURRENT):
        page.click("#back")
    assert "Tollman 1 hits Tibb" in page.inner_text(CURRENT) and "#m-open" in marks(page, "#stage", "Tibb")
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
    assert "3d6 = 12 against Con 11" in page.inner_text(CURRENT) and "#m-bleeding" in marks(page, "#stage", "Tibb")
    page.click("#forward")
    assert "#m-stitched" in marks(page, "#stage", "Tibb") and page.url.endswith("#entry-44")


def test_a_link_opens_a_moment(demo, visit):
    page = visit(demo.report(), "#entry-55")
    assert "Brannoc dies" in page.inner_text(CURRENT)
    assert "Brannoc" in page.inner_text("#stage .dead.involved")


def test_with_scripts_off_or_in_print_every_entry_is_there(demo, visit):
    plain, printed = visit(demo.report(), java_script_enabled=False), visit(demo.report())
    printed.emulate_media(media="print")
    for page in (plain, printed):
        assert page.locator(".entries > li:visible").count() == page.locator(".entries > li").count() > 15
        assert not page.locator("#slider").is_visible()


def test_on_a_phone_nothing_runs_off_the_side(demo, visit):
    demo.record(f"add {'Long' * 20} hp 3\nnote {'word' * 60}")
    page = visit(demo.report(), "#entry-58", viewport={"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_light_and_dark(demo, visit, scheme):
    style = visit(demo.report(), color_scheme=scheme).evaluate("({...getComputedStyle(document.body)})")
    ink, paper = (int(style[name][4:].split(",")[0]) for name in ("color", "backgroundColor"))
    assert (paper - ink if scheme == "light" else ink - paper) > 150


def test_text_stays_text(book, visit):
    name, note = "<img src=x onerror=alert(1)>", "</template></script><script>alert(2)</script> &amp;"
    book.record(f'session {note}\nadd "{name}" hp 9\nhit "{name}" with axe for 1\nnote {note}')
    page = visit(book.report(referee=True), "#entry-3")
    assert page.inner_text(".card h3") == page.inner_text("#stage b") == name and note in page.inner_text("h1")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


def test_a_long_campaigns_page_is_small_and_still_replays(book, visit):
    book.record(campaign(1500))
    page = visit(book.report(everything=True), f"#entry-{book.status().entry}")
    assert Path("report.html").stat().st_size < 500_000 and "repair" in page.inner_text(CURRENT)


def test_on_a_phone_the_slider_the_story_and_the_one_hit_share_a_screen_and_do_not_jump(demo, visit):
    page = visit(demo.report(), "#entry-42", viewport={"width": 360, "height": 640})
    page.wait_for_function("scrollY > 0")
    parts = ("#slider", ".entries", "#stage")
    boxes = [page.locator(part).bounding_box() for part in parts]
    assert all(box["y"] >= 0 and box["y"] + box["height"] <= 640 for box in boxes)
    assert page.inner_text("#stage b") == "Tollman 2"
    for _ in range(12):
        page.keyboard.press("ArrowRight")
        assert [page.locator(part).bounding_box() for part in parts] == boxes


def test_a_link_to_an_entry_that_is_not_on_the_page_says_so(demo, visit):
    assert "entry 3, which is not on this page" in visit(demo.report(), "#entry-3").inner_text("#notice")


def test_a_tap_on_a_books_chart_goes_to_the_entry_or_else_the_session_under_it(book, visit):
    book.record(campaign(1500))
    page = visit(book.report(everything=True))
    plot = page.locator(".plot")
    width = plot.bounding_box()["width"]
    plot.click(position={"x": width - 2, "y": 30})
    assert int(page.url.rpartition("#entry-")[2]) > book.head()[0] - 10
    tick = page.locator(".axis .tick").nth(1)
    plot.click(position={"x": width * float(tick.get_attribute("data-at")) / 100 + 2, "y": 30})
    page.wait_for_selector(f"#session-{tick.inner_text()}[open]")
    assert "earlier entries" in page.inner_text("#left-out")


def test_names_written_right_to_left_keep_their_order_in_a_sentence(book, visit):
    book.record("add אבי\nadd דוד\nfight\nkill אבי, דוד")
    names = visit(book.report()).locator("li", has_text="Fell:").locator("bdi").all()
    assert [name.inner_text() for name in names] == ["אבי", "דוד"]
    assert names[0].bounding_box()["x"] < names[1].bounding_box()["x"]


@pytest.mark.parametrize("engine", browsers.OTHER_ENGINES)
def test_the_replay_works_in_other_engines(demo, engine):
    path = Path("report.html").absolute()
    path.write_text(demo.report().html(), encoding="utf-8")
    with browsers.other_engine(engine) as driver:
        driver.get(f"{path.as_uri()}#entry-55")
        assert "Brannoc dies" in driver.find_element("css selector", CURRENT).text
        assert driver.find_element("css selector", "#stage .dead svg").size["height"] > 50
        driver.execute_script("document.getElementById('back').click()")
        assert driver.current_url.endswith("#entry-54")
