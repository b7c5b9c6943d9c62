"""Compiles the user's config.toml."""

import math
import os

from statusline_theme import sources
from statusline_theme.sources.grants import Command
from statusline_theme.system import files
from statusline_theme.template.nodes import Expression
from statusline_theme.theme import is_path
from statusline_theme.theme.config import keys
from statusline_theme.theme.config.defaults import EMPTY
from statusline_theme.theme.config.model import Alert, Choices, Config, Profile, Section
from statusline_theme.theme.config.run_words import compile_run, first_command
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.userfiles.tree import Node, TomlFile


def compile_config(loader: Loader, unsaved: TomlFile | None = None) -> Config:
    """Read and compile the config, or a text that is to become it.

    A faulty key is reported to the loader and left out, and the rest still applies.
    """
    file = unsaved or loader.read(loader.environment.config_file)
    root = loader.parse(file, keys.CONFIG) if file else None
    if not root:
        return EMPTY | {"error": _first_error(loader)}
    allow = root.get("allow") or root.with_value({})
    commands = _commands(root.table("command"), loader)
    alerts = _alerts(root.array("alert"), loader)
    conditions = _profile_conditions(root.array("profile"), loader)
    alert_reads = frozenset(name for alert in alerts for name in alert["reads"])
    if any(alert["reads_own_wait"] or alert["reads_others_waits"] for alert in alerts):
        # A wait counts only once it has lasted a moment.
        alert_reads |= {"session.waited"}
    # The source of `session.waited` gives `session.needs_approval` too, and on Claude Code reads no transcript for it.
    alert_sources = sources.needed_for(alert_reads - {"session.needs_approval"}) if alerts else []
    return {
        # This is taken before themes and palettes are looked up, since a wrong name counts only where it would apply.
        "error": _first_error(loader),
        "general": _section(root, loader),
        "hosts": {name: _section(node, loader) for name, node in root.table("host").items()},
        "profiles": [_profile(table, when, reads, loader) for table, when, reads in conditions],
        "grants": {
            "env": allow.setting("env", []),
            "links": [host.lower() for host in allow.setting("links", [])],
            "gh": allow.setting("gh", False),
            "commands": commands,
        },
        "resident": root.setting("resident", True),
        "alerts": alerts,
        "alert_reads": alert_reads,
        "alert_sources": alert_sources,
        "alerts_follow_turns": "activity.turns" in alert_sources,
    }


def _first_error(loader: Loader) -> str | None:
    """Return the summary of the loader's first error, or None if it has none."""
    errors = loader.problems.errors()
    return errors[0].summary() if errors else None


def _commands(tables: dict[str, Node], loader: Loader) -> dict[str, Command]:
    """Compile each `[command.NAME]` that has a usable `run`."""
    commands: dict[str, Command] = {}
    for name, table in tables.items():
        run = compile_run(table, loader)
        if not run:
            continue
        script_hosts = table.setting("status_line_of")
        commands[name] = {
            "run": run,
            # A host has no timer and no time limit for its status line, unless the user sets one.
            "every": table.setting("every", math.inf if script_hosts else 30),
            "timeout": table.setting("timeout", 60 if script_hosts else 10),
            "payload": table.setting("payload", False),
            "colors": table.setting("colors", False),
        }
        if script_hosts:
            words = first_command(run, loader.environment.home) if isinstance(run, str) else run
            commands[name]["script"] = {"hosts": script_hosts, "files": [*filter(files.is_absolute, words)]}
    return commands


def _section(table: Node, loader: Loader) -> Section:
    """Compile the choices in one table of the config. A theme or palette that does not exist is left out."""
    nodes: dict[str, Node] = {key: node for key, node in table.value.items() if key in keys.CHOICES.keys}
    if "theme" in nodes and is_path(nodes["theme"].value):
        path = os.path.join(loader.environment.config_folder, os.path.expanduser(nodes["theme"].value))
        nodes["theme"] = nodes["theme"].with_value(path)
    unknown_names = {}
    for library in (THEMES, PALETTES):
        # A loader of its own keeps this lookup's error apart from the others.
        lookup = Loader(loader.environment)
        node = nodes.get(library.kind)
        if node and not lookup.find_given(library, node.value, node):
            del nodes[library.kind]
            (problem,) = lookup.problems.errors()
            unknown_names[library.kind] = problem.summary()
            loader.problems.add(problem)
        loader.stamps |= lookup.stamps
    choices: Choices = table.with_value(nodes).plain()
    if "color" in choices:
        # 16 and 256 may be written as numbers.
        choices["color"] = str(choices["color"])
    return {
        "choices": choices,
        "lines": {key: node.line for key, node in nodes.items()},
        "unknown_names": unknown_names,
    }


def _alerts(tables: list[Node], loader: Loader) -> list[Alert]:
    """Compile each `[[alert]]` that has no error."""
    if not tables:
        return []
    # Jinja is slow to import, and most configs have no expression.
    from statusline_theme.theme.config.alerts import compile_alert

    return [alert for table in tables if (alert := compile_alert(table, loader))]


def _profile_conditions(tables: list[Node], loader: Loader) -> list[tuple[Node, Expression, frozenset[str]]]:
    """Return each `[[profile]]` whose condition compiles, with that condition and the fields that it reads."""
    if not tables:
        return []
    # Jinja is slow to import, and most configs have no expression.
    from statusline_theme.theme.config.conditions import compile_profile_condition

    conditions = []
    for table in tables:
        if compiled := compile_profile_condition(table, loader.problems):
            when, reads = compiled
            conditions.append((table, when, reads))
    return conditions


def _profile(table: Node, when: Expression, reads: frozenset[str], loader: Loader) -> Profile:
    """Compile the choices of a `[[profile]]`, and put them together with its condition."""
    written = table.value["when"]
    section = _section(table, loader)
    return {**section, "when": when, "written": written.value, "line": written.line, "reads": reads}
