"""The dialogs for a segment's colour, background, emphasis and icon."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from rich.text import Text

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.drawing.styles import ATTRIBUTES, StyleError, parse_style
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.choose import ChoiceDialog, Option
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.thumbnails import swatch
from statusline_theme.errors import UserError
from statusline_theme.preview.styled_text import styled_text

NONE_LABEL = "none"
_EMPHASES = ("bold", "italic", "underline", "dim", "reverse", "strike")
# The colours that every palette has, and what each is for.
_ROLES = {
    "text": "ordinary text",
    "muted": "what matters less",
    "accent": "the palette's highlight",
    "ok": "all is well",
    "warn": "needs a look",
    "danger": "needs action",
    "info": "a plain fact",
    "surface": "a quiet fill",
}
# These glyphs stand between segments, not before one.
_NOT_ICONS = ("separator", "powerline_", "slant_", "capsule_", "spark", "ellipsis")


@dataclass(frozen=True)
class StyleParts:
    """A style such as "bold red on surface", taken apart so that one part can change."""

    color: str = ""
    fill: str = ""
    emphases: list[str] = field(default_factory=list)
    # The emphases that the style turns off, as in "not bold".
    turned_off: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, editor: Editor, style: str) -> "StyleParts":
        """Take a style of the theme apart. One that is not valid counts as empty."""
        try:
            color, fill, on_bits, off_bits = parse_style(style, Selection(editor).compiled.colors.knows)
        except StyleError:
            return cls()
        return cls(str(color or ""), str(fill or ""), _attribute_names(on_bits), _attribute_names(off_bits))

    def __str__(self) -> str:
        """Return the style as a theme writes it."""
        words = self.emphases + [f"not {name}" for name in self.turned_off]
        if self.color:
            words.append(self.color)
        if self.fill:
            words.append(f"on {self.fill}")
        return " ".join(words)

    def with_color(self, color: str) -> str:
        """Return the style's text with another colour."""
        return str(replace(self, color=color))

    def with_fill(self, fill: str) -> str:
        """Return the style's text with another background."""
        return str(replace(self, fill=fill))

    def with_emphases(self, emphases: list[str]) -> str:
        """Return the style's text with other emphases."""
        return str(replace(self, emphases=emphases))


def _attribute_names(bits: int) -> list[str]:
    """Return the names of the attributes, such as `bold`, whose bits are set."""
    return [name for name, code in ATTRIBUTES.items() if bits & (1 << code)]


def color_block(editor: Editor, style: str) -> Text:
    """Draw a small block in a style of the theme."""
    return swatch(Selection(editor).compiled.colors, editor.session.settings.color, ("██", style))


def labelled_color(editor: Editor, style: str) -> Text:
    """Draw a small block in a style, with the style's text after it. An empty style gives "none"."""
    if not style:
        return styled_text((NONE_LABEL, QUIET))
    return styled_text(color_block(editor, style), " ", style)


def choose_color(
    editor: Editor,
    title: str,
    current: str,
    make_change: Callable[[str], Change] | None,
    *,
    offers_none: bool = True,
    description: str = "",
    on_accept: Callable[[str], object] | None = None,
) -> None:
    """Open a list of the theme's colours, in which any other colour can be typed.

    `make_change` and `on_accept` are given the colour, or "" for none.
    """
    colors = Selection(editor).compiled.colors
    names = [*_ROLES, *colors.definitions]
    if current:
        names.append(current)
    if offers_none:
        names.insert(0, "")

    def detail(name: str, meaning: str) -> Text:
        """Draw a sample of a colour, with its meaning after it."""
        example = swatch(colors, editor.session.settings.color, ("██ ", name), ("Sample ", name))
        return styled_text(example, (meaning, QUIET))

    def option(name: str, meaning: str) -> Option:
        """Return the option that chooses this colour."""
        return Option(
            name or NONE_LABEL,
            partial(detail, name, meaning),
            make_change(name) if make_change else None,
            on_accept=partial(on_accept, name) if on_accept else None,
            keywords=meaning,
        )

    def typed_color(text: str) -> list[Option]:
        """Return an option for the typed text if it is a valid colour that is not listed, and else none."""
        return [option(text, "your own")] if text not in names and colors.knows(text) else []

    dialog = ChoiceDialog(
        editor,
        title,
        [option(name, _ROLES.get(name, "")) for name in dict.fromkeys(names)],
        current or NONE_LABEL,
        description=description,
        placeholder="Type to search, or a colour such as #ff8800",
        extra_options=typed_color,
    )
    editor.open(dialog)


