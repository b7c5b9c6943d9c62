"""`check` names each problem's place, cause and likely fix."""

import json

import pytest
from helpers import cli, compiled, config, draw, errors, row, user_theme, write

from statusline_theme import sources
from statusline_theme.preview.checks.lint import lint
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import THEMES

HEAD = '[line.1]\nleft = ["a"]\n[segment.a]\n'
FOUR_LINKS = 'text = "' + "".join(f"{{{{ 1 | link('https://a.example/{n}') }}}}" for n in range(4)) + '"\n'


def problems(source):
    theme = compiled(source)
    environment = Environment()
    lint(theme, load_settings(environment), environment)
    return theme.problems.all()


def only(severity, marked):
    """A ‸ marks where the caret belongs."""
    (problem,) = [found for found in problems(marked.replace("‸", "")) if found.severity == severity]
    assert problem.file.text[: problem.offset] == marked.partition("‸")[0]
    return problem


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('[line.1]\nleft = [\n  "model", # a\n  ["dir", ‸"gti"],\n]', "did you mean 'git'"),
        ('[line.1]\nleft = [‸"Model"]', "did you mean 'model'"),
        ('[line.1]\nleft = [‸"cost.usd"]', 'write "{{ cost.usd }}"'),
        ('[line.1]\nleft = ["model"]\n‸palette = "nord"', "top-level key, but it stands under [line.1]"),
        ('[line.1]\nleft = ‸"model"', 'write ["model"]'),
        ('‸pallete = "nord"\nextends = "default"', "did you mean 'palette'"),
        ('extends = "default"\npalette = ‸"Nordd"', "did you mean 'nord'"),
        ('extends = "default"\nlook = ‸"Powerline"', "did you mean 'powerline'"),
        ('extends = ‸"defualt"', "did you mean 'default'"),
        ('extends = "default"\nhide = [‸"costs"]', "did you mean 'cost'"),
        ('extends = "default"\n[segment.‸contxt]\npriority = 1', "did you mean 'context'"),
        ('extends = "default"\n[segment.context]\nthresholds = { warn = ‸85 }', "are both 85"),
        ('[line.1]\nleft = [‸"branch"]', "did you mean 'git'"),
        ('[line.1]\nleft = ["git", ‸"|"]', 'separator = " | "'),
        ('‸left = ["git"]', "under [line.1]"),
        ('extends = ‸"nord"', "that is a palette"),
        ('extends = "default"\nvars = { bar_width = ‸"wide", bar_style = "dots" }', "must be a number"),
        ('extends = "default"\nvars.bar_style = ‸"dot"', "did you mean 'dots'"),
        ('extends = "default"\nsegment.context.thresholds = { 50 = ‸"warn" }', "write warn = 50"),
        (HEAD + 'text = "a"\nstyle = "‸gray"', "did you mean 'muted'"),
        (HEAD + 'text = "a"\nwhen = "git.dirty ‸&& git.stale"', "write 'and'"),
        ("‸", "the file is empty"),
        ("look = ‸“plain”", "straight quotes"),
        (HEAD + 'text = "{{ model.‸nmae }}"', "did you mean 'model.name'"),
        (HEAD + 'text = "\\u00e9\\t{{ ‸context_window.used_percentage }}"', "write 'context.percent'"),
        (HEAD + 'text = "{{ model.‸display_name }}"', "write 'model.name'"),
        (HEAD + 'text = """\n{% for q in quota.all %}\\\n  {{ q.‸percnt }}{% endfor %}"""', "did you mean 'q.percent'"),
        (HEAD + 'text = "{{ ‸context }}"', "context.percent"),
        (HEAD + 'text = ["a", "{{ 1 | ‸percent }}"]', "unknown filter 'percent'"),
        (HEAD + 'text = "{{ 1 | ‸bar(1, 2, 3, 4, 5, 6) }}"', "it takes (width, style, empty, track, round)"),
        (HEAD + "text = \"{{ 1 | bar(5, '‸blok') }}\"", "did you mean 'block'"),
        (HEAD + "text = \"{{ 1 | style('bold ‸wran') }}\"", "did you mean 'warn'"),
        (HEAD + 'text = "{{ icons.‸brnch }}"', "did you mean 'branch'"),
        (HEAD + 'text = "{{ vars.‸bar_widht }}"', "did you mean 'bar_width'"),
        (HEAD + 'text = "{{ ‸value }}"', "only in a segment that sets 'value'"),
        (HEAD + 'text = "a"\nstyle = "bold ‸#12345"', "#rrggbb"),
        (HEAD + 'text = "a"\nwhen = "‸{{ git.dirty }}"', "leave out the {{"),
        (HEAD + 'text = "a"\nrules = [{ when = "git.‸drity", style = "ok" }]', "did you mean 'git.dirty'"),
        (HEAD + 'text = "a"\n‸thresholds = { ok = 0 }', "need a 'value'"),
        (HEAD + "text = \"{% ‸include 'x' %}\"", "'include' is not supported"),
        (HEAD + "text = \"{% ‸import 'x' as y %}\"", "'import' is not supported"),
        (HEAD + 'text = "{% ‸macro m() %}{% endmacro %}"', "'macro' is not supported"),
        (HEAD + 'text = "{{ raw.‸__class__ }}"', "start with '_'"),
        (HEAD + "text = \"{{ raw | ‸attr('a') }}\"", "unknown filter 'attr'"),
        (HEAD + "text = \"{{ 'a'.‸format(raw) }}\"", "unknown method 'format'"),
        (HEAD + "text = \"{{ 'a' | link(raw.a, ‸_literal=true) }}\"", "start with '_'"),
        (HEAD + 'text = ‸"{{ 1 | bar(10**9) }}"', "larger than"),
    ],
)
def test_error(source, said):
    assert said in only("error", source).details()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (HEAD + 'text = ["a", ‸"abc"]', "longest to shortest"),
        (HEAD + 'text = "a"\nstyle = ‸"#777777 on #888888"', "low contrast"),
        (HEAD + 'text = ‸"{{ model.name + context.percent }}"', "join text and numbers with ~"),
        (HEAD + 'missing = ""\ntext = ‸"{{ quota.week | pct }}"', "name one of them: label, percent"),
        (HEAD + 'text = "‸\\u001b[31ma"', "escape codes are removed"),
        ('extends = "default"\nvars.‸bar_widht = 4', "did you mean 'bar_width'"),
        ('extends = "default"\ncolors.‸acent = "red"', "did you mean 'accent'"),
        ('extends = "default"\nsegment.‸contxt.text = "a"', "did you mean 'context'"),
        ('extends = "default"\nsegment.context.thresholds.warn = ‸90', "out of order"),
        ('extends = "default"\nsegment.context.style = ‸"blue"', "never shows"),
        (HEAD + 'text = "a ‸♻️"', "terminals disagree"),
        (HEAD + 'text = "‸\ue0a0"', "patched font"),
        (HEAD + 'text = "{{ ‸cost.credits }}"', "only by copilot"),
        (HEAD + "text = \"{{ '*' if git.dirty ‸else '✓' }}\"", "merely absent"),
        (HEAD + 'text = "{{ ‸env.AWS_PROFILE }}"', "statusline-theme allow env AWS_PROFILE"),
        (HEAD + 'text = "a"\nlink = "‸https://a.example/{{ dir.name }}"', "statusline-theme allow links a.example"),
        ('extends = "default"\n[vars]\n‸look = "powerline"', "top-level key"),
        (HEAD + "text = \"{{ '‸%,d' | format(now) }}\"", "use the `tokens` filter"),
        (HEAD + "text = \"{{ '‸%,d' % now }}\"", "use the `tokens` filter"),
        (HEAD + "text = \"{{ '‸%d%' % now }}\"", "%% for a percent sign"),
        (HEAD + "text = \"{{ '‸%d% used' % now }}\"", "it takes 2 and is given 1"),
        (HEAD + "text = \"{{ '‸{:.2f}' | format(now) }}\"", "it takes 0 and is given 1"),
        (HEAD + "text = \"{{ '‸%s' % (1, 2) }}\"", "it takes 1 and is given 2"),
        ('extends = "default"\nsegment.context.thresholds.warn = ‸0.5', "write 50"),
        ('extends = "quota"\nsegment.windows.thresholds.warn = ‸0.8', "write 80"),
        ('extends = "default"\nsegment.context.when = "value > ‸0.8"', "write 80"),
        ('extends = "default"\nhide = ["cost", ‸"week"]', "name one of model, effort, permissions, dir, git"),
        (
            HEAD + FOUR_LINKS + "missing = \"{{ 5 | ‸link('https://b.example/') }}\"",
            "statusline-theme allow links b.example",
        ),
    ],
)
def test_warning(source, said):
    assert said in only("warning", source).details()


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "text = \"{{ '%-*.1f%% %s' % (5, 1.5, 'a') }}{{ '%(a)d %(a)s' | format(a=1) }}{{ now % 2 }}\"",
        HEAD + "text = \"{% set pair = 1, 2 %}{{ '%d/%d' % pair }}\"",
        HEAD + 'text = "a"\nvalue = "now"\nwhen = "value > 0.5"\nthresholds = { ok = 0.5 }',
        HEAD + FOUR_LINKS,
        'extends = "default"\nhide = ["effort", "task_model"]',
    ],
)
def test_what_is_sound_gets_no_warning(source):
    assert problems(source) == []


