"""Every bundled theme, palette and glyph set."""

import re
import tomllib
from functools import cache

import pytest
import wcwidth
from helpers import ROOT, captured, cells, draw, drawing, fields_of, show

from statusline_theme import engine, hosts
from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.drawing.fit import look_of
from statusline_theme.drawing.looks import Tally
from statusline_theme.drawing.segments import shortest
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme, load_glyphs
from statusline_theme.theme.library import PALETTES, THEMES, Loader

NAMES = [name for name in THEMES.bundled_names() if name != "base"]
COLORED = [name for name in PALETTES.bundled_names() if name != "terminal"]
ROLES = ("text", "muted", "accent", "ok", "warn", "danger", "info", "surface")
BARS = tomllib.loads((ROOT / "themes/glyphs/unicode.toml").read_text(encoding="utf-8"))["bars"]
each_theme = pytest.mark.parametrize("name", NAMES)


@cache
def theme(name, **appearance):
    return compile_theme(Environment(), name, appearance).valid_theme.theme


def rendered(data, scenario, width, depth="none"):
    return engine.render(scenarios()[scenario].request(data, width, {"color": depth}), Environment())


def lines(data, scenario, width, depth="none"):
    return rendered(data, scenario, width, depth).rows()


@cache
def fields_in(scenario):
    return rendered(theme("default"), scenario, 0).fields.data