def threshold_from_zero(selection: Selection) -> str | None:
    """Return the style of the segment's threshold that starts at zero or below, if it has one.

    Such a threshold always lies over the segment's own colour, so it is the colour that a user sees.
    """
    return next((style for style, start in selection.thresholds.items() if start <= 0), None)


def edit_color(editor: Editor) -> None:
    """Open the list of colours for the selected segment, or for its threshold from zero if it has one."""
    selection = Selection(editor)
    title = f"Colour of {selection.title}"
    if threshold := threshold_from_zero(selection):
        edit_threshold_color(editor, threshold, title, "Its higher thresholds keep their own colours.")
        return
    style = StyleParts.parse(editor, selection.text("style"))
    choose_color(editor, title, style.color, lambda color: selection.key_change("style", style.with_color(color)))


def edit_threshold_color(editor: Editor, old_style: str, title: str, description: str = "") -> None:
    """Open the list of colours for the selected segment's threshold that has this style."""
    selection = Selection(editor)
    parts = StyleParts.parse(editor, old_style)
    thresholds = selection.thresholds

    def recolor(color: str, document: ThemeDocument) -> None:
        """Give the threshold this colour, or raise UserError if another threshold has it."""
        new_style = parts.with_color(color)
        if new_style != old_style and new_style in thresholds:
            raise UserError(f"another threshold already has the colour {color}")
        recolored = {new_style if style == old_style else style: start for style, start in thresholds.items()}
        change = selection.thresholds_change(recolored)
        change(document)

    choose_color(
        editor, title, parts.color, lambda color: partial(recolor, color), offers_none=False, description=description
    )


def edit_background(editor: Editor) -> None:
    """Open the list of colours for the selected segment's background."""
    selection = Selection(editor)
    style = StyleParts.parse(editor, selection.text("style"))
    choose_color(
        editor,
        f"Background of {selection.title}",
        style.fill,
        lambda color: selection.key_change("style", style.with_fill(color)),
        description="With none, a filled look such as powerline takes the segment's colour as its background.",
    )


def edit_emphasis(editor: Editor) -> None:
    """Open a list that turns bold, italic and the like on or off for the selected segment."""
    selection = Selection(editor)
    style = StyleParts.parse(editor, selection.text("style"))
    options = [Option(NONE_LABEL, change=selection.key_change("style", style.with_emphases([])))]
    for name in _EMPHASES:
        if name in style.emphases:
            emphases = [other for other in style.emphases if other != name]
            detail = styled_text(("Sample", name), ("  turn it off", QUIET))
        else:
            emphases = [*style.emphases, name]
            detail = styled_text(("Sample", name))
        options.append(Option(name, detail, selection.key_change("style", style.with_emphases(emphases))))
    editor.open(ChoiceDialog(editor, f"Emphasis of {selection.title}", options))


def edit_icon(editor: Editor) -> None:
    """Open the list of icons for the selected segment, in which any other symbol can be pasted."""
    selection = Selection(editor)
    theme = selection.compiled.theme
    icons = {name: glyph for name, glyph in theme["icons"].items() if not name.startswith(_NOT_ICONS)}
    blank = styled_text((f"blank in the {theme['glyphs']} glyph set", QUIET))
    options = [Option(NONE_LABEL, change=selection.key_change("icon", None))]
    blank_ones_last = sorted(icons, key=lambda name: not icons[name])
    for name in blank_ones_last:
        detail = styled_text(icons[name]) if icons[name] else blank
        options.append(Option(name, detail, selection.key_change("icon", name)))

    def use_symbol(symbol: str, document: ThemeDocument) -> None:
        """Add the symbol to the theme's icons, and make it the segment's icon."""
        # A segment refers to its icon by name, so the symbol first gets a name in `[icons]`.
        name = f"my_{selection.name}" if selection.name.isidentifier() else f"my_icon_{len(icons)}"
        document.set(("icons", name), symbol)
        change = selection.key_change("icon", name)
        change(document)

    def typed_symbol(text: str) -> list[Option]:
        """Return the one option that uses the typed text as the icon."""
        return [Option(text, styled_text(("your own", QUIET)), partial(use_symbol, text))]

    dialog = ChoiceDialog(
        editor,
        f"Icon of {selection.title}",
        options,
        selection.text("icon") or NONE_LABEL,
        placeholder="Type to search, or paste any symbol",
        extra_options=typed_symbol,
    )
    editor.open(dialog)
