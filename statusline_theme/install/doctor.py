"""Why is my line blank, slow or wrong?"""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from statusline_theme.authoring.needs import grant_for
from statusline_theme.compiler.config import compile_config
from statusline_theme.compiler.library import Loader
from statusline_theme.compiler.theme import BLANK, Compiled, compile_theme
from statusline_theme.errors import UserError
from statusline_theme.fields.payload import Payload
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install import launcher, launcher_files
from statusline_theme.install.places import command_in, is_on_this_machine
from statusline_theme.install.record import Record
from statusline_theme.pipeline import records
from statusline_theme.pipeline.settings import Settings, color_depth, load_settings, overrides_of
from statusline_theme.render.filters.numbers import format_duration
from statusline_theme.sources import RENDER_WAIT, Inquiry, alerts
from statusline_theme.system import files, folders, programs

_SLOW_SECONDS = 0.3
_SAMPLE_GLYPHS = (
    "model",
    "folder",
    "branch",
    "ahead",
    "pass",
    "reset",
    "powerline_left",
    "slant_left",
    "capsule_close",
)
_SOURCE_FIXES = {
    "git": "run `git status` in this folder to see the whole message",
    "jj": "put a recent jj on PATH",
    "gh": "install gh and run `gh auth login`, or remove `gh` under [allow]",
}


@dataclass
class Finding:
    level: Literal["ok", "note", "problem"]
    text: str
    fix: str = ""


def examine(chosen: list[Host]) -> Iterator[tuple[str, list[Finding]]]:
    settings = load_settings(None, {})
    compiled = compile_theme(settings["theme"], overrides_of(settings))
    yield "Config and theme", [*_config(), *_theme(settings, compiled), *_folders(), *_display(settings, compiled)]
    yield f"Sources in {os.getcwd()}", list(_sources(settings, compiled))
    absent = [host for host in chosen if not is_on_this_machine(host)]
    for host in chosen:
        if host not in absent:
            yield host.title, list(_host(host, settings))
    if absent:
        yield "Other hosts", [Finding("note", f"not on this machine: {', '.join(host.title for host in absent)}")]


def _config() -> Iterator[Finding]:
    loader, path = Loader(), folders.config_file()
    compile_config(loader)
    for problem in loader.problems.errors():
        yield Finding("problem", f"{problem.place}{problem.message}", problem.hint or "correct that line")
    if not loader.problems.failed:
        yield Finding("ok", f"config: {path}" + ("" if os.path.exists(path) else " (none yet, so the defaults apply)"))


def _theme(settings: Settings, compiled: Compiled) -> Iterator[Finding]:
    for problem in compiled.loader.problems.errors():
        fix = problem.hint or "run `statusline-theme check`, or choose another with `statusline-theme use`"
        yield Finding("problem", f"{problem.place}{problem.message}", fix)
    if not compiled.failed and compiled.is_blank:
        yield Finding("problem", *BLANK)
    elif not compiled.failed:
        appearance = ", ".join(f"{key} {compiled.data[key]}" for key in ("palette", "look", "glyphs"))
        yield Finding("ok", f"theme: {settings['theme']} ({appearance})")


def _folders() -> Iterator[Finding]:
    if not files.can_write_in(folders.state()):
        yield Finding("problem", f"{folders.state()} cannot be written", "make it writable, or set XDG_STATE_HOME")


def _display(settings: Settings, compiled: Compiled) -> Iterator[Finding]:
    yield Finding("ok", f"colour depth in this terminal: {color_depth(settings)}")
    if compiled.data:
        icons, bars = compiled.data["icons"], compiled.data["bars"]
        sample = " ".join(
            filter(None, [*(icons[name] for name in _SAMPLE_GLYPHS), bars["block"], bars["smooth"].strip()])
        )
        simpler = "ascii" if compiled.data["glyphs"] == "unicode" else "unicode"
        fix = f"if you see boxes, run `statusline-theme use {settings['theme']} --glyphs {simpler}`"
        yield Finding("note", f"glyph sample: {sample}", fix)


def _sources(settings: Settings, compiled: Compiled) -> Iterator[Finding]:
    used = {name for surface in compiled.data.get("surfaces", {}).values() for name in surface["reads"]}
    reads = {name for name in used if name.partition(".")[0] == "git"} | {"command", "pr"}
    fields = {"dir": {"path": os.getcwd()}, "raw": {}, "now": time.time()}
    inquiry = Inquiry(fields, reads, settings, live=False, wait=0)
    inquiry.thorough = True
    inquiry.gather()
    if settings["gh"] and not programs.find("gh"):
        inquiry.problems["gh"] = "gh is not on PATH"
    for source, cause in inquiry.problems.items():
        yield Finding("problem", f"{source}: {cause}", _SOURCE_FIXES.get(source, f"correct [{source}] in the config"))
    kind = inquiry.get("git", "kind")
    if kind and kind not in inquiry.problems:
        yield Finding("ok", f"{kind}: on {inquiry.get('git', 'branch')}")
    elif not kind:
        yield Finding("note", "git: no repository here" if inquiry.wants("git") else "git: the theme does not use it")
    if (seconds := inquiry.seconds.get("git", 0)) > RENDER_WAIT:
        fix = "`git config core.untrackedCache true` often helps"
        yield Finding("note", f"git status takes {seconds * 1000:.0f} ms, so counts show late and marked stale", fix)
    if settings["gh"] and "gh" not in inquiry.problems:
        yield Finding("ok", f"gh: {inquiry.get('pr', 'label') or 'no open pull request for this folder'}")
    for name in settings["commands"]:
        if f"command.{name}" not in inquiry.problems:
            yield Finding("ok", f"command.{name}: {inquiry.get('command', name) or '(no output)'}")
    for alert in settings["alerts"]:
        program = alert["run"][0]
        if error := alerts.last_error(alert["run"]) if programs.find(program) else f"{program} is not on PATH":
            yield Finding("problem", f"alert: {error}", "correct its `run` in the config")
    for name in sorted(used):
        if grant := grant_for(name, settings):
            yield Finding("note", f"the theme reads {name}, which is not granted", f"in the config: {grant}")


