"""The dialog for the condition under which a segment or a row shows."""

from functools import partial

from statusline_theme.editor.colors import QUIET
from statusline_theme.editor.completion import Completer
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.pages.ask import TextDialog
from statusline_theme.editor.pages.choose import ChoiceDialog, Option
from statusline_theme.editor.selection import Selection
from statusline_theme.editor.wording import format_number
from statusline_theme.preview.styled_text import styled_text

CONDITION_HELP = "For example: context.percent > 70 and not git.dirty"
_CUSTOM_LABEL = "your own…"


def edit_when(editor: Editor) -> None:
    """Open a list of common conditions for the selection's `when`, with an option to type another."""
    selection = Selection(editor)
    title = f"When {selection.title} shows"
    current = selection.text("when")
    make_change = partial(selection.key_change, "when")
    conditions = _offered_conditions(editor)
    options = [Option(label, styled_text((when, QUIET)), make_change(when)) for label, when in conditions.items()]

    completer = Completer(editor, is_template=False)
    ask = TextDialog(editor, title, current, make_change, description=CONDITION_HELP, completer=completer)
    custom = "" if current in conditions.values() else current
    options.append(Option(_CUSTOM_LABEL, styled_text((custom, QUIET)), on_accept=partial(editor.open, ask)))

    current_label = next((label for label, when in conditions.items() if when == current), _CUSTOM_LABEL)
    editor.open(ChoiceDialog(editor, title, options, current_label))


def _offered_conditions(editor: Editor) -> dict[str, str]:
    """Return the expressions to offer for the selection's `when`, by their labels."""
    selection = Selection(editor)
    host = editor.viewer.sample.host
    conditions = {}
    for style, start in selection.thresholds.items():
        if start > 0:
            conditions[f"from {style} up"] = f"value >= {format_number(start)}"
    conditions |= {
        "in a wide terminal": "not width or width >= 100",
        "in a narrow terminal": "width < 100",
        "context over half full": "context.percent >= 50",
        "uncommitted changes": "git.dirty",
        "in a repository": "git.branch",
        f"on {host.title}": f"host.name == '{host.name}'",
        f"not on {host.title}": f"host.name != '{host.name}'",
    }
    inherited = selection.inherited("when")
    if not (inherited and isinstance(inherited, str)):
        return {"always": ""} | conditions
    # An inherited condition, such as "only if there are subagents", is kept: a stock segment shows nonsense without it.
    combined = {label: f"({inherited}) and ({condition})" for label, condition in conditions.items()}
    return {"as usual": inherited} | combined
