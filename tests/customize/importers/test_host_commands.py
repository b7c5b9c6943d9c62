"""How claude-powerline, claude-hud and CCometixLine are found from the command that the host runs."""

import json

import pytest
from helpers import write

from statusline_theme import hosts
from statusline_theme.customize.importers.search import run_by_hosts
from statusline_theme.system.environment import Environment

POWERLINE = "npx -y @owloops/claude-powerline@latest --style=powerline"
HUD = """bash -c 'dir=$(ls -d "$HOME"/.claude/plugins/cache/*/claude-hud/*/ | awk '"'"'{print}'"'"'); node "$dir"'"""
FILES = (
    *("my line.json", ".claude/claude-powerline.json", ".config/claude-powerline/config.json"),
    *(".claude/plugins/claude-hud/config.json", ".claude/ccline/config.toml", ".claude/ccline/themes/nord.toml"),
)


@pytest.mark.parametrize(
    ("command", "found"),
    [
        (POWERLINE, [("claude-powerline", ".claude/claude-powerline.json")]),
        (f"{POWERLINE} --config='~/my line.json'", [("claude-powerline", "my line.json")]),
        (f'CLAUDE_POWERLINE_CONFIG="$HOME/my line.json" {POWERLINE}', [("claude-powerline", "my line.json")]),
        (HUD, [("claude-hud", ".claude/plugins/claude-hud/config.json")]),
        ("~/.claude/ccline/ccline", [("ccometixline", ".claude/ccline/config.toml")]),
        ("ccline --theme nord", [("ccometixline", ".claude/ccline/themes/nord.toml")]),
        (r"%USERPROFILE%\.claude\ccline\ccline.exe -t nord", [("ccometixline", ".claude/ccline/themes/nord.toml")]),
        ("~/ccline/my-own.sh", []),
    ],
)
def test_the_tool_and_its_config(home, command, found):
    for name in FILES:
        write(home / name, "")
    write(home / ".claude/settings.json", json.dumps({"statusLine": {"type": "command", "command": command}}))
    tools = run_by_hosts(Environment(), [hosts.named("claude")])
    assert [(tool.importer.name, tool.path.relative_to(home).as_posix()) for tool in tools] == found
