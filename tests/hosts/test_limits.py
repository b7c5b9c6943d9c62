"""Each host's usable width, rows, characters and time."""

import json
import os
from functools import partial

import pytest
from helpers import WINDOWS, cells, cli, render, row, sample, use_templates, user_theme, write


@pytest.fixture
def terminal(host):
    """Options that give a command a controlling terminal of 100 columns, as its host has."""
    if WINDOWS:
        if host in ("copilot", "qwen"):
            pytest.skip("Windows has no pseudo-terminal devices")
        yield {}
        return
    import fcntl
    import termios

    main, side = os.openpty()
    termios.tcsetwinsize(side, (24, 100))
    yield {"preexec_fn": partial(fcntl.ioctl, side, termios.TIOCSCTTY, 0)}
    os.close(main)
    os.close(side)


@pytest.mark.parametrize(
    ("host", "file", "settings", "usable"),
    [
        ("claude", ".claude/settings.json", "{}", "76"),
        ("claude", ".claude/settings.json", '{"statusLine": {"padding": 3}}', "70"),
        ("claude", ".claude/settings.json", "{broken", "76"),
        ("copilot", ".copilot/settings.json", "{}", "100"),
        ("copilot", ".copilot/settings.json", '\ufeff// c\n{"statusLine": {"padding": 3,},}', "97"),
        ("antigravity", ".gemini/antigravity-cli/settings.json", '{"statusLine": {"padding": 3}}', "120"),
        ("qwen", ".qwen/settings.json", "{}", "78"),
        ("qwen", ".qwen/settings.json", '{"ui": {"statusLine": {"hideContextIndicator": true}}}', "95"),
        ("cursor", ".cursor/cli-config.json", "{}", "116"),
        ("grok", ".grok/config.toml", "", "80"),
        ("kimi", ".kimi-code/tui.toml", "", "unknown"),
    ],
)
def test_usable_width(home, terminal, host, file, settings, usable):
    use_templates("{{ width | default('unknown') }}")
    write(home / file, settings)
    assert render(sample(host), env={"COLUMNS": "80"}, **terminal) == usable


def test_width_follows_the_padding_as_it_is_now(home):
    use_templates("{{ width }}")
    widths = []
    for folder, padding in (("", 1), ("", 2), ("project/", 5)):
        write(home / f"{folder}.claude/settings.json", {"statusLine": {"padding": padding}})
        widths.append(render({"cwd": str(home / "project")}, env={"COLUMNS": "80"}))
    assert widths == ["74", "72", "66"]


@pytest.fixture
def three_rows():
    priorities = {"aaaa": 10, "bbbb": 90, "cccc": 20, "dddd": 80, "eeee": 70, "ffff": 60}
    theme = row(**{name: {"text": name, "priority": priority} for name, priority in priorities.items()})
    names = list(priorities)
    user_theme("default", theme | {"line": {str(n): {"left": names[2 * n : 2 * n + 2]} for n in range(3)}})


@pytest.mark.parametrize(
    ("host", "width", "expected"),
    [
        ("claude", 11, "aaaa · bbbb\ncccc · dddd\neeee · ffff"),
        ("qwen", 11, "bbbb · dddd\neeee · ffff"),
        ("kimi", 11, "bbbb · dddd"),
        ("kimi", 0, "aaaa · bbbb · cccc · dddd · eeee · ffff"),
    ],
)
def test_the_most_important_segments_share_the_rows_there_are(three_rows, host, width, expected):
    assert render(sample(host), "--width", width) == expected


def test_groks_limit_counts_escape_codes():
    use_templates("{{ ('x' * 150) | gradient('#ff0000', '#0000ff') | link('https://example.com/') }}")
    lines = {host: cli("render", "--color=truecolor", stdin=sample(host)).stdout.strip() for host in ("claude", "grok")}
    assert len(lines["grok"]) <= 1024 < len(lines["claude"])
    assert len(cells(lines["grok"])) == 150
    assert len({cell.ink for cell in cells(lines["grok"])}) > 1


@pytest.mark.parametrize("host", ["qwen", "grok", "kimi"])
def test_the_hosts_branch_stands_in_for_an_unreadable_folder(host):
    assert json.loads(cli("inspect", "--json", stdin=sample(host)).stdout)["git"]["branch"] == "fix-parser"
