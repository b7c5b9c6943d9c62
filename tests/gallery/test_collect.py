"""The gallery's data comes from other processes, which Windows and macOS start afresh. It needs no browser."""

from helpers import row, user_theme

from statusline_theme.gallery.collect import collect
from statusline_theme.gallery.page import page_html


def test_lines_and_errors_come_back_from_the_pool(environment):
    user_theme("mine", row("{{ 'worked ' ~ 'out' }}"))
    user_theme("broken", row("modle"))
    data, skipped = collect(environment, ["mine", "broken"])
    assert [theme["name"] for theme in data["themes"]] == ["mine"]
    assert "worked out" in page_html(data)
    assert "unknown segment 'modle'" in skipped["broken"]
