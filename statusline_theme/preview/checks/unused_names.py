"""Warns of names that have no effect, because they are misspelt or stand in the wrong table."""

import re
from itertools import product

from statusline_theme.preview.checks.report import Report
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.problems import closest_name, quoted
from statusline_theme.userfiles.shapes import misplaced
from statusline_theme.userfiles.tree import Node

# Only this many names of each table are checked, because every name costs a search of the whole text.
_MOST_NAMES = 100


def check_misplaced_keys(root: Node, report: Report) -> None:
    """Warn of a theme's top-level keys, such as `look`, that were written under `[vars]` or `[icons]` by mistake."""
    for table in ("vars", "icons"):
        for key, node in _own_table(root, table).items():
            if key in keys.THEME.keys and key not in _used_names(table, report):
                report.warn(node, *misplaced(key, node), on_key=True)


def check_misspelt_names(compiled: Compiled, report: Report, environment: Environment) -> None:
    """Warn of a new variable, colour, icon or segment that nothing uses, if its name is close to an inherited one."""
    text = "\n".join(node.file.text for node in compiled.lineage)
    base = compile_theme(environment, THEMES.root, {"palette": compiled.theme["palette"]}).compiled
    for root, table in product(report.own_files, ("vars", "colors", "icons", "segment")):
        own = _own_table(root, table)
        inherited = _defined_names(compiled, table) - own.keys()
        # The program itself uses some stock names, so they need no mention in a template.
        stock = _defined_names(base, table) if base and table != "segment" else set()
        for name, node in list(own.items())[:_MOST_NAMES]:
            mentions = re.findall(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)
            if len(mentions) != 1 or name in stock:
                continue
            if match := closest_name(name, inherited):
                report.warn(node, f"nothing uses {quoted(name)}", f"did you mean {quoted(match)}?", on_key=True)


def check_hide_list(compiled: Compiled, report: Report) -> None:
    """Warn of names in the theme's `hide` that no row holds.

    A parent's `hide` is left alone, since it may have a job in the parent's own rows.
    """
    defined = compiled.tree.table("segment")
    shown = [name for name in compiled.layout.used["line"] if name in defined]
    for name, node in compiled.layout.hidden.items():
        if node.file is report.own_files[-1].file and name in defined and name not in compiled.layout.left_out:
            hint = f"remove it, or name one of {', '.join(shown)}" if shown else "remove it"
            report.warn(node, f"this hides nothing, because no row holds {quoted(name)}", hint)


def _own_table(root: Node, table: str) -> dict[str, Node]:
    """Return a top-level table of one file, which is empty if the file lacks it or sets it to false."""
    return root.table(table) if root.setting(table) else {}


def _defined_names(compiled: Compiled, table: str) -> set[str]:
    """Return the names that a theme has in a table, those of its parents, palette and glyph set included."""
    if table == "colors":
        return set(compiled.colors.definitions)
    if table == "icons":
        return set(compiled.theme["icons"])
    return set(compiled.tree.table(table))


def _used_names(table: str, report: Report) -> set[str]:
    """Return the names of `vars` or `icons` that the author's files read, or that the program itself does."""
    used = {name for root in report.own_files for name in re.findall(rf"\b{table}\.(\w+)", root.file.text)}
    if table == "icons":
        used.add("separator")
    return used
