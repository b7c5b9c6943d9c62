"""One widget in ccstatusline's settings, with the template helpers that all types of widget share."""

from collections.abc import Callable
from dataclasses import dataclass

from statusline_theme.customize.importers.line import Member
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import as_template, filtered, literal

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
    """A widget's options. Its methods make templates that follow those options and the global settings."""

    def __init__(self, options: Options, settings: Options) -> None:
        self.options = options
        options.ignore("id")
        self.metadata = options.part("metadata")
        self.type = options.string("type")
        if self.type == "git-pr":
            self.type = "git-review"
        # A raw widget shows its value without a label. Both keys are read, so that neither is named as unused.
        self.is_raw = any([options.is_on("rawValue"), settings.is_on("minimalistMode")])
        # Each note is a sentence on what will differ from ccstatusline.
        self.notes: list[str] = []
        self._settings = settings
        # The format for a kind of number that no widget shows has no effect.
        settings.part("numberFormat").ignore("percent", "token", "cost", "speed", "memory")

    def is_on(self, key: str) -> bool:
        """Whether a switch in the widget's metadata is on."""
        return self.metadata.is_on(key)

    def hides(self, state: str, by_default: bool = False) -> bool:
        """Whether the widget is set to hide in a state such as `zero` or `no-git`."""
        listed = self.metadata.string("hide", state if by_default else "")
        return state in listed.replace(" ", "").split(",") or self.is_on(_HIDE_FLAGS.get(state, ""))

    def condition_if_hidden(self, state: str, when: str) -> str:
        """Return `when` as the segment's condition if the widget hides in this state, or else no condition."""
        return when if self.hides(state) else ""

    def unless_raw(self, label: str) -> str:
        """Return the label, or nothing if the widget shows only its value."""
        return "" if self.is_raw else label

    def symbol(self, key: str, default: str) -> str:
        """Return one of the widget's symbols as plain text. The main one is `character`; any others are metadata."""
        table = self.options if key == "character" else self.metadata
        return table.string(key, default)

    def prefix(self, default: str, key: str = "character") -> str:
        """Return a symbol followed by a space, or nothing if the symbol is empty."""
        symbol = self.symbol(key, default)
        return f"{symbol} " if symbol else ""

    def labelled(self, label: str, *forms: str, short_label: str = "") -> list[str]:
        """Return a segment's forms: the first with the label, and then all with the short label.

        `forms` are templates, longest first. A raw widget gets them without any label.
        """
        if self.is_raw:
            return list(forms)
        return [literal(label) + forms[0], *(short_label + form for form in forms)]

    def shortened(self, expression: str, taken: int = 0) -> str:
        """Return a template that prints the expression within the widget's `maxWidth`, less the `taken` cells."""
        most = self.options.count("maxWidth")
        return as_template(f"{expression} | shorten({max(most - taken, 1)})" if most else expression)

    def parenthesized(self, template: str) -> str:
        """Return the template in parentheses, all of it dimmed if the widget asks for that."""
        return filtered(f"({template})", "style('dim')") if self.options.string("dim") == "parens" else f"({template})"

    def percent(self, expression: str, places: int = 1) -> str:
        """Return a template that prints a percentage in the user's number format."""
        places, compact = self._number_format("percent", places)
        if compact:
            return as_template(f"'%g' % {expression} | round({places})") + "%"
        return as_template(f"{expression} | pct({places})" if places else f"{expression} | pct")

    def tokens(self, expression: str, places: int = 1) -> str:
        """Return a template that prints a count of tokens in the user's number format."""
        places, compact = self._number_format("token", places)
        count = f"{expression} | tokens({places})"
        if compact:
            count += f" | replace('.{'0' * places}', '')"
        return as_template(count)

    def money(self, expression: str) -> str:
        """Return a template that prints dollars in the user's number format."""
        places, compact = self._number_format("cost", 2)
        if compact:
            return "$" + as_template(f"'%g' % {expression} | round({places})")
        return as_template(f"{expression} | money" if places == 2 else f"{expression} | money({places})")

    def decimal(self, expression: str, kind: str) -> str:
        """Return a template that prints a number in the user's format for a kind of number, such as `speed`."""
        places, compact = self._number_format(kind, 1)
        return as_template(f"'%g' % {expression} | round({places})" if compact else f"'%.{places}f' % {expression}")

    def _number_format(self, kind: str, places: int) -> tuple[int, bool]:
        """Return how many decimals to show, and whether to drop zeros at their end.

        The global format for this kind of number overrides the widget's.
        """
        key = f"numberFormat.{kind}"
        chosen = self._settings.part(key) if self._settings.has(key) else self.options.part("numberFormat")
        given = chosen.count("decimals")
        style = chosen.string("style")
        if style == "whole":
            places = 0
        elif given is not None:
            places = min(given, _MOST_DECIMALS)
        return places, style == "compact" and places > 0


@dataclass
class WidgetType:
    """A type of widget: its default colour, and the function that converts a widget of this type."""

    # The colour goes by ccstatusline's name for it.
    color: str
    convert: Callable[[Widget], Member]