def test_a_sources_field_is_on_the_hosts_that_it_serves(monkeypatch):
    source = HEAD + 'text = "{{ context.runway }}"'
    assert problems(source) == []
    monkeypatch.setattr(sources.named("runway"), "hosts", ("qwen", "claude"))
    assert [problem.message for problem in problems(source)] == ["'context.runway' is sent only by claude, qwen"]


def test_an_else_behind_a_test_for_presence_is_fine():
    assert problems(HEAD + "when = 'git.dirty is defined'\ntext = \"{{ '*' if git.dirty else '✓' }}\"") == []


def test_every_problem_is_reported_at_once_with_its_line_and_a_caret():
    parent = user_theme("parent", '[segment.a]\ntext = "项目 {{ nope }}"')
    path = user_theme("child", 'extends = "parent"\nlook = "x"\n[line.1]\nleft = ["a", "{{ 1 | y }}{{ z }}"]')
    output = cli("check", "child", status=1).stdout
    quoted = f'    2 | text = "项目 {{{{ nope }}}}"\n      | {" " * 16}^\n'
    assert f"{parent.as_posix()}:2:15: error: unknown field 'nope'\n{quoted}" in output
    found = json.loads(cli("check", "--json", path, status=1).stdout)
    assert [(problem["line"], problem["column"]) for problem in found] == [(2, 8), (4, 22), (4, 29), (2, 15)]


