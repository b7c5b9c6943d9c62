"""Fills the cache of compiled themes."""

from __future__ import annotations

from statusline_theme.fields.paths import last_part
from statusline_theme.pipeline.settings import choices_in_force
from statusline_theme.pipeline.themes import cache_key, default_file
from statusline_theme.render.ruler import Ruler
from statusline_theme.system import calls, files, folders, load_site_packages, store
from statusline_theme.system.background import detach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.pipeline.themes import Outcome

_MADE_BY = ("statusline_theme.compiler", "statusline_theme.fields.table", "statusline_theme.render.filters", __name__)


def compile_in_time(reference: str, overrides: dict[str, str], wait: float | None) -> Outcome:
    """With `wait`, compiling goes on in the background, so that it finishes even if the host ends this process."""
    if wait is None:
        return _compile(reference, overrides)
    before = store.recall(cache_key(reference, overrides), ignoring=".toml")
    return (
        detach(_compile_ahead, (reference, overrides), wait if before else 2)
        or before
        or _compile(reference, overrides)
    )


def warm_caches() -> None:
    """Compile now, so that no host has to wait for it."""
    for reference, overrides in choices_in_force():
        _compile_ahead(reference, overrides)


def _compile_ahead(reference: str, overrides: dict[str, str]) -> Outcome:
    """Fill the caches that a first render would have to."""
    outcome = _compile(reference, overrides)
    Ruler().width("·")
    return outcome


def _compile(reference: str, overrides: dict[str, str]) -> Outcome:
    load_site_packages()
    from importlib.util import find_spec

    from statusline_theme.compiler.theme import compile_theme

    compiled = compile_theme(reference, overrides)
    outcome: Outcome = {}
    stamps = compiled.loader.stamps
    if errors := compiled.loader.problems.errors():
        details = "\n".join(problem.details() for problem in errors)
        outcome = {"error": errors[0].summary(), "details": details}
        default = default_file()
        compiled = compile_theme(default, overrides)
        stamps |= compiled.loader.stamps
        if compiled.failed:
            compiled = compile_theme(default, {key: name for key, name in overrides.items() if key != "palette"})
    outcome["theme"] = compiled.data | {"id": calls.urandom(8)}
    # A line that was drawn from this theme is reused, so the code that draws counts too.
    drawing = [f"{folders.PACKAGE}/render/{name}" for name in calls.listdir(f"{folders.PACKAGE}/render")]
    libraries = [find_spec(name) for name in ("jinja2", "wcwidth")]
    paths = [path for path in drawing if path.endswith(".py")] + [str(spec.origin) for spec in libraries if spec]
    stamps |= store.code_stamps(*_MADE_BY) | {path: files.stamp(path) for path in paths}
    store.remember(cache_key(reference, overrides), outcome, stamps)
    return outcome


def place_of(origin: tuple[str, tuple[str | int, ...]]) -> str:
    """`FILE:LINE` for the origin of a compiled row or segment."""
    from statusline_theme.compiler.document import line_in_file

    return f"{last_part(origin[0])}:{line_in_file(*origin)}"
