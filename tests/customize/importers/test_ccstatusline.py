"""ccstatusline's settings as a theme. The expected lines are as its version 2.2.30 draws such settings."""

import pytest
from helpers import NOW, sound
from helpers.importing import imported
from hypothesis import given, settings
from hypothesis import strategies as st

from statusline_theme.customize.importers.ccstatusline.catalog import UNSUPPORTED, WIDGET_TYPES
from statusline_theme.errors import UserError

FIELDS = {
    "host": {"name": "claude", "version": "2.1.0"},
    "model": {"name": "Opus 4.6", "short": "Opus 4.6", "effort": "high"},
    "session": {
        "duration": 4030,
        "api_duration": 100,
        "speed": 42,
        "vim": "INSERT",
        "compactions": 0,
        "input_tokens": 50_000,
        "cached_tokens": 40_000,
        "cache_write_tokens": 8000,
        "output_tokens": 1500,
    },
    "dir": {"path": "/home/user/code/tools/orbit", "short": "~/code/tools/orbit", "name": "orbit"},
    "context": {"percent": 37, "tokens": 74_000, "limit": 200_000, "window": 200_000},
    "cost": {"usd": 4.2},
    "cache": {"hit_percent": 80, "expires_in": 65.5},
    "quota": {
        "five_hour": {"percent": 23, "resets_in": 5920, "elapsed": 12_080, "elapsed_percent": 67.1},
        "week": {"percent": 81, "resets_in": 379_240, "resets_at": NOW, "elapsed_percent": 37.3},
    },
    "git": {
        "kind": "git",
        "branch": "fix-lexer",
        "root": "/code/orbit",
        "insertions": 31,
        "deletions": 0,
        "dirty": True,
        "staged": 2,
        "modified": 0,
        "untracked": 5,
        "conflicts": 0,
        "ahead": 6,
        "behind": 0,
    },
    "pr": {"number": 12, "label": "!12", "review": "approved"},
}
SEPARATOR = {"type": "separator"}


def widget(kind, metadata=None, **options):
    return {"type": kind, "metadata": metadata or {}, **options}


def text(words, **options):
    return widget("custom-text", customText=words, **options)


MODEL, COST, BRANCH = (widget(kind, rawValue=True) for kind in ("model", "session-cost", "git-branch"))
ABSENT = widget("session-name")


def of(*widgets, **options):
    return imported({"version": 4, "lines": [list(widgets)], **options})


def ribbon(*rows, **powerline):
    return imported({"version": 4, "lines": rows, "defaultPadding": " ", "powerline": {"enabled": True, **powerline}})


