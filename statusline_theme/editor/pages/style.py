"""A segment's colour, fill, emphasis and icon."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.edit_state import Change
from statusline_theme.drawing.styles import ATTRIBUTES, StyleError, parse_style
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Action, words
from statusline_theme.editor.pages.choose import Choose, Option
from statusline_theme.editor.samples import swatch
from statusline_theme.editor.selection import Selection
from statusline_theme.errors import UserError

NONE = "none"
_EMPHASES = ("bold", "italic", "underline", "dim", "reverse", "strike")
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


class StyleWords:
    """Style words, taken apart so that one part can change."""

    def __init__(self, selection: Selection, style: str) -> None:
        try:
            color, fill, on, off = parse_style(style, selection.compiled.colors.knows)
        except StyleError:
            color, fill, on, off = None, None, 0, 0
        self.color, self.fill = str(color or ""), str(fill or "")
        self.emphases = [name for name, code in ATTRIBUTES.items() if on >> code & 1]
        self._turned_off = [f"not {name}" for name, code in ATTRIBUTES.items() if off >> code & 1]

    def with_parts(self, color: str | None = None, fill: str | None = None, emphases: list[str] | None = None) -> str:
        color, fill = self.color if color is None else color, self.fill if fill is None else fill
        emphases = self.emphases if emphases is None else emphases
        return " ".join(filter(None, [*emphases, *self._turned_off, color, fill and f"on {fill}"]))


def color_sample(editor: Editor, style: str) -> Text:
    colors = Selection(editor).compiled.colors
    if not style:
        return words((NONE, QUIET))
    return words(swatch(colors, editor.session.settings.color, ("██", style)), " ", style)


def choose_color(
    editor: Editor,
    title: str,
    current: str,
    change: Callable[[str], Change] | None,
    *,
    optional: bool = True,
    about: str = "",
    then: Callable[[str], object] | None = None,
) -> None:
    """`change` and `then` are given the colour, or an empty text for none."""
    colors = Selection(editor).compiled.colors

    def option(name: str, detail: str = "") -> Option:
        drawn = partial(swatch, colors, editor.session.settings.color, ("██ ", name), ("Sample ", name))
        after: Action | None = then and partial(then, name)
        return Option(
            name or NONE, lambda: words(drawn(), (detail, QUIET)), change and change(name), after, tags=detail
        )

    def typed(text: str) -> list[Option]:
        return [option(text, "your own")] if text not in names and colors.knows(text) else []

    names = list(dict.fromkeys([*_ROLES, *colors.definitions, *filter(None, [current])]))
    options = [option(name, _ROLES.get(name, "")) for name in [""] * optional + names]
    placeholder = "Type to search, or a colour such as #ff8800"
    editor.open(Choose(editor, title, options, current or NONE, about=about, placeholder=placeholder, typed=typed))


def resting_step(selection: Selection) -> str | None:
    """A threshold from zero always lies over the segment's own colour, so it is the colour that a user sees."""
    return next((style for style, start in selection.steps.items() if start <= 0), None)


def edit_color(editor: Editor) -> None:
    selection = Selection(editor)
    title = f"Colour of {selection.title}"
    if resting := resting_step(selection):
        edit_step_color(editor, resting, title, "Its higher thresholds keep their own colours.")
        return
    style = StyleWords(selection, selection.text("style"))
    choose_color(editor, title, style.color, lambda name: selection.setting("style", style.with_parts(color=name)))


def edit_step_color(editor: Editor, step: str, title: str, about: str = "") -> None:
    selection = Selection(editor)
    style, steps = StyleWords(selection, step), selection.steps

    def recolored(name: str) -> Change:
        def change(document: ThemeDocument) -> None:
            if (wanted := style.with_parts(color=name)) != step and wanted in steps:
                raise UserError(f"another threshold already has the colour {name}")
            selection.setting_steps({wanted if old == step else old: start for old, start in steps.items()})(document)

        return change

    choose_color(editor, title, style.color, recolored, optional=False, about=about)


def edit_fill(editor: Editor) -> None:
    selection = Selection(editor)
    style = StyleWords(selection, selection.text("style"))
    choose_color(
        editor,
        f"Background of {selection.title}",
        style.fill,
        lambda name: selection.setting("style", style.with_parts(fill=name)),
        about="With none, a filled look such as powerline takes the segment's colour as its background.",
    )


def edit_emphasis(editor: Editor) -> None:
    selection = Selection(editor)
    style = StyleWords(selection, selection.text("style"))
    options = [Option(NONE, change=selection.setting("style", style.with_parts(emphases=[])))]
    for name in _EMPHASES:
        is_on = name in style.emphases
        emphases = [other for other in style.emphases if other != name] if is_on else [*style.emphases, name]
        detail = words(("Sample", name), ("  turn it off" if is_on else "", QUIET))
        options.append(Option(name, detail, selection.setting("style", style.with_parts(emphases=emphases))))
    editor.open(Choose(editor, f"Emphasis of {selection.title}", options))


def edit_icon(editor: Editor) -> None:
    selection = Selection(editor)
    theme = selection.compiled.theme
    icons = {name: glyph for name, glyph in theme["icons"].items() if not name.startswith(_NOT_ICONS)}
    blank = words((f"blank in the {theme['glyphs']} glyph set", QUIET))
    options = [Option(NONE, change=selection.setting("icon", None))] + [
        Option(name, words(icons[name]) if icons[name] else blank, selection.setting("icon", name))
        for name in sorted(icons, key=lambda name: not icons[name])
    ]

    def typed(text: str) -> list[Option]:
        def change(document: ThemeDocument) -> None:
            name = f"my_{selection.name if selection.name.isidentifier() else f'icon_{len(icons)}'}"
            document.set(("icons", name), text)
            selection.setting("icon", name)(document)

        return [Option(text, words(("your own", QUIET)), change)]

    placeholder = "Type to search, or paste any symbol"
    current = selection.text("icon") or NONE
    editor.open(Choose(editor, f"Icon of {selection.title}", options, current, placeholder=placeholder, typed=typed))
