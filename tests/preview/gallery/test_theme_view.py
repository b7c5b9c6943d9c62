"""What a reader takes away from the gallery, and a theme's own view, in a real browser."""

import shlex
import shutil

import pytest
from helpers import cli, config, eventually
from helpers.gallery import IN_A_BROWSER, IN_CHROMIUM_ONLY, address, card, check_cells, read_screens, visit
from playwright.sync_api import expect

from statusline_theme import hosts
from statusline_theme.engine import Request, render
from statusline_theme.preview.gallery.svg import FULL_COLOR
from statusline_theme.preview.scenarios import played_session, scenario_named
from statusline_theme.system.environment import Environment

pytestmark = IN_A_BROWSER


def copied(page, button):
    """The button's mark is brief, and a busy machine could miss it, so the page notes that it came."""
    button.evaluate(
        """button => {
          button.classList.remove("copied");
          window.wasMarked = false;
          const note = () => { window.wasMarked ||= button.classList.contains("copied"); };
          new MutationObserver(note).observe(button, {attributeFilter: ["class"]});
        }"""
    )
    button.click()
    eventually(lambda: page.evaluate("window.wasMarked"), 30)
    return page.evaluate("navigator.clipboard.readText()")


def run(command):
    program, *words = shlex.split(command)
    assert program == "statusline-theme"
    cli(*words)


@pytest.mark.parametrize("choices", [{}, {"palette": "nord", "look": "slant", "glyphs": "ascii"}])
def test_the_copied_command_gives_what_is_shown_whatever_the_config_holds(page, environment, choices):
    others = {"theme": "retro", "palette": "dracula", "look": "capsule", "glyphs": "emoji"}
    config(others | {"host": {"qwen": others, "kimi": others}, "profile": [{"when": "dir.name == 'orbit'", **others}]})
    visit(page, host="qwen", width=90, **choices)
    run(copied(page, card(page, "default").get_by_role("button")))
    # Profiles apply only to a real call, so that says which theme the sample is drawn in.
    sample = scenario_named("busy", "qwen")
    theme = render(Request(sample.payload, host=hosts.named("qwen")), environment).theme
    result = render(sample.request(theme, 90, FULL_COLOR), environment)
    ground = result.drawing().canvas.palette.resolve("background")
    check_cells(read_screens(card(page, "default").locator(".screen"))[0], result, "dark", ground)
    assert render(scenario_named("kimi").request(), Environment()).settings.theme == "retro"


@IN_CHROMIUM_ONLY  # Firefox saves the file, but Playwright does not hear of it.
@pytest.mark.parametrize(
    "view",
    [
        {"theme": "child"},
        {"theme": "child", "palette": "nord", "look": "plain", "glyphs": "nerd"},
        {"theme": "default", "palette": "ember"},
        {"theme": "default", "palette": "dracula", "look": "slant"},
    ],
    ids=lambda view: "-".join(view.values()),
)
def test_the_toml_is_what_export_gives_for_what_is_shown(page, built, home, view):
    for folder in (".config/statusline-theme/themes", ".config/statusline-theme/palettes"):
        shutil.copytree(built[0].parent / folder, home / folder, symlinks=True)
    visit(page, **view)
    run(page.locator("#detail .command code").text_content())
    exported = cli("export", view["theme"]).stdout
    assert "extends" not in exported
    assert copied(page, page.get_by_role("button", name="Copy TOML")) == exported
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    assert started.value.suggested_filename == f"{view['theme']}.toml"
    assert started.value.path().read_text(encoding="utf-8") == exported


def test_without_a_clipboard_the_command_is_selected(own_page):
    page = own_page
    page.evaluate("delete Navigator.prototype.clipboard")
    card(page, "minimal").get_by_role("button").click()
    assert page.evaluate("getSelection().toString()") == card(page, "minimal").locator("code").text_content()


def test_a_session_plays_through_with_its_activity_and_is_one_step_back(own_page):
    page = own_page
    page.clock.install()
    visit(page, theme="hud", width=120)
    page.clock.pause_at("2100-01-01")
    button, screens, tops = page.locator("#play"), [], set()
    button.click()
    for moment in played_session("claude"):
        assert address(page)["moment"] == moment.name
        assert page.locator("#detail .said").text_content() == moment.prompt
        screens.append(page.locator("#detail .terminal .screen").get_attribute("aria-label"))
        tops.add(button.bounding_box()["y"])
        page.clock.run_for(1600)
    assert all(text in screens[4] for text in ("42%", "npm test", "2/5", "Find every caller"))
    assert "99%" in screens[-1]
    assert (button.inner_text(), len(tops)) == ("Play a session", 1)
    page.go_back()
    assert [address(page).get(key) for key in ("theme", "moment")] == ["hud", None]


def test_a_session_can_be_paused_and_wound(own_page):
    page = own_page
    page.clock.install()
    visit(page, theme="hud")
    page.clock.pause_at("2100-01-01")
    page.get_by_role("button", name="Play a session").click()
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    assert address(page)["moment"] == "first-turn"
    page.get_by_role("slider", name="Moment").press("End")
    assert page.locator("#detail .title").inner_text() == "Claude Code with a full context"
    assert page.input_value("#scenario") == "played session"
    page.select_option("#scenario", "approval")
    assert page.locator("#detail .title").inner_text().startswith("Claude Code waiting for approval")


def test_a_swatch_chooses_its_palette_and_the_list_opens_where_it_was_left(page):
    card(page, "vim").get_by_role("link", name="Palettes, session and TOML").click()
    expect(page.locator("#name")).to_be_focused()
    page.get_by_role("button", name="github-light").press("Enter")
    assert (address(page)["palette"], address(page)["mode"]) == ("github-light", "dark")
    expect(page.get_by_role("button", pressed=True)).to_be_focused()
    page.get_by_role("link", name="All themes").click()
    expect(card(page, "vim").locator("h2")).to_be_in_viewport()
    assert "--palette github-light" in card(page, "vim").locator("code").text_content()


def test_a_palette_may_take_a_colour_from_its_theme(page):
    expect(card(page, "branded").locator(".run").first).to_have_css("fill", "rgb(18, 52, 86)")
