"""Loads the compiled theme for a name or path, from the cache whenever it can."""

from statusline_theme.system import derived, files, package
from statusline_theme.system.deadline import Late
from statusline_theme.system.environment import Environment
from statusline_theme.theme.model import Appearance, Loaded


def default_file() -> str:
    """Return the path of the bundled default theme, even where the user has a theme of that name."""
    return f"{package.bundled('themes')}/default.toml"


def load_theme(
    environment: Environment,
    reference: str,
    appearance: Appearance,
    give_up: float | None = None,
    hurry: float | None = None,
) -> Loaded:
    """Return the compiled theme for a name or path, or the default with a notice if that theme is broken.

    Raises Late if the compiler is not done by `give_up`, a time on `time.monotonic`. After an edit, the theme as it
    was last compiled stands in from that time, or from `hurry` if that is given.
    """
    key = ("theme", reference, *appearance.items(), environment.config_folder)
    loaded: Loaded | None = derived.recall_shared(environment, key)
    if loaded:
        return loaded
    earlier: Loaded | None = derived.recall(environment, key, ignoring=".toml")
    if earlier and hurry:
        give_up = hurry
    try:
        return derived.cached(environment, key, _compile, reference, appearance, give_up=give_up)
    except Late:
        if earlier:
            return earlier
        raise


def _compile(environment: Environment, reference: str, appearance: Appearance) -> tuple[Loaded, files.Stamps]:
    """Compile a theme, and return it with the stamps of the files whose change makes it stale."""
    # Most renders find the theme in the cache, and need not load the compiler or Jinja.
    import jinja2

    from statusline_theme.theme.compile import compile_or_default

    loaded, stamps = compile_or_default(environment, reference, appearance, default_file())
    return loaded, stamps | {jinja2.__file__: files.stamp(jinja2.__file__)}
