"""Saving, leaving, and `pick`."""

import tomllib

import pytest
from helpers import cli, config, needs_posix_files, snapshot, user_theme, write

from statusline_theme.customize.undo import undo

COMMENTED = """\
# My line
[line.1]
left = [
  "model",  # who
  "dir",  # where
]

[segment.context]  # not in use yet
thresholds = { warn = 40 }
"""


@pytest.fixture
def mine():
    config('theme = "mine"  # keep\n')
    return user_theme("mine", COMMENTED)


def chosen(home):
    return tomllib.loads((home / ".config/statusline-theme/config.toml").read_text())


def test_a_file_keeps_its_comments_and_layout(open_editor, mine):
    screen = open_editor().press("shift+right 3")
    assert '-   "' in screen.text
    assert "Saved mine." in screen.press("ctrl+s").text
    assert mine.read_text() == COMMENTED.replace(
        '"model",  # who\n  "dir",  # where', '"dir",  # where\n  "model",  # who'
    )


def test_an_added_theme_stays_as_it_is_and_the_change_outlives_its_update(open_editor, home):
    cli("add", write("acme.toml", COMMENTED), "--yes")
    cli("use", "acme")
    added = home / ".config/statusline-theme/themes/acme.toml"
    before = added.read_bytes()
    assert "Saved my-acme." in open_editor().press("shift+right ctrl+s").text
    assert added.read_bytes() == before
    assert chosen(home) == {"theme": "my-acme"}
    write("acme.toml", COMMENTED.replace("40", "30"))
    cli("update", "--yes")
    exported = tomllib.loads(cli("export", "my-acme").stdout)
    assert exported["line"]["1"]["left"] == ["dir", "model"]
    assert exported["segment"]["context"]["thresholds"]["warn"] == 30


@pytest.mark.parametrize(
    ("answer", "saved", "left"), [("enter", True, True), ("n", False, True), ("escape", False, False)]
)
def test_leaving_with_changes_asks(open_editor, mine, answer, saved, left):
    screen = open_editor().press("d ctrl+c")
    assert "Save your changes?" in screen.text
    assert mine.read_text() == COMMENTED
    screen.press(answer)
    assert (mine.read_text() != COMMENTED, screen.editor.finished) == (saved, left)


def test_leaving_without_changes_does_not_ask(open_editor, mine):
    assert open_editor().press("right - s q").editor.finished


def test_a_change_on_disk_is_kept_together_with_the_editors(open_editor, mine):
    screen = open_editor().press("d")
    mine.write_text(COMMENTED.replace("40 }", "45 }  # theirs"))
    assert "together with what had changed on disk" in screen.press("ctrl+s").text
    assert "{ warn = 45 }  # theirs" in mine.read_text()
    assert tomllib.loads(mine.read_text())["line"]["1"]["left"] == ["dir"]
    assert "nothing to undo" in screen.press("u").text


@pytest.mark.parametrize("theirs", [COMMENTED.replace('"dir"', '"path"'), "[half a"])
def test_where_both_cannot_be_had_the_editors_is_saved_beside_it(open_editor, mine, home, theirs):
    screen = open_editor().press("d")
    mine.write_text(theirs)
    assert "mine.toml has changed on disk" in screen.press("q y").text
    assert "already a theme 'default'" in screen.type("default").press("enter").text
    assert screen.press("ctrl+u").type("other").press("enter").editor.finished
    assert mine.read_text() == theirs
    assert tomllib.loads(mine.with_stem("other").read_text())["line"]["1"]["left"] == ["dir"]
    assert chosen(home) == {"theme": "other"}


def test_a_second_save_goes_to_the_same_file_and_undo_goes_on_past_it(open_editor, home):
    screen = open_editor().press("end d ctrl+s d ctrl+s")
    (path,) = (home / ".config/statusline-theme/themes").iterdir()
    assert tomllib.loads(path.read_text())["line"]["1"]["right"] == ["context"]
    assert "$1.84" in screen.press("u u ctrl+s").line[0]
    assert "line" not in tomllib.loads(path.read_text())


