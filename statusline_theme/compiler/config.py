"""Compiles the user's config.toml."""

import os
from typing import Any

from statusline_theme.compiler import keys
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.library import PALETTES, THEMES, Loader
from statusline_theme.system import files, folders


def compile_config(loader: Loader) -> dict[str, Any]:
    """The settings that the file gives. A faulty key is reported and left out, and the rest still applies."""
    document = loader.read(folders.config_file())
    root = document and loader.parse(document, keys.CONFIG)
    if not root:
        return {"error": _first_error(loader)}
    allow = root.get("allow") or root.holding({})
    commands = {
        name: {"run": words, "every": node.setting("every", 30), "timeout": node.setting("timeout", 10)}
        for name, node in root.table("command").items()
        if (words := _program(node, loader))
    }
    alerts = _alerts(root.array("alert"), loader)
    # Taken before the names are looked up: a wrong one counts only where it would apply.
    error = _first_error(loader)
    return {
        "error": error,
        **_display(root, loader),
        "hosts": {name: _display(node, loader) for name, node in root.table("host").items()},
        "env": allow.setting("env", []),
        "link_hosts": [host.lower() for host in allow.setting("links", [])],
        "gh": allow.setting("gh", False),
        "commands": commands,
        **alerts,
    }


def _first_error(loader: Loader) -> str | None:
    return next((problem.summary() for problem in loader.problems.errors()), None)


def _display(table: Node, loader: Loader) -> dict[str, Any]:
    settings = {key: node.value for key, node in table.value.items() if key in keys.DISPLAY.keys}
    if "color" in settings:
        settings["color"] = str(settings["color"])
    if files.is_path(settings.get("theme", "")):
        settings["theme"] = os.path.join(folders.config(), os.path.expanduser(settings["theme"]))
    misnamed = {}
    for shelf in (THEMES, PALETTES):
        lookup = Loader()
        if shelf.kind in settings and not lookup.find_given(shelf, settings[shelf.kind], table.value[shelf.kind]):
            del settings[shelf.kind]
            (problem,) = lookup.problems.errors()
            misnamed[shelf.kind] = problem.summary()
            loader.problems.add(problem)
        loader.stamps |= lookup.stamps
    return settings | {"misnamed": misnamed, "lines": {key: table.value[key].line for key in settings}}


def _program(table: Node, loader: Loader) -> list[str] | None:
    words: list[str] = table.setting("run")
    if not words:
        return None
    program = os.path.expanduser(words[0])
    if ("/" in program or "\\" in program) and not files.is_absolute(program):
        hint = "give an absolute path, one that starts with ~, or a name on PATH"
        loader.problems.error(table.value["run"], "a relative path would run a program from the project folder", hint)
        return None
    return [program, *words[1:]]


def _alerts(tables: list[Node], loader: Loader) -> dict[str, Any]:
    if not tables:
        return {}
    # Jinja is slow to import, and most configs have no expression.
    from statusline_theme.compiler.layout import reads_of
    from statusline_theme.compiler.lower import Lowering, Surroundings
    from statusline_theme.compiler.palettes import Colors

    surroundings = Surroundings(loader.problems, Colors({}, loader.problems), {"icons": {}, "vars": {}}, ())
    alerts, findings = [], []
    for table in tables:
        errors_before = len(loader.problems.errors())
        lowering = Lowering(table.value["when"], surroundings, {})
        condition, words = lowering.expression(), _program(table, loader)
        if words and len(loader.problems.errors()) == errors_before:
            alerts.append({"id": (table.setting("when"), *words), "when": condition, "run": words})
            findings.append(lowering.findings)
    return {"alerts": alerts, "alert_reads": reads_of(findings)}
