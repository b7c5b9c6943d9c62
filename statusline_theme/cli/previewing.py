"""preview, gallery"""

import time
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import console, say, show_problems, show_rows, terminal_width
from statusline_theme.compiler.theme import Compiled, compile_theme
from statusline_theme.errors import UserError
from statusline_theme.gallery.page import build_page, is_gallery
from statusline_theme.gallery.svg import is_picture, picture
from statusline_theme.pipeline.settings import Settings, load_settings, overrides_of
from statusline_theme.preview.scenarios import Scenario, last_payloads, real_scenario, scenario_named, scenarios
from statusline_theme.preview.terminal import Previewer, views
from statusline_theme.system import files, folders


def preview(
    theme: options.OptionalTheme = None,
    scenario: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this sample; may be repeated.")
    ] = None,
    width: Annotated[
        list[int] | None,
        typer.Option(metavar="CELLS", min=1, max=limits.COLUMNS, help="Usable cells; may be repeated."),
    ] = None,
    last: Annotated[bool, typer.Option("--last", help="Use the last payload that each host sent.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Redraw whenever the theme is saved.")] = False,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a picture instead.")] = None,
    palette: options.Palette = None,
    look: options.Look = None,
    glyphs: options.Glyphs = None,
    host: options.HostName = None,
    color: options.Color = None,
) -> None:
    """Draw a theme on sample payloads, at several widths."""
    flags = {"theme": theme, "palette": palette, "look": look, "glyphs": glyphs}
    names = scenario or ([host] if host and not last else [])
    if len(senders := {scenario_named(name).host.name for name in names}) == 1:
        host = host or senders.pop()

    def chosen(compiled: Compiled, settings: Settings) -> list[Scenario]:
        if last:
            reads = compiled.data["surfaces"]["line"]["reads"]
            called = last_payloads(hosts.named(host) if host else None)
            return [real_scenario("last", payload, sender, settings, reads) for sender, payload in called]
        # A watched preview has to fit on one screen.
        few = ["busy", "nearly-full", "first-turn"] if watch else ["busy"] if svg else scenarios()
        return [scenario_named(name) for name in names or few]

    def show(compiled: Compiled, settings: Settings) -> None:
        previewer = options.previewer_for(settings, color)
        for sample, cells in views(chosen(compiled, settings), width or [], terminal_width(), tour=not names):
            heading = f"{sample.name}, {cells} cells: {sample.description}"
            say((previewer.ruler.cut(heading, terminal_width(), "…"), "dim"))
            rows = previewer.rows(compiled.data, sample, cells) or ["(nothing; `statusline-theme explain` says why)"]
            show_rows([*rows, *[""] * (not watch)])

    if watch:
        _watch(lambda: load_settings(host, flags), show)
        return
    settings = options.settings_for(host, **flags)
    compiled = options.theme_of(settings)
    if svg is None:
        show(compiled, settings)
        return
    _refuse_to_overwrite(svg, is_picture, "a picture")
    shown = [(compiled.data, sample, cells) for sample in chosen(compiled, settings) for cells in width or [100]]
    svg.write_text(picture(Previewer(settings, "truecolor"), shown), encoding="utf-8")
    say(f"Wrote {svg}")


def _refuse_to_overwrite(path: Path, is_ours: Callable[[str], bool], kind: str) -> None:
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if text and not is_ours(text):
        raise UserError(f"{path} already exists, and is not {kind} by statusline-theme; move it, or write elsewhere")


def _watch(load: Callable[[], Settings], show: Callable[[Compiled, Settings], None]) -> None:
    try:
        while True:
            config, cells = files.stamp(folders.config_file()), terminal_width()
            settings = load()
            compiled = compile_theme(settings["theme"], overrides_of(settings))
            stamps = compiled.loader.stamps | {folders.config_file(): config}
            console().clear()
            say((f"Watching {settings['theme']}. Ctrl-C stops.", "bold"), (f" {settings['error'] or ''}", "red"))
            try:
                # As many as fit on the screen, at four rows each.
                errors = compiled.loader.problems.errors()[: max(console().height // 4 - 1, 1)]
                show_problems(errors) if errors else show(compiled, settings)
            except UserError as error:
                say(("error: ", "bold red"), str(error))
            while cells == terminal_width() and all(files.stamp(path) == seen for path, seen in stamps.items()):
                time.sleep(0.1)
    except KeyboardInterrupt:
        return


def gallery(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Only build it, in this folder.")] = None,
) -> None:
    """Build a page of every theme, yours included, and open it."""
    page = (out or Path(folders.cache(), "gallery")).absolute() / "index.html"
    if out:
        _refuse_to_overwrite(page, is_gallery, "a gallery")
    html, skipped = build_page(lambda names: track(names, "Drawing themes", console=console(error=True)))
    for name, cause in skipped.items():
        say(("warning: ", "bold yellow"), f"left out {name}: {cause}", error=True)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(html, encoding="utf-8")
    say(f"The gallery is at {page}")
    if out is None and not webbrowser.open(page.as_uri()):
        say("No browser could be started; open that file in one.")
