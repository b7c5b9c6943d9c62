"""Rich text from words that anyone may have written."""

from rich.console import Console, Group
from rich.text import Span, Text

from statusline_theme.preview.styled_text import styled_text


def test_strings_lose_their_control_characters_and_are_not_read_as_markup():
    text = styled_text("[b]a\x1b[2J", ("b\x1b[31m", "bold"))
    assert text.plain == "[b]a[2Jb[31m"
    assert text.spans == [Span(7, 12, "bold")]


def test_a_text_keeps_its_style():
    assert styled_text("a", Text("b", "red")).spans == [Span(1, 2, "red")]


def test_each_text_in_a_group_has_its_own_line():
    console = Console()
    with console.capture() as capture:
        console.print(Group(styled_text("a"), styled_text("b")))
    assert capture.get() == "a\nb\n"
