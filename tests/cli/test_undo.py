"""The `undo` command."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import ROOT, config, needs_posix_files, row, user_theme, write

from statusline_theme.customize import history


@pytest.fixture
def folder(environment):
    return Path(environment.config_folder)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.toml")}


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def data(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("start", [None, '\ufeff# mine\r\npalette = "nord" # dark\r\n'])
def test_each_undo_goes_one_change_back_byte_for_byte(run, folder, start):
    if start:
        config(start)
    states = []
    for words in ("use minimal", "segment add week", "segment set dir style ok --host copilot", "use dense"):
        states.append((words, contents(folder)))
        run(*words.split())
    assert [line[18:] for line in run("undo", "--list").splitlines()] == [words for words, _ in reversed(states)]
    for words, state in reversed(states):
        assert f"Took back: {words}" in run("undo")
        assert contents(folder) == state
    assert "nothing to undo" in run("undo", status=1)


def test_it_shows_the_line_of_the_host_that_was_changed(run):
    run("segment", "remove", "model", "--host", "copilot")
    assert run("undo").startswith("GPT")


def test_a_later_hand_edit_of_a_theme_is_kept(run):
    path = user_theme("default", '[line.1]\nleft = ["model"]\n')
    run("segment", "add", "clock")
    append(path, '\n# by hand\n[segment.model]\nstyle = "ok"\n')
    assert "is kept" in run("undo")
    assert (
        path.read_text(encoding="utf-8") == '[line.1]\nleft = ["model"]\n\n# by hand\n[segment.model]\nstyle = "ok"\n'
    )


def test_a_grant_added_by_hand_outlives_the_config_that_use_made(run, folder):
    run("use", "minimal")
    append(folder / "config.toml", "[allow]\ngh = true\n")
    run("undo")
    assert data(folder / "config.toml") == {"allow": {"gh": True}}


def test_a_new_theme_that_was_then_edited_stays_in_use(run, folder):
    run("segment", "add", "clock")
    append(theme := folder / "themes/my-default.toml", '\n[segment.dir]\nstyle = "ok"\n')
    run("undo")
    assert "line" not in data(theme) and data(theme)["segment"] == {"dir": {"style": "ok"}}
    assert data(folder / "config.toml") == {"theme": "my-default"}


def test_a_new_theme_that_another_extends_stays(run, folder):
    run("segment", "add", "clock")
    user_theme("child", {"extends": "my-default"})
    run("undo")
    assert list(data(folder / "themes/my-default.toml")) == ["extends", "description"]


def test_an_imported_theme_that_was_then_edited_stays(run, folder):
    run("import", write("peer.json", {"lines": [[{"type": "model"}]]}), "--name", "theirs", "--yes")
    path = folder / "themes/theirs.toml"
    append(path, "# by hand\n")
    edited = path.read_bytes()
    run("undo")
    assert contents(folder) == {"themes/theirs.toml": edited}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"bold"', '"ok"', "segment.model.style was changed there too"),
        ('"bold"', '"bold', "not valid TOML"),
    ],
)
def test_it_refuses_where_a_hand_edit_would_be_lost_and_can_skip_that(run, folder, old, new, cause):
    path = user_theme("default", row("model"))
    run("use", "--look", "blocks")
    run("segment", "set", "model", "style", "bold")
    write(path, path.read_text(encoding="utf-8").replace(old, new))
    before = contents(folder)
    assert cause in run("undo", status=1)
    run("undo", "--skip")
    assert contents(folder) == before
    run("undo")
    assert contents(folder) == {"themes/default.toml": before["themes/default.toml"]}


def test_a_comment_added_to_the_changed_line_outlives_the_change(run):
    path = user_theme("default", row("model"))
    run("segment", "set", "model", "style", "bold")
    write(path, path.read_text(encoding="utf-8").replace('"bold"', '"bold" # stands out'))
    run("undo")
    assert '# style = "bold" # stands out' in path.read_text(encoding="utf-8")


def test_it_refuses_to_break_the_line(run, folder):
    path = user_theme("default", row("model"))
    run("segment", "add", "hello", "--text", "hello")
    append(path, '\n[line.2]\nleft = ["hello"]\n')
    before = contents(folder)
    assert "unknown segment 'hello'" in run("undo", status=1)
    assert contents(folder) == before


def test_it_does_not_choose_a_theme_that_is_gone(run):
    path = user_theme("mine", row("model"))
    run("use", "mine")
    run("use", "minimal")
    path.unlink()
    assert "unknown theme 'mine'" in run("undo", status=1)


@needs_posix_files
def test_files_that_were_moved_to_dotfiles_are_not_deleted_there(run, folder, home):
    run("segment", "add", "clock")
    for path in (folder / "config.toml", folder / "themes/my-default.toml"):
        path.symlink_to(path.rename(home / path.name))
    run("undo")
    assert data(home / "config.toml") == {} and "line" not in data(home / "my-default.toml")


def test_a_copy_of_the_home_does_not_change_the_first(run, folder, home, monkeypatch):
    run("use", "minimal")
    shutil.copytree(folder, home / "other/statusline-theme")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "other"))
    assert "nothing to undo" in run("undo", status=1)


def test_a_damaged_history_stops_no_change_and_a_newer_one_is_not_written_over(run, environment):
    path = write(Path(environment.state.folder, history.FILE_NAME), "{")
    run("use", "minimal")
    run("undo")
    write(path, {"version": history.FORMAT_VERSION + 1})
    assert "newer" in run("use", "minimal", status=1)


def test_lines_that_would_land_under_another_table_are_put_back_by_key(run):
    path = user_theme("default", '[line.1]\nleft = ["git"]\n[segment.git]\nicon = "pr"\nstyle = "ok"\n')
    run("segment", "reset", "git", "style")
    write(path, path.read_text(encoding="utf-8").replace("[segment.git]", "[segment.dir]"))
    run("undo")
    assert data(path)["segment"] == {"dir": {"icon": "pr"}, "git": {"style": "ok"}}


def test_it_brings_back_a_theme_that_add_replaced(run, folder):
    run("add", write("acme.toml", row("model")), "--yes")
    run("use", "acme")
    run("segment", "add", "clock")
    with_clock = contents(folder)
    assert "undo" in run("add", write("acme.toml", row("dir")), "--yes", "--force")
    assert contents(folder) != with_clock
    run("undo")
    assert contents(folder) == with_clock


@pytest.mark.parametrize("content", [b"# mine\n[line.1]\nleft = ['dir']\n", b"# caf\xe9, and no theme"])
def test_it_brings_back_a_theme_that_remove_deleted(run, folder, content):
    user_theme("mine", content)
    config('theme = "mine"  # the best\n')
    before = contents(folder)
    run("remove", "mine", "--yes")
    assert list(contents(folder)) == ["config.toml"]
    run("undo")
    assert contents(folder) == before


def test_it_does_not_write_a_removed_theme_over_a_new_one(run):
    user_theme("mine", row("model"))
    run("remove", "mine", "--yes")
    path = user_theme("mine", "# new\n")
    assert "there is a new" in run("undo", status=1)
    assert path.read_text(encoding="utf-8") == "# new\n"


@needs_posix_files
@pytest.mark.parametrize("words", ["add acme.toml --yes --force", "remove acme --yes"])
def test_it_brings_back_a_link_to_dotfiles(run, folder, home, words):
    write("acme.toml", row("model"))
    link = user_theme("acme", row("dir"))
    link.symlink_to(link.rename(home / "mine.toml"))
    run(*words.split())
    assert not link.is_symlink()
    run("undo")
    assert link.readlink() == home / "mine.toml"
    assert data(link) == row("dir")


@pytest.fixture
def history_file(environment):
    return Path(environment.state.folder, history.FILE_NAME)


@pytest.mark.parametrize(
    "secret",
    [
        '[command.a]\nrun = ["a", "--token", "tok_1"]\n',
        "command = { a = { run = ['a', 'theme = \"tok_1\"'] } }\n",
        '[command.a]\nrun = ["sh", "-c", """\nA=\\"""\nB=tok_1 a"""]\n',
        "# it's tok_1\n",
        'palette = "nord"  # tok_1\n',
    ],
)
def test_nothing_secret_of_the_config_is_kept_and_undo_does_not_bring_it_back(run, history_file, secret):
    path = config(f'theme = "vim"\n{secret}')
    run("use", "minimal")
    assert "tok_1" not in history_file.read_text(encoding="utf-8")
    config(path.read_text(encoding="utf-8").replace("tok_1", "gone"))
    run("undo")
    assert data(path) == tomllib.loads(f'theme = "vim"\n{secret}'.replace("tok_1", "gone"))
    assert "tok_1" not in path.read_text(encoding="utf-8") and "gone" in path.read_text(encoding="utf-8")


