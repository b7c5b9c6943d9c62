"""The gallery page in a browser: opening it, and reading its cells back."""

import json
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.files import home_variables
from helpers.screen import cells
from statusline_theme.drawing.colors import rgb_of
from statusline_theme.drawing.styles import ATTRIBUTES
from statusline_theme.preview.gallery.screen import SCHEMES

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
# All in one process, so that the page is built once.
IN_A_BROWSER = [pytest.mark.skipif(not BROWSER, reason="Chromium is not installed"), pytest.mark.xdist_group("gallery")]

MARKUP = "</script><img src=x onerror=alert(1)>"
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
def chromium():
    with sync_playwright() as playwright:
        yield lambda home: playwright.chromium.launch(executable_path=BROWSER, env={"HOME": str(home)})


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
    texts = ["".join(character[0] for character in row) for row in painted]
    assert texts == drawing.plain(), f"{texts} is not {drawing.plain()} in {about}"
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
            seen = text, round(x - centred * width / 2, 1), (ink, fill), attributes, link
            wanted = cell.text, place, colors, cell.attributes, cell.link
            assert seen == wanted, f"{seen} is not {wanted} in {about}"
            place += width
