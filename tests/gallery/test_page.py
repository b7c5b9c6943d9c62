"""The gallery page, in a real browser."""

import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, RULER, RULERS, cells, cli, home_variables, row, write
from playwright.sync_api import expect, sync_playwright

from statusline_theme.engine import render
from statusline_theme.gallery import collect
from statusline_theme.gallery.collect import WIDTHS
from statusline_theme.gallery.page import page_html
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.sources.vcs.source import SOURCE
from statusline_theme.system.environment import Environment
from statusline_theme.theme.library import THEMES

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = [pytest.mark.skipif(not BROWSER, reason="Chromium is not installed"), pytest.mark.xdist_group("gallery")]

MARKUP = "</script><img src=x onerror=alert(1)>"
# For each row, each visible run: its text, first cell, cells, ink and fill.
READ_SCREEN = """screen => [...screen.children].map(row => {
  const cell = parseFloat(getComputedStyle(screen).getPropertyValue("--cell")), left = row.getBoundingClientRect().left;
  return [...row.querySelectorAll(".run")].filter(run => run.checkVisibility()).map(run => {
    const box = run.getBoundingClientRect(), style = getComputedStyle(run.parentElement);
    const text = run.dataset.text ?? run.textContent;
    return [text, (box.left - left) / cell, box.width / cell, style.color, style.backgroundColor];
  });
})"""


def variables_for(folder):
    """A module's fixture runs before any test has its own home, so no inherited folder may stay."""
    inherited = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), "")
    return inherited | home_variables(folder) | {"TZ": "UTC0"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    write(folder / ".config/statusline-theme/themes/my own.toml", row(a=MARKUP) | {"description": MARKUP})
    write(folder / ".config/statusline-theme/themes/broken.toml", "x")
    write(folder / ".config/statusline-theme/palettes/partial.toml", {"colors": {"text": "brand"}})
    branded = row(a="a") | {"palette": "partial", "colors": {"brand": "#123456"}}
    write(folder / ".config/statusline-theme/themes/branded.toml", branded)
    shutil.copy(ROOT / "gallery/page/index.html", folder)  # an earlier gallery is replaced
    assert "left out broken" in cli("gallery", "--out", folder, env=variables_for(folder)).stderr
    return folder / "index.html"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, env={"HOME": str(tmp_path_factory.mktemp("browser"))})


@pytest.fixture
def page(browser, built):
    context = browser.new_context(offline=True, color_scheme="dark", permissions=["clipboard-read", "clipboard-write"])
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == built.as_uri() or trouble.append(request.url))
    page.goto(built.as_uri())
    yield page
    context.close()
    assert trouble == []


def choose(page, width=None, **choices):
    for name, value in choices.items():
        page.select_option(f"#{name}", value)
    if width:
        page.fill("#width", str(WIDTHS.index(width)))


def card(page, name):
    return page.locator(f'article[data-theme="{name}"]')


def test_it_is_small_and_has_every_theme(page, built):
    assert built.stat().st_size < 5_000_000
    assert set(page.locator("h2").all_inner_texts()) == {*THEMES.names(Environment()), "my own", "branded"}


def test_a_palette_may_take_a_colour_from_its_theme(page):
    expect(card(page, "branded").locator(".run").first).to_have_css("color", "rgb(18, 52, 86)")


@pytest.mark.parametrize(
    ("scenario", "width", "overrides"),
    [
        ("cjk", 100, {"palette": "nord", "look": "powerline", "glyphs": "emoji"}),
        ("busy", 120, {"palette": "solarized-light", "look": "slant", "glyphs": "nerd"}),
        ("nearly-full", 50, {"palette": "dracula", "look": "plain", "glyphs": "unicode"}),
        ("first-turn", 30, {"palette": "gruvbox-dark", "look": "capsule", "glyphs": "ascii"}),
    ],
)
def test_every_cell_is_where_and_what_the_engine_says(page, scenario, width, overrides):
    choose(page, width, scenario=scenario, **overrides)
    for name in THEMES.names(Environment()):
        request = scenario_named(scenario).request(None, width, overrides | {"theme": name, "color": "truecolor"})
        expected = [cells(line) for line in render(request, Environment()).rows()]
        for runs, line in zip(card(page, name).locator(".screen").evaluate(READ_SCREEN), expected, strict=True):
            assert "".join(run[0] for run in runs) == "".join(cell.text for cell in line)
            for text, start, span, ink, fill in runs:
                assert (start, span) == pytest.approx((round(start), RULER.width(text)), abs=0.01)
                cell = line[round(start)]
                assert text.startswith(cell.text)
                reversed_video = 7 in cell.attributes
                its_ink, its_fill = (cell.fill, cell.ink) if reversed_video else (cell.ink, cell.fill)
                assert its_ink is None or ink == f"rgb{its_ink}"
                assert its_fill is None or fill == f"rgb{its_fill}"


