"""The text of a new theme."""

from pathlib import Path

import tomlkit

from statusline_theme.authoring.export import exported
from statusline_theme.compiler.theme import Compiled, Overrides
from statusline_theme.system import folders
from statusline_theme.system.files import is_path

_FROM_NOTHING = """\

# A row. A nested array is a group, and anything with {{ }} is a template of its own.
[line.1]
left = [["model", "effort"], "dir", "git"]
right = ["context", "elapsed"]

# Change a stock segment by giving only the keys that differ.
[segment.context]
thresholds = { warn = 50, danger = 80 }

# A segment of your own. Its forms go from longest to shortest; `statusline-theme inspect` shows the fields.
[segment.elapsed]
text = ["{{ session.duration | duration }} in, at {{ now | clock }}", "{{ session.duration | duration }}"]
missing = "{{ now | clock }}"
style = "muted"
priority = 20          # the lowest is dropped first when the row is too narrow
"""

_CHANGES = """
# Change a segment by giving only the keys that differ.
# [segment.context]
# thresholds = { warn = 50, danger = 80 }
"""


def starter(parent_name: str | None, parent: Compiled | None, chosen: Overrides) -> str:
    """`chosen` is the palette and look that the theme is to have as its own."""
    head = f"#:schema {Path(folders.bundled('schema'), 'theme.json').as_uri()}\n"
    if not parent_name or not parent or not parent.tree:
        return f'{head}description = "My status line"\n{_appearance(chosen)}{_FROM_NOTHING}'
    if is_path(parent_name):  # a parent has to be in the same folder, so a file from elsewhere is copied
        return f"{head}# A copy to change as you like.\n{exported(parent, chosen)}"
    text = head + tomlkit.dumps({"extends": parent_name, "description": f"My changes to {parent_name}"})
    text += _appearance(chosen) + '# hide = ["cost"]\n'
    for number, line in parent.tree.table("line").items():
        text += f'\n# "..." stands for what {parent_name} has there; add to it, or replace it.\n'
        text += f"[line.{number}]\n"
        for side in ("left", "right"):
            text += f'{side} = ["..."]  # {tomlkit.item(line.setting(side, [])).as_string()}\n'
    return text + _CHANGES


def _appearance(chosen: Overrides) -> str:
    examples = {"palette": "nord", "look": "powerline"}
    lines = ["# " * (key not in chosen) + tomlkit.dumps({key: name}) for key, name in (examples | chosen).items()]
    return "# `statusline-theme list` shows the palettes, looks and glyph sets.\n" + "".join(lines)
