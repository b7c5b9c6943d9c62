"""Warns of names that have no effect, because they are misspelt or stand in the wrong table."""

import re
from collections.abc import Collection
from itertools import product

from statusline_theme.preview.checks.report import Report
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.compile import Compiled, compile_theme
from statusline_theme.theme.library import THEMES
from statusline_theme.userfiles.problems import closest, quoted
from statusline_theme.userfiles.shapes import misplaced
from statusline_theme.userfiles.tree import Node

# Of each table. Every name costs a search of the whole text.
_MOST_NAMES = 100


def check_misplaced_keys(root: Node, report: Report) -> None:
    for table in ("vars", "icons"):
        for key, node in root.table(table).items() if root.setting(table) else ():
            if key in keys.THEME.keys and key not in _mentioned(table, report):
                report.warn(node, *misplaced(key, node), on_key=True)


def check_misspelt_names(compiled: Compiled, report: Report, environment: Environment) -> None:
    """A new name that nothing uses, and that is close to an inherited one."""
    text = "\n".join(node.file.text for node in compiled.lineage)
    base = compile_theme(environment, THEMES.root, {"palette": compiled.theme["palette"]}).compiled
    # The program itself uses some of these, so they need no mention in a template.
    stock: dict[str, Collection[str]] = {
        table: _names(base, table) if base else () for table in ("vars", "colors", "icons")
    }
    for root, table in product(report.own_files, ("vars", "colors", "icons", "segment")):
        own = root.table(table) if root.setting(table) else {}
        inherited = _names(compiled, table) - own.keys()
        for name, node in list(own.items())[:_MOST_NAMES]:
            unused = len(re.findall(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)) == 1
            if unused and name not in stock.get(table, ()) and (match := closest(name, inherited)):
                report.warn(node, f"nothing uses {quoted(name)}", f"did you mean {quoted(match)}?", on_key=True)


def check_hide_list(compiled: Compiled, report: Report) -> None:
    """A parent's `hide` is left alone, since it may have a job in the parent's own rows."""
    defined = compiled.tree.table("segment")
    shown = [name for name in compiled.layout.used["line"] if name in defined]
    for name, node in compiled.layout.hidden.items():
        if node.file is report.own_files[-1].file and name in defined and name not in compiled.layout.left_out:
            hint = f"remove it, or name one of {', '.join(shown)}" if shown else "remove it"
            report.warn(node, f"this hides nothing, because no row holds {quoted(name)}", hint)


def _names(compiled: Compiled, table: str) -> set[str]:
    if table == "colors":
        return set(compiled.colors.definitions)
    return set(compiled.theme["icons"] if table == "icons" else compiled.tree.table(table))


def _mentioned(table: str, report: Report) -> set[str]:
    used = {name for root in report.own_files for name in re.findall(rf"\b{table}\.(\w+)", root.file.text)}
    return used | ({"separator"} if table == "icons" else set())
