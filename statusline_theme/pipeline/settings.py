"""The settings in force: flags beat `[host.NAME]`, which beats the rest of the config."""

from __future__ import annotations

from statusline_theme import hosts
from statusline_theme.render import COLORLESS
from statusline_theme.system import calls, files, folders, getenv, load_site_packages, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Settings = dict[str, "Any"]

APPEARANCE = ("palette", "glyphs", "look")
_DEFAULTS: dict[str, object] = {
    "theme": "default",
    **dict.fromkeys((*APPEARANCE, "color")),
    "links": True,
    "ambiguous_width": 1,
    "reserve": 0,
    "hosts": {},
    "env": (),
    "link_hosts": (),
    "gh": False,
    "commands": {},
    "alerts": (),
    "alert_reads": frozenset(),
    # The config's line for each key that it set, and its first error.
    "lines": {},
    "error": None,
    # The error for a "theme" or "palette" that does not exist, which counts only where it would apply.
    "misnamed": {},
}


def load_settings(host_name: str | None, flags: dict[str, Any]) -> Settings:
    path = folders.config_file()
    settings: Settings = _DEFAULTS | (store.cached(("config", path), _compile) if files.stamp(path) else {})
    for_host = settings["hosts"].get(host_name, {})
    given = {key: flags[key] for key in ("theme", *APPEARANCE, "color") if flags.get(key)}
    lines = {key: line for key, line in (settings["lines"] | for_host.get("lines", {})).items() if key not in given}
    misnamed = {key: error for key, error in settings["misnamed"].items() if key not in for_host}
    misnamed = {key: error for key, error in (misnamed | for_host.get("misnamed", {})).items() if key not in given}
    error = settings["error"] or next(iter(misnamed.values()), None)
    settings |= for_host | given | {"lines": lines, "misnamed": misnamed, "error": error}
    if files.is_path(theme := settings["theme"]) and not files.is_absolute(theme):
        below_home = theme.startswith(("~/", "~\\"))
        settings["theme"] = folders.home() + theme[1:] if below_home else f"{calls.getcwd()}/{theme.removeprefix('./')}"
    return settings


def overrides_of(settings: Settings) -> dict[str, str]:
    return {key: settings[key] for key in APPEARANCE if settings[key]}


def choices_in_force() -> list[tuple[str, dict[str, str]]]:
    """Each distinct theme, with its overrides, that the config gives to any host."""
    choices = []
    for settings in [load_settings(name, {}) for name in (None, *hosts.names())]:
        if (choice := (settings["theme"], overrides_of(settings))) not in choices:
            choices.append(choice)
    return choices


def color_depth(settings: Settings) -> str:
    if settings["color"]:
        return str(settings["color"])
    if getenv("NO_COLOR"):
        return COLORLESS
    return "truecolor" if (getenv("COLORTERM") or "").lower() in ("truecolor", "24bit") else "256"


def _compile() -> tuple[Settings, store.Stamps]:
    load_site_packages()
    from statusline_theme.compiler.config import compile_config
    from statusline_theme.compiler.library import Loader

    loader = Loader()
    settings = compile_config(loader)
    return settings, loader.stamps | store.code_stamps("statusline_theme.compiler", "statusline_theme.fields.table")
