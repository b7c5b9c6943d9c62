"""`list` shows the themes, palettes, looks and glyph sets, or the reference."""

import json
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import say, show_rows, terminal_width
from statusline_theme.cli.list_reference import KINDS, list_reference
from statusline_theme.drawing import COLORLESS, GLYPH_SETS, LOOKS
from statusline_theme.errors import UserError
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import drawn, sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file
from statusline_theme.theme.compile import compile_theme, load_glyphs
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.theme.model import Appearance
from statusline_theme.values import Value

# The setting that chooses among each kind.
_SETTINGS = {"themes": "theme", "palettes": "palette", "looks": "look", "glyphs": "glyphs"}


def command(
    kind: Annotated[str | None, typer.Argument(help=f"One of {', '.join([*_SETTINGS, *KINDS])}.")] = None,
    word: Annotated[str | None, typer.Argument(help="Only those with this in their name or description.")] = None,
    host: Annotated[str | None, options.host_option("Only the segments or fields that this host has")] = None,
    as_json: options.AsJson = False,
    color: options.Color = None,
) -> None:
    """List the themes, palettes, looks and glyph sets, with a sample of each; or the segments, fields or filters."""
    environment = Environment()
    if kind:
        kind = options.checked("list", f"{kind}s" if f"{kind}s" in (*_SETTINGS, *KINDS) else kind, [*_SETTINGS, *KINDS])
    if kind and kind in KINDS:
        list_reference(environment, kind, word, host, as_json)
        return
    kinds = [kind] if kind else [*_SETTINGS]

    def matching(listed: str) -> dict[str, dict[str, Value]]:
        found = _entries(environment, listed).items()
        return {
            name: about
            for name, about in found
            if (word or "").lower() in f"{name} {about.get('description', '')}".lower()
        }

    if as_json:
        print(json.dumps([{"name": name, **about} for name, about in matching(kinds[0]).items()], indent=2))
        return
    settings, choices = options.settings_for(environment, host), options.choices_of(color=color)
    in_use = {"theme": settings.theme, **settings.appearance}
    for listed in kinds:
        setting = _SETTINGS[listed]
        say((listed.capitalize(), "bold underline"))
        for name, about in matching(listed).items():
            marks = ["in use"] * (in_use.get(setting) == name) + ["yours"] * (about.get("bundled") is False)
            say(
                (name, "bold"),
                (f" ({', '.join(marks)})" if marks else "", "green"),
                (f"  {about.get('description', '')}", "dim"),
            )
            theme = name if setting == "theme" else default_file()
            # Without colour, every palette looks the same.
            if setting != "palette" or (choices.get("color") or settings.color) not in ("none", COLORLESS):
                _show_sample(environment, theme, _appearance(settings.appearance, setting, name), choices)
        say()
    say(("Choose with `statusline-theme pick`, or `statusline-theme use THEME --palette NAME`.", "dim"))
    say(("`list segments`, `list fields` and `list filters` show what a line can be made of.", "dim"))


def _entries(environment: Environment, kind: str) -> dict[str, dict[str, Value]]:
    if kind == "looks":
        return {name: {} for name in LOOKS}
    if kind == "glyphs":
        return {name: {"description": load_glyphs(Loader(environment), name)["description"]} for name in GLYPH_SETS}
    library, entries = THEMES if kind == "themes" else PALETTES, {}
    for name in library.names(environment):
        loader = Loader(environment)
        file = loader.find(library, name)
        root = file and loader.parse(file, library.shape)
        about = {key: root.setting(key) for key in ("description", "author", "mode") if root and root.setting(key)}
        entries[name] = {**about, "bundled": name not in library.user_names(environment)}
    return entries


def _appearance(configured: Appearance, setting: str, name: str) -> Appearance:
    """As `use` would leave things: the glyph set stays, since it depends on the user's font."""
    appearance: Appearance = {"glyphs": configured["glyphs"]} if "glyphs" in configured else {}
    for key in ("palette", "glyphs", "look"):
        if key == setting:
            appearance[key] = name
    return appearance


def _show_sample(environment: Environment, theme: str, appearance: Appearance, choices: Choices) -> None:
    try:
        compiled = sound_or_error(compile_theme(environment, theme, appearance))
        request = scenario_named("busy").request(compiled.theme, max(terminal_width() - 2, 1), choices)
        show_rows(drawn(request, environment).rows(), "  ")
    except UserError as error:
        say((f"  {error}", "red"))
