"""`uninstall` puts back what was there, and leaves nothing of ours."""

import json
import threading
import time
from pathlib import Path

import pytest
from helpers import (
    as_the_host,
    cli,
    eventually,
    install,
    installed_command,
    needs_posix_files,
    needs_sh,
    sample,
    snapshot,
    windows_only,
    write,
)
from helpers.installing import THEIRS, diagnosis

from statusline_theme import hosts
from statusline_theme.hosts.settings import read_settings
from statusline_theme.system.environment import Environment
from statusline_theme.system.files import DRAFT
from statusline_theme.userfiles.draft import Draft

ODD = {
    "strict": '\ufeff{\r\n   "allow":["Read(//c/work/**)"] ,\r\n   "n": 1.50, "é": "\\u00e9"\r\n}',
    "comments": '// mine\n{\n\t"ui": {"a": 1}, /* why */\n\t"allow": ["Read(//c/work/**)",], // end\n}\n',
    "toml": "# mine\r\nz   = 1\r\n\r\n[ui]\r\na = 'b' # why\r\n\r\n# about the next\r\n[next]\r\n",
}


def edited(odd_text):
    """Whole values, since a word alone may also stand in the paths of our command."""
    return odd_text.replace("Read(//c/work/**)", "Read(//c/play/**)").replace("a = 'b'", "a = 'c'")


def files_in(folder):
    return {path: data for path, (data, _) in snapshot(folder).items()}


@pytest.fixture(params=hosts.every(), ids=hosts.names())
def odd_settings(request):
    host = request.param
    kind = "toml" if host.settings_name.endswith("toml") else "comments" if host.allows_comments else "strict"
    return host, write(host.settings_file(Environment()), ODD[kind]), ODD[kind]


def test_there_and_back_without_a_trace(home, odd_settings):
    host, path, text = odd_settings
    before = files_in(home)
    install(host=host.name)
    remaining = iter(path.read_bytes().decode())
    assert all(character in remaining for character in text)
    if slot := host.slots.get("line"):
        entry = read_settings(str(path), host.allows_comments).get(".".join(slot.key))
        assert entry.items() >= (slot.required | slot.defaults).items()
    assert "orbit" in as_the_host(sample(host.name), host.name, env={"PATH": ""}, cwd="/")
    problems = [found.text for found in diagnosis(host) if found.level == "problem"]
    # A busy machine can miss Kimi Code's 300 ms.
    assert [text for text in problems if "past the host's limit" not in text] == []
    cli("uninstall", "--yes")
    assert files_in(home) == before


def test_uninstall_keeps_what_changed_since(odd_settings):
    host, path, text = odd_settings
    install(host=host.name)
    write(path, edited(path.read_bytes().decode()))
    cli("uninstall", "--yes")
    assert path.read_bytes().decode() == edited(text) != text


@pytest.mark.parametrize("host", ["claude", "grok"])
def test_a_file_that_was_not_there_goes_again(home, host):
    install(host=host)
    cli("uninstall", "--yes")
    assert [path for path in home.rglob("*") if path.is_file() or host in path.name or "theme" in path.name] == []


def test_the_earlier_line_returns_to_a_file_that_has_changed(settings):
    install("--subagents")
    changed = json.loads(settings.read_text("utf-8"))
    changed["statusLine"]["padding"] = 5
    write(settings, changed | {"model": "haiku"})
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"model": "haiku", "statusLine": THEIRS | {"padding": 5}}


def test_an_entry_that_the_user_has_replaced_is_left_alone(home, settings):
    install()
    write(settings, {"statusLine": {"command": "newer"}})
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"statusLine": {"command": "newer"}}
    assert list(home.rglob("backup-*"))


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"{")])
def test_without_its_record_the_backup_says_what_was_there(home, settings, damage, again):
    install()
    damage(next(home.rglob("record.json")))
    if again:
        install()
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"model": "opus", "statusLine": THEIRS}


@pytest.mark.parametrize("again", [False, True])
@needs_posix_files
def test_the_record_and_the_chain_are_found_in_another_environment(home, settings, again):
    original = settings.read_bytes()
    (home / "link").symlink_to(settings.parent)
    install("--chain", env={"CLAUDE_CONFIG_DIR": str(home / "link"), "XDG_STATE_HOME": str(home / "state")})
    if again:
        install()
    assert as_the_host({}) == "claude\n{}"
    cli("uninstall", "--yes")
    assert settings.read_bytes() == original
    assert again or list(files_in(home)) == [settings]


def test_settings_that_have_moved_get_their_earlier_line_back(home, settings):
    original = settings.read_bytes()
    install()
    moved = settings.parent.rename(home / "moved")
    cli("uninstall", "--yes", env={"CLAUDE_CONFIG_DIR": str(moved)})
    assert files_in(home) == {moved / "settings.json": original}


def test_the_newest_backup_counts_even_if_it_repeats_an_older_one(home, settings):
    for command in "aba":
        write(settings, {"statusLine": {"command": command}})
        install()
    next(home.rglob("record.json")).unlink()
    cli("uninstall", "--yes")
    assert installed_command() == "a"


@needs_sh
def test_a_command_that_the_user_has_added_to_is_left_working(settings):
    install()
    write(settings, {"statusLine": {"command": installed_command() + "; echo"}})
    assert "edited after `install`" in cli("uninstall", "--yes", status=1).stderr
    assert as_the_host({}).count("\n") == 1


def test_every_profile_is_uninstalled_or_named(home, settings):
    work, original = {"CLAUDE_CONFIG_DIR": str(home / "work")}, settings.read_bytes()
    install()
    install(env=work)
    assert f"stays installed in {settings}" in cli("uninstall", "--yes", env=work).stdout
    assert as_the_host({}) == "claude"
    install(env=work)
    cli("uninstall", "--yes")
    assert files_in(home) == {settings: original}


