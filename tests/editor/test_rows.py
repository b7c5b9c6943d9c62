"""Rearranging rows. In these pictures, `|` parts the sides, `/` the rows, and `+` joins a group."""

import pytest

from statusline_theme.customize.document import Row, ThemeDocument
from statusline_theme.editor.rows import Place, Rows


def rows_of(picture):
    def side(text):
        return [word.split("+") if "+" in word else word for word in text.split()]

    return {n: Row(*map(side, row.partition("|")[::2])) for n, row in enumerate(picture.split("/"), 1)}


def written(rows):
    rows.write(document := ThemeDocument())
    return document.rows()


@pytest.mark.parametrize(
    ("before", "move", "step", "after"),
    [
        ("x a b", "move_along", 1, "a x b"),
        ("x a+b c", "move_along", 1, "a+b x c"),
        ("c a+b x", "move_along", -1, "c x a+b"),
        ("x+a b", "move_along", 1, "a+x b"),
        ("a+x b", "move_along", 1, "a x b"),
        ("b x+a+c", "move_along", -1, "b x a+c"),
        ("a x | b", "move_along", 1, "a | x b"),
        ("a | x b", "move_along", -1, "a x | b"),
        ("x a", "move_along", -1, "x a"),
        ("a | x", "move_along", 1, "a | x"),
        ("a x", "move_vertically", 1, "a / x"),
        ("a | x", "move_vertically", 1, "a / | x"),
        ("a x", "move_vertically", -1, "a x"),
        ("a+b / c x", "move_vertically", -1, "x a+b / c"),
        ("c x+d / a", "move_vertically", 1, "c d / a x"),
    ],
)
def test_a_move_takes_the_cursor_along(before, move, step, after):
    rows = Rows(rows_of(before))
    place = getattr(rows, move)(rows.place_of("x"), step)
    assert (written(rows), rows.name_at(place)) == (rows_of(after), "x")


@pytest.mark.parametrize(
    ("before", "after"), [("a x b", "a+x b"), ("a+x+b", "a x+b"), ("x a b", "x+a b"), ("a+b x+c", "a+b+x+c")]
)
def test_grouping(before, after):
    rows = Rows(rows_of(before))
    rows.toggle_group(rows.place_of("x"))
    assert written(rows) == rows_of(after)


def test_a_segment_is_added_after_a_group_and_dropped_into_one():
    rows = Rows(rows_of("a+b c"))
    place = rows.add("x", after=Place(1, "left", 0))
    assert written(rows) == rows_of("a+b x c")
    rows.move_to(place, Place(1, "left", 1))
    assert written(rows) == rows_of("a+x+b c")


def test_a_side_that_is_not_touched_keeps_its_spelling():
    document = ThemeDocument('[line.1]\nleft = [["a"], "b"]\nright = ["c", "d"]\n')
    rows = Rows(document.rows())
    rows.remove(rows.place_of("d"))
    rows.write(document)
    assert document.text == '[line.1]\nleft = [["a"], "b"]\nright = ["c"]\n'
