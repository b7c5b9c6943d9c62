"""`payload` and `colors` in `[command.NAME]`, which make another status line one segment."""

import json
import sys

import pytest
from helpers import cli, config, eventually, render, snapshot, use_templates, user_theme, write
from machine import Machine

from statusline_theme.system.lock import Lock


class Recorder(Machine):
    """Keeps what each program was fed. A run takes `seconds` by the clock."""

    def __init__(self):
        super().__init__()
        self.fed, self.seconds = [], 0

    def run(self, command, seconds, stdin=b"", **options):
        self.fed.append(stdin)
        self.now += self.seconds
        return super().run(command, seconds, **options)


def payload(turn=1, ticks=0, model="Opus"):
    cost = {"total_api_duration_ms": turn, "total_duration_ms": ticks}
    return {"session_id": "s", "model": {"display_name": model}, "cost": cost, "private": "between-us"}


def machine_with(output, template="{{ command.old }}", **keys):
    config({"command": {"old": {"run": ["old"], **keys}}})
    use_templates(template)
    machine = Recorder()
    machine.outputs["old"] = output
    return machine


def use_python(source):
    config({"command": {"old": {"run": [sys.executable, "-c", source], "payload": True, "colors": True}}})
    use_templates("{{ command.old }}")


def test_the_payload_arrives_byte_for_byte(home):
    use_python("import sys; print(sys.stdin.buffer.read().hex())")
    sent = b'\xef\xbb\xbf{ "a" : 1.50,\r\n"b": "\\u00e9\xff" }\n'
    assert eventually(lambda: render(sent)) == sent.hex()


def test_a_quick_one_answers_for_each_activity_but_not_for_a_timer():
    machine = machine_with("first", payload=True)
    assert machine.call(payload()) == "first"
    machine.outputs["old"] = "second"
    assert machine.call(payload(ticks=1)) == "first"
    assert machine.call(payload(2)) == "second"
    machine.call(payload(2, model="Haiku"))
    machine.call(payload(2, ticks=5, model="Haiku"), after=31)
    expected = [payload(), payload(2), payload(2, model="Haiku"), payload(2, ticks=5, model="Haiku")]
    assert list(map(json.loads, machine.fed)) == expected
    assert not any(b"between-us" in content for content, _ in snapshot(machine.cache.folder).values())


def test_a_slow_one_shows_its_last_value_meanwhile():
    machine = machine_with("first", payload=True)
    machine.seconds = 1
    machine.call(payload())
    machine.outputs["old"] = "second"
    assert [machine.call(payload(2)), machine.call(payload(2))] == ["first", "second"]


def test_activity_during_a_run_is_caught_up_with_afterwards(monkeypatch):
    machine = machine_with("first", payload=True)
    machine.call(payload())
    machine.outputs["old"] = "second"
    with monkeypatch.context() as running:
        running.setattr(Lock, "acquire", lambda *_: False)
        assert (machine.call(payload(2)), len(machine.runs)) == ("first", 1)
    assert machine.call(payload(2)) == "second"


def test_each_surface_has_its_own_answer():
    machine = machine_with("for the line", payload=True)
    lines = {"left": ["{{ command.old }}"]}
    user_theme("default", {"line": {"1": lines}, "title": lines})
    machine.call(payload())
    machine.outputs["old"] = "for the title"
    assert machine.call(payload(), "--surface", "title", after=0) == "for the title"


@pytest.mark.parametrize("keys", [{}, {"colors": True}])
def test_without_payload_it_gets_nothing_and_keeps_to_its_timer(keys):
    machine = machine_with("text", **keys)
    assert [machine.call(payload(turn)) for turn in (1, 2, 3)] == ["", "text", "text"]
    assert machine.fed == [b""]


def test_the_other_commands_give_it_a_payload_and_show_plain_text(home):
    use_python(r"import json, sys; print('\033[31mgot', json.load(sys.stdin)['model']['display_name'])")
    write(home / ".claude/settings.json", "{}")
    cli("install", "--host", "claude", "--yes")
    for recorded in home.rglob("last/claude.json"):
        recorded.unlink()
    assert "command.old: not tried" in cli("doctor").stdout
    assert json.loads(cli("inspect", "--json", stdin=payload()).stdout)["command"] == {"old": "got Opus"}
    assert "got Opus" in cli("explain", stdin=payload()).stdout
    render(payload(model="Haiku"), "--host=claude")
    assert "got Haiku" in cli("preview", "--last").stdout
    assert "command.old: got Haiku" in cli("doctor").stdout


@pytest.mark.parametrize(
    ("template", "color", "line"),
    [
        ("{{ command.old }}", "truecolor", "^[1;38;2;255;0;0mred^[0m and ^[32mgreen^[0m"),
        ("{{ command.old }}", "256", "^[1;38;5;196mred^[0m and ^[32mgreen^[0m"),
        ("{{ command.old }}", "16", "^[1;31mred^[0m and ^[32mgreen^[0m"),
        ("{{ command.old }}", "none", "red and green"),
        ("{{ command.old | upper }}", "16", "^[1;31mRED^[0m AND ^[32mGREEN^[0m"),
        ("{{ command.old | replace('and', '&') }}", "16", "^[1;31mred^[0m & ^[32mgreen^[0m"),
        ("{{ command.old | shorten(11) }}", "16", "^[1;31mred^[0m and ^[32mgr…^[0m"),
        ("{{ command.old[1:9] }}", "16", "^[1;31med^[0m and ^[32mg^[0m"),
    ],
)
def test_colours_follow_the_depth_and_survive_filters(template, color, line):
    output = "^[1;38;2;255;0;0mred^(B^[m and ^]0;a title^\\^[32mgreen\n".replace("^", "\x1b")
    machine = machine_with(output, template, payload=True, colors=True)
    assert machine.call(payload(), color=color).replace("\x1b", "^") == line


def test_its_links_need_no_grant():
    linked = "\x1b]8;;https://ci.example.com/7\abuild\x1b]8;;\a"
    assert machine_with(linked, payload=True, colors=True).call(payload(), color="16") == linked


def test_colours_are_kept_only_if_asked_for():
    assert machine_with("\x1b[31mred", payload=True).call(payload(), color="16") == "red"


def test_a_colour_gives_way_on_a_fill_that_would_hide_it():
    machine = machine_with("\x1b[38;2;0;0;40mdark\x1b[38;2;255;255;0mbright", payload=True, colors=True)
    segment = {"text": "{{ command.old }}", "style": "#ffffff on #000020"}
    user_theme("default", {"look": "blocks", "line": {"1": {"left": ["old"]}}, "segment": {"old": segment}})
    line = machine.call(payload(), color="truecolor")
    assert "38;2;255;255;255;48;2;0;0;32mdark" in line
    assert "38;2;255;255;0;48;2;0;0;32mbright" in line


def test_a_change_of_colour_alone_redraws_the_line():
    machine = machine_with("\x1b[32mbuild", payload=True, colors=True)
    assert machine.call(payload(), color="16") == "\x1b[32mbuild\x1b[0m"
    machine.outputs["old"] = "\x1b[31mbuild"
    assert machine.call(payload(2), color="16") == "\x1b[31mbuild\x1b[0m"


def test_git_has_the_shared_wait_before_a_command_does(repo):
    machine = machine_with("text", "{{ command.old }} {{ git.dirty }}", payload=True)
    machine.call(repo.payload())
    assert [run.split()[0] for run in machine.runs] == ["git", "old"]
