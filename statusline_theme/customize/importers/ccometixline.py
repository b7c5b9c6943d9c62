"""Imports the config of CCometixLine, which has one row of segments, each with an icon and its own colours."""

from dataclasses import replace
from pathlib import Path

from statusline_theme.customize.importers.base import Importer, ToolCommand, unused_note
from statusline_theme.customize.importers.line import LeftOut, Line, Member, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import (
    BRANCH,
    FOLDER_NAME,
    POWERLINE_ARROW,
    SESSION_COST_OR_CREDITS,
    SHORT_BRANCH,
    SHORT_FOLDER_NAME,
)
from statusline_theme.customize.importers.text import as_template, quoted, style_of
from statusline_theme.drawing.colors import BASIC_COLOR_NAMES
from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import read_settings

_COLOR_NAMES = (*BASIC_COLOR_NAMES, *[f"bright_{name}" for name in BASIC_COLOR_NAMES])
# These glyphs fill a circle in eight steps. One of them stands in for the icon of `usage`.
_SLICES = "".join(map(chr, range(0xF0A9E, 0xF0AA6)))
_GIT_STATE = "{{ ' ⚠' if git.conflicts else ' ●' if git.dirty else ' ✓' if git.dirty is false and not git.stale }}"

# The keys are the tool's ids of its segments. `icon` is the name that the user's glyph gets under `[icons]`.
_SEGMENTS = {
    "model": Segment("model", icon="model"),
    "directory": Segment("dir", [FOLDER_NAME, SHORT_FOLDER_NAME], icon="folder"),
    "git": Segment(
        "git",
        [
            BRANCH + _GIT_STATE + "{{ ' ↑' ~ git.ahead if git.ahead }}{{ ' ↓' ~ git.behind if git.behind }}",
            SHORT_BRANCH + _GIT_STATE,
        ],
        icon="branch",
    ),
    "context_window": Segment(
        "context",
        [
            "{{ context.percent | pct }} · {{ context.tokens | tokens(1) | replace('.0', '') }} tokens",
            "{{ context.percent | pct }}",
        ],
        missing="- · - tokens",
        icon="context",
    ),
    "usage": Segment(
        "five_hour",
        [
            "{{ quota.five_hour.percent | pct }} · {{ quota.week.resets_at | clock('%a %H:%M') }}",
            "{{ quota.five_hour.percent | pct }}",
        ],
        icon="quota",
    ),
    "cost": Segment("cost", [SESSION_COST_OR_CREDITS], icon="cost"),
    "session": Segment(
        "duration",
        [
            "{{ session.duration | in_units('hms', 2) }}{% if session.lines_added or session.lines_removed %}"
            " {{ ('+' ~ session.lines_added) | style('green') }}"
            " {{ ('-' ~ session.lines_removed) | style('not bold red') }}{% endif %}",
            "{{ session.duration | in_units('hms', 2) }}",
        ],
        icon="duration",
    ),
    "output_style": Segment(
        "output_style", ["{{ session.output_style }}"], icon="style", priority=20, description="The output style"
    ),
}
_NOTES = {
    "context_window": "The context is the host's own figure. CCometixLine adds the last reply, and guesses the window.",
    "usage": "The quota comes from the host, with no login or network. The week's reset shows as a weekday and time.",
}
# With no config, the tool shows these segments. Each has an icon, the icon's colour and the text's colour.
_DEFAULTS = {
    "model": ("🤖", 14, 14),
    "directory": ("📁", 11, 10),
    "git": ("🌿", 12, 12),
    "context_window": ("⚡", 13, 13),
}


class CCometixLine(Importer):
    """The importer for CCometixLine's `config.toml` and theme files."""

    title = "CCometixLine"
    command_pattern = r"(?<![\w-])(ccline|ccometixline)(\.exe)?(?![\w/\\-])"
    has_defaults = True

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the file of the theme that `--theme` names, or else the tool's `config.toml`."""
        theme = call.flag("--theme") or call.flag("-t")
        return [_folder(call) / (f"themes/{theme}.toml" if theme else "config.toml")]

    def recognizes(self, config: Options) -> bool:
        """Whether the config lists a segment that has an `id`."""
        return any(segment.string("id") for segment in config.parts("segments"))

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Convert CCometixLine's enabled segments and its style to a line."""
        # `theme` only says which preset the file was copied from.
        config.ignore("theme")
        listed = config.parts("segments") if config.has("segments") else _default_segments()
        enabled = [options for options in listed if options.is_on("enabled")]
        separator = config.string("style.separator", " | ")
        has_fills = any(_color(options.part("colors.background")) for options in enabled)
        ids = [options.string("id") for options in enabled]
        line = Line(notes=[_NOTES[name] for name in ids if name in _NOTES])
        if has_fills and separator == POWERLINE_ARROW:
            line.look = "powerline"
            line.caps = ("", "")
            line.icons |= {"powerline_left": POWERLINE_ARROW, "powerline_left_thin": " "}
        else:
            line.separator = separator
            line.separator_style = "white"
            line.padding = (1, 1) if has_fills else None
        mode = config.choice("style.mode", ("plain", "nerd_font", "powerline"), "plain")
        icon_key = "icon.plain" if mode == "plain" else "icon.nerd_font"
        line.rows = [Row([_segment(options, icon_key, line, call) for options in enabled])]
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """Return the docs' table of what each of CCometixLine's segments becomes."""
        return [
            ("`model`", "`model`, with your names from `models.toml`"),
            ("`directory`, `git`, `cost`", "`dir`, `git`, `cost`"),
            ("`context_window`", "`context`, with the host's figures"),
            ("`usage`", "`five_hour`, with the week's reset, from the payload"),
            ("`session`", "`duration`, with the lines added and removed"),
            ("`output_style`", "`session.output_style`"),
            ("`update`", "Left out"),
            ("`icon`, `colors`, `text_bold`, `style`", "`[icons]`, `style`, and `separator` or the `powerline` look"),
            ("`--theme NAME`", "That theme's file is read in place of `config.toml`"),
        ]