@pytest.mark.parametrize(
    ("given", "line"),
    [
        (widget("model"), "Model: Opus 4.6"),
        (widget("version"), "v2.1.0"),
        (widget("session-clock"), "Session: 1hr 7m"),
        (widget("session-cost", numberFormat={"style": "compact"}), "Cost: $4.2"),
        (widget("session-cost", numberFormat={"decimals": 3}), "Cost: $4.200"),
        (widget("vim-mode"), "v-I"),
        (widget("compaction-counter", {"hideZero": "true"}), ""),
        (widget("current-working-dir", {"fishStyle": "true"}), "cwd: ~/c/t/orbit"),
        (widget("current-working-dir", {"segments": "2", "abbreviateHome": "true"}), "cwd: ~/.../tools/orbit"),
        (widget("current-working-dir", {"segments": "5"}, rawValue=True), "/home/user/code/tools/orbit"),
        (widget("context-percentage", {"inverse": "true", "display": "slider"}), "Ctx Left: ▓▓▓▓▓▓░░░░ 63.0%"),
        (widget("context-length", numberFormat={"style": "compact"}), "Ctx: 74k"),
        (widget("context-bar"), "Context: [██████░░░░░░░░░░] 74k/200k (37%)"),
        (widget("session-usage", {"display": "slider-only", "cursor": "true"}), "Session: ▓▓░░░░│░░░"),
        (widget("weekly-usage", {"invert": "true"}), "Weekly: 19.0%"),
        (widget("block-timer"), "Block: 3hr 21m"),
        (widget("reset-timer", {"display": "slider", "invert": "true"}), "Reset ▓▓▓░░░░░░░ 32.9%"),
        (widget("weekly-reset-timer", {"compact": "true"}), "Weekly Reset: 4d9h20m"),
        (widget("weekly-reset-timer", {"hours": "true"}, rawValue=True), "105hr 20m"),
        (widget("tokens-input"), "In: 2.0k"),
        (widget("tokens-cached"), "Cached: 48.0k"),
        (widget("tokens-total"), "Total: 51.5k"),
        (widget("total-speed"), "Total: 35.0 t/s"),
        (widget("cache-read", {"cacheScopeSession": "true"}), "Cache Read: 40.0k (80.0%)"),
        (widget("cache-timer"), "Cache: 🟡 1:05"),
        (widget("git-branch", character="@", maxWidth=8), "@ fix-l…"),
        (widget("git-changes", {"symbolInsertions": "▲"}), "(▲31,-0)"),
        (widget("git-deletions", {"hide": "no-git,zero"}), ""),
        (widget("git-status"), "+?"),
        (widget("git-unstaged"), ""),
        (widget("git-conflicts", {"zeroDisplay": "clean"}), "✓"),
        (widget("git-ahead-behind"), "↑6"),
        (widget("git-worktree"), "𖠰 main"),
        (widget("git-root-dir"), "orbit"),
        (widget("git-pr"), "MR #12 APPROVED"),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_a_widget_prints_what_it_did(given, line):
    assert of(given).draw(FIELDS) == line


@pytest.mark.parametrize("metadata", [{"hideNoGit": "true"}, {"hide": "no-git, zero"}])
@pytest.mark.parametrize("kind", ["git-changes", "git-status", "git-ahead-behind", "git-clean-status"])
def test_outside_git_a_widget_says_so_unless_it_is_hidden_there(kind, metadata):
    assert of(widget(kind)).draw({}) == "(no git)"
    assert of(text("<"), widget(kind, metadata), text(">")).draw({}) == ""


@pytest.mark.parametrize("kind", ["git-changes", "git-status", "git-ahead-behind", "git-clean-status"])
def test_a_slow_git_is_neither_clean_nor_missing(kind):
    assert of(widget(kind)).draw({"git": {"kind": "git", "branch": "main"}}) == ""


def test_the_context_bar_keeps_its_tokens_where_the_limit_is_unknown():
    assert of(widget("context-bar")).draw({"context": {"tokens": 42000, "percent": 11}}).endswith("] 42k (11%)")


def test_a_figure_that_is_not_the_hosts_gives_way_with_a_note():
    result = of(widget("context-percentage-usable", rawValue=True))
    assert result.draw(FIELDS) == "37.0%"
    assert "will differ" in result.line.notes[0]
    assert result.text.startswith("# The usable context's percentage will differ")


@pytest.mark.parametrize(
    ("widgets", "options", "line"),
    [
        ([MODEL, SEPARATOR, COST, widget("separator", character=","), BRANCH], {}, "Opus 4.6 | $4.20, fix-lexer"),
        ([SEPARATOR, MODEL, SEPARATOR, ABSENT, SEPARATOR, COST, SEPARATOR], {}, "Opus 4.6 | $4.20"),
        ([MODEL, COST], {}, "Opus 4.6$4.20"),
        ([MODEL, COST], {"defaultSeparator": "-", "defaultPadding": " "}, " Opus 4.6  -  $4.20 "),
        ([MODEL, COST], {"defaultPadding": " ", "defaultPaddingSide": "left"}, " Opus 4.6 $4.20"),
        ([MODEL | {"merge": True}, COST, BRANCH], {"defaultSeparator": "|"}, "Opus 4.6$4.20 | fix-lexer"),
        (
            [MODEL | {"merge": "no-padding"}, text("/", merge="no-padding"), COST],
            {"defaultPadding": " "},
            " Opus 4.6/$4.20 ",
        ),
        ([MODEL, SEPARATOR, COST], {"version": 1, "defaultSeparator": ","}, "Opus 4.6, $4.20"),
        ([widget("model"), widget("session-cost")], {"minimalistMode": True}, "Opus 4.6$4.20"),
        ([widget("session-cost")], {"numberFormat": {"cost": {"style": "whole"}}}, "Cost: $4"),
    ],
)
def test_widgets_are_spaced_as_they_were(widgets, options, line):
    assert of(*widgets, **options).draw(FIELDS) == line


def test_settings_without_lines_have_the_default_row():
    assert imported({"flexMode": "full"}).draw(FIELDS) == "Model: Opus 4.6 | Ctx: 74.0k | ⎇ fix-lexer | (+31,-0)"


def test_a_flexible_gap_starts_the_right_side():
    assert of(MODEL, widget("flex-separator"), COST).draw(FIELDS, 20) == "Opus 4.6       $4.20"


def test_a_label_and_its_punctuation_go_with_their_widget():
    result = of(MODEL, text(" · "), text("["), COST, text("]"), text(" · "), BRANCH)
    assert result.draw(FIELDS) == "Opus 4.6 · [$4.20] · fix-lexer"
    assert result.draw(FIELDS | {"cost": {}}) == "Opus 4.6 · fix-lexer"
    assert result.theme["line"]["1"]["left"] == ["model", "cost", "git"]


def test_a_narrow_row_shortens_and_drops():
    result = of(*map(widget, ["session-cost", "model", "context-bar"]), defaultSeparator="|")
    assert result.draw(FIELDS, 15) == "Opus 4.6 | 37%"


@pytest.mark.parametrize(
    ("level", "color", "codes"),
    [
        (1, "cyan", "36"),
        (2, "cyan", "38;5;30"),
        (3, "brightBlack", "38;2;85;87;83"),
        (1, "hex:0A0B0C", "38;2;10;11;12"),
    ],
)
def test_a_colour_is_the_one_of_its_level(level, color, codes):
    result = of(MODEL | {"color": color}, colorLevel=level)
    assert result.draw(FIELDS, color="truecolor") == f"\x1b[{codes}mOpus 4.6\x1b[0m"


def test_a_stock_segments_own_colours_and_icon_are_turned_off():
    result = of(widget("context-percentage", color="ansi256:99", rawValue=True))
    assert result.draw({"context": {"percent": 95}}, color="256", glyphs="nerd") == "\x1b[38;5;99m95.0%\x1b[0m"


def test_a_label_keeps_its_own_style():
    result = of(text("M ", color="red"), MODEL | {"bold": True, "color": "blue"}, colorLevel=1)
    assert result.draw(FIELDS, color="16") == "\x1b[31mM \x1b[0m\x1b[1;34mOpus 4.6\x1b[0m"


def test_global_colours_beat_a_widgets():
    overrides = {"overrideForegroundColor": "red", "overrideBackgroundColor": "bgBlue", "globalBold": True}
    result = of(MODEL, SEPARATOR, COST, colorLevel=1, **overrides)
    assert result.draw(FIELDS, color="16") == "\x1b[1;31;44mOpus 4.6 | $4.20\x1b[0m"


def test_a_separator_can_inherit_its_colour():
    result = of(MODEL, SEPARATOR, COST, colorLevel=1, inheritSeparatorColors=True)
    assert result.draw(FIELDS, color="16").startswith("\x1b[36mOpus 4.6 | \x1b[0m")


@pytest.mark.parametrize("key", ["color", "overrideForegroundColor"])
def test_a_gradient_runs_from_its_first_colour_to_its_last(key):
    ramp = {key: "gradient:ff0000-0000ff"}
    line = of(MODEL | ramp, colorLevel=3, **ramp).draw(FIELDS, color="truecolor")
    assert line.startswith("\x1b[38;2;255;0;0mO")
    assert line.endswith("\x1b[38;2;0;0;255m6\x1b[0m")


def test_a_powerline_theme_colours_by_position_and_keeps_the_caps():
    options = {"theme": "nord", "separators": [">"], "startCaps": ["("], "continueThemeAcrossLines": True}
    result = ribbon([MODEL | {"merge": True}, COST, BRANCH], [widget("version")], **options)
    assert result.draw(FIELDS) == "( Opus 4.6  $4.20 > fix-lexer \n( v2.1.0 "
    fills = [result.theme["segment"][name]["style"].split(" on ")[1] for name in ("model", "cost", "git", "version")]
    assert fills == ["color(73)", "color(73)", "color(239)", "color(25)"]


def test_a_ribbon_points_the_way_that_it_did():
    row = [MODEL, widget("flex-separator"), COST, BRANCH]
    assert ribbon(row, theme="nord", separators=[">"]).draw(FIELDS, 31) == " Opus 4.6    $4.20 > fix-lexer "
    inverted = ribbon([MODEL, COST], theme="nord", separators=["<"], separatorInvertBackground=[True])
    assert "\x1b[38;5;239;48;5;73m<" in inverted.draw(FIELDS, color="256")


@pytest.mark.parametrize("kind", [*(name for names, _ in UNSUPPORTED for name in names[:1]), "made-up\n[evil]"])
def test_what_is_left_out_is_listed_and_has_a_comment_in_its_place(kind):
    result = of(MODEL, SEPARATOR, text("label "), widget(kind), SEPARATOR, COST)
    (gone,) = result.line.left_out()
    assert f'  "model",\n  # Left out: {gone.widget}. {gone.why}\n  "cost",' in result.text
    assert result.draw(FIELDS) == "Opus 4.6 | $4.20"


@pytest.mark.parametrize("words", ["{{ env.HOME }}", "{% if %}", "{#", "a{", 'it\'s "so" \\{', "}} %}"])
def test_text_from_the_file_stays_text(words):
    assert of(text(words)).draw() == words
    assert of(text(words, color="red"), MODEL).draw(FIELDS) == f"{words}Opus 4.6"
    assert of(BRANCH | {"rawValue": False, "character": words}).draw() == f"{words} no git"
    assert of(widget("link", {"text": words}, rawValue=True)).draw() == words


def test_escape_codes_in_text_are_dropped():
    assert of(text("\x1b[31mred\x1b]0;title\x07\ud800", color="")).draw(color="truecolor") == "red?"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("model", "'lines' is not a list"),
        ([[], {}], "row 2 of"),
        ([[MODEL, "cost"]], "widget 2 of row 1 has no 'type'"),
    ],
)
def test_rows_of_the_wrong_shape_are_named(lines, cause):
    with pytest.raises(UserError, match=cause):
        imported({"lines": lines})


