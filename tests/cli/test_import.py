"""`import`: finding a config, consent, and what is and is not written."""

import json
import tomllib
from pathlib import Path

import pytest
from helpers import cli, config, eventually, install, needs_sh, render, sample, snapshot, user_theme, write

from statusline_theme import hosts
from statusline_theme.cli import console, importing
from statusline_theme.cli.finding_lines import find_likeliest_lines
from statusline_theme.customize.importers import search
from statusline_theme.errors import UserError

USUAL_PLACE = "~/.config/ccstatusline/settings.json"
THEME = Path("~/.config/statusline-theme/themes/ccstatusline.toml")
CONFIG = Path("~/.config/statusline-theme/config.toml")
COMMAND = {"type": "custom-command", "commandPath": "echo from $((1 + 1))"}


def settings(*widgets, label="mine "):
    return {"version": 4, "lines": [[{"type": "custom-text", "customText": label}, {"type": "model"}, *widgets]]}


def host_runs(command):
    write("~/.claude/settings.json", {"statusLine": {"type": "command", "command": command}})


def saved(path):
    return tomllib.loads(path.expanduser().read_text(encoding="utf-8"))


@pytest.fixture
def answers(monkeypatch):
    """A terminal, at which these answers are given in turn."""
    given = []
    for module in (importing, console):
        monkeypatch.setattr(module, "can_ask", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda question, **_: given.pop(0))
    yield given
    assert given == []


def test_enter_twice_takes_the_offer_and_a_refusal_names_the_command(environment, monkeypatch, answers, capsys):
    host_runs("npx -y ccstatusline@latest")
    write(USUAL_PLACE, settings())
    answers += [True, False]
    assert not importing.offer_import(environment, hosts.every())
    assert "`statusline-theme import` brings over" in capsys.readouterr().out
    monkeypatch.setattr("typer.confirm", lambda question, default=False: default)
    assert importing.offer_import(environment, hosts.every())


def test_a_tool_can_be_named_in_place_of_its_file():
    write(USUAL_PLACE, settings())
    write("~/.claude/plugins/claude-hud/config.json", {"lineLayout": "compact"})
    assert "Importing claude-hud" in cli("import", "hud", "--dry-run").stdout
    assert "no config of such a tool here" in cli("import", "powerline", status=1).stderr


def test_the_line_is_imported_used_and_can_be_undone(home):
    host_runs("npx -y ccstatusline@latest")
    write(USUAL_PLACE, settings({"type": "claude-status"}))
    config({"palette": "nord"})
    theirs = snapshot(home / ".config/ccstatusline") | snapshot(home / ".claude")
    output = cli("import", "--yes").stdout
    assert "mine Model: Opus 4.6\n" in output
    assert "left out: claude-status. It needs the network." in output
    assert "to see it in Claude Code, run `statusline-theme install`" in output
    assert saved(CONFIG) == {"theme": "ccstatusline"}
    assert render(sample("copilot")).startswith("mine Model: ")
    assert snapshot(home / ".config/ccstatusline") | snapshot(home / ".claude") == theirs
    cli("undo")
    assert saved(CONFIG) == {"palette": "nord"}
    assert not THEME.expanduser().exists()


def test_the_tool_that_install_replaced_is_found_with_its_flags(environment):
    host_runs("ccstatusline --config ~/other.json")
    other, usual = write("~/other.json", settings()), write(USUAL_PLACE, settings())
    assert "`statusline-theme import` brings over the line that you had in ccstatusline" in install().stdout
    assert [found.path for found in search.on_this_machine(environment)] == [other, usual]


def test_ccusage_needs_no_file(environment, capsys):
    host_runs("bun x ccusage statusline")
    (found,) = find_likeliest_lines(environment)
    assert importing.import_config(environment, found, yes=True)
    assert "statusline-theme spending" in capsys.readouterr().out
    assert saved(CONFIG) == {"theme": "ccusage"}


@pytest.mark.parametrize(("flag", "status"), [("--dry-run", 0), ("--commands", 1)])
def test_nothing_is_written_in_a_dry_run_or_without_an_answer(home, flag, status):
    output = cli("import", write("peer.json", settings(COMMAND)), flag, status=status)
    assert "nothing was changed" in output.stdout + output.stderr
    assert not (home / ".config").exists()


def test_yes_alone_grants_no_command(environment, answers, capsys):
    found = search.in_file(environment, write("peer.json", settings(COMMAND)))
    importing.import_config(environment, found, yes=True)
    assert "left out: the command echo. It needs your consent" in capsys.readouterr().out
    assert "command" not in saved(CONFIG)
    assert "command." not in THEME.expanduser().read_text(encoding="utf-8")


