"""One of ccstatusline's widgets as its settings have it, and what the templates for all of them share."""

from collections.abc import Callable
from dataclasses import dataclass

from statusline_theme.customize.importers.line import Member
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import filtered, literal, shown

# Before version 4, each state that hides a widget had a flag.
_HIDE_FLAGS = {
    "no-git": "hideNoGit",
    "no-jj": "hideNoJj",
    "no-remote": "hideNoRemote",
    "no-upstream": "hideNoGit",
    "no-data": "hideNoGit",
    "zero": "hideZero",
    "empty": "hideWhenEmpty",
    "status": "hideStatus",
    "title": "hideTitle",
}
_MOST_DECIMALS = 6


class Widget:
    def __init__(self, options: Options, settings: Options) -> None:
        self.options = options
        options.ignore("id")
        self.metadata = options.part("metadata")
        self.type = {"git-pr": "git-review"}.get(given := options.string("type"), given)
        # Without its label.
        self.is_raw = any([options.is_on("rawValue"), settings.is_on("minimalistMode")])
        # What will differ from ccstatusline, a sentence each.
        self.notes: list[str] = []
        self._settings = settings
        # The format for a kind of number that no widget shows has no effect.
        settings.part("numberFormat").ignore("percent", "token", "cost", "speed", "memory")

    def is_on(self, key: str) -> bool:
        return self.metadata.is_on(key)

    def hides(self, state: str, by_default: bool = False) -> bool:
        listed = self.metadata.string("hide", state * by_default).replace(" ", "").split(",")
        return state in listed or self.is_on(_HIDE_FLAGS.get(state, ""))

    def symbol(self, key: str, default: str) -> str:
        """Plain text. The main symbol is the widget's `character`, and any others are in its metadata."""
        return (self.options if key == "character" else self.metadata).string(key, default)

    def prefix(self, default: str) -> str:
        """The main symbol and a space."""
        return f"{symbol} " if (symbol := self.symbol("character", default)) else ""

    def labelled(self, label: str, *forms: str, short_label: str = "") -> list[str]:
        """The first form with its label, and then all with the short label. `forms` are templates, longest first."""
        if self.is_raw:
            return list(forms)
        return [literal(label) + forms[0], *(short_label + form for form in forms)]

    def cut(self, expression: str, less: int = 0) -> str:
        """To the widget's `maxWidth`, of which `less` cells are taken."""
        most = self.options.count("maxWidth")
        return shown(f"{expression} | shorten({max(most - less, 1)})" if most else expression)

    def parenthesized(self, template: str) -> str:
        return filtered(f"({template})", "style('dim')") if self.options.string("dim") == "parens" else f"({template})"

    def percent(self, expression: str, places: int = 1) -> str:
        places, compact = self._number_format("percent", places)
        if compact:
            return shown(f"'%g' % {expression} | round({places})") + "%"
        return shown(f"{expression} | pct({places})" if places else f"{expression} | pct")

    def tokens(self, expression: str, places: int = 1) -> str:
        places, compact = self._number_format("token", places)
        return shown(f"{expression} | tokens({places})" + f" | replace('.{'0' * places}', '')" * compact)

    def money(self, expression: str) -> str:
        places, compact = self._number_format("cost", 2)
        if compact:
            return "$" + shown(f"'%g' % {expression} | round({places})")
        return shown(f"{expression} | money" + f"({places})" * (places != 2))

    def decimal(self, expression: str, kind: str) -> str:
        places, compact = self._number_format(kind, 1)
        return shown(f"'%g' % {expression} | round({places})" if compact else f"'%.{places}f' % {expression}")

    def _number_format(self, kind: str, places: int) -> tuple[int, bool]:
        """The decimals, and whether zeros at their end are dropped. The global format beats the widget's."""
        key = f"numberFormat.{kind}"
        chosen = self._settings.part(key) if self._settings.has(key) else self.options.part("numberFormat")
        given, style = chosen.count("decimals"), chosen.string("style")
        places = 0 if style == "whole" else places if given is None else min(given, _MOST_DECIMALS)
        return places, style == "compact" and places > 0


@dataclass
class Kind:
    """A type of widget."""

    # Its colour where the settings give none, by ccstatusline's name.
    color: str
    convert: Callable[[Widget], Member]