def test_warnings_alone_do_not_fail():
    assert "1 warning" in cli("check", write("a.toml", HEAD + 'text = ["a", "abc"]')).stdout


def test_the_bundled_themes_have_no_errors():
    assert ": error: " not in cli("check", *THEMES.bundled_names()).stdout


def test_a_file_as_people_save_it():
    source = HEAD + 'text = """a\\\n  b\n"""\nstyle = "#AABBCC"\n'
    saved = "\ufeff" + source.replace("\n", "\r\n")
    assert draw(saved, color="truecolor") == draw(source.replace("AABBCC", "aabbcc"), color="truecolor")
    assert errors(saved + "icon = 1") == errors(source + "icon = 1")


def test_a_file_that_is_not_utf8_is_named_as_such():
    assert "save it as UTF-8" in cli("check", write("a.toml", "look = 'plain'".encode("utf-16")), status=1).stdout


def test_a_field_that_a_source_stands_in_for_is_on_its_hosts_too():
    (problem,) = problems(HEAD + 'text = "{{ session.state }}"')
    assert problem.message == "'session.state' is sent only by antigravity, claude, codex, copilot, opencode, pi, qwen"


def test_check_warns_only_for_the_hosts_that_show_the_theme(run):
    user_theme("mine", row(a="{{ quota.week.percent }}"))
    for folder in (".claude", ".copilot"):
        write(f"~/{folder}/settings.json", {})
    config({"theme": "mine"})
    assert "absent on Copilot CLI" in run("check")
    config({"host": {"claude": {"theme": "mine"}}})
    assert run("check") == "No problems.\n"