def test_an_imported_command_is_not_kept_yet_undo_takes_it_out(run, folder, history_file):
    widget = {"type": "custom-command", "commandPath": "TOKEN=tok_1 weather"}
    run("import", write("peer.json", {"lines": [[widget]]}), "--yes", "--commands")
    assert b"tok_1" in contents(folder)["config.toml"]
    assert "tok_1" not in history_file.read_text(encoding="utf-8")
    run("undo")
    assert contents(folder) == {}


@pytest.fixture
def format_1(folder, home, history_file):
    """What version 0.2.0 left after `use minimal` and two `segment` commands. Gives the config from before those."""
    fixture = ROOT / "tests/fixtures/history-1"
    for path in (fixture / "config").rglob("*.toml"):
        write(folder / path.relative_to(fixture / "config"), path.read_text(encoding="utf-8"))
    write(history_file, (fixture / "history.json").read_text(encoding="utf-8").replace("@HOME@", home.as_posix()))
    return json.loads(history_file.read_bytes())["steps"][0]["files"][0]["before"]


def test_a_history_of_format_1_is_undone_to_its_start(run, folder, format_1):
    for words in ("segment set dir style ok --host copilot", "segment add clock", "use minimal"):
        assert f"Took back: {words}" in run("undo")
    assert contents(folder) == {"config.toml": format_1.encode()}


def test_the_next_change_takes_the_secrets_out_of_a_history_of_format_1(run, folder, history_file, format_1):
    path = folder / "config.toml"
    config(re.sub(r"tok_\w+", "gone", path.read_text(encoding="utf-8")))
    run("use", "--look", "blocks")
    assert "tok_" not in history_file.read_text(encoding="utf-8")
    for _ in range(4):
        run("undo")
    assert contents(folder) == {"config.toml": re.sub(r"tok_\w+", "gone", format_1).encode()}
