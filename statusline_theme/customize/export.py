"""One self-contained file for a theme: all its parents and the user's own palette folded in."""

from collections.abc import Mapping

from statusline_theme.customize.document import ThemeDocument
from statusline_theme.system.environment import Environment
from statusline_theme.theme import keys
from statusline_theme.theme.compile import Compiled, load_palette
from statusline_theme.theme.library import PALETTES, Loader
from statusline_theme.theme.merge import SHARED_NAMES, merged
from statusline_theme.theme.model import Appearance
from statusline_theme.values import Value


def exported(environment: Environment, compiled: Compiled, appearance: Appearance) -> str:
    """The theme as changes to `base`, the one parent that nobody's own themes can shadow."""
    stock = merged(compiled.lineage[:1]).plain()
    stock.pop("description")
    theme = compiled.tree.plain() | appearance
    theme.pop("extends", None)
    _fold_palettes(
        Loader(environment),
        theme,
        [name for name in (compiled.tree.setting("palette"), appearance.get("palette")) if name],
    )
    changes = _changes(stock, theme, ()) | {"schema": keys.FORMAT_VERSION}
    document = ThemeDocument()
    for key in keys.THEME.keys:
        if key in changes:
            document.set((key,), changes[key])
    return document.text


def _fold_palettes(loader: Loader, theme: dict[str, Value], names: list[str]) -> None:
    """Only a bundled palette can be named. Whatever the others add goes under the theme's own colours."""
    colors: dict[str, Value] = {}
    bundled = None
    for name in names:
        palette = load_palette(loader, name)
        assert palette
        colors |= palette.setting("colors")
        bundled = name if palette.file.is_bundled else None
    if bundled:
        assert palette
        colors = {name: color for name, color in colors.items() if name not in palette.table("colors")}
    elif names:
        theme["palette"] = PALETTES.root
    if colors:
        own = theme.get("colors")
        theme["colors"] = colors | (own if isinstance(own, dict) else {})


def _changes(before: Mapping[str, Value], after: Mapping[str, Value], path: tuple[str, ...]) -> dict[str, Value]:
    """What a child of `before` has to say to become `after`. `false` removes a key."""
    changes: dict[str, Value] = {key: False for key in before if key not in after}
    if changes.get("when") is False and path[:1] != ("vars",):
        changes["when"] = True  # false would be a condition that never holds
    for key, value in after.items():
        old = before.get(key)
        if isinstance(value, dict) and isinstance(old, dict):
            inner = _changes(old, value, (*path, key))
            # Every step is given, so that they come out the same whether they replace the stock ones or move them.
            # So is every key of a segment that may inherit nothing.
            is_whole = key in SHARED_NAMES if path == ("segment",) else key == "thresholds" and path[:1] == ("segment",)
            if inner:
                changes[key] = inner | value if is_whole else inner
        elif key not in before or repr(value) != repr(before[key]):  # 10.0 equals 10, but prints differently
            changes[key] = value
    return changes
