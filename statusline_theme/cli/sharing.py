"""export, add, remove"""

import os
import re
import shlex
import sys
from typing import Annotated
from urllib.parse import unquote, urlsplit

import typer

from statusline_theme import limits
from statusline_theme.authoring import collection, needs
from statusline_theme.authoring.export import exported
from statusline_theme.authoring.fetch import fetch
from statusline_theme.authoring.lint import lint
from statusline_theme.cli import options
from statusline_theme.cli.console import confirmed, say, show_problems, show_rows, terminal_width
from statusline_theme.compiler.document import Document
from statusline_theme.compiler.library import THEMES, stem
from statusline_theme.compiler.theme import Compiled, compile_theme
from statusline_theme.errors import UserError
from statusline_theme.pipeline.settings import Settings, load_settings, overrides_of
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.system import files


def export(theme: options.Theme, host: options.HostName = None) -> None:
    """Print a theme as one file, with your own parents and palette folded in."""
    settings = options.settings_for(host, theme=theme)
    overrides = overrides_of(settings)
    for key, value in overrides.items():
        say(("note: ", "yellow"), f'{key} = "{value}" from your config is included', error=True)
    for name in settings["hosts"] if host is None else ():
        if overrides_of(load_settings(name, {})) != overrides:
            say(("note: ", "yellow"), f"it looks different on {name}; --host {name} exports that", error=True)
    sys.stdout.buffer.write(exported(options.sound_theme(settings["theme"], overrides), overrides).encode())


def add(
    source: Annotated[str, typer.Argument(metavar="PATH_OR_URL", help="A theme file, or its https address.")],
    name: Annotated[str | None, typer.Option(help="The name to give it. Default: the file's.")] = None,
    yes: options.Yes = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a theme of the same name without asking.")] = False,
) -> None:
    """Check someone's theme, show what it does, and add it to your themes."""
    is_url = bool(re.match(r"[A-Za-z][\w+.-]+://", source))
    name = name or stem(unquote(urlsplit(source).path).rstrip("/") if is_url else source)
    destination = collection.theme_file(name)
    data = fetch(source) if is_url else files.read(source, limits.THEME_BYTES + 1, follow=True)
    if data is None:
        raise UserError(f"there is no readable file at {source}")
    settings = options.settings_for()
    # Compiled as if it were already in place, so that its parent is looked for in the themes folder alone.
    compiled = compile_theme(Document(str(destination), data, shown_as=source))
    lint(compiled, settings)
    if compiled.failed:
        show_problems(compiled.loader.problems.errors(), error=True)
        raise UserError("the theme has errors, so it was not added")
    _describe(name, compiled, settings)
    if os.path.lexists(destination) and files.read(str(destination), len(data) + 1) != data and not force:
        if yes or not sys.stdin.isatty():
            raise UserError(f"{destination} already exists; pass --name for another name, or --force to replace it")
        agreed = confirmed(f"Replace your theme {name}?", False)
    else:
        agreed = confirmed(f"Add it as {name}?", yes)
    if not agreed:
        raise UserError("nothing was changed")
    path = collection.store_theme(name, data)
    say("Added ", (str(path), "bold"), f". Choose it with `statusline-theme use {shlex.quote(name)}`.")


def _describe(name: str, compiled: Compiled, settings: Settings) -> None:
    assert compiled.tree and compiled.layout
    about = [compiled.tree.setting("description"), (author := compiled.tree.setting("author")) and f"by {author}"]
    say((name, "bold"), "  ", (", ".join(filter(None, about)), "dim"))
    previewer = options.previewer_for(settings | {"links": False})
    for scenario in ("busy", "nearly-full"):
        show_rows(previewer.rows(compiled.data, scenario_named(scenario), max(terminal_width() - 2, 1)), "  ")
    findings = needs.used_findings(compiled.layout)
    fields, links = list(needs.fields_read(findings, settings)), list(needs.links(findings, compiled.layout, settings))
    for label, items in (
        ("Reads", sorted(need.what for need in fields)),
        ("Links to", [need.what for need in links]),
        ("Grants it would need", [need.grant for need in fields + links if need.grant]),
    ):
        say((f"{label}: ", "cyan"), ", ".join(dict.fromkeys(items)) or "none")
    if name in THEMES.bundled_names():
        say(("note: ", "yellow"), f"it would take the place of the bundled theme {name}; --name avoids that")


def remove(name: Annotated[str, typer.Argument(help="One of your own themes.")], yes: options.Yes = False) -> None:
    """Delete a theme from your themes folder."""
    path = collection.existing_theme_file(name)
    if children := collection.children_of(name):
        raise UserError(f"{', '.join(children)} extends {name}; change or remove that first")
    config = collection.config_without(name)
    if not confirmed(f"Delete {path}?", yes):
        raise UserError("nothing was changed")
    config.save()
    path.unlink()
    say(f"Removed {path}", ". It was in use, so the config no longer names it." * (config.text != config.original))
