"""Work that can be done at any time in a render, and so is best done while waiting for another program."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_waiting: list[Callable[[], object]] = []


def defer(chore: Callable[[], object]) -> None:
    _waiting.append(chore)


def do_all() -> None:
    while _waiting:
        _waiting.pop()()
