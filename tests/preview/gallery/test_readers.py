"""The gallery for different readers: with a Nerd Font or without, and with assistive technology."""

import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from helpers.gallery import IN_A_BROWSER, IN_CHROMIUM_ONLY, PHONE, card, lines_in, opened, visit, wait_for_paint
from playwright.sync_api import expect

pytestmark = IN_A_BROWSER


def install_font(home, family, characters):
    """A font in which each of those characters is a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((450, 900))
    pen.lineTo((900, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "icon"])
    font.setupCharacterMap(dict.fromkeys(map(ord, characters), "icon"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "icon": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "icon": (900, 0)})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    (home / ".fonts").mkdir()
    font.save(home / ".fonts/icons.ttf")


@pytest.mark.skipif(sys.platform != "linux", reason="only fontconfig takes fonts from a home of the test's")
def test_icons_are_drawn_in_the_readers_nerd_font(launch, built, home):
    install_font(home, "Symbols Nerd Font Mono", "\uf07b\uf417")
    with launch(home) as browser, opened(browser, built[0]) as page:
        page.wait_for_selector("html[data-nerd-font]", state="attached")
        own = card(page, "own icon")
        assert own.locator(".font").inner_text() == "Icons are drawn in your Symbols Nerd Font Mono."
        own.scroll_into_view_if_needed()
        assert own.locator(".icon").evaluate("icon => icon.getComputedTextLength()") == pytest.approx(12.6, abs=0.7)


def test_without_a_nerd_font_the_icons_are_sketches_and_it_says_so(page):
    if page.wait_for_selector("html[data-nerd-font]", state="attached").get_attribute("data-nerd-font"):
        pytest.skip("this machine has a Nerd Font")
    assert card(page, "granted").locator(".font").count() == 0
    visit(page, glyphs="nerd", look="capsule")
    expect(card(page, "granted").locator(".font")).to_contain_text("the icons are sketches")
    wait_for_paint(page)
    written = "".join(page.locator(".screen text").all_text_contents())
    assert not [character for character in written if "\ue000" <= character <= "\uf8ff" or character >= "\U000f0000"]
    assert "\uf07b" in lines_in(card(page, "own icon"))[0]


def test_a_screen_reader_gets_each_lines_text(page):
    expect(card(page, "granted").get_by_role("img")).to_have_accessible_name(lines_in(card(page, "granted"))[0])
    assert "<A>" in lines_in(card(page, "granted"))[0]


@IN_CHROMIUM_ONLY
@pytest.mark.parametrize(
    ("view", "size"),
    [
        ({"mode": "dark", "palette": "solarized-light", "glyphs": "nerd", "search": "b"}, None),
        ({"mode": "light", "host": "kimi", "width": 200, "search": "en"}, PHONE),
        ({"mode": "dark", "theme": "child", "width": 200}, PHONE),
        ({"mode": "light", "theme": "minimal", "palette": "everforest-light"}, None),
    ],
    ids=["list-dark", "list-light-phone", "theme-dark-phone", "theme-light"],
)
def test_axe_finds_no_violation(page, view, size):
    if size:
        page.set_viewport_size(size)
    visit(page, **view)
    if size:
        page.get_by_role("button", name="Show 200 cells").click()
    page.locator("details").evaluate("details => details.open = true")
    wait_for_paint(page)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert "color-contrast" in [rule["id"] for rule in results.response["passes"]]
