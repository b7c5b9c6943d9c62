"""The gallery page in a browser: opening it, and reading its cells back."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.files import home_variables
from helpers.screen import cells
from statusline_theme.drawing import codex_tree
from statusline_theme.drawing.colors import BASIC_COLOR_NAMES, rgb_of
from statusline_theme.drawing.styles import ATTRIBUTES
from statusline_theme.preview.gallery.screen import SCHEMES

BROWSERS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox", "firefox-esr")}
# All in one process, so that the page is built once.
IN_A_BROWSER = pytest.mark.xdist_group("gallery")
# This is mainly for slow tests of the page's arithmetic or markup, which are the same in every browser.
IN_CHROMIUM_ONLY = pytest.mark.parametrize("browser_name", ["chromium"], indirect=True, scope="module")

MARKUP = "</script><img src=x onerror=alert(1)>"
# Claude Code 2.1.358 drew text without a colour in these greys, in its dark and its light theme.
CLAUDE_GREYS = {"dark": "rgb(168, 168, 168)", "light": "rgb(95, 95, 95)"}
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 700}

# For each screen, each row and each character: its text, the cell that it is drawn at, and how it is painted.
_READ_SCREENS = """screens => JSON.stringify(screens.map(screen => [...screen.children].map(row => {
  const fills = [...row.querySelectorAll(".fills rect")].map(rect =>
    [rect.x.baseVal.value, rect.width.baseVal.value, getComputedStyle(rect).fill]);
  const fillAt = x => fills.find(([left, width]) => left <= x && x < left + width)?.[2] ?? null;
  const placesOf = run => {
    if (run.dataset.text) {
      const {a: cells, e: left} = run.transform.baseVal.consolidate().matrix, texts = [...run.dataset.text];
      return texts.map((text, index) => [text, left + 10 * index * cells / texts.length]);
    }
    const text = run.firstChild.data;
    if (run.matches(".ascii")) return [...text].map((letter, at) => [letter, run.getStartPositionOfChar(at).x]);
    return [[text, run.x.baseVal[0].value, run.matches(".glyph")]];
  };
  return [...row.querySelectorAll(".run")].flatMap(run => {
    const paint = [getComputedStyle(run).color, [...run.classList], run.querySelector("title")?.textContent ?? null];
    return placesOf(run).map(([text, x, centred = false]) => [text, x / 10, centred, fillAt(x + 1), ...paint]);
  }).sort((one, other) => one[1] - other[1]);
})))"""


def variables_for(folder):
    """A shared fixture runs before any test has its own home, so no inherited folder may stay."""
    inherited = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), "")
    return inherited | home_variables(folder) | {"TZ": "UTC0"}


@contextmanager
def opened(browser, path, **options):
    """The page, offline. Any error, message or request fails the test."""
    options = {"color_scheme": "dark", "permissions": ["clipboard-read", "clipboard-write"], **options}
    with browser.new_context(offline=True, **options) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url))
        page.goto(path.as_uri())
        yield page
    assert trouble == []


@contextmanager
def launcher(browser_name):
    """A function that starts the machine's own browser in a given home. The test skips if there is no such browser."""
    program = next(filter(None, map(shutil.which, BROWSERS[browser_name])), None)
    if not program:
        pytest.skip(f"{browser_name} is not installed")
    options = {"executable_path": program}
    if browser_name == "firefox":
        # This channel drives an unpatched Firefox over WebDriver BiDi, which cannot choose a page's colour scheme.
        options |= {"channel": "moz-firefox", "firefox_user_prefs": {"ui.systemUsesDarkTheme": 1}}
    with sync_playwright() as playwright:
        yield lambda home: playwright[browser_name].launch(env={"HOME": str(home)}, **options)


def visit(page, **view):
    """Follow a link to this view."""
    page.evaluate(
        """hash => new Promise(done => {
          if (hash === location.hash) return done();
          addEventListener("popstate", () => done(), {once: true});
          location.hash = hash;
        })""",
        f"#{urlencode(view)}",
    )


