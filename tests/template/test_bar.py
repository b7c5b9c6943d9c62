"""The style of a bar's empty cells."""

from helpers import painted, row, runs


def test_the_track_has_a_style_of_its_own():
    theme = row(gauge={"text": "{{ 40 | bar(5, track='dim') }}", "style": "green"})
    assert runs(painted(theme), "ink", "attributes") == [("██", 2, frozenset()), ("░░░", 2, {2})]
