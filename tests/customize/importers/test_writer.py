"""What all importers share: the theme that is written, the grants, and reading a host's command."""

import tomllib
from pathlib import Path

import pytest
from helpers import draw
from helpers.importing import imported

from statusline_theme.customize.importers import grants
from statusline_theme.customize.importers.base import ToolCommand
from statusline_theme.customize.importers.line import OUTPUT, Command, Line, Row, Segment
from statusline_theme.customize.importers.text import as_template
from statusline_theme.customize.importers.writer import theme_text
from statusline_theme.userfiles.draft import Draft


@pytest.fixture
def written(environment):
    return lambda *entries, **keys: theme_text(environment, Line([Row(list(entries))], **keys), "a tool")


def test_a_stock_segment_is_written_only_as_far_as_it_differs(written):
    text = written(Segment("cost"), Segment("clock", ["{{ now | clock }}"], style="red", icon="clock", priority=10))
    assert tomllib.loads(text)["segment"] == {"clock": {"style": "red"}}


def test_a_stock_segments_condition_is_lifted_by_a_text_of_ones_own(written):
    assert draw(written(Segment("sandbox", ["always"]))) == "always"


def test_thresholds_replace_the_stock_ones(written):
    context = Segment("context", ["{{ level | default('none') }}"], value="context.percent", thresholds={"warn": 50})
    assert [draw(written(context), {"context": {"percent": used}}) for used in (10, 99)] == ["none", "warn"]


def test_a_second_use_has_a_name_of_its_own_only_if_it_differs(written):
    text = written(Segment("model", ["a"]), Segment("model", ["a"]), Segment("model", ["b"]), Segment("model"))
    assert tomllib.loads(text)["line"]["1"]["left"] == ["model", "model", "model_2", "model_3"]
    assert draw(text, {"model": {"name": "Opus"}}) == "a · a · b · Opus"


def test_only_colours_in_use_are_written(written):
    text = written(Segment("label", ["a"], style="mine"), colors={"mine": "red", "red": 160, "blue": 26})
    assert tomllib.loads(text)["colors"] == {"mine": "red", "red": 160}


def test_a_patched_fonts_glyphs_are_escaped_and_choose_the_glyph_set(written):
    text = written(Segment("label", ['"\ue0a0\U000f024b']))
    assert text.isascii()
    assert tomllib.loads(text)["glyphs"] == "nerd"
    assert draw(text) == '"\ue0a0\U000f024b'


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("npx -y ccusage@latest statusline", "ccusage"),
        (r"node C:\tools\my-usage.js", "my_usage"),
        ("TOKEN=secret bash ~/bin/weather.sh | cut -c1-9", "weather"),
        ('[ -n "$X" ] && echo yes', "script"),
    ],
)
def test_a_command_is_named_after_its_program(line, name):
    assert grants.program_of(line) == name


def test_a_variable_needs_consent_and_joins_those_already_allowed(environment):
    draft = Draft(Path(environment.config_file))
    draft.set(("allow", "env"), ["OLD"])
    line = Line([Row([[Segment("label", ["a"], variables=[name]) for name in ("OLD", "YES", "NO")]])])
    grants.ask_for_grants(line, draft, lambda verb, what: what == "YES")
    assert draft.get(("allow", "env")) == ["OLD", "YES"]
    assert [gone.widget for gone in line.left_out()] == ["the variable NO"]


def test_a_command_of_the_users_is_never_replaced(environment):
    draft = Draft(Path(environment.config_file))
    draft.set(("command", "date"), {"run": ["mine"]})
    line = Line([Row([Segment("command", [as_template(OUTPUT)], command=Command("date +%H"))])])
    assert grants.ask_for_grants(line, draft, lambda verb, what: True) == ["date_2"]
    assert draft.get(("command", "date")) == {"run": ["mine"]}
    assert line.segments()[0].text == ["{{ command.date_2 }}"]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("tool --config ~/a.json", "{home}/a.json"),
        ('tool --config="$HOME/my files/a.json"', "{home}/my files/a.json"),
        ("bash -c 'exec tool --config ${HOME}/a.json'", "{home}/a.json"),
        (r"tool --config C:\Users\me\a.json", r"C:\Users\me\a.json"),
    ],
)
def test_a_path_is_read_from_a_hosts_command(environment, command, path):
    call = ToolCommand(environment, command)
    assert call.path(call.flag("--config")) == Path(path.format(home=environment.home))


def test_ccusages_line_is_rebuilt_with_its_thresholds():
    result = imported({}, "bunx ccusage statusline --context-low-threshold 30", tool="ccusage")
    fields = {
        "model": {"name": "Opus"},
        "cost": {"usd": 1.5, "per_hour": 3},
        "today": {"usd": 12},
        "quota": {"five_hour": {"percent": 23, "resets_in": 9900}},
        "context": {"percent": 37, "tokens": 74_000},
    }
    line = "🤖 Opus | 💰 $1.50 session / $12.00 today / 23% block (2h 45m left) | 🔥 $3.00/hr | 🧠 74,000 (37%)"
    assert result.draw(fields) == line
    assert result.draw(fields, color="16") == line.replace("37%", "\x1b[33m37%\x1b[0m")


def test_a_long_template_is_broken_between_tags_and_keeps_its_value(written):
    template = ' "a\\ {{ 1 }}  {% if true %}b{% endif %}' * 9 + '"'
    text = written(Segment("label", [template, "short"]))
    assert max(map(len, text.split("\n"))) < 120
    assert tomllib.loads(text)["segment"]["label"]["text"] == [template, "short"]