@pytest.mark.parametrize("look", ["powerline", "slant", "capsule"])
def test_nothing_needs_a_nerd_font(page, look):
    for scenario in ("busy", "nearly-full", "quota-exhausted", "antigravity"):
        choose(page, 120, glyphs="nerd", look=look, scenario=scenario)
        text = "".join(page.locator(".screen").all_text_contents())
        assert not [character for character in text if "\ue000" <= character <= "\uf8ff" or character >= "\U000f0000"]
        assert page.locator(".screen svg").count() > 100


def test_text_from_a_theme_stays_text(page):
    choose(page, 100)
    own = card(page, "my own")
    own.get_by_text("TOML").click()
    assert all(MARKUP in own.locator(part).inner_text() for part in (".screen", ".about p", "pre"))
    assert page.locator("img").count() == 0


def test_a_branch_stays_text(browser, tmp_path, monkeypatch):
    monkeypatch.setitem(SOURCE.samples, "busy", {"git.branch": "</script><script>"})
    # Another process would not see that branch.
    monkeypatch.setattr(collect, "ProcessPoolExecutor", lambda **_: ThreadPoolExecutor(1))
    data, _ = collect.collect(Environment(), ["default"])
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(write(tmp_path / "index.html", page_html(data)).as_uri())
        choose(page, 120, scenario="busy")
        assert "</script><script>" in card(page, "default").locator(".row").text_content()


def test_the_copied_command_selects_what_is_shown(page):
    choose(page, 80, palette="nord", look="blocks", glyphs="ascii")
    card(page, "minimal").get_by_role("button").click()
    expect(card(page, "minimal").get_by_role("button")).to_have_text("Copied")
    program, *words = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert program == "statusline-theme"
    assert (
        cli(*words, env={"COLUMNS": "80"}).stdout.split("\n")[0] == card(page, "minimal").locator(".row").text_content()
    )


def test_the_keyboard_reaches_search_and_width(page):
    page.keyboard.press("Tab")
    page.keyboard.type("green-screen")
    assert page.locator("article:visible h2").all_inner_texts() == ["retro"]
    for _ in range(6):
        page.keyboard.press("Tab")
    page.keyboard.press("Home")
    assert len(card(page, "retro").locator(".row").first.text_content()) <= WIDTHS[0]


def test_a_light_palette_lights_the_page(page):
    choose(page, palette="solarized-light")
    expect(page.locator("html")).to_have_attribute("data-mode", "light")
    expect(card(page, "default").locator(".screen")).to_have_css("background-color", "rgb(253, 246, 227)")


def test_on_a_phone_the_page_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 360, "height": 700})
    choose(page, 120)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.fixture(scope="module")
def configured(tmp_path_factory):
    """A home whose config changes how lines are drawn, with its gallery."""
    folder = tmp_path_factory.mktemp("configured")
    settings = {
        "ambiguous_width": 2,
        "host": {"copilot": {"ambiguous_width": 1, "links": False}},
        "allow": {"env": ["A"], "links": ["a.example"]},
        "command": {"b": {"run": ["b"]}},
    }
    themes = {
        "wide": row("{{ '○' }}", right=["{{ 'end' }}"]),
        "granted": row("{{ env.A }}", "{{ command.b }}", "{{ host.name }}"),
        "linked": row(a={"text": "a", "link": "https://a.example/{{ dir.name }}"}),
    }
    write(folder / ".config/statusline-theme/config.toml", settings)
    for name, theme in themes.items():
        write(folder / f".config/statusline-theme/themes/{name}.toml", theme)
    data, _ = collect.collect(Environment(home_variables(folder)), list(themes))
    write(folder / "index.html", page_html(data))
    return folder


@pytest.mark.parametrize("theme", ["wide", "granted", "linked"])
@pytest.mark.parametrize(("scenario", "ambiguous_width"), [("busy", 2), ("cjk", 1)])
def test_it_draws_what_preview_draws_under_the_users_config(browser, configured, theme, scenario, ambiguous_width):
    words = ["preview", theme, "--scenario", scenario, "--width", 50, "--color", "truecolor"]
    expected = cells(cli(*words, env=variables_for(configured)).stdout.split("\n")[1])
    text = "".join(cell.text for cell in expected)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((configured / "index.html").as_uri())
        choose(page, 50, scenario=scenario)
        [runs] = card(page, theme).locator(".screen").evaluate(READ_SCREEN)
        links = card(page, theme).locator(".linked").evaluate_all("spans => spans.map(span => span.title)")
    assert "".join(run[0] for run in runs) == text
    assert sum(run[2] for run in runs) == pytest.approx(RULERS[ambiguous_width].width(text), abs=0.1)
    assert set(links) == {cell.link for cell in expected} - {None}
    if scenario == "busy":
        assert {"wide": "○" in text, "granted": "<A>" in text and "<b>" in text, "linked": links}[theme]
