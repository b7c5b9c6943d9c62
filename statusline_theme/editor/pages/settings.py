"""The list of what can be set for the segment or row under the cursor."""

import re
from collections.abc import Callable
from functools import partial

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import QUIET, Item, words
from statusline_theme.editor.pages import style
from statusline_theme.editor.pages.ask import Ask, AskNumber, number_text
from statusline_theme.editor.pages.choose import Choose, Option
from statusline_theme.editor.pages.conditions import Rules, edit_when, rules_of
from statusline_theme.editor.pages.forms import Forms
from statusline_theme.editor.pages.thresholds import edit_thresholds
from statusline_theme.editor.samples import segment_sample, swatch
from statusline_theme.editor.selection import Selection, label_of
from statusline_theme.values import Value

# Label, key, whether it is a template rather than an expression, and what it is for.
_TYPED = [
    ("If absent", "missing", True, "Shown when it has no data. With none, the segment disappears."),
    ("Link", "link", True, "Where a click on it leads, such as {{ pr.url }}"),
    ("Number", "value", False, "What the thresholds follow. Its templates know it as value."),
    ("Repeat for", "each", False, "A list, such as quota.all: one segment for each item."),
]


def _or_none(text: str, none: str = style.NONE) -> Text:
    return words(text or (none, QUIET))


def segment_settings(editor: Editor) -> list[Item]:
    selection = Selection(editor)
    compiled, depth = selection.compiled, editor.session.settings.color
    definition = compiled.layout.segments.get(selection.name)
    if not definition:
        return []
    segment, steps, icon = definition.segment, selection.steps, selection.text("icon")
    own = style.StyleWords(selection, selection.text("style"))
    color = style.StyleWords(selection, style.resting_step(selection) or "").color or own.color
    forms, rules = len(selection.forms), len(rules_of(selection))

    def text() -> Text:
        if not editor.session.compilation().sound:
            return words(selection.forms[0])
        shorter = f"  and {forms - 1} shorter" if forms > 1 else ""
        return words(segment_sample(editor.viewer, compiled, segment), (shorter, QUIET))

    def item(label: str, key: str, detail: Text, edit: Callable[[Editor], object]) -> Item:
        return Item(label, detail, partial(edit, editor), key)

    drawn_steps = [
        words(swatch(compiled.colors, depth, ("██", name)), f" {name} {number_text(steps[name])}") for name in steps
    ]
    blank = f"{icon}, which the {compiled.theme['glyphs']} glyphs leave blank" if icon else style.NONE
    drawn_icon = words(f"{segment['icon']} {icon}") if segment["icon"] else _or_none("", blank)
    variables = re.findall(r"\bvars\.(\w+)", str(definition.node.plain()))
    return [
        item("Text", "e", text(), lambda editor: editor.open(Forms(editor))),
        item("Colour", "c", style.color_sample(editor, color), style.edit_color),
        item("Background", "b", style.color_sample(editor, own.fill), style.edit_fill),
        item("Emphasis", "f", _or_none(" ".join(own.emphases)), style.edit_emphasis),
        item("Icon", "i", drawn_icon, style.edit_icon),
        item("Thresholds", "t", Text("  ").join(drawn_steps) or _or_none(""), edit_thresholds),
        item("Priority", "p", words(number_text(segment["priority"])), _edit_priority),
        item("Shows", "w", _or_none(selection.text("when"), "always"), edit_when),
        *(
            item(name.replace("_", " ").capitalize(), "", words(str(value)), partial(_edit_variable, name, value))
            for name in dict.fromkeys(variables)
            if type(value := compiled.theme["vars"].get(name)) in (str, int, float)
        ),
        item("Rules", "", _or_none(str(rules or "")), lambda editor: editor.open(Rules(editor))),
        *(item(typed[0], "", _or_none(selection.text(typed[1])), partial(_edit_typed, *typed)) for typed in _TYPED),
        _plain_text(editor, "Joined by", "joiner", "What stands before it in a group, in place of the theme's."),
        *_reset(editor, selection),
    ]


def row_settings(editor: Editor) -> list[Item]:
    selection = Selection(editor)
    wraps = selection.get("overflow") == "wrap"
    other = selection.setting("overflow", None if wraps else "wrap")
    overflow = "continues on a new row" if wraps else "shortens, then drops the least important"
    return [
        Item("Shows", _or_none(selection.text("when"), "always"), partial(edit_when, editor), "w"),
        Item("If too long", words(overflow), partial(editor.session.change, other), "e"),
        _plain_text(editor, "Filler", "filler", "A character to repeat between the two sides, such as ─"),
    ]


def _plain_text(editor: Editor, label: str, key: str, about: str) -> Item:
    selection = Selection(editor)
    now = selection.text(key)
    dialog = Ask(editor, f"{selection.title}: {label.lower()}", now, partial(selection.setting, key), about=about)
    return Item(label, _or_none(now and f'"{now}"', "as usual"), partial(editor.open, dialog))


def _reset(editor: Editor, selection: Selection) -> list[Item]:
    key = ("segment", selection.name)
    if not (editor.session.document.get(key) and editor.session.document.inherited(key)):
        return []
    reset = partial(editor.session.change, lambda document: document.unset(key))
    return [Item("Reset", words(("take back this theme's changes to it", QUIET)), reset)]


def _edit_priority(editor: Editor) -> None:
    selection = Selection(editor)
    rows, segments = selection.rows, selection.compiled.layout.segments
    names = filter(None, map(rows.name_at, rows.places(editor.place.row)))
    priorities = {name: segments[name].segment["priority"] for name in names if name in segments}
    own = priorities.pop(selection.name)
    others = [
        f"{label_of(name)} {number_text(priorities[name])}" for name in sorted(priorities, key=priorities.__getitem__)
    ]
    about = "Where room runs out, the lowest goes first." + (f" Beside it: {', '.join(others)}." if others else "")
    change = partial(selection.setting, "priority")
    editor.open(AskNumber(editor, f"Priority of {selection.title}", own, change, about=about))


def _edit_typed(label: str, key: str, is_template: bool, about: str, editor: Editor) -> None:
    selection = Selection(editor)
    title, change = f"{selection.title}: {label.lower()}", partial(selection.setting, key)
    editor.open(Ask(editor, title, selection.text(key), change, about=about, completer=Completer(editor, is_template)))


def _edit_variable(name: str, value: Value, editor: Editor) -> None:
    def setting(new: Value) -> Change:
        return lambda document: document.change(("vars", name), new)

    title, about = name.replace("_", " ").capitalize(), f"For every segment that reads vars.{name}."
    if name == "bar_style":
        bars = {"auto": ""} | Selection(editor).compiled.theme["bars"]
        options = [
            Option(bar, words(cells[:1] * 4 + cells[1:-1][:1] + cells[-1:] * 5), setting(bar))
            for bar, cells in bars.items()
        ]
        editor.open(Choose(editor, title, options, str(value), about=about))
    elif isinstance(value, int | float):
        editor.open(AskNumber(editor, title, value, setting, about=about))
    else:
        editor.open(Ask(editor, title, str(value), setting, about=about))
