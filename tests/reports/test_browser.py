"""The page, driven in real Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.workloads import campaign

CURRENT = ".entries > li.current"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("WOUNDBOOK_NEEDS_BROWSER") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=program, args=quiet)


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
    assert marks(page, ".card", "Osric") == ["#m-lost", "#m-stitched"]
    osric = page.locator('.card svg[aria-label^="Osric:"]')
    surfaces = [osric.locator(f'[href="#{part}"]').get_attribute("class") for part in ("torso", "left-leg", "shield")]
    assert surfaces == ["metal", "lost", "wood"]
    used = {use.get_attribute("href") for use in page.locator('.card use[href^="#m-"]').all()}
    assert used <= {use.get_attribute("href") for use in page.locator(".legend use").all()}


def test_the_chart_marks_fights_bleeding_and_deaths(demo, visit):
    page = visit(demo.report())
    assert [page.locator(f".plot .{mark}").count() for mark in ("lane", "fight", "death")] == [4, 2, 1]
    assert page.locator(".plot .bled").first.is_visible()


def test_the_slider_the_keys_and_the_buttons_replay_the_session(demo, visit):
    page = visit(demo.report())
    assert page.locator(".entries > li:visible").count() == 1 and marks(page, "#stage", "Tibb") == ["#m-opened"]
    page.locator("#slider").fill("5")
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
