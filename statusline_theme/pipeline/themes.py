"""The compiled theme for some settings, from the cache whenever it can be."""

from __future__ import annotations

from statusline_theme.pipeline.settings import overrides_of
from statusline_theme.system import folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.pipeline.settings import Settings

    # "theme", and for one that does not compile: "error" and "details".
    Outcome = dict[str, Any]


def cache_key(reference: str, overrides: dict[str, str]) -> store.Key:
    return "theme", reference, *overrides.items(), folders.config()


def load_theme(settings: Settings, wait: float | None = None) -> tuple[dict[str, Any], str | None, str]:
    """The theme, or the default in place of a broken one, with the notice for that and its details."""
    reference, overrides = settings["theme"], overrides_of(settings)
    outcome = store.recall(cache_key(reference, overrides))
    if outcome is None:
        from statusline_theme.pipeline.compiling import compile_in_time

        outcome = compile_in_time(reference, overrides, wait)
    return outcome["theme"], outcome.get("error"), outcome.get("details", "")


def default_file() -> str:
    """The bundled default, even where the user has a theme of that name."""
    return f"{folders.bundled('themes')}/default.toml"


def default_theme(settings: Settings) -> dict[str, Any]:
    return load_theme({**settings, "theme": default_file()})[0]
