"""Whatever a theme asks for, a render ends within 3 s and 300 MB."""

from contextlib import suppress

import pytest
from helpers import ROOT, WINDOWS, cells, compiled, drawing, errors, render, row, user_theme, write
from helpers.templates import RAW, senseless
from hypothesis import given, settings
from hypothesis import strategies as st

from statusline_theme.limits import LimitError
from statusline_theme.preview.checks.lint import lint
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def _cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (300_000_000, 300_000_000))


CAPPED = {} if WINDOWS else {"preexec_fn": _cap_memory}
LONG = "('a' * 9000)"
GREEDY = [
    "'x' * 10**9",
    "[1] * 10**9",
    "9**9**9",
    "9**(9**9)",
    "(2**200) * (2**200)",
    "range(10**9)",
    "1 | bar(10**9)",
    "'a' | pad(10**9)",
    "'a' | center(10**9)",
    "'a'.ljust(10**9)",
    "'a'.zfill(10**9)",
    "'%999999999d' % 1",
    "'%.999999999f' | format(1)",
    "'%*d' % (10**9, 1)",
    "('%(a)s' * 3000) % {'a': 'b' * 9000}",
    "1 | money(10**9)",
    "1 | round(-(10**9))",
    "1 | round(10**9, 'ceil')",
    "0 | clock('%999Y' * 3000)",
    f"{LONG} | replace('a', {LONG})",
    f"{LONG}.replace('', {LONG})",
    f"range(4000) | join({LONG})",
    f"{LONG}.join({LONG})",
    f"[{LONG}] * 9000",
    "range(4000) | map('center', 9000) | list",
    f"{LONG} ~ {LONG}",
]
LOOPS = [
    "{% for a in range(999) %}{% for b in range(999) %}{% for c in range(999) %}{% endfor %}{% endfor %}{% endfor %}",
    "{% set a = 'aa' %}" + "{% set a = a + a %}" * 40,
    "{% set a = [1] %}" + "{% set a = [a, a] %}" * 60 + "{{ a == a }}",
]


def capped(theme, payload=None):
    user_theme("mine", theme)
    return render(payload or {}, "--theme", "mine", "--width", 200, **CAPPED)


@pytest.mark.parametrize(
    "template", [f"{{{{ {expression} }}}}" for expression in GREEDY] + LOOPS, ids=lambda text: text[:40]
)
def test_a_greedy_template_is_refused(template):
    line, notice = capped(row(a=template)).split("\n")
    assert line == "claude"
    assert notice.startswith("mine.toml:8: ")
    assert " than " in notice


@pytest.mark.parametrize(
    ("theme", "cause"),
    [
        ("# " + "x" * 300_000, "larger than 256 KiB"),
        ("vars.a = " + "[" * 5000 + "]" * 5000, "nested more than 64"),
        ("a" + ".a" * 100_000 + " = 1", "nested more than 64"),
        (row(a="{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}"), "nested more than 64"),
        (row(a="{{ 1" + " + 1" * 20_000 + " }}"), "nested more than 64"),
        (row(a="{{ 1" + " | abs" * 20_000 + " }}"), "nested more than 64"),
        (row(a="{{ " + "9" * 100_000 + " }}"), "number"),
        ({"line": {str(number): {"left": ["model"]} for number in range(11)}}, "at most 10 rows"),
        (row(*["a"] * 20_000, a={"each": "range(4000)", "text": "a"}), "steps"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "theme",
)
def test_an_oversized_theme_is_refused(theme, cause):
    line, notice = capped(theme).split("\n")
    assert line == "claude"
    assert cause in notice


def test_extends_has_a_greatest_depth():
    for number in range(20):
        user_theme(f"t{number}", f'extends = "t{number + 1}"')
    user_theme("t20", "")
    assert errors('extends = "t6"') == []
    assert "more than 16 deep" in errors('extends = "t0"')[0]


def test_wrapping_stops_at_ten_rows():
    theme = row(a={"each": "range(3000)", "text": "{{ item }}"})
    theme["line"]["1"]["overflow"] = "wrap"
    assert 1 < len(capped(theme).split("\n")) <= 10


@pytest.mark.parametrize("count", [170_000, 5_000_000])
def test_a_projects_settings_cannot_hold_up_the_line(home, count):
    write(home / "p/.claude/settings.json", "//\n" * count + "{}")
    assert render({"cwd": str(home / "p")}, env={"COLUMNS": "80"}, **CAPPED) == "claude · p"


def test_a_payload_at_the_limit_renders():
    payload = {"model": {"display_name": "Opus"}, "cwd": "/" + "👩🏽‍💻" * 20_000, "junk": [[]] * 700_000}
    assert capped('extends = "default"', payload).startswith("Opus · 👩🏽‍💻")


@settings(max_examples=settings().max_examples * 3)
@given(senseless)
def test_any_operation_gives_text_absence_or_a_refusal(expression):
    theme = compiled(row(a=f"{{{{ {expression} }}}}"))
    if theme.valid_theme:
        with suppress(LimitError):
            rows = drawing(theme.valid_theme.theme, {"raw": RAW}, 30).encoded(links=True)
            assert all(len(cells(line)) <= 30 for line in rows)


_THEMES = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("themes/*.toml")) if path.stem != "base"]
_SCRAPS = ["", "false", "true", "[]", "[[]]", "{}", '""', "1e999", "nan", "-1", "1979-05-27", '"..."', '"{{"', "[1]"]
_SCRAPS += ['"on"', "{ a = 1 }", '[{ when = "1" }]', '"{% for %}"', '"base"', '["..."]', '"\\u0000"']


@given(st.sampled_from(_THEMES), st.data())
def test_a_damaged_theme_gives_placed_problems_or_a_line(source, data):
    lines = source.split("\n")
    for _ in range(data.draw(st.integers(1, 3))):
        number = data.draw(st.integers(0, len(lines) - 1))
        line, cut = lines[number], data.draw(st.integers(0, len(lines[number])))
        new_value = st.sampled_from(_SCRAPS).map(f"{line.partition('=')[0]}= ".__add__)
        typo = (st.sampled_from("{}%|.()'[]_ ") | st.text(max_size=2)).map(
            lambda text, a=line[:cut], b=line[cut + 1 :]: a + text + b
        )
        lines[number] = data.draw(new_value | typo | st.sampled_from(lines))
    theme = compiled("\n".join(lines))
    environment = Environment()
    lint(theme, load_settings(environment), environment)
    for problem in theme.problems.all():
        assert 1 <= problem.column <= len(problem.source_line) + 1
