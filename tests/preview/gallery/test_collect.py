"""Building the gallery. It needs no browser."""

import pytest
from helpers import config, render, row, sound, user_theme, write
from helpers.themes import drawing

from statusline_theme.customize.export import exported
from statusline_theme.preview.gallery.collect import collect
from statusline_theme.preview.gallery.dependencies import distinct_widths
from statusline_theme.preview.gallery.layouts import WIDTHS
from statusline_theme.theme.library import THEMES


@pytest.mark.xdist_group("gallery")
def test_it_is_small_and_warns_of_what_is_broken(built):
    path, warnings = built
    assert path.stat().st_size < 5_000_000
    assert "the theme broken is broken: broken.toml:3: unknown segment 'modle'" in warnings
    assert "left out the palette partial" in warnings
    assert "left out the theme wow!.toml: rename it" in warnings
    assert str(path.parent) not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("template", "firsts"),
    [
        ("{{ dir.name }}", [20]),
        ("{{ dir.name if git.dirty and 60 <= width < 80 }}", [20, 60, 80]),
        ("{{ dir.name | shorten([width // 50, 3] | min) }}", [20, 50, 100, 150]),
        ("{{ dir.name if width == 67 }}", [20, 67, 68]),
        ("{{ dir.name if width > context.percent }}", list(WIDTHS)),
        ("{{ 'a' | style('red' if width > 99 else 'blue') }}", [20, 100]),
    ],
)
def test_a_segment_is_evaluated_only_at_the_widths_that_it_can_tell_apart(template, firsts):
    theme = sound(row(template))
    assert distinct_widths(theme["surfaces"]["line"]["lines"], WIDTHS, drawing(theme).canvas) == firsts


@pytest.mark.parametrize(
    ("file_name", "cause"),
    [
        ("Loud.TOML", "single .toml"),
        ("a.toml.txt", "single .toml"),
        ("a.toml.toml", "single .toml"),
        ("base.toml", "bundled base"),
    ],
)
def test_it_warns_of_a_file_that_is_no_theme_by_its_name(environment, home, file_name, cause):
    for name in (file_name, "._mine.toml", "notes.md"):
        write(home / ".config/statusline-theme/themes" / name, row("model"))
    [warning] = collect(environment, THEMES.user_names(environment), exported)[1]
    assert warning.startswith(f"left out the theme {file_name}: ")
    assert cause in warning


def test_a_bundled_theme_is_not_the_users_for_an_unreadable_file_of_its_name(environment, home):
    (home / ".config/statusline-theme/themes/minimal.toml").mkdir(parents=True)
    data, warnings = collect(environment, ["minimal"], exported)
    assert not data["themes"][0]["yours"]
    assert warnings == ["left out the theme minimal.toml: it is a folder, so the bundled one is used"]


def test_themes_share_a_segment_only_if_it_reads_the_same_of_them(environment):
    shared = row("{{ vars.word | style(host.name) }}")
    changes = {
        "first": {"vars": {"word": "a"}},
        "unread": {"vars": {"word": "a", "other": 1}, "colors": {"other": "red"}},
        "word": {"vars": {"word": "b"}},
        "colour": {"vars": {"word": "a"}, "colors": {"claude": "red"}},
    }
    for name, keys in changes.items():
        user_theme(name, shared | keys)
    themes = collect(environment, changes, exported)[0]["themes"]
    first, unread, word, colour = (theme["layouts"]["unicode"]["rows"] for theme in themes)
    assert first == unread
    assert first not in (word, colour)


def test_it_opens_on_the_last_host_to_call_with_that_hosts_glyphs(environment):
    config({"host": {"qwen": {"glyphs": "ascii"}}})
    user_theme("mine", row(a="a"))
    assert [collect(environment, ["mine"], exported)[0][key] for key in ("firstHost", "firstGlyphs")] == [
        "claude",
        None,
    ]
    render({"session_id": "s"}, "--host", "qwen")
    assert [collect(environment, ["mine"], exported)[0][key] for key in ("firstHost", "firstGlyphs")] == [
        "qwen",
        "ascii",
    ]
