"""The `list` command, which shows the themes, palettes, looks and glyph sets, or else the reference."""

import json
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_rows, terminal_width
from statusline_theme.cli.loading import load_settings_and_warn
from statusline_theme.drawing import COLORLESS, GLYPH_SETS, LOOKS
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import render_and_draw, rows_as_shown
from statusline_theme.system import derived, files
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file, load_theme
from statusline_theme.theme.compile import load_glyphs
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.library import PALETTES, THEMES, Library, Loader
from statusline_theme.theme.model import Appearance
from statusline_theme.values import Value

# The kinds that the user chooses among, each with the setting that holds the choice.
_SETTINGS = {"themes": "theme", "palettes": "palette", "looks": "look", "glyphs": "glyphs"}
_REFERENCE_KINDS = ("segments", "fields", "filters")
_KINDS = [*_SETTINGS, *_REFERENCE_KINDS]
_INDENT = "  "

# What is known of one theme, palette, look or glyph set, under the keys that `--json` prints.
Metadata = dict[str, Value]


def command(
    kind: Annotated[str | None, typer.Argument(help=f"One of {', '.join(_KINDS)}.")] = None,
    word: Annotated[str | None, typer.Argument(help="Only those with this in their name or description.")] = None,
    host: Annotated[str | None, options.host_option("Only the segments or fields that this host has")] = None,
    as_json: options.AsJson = False,
    color: options.Color = None,
) -> None:
    """List the themes, palettes, looks and glyph sets, with a sample of each; or the segments, fields or filters."""
    environment = Environment()
    if kind and f"{kind}s" in _KINDS:
        kind += "s"
    kinds = [options.require_known("list", kind, _KINDS)] if kind else list(_SETTINGS)
    if kinds[0] in _REFERENCE_KINDS:
        # The reference loads tomlkit, which the other lists do without.
        from statusline_theme.cli.list_reference import list_reference

        list_reference(environment, kinds[0], word, host, as_json)
        return
    if as_json:
        items = _matching_items(environment, kinds[0], word)
        print(json.dumps([{"name": name, **metadata} for name, metadata in items.items()], indent=2))
        return
    settings = load_settings_and_warn(environment, host)
    choices = options.choices_of(color=color)
    for listed in kinds:
        say((listed.capitalize(), "bold underline"))
        for name, metadata in _matching_items(environment, listed, word).items():
            _show_heading(settings, _SETTINGS[listed], name, metadata)
            _show_sample(environment, settings, _SETTINGS[listed], name, choices)
        say()
    say(("Choose with `statusline-theme pick`, or `statusline-theme use THEME --palette NAME`.", "dim"))
    say(("`list segments`, `list fields` and `list filters` show what a line can be made of.", "dim"))


def _matching_items(environment: Environment, kind: str, word: str | None) -> dict[str, Metadata]:
    """Return the items of one kind that have the word in their name or description, by name."""
    matching = {}
    for name, metadata in _all_items(environment, kind).items():
        searched = f"{name} {metadata.get('description', '')}"
        if not word or word.lower() in searched.lower():
            matching[name] = metadata
    return matching


def _all_items(environment: Environment, kind: str) -> dict[str, Metadata]:
    """Return every theme, palette, look or glyph set, by name."""
    if kind == "looks":
        return {name: {} for name in LOOKS}
    if kind == "glyphs":
        return {name: {"description": load_glyphs(Loader(environment), name)["description"]} for name in GLYPH_SETS}
    library = THEMES if kind == "themes" else PALETTES
    user_names = library.user_names(environment)
    items: dict[str, Metadata] = {}
    for name in library.names(environment):
        key = ("metadata", library.kind, name, environment.config_folder)
        metadata = derived.cached(environment, key, _read_metadata, library, name)
        items[name] = {**metadata, "bundled": name not in user_names}
    return items


def _read_metadata(environment: Environment, library: Library, name: str) -> tuple[Metadata, files.Stamps]:
    """Return what a theme or a palette says of itself, and the stamps of the places where it was looked for."""
    loader = Loader(environment)
    file = loader.find(library, name)
    root = loader.parse(file, library.shape) if file else None
    if not root:
        return {}, loader.stamps
    metadata = {key: root.setting(key) for key in ("description", "author", "mode") if root.setting(key)}
    return metadata, loader.stamps


def _show_heading(settings: Settings, setting: str, name: str, metadata: Metadata) -> None:
    """Print an item's name and description, and whether it is in use or the user's own."""
    in_use = {"theme": settings.theme, **settings.appearance}
    marks = []
    if in_use.get(setting) == name:
        marks.append("in use")
    if metadata.get("bundled") is False:
        marks.append("yours")
    say(
        (name, "bold"),
        (f" ({', '.join(marks)})" if marks else "", "green"),
        (f"  {metadata.get('description', '')}", "dim"),
    )


def _show_sample(environment: Environment, settings: Settings, setting: str, name: str, choices: Choices) -> None:
    """Print a sample line with one setting given this name, or the first error that keeps it from being drawn."""
    color = choices.get("color") or settings.color
    if setting == "palette" and color in ("none", COLORLESS):
        return  # Without colour, every palette looks the same.
    theme = name if setting == "theme" else default_file()
    try:
        loaded = load_theme(environment, theme, _sample_appearance(settings.appearance, setting, name))
        if loaded["notice"]:
            raise UserError(loaded["notice"])
        request = scenario_named("busy").request(loaded["theme"], terminal_width(_INDENT), choices)
        show_rows(rows_as_shown(render_and_draw(request, environment)), _INDENT)
    except UserError as error:
        say((f"{_INDENT}{error}", "red"))


def _sample_appearance(configured: Appearance, setting: str, name: str) -> Appearance:
    """Return the appearance that `use` would leave. The glyph set stays, since it depends on the user's font."""
    appearance: Appearance = {"glyphs": configured["glyphs"]} if "glyphs" in configured else {}
    for key in ("palette", "glyphs", "look"):
        if key == setting:
            appearance[key] = name
    return appearance
