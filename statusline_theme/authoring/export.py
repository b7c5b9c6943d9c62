"""One self-contained file for a theme: all its parents and the user's own palette folded in."""

from typing import Any

import tomli_w

from statusline_theme.compiler import keys
from statusline_theme.compiler.library import PALETTES, Loader, is_bundled
from statusline_theme.compiler.merge import merged
from statusline_theme.compiler.palettes import load_palette
from statusline_theme.compiler.theme import Compiled, Overrides


def exported(compiled: Compiled, overrides: Overrides) -> str:
    """The theme as changes to `base`, the one parent that nobody's own themes can shadow."""
    assert compiled.tree
    stock = merged(compiled.lineage[:1]).plain()
    stock.pop("description")
    theme = compiled.tree.plain() | overrides
    theme.pop("extends", None)
    _fold_palettes(theme, [name for name in (compiled.tree.setting("palette"), overrides.get("palette")) if name])
    changes = _changes(stock, theme, ()) | {"schema": keys.FORMAT_VERSION}
    return tomli_w.dumps({key: changes[key] for key in keys.THEME.keys if key in changes})


def _fold_palettes(theme: dict[str, Any], names: list[str]) -> None:
    """Only a bundled palette can be named. Whatever the others add goes under the theme's own colours."""
    colors: dict[str, Any] = {}
    bundled = None
    for name in names:
        loader = Loader()
        palette = load_palette(loader, name)
        assert palette
        colors |= palette.setting("colors")
        bundled = name if is_bundled(palette.document) else None
    if bundled:
        assert palette
        colors = {name: color for name, color in colors.items() if name not in palette.table("colors")}
    elif names:
        theme["palette"] = PALETTES.root
    if colors:
        theme["colors"] = colors | theme.get("colors", {})


def _changes(before: dict[str, Any], after: dict[str, Any], path: tuple[str, ...]) -> dict[str, Any]:
    changes: dict[str, Any] = {key: False for key in before if key not in after}
    if changes.get("when") is False and path[:1] != ("vars",):
        changes["when"] = True
    for key, value in after.items():
        if key == "thresholds" and path[:1] == ("segment",) and key in before:
            # Every step is given, so that they come out the same whether they replace the stock ones or move them.
            if value != before[key]:
                changes[key] = _changes(before[key], value, ()) | value
        elif isinstance(value, dict) and isinstance(before.get(key), dict):
            if inner := _changes(before[key], value, (*path, key)):
                changes[key] = inner
        elif key not in before or repr(value) != repr(before[key]):  # 10.0 equals 10, but prints differently
            changes[key] = value
    return changes