def test_every_widget_compiles_and_has_a_name_of_its_own():
    result = of(*map(widget, WIDGET_TYPES), defaultSeparator="|")
    sound(result.text)
    assert len(result.theme["line"]["1"]["left"]) == len(WIDGET_TYPES)
    numbered = [name for name in result.theme["segment"] if any(map(str.isdigit, name))]
    assert numbered == ["context_2", "worktree_2"]


_ODD = st.sampled_from(["", " ", "true", "{{", "'", "slider", "progress", "3", "hex:fff", "red", "\n", 7, True, None])
_KEYS = ["display", "hide", "invert", "cursor", "segments", "symbolClean", "symbolCold", "url", "format", "absolute"]
_OPTIONS = [
    "color",
    "backgroundColor",
    "character",
    "rawValue",
    "merge",
    "customText",
    "commandPath",
    "maxWidth",
    "dim",
]
_WIDGETS = st.builds(
    lambda kind, metadata, options: widget(kind, metadata, **options),
    st.sampled_from([*WIDGET_TYPES])
    | st.sampled_from(["separator", "flex-separator", "custom-text", "custom-command"]),
    st.dictionaries(st.sampled_from(_KEYS), _ODD),
    st.dictionaries(st.sampled_from(_OPTIONS), _ODD),
)


@settings(max_examples=60)
@given(
    st.lists(_WIDGETS, max_size=8),
    st.dictionaries(st.sampled_from(["defaultSeparator", "defaultPadding", "colorLevel", "minimalistMode"]), _ODD),
    st.booleans(),
)
def test_any_options_make_a_sound_theme(widgets, options, is_powerline):
    assert "Opus 4.6" in of(MODEL, *widgets, **options, powerline={"enabled": is_powerline}).draw(FIELDS)
