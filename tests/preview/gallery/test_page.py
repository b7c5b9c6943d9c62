"""The gallery's address, controls and search, in a real browser."""

import pytest
from helpers.gallery import (
    IN_A_BROWSER,
    MARKUP,
    PHONE,
    address,
    card,
    lines_in,
    opened,
    read_screens,
    shown_themes,
    visit,
)
from playwright.sync_api import expect

from statusline_theme import hosts
from statusline_theme.theme.library import THEMES

pytestmark = IN_A_BROWSER

CONTROLS = ("palette", "look", "glyphs", "host", "scenario", "width", "mode")


def everything_shown(page):
    """The controls' values, the visible themes' texts, and the colours of the first line."""
    values = page.evaluate("ids => ids.map(id => document.getElementById(id).value)", [*CONTROLS, "search", "rows"])
    screens = read_screens(page.locator("main .screen:visible").first)
    words = page.locator("main :is(h1, h2, code, .notes, .titlebar, #count):visible").all_text_contents()
    return values, page.locator("input:checked").count(), words, screens


def slide(page, width):
    page.fill("#width", str(width))
    page.wait_for_url(f"**width={width}&**")


def test_it_has_every_theme(page, builder):
    assert sorted(shown_themes(page)) == sorted(THEMES.names(builder))


def test_a_link_holds_the_whole_view(page, built):
    link = "theme=dashboard&palette=nord&look=slant&glyphs=unicode&host=copilot&scenario=busy&width=67"
    page.goto("about:blank")
    page.goto(f"{built[0].as_uri()}#{link}")
    assert page.locator("h1:visible").inner_text() == "dashboard"
    assert everything_shown(page)[0][:7] == ["nord", "slant", "unicode", "copilot", "busy", "67", "dark"]
    assert "GPT-5.4" in lines_in(page.locator("#detail"))[0]
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"#{link}&mode=dark")


def test_back_forward_and_reload_show_the_same(page):
    steps = [
        lambda: page.select_option("#host", "copilot"),
        lambda: page.select_option("#palette", "nord"),
        lambda: slide(page, 67),
        lambda: page.get_by_label("Cost", exact=True).check(),
        lambda: (page.fill("#search", "d"), page.wait_for_url("**search=d*")),
        lambda: card(page, "default").get_by_role("link").first.click(),
        lambda: page.select_option("#mode", "light"),
    ]
    seen = [everything_shown(page)]
    for step in steps:
        step()
        seen.append(everything_shown(page))
        assert seen[-1] not in seen[:-1]
    for go, views in ((page.go_back, seen[-2::-1]), (page.go_forward, seen[1:]), (page.reload, seen[-1:])):
        for view in views:
            go()
            assert everything_shown(page) == view


def test_a_link_with_nonsense_falls_back_and_says_so(page):
    visit(page, theme=MARKUP, palette="constructor", host="__proto__", scenario="cjk", width="9999", shows="x,git")
    assert address(page) == {"host": "claude", "scenario": "busy", "width": "200", "mode": "dark", "shows": "git"}
    assert f"no theme named “{MARKUP}”" in page.locator("#notices").inner_text()


