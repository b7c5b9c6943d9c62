"""Importing from CCometixLine."""

import pytest
from helpers import runs, write
from helpers.importing import imported
from helpers.session import busy_session


def config(*segments, mode="plain", separator=" | "):
    return {"style": {"mode": mode, "separator": separator}, "segments": list(segments)}


def segment(name, icon="", **more):
    return {"id": name, "enabled": True, "icon": {"plain": icon, "nerd_font": "\uf07b"}, **more}


@pytest.mark.parametrize(
    ("options", "fields", "shown"),
    [
        (segment("model", "M"), {}, "M Opus 4.6"),
        (segment("model"), {"model": {"id": "claude-opus-4-6[1m]"}}, "Opus 4.6 1M"),
        (segment("directory", "{{ raw }}"), {}, "{{ raw }} orbit"),
        (segment("git", options={"show_sha": True}), {}, "fix ● ↑2 4e1d7a2"),
        (segment("git"), {"git": {"dirty": False, "ahead": 0, "behind": 1}}, "fix ✓ ↓1"),
        (segment("git"), {"git": {"dirty": False, "stale": True, "ahead": 0}}, "fix"),
        (segment("git"), {"git": {"conflicts": 1, "ahead": 0}}, "fix ⚠"),
        (segment("context_window"), {}, "42% · 84k tokens"),
        (segment("context_window"), {"context": {"tokens": 84_520}}, "42% · 84.5k tokens"),
        (segment("context_window"), {"context": {"tokens": None, "percent": None}}, "- · - tokens"),
        (segment("usage"), {}, "\U000f0aa2 23% · Sun 14:00"),
        (segment("usage"), {"quota": {"week": {"percent": 120}}}, "\U000f0aa5 23%"),
        (segment("cost"), {}, "$1.50"),
        (segment("cost"), {"cost": {"usd": None, "credits": 3}}, "3.00 credits"),
        (segment("session"), {}, "1h7m +21 -8"),
        (segment("output_style"), {"session": {"output_style": "Learning"}}, "Learning"),
    ],
)
def test_a_segment(options, fields, shown):
    assert imported(config(options)).draw(busy_session(**fields)) == shown


def test_the_icon_the_text_and_the_separator_each_have_their_colour():
    first = segment("model", colors={"icon": {"c16": 9}, "text": {"c256": 208}}, styles={"text_bold": True})
    second = segment("cost", colors={"icon": {"r": 1, "g": 2, "b": 3}, "text": {"r": 1, "g": 2, "b": 3}})
    theme = imported(config(first, segment("git", enabled=False), second, mode="nerd_font"))
    line = theme.draw(busy_session(), color="truecolor")
    assert runs(line, "ink") == [("\uf07b", 9), (" Opus 4.6", 208), (" | ", 7), ("\uf07b $1.50", (1, 2, 3))]
    assert runs(line, "attributes")[0] == ("\uf07b Opus 4.6", {1})


@pytest.mark.parametrize(("separator", "shown"), [("\ue0b0", " Opus 4.6 \ue0b0 orbit "), ("", " Opus 4.6  orbit ")])
def test_backgrounds(separator, shown):
    fills = [segment(name, colors={"background": {"c256": fill}}) for name, fill in (("model", 24), ("directory", 94))]
    theme = imported(config(*fills, separator=separator))
    assert theme.draw(busy_session()) == shown
    assert [fill for _, fill in runs(theme.draw(busy_session(), color="256"), "fill")] == [24, 94]


def test_what_has_no_counterpart_is_listed():
    line = imported(config(segment("update"), segment("weather"), segment("context_window"))).line
    assert [gone.widget for gone in line.left_out()] == ["update", "weather"]
    assert "the host's own figure" in line.notes[0]


def test_with_no_config_and_the_users_names_for_models(home):
    write(home / ".claude/ccline/models.toml", "[[models]]\npattern = 'GLM'\ndisplay_name = \"Zed's {{ 1 }}\"")
    theme = imported({}, tool="ccometixline")
    assert theme.draw(busy_session()) == "🤖 Opus 4.6 | 📁 orbit | 🌿 fix ● ↑2 | ⚡ 42% · 84k tokens"
    assert theme.draw({"model": {"id": "glm-5", "name": "x"}}).startswith("🤖 Zed's {{ 1 }} |")
