"""`[[alert]]` from the user's config: a program that runs once each time a condition becomes true."""

from __future__ import annotations

from statusline_theme.render.evaluate import evaluate
from statusline_theme.system import folders, programs, store
from statusline_theme.system.background import detach
from statusline_theme.system.lock import Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.render.run import Run
    from statusline_theme.sources import Inquiry

_SECONDS = 10


def sound(inquiry: Inquiry, run: Run) -> None:
    if inquiry.session().is_behind:
        return
    alerts = inquiry.settings["alerts"]
    true_now = {alert["id"]: alert["run"] for alert in alerts if evaluate(run, alert["when"], inquiry.fields)}
    key, folder = ("alerts", *inquiry.session_key()), f"{folders.state()}/sessions"
    if set(true_now) == (store.load(folder, key) or set()):
        return
    try:
        with Lock(key) as lock:
            if not lock.acquire():
                return
            true_before = store.load(folder, key) or set()
            # An alert that cannot be recorded would sound on every render.
            if not store.save(folder, key, set(true_now)):
                return
    except OSError:
        return
    for alert_id, words in true_now.items():
        if alert_id not in true_before:
            detach(_run, (words,))


def _run(words: list[str]) -> None:
    try:
        programs.run(words, _SECONDS, folder=folders.home(), spare_children=True)
    except programs.ProgramError as error:
        store.save(folders.cache(), ("alerted", *words), str(error))
    else:
        store.save(folders.cache(), ("alerted", *words), None)


def last_error(words: list[str]) -> str | None:
    """Why the alert's program failed when it last ran."""
    error: str | None = store.load(folders.cache(), ("alerted", *words))
    return error
