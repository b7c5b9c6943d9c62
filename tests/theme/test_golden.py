"""Each bundled theme draws what tests/golden holds. UPDATE_GOLDEN=1 writes those files anew.

A file has each row as plain text, and under it each run of text with its style: as the theme names it, and then in the
colours that the terminal is given.
"""

import os
from itertools import groupby

import pytest
import wcwidth
from helpers import ROOT, cells
from rich.color import ANSI_COLOR_NAMES

from statusline_theme.drawing.spans import text_of
from statusline_theme.drawing.styles import ATTRIBUTES
from statusline_theme.engine import render
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.theme.library import THEMES

NAMES = [name for name in THEMES.bundled_names() if name != "base"]
VIEWS = [("busy", 100), ("nearly-full", 100), ("copilot", 80), ("quota-exhausted", 60), ("cjk", 40)]
TERMINAL_COLORS = {number: name for name, number in ANSI_COLOR_NAMES.items() if number < 16}


def color_name(color):
    match color:
        case ("mix", start, end, share):
            return f"{color_name(start)}..{color_name(end)}@{share:.0%}"
        case ("ink", _) | ("legible", None, *_):
            return "contrasting"
        case (_, adjusted, *_):
            return color_name(adjusted)
    return color


def shade_name(shade):
    if isinstance(shade, int):
        return TERMINAL_COLORS.get(shade, f"color({shade})")
    return shade and f"#{bytes(shade).hex()}"


def style_words(ink, fill, codes=()):
    attributes = [name for name, code in ATTRIBUTES.items() if code in codes]
    return " ".join(filter(None, [*attributes, ink, fill and f"on {fill}"]))


def styled_runs(spans, encoded):
    """(text, (named style, shown style, link)). What is shown is read back from the escape codes."""
    screen, column = cells(encoded), 0
    for text, (ink, fill, *_), _ in spans:
        if text:
            own = screen[column : (column := column + wcwidth.width(text))]
            ((shown_ink, shown_fill, codes, link),) = {
                (cell.ink, cell.fill, cell.attributes, cell.link) for cell in own
            }
            named = style_words(color_name(ink), color_name(fill), codes)
            yield text, (named, style_words(shade_name(shown_ink), shade_name(shown_fill)), link)
    assert "".join(cell.text for cell in screen) == text_of(spans)


def described(result):
    for spans, encoded in zip(result.drawing().lines, result.rows(), strict=True):
        yield f"|{text_of(spans)}|"
        for (named, shown, link), run in groupby(styled_runs(spans, encoded), key=lambda item: item[1]):
            text = "".join(text for text, _ in run)
            words = f"{named}  ({shown})" if shown and shown != named else named
            yield f"    {wcwidth.ljust(f'|{text}|', 28)} {words}{f'  -> {link}' if link else ''}".rstrip()


@pytest.mark.parametrize("name", NAMES)
def test_golden_lines(environment, name):
    lines = []
    for scenario, width in VIEWS:
        request = scenarios()[scenario].request(width=width, choices={"theme": name, "color": "truecolor"})
        lines += [f"# {scenario}, {width} columns", *described(render(request, environment)), ""]
    golden, drawn = ROOT / f"tests/golden/{name}.txt", "\n".join(lines)
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(drawn, encoding="utf-8", newline="\n")
    assert drawn == golden.read_text(encoding="utf-8")


def test_no_golden_file_outlives_its_theme():
    assert sorted(path.stem for path in (ROOT / "tests/golden").iterdir()) == NAMES
