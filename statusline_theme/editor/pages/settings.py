"""The menu of what can be set for the segment or row under the cursor."""

import re
from functools import partial
from typing import NamedTuple

from rich.text import Text

from statusline_theme.customize.edit_state import Change
from statusline_theme.customize.own_segments import name_for_text
from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import MenuItem
from statusline_theme.editor.pages import style
from statusline_theme.editor.pages.ask import NumberDialog, TextDialog
from statusline_theme.editor.pages.choose import ChoiceDialog, Option
from statusline_theme.editor.pages.conditions import edit_when
from statusline_theme.editor.pages.forms import FormsDialog
from statusline_theme.editor.pages.grants import grant_items
from statusline_theme.editor.pages.link import edit_link
from statusline_theme.editor.pages.rules import RulesDialog
from statusline_theme.editor.pages.thresholds import edit_thresholds
from statusline_theme.editor.selection import Selection, segment_label
from statusline_theme.editor.thumbnails import segment_thumbnail
from statusline_theme.editor.wording import format_number
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.theme.entries import is_template
from statusline_theme.theme.model import Segment
from statusline_theme.values import Value


class _CodeSetting(NamedTuple):
    """A key of a segment whose value is typed as a template, or else as an expression."""

    label: str
    key: str
    description: str
    is_template: bool = False


_CODE_SETTINGS = [
    _CodeSetting(
        "If absent", "missing", "Shown when it has no data. With none, the segment disappears.", is_template=True
    ),
    _CodeSetting("Number", "value", "What the thresholds follow. Its templates know it as value."),
    _CodeSetting("Repeat for", "each", "A list, such as quota.all: one segment for each item."),
]


def segment_settings(editor: Editor) -> list[MenuItem]:
    """Return a menu item for each setting of the selected segment, with its present value."""
    selection = Selection(editor)
    definition = selection.compiled.layout.segments.get(selection.name)
    if not definition:
        return []
    segment = definition.segment
    priority = styled_text(format_number(segment["priority"]))
    rule_count = len(selection.rules)
    rules = _text_or_placeholder(str(rule_count) if rule_count else "")
    return [
        *grant_items(editor),
        MenuItem("Text", _text_detail(editor, segment), lambda: editor.open(FormsDialog(editor)), "e"),
        MenuItem("Link", _text_or_placeholder(selection.text("link")), partial(edit_link, editor), "@"),
        *_name_items(editor),
        *_style_items(editor),
        MenuItem("Icon", _icon_detail(selection, segment), partial(style.edit_icon, editor), "i"),
        MenuItem("Thresholds", _thresholds_detail(editor), partial(edit_thresholds, editor), "t"),
        MenuItem("Priority", priority, partial(_edit_priority, editor), "p"),
        _when_item(editor),
        *_variable_items(editor, str(definition.node.plain())),
        MenuItem("Rules", rules, lambda: editor.open(RulesDialog(editor))),
        *(_code_item(editor, setting) for setting in _CODE_SETTINGS),
        *_stack_items(editor, segment),
        _plain_text_item(editor, "Joined by", "joiner", "What stands before it in a group, in place of the theme's."),
        *_reset_items(editor),
    ]


def row_settings(editor: Editor) -> list[MenuItem]:
    """Return a menu item for each setting of the selected row, with its present value."""
    selection = Selection(editor)
    if selection.get("overflow") == "wrap":
        overflow = "continues on a new row"
        toggle = selection.key_change("overflow", None)
    else:
        overflow = "shortens, then drops the least important"
        toggle = selection.key_change("overflow", "wrap")
    return [
        *grant_items(editor),
        _when_item(editor),
        MenuItem("If too long", styled_text(overflow), partial(editor.session.change, toggle), "e"),
        _plain_text_item(editor, "Filler", "filler", "A character to repeat between the two sides, such as ─"),
    ]


