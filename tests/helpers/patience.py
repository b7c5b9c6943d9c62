"""On a busy machine a render stops waiting for the compiler, and only the host's next call gets the theme."""

import os
import time
from pathlib import Path

from statusline_theme import limits
from statusline_theme.system.environment import Environment
from statusline_theme.system.lock import try_to_lock

_ATTEMPTS = 5
_BACKGROUND_SECONDS = 30
# Under Cursor's time limit, the unthemed line comes before a render's usual time is up.
_SOONEST_UNTHEMED = 1.5


def patiently(render, variables):
    """Call `render`, and again if it was slow enough to have given up on work in the background."""
    cache = Path(Environment(variables).cache.folder)
    for attempt in range(_ATTEMPTS):
        started = time.time()
        done = render()
        looks_unthemed = " | " in done.stdout
        if time.time() - started < (_SOONEST_UNTHEMED if looks_unthemed else limits.RENDER_SECONDS):
            break
        locks = [path for path in cache.glob("lock-*") if path.stat().st_mtime > started]
        if not (looks_unthemed or locks or (attempt == 0 and not any(cache.glob("theme-*")))):
            break
        while any(map(_is_held, locks)) and time.time() < started + _BACKGROUND_SECONDS:
            time.sleep(0.1)
    return done


def _is_held(lock):
    descriptor = os.open(lock, os.O_RDWR)
    try:
        return not try_to_lock(descriptor)
    finally:
        os.close(descriptor)
