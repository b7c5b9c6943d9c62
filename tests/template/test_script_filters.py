"""The ways to round, the units and the ramps that hand-written status lines use."""

import pytest
from helpers import errors, row, show


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("22.7 | pct(round='floor')", "22%"),
        ("22.1 | pct(round='ceil')", "23%"),
        ("22.79 | pct(1, 'floor')", "22.7%"),
        ("(0.29 * 100) | pct(round='floor')", "29%"),
        ("(0.07 * 100) | pct(round='ceil')", "7%"),
        ("84900 | tokens(round='floor')", "84k"),
        ("1290 | tokens(round='floor')", "1.2k"),
        ("999900 | tokens(round='floor')", "999k"),
        ("999100 | tokens(round='ceil')", "1.0M"),
        ("84290 | tokens(1, 'floor', 'KM')", "84.2K"),
        ("999990 | tokens(1, 'floor')", "999.9k"),
        ("1000000 | tokens(0, units='k')", "1000k"),
        ("950 | tokens(units='K')", "950"),
        ("49 | bar(10, '#.', round='floor')", "####......"),
        ("41 | bar(10, '#.', round='ceil')", "#####....."),
        ("40 | bar(10, '#.', round='ceil')", "####......"),
        ("96 | bar(10, '#.', round='common')", "##########"),
        ("96 | bar(10, '#.')", "#########."),
        ("4020 | in_units('hms', 2, pad=2)", "1h07m"),
        ("3600 | in_units('d h m', pad=1)", "1h 0m"),
        ("3600 | in_units('d h m')", "1h"),
        ("[-5, 0, 24.9, 25, 99, 100, 140] | map('ramp', '▁▃▅█') | join", "▁▁▁▃███"),
        ("7 | ramp(['low', 'high'], 0, 10)", "high"),
        ("60 | ramp('❤️💛')", "💛"),
        ("60 | ramp('') | default('absent')", "absent"),
    ],
)
def test_the_result(expression, shown):
    assert show(f"{{{{ {expression} }}}}") == shown


def test_an_unknown_way_to_round_is_an_error():
    (error,) = errors(row("{{ 5 | bar(round='down') }}"))
    assert "floor" in str(error)
