"""Another program's colours, read as spans."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme.drawing.ansi import encode
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.sgr import first_line, rows


def rewritten(output):
    """With ^ for the escape character."""
    return encode(first_line(output.replace("^", "\x1b")).spans, Palette({})).replace("\x1b", "^")


@pytest.mark.parametrize(
    ("codes", "kept"),
    [
        ("31;42", "31;42"),
        ("97;100", "97;100"),
        ("01;034", "1;34"),
        ("38;5;208;48;5;0;1", "1;38;5;208;40"),
        ("38;2;1;2;3;48;2;0;0;0;4", "4;38;2;1;2;3;48;2;0;0;0"),
        ("38:5:208", "38;5;208"),
        ("38:2:1:2:3", "38;2;1;2;3"),
        ("48:2::1:2:3;3", "3;48;2;1;2;3"),
        ("1;2;3;4;5;7;9;53", "1;2;3;4;5;7;9;53"),
        ("1;2;3;4;5;7;9;53;22;23;24;25;27;29;55;31", "31"),
        ("31;41;1;39;49", "1"),
        ("1;31;0;32", "32"),
        ("1;31;;32", "32"),
        ("4:3", "4"),
        ("4;4:0;31", "31"),
        ("58;5;1;58;2;1;3;4;31", "31"),
        ("31;38;5;256", "31"),
        ("31;38;2;1", "31"),
        ("31;38", "31"),
        pytest.param(f"31;{'1' * 5000}", "31", id="endless"),
    ],
)
def test_codes_become_a_style(codes, kept):
    assert rewritten(f"^[{codes}mx^[my") == f"^[{kept}mx^[0my"


@pytest.mark.parametrize(
    "escape",
    ["^]52;c;aGk=\a", "^]0;title^\\", "^[2K", "^[?25l", "^[>4;1m", "^(B", "^7", "^Pq#0^\\", "\x0f", "\r"],
)
def test_other_escapes_are_removed(escape):
    assert rewritten(f"a{escape}b") == "ab"


@pytest.mark.parametrize(
    ("output", "line"),
    [
        ("^[31m\n \n  red ^[0m \r\nsecond", "^[31mred^[0m"),
        (" ^[44m padded ^[0m ", "^[44m padded ^[0m"),
        ("^[44m  ^[0m\n", ""),
        ("cut^[38;5", "cut"),
    ],
)
def test_the_first_line_with_text_is_taken(output, line):
    assert rewritten(output) == line


@given(st.lists(st.sampled_from([*"\x1b[];:m\n\a\x9b 0125x", "\x1b[", "38", "48", "300"])).map("".join))
def test_any_output_gives_printable_text_in_colours_that_exist(output):
    line = first_line(output)
    assert line.isprintable()
    assert all(Palette({}).knows(color) for _, style, _ in line.spans for color in style[:2] if color)


def test_all_rows_keep_their_indent_and_what_is_in_force_at_a_line_end():
    output = "  a ^[31mb  \r\n\n^]8;id=1;file:///x^\\c\nd^]8;;^\\^[7m ^[0m ".replace("^", "\x1b")
    assert [encode(row.spans, Palette({})).replace("\x1b", "^") for row in rows(output)] == [
        "  a ^[31mb^[0m",
        "^]8;;file:///x\a^[31mc^]8;;\a^[0m",
        "^]8;;file:///x\a^[31md^]8;;\a^[0m^[7;31m ^[0m",
    ]


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("https://example.com/a;b", "https://example.com/a;b"),
        ("vscode://file/my café\x9c", "vscode://file/my%20caf%C3%A9"),
        (" JavaScript:alert(1)", None),
        ("no address", None),
        pytest.param("https://example.com/" + "a" * 2000, None, id="long"),
    ],
)
def test_a_link_is_kept_if_it_is_an_address(address, kept):
    assert [link for _, _, link in first_line(f"\x1b]8;;{address}\aa\x1b]8;;\ab").spans] == [kept, None]
