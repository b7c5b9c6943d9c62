"""What a part of a compiled theme depends on, so that it is evaluated only where it can come out differently."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import cast

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.limits import LimitError
from statusline_theme.template.evaluate import evaluate
from statusline_theme.template.nodes import Expression
from statusline_theme.template.runtime import Runtime

Path = tuple[str, ...]

_WIDTH: Path = ("width",)
# The kinds of node that make a number or a flag from a width. Any other is judged by the nodes inside it.
_EXPRESSIONS = ("name", "compare", "arithmetic", "not", "and", "or", "defined", "choose", "call")


class WatchedGlyphs(dict[str, str]):
    """Notes which glyphs the filters ask for. What they gave holds for any glyph set that has the same of those."""

    def __init__(self, glyphs: dict[str, str]) -> None:
        super().__init__(glyphs)
        self._asked: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self._asked.add(name)
        return super().__getitem__(name)

    def get(self, name: str, default: str | None = None) -> str | None:  # type: ignore[override]
        self._asked.add(name)
        return super().get(name, default)

    def agrees_with(self, glyphs: dict[str, str]) -> bool:
        return all(self.get(name) == glyphs.get(name) for name in self._asked)


def paths_in(part: object) -> set[Path]:
    """Every name that it reads, with any fixed keys after it."""
    if isinstance(part, dict) and part.get("kind") == "name":
        return {part["path"]}
    return {path for inner in _inside(part) for path in paths_in(inner)}


def printed_paths_in(part: object) -> set[Path]:
    """Without those that it only tests, in an `if`."""
    match part:
        case {"kind": "name", "path": tuple(path)}:
            return {path}
        case {"kind": "choose", "then": then, "otherwise": otherwise}:
            return printed_paths_in([then, otherwise])
        case {"kind": "if", "branches": list(branches), "otherwise": otherwise}:
            return printed_paths_in([otherwise, *(body for _, body in branches)])
    return {path for inner in _inside(part) for path in printed_paths_in(inner)}


def alike_widths(part: object, widths: range, canvas: Canvas) -> list[int]:
    """The first of each run of widths that the part cannot tell apart: 20 and 72 for `width < 72`."""
    answers = list(zip(widths, *_figures_from_width(part, widths, canvas), strict=True))
    return [next(run)[0] for _, run in groupby(answers, key=lambda answer: answer[1:])]


def _figures_from_width(part: object, widths: range, canvas: Canvas) -> Iterator[list[str]]:
    """For each of the largest expressions that make a number or a flag from the width alone: its value at each."""
    paths = paths_in(part)
    if paths == {_WIDTH} and isinstance(part, dict) and part.get("kind") in _EXPRESSIONS:
        # A passed limit is left to the segment's own evaluation, which knows its place in the file.
        with suppress(LimitError):
            values = [evaluate(Runtime(canvas), cast(Expression, part), {"width": width}) for width in widths]
            # Texts will not do, since equal ones may differ in their colours.
            if all(isinstance(value, (int, float)) for value in values):
                yield [repr(value) for value in values]
                return
    for inner in _inside(part) if _WIDTH in paths else ():
        yield from _figures_from_width(inner, widths, canvas)


def _inside(part: object) -> list[object]:
    if isinstance(part, dict):
        return [] if part.get("kind") == "const" else list(part.values())
    return list(part) if isinstance(part, (list, tuple)) else []
