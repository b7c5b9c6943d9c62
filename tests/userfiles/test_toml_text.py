"""Edits of many tables or items at once give the text that a person would have written."""

from statusline_theme.userfiles import toml_text


def test_new_tables_each_get_a_header_and_a_blank_line():
    segments = {"gone": False, "a": {"text": "x"}, "b": {"thresholds": {"warn": 5}}}
    assert toml_text.with_key('look = "plain"\n', ("segment",), segments, header_depth=2) == (
        'look = "plain"\n\n[segment]\ngone = false\n\n'
        '[segment.a]\ntext = "x"\n\n[segment.b]\nthresholds = { warn = 5 }\n'
    )


def test_equal_items_keep_their_own_comments_in_order():
    text = 'left = [\n  "a",  # first\n  "b",\n  "a",  # second\n]\n'
    edited = toml_text.with_key(text, ("left",), ["b", "a", "a"])
    assert edited == 'left = [\n  "b",\n  "a",  # first\n  "a",  # second\n]\n'
