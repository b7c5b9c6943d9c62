"""Finds what a part of a compiled theme depends on, so that it is evaluated only where it can come out differently."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.colors import Shade
from statusline_theme.limits import LimitError
from statusline_theme.template.evaluate import evaluate
from statusline_theme.template.nodes import Expression
from statusline_theme.template.runtime import Runtime

FieldPath = tuple[str, ...]

_WIDTH: FieldPath = ("width",)
# These kinds of node can make a number or a flag from a width. Any other is judged by the nodes inside it.
_EXPRESSIONS = ("name", "compare", "arithmetic", "not", "and", "or", "defined", "choose", "call")


class WatchedGlyphs(dict[str, str]):
    """A table of glyphs that notes which of them the filters ask for.

    What the filters gave then holds for any other glyph set that has the same of those.
    """

    def __init__(self, glyphs: dict[str, str]) -> None:
        super().__init__(glyphs)
        self._asked: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self._asked.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: str | None = None) -> str | None:  # type: ignore[override]
        """Return a glyph, and record that its name was asked for."""
        self._asked.add(name)
        return super().get(name, default)

    def agrees_with(self, glyphs: dict[str, str]) -> bool:
        """Whether another glyph set has the same glyph for every name that has been asked for."""
        return all(self.get(name) == glyphs.get(name) for name in self._asked)


class WatchedColors(dict[str, Shade]):
    """A table of colours that notes which names the filters ask about. A filter never looks at a colour's value."""

    def __init__(self, colors: dict[str, Shade]) -> None:
        super().__init__(colors)
        self._answers: dict[object, bool] = {}

    def __contains__(self, name: object) -> bool:
        self._answers[name] = super().__contains__(name)
        return self._answers[name]

    def agrees_with(self, colors: dict[str, Shade]) -> bool:
        """Whether another table has, and lacks, the same of the names that have been asked about."""
        return all((name in colors) == answer for name, answer in self._answers.items())


def value_at(value: object, path: FieldPath) -> object:
    """Return the value under a path of keys, or None. `Tree.get` will not do, since a key of `raw` may hold a dot."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def paths_in(part: object) -> set[FieldPath]:
    """Return every name that a part of a compiled theme reads, each with any fixed keys after it."""
    if isinstance(part, dict) and part.get("kind") == "name":
        return {part["path"]}
    return {path for inner in _children(part) for path in paths_in(inner)}


def printed_paths_in(part: object) -> set[FieldPath]:
    """Return the names that a part of a compiled theme reads, without those that it only tests in an `if`."""
    match part:
        case {"kind": "name", "path": tuple(path)}:
            return {path}
        case {"kind": "choose", "then": then, "otherwise": otherwise}:
            return printed_paths_in([then, otherwise])
        case {"kind": "if", "branches": list(branches), "otherwise": otherwise}:
            return printed_paths_in([otherwise, *(body for _, body in branches)])
    return {path for inner in _children(part) for path in printed_paths_in(inner)}


def distinct_widths(part: object, widths: range, canvas: Canvas) -> list[int]:
    """Return the first width, and each at which a part of a theme may come out differently from the one before.

    For `width < 72` and widths from 20, these are 20 and 72.
    """
    expressions = list(_values_by_width(part, widths, canvas))
    distinct = []
    for index, width in enumerate(widths):
        if index == 0 or any(values[index] != values[index - 1] for values in expressions):
            distinct.append(width)
    return distinct


def _values_by_width(part: object, widths: range, canvas: Canvas) -> Iterator[list[str]]:
    """Yield the values, at each width, of every largest expression that makes a number or a flag from it alone."""
    paths = paths_in(part)
    if _WIDTH not in paths:
        return
    if paths == {_WIDTH} and isinstance(part, dict) and part.get("kind") in _EXPRESSIONS:
        # A passed limit is left to the segment's own evaluation, which knows its place in the file.
        with suppress(LimitError):
            values = [evaluate(Runtime(canvas), cast(Expression, part), {"width": width}) for width in widths]
            # Texts will not do, since equal ones may differ in their colours.
            if all(isinstance(value, (int, float)) for value in values):
                yield [repr(value) for value in values]
                return
    for inner in _children(part):
        yield from _values_by_width(inner, widths, canvas)


def _children(part: object) -> list[object]:
    """Return the parts directly inside a part of a compiled theme. A constant has none, whatever data it holds."""
    if isinstance(part, dict):
        return [] if part.get("kind") == "const" else list(part.values())
    return list(part) if isinstance(part, (list, tuple)) else []
