"""What templates print, absent data included."""

import pytest
from helpers import NOW, show


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("23.5 | pct", "24%"),
        ("22.5 | pct", "23%"),
        ("0 | pct", "0%"),
        ("950 | tokens", "950"),
        ("999.6 | tokens", "1.0k"),
        ("1234 | tokens", "1.2k"),
        ("9960 | tokens", "10k"),
        ("42000 | tokens", "42k"),
        ("357000 | tokens", "357k"),
        ("999950 | tokens", "1.0M"),
        ("37 | pct(1)", "37.0%"),
        ("46.25 | pct(1)", "46.3%"),
        ("-0.01 | pct(1)", "0.0%"),
        ("950 | tokens(1)", "950"),
        ("74000 | tokens(1)", "74.0k"),
        ("437650 | tokens(1)", "437.7k"),
        ("999940 | tokens(1)", "999.9k"),
        ("999950 | tokens(1)", "1.0M"),
        ("5400 | tokens(0)", "5k"),
        ("1234567 | thousands", "1,234,567"),
        ("74000.4 | thousands('.')", "74.000"),
        ("379240 | in_units", "4d 9h 20m"),
        ("379240 | in_units('hr m')", "105hr 20m"),
        ("379240 | in_units('dhm', 2)", "4d9h"),
        ("86460 | in_units('d h m', 2)", "1d"),
        ("86460 | in_units", "1d 1m"),
        ("229 | in_units('h m s', 2)", "3m 49s"),
        ("59 | in_units('min')", "0min"),
        ("-1 | in_units | default('absent')", "absent"),
        ("60 | in_units('years') | default('absent')", "absent"),
        ("'~/code/.config/orbit' | fish", "~/c/.c/orbit"),
        ("'/usr/local/share/' | fish(2)", "/u/local/share"),
        ("'/' | fish", "/"),
        ("'~/👩🏽‍💻 work/a' | fish", "~/👩🏽‍💻/a"),
        (r"'C:\\Users\\me\\code' | fish", r"C:\U\m\code"),
        ("-1.5 | money", "-$1.50"),
        ("0.4213 | money", "$0.42"),
        ("1.005 | money", "$1.01"),
        ("-0.001 | money", "$0.00"),
        ("45 | duration", "45s"),
        ("244 | duration", "4m"),
        ("4020 | duration", "1h07m"),
        ("144000 | duration", "1d16h"),
        ("1054 | duration('hms')", "00:17:34"),
        (f"{NOW} | clock", "14:00"),
        (f"{NOW} | clock('%a %d')", "Thu 31"),
        ("42 | bar(10)", "████░░░░░░"),
        ("99 | bar(10)", "█████████░"),
        ("130 | bar(4)", "████"),
        ("-5 | bar(4)", "░░░░"),
        ("45 | bar(4, 'smooth')", "█▊  "),
        ("50 | bar(4, '=', '.')", "==.."),
        ("50 | bar(5, '🟩⬜')", "🟩⬜ "),
        ("'项目目录' | shorten(5)", "项目…"),
        ("'abcdefgh' | shorten(5, 'start')", "…efgh"),
        ("'abcdefgh' | shorten(5, 'middle')", "ab…gh"),
        ("'👩🏽‍💻👩🏽‍💻' | shorten(3)", "👩🏽‍💻…"),
        ("'项目' | pad(6)", "项目  "),
        ("'a' | pad(3, 'right')", "  a"),
        ("'/a/b/c' | path(2)", "b/c"),
        (r"'C:\\a\\b\\c' | path(2)", r"b\c"),
        ("[0, 5, 10] | spark", "▁▅█"),
        ("[3, 3] | spark", "▁▁"),
        ("'a b/é' | urlencode", "a%20b/%C3%A9"),
    ],
)
def test_filter(expression, expected):
    assert show(f"{{{{ {expression} }}}}") == expected


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ raw.gone }}", None),
        ("{{ raw.null }}", None),
        ("{{ raw.gone.deeper[0] }}", None),
        ("{{ raw.gone + 1 }}", None),
        ("{{ 'a' ~ raw.gone }}", None),
        ("{{ raw.gone | int }}", None),
        ("{{ raw.gone | string | upper }}", None),
        ("{{ raw.gone | length }}", None),
        ("{{ [1, raw.gone] }}", None),
        ("{{ '%s' % raw.gone }}", None),
        ("{{ 1 / raw.zero }}", None),
        ("{{ 'text' | pct }}", None),
        ("{{ 1e308 * 10 }}", None),
        ("{{ -1 | duration }}", None),
        ("{{ raw.zero }}", "0"),
        ("{{ raw.zero | default(5) }}", "0"),
        ("{{ raw.null | default(5) }}", "5"),
        ("{{ raw.null is defined }} {{ raw.zero is defined }}", "False True"),
        ("{{ 'yes' if raw.gone }}", ""),
        ("{{ 'yes' if raw.gone else 'no' }}", "no"),
        ("{% for x in raw.gone %}x{% else %}none{% endfor %}", "none"),
        ("{{ [raw.gone < 1, raw.gone >= 1, raw.gone == raw.gone, raw.gone in [1]] | select | list }}", "[]"),
        ("{{ raw.gone != 1 }}", "True"),
    ],
)
def test_absent_data(template, expected):
    assert show(template, raw={"zero": 0, "null": None}) == expected


@pytest.mark.parametrize("name", ["{{ 1+1 }}", "[bold]x", "<script>", "%s {0}"])
def test_data_is_printed_as_typed(name):
    assert show("{{ dir.name }}", dir={"name": name}) == name


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("a\x1b[31mb\x07", "a[31mb"),
        ("a\nb\tc", "a b c"),
        ("a\r\n  b", "a b"),
        ("a\u202eb\u2066c\x9bd", "abcd"),
        ("a\ud800", "a?"),
    ],
)
def test_control_characters_are_removed(sent, shown):
    assert show("{{ dir.name }}", dir={"name": sent}) == shown


def test_a_theme_cannot_make_control_characters():
    assert show("\x1b{{ '\\x07' }}{{ '%c' % 27 }}{{ 0 | clock('%n') }}") == " "


@pytest.mark.parametrize("expression", ["raw['_' ~ '_class__']", "raw.a.upper", "raw.items", "raw.a['for' ~ 'mat']"])
def test_no_python_attribute_is_reached(expression):
    assert show(f"{{{{ {expression} }}}}", raw={"a": "text"}) is None
