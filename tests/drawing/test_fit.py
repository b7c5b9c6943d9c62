"""What is shortened or dropped so that a row fits."""

from functools import partial

import pytest
import wcwidth
from helpers import RULERS, cells, draw, drawing, row, sound
from hypothesis import given, note
from hypothesis import strategies as st

from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.drawing.fit import fit_rows, look_of
from statusline_theme.drawing.segments import Row
from statusline_theme.drawing.spans import text_of

_TRICKY = ["a", " ", "项", "♻", "\ufe0f", "\ufe0e", "\u200d", "👩", "🏽", "💻", "🇯", "🇵", "\u0301", "█", "…", "ᄀ", "ᅡ"]
_TRICKY += ["क", "्", "ि", "\u0600", "\u200b", "\xad", "#", "\u20e3", "\ue0b0", "👩🏽‍💻", "⌚"]
texts = st.lists(st.sampled_from(_TRICKY) | st.characters(), max_size=12).map("".join)


@st.composite
def situations(draw, overflow="fit"):
    """A function that draws some theme of one row at a given width, and the cells of an ambiguous character."""
    forms = draw(st.lists(st.lists(texts, min_size=1, max_size=3), min_size=1, max_size=7))
    segments, sides = {}, {"left": [], "right": []}
    for number, own in enumerate(forms):
        segments[f"s{number}"] = {
            "text": [f"{{{{ raw.forms[{number}][{index}] }}}}" for index in range(len(own))],
            "priority": draw(st.integers(0, 3)),
            "style": draw(st.sampled_from(["none", "ok", "bold warn", "text on surface"])),
            "icon": draw(st.sampled_from(["", "folder"])),
        }
        if joiner := draw(st.sampled_from([None, None, "/", ", 项 "])):
            segments[f"s{number}"]["joiner"] = joiner
        side = sides[draw(st.sampled_from(["left", "right"]))]
        (side[-1] if side and draw(st.booleans()) else side.append([]) or side[-1]).append(f"s{number}")
    appearance = {"look": draw(st.sampled_from(LOOKS)), "glyphs": draw(st.sampled_from(GLYPH_SETS))}
    frames = {
        "padding": st.sampled_from([0, 2, {"right": 1}]),
        "arrows": st.sampled_from(["left", "right"]),
        "caps": st.sampled_from([{"start": "项"}, {"end": ""}, {"start": "(", "end": "))"}]),
    }
    appearance |= draw(st.fixed_dictionaries({}, optional=frames))
    line = sides | {"overflow": overflow, "filler": draw(st.sampled_from(["", "项", "-="]))}
    theme = {"line": {"1": line}, "segment": segments, **appearance}
    ambiguous = draw(st.sampled_from([1, 2]))
    note(ascii((theme, forms)))
    return partial(drawing, sound(theme), {"raw": {"forms": forms}}, ruler=RULERS[ambiguous]), ambiguous


widths = st.integers(1, 40) | st.integers(1, 200)


def drawn_width(drawn, forms, ambiguous):
    """The cells that these forms take, by drawing them and asking wcwidth."""
    sides = []
    for right in (False, True):
        groups = {}
        for piece in drawn.rows[0].pieces:
            if piece in forms and piece.right == right:
                groups.setdefault(piece.group, []).append((piece, forms[piece].text))
        sides.append(text_of(look_of(drawn.canvas).draw(list(groups.values()), right)))
    plain = drawn.canvas.look == "plain"
    gap = " " * (wcwidth.width(drawn.canvas.separator, ambiguous_width=ambiguous) if plain else 1)
    return wcwidth.width(gap.join(filter(None, sides)), ambiguous_width=ambiguous)


@given(situations(), widths)
def test_a_row_fits_and_drops_nothing_that_would_have(situation, width):
    draw_at, ambiguous = situation
    drawn = draw_at(width)
    rows = drawn.lines
    pieces = drawn.rows[0].pieces
    assert len(rows) == bool(pieces)
    if not pieces:
        return
    used = wcwidth.width(text_of(rows[0]), ambiguous_width=ambiguous)
    shown = {piece: piece.shown for piece in pieces if piece.shown}
    assert used == width if any(piece.right and piece.shown.text for piece in shown) else used <= width
    assert max(pieces, key=lambda piece: piece.priority) in shown
    cells(drawn.encoded(links=True)[0])
    if all(form in piece.forms for piece, form in shown.items()):
        least = {piece: min(piece.forms, key=lambda form: form.width) for piece in pieces}
        for piece in set(pieces) - set(shown):
            assert drawn_width(drawn, {other: least[other] for other in (*shown, piece)}, ambiguous) > width
        for piece, form in shown.items():
            for longer in piece.forms[: piece.forms.index(form)]:
                assert drawn_width(drawn, shown | {piece: longer}, ambiguous) > width


