"""What counts as a difference between a script's line and a theme's."""

import pytest

from statusline_theme.customize.importers.scripts.differences import differences
from statusline_theme.drawing import sgr


def kinds(script, theme, lacks_figures=False, known=()):
    """With ^ for the escape character."""
    script_rows, theme_rows = ([row.spans for row in sgr.rows(text.replace("^", "\x1b"))] for text in (script, theme))
    return [difference.kind for difference in differences(script_rows, theme_rows, lacks_figures, known)]


@pytest.mark.parametrize(
    ("script", "theme", "found"),
    [
        ("^[31ma b^[0m ", "^[31ma^[0m ^[31mb", []),
        ("^[38;5;196ma", "^[38;2;255;0;0ma", []),
        ("^[31ma", "^[38;2;205;49;49ma", ["color"]),
        ("^[1ma", "a", ["color"]),
        ("a^[44m ^[0mb", "a b", ["color"]),
        ("a  b", "a b", ["text"]),
        ("a\nb", "a", ["text"]),
        ("a\nb", "a b", ["text", "text"]),
        ("^]8;;file:///a\aa", "a", ["link"]),
        ("a | 0%", "a", ["text"]),
    ],
)
def test_only_what_can_be_seen_differs(script, theme, found):
    assert kinds(script, theme) == found


@pytest.mark.parametrize(
    ("script", "theme", "found"),
    [
        ("a | ░░ 0% | b", "a | b", ["zero"]),
        ("a 0k/200k | b | null%", "a | b", ["zero", "zero"]),
        ("a\n5h 0%\n7d 0.0%\nb", "a\nb", ["zero", "zero"]),
        ("^[1ma^[0m 0%", "a", ["zero", "color"]),
        ("a 10% 0.5 b", "a b", ["text"]),
        ("a 0%\nb", "a", ["text", "text"]),
        ("a", "a 0%", ["text"]),
        ("a 0m03s", "a 3s", ["text"]),
        ("a 0m", "a", ["zero"]),
    ],
)
def test_a_theme_may_leave_out_a_zero_for_a_figure_that_was_not_sent(script, theme, found):
    assert kinds(script, theme, lacks_figures=True) == found


@pytest.mark.parametrize(
    ("theme", "found"), [("", ["text"]), ("Opus", ["text"]), ("Opus | ma", ["text"]), ("Opus | main", ["zero"])]
)
def test_a_zero_takes_no_known_fact_along(theme, found):
    assert kinds("Opus | main | 0%", theme, lacks_figures=True, known=["Opus", "main"]) == found
