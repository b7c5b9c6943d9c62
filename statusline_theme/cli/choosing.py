"""list, pick, use"""

import json
import os
import shutil
import sys
from typing import Annotated

import typer

from statusline_theme.authoring.collection import save_choice
from statusline_theme.cli import options
from statusline_theme.cli.console import console, say, show_rows, terminal_width
from statusline_theme.cli.keyboard import key_presses
from statusline_theme.compiler.library import PALETTES, THEMES, Loader
from statusline_theme.compiler.theme import BLANK, compile_theme, load_glyphs
from statusline_theme.errors import UserError
from statusline_theme.pipeline.settings import APPEARANCE, Settings, load_settings, overrides_of
from statusline_theme.preview.picker import Picker
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.preview.terminal import Previewer
from statusline_theme.render import GLYPH_SETS, LOOKS
from statusline_theme.system import folders

_KINDS = ("themes", "palettes", "looks", "glyphs")


def list_(
    kind: Annotated[str | None, typer.Argument(help=f"Only {', '.join(_KINDS)}.")] = None,
    as_json: options.AsJson = False,
    color: options.Color = None,
) -> None:
    """List the themes, palettes, looks and glyph sets, with a sample of each."""
    kinds = [options.checked("list", kind, _KINDS)] if kind else _KINDS
    if as_json:
        print(json.dumps([{"name": name, **about} for name, about in _entries(kinds[0]).items()], indent=2))
        return
    settings = options.settings_for()
    previewer = options.previewer_for(settings, color)
    # As `use` would leave things: the glyph set stays, since it depends on the user's font.
    kept = {key: value for key, value in overrides_of(settings).items() if key == "glyphs"}
    for shown in kinds:
        setting = shown if shown == "glyphs" else shown.removesuffix("s")
        say((shown.capitalize(), "bold underline"))
        for name, about in _entries(shown).items():
            marks = ["in use"] * (settings[setting] == name) + ["yours"] * (about.get("bundled") is False)
            say(
                (name, "bold"),
                (f" ({', '.join(marks)})" * bool(marks), "green"),
                (f"  {about.get('description', '')}", "dim"),
            )
            if shown == "themes":
                _show_sample(previewer, name, kept)
            else:
                _show_sample(previewer, THEMES.bundled_path("default"), kept | {setting: name})
        say()
    say(("Choose with `statusline-theme pick`, or `statusline-theme use THEME --palette NAME`.", "dim"))


def _entries(kind: str) -> dict[str, dict[str, object]]:
    if kind == "looks":
        return {name: {} for name in LOOKS}
    if kind == "glyphs":
        return {name: {"description": load_glyphs(Loader(), name)["description"]} for name in GLYPH_SETS}
    shelf, entries = THEMES if kind == "themes" else PALETTES, {}
    for name in shelf.names():
        loader = Loader()
        document = loader.find(shelf, name)
        root = document and loader.parse(document, shelf.shape)
        about = {key: root.setting(key) for key in ("description", "author", "mode") if root and root.setting(key)}
        entries[name] = {**about, "bundled": name not in shelf.user_names()}
    return entries


def _show_sample(previewer: Previewer, theme: str, overrides: dict[str, str]) -> None:
    compiled = compile_theme(theme, overrides)
    try:
        if compiled.failed:
            raise UserError(compiled.loader.problems.errors()[0].summary())
        show_rows(previewer.rows(compiled.data, scenario_named("busy"), max(terminal_width() - 2, 1)), "  ")
    except UserError as error:
        say((f"  {error}", "red"))


def use(
    theme: options.OptionalTheme = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
) -> None:
    """Choose a theme, which clears an earlier palette and look; the glyph set stays. Or change just one of those."""
    choice = {key: name for key, name in {"palette": palette, "look": look, "glyphs": glyphs}.items() if name}
    if theme:
        found = load_settings(host, {"theme": theme})["theme"]
        _save(
            {"theme": theme if found == theme else os.path.normpath(found), "palette": None, "look": None, **choice},
            host,
        )
    elif choice:
        _save({**choice}, host)
    else:
        raise UserError("name a theme; `statusline-theme list` shows them")


def _save(choice: dict[str, str | None], host: str | None = None) -> None:
    # What is cleared for one host falls back on the rest of the config.
    general = load_settings(None, {}) if host else {}
    wanted: Settings = options.settings_for(host) | {key: name or general.get(key) for key, name in choice.items()}
    compiled = options.sound_theme(wanted["theme"], overrides_of(wanted))
    if compiled.is_blank:
        raise UserError("; ".join(BLANK))
    rows = options.previewer_for(wanted).rows(compiled.data, scenario_named(host or "busy"), terminal_width())
    overridden = save_choice(choice, host)
    show_rows(rows)
    say(
        "Now using ",
        (wanted["theme"], "bold"),
        f" for {host}" if host else "",
        (f" (saved in {folders.config_file()})", "dim"),
    )
    for name in overridden:
        say(("note: ", "yellow"), f"[host.{name}] in the config has its own choice, which still applies there")


def pick() -> None:
    """Choose theme, palette, look and glyphs with the arrow keys and a live preview."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("`pick` needs a terminal; `statusline-theme use THEME` does not")
    settings = options.settings_for()
    picker, screen = Picker(settings, options.previewer_for(settings)), console()
    with screen.screen(), key_presses() as keys:
        key = ""
        while key != "escape" and (key != "enter" or picker.compiled.failed):
            picker.press(key)
            rows = picker.screen(*shutil.get_terminal_size())
            print(
                "\x1b[H" + "\r\n".join(f"\x1b[2K{row}" for row in rows) + "\x1b[J" * (len(rows) < screen.height),
                end="",
                flush=True,
            )
            key = next(keys)
    if key == "enter":
        _save(dict.fromkeys(APPEARANCE) | picker.choice)
    else:
        say("Nothing was changed.")
