"""Importing ccusage's config file. The lookup and the precedence are those that ccusage 20.0.24 showed."""

import pytest
from helpers import runs, write
from helpers.importing import imported
from helpers.session import busy_session

from statusline_theme.customize.importers import search
from statusline_theme.system.environment import Environment

PLACES = ("work/.ccusage", ".config/claude", ".claude", "other", "named")
STATUSLINE = {"commands": {"statusline": {"contextLowThreshold": 30}}}


def aliased(name):
    return {"modelLabelAliases": {"Opus 4.6": name}}


def line(config, command="ccusage statusline", **options):
    return imported(config, command, tool="ccusage").draw(busy_session(), **options)


@pytest.mark.parametrize(
    ("existing", "command", "taken"),
    [
        (PLACES, "ccusage statusline", "work/.ccusage"),
        (PLACES[1:], "ccusage statusline", ".config/claude"),
        (PLACES[2:], "ccusage claude:statusline", ".claude"),
        (PLACES[1:], "CLAUDE_CONFIG_DIR='~/none, ~/other' ccusage statusline", "other"),
        (PLACES, "npx ccusage statusline --config=~/named/ccusage.json", "named"),
    ],
)
def test_the_file_that_ccusage_reads(home, monkeypatch, existing, command, taken):
    for place in existing:
        write(home / place / "ccusage.json", STATUSLINE)
    write("~/.claude/settings.json", {"statusLine": {"type": "command", "command": command}})
    (home / "work").mkdir(exist_ok=True)
    monkeypatch.chdir(home / "work")
    assert search.on_this_machine(Environment())[0].path.samefile(home / taken / "ccusage.json")


def test_a_config_for_reports_alone_is_no_status_line():
    path = write("~/.claude/ccusage.json", {"defaults": {"json": True}})
    assert search.on_this_machine(Environment()) == []
    assert search.in_file(Environment(), path).importer.name == "ccusage"
    write(path, "{broken")
    assert search.on_this_machine(Environment()) == []
    write(path, STATUSLINE)
    assert [found.path for found in search.on_this_machine(Environment())] == [path]


@pytest.mark.parametrize(
    ("config", "flags", "ink"),
    [
        ({}, "", 2),
        ({"defaults": {"contextLowThreshold": 10, "contextMediumThreshold": 20}}, "", 1),
        ({"defaults": {"contextLowThreshold": 45}, **STATUSLINE}, "", 3),
        (STATUSLINE, "--context-low-threshold 45", 2),
    ],
)
def test_a_flag_beats_the_commands_section_which_beats_the_defaults(config, flags, ink):
    assert ("42%", ink) in runs(line(config, f"ccusage statusline {flags}", color="16"), "ink")


@pytest.mark.parametrize(("command", "shown"), [("statusline", "all"), ("claude statusline", "one")])
def test_claudes_own_section_counts_only_for_its_command(command, shown):
    config = {"commands": {"statusline": aliased("all")}, "claude": {"commands": {"statusline": aliased("one")}}}
    assert line(config, f"ccusage {command}").startswith(f"🤖 {shown} |")


def test_a_model_without_an_alias_keeps_its_name():
    assert line({"defaults": {"modelLabelAliases": {"Other": "x"}}}).startswith("🤖 Opus 4.6 |")


def test_options_that_we_cannot_follow_are_named_only_if_they_are_on():
    def left_out(options, flags=""):
        result = imported({"commands": {"statusline": options}}, f"ccusage statusline {flags}")
        return [gone.widget for gone in result.line.left_out()][1:]

    options = {"visualBurnRate": "emoji", "costSource": "both", "timezone": "UTC"}
    assert left_out(options) == list(options)
    assert left_out({"visualBurnRate": "emoji", "costSource": "cc"}, "-B off") == []