def _text_or_placeholder(text: str, placeholder: str = style.NONE_LABEL) -> Text:
    """Return the text for display, or a quiet placeholder if it is empty."""
    return styled_text(text) if text else styled_text((placeholder, QUIET))


def _text_detail(editor: Editor, segment: Segment) -> Text:
    """Draw the segment, and count its shorter forms. If the theme has errors, give its first template instead."""
    selection = Selection(editor)
    forms = selection.forms
    if not editor.session.compilation().valid_theme:
        return styled_text(forms[0])
    shorter = f"  and {len(forms) - 1} shorter" if len(forms) > 1 else ""
    return styled_text(segment_thumbnail(editor.viewer, selection.compiled, segment), (shorter, QUIET))


def _icon_detail(selection: Selection, segment: Segment) -> Text:
    """Return the segment's icon with its name, or words that say why none shows."""
    name = selection.text("icon")
    if segment["icon"]:
        return styled_text(f"{segment['icon']} {name}")
    if name:
        return styled_text((f"{name}, which the {selection.compiled.theme['glyphs']} glyphs leave blank", QUIET))
    return styled_text((style.NONE_LABEL, QUIET))


def _thresholds_detail(editor: Editor) -> Text:
    """Draw the selected segment's thresholds, each with its colour and number."""
    thresholds = Selection(editor).thresholds
    if not thresholds:
        return styled_text((style.NONE_LABEL, QUIET))
    return Text("  ").join(
        styled_text(style.color_block(editor, name), f" {name} {format_number(start)}")
        for name, start in thresholds.items()
    )


def _style_items(editor: Editor) -> list[MenuItem]:
    """Return the items for the segment's colour, background and emphasis."""
    selection = Selection(editor)
    own = style.StyleParts.parse(editor, selection.text("style"))
    from_zero = style.StyleParts.parse(editor, style.threshold_from_zero(selection) or "")
    color = from_zero.color or own.color
    return [
        MenuItem("Colour", style.labelled_color(editor, color), partial(style.edit_color, editor), "c"),
        MenuItem("Background", style.labelled_color(editor, own.fill), partial(style.edit_background, editor), "b"),
        MenuItem("Emphasis", _text_or_placeholder(" ".join(own.emphases)), partial(style.edit_emphasis, editor), "f"),
    ]


def _when_item(editor: Editor) -> MenuItem:
    """Return the menu item that shows and edits the selection's `when` condition."""
    condition = Selection(editor).text("when")
    return MenuItem("Shows", _text_or_placeholder(condition, "always"), partial(edit_when, editor), "w")


def _variable_items(editor: Editor, segment_source: str) -> list[MenuItem]:
    """Return an item for each text or number in the theme's `[vars]` that the segment reads, such as a bar's width."""
    variables = Selection(editor).compiled.theme["vars"]
    names = re.findall(r"\bvars\.(\w+)", segment_source)
    items = []
    for name in dict.fromkeys(names):
        value = variables.get(name)
        if isinstance(value, str | int | float) and not isinstance(value, bool):
            label = name.replace("_", " ").capitalize()
            items.append(MenuItem(label, styled_text(str(value)), partial(_edit_variable, editor, label, name, value)))
    return items


def _code_item(editor: Editor, setting: _CodeSetting) -> MenuItem:
    """Return the item for a key that holds a template or an expression."""
    current = Selection(editor).text(setting.key)
    return MenuItem(setting.label, _text_or_placeholder(current), partial(_edit_code, editor, setting))


def _plain_text_item(editor: Editor, label: str, key: str, description: str) -> MenuItem:
    """Return the item for a key whose text is drawn as it is."""
    selection = Selection(editor)
    current = selection.text(key)
    title = f"{selection.title}: {label.lower()}"
    dialog = TextDialog(editor, title, current, partial(selection.key_change, key), description=description)
    quoted = f'"{current}"' if current else ""
    return MenuItem(label, _text_or_placeholder(quoted, "as usual"), partial(editor.open, dialog))


