"""`explain` says why each segment looks as it does."""

import pytest
from helpers import NOW, cli, config, row, sample, user_theme


def test_explain_names_the_grant_for_a_fifth_address():
    user_theme("mine", row(*[f"{{{{ 1 | link('https://{name}.example') }}}}" for name in "abcde"]))
    output = cli("explain", "mine", "--scenario", "busy").stdout
    assert "statusline-theme allow links e.example" in output and "links d.example" not in output


def test_explain():
    path = user_theme(
        "mine",
        """palette = "nord"
hide = ["dir"]
line.1.left = ["model", "dir", "context", "pr", "clock", "sandbox", "tokens", "ticket"]
segment.context.thresholds = { warn = 40 }
segment.ticket = { text = "T", link = "https://a.example/{{ dir.name }}", rules = [{ when = "true", style = "ok" }] }
""",
    ).as_posix()
    config({"palette": "dracula"})
    output = cli("explain", "mine", "--width", 26, "--now", NOW, stdin=sample("claude")).stdout
    for text in (
        f"dracula (config.toml:1 overrides nord from {path}:1)",
        "context.percent = 42",
        "5 of 5",
        f"warn, from 40 ({path}:4)",
        "true → ok",
        "clock  Dropped: at priority 10",
        "sandbox  Absent: Claude Code never gives session.sandbox.",
        "tokens  Absent: there is no session.input_tokens at this moment.",
        f"dir  Hidden: `hide` names it ({path}:2)",
        "statusline-theme allow links a.example",
    ):
        assert text in output


@pytest.mark.parametrize(
    ("expression", "is_a_mismatch"),
    [
        ("[todos.total, 10] | min", False),
        ("[{'a': 1}, {'b': 2}] | sum(attribute='a')", False),
        ("'%d/%d' % (todos.done, 1)", False),
        ("['a', 10] | min", True),
        ("[{'a': 'x'}] | sum(attribute='a')", True),
    ],
)
def test_absent_data_inside_a_list_is_no_fault_of_the_template(run, expression, is_a_mismatch):
    user_theme("mine", row(a=f"{{{{ {expression} }}}}"))
    output = run("explain", "mine", "--scenario", "first-turn")
    assert "a  Absent: " in output and ("cannot take" in output) == is_a_mismatch


def test_a_scenario_is_on_the_host_that_is_given_and_has_that_hosts_theme():
    user_theme("mine", row("on {{ host.name }}"))
    config({"host": {"copilot": {"theme": "mine"}}})
    assert cli("explain", "--scenario", "busy", "--host", "copilot").stdout.startswith("on copilot\n")
