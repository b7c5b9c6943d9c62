"""The compiled theme for a name or path, from the cache whenever it can be."""

from __future__ import annotations

from statusline_theme.system import derived, files, load_site_packages, package
from statusline_theme.system.deadline import Late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.system.environment import Environment
    from statusline_theme.theme.model import Appearance, Loaded

# A change to any of this code gives the theme a new id, and so outdates the lines that were drawn from it too.
_CODE = ("theme.", "template.", "tomlfile.", "sources.catalog", "fields.table", "drawing.")


def default_file() -> str:
    """The bundled default, even where the user has a theme of that name."""
    return f"{package.bundled('themes')}/default.toml"


def load_theme(
    environment: Environment,
    reference: str,
    appearance: Appearance,
    give_up: float | None = None,
    hurry: float | None = None,
) -> Loaded:
    """Raises Late if the compiler is not done by `give_up`, a time on `time.monotonic`.

    After an edit, the theme as it was last compiled stands in from that time, or from `hurry` if that is given.
    """
    key = ("theme", reference, *appearance.items(), environment.config_folder)
    loaded: Loaded | None = derived.recall(environment, key)
    if loaded:
        return loaded
    earlier: Loaded | None = derived.recall(environment, key, ignoring=".toml")
    try:
        return derived.cached(environment, key, _compile, reference, appearance, give_up=(earlier and hurry) or give_up)
    except Late:
        if earlier:
            return earlier
        raise


def _compile(environment: Environment, reference: str, appearance: Appearance) -> tuple[Loaded, files.Stamps]:
    load_site_packages()
    import jinja2

    # `code_stamps` sees only loaded modules, hence the unused imports.
    from statusline_theme import sources
    from statusline_theme.drawing import filled, flow  # noqa: F401
    from statusline_theme.drawing.ruler import Ruler
    from statusline_theme.theme import draw  # noqa: F401
    from statusline_theme.theme.compile import compile_or_default

    loaded, stamps = compile_or_default(environment, reference, appearance, default_file())
    Ruler(environment).width("·")  # fills the other cache that a first line needs
    declaring = [f"sources.{name}" for name in sources.NAMES]
    return loaded, stamps | package.code_stamps(*_CODE, *declaring) | {
        path: files.stamp(path) for path in (jinja2.__file__, sources.__file__)
    }