def test_each_command_is_shown_whole_and_asked_about(environment, answers, capsys):
    hidden = {"type": "custom-command", "commandPath": "date\x1b[8m\nrm x"}
    answers += [True, False, True]
    importing.import_config(environment, search.in_file(environment, write("peer.json", settings(COMMAND, hidden))))
    assert "run: echo from $((1 + 1))\nIt wants to run: 'date\\x1b[8m\\nrm x'\n" in capsys.readouterr().out
    assert list(saved(CONFIG)["command"]) == ["echo"]


def test_a_command_that_was_allowed_is_not_saved_if_the_theme_is_refused(environment, answers, home):
    answers += [True, False]
    assert not importing.import_config(environment, search.in_file(environment, write("peer.json", settings(COMMAND))))
    assert not (home / ".config").exists()


@needs_sh
def test_a_command_runs_in_a_shell_with_the_payload():
    command = {"type": "custom-command", "commandPath": "echo :$(grep -c session_id)"}
    cli("import", write("peer.json", settings(command)), "--yes", "--commands")
    eventually(lambda: render(sample("claude")).endswith(":1"))


def test_no_theme_is_overwritten_and_none_is_copied(environment):
    mine = user_theme("ccstatusline", 'extends = "minimal"')
    found = search.in_file(environment, write("peer.json", settings()))
    for _ in range(2):
        importing.import_config(environment, found, yes=True)
    for name in ("ccstatusline", "minimal"):
        with pytest.raises(UserError, match=f"already a theme '{name}'"):
            importing.import_config(environment, found, name=name, yes=True)
    assert mine.read_text(encoding="utf-8") == 'extends = "minimal"'
    assert sorted(path.stem for path in mine.parent.iterdir()) == ["ccstatusline", "ccstatusline-2"]


def test_a_byte_order_mark_and_crlf_change_nothing(environment):
    text = json.dumps(settings(label="项 "), indent=2, ensure_ascii=False)
    paths = write("clean.json", text), write("windows.json", "\ufeff" + text.replace("\n", "\r\n"))
    clean, windows = (search.in_file(environment, path).line() for path in paths)
    assert clean == windows
    assert "项 " in clean.segments()[0].text[0]


def test_values_in_quotes_count_and_an_unknown_choice_is_named(environment):
    typed = settings() | {"colorLevel": "3", "powerline": {"enabled": "true", "theme": "Nord"}}
    line = search.in_file(environment, write("peer.json", typed)).line()
    assert line.colors["cyan"] == "#06989a"
    assert line.notes[0].startswith("powerline.theme is 'Nord', which is none of nord, ")


def test_an_extension_may_be_in_upper_case():
    assert search.read_config(write("PEER.TOML", "a = 1")) == {"a": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no readable file"),
        (" \n", "is empty"),
        ('{"lines": [\n[}', "peer.json:2:2: not valid JSON"),
        ("```json\n{}\n```", "Markdown fence"),
        ("[]", "not a JSON object"),
        ('{"lines": []}'.encode("utf-16"), "not UTF-8"),
        ({"name": "a package"}, "none of the keys of a config of ccstatusline"),
        ({"statusLine": {}}, "a host's settings"),
        ({"lines": [[{"type": "skills"}]]}, "nothing that we can show"),
        ({"lines": [[{"type": "model"}]] * 11}, "at most 10 rows"),
    ],
    ids=range(10),
)
def test_a_file_that_will_not_do_is_told_why(environment, content, cause):
    path = Path("peer.json") if content is None else write("peer.json", content)
    with pytest.raises(UserError, match=cause):
        importing.import_config(environment, search.in_file(environment, path), yes=True)


def test_the_offer_imports_once_and_survives_a_broken_config(environment, answers, capsys):
    claude = [hosts.named("claude")]
    assert not importing.offer_import(environment, claude)
    host_runs("ccstatusline")
    write(USUAL_PLACE, "{")
    answers += [True]
    assert not importing.offer_import(environment, claude)
    assert "was not imported" in capsys.readouterr().out
    write(USUAL_PLACE, settings())
    answers += [True, True]
    assert importing.offer_import(environment, claude)
    assert not importing.offer_import(environment, claude)


def test_with_a_read_only_config_the_theme_is_saved_and_the_config_s_lines_are_given(run):
    config("").chmod(0o444)
    output = run("import", write("peer.json", settings(COMMAND)), "--yes", "--commands")
    assert "set command.echo.run = [" in output and 'set theme = "ccstatusline"' in output
    assert "Now using" not in output
    assert THEME.expanduser().exists()
