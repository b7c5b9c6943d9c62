"""Declares the keys of a theme and of a palette. The checks, the schemas and the key reference come from here."""

from statusline_theme.drawing import GLYPH_SETS, LOOKS
from statusline_theme.userfiles.shapes import Anything, Array, Choice, Either, Flag, Key, Number, Table, Text

FORMAT_VERSION = 1
LONGEST_REASON = 300

SHORT = Text(longest=200)
_CONDITION = Either(Text(), Flag())
_COLORS = Table(
    others=Either(SHORT, Number(0, 255, whole=True)),
    other_names=(r"[A-Za-z][A-Za-z0-9_-]*", "a colour's name: use letters, digits, _ and -"),
    removable=True,
)
_PADDING = Number(0, 20, whole=True)
_ENTRIES = Array(Either(Text(), Array(Text())))

ABOUT = {
    "schema": Key(Number(1, 10**6, whole=True), "The format's version; 1 if left out"),
    "name": Key(SHORT, "A display name. Not inherited"),
    "description": Key(Text(longest=1000), "One line for `list` and the gallery. Not inherited"),
    "author": Key(SHORT, "Who made it. Not inherited"),
}

LINE = Table(
    {
        "left": Key(_ENTRIES, 'Segment names, inline templates, groups (nested arrays) and `"..."` for the parent\'s'),
        "right": Key(_ENTRIES, "The same, ending on the row's last cell"),
        "when": Key(_CONDITION, "An expression; the row shows only when it is true"),
        "filler": Key(SHORT, "A character to repeat between `left` and `right`, such as `─`. Default a space"),
        "overflow": Key(
            Choice("fit", "wrap"), "`fit` (default) drops what does not fit; `wrap` continues on a new row"
        ),
    },
    removable=True,
)

RULE = Table({"when": Key(_CONDITION, "An expression", True), "style": Key(SHORT, "The style while it is true", True)})

SEGMENT = Table(
    {
        "description": Key(SHORT, "What it shows, for `list segments` and the editor"),
        "text": Key(Either(Text(), Array(Text(), needs_one=True)), "A template, or its forms from longest to shortest"),
        "missing": Key(Text(), "A template shown when no form has its data. Without it the segment disappears"),
        "value": Key(Text(), "An expression for the thresholds, known as `value` in the other keys"),
        "each": Key(Text(), "An expression for a list, such as `quota.all`: one segment for each `item`"),
        "stack": Key(Flag(), "`true` puts each further `item` of `each` on a row of its own, under the first"),
        "when": Key(_CONDITION, "An expression; the segment shows only when it is true"),
        "icon": Key(SHORT, "A glyph's name, drawn before the text. An empty glyph takes no space"),
        "style": Key(SHORT, "Style words: `bold accent`, `#ff8800 on surface`"),
        "thresholds": Key(
            Table(others=Number(), removable=True),
            "Style = number. The highest number that `value` has reached gives the style, known as `level`",
        ),
        "rules": Key(Array(RULE), "`{ when, style }` tables. The first true one goes on top of style and thresholds"),
        "link": Key(Text(), "A template for a link. If its data is absent, the text shows unlinked"),
        "joiner": Key(SHORT, "Text before it in a group, in place of the theme's `joiner`"),
        "priority": Key(Number(), "Higher survives longer. Default 50"),
        "urgent": Key(_CONDITION, "An expression; while it is true, the segment is kept before any that is not urgent"),
    },
    removable=True,
)

_REASON = Text(longest=LONGEST_REASON)
_REASONS = Table(others=_REASON, removable=True)

NEEDS = Table(
    {
        "env": Key(_REASONS, "Why it reads each variable"),
        "links": Key(_REASONS, "Why it links to each host"),
        "command": Key(_REASONS, "What each command is to print"),
        "gh": Key(_REASON, "Why it looks up pull requests"),
    },
    removable=True,
)

APPEARANCE = {
    "palette": Key(SHORT, "Colours by role. A theme's default is `terminal`, the terminal's own 16"),
    "glyphs": Key(
        Choice(*GLYPH_SETS), "`unicode` (a theme's default; needs no special font), `nerd`, `emoji` or `ascii`"
    ),
    "look": Key(Choice(*LOOKS), "`plain` (a theme's default), `powerline`, `slant`, `capsule` or `blocks`"),
}

THEME = Table(
    {
        **ABOUT,
        "extends": Key(SHORT, "A theme's name, or a `.toml` file in the same folder. Default `base`"),
        **APPEARANCE,
        "separator": Key(SHORT, "Text between segments in the plain look. Default from the glyph set"),
        "joiner": Key(SHORT, "Text between the segments of a group. Default a space"),
        "separator_style": Key(
            SHORT, "Style words for those two and a row's `filler`, or `previous` for the segment's. Default `muted`"
        ),
        "padding": Key(
            Either(_PADDING, Table({"left": Key(_PADDING, "Before"), "right": Key(_PADDING, "After")})),
            "Cells on each side of a segment or group, inside its fill; or `{ left, right }`. Default by the look",
        ),
        "arrows": Key(
            Choice("inward", "right", "left"), "Where a ribbon's arrows point. Default `inward`, to the row's middle"
        ),
        "caps": Key(
            Table({"start": Key(SHORT, "Before the first fill"), "end": Key(SHORT, "After the last")}, removable=True),
            "`{ start, end }`: the glyphs at a ribbon's two ends. Default an arrow where it points, and none behind",
        ),
        "hide": Key(Array(SHORT), "Segments to leave out of every line; adds to the parent's. `cost` hides all money"),
        "colors": Key(_COLORS, "Colours to override or add"),
        "icons": Key(Table(others=SHORT, removable=True), "Glyphs to override or add"),
        "vars": Key(Table(others=Anything()), "The theme's own constants"),
        "needs": Key(NEEDS, "The reason for each grant that it needs, for `add` to show. It grants nothing"),
        "line": Key(
            Table(others=LINE, other_names=(r"0|[1-9][0-9]{0,3}", "a row's number: write [line.1]"), removable=True),
            "The rows, `[line.1]`, `[line.2]` and so on",
        ),
        "segment": Key(Table(others=SEGMENT, removable=True), "`[segment.NAME]` defines or changes a segment"),
        "subagent": Key(LINE, "Claude Code's row for each subagent, which reads `task`"),
        "title": Key(LINE, "Antigravity's window title"),
    },
    belongs=dict.fromkeys(("left", "right"), "put it under [line.1]")
    | dict.fromkeys(("allow", "command", "alert"), "only the user's config.toml can hold that"),
    removable=True,
)

PALETTE = Table(
    {
        **ABOUT,
        "source": Key(SHORT, "Where the colours come from"),
        "license": Key(SHORT, "Their licence"),
        "extends": Key(SHORT, "The palette that supplies the colours left out. Default `terminal`"),
        "mode": Key(Choice("dark", "light"), "The kind of terminal background that it is made for"),
        "colors": Key(_COLORS, "The roles, the 16 ANSI names, `background`, and any others"),
    }
)