def test_dragging_a_terminals_edge_sets_the_width_and_is_one_step_back(page):
    visit(page, width=100, search="by-width")
    edge = card(page, "by-width").locator(".edge").bounding_box()
    x, y = edge["x"] + edge["width"] / 2, edge["y"] + edge["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 9 * 59, y, steps=3)
    page.mouse.up()
    page.mouse.move(x, y)
    page.wait_for_url("**width=41&**")
    assert page.input_value("#width") == "41"
    assert len(lines_in(card(page, "by-width"))[0]) == 41
    page.go_back()
    assert page.input_value("#width") == "100"


def test_the_slider_has_a_name_and_the_keyboard_takes_it_from_20_to_200(page):
    visit(page, search="by-width")
    slider = page.get_by_role("slider", name="Width", exact=True)
    for key, cells in (("Home", 20), ("ArrowRight", 21), ("End", 200)):
        slider.press(key)
        assert len(lines_in(card(page, "by-width"))[0]) == cells


def test_every_host_has_a_busy_session_and_only_its_own_scenarios(page):
    visit(page, search="granted", scenario="approval")
    assert page.locator("#host option").all_inner_texts() == [host.title for host in hosts.every()]
    page.select_option("#host", "copilot")
    assert card(page, "granted").locator(".title").inner_text() == "Copilot CLI waiting for approval"
    page.select_option("#host", "kimi")
    assert page.locator("#scenario option").all_inner_texts() == ["busy", "first-turn", "nearly-full", "every-field"]
    assert card(page, "granted").locator(".title").inner_text() == "Kimi Code in the middle of a task"


def test_a_broken_theme_has_a_card_with_the_error_and_its_line(page):
    broken = card(page, "broken")
    assert "broken.toml, line 3: unknown segment 'modle'; did you mean 'model'?" in broken.inner_text()
    assert broken.locator("pre").inner_text() == '3right = ["modle"] # <b>'
    assert "greedy.toml, line 3: a value would be larger" in card(page, "greedy").inner_text()


def test_text_from_a_theme_stays_text(page):
    own = card(page, "my own")
    assert MARKUP in lines_in(own)[0]
    assert MARKUP in own.locator(".description").inner_text()
    own.get_by_role("link").first.click()
    assert MARKUP in page.locator("#toml").text_content()
    assert "use 'my own' " in page.locator("#detail .command code").text_content()
    assert page.locator("img").count() == 0


def test_a_palette_leaves_the_readers_kind_of_terminal(page):
    terminal = card(page, "granted").locator(".terminal")
    page.select_option("#palette", "solarized-light")
    assert page.input_value("#mode") == page.get_attribute("html", "data-mode") == "dark"
    expect(terminal).to_have_css("background-color", "rgb(22, 24, 29)")
    assert "solarized-light is for a light terminal" in card(page, "granted").inner_text()
    page.select_option("#mode", "light")
    expect(terminal).to_have_css("background-color", "rgb(253, 246, 227)")
    page.select_option("#palette", "nord")
    assert page.input_value("#mode") == "light"


@pytest.mark.parametrize("name", ["hud", "watchful"])
def test_the_page_stays_put_when_the_cards_change_height(page, name):
    visit(page, host="copilot", width=30)
    card(page, name).evaluate("card => card.scrollIntoView()")
    height = page.locator("#themes").bounding_box()["height"]
    for control, value in (("host", "kimi"), ("host", "claude"), ("scenario", "first-turn"), ("glyphs", "nerd")):
        anchor = page.evaluate_handle(
            "[...document.querySelectorAll('article')].find(card => card.getBoundingClientRect().top > 75)"
        )
        top = anchor.bounding_box()["y"]
        page.select_option(f"#{control}", value)
        assert anchor.bounding_box()["y"] == pytest.approx(top, abs=1)
        assert height != (height := page.locator("#themes").bounding_box()["height"])


def test_on_a_phone_the_controls_stay_in_sight_and_nothing_scrolls_sideways(browser, built):
    with opened(browser, built[0], viewport=PHONE, is_mobile=True, has_touch=True) as page:
        assert card(page, "default").locator(".stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")
        for view, part in (({}, card(page, "vim")), ({"theme": "hud"}, page.locator(".swatch").last)):
            visit(page, width=200, **view)
            page.get_by_role("button", name="Show 200 cells").tap()
            part.scroll_into_view_if_needed()
            assert page.evaluate("scrollY") > 2000
            for control in CONTROLS:
                expect(page.locator(f"#{control}")).to_be_in_viewport(ratio=1)
            assert page.locator("#controls").bounding_box()["height"] < PHONE["height"] / 4
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("view", [{}, {"theme": "hud"}])
def test_a_control_paints_what_is_in_sight_at_once(own_page, view):
    # The page paints the rest on a timer, which must not be what makes this pass.
    own_page.evaluate("window.setTimeout = () => {}")
    visit(own_page, width=120, **view)
    own_page.evaluate("scrollTo(0, 900)")
    script = """([id, value]) => {
      Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event("input"));
      const unpainted = [...document.querySelectorAll("[aria-busy]")].map(screen => screen.getBoundingClientRect());
      return unpainted.filter(({top, bottom}) => bottom > 0 && top < innerHeight).length;
    }"""
    for control, value in {"width": 200, "look": "slant", "palette": "nord", "host": "qwen"}.items():
        own_page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert own_page.evaluate(script, [control, value]) == 0, control
