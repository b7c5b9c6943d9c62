"""Opening a theme to change it, and saving it."""

import tomllib
from pathlib import Path

import pytest
from helpers import config, row, snapshot, user_theme, write

from statusline_theme.customize import history
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.three_way import ConflictError
from statusline_theme.errors import UserError


def settings(environment):
    return tomllib.loads(Path(environment.config_file).read_text(encoding="utf-8"))


def with_clock(environment, **options):
    session = EditSession(environment, **options)
    session.change(lambda document: document.add_segment("clock"))
    return session


def test_the_first_edit_of_a_bundled_theme_makes_a_short_child_and_uses_it(environment):
    config({"theme": "minimal", "palette": "nord", "look": "blocks", "glyphs": "ascii"})
    saved = with_clock(environment).save("edit")
    assert saved.path.read_text(encoding="utf-8") == (
        'extends = "minimal"\ndescription = "My changes to minimal"\n\n[line.1]\nleft = ["...", "clock"]\n'
    )
    assert settings(environment) == {"theme": "my-minimal", "palette": "nord", "look": "blocks", "glyphs": "ascii"}
    again = EditSession(environment)
    assert (again.open().path, again.open().is_new, again.has_changes) == (saved.path, False, False)


def test_a_name_that_is_taken_is_not_written_over(environment):
    earlier = user_theme("my-default", "# mine")
    assert with_clock(environment).save("edit").theme == "my-default-2"
    assert earlier.read_text(encoding="utf-8") == "# mine"


def test_a_change_for_one_host_leaves_the_shared_theme_alone(environment):
    shared = user_theme("mine", row("model"))
    config({"theme": "mine"})
    before = shared.read_bytes()
    with_clock(environment, host="copilot").save("edit")
    assert shared.read_bytes() == before
    assert settings(environment) == {"theme": "mine", "host": {"copilot": {"theme": "mine-copilot"}}}
    assert not EditSession(environment, host="copilot").open().is_new
    assert with_clock(environment).save("edit").notes == []


def test_a_shared_theme_in_another_folder_is_copied_for_one_host(environment):
    config({"theme": str(write("~/dotfiles/line.toml", row("model")))})
    edit = with_clock(environment, host="copilot")
    edit.save("edit")
    assert EditSession(environment, host="copilot").document.rows()[1].left == ["model", "clock"]


def test_it_says_where_the_change_will_not_show(environment):
    config({"host": {"copilot": {"theme": "dense"}}})
    assert "[host.copilot]" in with_clock(environment).save("edit").notes[0]
    user_theme("spare", row("model"))
    assert "not the theme in use" in with_clock(environment, theme="spare").save("edit").notes[0]
    assert settings(environment)["theme"] == "my-default"


def test_choosing_writes_no_theme(environment):
    config({"palette": "nord", "look": "blocks", "glyphs": "ascii"})
    session = EditSession(environment)
    session.choose({"theme": "minimal", "palette": None, "look": "capsule"})
    assert session.save("use").path is None
    assert settings(environment) == {"theme": "minimal", "look": "capsule", "glyphs": "ascii"}


def test_a_cleared_palette_gives_way_to_the_theme_s_own(environment):
    config({"theme": "powerline", "palette": "dracula", "look": "blocks"})
    session = EditSession(environment)
    session.choose({"palette": None})
    assert session.has_changes and session.compilation().valid_theme.theme["palette"] != "dracula"
    session.save("edit")
    assert settings(environment) == {"theme": "powerline", "look": "blocks"}


def test_a_palette_for_a_theme_that_is_not_in_use_goes_into_that_theme(environment):
    path = user_theme("spare", row("model"))
    session = EditSession(environment, theme="spare")
    session.choose({"palette": "nord"})
    session.save("edit")
    assert 'palette = "nord"' in path.read_text(encoding="utf-8")
    assert not Path(environment.config_file).exists()


def test_the_palette_of_a_theme_that_was_chosen_meanwhile_is_not_cleared(environment):
    path = user_theme("mine", row("model"))
    config({"theme": "mine"})
    session = with_clock(environment)
    session.choose({"palette": "dracula"})
    config({"theme": "dense", "palette": "nord"})
    assert "not the theme in use" in session.save("edit").notes[0]
    assert 'palette = "dracula"' in path.read_text(encoding="utf-8")
    assert settings(environment) == {"theme": "dense", "palette": "nord"}


def test_a_theme_with_an_error_is_not_saved(environment):
    session = EditSession(environment)
    with session.editing() as document:
        document.set(("segment", "model", "text"), "{{ modle.name }}")
    with pytest.raises(UserError, match="modle"):
        session.save("edit")
    assert snapshot(environment.config_folder) == {}


def test_a_save_that_meets_a_broken_config_writes_nothing_and_can_be_repeated(environment):
    session = with_clock(environment)
    config("theme = oops")
    with pytest.raises(UserError, match=r"config\.toml"):
        session.save("edit")
    assert not session.open().path.exists()
    assert history.load_steps(environment) == []
    config("")
    assert session.save("edit").is_in_use


def test_two_changes_that_break_the_line_together_are_not_merged(environment):
    path = user_theme("default", '[line.1]\nleft = ["model"]\n\n[segment.hi]\ntext = "hi"\n')
    session = EditSession(environment)
    session.change(lambda document: document.add_segment("hi"))
    theirs = user_theme("default", '[line.1]\nleft = ["model"]\n').read_bytes()
    with pytest.raises(UserError, match="together break the line"):
        session.save("edit")
    assert path.read_bytes() == theirs


def test_another_theme_that_has_taken_the_new_name_is_left_alone(environment):
    session = with_clock(environment)
    theirs = user_theme("my-default", 'extends = "dense"\n')
    with pytest.raises(ConflictError, match="another theme"):
        session.save("edit")
    assert theirs.read_text(encoding="utf-8") == 'extends = "dense"\n'


def test_a_theme_saved_under_another_name_keeps_its_line_where_its_parent_is_out_of_reach(environment):
    write("~/dotfiles/parent.toml", row("model"))
    config({"theme": str(write("~/dotfiles/line.toml", 'extends = "parent.toml"\n'))})
    with_clock(environment).save("edit", new_name="other")
    assert settings(environment) == {"theme": "other"}
    assert EditSession(environment).document.rows()[1].left == ["model", "clock"]


def test_a_theme_that_was_written_while_a_question_stood_is_not_replaced(environment):
    session = EditSession(environment)
    session.put_theme("acme", "# downloaded")
    theirs = user_theme("acme", "# mine")
    with pytest.raises(UserError, match="has changed meanwhile"):
        session.save("add")
    assert theirs.read_text(encoding="utf-8") == "# mine"


def test_a_grant_joins_a_config_that_was_changed_while_a_question_stood(environment):
    session = EditSession(environment)
    session.config.set(("allow", "gh"), True)
    config({"glyphs": "nerd"})
    session.save("import")
    assert settings(environment) == {"glyphs": "nerd", "allow": {"gh": True}}


def test_undo_after_a_saved_choice_does_not_take_back_a_hand_edit_of_the_theme(environment):
    user_theme("default", row("model"))
    session = EditSession(environment)
    session.open()
    session.choose({"glyphs": "ascii"})
    user_theme("default", row("dir"))
    session.save("edit")
    with pytest.raises(UserError, match="nothing to undo"):
        session.undo()
