"""Imports the settings of ccstatusline, versions 1 to 4, which describe rows of widgets.

`catalog.py` and the `*_widgets.py` modules convert single widgets, `colors.py` their colours, `parts.py` what stands
between them, and `layout.py` puts the rows together.
"""

from pathlib import Path

from statusline_theme.customize.importers.base import Importer, ToolCommand
from statusline_theme.customize.importers.ccstatusline.catalog import UNSUPPORTED, WIDGET_TYPES, convert_widget
from statusline_theme.customize.importers.ccstatusline.layout import line_of
from statusline_theme.customize.importers.ccstatusline.widget import Widget
from statusline_theme.customize.importers.line import Line, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.errors import UserError

_NEWEST_VERSION = 4
_DEFAULT_ROW = (
    *({"type": "model"}, {"type": "separator"}, {"type": "context-length"}, {"type": "separator"}),
    *({"type": "git-branch"}, {"type": "separator"}, {"type": "git-changes"}),
)
_OPTIONS = (
    ("`rawValue`, `minimalistMode`, `numberFormat`, `maxWidth`, `metadata`", "The segment's `text` and `when`"),
    ("`color`, `backgroundColor`, `bold`, `dim`, and the global overrides", "Its `style`, or the `gradient` filter"),
    ("`colorLevel`", "The exact values of the named colours, under `[colors]`"),
    ("`merge`", "A group"),
    ("`defaultSeparator`, `defaultPadding`, `inheritSeparatorColors`", "`separator`, `padding`, `separator_style`"),
    ("`powerline`", "`look`, `arrows`, `caps` and `[icons]`. A named theme becomes each segment's `style`"),
    ("`flexMode`, `powerline.autoAlign`", "Left out. A row uses all the width that the host leaves it, unaligned"),
)


class Ccstatusline(Importer):
    """The importer for ccstatusline's `settings.json`."""

    title = "ccstatusline"
    command_pattern = r"\bccstatusline\b"

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the file that `--config` names, or else ccstatusline's usual `settings.json`."""
        return [call.path(call.flag("--config") or "~/.config/ccstatusline/settings.json")]

    def recognizes(self, config: Options) -> bool:
        """Whether the config has one of ccstatusline's own keys, such as `lines` or `flexMode`."""
        return any(map(config.has, ("lines", "flexMode", "colorLevel", "compactThreshold", "powerline.enabled")))

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Convert ccstatusline's rows of widgets to a line."""
        # These are about the tool's own upkeep, or where it cuts a row that we would shorten.
        config.ignore("installation", "updatemessage", "gitCacheTtlSeconds", "flexMode", "compactThreshold")
        version = config.count("version") or 1
        rows = [_widgets(row, number, config) for number, row in enumerate(_rows(config), 1)]
        if version == 1 and config.string("defaultSeparator"):
            rows = [[widget for widget in row if widget.type != "separator"] for row in rows]
        line = line_of(rows, config)
        _name_lone_context_bar(line)
        if version > _NEWEST_VERSION:
            line.notes.append(
                f"These settings are of version {version}; options added since {_NEWEST_VERSION} are lost."
            )
        return line

    def widgets(self) -> list[tuple[str, str]]:
        """Return the docs' table of what each of ccstatusline's widgets becomes."""
        table = [
            ("`separator`", "The theme's `separator` if it is the commonest, else a `joiner`"),
            ("`flex-separator`", "What follows goes into the row's `right`"),
            ("`custom-text`, `custom-symbol`", "Part of the segment that it labels, a separator, or a segment `label`"),
            ("`custom-command`", "A `[command.NAME]` with the payload, [if you agree](#commands)"),
        ]
        for name in WIDGET_TYPES:
            segment = convert_widget(Widget(Options({"type": name}), Options({})))
            if isinstance(segment, Segment):
                table.append((f"`{name}`", f"`{segment.name}`: {segment.description}"))
        table += [(", ".join(f"`{name}`" for name in names), f"Left out. {why}") for names, why in UNSUPPORTED]
        return [*table, *_OPTIONS]


def _name_lone_context_bar(line: Line) -> None:
    """Rename `context_bar` to the stock name `context`, unless another segment already has that name."""
    segments = line.segments()
    if any(segment.name == "context" for segment in segments):
        return
    for segment in segments:
        if segment.name == "context_bar":
            segment.name = "context"


def _rows(config: Options) -> list[Options]:
    """Return the rows under `lines`, or the tool's default row if the settings have no such key."""
    if not config.has("lines"):
        return [Options(list(_DEFAULT_ROW))]
    if not isinstance(config.peek("lines"), list):
        raise UserError("'lines' is not a list of rows")
    return config.elements("lines")


def _widgets(row: Options, number: int, config: Options) -> list[Widget]:
    """Return the widgets of one row. Raise UserError if the row is no list, or a widget has no type."""
    if not isinstance(row.peek(), list):
        raise UserError(f"row {number} of 'lines' is not a list of widgets")
    widgets = [Widget(options, config) for options in row.elements()]
    for place, widget in enumerate(widgets, 1):
        if not widget.type:
            raise UserError(f"widget {place} of row {number} has no 'type'")
    return widgets


IMPORTER = Ccstatusline()
