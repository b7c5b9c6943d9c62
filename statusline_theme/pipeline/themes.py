"""The compiled theme for some settings, from the cache whenever it can be."""

from __future__ import annotations

from statusline_theme.fields.paths import last_part
from statusline_theme.pipeline.settings import choices_in_force, overrides_of
from statusline_theme.system import files, folders, load_site_packages, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from statusline_theme.pipeline.settings import Settings

    # "theme", and for one that does not compile: "error", "details", and the "setting" that led nowhere.
    Outcome = dict[str, Any]

_MADE_BY = ("statusline_theme.compiler", "statusline_theme.fields.table", "statusline_theme.render.filters", __name__)


def _key(reference: str, overrides: dict[str, str]) -> store.Key:
    return "theme", reference, *overrides.items(), folders.config()


def load_theme(settings: Settings, wait: float | None = None) -> tuple[dict[str, Any], str | None, str]:
    """The theme, or the default in place of a broken one, with the notice for that and its details.

    With `wait`, compiling goes on in the background, so that it finishes even if the host ends this process.
    """
    reference, overrides = settings["theme"], overrides_of(settings)
    outcome = store.recall(_key(reference, overrides))
    if outcome is None and wait is not None:
        from statusline_theme.system.background import detach

        before = store.recall(_key(reference, overrides), outdated=True)
        outcome = detach(compile_ahead, (reference, overrides), wait if before else 2) or before
    outcome = outcome or _compile(reference, overrides)
    notice = outcome.get("error")
    if line := settings["lines"].get(outcome.get("setting")):
        notice = f"config.toml:{line}: {notice}"
    return outcome["theme"], notice, outcome.get("details", "")


def default_theme(settings: Settings) -> dict[str, Any]:
    """The bundled default, even where the user has a theme of that name."""
    return load_theme({**settings, "theme": f"{folders.bundled('themes')}/default.toml"})[0]


def warm_caches() -> None:
    """Compile now, so that no host has to wait for it."""
    for reference, overrides in choices_in_force():
        compile_ahead(reference, overrides)


def compile_ahead(reference: str, overrides: dict[str, str]) -> Outcome:
    """Fill the caches that a first render would have to."""
    from statusline_theme.render.ruler import Ruler

    outcome = _compile(reference, overrides)
    Ruler().width("·")
    return outcome


def _compile(reference: str, overrides: dict[str, str]) -> Outcome:
    load_site_packages()
    import jinja2

    from statusline_theme.compiler.theme import compile_theme

    compiled = compile_theme(reference, overrides)
    outcome: Outcome = {}
    stamps = compiled.loader.stamps
    if errors := compiled.loader.problems.errors():
        details = "\n".join(problem.details() for problem in errors)
        outcome = {"error": errors[0].summary(), "setting": errors[0].setting, "details": details}
        default = f"{folders.bundled('themes')}/default.toml"
        compiled = compile_theme(default, overrides)
        stamps |= compiled.loader.stamps
        if compiled.failed:
            compiled = compile_theme(default, {key: name for key, name in overrides.items() if key != "palette"})
    outcome["theme"] = compiled.data
    stamps |= store.code_stamps(*_MADE_BY) | {jinja2.__file__: files.stamp(jinja2.__file__)}
    store.remember(_key(reference, overrides), outcome, stamps)
    return outcome


def place_of(origin: tuple[str, tuple[str | int, ...]]) -> str:
    """`FILE:LINE` for the origin of a compiled row or segment."""
    from statusline_theme.compiler.document import line_in_file

    return f"{last_part(origin[0])}:{line_in_file(*origin)}"
