"""The break timer. There is one for the user, whichever session is active."""

from __future__ import annotations

from statusline_theme.system import folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources import Inquiry

_KEY = ("rest",)
_BREAK_SECONDS = 600


def gather(inquiry: Inquiry) -> None:
    now, saved = inquiry.now, store.load(folders.state(), _KEY)
    # Renders of two sessions can finish out of order, so a little time may run backward.
    started, last_active = saved if saved and -60 < now - saved[1] < _BREAK_SECONDS else (now, now)
    if inquiry.live and inquiry.session().active:
        last_active = max(now, last_active)
        store.save(folders.state(), _KEY, (started, last_active))
    inquiry.put("rest", worked=last_active - started)


def restart(now: float) -> bool:
    return store.save(folders.state(), _KEY, (now, now))