def test_what_a_killed_render_left_goes_too(home, settings):
    install()
    for name in ("last/claude.json.0a1b2c3d", "last/kimi.json.new", "last-quota.json.0a1b2c3d"):
        write(home / ".local/state/statusline-theme" / name, "{}")
    cli("uninstall", "--yes")
    assert not (home / ".local/state/statusline-theme").exists()


@pytest.mark.parametrize("with_record", [True, False])
def test_what_a_killed_install_left_goes_too(home, settings, with_record):
    original = settings.read_bytes()
    install()
    record = next(home.rglob("record.json"))
    write(record.with_name(f"backup-002.json.0a1b2c3d{DRAFT}"), '{"model": "op')
    if not with_record:
        record.unlink()
    cli("uninstall", "--yes")
    assert json.loads(settings.read_bytes()) == json.loads(original)
    assert list(home.rglob(f"*{DRAFT}")) == []


def test_an_install_killed_before_its_record_leaves_no_copy_of_the_settings(home, settings):
    state = home / ".local/state/statusline-theme"
    write(state / "statusline-theme.py", "")
    write(state / f"installs/claude-0a1b2c3d/backup-001.json.0a1b2c3d{DRAFT}", settings.read_bytes())
    cli("uninstall", "--yes")
    assert not state.exists()


@windows_only
def test_uninstall_waits_for_a_render(home, settings):
    install()
    original = next(home.rglob("backup-*")).read_bytes()
    with next(home.rglob("*.bundle")).open("rb") as bundle:

        def end_the_render():
            eventually(lambda: not list(home.glob(".local/state/*/installs/*")), 60)
            time.sleep(1)
            bundle.close()

        threading.Thread(target=end_the_render).start()
        cli("uninstall", "--yes")
    assert files_in(home) == {settings: original}


@pytest.mark.parametrize(
    ("host", "before", "anchor", "comment", "after"),
    [
        (
            "opencode",
            '{"theme": "x"}',
            '"plugin": [',
            '\n// ["a", {"b": 1}],\n',
            '{"theme": "x" // ["a", {"b": 1}],\n}',
        ),
        ("copilot", "{}", '"statusLine": {', "\n    // my note", "{\n  // my note\n}"),
        ("copilot", '{\r\n\t"a": 1\r\n}', '"statusLine":', " /* why */", '{\r\n\t"a": 1\r\n\t/* why */\r\n}'),
        ("qwen", "{}", '"statusLine": {', " // deep", "{\n  // deep\n}"),
        ("codex", 'model="x"\n', "[features]\n", "# inside\n", 'model="x"\n# inside\n'),
        ("codex", 'model="x"\n', "statusline = true", " # beside", 'model="x"\n# beside\n'),
        ("codex", 'model="x"\n', "env_vars = [", " # in a list\n", 'model="x"\n# in a list\n'),
    ],
)
def test_a_comment_inside_what_install_made_stays(host, before, anchor, comment, after):
    path = write(hosts.named(host).settings_file(Environment()), before)
    install(host=host)
    write(path, path.read_bytes().decode().replace(anchor, anchor + comment))
    cli("uninstall", "--yes")
    assert path.read_bytes().decode() == after


def test_a_comment_in_an_empty_entry_outlasts_install_and_uninstall():
    path = write("~/.copilot/settings.json", '{\n  "statusLine": {\n    // "command": "old"\n  }\n}')
    install(host="copilot")
    write(path, path.read_text("utf-8") + "\n")
    cli("uninstall", "--yes")
    assert path.read_text("utf-8") == '{\n  // "command": "old"\n  "statusLine": {}\n}\n'


@pytest.mark.parametrize("host", ["codex", "kimi", "grok"])
def test_a_comment_at_the_end_of_a_toml_file_keeps_none_of_our_lines(host):
    path = write(hosts.named(host).settings_file(Environment()), 'model="x"\n')
    install(host=host)
    write(path, path.read_text("utf-8") + "\n# note\n")
    cli("uninstall", "--yes")
    assert path.read_text("utf-8") == 'model="x"\n\n# note\n'


@pytest.mark.parametrize(
    ("before", "added", "after"), [("{}\n", "// Later.\n", "{}\n// Later.\n"), ("", "\n", ""), (None, "\n", None)]
)
def test_an_edited_file_keeps_no_line_break_or_braces_of_ours(home, before, added, after):
    path = home / ".config/opencode/tui.jsonc"
    if before is not None:
        write(path, before)
    install(host="opencode")
    write(path, path.read_text("utf-8") + added)
    cli("uninstall", "--yes")
    assert (path.read_text("utf-8") if path.exists() else None) == after


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize(
    ("host", "before", "edit", "after"),
    [
        ("claude", {}, {}, {}),
        ("claude", {}, {"refreshInterval": 7}, {"refreshInterval": 7}),
        ("claude", {"refreshInterval": 10}, {}, {"refreshInterval": 10}),
        ("qwen", {}, {}, {"respectUserColors": True}),
    ],
)
def test_a_command_changed_by_hand_keeps_only_the_users_own_interval(host, before, edit, after, again):
    key = hosts.named(host).slots["line"].key
    path = write(hosts.named(host).settings_file(Environment()), "{}")

    def change(entry):
        draft = Draft(path)
        draft.set(key, (draft.get(key) or {}) | entry)
        draft.save()

    change({"type": "command", "command": "echo one", **before})
    install(host=host)
    change({"command": "echo two", **edit})
    if again:
        install(host=host)
    cli("uninstall", "--yes")
    assert Draft(path).get(key) == {"type": "command", "command": "echo two", **after}
