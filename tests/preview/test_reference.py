"""The segments, fields and filters of the reference."""

from helpers import compiled, row

from statusline_theme import hosts
from statusline_theme.preview.reference.fields import field_entries
from statusline_theme.preview.reference.filters import EXAMPLES, filter_entries
from statusline_theme.preview.reference.segments import SegmentReference


def segments_of(environment, theme):
    return SegmentReference(environment, compiled(theme).valid_theme)


def test_a_segment_has_the_hosts_on_which_it_can_show(environment):
    segments = segments_of(environment, row("model"))
    assert segments.entry("week").hosts == ["antigravity", "claude", "codex"]
    assert segments.entry("task_name").hosts == ["claude"]
    # Only Claude Code's scenarios have a sample of it.
    assert segments.entry("runway").hosts == hosts.names()


def test_a_theme_s_own_segments_and_changes_are_listed(environment):
    theme = row("week", ["dir", "mine"], mine="{{ cost.credits | int }} cr", week={"thresholds": {"warn": 5}})
    segments = segments_of(environment, theme | {"hide": ["week"]})
    mine, week = segments.entry("mine"), segments.entry("week")
    assert (mine.hosts, mine.lines, mine.example[-3:]) == (["copilot"], [1], " cr")
    assert (week.thresholds, week.lines) == ({"ok": 0, "warn": 5, "danger": 90}, [])


def test_a_member_takes_its_example_and_hosts_from_what_holds_it():
    found = {entry.name: entry for entry in field_entries()}
    assert (found["window.label"].example, found["window.label"].hosts) == ("5h", ["antigravity", "claude", "codex"])
    assert "quota.week" in found["window.label"].member_of
    assert found["model.name"].member_of == []
    assert "](" in found["quota.five_hour"].meaning and "](" not in found["quota.five_hour"].plain_meaning


def test_each_filter_s_example_uses_it_and_prints_something(environment):
    found = {entry.name: entry for entry in filter_entries(environment)}
    assert found.keys() == EXAMPLES.keys(), "give each filter an example in preview/reference/filters.py"
    for name in EXAMPLES:
        assert f"| {name}" in found[name].example and found[name].result
    assert (found["money"].usage, found["money"].result) == ("money(places=2)", "$1.84")


def test_a_field_lacks_a_host_of_its_source_that_cannot_give_it():
    found = {entry.name: entry.hosts for entry in field_entries()}
    assert (found["tools.total"], found["tools.servers"]) == (["claude", "copilot", "qwen"], ["claude", "qwen"])


def test_a_segment_for_wide_terminals_has_its_example_and_hosts(environment):
    entry = segments_of(environment, {"extends": "hud"}).entry("five_hour")
    assert (entry.example[:2], entry.hosts) == ("5h", ["antigravity", "claude", "codex"])