def test_the_undo_command_takes_a_save_back(open_editor, mine, environment):
    open_editor().press("d ctrl+s")
    undo(environment)
    assert mine.read_text() == COMMENTED


def test_a_blank_line_is_not_saved(open_editor, mine):
    screen = open_editor().press("d d q y")
    assert "the line would be empty" in screen.text
    assert (mine.read_text(), screen.editor.finished) == (COMMENTED, False)


def test_changes_survive_a_look_at_another_theme_and_are_not_dropped_unasked(open_editor, mine, home):
    screen = open_editor().press("d 2 down ctrl+s")
    assert "Drop your changes" in screen.text
    assert screen.press("enter up").line == ["orbit"]
    screen.press("down ctrl+s d")
    assert chosen(home)["theme"] != "mine"
    assert mine.read_text() == COMMENTED


def test_an_edit_for_one_host_leaves_the_others_alone(open_editor, mine, home):
    screen = open_editor(host="copilot").press("d ctrl+s")
    assert "Copilot CLI" in screen.text
    assert chosen(home) == {"theme": "mine", "host": {"copilot": {"theme": "mine-copilot"}}}
    assert mine.read_text() == COMMENTED


def test_the_separator_and_the_font(open_editor, mine, home):
    screen = open_editor().press("2 p enter").type("own").press("enter").type(" ~ ").press("enter escape f")
    assert "Do these look right?" in screen.text
    assert screen.press("up").line == ["\uf2db Opus 4.6 ~ \uf07b orbit"]
    screen.press("enter ctrl+s")
    assert tomllib.loads(mine.read_text())["separator"] == " ~ "
    assert chosen(home) == {"theme": "mine", "glyphs": "nerd"}


def test_pick_saves_only_the_config_and_can_go_back_to_the_themes_own(open_editor, home):
    config({"theme": "default", "palette": "nord", "look": "slant"})
    screen = open_editor(picking=True).press("/").type("theme minimal").press("enter l home l l end enter")
    assert screen.editor.finished
    assert chosen(home) == {"theme": "minimal", "look": "slant", "glyphs": "ascii"}
    assert not (home / ".config/statusline-theme/themes").exists()


def test_pick_changes_nothing_on_escape(open_editor, mine, home):
    before = snapshot(home / ".config")
    assert open_editor(picking=True).press("j right j escape").editor.finished
    assert snapshot(home / ".config") == before


def test_pick_mends_a_config_that_names_what_does_not_exist(open_editor, home):
    config({"theme": "gone", "palette": "gone"})
    open_editor(picking=True).press("enter")
    assert chosen(home) == {"theme": "default"}


def test_files_that_change_while_it_is_open_do_not_upset_the_screen(open_editor, mine):
    user_theme("child", 'extends = "mine"\n[line.2]\nleft = ["git"]\n')
    screen = open_editor("child")
    user_theme("child", 'extends = "mine"\n')
    mine.write_text('[line.3]\nleft = ["cost"]\n')
    assert screen.press("2 right down 1").line == ["fix-parser* ↑1", "$1.84"]
    assert "has changed on disk" in screen.text


def test_a_palette_that_the_config_already_had_stays_there(open_editor, mine, home):
    config({"theme": "mine", "palette": "nord"})
    open_editor().press("d ctrl+s")
    assert chosen(home) == {"theme": "mine", "palette": "nord"}
    assert "palette" not in mine.read_text()


def test_a_segment_that_was_made_and_then_removed_is_not_saved(open_editor, mine):
    open_editor().press("a").type("zzz").press("enter enter d n").type("git").press("enter ctrl+s")
    assert list(tomllib.loads(mine.read_text())["segment"]) == ["context"]


def test_keys_that_were_typed_past_the_end_do_nothing(open_editor, mine):
    open_editor().press("d q n ctrl+s")
    assert mine.read_text() == COMMENTED


