"""The bars around the page: the tabs, what the line is drawn from, and the keys."""

from collections.abc import Sequence

from rich.text import Text

from statusline_theme.editor.colors import ACCENT, CHANGED, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.keys import view_keys
from statusline_theme.editor.page import KeyBinding
from statusline_theme.editor.viewer import sample_label
from statusline_theme.editor.widgets.lines import clickable, left_and_right
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.theme.library import stem

_LONGEST_THEME_NAME = 30
_WIDE_GAP = "   "
_NARROW_GAP = "  "


def tab_bar(editor: Editor, width: int) -> Text:
    """Return the top line of the screen: the tabs, the theme's name, and whether it has unsaved changes."""
    left = Text(" ")
    for number, tab in enumerate(editor.tabs, 1):
        if tab == editor.tab:
            label = styled_text((f" {number} {tab} ", f"bold reverse {ACCENT}"))
        else:
            label = styled_text((f" {number}", f"bold {ACCENT}"), f" {tab} ")
        left.append(clickable(label, f"tab-{tab}"))
        left.append(" ")
    session = editor.session
    name = stem(session.state.theme)[:_LONGEST_THEME_NAME]
    if session.host:
        name += f" for {session.host}"
    unsaved = " ● not saved" if session.has_changes else ""
    return left_and_right(left, styled_text((name, "bold"), (unsaved, CHANGED), " "), width)


def view_bar(editor: Editor, width: int) -> Text:
    """Return the line under the preview: its host, sample and width, each with the key that changes it."""
    keys = view_keys(editor)
    viewer = editor.viewer
    host = _key_hint(keys.next_host, viewer.sample.host.title)
    sample = _key_hint(keys.next_sample, sample_label(viewer.sample))
    narrow = _key_hint(keys.narrow, "")
    widen = _key_hint(keys.widen, f"{viewer.width} cells")
    return left_and_right(styled_text(" ", host, _WIDE_GAP, sample), styled_text(narrow, widen, " "), width)


def key_bars(page_keys: Sequence[KeyBinding], common_keys: Sequence[KeyBinding], width: int) -> list[Text]:
    """Return the two lines that list the keys. The page's are on the first, and spill over into the second."""
    first = _labelled_hints(page_keys)
    second = _labelled_hints(common_keys)
    while first and _join(first, _NARROW_GAP).cell_len > width:
        second.insert(0, first.pop())
    has_room = all(_join(hints, _WIDE_GAP).cell_len <= width for hints in (first, second))
    gap = _WIDE_GAP if has_room else _NARROW_GAP
    return [_join(first, gap), _join(second, gap)]


def _labelled_hints(bindings: Sequence[KeyBinding]) -> list[Text]:
    """Return a clickable hint for each binding that has a label."""
    return [_key_hint(binding, binding.label, QUIET) for binding in bindings if binding.label]


def _join(hints: list[Text], gap: str) -> Text:
    """Return the hints as one line, after a space and with `gap` between them."""
    return styled_text(" ", Text(gap).join(hints))


def _key_hint(binding: KeyBinding, caption: str, caption_style: str = "") -> Text:
    """Return a key and a caption after it, as text that presses the key when it is clicked."""
    key = binding.display or binding.first_name.replace("escape", "esc")
    return clickable(styled_text((key, f"bold {ACCENT}"), (f" {caption}", caption_style)), binding.first_name)
