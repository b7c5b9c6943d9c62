"""The flags of `render`, read by hand since a render loads no CLI library, and a bad flag must not cost the line."""

from collections.abc import Sequence
from typing import TypeVar

from statusline_theme import hosts, limits
from statusline_theme.drawing import DEPTHS, FORMATS, GLYPH_SETS, LOOKS, Format
from statusline_theme.hosts.base import SURFACES, Host
from statusline_theme.hosts.surface import Surface
from statusline_theme.theme.config.model import Choices

Word = TypeVar("Word", bound=str)

_TAKE_A_VALUE = (
    *("theme", "palette", "glyphs", "look", "color", "format"),
    *("host", "surface", "width", "now", "chain", "earlier"),
)


class Flags:
    """The flags that make sense, and a `complaint` about the first that does not."""

    def __init__(self, words: list[str]) -> None:
        self.choices: Choices = {}
        self.host: Host | None = None
        self.surface: Surface | None = None
        self.width: int | None = None
        self.now: float | None = None
        self.read_only = False
        self.last = False
        self.follow = False
        self.output_format: Format = "ansi"
        # The file that holds the user's earlier status line command.
        self.chain: str | None = None
        self.complaint: str | None = None
        remaining = iter(words)
        for word in remaining:
            name, has_value, value = word.removeprefix("--").partition("=")
            if word == "--read-only":
                self.read_only = True
            elif word == "--last":
                self.last = True
            elif word == "--follow":
                self.follow = True
            elif word.startswith("--") and name in _TAKE_A_VALUE:
                try:
                    self._set(name, value if has_value else next(remaining, ""))
                except ValueError as error:
                    self.complaint = self.complaint or f"--{name} takes {error}"
            else:
                self.complaint = self.complaint or f"unknown option {word}"
        if self.follow and not self.last:
            self.follow = False
            self.complaint = self.complaint or "--follow goes with --last"

    def _set(self, name: str, value: str) -> None:
        """Apply one flag that takes a value, or raise ValueError. `--earlier` is only a note for `uninstall`."""
        match name:
            case "host":
                self.host = hosts.named(_one_of(hosts.names(), value))
            case "surface":
                self.surface = _one_of(SURFACES, value)
            case "width":  # As with COLUMNS, a width below 1 means that it is unknown.
                self.width = min(max(int(_number(value)), 0), limits.COLUMNS)
            case "now":
                self.now = _number(value)
            case "format":
                self.output_format = _one_of(FORMATS, value)
            case "glyphs":
                self.choices["glyphs"] = _one_of(GLYPH_SETS, value)
            case "look":
                self.choices["look"] = _one_of(LOOKS, value)
            case "color":
                self.choices["color"] = _one_of(DEPTHS, value)
            case _ if not value:
                raise ValueError("a name")
            case "theme":
                self.choices["theme"] = value
            case "palette":
                self.choices["palette"] = value
            case "chain":
                self.chain = value


def _one_of(known: Sequence[Word], value: str) -> Word:
    """Return the value if it is a known word, or raise a ValueError that lists them."""
    for word in known:
        if word == value:
            return word
    raise ValueError(f"one of {', '.join(known)}")


def _number(value: str) -> float:
    """Parse a plain decimal number, or raise ValueError."""
    if not value.removeprefix("-").replace(".", "", 1).isdecimal() or len(value) > 30:
        raise ValueError("a number")
    return float(value)