@given(situations("wrap"), widths)
def test_wrapping_fits_and_drops_nothing(situation, width):
    draw_at, ambiguous = situation
    drawn = draw_at(width)
    assert all(wcwidth.width(text_of(spans), ambiguous_width=ambiguous) <= width for spans in drawn.lines)
    assert all(piece.shown for piece in drawn.rows[0].pieces)


@given(situations(), widths, st.integers(1, 3))
def test_rows_that_are_shared_fit(situation, width, most_rows):
    draw_at, ambiguous = situation
    drawn = draw_at(width)
    rows = fit_rows([Row([piece]) for piece in drawn.rows[0].pieces], drawn.canvas, width, most_rows)
    assert len(rows) <= most_rows
    assert all(wcwidth.width(text_of(spans), ambiguous_width=ambiguous) <= width for spans in rows)


RANKED = row(
    "a",
    "b",
    right=["c"],
    a={"text": ["alphabet", "abc"], "priority": 90},
    b={"text": ["beta-beta", "beta"], "priority": 10},
    c={"text": ["gamma", "g"]},
)


@pytest.mark.parametrize(
    ("width", "expected"),
    [
        (None, "alphabet · beta-beta · gamma"),
        (28, "alphabet · beta-beta   gamma"),
        (23, "alphabet · beta   gamma"),
        (21, "alphabet · beta     g"),
        (19, "alphabet · beta   g"),
        (14, "abc · beta   g"),
        (12, "alphabet   g"),
        (11, "abc   gamma"),
        (6, "abc"),
        (4, "abc"),
        (2, "a…"),
        (1, "…"),
    ],
)
def test_shorten_then_drop_then_cut(width, expected):
    assert draw(RANKED, width=width) == expected


@pytest.mark.parametrize(("separator", "gap"), [(" · ", 3), ("  ", 2), ("", 1)])
def test_the_sides_stand_a_separator_apart(separator, gap):
    theme = row("a", right=["b"], a="aa", b="bb") | {"separator": separator}
    assert [draw(theme, width=4 + cells) for cells in (gap, gap - 1)] == [f"aa{' ' * gap}bb", "aa"]
    theme["line"]["1"]["overflow"] = "wrap"
    assert draw(theme, width=3 + gap).split("\n") == ["aa", "bb".rjust(3 + gap)]


def test_the_sides_stand_a_separator_apart_on_a_shared_row():
    theme = sound({"line": {"1": {"left": ["{{ 'aa' }}"]}, "2": {"right": ["{{ 'bb' }}"]}}})
    assert [drawing(theme, width=width, host="kimi").plain() for width in (7, 6)] == [["aa   bb"], ["aa"]]


def test_a_final_virama_does_not_swallow_its_neighbour():
    assert wcwidth.width(draw(row("a", right=["b"], a="कि्", b="项"), width=10)) == 10


def test_of_equal_priorities_the_first_stays():
    assert draw(row(a="aaa", b="bbb", c="c"), width=7) == "aaa · c"


def test_members_of_a_group_drop_on_their_own():
    theme = row(["a", "b"], "c", a="aa", b={"text": "bb", "priority": 1}, c="cc") | {"joiner": "+"}
    assert [draw(theme, width=width) for width in (10, 9)] == ["aa+bb · cc", "aa · cc"]


def test_wrap_continues_on_another_row():
    theme = row(a="aaaa", b="bbbb", c="cccc")
    theme["line"]["1"]["overflow"] = "wrap"
    assert draw(theme, width=12) == "aaaa · bbbb\ncccc"


def test_long_data_neither_adds_a_row_nor_overflows():
    assert draw(row("{{ raw.title }}"), {"raw": {"title": "a\nb\t" + "c" * 300}}, 8) == "a b ccc…"


def test_ambiguous_characters_can_count_twice():
    theme = row(a=["████", "██"])
    assert (draw(theme, width=4), draw(theme, width=4, ruler=RULERS[2])) == ("████", "██")


def test_a_row_with_only_a_right_part_starts_with_a_code():
    theme = {"line": {"1": {"right": ["{{ 'x' }}"]}}}
    assert draw(theme, width=4, color="256") == "\x1b[0m   x"
    assert draw(theme, width=4) == "   x"