def _folder(call: ToolCommand) -> Path:
    """Return the tool's config folder, which does not follow `CLAUDE_CONFIG_DIR`."""
    return Path(call.environment.home, ".claude", "ccline")


def _default_segments() -> list[Options]:
    """Return the options of the segments that the tool shows when its config lists none."""
    segments = []
    for name, (icon, icon_color, text_color) in _DEFAULTS.items():
        colors = {"icon": {"c16": icon_color}, "text": {"c16": text_color}}
        segments.append(Options({"id": name, "enabled": True, "icon": {"plain": icon}, "colors": colors}))
    return segments


def _segment(options: Options, icon_key: str, line: Line, call: ToolCommand) -> Member:
    """Convert one of the tool's segments, and add its icon to the line."""
    name = options.string("id")
    if name not in _SEGMENTS:
        options.ignore("*")
        return LeftOut(name, "it is about CCometixLine's own updates" if name == "update" else "it is not known")
    segment = _SEGMENTS[name]
    forms = list(segment.text)
    icon = f"icons.{segment.icon}"
    line.icons[segment.icon] = options.string(icon_key)
    # `style.mode` chooses one of the two icons, so the other has no effect.
    options.part("icon").ignore("plain", "nerd_font")
    if name == "model":
        forms = [_model_name(call, line), "{{ model.short | shorten(20) }}"]
    elif name == "git" and options.is_on("options.show_sha"):
        forms.insert(0, forms[0] + " {{ git.commit }}")
    elif name == "usage":
        # The host sends the quota, so nothing is fetched.
        options.part("options").ignore("api_base_url", "cache_duration", "timeout")
        line.icons[segment.icon] = _SLICES
        icon += "[[quota.week.percent | default(0) // 12.6, 7] | min | int]"

    color = _color(options.part("colors.text"))
    icon_color = _color(options.part("colors.icon"))
    fill = _color(options.part("colors.background"))
    segment = replace(segment, text=forms, style=style_of(color, fill, bold=options.is_on("styles.text_bold")))
    if not line.icons[segment.icon] or (icon_color == color and name != "usage"):
        return segment

    # The key `icon` is one fixed glyph in the text's style, so any other icon becomes part of the text.
    if icon_color != color:
        icon += f" | style('{icon_color or 'text'}')"
    prefix = as_template(icon) + " "
    missing = prefix + segment.missing if segment.missing else ""
    return replace(segment, text=[prefix + form for form in forms], missing=missing, icon="")


def _model_name(call: ToolCommand, line: Line) -> str:
    """Return a template for the model's name, with the names and suffixes from the user's `models.toml`."""
    try:
        models = Options(read_settings(str(_folder(call) / "models.toml")).data)
    except UserError as error:
        models = Options({})
        line.notes.append(f"Your names for models are left out: {error}")

    def choices(key: str, text_key: str) -> list[str]:
        """Return a `TEXT if PATTERN in model.id` clause for each entry of the list under `key`."""
        return [
            f"{quoted(entry.string(text_key))} if {quoted(entry.string('pattern').lower())} in model.id | lower"
            for entry in models.parts(key)
            if entry.string("pattern")
        ]

    names = [*choices("models", "display_name"), "model.name"]
    suffixes = [*choices("context_modifiers", "display_suffix"), "' 1M' if '[1m]' in model.id | lower"]
    for entry in [*models.parts("models"), *models.parts("context_modifiers")]:
        # The host sends the size of the context window.
        entry.ignore("context_limit")
    line.notes += unused_note(models, "models.toml")
    return as_template(" else ".join(names)) + as_template(" else ".join(suffixes))


def _color(options: Options) -> str | None:
    """Return our word for a colour that is given as `c16`, `c256`, or `r`, `g` and `b`, or None if it is invalid."""
    basic = options.count("c16")
    indexed = options.count("c256")
    channels = [options.count(key) for key in ("r", "g", "b")]
    if basic is not None and basic < len(_COLOR_NAMES):
        return _COLOR_NAMES[basic]
    if indexed is not None and indexed < 256:
        return f"color({indexed})"
    if all(channel is not None and channel < 256 for channel in channels):
        return "#" + "".join(f"{channel:02x}" for channel in channels)
    return None


IMPORTER = CCometixLine()
