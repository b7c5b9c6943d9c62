"""Opening a theme to change it, and saving it."""

import tomllib
from pathlib import Path

import pytest
from helpers import config, row, snapshot, user_theme, write

from statusline_theme.authoring import history
from statusline_theme.authoring.theme_edit import ChangedOnDiskError, ThemeEdit
from statusline_theme.authoring.three_way import ConflictError
from statusline_theme.errors import UserError


def settings(environment):
    return tomllib.loads(Path(environment.config_file).read_text(encoding="utf-8"))


def with_clock(environment, **options):
    edit = ThemeEdit(environment, **options)
    edit.document.add_segment("clock")
    return edit


def test_the_first_edit_of_a_bundled_theme_makes_a_short_child_and_uses_it(environment):
    config({"theme": "minimal", "palette": "nord", "look": "blocks", "glyphs": "ascii"})
    saved = with_clock(environment).save("edit")
    assert saved.path.read_text(encoding="utf-8") == (
        'extends = "minimal"\ndescription = "My changes to minimal"\n\n[line.1]\nleft = ["...", "clock"]\n'
    )
    assert settings(environment) == {"theme": "my-minimal", "palette": "nord", "look": "blocks", "glyphs": "ascii"}
    again = ThemeEdit(environment)
    assert (again.path, again.is_new, again.has_changes) == (saved.path, False, False)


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
    assert not ThemeEdit(environment, host="copilot").is_new
    assert with_clock(environment).save("edit").notes == []


def test_a_shared_theme_in_another_folder_is_copied_for_one_host(environment):
    config({"theme": str(write("~/dotfiles/line.toml", row("model")))})
    edit = with_clock(environment, host="copilot")
    edit.save("edit")
    assert ThemeEdit(environment, host="copilot").document.rows()[1].left == ["model", "clock"]


def test_it_says_where_the_change_will_not_show(environment):
    config({"host": {"copilot": {"theme": "dense"}}})
    assert "[host.copilot]" in with_clock(environment).save("edit").notes[0]
    user_theme("spare", row("model"))
    assert "not the theme in use" in with_clock(environment, theme="spare").save("edit").notes[0]
    assert settings(environment)["theme"] == "my-default"


def test_choosing_does_what_use_does_and_writes_no_theme(environment):
    config({"palette": "nord", "look": "blocks", "glyphs": "ascii"})
    edit = ThemeEdit(environment, theme="minimal", choose=True)
    edit.chosen["look"] = "capsule"
    assert edit.appearance == {"look": "capsule", "glyphs": "ascii"}
    assert edit.save("edit").path is None
    assert settings(environment) == {"theme": "minimal", "look": "capsule", "glyphs": "ascii"}


def test_choosing_mends_a_config_that_names_no_theme(environment):
    config({"theme": "gone"})
    ThemeEdit(environment, theme="default", choose=True).save("pick")
    assert settings(environment) == {"theme": "default"}


def test_a_cleared_palette_gives_way_to_the_theme_s_own(environment):
    config({"theme": "powerline", "palette": "dracula", "look": "blocks"})
    edit = ThemeEdit(environment)
    edit.cleared.add("palette")
    assert edit.has_changes and edit.compile().sound.theme["palette"] != "dracula"
    edit.save("edit")
    assert settings(environment) == {"theme": "powerline", "look": "blocks"}


def test_a_palette_for_a_theme_that_is_not_in_use_goes_into_that_theme(environment):
    path = user_theme("spare", row("model"))
    edit = ThemeEdit(environment, theme="spare")
    edit.chosen["palette"] = "nord"
    edit.save("edit")
    assert 'palette = "nord"' in path.read_text(encoding="utf-8")
    assert not Path(environment.config_file).exists()


def test_a_theme_with_an_error_is_not_saved(environment):
    edit = ThemeEdit(environment)
    edit.document.set(("segment", "model", "text"), "{{ modle.name }}")
    with pytest.raises(UserError, match="modle"):
        edit.save("edit")
    assert snapshot(environment.config_folder) == {}


def test_nothing_stays_if_the_config_cannot_be_written(environment):
    edit = with_clock(environment)
    config("theme = oops")
    with pytest.raises(UserError, match=r"config\.toml"):
        edit.save("edit")
    assert not edit.path.exists()
    assert history.load_steps(environment) == []


def test_a_change_on_disk_is_noticed_and_both_are_kept(environment):
    path = user_theme("default", 'extends = "default"\n')
    edit = with_clock(environment)
    user_theme("default", 'extends = "default"\nseparator = " / " # by hand\n')
    with pytest.raises(ChangedOnDiskError):
        edit.save("edit")
    edit.merge_from_disk()
    edit.save("edit")
    text = path.read_text(encoding="utf-8")
    assert '" / " # by hand' in text and "clock" in text


def test_an_edit_that_conflicts_can_be_saved_under_another_name(environment):
    path = user_theme("mine", row("model"))
    edit = with_clock(environment, theme="mine")
    by_hand = user_theme("mine", row("dir")).read_bytes()
    with pytest.raises(ConflictError, match=r"line\.1\.left"):
        edit.merge_from_disk()
    edit.rename("other")
    assert "clock" in edit.save("edit").path.read_text(encoding="utf-8")
    assert path.read_bytes() == by_hand
