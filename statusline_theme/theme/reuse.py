"""Lets a resident evaluate only those segments whose fields have changed since its last call.

A template is a pure function of the names that it reads, so the line is the same as if all had been evaluated.
"""

import marshal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from statusline_theme.drawing.canvas import Canvas
from statusline_theme.drawing.segments import Piece
from statusline_theme.template.evaluate import Scope, look_up
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.model import Segment, Theme

# A row's number, and a segment's number within that row.
Position = tuple[int, int]

# Unlike `==`, this format tells 1 from 1.0 and True. Later versions also record which objects are shared.
_MARSHAL_VERSION = 2


class PieceCache:
    """The pieces that each of a theme's segments gave when it was last evaluated."""

    def __init__(self) -> None:
        # Each entry has the values that the segment read, the steps that it took, and its pieces.
        self._entries: dict[Position, tuple[bytes, int, list[Piece]]] = {}

    def pieces(
        self, position: Position, runtime: Runtime, segment: Segment, scope: Scope, evaluate: Callable[[], list[Piece]]
    ) -> list[Piece]:
        """Return the segment's earlier pieces if it would read the same values, and otherwise call `evaluate`."""
        try:
            inputs = marshal.dumps([look_up(scope, path) for path in segment["inputs"]], _MARSHAL_VERSION)
        except ValueError:  # A command's coloured output is not plain data.
            return evaluate()
        earlier_inputs, steps, pieces = self._entries.get(position, (None, 0, []))
        if inputs == earlier_inputs:
            runtime.spend(steps)
            return pieces
        steps_before = runtime.steps_left
        pieces = evaluate()
        self._entries[position] = inputs, steps_before - runtime.steps_left, pieces
        return pieces


# This holds at most one cache. Its key is all that the pieces depend on beside the fields.
_last_cache: dict[object, PieceCache] = {}


@contextmanager
def cache_for(theme: Theme, canvas: Canvas) -> Iterator[PieceCache]:
    """Lend the cache of the last line, if that had this theme and canvas. An error leaves none for the next line."""
    time_zone = time.tzname, time.timezone, time.altzone
    key = theme["id"], canvas.palette.depth, canvas.ruler.ambiguous_width, canvas.links.trusted_hosts, time_zone
    cache = _last_cache.get(key) or PieceCache()
    _last_cache.clear()
    yield cache
    _last_cache[key] = cache