def _host(host: Host, general: Settings) -> Iterator[Finding]:
    path, install = host.settings_file(), f"statusline-theme install --host {host.name}"
    try:
        settings = read_settings(path, host.allows_comments)
    except UserError as error:
        yield Finding("problem", str(error), "correct the file")
        return
    commands = {surface: command_in(settings.get(".".join(slot.key))) for surface, slot in host.slots.items()}
    command = commands["line"]
    if not command or not launcher.calls_us(command):
        yield Finding("note", "another status line is set" if command else "not installed", f"run `{install}`")
        return
    surfaces = [surface for surface, found in commands.items() if launcher.calls_us(found)]
    yield Finding("ok", f"installed in {path} ({', '.join(surfaces)})")
    if not launcher.is_installed_command(command):
        yield Finding("note", "the command was written by hand, and starts more slowly", f"run `{install}`")
    yield from _launcher(host, command, install)
    yield from _trial(host, command, install)
    yield from _interference(host, settings, install)
    own = load_settings(host.name, {})
    if (own["theme"], overrides_of(own)) != (general["theme"], overrides_of(general)):
        yield from _theme(own, compile_theme(own["theme"], overrides_of(own)))
    yield from _last_call(host)


def _launcher(host: Host, command: str, install: str) -> Iterator[Finding]:
    state = launcher.state_folder_of(command)
    if state and (other := launcher_files.other_copy(state, launcher.words_of(command)[0])):
        yield Finding("problem", f"it runs another copy of statusline-theme, in {other}", f"run `{install}` to switch")
    chain, carried = launcher.chain_file_of(command), launcher.earlier_entry_of(command)
    if chain and carried:
        record = Record.of(host, Path(host.settings_file()).absolute(), command)
        if not chain.exists() or command_in(record.previous.get("line", carried)) != command_in(carried):
            yield Finding("problem", "the chained status line is not set up in this home", f"run `{install}`")


def _trial(host: Host, command: str, install: str) -> Iterator[Finding]:
    try:
        # The first run may have to compile the theme.
        seconds = min(launcher.try_command(host, command)[1] for _ in range(2))
    except UserError as error:
        yield Finding("problem", f"the command does not run: {error}", f"run `{install}` again")
        return
    if seconds > (host.time_limit or float("inf")):
        text = f"the command takes {seconds * 1000:.0f} ms, past the host's limit"
        yield Finding("problem", text, "check that the cache folder is writable and on a local disk")
    else:
        yield Finding("note" if seconds > _SLOW_SECONDS else "ok", f"the command runs, in {seconds * 1000:.0f} ms")


def _interference(host: Host, own: Payload, install: str) -> Iterator[Finding]:
    slot, project = host.slots["line"], os.getcwd()
    key = ".".join(slot.key)
    layers = {host.settings_file(): own}
    for path in host.overriding_files(project):
        try:
            layers.setdefault(path, read_settings(path))
        except UserError as error:
            yield Finding("note", str(error))
    blocked = False
    for path, settings in layers.items():
        for cause, fix in host.blockers(settings):
            blocked = True
            yield Finding("problem", f"{path}: {cause}", fix)
        if (other := command_in(settings.get(key))) and not launcher.calls_us(other):
            yield Finding("problem", f"{path} sets its own {key}, which overrides ours here", f"remove {key} from it")
    for name, value in slot.required.items():
        if not blocked and own.get(f"{key}.{name}") != value:
            yield Finding("problem", f"{key}.{name} is not {str(value).lower()}", f"run `{install}` again")
    for note in host.notes(project):
        yield Finding("note", note)


def _last_call(host: Host) -> Iterator[Finding]:
    stamp = files.stamp(records.last_payload_file(host.name))
    if stamp is None:
        yield Finding("note", "it has not called yet, so its width and colour depth are unknown", "start or restart it")
        return
    yield Finding("ok", f"last called {format_duration(max(time.time() - stamp[0] / 1e9, 0))} ago")
    display = records.last_display(host.name) or {}
    width = f"{display['width']} usable cells" if display.get("width") else "unknown, so nothing is dropped"
    yield Finding("ok" if display.get("width") else "note", f"width: {width}; colour depth: {display.get('color')}")
    if error := display.get("chain_error"):
        yield Finding("problem", f"the chained status line: {error}", "repair it, or run `install --no-chain`")