def toml(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def test_the_size_of_the_collection():
    modes = [toml(ROOT / f"themes/palettes/{name}.toml")["mode"] for name in COLORED]
    assert len(NAMES) >= 16 and len(modes) >= 24 and modes.count("light") >= 8 and len(BARS) >= 8
    assert len({"\n".join(lines(theme(name, look="plain", glyphs="ascii"), "busy", 120)) for name in NAMES}) == len(
        NAMES
    )


@each_theme
def test_a_segment_of_its_own_has_a_description_for_the_editor(name):
    stock, segments = (toml(ROOT / f"themes/{file}.toml").get("segment", {}) for file in ("base", name))
    assert [key for key, segment in segments.items() if key not in stock and "description" not in segment] == []


@each_theme
def test_never_empty_and_never_too_wide(name):
    for scenario in scenarios().values():
        for width in (*range(20, 60, 3), *range(60, 201, 20)):
            rows = lines(theme(name), scenario.name, width)
            assert rows and all(row.strip() and wcwidth.width(row) <= width for row in rows), (scenario.name, width)


@each_theme
@pytest.mark.parametrize("scenario", ["busy", "first-turn", "nearly-full", "copilot"])
def test_no_segment_is_left_out_where_it_has_room(name, scenario):
    widest = rendered(theme(name), scenario, 400).drawing()
    forms = {piece.name: shortest(piece) for row in widest.rows for piece in row.pieces}
    if name == "hud":  # Its `quota` stands in for these.
        forms = {key: form for key, form in forms.items() if key not in ("five_hour", "week")}
    for width in range(76, 161, 4):
        drawn = rendered(theme(name), scenario, width).drawing()
        for row in drawn.rows:
            tally = Tally(look_of(drawn.canvas))
            for piece in row.pieces:
                if piece.shown:
                    tally.take(piece, piece.shown, 400)
            for piece in row.all_pieces:
                if not piece.shown and piece.name in forms:
                    assert not tally.take(piece, forms[piece.name], width), (piece.name, width)


def test_the_hud_adds_the_other_quotas_where_there_is_room():
    fields = with_quota(10, 80, 5) | {"git": {}, "pr": {}, "today": {}}
    assert "7d ━━━━─ 80% ↻2h00m  5h 10%  spend  5%" in drawing(theme("hud"), fields, 116).plain()[0]


@each_theme
@pytest.mark.parametrize(("glyphs", "foreign"), [("ascii", "[^ -~]"), ("unicode", "[\ue000-\U0010ffff▰▱]")])
def test_a_glyph_set_keeps_its_promise(name, glyphs, foreign):
    for look in LOOKS:
        data = theme(name, glyphs=glyphs) | {"look": look}
        for scenario in ("busy", "nearly-full", "first-turn", "quota-exhausted", "subagents", *hosts.names()):
            assert not re.search(foreign, "".join(lines(data, scenario, 200) + lines(data, scenario, 12)))


@each_theme
def test_a_stale_tree_never_passes_for_a_clean_one(name):
    fields = fields_in("first-turn")
    for width in (40, 60, 200):
        clean, dirty, stale = (
            drawing(theme(name), fields | {"git": fields["git"] | change}, width).plain()
            for change in ({}, {"dirty": True, "modified": 1}, {"stale": True})
        )
        assert stale != clean or dirty == clean


def rows_with_git(data, width, **git):
    fields = fields_in("first-turn") | {"git": {"kind": "git", "branch": "trunk", **git}}
    return "\n".join(drawing(data, fields, width).plain())


@each_theme
@pytest.mark.parametrize("glyphs", GLYPH_SETS)
def test_an_unknown_tree_has_a_mark_of_its_own(name, glyphs):
    data = theme(name, glyphs=glyphs)
    clean = {"dirty": False, "staged": 0, "modified": 0, "untracked": 0, "conflicts": 0}
    dirty = clean | {"dirty": True, "modified": 1}
    for width in (None, *range(20, 60, 2), 80, 200):
        unknown = rows_with_git(data, width)
        assert rows_with_git(data, width, stale=True) == unknown
        if "trunk" in unknown.lower():
            assert re.search(r"(?i)trunk(\?|, state unk)", unknown)
            known = [state | {"stale": stale} for state in (clean, dirty) for stale in (False, True)]
            for state in (*known, {"kind": "jj"}, {"kind": "jj", "stale": True}):
                assert not re.search(r"\?|unknown", rows_with_git(data, width, **state))
    assert ("trunk" in unknown.lower()) == (name not in ("cache", "minimal", "quiet", "quota", "spend"))


@pytest.mark.parametrize("name", ["default", "dashboard", "dense", "cache", "powerline", "retro", "vim"])
def test_tokens_show_without_a_limit(name):
    fields = fields_of(captured("claude-2.1.358-percent-of-compact-window"))
    assert "42k" in draw({"extends": name}, fields, 160).lower()
    assert "42k" in draw({"extends": name}, fields | {"context": {"tokens": 42000}}, 160).lower()
    assert "limit" not in fields_in("large-window")["context"]
    assert "84k" in "".join(lines(theme(name), "large-window", 160)).lower()


@pytest.mark.parametrize(("percent", "shown"), [({}, "ctx 42k"), ({"percent": 21}, "ctx 21% 42k")])
def test_a_subagents_context(percent, shown):
    fields = {"agents": {"all": [{"id": "a", "tokens": 42000, **percent}]}}
    (line,) = drawing(theme("default"), fields, 40, surface="subagents").plain()
    assert line.strip() == shown


def with_quota(five_hour, week, spend):
    windows = {"five_hour": ("5h", five_hour), "week": ("7d", week), "spend": ("spend", spend)}
    quota = {
        key: {"label": label, "percent": percent, "remaining": 100 - percent, "resets_in": 7200}
        for key, (label, percent) in windows.items()
    }
    return fields_in("busy") | {"quota": quota | {"tightest": max(quota.values(), key=lambda w: w["percent"])}}


@pytest.mark.parametrize("name", ["default", "powerline", "accessible", "quiet", "retro", "sentence"])
@pytest.mark.parametrize(("percents", "fullest"), [((80, 0, 9), "5h"), ((0, 80, 9), "7d"), ((0, 9, 80), "spend")])
def test_every_quota_shows_where_there_is_room_and_the_fullest_lasts(name, percents, fullest):
    fields = with_quota(*percents)
    rows = ["".join(drawing(theme(name), fields, width).plain()).lower() for width in range(20, 161, 4)]
    shown = [re.findall(r"5h|7d|spend", row) for row in rows]
    assert sorted(shown[-1]) == ["5h", "7d", "spend"]
    assert [fullest] in shown and all(labels[0] == fullest for labels in shown if labels)


def test_a_child_of_default_still_governs_the_quota():
    def drawn(**changes):
        return draw({"extends": "default", **changes}, with_quota(10, 80, 5), 200)

    assert "7d 80% ↻2h00m · 5h 10% ↻2h00m · spend 5% ↻2h00m" in drawn()
    assert not re.search("5h|7d|spend", drawn(hide=["quota"]) + drawn(segment={"quota": {"when": "value > 90"}}))
    assert "200k · Q80 · $" in drawn(segment={"quota": {"text": "Q{{ value }}"}})


def luminance(color):
    if isinstance(color, int):
        cube = [(0, 95, 135, 175, 215, 255)[(color - 16) // step % 6] for step in (36, 6, 1)]
        color = cube if color < 232 else [10 * color - 2312] * 3
    linear = [c / 255 / 12.92 if c / 255 <= 0.04045 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@cache
def colors_of(palette):
    return theme("default", palette=palette)["colors"]


@each_theme
@pytest.mark.parametrize("look", LOOKS)
def test_text_is_readable_in_every_look_and_palette(name, look):
    """On the background the floor is 3:1, less what the nearest of 256 colours loses."""
    own, checked = compile_theme(Environment(), name).valid_theme, 0
    for palette in COLORED:
        colors = (
            theme(name, palette=palette)["colors"]
            if own.tree.get("colors")
            else own.theme["colors"] | colors_of(palette)
        )
        data = own.theme | {"colors": colors, "look": look}
        views = [("busy", "truecolor"), ("nearly-full", "256"), ("quota-exhausted", "truecolor")]
        for scenario, depth in views + [("nearly-full", "truecolor")] * (look == "plain"):
            least = 4.5 if look != "plain" else 3 if depth == "truecolor" else 2.3
            drawn = [cell for line in lines(data, scenario, 140, depth) for cell in cells(line)]
            texts = [cell for cell in drawn if re.match("[^ \u2500-\u25ff\ue0b0-\ue0d7]", cell.text)]
            if look == "blocks":
                texts = [cell for cell in drawn if cell.text.strip()]
            elif look != "plain":  # in ASCII, the caps and arrows look like text
                texts = [cell for cell in texts if cell.text not in "<>/()"]
            for ink, fill in {(cell.ink, cell.fill or colors["background"]) for cell in texts}:
                darker, lighter = sorted(map(luminance, (ink, fill)))
                assert (lighter + 0.05) / (darker + 0.05) >= least, (palette, depth, ink, fill)
                checked += 1
    assert checked >= 3 * len(COLORED)


@pytest.mark.parametrize("name", COLORED)
def test_a_palette_is_complete_and_credited(name):
    palette = toml(ROOT / f"themes/palettes/{name}.toml")
    assert palette["colors"].keys() >= {*ROLES, *toml(ROOT / "themes/palettes/terminal.toml")["colors"]}
    assert palette["author"]


@pytest.mark.parametrize("name", GLYPH_SETS)
def test_a_glyph_set_has_every_glyph(name):
    glyphs = load_glyphs(Loader(Environment()), name)
    assert glyphs["icons"].keys() == toml(ROOT / "themes/glyphs/unicode.toml")["icons"].keys()
    assert glyphs["bars"].keys() == BARS.keys()
    assert not re.search("[\ufe0f\u200d]", "".join(glyphs["icons"].values()))


@pytest.mark.parametrize("style", BARS)
def test_a_bar_keeps_its_width(style):
    bars = show(f"{{% for n in range(-10, 120) %}}{{{{ n | bar(7, '{style}') }}}}|{{% endfor %}}").split("|")[:-1]
    assert {wcwidth.width(bar) for bar in bars} == {7}
    assert len(set(bars)) == 7 * (len(BARS[style]) - 1) + 1
