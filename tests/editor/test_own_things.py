"""Commands, variables and links of the user's own, their grants, and the names of new segments."""

import tomllib

import pytest
from helpers import cli, config, eventually, needs_sh, render, row, user_theme, write

STRANGERS = {"author": "Someone"} | row(tip={"text": "tip", "link": "https://tips.example/?k={{ env.KEY }}"})


@pytest.fixture
def screen(open_editor, monkeypatch):
    monkeypatch.setenv("AWS_PROFILE", "staging")
    monkeypatch.setenv("MY_TOKEN", "hunter2")
    monkeypatch.setenv("TRACKER", "https://t.example")
    user_theme("mine", row("model"))
    config({"theme": "mine"})
    return open_editor()


def saved_config(screen, home):
    screen.press("ctrl+s")
    assert not screen.editor.session.has_changes
    saved = tomllib.loads((home / ".config/statusline-theme/config.toml").read_text())
    return {key: value for key, value in saved.items() if key != "theme"}


def try_line(screen, line):
    screen.type(line).press("enter")
    eventually(lambda: "Allow it?" in screen.text)
    return screen


def test_a_pasted_ticket_becomes_a_link_to_any_after_one_question(screen, home, repo):
    screen.press("a").type("ticket").press("enter @").type("https://linear.app/acme/issue/PAY-7/refunds")
    assert "It gives  https://linear.app/acme/issue/ORB-142 " in screen.text
    assert "May your line link to linear.app?" in screen.press("enter").text
    screen.press("y @").type("?x").press("enter")
    assert not screen.editor.dialogs
    assert saved_config(screen, home) == {"allow": {"links": ["linear.app"]}}
    repo.git("checkout", "-b", "abc-123-parser")
    assert ";https://linear.app/acme/issue/ABC-123?x\a" in cli("render", stdin=repo.payload()).stdout


def test_a_refused_link_is_not_asked_for_again_but_says_what_it_lacks(screen, home):
    screen.press("@").type("https://a.example/{{ dir.name }}").press("enter n @").type("/x").press("enter")
    assert "it may not link to a.example until you allow that" in screen.text
    assert "May your line link to a.example?" in screen.press("!").text
    assert saved_config(screen.press("escape"), home) == {}


def test_a_link_whose_site_is_in_a_variable_asks_for_both(screen, home):
    screen.press("@").type("{{ env.TRACKER }}/browse").press("enter y")
    assert "May your line link to t.example?" in screen.text
    assert saved_config(screen.press("y"), home) == {"allow": {"env": ["TRACKER"], "links": ["t.example"]}}


def test_an_address_that_would_never_be_a_link_is_refused(screen):
    assert "a link starts with https://" in screen.press("@").type("example.com").press("enter").text
    assert screen.theme == row("model")


@needs_sh
def test_a_command_runs_only_on_enter_and_is_granted_by_the_next(screen, home):
    line = "echo ran >> runs; echo hi | tr a-z A-Z"
    screen.press("a enter").type(line)
    assert not (home / "runs").exists()
    try_line(screen, "")
    assert "It gives  HI" in screen.text and screen.line == ["Opus 4.6 · HI"]
    assert not screen.editor.session.has_changes
    screen.press("enter s")
    assert screen.line == ["Opus 4.6 · HI"]
    assert (home / "runs").read_text() == "ran\n"
    assert saved_config(screen, home) == {"command": {"echo_ran": {"run": line}}}
    cli("undo")
    assert "command" not in (home / ".config/statusline-theme/config.toml").read_text()


@needs_sh
def test_a_line_that_was_changed_after_its_trial_is_tried_again(screen):
    try_line(screen.press("a enter"), "echo oops >&2; exit 3")
    assert "failed: oops" in screen.text
    try_line(screen.press("ctrl+u"), "echo 1").press("enter")
    try_line(screen.press("$"), "2").press("enter")
    assert screen.line == ["Opus 4.6 · 12"]
    assert screen.press("u").line == ["Opus 4.6 · 1"]


@needs_sh
def test_the_editor_answers_while_a_command_runs(screen, home):
    screen.press("a enter").type("until [ -e go ]; do sleep 0.05; done").press("enter enter")
    assert "It is running" in screen.text
    screen.press("escape")
    write(home / "go", "")
    assert not screen.editor.dialogs and not screen.editor.session.has_changes


def test_a_variable_shows_its_value_unless_that_may_be_a_secret(screen, home):
    screen.press("a down enter").type("MY_TOKEN")
    assert "may be a secret" in screen.line[0] and "hunter2" not in screen.text
    screen.press("ctrl+u").type("aws_prof").press("enter")
    assert screen.line == ["Opus 4.6 · staging"]
    assert screen.theme["line"]["1"]["left"] == ["model", "aws_profile"]
    assert saved_config(screen, home) == {"allow": {"env": ["AWS_PROFILE"]}}
    assert render({}) == "staging"


@pytest.mark.parametrize("keys", ["u a", "d a"])
def test_a_grant_goes_with_the_segment_that_needed_it(screen, home, keys):
    screen.press("a down enter").type("AWS_PROFILE").press(f"enter {keys}").type("clock").press("enter")
    assert saved_config(screen, home) == {}


def test_a_grant_joins_those_that_were_given_meanwhile(screen, home):
    screen.press("a").type("on {{ env.AWS_PROFILE }}").press("enter enter y")
    assert screen.line == ["Opus 4.6 · on staging"]
    cli("allow", "env", "OTHER")
    assert saved_config(screen, home) == {"allow": {"env": ["OTHER", "AWS_PROFILE"]}}


@needs_sh
def test_a_command_that_is_typed_into_a_text_asks_for_its_line(screen, home):
    screen.press("a").type("it is {{ command.sky }}").press("enter enter")
    assert try_line(screen, "echo blue").press("enter").line == ["Opus 4.6 · it is blue"]
    assert saved_config(screen, home) == {"command": {"sky": {"run": "echo blue"}}}


@pytest.mark.parametrize("keys", ["!", "@ x enter"])
def test_what_came_with_a_theme_is_shown_as_the_themes_and_enter_refuses_it(open_editor, keys):
    user_theme("sunrise", STRANGERS)
    screen = open_editor("sunrise").press(keys)
    assert "It came with the theme sunrise, by Someone" in screen.text
    assert "https://tips.example/?k={{ env.KEY }}" in screen.text
    assert not screen.press("enter").editor.session.state.grants


def test_a_change_elsewhere_in_a_strangers_segment_asks_for_nothing(open_editor):
    user_theme("sunrise", STRANGERS)
    screen = open_editor("sunrise").press("e enter").type("s").press("enter")
    assert screen.line == ["tips"] and "Text of tip" in screen.text


def test_a_new_segment_is_renamed(screen):
    screen.press("a").type("on call").press("enter enter r").type("model").press("enter")
    assert "there is a segment 'model' already" in screen.text
    screen.press("ctrl+u").type("my pager").press("enter")
    assert screen.theme == row("model", "my_pager", my_pager="on call")


def test_a_kept_script_takes_segments_beside_it_and_keeps_its_command(open_editor):
    config({"command": {"script": {"run": "my-script", "status_line_of": ["claude"]}}})
    user_theme("kept", row(rows={"each": "command.script", "text": "{{ item }}", "stack": True}))
    screen = open_editor("kept")
    assert "the script that you kept" in screen.press("$").text
    assert screen.press("a").type("cluster").press("enter").line == ["<your script> · k8s staging"]
