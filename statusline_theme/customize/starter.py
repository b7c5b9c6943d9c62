"""Writes the text that a new theme starts with, with examples in comments."""

from pathlib import Path

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.customize.export import exported
from statusline_theme.system import package
from statusline_theme.system.environment import Environment
from statusline_theme.theme import is_path
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.entries import PARENTS
from statusline_theme.theme.model import Appearance
from statusline_theme.userfiles.toml_values import value_text

_STANDALONE_BODY = """\

# A row. A nested array is a group, and anything with {{ }} is a template of its own.
[line.1]
left = [["model", "effort"], "permissions", "dir", "git"]
right = ["context", "elapsed"]

# Change a stock segment by giving only the keys that differ.
[segment.context]
thresholds = { warn = 50, danger = 80 }

# A segment of your own. Its forms go from longest to shortest; `statusline-theme list fields` shows the fields.
[segment.elapsed]
text = ["{{ session.duration | duration }} in, at {{ now | clock }}", "{{ session.duration | duration }}"]
missing = "{{ now | clock }}"
style = "muted"
priority = 20          # the lowest is dropped first when the row is too narrow
"""

_SEGMENT_EXAMPLE = """\
Change a segment by giving only the keys that differ.
[segment.context]
thresholds = { warn = 50, danger = 80 }
"""

_APPEARANCE_EXAMPLES = {"palette": "nord", "look": "powerline"}


def starter_text(environment: Environment, parent_name: str | None, parent: Compiled | None, chosen: Appearance) -> str:
    """Return the text of a new theme, which extends or copies the parent if there is one.

    `chosen` is the palette and look that the theme is to have as its own.
    """
    head = f"#:schema {Path(package.bundled('schema'), 'theme.json').as_uri()}\n"
    document = ThemeDocument(head)
    if not parent_name or not parent:
        document.set(("description",), "My status line")
        _add_appearance(document, chosen)
        return document.text + _STANDALONE_BODY
    if is_path(parent_name):  # A parent has to be in the same folder, so a file from elsewhere is copied.
        return f"{head}# A copy to change as you like.\n{exported(environment, parent, chosen)}"
    document.set(("extends",), parent_name)
    document.set(("description",), f"My changes to {parent_name}")
    _add_appearance(document, chosen)
    document.add_comment('hide = ["cost"]')
    for number, line in parent.tree.table("line").items():
        for side in ("left", "right"):
            document.set(("line", number, side), [PARENTS])
            document.add_comment_after(("line", number, side), value_text(line.setting(side, [])))
        hint = f'"..." stands for what {parent_name} has there; add to it, or replace it.'
        document.add_comment(hint, above=("line", number))
    document.add_comment(_SEGMENT_EXAMPLE)
    return document.text


def _add_appearance(document: ThemeDocument, chosen: Appearance) -> None:
    """Set the chosen palette and look. What is not chosen gets an example in a comment."""
    for key, name in chosen.items():
        document.set((key,), str(name))
    document.add_comment("`statusline-theme list` shows the palettes, looks and glyph sets.")
    for key, name in _APPEARANCE_EXAMPLES.items():
        if key not in chosen:
            document.add_comment(f'{key} = "{name}"')
