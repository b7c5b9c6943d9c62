"""While git runs, a host's call gets on with its other work, which on a second core then costs no time."""

from __future__ import annotations

from statusline_theme.system.environment import Environment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from statusline_theme.system.environment import Arguments, T


class HeadStartEnvironment(Environment):
    _undone: Callable[[], None] | None = None

    def any_time(self, work: Callable[[], None]) -> None:
        self._undone = work

    def while_waiting(self) -> None:
        self.catch_up()
        __import__("statusline_theme.theme.draw")

    def in_background(
        self, work: Callable[[*Arguments], T], *arguments: *Arguments, wait: float = 0, keep_terminal: bool = False
    ) -> T | None:
        self.catch_up()  # or the new process would do it again, later
        return super().in_background(work, *arguments, wait=wait, keep_terminal=keep_terminal)

    def catch_up(self) -> None:
        work, self._undone = self._undone, None
        if work:
            work()