def test_the_configs_look_can_be_cleared_without_a_change_of_theme(open_editor, mine, home):
    config({"theme": "mine", "look": "slant"})
    open_editor(picking=True).press("right right home enter")
    assert chosen(home) == {"theme": "mine"}


def test_what_use_chose_while_it_was_open_outlives_a_save_and_an_undo(open_editor, mine, home):
    screen = open_editor().press("d")
    cli("use", "--glyphs", "nerd", "--palette", "nord")
    screen.press("ctrl+s")
    assert "model" not in tomllib.loads(mine.read_text())["line"]["1"]["left"]
    assert chosen(home) == {"theme": "mine", "glyphs": "nerd", "palette": "nord"}
    screen.press("u ctrl+s")
    assert chosen(home) == {"theme": "mine", "glyphs": "nerd", "palette": "nord"}


def test_a_bundled_theme_s_edit_joins_the_theme_that_segment_made_meanwhile(open_editor, home):
    screen = open_editor().press("end d")
    cli("segment", "add", "clock")
    assert "together with what had changed on disk" in screen.press("ctrl+s").text
    (path,) = (home / ".config/statusline-theme/themes").iterdir()
    assert tomllib.loads(path.read_text())["line"]["1"] == {"left": ["...", "clock"], "right": ["context", "quota"]}


def test_a_bundled_theme_s_edit_that_conflicts_with_segment_s_is_saved_beside_it(open_editor, home):
    screen = open_editor().press("d")
    cli("segment", "add", "clock")
    assert "my-default.toml has changed on disk, and line.1.left" in screen.press("ctrl+s").text
    assert "Saved my-default-2." in screen.press("enter").text
    assert chosen(home) == {"theme": "my-default-2"}
    assert "clock" in (home / ".config/statusline-theme/themes/my-default.toml").read_text()


def test_with_a_read_only_config_the_theme_is_saved_and_later_saves_go_to_it(open_editor, home):
    config("# managed\n").chmod(0o444)
    screen = open_editor().press("end d ctrl+s")
    assert 'set theme = "my-default"' in " ".join(screen.text.split())
    screen.press("d ctrl+s")
    (path,) = (home / ".config/statusline-theme/themes").iterdir()
    assert tomllib.loads(path.read_text())["line"]["1"]["right"] == ["context"]
    assert chosen(home) == {}


def test_saving_under_no_name_asks_for_one(open_editor, mine):
    mine.chmod(0o444)
    screen = open_editor().press("d q y").press(" ".join(["backspace"] * len("mine-2"))).press("enter")
    assert "type a name for the theme" in screen.text
    assert not screen.editor.finished


def test_a_read_only_theme_is_saved_under_another_name(open_editor, mine, home):
    mine.chmod(0o444)
    screen = open_editor().press("d q y")
    assert "Save under another name" in screen.text
    assert screen.press("enter").editor.finished
    assert chosen(home) == {"theme": "mine-2"}
    assert "# not in use yet" in mine.with_stem("mine-2").read_text()


@needs_posix_files
def test_with_a_read_only_folder_a_copy_goes_to_the_home_and_replaces_nothing(open_editor, home):
    config("").parent.chmod(0o555)
    (home / "my-default.toml").write_text("# another")
    screen = open_editor().press("end d ctrl+s enter")
    assert "already exists" in " ".join(screen.text.split())
    screen.press("ctrl+u").type("~/kept.toml").press("enter")
    assert tomllib.loads((home / "kept.toml").read_text())["line"]["1"]["right"] == ["context", "quota"]
    assert (home / "my-default.toml").read_text() == "# another"


def test_work_on_a_theme_whose_parent_was_deleted_can_still_be_kept(open_editor, mine, home):
    user_theme("child", 'extends = "mine"\n')
    screen = open_editor("child").press("d")
    mine.unlink()
    screen.press("ctrl+s ctrl+u").type("~/kept.toml").press("enter")
    assert tomllib.loads((home / "kept.toml").read_text())["line"]["1"]["left"] == ["dir"]
