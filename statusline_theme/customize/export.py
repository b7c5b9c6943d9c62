"""Exports a theme as one self-contained file, with all its parents and the user's own palette folded in."""

from collections.abc import Mapping

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.preview.access import reasons_to_add
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.compile import Compiled, load_palette
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import PALETTES, Loader
from statusline_theme.theme.merge import merged
from statusline_theme.theme.model import Appearance
from statusline_theme.theme.stock_names import always_inherits
from statusline_theme.userfiles.toml_values import with_value
from statusline_theme.values import Value


def exported(environment: Environment, compiled: Compiled, appearance: Appearance) -> str:
    """Return a theme's TOML as changes to `base`, the one parent that nobody's own themes can shadow.

    Its `[needs]` has a reason for each grant that the theme needs.
    """
    stock = merged(compiled.lineage[:1]).plain()
    stock.pop("description")
    theme = compiled.tree.plain() | appearance
    theme.pop("extends", None)
    for reason_key, reason in reasons_to_add(compiled, load_settings(environment)).items():
        theme = with_value(theme, reason_key, reason)
    palettes = [name for name in (compiled.tree.setting("palette"), appearance.get("palette")) if name]
    if palettes:
        _fold_palettes(Loader(environment), theme, palettes)
    changes = _changes(stock, theme, ()) | {"schema": keys.FORMAT_VERSION}
    document = ThemeDocument()
    for key in keys.THEME.keys:
        if key in changes:
            document.set((key,), changes[key])
    return document.text


def _fold_palettes(loader: Loader, theme: dict[str, Value], names: list[str]) -> None:
    """Copy into the theme's own colours those that a reader would lack. The last palette in `names` lies on top.

    The exported file can name only one palette, and only a bundled one.
    """
    colors: dict[str, Value] = {}
    for name in names:
        palette = load_palette(loader, name)
        assert palette
        colors |= palette.setting("colors")
    assert palette
    if palette.file.is_bundled:
        colors = {name: color for name, color in colors.items() if name not in palette.table("colors")}
    else:
        theme["palette"] = PALETTES.root
    if colors:
        own = theme.get("colors")
        theme["colors"] = colors | (own if isinstance(own, dict) else {})


def _changes(before: Mapping[str, Value], after: Mapping[str, Value], path: tuple[str, ...]) -> dict[str, Value]:
    """Return what a child of `before` has to say to become `after`. `false` removes a key."""
    changes: dict[str, Value] = {key: False for key in before if key not in after}
    if changes.get("when") is False and path[:1] != ("vars",):
        # Here `false` would be a condition that never holds.
        changes["when"] = True
    for key, value in after.items():
        old = before.get(key)
        if isinstance(value, dict) and isinstance(old, dict):
            inner = _changes(old, value, (*path, key))
            if inner and _is_written_whole(path, key):
                changes[key] = inner | value
            elif inner:
                changes[key] = inner
        # The values are compared as text because 10.0 equals 10, but prints differently.
        elif key not in before or repr(value) != repr(old):
            changes[key] = value
    return changes


def _is_written_whole(path: tuple[str, ...], key: str) -> bool:
    """Whether a changed table needs all its keys in the file, even those that equal the stock ones."""
    if path == ("segment",):
        return not always_inherits(key)
    # With every step given, thresholds come out the same whether they replace the stock ones or move them.
    return key == "thresholds" and path[:1] == ("segment",)
