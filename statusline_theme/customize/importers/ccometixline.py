"""CCometixLine: one row of segments, each with an icon and its own colours."""

from dataclasses import replace
from pathlib import Path

from statusline_theme.customize.importers.base import Call, Importer, unused_note
from statusline_theme.customize.importers.line import LeftOut, Line, Member, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import quoted, shown, style_of
from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import read_settings

_ARROW = "\ue0b0"
_BASIC_COLORS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_COLOR_NAMES = (*_BASIC_COLORS, *[f"bright_{name}" for name in _BASIC_COLORS])
# A circle in eight steps, which stands in for the icon of `usage`.
_SLICES = "".join(map(chr, range(0xF0A9E, 0xF0AA6)))
_GIT_STATE = "{{ ' ⚠' if git.conflicts else ' ●' if git.dirty else ' ✓' if git.dirty is false and not git.stale }}"

# By the tool's id. `icon` is the name that the user's glyph gets.
_SEGMENTS = {
    "model": Segment("model", icon="model"),
    "directory": Segment("dir", ["{{ dir.name | shorten(40) }}", "{{ dir.name | shorten(16) }}"], icon="folder"),
    "git": Segment(
        "git",
        [
            "{{ git.branch | shorten(40) }}"
            + _GIT_STATE
            + "{{ ' ↑' ~ git.ahead if git.ahead }}{{ ' ↓' ~ git.behind if git.behind }}",
            "{{ git.branch | shorten(16) }}" + _GIT_STATE,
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
    "cost": Segment("cost", ["{{ cost.usd | money | default('%.2f credits' % cost.credits) }}"], icon="cost"),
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
# What the tool shows with no config: each segment's icon, and the colours of that and of its text.
_DEFAULTS = {
    "model": ("🤖", 14, 14),
    "directory": ("📁", 11, 10),
    "git": ("🌿", 12, 12),
    "context_window": ("⚡", 13, 13),
}


class CCometixLine(Importer):
    title = "CCometixLine"
    command_pattern = r"(?<![\w-])(ccline|ccometixline)(\.exe)?(?![\w/\\-])"
    has_defaults = True

    def config_files(self, call: Call) -> list[Path]:
        theme = call.flag("--theme") or call.flag("-t")
        return [_folder(call) / (f"themes/{theme}.toml" if theme else "config.toml")]

    def recognizes(self, config: Options) -> bool:
        return any(segment.string("id") for segment in config.parts("segments"))

    def read(self, config: Options, call: Call) -> Line:
        config.ignore("theme")  # it only says which preset the file was copied from
        listed = config.parts("segments") if config.has("segments") else _default_segments()
        enabled = [options for options in listed if options.is_on("enabled")]
        separator = config.string("style.separator", " | ")
        has_fills = any(_color(options.part("colors.background")) for options in enabled)
        line = Line(notes=[_NOTES[name] for options in enabled if (name := options.string("id")) in _NOTES])
        if has_fills and separator == _ARROW:
            line.look, line.caps = "powerline", ("", "")
            line.icons |= {"powerline_left": _ARROW, "powerline_left_thin": " "}
        else:
            line.separator, line.separator_style = separator, "white"
            line.padding = (1, 1) if has_fills else None
        mode = config.choice("style.mode", ("plain", "nerd_font", "powerline"), "plain")
        icon_key = "icon.plain" if mode == "plain" else "icon.nerd_font"
        line.rows = [Row([_segment(options, icon_key, line, call) for options in enabled])]
        return line

    def widgets(self) -> list[tuple[str, str]]:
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


def _folder(call: Call) -> Path:
    """The tool does not follow `CLAUDE_CONFIG_DIR`."""
    return Path(call.environment.home, ".claude", "ccline")


def _default_segments() -> list[Options]:
    return [
        Options(
            {"id": name, "enabled": True, "icon": {"plain": icon}, "colors": {"icon": {"c16": a}, "text": {"c16": b}}}
        )
        for name, (icon, a, b) in _DEFAULTS.items()
    ]


def _segment(options: Options, icon_key: str, line: Line, call: Call) -> Member:
    if (name := options.string("id")) not in _SEGMENTS:
        options.ignore("*")
        return LeftOut(name, "it is about CCometixLine's own updates" if name == "update" else "it is not known")
    segment = _SEGMENTS[name]
    forms, icon = list(segment.text), f"icons.{segment.icon}"
    line.icons[segment.icon] = options.string(icon_key)
    options.part("icon").ignore("plain", "nerd_font")  # `style.mode` chooses one of the two
    if name == "model":
        forms = [_model_name(call, line), "{{ model.short | shorten(20) }}"]
    elif name == "git" and options.is_on("options.show_sha"):
        forms.insert(0, forms[0] + " {{ git.commit }}")
    elif name == "usage":
        options.part("options").ignore("api_base_url", "cache_duration", "timeout")  # the host sends the quota
        line.icons[segment.icon] = _SLICES
        icon += "[[quota.week.percent | default(0) // 12.6, 7] | min | int]"
    color, icon_color, fill = (_color(options.part(f"colors.{key}")) for key in ("text", "icon", "background"))
    segment = replace(segment, text=forms, style=style_of(color, fill, bold=options.is_on("styles.text_bold")))
    if not line.icons[segment.icon] or (icon_color == color and name != "usage"):
        return segment
    # `icon` would be drawn in the text's style.
    before = shown(icon if icon_color == color else f"{icon} | style('{icon_color or 'text'}')") + " "
    return replace(
        segment, text=[before + form for form in forms], missing=segment.missing and before + segment.missing, icon=""
    )


def _model_name(call: Call, line: Line) -> str:
    """A template, with the names and suffixes that the user gave to models."""
    try:
        models = Options(read_settings(str(_folder(call) / "models.toml")).data)
    except UserError as error:
        models = Options({})
        line.notes.append(f"Your names for models are left out: {error}")

    def choices(key: str, text_key: str) -> list[str]:
        return [
            f"{quoted(entry.string(text_key))} if {quoted(entry.string('pattern').lower())} in model.id | lower"
            for entry in models.parts(key)
            if entry.string("pattern")
        ]

    names = [*choices("models", "display_name"), "model.name"]
    suffixes = [*choices("context_modifiers", "display_suffix"), "' 1M' if '[1m]' in model.id | lower"]
    for entry in [*models.parts("models"), *models.parts("context_modifiers")]:
        entry.ignore("context_limit")  # the host sends the window
    line.notes += unused_note(models, "models.toml")
    return shown(" else ".join(names)) + shown(" else ".join(suffixes))


def _color(options: Options) -> str | None:
    basic, indexed, *channels = (options.count(key) for key in ("c16", "c256", "r", "g", "b"))
    if basic is not None and basic < len(_COLOR_NAMES):
        return _COLOR_NAMES[basic]
    if indexed is not None and indexed < 256:
        return f"color({indexed})"
    if all(channel is not None and channel < 256 for channel in channels):
        return "#" + "".join(f"{channel:02x}" for channel in channels)
    return None


IMPORTER = CCometixLine()
