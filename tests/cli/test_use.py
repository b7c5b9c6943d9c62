"""The `use` command."""

import tomllib

import pytest
from helpers import cli, config, render, row, user_theme, write


def test_use_changes_only_the_choice():
    path = config('# mine\r\npalette = "nord"\r\nglyphs = "ascii" # my font\r\n\r\n[allow]\r\ngh = true\r\n')
    cli("use", "minimal", "--look", "blocks")
    text = path.read_bytes().decode()
    assert tomllib.loads(text) == {"theme": "minimal", "look": "blocks", "glyphs": "ascii", "allow": {"gh": True}}
    assert "# mine\r\n" in text and "# my font\r\n" in text


def test_use_keeps_the_comment_beside_a_choice_that_it_clears(run):
    path = config('theme = "vim"\npalette = "nord"  # easy on the eyes\nlook = "blocks"\n')
    run("use", "minimal")
    assert path.read_text(encoding="utf-8") == 'theme = "minimal"\n# palette = "nord"  # easy on the eyes\n'


def test_use_can_change_the_palette_alone():
    path = config({"theme": "vim", "look": "blocks"})
    assert "Now using vim, with palette nord, look blocks" in cli("use", "--palette", "nord").stdout
    assert tomllib.loads(path.read_text(encoding="utf-8")) == {"theme": "vim", "look": "blocks", "palette": "nord"}


def test_use_takes_a_path_and_a_host():
    write("here.toml", row(a="here"))
    cli("use", "here.toml", "--host", "copilot")
    assert [render({}, "--host", host, cwd="/") for host in ("copilot", "claude")] == ["here", "claude"]


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", ["Minimall"], "did you mean 'minimal'"),
        ("", ["minimal", "--palette", "nrod"], "did you mean 'nord'"),
        ("", ["minimal", "--look", "Plain"], "did you mean 'plain'"),
        ("", ["base"], "no rows"),
        ("theme = oops", ["minimal"], "config.toml"),
    ],
)
def test_use_refuses_and_changes_nothing(text, words, cause):
    path = config(text)
    assert cause in cli("use", *words, status=1).stderr
    assert path.read_text(encoding="utf-8") == text


PROFILES = """\
[host.claude]
theme = "vim"  # mine
reserve = 3

[host.copilot]
theme = "quiet"

[[profile]]
when = "host.name == 'copilot'"
theme = "dense"

[[profile]]
when = "dir.name == 'work'"
theme = "mine"
links = false
"""


def test_use_and_segment_say_which_profiles_still_apply(run):
    user_theme("mine", row(a="a"))
    config(PROFILES)
    for words in ("use minimal --host claude", "segment add clock --host claude"):
        (note,) = [line for line in run(*words.split()).splitlines() if line.startswith("note: ")]
        assert "the profile at config.toml:13 (dir.name == 'work')" in note
    assert run("use", "minimal").count("still applies") == 4


def test_override_clears_what_would_hide_the_choice_on_one_host_and_undo_brings_it_back(run):
    user_theme("mine", row(a="a"))
    path = config(PROFILES)
    assert run("use", "minimal", "--override", "claude").count("no longer sets theme") == 2
    kept = PROFILES.replace('theme = "vim"', '# theme = "vim"').replace('theme = "mine"', '# theme = "mine"')
    assert path.read_text(encoding="utf-8") == f'theme = "minimal"\n\n{kept}'
    config(path.read_text(encoding="utf-8") + "\n[allow]\ngh = true\n")
    run("undo")
    assert path.read_text(encoding="utf-8") == PROFILES + "\n[allow]\ngh = true\n"


def test_check_and_remove_know_of_a_profile_s_theme(run):
    user_theme("mine", row(a="{{ nope }}"))
    path = config(PROFILES)
    assert "nope" in run("check", status=1)
    run("remove", "mine", "--yes")
    assert path.read_text(encoding="utf-8") == PROFILES.replace('theme = "mine"', '# theme = "mine"')


def test_profiles_that_are_written_inline_are_left_to_the_user(run):
    path = config(text := 'profile = [{ when = "dir.name", theme = "vim" }]\n')
    assert "by hand" in run("use", "minimal", "--override", "claude", status=1)
    assert path.read_text(encoding="utf-8") == text


def test_use_previews_what_that_host_will_show():
    user_theme("mine", row("{{ host.name }}"))
    config({"look": "capsule"})
    assert cli("use", "mine", "--host", "copilot").stdout.startswith("▐copilot▌\n")
    assert render({}, "--host", "copilot") == "▐copilot▌"


def test_with_a_read_only_config_use_says_what_to_change(run):
    config({"palette": "nord"}).chmod(0o444)
    assert 'remove palette; set theme = "minimal"' in run("use", "minimal", status=1)


def test_a_read_only_config_that_names_a_theme_keeps_it_from_being_removed(run):
    path = user_theme("mine", row(a="a"))
    config({"theme": "mine"}).chmod(0o444)
    assert "read-only" in run("remove", "mine", "--yes", status=1)
    assert path.exists()
