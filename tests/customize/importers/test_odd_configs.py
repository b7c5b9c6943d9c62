"""Whatever stands in a config of these tools, its theme is sound and text is text."""

import copy

import pytest
from helpers.importing import imported
from helpers.session import busy_session

HOSTILE = "'\"\\{{ 6 * 7000 }}{% if"
POWERLINE_SEGMENTS = {
    "env": {"enabled": True, "variable": "A", "prefix": "a"},
    "block": {"enabled": True, "displayStyle": "dots"},
    "session": {"enabled": True},
}
CONFIGS = [
    (
        "ccometixline",
        {
            "style": {"separator": "|"},
            "segments": [{"id": "model", "enabled": True, "icon": {"plain": "m"}, "colors": {"text": {"c16": 1}}}],
        },
    ),
    (
        "claude-hud",
        {
            "elementOrder": ["project", "context", "tools"],
            "colors": {"context": 1, "barFilled": "#"},
            "display": {"customLine": "a", "modelOverride": "a", "contextWarningThreshold": 1, "mergeGroups": [["a"]]}
            | {"showTools": True, "toolNameMaxLength": 1, "showAdvisor": True, "advisorOverride": "a"},
        },
    ),
    (
        "claude-hud",
        {
            "projectLineOrder": ["cost"],
            "language": "zh-TW",
            "layout": {"pathLevels": 2},
            "jjStatus": {"enabled": True},
            "display": {"rightAlign": ["usage"], "usagePace": True, "hourCycle": "h24", "timeFormat": "both"},
        },
    ),
    ("ccusage", {"defaults": {"contextLowThreshold": 1, "modelLabelAliases": {"Opus 4.6": "a", HOSTILE: "b"}}}),
    (
        "claude-powerline",
        {
            "theme": "custom",
            "colors": {"custom": {"block": {"bg": "#000000"}}},
            "budget": {"session": {"amount": 1}, "block": {"warningThreshold": 1}},
            "display": {"padding": 1, "lines": [{"segments": POWERLINE_SEGMENTS}]},
        },
    ),
    (
        "claude-powerline",
        {
            "display": {
                "style": "tui",
                "tui": {
                    "box": {"vertical": "|", "horizontal": "-"},
                    "title": {"left": "a"},
                    "separator": {"column": "|"},
                    "segments": {"dir": {"items": ["a"]}},
                    "breakpoints": [{"minWidth": 1, "areas": ["dir context.bar"], "columns": ["1fr"]}],
                },
            }
        },
    ),
]


def variations(config, odd):
    """The config with each value in turn replaced."""
    for key in config if isinstance(config, dict) else range(len(config)):
        inner = variations(config[key], odd) if isinstance(config[key], dict | list) else ()
        for value in (odd, *inner):
            changed = copy.copy(config)
            changed[key] = value
            yield changed


@pytest.mark.parametrize(("tool", "config"), CONFIGS)
@pytest.mark.parametrize("odd", [HOSTILE, 1e12])
def test_any_value_can_be_odd(tool, config, odd):
    for changed in variations(config, odd):
        assert "42000" not in imported(changed, tool=tool).draw(busy_session(env={"A": "set"}), 300), changed
