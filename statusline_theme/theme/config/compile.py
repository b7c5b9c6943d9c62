"""Compiles the user's config.toml."""

import os

from statusline_theme import sources
from statusline_theme.sources.grants import Command
from statusline_theme.template.nodes import Expression
from statusline_theme.theme import is_path
from statusline_theme.theme.config import keys
from statusline_theme.theme.config.defaults import EMPTY
from statusline_theme.theme.config.model import Alert, Choices, Config, Profile, Section
from statusline_theme.theme.config.run_words import run_words
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.userfiles.tree import Node


def compile_config(loader: Loader) -> Config:
    """A faulty key is reported to the loader and left out, and the rest still applies."""
    file = loader.read(loader.environment.config_file)
    root = file and loader.parse(file, keys.CONFIG)
    if not root:
        return EMPTY | {"error": _first_error(loader)}
    allow = root.get("allow") or root.holding({})
    commands: dict[str, Command] = {
        name: {
            "run": words,
            "every": node.setting("every", 30),
            "timeout": node.setting("timeout", 10),
            "payload": node.setting("payload", False),
            "colors": node.setting("colors", False),
        }
        for name, node in root.table("command").items()
        if (words := run_words(node, loader))
    }
    alerts, conditions = _alerts(root.array("alert"), loader), _conditions(root.array("profile"), loader)
    alert_reads = frozenset(name for alert in alerts for name in alert["reads"])
    return {
        # Taken before the names are looked up: a wrong one counts only where it would apply.
        "error": _first_error(loader),
        "general": _section(root, loader),
        "hosts": {name: _section(node, loader) for name, node in root.table("host").items()},
        "profiles": [_profile(*found, loader) for found in conditions],
        "grants": {
            "env": allow.setting("env", []),
            "links": [host.lower() for host in allow.setting("links", [])],
            "gh": allow.setting("gh", False),
            "commands": commands,
        },
        "resident": root.setting("resident", True),
        "alerts": alerts,
        "alert_reads": alert_reads,
        "alert_sources": sources.needed_for(alert_reads) if alerts else [],
    }


def _first_error(loader: Loader) -> str | None:
    return next((problem.summary() for problem in loader.problems.errors()), None)


def _section(table: Node, loader: Loader) -> Section:
    nodes: dict[str, Node] = {key: node for key, node in table.value.items() if key in keys.CHOICES.keys}
    if "theme" in nodes and is_path(path := nodes["theme"].value):
        path = os.path.join(loader.environment.config_folder, os.path.expanduser(path))
        nodes["theme"] = nodes["theme"].holding(path)
    unknown_names = {}
    for library in (THEMES, PALETTES):
        lookup, node = Loader(loader.environment), nodes.get(library.kind)
        if node and not lookup.find_given(library, node.value, node):
            del nodes[library.kind]
            (problem,) = lookup.problems.errors()
            unknown_names[library.kind] = problem.summary()
            loader.problems.add(problem)
        loader.stamps |= lookup.stamps
    choices: Choices = table.holding(nodes).plain()
    if "color" in choices:  # 256 may be written as a number
        choices["color"] = str(choices["color"])
    return {
        "choices": choices,
        "lines": {key: node.line for key, node in nodes.items()},
        "unknown_names": unknown_names,
    }


def _alerts(tables: list[Node], loader: Loader) -> list[Alert]:
    if not tables:
        return []
    # Jinja is slow to import, and most configs have no expression.
    from statusline_theme.theme.config.conditions import condition, scope_of

    alerts: list[Alert] = []
    for table in tables:
        found, words = condition(table, loader.problems), run_words(table, loader)
        if found and words:
            (when, reads), alert_id = found, (table.setting("when"), *words)
            alerts.append({"id": alert_id, "when": when, "reads": reads, "scope": scope_of(reads), "run": words})
    return alerts


def _conditions(tables: list[Node], loader: Loader) -> list[tuple[Node, Expression, frozenset[str]]]:
    """Those of the profiles that are sound."""
    if not tables:
        return []
    from statusline_theme.theme.config.conditions import payload_condition

    return [(table, *found) for table in tables if (found := payload_condition(table, loader.problems))]


def _profile(table: Node, when: Expression, reads: frozenset[str], loader: Loader) -> Profile:
    written, section = table.value["when"], _section(table, loader)
    return {**section, "when": when, "written": written.value, "line": written.line, "reads": reads}
