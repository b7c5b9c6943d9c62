"""Every importer names the keys that it did not use, and none that is off or cannot affect the line."""

import re

import pytest
from helpers import write
from helpers.importing import imported

MODEL = {"id": "model", "enabled": True}


def unused(config, tool):
    notes = [note for note in imported(config, tool=tool).line.notes if note.startswith("Not used from")]
    return re.findall(r"`(.*?)`", "".join(notes))


def powerline(segments, **top):
    return {"display": {"lines": [{"segments": segments}]}, **top}


@pytest.mark.parametrize(
    ("tool", "config", "keys"),
    [
        (
            "ccstatusline",
            {"tides": 1, "lines": [[{"type": "model"}, {"type": "model", "blink": True, "metadata": {"a": "b"}}]]},
            ["tides", "lines[0][1].blink", "lines[0][1].metadata"],
        ),
        (
            "ccusage",
            {"contextLowThreshold": 5, "commands": {"statusline": {"contextLow": 5}}},
            ["contextLowThreshold", "commands.statusline.contextLow"],
        ),
        ("ccometixline", {"segments": [MODEL | {"styles": {"italic": True}}]}, ["segments[0].styles.italic"]),
        ("claude-hud", {"color": {"git": 202}, "display": {"showTides": True}}, ["color", "display.showTides"]),
        (
            "claude-powerline",
            powerline({"git": {"enabled": True, "showTides": True}}, style="capsule"),
            ["display.lines[0].segments.git.showTides", "style"],
        ),
        # A value of the wrong type has no effect either.
        ("claude-hud", {"pathLevels": "two", "display": {"showCost": "yes"}}, ["pathLevels", "display.showCost"]),
    ],
)
def test_a_key_that_was_not_used_is_named(tool, config, keys):
    assert unused(config, tool) == keys


@pytest.mark.parametrize(
    ("tool", "config"),
    [
        ("claude-hud", {"$schema": "a", "_note": "a", "a": False, "b": None, "c": [], "d": {"e": "false"}}),
        ("claude-hud", {"tides": {"enabled": False, "height": 3}, "jjStatus": {"enabled": False, "showDirty": True}}),
        ("claude-hud", {"display": {"showUsage": False, "usagePace": True, "toolsMaxVisible": 4, "hourCycle": "h12"}}),
        ("claude-hud", {"elementOrder": ["context"], "display": {"showCost": True}, "colors": {"usage": "red"}}),
        ("claude-hud", {"lineLayout": "compact", "elementOrder": ["usage"], "display": {"rightAlign": ["usage"]}}),
        ("ccstatusline", {"flexMode": "full", "lines": [[{"id": "1", "type": "model"}, {"type": "skills", "a": 1}]]}),
        ("ccstatusline", {"powerline": {"enabled": False, "theme": "nord", "startCaps": ["("]}}),
        ("ccusage", {"defaults": {"json": True}, "commands": {"daily": {"a": 1}}, "codex": {"defaults": {"a": 1}}}),
        (
            "ccometixline",
            {"theme": "a", "segments": [MODEL | {"icon": {"nerd_font": "a"}}, {"enabled": False, "a": 1}]},
        ),
        (
            "claude-powerline",
            powerline(
                {"model": {"enabled": True}, "git": {"enabled": False, "showSha": True}},
                colors={"custom": {"model": {"bg": "#000000"}}},
                budget={"today": {"amount": 5}},
            ),
        ),
    ],
)
def test_a_key_that_is_off_or_has_no_effect_is_not(tool, config):
    assert unused(config, tool) == []


def test_a_second_file_has_its_own_note():
    write("~/.claude/ccline/models.toml", {"models": [{"pattern": "a", "context_limit": 1, "nickname": "b"}]})
    assert "Not used from models.toml: `models[0].nickname`." in imported({"segments": [MODEL]}).line.notes


def test_an_unknown_name_in_a_list_is_named():
    assert "elementOrder has 'tides', which is not known." in imported({"elementOrder": ["tides"]}).line.notes


def test_a_key_stays_text_and_its_value_stays_private():
    result = imported({"a\x1b[2J\nextends = 'b'": "secret", **{f"k{n}": 1 for n in range(150)}}, tool="claude-hud")
    assert "extends" not in result.theme
    assert "\x1b" not in result.line.notes[-1]
    assert "secret" not in result.text
    assert result.line.notes[-1].endswith("`k98`, and 51 more.")
