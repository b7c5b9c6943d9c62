"""A free name is the wanted one, or else the first numbered one that is not taken."""

import pytest

from statusline_theme.customize.naming import free_name


@pytest.mark.parametrize(
    ("taken", "expected"),
    [
        ([], "mine"),
        (["mine-2"], "mine"),
        (["mine"], "mine-2"),
        (["mine", "mine-2", "mine-4"], "mine-3"),
    ],
)
def test_the_first_name_that_is_not_taken_is_given(taken, expected):
    assert free_name("mine", lambda name: name in taken) == expected


def test_the_separator_stands_before_the_number():
    assert free_name("note", lambda name: name == "note", separator="_") == "note_2"
