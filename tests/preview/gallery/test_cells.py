"""The page fits and colours lines itself, so its cells are compared with the engine's in views chosen at random."""

import os
import random

import pytest
from helpers.gallery import IN_A_BROWSER, IN_CHROMIUM_ONLY, card, check_cells, read_screens, visit, wait_for_paint

from statusline_theme import hosts
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.engine import render
from statusline_theme.preview.gallery.svg import FULL_COLOR
from statusline_theme.preview.scenarios import played_session, scenarios_of
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import PALETTES

pytestmark = IN_A_BROWSER

# Seeded, so that a run is repeatable. GALLERY_ROUNDS=10 searches longer.
ROUNDS = range(int(os.environ.get("GALLERY_ROUNDS", "1")))


def random_width(chance):
    """Most of the fitting happens in narrow rows."""
    return chance.randint(20, chance.choice([40, 100, 200]))


def check(painted, builder, theme, scenario, view):
    result = render(scenario.request(theme, view["width"], FULL_COLOR), builder)
    palette = result.drawing().canvas.palette
    ground = palette.resolve("background")
    is_light = isinstance(ground, tuple) and sum(ground) > 382
    check_cells(painted, result, view["mode"], ground if is_light == (view["mode"] == "light") else None, view)


@IN_CHROMIUM_ONLY
@pytest.mark.parametrize("round_number", ROUNDS)
@pytest.mark.parametrize("glyphs", ["", *GLYPH_SETS])
def test_every_card_has_the_engines_cells(page, builder, glyphs, round_number):
    chance = random.Random(f"{glyphs}{round_number}")
    palettes = [name for name in PALETTES.names(builder) if name != "partial"]
    appearance = {"glyphs": glyphs, "palette": chance.choice(palettes)} if glyphs else {}
    cards = page.locator("article:not(.broken)")
    themes = {
        name: compile_theme(builder, name, appearance).valid_theme.theme
        for name in cards.locator("h2").all_inner_texts()
    }
    assert {"default", "awkward", "framed"} <= set(themes)
    for host, look in zip(hosts.names(), chance.sample([*LOOKS, ""] * 2, len(hosts.names())), strict=True):
        scenario = chance.choice([one for one in scenarios_of(host).values() if one.name != "subagents"])
        view = appearance | {"host": host, "look": look, "width": random_width(chance)}
        view |= {"scenario": scenario.name.replace(host, "every-field"), "mode": chance.choice(["dark", "light"])}
        visit(page, **view)
        for (name, theme), painted in zip(themes.items(), read_screens(cards.locator(".screen")), strict=True):
            check(painted, builder, theme | {"look": look or theme["look"]}, scenario, view | {"theme": name})


@IN_CHROMIUM_ONLY
@pytest.mark.parametrize(
    ("name", "host"), [("hud", "claude"), ("framed", "qwen"), ("by-width", "kimi"), ("stacked", "claude")]
)
def test_every_width_from_20_to_200_is_the_engines(page, builder, name, host):
    theme, scenario = compile_theme(builder, name).valid_theme.theme, scenarios_of(host)["busy"]
    visit(page, search=name, host=host)
    card(page, name).scroll_into_view_if_needed()
    drawn = page.evaluate(
        """name => Array.from({length: 181}, (_, step) => {
          const slider = document.getElementById("width");
          slider.value = 20 + step;
          slider.dispatchEvent(new Event("input"));
          return document.querySelector(`[data-theme="${name}"] .screen`).ariaLabel;
        })""",
        name,
    )
    lines = [render(scenario.request(theme, width), builder).drawing().plain() for width in range(20, 201)]
    assert drawn == ["\n".join(rows) for rows in lines]


@IN_CHROMIUM_ONLY
@pytest.mark.parametrize("round_number", ROUNDS)
def test_every_moment_of_a_session_has_the_engines_cells(page, builder, round_number):
    chance, theme = random.Random(round_number), compile_theme(builder, "hud").valid_theme.theme
    for moment, host in zip(range(10), chance.choices(["claude", "copilot", "qwen", "antigravity"], k=10), strict=True):
        scenario = played_session(host)[moment]
        view = {"theme": "hud", "host": host, "moment": scenario.name, "width": random_width(chance), "mode": "dark"}
        visit(page, **view)
        check(read_screens(page.locator("#detail .terminal .screen"))[0], builder, theme, scenario, view)


@pytest.mark.parametrize(("host", "mode"), [("claude", "dark"), ("claude", "light"), ("codex", "dark"), ("pi", "dark")])
def test_colours_are_those_that_the_host_shows(page, builder, host, mode):
    view = {"host": host, "mode": mode, "width": 140, "search": "awkward"}
    visit(page, **view)
    theme = compile_theme(builder, "awkward").valid_theme.theme
    check(read_screens(card(page, "awkward").locator(".screen"))[0], builder, theme, scenarios_of(host)["busy"], view)


@IN_CHROMIUM_ONLY
@pytest.mark.parametrize("look", ["plain", "slant"])
def test_a_themes_own_view_has_it_in_every_palette(page, builder, look):
    view = {"theme": "framed", "look": look, "width": 90, "mode": "dark"}
    visit(page, **view)
    seen = []
    for group, mode in (("matching", "dark"), ("others", "light")):
        names = page.locator(f"#{group} button").all_text_contents()
        for name, painted in zip(names, read_screens(page.locator(f"#{group} .screen")), strict=True):
            theme = compile_theme(builder, "framed", {"palette": name, "look": look}).valid_theme.theme
            check(painted, builder, theme, scenarios_of("claude")["busy"], view | {"palette": name, "mode": mode})
        seen += names
    assert sorted(seen) == sorted({*PALETTES.names(builder)} - {"partial"})


@pytest.mark.parametrize("width", [20, 137, 200])
def test_a_row_is_as_wide_as_the_prompt_box_and_its_cells_are_whole_pixels(page, width):
    visit(page, width=width, search="minimal")
    wait_for_paint(page)
    row, prompt = (page.locator(f"article:visible {part}").first.bounding_box() for part in (".row", ".prompt"))
    assert (row["x"], row["width"]) == (prompt["x"], prompt["width"])
    assert row["y"] >= prompt["y"] + prompt["height"]
    assert row["width"] / width == row["height"] / 2 == round(row["height"] / 2)