def address(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).fragment))


def card(page, name):
    return page.locator(f'article[data-theme="{name}"]')


def shown_themes(page):
    return page.locator("article:visible h2").all_inner_texts()


def lines_in(part):
    """The text of each row, in the first screen of a part of the page."""
    return ["".join(character[0] for character in row) for row in read_screens(part.locator(".screen").first)[0]]


def wait_for_paint(page):
    """Screens that are out of sight are painted a moment after the others."""
    expect(page.locator("[aria-busy]")).to_have_count(0, timeout=30_000)


def read_screens(screens):
    wait_for_paint(screens.page)
    return json.loads(screens.evaluate_all(_READ_SCREENS))  # one text crosses far faster than many small values


def check_cells(painted, result, mode, ground=None, about=""):
    """That a screen has the engine's characters on the engine's cells, with its colours, attributes and links."""
    scheme, drawing = SCHEMES[mode], result.drawing()

    def css(shade, default):
        if shade is None:
            return default
        is_own = isinstance(shade, int) and shade < 16
        return f"rgb{tuple(bytes.fromhex(scheme.ansi[shade][1:])) if is_own else rgb_of(shade)}"

    default_ink, screen = (f"rgb{tuple(bytes.fromhex(color[1:]))}" for color in (scheme.foreground, scheme.background))
    if result.host.name == "claude":
        default_ink = CLAUDE_GREYS[mode]
    texts = ["".join(character[0] for character in row) for row in painted]
    assert texts == drawing.plain(), f"{texts} is not {drawing.plain()} in {about}"
    if result.host.name == "codex":
        _check_codex_paints(painted, drawing, scheme, about)
        return
    for row, line in zip(painted, drawing.encoded(result.settings.links), strict=True):
        place = 0
        for (text, x, centred, fill, ink, classes, link), cell in zip(
            row, [cell for cell in cells(line) if cell.text], strict=True
        ):
            width = drawing.canvas.ruler.width(text)
            colors = css(cell.ink, default_ink), css(cell.fill, None)
            if ATTRIBUTES["reverse"] in cell.attributes:
                colors = colors[1] or css(ground, screen), colors[0]
            attributes = {ATTRIBUTES[name] for name in classes if name in ATTRIBUTES}
            # Firefox rounds each letter's width, which adds up to a fifth of a cell in the longest row.
            nearest_half_cell = round(2 * x - centred * width) / 2
            seen = text, nearest_half_cell, (ink, fill), attributes, link
            wanted = cell.text, place, colors, cell.attributes, cell.link
            assert seen == wanted, f"{seen} is not {wanted} in {about}"
            place += width


def _check_codex_paints(painted, drawing, scheme, about):
    """That a screen's characters have the colours and attributes of the tree that Codex is sent."""

    def css(color):
        code = scheme.ansi[BASIC_COLOR_NAMES.index(color)] if color in BASIC_COLOR_NAMES else color
        return code and f"rgb{tuple(bytes.fromhex(code[1:]))}"

    def letters(node, props):
        if isinstance(node, str):
            marks = {name for name in ("italic", "underline") if props.get(name)} | {props.get("weight")} - {None}
            paint = css(props.get("color", scheme.foreground)), css(props.get("background")), marks
            return [(letter, *paint) for letter in node]
        return [one for child in node.get("children", []) for one in letters(child, props | node.get("props", {}))]

    for row, spans in zip(painted, drawing.lines, strict=True):
        wanted = letters(json.loads(codex_tree.encode([spans], drawing.canvas.palette, False)), {})
        seen = [
            (letter, ink, fill, set(classes) & set(ATTRIBUTES))
            for text, _, _, fill, ink, classes, _ in row
            for letter in text
        ]
        # A space takes the ink of the text before it, to save nodes.
        assert [one for one in seen if one[0] != " "] == [one for one in wanted if one[0] != " "], about
