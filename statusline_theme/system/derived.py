"""What is slow to derive from files, such as a compiled theme, cached until one of those files changes."""

from __future__ import annotations

import time

from statusline_theme.system import calls, files, package
from statusline_theme.system.deadline import Late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar, TypeVarTuple

    from statusline_theme.system.environment import Environment
    from statusline_theme.system.store import Key

    T = TypeVar("T")
    Arguments = TypeVarTuple("Arguments")

_PACKAGE = calls.stat(package.FOLDER)
# The copy of the package that is running, however its path is spelled. Some file systems number no files.
_THIS_COPY = _PACKAGE.st_dev, _PACKAGE.st_ino or package.FOLDER


def recall(environment: Environment, key: Key, *, ignoring: str | tuple[()] = ()) -> Any:
    """A cached value, as long as none of the files it was made from has changed, apart from those with an ending."""
    entry = environment.cache.load((*key, _THIS_COPY))
    if entry is None:
        return None
    stamps, value = entry
    changed = [path for path, seen in stamps.items() if files.stamp(path) != seen and not path.endswith(ignoring)]
    return None if changed else value


def remember(environment: Environment, key: Key, value: object, stamps: files.Stamps) -> None:
    environment.cache.save((*key, _THIS_COPY), (stamps, value))


def cached(
    environment: Environment,
    key: Key,
    make: Callable[[Environment, *Arguments], tuple[T, files.Stamps]],
    *arguments: *Arguments,
    give_up: float | None = None,
) -> T:
    """`make` gives the value and the stamps of its files.

    With `give_up`, a time on `time.monotonic`, it runs in the background, and raises Late at that time. So on a busy
    machine the work still ends in the cache, whereas here it would be broken off and begun again by every render.
    """
    value: T | None = recall(environment, key)
    if value is None and give_up is not None:
        wait = max(give_up - time.monotonic(), 0)
        value = environment.in_background(_make_once, environment, key, make, arguments, wait, wait=wait)
        if value is None and time.monotonic() >= give_up:
            raise Late
    if value is None:  # where the background process has failed, this shows why
        value, stamps = make(environment, *arguments)
        remember(environment, key, value, stamps)
    return value


def _make_once(
    environment: Environment,
    key: Key,
    make: Callable[[Environment, *Arguments], tuple[T, files.Stamps]],
    arguments: tuple[*Arguments],
    wait: float,
) -> T | None:
    from statusline_theme.system.lock import Lock

    with Lock(environment.cache, key) as lock:
        return cached(environment, key, make, *arguments) if lock.acquire(wait) else None