def _stack_items(editor: Editor, segment: Segment) -> list[MenuItem]:
    """Return an item that puts a repeated segment's items side by side, or each on a row of its own."""
    if not segment["each"]:
        return []
    detail = styled_text("each on a row of its own" if segment["stack"] else "side by side")
    toggle = Selection(editor).key_change("stack", None if segment["stack"] else True)
    return [MenuItem("Its items", detail, partial(editor.session.change, toggle))]


def _name_items(editor: Editor) -> list[MenuItem]:
    """Return an item that renames the segment, if it is this theme's own."""
    selection = Selection(editor)
    if editor.session.document.inherited(("segment", selection.name)) is not None:
        return []
    name = "" if is_template(selection.name) else selection.name
    dialog = TextDialog(
        editor,
        f"Name of {selection.title}",
        name or name_for_text(selection.name),
        lambda typed: selection.rename_change(typed.strip().replace(" ", "_")),
        description="What the rows and the `segment` command call it. The line stays as it is.",
    )
    return [MenuItem("Name", _text_or_placeholder(name), partial(editor.open, dialog), "r")]


def _reset_items(editor: Editor) -> list[MenuItem]:
    """Return an item that resets the segment, if it is inherited and this theme has changed it."""
    session = editor.session
    key = ("segment", Selection(editor).name)
    if not (session.document.get(key) and session.document.inherited(key)):
        return []
    reset = partial(session.change, lambda document: document.unset(key))
    return [MenuItem("Reset", styled_text(("take back this theme's changes to it", QUIET)), reset)]


def _edit_code(editor: Editor, setting: _CodeSetting) -> None:
    """Ask for a key's template or expression, with completion."""
    selection = Selection(editor)
    dialog = TextDialog(
        editor,
        f"{selection.title}: {setting.label.lower()}",
        selection.text(setting.key),
        partial(selection.key_change, setting.key),
        description=setting.description,
        completer=Completer(editor, setting.is_template),
    )
    editor.open(dialog)


def _edit_priority(editor: Editor) -> None:
    """Ask for the segment's priority, and list those of the others in its row."""
    selection = Selection(editor)
    rows = selection.rows
    definitions = selection.compiled.layout.segments
    priorities = {}
    for place in rows.places(editor.place.row):
        name = rows.name_at(place)
        if name and name in definitions:
            priorities[name] = definitions[name].segment["priority"]
    current = priorities.pop(selection.name)

    description = "Where room runs out, the lowest goes first."
    if priorities:
        lowest_first = sorted(priorities, key=lambda name: priorities[name])
        others = ", ".join(f"{segment_label(name)} {format_number(priorities[name])}" for name in lowest_first)
        description += f" Beside it: {others}."
    make_change = partial(selection.key_change, "priority")
    editor.open(NumberDialog(editor, f"Priority of {selection.title}", current, make_change, description=description))


def _edit_variable(editor: Editor, title: str, name: str, value: str | float) -> None:
    """Open the dialog that suits one of the theme's `[vars]`: a list of bars, a number or a text."""

    def make_change(new_value: Value) -> Change:
        """Return the change that gives the variable this value."""
        return lambda document: document.change(("vars", name), new_value)

    description = f"For every segment that reads vars.{name}."
    if name == "bar_style":
        bars = {"auto": ""} | Selection(editor).compiled.theme["bars"]
        options = [Option(bar, _example_bar(glyphs), make_change(bar)) for bar, glyphs in bars.items()]
        editor.open(ChoiceDialog(editor, title, options, str(value), description=description))
    elif isinstance(value, str):
        editor.open(TextDialog(editor, title, str(value), make_change, description=description))
    else:
        editor.open(NumberDialog(editor, title, value, make_change, description=description))


def _example_bar(glyphs: str) -> Text:
    """Draw a bar that is about half full, from a bar style's glyphs."""
    full = glyphs[:1]
    partly_full = glyphs[1:-1][:1]
    empty = glyphs[-1:]
    return styled_text(full * 4 + partly_full + empty * 5)
