"""The gallery keeps the reader's place, and says what became of a link, in a real browser."""

import pytest
from helpers.gallery import DESKTOP, IN_A_BROWSER, PHONE, address, card, visit
from playwright.sync_api import expect

pytestmark = IN_A_BROWSER

SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


def scrolled(page):
    """How far the page has scrolled, once a frame has been drawn."""
    return page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(() => done(scrollY))))")


@SIZES
def test_reaching_a_control_of_the_sticky_bar_leaves_the_page_where_it_is(page, size):
    page.set_viewport_size(size)
    card(page, "hud").scroll_into_view_if_needed()
    before = scrolled(page)
    # The mouse is moved by hand, since a locator's click would scroll by itself.
    box = page.locator("#host").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.keyboard.press("Escape")
    assert scrolled(page) == before
    for control in ("scenario", "palette", "look", "glyphs", "mode", "width"):
        page.keyboard.press("Tab")
        expect(page.locator(f"#{control}")).to_be_focused()
        assert scrolled(page) == before, control


@SIZES
def test_the_sticky_bar_never_covers_the_focus(page, size):
    page.set_viewport_size(size)
    link = card(page, "hud").get_by_role("link").first
    card(page, "hud").get_by_role("link").last.focus()
    link.evaluate("link => scrollBy(0, link.getBoundingClientRect().top - 20)")
    page.keyboard.press("Shift+Tab")
    expect(link).to_be_focused()
    scrolled(page)
    assert link.bounding_box()["y"] >= page.locator("#controls").bounding_box()["height"]


def test_back_and_forward_keep_the_keyboards_place(page):
    link = card(page, "review").get_by_role("link", name="Palettes, session and TOML")
    link.press("Enter")
    expect(page.locator("#name")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()
    page.go_forward()
    expect(page.locator("#name")).to_be_focused()
    page.go_back()
    page.keyboard.press("Tab")
    expect(card(page, "review").get_by_role("button")).to_be_focused()


def test_back_moves_the_focus_off_what_it_hides(page):
    page.get_by_label("Cache", exact=True).check()
    page.get_by_role("button", name="Clear filters").focus()
    page.go_back()
    page.keyboard.press("Tab")
    expect(page.locator("#search")).to_be_focused()


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ({"theme": "broken"}, "The theme “broken” is broken: unknown segment 'modle'"),
        ({"theme": "hud", "palette": "ours"}, "This page has no palette named “ours”."),
        ({"palette": "partial"}, "The palette “partial” is broken: "),
        ({"look": "round", "host": "vi"}, "no look named “round”.This page has no host named “vi”."),
        ({"host": "kimi", "scenario": "approval"}, "Kimi Code has no scenario named “approval”."),
    ],
    ids=["broken-theme", "missing-palette", "broken-palette", "look-and-host", "scenario"],
)
def test_a_link_says_what_it_cannot_show_until_the_next_choice(page, link, notice):
    card(page, "hud").scroll_into_view_if_needed()
    visit(page, **link)
    expect(page.get_by_role("alert")).to_contain_text(notice)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    page.locator("#width").press("ArrowLeft")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_desktops_link_is_narrowed_on_a_phone_until_the_reader_asks_for_it(page, built):
    page.set_viewport_size(PHONE)
    page.goto("about:blank")
    page.goto(f"{built[0].as_uri()}#theme=hud&width=120")
    assert page.locator("#detail .stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")
    assert page.locator("#detail .terminal .row").first.bounding_box()["height"] >= 14
    expect(page.get_by_role("alert")).to_contain_text("120 cells do not fit this screen")
    page.get_by_role("button", name="Show 120 cells").click()
    assert address(page)["width"] == "120"
    page.reload()
    assert page.input_value("#width") == "120"
