"""The single lines around the page: the tabs, what the line is drawn from, and the keys."""

from collections.abc import Sequence

from rich.text import Text

from statusline_theme.editor.editor import Editor
from statusline_theme.editor.keys import view_keys
from statusline_theme.editor.page import ACCENT, CHANGED, QUIET, Key, words
from statusline_theme.editor.viewer import describe
from statusline_theme.editor.widgets.lines import pressing, spread
from statusline_theme.theme.library import stem


def tabs(editor: Editor, width: int) -> Text:
    left = Text(" ")
    for number, tab in enumerate(editor.tabs, 1):
        current = words((f" {number} {tab} ", f"bold reverse {ACCENT}"))
        other = words((f" {number}", f"bold {ACCENT}"), f" {tab} ")
        left.append(pressing(current if tab == editor.tab else other, f"tab-{tab}")).append(" ")
    session = editor.session
    name = stem(session.state.theme)[:30] + (f" for {session.host}" if session.host else "")
    return spread(left, words((name, "bold"), (" ● not saved" * session.has_changes, CHANGED), " "), width)


def view(editor: Editor, width: int) -> Text:
    keys, viewer = view_keys(editor), editor.viewer

    def part(name: str, label: str) -> Text:
        return _labelled(keys[name], keys[name].shown, label)

    left = words(" ", part("host", viewer.sample.host.title), "   ", part("scenario", describe(viewer.sample)))
    return spread(left, words(part("narrower", ""), part("wider", f"{viewer.width} cells"), " "), width)


def key_lines(pages: Sequence[Key], common: Sequence[Key], width: int) -> list[Text]:
    """Two lines. Those of the page's keys that do not fit on the first go before the common ones."""
    first, second = (
        [
            _labelled(key, key.shown or key.names.split()[0].replace("escape", "esc"), key.label)
            for key in keys
            if key.label
        ]
        for keys in (pages, common)
    )
    while first and _joined(first, "  ").cell_len > width:
        second.insert(0, first.pop())
    gap = "   " if all(_joined(parts, "   ").cell_len <= width for parts in (first, second)) else "  "
    return [_joined(first, gap), _joined(second, gap)]


def _joined(parts: list[Text], gap: str) -> Text:
    return words(" ", Text(gap).join(parts))


def _labelled(key: Key, shown: str, label: str) -> Text:
    return pressing(words((shown, f"bold {ACCENT}"), (f" {label}", QUIET * bool(key.label))), key.names.split()[0])
