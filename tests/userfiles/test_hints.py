"""Each mistake gets a hint that leads the right way."""

import pytest
from helpers import compiled, config, row

from statusline_theme.preview.checks.lint import lint
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.problems import closest_name

SEGMENT = '[line.1]\nleft = ["a"]\n[segment.a]\n'


def only_hint(theme):
    (problem,) = compiled(theme).problems.errors()
    return problem.hint


def warnings(theme, own_hosts=("claude",)):
    compilation, environment = compiled(theme), Environment()
    lint(compilation, load_settings(environment), environment, own_hosts)
    assert not compilation.problems.failed
    return [f"{problem.message}; {problem.hint}" for problem in compilation.problems.all()]


@pytest.mark.parametrize(
    ("expression", "hint"),
    [
        ("cpu", "`statusline-theme list fields` shows them all"),
        ("tokens_used", "list fields tokens`"),
        ("session.nothing", "list fields session`"),
        ("branch", "did you mean 'git.branch'"),
        ("git_branch", "did you mean 'git.branch'?"),
        ("dirty", "did you mean 'git.dirty'?"),
        ("git.hash", "did you mean 'git.commit'?"),
        ("cost.total", "write cost.usd"),
        ("quota.seven_day.percent", "did you mean 'quota.week.percent'?"),
        ("quota.percent", "as in quota.five_hour.percent"),
        ("window.percent", "reached through quota.five_hour"),
        ("tools.running.name", "tools.running[0].name"),
        ("dir.name.upper", "write dir.name | upper"),
        ("session.mode == plan", "in quotes: 'plan'"),
        ("dir.name | style(red)", "in quotes: 'red'"),
        ("now.strftime('%H')", "now | clock"),
        ("dir.name | zzz", "list filters"),
        ("icons.rocket", "docs palettes"),
        ("git.branch || 'x'", "write 'or'"),
        ("context.percent = 5", "compare with =="),
        ("context.percent > 70%", "plain number"),
        ("cost.usd:.2f", "format(x)"),
        ("if git.dirty", "{% if"),
    ],
)
def test_a_wrong_expression(expression, hint):
    assert hint in only_hint(row(a=f"{{{{ {expression} }}}}"))


def test_fixed_text_does_not_choose_the_hint():
    assert only_hint(row(a="a=$b {{ 1 + }}")) == ""


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        ('color = "red"', "did you mean 'style'?"),
        ('style = "bg:blue"', "'on blue'"),
        ('style = "bold, red"', "not commas"),
        ('style = "208"', "color(208)"),
        ('priority = "high"', "such as 90"),
        ('priority = "50%"', "no unit"),
        ('rules = [{ if = "1", style = "red" }]', "did you mean 'when'?"),
        ("missing = {{ x }}", "a template needs quotes"),
        ('missing = "\\033[31m"', "`style`"),
        ("thresholds = { warn: 5 }", "no colon"),
        ("thresholds = {\n warn = 5 }", "one line"),
        ('text = "y"', "set twice"),
        ('[context]\nstyle = "red"', "write [segment.context]"),
    ],
)
def test_a_wrong_key(keys, hint):
    assert hint in only_hint(f'{SEGMENT}text = "x"\n{keys}')


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('[claude]\ntheme = "dense"', "write [host.claude]"),
        ("gh = true", "put it under [allow]"),
        ("[host.claude-code]", "did you mean 'claude'?"),
        ('[command.x]\nrun = ["x"]\nevery = "5s"', "in seconds"),
    ],
)
def test_a_wrong_config(environment, text, hint):
    config(text)
    compile_config(loader := Loader(environment))
    (problem,) = loader.problems.all()
    assert hint in problem.hint


def test_a_guess_is_made_only_for_a_slip():
    names = ["rest", "git", "context", "tokyo-night", "strip"]
    assert [closest_name(typed, names) for typed in ("gti", "get", "ctx", "tokyo")] == [
        "git",
        "git",
        "context",
        "tokyo-night",
    ]
    assert [closest_name(typed, names) for typed in ("rocket", "strftime")] == [None, None]


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"text": "{model.name}"}, "two braces"),
        ({"text": "on $model"}, "two braces"),
        ({"text": "model.name"}, "write {{ model.name }}"),
        ({"text": "{{ tools.running }}"}, "is a list"),
        ({"text": "{{ now | clock('HH:mm') }}"}, "'%H:%M'"),
        ({"text": "{{ task.name }}"}, "never shows"),
        ({"text": "x", "when": "context.percent | pct > 50"}, "compares text with a number"),
        ({"text": "x", "when": "cost.usd > '5'"}, "compares text with a number"),
        ({"text": "x", "value": "context.percent | pct", "thresholds": {"warn": 5}}, "never apply"),
    ],
)
def test_what_compiles_but_cannot_be_meant(keys, warning):
    (found,) = warnings(row(a=keys))
    assert warning in found


def test_sound_text_and_comparisons_get_no_warning():
    assert warnings(row(a={"text": "${{ cost.usd }} {x} now", "when": "cost.usd > 5 and model.name != 'x'"})) == []


def test_a_warning_speaks_of_the_user_s_own_hosts():
    theme = row(a="{{ quota.week.percent }}")
    assert warnings(theme, ["claude"]) == []
    assert "absent on Copilot CLI, which you use; a form" in warnings(theme, ["claude", "copilot"])[0]
    assert "list fields --host copilot" in warnings(theme, ["copilot"])[0]
    assert "sent only by antigravity, claude" in warnings(theme, [])[0]
