"""Claude Code draws text without a colour in its own grey: what is sent to it, and what previews show."""

import pytest
from helpers import cells, cli, drawing, row, sound, write
from helpers.screen import MUTED

GREY_ON_DARK = 248
GREY_ON_LIGHT = 59
MIDDLE_GREY = 246


def sent(text, style, host="claude", **appearance):
    theme = sound(row(a={"text": text, "style": style}), **appearance)
    (line,) = drawing(theme, host=host).encoded(links=False)
    return {(cell.ink, cell.fill) for cell in cells(line)}


@pytest.mark.parametrize(
    ("text", "style", "colors"),
    [
        ("41m", "muted", (None, None)),
        ("41m", "bright_black", (MUTED, None)),
        ("41m", "color(8)", (MUTED, None)),
        ("41m", "reverse muted", (MUTED, None)),
        ("41m", "muted on red", (MUTED, 1)),
        ("░░─", "muted", (MUTED, None)),
    ],
)
def test_only_muted_words_are_left_to_claude_codes_grey(text, style, colors):
    assert sent(text, style) == {colors}


def test_other_hosts_and_palettes_keep_their_muted():
    assert sent("41m", "muted", host="copilot") == {(MUTED, None)}
    assert sent("41m", "muted", palette="nord") == {((0xA5, 0xAB, 0xB6), None)}


def test_a_subagents_row_is_as_readable_as_the_line():
    fields = {"agents": {"all": [{"id": "a", "model": "Haiku"}]}}
    (line,) = drawing(sound({"extends": "default"}), fields, surface="subagents").encoded(links=False)
    assert line == "Haiku"


def previewed_inks(host):
    theme = write("a.toml", row(a="x{{ 'y' | style('muted') }}{{ 'z' | style('ok') }}"))
    output = cli("preview", theme, "--host", host, "--scenario", "busy", "--width", "40", "--color", "256").stdout
    return [cell.ink for cell in cells(output.splitlines()[1])]


@pytest.mark.parametrize(
    ("settings", "grey"),
    [
        ('{"theme": "dark"}', GREY_ON_DARK),
        ('{"theme": "light-daltonized"}', GREY_ON_LIGHT),
        ('{"theme": "auto"}', MIDDLE_GREY),
        ('{"theme": ', MIDDLE_GREY),
    ],
)
def test_preview_shows_the_grey_of_claude_codes_theme(settings, grey):
    write("~/.claude/settings.json", settings)
    assert previewed_inks("claude") == [grey, grey, 2]


def test_preview_greys_nothing_for_another_host():
    assert previewed_inks("copilot") == [None, MUTED, 2]
